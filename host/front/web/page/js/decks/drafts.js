// Unsaved changes to decks, which the browser keeps. Each knows the version that it was made to.

import { recall, remember } from '../ui/storage.js';

/** @import { Entry, Version } from '../types.js' */
/**
 * `deck` is the saved deck's name, or nothing for a new one, and `source` the list that the changes were made to.
 * @typedef {{
 *   id: string, deck: string, version: Version | null, source: string, name: string, main: Entry[], sideboard: Entry[],
 * }} Draft
 */

const KEY = 'deck-drafts';

/** Oldest first. @returns {Draft[]} */
export const drafts = () => recall(KEY, []);

/** @param {Draft} draft */
export const dropDraft = ({ id }) =>
  remember(
    KEY,
    drafts().filter((other) => other.id !== id),
  );

/**
 * Stores a changed draft in place of the old. It gets a new id, so two tabs that began from one keep one each.
 * @param {Draft} old
 * @param {Partial<Draft>} changes
 */
export function keepDraft(old, changes) {
  const draft = { ...old, ...changes, id: crypto.getRandomValues(new Uint32Array(2)).join('-') };
  remember(KEY, [...drafts().filter((other) => other.id !== old.id), draft]);
  return draft;
}

/** Takes over a draft as release 0.1 stored it, with no version. @param {string} deck */
export function adoptOldDraft(deck) {
  /** @type {Pick<Draft, 'name' | 'main' | 'sideboard'> | null} */
  const old = recall(`deck.${deck}`, /** @type {any} */ (null));
  if (old) keepDraft({ ...old, id: '', deck, version: null, source: '' }, {});
  remember(`deck.${deck}`, null);
}

/** @param {Draft} draft */
export function cardsOf({ main, sideboard }) {
  /** @type {(entries: Entry[]) => [number, string][]} */
  const pairs = (entries) => entries.map(({ count, card }) => [count, card.name]);
  return { main: pairs(main), sideboard: pairs(sideboard) };
}

/** Whether two hold the same name and cards, in whatever order. @param {Draft} a @param {Draft} b */
export function areAlike(a, b) {
  const digest = (/** @type {Draft} */ draft) =>
    JSON.stringify([draft.name.trim(), Object.values(cardsOf(draft)).map((cards) => cards.toSorted())]);
  return digest(a) === digest(b);
}
