import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openTable, page, press, server, sitDown, state, visit } from '../fixture.js';
import { act, cast, nextDecision, playUntil } from '../player.js';

const board = () =>
  page.$$eval('.piece, .log p, .prompt', (all) => all.map((part) => part.ariaLabel + part.textContent));

test('a reload loses nothing: not a spell half cast, nor an attack half declared', async () => {
  await openTable({ test: { card: 'Lightning Bolt' } });
  await cast(page, 'Lightning Bolt');
  const casting = await board();
  await page.reload();
  assert.equal((await nextDecision(page)).kind, 'target');
  assert.deepEqual(await board(), casting);

  await playUntil(page, 'attack');
  await page.click('.permanent[data-role="ready"]');
  const attacking = await board();
  await page.reload();
  await page.waitForSelector('.arrow.attack', { state: 'attached' });
  assert.deepEqual(await board(), attacking);

  await visit('');
  await page.click('.open-tables a');
  await act(page, () => press('Attack with 1'));
  assert.ok((await state()).log.some(({ text }) => /attack/.test(text)));
});

test('the keyboard alone keeps a hand, plays a land and passes the turn', async () => {
  await sitDown({ name: 'Trees', text: '60 Forest' }, 'idle');
  await act(page, () => page.keyboard.press('Space'));
  await page.keyboard.press('ArrowRight');
  assert.match(await page.getAttribute(':focus', 'aria-label'), /^Forest, .*can be played/);
  assert.equal(await page.textContent('.dock .card-name'), 'Forest');
  await act(page, () => page.keyboard.press('Enter'));
  assert.equal(await page.locator('.near .permanent').count(), 1);
  const { turn } = await state();
  await act(page, () => page.keyboard.press('e'));
  assert.ok((await state()).turn > turn);
});

test('a hint marks its choice, and a stop is set on the phase track', async () => {
  await openTable({ test: { card: 'Lightning Bolt' } });
  await press('Hint');
  await page.waitForSelector('[data-hinted]');
  assert.ok((await page.textContent('.prompt .hint')).includes((await state()).hint.text.split(' {')[0]));

  await press('Stop in your beginning of combat');
  await page.waitForSelector('[aria-label="Stop in your beginning of combat"][aria-pressed="true"]');
  await act(page, () => press('To combat'));
  assert.equal((await state()).step, 'begin_combat');
  assert.equal(await page.textContent('.step[aria-current]'), 'Combat');
});

test('a table that has closed says so', async () => {
  await visit('seat/0123456789abcdef');
  assert.match(await page.textContent('.empty [role="alert"]'), /has closed/);
});

test('the page says when the server is out of reach, and catches up when it is back', async () => {
  await openTable({ test: { card: 'Lightning Bolt' } });
  const seat = `seats/${page.url().split('/').at(-1)}`;
  await page.route('**/api/seats/**', (route) => route.abort());
  try {
    // This ends the poll that is under way, so the next one fails.
    await server.api(seat, { do: 'pace', delay: 1 });
    await page.getByText('trying again').waitFor();
    await server.api(seat, { do: 'concede' });
  } finally {
    await page.unrouteAll();
  }
  await page.waitForSelector('.result');
  await page.getByText('trying again').waitFor({ state: 'hidden' });
});

test('against a person, quick stops are a choice in the settings', async () => {
  const seat = { kind: 'person', deck: 'idle' };
  await openTable({ seats: [seat, seat] });
  await press('More commands');
  await page.getByRole('menuitem', { name: 'Stops and pace' }).click();
  await Promise.all([
    page.waitForResponse((answer) => answer.request().method() === 'POST'),
    page.getByLabel('Stop only when I can act').check(),
  ]);
  assert.equal((await state()).settings.quick_stops, true);
});
