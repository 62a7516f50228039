import { manaCurve } from '../decks/curve.js';
import { adjust, deckList, sizeOf } from '../decks/list.js';
import { button, toggle } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { recall, remember } from '../ui/storage.js';

/** @import { Entry, Face, Sideboarding } from '../types.js' */
/** @import { Seat } from './seat.js' */

/** Moving cards between deck and sideboard before the next game. @param {Seat} seat @param {Sideboarding} offer */
export function sideboarding(seat, offer) {
  if (offer.ready) return h('p', 'muted', 'Waiting for the other player to get ready…');
  const key = `${seat.secret}/${seat.state.match.game}`;
  const fresh = { key, main: offer.main, sideboard: offer.sideboard, playFirst: true };
  const kept = recall('sideboarding', fresh);
  const draft = kept.key === key ? kept : fresh;
  const element = h('div', 'sideboard-body');

  /** @param {'main' | 'sideboard'} from @param {'main' | 'sideboard'} to */
  const mover = (from, to) => (/** @type {Face} */ card) => {
    draft[from] = adjust(draft[from], card, -1);
    draft[to] = adjust(draft[to], card, 1);
    draw();
  };
  const counts = (/** @type {Entry[]} */ entries) =>
    Object.fromEntries(entries.map(({ card, count }) => [card.name, count]));
  const submit = () => seat.send('sideboard', { main: counts(draft.main), play_first: draft.playFirst });
  const setFirst = (/** @type {boolean} */ isFirst) =>
    remember('sideboarding', Object.assign(draft, { playFirst: isFirst }));

  function draw() {
    remember('sideboarding', draft);
    const short = offer.least - sizeOf(draft.main);
    fill(
      element,
      h(
        'section',
        'column',
        h('h2', '', `Deck (${sizeOf(draft.main)})`),
        deckList('Deck', draft.main, mover('main', 'sideboard')),
      ),
      h(
        'section',
        'column',
        h('h2', '', `Sideboard (${sizeOf(draft.sideboard)})`),
        deckList('Sideboard', draft.sideboard, mover('sideboard', 'main')),
        manaCurve(draft.main),
      ),
      h(
        'footer',
        'row end',
        h(
          'p',
          short > 0 ? 'bad grow' : 'muted grow',
          short > 0 ? `The deck needs ${short} more.` : 'Click a card to move it across.',
        ),
        offer.chooses_first && toggle('Play first', draft.playFirst, setFirst),
        button('Next game', submit, { class: 'button primary', disabled: short > 0 }),
      ),
    );
  }
  draw();
  return element;
}
