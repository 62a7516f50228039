// What the lobby's form holds, kept between visits.

import { preferredDelay, preferredSettings } from '../table/settings.js';
import { recall, remember } from '../ui/storage.js';

const DEFAULTS = {
  isWatching: false,
  name: 'Player',
  decks: ['', ''],
  profiles: ['default', 'default'],
  bestOf: 1,
  isPartial: false,
  seed: '',
  first: '',
  rules: /** @type {string[]} */ ([]),
};

/** @typedef {typeof DEFAULTS} Setup */

/** @returns {Setup} */
export const setup = () => ({ ...DEFAULTS, ...recall('setup', {}) });

/** @param {Partial<Setup>} changes */
export const changeSetup = (changes) => remember('setup', { ...setup(), ...changes });

/** @param {number} seat @param {string} name */
export const chooseDeck = (seat, name) => changeSetup({ decks: setup().decks.with(seat, name) });

/** @param {string} old @param {string} name */
export const renameChosenDeck = (old, name) =>
  changeSetup({ decks: setup().decks.map((chosen) => (chosen === old ? name : chosen)) });

export const chosenDecks = () => setup().decks.filter(Boolean);

/** The body of `POST /api/tables`. @param {string[]} knownRules */
export function tableFromSetup(knownRules) {
  const { isWatching, name, decks, profiles, bestOf, isPartial, seed, first, rules } = setup();
  if (!/^\d{0,15}$/.test(seed.trim())) throw new Error('A seed is a whole number of at most 15 digits.');
  const ai = (/** @type {number} */ seat) => ({ kind: 'ai', profile: profiles[seat], deck: decks[seat] });
  const person = { kind: 'person', name: name.trim() || DEFAULTS.name, deck: decks[0], settings: preferredSettings() };
  return {
    seats: [isWatching ? ai(0) : person, ai(1)],
    best_of: bestOf,
    partial: isPartial || undefined,
    seed: seed.trim() ? Number(seed) : undefined,
    first: first ? Number(first) : undefined,
    rules: rules.filter((rule) => knownRules.includes(rule)),
    delay: preferredDelay(),
  };
}
