// The tables that this browser has a place at. A secret is the only key to a seat, so they are kept here.

import { at, path, post, Refusal, remove } from '../api.js';
import { recall, remember } from '../ui/storage.js';

/** @typedef {{ secret: string, request?: object }} Place */

/** Newest first. @returns {Place[]} */
export const recentTables = () => recall('tables', []);

/** @param {string} secret */
export const forgetTable = (secret) =>
  remember(
    'tables',
    recentTables().filter((place) => place.secret !== secret),
  );

/** What was sent to start the table. @param {string} secret */
export const tableRequest = (secret) => recentTables().find((place) => place.secret === secret)?.request;

/** @param {string} secret */
export function noteTable(secret, body = tableRequest(secret)) {
  forgetTable(secret);
  remember('tables', [{ secret, request: body }, ...recentTables()]);
}

/** @param {string} secret */
export async function leaveTable(secret) {
  try {
    await remove(at('seats/{secret}', secret));
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 404) throw error;
  }
  forgetTable(secret);
}

/** @param {object} body */
export async function startTable(body) {
  /** @type {{ seats: (string | null)[], watcher: string | null }} */
  const { seats, watcher } = await post('tables', body);
  const secret = seats[0] ?? watcher ?? '';
  noteTable(secret, body);
  location.hash = path`#/seat/${secret}`;
}

/** @param {string} secret */
export async function rematch(secret) {
  await startTable(tableRequest(secret) ?? {});
  await leaveTable(secret);
}

/** @param {{ name: string } | { base64: string }} replay */
export async function openReplay(replay) {
  const { watcher } = await post('replays/open', replay);
  noteTable(watcher);
  location.hash = path`#/seat/${watcher}`;
}
