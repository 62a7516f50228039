// The table: puts its parts together, and redraws them when the seat's state changes.

import { Refusal } from '../api.js';
import { showInDock } from '../card/zoom.js';
import { forgetTable, noteTable } from '../lobby/tables.js';
import { closeMenus } from '../ui/dialog.js';
import { fill, h, svg } from '../ui/dom.js';
import { toast } from '../ui/toast.js';
import { drawArrows } from './arrows.js';
import { Attention } from './attention.js';
import { Ending } from './ending.js';
import { Field } from './field.js';
import { Hand } from './hand.js';
import { listenForKeys } from './keys.js';
import { animate } from './motion.js';
import { drawPhases, whoseTurn } from './phases.js';
import { Plate } from './plate.js';
import { Prompt } from './prompt.js';
import { Seat } from './seat.js';
import { Sidebar } from './sidebar.js';
import { Stack } from './stack.js';
import { Tray } from './tray.js';

/** @import { State } from '../types.js' */
/** @import { View } from '../view.js' */

/** Draws the eye to what is new. @param {Seat} seat @param {State} previous @param {HTMLElement} banner */
function announce(seat, previous, banner) {
  const { turn, stack, notice, decision, status } = seat.state;
  if (previous.decision && decision?.id !== previous.decision.id) closeMenus();
  if (notice && notice !== previous.notice) toast(notice);
  if (turn > previous.turn && status === 'playing') fill(banner, h('span', '', whoseTurn(seat)));
  const top = stack.at(-1);
  if (top && top.id !== previous.stack.at(-1)?.id && !document.querySelector('.piece:hover')) showInDock(top.card);
}

/** @param {HTMLElement} root @param {Seat} seat */
function lay(root, seat) {
  const [near, far] = [seat.near, 1 - seat.near];
  const fields = [new Field(seat, far, 'far'), new Field(seat, near, 'near')];
  const rail = [new Plate(seat, far, 'far'), new Stack(seat), new Plate(seat, near, 'near')];
  const hands = [new Hand(seat, far, 'far'), new Hand(seat, near, 'near')];
  const [prompt, tray, ending, sidebar] = [new Prompt(seat), new Tray(seat), new Ending(seat), new Sidebar(seat)];
  const [track, banner] = [h('div'), h('div', { class: 'banner', 'aria-hidden': true })];
  const arrows = svg('svg', { class: 'arrows', 'aria-hidden': true });
  const board = h(
    'div',
    'table',
    h(
      'div',
      'rail',
      rail.map((part) => part.element),
    ),
    h(
      'div',
      'middle',
      hands[0].element,
      h('div', 'battlefield', fields[0].element, track, fields[1].element, banner, tray.element),
      prompt.element,
      hands[1].element,
      ending.element,
    ),
    sidebar.element,
    arrows,
  );
  fill(root, board);

  const attention = new Attention(seat, board);
  /** @type {Element | null} */
  let pointedAt = null;
  const aim = () => drawArrows(arrows, board, seat, pointedAt);
  const update = () => {
    for (const part of [...fields, ...rail, ...hands, prompt, tray, ending, sidebar, attention]) part.update();
    drawPhases(track, seat);
    Object.assign(board.dataset, { status: seat.state.status, revision: seat.state.revision });
  };
  seat.onChange = (previous) => {
    animate(board, update, aim);
    announce(seat, previous, banner);
  };
  const sizes = new ResizeObserver((entries) => {
    for (const field of fields) {
      field.room = entries.find(({ target }) => target === field.element)?.contentRect ?? field.room;
      field.fit();
    }
    aim();
  });
  for (const field of fields) sizes.observe(field.element, { box: 'border-box' });
  seat.signal.addEventListener('abort', () => sizes.disconnect());
  board.addEventListener('scroll', (event) => event.target !== sidebar.log.element && aim(), { capture: true });
  for (const type of ['pointerover', 'focusin'])
    board.addEventListener(type, ({ target }) => {
      const piece = /** @type {Element} */ (target).closest('.permanent, .stacked');
      if (piece === pointedAt) return;
      pointedAt = piece;
      aim();
    });
  update();
}

/** @type {View} */
export async function table(root, secret, signal) {
  try {
    const seat = await Seat.take(secret, signal);
    noteTable(secret);
    lay(root, seat);
    listenForKeys(root, signal);
    await seat.follow();
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 404) throw error;
    forgetTable(secret);
    throw new Error('This table has closed. Finished games are kept under Replays.', { cause: error });
  }
}
