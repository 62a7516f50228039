import { drawBack, drawCard } from '../card/card.js';
import { arrange, h } from '../ui/dom.js';
import { Pieces } from './pieces.js';

/** @import { Card } from '../types.js' */
/** @import { Seat } from './seat.js' */

const MOST_BACKS = 20;

/** A player's hand, as far as it is known. The seat's own is followed by what it can play from other zones. */
export class Hand {
  backs = Array.from({ length: MOST_BACKS }, drawBack);

  /** @param {Seat} seat @param {number} index @param {string} side */
  constructor(seat, index, side) {
    this.seat = seat;
    this.index = index;
    this.pieces = new Pieces(seat, 'held');
    this.element = h('section', { class: `hand ${side}`, 'aria-label': `Hand of ${seat.state.players[index].name}` });
  }

  update() {
    const { players, decision, seat } = this.seat.state;
    const options = decision?.kind === 'priority' && seat === this.index ? decision.options : [];
    const elsewhere = new Map(options.flatMap(({ object, card }) => (object && card ? [[object, card]] : [])));
    const cards = [
      ...players[this.index].hand.map((card) => this.#piece(card.id, card, '')),
      ...[...elsewhere].map(([id, card]) => this.#piece(id, card, this.#zoneOf(id))),
    ];
    const { hand, hand_size } = players[this.index];
    arrange(this.element, [...cards, ...this.backs.slice(0, hand_size - hand.length)]);
    this.pieces.sweep();
  }

  /** @param {string} id */
  #zoneOf(id) {
    const zones = /** @type {const} */ (['graveyard', 'exile', 'hand']);
    return (
      zones.find((zone) => this.seat.state.players.some((player) => player[zone].some((card) => card.id === id))) ??
      'library'
    );
  }

  /** @param {string} id @param {Card} card @param {string} zone */
  #piece(id, card, zone) {
    return this.pieces.get([id], card, () => [drawCard(card), zone ? h('span', 'tag', zone) : null], zone);
  }
}
