// The controls for a number.

import { button, iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { optionButton } from './clicks.js';

/** @import { Decision, Option } from '../types.js' */
/** @import { Seat } from './seat.js' */

const MOST_BUTTONS = 7;

/** What most players want: lethal damage, or all the X that they can pay for. @param {Decision} decision @param {number[]} values */
function usualValue({ kind, lethal }, values) {
  const most = values[values.length - 1];
  if (kind === 'damage') return values.find((value) => value >= (lethal ?? 0)) ?? most;
  return kind === 'x' ? most : values[0];
}

/**
 * A number between a minus and a plus. The digit keys type into it.
 * @param {string} label
 * @param {number} value
 * @param {[number, number]} range
 * @param {(value: number) => void} onChange Told of what is typed too, which may be out of the range.
 * @param {HTMLElement} [confirm] What Enter presses.
 */
export function counter(label, value, [min, max], onChange, confirm) {
  const input = h('input', {
    type: 'number',
    class: 'number',
    'aria-label': label,
    'data-key': 'number',
    min,
    max,
    value,
    '--digits': String(max).length,
  });
  const nudge = (/** @type {number} */ by) => () => {
    input.valueAsNumber = Math.max(min, Math.min((input.valueAsNumber || 0) + by, max));
    onChange(input.valueAsNumber);
  };
  input.addEventListener('input', () => onChange(input.valueAsNumber || 0));
  input.addEventListener('keydown', (event) => event.key === 'Enter' && confirm?.click());
  return [iconButton('minus', 'Less', nudge(-1)), input, iconButton('plus', 'More', nudge(1))];
}

/** @param {Seat} seat @param {Option[]} options In rising order. @param {number} start An index into them. */
function stepper(seat, options, start) {
  const values = options.map(({ number }) => number ?? 0);
  const [least, most] = [values[0], values[values.length - 1]];
  const slider = h('input', {
    type: 'range',
    min: 0,
    max: values.length - 1,
    value: start,
    'aria-label': 'Number slider',
  });
  const submit = () => {
    const option = options[values.indexOf(input.valueAsNumber)];
    if (option) return seat.choose(option);
    const isWithin = Number.isInteger(input.valueAsNumber) && input.valueAsNumber > least && input.valueAsNumber < most;
    throw new Error(isWithin ? `${input.value} can’t be chosen here.` : `Choose a number from ${least} to ${most}.`);
  };
  const confirm = button('Choose', submit, { class: 'button primary' });
  const follow = (/** @type {number} */ value) =>
    values.includes(value) && (slider.valueAsNumber = values.indexOf(value));
  const parts = counter('Number', values[start], [least, most], follow, confirm);
  const input = /** @type {HTMLInputElement} */ (parts[1]);
  slider.addEventListener('input', () => (input.valueAsNumber = values[slider.valueAsNumber]));
  return [slider, ...parts, confirm];
}

/** "N more of these", once a card of a pile has been picked and more may be. @param {Seat} seat @param {Decision} decision */
export function pileControls(seat, decision) {
  const { taking } = seat;
  const most = Math.min(taking?.offered(decision).length ?? 0, decision.max - decision.picked);
  if (!taking || most < 2) return null;
  let count = Math.max(1, Math.min(most, decision.min - decision.picked));
  const take = () => {
    if (!Number.isInteger(count) || count < 1 || count > most) throw new Error(`Choose a number from 1 to ${most}.`);
    seat.take(taking.ids, count);
  };
  const confirm = button('Take more of these', take);
  const label = `How many more of ${seat.nameOf(taking.ids[0])}`;
  return h(
    'span',
    'counter',
    counter(label, count, [1, most], (value) => (count = value), confirm),
    confirm,
  );
}

/** A button for each of a few numbers, or a stepper for many. @param {Seat} seat @param {Decision} decision */
export function numberControls(seat, decision) {
  const options = decision.options
    .filter(({ kind }) => kind === 'number')
    .sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
  const values = options.map(({ number }) => number ?? 0);
  const usual = values.indexOf(usualValue(decision, values));
  // A key answers at once only if no number has a second digit.
  if (options.length > MOST_BUTTONS || values.some((value) => value > 9)) {
    const hinted = options.findIndex(({ index }) => seat.state.hint?.options?.includes(index));
    return stepper(seat, options, hinted < 0 ? usual : hinted);
  }
  return options.map((option, index) => {
    const isKicker = decision.kind === 'kicker' && options.length === 2;
    const label = isKicker
      ? ['Don’t pay', 'Pay'][index]
      : [values[index], values[index] === decision.lethal && h('small', '', 'lethal')];
    const isDefault = index === usual && ['damage', 'x'].includes(decision.kind);
    return optionButton(
      seat,
      option,
      { class: isDefault ? 'button primary' : 'button', 'data-digit': values[index] },
      label,
    );
  });
}
