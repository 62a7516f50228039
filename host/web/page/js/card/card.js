import { classes, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { letters, manaSymbol, withSymbols } from './mana.js';
import { frame, illustration, is, keywordIcons, markers, nameOf, sizeBadge } from './parts.js';

/** @import { Face } from '../types.js' */

/** How much to shrink a text so that it fits where `room` characters would. @param {number} length @param {number} room */
const shrink = (length, room, power = 1) => Math.min(1, (room / length) ** power).toFixed(2);

/** @param {Face} face */
function textBox(face) {
  if (/^Basic/.test(face.type_line) && face.text.length < 2 && face.produces?.length === 1) {
    return h('span', 'card-text emblem', manaSymbol(letters(face.produces)[0] ?? 'C'));
  }
  // The rest of a paragraph's last line is lost too.
  const length = face.text.reduce((sum, paragraph) => sum + paragraph.length + 22, 0);
  const paragraphs = face.text.map((paragraph) => h('span', '', withSymbols(paragraph)));
  return h('span', { class: 'card-text', '--fit': shrink(length, 165, 0.5) }, paragraphs);
}

/** A whole card. Its width is the CSS variable `--card-width`. @param {Face} face */
export function drawCard(face) {
  const symbols = face.cost.split('{').length - 1;
  return h(
    'span',
    { class: classes('card', is(face, 'land') && 'land', face.playable === false && 'unplayable'), ...frame(face) },
    h(
      'span',
      { class: 'card-title', '--fit': shrink(nameOf(face).length, Math.max(8, 23 - 2 * symbols)) },
      h('span', 'card-name', nameOf(face)),
      h('span', 'pips', withSymbols(face.cost)),
    ),
    illustration(face),
    h('span', { class: 'card-type', '--fit': shrink(face.type_line.length, 31) }, h('span', '', face.type_line)),
    textBox(face),
    markers(face, false),
    sizeBadge(face),
  );
}

/** A permanent as the battlefield shows it: name, picture and state. @param {Face} face @param {number} count */
export function drawTile(face, count = 1) {
  const badge = face.tapped ? 'T' : face.sick ? 'sick' : face.attached_to ? 'link' : null;
  return h(
    'span',
    { class: classes('tile', face.token && 'token', face.tapped && 'tapped', count > 1 && 'pile'), ...frame(face) },
    illustration(face),
    h('span', 'tile-name', face.hidden_face ? `(${face.hidden_face.name})` : nameOf(face)),
    is(face, 'land') && !is(face, 'creature')
      ? h('span', 'keywords pips', letters(face.produces ?? []).map(manaSymbol))
      : keywordIcons(face),
    badge && h('span', 'tile-state', icon(badge)),
    markers(face, true),
    sizeBadge(face),
    count > 1 && h('span', 'count', `×${count}`),
  );
}

export const drawBack = () => h('span', 'card-back back');
