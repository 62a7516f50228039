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

/** @param {Seat} seat @param {Option[]} options In rising order. @param {number} start An index into them. */
function stepper(seat, options, start) {
  const input = h('input', {
    type: 'number',
    class: 'number',
    'aria-label': 'Number',
    'data-key': 'number',
    required: true,
  });
  const slider = h('input', { type: 'range', min: 0, max: options.length - 1, 'aria-label': 'Number slider' });
  const typed = () => options.findIndex(({ number }) => number === input.valueAsNumber);
  const set = (/** @type {number} */ wanted) => {
    const index = Math.max(0, Math.min(wanted, options.length - 1));
    slider.value = String(index);
    input.value = String(options[index].number);
  };
  const submit = () => {
    if (typed() < 0)
      throw new Error(`Choose a number from ${options[0].number} to ${options[options.length - 1].number}.`);
    return seat.choose(options[typed()]);
  };
  const confirm = button('Choose', submit, { class: 'button primary' });
  slider.addEventListener('input', () => set(slider.valueAsNumber));
  input.addEventListener('input', () => typed() >= 0 && (slider.value = String(typed())));
  input.addEventListener('keydown', (event) => event.key === 'Enter' && confirm.click());
  set(start);
  const nudge = (/** @type {number} */ by) => () => set(slider.valueAsNumber + by);
  return [slider, iconButton('minus', 'Less', nudge(-1)), input, iconButton('plus', 'More', nudge(1)), confirm];
}

/** A button for each of a few numbers, or a stepper for many. @param {Seat} seat @param {Decision} decision */
export function numberControls(seat, decision) {
  const options = decision.options
    .filter(({ kind }) => kind === 'number')
    .sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
  const values = options.map(({ number }) => number ?? 0);
  const usual = values.indexOf(usualValue(decision, values));
  if (options.length > MOST_BUTTONS) {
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
