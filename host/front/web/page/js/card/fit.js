// Makes names and rules text fit their boxes in any font, by lowering the CSS variable `--fit` from 1.

import { h } from '../ui/dom.js';

const SCALES = [0.93, 0.86, 0.79, 0.72, 0.65, 0.58, 0.5];

/** @param {HTMLElement} text */
function overflows(text) {
  // Tall letters stick out of a name's lines, so there only a further line counts.
  const slack = text.matches('.condensed') ? 0.7 * parseFloat(getComputedStyle(text).fontSize) : 1;
  return text.scrollWidth > text.clientWidth || text.scrollHeight > text.clientHeight + slack;
}

/** All texts take each step together, which costs one layout a step. @param {ParentNode[]} holders */
function fit(holders) {
  let texts = holders.flatMap((holder) => [
    .../** @type {NodeListOf<HTMLElement>} */ (holder.querySelectorAll('.condensed, .card-text')),
  ]);
  for (const text of texts) text.style.removeProperty('--fit');
  for (const scale of SCALES) {
    texts = texts.filter(overflows);
    for (const text of texts) text.style.setProperty('--fit', String(scale));
  }
}

const sizes = new ResizeObserver((entries) => fit(entries.map(({ target }) => target)));

/**
 * Fits the texts inside an element whenever it is shown or resized.
 * @template {HTMLElement} Holder
 * @param {Holder} holder Its size must not depend on them.
 */
export function fitted(holder) {
  sizes.observe(holder);
  return holder;
}

/** For when the fonts have changed. */
export const refit = () => fit([document]);

/** A name whose letters narrow to fit. @param {string} kind Its class. @param {string} text */
export const condensed = (kind, text) => h('span', kind, h('span', 'condensed', text));
