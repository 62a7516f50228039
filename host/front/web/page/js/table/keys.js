// Keyboard shortcuts. Most press a control that is on the screen, so they work exactly when it does.

import { openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';

/** @typedef {{ keys: string[], shown: string, does: string, run: (root: HTMLElement, key: string) => void }} Shortcut */

const CHOICES = [
  '.tray [data-option]',
  '.held[tabindex="0"]',
  '.piece[tabindex="0"]:not(.held, [data-role="mana"])',
  '.prompt-controls button',
];

/** @param {string} selector @returns {Shortcut['run']} */
const press = (selector) => (root) => /** @type {HTMLElement | null} */ (root.querySelector(selector))?.click();

/** Moves the focus through the elements that match. @param {HTMLElement} root @param {string[]} selectors @param {number} by */
function cycle(root, selectors, by) {
  const all = selectors
    .flatMap((selector) => [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))])
    .filter((element) => element.checkVisibility({ visibilityProperty: true }));
  const now = all.findIndex((element) => element === document.activeElement);
  all.at(now < 0 ? Math.min(by, 0) : (now + by) % all.length)?.focus();
}

/** @type {Shortcut['run']} */
function sideways(root, key) {
  const isForward = key === 'arrowright';
  const step = root.querySelector(`[data-key="${isForward ? 'Next' : 'Previous'} action"]`);
  if (step instanceof HTMLElement) step.click();
  else cycle(root, CHOICES, isForward ? 1 : -1);
}

/** @type {Shortcut[]} */
const SHORTCUTS = [
  {
    keys: [' ', 'p'],
    shown: 'Space or P',
    does: 'Press the bright button: pass, resolve, keep, confirm',
    run: press('.prompt .primary'),
  },
  {
    keys: ['e'],
    shown: 'E',
    does: 'Pass until the turn ends, or stop passing',
    run: press('[data-key="Pass turn"], [data-key="Stop passing"]'),
  },
  { keys: ['a'], shown: 'A', does: 'Attack with everything', run: press('[data-key="All attack"]') },
  {
    keys: ['y', 'n'],
    shown: 'Y, N',
    does: 'Yes, no',
    run: (root, key) => press(`[data-answer="${key === 'y' ? 'yes' : 'no'}"]`)(root, key),
  },
  {
    keys: [...'0123456789'],
    shown: '0 to 9',
    does: 'Take that number, mode or trigger',
    run: (root, key) => press(`[data-digit="${key}"]`)(root, key),
  },
  {
    keys: ['escape'],
    shown: 'Esc',
    does: 'Cancel the spell, or clear the attack or block',
    run: press('.prompt [data-key="Cancel"], .prompt [data-key="Clear"]'),
  },
  { keys: ['z'], shown: 'Z', does: 'Undo', run: press('[data-key="Undo"]') },
  { keys: ['h'], shown: 'H', does: 'Hint', run: press('[data-key="Hint"]') },
  { keys: ['w'], shown: 'W', does: 'Open the enlarged card in the workshop', run: press('.dock a') },
  {
    keys: ['i'],
    shown: 'I',
    does: 'Switch between the log and the AI panel',
    run: press('.tabs [aria-pressed="false"]'),
  },
  {
    keys: ['arrowleft', 'arrowright'],
    shown: '← →',
    does: 'Go through your choices (Enter takes one), or through a replay',
    run: sideways,
  },
  {
    keys: ['arrowup', 'arrowdown'],
    shown: '↑ ↓',
    does: 'Go through every card, to read it',
    run: (root, key) => cycle(root, ['.piece, .tray li[tabindex]'], key === 'arrowup' ? -1 : 1),
  },
  { keys: ['?'], shown: '?', does: 'Show this list', run: showShortcuts },
];

export function showShortcuts() {
  const rows = SHORTCUTS.map(({ shown, does }) =>
    h('tr', '', h('th', { scope: 'row' }, h('kbd', '', shown)), h('td', '', does)),
  );
  openDialog('Keyboard shortcuts', h('table', 'list', rows));
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function listenForKeys(root, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const key = event.key.toLowerCase();
    const target = /** @type {Element} */ (event.target);
    const isModified = event.altKey || ((event.ctrlKey || event.metaKey) && key !== 'z');
    const isTaken = target.matches('input, select, textarea') || (key === ' ' && target.matches('button, summary'));
    const isScrolling = key.startsWith('arrow') && target.matches('.log');
    if (isModified || isTaken || isScrolling || document.querySelector('dialog[open], .menu')) return;
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
    if (!shortcut) return;
    event.preventDefault();
    // A key that is held down must not pass a whole turn.
    if (!event.repeat || key.startsWith('arrow')) shortcut.run(root, key);
  };
  document.addEventListener('keydown', onKey, { signal });
  // A click leaves the focus nowhere, so that Space passes instead of pressing the same button again.
  const onClick = (/** @type {MouseEvent} */ event) => {
    const focused = document.activeElement;
    if (
      event.detail > 0 &&
      focused instanceof HTMLElement &&
      focused.matches('.table button, .table summary, .table [type="checkbox"]')
    )
      focused.blur();
  };
  document.addEventListener('click', onClick, { signal });
}
