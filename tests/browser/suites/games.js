import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { downloaded, page, press, server, sitDown, state, visit } from '../fixture.js';
import { nextDecision, play } from '../player.js';

test('a whole game is played by clicking, from the lobby to its replay', async () => {
  await visit('');
  await page.click('.shelf [data-key="plain-green"]');
  await press('Opponent’s deck');
  await page.click('.shelf [data-key="plain-red"]');
  await page.getByLabel('Opponent’s profile').last().selectOption('random');
  await page.getByText('More options').click();
  await page.getByLabel('Seed').fill('3');
  await press('Start the game');
  await press('More commands');
  await page.getByRole('menuitem', { name: 'Stops and pace' }).click();
  await press('Instant');
  await press('Close');

  const answered = await play(page);
  const { status, result, players } = await state();
  assert.equal(status, 'over');
  assert.deepEqual(
    players.map(({ deck }) => deck),
    ['plain-green', 'plain-red'],
  );
  assert.ok(answered.has('attack'));
  assert.ok(players[1 - result.winner].life <= 0);
  assert.equal(await page.textContent('.result h1'), result.winner === 0 ? 'Victory' : 'Defeat');

  await press('See the board');
  await press('More commands');
  await page.getByRole('menuitem', { name: 'Download the replay' }).click();
  await downloaded(await readFile(join(server.data, 'replays', `${result.replay}.replay`)));

  await visit('replays');
  await press('Watch', page.getByRole('row').filter({ has: page.getByTitle(result.replay) }));
  await press('Next action');
  await page.getByText(/^Action 1 of/).waitFor();
  await page.getByLabel('Position').press('End');
  await page.getByText(/^Action (\d+) of \1$/).waitFor();
  assert.deepEqual(await page.locator('.life').allTextContents(), [String(players[1].life), String(players[0].life)]);
});

test('a match goes on after sideboarding, which a reload doesn’t lose', async () => {
  await sitDown({ name: 'Trees', text: '60 Forest\nSideboard\n2 Island' }, 'idle', { best_of: 3 });
  const concede = async () => {
    await press('Concede');
    await press('Concede', page.getByRole('dialog'));
  };
  await concede();
  await page.click('[data-key="Deck Forest"]');
  assert.ok(await page.getByRole('button', { name: 'Next game' }).isDisabled());
  await page.click('[data-key="Sideboard Island"]');
  await page.reload();
  await page.getByLabel('Play first').uncheck();
  await press('Next game');
  await page.waitForSelector('.ending', { state: 'hidden' });
  await nextDecision(page);
  const { match, active } = await state();
  assert.deepEqual([match.game, match.wins, active], [2, [0, 1], 1]);
  await concede();
  await page.getByText('Games: 0–2.').waitFor();
});

test('two AIs can be watched, paused and stepped to the end', async () => {
  await visit('');
  await press('Watch two AIs');
  for (const seat of [1, 2]) await page.getByLabel(`Profile of player ${seat}`).last().selectOption('heuristic');
  await press('Start the game');
  await press('Pause');
  await page.waitForSelector('[data-key="Next action"]:enabled');
  const lines = await page.locator('.log p').count();
  await press('Step');
  await page.locator('.log p').nth(lines).waitFor();
  await press('Instant');
  await press('Play');
  await page.waitForSelector('.result');
  assert.equal((await state()).status, 'over');
});
