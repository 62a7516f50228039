// The bar above the hand: what is asked, and the answers that aren't on the board or in the tray.

import { COLOR_NAMES, manaSymbol, withSymbols } from '../card/mana.js';
import { button } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { capital } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { optionButton } from './clicks.js';
import { numberControls } from './numbers.js';
import { transport } from './transport.js';
import { placeOf } from './tray.js';

/** @import { Child } from '../ui/dom.js' */
/** @import { Card, Decision, Option } from '../types.js' */
/** @import { Declaration } from './declaration.js' */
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

/** @param {Seat} seat @param {Decision} decision @returns {Content} */
function priority(seat, decision) {
  const { stack, step, active, seat: index } = seat.state;
  const pass = seat.option('pass');
  const label = stack.length ? 'Resolve' : (active === index && PASS_LABELS[step]) || 'Pass';
  const canAct = decision.options.some(({ kind }) => kind !== 'pass' && kind !== 'mana');
  return {
    title: decision.prompt,
    detail: canAct ? 'Click a glowing card to play it.' : 'You have nothing to play.',
    controls: [
      label !== 'End turn' &&
        button('Pass turn', () => seat.send('pass_turn'), { title: 'Pass until the turn ends (E)' }),
      pass && optionButton(seat, pass, PRIMARY, label),
    ],
  };
}

/** The power that would reach the defending player unblocked. @param {Seat} seat @param {Declaration} declaration */
function stakes(seat, declaration) {
  const { players, active } = seat.state;
  const defender = players[1 - active];
  const planned = [...declaration.declared, ...declaration.assignments()];
  const isThrough = (/** @type {Card} */ { id, attacking }) =>
    declaration.isAttack
      ? planned.some(({ creature, target }) => creature === id && target === defender.id)
      : attacking === defender.id && !planned.some(({ target }) => target === id);
  const power = players[active].battlefield
    .filter(isThrough)
    .reduce((sum, card) => sum + Math.max(0, card.power ?? 0), 0);
  return power ? ` · ${power} power${declaration.isAttack ? '' : ' unblocked'}` : '';
}

/** @param {Seat} seat @param {Declaration} declaration @returns {Content} */
function combat(seat, declaration) {
  const { isAttack, plan, aiming } = declaration;
  /** @param {string} label @param {() => void} change */
  const edit = (label, change) =>
    button(label, () => {
      change();
      seat.redraw();
    });
  const count = plan.size + declaration.declared.length;
  const verb = isAttack ? 'Attack' : 'Block';
  const aim = aiming && `Click what ${seat.nameOf(aiming)} should ${verb.toLowerCase()}.`;
  return {
    title: `${isAttack ? 'Choose attackers' : 'Choose blockers'}${stakes(seat, declaration)}`,
    detail:
      aim ??
      (isAttack
        ? 'Click the creatures that should attack.'
        : 'Click one of your creatures, then the attacker that it blocks.'),
    controls: [
      plan.size > 0 && edit('Clear', () => declaration.adopt([])),
      isAttack && plan.size < declaration.targets.size && edit('All attack', () => declaration.everyone()),
      button(count ? `${verb} with ${count}` : `No ${verb.toLowerCase()}`, () => seat.declare(), {
        ...PRIMARY,
        'data-key': 'declare',
      }),
    ],
  };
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
      isNumber && numberControls(seat, decision),
      kind === 'mulligan' ? answers.sort((a) => (a.dataset.answer === 'no' ? 1 : -1)) : answers,
    ],
  };
}

/** @param {Seat} seat @returns {Content} */
function waiting(seat) {
  const { players, waiting_for, passing, ai, log, result, paused } = seat.state;
  if (result) return { title: result.text };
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
  if (!decision) return waiting(seat);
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
    const { decision, hint, can, passing, paused, status, ai } = seat.state;
    const { title, detail, controls = [] } = contentOf(seat);
    const advice = hint && (hint.thinking ? 'Thinking of a hint…' : `Hint: ${hint.text}`);
    // What hasn't changed stays put: a number half typed, a button under the pointer, words already read out.
    const drawn = {
      words: JSON.stringify([title, detail, advice]),
      controls: JSON.stringify([
        decision?.id,
        seat.declaration?.assignments(),
        hint?.options,
        can.cancel,
        passing,
        paused,
        status,
        seat.isPlaying && ai.thinking,
      ]),
    };
    if (drawn.words !== this.#drawn.words) {
      const below = advice
        ? h('p', 'hint', icon('hint'), withSymbols(advice))
        : h('p', { title: detail }, withSymbols(detail ?? ''));
      fill(this.words, h('h2', { title }, withSymbols(title)), below);
    }
    if (drawn.controls !== this.#drawn.controls) {
      const cancel =
        can.cancel &&
        !seat.declaration &&
        button('Cancel', () => seat.send('cancel'), { class: 'button quiet', title: 'Cancel (Esc)' });
      fill(this.controls, cancel, ...controls);
    }
    this.#drawn = drawn;
    Object.assign(this.element.dataset, { kind: decision?.kind ?? '', decision: decision?.id ?? '' });
  }
}
