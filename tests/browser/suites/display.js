import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { crowdTheBoard } from '../crowd.js';
import { openTable, page, press, server, sitDown, state, visit } from '../fixture.js';
import { act, cast, play } from '../player.js';

/** The colour of each skin's text. */
const SKINS = { Light: '37, 34, 28', 'High contrast': '255, 255, 255', Napkin: '34, 48, 107', Dark: '233, 236, 242' };
const textBecomes = (color) =>
  page.waitForFunction((wanted) => getComputedStyle(document.body).color === wanted, `rgb(${color})`);

async function chooseSkin(skin, color = SKINS[skin]) {
  await press(skin);
  await textBecomes(color);
}

/** Each tile's box, and whether its name can be read: large enough, whole, and under no other tile. */
function measureTiles() {
  return [...document.querySelectorAll('.permanent')].map((tile) => {
    const [name, side] = [tile.querySelector('.tile-name > *'), tile.closest('.side').getBoundingClientRect()];
    const [box, label] = [tile.getBoundingClientRect(), name.getBoundingClientRect()];
    return {
      name: name.textContent,
      count: tile.dataset.ids.split(' ').length,
      isInside:
        box.left >= side.left &&
        box.right <= side.right &&
        box.top >= side.top &&
        box.bottom <= Math.min(side.bottom, innerHeight),
      isLarge: box.width >= 64 && box.height >= 44 && parseFloat(getComputedStyle(name).fontSize) >= 10,
      isWhole: name.scrollHeight <= name.clientHeight + 5 && name.scrollWidth <= name.clientWidth,
      isUncovered: tile.contains(document.elementFromPoint(label.left + label.width / 2, label.top + label.height / 2)),
    };
  });
}

test('40 different permanents a side are all readable at 1280 by 720, in every skin', async () => {
  await crowdTheBoard(page, server, openTable);
  assert.deepEqual(
    (await state()).players.map(({ battlefield }) => battlefield.length),
    [40, 40],
  );
  for (const skin of Object.keys(SKINS)) {
    await press('Menu');
    await chooseSkin(skin);
    await press('Close');
    await page.evaluate(() => document.fonts.ready.then(() => new Promise(requestAnimationFrame)));
    const tiles = await page.evaluate(measureTiles);
    assert.equal(tiles.length, 80);
    assert.deepEqual([skin, tiles.filter((tile) => Object.values(tile).includes(false))], [skin, []]);
    assert.ok(
      await page.$eval(
        '.view',
        (view) => view.scrollHeight <= view.clientHeight && view.scrollWidth <= view.clientWidth,
      ),
    );
  }
});

test('markup in the names of cards, decks and players stays text', async () => {
  const [card, deck, name] = ['<img src=x class=planted>', '<b class=planted>Deck</b>', '<i class="planted">Ada'];
  await visit('workshop');
  await page.getByLabel('Script or rules text').fill(`card ${card}\n  cost 0\n  type Creature - Elf\n  size 1/1\n`);
  await press('Save');
  await page.getByRole('heading', { name: card }).waitFor();
  await page.locator('.preview').getByText(card).waitFor();
  const assertClean = async () => assert.equal(await page.locator('.planted').count(), 0);
  await assertClean();

  await sitDown({ name: deck, text: `40 ${card}` }, 'idle', { name });
  await act(page, () => page.click('.prompt .primary'));
  await cast(page, card);
  await play(page, () => page.$('.permanent'));
  await page.hover('.permanent');
  for (const [selector, text] of [
    ['.tile-name', card],
    ['.dock .card-name', card],
    ['.near .player-deck', deck],
    ['.near .player-name', name],
  ]) {
    assert.equal(await page.textContent(selector), text);
  }
  assert.ok((await page.textContent('.log')).includes(card));
  await assertClean();

  await visit('');
  await page.locator('.open-tables').getByText(deck).waitFor();
  await assertClean();
  await page.click('.open-tables a');
  await press('Concede');
  await press('Concede', page.getByRole('dialog'));
  await page.waitForSelector('.result');
  await visit('replays');
  await page.getByRole('cell', { name: `${name} with ${deck}` }).waitFor();
  await assertClean();
});

test('a skin that is dropped into the data folder applies, and is remembered', async () => {
  await mkdir(join(server.data, 'skins'), { recursive: true });
  await writeFile(join(server.data, 'skins', 'moss.css'), ':root { --text: rgb(1, 200, 3); }');
  await visit('');
  await press('Menu');
  await chooseSkin('Moss', '1, 200, 3');
  await page.reload();
  await textBecomes('1, 200, 3');
});

test('pictures are downloaded only when the menu asks, and then show', async () => {
  const { pictures, requests } = server.scryfall;
  pictures.set('Wastes', await page.screenshot({ type: 'jpeg', clip: { x: 0, y: 0, width: 488, height: 680 } }));
  await visit('');
  await page.click('.shelf [data-key="idle"]');
  await press('Menu');
  await press('High quality');
  assert.deepEqual(requests, []);
  await press('Download');
  await page.getByText(/^1 picture downloaded, 0 already here/).waitFor();
  assert.deepEqual(requests, ['/cards/collection', '/normal/Wastes']);
  await page.waitForFunction(() => document.querySelector('.corner .picture')?.naturalWidth === 488);
  await page.getByLabel('Show downloaded pictures').uncheck();
  await page.waitForSelector('.corner .deck-box:not(:has(.picture))');
});
