import { post } from '../api.js';
import { button, field, guarded, select } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { plural, withCode } from '../ui/format.js';
import { showJob } from '../ui/reports.js';
import { recall, remember } from '../ui/storage.js';
import { deleteProfile, profileTitle, saveAsNew, saveOver } from './files.js';
import { describeMatch, listMatches, startMatch, stopMatch } from './matches.js';
import { settingControls } from './sliders.js';
import { describeThought } from './thought.js';

/** @import { Seat } from '../table/seat.js' */
/** @import { Mind, Profile, Profiles, Tweak } from '../types.js' */

const MATCH_LENGTHS = [10, 40, 200];

/** One AI: who it is, what it thinks, and the controls that change it. */
export class MindPanel {
  identity = h('div', 'column');
  thought = h('div');
  parts = h('div', 'column');
  weights = h('div', 'column');
  match = h('div', 'column match');
  games = MATCH_LENGTHS[1];
  /** @type {Profile[]} */
  #known = [];
  #drawn = '';
  /** Changes reach the server one at a time, and each builds on the last. */
  #changes = Promise.resolve();
  #pending = 0;
  /** The players whose match is shown, as text. */
  #contest = '';
  #showing = new AbortController();

  /** @param {Seat} seat @param {number} index @param {() => Promise<void>} reloadProfiles */
  constructor(seat, index, reloadProfiles) {
    this.seat = seat;
    this.index = index;
    this.reloadProfiles = reloadProfiles;
    // These stay in place, since pressing one may be what ends the typing of a weight.
    /** @param {string} label @param {() => unknown} act @param {string} [title] */
    const action = (label, act, title) =>
      button(label, () => this.#changes.then(act), { class: 'button small', title });
    const adopt = (/** @type {string} */ name) => Promise.all([this.#swap(() => name), reloadProfiles()]);
    this.actions = {
      saveAs: action('Save as a profile…', () => saveAsNew(this.#profile.tweak, this.#known, reloadProfiles)),
      save: action('Save or rename…', () => saveOver(this.#profile.tweak, this.#original, adopt)),
      delete: action('Delete…', () => deleteProfile(this.#original, () => adopt('default'))),
      reset: action('Reset', () => this.#swap(({ tweak }) => tweak.base)),
      play: action('Quick match', () => this.#play(), 'Play your changes against the original'),
    };
    /** @type {[string, string][]} */
    const lengths = MATCH_LENGTHS.map((games) => [String(games), plural(games, 'game')]);
    const length = select('Length of the match', lengths, String(this.games), (games) => (this.games = Number(games)));
    this.element = h(
      'section',
      'mind column',
      this.identity,
      this.thought,
      h('details', '', h('summary', '', 'The evaluator’s weights'), this.weights),
      h('details', '', h('summary', '', 'Strategy and evaluator'), this.parts),
      h('footer', 'column', h('div', 'row wrap', Object.values(this.actions), length), this.match),
    );
    this.element.addEventListener('input', () => this.#drawActions());
  }

  get #profile() {
    return /** @type {Mind} */ (this.seat.state.ai.minds.find(({ seat }) => seat === this.index)).profile;
  }

  get #original() {
    return this.#known.find(({ name }) => name === this.#profile.tweak.base) ?? this.#profile;
  }

  get #isTweaked() {
    return Object.keys(this.#profile.tweak).length > 1;
  }

  get #isBeingChanged() {
    return this.#pending > 0 || this.element.querySelector('.typing:focus') !== null;
  }

  /** @param {Mind} mind @param {Profiles} known */
  update(mind, known) {
    const { ai, seat } = this.seat.state;
    this.#known = known.profiles;
    fill(this.thought, (ai.revealed || seat === null) && describeThought(mind));
    this.#drawActions();
    const contest = JSON.stringify([this.seat.secret, mind.profile.tweak, this.#original.version]);
    if (contest !== this.#contest) guarded(() => this.#findMatch(contest))();
    // The controls are left alone while the game moves on, since one may be in the user's hand.
    const drawn = JSON.stringify([mind.profile, known]);
    if (drawn === this.#drawn || this.#isBeingChanged) return;
    this.#drawControls(mind.profile, known);
    this.#drawn = drawn;
  }

  /** @param {(now: Profile) => string | Tweak | Promise<Tweak>} change */
  #swap(change) {
    this.#pending++;
    const sent = this.#changes
      .then(async () => this.seat.send('swap_ai', { seat: this.index, profile: await change(this.#profile) }))
      .finally(() => {
        this.#pending--;
        // A refused change must leave its control, too.
        this.#drawn = '';
        this.seat.redraw();
      });
    this.#changes = sent.catch(() => {});
    return sent;
  }

  /** The server keeps the base's budget; this keeps the user's changes to it. @param {Tweak} tweak @param {string} strategy */
  async #withStrategy(tweak, strategy) {
    const bare = { ...tweak, strategy, settings: {} };
    const { settings } = await post('profiles/preview', { profile: bare }, this.seat.signal);
    const isKept = (/** @type {string} */ wanted) => settings.some(({ key, budget }) => budget && key === wanted);
    return {
      ...bare,
      settings: Object.fromEntries(Object.entries(tweak.settings ?? {}).filter(([key]) => isKept(key))),
    };
  }

  #drawActions() {
    const { save, delete: remove, reset, play } = this.actions;
    save.hidden = remove.hidden = !this.#original.own;
    reset.disabled = play.disabled = !this.#isTweaked && !this.#isBeingChanged;
  }

  /** @param {Profile} profile @param {Profiles} known */
  #drawControls(profile, { profiles, strategies, evaluators }) {
    const [{ base }, original] = [profile.tweak, this.#original];
    const label = this.seat.state.seat === null ? `Profile of player ${this.index + 1}` : 'Opponent’s profile';
    /** @type {[string, string][]} */
    const names = profiles.map((known) => [
      known.name,
      profileTitle(known) + (this.#isTweaked && known.name === base ? ' (tweaked)' : ''),
    ]);
    if (original === profile) names.unshift([base, profile.label]);
    const chooser = select(label, names, base, (name) => this.#swap(() => name));
    fill(this.identity, field(label, chooser), h('p', 'muted', withCode(original.description)));

    /** @param {'settings' | 'evaluator_settings'} group */
    const controls = (group) =>
      settingControls(profile[group], original[group], (key, update) =>
        this.#swap(({ tweak, [group]: settings }) => {
          const value = update(settings.find((setting) => setting.key === key)?.value ?? null);
          return { ...tweak, [group]: { ...tweak[group], [key]: value } };
        }),
      );
    const evaluatorNames = profile.evaluator
      ? evaluators
      : [/** @type {[string, string]} */ (['', 'none']), ...evaluators];
    fill(
      this.parts,
      field(
        'Strategy',
        select('Strategy', strategies, profile.strategy, (strategy) =>
          this.#swap(({ tweak }) => this.#withStrategy(tweak, strategy)),
        ),
      ),
      field(
        'Evaluator',
        select('Evaluator', evaluatorNames, profile.evaluator ?? '', (evaluator) =>
          this.#swap(({ tweak }) => ({ ...tweak, evaluator, evaluator_settings: {} })),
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
  }

  /** The match that this panel started last, and who played in it. */
  get #lastMatch() {
    return recall(`quick-match.${this.index}`, { id: '', contest: '' });
  }

  /** A score is shown only beside the players that it is about. @param {string} contest */
  async #findMatch(contest) {
    this.#contest = contest;
    const [signal, last] = [this.#clearMatch(), this.#lastMatch];
    const job = last.contest === contest && (await listMatches(signal)).find(({ id }) => id === last.id);
    if (job) await showJob(this.match, job, describeMatch, signal);
  }

  /** @returns {AbortSignal} It lasts until the next match is shown. */
  #clearMatch() {
    this.#showing.abort();
    this.#showing = new AbortController();
    fill(this.match);
    delete this.match.dataset.status;
    return AbortSignal.any([this.#showing.signal, this.seat.signal]);
  }

  async #play() {
    const [{ tweak }, contest, signal] = [this.#profile, this.#contest, this.#clearMatch()];
    const earlier = (await listMatches(signal)).find(({ id }) => id === this.#lastMatch.id);
    if (earlier) await stopMatch(earlier);
    const job = await startMatch({ a: tweak, b: tweak.base, games: this.games });
    remember(`quick-match.${this.index}`, { id: job.id, contest });
    if (signal.aborted) return;
    guarded(() => showJob(this.match, job, describeMatch, signal))();
    this.match.scrollIntoView({ block: 'nearest' });
  }
}
