import { h } from './dom.js';

const MILLISECONDS = { note: 4000, error: 8000 };
const MOST = 3;

/** @param {string} text @param {keyof typeof MILLISECONDS} kind */
export function toast(text, kind = 'note') {
  const shelf = document.getElementById('toasts');
  if (!shelf) return;
  const note = h('p', { class: `toast ${kind}`, role: kind === 'error' ? 'alert' : null }, text);
  const earlier = [...shelf.children].filter((other) => other.textContent !== text);
  shelf.replaceChildren(...earlier.slice(1 - MOST), note);
  // Showing it again puts it above any dialog that has opened since.
  shelf.hidePopover();
  shelf.showPopover();
  setTimeout(() => note.remove(), MILLISECONDS[kind]);
}

/** @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === 'AbortError';

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Tells the user of a failure, unless it is only a request that was called off. @param {unknown} error */
export function report(error) {
  if (!isAbort(error)) toast(messageOf(error), 'error');
}
