//! From a plan to a table that is ready to deal.

use super::host::{Host, Seat};
use super::mind::Mind;
use super::position::{Placed, Position};
use super::replay::{Entrant, Replay, tidy_name};
use super::state::Mode;
use super::{DeckPlan, House, MAX_DELAY, SeatKind, SeatPlan, Settings, TablePlan, Tweak, Viewer};
use hotcast_decks::{Deck, Entry};
use hotcast_loader::SourceFile;
use hotcast_model::{Colors, Types, subtypes};
use hotcast_plugin_api::Rng;
use hotcast_registry::{DeckFile, Registry};
use std::collections::BTreeMap;

/// From the system, so that no player can work out a deal from the ones before it.
pub fn random_seed() -> u64 {
    getrandom::u64().expect("the system has a source of randomness")
}

impl DeckPlan {
    /// A name is only ever one of the registry's, never a file's.
    pub fn file(&self, registry: &Registry) -> Result<DeckFile, String> {
        let file = match self {
            DeckPlan::Named(name) => registry.deck(name).map_err(|unknown| unknown.to_string())?.clone(),
            DeckPlan::Listed { name, text } => SourceFile {
                path: tidy_name(name.as_deref().unwrap_or("Deck")).into(),
                bytes: text.clone().into_bytes().into(),
            },
        };
        DeckFile::of(&file).map_err(|fault| fault.message)
    }

    pub fn playable(&self, registry: &Registry) -> Result<Deck, String> {
        const MOST_FAULTS: usize = 5;
        let mut deck = self.file(registry)?.playable(registry).map_err(|faults| {
            let first_line = |fault| format!("{fault}").lines().next().unwrap_or_default().to_owned();
            faults.iter().take(MOST_FAULTS).map(first_line).collect::<Vec<_>>().join("\n")
        })?;
        if let DeckPlan::Listed { name: Some(name), .. } = self {
            deck.name.clone_from(name);
        }
        Ok(deck)
    }
}

impl Seat {
    fn new(plan: &SeatPlan, registry: &Registry) -> Result<Seat, String> {
        let mind = match (plan.kind, &plan.profile) {
            (SeatKind::Ai, tweak) => {
                Some(Mind::new(tweak.clone().unwrap_or_else(|| Tweak::named("default")), registry)?)
            }
            (_, Some(_)) => return Err("only an `ai` seat has a profile".into()),
            _ => None,
        };
        let usual_name = ["Player", "Bot", "Computer"][plan.kind as usize].to_owned();
        let entrant = Entrant {
            name: plan.name.as_deref().map(tidy_name).filter(|name| !name.is_empty()).unwrap_or(usual_name),
            kind: plan.kind,
            profile: mind.as_ref().map(|mind| mind.profile.label()),
            deck: String::new(),
            cards: BTreeMap::new(),
        };
        Ok(Seat { settings: Settings::usual(plan.kind).changed(&plan.settings)?, mind, ..Seat::of(entrant) })
    }

    fn take_deck(&mut self, deck: &Deck, registry: &Registry) {
        let counts = |entries: &[Entry]| {
            let playable = entries
                .iter()
                .filter(|entry| registry.card(&entry.name).is_ok_and(|card| card.is_playable()));
            playable.map(|entry| (entry.name.clone(), entry.count)).collect::<BTreeMap<_, _>>()
        };
        (self.entrant.deck, self.entrant.cards) = (tidy_name(&deck.name), counts(&deck.main));
        (self.sideboard, self.deck_size) = (counts(&deck.sideboard), self.entrant.cards.values().sum());
    }
}

impl Host {
    /// The host, and the first game.
    pub(super) fn seated(house: House, plan: &TablePlan) -> Result<(Host, Replay), String> {
        let registry = house.registry.clone();
        let is_set_up = plan.test.is_some() || plan.position.is_some();
        let usual = [SeatPlan::default(), SeatPlan { kind: SeatKind::Ai, ..SeatPlan::default() }];
        let plans = plan.seats.as_ref().or(is_set_up.then_some(&usual)).ok_or("a table needs two `seats`")?;
        let mut seats = [Seat::new(&plans[0], &registry)?, Seat::new(&plans[1], &registry)?];
        for (seat, seat_plan) in seats.iter_mut().zip(plans) {
            match &seat_plan.deck {
                Some(deck) => seat.take_deck(&deck.playable(&registry)?, &registry),
                None if plan.test.is_some() => seat.take_deck(&plainest_deck(&registry)?, &registry),
                None if is_set_up => {}
                None => return Err("each seat needs a `deck`".into()),
            }
        }
        if seats[0].entrant.name == seats[1].entrant.name {
            seats.iter_mut().zip(1..).for_each(|(seat, number)| seat.entrant.name += &format!(" {number}"));
        }
        let mut host = Host::new(house, seats, if is_set_up { Mode::Test } else { Mode::Game });
        host.score.best_of = match plan.best_of.unwrap_or(1) {
            3 if is_set_up => return Err("a test table plays one game".into()),
            games @ (1 | 3) => games,
            _ => return Err("`best_of` is 1 or 3".into()),
        };
        if plan.delay > MAX_DELAY || plan.first > Some(1) {
            return Err(format!("`delay` is at most {MAX_DELAY}, and `first` is 0 or 1"));
        }
        (host.delay, host.paused, host.rules) = (plan.delay, plan.paused, plan.rules.clone());
        host.seeds = plan.seed.map(Rng::new);
        host.marks.extend(plan.seed.map(|_| "seeded".to_owned()));
        let position = match &plan.test {
            Some(test) => Some(host.test_position(&test.card)?),
            None => plan.position.clone(),
        };
        let first = plan.first.unwrap_or_else(|| (host.seed() & 1) as usize);
        let replay = host.deal(first, position);
        replay.check()?;
        Ok((host, replay))
    }

    pub(super) fn resuming(house: House, plans: &[SeatPlan; 2], replay: &Replay) -> Result<Host, String> {
        if replay.result.is_some() {
            return Err("that game is over".into());
        }
        let mut seats = [Seat::new(&plans[0], &house.registry)?, Seat::new(&plans[1], &house.registry)?];
        for (seat, saved) in seats.iter_mut().zip(&replay.seats) {
            seat.entrant =
                Entrant { kind: seat.entrant.kind, profile: seat.entrant.profile.clone(), ..saved.clone() };
        }
        let mut host = Host::new(house, seats, Mode::Game);
        (host.rules, host.marks) = (replay.rules.clone(), replay.marks.clone());
        Ok(host)
    }

    pub(super) fn replaying(house: House, replay: &Replay, viewer: Viewer) -> Host {
        let mut host = Host::new(house, replay.seats.clone().map(Seat::of), Mode::Replay);
        host.audience = Some(viewer);
        (host.rules, host.marks) = (replay.rules.clone(), replay.marks.clone());
        host
    }

    /// Two of the card in the first seat's hand, mana for it, and things to use it on.
    fn test_position(&mut self, name: &str) -> Result<Position, String> {
        let registry = self.house.registry.clone();
        let entry = registry.card(name).map_err(|unknown| unknown.to_string())?;
        let (cost, mut position) = (entry.card().front.cost.clone().unwrap_or_default(), Position::default());
        let mut rng = Rng::new(self.seed());
        for (holdings, seat) in position.players.iter_mut().zip(&self.seats) {
            let creatures = seat.entrant.cards.keys().filter(|name| plain_creature(&registry, name));
            let creatures: Vec<Placed> = creatures.take(2).map(|name| Placed::named(name)).collect();
            holdings.graveyard.extend(creatures.first().cloned());
            holdings.battlefield = creatures;
            for (name, count) in &seat.entrant.cards {
                for _ in 0..*count {
                    holdings.library.insert(rng.below(holdings.library.len() + 1), Placed::named(name));
                }
            }
            holdings.hand = holdings.library.split_off(holdings.library.len().saturating_sub(3));
        }
        // A basic land is named after its land type.
        for (color, land_type) in Colors::all().iter().zip(subtypes::BASIC_LAND_TYPES) {
            let Some(land) = subtypes::known_name(land_type).and_then(|name| registry.card(name).ok()) else {
                continue;
            };
            let pips = cost.pips.iter().filter(|pip| pip.colors().contains(color)).count() as u32;
            let count = pips.max(cost.value().div_ceil(5) + 1).clamp(2, 50) as u16;
            position.players[0].battlefield.push(Placed { count: Some(count), ..Placed::named(land.name()) });
            position.players[1].battlefield.push(Placed::named(land.name()));
        }
        position.players[0].hand.insert(0, Placed { count: Some(2), ..Placed::named(entry.name()) });
        Ok(position)
    }
}

/// A creature that stays alive when it is simply put on the battlefield.
fn plain_creature(registry: &Registry, name: &str) -> bool {
    let face = registry.card(name).ok().map(|entry| &entry.card().front);
    face.is_some_and(|face| {
        face.types.contains(Types::CREATURE) && face.size.is_some_and(|(_, toughness)| toughness > 0)
    })
}

/// The deck with creatures whose cards do least, so that what happens is the tested card's doing.
fn plainest_deck(registry: &Registry) -> Result<Deck, String> {
    let decks =
        registry.decks().filter_map(|(name, _)| DeckPlan::Named(name.to_owned()).playable(registry).ok());
    let abilities =
        |entry: &Entry| registry.card(&entry.name).map_or(0, |card| card.card().front.abilities.len());
    decks
        .filter(|deck| deck.main.iter().any(|entry| plain_creature(registry, &entry.name)))
        .min_by_key(|deck| deck.main.iter().map(abilities).sum::<usize>())
        .ok_or_else(|| "there is no deck with creatures to test against; give each seat one".to_owned())
}
