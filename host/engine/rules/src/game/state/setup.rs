//! Starting a game from decks, or from a position.

use super::rng::Rng;
use super::{NOTHING, Objects, PlayerState};
use crate::game::faces::Stage;
use crate::game::flow::{Flow, Turn};
use crate::prelude::*;
use crate::{Pool, Shortcuts};
use hotcast_model::{DEFENSE, LORE};

pub(crate) const STARTING_LIFE: i32 = 20;

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub seed: u64,
    /// Who takes the first turn.
    pub first: Player,
    pub shortcuts: [Shortcuts; PLAYERS],
    /// Keep a readable log, which shows hidden cards too.
    pub log: bool,
}

/// A game already under way, in the first player's turn.
#[derive(Clone, Debug)]
pub struct Position {
    pub players: [Side; PLAYERS],
    pub start: Step,
}

impl Position {
    /// As its `start`: the game hasn't begun, and the players are about to keep or mulligan their hands.
    pub const OPENING_HANDS: Step = Step(u8::MAX);
}

#[derive(Clone, Debug)]
pub struct Side {
    pub life: i32,
    pub poison: i32,
    /// Any other counters that the player has.
    pub counters: Vec<(Symbol, i32)>,
    /// By [key](crate::Held::key): designations with their ranks, the game's too, and emblems with their number.
    /// Any that the pool lacks are left out.
    pub designations: Vec<(Symbol, i32)>,
    /// In order; for the library, from the top.
    pub cards: Vec<Placement>,
}

/// A card that is simply there: nothing triggers or is replaced for its arrival.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    /// On the battlefield, the side that is up. Elsewhere any side stands for the card.
    pub face: FaceId,
    pub zone: Zone,
    /// If not 0, follows the card from zone to zone. It must be below 32,768.
    pub tag: u16,
    pub tapped: bool,
    pub sick: bool,
    pub damage: i32,
    /// A planeswalker with none listed has its printed loyalty, and a battle its defense.
    pub counters: Vec<(Symbol, i32)>,
    /// A permanent's, each with its rank.
    pub designations: Vec<(Symbol, i32)>,
    /// A Class's level, if it is above 1.
    pub level: i32,
    /// The tag of what it is attached to.
    pub attached_to: Option<u16>,
    /// Outside the game, it has been revealed as its owner's companion.
    pub companion: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Setup { seed: 0, first: Player(0), shortcuts: [Shortcuts::FAST; PLAYERS], log: false }
    }
}

impl Default for Side {
    fn default() -> Self {
        Side {
            life: STARTING_LIFE,
            poison: 0,
            counters: Vec::new(),
            designations: Vec::new(),
            cards: Vec::new(),
        }
    }
}

impl<'p> Game<'p> {
    fn empty(pool: &'p Pool, setup: Setup, cards: usize) -> Game<'p> {
        let mut objects = Objects::with_capacity(NOTHING + cards + 16);
        for player in PlayerSet::ALL.iter() {
            let mut object = Object::new(pool, FaceId::BLANK, player, Zone::NOWHERE);
            (object.generation, object.timestamp) = (0, player.0.into());
            (object.status, object.known) = (Status::PLAYER, PlayerSet::ALL);
            objects.push(object);
        }
        objects.push(Object::new(pool, FaceId::BLANK, setup.first, Zone::NOWHERE));
        let zone = || Vec::with_capacity(32);
        let player = |_| PlayerState {
            life: STARTING_LIFE,
            hand: zone(),
            graveyard: zone(),
            ..PlayerState::default()
        };
        Game {
            pool,
            objects,
            free_slots: Vec::new(),
            strays: Vec::new(),
            last_known: Vec::with_capacity(16),
            departed_spells: Vec::new(),
            phased_out: Vec::new(),
            players: PerPlayer::from_fn(player),
            battlefield: Default::default(),
            exile: Vec::new(),
            stack: Vec::new(),
            turn: Turn::before_the_game(setup.first),
            combat: Default::default(),
            ongoing: Vec::new(),
            markers: Vec::new(),
            triggered: Vec::new(),
            history: Vec::new(),
            history_objects: Vec::new(),
            last_turns: Vec::new(),
            layers: Default::default(),
            flow: Flow::default(),
            shortcuts: PerPlayer(setup.shortcuts),
            rng: Rng(setup.seed),
            clock: PLAYERS as u32,
            log: setup.log.then(Box::default),
        }
    }

    pub(crate) fn from_decks(
        pool: &'p Pool,
        decks: [&[FaceId]; PLAYERS],
        sideboards: [&[FaceId]; PLAYERS],
        setup: Setup,
    ) -> Game<'p> {
        let mut game = Game::empty(pool, setup, decks.iter().map(|deck| deck.len()).sum());
        for (owner, deck) in (0..).map(Player).zip(decks) {
            let mut deck = deck.to_vec();
            game.rng.shuffle(&mut deck);
            let first = game.objects.len() as Slot;
            game.objects
                .edit_all()
                .extend(deck.iter().map(|card| Object::new(pool, *card, owner, Zone::LIBRARY)));
            game.player_mut(owner).library = (first..game.objects.len() as Slot).collect();
        }
        (0..).map(Player).zip(sideboards).for_each(|(owner, cards)| game.add_sideboard(owner, cards));
        game.touch(Reads::EFFECTS);
        game.deal_opening_hands();
        game.run();
        game
    }

    /// `adjust` gets the game once its cards are in place.
    pub(crate) fn set_up(
        pool: &'p Pool,
        position: &Position,
        setup: Setup,
        adjust: impl FnOnce(&mut Game<'p>),
    ) -> Game<'p> {
        let mut game = Game::empty(pool, setup, position.players.iter().map(|side| side.cards.len()).sum());
        let mut attachments = Vec::new();
        for (owner, side) in (0..).map(Player).zip(&position.players) {
            game.player_mut(owner).life = side.life;
            game.at_mut(owner.0.into()).change_counters(counters::POISON, side.poison);
            side.counters
                .iter()
                .for_each(|(kind, count)| game.at_mut(owner.0.into()).change_counters(*kind, *count));
            for placement in &side.cards {
                let slot = game.place(owner, placement);
                attachments.extend(placement.attached_to.map(|tag| (slot, tag)));
            }
            game.player_mut(owner).library.reverse();
        }
        for (slot, tag) in attachments {
            let host = game.battlefield.iter().find(|host| game.at(*host).tag == tag);
            let host = host.map_or(Entity::NONE, |host| game.entity(host));
            game.edit(slot, |attachment| attachment.attached_to = host);
        }
        adjust(&mut game);
        for (owner, side) in (0..).map(Player).zip(&position.players) {
            game.restore_markers(&side.designations, Entity::player(owner), owner);
        }
        let placements = position.players.iter().flat_map(|side| &side.cards);
        for (slot, placement) in (NOTHING as Slot + 1..).zip(placements) {
            game.restore_markers(&placement.designations, game.entity(slot), game.at(slot).base_controller);
        }
        game.objects.iter().for_each(|object| game.battlefield.reindex(object));
        game.touch(Reads::all());
        game.refresh_layers();
        // Control that an Aura gives is as old as the rest of the position.
        let placements = position.players.iter().flat_map(|side| &side.cards);
        for (object, placement) in game.objects.edit_all()[NOTHING + 1..].iter_mut().zip(placements) {
            object.status.set(Status::SICK, placement.sick);
            object.status.remove(Status::NEW);
            game.battlefield.reindex(object);
        }
        game.flow.deferred.clear();
        game.visit_permanents(
            |row| if position.start == Step::MAIN1 { row.of(setup.first) } else { 0 },
            |game, slot| {
                if game.final_chapter(game.at(slot)).is_some() {
                    game.change_stage(slot, |stage| stage.has_todays_lore = true);
                }
            },
        );
        match position.start {
            Position::OPENING_HANDS => game.begin_mulligans(),
            step => game.start_at(step),
        }
        game.run();
        game
    }

    fn place(&mut self, owner: Player, placement: &Placement) -> Slot {
        let mut object = Object::new(self.pool, self.pool.card_of(placement.face), owner, placement.zone);
        if placement.zone == Zone::BATTLEFIELD {
            object.copied = placement.face;
            object.reset_traits(self.pool);
        }
        (object.tag, object.damage, object.timestamp) = (placement.tag, placement.damage, self.tick());
        if placement.zone == Zone::OUTSIDE {
            object.tag |= Object::FROM_OUTSIDE;
        }
        object.status.set(Status::TAPPED, placement.tapped);
        object.known = match placement.zone {
            Zone::LIBRARY => PlayerSet::NONE,
            Zone::HAND => PlayerSet::only(owner),
            Zone::OUTSIDE if !placement.companion => PlayerSet::only(owner),
            _ => PlayerSet::ALL,
        };
        placement.counters.iter().for_each(|(kind, count)| object.change_counters(*kind, *count));
        let written = &self.pool.face(placement.face).written;
        for (kind, printed) in [(counters::LOYALTY, written.loyalty), (DEFENSE, written.defense)] {
            let is_listed = placement.counters.iter().any(|(listed, _)| *listed == kind);
            if let Some(count) = printed.filter(|_| placement.zone == Zone::BATTLEFIELD && !is_listed) {
                object.change_counters(kind, count);
            }
        }
        let (levels_gained, lore_told) = (placement.level.max(1) - 1, object.counters(LORE));
        if levels_gained > 0 || lore_told > 0 {
            object.more_mut().stage = Stage { levels_gained, lore_told, ..Stage::default() };
        }
        let slot = self.objects.len() as Slot;
        self.objects.push(object);
        self.put_in(slot, false);
        slot
    }
}
