// When the game asks, and when it passes for the player.

import { segmented, toggle } from '../ui/controls.js';
import { openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { recall, remember } from '../ui/storage.js';

/** @import { Settings } from '../types.js' */
/** @import { Seat } from './seat.js' */

/** @type {[number, string][]} */
const PACES = [
  [1400, 'Slow'],
  [600, 'Normal'],
  [200, 'Fast'],
  [0, 'Instant'],
];

/** Milliseconds after each visible action of an AI. */
export const preferredDelay = () => recall('delay', 600);
/** @returns {Settings | undefined} */
export const preferredSettings = () => recall('settings', undefined);

/** Changes this table's settings, and keeps them for later tables. @param {Seat} seat @param {Partial<Settings>} changes */
export async function changeSettings(seat, changes) {
  await seat.send('settings', changes);
  remember('settings', { ...seat.state.settings, full_control: false, quick_stops: false });
}

/** @param {Seat} seat */
export function paceControl(seat) {
  return segmented('Pace', PACES, seat.state.delay, (delay) => {
    remember('delay', delay);
    return seat.send('pace', { delay });
  });
}

/** @param {Seat} seat */
export function openTableSettings(seat) {
  const { settings } = seat.state;
  if (!settings) return;
  const hasRival = seat.state.players[1 - seat.near].kind !== 'ai';
  /** @param {string} label @param {'full_control' | 'mana_abilities' | 'auto_order' | 'quick_stops'} key */
  const flag = (label, key) => toggle(label, settings[key], (isOn) => changeSettings(seat, { [key]: isOn }));
  /** @param {string} label @param {'own_spell' | 'other_spell'} key */
  const stop = (label, key) =>
    toggle(label, settings.stops[key], (isOn) =>
      changeSettings(seat, { stops: { ...(seat.state.settings ?? settings).stops, [key]: isOn } }),
    );
  openDialog(
    'Stops and pace',
    h(
      'p',
      'muted',
      `The game passes for you unless you are at a stop${hasRival ? '' : ' and can do something'}. Set stops with the dots on the phase track.`,
    ),
    stop('Stop to answer the opponent’s spells and abilities', 'other_spell'),
    stop('Stop after my own spells and abilities', 'own_spell'),
    flag('Full control: ask at every priority and every choice', 'full_control'),
    flag('Let me tap lands myself, to choose how I pay', 'mana_abilities'),
    flag('Put my triggers in order for me', 'auto_order'),
    hasRival && flag('Stop only when I can act, which my rival can tell', 'quick_stops'),
    h('h3', '', 'The AI’s pace'),
    paceControl(seat),
  );
}
