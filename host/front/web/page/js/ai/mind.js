import { post } from '../api.js';
import { button, field, select } from '../ui/controls.js';
import { askName } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { percent, plural, withCode } from '../ui/format.js';
import { showJob } from '../ui/reports.js';
import { toast } from '../ui/toast.js';
import { settingControls } from './sliders.js';
import { describeThought } from './thought.js';

/** @import { Seat } from '../table/seat.js' */
/** @import { Mind, Profile, Profiles, Tweak } from '../types.js' */

const MATCH_LENGTHS = [10, 40, 200];

/** @param {{ games: number, wins: number[], draws: number, score: number, interval: number[] }} result */
function describeMatch({ games, wins, draws, score, interval: [low, high] }) {
  if (!games) return null;
  const verdict = low > 0.5 ? 'Yours is stronger.' : high < 0.5 ? 'The original is stronger.' : 'Too close to call.';
  return [
    h('div', { class: 'interval', '--low': low, '--high': high, '--score': score }),
    h(
      'p',
      '',
      h('b', '', `${wins[0]}–${wins[1]}`),
      draws > 0 && `, ${plural(draws, 'draw')}`,
      `: yours scores ${percent(score)} (${percent(low)} to ${percent(high)}). ${verdict}`,
    ),
  ];
}

/** One AI: who it is, what it thinks, and the controls that change it. */
export class MindPanel {
  identity = h('div', 'column');
  thought = h('div');
  parts = h('div', 'column');
  weights = h('div', 'column');
  actions = h('div', 'row wrap');
  match = h('div', 'column match');
  games = MATCH_LENGTHS[1];
  #drawn = '';

  /** @param {Seat} seat @param {number} index @param {() => Promise<void>} reloadProfiles */
  constructor(seat, index, reloadProfiles) {
    this.seat = seat;
    this.index = index;
    this.reloadProfiles = reloadProfiles;
    this.element = h(
      'section',
      'mind column',
      this.identity,
      this.thought,
      h('details', '', h('summary', '', 'The evaluator’s weights'), this.weights),
      h('details', '', h('summary', '', 'Strategy and evaluator'), this.parts),
      h('footer', 'column', this.actions, this.match),
    );
  }

  /** @param {Mind} mind @param {Profiles} known */
  update(mind, known) {
    const { ai, seat } = this.seat.state;
    fill(this.thought, (ai.revealed || seat === null) && describeThought(mind));
    // The sliders are left alone while the game moves on, since one may be in the user's hand.
    const drawn = JSON.stringify([mind.profile, known]);
    if (drawn !== this.#drawn) this.#drawControls(mind.profile, known);
    this.#drawn = drawn;
  }

  /** @param {string | Tweak} profile */
  async #swap(profile) {
    try {
      await this.seat.send('swap_ai', { seat: this.index, profile });
    } catch (error) {
      this.#drawn = '';
      this.seat.redraw();
      throw error;
    }
  }

  /** @param {Profile} profile @param {Profiles} known */
  #drawControls(profile, { profiles, strategies, evaluators }) {
    const { tweak } = profile;
    const original = profiles.find(({ name }) => name === tweak.base) ?? profile;
    const isTweaked = JSON.stringify(tweak) !== JSON.stringify(original.tweak);
    const label = this.seat.state.seat === null ? `Profile of player ${this.index + 1}` : 'Opponent’s profile';
    /** @type {[string, string][]} */
    const names = profiles.map(({ name, label: text }) => [
      name,
      isTweaked && name === tweak.base ? `${text} (tweaked)` : text,
    ]);
    fill(
      this.identity,
      field(
        label,
        select(label, names, tweak.base, (name) => this.#swap(name)),
      ),
      h('p', 'muted', withCode(original.description)),
    );

    /** @param {'settings' | 'evaluator_settings'} group */
    const controls = (group) =>
      settingControls(profile[group], original[group], (key, value) =>
        this.#swap({ ...tweak, [group]: { ...tweak[group], [key]: value } }),
      );
    const evaluatorNames = profile.evaluator
      ? evaluators
      : [/** @type {[string, string]} */ (['', 'none']), ...evaluators];
    fill(
      this.parts,
      field(
        'Strategy',
        select('Strategy', strategies, profile.strategy, (strategy) =>
          this.#swap({ ...tweak, strategy, settings: {} }),
        ),
      ),
      field(
        'Evaluator',
        select('Evaluator', evaluatorNames, profile.evaluator ?? '', (evaluator) =>
          this.#swap({ ...tweak, evaluator, evaluator_settings: {} }),
        ),
      ),
      controls('settings'),
    );
    const weights = controls('evaluator_settings');
    fill(
      this.weights,
      weights.length
        ? weights
        : h('p', 'muted', 'This profile has no weights to move. Choose one with an evaluator that has.'),
    );

    const small = { class: 'button small' };
    const lengths = MATCH_LENGTHS.map(
      (games) => /** @type {[string, string]} */ ([String(games), plural(games, 'game')]),
    );
    fill(
      this.actions,
      button(
        'Save as a profile…',
        () => askName('Save as a profile', `my-${tweak.base}`, (name) => this.#save(name, tweak)),
        small,
      ),
      button('Reset', () => this.#swap(tweak.base), { ...small, disabled: !isTweaked }),
      button('Quick match', () => this.#play(tweak), {
        ...small,
        disabled: !isTweaked,
        title: `Play your changes against the original ${tweak.base}`,
      }),
      select('Length of the match', lengths, String(this.games), (games) => (this.games = Number(games))),
    );
  }

  /** @param {string} name @param {Tweak} profile */
  async #save(name, profile) {
    const { path } = await post('profiles', { name, profile, description: `${profile.base}, tweaked at the table` });
    toast(`Saved ${path}`);
    await this.reloadProfiles();
  }

  /** @param {Tweak} tweak */
  async #play(tweak) {
    const job = await post('matches', { a: tweak, b: tweak.base, games: this.games });
    const shown = showJob(this.match, job, describeMatch, this.seat.signal);
    this.match.scrollIntoView({ block: 'nearest' });
    await shown;
  }
}
