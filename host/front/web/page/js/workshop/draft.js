import { get, path, Refusal } from '../api.js';
import { recall, remember } from '../ui/storage.js';

/** @import { PoolCard } from '../types.js' */

export const EXAMPLES = {
  script:
    'card Ember Sprite\n  cost 1R\n  type Creature - Faerie\n  size 1/1\n  flying, haste\n  when enters(self): damage(target(any), 1)\n',
  rules_text: 'Tidal Scholar {2}{U}\nCreature — Merfolk Wizard\nWhen Tidal Scholar enters, draw a card.\n2/2\n',
};

/** The text being written for one card. It outlasts a reload, and follows the card's file until it is edited. */
export class Draft {
  /** @type {PoolCard | null} */
  stored = null;
  /** The script that the edits began from. */
  base = '';
  text = '';

  /** @param {string} name Empty for a new card. */
  constructor(name) {
    this.name = name;
    this.key = `card.${name}`;
    Object.assign(this, recall(this.key, {}));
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

  /** @param {AbortSignal} signal */
  async load(signal) {
    try {
      this.stored = this.name ? await get(path`cards/${this.name}`, signal) : null;
    } catch (error) {
      const isGone = error instanceof Refusal && error.status === 404;
      if (!isGone || !this.text) throw error;
      // The card has left the pool, but what is in the editor can still be saved.
      this.stored = null;
      return;
    }
    if (!this.isEdited || this.text === this.saved) this.revert();
  }

  /** @param {string} text */
  edit(text) {
    this.text = text;
    remember(this.key, this.isEdited ? { text, base: this.base } : null);
  }

  revert() {
    this.base = this.saved;
    this.edit(this.saved);
  }
}
