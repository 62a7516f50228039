import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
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

const ownTitles = async () => (await server.api('decks')).decks.flatMap(({ own, title }) => (own ? [title] : []));
const lastDialog = () => page.getByRole('dialog').last();

/** Writes a deck's file as an outside editor would, and waits until the server has read it. */
async function writeDeck(name, text) {
  await writeFile(join(server.data, 'decks', `${name}.txt`), text);
  for (let after = 0; (await server.api(`decks/${name}`).catch(() => null))?.source !== text;)
    after = (await server.api(`status?after=${after}`)).generation;
}

test('two lists pasted under the offered name are both kept', async () => {
  await visit('');
  for (const [list, name] of [
    ['60 Forest', 'My deck'],
    ['60 Island', 'My deck 2'],
  ]) {
    await press('Paste a list');
    await page.getByLabel('Deck list').fill(list);
    await press('Save the deck');
    await chosen(name);
  }
  assert.equal((await server.api('decks/my-deck')).text, '60 Forest\n');
});

test('a pasted list outlasts a click outside, Escape and a reload, until it is discarded', async () => {
  await visit('');
  await press('Paste a list');
  await page.getByLabel('Deck list').fill('20 Forest');
  for (const leave of [() => page.mouse.click(4, 700), () => page.keyboard.press('Escape')]) {
    await leave();
    await page.getByRole('dialog', { name: 'Discard it?' }).waitFor();
    await page.keyboard.press('Escape');
    await page.getByText('Discard it?').waitFor({ state: 'detached' });
  }
  await page.reload();
  await press('Paste a list');
  assert.equal(await page.getByLabel('Deck list').inputValue(), '20 Forest');
  await press('Cancel');
  await press('Discard');
  await press('Paste a list');
  assert.equal(await page.getByLabel('Deck list').inputValue(), '');
});

test('an upload with a line that isn’t understood shows that line, and isn’t saved short', async () => {
  await visit('');
  const text = '20 Forest\nfour of the other one\n';
  await page.setInputFiles('input[type="file"]', {
    name: 'Short.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from(text),
  });
  assert.equal(await page.getByLabel('Deck list').inputValue(), text);
  await press('Save the deck');
  assert.match(await page.textContent('.toast.error'), /^line 2: /);
  assert.ok(!(await ownTitles()).includes('Short'));
});

test('a user’s own file is edited in place, renamed and deleted, and Revert asks first', async () => {
  await writeDeck('Burn', '// From Sam\n4 Shock\n20 Mountain\n');
  await visit('decks/Burn');
  const mark = page.getByText('Unsaved changes', { exact: true });
  await press('One more Shock');
  await mark.waitFor();
  await press('Revert');
  await press('Cancel', lastDialog());
  await press('Save');
  await mark.waitFor({ state: 'hidden' });
  assert.match(await readFile(join(server.data, 'decks', 'Burn.txt'), 'utf8'), /From Sam\n5 Shock\n/);

  await press('One more Shock');
  await press('Revert');
  await press('Discard');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await page.getByRole('button', { name: 'Deck (25)' }).waitFor();
  await page.getByLabel('Name of the deck').fill('UW Control');
  await press('Save');
  await page.waitForURL(/uw-control$/);
  assert.deepEqual(
    (await ownTitles()).filter((title) => /burn|control/i.test(title)),
    ['UW Control'],
  );
  await press('Delete…');
  await press('Delete');
  await page.waitForURL(/decks\/$/);
  assert.ok(!(await ownTitles()).includes('UW Control'));
});

test('changes to a deck that was saved elsewhere neither replace it nor hide it', async () => {
  await writeDeck('Twice', '20 Forest\n');
  await visit('decks/Twice');
  await press('One more Forest');
  await writeDeck('Twice', '30 Island\n');
  await press('Save');
  await page.getByRole('dialog', { name: 'Changed elsewhere' }).waitFor();
  await page.reload();
  await page.getByRole('button', { name: 'Deck (30)' }).waitFor();
  await press('Open as a new deck');
  await page.getByRole('button', { name: 'Deck (21)' }).waitFor();
  await press('Save and play');
  await chosen('Twice 2');
  assert.equal((await server.api('decks/Twice')).text, '30 Island\n');
});

test('two tabs keep a draft each, and the later save becomes a copy', async () => {
  await writeDeck('Tabs', '20 Forest\n20 Island\n');
  await visit('decks/Tabs');
  const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open(location.href))]);
  await press('One more Island', other);
  await press('One more Forest');
  await press('Save', other);
  await other.getByText('Unsaved changes to an earlier version').waitFor();
  await other.close();
  await press('Save');
  await press('Save as a copy');
  await page.waitForURL(/tabs-2$/);
  const texts = await Promise.all(['Tabs', 'tabs-2'].map(async (name) => (await server.api(`decks/${name}`)).text));
  assert.deepEqual(texts, ['20 Forest\n21 Island\n', '21 Forest\n20 Island\n']);
});

test('a draft that the first release stored still opens', async () => {
  const { main } = await server.api('decks/parse', { text: '7 Forest' });
  const draft = JSON.stringify({ name: 'Old', main, sideboard: [] });
  await page.evaluate((text) => localStorage.setItem('hotcast.v1.deck.', text), draft);
  await visit('decks');
  await page.getByRole('button', { name: 'Deck (7)' }).waitFor();
});

test('a new search starts at the top of its results', async () => {
  await visit('decks');
  await page.waitForSelector('.results li');
  await page.$eval('.results', (results) => (results.scrollTop = 600));
  await page.getByLabel('Search the cards').fill('e');
  await page.waitForFunction(() => document.querySelector('.results').scrollTop === 0);
});

test('a deck with unread lines plays only when that is asked for, and the result names its cards', async () => {
  const [{ name }] = (await server.api('cards?playable=false&type=creature&mana_value=2&limit=1')).cards;
  await visit('');
  await press('Paste a list');
  await page.getByLabel('Deck list').fill(`56 Forest\n4 ${name}`);
  await page.getByText('you can choose to play its cards without their unread lines').waitFor();
  await page.getByLabel('Name', { exact: true }).fill('Half read');
  await press('Save the deck');
  await chosen('Half read');
  await press('Start the game');
  await page.getByText('--partial').first().waitFor();
  const choice = page.getByLabel('Play cards without their unread lines');
  await choice.check();
  await press('Start the game');
  await press('Concede');
  await press('Concede', page.getByRole('dialog'));
  await page.getByText(`Played without their unread lines: ${name}.`).waitFor();
  await visit('');
  await choice.uncheck();
});
