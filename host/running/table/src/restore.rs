//! Bringing a game to where a replay or a journal left it.

use crate::ai::SeatedAi;
use crate::error::TableError;
use crate::film::recorder::Recorder;
use crate::follow::{Misfit, follow, take};
use crate::ids::Ids;
use crate::journal::event::{Event, SeatRecord, Standing};
use crate::journal::file::{Journal, JournalError};
use crate::live::LiveGame;
use crate::odds::Odds;
use crate::replay::Input;
use crate::round::Round;
use crate::series::{House, NextGame, Seat, Series};
use crate::state::Status;
use crate::tweak::Tweak;
use hotcast_registry::Registry;
use std::path::Path;

/// How far a journal's last game had got.
pub(crate) struct Progress {
    course: Vec<Event>,
    ids: [Vec<(u32, u32)>; 3],
    standing: Standing,
    has_unfiled: bool,
    /// Lines for the log about what couldn't be as it was.
    news: Vec<String>,
}

/// Reads a journal, and links its last game with the cards that it began with.
pub(crate) fn restored(house: House, path: &Path) -> Result<(Series, NextGame, Progress), TableError> {
    let (journal, history) = Journal::open(path)?;
    let (Some(record), Some(replay), Some(standing)) = (history.series, history.game, history.standing)
    else {
        return Err(JournalError::Empty(path.to_owned()).into());
    };
    let house = house.allowing_partial(record.marks.contains(House::PARTIAL));
    let mut news = Vec::new();
    let [first, second] = record.seats.map(|seat| seated_again(seat, &house.registry, &mut news));
    let linked = replay.link(&house.registry)?;
    let mut series = Series::new(house, [first?, second?], record.mode);
    (series.rules, series.score, series.marks) = (record.rules, record.score, record.marks);
    (series.seeds, series.delay, series.paused) = (record.seeds, record.delay, record.paused);
    (series.revisions, series.journal) = (standing.revisions, Some(journal));
    series.seats.iter_mut().zip(standing.questions).for_each(|(seat, asked)| seat.questions = asked);
    history.finished.into_iter().for_each(|replay| series.outbox.add_finished(replay));
    let (course, ids, has_unfiled) = (history.course, history.ids, history.has_unfiled);
    Ok((series, (replay, linked), Progress { course, ids, standing, has_unfiled, news }))
}

/// An AI whose profile has gone plays as the default one, which is better than no game.
fn seated_again(record: SeatRecord, registry: &Registry, news: &mut Vec<String>) -> Result<Seat, TableError> {
    let SeatRecord { entrant, sideboard, deck_size, settings, ai, peeks } = record;
    let mut seat = Seat { sideboard, deck_size, settings, peeks, ..Seat::of(entrant) };
    if let Some(saved) = ai {
        let ai =
            SeatedAi::new(Tweak { is_local: saved.is_local, ..saved.tweak }, registry).or_else(|why| {
                news.push(format!("{} now plays as default: {why}", seat.entrant.name));
                SeatedAi::new(Tweak::named("default"), registry)
            })?;
        seat.entrant.profile = Some(ai.profile.label());
        seat.ai = Some(SeatedAi { seed: saved.seed, ..ai });
    }
    Ok(seat)
}

/// Does for a move that is followed what a table does for one that is played.
pub(crate) fn observe(recorder: &mut Recorder, odds: &mut [Odds; 2], round: &Round, input: &Input) {
    if let (Input::Choice(choice), Some(decision)) = (input, round.game.decision()) {
        odds[decision.player.index()].observe(&round.game, decision.player.index());
        recorder.note(round, odds, choice);
    }
}

impl<'scope, 'p: 'scope> LiveGame<'_, 'scope, '_, 'p> {
    /// Starts a game that is new to the journal, after any moves that its replay has.
    pub fn begin(&mut self) -> Result<(), Misfit> {
        let saved = self.replay.clone();
        self.replay.actions.clear();
        self.journal(Event::Game(self.replay.clone().into()));
        if !saved.actions.is_empty() {
            let LiveGame { round, recorder, odds, .. } = self;
            follow(round, &saved, |round, input| observe(recorder, odds, round, input))?;
        }
        self.note_changed_cards();
        self.take_seats();
        Ok(())
    }

    pub fn restore(&mut self, progress: Progress) -> Result<(), Misfit> {
        let Progress { course, ids, standing, has_unfiled, news } = progress;
        for event in course {
            let LiveGame { round, recorder, odds, .. } = self;
            match event {
                Event::Act(action) => {
                    let cards = round.linked;
                    take(round, &action, |round, input| observe(recorder, odds, round, input))?;
                    // No undo goes back past an edit.
                    self.history.retain(|_| std::ptr::eq(cards, round.linked));
                }
                Event::Say(text) => round.announce("table", text),
                _ => self.add_bookmark(),
            }
        }
        (self.kept.moves, self.kept.ids) = (self.round.actions.len(), ids.each_ref().map(Vec::len));
        self.ids = ids.map(Ids::given);
        (self.pinned, self.passing, self.status) = (standing.pinned, standing.passing, standing.status);
        (self.result, self.ready, self.next_first) = (standing.result, standing.ready, standing.next_first);
        let deciding = self.round.game.decision().map(|decision| decision.player.index());
        self.asked = standing.asked.filter(|seat| Some(*seat) == deciding);
        deciding.into_iter().for_each(|seat| self.odds[seat].observe(&self.round.game, seat));
        if self.status == Status::Playing {
            news.into_iter().for_each(|text| self.say(text));
        } else {
            self.mark_winner();
        }
        if let Some(replay) = self.series.outbox.finished().last().filter(|_| has_unfiled) {
            self.file(replay);
        }
        self.note_changed_cards();
        self.take_seats();
        Ok(())
    }
}
