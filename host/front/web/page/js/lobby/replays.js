import { get } from '../api.js';
import { button } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { uploadButton } from '../ui/files.js';
import { deckTitle } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { openReplay } from './tables.js';

/** @import { View } from '../view.js' */
/** @typedef {{ name: string, players: string[], decks: string[], result: string, turns: number }} Summary */

/** A game that saved itself has the time in its name. @param {string} name */
function whenOrName(name) {
  const [, milliseconds] = /^game-(\d{13})-/.exec(name) ?? [];
  const style = /** @type {const} */ ({ dateStyle: 'medium', timeStyle: 'short' });
  return milliseconds ? new Date(Number(milliseconds)).toLocaleString(undefined, style) : name;
}

/** @param {Summary} replay */
function row({ name, players, decks, result, turns }) {
  const sides = players.map((player, seat) => h('td', '', h('b', '', player), ' with ', deckTitle(decks[seat])));
  const watch = button([icon('play'), 'Watch'], () => openReplay({ name }), { class: 'button small' });
  return h(
    'tr',
    '',
    sides,
    h('td', '', result),
    h('td', '', turns),
    h('td', { class: 'muted', title: name }, whenOrName(name)),
    h('td', '', watch),
  );
}

/** @type {View} */
export async function replays(root, _, signal) {
  /** @type {Summary[]} */
  const saved = (await get('replays', signal)).replays;
  const head = h(
    'tr',
    '',
    ['Player 1', 'Player 2', 'Result', 'Turns', 'Saved', ''].map((title) => h('th', { scope: 'col' }, title)),
  );
  fill(
    root,
    h(
      'div',
      'page column',
      h(
        'div',
        'row spread',
        h('h1', '', 'Replays'),
        uploadButton('Open a replay file', ({ base64 }) => openReplay({ base64 })),
      ),
      h(
        'div',
        'panel',
        saved.length
          ? h('table', 'list', head, saved.map(row))
          : h('p', 'muted', 'Every game that you finish or watch is saved here.'),
      ),
    ),
  );
}
