// One card on the workbench: its text, its faults, its preview, and what can be done with it.

import { at, path, post, Refusal, remove } from '../api.js';
import { drawBack, drawCard } from '../card/card.js';
import { startTable } from '../lobby/tables.js';
import { onReload } from '../server.js';
import { preferredDelay } from '../table/settings.js';
import { button, debounced, guarded } from '../ui/controls.js';
import { confirmThen } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { withCode } from '../ui/format.js';
import { runCases } from '../ui/reports.js';
import { toast } from '../ui/toast.js';
import { CodeEditor } from './code.js';
import { Draft, EXAMPLES } from './draft.js';
import { gamesInProgress } from './games.js';
import { phrasebook } from './phrasebook.js';

/** @import { Version } from '../types.js' */
/** @import { Edits } from './draft.js' */
/** @typedef {(card: string) => unknown} Then */

const MOST_PREVIEWS = 12;

/** @param {{ severity: string }} diagnostic */
const isError = ({ severity }) => severity === 'error';
/** @param {string} file A path, of which a person needs only the end. */
const fileName = (file) => file.split(/[\\/]/).at(-1) ?? file;

export class Bench {
  header = h('header', 'column');
  faults = h('div', { class: 'faults column', role: 'status' });
  preview = h('div', 'preview');
  actions = h('div', 'column');
  cases = h('div', 'column');
  /** @type {{ game?: string, test?: string }} */
  #games = {};

  /** @param {string} name @param {() => void} onChange When it comes to have unsaved edits, or none. @param {AbortSignal} signal */
  constructor(name, onChange, signal) {
    this.signal = signal;
    this.onChange = onChange;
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
    this.#games = await gamesInProgress(this.signal);
    await this.draft.open(this.signal);
    this.#show();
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
    const isGood = cards.length > 0 && cards.every(({ playable }) => playable) && !diagnostics.some(isError);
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

  /** @param {() => void} change A change to the draft that isn't typing. */
  #change(change) {
    change();
    this.#show();
  }

  /** @param {string} text @param {() => void} discard */
  #askToDiscard(text, discard) {
    confirmThen('Discard these unsaved edits?', h('pre', 'discarded', text), 'Discard', () => this.#change(discard));
  }

  /**
   * Puts the text in the pool, unless it is there already. What it would replace unseen is asked about first.
   * @param {Then} then Gets the card's name.
   */
  async #save(then) {
    const { draft } = this;
    if (draft.stored && !draft.isEdited) return then(draft.name);
    const { text, version } = draft;
    const own = version ? [version] : [];
    let card;
    try {
      card = await this.#write(text, own);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 409) throw error;
      const { replaced } = await post('workshop/check', { text });
      if (!replaced.length) throw error;
      const versions = [...own, ...replaced.map((it) => it.version)];
      return confirmThen(
        `Replace your ${replaced.map(({ name }) => name).join(', ')}?`,
        h(
          'p',
          '',
          'What is saved under that name isn’t what you began from. To keep both, cancel and rename this one.',
        ),
        'Replace',
        async () => then(await this.#write(text, versions)),
      );
    }
    return then(card);
  }

  /** @param {string} text @param {Version[]} replaces @returns {Promise<string>} The card's name. */
  async #write(text, replaces) {
    const { draft } = this;
    const { cards, paths } = await post('workshop/save', { text, replaces });
    const same = cards.find(({ card }) => card.name === (draft.stored?.card.name ?? draft.name));
    const caveat = cards.every(({ playable }) => playable) ? '' : '. It can’t be played until every line is understood';
    toast(`Saved in ${paths.map(fileName).join(', ')}${caveat}.`);
    if (same) {
      draft.noteSaved(text, same.version);
      await this.#load();
    } else if (draft.text === text) {
      this.#change(() => draft.revert());
    }
    return (same ?? cards[0])?.card.name ?? draft.name;
  }

  #saveAndShow() {
    return this.#save((card) => (location.hash = path`#/workshop/${card}`));
  }

  /** Leaves everything as it is if the text can't be played. @param {Then} play */
  async #saveAndPlay(play) {
    const { cards, diagnostics } = await post('workshop/check', { text: this.draft.text });
    if (!cards.length || !cards.every(({ playable }) => playable) || diagnostics.some(isError)) {
      const line = (diagnostics.find(isError) ?? diagnostics[0])?.line;
      if (line) this.editor.goTo(line);
      const why = line ? `line ${line} isn’t understood` : 'not every line is understood';
      throw new Error(cards.length ? `It can’t be played yet: ${why}.` : 'There is no card here to play.');
    }
    return this.#save((card) => {
      history.replaceState(null, '', path`#/workshop/${card}`);
      return play(card);
    });
  }

  #test() {
    return this.#saveAndPlay((card) => startTable({ test: { card }, delay: preferredDelay() }));
  }

  /** @param {string} secret */
  #carryOn(secret) {
    return this.#saveAndPlay(async () => {
      await post(at('seats/{secret}', secret), { do: 'carry_over' });
      location.hash = path`#/seat/${secret}`;
    });
  }

  #remove() {
    const { name, stored, isEdited } = this.draft;
    const removeCard = async () => {
      await remove(at('workshop/cards/{name}', name, { version: stored?.version ?? '' }));
      this.draft.revert();
      location.hash = '#/workshop';
    };
    const scripts =
      stored && stored.definitions > 1
        ? `All ${stored.definitions} of your scripts of that name are`
        : 'Your script is';
    const edits = isEdited ? ', and your unsaved edits too' : '';
    const what = `${scripts} deleted${edits}. If the card is bundled too, that version comes back.`;
    confirmThen(`Remove your ${name}?`, h('p', '', what), 'Remove', removeCard);
  }

  /** @param {Edits} edits */
  #offerEdits(edits) {
    const small = { class: 'button small' };
    return h(
      'div',
      'problem warning row',
      h(
        'span',
        'grow',
        `You have other unsaved edits${edits.base === this.draft.saved ? '' : ', to an earlier version'}.`,
      ),
      button('Show them', () => this.#change(() => this.draft.restore(edits)), small),
      button('Discard them', () => this.#askToDiscard(edits.text, () => this.draft.discard(edits)), small),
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
          stored ? fileName(stored.source) : 'Write a script, or paste a card’s rules text.',
        ),
        isExample &&
          button(
            isRulesExample ? 'Show a script' : 'Show rules text',
            () => this.#replace(isRulesExample ? EXAMPLES.script : EXAMPLES.rules_text),
            quiet,
          ),
        isEdited && button('Revert', () => this.#askToDiscard(text, () => this.draft.revert()), quiet),
        stored?.own && button('Remove', () => this.#remove(), quiet),
      ),
      isInConflict &&
        stored &&
        h(
          'div',
          'problem warning row spread',
          'The card’s file has changed since you began editing.',
          button('Load the file', () => this.#change(() => this.draft.putAside()), { class: 'button small' }),
        ),
      this.draft.setAside.map((edits) => this.#offerEdits(edits)),
      stored?.stale && h('p', 'problem warning', 'Its file has an error, so games get its last good version.'),
      stored &&
        stored.definitions > 1 &&
        h(
          'p',
          'problem warning',
          `Your files define it ${stored.definitions} times. This is the last, which is the one played.`,
        ),
    );
    this.onChange();
    const { game, test } = this.#games;
    const current = game ?? test;
    fill(
      this.actions,
      button('Save', () => this.#saveAndShow(), {
        class: 'button primary',
        disabled: Boolean(stored) && !isEdited,
        title: 'Ctrl+S',
      }),
      button('Try it on a test table', () => this.#test()),
      current && button('Carry on your game with it', () => this.#carryOn(current)),
      game && test && button('Carry on the test table with it', () => this.#carryOn(test)),
      stored && button('Run its cases', () => this.#save((card) => runCases(this.cases, { card }, this.signal))),
    );
  }
}
