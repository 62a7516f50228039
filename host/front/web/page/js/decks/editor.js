// The deck editor: a search of the pool, beside the deck that is being changed.

import { at, get, path, post, Refusal, remove } from '../api.js';
import { drawCard } from '../card/card.js';
import { zoomable } from '../card/zoom.js';
import { chooseDeck, renameChosenDeck } from '../lobby/setup.js';
import { onReload } from '../server.js';
import { button, guarded, iconButton, segmented, select, textInput } from '../ui/controls.js';
import { confirmThen } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { download } from '../ui/files.js';
import { plural } from '../ui/format.js';
import { freeName } from '../ui/names.js';
import { diagnosticList } from '../ui/reports.js';
import { toast } from '../ui/toast.js';
import { manaCurve } from './curve.js';
import { adoptOldDraft, areAlike, cardsOf, drafts, dropDraft, keepDraft } from './drafts.js';
import { listDecks, openList, saveDeck, titleOf } from './import.js';
import { adjust, deckList, sizeOf } from './list.js';
import { cardSearch } from './search.js';

/** @import { Deck, DeckSummary, Entry, Face } from '../types.js' */
/** @import { View } from '../view.js' */
/** @import { Draft } from './drafts.js' */
/** @typedef {'main' | 'sideboard'} Part */

const QUIET = { class: 'button quiet' };

/** @param {Draft} draft */
function asText({ main, sideboard }) {
  const lines = (/** @type {Entry[]} */ entries) =>
    entries.map(({ count, card }) => `${count} ${card.name}\n`).join('');
  return `Deck\n${lines(main)}${sideboard.length ? `\nSideboard\n${lines(sideboard)}` : ''}`;
}

/** @param {string} name */
const open = (name) => (location.hash = path`#/decks/${name}`);

/** @param {string} name @param {AbortSignal} signal @returns {Promise<[DeckSummary[], Deck | null]>} */
const fetchDecks = (name, signal) =>
  Promise.all([listDecks(signal), name ? get(at('decks/{name}', name), signal) : null]);

class DeckPanel {
  element = h('aside', 'panel deck-panel column');
  mark = h('span', { class: 'tag unsaved', role: 'status' }, 'Unsaved changes');
  /** @type {Part} */
  part = 'main';

  /** @param {DeckSummary[]} decks @param {Deck | null} stored @param {AbortSignal} signal */
  constructor(decks, stored, signal) {
    this.decks = decks;
    this.stored = stored;
    this.signal = signal;
    this.name = stored?.file?.name ?? '';
    this.saved = this.#asSaved();
    adoptOldDraft(this.name);
    this.draft = drafts().findLast((draft) => this.#isCurrent(draft)) ?? this.saved;
    this.revert = button('Revert', () => this.#discard(this.draft), QUIET);
    this.draw();
  }

  get isUnsaved() {
    return !areAlike(this.draft, this.saved);
  }

  /** The file that a save replaces. A deck that isn't the user's is copied. */
  get own() {
    const file = this.stored?.file;
    return file?.own ? { name: file.name, version: file.version } : undefined;
  }

  /** @returns {Draft} */
  #asSaved() {
    const { stored, decks } = this;
    const summary = decks.find(({ name }) => name === this.name);
    return {
      id: '',
      deck: this.name,
      version: this.own?.version ?? null,
      source: stored && (this.own || stored.list_faults.length) ? stored.source : '',
      name: this.own && stored ? stored.name : freeName(decks, summary ? `My ${titleOf(summary)}` : 'New deck'),
      main: stored?.main ?? [],
      sideboard: stored?.sideboard ?? [],
    };
  }

  /** @param {Draft} draft */
  #isCurrent(draft) {
    return draft.deck === this.name && draft.version === this.saved.version;
  }

  /** Follows the saved deck, unless there are changes here that it would hide. */
  async refresh() {
    const decks = await listDecks(this.signal);
    const isThere = decks.some(({ name }) => name === this.name);
    const stored = isThere ? await get(at('decks/{name}', this.name), this.signal) : this.stored;
    const shown = () => JSON.stringify([this.decks, this.draft]);
    const before = shown();
    this.decks = decks;
    if (!this.isUnsaved) {
      this.stored = stored;
      this.draft = this.saved = this.#asSaved();
    }
    // Drawing again would move the caret of someone who is typing a name.
    if (shown() !== before || !this.isUnsaved) this.draw();
  }

  /** @param {Partial<Draft>} changes */
  #edit(changes) {
    this.draft = keepDraft(this.draft, changes);
    if (!this.isUnsaved) dropDraft(this.draft);
    this.#drawMark();
  }

  /** @param {Face} card @param {number} by @param {Part} where */
  change(card, by, where = this.part) {
    this.#edit({ [where]: adjust(this.draft[where], card, by) });
    this.draw();
  }

  /** @param {Draft} draft */
  #discard(draft) {
    const text = h('p', '', `The unsaved changes to “${draft.name}” will be lost.`);
    confirmThen('Discard the changes?', text, 'Discard', () => {
      dropDraft(draft);
      if (draft.id === this.draft.id) this.draft = this.saved;
      this.draw();
      return this.refresh();
    });
  }

  /** @param {(savedName: string) => unknown} then */
  async #save(then) {
    const { draft, own } = this;
    const list = { name: draft.name, text: draft.source, cards: cardsOf(draft) };
    const finish = (/** @type {string} */ savedName) => {
      dropDraft(draft);
      // What was changed while the save was under way is offered as a draft.
      this.draft = this.saved;
      return then(savedName);
    };
    try {
      const savedName = await saveDeck({ ...list, replaces: own });
      if (own) renameChosenDeck(own.name, savedName);
      await finish(savedName);
    } catch (error) {
      const decks = own && error instanceof Refusal && error.status === 409 && (await listDecks(this.signal));
      if (!decks || decks.some(({ name, version }) => name === own.name && version === own.version)) throw error;
      const name = freeName(decks, draft.name.trim());
      const text = `“${this.saved.name}” has been changed or deleted since you opened it, perhaps in another tab. That is left as it is, and yours can be saved as “${name}”.`;
      confirmThen('Changed elsewhere', h('p', '', text), 'Save as a copy', async () =>
        finish(await saveDeck({ ...list, name })),
      );
    }
  }

  /** @param {string} savedName */
  #reopen = (savedName) => (savedName === this.name ? this.refresh() : open(savedName));

  /** @param {string} savedName */
  #play(savedName) {
    chooseDeck(0, savedName);
    location.hash = '#/';
  }

  #delete() {
    const text = h('p', '', `The file of “${this.saved.name}” will be deleted. This can’t be undone.`);
    confirmThen('Delete the deck?', text, 'Delete', async () => {
      await remove(at('decks/{name}', this.name, { version: this.saved.version ?? '' }));
      dropDraft(this.draft);
      toast(`Deleted ${this.saved.name}`);
      open('');
    });
  }

  /** The list as it is written, with the changes made so far. */
  async #source() {
    const { name, source } = this.draft;
    if (!this.draft.main.length || (source && !this.isUnsaved)) return source;
    return (await post('decks/parse', { name, text: source, cards: cardsOf(this.draft) }, this.signal)).source;
  }

  async #export() {
    // A list with lines that weren't understood holds more than its cards show.
    const isPlain = !this.stored?.list_faults.length;
    download(`${this.draft.name}.txt`, isPlain ? asText(this.draft) : await this.#source());
  }

  async #editText() {
    const { draft, own } = this;
    const onSaved = (/** @type {string} */ savedName) => {
      if (own) renameChosenDeck(own.name, savedName);
      dropDraft(draft);
      this.draft = this.saved;
      return this.#reopen(savedName);
    };
    const text = draft.main.length && !draft.source ? asText(draft) : await this.#source();
    openList('Edit the list', { name: draft.name, text, replaces: own }, onSaved, this.signal);
  }

  /** Drafts that aren't shown: another tab's, an earlier version's, and those of decks that are gone. */
  #otherDrafts() {
    const isOrphan = (/** @type {Draft} */ { deck }) => !this.name && !this.decks.some(({ name }) => name === deck);
    const others = drafts().filter((draft) => draft.deck === this.name || isOrphan(draft));
    const offer = (/** @type {Draft} */ draft) => {
      const isCurrent = this.#isCurrent(draft);
      const take = () => {
        const copy = { deck: '', version: null, name: freeName(this.decks, draft.name) };
        const taken = isCurrent ? draft : keepDraft(draft, copy);
        if (!this.#isCurrent(taken)) return open('');
        this.draft = taken;
        return this.draw();
      };
      const what = isCurrent ? 'Other unsaved changes' : 'Unsaved changes to an earlier version';
      return h(
        'div',
        'problem warning row wrap other-draft',
        h('span', 'grow', `${what}: “${draft.name}”, ${plural(sizeOf(draft.main), 'card')}.`),
        button(isCurrent ? 'Open them' : 'Open as a new deck', take, { class: 'button small' }),
        button('Discard…', () => this.#discard(draft), { class: 'button small' }),
      );
    };
    return others.filter((draft) => draft.id !== this.draft.id && !areAlike(draft, this.draft)).map(offer);
  }

  /** @param {Face} card */
  #lineTools(card) {
    const other = this.part === 'main' ? 'sideboard' : 'main';
    const move = () => [this.change(card, -1), this.change(card, 1, other)];
    return [
      iconButton('plus', `One more ${card.name}`, () => this.change(card, 1)),
      iconButton('minus', `One fewer ${card.name}`, () => this.change(card, -1)),
      iconButton('swap', `Move one ${card.name} to the ${other === 'main' ? 'deck' : other}`, move),
    ];
  }

  #drawMark() {
    this.mark.hidden = this.revert.disabled = !this.isUnsaved;
  }

  #chooser() {
    const pending = new Set(drafts().map(({ deck }) => deck));
    const all = [['', 'A new deck'], ...this.decks.map((deck) => [deck.name, titleOf(deck)])];
    /** @type {[string, string][]} */
    const others = all
      .filter(([name]) => name !== this.name)
      .map(([name, title]) => [name, pending.has(name) ? `${title} (unsaved changes)` : title]);
    return select('Open a deck', [[this.name, 'Open…'], ...others], this.name, open);
  }

  draw() {
    const { draft, part, stored } = this;
    const scrolled = this.element.querySelector('.deck-list')?.scrollTop ?? 0;
    const list = deckList(
      'Cards',
      draft[part],
      (card) => this.change(card, 1),
      (card) => this.#lineTools(card),
    );
    /** @type {[Part, string][]} */
    const parts = [
      ['main', `Deck (${sizeOf(draft.main)})`],
      ['sideboard', `Sideboard (${sizeOf(draft.sideboard)})`],
    ];
    const unplayable = draft[part].flatMap(({ card }) => (card.playable === false ? [card.name] : []));
    const disabled = !draft.main.length;
    fill(
      this.element,
      h(
        'div',
        'row',
        textInput('Name of the deck', draft.name, (name) => this.#edit({ name }), { class: 'grow', maxlength: 80 }),
        this.#chooser(),
      ),
      this.#otherDrafts(),
      stored && diagnosticList(stored.list_faults.map((fault) => ({ ...fault, path: stored.name }))),
      manaCurve(draft.main),
      h(
        'div',
        'row spread',
        segmented('Part of the deck', parts, part, (value) => [(this.part = value), this.draw()]),
        this.mark,
      ),
      unplayable.length > 0 && h('p', 'problem warning', `Can’t be played: ${unplayable.join(', ')}`),
      list,
      h(
        'div',
        'row end',
        this.own && button('Delete…', () => this.#delete(), QUIET),
        button('Edit as text…', () => this.#editText(), QUIET),
        button('Export', () => this.#export(), { ...QUIET, disabled }),
      ),
      h(
        'div',
        'row end',
        this.revert,
        button('Save', () => this.#save(this.#reopen), { disabled }),
        button('Save and play', () => this.#save(this.#play), { class: 'button primary', disabled }),
      ),
    );
    this.#drawMark();
    list.scrollTop = scrolled;
  }
}

/** @type {View} */
export async function deckEditor(root, name, signal) {
  const panel = new DeckPanel(...(await fetchDecks(name, signal)), signal);
  onReload(
    guarded(() => panel.refresh()),
    signal,
  );
  /** @param {Face} card */
  const result = (card) =>
    zoomable(
      button(drawCard(card), () => panel.change(card, 1), { class: 'piece', 'aria-label': `Add ${card.name}` }),
      () => card,
    );
  const search = cardSearch({ key: 'deck-search', listClass: 'card-grid', isPlayableOnly: true, draw: result }, signal);
  fill(root, h('div', 'deck-editor', search, panel.element));
}
