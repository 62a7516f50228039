import { get, path } from '../api.js';
import { profileTitle } from '../ai/files.js';
import { listDecks, pasteDeck, titleOf, uploadDeckButton } from '../decks/import.js';
import { onReload, status } from '../server.js';
import { button, field, guarded, segmented, select, textInput, toggle } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { withCode, words } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { deckBox } from './boxes.js';
import { showOpenTables } from './resume.js';
import { changeSetup, chooseDeck, setup, tableFromSetup } from './setup.js';
import { startTable } from './tables.js';

/** @import { DeckSummary, Profile } from '../types.js' */
/** @import { View } from '../view.js' */

/** Replaces choices that no longer exist, or haven't been made. @param {DeckSummary[]} decks @param {Profile[]} profiles */
function mendSetup(decks, profiles) {
  const playable = decks.filter((deck) => deck.playable && !deck.own);
  const spare = (/** @type {number} */ seat) => playable[Math.floor((playable.length * (1 + seat)) / 8)]?.name ?? '';
  changeSetup({
    decks: setup().decks.map((name, seat) => (decks.some((deck) => deck.name === name) ? name : spare(seat))),
    profiles: setup().profiles.map((name) => (profiles.some((profile) => profile.name === name) ? name : 'default')),
  });
}

/** @param {DeckSummary[]} decks @param {() => void} redraw */
function gameOptions(decks, redraw) {
  const isPartlyRead = decks.some((deck) => deck.plays_partly && setup().decks.includes(deck.name));
  const { isWatching, bestOf, isPartial, seed, first, rules } = setup();
  const setRule = (/** @type {string} */ rule) => (/** @type {boolean} */ isOn) =>
    changeSetup({ rules: [...setup().rules.filter((other) => other !== rule), ...(isOn ? [rule] : [])] });
  const setWatching = (/** @type {boolean} */ value) => {
    changeSetup({ isWatching: value });
    redraw();
  };
  return [
    segmented(
      'Who plays',
      [
        [false, 'Play'],
        [true, 'Watch two AIs'],
      ],
      isWatching,
      setWatching,
    ),
    segmented(
      'Length',
      [
        [1, 'Single game'],
        [3, 'Best of three'],
      ],
      bestOf,
      (value) => changeSetup({ bestOf: value }),
    ),
    (isPartial || isPartlyRead) &&
      toggle('Play cards without their unread lines', isPartial, (value) => changeSetup({ isPartial: value })),
    button('Start the game', () => startTable(tableFromSetup(status().rules)), { class: 'button primary large' }),
    h(
      'details',
      { open: Boolean(seed || first || rules.length) },
      h('summary', '', 'More options'),
      h(
        'div',
        'row wrap',
        field(
          'Who starts',
          select(
            'Who starts',
            [
              ['', 'Toss a coin'],
              ['0', 'Left seat'],
              ['1', 'Right seat'],
            ],
            first,
            (value) => changeSetup({ first: value }),
          ),
        ),
        field(
          'Seed',
          textInput('Seed', seed, (value) => changeSetup({ seed: value }), {
            inputmode: 'numeric',
            placeholder: 'random',
            size: 8,
          }),
        ),
        status().rules.map((rule) => toggle(words(rule.replaceAll('-', ' ')), rules.includes(rule), setRule(rule))),
      ),
    ),
  ];
}

/** @param {number} seat @param {Profile[]} profiles @param {() => void} redraw */
function playerFields(seat, profiles, redraw) {
  const { isWatching, name, profiles: chosen } = setup();
  if (seat === 0 && !isWatching)
    return [
      field(
        'Your name',
        textInput('Your name', name, (value) => changeSetup({ name: value }), { maxlength: 40 }),
      ),
    ];
  const choose = (/** @type {string} */ profile) => {
    changeSetup({ profiles: setup().profiles.with(seat, profile) });
    redraw();
  };
  const label = isWatching ? `Profile of player ${seat + 1}` : 'Opponent’s profile';
  /** @type {[string, string][]} */
  const names = profiles.map((profile) => [profile.name, profileTitle(profile)]);
  return [
    field(label, select(label, names, chosen[seat], choose)),
    h('p', 'muted', withCode(profiles.find((profile) => profile.name === chosen[seat])?.description ?? '')),
  ];
}

/** @type {View} */
export async function lobby(root, _, signal) {
  /** @type {DeckSummary[]} */
  let decks = [];
  /** @type {Profile[]} */
  let profiles = [];
  let choosing = 0;
  const [open, versus, heading, shelf] = [
    h('ul', 'open-tables'),
    h('section', 'versus panel'),
    h('span', 'grow'),
    h('ul', 'shelf'),
  ];
  const titles = () => (setup().isWatching ? ['Player 1’s deck', 'Player 2’s deck'] : ['Your deck', 'Opponent’s deck']);
  const chooseFor = (/** @type {number} */ seat) => {
    choosing = seat;
    draw();
  };

  /** @param {number} seat */
  function corner(seat) {
    const deck = decks.find(({ name }) => name === setup().decks[seat]);
    const attributes = {
      class: 'piece',
      'aria-pressed': choosing === seat,
      'aria-label': `${titles()[seat]}: ${deck ? titleOf(deck) : 'none'}`,
    };
    const edit = deck && h('a', { href: path`#/decks/${deck.name}` }, icon('edit'), ' Edit the deck');
    const title = setup().isWatching ? `Player ${seat + 1}` : ['You', 'Your opponent'][seat];
    return h(
      'div',
      'corner',
      button(deck ? deckBox(deck) : 'No deck', () => chooseFor(seat), attributes),
      h('div', 'column', h('h2', '', title), playerFields(seat, profiles, draw), edit),
    );
  }

  function draw() {
    fill(versus, corner(0), h('div', 'options column', gameOptions(decks, draw)), corner(1));
    fill(
      heading,
      segmented(
        'Choosing',
        [
          [0, titles()[0]],
          [1, titles()[1]],
        ],
        choosing,
        chooseFor,
      ),
    );
    for (const box of shelf.querySelectorAll('button'))
      box.ariaPressed = String(box.dataset.key === setup().decks[choosing]);
  }

  async function load() {
    [decks, { profiles }] = await Promise.all([listDecks(signal), get('profiles', signal)]);
    mendSetup(decks, profiles);
    const pick = (/** @type {string} */ name) => () => {
      chooseDeck(choosing, name);
      draw();
    };
    const boxes = decks
      .toSorted((a, b) => Number(b.own) - Number(a.own))
      .map((deck) => button(deckBox(deck), pick(deck.name), { class: 'piece', 'data-key': deck.name }));
    fill(
      shelf,
      boxes.map((box) => h('li', '', box)),
    );
    draw();
  }

  const adopt = (/** @type {string} */ name) => {
    chooseDeck(choosing, name);
    return load();
  };
  await Promise.all([load(), showOpenTables(open, signal)]);
  onReload(guarded(load), signal);
  const toolbar = h(
    'div',
    'row wrap',
    h('h2', '', 'Choose'),
    heading,
    button('Paste a list', () => pasteDeck(adopt, signal)),
    uploadDeckButton(adopt, signal),
    h('a', { class: 'button', href: '#/decks' }, icon('plus'), 'New deck'),
  );
  fill(root, h('div', 'page column', open, versus, toolbar, shelf));
}
