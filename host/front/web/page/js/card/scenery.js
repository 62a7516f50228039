// Landscapes as SVG path data, 100 wide and 70 high: a far, a middle and a near layer for each colour.

/** @import { Dice } from './dice.js' */

const CLOSE = 'V75H-5z';

/** @param {Dice} dice @param {number} level @param {number} swell */
function hills(dice, level, swell) {
  const y = () => dice.between(level - swell, level + swell);
  return `M-5 ${y()}C15 ${y()} 30 ${y()} 50 ${level}S85 ${y()} 105 ${y()}${CLOSE}`;
}

/** @param {Dice} dice @param {number} level @param {number} height */
function peaks(dice, level, height) {
  let path = `M-5 ${level}`;
  for (let x = -5, isTop = true; x < 105; isTop = !isTop) {
    x += dice.between(7, 16);
    path += `L${x} ${level - (isTop ? dice.between(height / 2, height) : dice.between(0, height / 4))}`;
  }
  return path + CLOSE;
}

/** @param {Dice} dice @param {number} level @param {number} length */
function waves(dice, level, length) {
  const crest = `q${length / 2} ${length / 3} ${length} 0`;
  return `M${dice.between(-5 - length, -5)} ${level}${crest.repeat(Math.ceil(110 / length) + 1)}${CLOSE}`;
}

/**
 * Level ground with something standing on it at intervals.
 * @param {Dice} dice
 * @param {number} level
 * @param {number} spacing
 * @param {(size: number) => string} shape A relative path that ends at the height where it began.
 */
function skyline(dice, level, spacing, shape) {
  let path = `M-5 ${level}`;
  for (let x = dice.between(-5, 3); x < 105; x += dice.between(spacing, spacing * 1.7)) {
    path += `H${x}${shape(dice.between(0.6, 1.3))}`;
  }
  return `${path}H105${CLOSE}`;
}

/** @param {number[]} steps Pairs of relative moves. @param {number} scale */
const outline = (steps, scale) => (/** @type {number} */ size) =>
  `l${steps.map((step) => (step * size * scale).toFixed(1)).join(' ')}`;

const PINE = [3, -7, -2, 0, 3, -7, -1.5, 0, 2.5, -8, 2.5, 8, -1.5, 0, 3, 7, -2, 0, 3, 7];
const SNAG = [1, -10, -5, -6, 0.5, -5, 1, 4.5, 3.5, 3, 1, -12, 1.2, 9, 4, -5, -3.7, 8, 1.5, 13.5];
const TOWER = [0, -16, 2, 0, 0, -5, 2, -5, 2, 5, 0, 5, 2, 0, 0, 16];

/** @type {Record<string, (dice: Dice) => string[]>} */
export const SCENERY = {
  W: (dice) => [hills(dice, 44, 9), hills(dice, 53, 7), hills(dice, 62, 4)],
  U: (dice) => [peaks(dice, 48, 13), waves(dice, 47, 9), waves(dice, 59, 16)],
  B: (dice) => [hills(dice, 46, 8), skyline(dice, 55, 19, outline(SNAG, 1.1)), hills(dice, 63, 3)],
  R: (dice) => [peaks(dice, 48, 32), peaks(dice, 58, 20), peaks(dice, 66, 7)],
  G: (dice) => [
    skyline(dice, 47, 8, outline(PINE, 0.8)),
    skyline(dice, 58, 17, outline(PINE, 1.3)),
    hills(dice, 63, 4),
  ],
  C: (dice) => [skyline(dice, 50, 13, outline(TOWER, 0.9)), hills(dice, 54, 5), hills(dice, 63, 3)],
};
