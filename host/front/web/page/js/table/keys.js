// Keyboard shortcuts. Most press a control that is on the screen, so they work exactly when it does.

import { openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';

/** @typedef {{ keys: string[], shown: string, does: string, run: (root: HTMLElement, key: string) => void }} Shortcut */

const CHOICES = [
  '.tray [data-option]',
  '.held[tabindex="0"]',
  '.piece[tabindex="0"]:not(.held, [data-role="mana"])',
  '.prompt-controls button:enabled',
];
const SIDEBOARD_LISTS = '.sideboarding .deck-list';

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
  const list = root.querySelectorAll(SIDEBOARD_LISTS)[Number(isForward)];
  if (list) list.querySelector('button')?.focus();
  else if (step instanceof HTMLElement) step.click();
  else cycle(root, CHOICES, isForward ? 1 : -1);
}

/** @type {Shortcut['run']} */
function upOrDown(root, key) {
  const list = document.activeElement?.closest(SIDEBOARD_LISTS) ?? root.querySelector(SIDEBOARD_LISTS);
  const by = key === 'arrowup' ? -1 : 1;
  if (list instanceof HTMLElement) cycle(list, ['button'], by);
  else cycle(root, ['.piece, .tray li[tabindex]'], by);
}

/** Where there is a number to type, the first digit begins it afresh. @type {Shortcut['run']} */
function digit(root, key) {
  const input = root.querySelector('.prompt .number');
  if (!(input instanceof HTMLInputElement)) return press(`[data-digit="${key}"]`)(root, key);
  input.focus();
  input.value = '';
  input.value = key;
  input.dispatchEvent(new Event('input'));
}

/** Whether the key is the focused control's own. @param {Element} target @param {string} key */
function isTaken(target, key) {
  if (target.matches('.prompt input:not(.naming)'))
    return key.startsWith('arrow') || (target.matches('.number') && /^\d$/.test(key));
  if (target.matches('.log')) return key.startsWith('arrow');
  return target.matches('input:not(.ending *), select, textarea');
}

/** @type {Shortcut[]} */
const SHORTCUTS = [
  {
    keys: [' ', 'p'],
    shown: 'Space or P',
    does: 'Press the bright button: pass, resolve, keep, confirm',
    run: (root, key) =>
      press(root.querySelector('.ending:not([hidden])') ? '.ending .primary' : '.prompt .primary')(root, key),
  },
  {
    keys: ['e'],
    shown: 'E',
    does: 'Pass until the turn ends, or stop passing',
    run: press('[data-key="Pass turn"], [data-key="Stop passing"]'),
  },
  { keys: ['r'], shown: 'R', does: 'Resolve all that is on the stack', run: press('[data-key="Resolve all"]') },
  {
    keys: ['s'],
    shown: 'S',
    does: 'Give alike triggers the same answer',
    run: press('[data-key="Same for all"]'),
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
    does: 'Take that mode or trigger, or type a number: X, or how many of a pile',
    run: digit,
  },
  {
    keys: ['escape'],
    shown: 'Esc',
    does: 'Cancel the spell, clear the attack or block, or stop resolving',
    run: press('.prompt :is([data-key="Cancel"], [data-key="Clear"], [data-key="Stop"])'),
  },
  { keys: ['f'], shown: 'F', does: 'In sideboarding, play first or not', run: press('[data-key="Play first"]') },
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
    does: 'Go through your choices (Enter takes one), through a replay, or between deck and sideboard',
    run: sideways,
  },
  {
    keys: ['arrowup', 'arrowdown'],
    shown: '↑ ↓',
    does: 'Go through every card, to read it',
    run: upOrDown,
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
    const isModified = event.altKey || ((event.ctrlKey || event.metaKey) && key !== 'z');
    if (
      isModified ||
      isTaken(/** @type {Element} */ (event.target), key) ||
      document.querySelector('dialog[open], .menu')
    )
      return;
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
    if (!shortcut) return;
    // On its way up too, which is when Space would press the focused button.
    event.preventDefault();
    // A key that is held down must not pass a whole turn.
    if (event.type === 'keydown' && (!event.repeat || key.startsWith('arrow'))) shortcut.run(root, key);
  };
  document.addEventListener('keydown', onKey, { signal });
  document.addEventListener('keyup', onKey, { signal });
  // A click leaves the focus nowhere, so that no control takes the keys that follow.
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
