import { get, path, Refusal } from '../api.js';
import { iconButton } from '../ui/controls.js';
import { confirmThen } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { deckTitle } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { forgetTable, leaveTable, recentTables } from './tables.js';

/** @import { State } from '../types.js' */

/** @type {Record<string, string>} */
const KINDS = { game: 'Resume', test: 'Test table', replay: 'Replay' };

/** @param {string} secret @param {State} state */
function entry(secret, { mode, players, turn, seat }) {
  const close = async () => {
    await leaveTable(secret);
    item.remove();
  };
  const ask = () => confirmThen('Leave the table?', h('p', '', 'Leaving concedes the game.'), 'Leave', close);
  const summary = `${players.map(({ deck }) => deckTitle(deck)).join(' against ')}, turn ${turn}, ${players[0].life}–${players[1].life}`;
  const item = h(
    'li',
    'panel row',
    h('a', { href: path`#/seat/${secret}` }, icon('play'), h('b', '', KINDS[mode] ?? mode), summary),
    iconButton('close', 'Close this table', mode === 'game' && seat !== null ? ask : close),
  );
  return item;
}

/** Lists the tables that are still open, and lets go of those that are over. @param {HTMLElement} list @param {AbortSignal} signal */
export async function showOpenTables(list, signal) {
  const entries = recentTables().map(async ({ secret }) => {
    try {
      /** @type {State} */
      const state = await get(path`seats/${secret}`, signal);
      if (state.status !== 'over' || state.mode === 'replay') return entry(secret, state);
      await leaveTable(secret);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 404) throw error;
      forgetTable(secret);
    }
    return null;
  });
  fill(list, await Promise.all(entries));
}
