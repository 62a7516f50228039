import { drawTile } from '../card/card.js';
import { is } from '../card/parts.js';
import { arrange, h } from '../ui/dom.js';
import { fitTiles, GAP } from './layout.js';
import { Pieces } from './pieces.js';
import { piles } from './piles.js';

/** @import { Card } from '../types.js' */
/** @import { Seat } from './seat.js' */

/** @param {Card} card */
const isInFront = (card) => is(card, 'creature') || is(card, 'planeswalker');

/** @param {HTMLElement} tile */
const middleOf = (tile) => tile.offsetLeft + tile.offsetWidth / 2;

/** One player's side of the battlefield. */
export class Field {
  front = h('div', 'rank front');
  back = h('div', 'rank rear');
  room = { width: 0, height: 0 };
  /** @type {{ tile: HTMLElement, middle: number } | null} The pile that is being clicked, and where it was. */
  #held = null;

  /** @param {Seat} seat @param {number} player @param {string} side `near` or `far`. */
  constructor(seat, player, side) {
    this.seat = seat;
    this.player = player;
    this.pieces = new Pieces(seat, 'permanent');
    const label = `Battlefield of ${seat.state.players[player].name}`;
    this.element = h(
      'section',
      { class: `side ${side}`, 'aria-label': label, '--gap': `${GAP}px` },
      this.front,
      this.back,
    );
    const hold = (/** @type {Event} */ { target }) => {
      const tile = /** @type {Element} */ (target).closest('.permanent:has(.pile)');
      if (tile instanceof HTMLElement) this.#held = { tile, middle: middleOf(tile) };
    };
    this.element.addEventListener('pointerdown', hold);
    this.element.addEventListener('pointerleave', () => this.#letGo());
  }

  update() {
    const { players } = this.seat.state;
    const all = players.flatMap((player) => player.battlefield);
    const ids = new Set(all.map((card) => card.id));
    const attached = Map.groupBy(
      all.filter((card) => ids.has(card.attached_to ?? '')),
      (card) => card.attached_to,
    );
    const free = all.filter((card) => !attached.get(card.attached_to)?.includes(card));
    /** @type {(card: Card) => Card[]} */
    const carried = (card) => (attached.get(card.id) ?? []).flatMap((other) => [other, ...carried(other)]);
    // Attachments lie beside what they are on, unless they only hold each other.
    const placed = new Set(free.flatMap(carried));
    const own = players[this.player].battlefield.filter((card) => !placed.has(card));
    const heaps = piles(this.seat, own, ({ id }) => attached.has(id));
    /** @param {Card[]} pile */
    const tiles = (pile) => [
      this.#tile(pile),
      ...(free.includes(pile[0]) ? carried(pile[0]) : []).map((card) => this.#tile([card])),
    ];
    const rest = heaps.filter(([card]) => !isInFront(card));
    const lands = rest.filter(([card]) => is(card, 'land')).sort(([a], [b]) => a.name.localeCompare(b.name));
    arrange(this.front, heaps.filter(([card]) => isInFront(card)).flatMap(tiles));
    arrange(this.back, [...lands, ...rest.filter(([card]) => !is(card, 'land'))].flatMap(tiles));
    this.pieces.sweep();
    this.element.classList.toggle('active', this.seat.state.active === this.player);
    this.fit();
    this.#steady();
  }

  fit() {
    const { width, height, isMerged, emphasis } = fitTiles(
      this.room.width,
      this.room.height,
      this.front.children.length,
      this.back.children.length,
    );
    for (const rank of [this.front, this.back]) {
      const scale = rank === this.front ? 1 + emphasis : 1 - emphasis;
      rank.style.setProperty('--tile-width', `${Math.floor(width * scale)}px`);
      rank.style.setProperty('--tile-height', `${Math.floor(height * scale)}px`);
    }
    this.element.classList.toggle('merged', isMerged);
  }

  /** A card that leaves a pile makes its row wider. The row then shifts, so that the pile stays under the pointer. */
  #steady() {
    const rank = this.#held?.tile.parentElement;
    if (!this.#held || !rank) return;
    rank.style.removeProperty('--shift');
    const { tile, middle } = this.#held;
    const shift = middle - middleOf(tile);
    if (Math.abs(shift) < 2 * tile.offsetWidth) rank.style.setProperty('--shift', `${shift}px`);
  }

  #letGo() {
    this.#held = null;
    const shifted = [this.front, this.back].filter((rank) => parseFloat(rank.style.removeProperty('--shift')));
    if (shifted.length) this.seat.redraw();
  }

  /** How many of a pile are in the attack or block that is being put together. @param {string[]} ids */
  #tally(ids) {
    const { declaration } = this.seat;
    if (!declaration || ids.length < 2) return '';
    const fought = new Set(declaration.plan.values());
    const count = declaration.picked(ids).length || ids.filter((id) => fought.has(id)).length;
    return count ? `${count} of ${ids.length}` : '';
  }

  /** @param {Card[]} pile */
  #tile(pile) {
    const [[card], ids] = [pile, pile.map(({ id }) => id)];
    const [relation, tally] = [card.attached_to ?? card.blocking, this.#tally(ids)];
    const detail = [relation && `on ${this.seat.nameOf(relation)}`, tally].filter(Boolean).join(', ');
    const element = this.pieces.get(ids, card, () => drawTile(card, pile.length, tally), detail);
    element.classList.toggle('attached', Boolean(card.attached_to));
    element.classList.toggle('attacking', Boolean(card.attacking));
    element.classList.toggle('blocking', Boolean(card.blocking));
    return element;
  }
}
