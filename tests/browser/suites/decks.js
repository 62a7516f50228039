import assert from 'node:assert/strict';
import { test } from 'node:test';
import { page, press, server, visit } from '../fixture.js';

const counts = (entries) => Object.fromEntries(entries.map(({ card, count }) => [card.name, count]));
const chosen = (name) => page.getByRole('button', { name: `Your deck: ${name}` }).waitFor();

test('a pasted list is checked as it is typed, and then chosen', async () => {
  await visit('');
  await press('Paste a list');
  await page.getByLabel('Deck list').fill('20 Forest\n4 Llanowar Elfs');
  assert.match(await page.textContent('dialog .problem'), /:2 .*Llanowar Elves/);
  await page.getByLabel('Deck list').fill('20 Forest\n4 Llanowar Elves');
  await page.getByLabel('Name', { exact: true }).fill('Pasted');
  await press('Save the deck');
  await chosen('Pasted');
  assert.deepEqual(counts((await server.api('decks/Pasted')).main), { Forest: 20, 'Llanowar Elves': 4 });
});

test('an uploaded file may be UTF-16, and keeps the cards that the pool lacks', async () => {
  await visit('');
  const buffer = Buffer.from('\ufeff40 Swamp\r\n\r\nSideboard\r\n2 Island\r\n1 Unheard Of\r\n', 'utf16le');
  await page.setInputFiles('input[type="file"]', { name: 'Uploaded.txt', mimeType: 'text/plain', buffer });
  await press('Save the deck');
  await chosen('Uploaded');
  const { main, sideboard, text } = await server.api('decks/Uploaded');
  assert.deepEqual([counts(main), counts(sideboard)], [{ Swamp: 40 }, { Island: 2, 'Unheard Of': 1 }]);
  assert.match(text, /1 Unheard Of/);
});

test('the editor adds, moves and saves cards, and its draft survives a reload', async () => {
  await visit('decks');
  await page.getByLabel('Search the cards').fill('llanowar elves');
  for (let copy = 0; copy < 3; copy++) await press('Add Llanowar Elves');
  await press('Move one Llanowar Elves to the sideboard');
  await page.getByLabel('Name of the deck').fill('Edited');
  await page.reload();
  await page.getByLabel('Mana value 1: 2 cards, 2 creatures').waitFor();
  await press('Save and play');
  await chosen('Edited');
  const { main, sideboard } = await server.api('decks/Edited');
  assert.deepEqual([counts(main), counts(sideboard)], [{ 'Llanowar Elves': 2 }, { 'Llanowar Elves': 1 }]);
});
