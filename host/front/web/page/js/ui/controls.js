import { h } from './dom.js';
import { icon } from './icons.js';
import { report } from './toast.js';

/** @import { Attributes, Child } from './dom.js' */

/**
 * Wraps an event handler so that its failure is shown.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => unknown} action
 */
export function guarded(action) {
  return async (/** @type {Arguments} */ ...args) => {
    try {
      await action(...args);
    } catch (error) {
      report(error);
    }
  };
}

/**
 * A button that ignores clicks while its action is still under way.
 * @param {Child} label
 * @param {(button: HTMLButtonElement) => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const key = typeof label === 'string' ? label : attributes['aria-label'];
  const element = h('button', { type: 'button', class: 'button', 'data-key': key, ...attributes }, label);
  element.addEventListener('click', async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = 'true';
    await guarded(action)(element);
    element.ariaBusy = null;
  });
  return element;
}

/** @param {string} name @param {string} label @param {(button: HTMLButtonElement) => unknown} action @param {Attributes} attributes */
export const iconButton = (name, label, action, attributes = {}) =>
  button(icon(name), action, { class: 'button quiet square', 'aria-label': label, title: label, ...attributes });

/** @param {string} label @param {Child} control */
export const field = (label, control) => h('label', 'field', h('span', '', label), control);

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function toggle(label, checked, onChange) {
  const onchange = guarded(() => onChange(box.checked));
  /** @type {HTMLInputElement} */
  const box = h('input', { type: 'checkbox', checked, onchange, 'data-key': label });
  return h('label', 'toggle', box, label);
}

/**
 * @param {string} label
 * @param {(string | [string, string])[]} options Values, or pairs of a value and its text.
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function select(label, options, value, onChange) {
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  /** @type {HTMLSelectElement} */
  const element = h(
    'select',
    { 'aria-label': label, 'data-key': label, onchange: guarded(() => onChange(element.value)) },
    pairs.map(([key, text]) => h('option', { value: key, selected: key === value }, text)),
  );
  return element;
}

/**
 * A row of buttons of which one is pressed.
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {Value} value
 * @param {(value: Value) => unknown} onChange
 */
export function segmented(label, options, value, onChange) {
  const buttons = options.map(([key, text]) => {
    const press = (/** @type {HTMLButtonElement} */ pressed) => {
      for (const other of buttons) other.ariaPressed = String(other === pressed);
      return onChange(key);
    };
    return button(text, press, { 'aria-pressed': key === value });
  });
  return h('div', { class: 'segmented', role: 'group', 'aria-label': label }, buttons);
}

/** @param {string} label @param {string} value @param {(value: string) => unknown} onInput @param {Attributes} attributes */
export function textInput(label, value, onInput, attributes = {}) {
  const oninput = guarded(() => onInput(input.value));
  /** @type {HTMLInputElement} */
  const input = h('input', {
    'aria-label': label,
    'data-key': label,
    autocomplete: 'off',
    ...attributes,
    value,
    oninput,
  });
  return input;
}

/**
 * Runs `task` once calls have paused, and calls off any run that is still under way.
 * @param {(signal: AbortSignal) => unknown} task
 * @param {AbortSignal} lifetime
 */
export function debounced(task, lifetime, milliseconds = 180) {
  let run = new AbortController();
  return () => {
    run.abort();
    run = new AbortController();
    const signal = AbortSignal.any([run.signal, lifetime]);
    setTimeout(() => signal.aborted || guarded(task)(signal), milliseconds);
  };
}
