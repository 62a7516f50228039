import { at, get, Refusal } from '../api.js';
import { recall, remember } from '../ui/storage.js';

/** @import { PoolCard, Version } from '../types.js' */

export const EXAMPLES = {
  script:
    'card Ember Sprite\n  cost 1R\n  type Creature - Faerie\n  size 1/1\n  flying, haste\n  when enters(self): damage(target(any), 1)\n',
  rules_text: 'Tidal Scholar {2}{U}\nCreature — Merfolk Wizard\nWhen Tidal Scholar enters, draw a card.\n2/2\n',
};

/**
 * Unsaved edits, with the script and the version that they began from.
 * @typedef {{ id?: number, text: string, base: string, version?: Version | null }} Edits
 */

/** @param {string} name @returns {Edits[]} Oldest first. Each tab keeps its own. */
const keptEdits = (name) => [recall(`card.${name}`, /** @type {Edits[]} */ ([]))].flat();

/** @param {string} name */
export const hasUnsavedEdits = (name) => keptEdits(name).length > 0;

/** The text being written for one card. It outlasts a reload, and follows the card's file until it is edited. */
export class Draft {
  /** @type {PoolCard | null} */
  stored = null;
  /** The script that the edits began from, and its version. */
  base = '';
  /** @type {Version | null} */
  version = null;
  text = '';
  #id = Math.random();

  /** @param {string} name Empty for a new card. */
  constructor(name) {
    this.name = name;
  }

  get saved() {
    return this.stored?.script ?? EXAMPLES.script;
  }

  get isEdited() {
    return this.text !== this.base;
  }

  /** The file has changed under the edits. */
  get isInConflict() {
    return this.isEdited && this.base !== this.saved;
  }

  /** Edits that aren't in the editor: to an earlier version, or from another tab. */
  get setAside() {
    return keptEdits(this.name).filter(({ id, text }) => id !== this.#id && text !== this.saved && text !== this.text);
  }

  /** Shows the saved card, or else the latest edits to just that version. @param {AbortSignal} signal */
  async open(signal) {
    const kept = keptEdits(this.name);
    await this.load(signal, kept.length > 0);
    for (const edits of kept) if (edits.text === this.saved) this.discard(edits);
    const isGone = this.name && !this.stored;
    const latest = kept.findLast(({ text, base }) => isGone || (base === this.saved && text !== base));
    if (latest) this.restore(latest);
  }

  /** @param {AbortSignal} signal @param {boolean} hasText */
  async load(signal, hasText = Boolean(this.text)) {
    try {
      this.stored = this.name ? await get(at('cards/{name}', this.name), signal) : null;
    } catch (error) {
      const isGone = error instanceof Refusal && error.status === 404;
      if (!isGone || !hasText) throw error;
      // The card has left the pool, but what is in the editor can still be saved.
      this.stored = null;
      return;
    }
    if (!this.isEdited || this.text === this.saved) this.revert();
    else if (!this.isInConflict) this.version = this.stored?.version ?? null;
  }

  /** @param {string} text */
  edit(text) {
    this.text = text;
    const own = { id: this.#id, text, base: this.base, version: this.version };
    this.#keep(({ id }) => id !== this.#id, this.isEdited ? [own] : []);
  }

  /** Further edits now begin from this text. @param {string} text @param {Version | null} version */
  noteSaved(text, version) {
    [this.base, this.version] = [text, version];
    this.edit(this.text);
  }

  /** Drops the edits in the editor. */
  revert() {
    [this.base, this.version] = [this.saved, this.stored?.version ?? null];
    this.edit(this.saved);
  }

  /** Shows the saved card, and keeps the edits to come back to. */
  putAside() {
    this.#id = Math.random();
    this.revert();
  }

  /** @param {Edits} edits */
  restore(edits) {
    this.putAside();
    this.discard(edits);
    if (edits.base !== this.base) [this.base, this.version] = [edits.base, edits.version ?? null];
    this.edit(edits.text);
  }

  /** @param {Edits} edits */
  discard({ id, text }) {
    this.#keep((other) => other.id !== id || other.text !== text, []);
  }

  /** @param {(edits: Edits) => boolean} stays @param {Edits[]} added */
  #keep(stays, added) {
    const kept = [...keptEdits(this.name).filter(stays), ...added];
    remember(`card.${this.name}`, kept.length ? kept : null);
  }
}
