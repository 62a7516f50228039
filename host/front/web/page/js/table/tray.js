// The panel over the battlefield, for choices among things that aren't on it.

import { drawCard } from '../card/card.js';
import { zoomable } from '../card/zoom.js';
import { button, textInput } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { optionButton } from './clicks.js';

/** @import { Card, Decision, Option } from '../types.js' */
/** @import { Seat } from './seat.js' */

const LONG_LIST = 10;
const IN_PROMPT = new Set(['pass', 'yes', 'no', 'done', 'color', 'mana_output']);

/** Where an option's control is. Kinds that a later engine adds get a button in the list. @param {Decision} decision @param {Option} option */
export function placeOf(decision, option) {
  if (IN_PROMPT.has(option.kind) || (option.kind === 'number' && decision.kind !== 'mode')) return 'prompt';
  if (decision.kind === 'priority' || decision.combat) return 'board';
  if (option.kind !== 'entity' || !option.object) return 'list';
  return option.card ? 'cards' : 'board';
}

/** @param {Card} card */
const plainCard = (card) => zoomable(h('li', { tabindex: 0 }, drawCard(card)), () => card);

/** @param {Seat} seat @param {Decision} decision */
function cardGrid(seat, decision) {
  const { kind, options, shown } = decision;
  const { players } = seat.state;
  if (kind === 'mulligan') return h('ul', 'card-grid opening', players[seat.near].hand.map(plainCard));
  const offered = options.filter((option) => placeOf(decision, option) === 'cards');
  const alike = Map.groupBy(offered, ({ card, index }) => (kind === 'search' ? card?.name : index));
  const choices = [...alike.values()].map(([option, ...copies]) => {
    const card = /** @type {Card} */ (option.card);
    const owner = players.find((player) => player.graveyard.some(({ id }) => id === option.object));
    const label = [
      drawCard(card),
      copies.length > 0 && h('span', 'count', `×${copies.length + 1}`),
      owner && h('span', 'tag', owner === players[seat.near] ? 'your graveyard' : 'their graveyard'),
    ];
    const attributes = { class: 'piece', 'data-role': 'target', 'aria-label': option.label };
    return h(
      'li',
      '',
      zoomable(optionButton(seat, option, attributes, label), () => card),
    );
  });
  const others = shown.filter((card) => !offered.some(({ object }) => object === card.id));
  const distinct = kind === 'search' ? [...new Map(others.map((card) => [card.name, card])).values()] : others;
  const cards = [...choices, ...distinct.map(plainCard)];
  return cards.length ? h('ul', choices.length ? 'card-grid choosing' : 'card-grid', cards) : null;
}

/** @param {Seat} seat @param {Decision} decision */
function optionList(seat, decision) {
  const listed = decision.options.filter((option) => placeOf(decision, option) === 'list');
  // The table puts alike triggers in order as one, unless the seat has full control.
  const isGrouped = decision.kind === 'order_triggers' && !seat.state.settings?.full_control;
  const groups = [...Map.groupBy(listed, ({ label, index }) => (isGrouped ? label : index)).values()];
  const options = groups.map((group) => {
    const option = group.find(({ index }) => seat.state.hint?.options?.includes(index)) ?? group[0];
    return group.length > 1 ? { ...option, label: `${group.length} × ${option.label}` } : option;
  });
  if (!options.length) return null;
  const isLong = options.length > LONG_LIST && options.every(({ kind }) => kind !== 'ability');
  const buttons = options.map((option, index) => {
    const card = option.card ?? seat.card(option.object);
    const choice = optionButton(seat, option, { 'data-digit': !isLong && index < 9 ? index + 1 : null });
    return card ? zoomable(choice, () => card) : choice;
  });
  if (!isLong) return h('div', 'option-list', buttons);
  const narrow = (/** @type {string} */ text) =>
    buttons.forEach(
      (choice, index) => (choice.hidden = !options[index].label.toLowerCase().includes(text.trim().toLowerCase())),
    );
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    event.key === 'Enter' && buttons.find((choice) => !choice.hidden)?.click();
  const filter = textInput('Filter the choices', '', narrow, {
    type: 'search',
    placeholder: 'Type to filter',
    onkeydown,
  });
  return h('div', 'column', filter, h('div', 'option-list long', buttons));
}

/** The prompt below has the question. @param {Decision | null} decision */
function titleOf(decision) {
  if (decision?.kind === 'mulligan') return 'Your opening hand';
  const places = decision?.options.map((option) => placeOf(decision, option)) ?? [];
  if (places.includes('cards')) return 'Click a card';
  return places.includes('list') ? 'Choose one' : 'What you are shown';
}

export class Tray {
  element = h('section', { class: 'tray', 'aria-label': 'Choices', hidden: true });
  #drawn = '';

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
  }

  update() {
    const { decision, hint } = this.seat.state;
    const { automatic } = this.seat;
    const drawn = JSON.stringify([decision?.id, hint?.options, automatic]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const isAsked = decision && !automatic && decision.kind !== 'priority' && !decision.combat;
    const content = isAsked ? [cardGrid(this.seat, decision), optionList(this.seat, decision)].filter(Boolean) : [];
    this.element.hidden = !content.length;
    this.element.classList.remove('folded');
    const fold = (/** @type {HTMLElement} */ control) => {
      control.textContent = this.element.classList.toggle('folded') ? 'Show the choices' : 'See the board';
    };
    const header = h(
      'header',
      'row spread',
      h('h3', '', titleOf(decision)),
      button('See the board', fold, { class: 'button small' }),
    );
    fill(this.element, content.length > 0 && [header, h('div', 'tray-body', content)]);
    this.element.querySelector('input')?.focus();
  }
}
