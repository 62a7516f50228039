// A picture for any card, made from its name, colours and types. The skin chooses the paint.

import { svg } from '../ui/dom.js';
import { Dice } from './dice.js';
import { SCENERY } from './scenery.js';
import { disc, subjectOf } from './subjects.js';

/** @import { Face } from '../types.js' */

/** @type {Record<string, number>} */
const HUES = { W: 36, U: 207, B: 272, R: 10, G: 128, C: 205 };
/** @type {Record<string, number>} */
const SATURATIONS = { W: 62, U: 62, B: 26, R: 68, G: 42, C: 12 };
/** Skies for each colour, as the top and the horizon in HSL. @type {Record<string, string[][]>} */
const SKIES = {
  W: [
    ['205 55% 62%', '48 90% 86%'],
    ['40 70% 56%', '50 95% 84%'],
    ['225 35% 52%', '35 90% 80%'],
  ],
  U: [
    ['215 65% 35%', '195 75% 78%'],
    ['230 55% 20%', '205 65% 60%'],
    ['190 60% 36%', '172 60% 80%'],
  ],
  B: [
    ['262 30% 22%', '285 30% 64%'],
    ['240 28% 13%', '255 28% 54%'],
    ['295 28% 20%', '345 36% 62%'],
  ],
  R: [
    ['355 60% 32%', '28 92% 70%'],
    ['335 45% 18%', '12 85% 58%'],
    ['16 75% 46%', '45 95% 74%'],
  ],
  G: [
    ['155 40% 32%', '85 55% 76%'],
    ['192 50% 20%', '150 40% 60%'],
    ['180 32% 46%', '50 82% 76%'],
  ],
  C: [
    ['212 18% 36%', '205 22% 78%'],
    ['225 24% 22%', '30 38% 70%'],
  ],
};
/** Centres an icon on a floating subject. */
const EMBLEM_PLACE = 'translate(-9.6 -33.6) scale(0.8)';
const LAYERS = ['far', 'middle', 'near'];

/** @param {Face} face @param {string[]} colors The frame's colours, as letters. */
export function art(face, colors) {
  const dice = new Dice(face.name);
  const [land, sky] = [colors[0] ?? 'C', colors.at(-1) ?? 'C'];
  const subject = subjectOf(face, dice);
  const sun = subject
    ? [dice.between(42, 58), dice.between(28, 36), 21]
    : [dice.between(20, 80), dice.between(20, 30), 9];
  const motes = Array.from({ length: 7 }, () => disc(dice.between(2, 98), dice.between(4, 36), dice.between(0.3, 0.9)));
  const [zenith, horizon] = dice.pick(SKIES[sky]);
  const size = dice.between(0.9, 1.1);
  const stance = `translate(${dice.between(45, 55)} ${subject?.floats ? 60 : 64}) scale(${dice.pick([size, -size])} ${size})`;
  return svg(
    'svg',
    {
      class: 'art',
      viewBox: '0 0 100 70',
      preserveAspectRatio: 'xMidYMid slice',
      'aria-hidden': true,
      '--hue': HUES[land] + dice.between(-10, 12),
      '--zenith': `hsl(${zenith})`,
      '--horizon': `hsl(${horizon})`,
      '--saturation': `${SATURATIONS[land]}%`,
    },
    svg('path', { class: 'halo', d: disc(sun[0], sun[1], sun[2] + 8) }),
    svg('path', { class: 'sun', d: disc(sun[0], sun[1], sun[2]) + motes.join('') }),
    SCENERY[land](dice).map((d, index) => svg('path', { class: LAYERS[index], d })),
    subject &&
      svg(
        'g',
        { transform: stance },
        subject.body.map((d) => svg('path', { class: 'subject', d })),
        subject.emblem && svg('path', { class: 'glow emblem', d: subject.emblem, transform: EMBLEM_PLACE }),
        subject.glow && svg('path', { class: 'glow', d: subject.glow }),
      ),
  );
}
