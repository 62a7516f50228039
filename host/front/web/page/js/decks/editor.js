import { get, path } from '../api.js';
import { drawCard } from '../card/card.js';
import { zoomable } from '../card/zoom.js';
import { chooseDeck } from '../lobby/setup.js';
import { button, iconButton, segmented, select, textInput } from '../ui/controls.js';
import { confirmThen } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { download } from '../ui/files.js';
import { deckTitle } from '../ui/format.js';
import { recall, remember } from '../ui/storage.js';
import { manaCurve } from './curve.js';
import { freeName, isTaken, listDecks, saveDeck } from './import.js';
import { adjust, deckList, sizeOf } from './list.js';
import { cardSearch } from './search.js';

/** @import { Deck, Entry, Face } from '../types.js' */
/** @import { View } from '../view.js' */
/** @typedef {'main' | 'sideboard'} Part */
/** @typedef {{ name: string, main: Entry[], sideboard: Entry[] }} Draft */

/** @param {Draft} draft */
function asText({ main, sideboard }) {
  const lines = (/** @type {Entry[]} */ entries) =>
    entries.map(({ count, card }) => `${count} ${card.name}\n`).join('');
  return `Deck\n${lines(main)}${sideboard.length ? `\nSideboard\n${lines(sideboard)}` : ''}`;
}

/** @param {string} name */
const open = (name) => (location.hash = path`#/decks/${name}`);

/** @type {View} */
export async function deckEditor(root, name, signal) {
  const decks = await listDecks(signal);
  /** @type {Deck | null} */
  const stored = name ? await get(path`decks/${name}`, signal) : null;
  const isOwn = decks.some((deck) => deck.name === name && deck.own);
  const key = `deck.${name}`;
  /** @returns {Draft} */
  const saved = () => ({
    name: isOwn ? name : freeName(decks, name ? `My ${deckTitle(name)}` : 'New deck'),
    main: stored?.main ?? [],
    sideboard: stored?.sideboard ?? [],
  });
  let draft = recall(key, saved());
  const others = ['', ...decks.map((deck) => deck.name)]
    .filter((other) => other !== name)
    .map((other) => /** @type {[string, string]} */ ([other, deckTitle(other) || 'A new deck']));
  /** @type {Part} */
  let part = 'main';
  const panel = h('aside', 'panel deck-panel column');

  /** @param {Partial<Draft>} changes */
  const edit = (changes) => remember(key, (draft = { ...draft, ...changes }));
  /** @param {Face} card @param {number} by @param {Part} where */
  const change = (card, by, where = part) => {
    edit({ [where]: adjust(draft[where], card, by) });
    draw();
  };
  /** @param {Face} card */
  const lineTools = (card) => {
    const other = part === 'main' ? 'sideboard' : 'main';
    const move = () => [change(card, -1), change(card, 1, other)];
    return [
      iconButton('plus', `One more ${card.name}`, () => change(card, 1)),
      iconButton('minus', `One fewer ${card.name}`, () => change(card, -1)),
      iconButton('swap', `Move one ${card.name} to the ${other === 'main' ? 'deck' : other}`, move),
    ];
  };
  /** @param {(savedName: string) => unknown} then */
  const save = async (then) => {
    const wanted = draft.name.trim();
    const write = async () => {
      const savedName = await saveDeck(wanted, asText(draft));
      remember(key, null);
      then(savedName);
    };
    const isOther = wanted !== name && isTaken(decks, wanted);
    if (isOther)
      confirmThen(`Replace ${wanted}?`, h('p', '', 'There is already a deck with that name.'), 'Replace', write);
    else await write();
  };
  const reopen = (/** @type {string} */ savedName) =>
    savedName === name ? deckEditor(root, name, signal) : open(savedName);
  const play = (/** @type {string} */ savedName) => {
    chooseDeck(0, savedName);
    location.hash = '#/';
  };
  const revert = () => {
    remember(key, null);
    draft = saved();
    draw();
  };

  function draw() {
    const scrolled = panel.querySelector('.deck-list')?.scrollTop ?? 0;
    const list = deckList('Cards', draft[part], (card) => change(card, 1), lineTools);
    /** @type {[Part, string][]} */
    const parts = [
      ['main', `Deck (${sizeOf(draft.main)})`],
      ['sideboard', `Sideboard (${sizeOf(draft.sideboard)})`],
    ];
    const unplayable = draft[part].flatMap(({ card }) => (card.playable === false ? [card.name] : []));
    const isEmpty = !draft.main.length;
    fill(
      panel,
      h(
        'div',
        'row',
        textInput('Name of the deck', draft.name, (text) => edit({ name: text }), { class: 'grow', maxlength: 80 }),
        select('Open a deck', [[name, 'Open…'], ...others], name, open),
      ),
      manaCurve(draft.main),
      segmented('Part of the deck', parts, part, (value) => [(part = value), draw()]),
      unplayable.length > 0 && h('p', 'problem warning', `Can’t be played: ${unplayable.join(', ')}`),
      list,
      h(
        'div',
        'row end',
        button('Revert', revert, { class: 'button quiet' }),
        button('Export', () => download(`${draft.name}.txt`, asText(draft)), {
          class: 'button quiet',
          disabled: isEmpty,
        }),
        button('Save', () => save(reopen), { disabled: isEmpty }),
        button('Save and play', () => save(play), { class: 'button primary', disabled: isEmpty }),
      ),
    );
    list.scrollTop = scrolled;
  }

  /** @param {Face} card */
  const result = (card) =>
    zoomable(
      button(drawCard(card), () => change(card, 1), { class: 'piece', 'aria-label': `Add ${card.name}` }),
      () => card,
    );
  fill(
    root,
    h(
      'div',
      'deck-editor',
      cardSearch({ key: 'deck-search', listClass: 'card-grid', isPlayableOnly: true, draw: result }, signal),
      panel,
    ),
  );
  draw();
}
