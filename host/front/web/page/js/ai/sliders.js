import { guarded, toggle } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { words } from '../ui/format.js';

/** @import { JsonValue, Setting } from '../types.js' */

/** A slider reaches three times the profile's own value; the box beside it takes any number. */
const REACH = 3;
/** An evaluator blends a pair of weights over the game. */
const PAIR = ['early', 'late'];

/** @param {string} key @param {string} type @param {number} now @param {number} usual @param {(value: number) => unknown} onChange */
function slider(key, type, now, usual, onChange) {
  const reach = Math.max(Math.abs(usual) * REACH || 10, Math.abs(now));
  const step = type === 'integer' ? 1 : 10 ** Math.floor(Math.log10(reach / 50));
  const end = Math.ceil(reach / step) * step;
  const [min, max] = [Math.min(usual, now) < 0 ? -end : 0, end];
  const range = h('input', {
    type: 'range',
    min,
    max,
    step,
    value: now,
    'aria-label': words(key),
    'data-key': `slider ${key}`,
  });
  const box = h('input', {
    type: 'number',
    step: type === 'integer' ? 1 : 'any',
    value: Number(now.toPrecision(7)),
    'aria-label': `${words(key)}, exactly`,
    'data-key': `box ${key}`,
  });
  box.addEventListener('input', () => box.classList.add('typing'));
  box.addEventListener('change', () => box.classList.remove('typing'));
  range.addEventListener('input', () => (box.value = range.value));
  for (const input of [range, box]) {
    input.addEventListener(
      'change',
      guarded(() => (box.value !== '' && box.reportValidity() ? onChange(box.valueAsNumber) : null)),
    );
  }
  return h(
    'div',
    now === usual ? 'weight' : 'weight changed',
    h('span', { title: words(key) }, words(key)),
    range,
    box,
  );
}

/**
 * A control for each setting that a request may change.
 * @param {Setting[]} settings
 * @param {Setting[]} originals
 * @param {(key: string, update: (now: JsonValue) => JsonValue) => unknown} onChange
 */
export function settingControls(settings, originals, onChange) {
  return settings.flatMap(
    /** @returns {HTMLElement[]} */ (setting) => {
      const { key, type, value, editable } = setting;
      const change = (/** @type {JsonValue} */ next) => onChange(key, () => next);
      if (editable && type === 'flag') return [toggle(words(key), Boolean(value), change)];
      const usual = originals.find((original) => original.key === key)?.value ?? value;
      if (editable && typeof value === 'number') return [slider(key, type, value, Number([usual].flat()[0]), change)];
      if (!editable || !Array.isArray(value) || !value.every(Number.isFinite)) return [];
      return value.map((now, index) => {
        const name = `${key}, ${value.length === PAIR.length ? PAIR[index] : index + 1}`;
        const before = Number(Array.isArray(usual) ? (usual[index] ?? now) : usual);
        return slider(name, type, Number(now), before, (next) =>
          onChange(key, (all) => (Array.isArray(all) ? all : value).with(index, next)),
        );
      });
    },
  );
}
