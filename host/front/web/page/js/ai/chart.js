import { h, svg } from '../ui/dom.js';
import { percent, words } from '../ui/format.js';

/** @import { CurvePoint, State } from '../types.js' */

const [WIDTH, HEIGHT, AXIS] = [240, 76, 13];
const MOST_LABELS = 8;
const MOST_TERMS = 6;

/** The chance of winning through the game. @param {CurvePoint[]} curve */
export function winChart(curve) {
  const x = (/** @type {number} */ index) => (index / Math.max(1, curve.length - 1)) * WIDTH;
  const y = (/** @type {number} */ win) => (1 - win) * HEIGHT;
  const line = `M${curve.map(({ win }, index) => `${x(index).toFixed(1)} ${y(win).toFixed(1)}`).join('L')}`;
  const starts = curve.flatMap(({ turn }, index) =>
    turn > 0 && turn !== curve[index - 1]?.turn ? [{ turn, index }] : [],
  );
  const labelled = starts.filter((_, place) => place % Math.ceil(starts.length / MOST_LABELS) === 0);
  const last = curve[curve.length - 1];
  return svg(
    'svg',
    {
      class: 'chart',
      viewBox: `-6 -4 ${WIDTH + 12} ${HEIGHT + AXIS + 4}`,
      role: 'img',
      'aria-label': `Chance of winning by turn, now ${percent(last.win)}`,
    },
    svg('rect', { class: 'plot', width: WIDTH, height: HEIGHT }),
    svg('path', { class: 'even', d: `M0 ${y(0.5)}H${WIDTH}` }),
    svg('path', { class: 'area', d: `${line}V${y(0.5)}H0z` }),
    svg('path', { class: 'line', d: line }),
    svg('circle', { cx: x(curve.length - 1), cy: y(last.win), r: 3 }),
    labelled.map(({ turn, index }) => svg('text', { x: x(index), y: HEIGHT + AXIS - 2 }, turn)),
  );
}

/** @param {number} score */
export const signed = (score) => (score > 0 ? `+${Math.round(score)}` : String(Math.round(score)));

/** The evaluator's largest terms, as bars either side of zero. @param {State['ai']['terms']} terms */
export function termBars(terms) {
  const largest = terms
    .filter(({ score }) => score)
    .toSorted((a, b) => Math.abs(b.score) - Math.abs(a.score))
    .slice(0, MOST_TERMS);
  const rows = largest.map(({ name, score }) =>
    h(
      'li',
      score > 0 ? 'good' : 'bad',
      h('span', '', words(name)),
      h('i', { '--share': Math.abs(score / largest[0].score) }),
      h('b', '', signed(score)),
    ),
  );
  return h('ul', 'terms', rows);
}
