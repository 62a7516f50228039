// Quick matches, which go on in the server when the user leaves the table.

import { at, get, post, Refusal, remove, sleep, watchJob } from '../api.js';
import { button } from '../ui/controls.js';
import { openDialog } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { capital, percent, plural } from '../ui/format.js';
import { showJob } from '../ui/reports.js';
import { report, toast } from '../ui/toast.js';

/** @import { Job, MatchResult, MatchWanted } from '../types.js' */

const POLL_MILLISECONDS = 1000;

/** For the bar at the top: it shows while any match runs, and leads to all of them. */
export const matchesButton = button('Quick match', showAll, { class: 'button small', hidden: true });
let isWatching = false;

/** @param {AbortSignal} [signal] */
export const listMatches = async (signal) => (await get('matches', signal)).matches;
const running = async () => (await listMatches()).filter(({ status }) => status === 'running');

/** Keeps the button current until no match runs. */
export async function watchMatches() {
  if (isWatching) return;
  isWatching = true;
  try {
    for (let jobs = await running(); jobs.length; jobs = await running()) {
      fill(matchesButton, `Quick match: ${jobs.map(({ done, total }) => `${done}/${total}`).join(', ')}`);
      matchesButton.hidden = false;
      await sleep(POLL_MILLISECONDS);
    }
  } catch {
    // The bar says so when the server can't be reached.
  } finally {
    isWatching = false;
    matchesButton.hidden = true;
  }
}

/** Returns once it has stopped. @param {Job<MatchResult>} job */
export const stopMatch = async ({ id }) =>
  watchJob(await remove(at('jobs/{id}', id)), () => {}, new AbortController().signal);

/** If the server has no room for it, the oldest match gives way. @param {MatchWanted} wanted */
export async function startMatch(wanted) {
  const job = await post('matches', wanted).catch(async (error) => {
    const [oldest] = error instanceof Refusal && error.status === 429 ? await running() : [];
    if (!oldest) throw error;
    await stopMatch(oldest);
    toast('An earlier quick match was stopped to make room.');
    return post('matches', wanted);
  });
  watchMatches();
  return job;
}

/** @param {MatchResult} result */
export function describeMatch({ profiles, wins, draws, score, interval: [low, high], scored, notices }) {
  const verdict = low > 0.5 ? 'Yours is stronger.' : high < 0.5 ? 'The original is stronger.' : 'Too close to call.';
  const isScored = scored > 0;
  return [
    h('p', 'muted', profiles.join(' against ')),
    isScored && h('div', { class: 'interval', '--low': low, '--high': high, '--score': score }),
    isScored &&
      h(
        'p',
        '',
        h('b', '', `${wins[0]}–${wins[1]}`),
        draws > 0 && `, ${plural(draws, 'draw')}`,
        `: yours scores ${percent(score)} (${percent(low)} to ${percent(high)}). ${verdict}`,
      ),
    ...notices.map((notice) => h('p', 'problem warning', capital(notice))),
  ];
}

async function showAll() {
  const lifetime = new AbortController();
  const rows = (await listMatches()).toReversed().map((job) => {
    const row = h('section', 'column match');
    showJob(row, job, describeMatch, lifetime.signal).catch(report);
    return row;
  });
  openDialog('Quick matches', rows).addEventListener('close', () => lifetime.abort());
}
