import { button } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { recall, remember } from '../ui/storage.js';
import { colored } from './code.js';

/** One line for each form of ability. A line that begins with `spell` is for an instant or sorcery. */
const PHRASES = [
  ['Keywords', 'first_strike, lifelink, protection(red)'],
  ['When it enters', 'when enters(self): draw(you, 1)'],
  ['When it dies', 'when dies(self): create(1/1 white Spirit creature flying)'],
  ['When it attacks', 'when attacks(self): gain_life(you, 2)'],
  ['Each upkeep', 'when beginning(upkeep, of: you): lose_life(opponent, 1)'],
  ['Tap for an effect', '{1}, {T}: damage(target(any), 1)'],
  ['Tap for mana', '{T}: add_mana(any_color)'],
  ['Boost your others', 'static each(other creature yours): +1/+1'],
  ['As long as', 'static self if exists(Island yours): flying'],
  ['Enter with counters', 'replace enters(self): enter_with(+1/+1, 2)'],
  ['Destroy', 'spell: destroy(target(nonblack creature))'],
  ['Boost for a turn', 'spell: give(target(creature), +3/+3 and trample)'],
  ['Counter', 'spell: counter(target(spell))'],
  ['Choose one', 'spell: modes(draw(you, 2) or gain_life(you, 5))'],
];

/** Example lines of script, which a click adds to the card. @param {(line: string) => void} onPick */
export function phrasebook(onPick) {
  const lines = PHRASES.map(([title, line]) =>
    button([h('span', 'muted', title), h('code', '', colored(` ${line}`))], () => onPick(line), { class: 'phrase' }),
  );
  /** @type {HTMLDetailsElement} */
  const element = h(
    'details',
    { class: 'phrasebook', open: recall('phrasebook', true), ontoggle: () => remember('phrasebook', element.open) },
    h('summary', '', 'Abilities to add'),
    h('div', 'phrases', lines),
  );
  return element;
}
