import { at, get, path, Refusal } from '../api.js';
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
function entry(secret, { mode, players, turn, seat, status, result }) {
  const close = async () => {
    await leaveTable(secret);
    item.remove();
  };
  const ask = () => confirmThen('Leave the table?', h('p', '', 'Leaving concedes the game.'), 'Leave', close);
  const ending = status === 'over' && mode !== 'replay' ? result?.text : undefined;
  const standing = ending ?? `${players[0].life}–${players[1].life}`;
  const summary = `${players.map(({ deck }) => deckTitle(deck)).join(' against ')}, turn ${turn}, ${standing}`;
  const item = h(
    'li',
    'panel row',
    h(
      'a',
      { href: path`#/seat/${secret}` },
      icon('play'),
      h('b', '', ending ? 'Finished' : (KINDS[mode] ?? mode)),
      summary,
    ),
    iconButton('close', 'Close this table', mode === 'game' && seat !== null ? ask : close),
  );
  return item;
}

/** A game that is kept, but can't be opened now. @param {string} secret @param {string} why */
function unavailable(secret, why) {
  const remove = () => {
    forgetTable(secret);
    item.remove();
  };
  const ask = () =>
    confirmThen('Forget the game?', h('p', '', 'You won’t be able to go on with it.'), 'Forget', remove);
  const item = h('li', 'panel row spread', h('span', 'muted', why), iconButton('close', 'Forget this game', ask));
  return item;
}

/**
 * Lists the tables that are still open. A watched game stays until it is closed, since it may have ended unseen.
 * @param {HTMLElement} list
 * @param {AbortSignal} signal
 */
export async function showOpenTables(list, signal) {
  const entries = recentTables().map(async ({ secret }) => {
    try {
      /** @type {State} */
      const state = await get(at('seats/{secret}', secret), signal);
      if (state.status !== 'over' || state.mode === 'replay' || state.seat === null) return entry(secret, state);
      await leaveTable(secret);
    } catch (error) {
      if (error instanceof Refusal && [409, 429].includes(error.status)) return unavailable(secret, error.message);
      if (!(error instanceof Refusal) || error.status !== 404) throw error;
      forgetTable(secret);
    }
    return null;
  });
  fill(list, await Promise.all(entries));
}
