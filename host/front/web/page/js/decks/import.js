// Pasting, uploading and saving deck lists.

import { get, post } from '../api.js';
import { debounced, field } from '../ui/controls.js';
import { confirmThen } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { uploadButton } from '../ui/files.js';
import { diagnosticList } from '../ui/reports.js';
import { toast } from '../ui/toast.js';
import { sizeOf } from './list.js';

/** @import { Deck, DeckSummary } from '../types.js' */

/** @param {AbortSignal} [signal] @returns {Promise<DeckSummary[]>} */
export const listDecks = async (signal) => (await get('decks', signal)).decks;

/** @param {DeckSummary[]} decks @param {string} name */
export const isTaken = (decks, name) => decks.some((deck) => deck.name.toLowerCase() === name.toLowerCase());

/** @param {DeckSummary[]} decks @param {string} wanted */
export function freeName(decks, wanted) {
  let name = wanted;
  for (let copy = 2; isTaken(decks, name); copy++) name = `${wanted} ${copy}`;
  return name;
}

/** @param {string} name @param {string} text @returns {Promise<string>} The name that it was saved under. */
export async function saveDeck(name, text) {
  const saved = await post('decks', { name, text });
  toast(`Saved ${saved.path}`);
  return saved.name;
}

/** @param {Deck} deck */
const verdict = ({ main, sideboard, playable, diagnostics }) => [
  h(
    'p',
    playable ? 'good' : 'bad',
    `${sizeOf(main)} in the deck, ${sizeOf(sideboard)} in the sideboard. ${playable ? 'Ready to play.' : 'It can’t be played yet.'}`,
  ),
  diagnosticList(diagnostics),
];

/** @param {(name: string) => unknown} onSaved @param {AbortSignal} lifetime @param {Deck} [uploaded] */
export async function openImport(onSaved, lifetime, uploaded) {
  const decks = await listDecks(lifetime);
  const name = h('input', { value: freeName(decks, uploaded?.name || 'My deck'), required: true, maxlength: 80 });
  const findings = h('div', { class: 'column', role: 'status' }, uploaded && verdict(uploaded));
  const check = debounced(async (signal) => {
    fill(
      findings,
      list.value.trim() && verdict(await post('decks/parse', { name: name.value, text: list.value }, signal)),
    );
  }, lifetime);
  const placeholder = '4 Llanowar Elves\n20 Forest\n\nSideboard\n2 Naturalize';
  const list = h('textarea', {
    rows: 11,
    placeholder,
    required: true,
    spellcheck: 'false',
    value: uploaded?.text ?? '',
    oninput: check,
  });
  const save = async () => {
    if (isTaken(decks, name.value.trim()))
      throw new Error(`There is already a deck called ${name.value.trim()}. Choose another name.`);
    await onSaved(await saveDeck(name.value.trim(), list.value));
  };
  const content = [
    field('Deck list, from Arena, MTGO, Moxfield, Forge or a spreadsheet', list),
    field('Name', name),
    findings,
  ];
  confirmThen(uploaded ? 'Upload a deck' : 'Paste a deck', content, 'Save the deck', save);
}

/** @param {(name: string) => unknown} onSaved @param {AbortSignal} lifetime */
export const uploadDeckButton = (onSaved, lifetime) =>
  uploadButton('Upload', async (file) => openImport(onSaved, lifetime, await post('decks/parse', file, lifetime)));
