// Keeps a click or a key from answering a question that the player hasn't seen.
//
// Every answer, from the keyboard too, is a click on a control. For a moment after a question appears, one counts
// only if the pointer has travelled to it since. A double click, a second tap and a held key then all do nothing.

/** @import { Seat } from './seat.js' */

const ANSWERS = ':is(.prompt, .tray, .ending) button, .ending label, .piece';
/** Milliseconds: longer than a double click, and less than it takes to read and react. */
const GLANCE = 450;
/** Someone who drums on a key isn't looking, so the next press counts only after a pause this long. */
const PAUSE = 250;
/** Pixels: more than a hand shakes. */
const TRAVEL = 24;

/** @type {{ x: number, y: number } | null} */
let pointer = null;
for (const type of /** @type {const} */ (['pointermove', 'pointerdown']))
  addEventListener(type, ({ x, y }) => (pointer = { x, y }), { capture: true });

export class Attention {
  #question = '';
  #seenAt = 0;
  /** Where the pointer was when the question appeared. */
  #origin = pointer;

  /** @param {Seat} seat @param {HTMLElement} board */
  constructor(seat, board) {
    this.seat = seat;
    board.addEventListener('click', (event) => this.#judge(event, board), { capture: true });
    const dropRepeat = (/** @type {KeyboardEvent} */ event) => {
      if (!event.repeat || event.key !== 'Enter') return;
      event.preventDefault();
      event.stopPropagation();
    };
    document.addEventListener('keydown', dropRepeat, { capture: true, signal: seat.signal });
  }

  update() {
    const { decision, status, match } = this.seat.state;
    const question = JSON.stringify([decision?.id, status, match.game, this.seat.unconfirmed !== null]);
    if (question === this.#question) return;
    [this.#question, this.#seenAt, this.#origin] = [question, performance.now() + GLANCE, pointer];
  }

  /** @param {MouseEvent} event @param {HTMLElement} board */
  #judge(event, board) {
    const [control, now, origin] = [
      /** @type {Element} */ (event.target).closest(ANSWERS),
      performance.now(),
      this.#origin,
    ];
    if (!control || now >= this.#seenAt || this.#goesOn(control)) return;
    const isAimed = event.detail > 0 && (!origin || Math.hypot(event.x - origin.x, event.y - origin.y) > TRAVEL);
    if (isAimed) {
      this.#seenAt = now;
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    this.#seenAt = Math.max(this.#seenAt, now + PAUSE);
    board.querySelector('.prompt')?.animate({ boxShadow: ['0 0 0 4px var(--accent)', 'none'] }, GLANCE);
  }

  /** Taking one more from a pile answers nothing new, and nor does stopping a run of answers. @param {Element} control */
  #goesOn(control) {
    const [first] = control.getAttribute('data-ids')?.split(' ') ?? [];
    return this.seat.taking?.ids.includes(first) || control.matches('[data-key="Stop"]');
  }
}
