import { at, follow, get, post, Refusal } from '../api.js';
import { report } from '../ui/toast.js';
import { Declaration } from './declaration.js';
import { sameForAll, Taking } from './standing.js';

/** @import { Card, Command, Option, State } from '../types.js' */
/** @import { Standing } from './standing.js' */

/** The commands that end any run of answers. */
const CHANGES_OF_MIND = ['undo', 'cancel', 'pass_turn', 'concede', 'carry_over'];

/** One place at a table: its latest state, and the commands that it can send. */
export class Seat {
  /** @type {Declaration | null} The attack or block being put together. */
  declaration = null;
  /** @type {(previous: State) => void} */
  onChange = () => {};
  /** @type {(() => Promise<void>) | null} A pass that would lose mana, until the player confirms it. */
  unconfirmed = null;
  /** The next answer is for every trigger like the one that asks. */
  isForAll = false;
  /** @type {Standing[]} */
  #standing = [];
  /** @type {Standing | null} The one that has answered the open decision. */
  #answeredBy = null;
  #isAnswering = false;

  /** @param {string} secret @param {State} state @param {AbortSignal} signal */
  constructor(secret, state, signal) {
    this.secret = secret;
    this.address = at('seats/{secret}', secret);
    this.state = state;
    this.signal = signal;
    this.#prepareDeclaration();
  }

  /** @param {string} secret @param {AbortSignal} signal */
  static async take(secret, signal) {
    return new Seat(secret, await get(at('seats/{secret}', secret), signal), signal);
  }

  follow() {
    return follow(
      this.address,
      () => this.state.revision,
      (state) => this.#accept(state),
      this.signal,
    );
  }

  /** The player at the bottom of the screen. */
  get near() {
    return this.state.seat ?? 0;
  }

  /** An unfinished game is replayed from its player's seat, so having a seat isn't enough. */
  get isPlaying() {
    return this.state.seat !== null && this.state.mode !== 'replay';
  }

  /** The pile that cards are being taken from. */
  get taking() {
    return this.#standing.find((standing) => standing instanceof Taking);
  }

  /** What is being answered for the player, if they have nothing to do meanwhile. */
  get automatic() {
    return (this.state.decision ? this.#answeredBy : this.#standing.at(-1))?.title;
  }

  /** What is asked. It stays the same when a change of settings has it asked again under a new id. */
  get question() {
    const { match, turn, step, stack, decision } = this.state;
    return JSON.stringify([match.game, turn, step, stack.map(({ id }) => id), { ...decision, id: null }]);
  }

  /**
   * @template {Command['do']} Name
   * @param {Name} command
   * @param {Partial<Extract<Command, { do: Name }>>} fields
   */
  async send(command, fields = {}) {
    if (CHANGES_OF_MIND.includes(command)) this.#standing = [];
    this.#accept(await post(this.address, /** @type {Command} */ ({ do: command, ...fields }), this.signal));
  }

  /** @param {Option} option */
  async choose(option) {
    const { decision } = this.state;
    if (!decision || this.#isAnswering) return;
    this.#stopTaking();
    if (this.isForAll) this.#standing.push(sameForAll(this.state, decision, option));
    await this.#answer('choose', { option: option.index });
  }

  async declare() {
    const { declaration } = this;
    await this.#answer('declare', { assignments: declaration?.assignments() });
    if (this.declaration !== declaration) declaration?.forget();
  }

  /** Answers the open decision with it, and those that follow. @param {Standing} standing */
  stand(standing) {
    this.#standing.push(standing);
    this.#answerForPlayer();
    this.redraw();
  }

  stopAnswering() {
    this.#standing = [];
    this.redraw();
  }

  /** Takes cards from a pile, and says whether it could: each must have just one use. @param {string[]} ids @param {number} count */
  take(ids, count) {
    if (!this.taking?.ids.includes(ids[0])) {
      const taking = new Taking(this.state, ids);
      if (ids.length < 2 || this.#isAnswering || this.isForAll || taking.isOver(this.state)) return false;
      this.#stopTaking();
      this.#standing.push(taking);
    }
    /** @type {Taking} */ (this.taking).owed += count;
    this.#answerForPlayer();
    return true;
  }

  /** @param {string} kind */
  option(kind) {
    return this.state.decision?.options.find((option) => option.kind === kind);
  }

  /** @param {string | null | undefined} id @returns {Card | undefined} */
  card(id) {
    const zones = this.state.players.flatMap((player) => [
      player.battlefield,
      player.hand,
      player.graveyard,
      player.exile,
    ]);
    return zones.flat().find((card) => card.id === id);
  }

  /** @param {string} id */
  nameOf(id) {
    const { players, stack } = this.state;
    const named =
      players.find((player) => player.id === id) ?? stack.find((item) => item.id === id)?.card ?? this.card(id);
    return named ? named.name || 'a face-down creature' : 'something gone';
  }

  redraw() {
    this.onChange(this.state);
  }

  #stopTaking() {
    this.#standing = this.#standing.filter((standing) => !(standing instanceof Taking));
  }

  #answerForPlayer() {
    const { decision } = this.state;
    if (!decision || this.#isAnswering) return;
    for (const standing of this.#standing) {
      const option = standing.answer(decision);
      if (!option) continue;
      this.#answeredBy = standing;
      this.#answer('choose', { option: option.index }).catch((error) => {
        this.#answeredBy = null;
        this.stopAnswering();
        report(error);
      });
      return;
    }
  }

  /** @param {Command['do']} command @param {Record<string, unknown>} fields */
  async #answer(command, fields) {
    const { decision } = this.state;
    if (!decision || this.#isAnswering) return;
    this.#isAnswering = true;
    try {
      await this.send(command, { decision: decision.id, ...fields });
    } catch (error) {
      const isOvertaken = error instanceof Refusal && error.status === 409 && this.state.decision?.id !== decision.id;
      if (!isOvertaken) throw error;
    } finally {
      if (this.state.decision?.id === decision.id) this.#isAnswering = false;
    }
  }

  /** @param {State} state */
  #accept(state) {
    const previous = this.state;
    if (state.revision <= previous.revision) return;
    this.state = state;
    this.#standing = this.#standing.filter((standing) => state.status === 'playing' && !standing.isOver(state));
    if (state.decision?.id !== previous.decision?.id) {
      [this.#isAnswering, this.#answeredBy, this.unconfirmed, this.isForAll] = [false, null, null, false];
      this.#prepareDeclaration();
      this.#answerForPlayer();
    }
    const isNewHint = state.hint && !state.hint.thinking && !previous.hint?.text;
    if (isNewHint && !this.declaration?.isBegun) this.declaration?.adopt(state.hint?.assignments ?? []);
    this.onChange(previous);
  }

  #prepareDeclaration() {
    const { decision, match, turn } = this.state;
    const fighters = decision?.combat?.creatures.map(({ id }) => id);
    const key = [this.secret, match.game, turn, decision?.kind, fighters].join('/');
    if (key !== this.declaration?.key)
      this.declaration = decision?.combat ? new Declaration(decision.kind, decision.combat, key) : null;
  }
}
