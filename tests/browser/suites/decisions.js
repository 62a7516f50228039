import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { openTable, page, press, sitDown, state } from '../fixture.js';
import { act, cast, piece, play, playUntil } from '../player.js';
import { ROOT } from '../server.js';

/** Each game's decks, and the kinds that it is played for. */
const GAMES = [
  ['announcing', 'idle', ['mulligan', 'priority', 'mode', 'x', 'kicker', 'target', 'divide', 'cost', 'object']],
  [
    'resolving',
    'idle',
    ['search', 'may', 'pay', 'color', 'creature_type', 'card_name', 'number', 'mana', 'order_cards', 'option'],
  ],
  ['fighting', 'guards', ['attack', 'block', 'damage', 'order_triggers', 'order_replacements', 'legend']],
];

async function engineKinds() {
  const source = await readFile(join(ROOT, 'plugin-api/src/magic/decision.rs'), 'utf8');
  const [declaration] = /DecisionKind\(u8\) \{.*?\n {4}\}/s.exec(source);
  return [...declaration.matchAll(/= \d+ "(\w+)"/g)].map(([, kind]) => kind);
}

/** Runs in the page. */
function optionsWithoutControl({ kind, options, combat }) {
  const has = (selector) => document.querySelector(`.table ${selector}`) !== null;
  const isClickable = (id) => has(`[data-ids~="${id}"][tabindex="0"]`);
  if (combat) return combat.creatures.filter(({ id, targets }) => targets.length && !isClickable(id));
  const hasButton = ({ index }) => has(`[data-option="${index}"]`);
  const isCopy = ({ card }) =>
    kind === 'search' && options.some((other) => other.card?.name === card?.name && hasButton(other));
  const isInStepper = (option) => option.kind === 'number' && has('.prompt .number');
  return options.filter(
    (option) => !(hasButton(option) || isClickable(option.object) || isCopy(option) || isInStepper(option)),
  );
}

/** Plays as `play` does, and checks on the way that the options which it doesn't take have controls too. */
const playThoroughly = (isEnough) =>
  play(page, async (kind, answered) => {
    const now = await state();
    assert.deepEqual(await page.evaluate(optionsWithoutControl, now.decision), []);
    return isEnough(now, answered);
  });

test('every kind of decision that the engine can ask is answered through its control', async () => {
  const seen = new Set();
  for (const [deck, opposingDeck, wanted] of GAMES) {
    const isEnough = (_, answered) => wanted.every((kind) => seen.has(kind) || answered.has(kind));
    for (let seed = 1; seed <= 3 && !isEnough(null, seen); seed++) {
      await sitDown(deck, opposingDeck, { seed });
      for (const kind of await playThoroughly(isEnough)) seen.add(kind);
    }
  }
  assert.deepEqual([...seen].sort(), (await engineKinds()).sort());
});

for (const [deck, opposingDeck] of [
  ['morphs', 'faeries'],
  ['worldwake-landfall', 'white-weenie'],
]) {
  test(`every option has a control in a game of ${deck} against ${opposingDeck}`, async () => {
    await sitDown(deck, opposingDeck);
    const answered = await playThoroughly(({ turn }) => turn > 9);
    assert.ok(answered.has('priority') && answered.has('attack'));
  });
}

test('a mulligan deals again, and a card then goes to the bottom', async () => {
  await sitDown('elves', 'idle');
  assert.equal(await act(page, () => page.click('[data-answer="yes"]')), 'mulligan');
  assert.equal(await act(page, () => page.keyboard.press('n')), 'object');
  await act(page, () => page.click('.held[data-role="target"]'));
  assert.equal(await page.locator('.hand.near .held').count(), 6);
});

test('the number that is entered is the one that counts', async () => {
  await openTable({ test: { card: 'Questionnaire' } });
  await cast(page, 'Questionnaire');
  await playUntil(page, 'color');
  await act(page, () => page.getByRole('button', { name: /^blue$/i }).click());
  await playUntil(page, 'number');
  const { life } = (await state()).players[0];
  await page.getByLabel('Number', { exact: true }).fill('16');
  await press('More');
  await act(page, () => press('Choose'));
  assert.equal(await page.textContent('.plate.near .life'), String(life + 17));
});

test('a target is clicked on the board, and a cast can be cancelled or undone', async () => {
  await openTable({ test: { card: 'Lightning Bolt' } });
  const before = (await state()).players;
  assert.equal(await cast(page, 'Lightning Bolt'), 'target');
  assert.equal(await act(page, () => page.keyboard.press('Escape')), 'priority');
  assert.deepEqual((await state()).players, before);

  await cast(page, 'Lightning Bolt');
  await act(page, () => page.click('.plate.far .portrait'));
  await play(page, async () => !(await page.$('.stacked')));
  assert.equal(await page.textContent('.plate.far .life'), String(before[1].life - 3));
  await act(page, () => press('Undo'));
  assert.equal(await page.textContent('.plate.far .life'), String(before[1].life));
});

test('a land that is tapped by hand pays before any other', async () => {
  await openTable({ test: { card: 'Lightning Bolt' } });
  await act(page, () => piece(page, '.near .permanent', 'Mountain').click());
  assert.equal(await page.locator('.plate.near .pool').getByLabel('red').count(), 1);
  await cast(page, 'Lightning Bolt');
  await act(page, () => page.click('.plate.far .portrait'));
  const { mana, battlefield } = (await state()).players[0];
  assert.deepEqual([mana, battlefield.filter(({ tapped }) => tapped).length], ['', 1]);
});
