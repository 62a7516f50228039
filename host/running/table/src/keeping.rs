//! Writing a table's journal as it goes, and saving its finished games.

use crate::journal::event::{AiRecord, Event, SeatRecord, SeriesRecord, Standing};
use crate::live::LiveGame;
use crate::replay::{REPLAY_EXTENSION, Replay};
use crate::request::SeatKind;
use crate::seeds::random_seed;
use crate::series::Series;
use hotcast_storage::SaveError;
use std::time::SystemTime;

const UNKEPT: &str = "This game will be lost if Hotcast stops, because its journal can't be written";

impl Series {
    fn record(&self) -> SeriesRecord {
        let seats = self.seats.each_ref().map(|seat| SeatRecord {
            entrant: seat.entrant.clone(),
            sideboard: seat.sideboard.clone(),
            deck_size: seat.deck_size,
            settings: seat.settings.clone(),
            ai: seat.ai.as_ref().map(|ai| AiRecord {
                tweak: ai.tweak.clone(),
                is_local: ai.tweak.is_local,
                seed: ai.seed,
            }),
            peeks: seat.peeks,
        });
        let Series { mode, score, seeds, delay, paused, .. } = *self;
        let (rules, marks) = (self.rules.clone(), self.marks.clone());
        SeriesRecord { seats, mode, rules, score, marks, seeds, delay, paused }
    }

    /// A name to save the game under, if a person plays or watches it. Bots keep their own.
    pub fn replay_name(&self) -> Option<String> {
        self.house.registry.sources().own("replays")?;
        let kinds = self.seats.each_ref().map(|seat| seat.entrant.kind);
        let millis = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis());
        (kinds.contains(&SeatKind::Person) || kinds == [SeatKind::Ai; 2])
            .then(|| format!("game-{millis}-{:04x}", random_seed() as u16))
    }
}

impl<'scope, 'p: 'scope> LiveGame<'_, 'scope, '_, 'p> {
    /// Puts an event in the journal's next line, after the moves so far.
    pub fn journal(&mut self, event: impl Into<Option<Event>>) {
        let moves = &self.round.actions[self.kept.moves..];
        self.series.uplink.events.extend(moves.iter().cloned().map(Event::Act).chain(event.into()));
        self.kept.moves = self.round.actions.len();
    }

    /// Writes all that has changed, and says whether viewers have been told of a failure to.
    pub fn keep(&mut self) -> bool {
        for viewer in 0..self.ids.len() {
            let objects = self.ids[viewer].since(self.kept.ids[viewer]);
            self.kept.ids[viewer] += objects.len();
            self.journal((!objects.is_empty()).then_some(Event::Ids(viewer, objects)));
        }
        let series = self.series.record();
        if self.kept.series.as_ref() != Some(&series) {
            self.kept.series = Some(series.clone());
            self.journal(Event::Series(series.into()));
        }
        let LiveGame { asked, pinned, passing, status, ready, next_first, .. } = *self;
        let (revisions, result) = (self.series.revisions, self.result.clone());
        let questions = self.series.seats.each_ref().map(|seat| seat.questions);
        let standing =
            Standing { revisions, questions, asked, pinned, passing, status, result, ready, next_first };
        if self.kept.standing.as_ref() != Some(&standing) {
            self.kept.standing = Some(standing.clone());
            self.journal(Event::Standing(standing));
        }
        let failure = self.series.uplink.commit(self.result.is_some());
        failure.map(|cause| self.series.tell_all(&format!("{UNKEPT}: {cause}"))).is_some()
    }

    /// Saves the game that has just finished in the folder of replays, under the name in its result.
    pub fn file(&mut self, replay: &Replay) {
        if self.series.uplink.is_cut {
            // The journal may lack the game's end, and another worker goes on with it.
            return;
        }
        let name = self.result.as_ref().and_then(|finish| finish.replay.as_ref());
        if let Some((folder, name)) = self.series.house.registry.sources().own("replays").zip(name) {
            let path = folder.join(format!("{name}.{REPLAY_EXTENSION}"));
            match hotcast_storage::save(&path, replay.to_text().as_bytes(), None) {
                // It was saved just before the table was stopped.
                Ok(_) | Err(SaveError::Exists(_)) => {}
                Err(why) => {
                    self.result.iter_mut().for_each(|finish| finish.replay = None);
                    self.series.tell_all(&format!("The game wasn't saved: {why}"));
                }
            }
        }
        self.journal(Event::Filed);
    }
}
