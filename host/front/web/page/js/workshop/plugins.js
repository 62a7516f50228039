import { get, path } from '../api.js';
import { onReload, status } from '../server.js';
import { button, guarded } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { plural, withCode, words } from '../ui/format.js';
import { diagnosticList, runCases } from '../ui/reports.js';

/** @import { Diagnostic, Plugin } from '../types.js' */
/** @import { View } from '../view.js' */

const SHORT_LIST = 2;

/** @param {string} kind @param {string[]} names */
function provided(kind, names) {
  const items = names.map((name) =>
    h('li', '', kind === 'cards' ? h('a', { href: path`#/workshop/${name}` }, name) : name),
  );
  const list = h('ul', 'names', items);
  if (names.length > SHORT_LIST) return h('details', '', h('summary', '', `${words(kind)} (${names.length})`), list);
  const title = names.length > 1 ? kind : kind.replace(/ies$/, 'y').replace(/s$/, '');
  return h('div', 'row', h('span', 'muted', words(title)), list);
}

/** @param {Plugin} plugin @param {AbortSignal} signal */
function describe({ name, version, description, path: file, provides, case_files }, signal) {
  const results = h('div', 'column');
  const run = button('Run its suite', () => runCases(results, { plugin: name }, signal), { class: 'button small' });
  return h(
    'li',
    'panel',
    h(
      'div',
      '',
      h('h2', '', name),
      h('span', { class: 'muted', title: file }, `${version}, ${file ? 'from a library' : 'built in'}`),
    ),
    h(
      'div',
      'column',
      h('p', '', withCode(description)),
      h(
        'div',
        'provides',
        Object.entries(provides).map(([kind, names]) => names.length > 0 && provided(kind, names)),
      ),
    ),
    h(
      'div',
      'row end',
      h('span', 'muted', case_files ? plural(case_files, 'case file') : 'No suite'),
      case_files > 0 && run,
    ),
    results,
  );
}

/** @type {View} */
export async function plugins(root, _, signal) {
  async function draw() {
    /** @type {{ plugins: Plugin[], diagnostics: Diagnostic[] }} */
    const answer = await get('plugins', signal);
    const faults = new Map(
      [...answer.diagnostics, ...status().diagnostics].map((fault) => [JSON.stringify(fault), fault]),
    );
    fill(
      root,
      h(
        'div',
        'page column',
        h(
          'div',
          'row heading',
          h('h1', '', 'Plugins'),
          h(
            'p',
            'muted',
            'A saved file or a rebuilt plugin is loaded at once. If it fails, the last good version stays.',
          ),
        ),
        faults.size
          ? h('section', 'panel column', h('h2', '', 'Reload errors'), diagnosticList([...faults.values()]))
          : h('p', 'good', 'Everything loaded without errors.'),
        h(
          'ul',
          'plugins',
          answer.plugins.toSorted((a, b) => a.name.localeCompare(b.name)).map((plugin) => describe(plugin, signal)),
        ),
      ),
    );
  }
  await draw();
  onReload(guarded(draw), signal);
}
