import { withSymbols } from '../card/mana.js';
import { h } from '../ui/dom.js';

/** @import { LogLine } from '../types.js' */

/** The game's log. Lines that stay aren't redrawn, so a screen reader says only the new ones. */
export class Log {
  element = h('div', { class: 'log', role: 'log', 'aria-label': 'Game log', tabindex: 0 });
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();
  #isFollowing = true;

  constructor() {
    const { element } = this;
    element.addEventListener('scroll', () => {
      this.#isFollowing = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
    });
    new ResizeObserver(() => this.#follow()).observe(element);
  }

  /** @param {LogLine[]} lines */
  update(lines) {
    const wanted = new Map(lines.map((line) => [`${line.n} ${line.text}`, line]));
    for (const [key, element] of this.#shown) {
      if (wanted.has(key)) continue;
      element.remove();
      this.#shown.delete(key);
    }
    /** @type {HTMLElement | null} */
    let last = null;
    for (const [key, { kind, text }] of wanted) {
      const element = this.#shown.get(key) ?? h('p', `log-${kind}`, withSymbols(text));
      if (!element.parentNode) this.element.insertBefore(element, last ? last.nextSibling : this.element.firstChild);
      this.#shown.set(key, element);
      last = element;
    }
    this.#follow();
  }

  #follow() {
    requestAnimationFrame(() => this.#isFollowing && this.element.scrollTo(0, this.element.scrollHeight));
  }
}
