//! Running one game: passing for those with nothing to do, asking AIs, and waiting for people.

use crate::ai::{AiError, Search, SearchResult, unasked};
use crate::film::recorder::Recorder;
use crate::ids::Ids;
use crate::journal::event::{Event, SeriesRecord, Standing};
use crate::linked::Linked;
use crate::message::Cue;
use crate::odds::Odds;
use crate::replay::Replay;
use crate::request::Viewer;
use crate::round::{Bookmark, Round};
use crate::series::{NextGame, Series};
use crate::state::{Ending, Finish, Hint, Status, Thought};
use hotcast_rules::{Choice, ChoiceKind, Decision, DecisionKind, Outcome, Player, Shortcuts, Step};
use std::collections::VecDeque;
use std::thread::Scope;
use std::time::{Duration, Instant};

/// How many decisions are made between two looks for messages.
const STRIDE: usize = 64;
/// Once a step has been shown this often, it is some loop, and only so many changes apart are shown.
const FLURRY: usize = 200;
/// Drawn games are played again, but not for ever.
const MOST_GAMES: u32 = 7;

pub(super) struct LiveGame<'h, 'scope, 'env, 'p> {
    pub series: &'h mut Series,
    pub scope: &'scope Scope<'scope, 'env>,
    /// How the game began.
    pub replay: Replay,
    pub round: Round<'p>,
    pub ids: [Ids; 3],
    pub odds: [Odds; 2],
    pub recorder: Recorder,
    pub kept: Kept,
    pub changed_cards: Vec<String>,
    /// The points before people's actions, the latest last.
    pub history: VecDeque<Bookmark<'p>>,
    /// The person who has been asked the open decision.
    pub asked: Option<usize>,
    /// The open decision is to be asked even where it would be skipped.
    pub pinned: bool,
    /// The turn that each seat is passing.
    pub passing: [Option<u32>; 2],
    pub thinking: Option<Search>,
    pub hinting: Option<Search>,
    pub hint: Option<Hint>,
    pub pace: Pace,
    pub status: Status,
    pub result: Option<Finish>,
    pub ready: [bool; 2],
    pub next_first: usize,
    pub next: Option<NextGame>,
}

/// How much of the game the journal has been given.
#[derive(Default)]
pub(super) struct Kept {
    pub moves: usize,
    pub ids: [usize; 3],
    pub series: Option<SeriesRecord>,
    pub standing: Option<Standing>,
}

/// What decides when viewers are shown the game, and how long it then holds still. None of it
/// depends on a hidden card.
#[derive(Default)]
pub(super) struct Pace {
    /// Something has changed that viewers must see at once.
    pub is_stale: bool,
    /// The length of the log and the part of the turn that were last shown.
    pub shown: (usize, Step),
    flurry: (Step, usize),
    pub hold_until: Option<Instant>,
    /// Paused AIs may go on to the next thing to see.
    pub is_stepping: bool,
    ai_acted_last: bool,
}

impl<'h, 'scope, 'env, 'p: 'scope> LiveGame<'h, 'scope, 'env, 'p> {
    /// The game before its first move. It must then `begin`, or be restored.
    pub fn new(
        series: &'h mut Series,
        scope: &'scope Scope<'scope, 'env>,
        linked: &'p Linked,
        replay: Replay,
    ) -> Self {
        series.seats.iter_mut().flat_map(|seat| &mut seat.ai).for_each(|ai| ai.thought = None);
        let mut live = LiveGame {
            changed_cards: Vec::new(),
            pace: Pace { is_stale: true, ..Pace::default() },
            pinned: replay.position.is_some() && replay.actions.is_empty(),
            round: Round::new(linked, &replay),
            recorder: Recorder::new(&replay),
            kept: Kept::default(),
            series,
            scope,
            replay,
            ids: Default::default(),
            odds: Default::default(),
            history: VecDeque::new(),
            asked: None,
            passing: [None; 2],
            thinking: None,
            hinting: None,
            hint: None,
            status: Status::Playing,
            result: None,
            ready: [false; 2],
            next_first: 0,
            next: None,
        };
        live.appoint_judges();
        live
    }

    fn appoint_judges(&mut self) {
        for (odds, opponent) in self.odds.iter_mut().zip(self.series.seats.iter().rev()) {
            let profile = opponent.ai.as_ref().map(|ai| &*ai.profile);
            odds.appoint(&self.series.house.registry, profile, &self.series.shunned);
        }
    }

    /// Tells the game and the judges who sits where now.
    pub fn take_seats(&mut self) {
        self.appoint_judges();
        for seat in 0..2 {
            if self.status == Status::Playing {
                self.round.set_shortcuts(Player(seat as u8), self.shortcuts(seat));
            }
            if self.series.seats[seat].ai.as_ref().is_some_and(|ai| ai.profile.cheats()) {
                self.series.marks.insert("cheating_ai".into());
            }
        }
    }

    fn shortcuts(&self, seat: usize) -> Shortcuts {
        let seat = &self.series.seats[seat];
        seat.ai.as_ref().map_or_else(|| seat.settings.shortcuts(), |ai| ai.profile.shortcuts())
    }

    /// Returns the next game, or none once the table has closed.
    pub fn run(mut self) -> Option<NextGame> {
        while self.next.is_none() {
            let is_busy = (0..STRIDE).all(|_| self.advance());
            if self.next.is_some() {
                break;
            }
            if self.pace.is_stale {
                self.publish();
            }
            let clocks = self.thinking.iter().chain(&self.hinting).filter_map(Search::watch_clock);
            let wake = clocks.chain(self.pace.hold_until).chain(is_busy.then(Instant::now)).min();
            let patience = wake.map_or(Duration::MAX, |wake| wake.saturating_duration_since(Instant::now()));
            // While an AI thinks, a worker that only sleeps is stuck.
            let resting = (self.thinking.is_none() && self.hinting.is_none()).then(hotcast_workers::resting);
            let cue = self.series.uplink.cues.recv_timeout(patience);
            drop(resting);
            match cue {
                Ok(Cue::Request(number, request)) => self.answer(number, request),
                Ok(Cue::Searched(found)) => self.hear(*found),
                Ok(Cue::Dismissed) => return None,
                Err(_) => {}
            }
        }
        self.next
    }

    /// Does one thing that needs nobody's answer, if there is any.
    fn advance(&mut self) -> bool {
        self.pace.hold_until.take_if(|until| *until <= Instant::now());
        let is_waiting = self.asked.is_some() || self.thinking.is_some() || self.pace.hold_until.is_some();
        // After a crash, all that is done unbidden is to ask a person what is theirs to decide.
        let can_ask = self.status == Status::Playing && self.pinned && !self.is_ais_decision();
        if is_waiting || self.next.is_some() || self.series.fault.is_some() && !can_ask {
            return false;
        }
        match (self.status, self.round.game.decision().copied()) {
            (Status::Playing, Some(decision)) => self.settle(&decision),
            (Status::Playing, None) => self.finish(None),
            (Status::Sideboarding, _) if self.ready == [true; 2] && !self.is_paused() => {
                self.begin_next_game()
            }
            _ => return false,
        }
        self.status != Status::Playing || !self.is_paused() || !self.is_ais_decision()
    }

    pub fn is_paused(&self) -> bool {
        self.series.paused && !self.pace.is_stepping
    }

    pub fn is_ais_decision(&self) -> bool {
        self.round
            .game
            .decision()
            .is_some_and(|decision| self.series.seats[decision.player.index()].ai.is_some())
    }

    fn settle(&mut self, decision: &Decision) {
        let seat = decision.player.index();
        self.odds[seat].observe(&self.round.game, seat);
        if !self.is_ais_decision() {
            match self.skipped(decision) {
                Some(_) if self.pauses_to_show(decision, false) => {}
                Some(choice) => self.choose(choice),
                None => {
                    self.series.seats[seat].questions += 1;
                    (self.asked, self.pace.is_stale) = (Some(seat), true);
                }
            }
        } else if !self.pauses_to_show(decision, true) && !self.is_paused() {
            match unasked(&self.round.game, self.shortcuts(seat)) {
                Some(choice) => self.choose(choice),
                None => self.think(seat),
            }
        }
    }

    /// Publishes the game if there is something new to see, and says whether it is now held still.
    fn pauses_to_show(&mut self, decision: &Decision, is_ais: bool) -> bool {
        let (game, pace) = (&self.round.game, &mut self.pace);
        let is_routine = [DecisionKind::PRIORITY, DecisionKind::MULLIGAN].contains(&decision.kind)
            || ([DecisionKind::ATTACK, DecisionKind::BLOCK].contains(&decision.kind) && decision.index == 0);
        let has_news = is_routine && pace.shown.0 != self.round.log.len();
        let is_new_phase = is_routine && is_ais && game.step().is_main() && pace.shown.1 != game.step();
        let is_ais_doing = pace.ai_acted_last || self.series.seats[game.active().index()].ai.is_some();
        if has_news {
            pace.flurry = (game.step(), if pace.flurry.0 == game.step() { pace.flurry.1 + 1 } else { 0 });
        }
        let is_flurry = pace.flurry.1 > FLURRY && !pace.flurry.1.is_multiple_of(FLURRY);
        let holds = has_news && is_ais_doing && !is_flurry;
        if holds {
            pace.is_stepping = false;
            pace.hold_until =
                (self.series.delay > 0).then(|| Instant::now() + Duration::from_millis(self.series.delay));
        }
        if holds || (is_ais && (pace.is_stale || (!is_flurry && (has_news || is_new_phase)))) {
            self.publish();
        } else if is_flurry {
            pace.shown.0 = self.round.log.len();
        }
        self.pace.hold_until.is_some()
    }

    pub fn choose(&mut self, choice: Choice) {
        if choice.kind != ChoiceKind::PASS {
            self.pace.ai_acted_last = self.is_ais_decision();
        }
        self.recorder.note(&self.round, &self.odds, &choice);
        self.round.choose(choice);
        self.withdraw_question();
        self.pinned = false;
    }

    /// Adds a line to the log that no move makes.
    pub fn say(&mut self, text: String) {
        self.journal(Event::Say(text.clone()));
        self.round.announce("table", text);
    }

    /// Drops whatever was asked or thought about a decision that is no longer the open one.
    pub fn withdraw_question(&mut self) {
        (self.asked, self.thinking, self.hinting, self.hint) = (None, None, None, None);
    }

    fn think(&mut self, seat: usize) {
        let seed = self.series.seats[seat].ai.as_ref().and_then(|ai| ai.seed);
        let seed = seed.unwrap_or_else(|| self.series.seed());
        let Some(ai) = &mut self.series.seats[seat].ai else { return };
        let started = ai.lend(seed).and_then(|agent| {
            Search::start(
                self.scope,
                (agent, &self.round.game, 1),
                self.series.house.think_limit,
                self.series.search_reporter(),
            )
        });
        match started {
            Ok(search) => self.thinking = Some(search),
            Err(why) => self.stumble(seat, why),
        }
    }

    fn hear(&mut self, found: SearchResult) {
        if self.hinting.take_if(|search| search.produced(&found)).is_some() {
            return self.give_hint(found.moves);
        }
        let is_awaited = self.thinking.take_if(|search| search.produced(&found)).is_some();
        let Some(decision) = self.round.game.decision().copied().filter(|_| is_awaited) else { return };
        let SearchResult { agent, moves, mut thought, millis, .. } = found;
        let (seat, choices) = (decision.player.index(), self.round.game.choices());
        let choice =
            match moves.map(|moves| choices.iter().copied().find(|choice| moves.contains(&choice.mv))) {
                Ok(Some(choice)) => choice,
                Ok(None) => return self.stumble(seat, AiError::NoChoice),
                Err(why) => return self.stumble(seat, why),
            };
        thought.choice = self.lens(Viewer::Watcher).deed(&decision, &choice);
        for line in &mut thought.lines {
            let moves = line.moves.iter().filter_map(|text| self.round.move_in_words(text));
            let opening = line.moves.first().filter(|text| *text == "pass").map(|_| "Pass".to_owned());
            line.moves = opening.into_iter().chain(moves).collect();
        }
        if let Some(ai) = &mut self.series.seats[seat].ai {
            ai.agent = Some(agent);
            // What it last did is of more interest than that it has since passed.
            if choice.kind != ChoiceKind::PASS
                || ai.thought.as_ref().is_none_or(|old| old.turn != thought.turn)
            {
                (ai.thought, ai.millis) = (Some(thought), millis);
            }
        }
        self.choose(choice);
    }

    /// Keeps the game going when an AI fails. The cause may name its cards, so it is one of its thoughts.
    fn stumble(&mut self, seat: usize, why: AiError) {
        let (name, choices) = (self.round.names[seat].clone(), self.round.game.choices());
        let choice =
            choices.iter().copied().find(|choice| choice.kind == ChoiceKind::NO).unwrap_or(choices[0]);
        self.series
            .tell_all(&format!("{name} failed to decide, and took the first option. Its thoughts say why."));
        let thought = Thought { turn: self.round.game.turn(), plan: why.to_string(), ..Default::default() };
        self.series.seats[seat].ai.iter_mut().for_each(|ai| ai.thought = Some(thought.clone()));
        self.choose(choice);
    }

    pub fn record(&mut self) -> Replay {
        let mut film = self.recorder.film(&self.round, &self.odds);
        if self.result.is_some() {
            film.views.truncate(1);
        }
        let (game, mut replay) =
            (&self.round.game, Replay { shown: Some(film.pack()), ..self.replay.clone() });
        for (saved, seat) in replay.seats.iter_mut().zip(&self.series.seats) {
            (saved.kind, saved.profile) = (seat.entrant.kind, seat.entrant.profile.clone());
        }
        (replay.turn, replay.step) = (game.turn(), game.step().name().to_owned());
        replay.marks = self.series.marks.clone();
        replay.actions = self.round.actions.iter().filter(|action| !action.is_implied()).cloned().collect();
        replay.result = self.result.as_ref().map(|finish| finish.ending.clone());
        replay
    }

    pub fn finish(&mut self, conceder: Option<usize>) {
        let names = &self.round.names;
        let (winner, text) = match (conceder, self.round.game.outcome()) {
            (Some(seat), _) => {
                (Some(1 - seat), format!("{} concedes, and {} wins", names[seat], names[1 - seat]))
            }
            (_, Some(Outcome::Win(player))) => {
                (Some(player.index()), format!("{} wins", names[player.index()]))
            }
            (_, Some(Outcome::Draw)) => (None, "The game is a draw".to_owned()),
            (_, Some(Outcome::Error)) => {
                (None, format!("The game failed: {}", self.round.game.error().unwrap_or_default()))
            }
            _ => (None, "The game went past a limit and is unfinished".to_owned()),
        };
        conceder.into_iter().for_each(|_| self.say(text.clone()));
        self.withdraw_question();
        let ending = Ending { winner, conceded: conceder.is_some(), text };
        self.result =
            Some(Finish { ending, replay: self.series.replay_name(), partial: self.replay.partial.clone() });
        self.mark_winner();

        let score = &mut self.series.score;
        winner.into_iter().for_each(|seat| score.wins[seat] += 1);
        score.winner = winner.filter(|seat| score.wins[*seat] > score.best_of / 2);
        let is_over = score.winner.is_some() || score.best_of == 1 || score.game == MOST_GAMES;
        self.status = if is_over { Status::Over } else { Status::Sideboarding };
        self.next_first = winner.map_or(self.replay.first, |winner| 1 - winner);
        self.ready = self.series.seats.each_ref().map(|seat| seat.ai.is_some());
        (self.pace.is_stepping, self.pace.hold_until) = (false, None);
        if self.ready == [true; 2] {
            self.pace.hold_until = Some(Instant::now() + 3 * Duration::from_millis(self.series.delay));
        }
        // The journal first: a replay shows hidden cards, so its game must never go on.
        let record = self.record();
        self.journal(Event::Finished(record.clone().into()));
        self.keep();
        self.file(&record);
        self.publish();
    }

    /// Ends each seat's curve with the result.
    pub fn mark_winner(&mut self) {
        let winner = self.result.as_ref().and_then(|finish| finish.ending.winner);
        for (seat, odds) in self.odds.iter_mut().enumerate() {
            odds.mark(&self.round.game, winner.map_or(0.5, |winner| f64::from(winner == seat)));
        }
    }

    fn begin_next_game(&mut self) {
        let replay = self.series.deal(self.next_first, None);
        match self.series.start(replay) {
            Ok(next) => {
                self.series.score.game += 1;
                self.next = Some(next);
            }
            Err(_) => {
                // The cause would name a card of someone's deck.
                self.series.tell_all("The match can't go on, because a card in it is no longer playable.");
                (self.status, self.pace.is_stale) = (Status::Over, true);
            }
        }
    }
}
