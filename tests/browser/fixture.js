// One server, one browser and one page for all the suites, since starting them costs more than most tests.

import assert from 'node:assert/strict';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { openPage, startBrowser } from './browser.js';
import { startServer } from './server.js';

export let server;
export let browser;
export let page;
let faults;
const downloadsPath = await mkdtemp(join(tmpdir(), 'hotcast-downloads-'));

before(async () => {
  [server, browser] = await Promise.all([startServer('--think-limit', '600000'), startBrowser({ downloadsPath })]);
  ({ page, faults } = await openPage(browser));
  await page.goto(server.origin);
});

afterEach(async () => {
  const tables = await page.evaluate(() => JSON.parse(localStorage.getItem('hotcast.v1.tables') ?? '[]'));
  // A document that runs no script, so that nothing is stored or asked for after this.
  await page.goto(`${server.origin}/icon.svg`);
  await page.evaluate(() => localStorage.clear());
  for (const { secret } of tables) await fetch(`${server.origin}/api/seats/${secret}`, { method: 'DELETE' });
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  await Promise.all([browser?.close(), server?.stop()]);
  await rm(downloadsPath, { recursive: true, force: true });
});

export const visit = (route) => page.goto(`${server.origin}/#/${route}`);

/** The state of the seat that the page shows, as the server has it. */
export const state = () => server.api(`seats/${page.url().split('/').at(-1)}`);

export const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();

/** Starts a seeded game in which the person goes first, and opens its table. */
export async function sitDown(deck, opposingDeck, { profile = 'heuristic', name = 'Ada', ...rest } = {}) {
  const seats = [
    { kind: 'person', name, deck },
    { kind: 'ai', profile, deck: opposingDeck },
  ];
  await openTable({ seats, seed: 1, first: 0, ...rest });
}

export async function openTable(request) {
  const { seats } = await server.api('tables', request);
  await visit(`seat/${seats[0]}`);
  await page.waitForSelector(`#bar [aria-current][href$="${seats[0]}"]`);
  await page.waitForSelector('.table');
}

export const copies = (card, count, rest = {}) => ({ card, count, ...rest });

/** Opens a game at a position against the AI, and waits for its first question. Libraries are Wastes unless given. */
export async function setUp(own, other = {}, { settings, ...position } = {}) {
  const seats = [
    { kind: 'person', settings },
    { kind: 'ai', profile: 'heuristic' },
  ];
  const players = [own, other].map((player) => ({ library: [copies('Wastes', 20)], ...player }));
  await openTable({ seats, seed: 1, position: { turn: 3, players, ...position } });
  await page.waitForSelector('.prompt:not([data-kind=""])');
}

/** Waits for the browser to have saved these bytes. Firefox reports no event for a download that the page made. */
export async function downloaded(bytes) {
  // A file that is still being written may be renamed at any moment.
  const read = (name) => readFile(join(downloadsPath, name)).catch(() => null);
  for (let tries = 0; tries < 600; tries++, await sleep(50)) {
    const files = await Promise.all((await readdir(downloadsPath)).map(read));
    if (files.some((file) => file?.equals(bytes))) return;
  }
  assert.fail('the file was not downloaded');
}
