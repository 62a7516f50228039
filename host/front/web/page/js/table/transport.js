// The controls of someone who only watches: two AIs, or a replay.

import { sleep } from '../api.js';
import { button, guarded, iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { paceControl, preferredDelay } from './settings.js';

/** @import { Content } from './prompt.js' */
/** @import { Seat } from './seat.js' */

const LEAST_DELAY = 120;

/** @param {boolean} isPlaying */
const playLabel = (isPlaying) => [icon(isPlaying ? 'pause' : 'play'), isPlaying ? 'Pause' : 'Play'];

/** @param {Seat} seat */
function replayControls(seat) {
  const place = () => seat.state.replay ?? { position: 0, length: 0, turns: [] };
  const slider = h('input', {
    type: 'range',
    class: 'scrubber',
    min: 0,
    max: place().length,
    value: place().position,
    'aria-label': 'Position',
  });
  let isSeeking = false;
  // The slider holds where the viewer wants to be, so that quick steps add up while one request is under way.
  const seek = async (/** @type {number} */ position) => {
    slider.value = String(position);
    if (isSeeking) return;
    isSeeking = true;
    try {
      for (let sent = place().position; sent !== slider.valueAsNumber;)
        await seat.send('seek', { position: (sent = slider.valueAsNumber) });
    } finally {
      isSeeking = false;
    }
  };
  slider.addEventListener(
    'input',
    guarded(() => seek(slider.valueAsNumber)),
  );
  const starts = () => place().turns.map(({ position }) => position);
  /** @param {string} name @param {string} label @param {(now: number) => number} to */
  const jump = (name, label, to) => iconButton(name, label, () => void guarded(seek)(to(slider.valueAsNumber)));
  let run = 0;
  const play = async (/** @type {HTMLElement} */ control) => {
    const mine = ++run;
    const isStarting = control.ariaPressed !== 'true';
    const show = (/** @type {boolean} */ isPlaying) => {
      control.ariaPressed = String(isPlaying);
      control.replaceChildren(...playLabel(isPlaying));
    };
    show(isStarting);
    while (isStarting && run === mine && place().position < place().length) {
      await seek(slider.valueAsNumber + 1);
      await sleep(Math.max(LEAST_DELAY, preferredDelay()));
    }
    if (run === mine) show(false);
  };
  return [
    slider,
    jump('first', 'Previous turn', (now) => starts().findLast((start) => start < now) ?? 0),
    jump('previous', 'Previous action', (now) => now - 1),
    jump('next', 'Next action', (now) => now + 1),
    jump('last', 'Next turn', (now) => starts().find((start) => start > now) ?? place().length),
    button(playLabel(false), (control) => void guarded(play)(control), { class: 'button primary' }),
  ];
}

/** @param {Seat} seat @returns {Content} */
export function transport(seat) {
  const { replay, paused, result, status, players, log } = seat.state;
  if (replay) {
    const detail = `Action ${replay.position} of ${replay.length}`;
    const edge = replay.position ? (result?.text ?? 'The end of the game') : 'The start of the game';
    return { title: replay.action ?? edge, detail, controls: replayControls(seat) };
  }
  const controls = [
    paceControl(seat),
    button('Step', () => seat.send('step'), { disabled: !paused, 'data-key': 'Next action' }),
    button(playLabel(!paused), () => seat.send('pace', { paused: !paused }), {
      class: 'button primary',
      'data-key': 'pause',
    }),
  ];
  return {
    title: result?.text ?? `${players[0].name} against ${players[1].name}`,
    detail: result ? null : log.at(-1)?.text,
    controls: status === 'over' ? [] : controls,
  };
}
