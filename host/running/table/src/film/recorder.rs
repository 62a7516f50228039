//! Making a film of a game as it is played.

use super::{Film, Frame, View, Zone, zones_of};
use crate::ids::Ids;
use crate::odds::Odds;
use crate::replay::{Entrant, Replay};
use crate::request::Viewer;
use crate::round::Round;
use crate::show::Lens;
use crate::state::Card;
use hotcast_rules::{Choice, ChoiceKind, Player};
use std::collections::HashMap;

/// Once this many cards have been drawn into frames, which only a loop comes to, each turn gets one frame.
const MOST_CARDS: usize = 500_000;
/// What a frame costs besides its cards.
const FRAME_COST: usize = 20;

pub(crate) struct Recorder {
    seats: [Entrant; 2],
    viewers: Vec<(Viewer, Ids)>,
    /// Each choice other than a pass: the number of moves before it, its seat and its label.
    deeds: Vec<(usize, usize, String)>,
    film: Film,
    /// The places in the film of the looks of each name, and of each zone.
    looks: HashMap<String, Vec<usize>>,
    zones: HashMap<Zone, usize>,
    cost: usize,
}

impl Recorder {
    pub fn new(replay: &Replay) -> Recorder {
        let viewers = [Viewer::Watcher].into_iter().chain(replay.keeper().map(Viewer::Seat));
        let views = viewers.clone().map(|viewer| View { seat: viewer.seat(), ..View::default() });
        Recorder {
            seats: replay.seats.clone(),
            viewers: viewers.map(|viewer| (viewer, Ids::default())).collect(),
            deeds: Vec::new(),
            film: Film { views: views.collect(), ..Film::default() },
            looks: HashMap::new(),
            zones: HashMap::new(),
            cost: 0,
        }
    }

    /// To be called before each choice.
    pub fn note(&mut self, round: &Round, odds: &[Odds; 2], choice: &Choice) {
        let is_news = |last: &Frame| {
            last.lines < round.log.len() && (self.cost < MOST_CARDS || last.turn != round.game.turn())
        };
        if self.film.views[0].frames.last().is_none_or(is_news) {
            self.add_frame(round, odds);
        }
        if let Some(decision) = round.game.decision().filter(|_| choice.kind != ChoiceKind::PASS) {
            let lens = Lens { round, knows: &[decision.player], ids: &Ids::default() };
            self.deeds.push((round.actions.len(), decision.player.index(), lens.label(decision, choice)));
        }
    }

    /// Drops what the round has taken back.
    pub fn rewind(&mut self, round: &Round) {
        let moves = round.actions.len();
        self.deeds.retain(|(before, ..)| *before < moves);
        self.film.views.iter_mut().for_each(|view| view.frames.retain(|frame| frame.moves < moves));
    }

    /// The film so far, whose last frame is the game as it stands.
    pub fn film(&mut self, round: &Round, odds: &[Odds; 2]) -> Film {
        self.add_frame(round, odds);
        let mut film = self.film.clone();
        self.film.views.iter_mut().for_each(|view| drop(view.frames.pop()));
        for (view, (viewer, _)) in film.views.iter_mut().zip(&self.viewers) {
            let odds = &odds[viewer.seat().unwrap_or(0)];
            view.log = round.log_for(*viewer, usize::MAX);
            (view.evaluator, view.curve) = (odds.evaluator(), odds.curve.clone());
        }
        film
    }

    fn add_frame(&mut self, round: &Round, odds: &[Odds; 2]) {
        for index in 0..self.viewers.len() {
            let (game, (viewer, ids)) = (&round.game, &self.viewers[index]);
            let (lens, odds) =
                (Lens { round, knows: viewer.knows(), ids }, &odds[viewer.seat().unwrap_or(0)]);
            let sides = [0, 1].map(|seat| lens.side(Player(seat), &self.seats[usize::from(seat)]));
            let since = self.film.views[index].frames.last().map_or(0, |frame| frame.moves);
            let (stack, action) = (lens.stack(), self.action(round, *viewer, since));
            self.cost += FRAME_COST + stack.len();
            let frame = Frame {
                moves: round.actions.len(),
                lines: round.log.len(),
                points: odds.curve.len(),
                turn: game.turn(),
                step: game.step().name().to_owned(),
                active: game.active().index(),
                action,
                sides: sides.map(|mut side| {
                    let zones = zones_of(&mut side).map(|cards| self.zone(std::mem::take(cards)));
                    (side, zones)
                }),
                stack,
                terms: odds.terms.clone(),
            };
            self.film.views[index].frames.push(frame);
        }
    }

    /// What has been chosen since that move. A seat isn't told its rival's choices, which may name hidden cards.
    fn action(&self, round: &Round, viewer: Viewer, since: usize) -> Option<String> {
        let recent = &self.deeds[self.deeds.partition_point(|(before, ..)| *before < since)..];
        let seen: Vec<_> =
            recent.iter().filter(|deed| viewer.seat().is_none_or(|own| own == deed.1)).collect();
        let parts = seen.chunk_by(|a, b| a.1 == b.1).map(|deeds| {
            let labels: Vec<&str> = deeds.iter().map(|(.., label)| label.as_str()).collect();
            format!("{}: {}", round.names[deeds[0].1], labels.join("; "))
        });
        Some(parts.collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
    }

    fn zone(&mut self, cards: Vec<Card>) -> usize {
        self.cost += cards.len();
        let placed = |mut card: Card| {
            let id = card.id.take();
            (self.look(card), id)
        };
        let zone: Zone = cards.into_iter().map(placed).collect();
        *self.zones.entry(zone).or_insert_with_key(|zone| {
            self.film.zones.push(zone.clone());
            self.film.zones.len() - 1
        })
    }

    fn look(&mut self, card: Card) -> usize {
        let (alike, cards) = (self.looks.entry(card.name.clone()).or_default(), &mut self.film.cards);
        alike.iter().rev().copied().find(|look| cards[*look] == card).unwrap_or_else(|| {
            alike.push(cards.len());
            cards.push(card);
            cards.len() - 1
        })
    }
}
