// The prompt while an attack or block is put together.

import { button } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { counter } from './numbers.js';

/** @import { Card } from '../types.js' */
/** @import { Declaration } from './declaration.js' */
/** @import { Content } from './prompt.js' */
/** @import { Seat } from './seat.js' */

/** The power that would reach the defending player unblocked. @param {Seat} seat @param {Declaration} declaration */
function stakes(seat, declaration) {
  const { players, active } = seat.state;
  const defender = players[1 - active];
  const planned = [...declaration.declared, ...declaration.assignments()];
  const isThrough = (/** @type {Card} */ { id, attacking }) =>
    declaration.isAttack
      ? planned.some(({ creature, target }) => creature === id && target === defender.id)
      : attacking === defender.id && !planned.some(({ target }) => target === id);
  const power = players[active].battlefield
    .filter(isThrough)
    .reduce((sum, card) => sum + Math.max(0, card.power ?? 0), 0);
  return power ? ` · ${power} power${declaration.isAttack ? '' : ' unblocked'}` : '';
}

/** @param {Seat} seat @param {Declaration} declaration */
function advice(seat, { isAttack, aiming }) {
  const who = aiming.size > 1 ? `these ${aiming.size}` : seat.nameOf([...aiming][0]);
  if (aiming.size) return `Click what ${who} should ${isAttack ? 'attack' : 'block'}.`;
  return isAttack ? 'Click the creatures that should attack.' : 'Click your creatures, then the attacker to block.';
}

/** Whether the attackers have a pile among them. @param {Seat} seat */
function hasAlikeAttackers({ state }) {
  const attackers = state.players[state.active].battlefield.filter(({ attacking }) => attacking);
  return new Set(attackers.map(({ name }) => name)).size < attackers.length;
}

/**
 * A control that doesn't apply is disabled and not removed, so that no other slides under the pointer.
 * @param {Seat} seat
 * @param {Declaration} declaration
 * @returns {Content}
 */
export function combat(seat, declaration) {
  const { isAttack, plan, aiming, pile, targets } = declaration;
  const { hint } = seat.state;
  /** @param {() => unknown} change */
  const edit = (change) => () => {
    change();
    seat.redraw();
  };
  const setCount = (/** @type {number} */ count) => edit(() => declaration.pick(pile, count))();
  const count = plan.size + declaration.declared.length;
  const verb = isAttack ? 'Attack' : 'Block';
  const hinted = hint && !hint.thinking ? (hint.assignments ?? []) : null;
  const isAsHinted =
    hinted?.length === plan.size && hinted.every(({ creature, target }) => plan.get(creature) === target);
  return {
    title: `${isAttack ? 'Choose attackers' : 'Choose blockers'}${stakes(seat, declaration)}`,
    detail: advice(seat, declaration),
    controls: [
      !isAttack &&
        aiming.size > 1 &&
        hasAlikeAttackers(seat) &&
        button(
          'All on one',
          edit(() => (declaration.isGang = !declaration.isGang)),
          {
            'aria-pressed': declaration.isGang,
            title: 'Block one attacker of a pile together, instead of one each',
          },
        ),
      pile.length > 0 &&
        h(
          'span',
          'counter',
          counter(`How many of ${seat.nameOf(pile[0])}`, declaration.picked(pile).length, [0, pile.length], setCount),
        ),
      hinted &&
        button(
          'Use the hint',
          edit(() => declaration.adopt(hinted)),
          { disabled: isAsHinted },
        ),
      button(
        'Clear',
        edit(() => declaration.adopt([])),
        { disabled: !plan.size && !aiming.size },
      ),
      isAttack &&
        button(
          'All attack',
          edit(() => declaration.everyone()),
          { disabled: plan.size === targets.size },
        ),
      button(count ? `${verb} with ${count}` : `No ${verb.toLowerCase()}`, () => seat.declare(), {
        class: 'button primary',
        'data-key': 'declare',
        disabled: declaration.unaimed().length > 0,
      }),
    ],
  };
}
