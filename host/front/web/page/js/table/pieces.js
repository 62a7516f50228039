import { describe } from '../card/parts.js';
import { workshopAddress, zoomable } from '../card/zoom.js';
import { button, guarded } from '../ui/controls.js';
import { openMenu } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { click, CLICKABLE, isHinted, roleOf } from './clicks.js';

/** @import { Child } from '../ui/dom.js' */
/** @import { Face } from '../types.js' */
/** @import { Seat } from './seat.js' */

/**
 * Shows on an element how its objects stand in the open decision.
 * @param {HTMLElement} element
 * @param {Seat} seat
 * @param {string[]} ids Objects that are alike; a click takes one.
 * @param {string} description
 */
export function mark(element, seat, ids, description) {
  const role = roleOf(seat, ids);
  Object.assign(element.dataset, { ids: ids.join(' '), role });
  element.toggleAttribute('data-hinted', isHinted(seat, ids));
  element.tabIndex = role in CLICKABLE ? 0 : -1;
  element.ariaLabel = [ids.length > 1 && `${ids.length} times`, description, CLICKABLE[role]]
    .filter(Boolean)
    .join(', ');
}

/** A button that stands for the objects that `mark` names. @param {Seat} seat @param {string} kind Its class. */
export function pieceButton(seat, kind) {
  const element = h('button', { type: 'button', class: `piece ${kind}` });
  element.addEventListener(
    'click',
    guarded((event) => click(seat, element.dataset.ids?.split(' ') ?? [], element, event.shiftKey)),
  );
  return element;
}

/** The cards of one zone as buttons. An element lasts as long as its object, and is redrawn only when that changes. */
export class Pieces {
  /** @type {Map<string, { element: HTMLButtonElement, face: Face, drawn: string }>} */
  #known = new Map();

  /** @param {Seat} seat @param {string} kind */
  constructor(seat, kind) {
    this.seat = seat;
    this.kind = kind;
  }

  /** @param {string[]} ids @param {Face} face @param {() => Child} draw @param {string} detail Whatever else `draw` shows. */
  get(ids, face, draw, detail = '') {
    const piece = this.#known.get(ids[0]) ?? this.#create(ids[0], face);
    const drawn = JSON.stringify([face, ids.length, detail]);
    if (drawn !== piece.drawn) fill(piece.element, draw());
    Object.assign(piece, { face, drawn });
    mark(piece.element, this.seat, ids, [describe(face), detail].filter(Boolean).join(', '));
    piece.element.ariaDescription = [face.cost, ...face.text].join(' ');
    return piece.element;
  }

  /** Forgets the elements that are no longer shown. */
  sweep() {
    for (const [id, { element }] of this.#known) if (!element.parentNode) this.#known.delete(id);
  }

  /** @param {string} id @param {Face} face */
  #create(id, face) {
    const piece = { element: pieceButton(this.seat, this.kind), face, drawn: '' };
    zoomable(piece.element, () => piece.face);
    piece.element.addEventListener('contextmenu', (event) => {
      const address = workshopAddress(piece.face);
      if (!address) return;
      event.preventDefault();
      const open = () =>
        openMenu(piece.element, [button(`Edit ${piece.face.name} in the workshop`, () => (location.hash = address))]);
      // Where the event comes with the press, the release would dismiss the menu.
      if (event.buttons) addEventListener('pointerup', () => setTimeout(open), { once: true });
      else open();
    });
    this.#known.set(id, piece);
    return piece;
  }
}
