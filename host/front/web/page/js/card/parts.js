// What the full card and the battlefield tile have in common.

import { classes, h } from '../ui/dom.js';
import { hasIcon, icon } from '../ui/icons.js';
import { art } from './art.js';
import { COLOR_NAMES, letters } from './mana.js';
import { picture } from './pictures.js';

/** @import { Face } from '../types.js' */

/** Keywords that borrow another icon. @type {Record<string, string>} */
const BORROWED = {
  deathtouch: 'B',
  infect: 'P',
  wither: 'P',
  shroud: 'hexproof',
  protection: 'shield',
  fear: 'evasion',
  intimidate: 'evasion',
  shadow: 'evasion',
  horsemanship: 'evasion',
  skulk: 'evasion',
  unblockable: 'evasion',
};

/** @param {Face} face */
export const nameOf = (face) => (face.face_down ? 'Face-down' : face.name) || 'Nameless';

/** @param {Face} face @param {string} type */
export const is = (face, type) => face.types.includes(type);

/** A land is framed in the colours that it makes. @param {Face} face */
const frameColors = (face) => letters(face.colors.length || !is(face, 'land') ? face.colors : (face.produces ?? []));

/** The CSS variables that colour a frame: two colours blend, and more are gold. @param {Face} face */
export function frame(face) {
  const colors = frameColors(face).map((letter) => COLOR_NAMES[letter]);
  const plain = is(face, 'land') ? 'land' : 'colorless';
  const [left, right = left] = colors.length > 2 ? ['gold'] : colors.length ? colors : [plain];
  return { '--left': `var(--frame-${left})`, '--right': `var(--frame-${right})` };
}

/** @param {Face} face */
export const illustration = (face) =>
  face.face_down
    ? h('span', 'illustration back', icon('R'))
    : h('span', 'illustration', art(face, frameColors(face)), picture(face));

/** @param {Face} face */
const sizeOf = (face) =>
  face.power === undefined || !('id' in face) ? face.printed_size : `${face.power}/${face.toughness}`;

/** Power and toughness, coloured where they differ from the printed ones, or loyalty or defense. @param {Face} face */
export function sizeBadge(face) {
  if (is(face, 'planeswalker') && !is(face, 'creature')) return h('span', 'size loyalty', face.loyalty ?? 0);
  if (is(face, 'battle') && !is(face, 'creature')) return h('span', 'size loyalty', face.defense ?? 0);
  const size = is(face, 'creature') && sizeOf(face);
  if (!size) return null;
  const printed = (face.printed_size ?? size).split('/').map(Number);
  const [power, toughness] = size.split('/').map((value, index) => {
    const change = Number(value) - printed[index];
    return h('span', classes(change > 0 && 'raised', change < 0 && 'lowered'), value);
  });
  return h('span', { class: 'size', '--digits': size.length }, power, '/', toughness);
}

/** @param {Face} face */
const countersOf = (face) => Object.entries(face.counters ?? {}).filter(([kind, count]) => count && kind !== 'loyalty');

/** How far a Class, a Case or a preparation has got, and its designations: briefly, and in full. @param {Face} face */
const stagesOf = (face) => [
  ...(face.level ? [[`L${face.level}`, `level ${face.level}`]] : []),
  ...(face.solved ? [['✓', 'solved']] : []),
  ...(face.prepared ? [['P', 'prepared']] : []),
  ...(face.designations ?? []).map((name) => [name[0].toUpperCase(), name]),
];

/** Counters, stages and damage. @param {Face} face @param {boolean} isBrief */
export function markers(face, isBrief) {
  const counters = countersOf(face).map(([kind, count]) => {
    const sign = /^[+-]/.exec(kind)?.[0] ?? '';
    const chapter = kind === 'lore' && face.chapters && `${isBrief ? '' : 'chapter '}${count}/${face.chapters}`;
    const text = chapter || (isBrief ? `${sign}${count}` : `${count} × ${kind}`);
    return h('span', { class: classes('marker', sign === '+' && 'boon', sign === '-' && 'bane'), title: kind }, text);
  });
  const damage = face.damage
    ? h('span', 'marker damage', icon('first_strike'), isBrief ? face.damage : `${face.damage} damage`)
    : null;
  const stages = stagesOf(face).map(([brief, full]) =>
    h('span', { class: 'marker', title: full }, isBrief ? brief : full),
  );
  return h('span', 'markers', counters, stages, damage);
}

/** @param {Face} face */
export function keywordIcons(face) {
  const names = (face.keywords ?? []).map((keyword) => keyword.replace(/ from .*|\(.*/, '').replaceAll(' ', '_'));
  const icons = new Set(names.map((name) => BORROWED[name] ?? (name.endsWith('walk') ? 'evasion' : name)));
  return [...icons].filter(hasIcon).map(icon);
}

/** What a screen reader says of a card before its text. @param {Face} face */
export function describe(face) {
  return [
    nameOf(face),
    face.type_line,
    is(face, 'creature') && sizeOf(face),
    face.loyalty !== undefined && `loyalty ${face.loyalty}`,
    face.defense !== undefined && `defense ${face.defense}`,
    ...stagesOf(face).map(([, full]) => full),
    ...(face.keywords ?? []),
    ...countersOf(face).map(([kind, count]) => `${count} ${kind} counters`),
    face.damage && `${face.damage} damage`,
    face.tapped && 'tapped',
    face.sick && 'summoning sick',
    face.attacking && 'attacking',
    face.blocking && 'blocking',
  ]
    .filter(Boolean)
    .join(', ');
}
