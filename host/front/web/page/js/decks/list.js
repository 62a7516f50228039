import { withSymbols } from '../card/mana.js';
import { frame, is } from '../card/parts.js';
import { zoomable } from '../card/zoom.js';
import { button } from '../ui/controls.js';
import { classes, h } from '../ui/dom.js';

/** @import { Entry, Face } from '../types.js' */
/** @import { Attributes, Child } from '../ui/dom.js' */

/** @param {Entry[]} entries */
export const sizeOf = (entries) => entries.reduce((sum, { count }) => sum + count, 0);

/** The list with more or fewer copies of a card. @param {Entry[]} entries @param {Face} card @param {number} by */
export function adjust(entries, card, by) {
  const isSame = (/** @type {Entry} */ entry) => entry.card.name === card.name;
  const count = (entries.find(isSame)?.count ?? 0) + by;
  return [...entries.filter((entry) => !isSame(entry)), ...(count > 0 ? [{ count, card }] : [])];
}

/** A card as one line in its colours. @param {Face} card @param {number | null} count @param {() => unknown} action @param {Attributes} attributes */
export function cardLine(card, count, action, attributes) {
  const label = [count && h('b', '', count), h('span', 'grow', card.name), h('span', 'pips', withSymbols(card.cost))];
  const look = { class: classes('card-line', card.playable === false && 'unplayable'), ...frame(card) };
  return zoomable(button(label, action, { ...look, ...attributes }), () => card);
}

/** @type {[string, (card: Face) => boolean][]} */
const GROUPS = [
  ['Creatures', (card) => is(card, 'creature')],
  ['Spells', (card) => !is(card, 'creature') && !is(card, 'land')],
  ['Lands', (card) => !is(card, 'creature') && is(card, 'land')],
];

/**
 * @param {string} name
 * @param {Entry[]} entries
 * @param {(card: Face) => unknown} onClick
 * @param {(card: Face) => Child} extras Controls after each line.
 */
export function deckList(name, entries, onClick, extras = () => null) {
  const sorted = entries.toSorted(
    (a, b) => a.card.mana_value - b.card.mana_value || a.card.name.localeCompare(b.card.name),
  );
  const groups = GROUPS.map(([title, fits]) => {
    const group = sorted.filter(({ card }) => fits(card));
    const lines = group.map(({ card, count }) =>
      h(
        'li',
        'row',
        cardLine(card, count, () => onClick(card), { 'data-key': `${name} ${card.name}` }),
        extras(card),
      ),
    );
    return lines.length > 0 && [h('h3', '', `${title} (${sizeOf(group)})`), h('ul', '', lines)];
  });
  return h(
    'div',
    { class: 'deck-list', role: 'group', 'aria-label': name },
    entries.length ? groups : h('p', 'muted', 'No cards.'),
  );
}
