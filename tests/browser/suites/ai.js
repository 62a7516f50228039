import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { page, press, server, sitDown, state, visit } from '../fixture.js';
import { play } from '../player.js';

const playToTurn = (turn) =>
  play(page, async () => Number(await page.$eval('.turn', (label) => label.querySelector('b')?.textContent)) >= turn);
const mind = async () => (await state()).ai.minds[0].profile;

/** Does something that sends a command, and waits for the server to accept it. */
async function command(action) {
  const [response] = await Promise.all([
    page.waitForResponse((answer) => answer.request().method() === 'POST'),
    action(),
  ]);
  assert.ok(response.ok(), await response.text());
}

test('the AI is swapped in mid-game, and its mind is shown only when asked', async () => {
  await sitDown('plain-green', 'plain-red', { profile: 'random' });
  await playToTurn(3);
  const before = await state();
  await press('AI');
  await command(() => page.getByLabel('Opponent’s profile').last().selectOption('alphabeta'));
  const after = await state();
  assert.deepEqual([before.ai.minds[0].profile.strategy, after.ai.minds[0].profile.strategy], ['random', 'alphabeta']);
  assert.deepEqual(after.players[0], before.players[0]);

  await playToTurn(5);
  assert.match(await page.textContent('.chance'), /^\d+%$/);
  assert.equal(await page.locator('.thought, .hand.far .held').count(), 0);
  await page.getByLabel('Show its hand, plan and lines').click();
  await page.waitForSelector('.thought');
  assert.equal(await page.locator('.hand.far .held').count(), (await state()).players[1].hand_size);
});

test('a weight is moved, played against the original and saved as a profile', async () => {
  await server.api('profiles', {
    name: 'hasty',
    profile: { base: 'alphabeta', evaluator: 'weighted', settings: { nodes: 20 } },
  });
  await sitDown('plain-green', 'plain-red', { profile: 'hasty' });
  await press('AI');
  await page.getByText('The evaluator’s weights').click();
  const weight = async (wanted) => (await mind()).evaluator_settings.find(({ key }) => key === wanted).value;
  const before = [await weight('creatures'), await weight('power')].flat();
  await command(() => page.getByRole('slider', { name: /^Creatures(, early)?$/ }).press('End'));
  await page.waitForSelector('.weight.changed');
  await command(() => page.getByRole('slider', { name: /^Power(, late)?$/ }).press('Home'));
  await page.locator('.weight.changed').nth(1).waitFor();
  const moved = [await weight('creatures'), await weight('power')].flat();
  assert.ok(moved[0] > before[0]);
  assert.deepEqual(moved.slice(1), [...before.slice(1, -1), 0]);

  await page.getByLabel('Length of the match').selectOption('10');
  await press('Quick match');
  await page.waitForSelector('.match[data-status="done"]', { timeout: 120_000 });
  assert.match(await page.textContent('.match'), /\d+–\d+.*yours scores \d+%/);

  await press('Save as a profile…');
  await page.getByLabel('Name').fill('tweaked');
  await press('Save');
  await page.waitForSelector('option[value="tweaked"]', { state: 'attached' });
  assert.match(await readFile(join(server.data, 'profiles', 'tweaked.toml'), 'utf8'), /^creatures = /m);
  await command(() => page.getByLabel('Opponent’s profile').last().selectOption('tweaked'));
  assert.deepEqual([await weight('creatures'), await weight('power')].flat(), moved);
});

// A search of a billion nodes outlasts the test, whatever the machine.
test('the page answers while the AI thinks', async () => {
  await sitDown('plain-green', 'plain-red', { profile: { base: 'mcts', settings: { nodes: 1e9 } }, first: 1 });
  const moveNow = page.getByRole('button', { name: 'Move now' });
  await moveNow.or(page.locator('[data-answer="no"]')).waitFor();
  if (!(await moveNow.isVisible())) await page.click('[data-answer="no"]');
  await moveNow.waitFor();
  await page.hover('.held');
  await page.waitForSelector('.dock .card');
  await press('AI');
  assert.ok((await state()).ai.thinking);
  await command(() => page.getByLabel('Opponent’s profile').last().selectOption('heuristic'));
  await playToTurn(2);
  assert.equal((await mind()).name, 'heuristic');
});

const setting = (profile, wanted) => profile.settings.find(({ key }) => key === wanted).value;
const savedProfile = (name) => server.api('profiles/preview', { profile: name });

async function openSettings(profile) {
  await sitDown('plain-green', 'plain-red', { profile });
  await press('AI');
  await page.getByText('Strategy and evaluator').click();
}

test('a change of strategy keeps the budget that was typed', async () => {
  await openSettings('planner');
  await page.getByLabel('Nodes, exactly').fill('77');
  await page.getByLabel('Nodes, exactly').blur();
  await page.getByLabel('Strategy', { exact: true }).selectOption('mcts');
  await page.getByLabel('Exploration, exactly').waitFor();
  assert.equal(setting(await mind(), 'nodes'), 77);
  await page.getByLabel('Strategy', { exact: true }).selectOption('heuristic');
  await page.getByLabel('Nodes, exactly').waitFor({ state: 'detached' });
  assert.equal((await mind()).strategy, 'heuristic');
});

test('numbers typed just before Save are saved, and a profile is renamed and deleted', async () => {
  await openSettings('mcts');
  await page.getByLabel('Nodes, exactly').fill('55');
  await page.getByLabel('Millis, exactly').fill('66');
  await press('Save as a profile…');
  await page.getByLabel('Name').fill('UW Idea');
  await press('Save');
  await page.getByLabel('Opponent’s profile').last().selectOption({ label: 'UW Idea' });
  const saved = await savedProfile('uw-idea');
  assert.deepEqual([setting(saved, 'nodes'), setting(saved, 'millis')], [55, 66]);

  await page.getByRole('button', { name: 'Save or rename…' }).waitFor();
  await page.getByLabel('Nodes, exactly').fill('44');
  await press('Save or rename…');
  await page.getByLabel('Name', { exact: true }).fill('Second idea');
  await press('Save');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.equal(setting(await savedProfile('second-idea'), 'nodes'), 44);
  await assert.rejects(savedProfile('uw-idea'));
  await press('Delete…');
  await press('Delete');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await assert.rejects(savedProfile('second-idea'));
  assert.equal((await mind()).name, 'default');
});

test('a quick match that is left can be seen and stopped, blocks no other, and leaves no stale score', async () => {
  const endless = { base: 'mcts', settings: { nodes: 1e9 } };
  const running = async () => (await server.api('matches')).matches.filter(({ status }) => status === 'running');
  for (let left = 0; left < 2; left++) await server.api('matches', { a: endless, b: 'random', decks: ['elves'] });
  await openSettings(endless);
  await press('Quick match');
  await page.waitForSelector('.mind .match[data-status="running"]');
  await page.reload();
  await press('AI');
  await page.waitForSelector('.mind .match[data-status="running"]');
  await press('Reset');
  await page.waitForSelector('.mind .match:empty', { state: 'attached' });

  await visit('');
  await page.getByRole('button', { name: /^Quick match: / }).click();
  for (let left = 2; left > 0; left--) {
    assert.equal((await running()).length, left);
    await page.getByRole('button', { name: 'Stop' }).first().click();
    await page.waitForFunction((count) => document.querySelectorAll('[data-status="running"]').length < count, left);
  }
  assert.deepEqual(await running(), []);
});
