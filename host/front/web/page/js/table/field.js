import { drawTile } from '../card/card.js';
import { is } from '../card/parts.js';
import { arrange, h } from '../ui/dom.js';
import { links } from './arrows.js';
import { isHinted, roleOf } from './clicks.js';
import { fitTiles, GAP } from './layout.js';
import { Pieces } from './pieces.js';

/** @import { Card } from '../types.js' */
/** @import { Seat } from './seat.js' */

/** Past this many permanents, identical cards of any type share a pile. */
const CROWD = 24;

/** @param {Card} card */
const isInFront = (card) => is(card, 'creature') || is(card, 'planeswalker');

/** One player's side of the battlefield. */
export class Field {
  front = h('div', 'rank front');
  back = h('div', 'rank rear');
  room = { width: 0, height: 0 };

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
    const piles = this.#piles(own, attached);
    /** @param {Card[]} pile */
    const tiles = (pile) => [
      this.#tile(pile),
      ...(free.includes(pile[0]) ? carried(pile[0]) : []).map((card) => this.#tile([card])),
    ];
    const rest = piles.filter(([card]) => !isInFront(card));
    const lands = rest.filter(([card]) => is(card, 'land')).sort(([a], [b]) => a.name.localeCompare(b.name));
    arrange(this.front, piles.filter(([card]) => isInFront(card)).flatMap(tiles));
    arrange(this.back, [...lands, ...rest.filter(([card]) => !is(card, 'land'))].flatMap(tiles));
    this.pieces.sweep();
    this.element.classList.toggle('active', this.seat.state.active === this.player);
    this.fit();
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

  /** Groups permanents that nothing tells apart. @param {Card[]} cards @param {Map<unknown, Card[]>} attached */
  #piles(cards, attached) {
    const { seat } = this;
    const singled = new Set(links(seat).flatMap(({ from, to, kind }) => (kind === 'attack' ? [to] : [from, to])));
    /** @param {Card} card */
    const likeness = (card) => {
      const canPile = card.token || is(card, 'land') || cards.length > CROWD;
      if (!canPile || singled.has(card.id) || attached.has(card.id)) return card.id;
      return JSON.stringify([
        { ...card, id: null },
        roleOf(seat, card.id),
        isHinted(seat, card.id),
        seat.declaration?.plan.get(card.id),
      ]);
    };
    return [...Map.groupBy(cards, likeness).values()];
  }

  /** @param {Card[]} pile */
  #tile(pile) {
    const [card] = pile;
    const relation = card.attached_to ?? card.blocking;
    const detail = relation ? `on ${this.seat.nameOf(relation)}` : '';
    const element = this.pieces.get(
      pile.map(({ id }) => id),
      card,
      () => drawTile(card, pile.length),
      detail,
    );
    element.classList.toggle('attached', Boolean(card.attached_to));
    element.classList.toggle('attacking', Boolean(card.attacking));
    element.classList.toggle('blocking', Boolean(card.blocking));
    return element;
  }
}
