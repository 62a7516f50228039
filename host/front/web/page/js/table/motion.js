// Cards slide to their new places, so that the eye can follow them.

const SLIDE = { duration: 260, easing: 'cubic-bezier(.2, .8, .2, 1)' };

const isStill = () =>
  document.documentElement.classList.contains('still') || matchMedia('(prefers-reduced-motion: reduce)').matches;

/** @param {Element} board */
const places = (board) =>
  new Map(
    [...board.querySelectorAll('.permanent, .held, .stacked')].map((piece) => [piece, piece.getBoundingClientRect()]),
  );

/** @param {Element} piece */
const nameOn = (piece) => piece.ariaLabel?.split(',')[0];

/**
 * Runs `change`, then `measure` while everything is in its final place, and animates the difference.
 * @param {Element} board
 * @param {() => void} change
 * @param {() => void} measure
 */
export function animate(board, change, measure) {
  const before = isStill() ? null : places(board);
  for (const piece of before?.keys() ?? []) for (const animation of piece.getAnimations()) animation.finish();
  change();
  measure();
  if (!before?.size) return;
  const gone = [...before].filter(([piece]) => !piece.isConnected);
  for (const [piece, to] of places(board)) {
    // An object gets a new id in each zone, so its name has to say where it came from.
    const from = before.get(piece) ?? gone.find(([other]) => nameOn(other) === nameOn(piece))?.[1];
    const [x, y] = from ? [from.left - to.left, from.top - to.top] : [0, 0];
    if (!from) piece.animate({ opacity: [0, 1], scale: [0.7, 1] }, SLIDE);
    else if (Math.hypot(x, y) > 2) piece.animate({ translate: [`${x}px ${y}px`, '0 0'] }, SLIDE);
  }
}
