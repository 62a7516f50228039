//! Objects, zones and the stack.

use super::Lens;
use crate::position::{counter_name, player_counters};
use crate::replay::Entrant;
use crate::state::{Card, Designation, Side, StackItem, Target};
use crate::wording::{keyword_names, type_line};
use hotcast_model::{DEFENSE, ManaType, Symbol, Types};
use hotcast_plugin_api::RVec;
use hotcast_plugin_api::magic::{MagicView, Status, Use, counters};
use hotcast_rules::{Entity, Held, Player, Zone};
use hotcast_wording::{capitalised, mode_texts};

/// More mana of one kind than this is written as a number.
const MOST_SYMBOLS: i32 = 12;

fn title(held: Held) -> String {
    let phrase = held.designation.map_or("emblem", |it| it.phrase.trim_start_matches("your "));
    if held.rank > 1 { format!("{phrase} {}", held.rank) } else { phrase.to_owned() }
}

impl Lens<'_, '_> {
    pub fn side(&self, player: Player, seat: &Entrant) -> Side {
        let game = &self.round.game;
        let shown = |held: Held| Designation {
            name: capitalised(&title(held)),
            text: self.round.wording.card(held.face).text.clone(),
        };
        Side {
            id: self.ids.of(Entity::player(player)),
            name: seat.name.clone(),
            kind: seat.kind,
            profile: seat.profile.clone(),
            deck: seat.deck.clone(),
            life: game.life(player),
            poison: game.counters(Entity::player(player), counters::POISON),
            counters: player_counters(game, player),
            designations: game
                .held_by(Entity::player(player))
                .chain(game.held_by(Entity::NONE))
                .map(shown)
                .collect(),
            mana: self.mana(player),
            hand_size: game.zone(player, Zone::HAND).count(),
            library_size: game.zone(player, Zone::LIBRARY).count(),
            hand: self.zone(player, Zone::HAND),
            library: self.zone(player, Zone::LIBRARY),
            battlefield: self.zone(player, Zone::BATTLEFIELD),
            graveyard: self.zone(player, Zone::GRAVEYARD),
            exile: self.zone(player, Zone::EXILE),
        }
    }

    pub(super) fn mana(&self, player: Player) -> String {
        let symbols = |(kind, count): (ManaType, i32)| match format!("{{{}}}", kind.letter()) {
            symbol if count > MOST_SYMBOLS => format!(" {count}×{symbol} "),
            symbol => symbol.repeat(count as usize),
        };
        ManaType::ALL.into_iter().zip(self.round.game.mana_pool(player)).map(symbols).collect()
    }

    pub(super) fn zone(&self, player: Player, zone: Zone) -> Vec<Card> {
        let game = &self.round.game;
        let mut seen: Vec<Entity> =
            game.zone(player, zone).filter(|entity| self.sees(game.object(*entity))).collect();
        if zone == Zone::LIBRARY {
            // A search shows cards, but not where they lie.
            seen.sort_by_key(|entity| game.name(*entity));
        }
        seen.into_iter().map(|entity| self.card(entity)).collect()
    }

    pub(super) fn card(&self, entity: Entity) -> Card {
        let (game, wording) = (&self.round.game, &self.round.wording);
        let (pool, object) = (game.pool(), game.object(entity));
        if entity.is_none() || !self.sees(object) {
            return Card { face_down: true, ..Card::default() };
        }
        let is_exiled_face_down = object.is_face_down() && object.zone == Zone::EXILE;
        let place = Card {
            id: self.id(entity),
            owner: Some(object.owner.index()),
            controller: Some(object.controller.index()),
            face_down: object.is_face_down(),
            hidden_face: (object.is_face_down() && self.knows(object))
                .then(|| wording.card(object.card).clone().into()),
            ..if is_exiled_face_down { Card::default() } else { wording.card(object.traits.face).clone() }
        };
        if is_exiled_face_down {
            return place;
        }
        let shown =
            game.view(self.knows.iter().copied().find(|player| object.is_known_to(*player))).object(entity);
        let is_permanent = object.zone == Zone::BATTLEFIELD;
        let is_battle = is_permanent && object.is(Types::BATTLE);
        let has_size = object.is(Types::CREATURE) || place.power.is_some();
        let subtypes = object.subtypes(pool).iter().filter_map(|subtype| pool.name_of(*subtype));
        let subtypes: Vec<String> = subtypes.map(capitalised).collect();
        let partner = || game.combat_partner(entity).and_then(|other| self.id(other));
        let counters = object
            .all_counters()
            .iter()
            .filter(|(kind, _)| *kind != counters::LOYALTY && !(is_battle && *kind == DEFENSE));
        let counters =
            counters.map(|(kind, count)| (counter_name(pool, *kind).unwrap_or("other").to_owned(), *count));
        Card {
            colors: shown.colors.words().collect(),
            type_line: type_line(shown.types, &subtypes),
            types: shown.types.words().collect(),
            subtypes,
            text: self.text(entity),
            keywords: keyword_names(shown.keywords),
            power: has_size.then_some(shown.power),
            toughness: has_size.then_some(shown.toughness),
            loyalty: if is_permanent && object.is(Types::PLANESWALKER) {
                Some(shown.loyalty)
            } else {
                place.loyalty
            },
            mana_value: object.mana_value(pool),
            defense: if is_battle { Some(object.counters(DEFENSE)) } else { place.defense },
            level: (is_permanent && object.has_subtype(pool, Symbol::of("Class"))).then(|| object.level()),
            solved: object.is_solved(),
            prepared: object.is_prepared(),
            damage: shown.damage,
            counters: counters.collect(),
            designations: game.held_by(entity).map(title).collect(),
            tapped: object.is_tapped(),
            sick: is_permanent && object.is_summoning_sick(),
            token: object.is_token(),
            blocked: shown.status.contains(Status::BLOCKED),
            attached_to: self.id(object.attached_to),
            attacking: object.is_attacking().then(partner).flatten(),
            blocking: object.is_blocking().then(partner).flatten(),
            ..place
        }
    }

    /// The printed text with what the object has gained, or if it has lost anything what it has now.
    fn text(&self, entity: Entity) -> Vec<String> {
        let (game, wording) = (&self.round.game, &self.round.wording);
        let (pool, traits) = (game.pool(), game.object(entity).traits);
        let (face, mut abilities) = (pool.face(traits.face), game.abilities(entity).collect::<Vec<_>>());
        let mut printed = face.abilities.iter().filter(|id| !pool.ability(**id).intrinsic);
        let (mut keywords, mut text) = (traits.keywords, Vec::new());
        if keywords.contains(face.traits.keywords) && printed.all(|id| abilities.contains(id)) {
            text.clone_from(&wording.card(traits.face).text);
            keywords -= face.traits.keywords;
            abilities.retain(|id| !face.abilities.contains(id));
        }
        text.extend((!keywords.is_empty()).then(|| capitalised(&keyword_names(keywords).join(", "))));
        text.extend(abilities.into_iter().map(|id| wording.ability(id).to_owned()));
        let remains = game.remains(entity);
        let chosen = remains.chosen_color.words().chain(pool.name_of(remains.chosen_type).map(capitalised));
        text.extend(chosen.map(|choice| format!("Chosen: {choice}")));
        text
    }

    pub fn stack(&self) -> Vec<StackItem> {
        let mut uses = RVec::new();
        self.round.game.view(None).stack(&mut uses);
        uses.iter().filter(|usage| !usage.item.is_none()).map(|usage| self.stack_item(usage)).collect()
    }

    /// A spell or ability on the stack, or the one that is being announced.
    pub(super) fn stack_item(&self, usage: &Use) -> StackItem {
        let (game, wording) = (&self.round.game, &self.round.wording);
        let source = game.object(usage.source);
        let is_spell = match usage.item.is_none() {
            true => {
                source.zone != Zone::BATTLEFIELD
                    && game.pool().face(source.traits.face).spell == usage.ability
            }
            false => !game.object(usage.item).is_ability(),
        };
        let mut targets = RVec::new();
        game.view(None).targets(usage.item, &mut targets);
        let targets = targets.iter().filter_map(|target| {
            let share = (target.share > 0).then_some(target.share);
            Some(Target { id: self.id(target.entity)?, label: self.name(target.entity), share })
        });
        let card = self.card(if is_spell && !usage.item.is_none() { usage.item } else { usage.source });
        let modes = wording.written(usage.ability).map(|(ability, face)| mode_texts(ability, face));
        let modes =
            modes.into_iter().flatten().zip(0..u32::BITS).filter(|(_, bit)| usage.modes & 1 << bit != 0);
        let has_x = usage.x > 0 || (is_spell && !source.is_face_down() && card.cost.contains("{X}"));
        StackItem {
            id: self.id(usage.item),
            kind: if is_spell { "spell" } else { "ability" }.into(),
            controller: usage.controller.index(),
            source: self.id(usage.source).filter(|_| !is_spell),
            text: if is_spell { card.text.join(" ") } else { wording.ability(usage.ability).to_owned() },
            targets: targets.collect(),
            x: has_x.then_some(usage.x),
            kicked: if is_spell { usage.kicked } else { 0 },
            modes: modes.map(|(text, _)| text).collect(),
            card,
        }
    }
}
