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

/** @param {Seat} seat @param {string} id */
export const isHinted = (seat, id) =>
  !seat.declaration && optionsFor(seat, id).some(({ index }) => isHintedOption(seat, index));

/** How an object stands in the open decision: a key of `CLICKABLE`, `subject`, or nothing. @param {Seat} seat @param {string} id */
export function roleOf(seat, id) {
  const { decision } = seat.state;
  if (!decision) return '';
  if (seat.declaration) return seat.declaration.roleOf(id);
  const options = optionsFor(seat, id);
  if (!options.length) return id === decision.subject || id === decision.source ? 'subject' : '';
  if (decision.kind !== 'priority') return 'target';
  return options.every(({ kind }) => kind === 'mana') ? 'mana' : 'playable';
}

/** @param {Seat} seat @param {Option} option @param {Attributes} attributes @param {Child} label */
export function optionButton(seat, option, attributes = {}, label = h('span', '', withSymbols(capital(option.label)))) {
  return button(label, () => seat.choose(option), {
    'data-option': option.index,
    'data-key': `option ${option.index}`,
    'data-hinted': isHintedOption(seat, option.index) || null,
    ...attributes,
  });
}

/** @param {Seat} seat @param {string} id @param {Element} anchor */
export async function click(seat, id, anchor) {
  if (!(roleOf(seat, id) in CLICKABLE)) return;
  if (seat.declaration) {
    seat.declaration.click(id);
    return seat.redraw();
  }
  const options = optionsFor(seat, id);
  // An ability is named before it is used, since its cost may be dear.
  if (options.length === 1 && options[0].kind !== 'activate') return seat.choose(options[0]);
  openMenu(
    anchor,
    options.map((option) => optionButton(seat, option)),
  );
}
