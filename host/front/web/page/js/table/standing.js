// Answers that a player gives once for a run of questions.

/** @import { Decision, Option, State } from '../types.js' */

/**
 * @typedef {object} Standing
 * @property {string} [title] What the prompt says while it answers.
 * @property {(state: State) => boolean} isOver
 * @property {(decision: Decision) => Option | undefined} answer Nothing leaves the question to the player.
 */

/** Passes until what is on the stack now has resolved, or something new is on top. @param {State} now @returns {Standing} */
export function resolveAll(now) {
  const known = new Set(now.stack.map(({ id }) => id));
  return {
    title: 'Resolving the stack…',
    isOver: ({ stack, decision }) =>
      !stack.some(({ id }) => known.has(id)) ||
      (decision?.kind === 'priority' && !known.has(stack[stack.length - 1].id)),
    answer: ({ options }) => options.find(({ kind }) => kind === 'pass'),
  };
}

/** Whether alike triggers wait to ask the same, and one answer is the whole of it. @param {Decision} decision */
export const canAnswerForAll = ({ alike, kind, max }) => alike > 0 && (max <= 1 || ['pay', 'number'].includes(kind));

/** Gives the triggers like the one that asks the same answer. @param {State} now @param {Decision} first @param {Option} chosen @returns {Standing} */
export function sameForAll(now, first, chosen) {
  let left = first.alike;
  /** @param {Option} option */
  const isSame = ({ kind, object, label }) =>
    kind === chosen.kind && object === chosen.object && label === chosen.label;
  return {
    title: 'Giving the same answer…',
    isOver: ({ turn, step, stack, decision }) =>
      left === 0 || turn !== now.turn || step !== now.step || (decision?.kind === 'priority' && !stack.length),
    answer({ kind, prompt, text, alike, options }) {
      if (kind !== first.kind || prompt !== first.prompt || text !== first.text) return undefined;
      const option = options.find(isSame);
      left = option ? Math.min(left - 1, alike) : 0;
      return option;
    },
  };
}

/** Takes cards from one pile, for as long as the question asks for another. @implements {Standing} */
export class Taking {
  /** How many the player has asked for that haven't been taken yet. */
  owed = 0;

  /** @param {State} state @param {string[]} ids */
  constructor(state, ids) {
    this.last = state;
    this.ids = ids;
  }

  /** The pile's options, where each card has one. @param {Decision} decision */
  offered({ kind, options }) {
    const ids = new Set(this.ids);
    const own = options.filter(({ object }) => object && ids.has(object));
    const isPlain = kind !== 'priority' || own.every((option) => option.kind === 'mana');
    return isPlain && new Set(own.map(({ object }) => object)).size === own.length ? own : [];
  }

  /** @param {State} state */
  isOver(state) {
    const [before, now] = [this.last.decision, state.decision];
    if (!before || !now) return true;
    const place = (/** @type {State} */ { turn, step, stack, decision }) =>
      [turn, step, stack.length, decision?.kind, decision?.source].join();
    const goesOn = now.id === before.id || now.kind === 'priority' || now.picked > before.picked;
    const isOver = !goesOn || place(state) !== place(this.last) || !this.offered(now).length;
    this.last = state;
    return isOver;
  }

  /** From the back, so that the rest of the pile keeps its place. @param {Decision} decision */
  answer(decision) {
    if (!this.owed) return undefined;
    this.owed--;
    return this.offered(decision).at(-1);
  }
}
