import { path } from '../api.js';
import { cardLine } from '../decks/list.js';
import { cardSearch } from '../decks/search.js';
import { fill, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { Bench } from './bench.js';
import { hasUnsavedEdits } from './draft.js';

/** @import { Face } from '../types.js' */
/** @import { View } from '../view.js' */

/** @type {View} */
export async function workshop(root, name, signal) {
  const layout = h('div', 'workshop');
  let current = new AbortController();

  function markUnsaved() {
    for (const line of layout.querySelectorAll('.card-line, a[data-key]'))
      line.toggleAttribute('data-unsaved', hasUnsavedEdits(line.getAttribute('data-key') ?? ''));
  }

  /** Changes the card without losing the place in the search. @param {string} wanted */
  async function open(wanted) {
    current.abort();
    current = new AbortController();
    const bench = new Bench(wanted, markUnsaved, AbortSignal.any([signal, current.signal]));
    await bench.open();
    name = wanted;
    for (const element of layout.querySelectorAll('.bench, .proof')) element.remove();
    layout.append(...bench.elements);
    for (const line of layout.querySelectorAll('.card-line'))
      line.ariaPressed = String(line.getAttribute('data-key') === name);
  }

  /** @param {Face} card */
  const draw = (card) => {
    const choose = () => {
      history.pushState(null, '', path`#/workshop/${card.name}`);
      return open(card.name);
    };
    return cardLine(card, null, choose, {
      'data-key': card.name,
      'aria-pressed': card.name === name,
      'data-unsaved': hasUnsavedEdits(card.name) ? '' : undefined,
    });
  };
  const search = cardSearch({ key: 'workshop-search', listClass: 'card-lines', isPlayableOnly: false, draw }, signal);
  layout.append(
    h(
      'div',
      'panel column',
      h('a', { class: 'button', href: '#/workshop', 'data-key': '' }, icon('plus'), 'New card'),
      search,
    ),
  );
  await open(name);
  fill(root, layout);
}
