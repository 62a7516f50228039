// What a game that is held still by a plugin's crash offers: another AI, a fixed card, or one more try.

import { get } from '../api.js';
import { profileTitle } from '../ai/files.js';
import { button, guarded, select } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { capital, withCode } from '../ui/format.js';

/** @import { Crash } from '../types.js' */
/** @import { Seat } from './seat.js' */

const SMALL = { class: 'button small' };

/** @param {Seat} seat @param {Crash} fault */
export function describeFault(seat, fault) {
  const advice =
    fault.seat === null
      ? 'Nothing is lost. Fix the card or rebuild its plugin and try again, or play something else.'
      : 'Nothing is lost. Choose another AI, or rebuild this one and try again.';
  return h(
    'div',
    { class: 'problem error fault', role: 'alert' },
    h('p', '', withCode(`${capital(fault.text)}.`)),
    h('p', '', advice),
    h(
      'div',
      'row wrap',
      fault.seat !== null && otherPlayers(seat, fault.seat),
      button('Try again', () => seat.send('retry'), SMALL),
    ),
    fault.backtrace.length > 0 &&
      h('details', '', h('summary', '', 'Backtrace'), h('pre', '', fault.backtrace.join('\n'))),
  );
}

/** @param {Seat} seat @param {number} index */
function otherPlayers(seat, index) {
  const place = h('span');
  const current = seat.state.ai.minds.find((mind) => mind.seat === index)?.profile.name;
  guarded(async () => {
    const { profiles } = await get('profiles', seat.signal);
    /** @type {[string, string][]} */
    const others = profiles.filter(({ name }) => name !== current).map((other) => [other.name, profileTitle(other)]);
    const swap = (/** @type {string} */ profile) => profile && seat.send('swap_ai', { seat: index, profile });
    fill(place, select('Another AI', [['', 'Another AI…'], ...others], '', swap));
  })();
  return place;
}
