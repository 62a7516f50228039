import { h } from '../ui/dom.js';
import { hasIcon, icon } from '../ui/icons.js';

/** @type {Record<string, string>} */
export const COLOR_NAMES = { W: 'white', U: 'blue', B: 'black', R: 'red', G: 'green' };
/** @type {Record<string, string>} */
const SPOKEN = { ...COLOR_NAMES, C: 'colourless', T: 'tap', Q: 'untap', S: 'snow', P: 'two life' };
const SYMBOL = /\{((?:\d+|[WUBRGCSTQXYZP])(?:\/[WUBRGCP]){0,2})\}/;

/** @param {string} part */
const glyph = (part) => (hasIcon(part) ? icon(part) : h('b', '', part));
/** @param {string} part */
const paint = (part) => `var(--mana-${COLOR_NAMES[part] ?? 'generic'})`;

/** One symbol, written without its braces: `G`, `2`, `W/U`, `B/P`. @param {string} symbol */
export function manaSymbol(symbol) {
  const parts = symbol.split('/');
  const shown = parts.includes('P') ? ['P'] : parts;
  const colors = parts.filter((part) => part !== 'P');
  return h(
    'span',
    {
      class: shown.length > 1 ? 'mana hybrid' : 'mana',
      role: 'img',
      'aria-label': parts.map((part) => SPOKEN[part] ?? part).join(' or '),
      '--first': paint(colors[0]),
      '--second': paint(colors[colors.length - 1]),
    },
    shown.map(glyph),
  );
}

/** Text with each `{G}` drawn as a symbol. @param {string} text */
export function withSymbols(text) {
  return text.split(SYMBOL).map((piece, index) => (index % 2 ? manaSymbol(piece) : piece || null));
}

/** @param {string[]} colors Letters. */
export const colorPips = (colors) => h('span', 'pips', colors.map(manaSymbol));

/** Colours as letters in the usual order, whether they came as names or letters. @param {string[]} colors */
export const letters = (colors) =>
  Object.keys(COLOR_NAMES).filter((letter) => colors.includes(letter) || colors.includes(COLOR_NAMES[letter]));
