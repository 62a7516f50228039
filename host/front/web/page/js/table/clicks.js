// What a click on a card or player means in the open decision.

import { withSymbols } from '../card/mana.js';
import { button } from '../ui/controls.js';
import { openMenu } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { capital } from '../ui/format.js';

/** @import { Attributes, Child } from '../ui/dom.js' */
/** @import { Option } from '../types.js' */
/** @import { Seat } from './seat.js' */

/** Each role that can be clicked, and how a screen reader says it. @type {Record<string, string>} */
export const CLICKABLE = {
  playable: 'can be played',
  mana: 'can make mana',
  target: 'can be chosen',
  ready: 'can fight',
  chosen: 'will fight',
  aiming: 'choose what it fights',
};

/** @param {Seat} seat @param {string} id */
const optionsFor = (seat, id) => seat.state.decision?.options.filter((option) => option.object === id) ?? [];

/** @param {Seat} seat @param {number} index */
const isHintedOption = (seat, index) => seat.state.hint?.options?.includes(index) ?? false;

/** @param {Seat} seat @param {string[]} ids A pile. */
export const isHinted = (seat, ids) =>
  seat.declaration
    ? (seat.state.hint?.assignments?.some(({ creature }) => ids.includes(creature)) ?? false)
    : optionsFor(seat, ids[0]).some(({ index }) => isHintedOption(seat, index));

/** How a pile stands in the open decision: a key of `CLICKABLE`, `subject`, or nothing. @param {Seat} seat @param {string[]} ids */
export function roleOf(seat, ids) {
  const [{ decision }, [id]] = [seat.state, ids];
  if (!decision) return '';
  if (seat.declaration) return seat.declaration.roleOf(ids);
  const options = optionsFor(seat, id);
  if (!options.length) return id === decision.subject || id === decision.source ? 'subject' : '';
  if (decision.kind !== 'priority') return 'target';
  return options.every(({ kind }) => kind === 'mana') ? 'mana' : 'playable';
}

/** What marks a button as an option's. @param {Seat} seat @param {Option} option */
export const optionMarks = (seat, option) => ({
  'data-option': option.index,
  'data-key': `option ${option.index}`,
  'data-hinted': isHintedOption(seat, option.index) || null,
});

/** @param {Seat} seat @param {Option} option @param {Attributes} attributes @param {Child} label */
export function optionButton(seat, option, attributes = {}, label = h('span', '', withSymbols(capital(option.label)))) {
  return button(label, () => seat.choose(option), { ...optionMarks(seat, option), ...attributes });
}

/** @param {Seat} seat @param {string[]} ids A pile. @param {Element} anchor @param {boolean} isShifted */
export async function click(seat, ids, anchor, isShifted) {
  if (!(roleOf(seat, ids) in CLICKABLE)) return;
  if (seat.declaration) {
    seat.declaration.click(ids, isShifted);
    return seat.redraw();
  }
  if (seat.take(ids, 1)) return;
  const options = optionsFor(seat, ids[ids.length - 1]);
  // An ability is named before it is used, since its cost may be dear.
  if (options.length === 1 && options[0].kind !== 'activate') return seat.choose(options[0]);
  openMenu(
    anchor,
    options.map((option) => optionButton(seat, option)),
  );
}
