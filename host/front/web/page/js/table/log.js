import { withSymbols } from '../card/mana.js';
import { zoomable } from '../card/zoom.js';
import { h } from '../ui/dom.js';

/** @import { Face, State } from '../types.js' */

/** The game's log. Lines that stay aren't redrawn, so a screen reader says only the new ones. */
export class Log {
  element = h('div', { class: 'log', role: 'log', 'aria-label': 'Game log', tabindex: 0 });
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();
  /** @type {Map<string, Face>} Every card seen so far, by name. */
  #faces = new Map();
  #isFollowing = true;

  constructor() {
    const { element } = this;
    let top = 0;
    element.addEventListener('scroll', () => {
      // More lines may have come since the log scrolled itself, so only a scroll upwards lets go of the end.
      const isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
      this.#isFollowing = isAtEnd || (this.#isFollowing && element.scrollTop >= top);
      top = element.scrollTop;
    });
    new ResizeObserver(() => this.#follow()).observe(element);
  }

  /** @param {State} state */
  update({ log, players, stack }) {
    const zones = players.flatMap(({ hand, battlefield, graveyard, exile }) => [hand, battlefield, graveyard, exile]);
    for (const face of [...stack.map(({ card }) => card), ...zones.flat()])
      if (face.name) this.#faces.set(face.name, face);
    const names = [...this.#faces.keys()].sort((a, b) => b.length - a.length);
    const wanted = new Map(log.map((line) => [`${line.n} ${line.text}`, line]));
    for (const [key, element] of this.#shown) {
      if (wanted.has(key)) continue;
      element.remove();
      this.#shown.delete(key);
    }
    /** @type {HTMLElement | null} */
    let last = null;
    for (const [key, { kind, text }] of wanted) {
      const element = this.#shown.get(key) ?? h('p', `log-${kind}`, this.#withCards(text, names));
      if (!element.parentNode) this.element.insertBefore(element, last ? last.nextSibling : this.element.firstChild);
      this.#shown.set(key, element);
      last = element;
    }
    this.#follow();
  }

  /**
   * A line in which each card's name can be pointed at.
   * @param {string} text
   * @param {string[]} names Longest first.
   * @returns {(Node | string | null)[]}
   */
  #withCards(text, names) {
    const name = names.find((candidate) => text.includes(candidate));
    if (!name) return withSymbols(text);
    const card = () => zoomable(h('b', '', name), () => /** @type {Face} */ (this.#faces.get(name)));
    return text.split(name).flatMap((part, index) => [index ? card() : null, ...this.#withCards(part, names)]);
  }

  #follow() {
    requestAnimationFrame(() => this.#isFollowing && this.element.scrollTo(0, this.element.scrollHeight));
  }
}
