import { follow, get, path, post, Refusal } from '../api.js';
import { Declaration } from './declaration.js';

/** @import { Card, Option, State } from '../types.js' */

/** One place at a table: its latest state, and the commands that it can send. */
export class Seat {
  /** @type {Declaration | null} The attack or block being put together. */
  declaration = null;
  /** @type {(previous: State) => void} */
  onChange = () => {};
  #isAnswering = false;

  /** @param {string} secret @param {State} state @param {AbortSignal} signal */
  constructor(secret, state, signal) {
    this.secret = secret;
    this.address = path`seats/${secret}`;
    this.state = state;
    this.signal = signal;
    this.#prepareDeclaration();
  }

  /** @param {string} secret @param {AbortSignal} signal */
  static async take(secret, signal) {
    return new Seat(secret, await get(path`seats/${secret}`, signal), signal);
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

  /** @param {string} command @param {Record<string, unknown>} fields */
  async send(command, fields = {}) {
    this.#accept(await post(this.address, { do: command, ...fields }, this.signal));
  }

  /** @param {Option} option */
  choose(option) {
    return this.#answer('choose', { option: option.index });
  }

  declare() {
    return this.#answer('declare', { assignments: this.declaration?.assignments() });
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

  /** @param {string} command @param {Record<string, unknown>} fields */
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
    if (state.decision?.id !== previous.decision?.id) {
      this.#isAnswering = false;
      this.#prepareDeclaration();
    }
    if (state.hint?.assignments && !state.hint.thinking && !previous.hint?.text)
      this.declaration?.adopt(state.hint.assignments);
    this.onChange(previous);
  }

  #prepareDeclaration() {
    const { decision } = this.state;
    this.declaration = decision?.combat
      ? new Declaration(decision.kind, decision.combat, `${this.secret}/${decision.id}`)
      : null;
  }
}
