import { get } from '../api.js';
import { onReload } from '../server.js';
import { guarded, toggle } from '../ui/controls.js';
import { arrange, fill, h } from '../ui/dom.js';
import { percent } from '../ui/format.js';
import { termBars, winChart } from './chart.js';
import { MindPanel } from './mind.js';

/** @import { Seat } from '../table/seat.js' */
/** @import { Profiles } from '../types.js' */

/** The chance of winning, and each AI at the table. */
export class AiPanel {
  outlook = h('section', 'column');
  minds = h('div', 'column');
  element = h('div', 'ai-panel column', this.outlook, this.minds);
  /** @type {Map<number, MindPanel>} */
  #panels = new Map();
  /** @type {Profiles | null} */
  #profiles = null;

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    const load = guarded(() => this.#loadProfiles());
    onReload(load, seat.signal);
    load();
  }

  async #loadProfiles() {
    this.#profiles = await get('profiles', this.seat.signal);
    this.update();
  }

  update() {
    const { ai, seat, players, can } = this.seat.state;
    const last = ai.curve.at(-1);
    const title = seat === null ? `Chance that ${players[0].name} wins` : 'Your chance of winning';
    fill(
      this.outlook,
      h(
        'div',
        'row spread',
        h('h3', { title: ai.evaluator && `As ${ai.evaluator} sees it` }, title),
        last && h('b', 'chance', percent(last.win)),
      ),
      last ? [winChart(ai.curve), termBars(ai.terms)] : h('p', 'muted', 'The curve begins with the first turn.'),
      seat !== null &&
        (can.reveal || ai.revealed) &&
        toggle('Show its hand, plan and lines', ai.revealed, (on) => this.seat.send('reveal', { on })),
    );
    const profiles = this.#profiles;
    if (!profiles) return;
    const panels = ai.minds.map((mind) => {
      const panel = this.#panels.get(mind.seat) ?? new MindPanel(this.seat, mind.seat, () => this.#loadProfiles());
      this.#panels.set(mind.seat, panel);
      panel.update(mind, profiles);
      return panel.element;
    });
    arrange(this.minds, panels);
  }
}
