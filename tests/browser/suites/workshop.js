import assert from 'node:assert/strict';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { openTable, page, press, server, sitDown, state, visit } from '../fixture.js';
import { act, cast, nextDecision, piece, play } from '../player.js';

const editor = () => page.getByLabel('Script or rules text');
const preview = (text) => page.locator('.preview .card').filter({ hasText: text }).waitFor();

async function zapOpponent(name) {
  await nextDecision(page);
  const { life } = (await state()).players[1];
  await cast(page, name);
  await act(page, () => page.click('.plate.far .portrait'));
  await play(page, async () => !(await page.$('.stacked')));
  return life - Number(await page.textContent('.plate.far .life'));
}

test('a card is edited and then played, on a test table and in a game carried on', async () => {
  await visit('workshop');
  await page.getByLabel('Search the cards').fill('shock');
  await page.click('.card-line[data-key="Shock"]');
  await preview('Shock');
  const script = await editor().inputValue();
  await editor().fill(script.replace('2)', '7)'));
  await preview('7 damage');
  await press('Try it on a test table');
  assert.equal(await zapOpponent('Shock'), 7);

  await piece(page, '.held', 'Shock').click({ button: 'right', position: { x: 8, y: 30 } });
  await page.getByRole('menuitem', { name: 'Edit Shock in the workshop' }).click();
  await editor().fill(script.replace('2)', '5)'));
  await press('Carry on your game with it');
  assert.equal(await zapOpponent('Shock'), 5);
  assert.equal(await page.textContent('.plate.far .life'), '8');

  await visit('workshop/Shock');
  await press('Remove');
  await press('Remove', page.getByRole('dialog'));
  await page.getByText('A new card').waitFor();
  assert.equal((await server.api('cards/Shock')).script, script);
});

test('an error is shown at its line, and the draft survives a reload', async () => {
  await visit('workshop');
  const text = 'card Typo\n  cost 1\n  type Artifact\n  {T}: drow(you, 1)\n';
  await editor().fill(text);
  await page.reload();
  assert.match(await page.textContent('.code-copy > :nth-child(4) .code-fault'), /drow/);
  assert.equal(await editor().inputValue(), text);
  await press('Save');
  await page.waitForSelector('.toast.error');
  assert.equal(await editor().inputValue(), text);
});

test('each example line is understood, and a click adds it to the card', async () => {
  await visit('workshop');
  await page.getByRole('button', { name: 'When it attacks' }).click();
  await preview('you gain 2 life');
  for (const line of await page.locator('.phrase code').allTextContents()) {
    const kind = line.includes('spell:') ? 'Instant' : 'Creature - Elf\n  size 1/1';
    const text = `card Example\n  cost 1\n  type ${kind}\n  ${line.trim()}\n`;
    const { cards, diagnostics } = await server.api('workshop/check', { text });
    assert.deepEqual([cards[0].playable, diagnostics], [true, []], line);
  }
});

test('pasted rules text becomes a card', async () => {
  await visit('workshop');
  await editor().fill('Quiet Owl {1}{U}\nCreature — Bird\nFlying\nWhen Quiet Owl enters, draw a card.\n1/3');
  await preview('1/3');
  await press('Save');
  await page.getByRole('heading', { name: 'Quiet Owl' }).waitFor();
  assert.match((await server.api('cards/Quiet Owl')).script, /draw\(you, 1\)/);
});

test('a file saved elsewhere shows up, but never overwrites an edit', async () => {
  const file = join(server.data, 'cards', 'outside.cards');
  const ogre = (size) => `card Outside Ogre\n  cost 2R\n  type Creature - Ogre\n  size ${size}\n`;
  await visit('workshop');
  await page.getByLabel('Search the cards').fill('outside ogre');
  await writeFile(file, ogre('2/2'));
  await page.click('.card-line[data-key="Outside Ogre"]');
  await preview('2/2');
  await writeFile(file, ogre('4/4'));
  await preview('4/4');

  await editor().fill(ogre('5/5'));
  await writeFile(file, ogre('6/6'));
  await page.getByText('has changed since you began editing').waitFor();
  assert.equal(await editor().inputValue(), ogre('5/5'));
  await press('Load the file');
  await preview('6/6');

  await visit('plugins');
  await writeFile(file, `${ogre('6/6')}  flyng\n`);
  await page.locator('.problem.error').filter({ hasText: 'outside.cards:5' }).waitFor();
  await rm(file);
  await page.getByText('Everything loaded without errors').waitFor();
});

const imp = (name, size) => `card ${name}\n  cost 1\n  type Creature - Imp\n  size ${size}\n`;
const dialog = () => page.getByRole('dialog');

async function saveElsewhere(name, size) {
  const { cards } = await server.api('workshop/check', { text: imp(name, size) });
  await server.api('workshop/save', { text: imp(name, size), replaces: cards[0].version });
}

test('a new card replaces one of the same name only when that is confirmed', async () => {
  await saveElsewhere('Twice Imp', '1/1');
  await visit('workshop');
  await editor().fill(imp('Twice Imp', '2/2'));
  await press('Save');
  await press('Cancel', dialog());
  assert.equal((await server.api('cards/Twice Imp')).card.power, 1);
  await press('Save');
  await press('Replace', dialog());
  await page.getByRole('heading', { name: 'Twice Imp', exact: true }).waitFor();
  assert.equal((await server.api('cards/Twice Imp')).card.power, 2);
});

test('an old draft hides no newer save, and is discarded only when asked', async () => {
  await saveElsewhere('Draft Imp', '1/1');
  await visit('workshop/Draft Imp');
  await editor().fill(imp('Draft Imp', '2/2'));
  await page.getByLabel('Search the cards').fill('draft imp');
  await page.waitForSelector('.card-line[data-key="Draft Imp"][data-unsaved]');
  await visit('plugins');
  await saveElsewhere('Draft Imp', '3/3');
  await visit('workshop/Draft Imp');
  await preview('3/3');
  await press('Show them');
  await preview('2/2');
  await press('Revert');
  await press('Cancel', dialog());
  assert.equal(await editor().inputValue(), imp('Draft Imp', '2/2'));
  await press('Revert');
  await press('Discard', dialog());
  await preview('3/3');
  assert.equal(await page.locator('.card-line[data-unsaved]').count(), 0);
});

test('a spoiler with an unread line is neither tried nor lost', async () => {
  const text = 'Clumsy Juggler {1}\nArtifact\nWhen Clumsy Juggler enters, juggle twice.';
  await visit('workshop');
  await editor().fill(text);
  await press('Try it on a test table');
  await page.locator('.toast.error').filter({ hasText: 'line 3' }).waitFor();
  assert.equal(await editor().inputValue(), text);
  assert.equal((await server.api('cards?q=clumsy+juggler')).total, 0);
  await press('Save');
  await page.getByRole('heading', { name: 'Clumsy Juggler' }).waitFor();
  await page.locator('.faults .problem').filter({ hasText: 'juggle twice' }).waitFor();
  assert.equal(await page.getByText('Every line is understood.', { exact: true }).count(), 0);
});

test('an edit is carried into the real game, though a test table is newer', async () => {
  await sitDown('elves', 'elves');
  const game = page.url();
  await play(page, async () => (await state()).can.carry_over);
  await visit('workshop/Shock');
  await press('Try it on a test table');
  await piece(page, '.held', 'Shock').waitFor();
  await visit('workshop/Shock');
  await press('Carry on your game with it');
  await page.waitForURL(game);
  assert.ok((await state()).marks.includes('carried_over'));
});

test('a new search starts at the top', async () => {
  await visit('workshop');
  await page.getByLabel('Search the cards').fill('elf');
  await page.waitForSelector('.card-line[data-key*="Elf"]');
  await page.locator('.card-line').last().scrollIntoViewIfNeeded();
  assert.ok(await page.$eval('.results', (results) => results.scrollTop > 0));
  await page.getByLabel('Search the cards').fill('goblin');
  await page.waitForSelector('.card-line[data-key^="Goblin"]');
  assert.equal(await page.$eval('.results', (results) => results.scrollTop), 0);
});

test('a position is saved as a case, which runs with its card’s cases', async () => {
  await openTable({ test: { card: 'Eager Squire' } });
  await piece(page, '.held', 'Eager Squire').waitFor();
  await press('More commands');
  await page.getByRole('menuitem', { name: 'Save this position as a case' }).click();
  await page.getByLabel('Name').fill('squire in hand');
  await press('Save');
  await page.locator('.toast').filter({ hasText: '.toml' }).waitFor();
  assert.deepEqual((await readdir(join(server.data, 'cases'))).sort(), ['.hotcast.lock', 'squire-in-hand.toml']);
  await visit('workshop/Eager Squire');
  await press('Run its cases');
  await page.getByText('1 case passed').waitFor();
});

test('a plugin’s suite runs from its page', async () => {
  await visit('plugins');
  const classic = page.locator('.plugins > li').filter({ has: page.getByRole('heading', { name: 'classic' }) });
  await press('Run its suite', classic);
  assert.match(await classic.locator('summary.good, summary.bad').textContent(), /^\d+ cases passed$/);
});
