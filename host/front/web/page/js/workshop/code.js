import { fill, h } from '../ui/dom.js';
import { withCode } from '../ui/format.js';

/** @import { Diagnostic } from '../types.js' */

/** The colours are only a reading aid; the server decides what a script means. */
const TOKEN =
  /((?:^|\s)#.*)|(^(?:card|keyword)\b.*)|(^\s+(?:cost|type|size|loyalty|color|todo|spell|when|static|replace)\b)|(\{[^}]*\}|[+-]?\b\d+\w*)|(\b[a-z_]+(?=\())/g;
const TOKEN_CLASSES = ['comment', 'heading', 'word', 'value', 'call'];
/** Past this many characters the text is left plain, so that typing stays quick. */
const MOST_COLORED = 20_000;

/** @param {string} line */
export function colored(line) {
  let end = 0;
  const pieces = [...line.matchAll(TOKEN)].flatMap((match) => {
    const before = line.slice(end, match.index);
    end = match.index + match[0].length;
    return [before, h('span', `code-${TOKEN_CLASSES[match.slice(1).findIndex(Boolean)]}`, match[0])];
  });
  return [...pieces, line.slice(end)];
}

/** A text area over a coloured copy of itself, with each fault beside its line. */
export class CodeEditor {
  input = h('textarea', {
    'aria-label': 'Script or rules text',
    spellcheck: 'false',
    autocapitalize: 'off',
    autocomplete: 'off',
  });
  copy = h('div', { class: 'code-copy', 'aria-hidden': true });
  element = h('div', 'code', h('div', 'code-layers', this.copy, this.input));
  /** @type {Diagnostic[]} */
  #diagnostics = [];
  #isScript = true;

  /** @param {(text: string) => void} onInput */
  constructor(onInput) {
    this.input.addEventListener('input', () => {
      this.#draw();
      onInput(this.text);
    });
  }

  get text() {
    return this.input.value;
  }

  set text(text) {
    if (text !== this.input.value) this.input.value = text;
    this.#draw();
  }

  /** @param {Diagnostic[]} diagnostics @param {boolean} isScript */
  annotate(diagnostics, isScript) {
    this.#diagnostics = diagnostics;
    this.#isScript = isScript;
    this.input.ariaInvalid = String(diagnostics.some(({ severity }) => severity === 'error'));
    this.#draw();
  }

  /** @param {number} line From 1. */
  goTo(line) {
    const end = this.text.split('\n').slice(0, line).join('\n').length;
    this.input.setSelectionRange(end, end);
    this.input.focus();
  }

  #draw() {
    const isColored = this.#isScript && this.text.length <= MOST_COLORED;
    const lines = this.text.split('\n').map((line, index) => {
      const fault = this.#diagnostics.find((diagnostic) => diagnostic.line === index + 1);
      return h(
        'div',
        fault?.severity ?? '',
        h('span', 'code-text', isColored ? colored(line) : line),
        fault && h('span', 'code-fault', withCode(fault.message)),
      );
    });
    fill(this.copy, lines);
  }
}
