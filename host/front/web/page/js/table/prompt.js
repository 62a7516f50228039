// The bar above the hand: what is asked, and the answers that aren't on the board or in the tray.

import { COLOR_NAMES, manaSymbol, withSymbols } from '../card/mana.js';
import { button } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { capital } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { optionButton, optionMarks } from './clicks.js';
import { combat } from './combat.js';
import { namingControls } from './naming.js';
import { numberControls, pileControls } from './numbers.js';
import { canAnswerForAll, resolveAll } from './standing.js';
import { transport } from './transport.js';
import { placeOf } from './tray.js';

/** @import { Child } from '../ui/dom.js' */
/** @import { Decision, Option } from '../types.js' */
/** @import { Seat } from './seat.js' */
/** @typedef {{ title: string, detail?: string | null, controls?: Child[] }} Content */

const PRIMARY = { class: 'button primary' };
/** Where passing leads from a step of the seat's own turn. @type {Record<string, string>} */
const PASS_LABELS = {
  main1: 'To combat',
  attackers: 'To blocks',
  blockers: 'To damage',
  main2: 'End turn',
  end: 'End turn',
};

/** @param {Seat} seat */
const floatingMana = (seat) => seat.state.players[seat.near].mana.trim();

/** @param {Seat} seat @param {Decision} decision @returns {Content} */
function priority(seat, decision) {
  const { stack, step, active, seat: index } = seat.state;
  const pass = seat.option('pass');
  const label = stack.length ? 'Resolve' : (active === index && PASS_LABELS[step]) || 'Pass';
  const canAct = decision.options.some(({ kind }) => kind !== 'pass' && kind !== 'mana');
  /** @param {boolean} endsStep @param {() => Promise<void>} action */
  const warned = (endsStep, action) => () => {
    if (!endsStep || !floatingMana(seat)) return action();
    seat.unconfirmed = action;
    return seat.redraw();
  };
  return {
    title: decision.prompt,
    detail: canAct ? 'Click a glowing card to play it.' : 'You have nothing to play.',
    controls: [
      stack.length > 1 &&
        button('Resolve all', () => seat.stand(resolveAll(seat.state)), {
          title: 'Pass until these have resolved (R)',
        }),
      label !== 'End turn' &&
        button(
          'Pass turn',
          warned(true, () => seat.send('pass_turn')),
          { title: 'Pass until the turn ends (E)' },
        ),
      pass &&
        button(
          label,
          warned(!stack.length, () => seat.choose(pass)),
          { ...optionMarks(seat, pass), ...PRIMARY },
        ),
    ],
  };
}

/** @param {Seat} seat @param {() => Promise<void>} pass @returns {Content} */
function manaWarning(seat, pass) {
  const back = () => {
    seat.unconfirmed = null;
    seat.redraw();
  };
  return {
    title: `Pass and lose ${floatingMana(seat)}?`,
    detail: 'Mana that you haven’t spent is lost when the step ends.',
    controls: [button('Go back', back, { 'data-key': 'Cancel' }), button('Pass anyway', pass, PRIMARY)],
  };
}

/** @param {Seat} seat @param {Decision} decision */
function forAllButton(seat, { alike }) {
  const flip = () => {
    seat.isForAll = !seat.isForAll;
    seat.redraw();
  };
  return button(`Same for all ${alike + 1}`, flip, {
    'aria-pressed': seat.isForAll,
    'data-key': 'Same for all',
    title: 'Give the alike triggers that wait the same answer (S)',
  });
}

/** @param {Seat} seat @param {Decision} decision @param {Option} option */
function answerButton(seat, decision, option) {
  if (option.kind === 'color') {
    const letter = Object.keys(COLOR_NAMES).find((key) => COLOR_NAMES[key] === option.label.toLowerCase());
    return optionButton(seat, option, { 'aria-label': option.label }, [
      letter && manaSymbol(letter),
      capital(option.label),
    ]);
  }
  // Space never agrees to an effect or a payment, nor gives up a choice, since a player may be tapping it to pass.
  const isDefault = decision.kind === 'mulligan' ? option.kind === 'no' : option.kind === 'done' && decision.picked > 0;
  return optionButton(seat, option, { class: isDefault ? 'button primary' : 'button', 'data-answer': option.kind });
}

/** @param {Seat} seat */
const whoStarts = ({ state }) =>
  state.active === state.seat ? 'You play first.' : `${state.players[state.active].name} plays first.`;

/** @param {Seat} seat @param {Decision} decision @returns {Content} */
function question(seat, decision) {
  const { kind, options, prompt, text } = decision;
  const isNumber = kind !== 'mode' && options.some((option) => option.kind === 'number');
  const own = options.filter((option) => placeOf(decision, option) === 'prompt' && option.kind !== 'number');
  const answers = own.map((option) => answerButton(seat, decision, option));
  return {
    title: prompt,
    detail: kind === 'mulligan' ? whoStarts(seat) : text,
    controls: [
      canAnswerForAll(decision) && forAllButton(seat, decision),
      pileControls(seat, decision),
      isNumber && numberControls(seat, decision),
      kind === 'card_name' && namingControls(seat, decision),
      kind === 'mulligan' ? answers.sort((a) => (a.dataset.answer === 'no' ? 1 : -1)) : answers,
    ],
  };
}

/** @param {Seat} seat @returns {Content} */
function waiting(seat) {
  const { players, waiting_for, passing, ai, log, result, paused, fault } = seat.state;
  if (result) return { title: result.text };
  if (fault) return { title: 'A crash has stopped the game', detail: 'The panel beside the board says how to go on.' };
  const player = players[waiting_for ?? 1 - seat.near];
  return {
    title:
      player.kind === 'ai'
        ? `${player.name} is ${ai.thinking ? 'thinking' : 'playing'}…`
        : `Waiting for ${player.name}…`,
    detail: log.at(-1)?.text,
    controls: [
      paused && button('Resume', () => seat.send('pace', { paused: false })),
      passing && button('Stop passing', () => seat.send('pass_turn', { on: false })),
      ai.thinking && button('Move now', () => seat.send('move_now'), { class: 'button patient' }),
    ],
  };
}

/** @param {Seat} seat @returns {Content} */
function contentOf(seat) {
  const { decision } = seat.state;
  if (!seat.isPlaying) return transport(seat);
  if (seat.automatic) return { title: seat.automatic, controls: [button('Stop', () => seat.stopAnswering())] };
  if (!decision) return waiting(seat);
  if (seat.unconfirmed) return manaWarning(seat, seat.unconfirmed);
  if (seat.declaration) return combat(seat, seat.declaration);
  return decision.kind === 'priority' ? priority(seat, decision) : question(seat, decision);
}

export class Prompt {
  words = h('div', { class: 'prompt-words', 'aria-live': 'polite' });
  controls = h('div', 'prompt-controls');
  element = h('section', { class: 'prompt', 'aria-label': 'Prompt' }, this.words, this.controls);
  #drawn = { words: '', controls: '' };

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
  }

  update() {
    const { seat } = this;
    const { declaration } = seat;
    const { decision, hint, can, passing, paused, status, ai } = seat.state;
    const { title, detail, controls = [] } = contentOf(seat);
    // What to click next matters more than a hint.
    const advice =
      hint && !declaration?.unaimed().length && (hint.thinking ? 'Thinking of a hint…' : `Hint: ${hint.text}`);
    // What hasn't changed stays put: a number half typed, a button under the pointer, words already read out.
    const drawn = {
      words: JSON.stringify([title, detail, advice]),
      controls:
        seat.automatic ??
        JSON.stringify([
          decision && seat.question,
          declaration && [[...declaration.plan], [...declaration.aiming], declaration.pile, declaration.isGang],
          [seat.unconfirmed !== null, seat.isForAll],
          hint && !hint.thinking ? hint.options : null,
          can.cancel,
          passing,
          paused,
          status,
          seat.isPlaying && ai.thinking,
        ]),
    };
    if (drawn.words !== this.#drawn.words) {
      const below = advice
        ? h('p', { class: 'hint', title: advice }, icon('hint'), withSymbols(advice))
        : h('p', { title: detail }, withSymbols(detail ?? ''));
      fill(this.words, h('h2', { title }, withSymbols(title)), below);
    }
    if (drawn.controls !== this.#drawn.controls) {
      const cancel =
        can.cancel &&
        !declaration &&
        !seat.automatic &&
        button('Cancel', () => seat.send('cancel'), { class: 'button quiet', title: 'Cancel (Esc)' });
      fill(this.controls, cancel, ...controls);
    }
    this.#drawn = drawn;
    const asked = seat.automatic ? null : decision;
    Object.assign(this.element.dataset, { kind: asked?.kind ?? '', decision: asked?.id ?? '' });
  }
}
