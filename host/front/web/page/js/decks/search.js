import { at, get } from '../api.js';
import { COLOR_NAMES, manaSymbol } from '../card/mana.js';
import { onReload } from '../server.js';
import { button, debounced, select, textInput } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { capital, plural } from '../ui/format.js';
import { recall, remember } from '../ui/storage.js';

/** @import { Face } from '../types.js' */

const PAGE = 40;
const TYPES = ['creature', 'instant', 'sorcery', 'enchantment', 'artifact', 'planeswalker', 'land'];

/**
 * A search of the pool, which follows reloads and remembers its words.
 * @param {{ key: string, listClass: string, isPlayableOnly: boolean, draw: (card: Face) => HTMLElement }} use
 * @param {AbortSignal} lifetime
 */
export function cardSearch({ key, listClass, isPlayableOnly, draw }, lifetime) {
  const query = recall(key, { q: '', colors: '', type: '', mana_value: '' });
  const [list, count] = [h('ul', listClass), h('span', { class: 'muted', role: 'status' }, 'Searching…')];
  const more = button('Show more', () => load(list.children.length, lifetime), { hidden: true });
  const results = h('div', 'results', list, more);
  let latest = 0;
  /** A reload searches again too, but keeps the place. */
  let isNewQuery = false;

  /** @param {number} offset @param {AbortSignal} signal */
  async function load(offset, signal) {
    const mine = ++latest;
    const terms = {
      ...query,
      playable: isPlayableOnly ? 'true' : '',
      offset: String(offset),
      limit: String(PAGE),
    };
    const { total, cards } = await get(at('cards', '', terms), signal);
    if (mine !== latest) return;
    fill(
      list,
      offset ? [...list.children] : [],
      cards.map((card) => h('li', '', draw(card))),
    );
    if (isNewQuery && !offset) [results.scrollTop, isNewQuery] = [0, false];
    count.textContent = total ? plural(total, 'card') : 'No card matches';
    more.hidden = list.children.length >= total;
  }
  const search = debounced((signal) => load(0, signal), lifetime, 120);
  /** @param {keyof typeof query} name */
  const setter = (name) => (/** @type {string} */ value) => {
    remember(key, Object.assign(query, { [name]: value }));
    isNewQuery = true;
    search();
  };
  /** @param {string} letter */
  const colorButton = (letter) => {
    const flip = (/** @type {HTMLElement} */ control) => {
      setter('colors')(query.colors.includes(letter) ? query.colors.replace(letter, '') : query.colors + letter);
      control.ariaPressed = String(query.colors.includes(letter));
    };
    return button(manaSymbol(letter), flip, { class: 'color-filter', 'aria-pressed': query.colors.includes(letter) });
  };
  /** @type {(any: string, values: string[]) => [string, string][]} */
  const choices = (any, values) => ['', ...values].map((value) => [value, capital(value) || any]);

  onReload(search, lifetime);
  search();
  const filters = h(
    'div',
    { class: 'row wrap', role: 'search' },
    textInput('Search the cards', query.q, setter('q'), {
      type: 'search',
      class: 'grow',
      placeholder: 'Name, type or text',
    }),
    h('span', 'pips', [...Object.keys(COLOR_NAMES), 'C'].map(colorButton)),
    select('Type', choices('Any type', TYPES), query.type, setter('type')),
    select('Mana value', choices('Any cost', [...'0123456789']), query.mana_value, setter('mana_value')),
    count,
  );
  return h('section', 'search column', filters, results);
}
