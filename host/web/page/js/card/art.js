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
      '--sky-hue': HUES[sky] + dice.between(-26, 10),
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
        subject.glow && svg('path', { class: 'glow', d: subject.glow }),
      ),
  );
}
