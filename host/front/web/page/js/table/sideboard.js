// Moving cards between deck and sideboard before the next game.

import { manaCurve } from '../decks/curve.js';
import { adjust, cardLine, sizeOf } from '../decks/list.js';
import { is } from '../card/parts.js';
import { button, toggle } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { recall, remember } from '../ui/storage.js';

/** @import { Entry, Face, Sideboarding } from '../types.js' */
/** @import { Seat } from './seat.js' */
/** @typedef {'main' | 'sideboard'} Part */

/** @param {Face} card */
const rank = (card) => (is(card, 'creature') ? 0 : is(card, 'land') ? 2 : 1);
/** @param {Face} a @param {Face} b */
const inOrder = (a, b) => rank(a) - rank(b) || a.mana_value - b.mana_value || a.name.localeCompare(b.name);

/**
 * One of the two lists. No line ever moves: one whose copies have all left stays, and arrivals go at the end.
 * @param {string} title
 * @param {Entry[]} start
 * @param {(card: Face) => void} move
 */
function list(title, start, move) {
  const cards = new Map(
    start
      .map(({ card }) => card)
      .sort(inOrder)
      .map((card) => [card.name, card]),
  );
  const [heading, lines] = [h('h2'), h('ul', { class: 'deck-list', 'aria-label': title })];
  /** @param {Entry[]} entries */
  const draw = (entries) => {
    for (const { card } of entries) cards.set(card.name, card);
    const line = (/** @type {Face} */ card) => {
      const [count, before] = [entries, start].map((all) => sizeOf(all.filter((it) => it.card.name === card.name)));
      const attributes = { 'data-key': `${title} ${card.name}`, 'aria-disabled': count === 0 };
      const change = count === before ? '' : count > before ? `+${count - before}` : `−${before - count}`;
      return h(
        'li',
        'row',
        cardLine(card, count || null, () => count && move(card), attributes),
        h('span', 'change', change),
      );
    };
    heading.textContent = `${title} (${sizeOf(entries)})`;
    fill(lines, [...cards.values()].map(line));
  };
  return { element: h('section', 'column', heading, lines), draw };
}

/** @param {Seat} seat @param {Sideboarding} offer */
export function sideboarding(seat, offer) {
  if (offer.ready) return h('p', 'muted', 'Waiting for the other player to get ready…');
  const key = `${seat.secret}/${seat.state.match.game}`;
  const fresh = { key, main: offer.main, sideboard: offer.sideboard, playFirst: true };
  const kept = recall('sideboarding', fresh);
  const draft = { ...(kept.key === key ? kept : fresh) };

  /** @param {Partial<typeof draft>} changes */
  function change(changes) {
    remember('sideboarding', Object.assign(draft, changes));
    const short = offer.least - sizeOf(draft.main);
    deck.draw(draft.main);
    side.draw(draft.sideboard);
    fill(curve, manaCurve(draft.main));
    note.className = short > 0 ? 'bad grow' : 'muted grow';
    note.textContent =
      short > 0 ? `The deck needs ${short} more.` : 'Click a card to move it, or use the arrow keys and Enter.';
    next.disabled = short > 0;
  }
  /** @param {Part} from @param {Part} to */
  const mover = (from, to) => (/** @type {Face} */ card) =>
    change({ [from]: adjust(draft[from], card, -1), [to]: adjust(draft[to], card, 1) });
  const submit = () =>
    seat.send('sideboard', {
      main: Object.fromEntries(draft.main.map(({ card, count }) => [card.name, count])),
      play_first: draft.playFirst,
    });

  const deck = list('Deck', offer.main, mover('main', 'sideboard'));
  const side = list('Sideboard', offer.sideboard, mover('sideboard', 'main'));
  const [curve, note, next] = [h('div'), h('p'), button('Next game', submit, { class: 'button primary' })];
  side.element.append(curve);
  change({});
  const footer = h(
    'footer',
    'row end',
    note,
    offer.chooses_first && toggle('Play first', draft.playFirst, (playFirst) => change({ playFirst })),
    button('Reset', () => change({ main: offer.main, sideboard: offer.sideboard })),
    next,
  );
  return h('div', 'sideboard-body', deck.element, side.element, footer);
}
