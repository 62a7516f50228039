import { drawBack, drawCard } from '../card/card.js';
import { withSymbols } from '../card/mana.js';
import { zoomable } from '../card/zoom.js';
import { button } from '../ui/controls.js';
import { openDialog } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { capital, deckTitle, plural } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { mark, pieceButton } from './pieces.js';

/** @import { Card, Player } from '../types.js' */
/** @import { Seat } from './seat.js' */

const LOW_LIFE = 5;

/** @param {string} title @param {Card[]} cards @param {number} size */
function showZone(title, cards, size) {
  const hidden = size - cards.length;
  const shown = cards.toReversed().map((card) => zoomable(h('li', { tabindex: 0 }, drawCard(card)), () => card));
  const rest = hidden > 0 && h('li', 'unknown', drawBack(), h('span', 'count', `×${hidden}`));
  openDialog(
    `${title}: ${plural(size, 'card')}`,
    size ? h('ul', 'card-grid', shown, rest) : h('p', 'muted', 'Nothing is here.'),
  ).classList.add('wide');
}

/** @param {Player} player @param {'hand' | 'library' | 'graveyard' | 'exile'} zone @param {number} size @param {boolean} isOnBoard */
function zoneButton(player, zone, size, isOnBoard = false) {
  const title = `${capital(zone)} of ${player.name}`;
  const known = player[zone].length;
  return button(
    [icon(zone), h('span', { '--digits': String(size).length }, size)],
    () => showZone(title, player[zone], size),
    {
      class: known && !isOnBoard ? 'zone known' : 'zone',
      title: capital(zone),
      'aria-label': `${title}, ${plural(size, 'card')}`,
      'data-key': zone,
      'data-holds': isOnBoard ? null : player[zone].map(({ id }) => id).join(' '),
    },
  );
}

/** A player's name, life, mana and zones. */
export class Plate {
  zones = h('div', 'zones');
  pool = h('div', { class: 'pool pips', role: 'group', 'aria-label': 'Mana pool' });
  changes = h('div', { class: 'life-changes', 'aria-hidden': true });

  /** @param {Seat} seat @param {number} index @param {string} side */
  constructor(seat, index, side) {
    this.seat = seat;
    this.index = index;
    this.life = seat.state.players[index].life;
    this.portrait = pieceButton(seat, 'portrait');
    this.standing = h('span', 'standing');
    this.element = h('section', `plate ${side}`, this.portrait, this.standing, this.zones, this.pool, this.changes);
  }

  update() {
    const { players, active, waiting_for, match } = this.seat.state;
    const player = players[this.index];
    const wins =
      match.best_of > 1 &&
      h(
        'span',
        { class: 'wins', title: 'Games won' },
        [1, 2].map((win) => h('i', match.wins[this.index] >= win ? 'won' : '')),
      );
    fill(
      this.portrait,
      h('span', 'avatar', icon(player.kind === 'person' ? 'person' : 'machine')),
      h(
        'span',
        { class: player.life <= LOW_LIFE ? 'life low' : 'life', '--digits': String(player.life).length },
        player.life,
      ),
      h('span', 'player-name', player.name),
      h('span', 'player-deck', wins, deckTitle(player.deck)),
      player.profile && !player.name.includes(player.profile) && h('span', 'player-deck', `AI: ${player.profile}`),
      player.poison > 0 && h('span', { class: 'marker bane poison', title: 'Poison' }, icon('P'), player.poison),
    );
    mark(
      this.portrait,
      this.seat,
      [player.id],
      `${player.name}, ${player.life} life${player.poison ? `, ${player.poison} poison` : ''}`,
    );
    fill(
      this.standing,
      Object.entries(player.counters).map(([kind, count]) => h('span', 'marker', `${count} ${kind}`)),
      player.designations.map(({ name, text }) => h('span', { class: 'marker', title: text.join('\n') }, name)),
    );
    fill(
      this.zones,
      zoneButton(player, 'hand', player.hand_size, this.index === this.seat.near),
      zoneButton(player, 'library', player.library_size),
      zoneButton(player, 'graveyard', player.graveyard.length),
      zoneButton(player, 'exile', player.exile.length),
    );
    fill(this.pool, withSymbols(player.mana));
    this.element.classList.toggle('active', active === this.index);
    this.element.classList.toggle('deciding', waiting_for === this.index);
    const change = player.life - this.life;
    if (change) fill(this.changes, h('span', change > 0 ? 'good' : 'bad', change > 0 ? `+${change}` : change));
    this.life = player.life;
  }
}
