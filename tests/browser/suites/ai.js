import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { page, press, server, sitDown, state } from '../fixture.js';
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
