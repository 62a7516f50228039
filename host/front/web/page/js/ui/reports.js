// Diagnostics and the progress of jobs, as several views show them.

import { at, post, remove, watchJob } from '../api.js';
import { button } from './controls.js';
import { fill, h } from './dom.js';
import { plural, withCode } from './format.js';
import { icon } from './icons.js';

/** @import { CaseResults, Diagnostic, Job } from '../types.js' */
/** @import { Child } from './dom.js' */

/** @param {Diagnostic[]} diagnostics */
export function diagnosticList(diagnostics) {
  const item = (/** @type {Diagnostic} */ { path: file, line, severity, message }) =>
    h('li', `problem ${severity}`, h('code', '', line ? `${file}:${line}` : file), ' ', withCode(message));
  return diagnostics.length > 0 && h('ul', 'problems', diagnostics.map(item));
}

/**
 * Shows a job in `output` until it ends, with a bar and a way to stop it.
 * @template Result
 * @param {HTMLElement} output
 * @param {Job<Result>} job
 * @param {(result: Result) => Child} describe
 * @param {AbortSignal} signal
 */
export function showJob(output, job, describe, signal) {
  const stop = button('Stop', () => remove(at('jobs/{id}', job.id)), { class: 'button small' });
  const [bar, count, text] = [h('progress', { 'aria-label': 'Progress' }), h('span', 'muted'), h('div', 'column')];
  const progress = h('div', 'row', bar, count, stop);
  fill(output, progress, text);
  const draw = (/** @type {Job<Result>} */ { status, done, total, result, error }) => {
    if (total) Object.assign(bar, { max: total, value: done });
    count.textContent = total ? `${done}/${total}` : '';
    progress.hidden = status !== 'running';
    output.dataset.status = status;
    fill(
      text,
      result && describe(result),
      status === 'stopped' && h('p', 'muted', 'Stopped.'),
      error && h('p', 'problem error', error),
    );
  };
  return watchJob(job, draw, signal);
}

/** @param {CaseResults} results */
function describeCases({ passed, failed, cases }) {
  if (!cases.length) return h('p', 'muted', 'There are no cases for it yet. Save one from any position at the table.');
  const summary = failed
    ? `${failed} of ${plural(passed + failed, 'case')} failed`
    : `${plural(passed, 'case')} passed`;
  const rows = cases
    .toSorted((a, b) => Number(a.ok) - Number(b.ok))
    .map(({ name, path: file, ok, message }) =>
      h(
        'li',
        { title: file },
        h('span', ok ? 'good' : 'bad', icon(ok ? 'check' : 'close')),
        ' ',
        name,
        !ok && h('pre', '', message),
      ),
    );
  return h(
    'details',
    { open: failed > 0 || passed < 9 },
    h('summary', failed ? 'bad' : 'good', summary),
    h('ul', 'cases', rows),
  );
}

/** @param {HTMLElement} output @param {{ card: string } | { plugin: string }} which @param {AbortSignal} signal */
export async function runCases(output, which, signal) {
  await showJob(output, await post('workshop/cases', which, signal), describeCases, signal);
}
