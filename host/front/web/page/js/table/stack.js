import { condensed, fitted } from '../card/fit.js';
import { withSymbols } from '../card/mana.js';
import { frame, illustration, nameOf } from '../card/parts.js';
import { arrange, h } from '../ui/dom.js';
import { CASTING } from './arrows.js';
import { roleOf } from './clicks.js';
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
    const { decision } = this.seat.state;
    const items = this.#runs().map((run) => {
      const [item] = run;
      const ids = run.map(({ id }) => id ?? CASTING);
      const element = this.#piece(ids, item, item.kind === 'ability' ? item.text : '');
      element.classList.toggle('theirs', item.controller !== this.seat.near);
      return element;
    });
    if (decision?.casting) {
      const x = decision.kind === 'x' ? null : decision.casting.x;
      items.push(this.#piece([CASTING], { ...decision.casting, x }, ''));
    }
    arrange(this.element, items.reverse());
    this.pieces.sweep();
  }

  /** Alike abilities that follow each other share a pile. */
  #runs() {
    /** @param {StackItem} item */
    const likeness = (item) =>
      item.kind === 'ability'
        ? JSON.stringify([
            { ...item, id: null, source: null, card: item.card.name },
            roleOf(this.seat, [item.id ?? CASTING]),
          ])
        : item.id;
    /** @type {StackItem[][]} */
    const runs = [];
    for (const item of this.seat.state.stack) {
      const run = runs.at(-1);
      if (run && likeness(run[0]) === likeness(item)) run.push(item);
      else runs.push([item]);
    }
    return runs;
  }

  /** @param {string[]} ids @param {StackItem} item @param {string} ability */
  #piece(ids, { card, targets, x, kicked, modes }, ability) {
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
        ids.length > 1 && h('span', 'count', `×${ids.length}`),
      );
    return this.pieces.get(ids, card, draw, lines.join(', '));
  }
}
