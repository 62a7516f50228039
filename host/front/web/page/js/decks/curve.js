import { is } from '../card/parts.js';
import { h } from '../ui/dom.js';
import { plural } from '../ui/format.js';
import { sizeOf } from './list.js';

/** @import { Entry } from '../types.js' */

const TOP = 7;

/** How many spells there are at each mana value, creatures darker. @param {Entry[]} entries */
export function manaCurve(entries) {
  const spells = entries.filter(({ card }) => !is(card, 'land'));
  const columns = Array.from({ length: TOP + 1 }, (_, value) =>
    spells.filter(({ card }) => Math.min(card.mana_value, TOP) === value),
  );
  const tallest = Math.max(1, ...columns.map(sizeOf));
  const bars = columns.map((column, value) => {
    const [count, creatures] = [sizeOf(column), sizeOf(column.filter(({ card }) => is(card, 'creature')))];
    const label = value === TOP ? `${TOP}+` : String(value);
    const title = `Mana value ${label}: ${plural(count, 'card')}, ${plural(creatures, 'creature')}`;
    const bar = h('i', { '--share': count / tallest, '--creatures': `${count && (100 * creatures) / count}%` });
    return h('li', { title, 'aria-label': title }, h('b', '', count || ''), bar, h('span', '', label));
  });
  return h('ol', { class: 'curve', 'aria-label': 'Mana curve' }, bars);
}
