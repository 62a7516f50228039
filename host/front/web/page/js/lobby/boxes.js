import { at, get } from '../api.js';
import { condensed, fitted } from '../card/fit.js';
import { colorPips, letters } from '../card/mana.js';
import { frame, illustration } from '../card/parts.js';
import { titleOf } from '../decks/import.js';
import { classes, h } from '../ui/dom.js';

/** @import { DeckSummary, Face } from '../types.js' */

/** @type {Map<string, Promise<Face | null>>} */
const faces = new Map();

/** @param {string} name */
function faceOf(name) {
  // A box that can't get its card keeps its scenery.
  const face =
    faces.get(name) ??
    get(at('cards/{name}', name)).then(
      ({ card }) => card,
      () => null,
    );
  faces.set(name, face);
  return face;
}

/** A deck as a box with one of its cards on the lid. @param {DeckSummary} deck */
export function deckBox(deck) {
  const { name, colors, size, sideboard_size, playable, plays_partly, problem, own, face } = deck;
  const scenery = { name, colors, cost: '', mana_value: 0, type_line: 'Land', types: [], text: [] };
  const lid = illustration(scenery);
  if (face) faceOf(face).then((card) => card && lid.replaceWith(illustration(card)));
  const lack = plays_partly ? 'Has unread lines' : 'Can’t be played';
  const note = playable ? `${size}${sideboard_size ? ` + ${sideboard_size}` : ''} cards` : lack;
  const box = h(
    'span',
    { title: problem ?? name, class: classes('deck-box', !playable && 'unplayable'), ...frame(scenery) },
    lid,
    own && h('span', 'tag', 'yours'),
    h(
      'span',
      'deck-label',
      condensed('deck-name', titleOf(deck)),
      h('span', 'row spread', h('small', '', note), colorPips(letters(colors))),
    ),
  );
  return fitted(box);
}
