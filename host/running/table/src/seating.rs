//! From a plan to a table that is ready to deal.

use crate::ai::SeatedAi;
use crate::replay::{Entrant, Replay, tidy_name};
use crate::request::{DeckPlan, MAX_DELAY, SeatKind, SeatPlan, Settings, TablePlan};
use crate::seeds::Seeds;
use crate::series::{House, Seat, Series};
use crate::state::Mode;
use crate::test_deal::plainest_deck;
use crate::tweak::Tweak;
use hotcast_decks::{Deck, Entry};
use hotcast_loader::SourceFile;
use hotcast_registry::{DeckFile, Registry};
use std::collections::BTreeMap;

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
        let ai = match (plan.kind, &plan.profile) {
            (SeatKind::Ai, tweak) => {
                Some(SeatedAi::new(tweak.clone().unwrap_or_else(|| Tweak::named("default")), registry)?)
            }
            (_, Some(_)) => return Err("only an `ai` seat has a profile".into()),
            _ => None,
        };
        let usual_name = ["Player", "Bot", "Computer"][plan.kind as usize].to_owned();
        let entrant = Entrant {
            name: plan.name.as_deref().map(tidy_name).filter(|name| !name.is_empty()).unwrap_or(usual_name),
            kind: plan.kind,
            profile: ai.as_ref().map(|ai| ai.profile.label()),
            deck: String::new(),
            cards: BTreeMap::new(),
        };
        Ok(Seat { settings: Settings::usual(plan.kind).changed(&plan.settings)?, ai, ..Seat::of(entrant) })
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

impl Series {
    /// The series, and the first game.
    pub(super) fn seated(house: House, plan: &TablePlan) -> Result<(Series, Replay), String> {
        let registry = house.registry.clone();
        let is_set_up = plan.test.is_some() || plan.position.is_some();
        let usual = [SeatPlan::default(), SeatPlan { kind: SeatKind::Ai, ..SeatPlan::default() }];
        let plans = plan.seats.as_ref().or(is_set_up.then_some(&usual)).ok_or("a table needs two `seats`")?;
        let mut seats = [Seat::new(&plans[0], &registry)?, Seat::new(&plans[1], &registry)?];
        for (seat, seat_plan) in seats.iter_mut().zip(plans) {
            match &seat_plan.deck {
                Some(deck) => seat.take_deck(&deck.playable(&registry)?, &registry),
                None if plan.test.is_some() => {
                    seat.take_deck(&plainest_deck(&registry).map_err(|why| why.to_string())?, &registry)
                }
                None if is_set_up => {}
                None => return Err("each seat needs a `deck`".into()),
            }
        }
        if seats[0].entrant.name == seats[1].entrant.name {
            seats.iter_mut().zip(1..).for_each(|(seat, number)| seat.entrant.name += &format!(" {number}"));
        }
        let mut series = Series::new(house, seats, if is_set_up { Mode::Test } else { Mode::Game });
        series.score.best_of = match plan.best_of.unwrap_or(1) {
            3 if is_set_up => return Err("a test table plays one game".into()),
            games @ (1 | 3) => games,
            _ => return Err("`best_of` is 1 or 3".into()),
        };
        if plan.delay > MAX_DELAY || plan.first > Some(1) {
            return Err(format!("`delay` is at most {MAX_DELAY}, and `first` is 0 or 1"));
        }
        (series.delay, series.paused, series.rules) = (plan.delay, plan.paused, plan.rules.clone());
        series.seeds = plan.seed.map(|first| Seeds { first, drawn: 0 });
        series.marks.extend(plan.seed.map(|_| "seeded".to_owned()));
        let position = match &plan.test {
            Some(test) => Some(series.test_position(&test.card).map_err(|why| why.to_string())?),
            None => plan.position.clone(),
        };
        let first = plan.first.unwrap_or_else(|| (series.seed() & 1) as usize);
        let replay = series.deal(first, position);
        replay.check()?;
        Ok((series, replay))
    }

    pub(super) fn resuming(house: House, plans: &[SeatPlan; 2], replay: &Replay) -> Result<Series, String> {
        let mut seats = [Seat::new(&plans[0], &house.registry)?, Seat::new(&plans[1], &house.registry)?];
        for (seat, saved) in seats.iter_mut().zip(&replay.seats) {
            seat.entrant =
                Entrant { kind: seat.entrant.kind, profile: seat.entrant.profile.clone(), ..saved.clone() };
        }
        let mut series = Series::new(house, seats, Mode::Game);
        (series.rules, series.marks) = (replay.rules.clone(), replay.marks.clone());
        Ok(series)
    }
}
