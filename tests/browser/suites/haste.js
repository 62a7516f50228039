// The table does what a hasty player meant.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { copies, page, press, setUp, sitDown, state } from '../fixture.js';
import { act, cast, middleOf, nextDecision, piece, playUntil } from '../player.js';

/** Stops the page's clock at a moment when the open question has long been seen. */
const holdClock = () => page.evaluate(() => (window.heldTime = performance.now()));
const wait = (milliseconds) => page.evaluate((more) => (window.heldTime += more), milliseconds);

/** The commands that the page sends because of `action`. It sends them while it handles the press. */
async function commandsFrom(action) {
  await page.evaluate(() => {
    window.plainFetch ??= fetch;
    window.commands = [];
    window.fetch = (address, options) => {
      if (options.method === 'POST') window.commands.push(JSON.parse(options.body));
      return window.plainFetch.call(window, address, options);
    };
  });
  await action();
  return page.evaluate(() => window.commands);
}

/** The opponent has attacked, and passing leads to the block. */
async function underAttack() {
  const own = { battlefield: ['Shield Bearer', 'Mountain'], hand: ['Shock'] };
  await setUp(own, { battlefield: ['Pressed Recruit'] }, { active: 1 });
  assert.equal((await state()).step, 'attackers');
}

test('a double click on Pass doesn’t also decline to block', async () => {
  await underAttack();
  const [x, y] = await middleOf(page.locator('.prompt .primary'));
  await page.mouse.move(x, y);
  await holdClock();
  assert.equal(await act(page, () => page.mouse.click(x, y)), 'block');
  await wait(300);
  assert.deepEqual(await commandsFrom(() => page.mouse.click(x + 2, y)), []);
  await wait(600);
  assert.equal(await act(page, () => page.mouse.click(x, y)), 'priority');
});

test('nor does a second tap of Space, however long the drumming goes on', async () => {
  await underAttack();
  await holdClock();
  assert.equal(await act(page, () => page.keyboard.press('Space')), 'block');
  const drum = async () => {
    for (let tap = 0; tap < 5; tap++) await wait(200).then(() => page.keyboard.press('Space'));
  };
  assert.deepEqual(await commandsFrom(drum), []);
  await wait(600);
  assert.equal(await act(page, () => page.keyboard.press('Space')), 'priority');
});

test('a key that is held down answers once', async () => {
  for (const key of ['Space', 'Enter']) {
    await setUp({ battlefield: ['Mountain'], hand: ['Shock'] });
    await page.focus('.prompt .primary');
    await act(page, () => page.keyboard.down(key));
    const repeat = () => page.keyboard.down(key).then(() => page.keyboard.up(key));
    assert.deepEqual(await commandsFrom(repeat), [], key);
  }
});

test('a double click on a land doesn’t cast the card that slides under the pointer, but an aimed click does', async () => {
  await setUp({ hand: ['Mountain', 'Rank and File', 'Shield Bearer'] });
  const land = await piece(page, '.held', 'Mountain').boundingBox();
  const [x, y] = [land.x + land.width - 10, land.y + 40];
  await page.mouse.move(x, y);
  await holdClock();
  await act(page, () => page.mouse.click(x, y));
  assert.match(await page.getAttribute('.held:hover', 'aria-label'), /^Rank and File, .*can be played/);
  assert.deepEqual(await commandsFrom(() => page.mouse.click(x, y)), []);
  await cast(page, 'Shield Bearer');
  assert.deepEqual(
    (await state()).players[0].hand.map(({ name }) => name),
    ['Rank and File'],
  );
});

test('Space presses the bright button, wherever the focus is', async () => {
  await setUp({ hand: ['Mountain'] });
  await page.keyboard.press('ArrowRight');
  assert.match(await page.getAttribute(':focus', 'aria-label'), /^Mountain/);
  await act(page, () => page.keyboard.press('Space'));
  const { step, players } = await state();
  assert.deepEqual([step, players[0].hand_size], ['main2', 1]);
});

test('a hint, or a click on a stop, keeps a half-made attack', async () => {
  await setUp({ battlefield: ['Rank and File', 'Shield Bearer'] });
  await playUntil(page, 'attack');
  await piece(page, '.permanent', 'Shield Bearer').click();
  const chosen = () => page.locator('[data-role="chosen"] .tile-name').allTextContents();
  await press('Hint');
  await piece(page, '.permanent[data-hinted]', 'Rank and File').waitFor();
  assert.deepEqual(await chosen(), ['Shield Bearer']);
  await act(page, () => press('Stop in your end step'));
  assert.deepEqual(await chosen(), ['Shield Bearer']);
  await press('Hint');
  await press('Use the hint');
  assert.deepEqual(await chosen(), ['Rank and File']);
});

test('and a half-made block, down to the creature that is being aimed', async () => {
  await setUp(
    { battlefield: [copies('Shield Bearer', 2)] },
    { battlefield: [copies('Pressed Recruit', 2)] },
    { active: 1 },
  );
  await playUntil(page, 'block');
  for (const role of ['ready', 'target', 'ready']) await page.click(`.permanent[data-role="${role}"]`);
  await act(page, () => press('Stop in your end step'));
  await press('Hint');
  await page.waitForSelector('[data-key="Use the hint"]');
  assert.ok(await page.isDisabled('.prompt .primary'));
  await page.click('.permanent[data-role="target"]');
  await act(page, () => press('Block with 2'));
  assert.equal((await state()).players[0].life, 19);
});

test('digits set any X', async () => {
  await setUp({ hand: ['Long Drink'], battlefield: [copies('Wastes', 15)] });
  assert.equal(await cast(page, 'Long Drink'), 'x');
  await page.keyboard.type('12');
  await act(page, () => press('Stop in your end step'));
  await act(page, () => page.keyboard.press('Space'));
  assert.equal((await state()).players[0].life, 32);
});

test('passing with mana in the pool asks first', async () => {
  await setUp({ hand: ['Shock'], battlefield: ['Mountain'] });
  await act(page, () => page.click('.near .permanent'));
  for (const key of ['Space', 'e']) {
    assert.deepEqual(await commandsFrom(() => page.keyboard.press(key)), []);
    assert.match(await page.textContent('.prompt h2'), /^Pass and lose/);
    await page.keyboard.press('Escape');
  }
  await holdClock();
  assert.deepEqual(await commandsFrom(() => page.dblclick('.prompt .primary')), []);
  await wait(600);
  await act(page, () => press('Pass anyway'));
  assert.equal((await state()).players[0].mana, '');
});

test('cascade’s question names and shows the card that it found', async () => {
  await setUp({ hand: ['Bloodbraid Elf'], battlefield: [copies('Taiga', 4)], library: ['Wastes', 'Shock', 'Wastes'] });
  assert.equal(await cast(page, 'Bloodbraid Elf'), 'may');
  assert.match(await page.textContent('.prompt h2'), /cast Shock without/);
  assert.deepEqual(await page.locator('.tray .card-name').allTextContents(), ['Shock']);
});

test('the sideboard panel holds still, and has keys', async () => {
  const text = '1 Shield Bearer\n4 Rank and File\n55 Forest\nSideboard\n1 Shock\n3 Island';
  await sitDown({ name: 'Mixed', text }, 'idle', { best_of: 3 });
  await press('Concede');
  await press('Concede', page.getByRole('dialog'));
  const lines = ['Deck Rank and File', 'Deck Shield Bearer', 'Deck Forest', 'Sideboard Island', 'Next game'];
  const places = () => Promise.all(lines.map((key) => page.locator(`[data-key="${key}"]`).boundingBox()));
  const before = await places();
  for (const line of [before[1], before[1], before[3]]) await page.mouse.click(line.x + 20, line.y + 8);
  assert.deepEqual(await places(), before);

  for (const key of ['ArrowLeft', 'Enter', 'Enter', 'ArrowRight', 'Enter', 'ArrowDown', 'Enter', 'f'])
    await page.keyboard.press(key);
  const [sent] = await commandsFrom(() => page.keyboard.press('Space'));
  assert.deepEqual(sent, {
    do: 'sideboard',
    main: { 'Rank and File': 2, Forest: 55, Shock: 1, Island: 2 },
    play_first: false,
  });
  await page.waitForSelector('.ending', { state: 'hidden' });
  assert.equal((await nextDecision(page)).kind, 'mulligan');
});
