// Which permanents share a pile: those that nothing on the table tells apart.

import { is } from '../card/parts.js';
import { isHinted, roleOf } from './clicks.js';

/** @import { Card } from '../types.js' */
/** @import { Seat } from './seat.js' */

/** Past this many permanents, identical cards of any type share a pile. */
const CROWD = 24;

/** @param {Card} card */
const looks = (card) => JSON.stringify({ ...card, id: null, blocking: null });

/** What aims at each object. Alike abilities count as the same. @param {Seat} seat */
function aims({ state: { stack, decision } }) {
  const items = [
    ...stack.map(({ kind, id, text, targets }) => ({ by: kind === 'ability' ? text : id, targets })),
    { by: 'casting', targets: decision?.casting?.targets ?? [] },
  ];
  const all = items.flatMap(({ by, targets }) => targets.map(({ id, share }) => ({ id, aim: [by, share] })));
  return Map.groupBy(all, ({ id }) => id);
}

/**
 * Fighters pile if their fights look the same. An attack or block that is being put together splits nothing, so
 * a pile stays where it is while it is clicked.
 * @param {Seat} seat
 * @param {Card[]} cards
 * @param {(card: Card) => boolean} isLaden Whether anything is attached to it.
 */
export function piles(seat, cards, isLaden) {
  const all = seat.state.players.flatMap((player) => player.battlefield);
  const [byId, blockers] = [new Map(all.map((card) => [card.id, card])), Map.groupBy(all, (card) => card.blocking)];
  const aimed = aims(seat);
  /** @type {Map<string, string>} */
  const fights = new Map();
  const fight = (/** @type {Card} */ attacker) => {
    if (!fights.has(attacker.id))
      fights.set(attacker.id, [looks(attacker), ...(blockers.get(attacker.id) ?? []).map(looks).sort()].join());
    return fights.get(attacker.id);
  };
  const kinds = new Map();
  /** A short name for a fight, whose description may be long. @param {Card} card */
  const fightOf = (card) => {
    const described = fight(byId.get(card.blocking ?? '') ?? card);
    if (!kinds.has(described)) kinds.set(described, kinds.size);
    return kinds.get(described);
  };
  /** @param {Card} card */
  const likeness = (card) => {
    if (isLaden(card) || !(card.token || is(card, 'land') || cards.length > CROWD)) return card.id;
    const standing = seat.declaration
      ? seat.declaration.targets.get(card.id)?.length
      : [roleOf(seat, [card.id]), isHinted(seat, [card.id])];
    return JSON.stringify([looks(card), fightOf(card), aimed.get(card.id)?.map(({ aim }) => aim), standing]);
  };
  return [...Map.groupBy(cards, likeness).values()];
}
