// Many alike things: piles, large combats, runs of triggers, and long numbers.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { copies, page, press, setUp, state } from '../fixture.js';
import { act, cast, middleOf, nextDecision, piece, playUntil } from '../player.js';

const count = (selector) => page.locator(selector).count();
const battlefield = async (player) => (await state()).players[player].battlefield;
const STOP_AT_BLOCKS = { settings: { full_control: true } };

test('six clicks on a pile of 64 choose six, and a number can be typed', async () => {
  await setUp({ battlefield: [copies('Rank and File', 64)] });
  await playUntil(page, 'attack');
  const pile = page.locator('.near .permanent');
  const before = await middleOf(pile);
  await page.evaluate(() => (window.heldTime = performance.now()));
  for (let click = 0; click < 6; click++) await page.mouse.click(...before);
  assert.deepEqual([await pile.locator('.count').textContent(), (await middleOf(pile))[0]], ['6 of 64', before[0]]);
  await pile.click({ modifiers: ['Shift'] });
  assert.equal(await page.textContent('.prompt .primary'), 'Attack with 5');
  await page.keyboard.type('17');
  await act(page, () => page.keyboard.press('Space'));
  assert.equal((await state()).players[1].life, 3);
});

test('several creatures are sent at one planeswalker', async () => {
  await setUp({ battlefield: [copies('Rank and File', 30)] }, { battlefield: ['Jace Beleren'] }, STOP_AT_BLOCKS);
  await playUntil(page, 'attack');
  await page.click('.near .permanent', { clickCount: 2 });
  await page.click('.far .permanent');
  await page.click('.near .permanent');
  await act(page, () => press('Attack with 3'));
  const [jace] = await battlefield(1);
  const targets = (await battlefield(0)).flatMap(({ attacking }) => attacking ?? []);
  assert.deepEqual(targets, [jace.id, jace.id, 'p2']);
});

test('a large combat stays piled, with an arrow for each kind of fight', async () => {
  const [own, other] = [copies('Shield Bearer', 64), copies('Pressed Recruit', 64)];
  await setUp({ battlefield: [own] }, { battlefield: [other] }, { active: 1, ...STOP_AT_BLOCKS });
  await playUntil(page, 'block');
  await page.click('.near .permanent');
  await page.keyboard.type('50');
  await page.click('.far .permanent');
  await page.click('.near .permanent', { clickCount: 3 });
  await press('All on one');
  await page.click('.far .permanent');
  assert.deepEqual(await page.locator('.permanent .count').allTextContents(), ['51 of 64', '53 of 64']);
  await act(page, () => press('Block with 53'));
  assert.deepEqual(await page.locator('.near .permanent .count').allTextContents(), ['×50', '×3', '×11']);
  assert.equal(await count('.far .permanent'), 3);
  assert.deepEqual((await page.locator('.arrow').allTextContents()).sort(), ['×13', '×3', '×50']);
});

test('many different attackers draw no thicket of arrows', async () => {
  const marked = Array.from({ length: 12 }, (_, index) => ({
    card: 'Rank and File',
    counters: { '+1/+1': index + 1 },
  }));
  await setUp({ battlefield: marked });
  await playUntil(page, 'attack');
  await press('All attack');
  assert.deepEqual([await count('[data-role="chosen"]'), await count('.arrow')], [12, 0]);
  await page.hover('.near .permanent');
  assert.equal(await count('.arrow'), 1);
});

test('a pile of lands stays under quick clicks, each of which taps one', async () => {
  await setUp({ battlefield: [copies('Mountain', 9)], hand: ['Shock'] });
  const { x, y, width } = await page.locator('.near .permanent').boundingBox();
  await page.evaluate(() => (window.heldTime = performance.now()));
  for (let click = 0; click < 6; click++) await page.mouse.click(x + width - 15, y + 20);
  await page.locator('.near .pool .mana').nth(5).waitFor();
  assert.deepEqual(await page.locator('.near .permanent .count').allTextContents(), ['×3', '×6']);
});

test('N more of a pile are picked at once', async () => {
  await setUp({ battlefield: [copies('Rank and File', 30), 'Shield Bearer'], hand: ['Grim Levy'] });
  assert.equal(await cast(page, 'Grim Levy'), 'object');
  await act(page, () => piece(page, '.permanent', 'Rank and File').click());
  await page.keyboard.type('18');
  await page.keyboard.press('Enter');
  await page.getByText('20 of 20').waitFor();
  await act(page, () => piece(page, '.permanent', 'Shield Bearer').click());
  assert.equal((await battlefield(0)).length, 11);
});

test('eleven alike triggers ask one question', async () => {
  await setUp({
    battlefield: [copies('Spiteful Onlooker', 11), copies('Kindly Onlooker', 11)],
    hand: ['Rank and File', 'Wastes'],
  });
  assert.equal(await cast(page, 'Rank and File'), 'order_triggers');
  const groups = await page.locator('.option-list button').allTextContents();
  assert.deepEqual(
    groups.map((label) => label.split(' —')[0]),
    ['11 × Spiteful Onlooker', '11 × Kindly Onlooker'],
  );
  assert.equal(await act(page, () => page.keyboard.press('1')), 'target');
  await press('Same for all 11');
  assert.equal(await act(page, () => page.click('.plate.far .portrait')), 'may');
  await page.keyboard.press('s');
  assert.equal(await act(page, () => page.keyboard.press('y')), 'priority');
  assert.deepEqual(await page.locator('.life').allTextContents(), ['9', '31']);
});

test('“Resolve all” passes for a pile of triggers, and no further', async () => {
  const own = { battlefield: ['Mountain'], hand: ['Rank and File', 'Shock'] };
  await setUp(own, { battlefield: [copies('Soul Warden', 11)] });
  await cast(page, 'Rank and File');
  assert.deepEqual(await page.locator('.stacked .count').allTextContents(), ['×11']);
  await act(page, () => page.keyboard.press('r'));
  const { stack, step, players } = await state();
  assert.deepEqual([stack, step, players[1].life, (await nextDecision(page)).kind], [[], 'main1', 31, 'priority']);
});

test('large numbers show whole', async () => {
  const giant = { card: 'Rank and File', counters: { '+1/+1': 30_000 } };
  await setUp({ life: 5000, battlefield: [giant] }, { life: 1_000_000, library: [copies('Wastes', 1000)] });
  const clipped = await page.$$eval('.life, .zone > span, .tile .size', (numbers) =>
    numbers.flatMap((number) => {
      const range = new Range();
      range.selectNodeContents(number);
      const [text, room] = [range, number.closest('.life, .zone, .tile')].map((it) => it.getBoundingClientRect());
      return text.left < room.left - 1 || text.right > room.right + 1 ? [number.textContent] : [];
    }),
  );
  assert.deepEqual(clipped, []);
  assert.deepEqual(await page.locator('.life, .tile .size').allTextContents(), ['1000000', '5000', '30001/30001']);
});
