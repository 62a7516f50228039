import { button, field, guarded, iconButton } from './controls.js';
import { h } from './dom.js';

/** @import { Child } from './dom.js' */

/** Escape, the close button and a click outside all ask to cancel, which a listener may refuse. @param {HTMLDialogElement} dialog */
function dismiss(dialog) {
  if (dialog.dispatchEvent(new Event('cancel', { cancelable: true }))) dialog.close();
}

/** Opens a modal dialog, which removes itself when closed. @param {string} title @param {...Child} content */
export function openDialog(title, ...content) {
  const dialog = h('dialog', { class: 'dialog', 'aria-label': title, onclose: () => dialog.remove() });
  const header = h(
    'header',
    'row spread',
    h('h2', '', title),
    iconButton('close', 'Close', () => dismiss(dialog)),
  );
  dialog.append(h('div', 'dialog-body', header, ...content));
  dialog.addEventListener('mousedown', (event) => {
    if (event.target !== dialog) return;
    // Or the focus would leave a question that this opens.
    event.preventDefault();
    dismiss(dialog);
  });
  // A browser lets its own Escape be refused only once.
  dialog.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
    dismiss(dialog);
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks first, and stays open if the action fails.
 * @param {string} title
 * @param {Child} content
 * @param {string} verb
 * @param {() => unknown} action
 * @param {{ isUnsaved: () => boolean, onDiscard: () => void }} [work] What is typed in it, if that is worth keeping.
 */
export function confirmThen(title, content, verb, action, work) {
  const onsubmit = guarded(async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = 'true';
    try {
      await action();
      dialog.close();
    } finally {
      submit.ariaBusy = null;
    }
  });
  const submit = h('button', 'button primary', verb);
  const cancel = button('Cancel', () => dismiss(dialog));
  const form = h('form', { class: 'column', onsubmit }, content, h('div', 'row end', cancel, submit));
  const dialog = openDialog(title, form);
  const discard = () => [work?.onDiscard(), dialog.close()];
  dialog.addEventListener('cancel', (event) => {
    if (!work?.isUnsaved()) return work?.onDiscard();
    event.preventDefault();
    return confirmThen('Discard it?', h('p', '', 'What you typed has not been saved.'), 'Discard', discard);
  });
  /** @type {HTMLElement} */ (form.querySelector('input, textarea') ?? submit).focus();
}

/** @param {string} title @param {string} suggestion @param {(name: string) => unknown} save */
export function askName(title, suggestion, save) {
  const input = h('input', { value: suggestion, required: true, maxlength: 80 });
  confirmThen(title, field('Name', input), 'Save', () => save(input.value.trim()));
  input.select();
}

/**
 * Opens a menu beside an element. It closes on a choice, on Escape and on a click elsewhere.
 * @param {Element} anchor
 * @param {HTMLElement[]} items
 */
export function openMenu(anchor, items) {
  closeMenus();
  const menu = h('div', { class: 'menu', role: 'menu', popover: 'auto', onclick: () => menu.remove() }, items);
  for (const item of items) item.role = 'menuitem';
  menu.addEventListener('toggle', () => menu.matches(':popover-open') || menu.remove());
  menu.addEventListener('keydown', (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) items.at((items.findIndex((item) => item === event.target) + move) % items.length)?.focus();
  });
  document.body.append(menu);
  menu.showPopover();
  const [from, size] = [anchor.getBoundingClientRect(), menu.getBoundingClientRect()];
  const top = from.bottom + size.height + 8 < innerHeight ? from.bottom + 4 : from.top - size.height - 4;
  menu.style.left = `${Math.max(4, Math.min(from.left, innerWidth - size.width - 4))}px`;
  menu.style.top = `${Math.max(4, top)}px`;
  items[0]?.focus();
}

export function closeMenus() {
  for (const menu of document.querySelectorAll('.menu')) menu.remove();
}
