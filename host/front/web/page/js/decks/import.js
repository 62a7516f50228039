// Pasting, uploading and saving deck lists.

import { get, post } from '../api.js';
import { debounced, field } from '../ui/controls.js';
import { confirmThen } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { uploadButton } from '../ui/files.js';
import { deckTitle } from '../ui/format.js';
import { freeName } from '../ui/names.js';
import { diagnosticList } from '../ui/reports.js';
import { recall, remember } from '../ui/storage.js';
import { toast } from '../ui/toast.js';
import { sizeOf } from './list.js';

/** @import { Deck, DeckSummary, DeckUpload, Replaces } from '../types.js' */
/** @typedef {{ name: string, text: string, replaces?: Replaces }} List */

/** @param {AbortSignal} [signal] */
export const listDecks = async (signal) => (await get('decks', signal)).decks;

/** A user's deck is called just what they typed. @param {DeckSummary} deck */
export const titleOf = ({ own, title, name }) => (own ? title : deckTitle(name));

/** @param {DeckUpload} upload @returns {Promise<string>} The name that it was saved under. */
export async function saveDeck(upload) {
  const { name, path, backup, problem } = await post('decks', upload);
  toast(backup ? `Saved ${path}. Its format is now Forge’s, and the old file is kept as ${backup}` : `Saved ${path}`);
  if (problem) toast(`It can’t be played yet: ${problem}`);
  return name;
}

/** @param {Deck} deck */
const verdict = ({ main, sideboard, playable, plays_partly, diagnostics }) => [
  h(
    'p',
    playable ? 'good' : 'bad',
    `${sizeOf(main)} in the deck, ${sizeOf(sideboard)} in the sideboard. ${playable ? 'Ready to play.' : 'It can’t be played yet.'}`,
  ),
  plays_partly && h('p', '', 'In the lobby, you can choose to play its cards without their unread lines.'),
  diagnosticList(diagnostics),
];

/**
 * A dialog with a list as text. What is typed in it is kept until it is saved or discarded, over a reload too.
 * @param {string} title
 * @param {List} start
 * @param {(name: string) => unknown} onSaved
 * @param {AbortSignal} lifetime
 */
export function openList(title, start, onSaved, lifetime) {
  const key = `deck-list.${start.replaces?.version ?? (start.text && start.name)}`;
  const typed = recall(key, { ...start, from: start.text });
  const shown = typed.from === start.text ? typed : start;
  const findings = h('div', { class: 'column', role: 'status' });
  const check = debounced(async (signal) => {
    const deck = list.value.trim() && (await post('decks/parse', { name: name.value, text: list.value }, signal));
    fill(findings, deck && verdict(deck));
  }, lifetime);
  const oninput = () => {
    remember(key, { name: name.value, text: list.value, from: start.text });
    check();
  };
  /** @type {HTMLInputElement} */
  const name = h('input', { value: shown.name, required: true, maxlength: 80, oninput });
  const placeholder = '4 Llanowar Elves\n20 Forest\n\nSideboard\n2 Naturalize';
  /** @type {HTMLTextAreaElement} */
  const list = h('textarea', {
    rows: 11,
    placeholder,
    required: true,
    spellcheck: 'false',
    value: start.text,
    oninput,
  });
  const untouched = list.value;
  list.value = shown.text;
  const forget = () => remember(key, null);
  const save = async () => {
    const savedName = await saveDeck({ name: name.value, text: list.value, replaces: start.replaces });
    forget();
    await onSaved(savedName);
  };
  const content = [
    field('Deck list, from Arena, MTGO, Moxfield, Forge or a spreadsheet', list),
    field('Name', name),
    findings,
  ];
  confirmThen(title, content, 'Save the deck', save, { isUnsaved: () => list.value !== untouched, onDiscard: forget });
  check();
}

/** @param {(name: string) => unknown} onSaved @param {AbortSignal} lifetime */
export const pasteDeck = async (onSaved, lifetime) =>
  openList('Paste a deck', { name: freeName(await listDecks(lifetime), 'My deck'), text: '' }, onSaved, lifetime);

/** @param {(name: string) => unknown} onSaved @param {AbortSignal} lifetime */
export const uploadDeckButton = (onSaved, lifetime) =>
  uploadButton('Upload', async (file) => {
    const [decks, { name, source }] = await Promise.all([listDecks(lifetime), post('decks/parse', file, lifetime)]);
    openList('Upload a deck', { name: freeName(decks, name || 'My deck'), text: source }, onSaved, lifetime);
  });
