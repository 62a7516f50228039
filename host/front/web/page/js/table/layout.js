// How large the tiles of one side can be. All lengths are CSS pixels.

export const GAP = 6;
const LEAST = { width: 64, height: 46 };
/** Width over height. A tile that is lower keeps more of its width, for the sake of its name. */
const WIDEST = { roomy: 1.3, crowded: 1.7 };
const NARROWEST = 1.05;
/** While two lines are enough, creatures grow by up to this share and the rest shrink. */
const EMPHASIS = 0.13;

/** @param {number[]} counts The tiles of each group; a group starts a new line. @param {number} lines */
function leastPerLine(counts, lines) {
  let perLine = 1;
  while (counts.reduce((sum, count) => sum + Math.max(1, Math.ceil(count / perLine)), 0) > lines) perLine++;
  return perLine;
}

/**
 * The fewest lines at which tiles keep a good shape. Creatures have lines of their own while there is room.
 * When even the least size doesn't fit, the side scrolls.
 * @param {number} width
 * @param {number} height
 * @param {number} front How many creatures.
 * @param {number} back How many other permanents.
 */
export function fitTiles(width, height, front, back) {
  for (let lines = 2; ; lines++) {
    const tall = Math.floor((height + GAP) / lines - GAP);
    if (tall < LEAST.height) return { ...LEAST, isMerged: true, emphasis: 0 };
    for (const isMerged of lines > 3 ? [false, true] : [false]) {
      const room = Math.floor((width + GAP) / leastPerLine(isMerged ? [front + back] : [front, back], lines) - GAP);
      const wide = Math.min(room, Math.floor(tall * (lines > 2 ? WIDEST.crowded : WIDEST.roomy)));
      // Tiles may shrink within their lines down to the height that one more line would give them.
      const next = (height + GAP) / (lines + 1) - GAP;
      if (wide >= Math.max(LEAST.width, next * 1.25)) {
        const spare = ((width + GAP) / Math.max(1, front) - GAP - 1) / wide - 1;
        const emphasis = lines > 2 ? 0 : Math.max(0, Math.min(EMPHASIS, spare));
        return { width: wide, height: Math.min(tall, Math.floor(wide / NARROWEST)), isMerged, emphasis };
      }
    }
  }
}
