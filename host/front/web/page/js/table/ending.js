// What covers the board when a game has ended: the result, and then sideboarding.

import { openReplay, rematch, tableRequest } from '../lobby/tables.js';
import { button } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { sideboarding } from './sideboard.js';
import { leave } from './tools.js';

/** @import { State } from '../types.js' */
/** @import { Seat } from './seat.js' */

/** @type {Record<string, string>} */
const MARKS = {
  seeded: 'a chosen seed',
  undone: 'undo',
  hinted: 'hints',
  revealed: 'the AI’s hand shown',
  carried_over: 'edited cards',
  resumed: 'a saved game resumed',
  cheating_ai: 'an AI that cheats',
};

/** @param {State} state */
function headline({ result, seat, players }) {
  if (!result || result.winner === null) return 'Draw';
  if (seat === null) return `${players[result.winner].name} wins`;
  return result.winner === seat ? 'Victory' : 'Defeat';
}

/** @param {State} state */
function summary(state) {
  const { result, match, turn, seat } = state;
  const near = seat ?? 0;
  const parts = [
    result && result.text !== headline(state) && result.text.replace(/\.$/, ''),
    turn > 0 && `The game ended in turn ${turn}`,
    match.best_of > 1 && `Games: ${match.wins[near]}–${match.wins[1 - near]}`,
  ];
  return parts.flatMap((part) => (part ? [`${part}.`] : [])).join(' ');
}

/** @param {State} state */
const partialNotice = ({ result }) =>
  result?.partial.length ? [h('p', 'muted', `Played without their unread lines: ${result.partial.join('; ')}.`)] : [];

export class Ending {
  element = h('section', { class: 'ending', 'aria-label': 'Result', hidden: true });
  #drawn = '';

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
  }

  update() {
    const { state } = this.seat;
    const isShown = state.mode !== 'replay' && (state.status === 'over' || state.sideboarding !== null);
    const drawn = isShown ? JSON.stringify([state.status, state.match, state.sideboarding?.ready]) : '';
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.element.hidden = !isShown;
    this.element.classList.remove('folded');
    const heading = [
      h('h1', { class: headline(state) === 'Victory' ? 'won' : '', tabindex: -1 }, headline(state)),
      h('p', '', summary(state)),
      ...partialNotice(state),
    ];
    if (!isShown) fill(this.element);
    else if (state.sideboarding)
      fill(
        this.element,
        h('div', 'panel sideboarding', h('header', '', heading), sideboarding(this.seat, state.sideboarding)),
      );
    else fill(this.element, h('div', 'panel result', heading, this.#farewell()));
    this.element.querySelector('h1')?.focus();
  }

  #farewell() {
    const { seat } = this;
    const { result } = seat.state;
    // The cards themselves are named with the result.
    const marks = seat.state.marks.filter((mark) => mark !== 'partial');
    const replay = result?.replay;
    return [
      marks.length > 0 && h('p', 'muted', `Played with ${marks.map((mark) => MARKS[mark] ?? mark).join(', ')}.`),
      h(
        'div',
        'row wrap',
        tableRequest(seat.secret) && button('Play again', () => rematch(seat.secret), { class: 'button primary' }),
        replay && button('Watch the replay', () => openReplay({ name: replay })),
        button('See the board', () => this.element.classList.add('folded'), { class: 'button fold' }),
        button('Back to the lobby', () => leave(seat)),
      ),
    ];
  }
}
