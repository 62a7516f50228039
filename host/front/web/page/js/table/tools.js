// Undo, hint, concede and the table's other commands.

import { getFile } from '../api.js';
import { leaveTable } from '../lobby/tables.js';
import { button, iconButton } from '../ui/controls.js';
import { askName, confirmThen, openMenu } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { download } from '../ui/files.js';
import { icon } from '../ui/icons.js';
import { showShortcuts } from './keys.js';
import { openTableSettings } from './settings.js';

/** @import { Seat } from './seat.js' */

/** @param {Seat} seat */
export async function leave(seat) {
  const go = async () => {
    await leaveTable(seat.secret);
    location.hash = '#/';
  };
  const { status, mode } = seat.state;
  if (status === 'over' || !seat.isPlaying || mode === 'test') await go();
  else confirmThen('Leave the table?', h('p', '', 'Leaving concedes the game.'), 'Leave', go);
}

/** @param {Seat} seat */
function moreItems(seat) {
  const { can, turn, result, match } = seat.state;
  const saveCase = () =>
    askName('Save this position as a case', `Turn ${turn}`, (name) => seat.send('save_case', { name }));
  const saveReplay = async () =>
    download(`${result?.replay ?? 'game'}.replay`, await getFile(`${seat.address}/replay`));
  return [
    seat.isPlaying && button('Stops and pace…', () => openTableSettings(seat)),
    button('Keyboard shortcuts', showShortcuts),
    turn > 0 && button('Save this position as a case…', saveCase),
    can.carry_over && button('Carry on with the cards as they are now', () => seat.send('carry_over')),
    (result !== null || match.game > 1) && button('Download the replay', saveReplay),
    button('Leave the table', () => leave(seat)),
  ].filter((item) => item !== false);
}

export class Tools {
  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    const concede = () =>
      confirmThen('Concede?', h('p', '', 'You lose this game.'), 'Concede', () => seat.send('concede'));
    /** @param {string} symbol @param {string} label @param {string} title @param {() => unknown} action */
    const tool = (symbol, label, title, action) =>
      button([icon(symbol), label], action, { class: 'button quiet', title, 'data-key': label });
    this.buttons = {
      undo: tool('undo', 'Undo', 'Take back your last action (Z)', () => seat.send('undo')),
      hint: tool('hint', 'Hint', 'Ask the AI what it would do (H)', () => seat.send('hint')),
      concede: tool('flag', 'Concede', 'Give up this game', concede),
    };
    const more = iconButton('more', 'More commands', (anchor) => openMenu(anchor, moreItems(seat)), {
      'aria-haspopup': 'menu',
    });
    this.element = h('div', 'tools', seat.isPlaying && Object.values(this.buttons), more);
  }

  update() {
    /** @type {Record<string, boolean>} */
    const can = this.seat.state.can;
    for (const [command, control] of Object.entries(this.buttons)) control.disabled = !can[command];
  }
}
