// The controls for naming a card that isn't among the options.

import { button } from '../ui/controls.js';
import { h } from '../ui/dom.js';

/** @import { Decision } from '../types.js' */
/** @import { Seat } from './seat.js' */

/** @param {Seat} seat @param {Decision} decision */
export function namingControls(seat, decision) {
  const input = h('input', { type: 'text', class: 'naming', 'aria-label': 'Card name', placeholder: 'Any card name' });
  const send = () => input.value.trim() && seat.send('name', { decision: decision.id, card: input.value });
  input.addEventListener('keydown', (event) => event.key === 'Enter' && send());
  return [input, button('Name it', send)];
}
