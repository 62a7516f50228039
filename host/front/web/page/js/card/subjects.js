// What stands in a card's picture, as SVG path data centred on x = 0 with the ground at y = 0.

import { SOLID } from '../ui/icons.js';

/** @import { Dice } from './dice.js' */
/** @import { Face } from '../types.js' */
/** @typedef {{ body: string[], glow?: string, emblem?: string, floats?: boolean }} Subject */

/** @param {number} x @param {number} y @param {number} r */
export const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @param {number} points @param {() => number} outer @param {number} inner @param {number} [blunt] Corners to a point. */
function star(points, outer, inner, blunt = 1) {
  const count = points * 2 * blunt;
  const corners = Array.from({ length: count }, (_, index) => {
    const radius = Math.floor(index / blunt) % 2 ? inner : outer();
    const angle = (index / count) * 2 * Math.PI;
    return `${(Math.sin(angle) * radius).toFixed(1)} ${(-24 - Math.cos(angle) * radius).toFixed(1)}`;
  });
  return `M${corners.join('L')}z`;
}

const ROBE = 'M-3-33l-6 3-4 13 3 1 3-7-1 9-5 15h26l-5-15-1-10 7 5 4-4-2-2-2 1-6-6-5-3z';
const ARMOUR = 'M-3-33l-8 2-3 13 3 1 4-8 1 8-5 18h6l5-14 4 14h6l-4-18 1-8 7 4 4-4-2-2-2 1-5-6-6-1z';
const STAFF = `M15.5 1v-42h1.6v42z${disc(16.3, -43, 2.8)}`;
const SWORD = 'M15.5-20v-6h-3v-1.6h2.6V-45l1.4-4 1.4 4v17.4h2.6v1.6h-3v6z';
const SPEAR = 'M15.7 1v-41h-2l2.7-10 2.7 10h-2V1z';
const AXE = 'M15.6-10v-34h1.7v3q5 0 7-3 3 7 0 13-2-3-7-3v24z';
const BOW = 'M13-45q16 19 0 38 10-19 0-38z';
const BANNER = 'M15.6 1v-50h1.5v1q7-2 15 1l-4 4 4 5q-8-3-15-1V1z';
const SHIELD = 'M-21-27l7-2 7 2v7q0 7-7 11-7-4-7-11z';
const CAPE = 'M-4-33q-12 4-21 24 5-2 7 3 4-4 8 1l6-14z';
const HOOD = 'M-6-31q-2-12 5-15 8 4 7 15z';
const CROWN = 'M-4.5-39l-1.5-8 3.5 3L0-49l2.5 5 3.5-3-1.5 8z';
const HAT = 'M-9-39l5-2 6-11 2 11 5 2z';
const EARS = 'M-3-39l-8-4 7 8h8l7-8-8 4z';
const HORNS = 'M-3-38q-7-3-4-12 1 7 7 8 6-1 7-8 3 9-4 12z';
const PLUME = 'M-1-41q-1-8-10-4 5 0 7 6z';
const WINGS =
  'M0-28q-10-2-14-12-8-5-19-5 2 5 6 7l-4 1q3 5 8 5l-3 2q4 3 9 3l-2 2q8 4 19 3 11 1 19-3l-2-2q5 0 9-3l-3-2q5 0 8-5l-4-1q4-2 6-7-11 0-19 5-4 10-14 12z';

/** @param {Face} face @param {RegExp} pattern */
const isA = (face, pattern) => pattern.test(face.type_line);

/** @param {Face} face @param {Dice} dice @returns {Subject} */
function person(face, dice) {
  const isMage = isA(face, /Wizard|Shaman|Druid|Cleric|Advisor|Warlock|Planeswalker/);
  const weapon = isA(face, /Archer|Scout/) ? BOW : dice.pick([SWORD, SPEAR, AXE, SWORD, BANNER]);
  const body = [isMage ? ROBE : ARMOUR, disc(0, -37, 4.4), isMage ? STAFF : weapon];
  if (isA(face, /Elf|Goblin|Faerie|Orc|Ouphe|Kithkin|Vampire/)) body.push(EARS);
  else if (isA(face, /Demon|Devil|Minotaur|Imp|Ogre|Barbarian|Berserker/)) body.push(HORNS);
  else if (isA(face, /Legendary/)) body.push(CROWN);
  else body.push(dice.pick([isMage ? HAT : PLUME, HOOD]));
  const gear = dice.pick(isMage ? [[], [CAPE]] : [[], [CAPE], [SHIELD]]);
  body.unshift(...(face.keywords?.includes('flying') ? [WINGS] : gear));
  return { body, glow: isMage ? disc(16.3, -43, 1.5) : undefined };
}

/** @param {Face} face @param {Dice} dice @returns {Subject} */
function beast(face, dice) {
  const isSlim = isA(face, /Cat|Wolf|Dog|Hound|Fox|Rat|Horse|Elk|Unicorn|Pegasus|Griffin|Antelope|Sphinx/);
  const trunk = isSlim
    ? 'M-17-23q10-3 22-3l7-7 1-6 4 4 4 1 7 5-2 3-7 1-4 10 1 11 3 5h-6l-4-14q-8 1-16-3l-5 8 2 9h-5l-3-10 2-7q-9 2-13-8 6 5 12 1z'
    : 'M-22-20q2-10 16-10 9-5 18 1l3-3 3 3 5 2 6 7-2 4-9 1-3 4 3 12h-8l-4-10h-14l-3 4 2 6h-9l-3-10z';
  const crest = dice.pick([
    'M19-29q6-3 5-12 6 8-1 15z',
    'M-16-26l1-9 5 6 3-9 4 7 5-8 2 8 6-5v8z',
    'M24-17q8 1 9-9 3 12-9 12z',
  ]);
  const body = isSlim || isA(face, /Bear/) ? [trunk] : [trunk, crest];
  if (face.keywords?.includes('flying')) body.unshift('M4-24q0-20-24-25 1 5 5 8l-4 1q3 5 8 6l-3 2q4 5 10 9z');
  return { body, glow: isSlim ? disc(20, -31.5, 0.9) : disc(21.5, -23, 1) };
}

/** @type {Record<string, Subject>} */
const SHAPES = {
  dragon: {
    body: [
      'M-32-10q12 6 20-6 7-8 17-7 6-3 6-11l-3-7 6 4 5 0 9 5-7 1 4 4-8-3q2 14-7 19l3 9-8-7-8 0-2 8-4-8q-12 9-23-1z',
      'M4-22Q6-40-4-50q-15 0-27 12 8-2 11 4 7-2 9 5 5 0 6 9z',
    ],
    glow: disc(17.5, -34.5, 0.9),
  },
  bird: { body: [WINGS, 'M0-40l3 1 4 2-4 2q4 9 0 17l5 11-8-4-8 4 5-11q-4-10 0-19z'], floats: true },
  serpent: {
    body: [
      'M-32 1q2-19 12-19t11 12q2 5 5-1 3-8 0-19-2-16 12-17l-2-5 7 5 12 5-9 2 6 5-11-2q-4 2-2 12Q12 1-5 1q-10 0-12-9-4-6-8 9z',
    ],
    glow: disc(13, -39, 1),
  },
  bug: {
    body: [
      disc(0, -26, 9.5),
      disc(0, -13, 5.5),
      'M-4-16l-13-12-11 20 11-16 13 11zM4-16l13-12 11 20-11-16L4-13zM-4-13l-11-5-6 19 7-16 10 5zM4-13l11-5 6 19-7-16-10 5zM-7-24l-12-16-13 17 13-13 11 15zM7-24l12-16 13 17-13-13L8-21z',
    ],
    glow: disc(-2, -12, 1) + disc(2, -12, 1),
  },
  ghost: {
    body: [
      'M0-46q9 1 9 13l14 3-3 2 2 4-12-1q3 14-6 20-6 5-16 4 8-4 4-9-4 2-7 0 7-5 5-15l-12 1 2-4-3-2 14-3q0-12 9-13z',
    ],
    glow: disc(-3, -36, 1.5) + disc(3, -36, 1.5),
    floats: true,
  },
  tree: {
    body: [
      'M-13 1q7-4 7-17l-11-5-5-8 7 5 9 1v-9H6v9l9-2 7-6-5 10-11 5Q6-3 14 1z',
      'M-14-29a7 7 0 0 1 1-13 8 8 0 0 1 13-5 8 8 0 0 1 13 5 7 7 0 0 1 1 13z',
    ],
    glow: disc(-2.4, -22, 1) + disc(2.4, -22, 1),
  },
  golem: {
    body: ['M-5-44H5v7l13-1 5 9 1 17h-7l-2-14-5 3-2 8 4 16H3L0-11-3 1h-9l4-16-2-8-5-3-2 14h-7l1-17 5-9 13 1z'],
    glow: `M-3-41h6v1.5h-6z${disc(0, -28, 2.6)}`,
  },
  brute: {
    body: [
      'M-4-41q5-4 9 1l1 3q11 0 14 10l4 15-2 6-6-1 1-6-5-9-2 9 5 14H5L1-9h-5L-7 1h-10l5-15-2-8-5 10 1 9-7 1-2-7 4-17q4-10 18-11z',
    ],
    glow: disc(-1.3, -37, 0.9) + disc(2.6, -37, 0.9),
  },
  flame: {
    body: ['M2-50q2 12 9 17 5-1 7-8 6 14-3 23Q18-3 0 1q-18-4-15-19-9-8-5-21 3 7 9 7-1-11 13-18z'],
    glow: 'M-7-27l5 2-4 2zM7-27l-5 2 4 2z',
  },
  wall: {
    body: ['M-28 1v-36h4v4h4v-4h4v11h5v-4h5v4h4v-4h4v4h4v-4h5v4h5v-11h4v4h4v-4h4V1z'],
    glow: 'M-4 0v-8a4 4 0 0 1 8 0v8z',
  },
  blade: { body: ['M0-50l4 7v27h8v3H2v9h-4v-9h-10v-3h8v-27z', disc(0, -3, 3)], glow: 'M-.5-42h1v24h-1z', floats: true },
};

/** @type {[RegExp, string][]} */
const KINDS = [
  [/Dragon|Drake|Wyvern/, 'dragon'],
  [/Bird|Bat\b|Phoenix|Thopter/, 'bird'],
  [/Wurm|Serpent|Snake|Leviathan|Fish|Kraken|Hydra|Sliver|Eel|Worm|Basilisk/, 'serpent'],
  [/Spider|Insect|Crab|Scorpion/, 'bug'],
  [/Spirit|Specter|Shade|Wraith|Illusion|Horror|Nightmare|Shapeshifter/, 'ghost'],
  [/Treefolk|Plant|Fungus|Saproling|Dryad/, 'tree'],
  [/Wall/, 'wall'],
  [/Elemental|Ooze|Avatar|Incarnation/, 'flame'],
  [/Golem|Construct|Myr|Juggernaut|Artifact Creature/, 'golem'],
  [/Giant|Troll|Ape|Ogre|Yeti|Cyclops/, 'brute'],
  [/Equipment/, 'blade'],
];
/** @type {Subject[]} */
const RELICS = [
  { body: ['M-14-40h28q0 16-11 20v12l8 5v4h-22v-4l8-5v-12q-11-4-11-20z'], glow: 'M0-36l4 5-4 5-4-5z' },
  { body: ['M0-50l6 7 3 36h4v4h4v4h-34v-4h4v-4h4l3-36z'], glow: 'M0-37l2.5 4-2.5 4-2.5-4zM-.6-26h1.2v15H-.6z' },
  { body: [disc(0, -28, 13), 'M-11-20l5 10-7 11h26l-7-11 5-10z'], glow: disc(0, -28, 8) },
];
/** The icon at the heart of a spell, by the first of these that its text has. @type {[RegExp, string][]} */
const EFFECTS = [
  [/counter target/i, 'hexproof'],
  [/prevent|protection|regenerate/i, 'shield'],
  [/deals .* damage/i, 'haste'],
  [/destroy|discard|sacrifices|loses .* life|gets? -/i, 'B'],
  [/graveyard/i, 'graveyard'],
  [/flying/i, 'flying'],
  [/gets? \+/i, 'first_strike'],
  [/exile/i, 'evasion'],
  [/create/i, 'person'],
  [/gains? .* life/i, 'lifelink'],
  [/search|look at|reveal|scry/i, 'vigilance'],
  [/draw/i, 'library'],
  [/return|tap/i, 'T'],
];
const PEOPLE =
  /Human|Elf|Goblin|Merfolk|Faerie|Vampire|Zombie|Skeleton|Angel|Demon|Devil|Imp|Kithkin|Kor|Dwarf|Orc|Ogre|Minotaur|Djinn|Efreet|Soldier|Warrior|Knight|Wizard|Shaman|Druid|Cleric|Rogue|Rebel|Ally|Monk|Scout|Archer|Berserker|Barbarian|Planeswalker/;

/** @param {Face} face @param {Dice} dice @returns {Subject | null} */
export function subjectOf(face, dice) {
  if (isA(face, /Creature|Planeswalker|Equipment/)) {
    const kind = KINDS.find(([pattern]) => isA(face, pattern));
    if (kind && !isA(face, /Angel|Demon/)) return SHAPES[kind[1]];
    return isA(face, PEOPLE) ? person(face, dice) : beast(face, dice);
  }
  if (isA(face, /Land/)) return null;
  const points = Math.floor(dice.between(5, 10));
  if (isA(face, /Artifact/)) {
    const gear = {
      body: [star(points + 2, () => 20, 15, 2)],
      glow: star(dice.pick([2, 3, 4]), () => 9, 6),
      floats: true,
    };
    return dice.pick([gear, ...RELICS]);
  }
  const effect = EFFECTS.find(([pattern]) => pattern.test(face.text.join(' ')));
  const heart = effect ? { emblem: SOLID[effect[1]] } : { glow: star(points, () => dice.between(7, 11), 3.5) };
  if (isA(face, /Enchantment/)) {
    const ring = `${disc(0, -24, 22)}M-20.5-24a20.5 20.5 0 1 1 41 0a20.5 20.5 0 1 1-41 0z`;
    return { body: [ring, star(points, () => 21, 13)], ...heart, floats: true };
  }
  const rays = isA(face, /Instant/) ? points + 2 : points * 2;
  return { body: [star(rays, () => dice.between(19, 30), 13.5)], ...heart, floats: true };
}
