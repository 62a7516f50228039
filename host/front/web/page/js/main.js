// The shell: the bar at the top, and the view that the address names.

import { matchesButton, watchMatches } from './ai/matches.js';
import { adoptToken, Refusal } from './api.js';
import { refreshPictures } from './card/pictures.js';
import { hideZoom } from './card/zoom.js';
import { deckEditor } from './decks/editor.js';
import { lobby } from './lobby/lobby.js';
import { replays } from './lobby/replays.js';
import { recentTables } from './lobby/tables.js';
import { applySkin, openSettings } from './menu.js';
import { connect, onReload, reloadErrors } from './server.js';
import { table } from './table/view.js';
import { button } from './ui/controls.js';
import { fill, h } from './ui/dom.js';
import { icon } from './ui/icons.js';
import { isAbort, messageOf } from './ui/toast.js';
import { plugins } from './workshop/plugins.js';
import { workshop } from './workshop/workshop.js';

/** @import { View } from './view.js' */

/** @type {Map<string, [string, View]>} */
const VIEWS = new Map([
  ['', ['Play', lobby]],
  ['seat', ['Table', table]],
  ['decks', ['Decks', deckEditor]],
  ['workshop', ['Workshop', workshop]],
  ['replays', ['Replays', replays]],
  ['plugins', ['Plugins', plugins]],
]);

const bar = /** @type {HTMLElement} */ (document.getElementById('bar'));
const main = /** @type {HTMLElement} */ (document.getElementById('view'));
const forever = new AbortController().signal;
let visit = new AbortController();

function address() {
  const [, name = '', argument = ''] = /^#\/([^/]*)\/?(.*)$/.exec(location.hash) ?? [];
  return { name: VIEWS.has(name) ? name : '', argument };
}

function drawBar() {
  const { name: current, argument } = address();
  const secret = current === 'seat' ? argument : recentTables()[0]?.secret;
  const errors = reloadErrors().length;
  const links = [...VIEWS].map(([name, [title]]) => {
    if (name === 'seat' && !secret) return null;
    const href = name === 'seat' ? `#/seat/${secret}` : `#/${name}`;
    const alarm = name === 'plugins' && errors > 0 && h('span', { class: 'tag alarm', title: 'Reload errors' }, errors);
    return h('a', { href, 'data-key': name, 'aria-current': name === current ? 'page' : null }, title, alarm);
  });
  fill(
    bar,
    h('a', { class: 'brand', href: '#/' }, icon('R'), 'Hotcast'),
    h('nav', { 'aria-label': 'Views' }, links),
    h('span', 'tag alarm when-offline', 'The server can’t be reached; trying again'),
    matchesButton,
    button([icon('menu'), 'Menu'], () => openSettings(route), { class: 'button quiet' }),
  );
}

/** @param {HTMLElement} root @param {unknown} error */
function showFailure(root, error) {
  const needsToken = error instanceof Refusal && error.status === 401;
  const advice = needsToken
    ? h('p', 'muted', 'Open the address that “hotcast serve” printed, which ends in its token.')
    : h('a', { class: 'button primary', href: '#/' }, 'Back to the lobby');
  fill(root, h('div', 'empty', h('h1', '', 'That didn’t work'), h('p', { role: 'alert' }, messageOf(error)), advice));
}

async function route() {
  visit.abort();
  visit = new AbortController();
  hideZoom();
  drawBar();
  watchMatches();
  const { name, argument } = address();
  const [title, view] = /** @type {[string, View]} */ (VIEWS.get(name));
  document.title = `${title} · Hotcast`;
  const root = h('div', 'view');
  fill(main, root);
  try {
    await view(root, decodeURIComponent(argument), visit.signal);
  } catch (error) {
    if (!isAbort(error)) showFailure(root, error);
  }
}

async function start() {
  adoptToken();
  applySkin();
  try {
    await Promise.all([refreshPictures(), connect(forever)]);
  } catch (error) {
    addEventListener('hashchange', () => location.reload());
    return showFailure(main, error);
  }
  onReload(drawBar, forever);
  addEventListener('hashchange', () => {
    adoptToken();
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
    route();
  });
  await route();
}

start();
