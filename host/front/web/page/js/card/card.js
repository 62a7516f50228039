import { classes, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { condensed, fitted } from './fit.js';
import { letters, manaSymbol, withSymbols } from './mana.js';
import { frame, illustration, is, keywordIcons, markers, nameOf, sizeBadge } from './parts.js';

/** @import { Face } from '../types.js' */

/** @param {Face} face */
const paragraphsOf = (face) =>
  face.text.flatMap((paragraph) => paragraph.split(/ (?=• )/)).map((text) => h('span', '', withSymbols(text)));

/** Another face of the card, under the text of the one that is shown. @param {Face} face */
function inset(face) {
  const kind = [face.type_line, face.printed_size, face.loyalty].filter(Boolean).join(' ');
  return [h('span', 'other-face', withSymbols(`${face.name} ${face.cost}`), ' ', h('i', '', kind)), paragraphsOf(face)];
}

/** @param {Face} face */
function textBox(face) {
  if (/^Basic/.test(face.type_line) && face.text.length < 2 && face.produces?.length === 1) {
    return h('span', 'card-text emblem', manaSymbol(letters(face.produces)[0] ?? 'C'));
  }
  return h('span', 'card-text', paragraphsOf(face), (face.other_faces ?? []).flatMap(inset).flat());
}

/** A whole card. Its width is the CSS variable `--card-width`. @param {Face} face */
export function drawCard(face) {
  const card = h(
    'span',
    { class: classes('card', is(face, 'land') && 'land', face.playable === false && 'unplayable'), ...frame(face) },
    h('span', 'card-title', condensed('card-name', nameOf(face)), h('span', 'pips', withSymbols(face.cost))),
    illustration(face),
    condensed('card-type', face.type_line),
    textBox(face),
    markers(face, false),
    sizeBadge(face),
  );
  return fitted(card);
}

/**
 * A permanent as the battlefield shows it: name, picture and state.
 * @param {Face} face
 * @param {number} count
 * @param {string} tally What a pile says in place of its size.
 */
export function drawTile(face, count = 1, tally = '') {
  const state = face.tapped ? 'T' : face.sick ? 'sick' : face.attached_to ? 'link' : null;
  const isPlainLand = is(face, 'land') && !is(face, 'creature');
  const tile = h(
    'span',
    { class: classes('tile', face.token && 'token', face.tapped && 'tapped', count > 1 && 'pile'), ...frame(face) },
    illustration(face),
    condensed('tile-name', face.hidden_face ? `(${face.hidden_face.name})` : nameOf(face)),
    h(
      'span',
      'keywords',
      state && h('span', { class: 'tile-state', 'data-state': state }, icon(state)),
      isPlainLand ? h('span', 'pips', letters(face.produces ?? []).map(manaSymbol)) : keywordIcons(face),
    ),
    markers(face, true),
    sizeBadge(face),
    count > 1 && h('span', 'count', tally || `×${count}`),
  );
  return fitted(tile);
}

export const drawBack = () => h('span', 'card-back back', icon('R'));
