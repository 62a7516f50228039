// The phase track. Each step has two stops: above for the opponent's turn, below for the seat's own.

import { button } from '../ui/controls.js';
import { classes, fill, h } from '../ui/dom.js';
import { changeSettings } from './settings.js';

/** @import { Seat } from './seat.js' */

/** The steps in which a player can act, with a short and a full name. */
const STEPS = [
  ['upkeep', 'Upkeep', 'upkeep'],
  ['draw', 'Draw', 'draw step'],
  ['main1', 'Main', 'first main phase'],
  ['begin_combat', 'Combat', 'beginning of combat'],
  ['attackers', 'Attack', 'declare attackers step'],
  ['blockers', 'Block', 'declare blockers step'],
  ['first_strike_damage', 'Strike', 'first-strike damage step'],
  ['combat_damage', 'Damage', 'combat damage step'],
  ['end_combat', 'After', 'end of combat'],
  ['main2', 'Main 2', 'second main phase'],
  ['end', 'End', 'end step'],
];
/** @type {Record<string, string>} */
const SHOWN_AS = { untap: 'upkeep', cleanup: 'end' };

/** @param {Seat} seat @param {'own_turn' | 'other_turn'} turn @param {string} step @param {string} name */
function stopButton(seat, turn, step, name) {
  const { settings } = seat.state;
  if (!settings || !seat.isPlaying) return null;
  const { stops } = settings;
  const isSet = stops[turn].includes(step);
  const steps = isSet ? stops[turn].filter((other) => other !== step) : [...stops[turn], step];
  const label = `Stop in ${turn === 'own_turn' ? 'your' : 'the opponent’s'} ${name}`;
  const change = () => changeSettings(seat, { stops: { ...stops, [turn]: steps } });
  return button('', change, {
    class: `stop ${turn}`,
    title: label,
    'aria-label': label,
    'data-key': label,
    'aria-pressed': isSet,
  });
}

/** @param {Seat} seat */
export function whoseTurn({ state }) {
  if (!state.turn) return 'Opening hands';
  return state.active === state.seat ? 'Your turn' : `${state.players[state.active].name}’s turn`;
}

/** @param {HTMLElement} track @param {Seat} seat */
export function drawPhases(track, seat) {
  const { turn, step, active } = seat.state;
  const now = turn ? (SHOWN_AS[step] ?? step) : '';
  track.className = classes('phases', active === seat.near ? 'near' : 'far');
  const steps = STEPS.map(([key, label, name]) =>
    h(
      'li',
      { class: 'step', 'aria-current': key === now ? 'step' : null },
      stopButton(seat, 'other_turn', key, name),
      h('span', { title: name }, label),
      stopButton(seat, 'own_turn', key, name),
    ),
  );
  fill(track, h('span', 'turn', turn > 0 && h('b', '', turn), h('span', '', whoseTurn(seat))), h('ol', '', steps));
}
