import { AiPanel } from '../ai/panel.js';
import { path } from '../api.js';
import { drawBack } from '../card/card.js';
import { button, segmented } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { recall, remember } from '../ui/storage.js';
import { describeFault } from './fault.js';
import { Log } from './log.js';
import { Tools } from './tools.js';

/** @import { Seat } from './seat.js' */

/** The column beside the board: the zoomed card and the log, or the AI panel. */
export class Sidebar {
  log = new Log();
  notices = h('div', 'notices');
  #noticed = '';

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    this.tools = new Tools(seat);
    this.ai = new AiPanel(seat);
    this.game = h(
      'div',
      'game-panel',
      h('div', { class: 'zoom dock', 'aria-hidden': true }, drawBack(), h('span', 'tag', 'Point at a card to read it')),
      this.log.element,
    );
    const tabs = segmented(
      'Panel',
      [
        ['game', 'Card and log'],
        ['ai', 'AI'],
      ],
      recall('panel', 'game'),
      (panel) => {
        remember('panel', panel);
        this.update();
      },
    );
    tabs.classList.add('tabs');
    this.element = h('aside', 'sidebar', tabs, this.notices, this.game, this.ai.element, this.tools.element);
  }

  update() {
    const isAi = recall('panel', 'game') !== 'game';
    this.game.hidden = isAi;
    this.ai.element.hidden = !isAi;
    if (isAi) this.ai.update();
    this.log.update(this.seat.state);
    this.tools.update();
    this.#drawNotices();
  }

  #drawNotices() {
    const { changed_cards, can, replay, mode, fault } = this.seat.state;
    const noticed = JSON.stringify([changed_cards, changed_cards.length && can.carry_over, replay?.fault, fault]);
    if (noticed === this.#noticed) return;
    this.#noticed = noticed;
    const names = changed_cards.map((name, index) => [
      index > 0 && ', ',
      h('a', { href: path`#/workshop/${name}` }, name),
    ]);
    const carry = button('Carry on with the new cards', () => this.seat.send('carry_over'), {
      class: 'button small',
      disabled: !can.carry_over,
    });
    fill(
      this.notices,
      fault && describeFault(this.seat, fault),
      names.length > 0 &&
        h(
          'div',
          'problem warning',
          h('p', '', `Changed since this game ${replay ? 'was recorded' : 'began'}: `, names),
          mode !== 'replay' && carry,
        ),
      replay?.fault && h('p', 'problem error', replay.fault),
    );
  }
}
