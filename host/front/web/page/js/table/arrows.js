// Arrows over the board for targets, attacks and blocks.

import { fill, svg } from '../ui/dom.js';

/** @import { StackItem } from '../types.js' */
/** @import { Seat } from './seat.js' */
/** @typedef {{ from: string, to: string, kind: string, share?: number | null }} Link */
/** @typedef {{ x: number, y: number }} Point */

/** The id given to the spell that is still being announced. */
export const CASTING = 'casting';
const HEAD = 13;
/** Past this many arrows of a kind, only those of the card that is pointed at are drawn. */
const MOST = { attack: 6, block: 10, target: 10 };

/** @param {Seat} seat @returns {Link[]} */
function links({ state, declaration }) {
  /** @param {string} from @param {StackItem} item */
  const aims = (from, item) => item.targets.map(({ id, share }) => ({ from, to: id, kind: 'target', share }));
  const fights = state.players
    .flatMap((player) => player.battlefield)
    .flatMap(({ id, attacking, blocking, blocked }) => {
      if (blocking) return [{ from: id, to: blocking, kind: 'block' }];
      return attacking && !blocked ? [{ from: id, to: attacking, kind: 'attack' }] : [];
    });
  const kind = declaration?.isAttack ? 'attack' : 'block';
  const planned = declaration ? [...declaration.declared, ...declaration.assignments()] : [];
  const stopped = new Set(kind === 'block' ? planned.map(({ target }) => target) : []);
  return [
    ...fights.filter(({ from }) => !stopped.has(from)),
    ...planned.map(({ creature, target }) => ({ from: creature, to: target, kind })),
    ...state.stack.flatMap((item) => aims(item.id ?? CASTING, item)),
    ...(state.decision?.casting ? aims(CASTING, state.decision.casting) : []),
  ];
}

/** @param {DOMRect} box */
const middle = (box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 });

/** Just inside a box, on the way from its middle to a point. @param {DOMRect} box @param {Point} toward */
function rim(box, toward) {
  const { x, y } = middle(box);
  const [dx, dy] = [toward.x - x, toward.y - y];
  const share = 0.45 * Math.min(box.width / Math.abs(dx), box.height / Math.abs(dy), 1);
  return { x: x + dx * share, y: y + dy * share };
}

/** @param {DOMRect} source @param {DOMRect} target @param {string} kind @param {string} label */
function arrow(source, target, kind, label) {
  const [a, b] = [middle(source), middle(target)];
  const bow = b.x < a.x === b.y < a.y ? -0.1 : 0.1;
  const bend = { x: (a.x + b.x) / 2 + (b.y - a.y) * bow, y: (a.y + b.y) / 2 - (b.x - a.x) * bow };
  const [start, tip] = [rim(source, bend), rim(target, bend)];
  const halfway = { x: (start.x + tip.x) / 4 + bend.x / 2, y: (start.y + tip.y) / 4 + bend.y / 2 + 6 };
  const angle = Math.atan2(tip.y - bend.y, tip.x - bend.x);
  const behind = (/** @type {number} */ turn) =>
    `${tip.x - HEAD * Math.cos(angle + turn)} ${tip.y - HEAD * Math.sin(angle + turn)}`;
  return svg(
    'g',
    { class: `arrow ${kind}` },
    svg('path', { class: 'shaft', d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${behind(0)}` }),
    svg('path', { class: 'head', d: `M${tip.x} ${tip.y}L${behind(0.5)}L${behind(0)}L${behind(-0.5)}z` }),
    label ? svg('text', kind === 'target' ? { x: tip.x, y: tip.y - 8 } : halfway, label) : null,
  );
}

/** @param {Link[]} alike */
function labelOf(alike) {
  const shares = alike.flatMap(({ share }) => (share ? [share] : []));
  if (alike.length === 1) return shares.join();
  return shares.length ? `${alike.length}×${shares[0]}` : `×${alike.length}`;
}

/**
 * One arrow stands for all the links from one pile to another.
 * @param {Element} layer
 * @param {Element} board
 * @param {Seat} seat
 * @param {Element | null} pointedAt The card under the pointer or the focus.
 */
export function drawArrows(layer, board, seat, pointedAt) {
  /** @type {Map<string, Element>} */
  const places = new Map();
  for (const name of ['data-holds', 'data-ids'])
    for (const element of board.querySelectorAll(`[${name}]`))
      for (const id of element.getAttribute(name)?.split(' ') ?? []) places.set(id, element);
  const placed = links(seat).flatMap((link) => {
    const [source, target] = [places.get(link.from), places.get(link.to)];
    return source?.clientWidth && target?.clientWidth && source !== target ? [{ ...link, source, target }] : [];
  });
  const elements = [...new Set(places.values())];
  const bundles = [
    ...Map.groupBy(placed, ({ kind, source, target }) =>
      [kind, elements.indexOf(source), elements.indexOf(target)].join(),
    ).values(),
  ];
  const arrows = Object.entries(MOST).flatMap(([kind, most]) => {
    const all = bundles.filter(([first]) => first.kind === kind);
    const shown =
      all.length > most ? all.filter(([{ source, target }]) => [source, target].some((end) => end === pointedAt)) : all;
    return shown.map((alike) =>
      arrow(alike[0].source.getBoundingClientRect(), alike[0].target.getBoundingClientRect(), kind, labelOf(alike)),
    );
  });
  fill(layer, arrows);
}
