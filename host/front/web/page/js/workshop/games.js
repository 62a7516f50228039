// The games that an edited card can be carried into.

import { at, get, Refusal } from '../api.js';
import { recentTables } from '../lobby/tables.js';

/** @import { State } from '../types.js' */

/**
 * The secrets of the newest real game, and the newest test table, at which the user is playing an AI.
 * @param {AbortSignal} signal
 */
export async function gamesInProgress(signal) {
  /** @type {{ game?: string, test?: string }} */
  const found = {};
  for (const { secret } of recentTables()) {
    /** @type {State | null} */
    const state = await get(at('seats/{secret}', secret), signal).catch((error) =>
      error instanceof Refusal ? null : Promise.reject(error),
    );
    if (state?.status !== 'playing' || state.mode === 'replay' || state.seat === null) continue;
    if (state.players[1 - state.seat].kind === 'ai') found[state.mode] ??= secret;
    if (found.game && found.test) break;
  }
  return found;
}
