// One card on the workbench: its text, its faults, its preview, and what can be done with it.

import { get, path, post, Refusal, request } from '../api.js';
import { drawBack, drawCard } from '../card/card.js';
import { recentTables, startTable } from '../lobby/tables.js';
import { onReload } from '../server.js';
import { preferredDelay } from '../table/settings.js';
import { button, debounced, guarded } from '../ui/controls.js';
import { confirmThen } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { withCode } from '../ui/format.js';
import { diagnosticList, runCases } from '../ui/reports.js';
import { toast } from '../ui/toast.js';
import { CodeEditor } from './code.js';
import { Draft, EXAMPLES } from './draft.js';
import { phrasebook } from './phrasebook.js';

/** @import { Check, State } from '../types.js' */

const MOST_PREVIEWS = 12;

/** The newest table at which a person is playing. @param {AbortSignal} signal */
async function gameInProgress(signal) {
  for (const { secret } of recentTables()) {
    /** @type {State | null} */
    const state = await get(path`seats/${secret}`, signal).catch((error) =>
      error instanceof Refusal ? null : Promise.reject(error),
    );
    if (state?.status === 'playing' && state.seat !== null && state.mode !== 'replay') return secret;
  }
  return null;
}

export class Bench {
  header = h('header', 'column');
  faults = h('div', { class: 'faults column', role: 'status' });
  preview = h('div', 'preview');
  actions = h('div', 'column');
  cases = h('div', 'column');
  /** @type {string | null} */
  #game = null;

  /** @param {string} name @param {AbortSignal} signal */
  constructor(name, signal) {
    this.signal = signal;
    this.draft = new Draft(name);
    this.check = debounced((run) => this.#check(run), signal);
    this.editor = new CodeEditor((text) => {
      this.draft.edit(text);
      this.#drawControls();
      this.check();
    });
    this.editor.input.addEventListener('keydown', (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.key !== 's') return;
      event.preventDefault();
      guarded(() => this.#saveAndShow())();
    });
    this.phrasebook = phrasebook((line) => this.#replace(`${this.draft.text.trimEnd()}\n  ${line}\n`));
    this.elements = [
      h('section', 'bench column', this.header, this.editor.element, this.faults, this.phrasebook),
      h('aside', 'proof column', this.preview, this.actions, this.cases),
    ];
  }

  async open() {
    this.#game = await gameInProgress(this.signal);
    await this.#load();
    onReload(
      guarded(() => this.#load()),
      this.signal,
    );
  }

  async #load() {
    await this.draft.load(this.signal);
    this.#show();
  }

  #show() {
    this.editor.text = this.draft.text;
    this.#drawControls();
    this.check();
  }

  /** @param {AbortSignal} run */
  async #check(run) {
    /** @type {Check} */
    const { format, cards, diagnostics } = await post('workshop/check', { text: this.draft.text }, run);
    this.editor.annotate(diagnostics, format === 'script');
    this.phrasebook.hidden = format !== 'script';
    const faces = cards.flatMap(({ card, playable }) => (card ? [{ ...card, playable }] : [])).slice(0, MOST_PREVIEWS);
    fill(this.preview, faces.length ? faces.map(drawCard) : drawBack());
    const faults = diagnostics.map(({ line, severity, message }) =>
      button([line > 0 && h('b', '', `Line ${line}: `), ...withCode(message)], () => this.editor.goTo(line), {
        class: `problem ${severity}`,
      }),
    );
    const problems = faults.length
      ? []
      : cards.flatMap(({ problem }) => (problem ? [h('p', 'problem error', problem)] : []));
    const isGood = cards.length > 0 && cards.every(({ playable }) => playable);
    const script = cards.map((card) => card.script).join('\n');
    const convert = button('Edit as a script', () => this.#replace(script), { class: 'button small' });
    fill(
      this.faults,
      faults,
      problems,
      isGood && h('p', 'good', `Every line is understood${format === 'script' ? '' : ', as rules text'}.`),
      format !== 'script' && script && [h('pre', '', script), h('div', '', convert)],
    );
  }

  /** @param {string} text */
  #replace(text) {
    this.draft.edit(text);
    this.#show();
  }

  #revert() {
    this.draft.revert();
    this.#show();
  }

  /** Puts the text in the pool, unless it is there already. @returns {Promise<string>} The card's name. */
  async #save() {
    const { draft } = this;
    if (draft.stored && !draft.isEdited) return draft.name;
    const { text } = draft;
    /** @type {Check} */
    const { cards, paths } = await post('workshop/save', { text });
    const names = cards.flatMap(({ card }) => (card ? [card.name] : []));
    toast(`Saved ${paths?.join(', ')}`);
    if (draft.text === text) draft.revert();
    if (names.includes(draft.name)) await this.#load();
    return names.includes(draft.name) ? draft.name : names[0];
  }

  async #saveAndShow() {
    location.hash = path`#/workshop/${await this.#save()}`;
  }

  async #test() {
    const card = await this.#save();
    history.replaceState(null, '', path`#/workshop/${card}`);
    await startTable({ test: { card }, delay: preferredDelay() });
  }

  /** @param {string} secret */
  async #carryOn(secret) {
    await this.#save();
    await post(path`seats/${secret}`, { do: 'carry_over' });
    location.hash = path`#/seat/${secret}`;
  }

  #remove() {
    const remove = async () => {
      await request('DELETE', path`workshop/cards/${this.draft.name}`);
      this.draft.revert();
      location.hash = '#/workshop';
    };
    confirmThen(
      `Remove your ${this.draft.name}?`,
      h('p', '', 'Its file is deleted. If the card is bundled too, that version comes back.'),
      'Remove',
      remove,
    );
  }

  #drawControls() {
    const { name, stored, isEdited, isInConflict, text } = this.draft;
    const quiet = { class: 'button small quiet' };
    const isExample = !name && (!text.trim() || Object.values(EXAMPLES).includes(text));
    const isRulesExample = text === EXAMPLES.rules_text;
    fill(
      this.header,
      h(
        'div',
        'row',
        h('h1', '', name || 'A new card'),
        isEdited && h('span', 'tag', 'not saved'),
        h(
          'span',
          { class: 'muted grow source', title: stored?.source },
          stored ? stored.source : 'Write a script, or paste a card’s rules text.',
        ),
        isExample &&
          button(
            isRulesExample ? 'Show a script' : 'Show rules text',
            () => this.#replace(isRulesExample ? EXAMPLES.script : EXAMPLES.rules_text),
            quiet,
          ),
        isEdited && button('Revert', () => this.#revert(), quiet),
        stored?.own && button('Remove', () => this.#remove(), quiet),
      ),
      isInConflict &&
        stored &&
        h(
          'div',
          'problem warning row spread',
          'The card’s file has changed since you began editing.',
          button('Load the file', () => this.#revert(), { class: 'button small' }),
        ),
      !isEdited && diagnosticList(stored?.diagnostics ?? []),
    );
    const game = this.#game;
    fill(
      this.actions,
      button('Save', () => this.#saveAndShow(), {
        class: 'button primary',
        disabled: Boolean(stored) && !isEdited,
        title: 'Ctrl+S',
      }),
      button('Try it on a test table', () => this.#test()),
      game && button('Carry on your game with it', () => this.#carryOn(game)),
      stored && button('Run its cases', async () => runCases(this.cases, { card: await this.#save() }, this.signal)),
    );
  }
}
