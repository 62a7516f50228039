import { condensed, fitted } from '../card/fit.js';
import { withSymbols } from '../card/mana.js';
import { frame, illustration, nameOf } from '../card/parts.js';
import { arrange, h } from '../ui/dom.js';
import { CASTING } from './arrows.js';
import { Pieces } from './pieces.js';

/** @import { StackItem } from '../types.js' */
/** @import { Seat } from './seat.js' */

/** The stack, top first, under any spell that is being announced. */
export class Stack {
  element = h('section', { class: 'stack', 'aria-label': 'Stack' });

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    this.pieces = new Pieces(seat, 'stacked');
  }

  update() {
    const { stack, decision } = this.seat.state;
    const items = stack.map((item) => {
      const element = this.#piece(item.id ?? CASTING, item, item.kind === 'ability' ? item.text : '');
      element.classList.toggle('theirs', item.controller !== this.seat.near);
      return element;
    });
    if (decision?.casting) {
      const x = decision.kind === 'x' ? null : decision.casting.x;
      items.push(this.#piece(CASTING, { ...decision.casting, x }, ''));
    }
    arrange(this.element, items.reverse());
    this.pieces.sweep();
  }

  /** @param {string} id @param {StackItem} item @param {string} ability */
  #piece(id, { card, targets, x, kicked, modes }, ability) {
    const aims = targets.map(
      ({ id: target, share }) => `→ ${this.seat.nameOf(target)}${share === null ? '' : ` (${share})`}`,
    );
    const notes = [
      ability,
      ...modes,
      x !== null && `X = ${x}`,
      kicked > 0 && (kicked > 1 ? `Kicked ${kicked} times` : 'Kicked'),
      ...aims,
    ];
    const lines = notes.flatMap((note) => (note ? [note] : []));
    const draw = () =>
      h(
        'span',
        { class: ability ? 'spell ability' : 'spell', ...frame(card) },
        fitted(h('span', 'spell-head', illustration(card), condensed('tile-name', nameOf(card)))),
        lines.map((line) => h('span', 'spell-note', withSymbols(line))),
      );
    return this.pieces.get([id], card, draw, lines.join(', '));
  }
}
