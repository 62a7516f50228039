//! From a plan to a table that is ready to deal.

use crate::ai::SeatedAi;
use crate::error::{DeckError, TableError};
use crate::replay::{Entrant, Replay, tidy_name};
use crate::request::{DeckPlan, MAX_DELAY, Refusal, SeatKind, SeatPlan, Settings, TablePlan};
use crate::seeds::Seeds;
use crate::series::{House, Seat, Series};
use crate::state::Mode;
use crate::test_deal::plainest_deck;
use crate::tweak::Tweak;
use crate::uplink::Uplink;
use hotcast_decks::{Deck, Entry};
use hotcast_loader::SourceFile;
use hotcast_registry::{DeckFile, Registry};
use std::collections::BTreeMap;

impl DeckPlan {
    /// A name is only ever one of the registry's, never a file's.
    pub fn file(&self, registry: &Registry) -> Result<DeckFile, DeckError> {
        let file = match self {
            DeckPlan::Named(name) => registry.deck(name).map_err(DeckError::Unknown)?.clone(),
            DeckPlan::Listed { name, text } => SourceFile {
                path: tidy_name(name.as_deref().unwrap_or("Deck")).into(),
                bytes: text.clone().into_bytes().into(),
            },
        };
        DeckFile::of(&file).map_err(DeckError::Unreadable)
    }

    pub fn playable(&self, registry: &Registry) -> Result<Deck, DeckError> {
        let mut deck = self.file(registry)?.playable(registry).map_err(DeckError::Unplayable)?;
        if let DeckPlan::Listed { name: Some(name), .. } = self {
            deck.name.clone_from(name);
        }
        Ok(deck)
    }
}

impl Seat {
    fn new(plan: &SeatPlan, registry: &Registry) -> Result<Seat, TableError> {
        let ai = match (plan.kind, &plan.profile) {
            (SeatKind::Ai, tweak) => {
                Some(SeatedAi::new(tweak.clone().unwrap_or_else(|| Tweak::named("default")), registry)?)
            }
            (_, Some(_)) => return Err(TableError::ProfileWithoutAi),
            _ => None,
        };
        let usual_name = ["Player", "Bot", "Computer"][plan.kind as usize].to_owned();
        let entrant = Entrant {
            name: plan.name.as_deref().map(tidy_name).filter(|name| !name.is_empty()).unwrap_or(usual_name),
            kind: plan.kind,
            profile: ai.as_ref().map(|ai| ai.profile.label()),
            deck: String::new(),
            cards: BTreeMap::new(),
            outside: BTreeMap::new(),
        };
        Ok(Seat { settings: Settings::usual(plan.kind).changed(&plan.settings)?, ai, ..Seat::of(entrant) })
    }

    fn take_deck(&mut self, deck: &Deck, registry: &Registry) {
        let counts = |entries: &[Entry]| {
            let playable = entries
                .iter()
                .filter(|entry| registry.find_card(&entry.name).is_some_and(|card| registry.admits(card)));
            playable.map(|entry| (entry.name.clone(), entry.count)).collect::<BTreeMap<_, _>>()
        };
        (self.entrant.deck, self.entrant.cards) = (tidy_name(&deck.name), counts(&deck.main));
        (self.sideboard, self.deck_size) = (counts(&deck.sideboard), self.entrant.cards.values().sum());
        self.set_outside(registry);
    }

    /// Notes which cards of the sideboard can come into a game with the deck as it now is.
    pub(crate) fn set_outside(&mut self, registry: &Registry) {
        let names = registry.outside_cards(
            self.entrant.cards.keys().map(String::as_str),
            self.sideboard.keys().map(String::as_str),
        );
        self.entrant.outside =
            names.into_iter().map(|name| (name.to_owned(), self.sideboard[name])).collect();
    }
}

impl Series {
    /// The series, and the first game.
    pub(super) fn seated(
        house: House,
        uplink: Uplink,
        plan: &TablePlan,
    ) -> Result<(Series, Replay), TableError> {
        let house = house.allowing_partial(plan.partial);
        let registry = house.registry.clone();
        let is_set_up = plan.test.is_some() || plan.position.is_some();
        let usual = [SeatPlan::default(), SeatPlan { kind: SeatKind::Ai, ..SeatPlan::default() }];
        let plans = plan.seats.as_ref().or(is_set_up.then_some(&usual)).ok_or(TableError::NoSeats)?;
        let mut seats = [Seat::new(&plans[0], &registry)?, Seat::new(&plans[1], &registry)?];
        for (seat, seat_plan) in seats.iter_mut().zip(plans) {
            match &seat_plan.deck {
                Some(deck) => seat.take_deck(&deck.playable(&registry)?, &registry),
                None if plan.test.is_some() => {
                    seat.take_deck(&plainest_deck(&registry).map_err(Refusal::invalid)?, &registry)
                }
                None if is_set_up => {}
                None => return Err(TableError::NoDeck),
            }
        }
        if seats[0].entrant.name == seats[1].entrant.name {
            seats.iter_mut().zip(1..).for_each(|(seat, number)| seat.entrant.name += &format!(" {number}"));
        }
        let mut series = Series::new(house, uplink, seats, if is_set_up { Mode::Test } else { Mode::Game });
        series.score.best_of = match plan.best_of.unwrap_or(1) {
            3 if is_set_up => return Err(TableError::TestMatch),
            games @ (1 | 3) => games,
            _ => return Err(TableError::BestOf),
        };
        if plan.delay > MAX_DELAY || plan.first > Some(1) {
            return Err(TableError::OutOfRange);
        }
        (series.delay, series.paused, series.rules) = (plan.delay, plan.paused, plan.rules.clone());
        series.seeds = plan.seed.map(|first| Seeds { first, drawn: 0 });
        series.marks.extend(plan.seed.map(|_| "seeded".to_owned()));
        series.marks.extend(registry.sources().partial.then(|| House::PARTIAL.to_owned()));
        let position = match &plan.test {
            Some(test) => Some(series.test_position(&test.card).map_err(Refusal::invalid)?),
            None => plan.position.clone(),
        };
        let first = plan.first.unwrap_or_else(|| (series.seed() & 1) as usize);
        let replay = series.deal(first, position);
        replay.check()?;
        Ok((series, replay))
    }

    pub(super) fn resuming(
        house: House,
        uplink: Uplink,
        plans: &[SeatPlan; 2],
        replay: &Replay,
    ) -> Result<Series, TableError> {
        let mut seats = [Seat::new(&plans[0], &house.registry)?, Seat::new(&plans[1], &house.registry)?];
        for (seat, saved) in seats.iter_mut().zip(&replay.seats) {
            seat.entrant =
                Entrant { kind: seat.entrant.kind, profile: seat.entrant.profile.clone(), ..saved.clone() };
        }
        let mut series = Series::new(house, uplink, seats, Mode::Game);
        (series.rules, series.marks) = (replay.rules.clone(), replay.marks.clone());
        Ok(series)
    }
}
