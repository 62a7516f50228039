//! Bringing a game to where a replay or a journal left it.

use crate::ai::SeatedAi;
use crate::error::TableError;
use crate::fault::in_brief;
use crate::film::recorder::Recorder;
use crate::follow::{Misfit, follow, take};
use crate::ids::Ids;
use crate::journal::event::{Event, History, SeatRecord, Standing};
use crate::linked::Linked;
use crate::live::LiveGame;
use crate::message::Report;
use crate::odds::Odds;
use crate::replay::Input;
use crate::request::{Refusal, Viewer};
use crate::round::Round;
use crate::series::{House, NextGame, Seat, Series};
use crate::state::{AiInfo, State, Status};
use crate::tweak::Tweak;
use crate::uplink::Uplink;
use hotcast_registry::Registry;
use hotcast_workers::Crash;
use std::sync::Arc;

/// How far a journal's last game had got.
pub(crate) struct Progress {
    course: Vec<Event>,
    ids: [Vec<(u32, u32)>; 3],
    standing: Standing,
    has_unfiled: bool,
    /// Lines for the log about what couldn't be as it was.
    news: Vec<String>,
    shown: Vec<(Viewer, Arc<State>)>,
}

/// What a worker needs to take over a table.
#[derive(Clone)]
pub(crate) struct Restart {
    pub history: History,
    /// What each viewer was last shown, if it was by this process.
    pub shown: Vec<(Viewer, Arc<State>)>,
    /// Has the native parts of the game in hand.
    pub began: Arc<Registry>,
    /// From before the last reload.
    pub earlier: Option<Arc<Registry>>,
    pub fault: Option<Crash>,
    pub shunned: Vec<String>,
}

/// Links a history's last game with the cards that it began with.
pub(crate) fn restored(
    house: House,
    uplink: Uplink,
    Restart { history, shown, began, earlier, fault, shunned }: Restart,
) -> Result<(Series, NextGame, Progress), TableError> {
    let (Some(record), Some(replay), Some(standing)) = (history.series, history.game, history.standing)
    else {
        return Err(Refusal::Closed.into());
    };
    let house = house.allowing_partial(record.marks.contains(House::PARTIAL));
    let mut news = Vec::new();
    let seated = |seat| seated_again(seat, &house.registry, earlier.as_deref(), &uplink, &mut news);
    let [first, second] = record.seats.map(seated);
    let linked = Linked { registry: house.registry.clone(), ..replay.link(&began)? };
    let mut series = Series::new(house, uplink, [first?, second?], record.mode);
    (series.rules, series.score, series.marks) = (record.rules, record.score, record.marks);
    (series.seeds, series.delay, series.paused) = (record.seeds, record.delay, record.paused);
    (series.revisions, series.fault, series.shunned) = (standing.revisions, fault, shunned);
    series.seats.iter_mut().zip(standing.questions).for_each(|(seat, asked)| seat.questions = asked);
    history.finished.into_iter().for_each(|replay| series.outbox.add_finished(replay));
    let (course, ids, has_unfiled) = (history.course, history.ids, history.has_unfiled);
    Ok((series, (replay, linked), Progress { course, ids, standing, has_unfiled, news, shown }))
}

/// An AI whose profile a reload has broken stays as it was. If it had gone before, it plays as the default one, which is
/// better than no game.
fn seated_again(
    record: SeatRecord,
    registry: &Registry,
    earlier: Option<&Registry>,
    uplink: &Uplink,
    news: &mut Vec<String>,
) -> Result<Seat, TableError> {
    let SeatRecord { entrant, sideboard, deck_size, settings, ai, peeks } = record;
    let mut seat = Seat { sideboard, deck_size, settings, peeks, ..Seat::of(entrant) };
    if let Some(saved) = ai {
        let tweak = Tweak { is_local: saved.is_local, ..saved.tweak };
        let ai = SeatedAi::new(tweak.clone(), registry).or_else(|why| {
            if let Some(Ok(ai)) = earlier.map(|earlier| SeatedAi::new(tweak, earlier)) {
                (uplink.report)(Report::UsesEarlierProfile);
                return Ok(ai);
            }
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
        let Progress { course, ids, standing, has_unfiled, news, shown } = progress;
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
        // The last worker may have died after writing a line and before showing it.
        let revisions = self.series.revisions;
        for (viewer, state) in
            shown.into_iter().filter(|(viewer, it)| it.revision == revisions[viewer.index()])
        {
            self.recall(viewer, Arc::unwrap_or_clone(state));
        }
        if let Some(crash) = &self.series.fault {
            let notice = format!("The game is held still, because of a crash: {}", in_brief(crash));
            self.series.tell_all(&notice);
            self.pinned = true;
        }
        Ok(())
    }

    /// Takes back from a viewer's last state what no journal has.
    fn recall(&mut self, viewer: Viewer, state: State) {
        self.series.notice(viewer).clone_from(&state.notice);
        self.hint = self.hint.take().or(state.hint.clone().filter(|hint| !hint.thinking));
        for AiInfo { seat, thought, millis, .. } in &state.ai.minds {
            if let Some(ai) = self.series.seats[*seat].ai.as_mut().filter(|_| thought.is_some()) {
                (ai.thought, ai.millis) = (thought.clone(), millis.unwrap_or_default());
            }
        }
        self.series.outbox.publish(vec![(viewer, state)]);
    }
}
