//! Working out each viewer's state, and publishing it once it is in the journal.

use crate::commands::LEAST_DECK;
use crate::live::LiveGame;
use crate::message::Report;
use crate::request::Viewer;
use crate::show::Lens;
use crate::state::{
    AiInfo, CURVE_POINTS, Card, Copies, LOG_LINES, Panel, Sideboarding, State, Status, last_of,
};
use crate::wording::card_of;
use hotcast_rules::Player;
use std::collections::BTreeMap;

impl<'scope, 'p: 'scope> LiveGame<'_, 'scope, '_, 'p> {
    pub fn publish(&mut self) {
        (self.pace.is_stale, self.pace.shown) = (false, (self.round.log.len(), self.round.game.step()));
        let mut states = self.numbered_states();
        if self.keep() {
            states = self.numbered_states();
        }
        self.series.outbox.publish(states.clone());
        (self.series.uplink.report)(Report::Shown(states));
    }

    fn numbered_states(&mut self) -> Vec<(Viewer, State)> {
        let viewers = self.series.viewers();
        let numbered = |viewer: Viewer| {
            let mut state = self.state(viewer);
            self.series.outbox.number(viewer, &mut state, &mut self.series.revisions[viewer.index()]);
            (viewer, state)
        };
        viewers.into_iter().map(numbered).collect()
    }

    pub fn sees_all(&self, viewer: Viewer) -> bool {
        viewer.seat().is_none_or(|seat| self.series.seats[seat].peeks)
    }

    pub fn lens(&self, viewer: Viewer) -> Lens<'_, 'p> {
        let knows = if self.sees_all(viewer) { Viewer::Watcher } else { viewer }.knows();
        Lens { round: &self.round, knows, ids: &self.ids[viewer.index()] }
    }

    fn state(&self, viewer: Viewer) -> State {
        let (series, game, lens) = (&*self.series, &self.round.game, self.lens(viewer));
        let (seat, own) = (viewer.seat(), viewer.seat().map(|seat| &series.seats[seat]));
        let is_asked = seat.is_some() && self.asked == seat;
        let is_playing = self.status == Status::Playing;
        let players =
            [Player(0), Player(1)].map(|player| lens.side(player, &series.seats[player.index()].entrant));
        let stack = lens.stack();
        State {
            revision: 0,
            seat,
            mode: series.mode,
            status: self.status,
            marks: series.marks.clone(),
            score: series.score,
            turn: game.turn(),
            step: game.step().name().into(),
            active: game.active().index(),
            waiting_for: game.decision().filter(|_| is_playing).map(|decision| decision.player.index()),
            decision: game
                .decision()
                .zip(own)
                .filter(|_| is_asked)
                .map(|(it, own)| lens.question(own.questions, it)),
            can: self.allowed(viewer),
            settings: own.unwrap_or(&series.seats[0]).settings.clone(),
            passing: seat.is_some_and(|seat| is_playing && self.passing[seat] == Some(game.turn())),
            paused: series.paused,
            delay: series.delay,
            log: self.round.log_for(viewer, LOG_LINES),
            hint: self.hint.clone().filter(|_| is_asked),
            result: self.result.clone(),
            sideboarding: seat
                .filter(|_| self.status == Status::Sideboarding)
                .map(|seat| self.sideboarding(seat)),
            replay: None,
            ai: self.panel(viewer, is_playing),
            changed_cards: self.known_changes(viewer),
            notice: own.map_or(&series.watcher_notice, |own| &own.notice).clone(),
            fault: self.fault_for(viewer),
            players,
            stack,
        }
    }

    /// Naming an edited card would tell that it is in the other deck, which a rival may keep to themselves.
    fn known_changes(&self, viewer: Viewer) -> Vec<String> {
        let is_known = |name: &&String| {
            self.series.is_alone(viewer)
                || self.series.seats[viewer.index()].entrant.cards.contains_key(*name)
        };
        self.changed_cards.iter().filter(is_known).cloned().collect()
    }

    fn sideboarding(&self, index: usize) -> Sideboarding {
        let (seat, registry) = (&self.series.seats[index], &self.series.house.registry);
        let list = |cards: &BTreeMap<String, u32>| {
            let card = |name: &String| {
                registry.card(name).map_or(Card { name: name.clone(), ..Card::default() }, card_of)
            };
            cards.iter().map(|(name, count)| Copies { count: *count, card: card(name) }).collect()
        };
        Sideboarding {
            main: list(&seat.entrant.cards),
            sideboard: list(&seat.sideboard),
            least: seat.deck_size.min(LEAST_DECK),
            ready: self.ready[index],
            chooses_first: self.chooses_first(index),
        }
    }

    fn panel(&self, viewer: Viewer, is_playing: bool) -> Panel {
        let (odds, revealed) = (&self.odds[viewer.seat().unwrap_or(0)], self.sees_all(viewer));
        let minds = self.series.seats.iter().enumerate().filter_map(|(seat, holder)| {
            let ai = holder.ai.as_ref()?;
            let thought = ai.thought.clone().filter(|_| revealed);
            let profile = ai.tweak.describe(&ai.profile, &self.series.house.registry);
            Some(AiInfo { seat, profile, millis: thought.as_ref().map(|_| ai.millis), thought })
        });
        Panel {
            thinking: is_playing
                && self.is_ais_decision()
                && !self.is_paused()
                && self.series.fault.is_none(),
            revealed,
            evaluator: odds.evaluator(),
            curve: last_of(&odds.curve, CURVE_POINTS),
            terms: odds.terms.clone(),
            minds: minds.collect(),
        }
    }
}
