// The large copy of the card under the pointer or the keyboard focus.

import { path } from '../api.js';
import { fill, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { drawCard } from './card.js';

/** @import { Face } from '../types.js' */

const MARGIN = 10;
const floating = h('div', { class: 'zoom floating', popover: 'manual', 'aria-hidden': true });
/** @type {Element | null} */
let zoomed = null;

/** A view can offer a fixed place for it: an element of class `zoom dock`. */
function visibleDock() {
  const dock = document.querySelector('.zoom.dock');
  return dock?.checkVisibility() && !document.querySelector('dialog[open]') ? dock : null;
}

/** @param {Face} face */
function enlarge(face) {
  return face.hidden_face ? [drawCard(face.hidden_face), h('span', 'tag', 'Face down')] : drawCard(face);
}

/** The address of a card's script. A token or a face-down card has none. @param {Face} face */
export const workshopAddress = (face) => (face.token || face.face_down ? null : path`#/workshop/${face.name}`);

/** @param {Face} face */
export function showInDock(face) {
  const [dock, href] = [visibleDock(), workshopAddress(face)];
  const edit =
    href &&
    h('a', { class: 'tag', href, tabindex: -1, title: 'Or press W, or right-click a card' }, icon('edit'), ' Edit');
  if (dock) fill(dock, enlarge(face), edit);
  return dock !== null;
}

/** @param {Element} anchor @param {Face} face */
function show(anchor, face) {
  if (showInDock(face)) return;
  zoomed = anchor;
  fill(floating, enlarge(face));
  document.body.append(floating);
  floating.showPopover();
  const [from, size] = [anchor.getBoundingClientRect(), floating.getBoundingClientRect()];
  const fitsRight = from.right + size.width + 2 * MARGIN < innerWidth;
  const top = from.top + (from.height - size.height) / 2;
  floating.style.left = `${fitsRight ? from.right + MARGIN : Math.max(0, from.left - size.width - MARGIN)}px`;
  floating.style.top = `${Math.max(MARGIN, Math.min(top, innerHeight - size.height - MARGIN))}px`;
}

export function hideZoom() {
  zoomed = null;
  floating.remove();
}

// An element that is removed gets no `pointerleave`.
addEventListener('pointermove', () => zoomed && !zoomed.isConnected && hideZoom());

/**
 * @template {HTMLElement} Anchor
 * @param {Anchor} anchor
 * @param {() => Face} face
 */
export function zoomable(anchor, face) {
  anchor.addEventListener('pointerenter', () => show(anchor, face()));
  anchor.addEventListener('focus', () => anchor.matches(':focus-visible') && show(anchor, face()));
  for (const event of ['pointerleave', 'blur', 'click']) anchor.addEventListener(event, hideZoom);
  return anchor;
}
