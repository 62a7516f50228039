import { withSymbols } from '../card/mana.js';
import { h } from '../ui/dom.js';
import { plural, words } from '../ui/format.js';
import { signed } from './chart.js';

/** @import { Mind } from '../types.js' */

/** Scores past this are results that the search has proved. */
const PROVEN = 1_000_000;

/** @param {number} score */
function verdict(score) {
  if (Math.abs(score) <= PROVEN) return signed(score);
  return score > 0 ? 'wins' : 'loses';
}

/** An AI's last choice, its plan and the lines that it considered. @param {Mind} mind */
export function describeThought({ thought, millis }) {
  if (!thought) return h('p', 'muted', 'It hasn’t had anything to think about yet.');
  const { turn, choice, plan, score, depth, nodes, lines } = thought;
  const effort = [depth > 0 && `depth ${depth}`, nodes > 0 && plural(nodes, 'node'), millis !== null && `${millis} ms`];
  const rows = lines.map((line) =>
    h('li', '', h('b', '', verdict(line.score)), h('span', '', withSymbols(line.moves.join(' → ')))),
  );
  return h(
    'div',
    'thought',
    h('p', '', `Turn ${turn}: `, h('b', '', withSymbols(choice)), score !== null && ` (${verdict(score)})`),
    plan && h('p', '', 'Plan: ', h('b', '', words(plan))),
    h('p', 'muted', effort.filter(Boolean).join(' · ')),
    rows.length > 0 && h('ol', { class: 'lines', 'aria-label': 'Lines considered' }, rows),
  );
}
