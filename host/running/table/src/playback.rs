//! Stepping through a replay.

use super::Viewer;
use super::follow::follow;
use super::ids::Ids;
use super::odds::Odds;
use super::replay::{Input, Replay};
use super::round::{Bookmark, Round};
use super::show::Lens;
use super::state::{Playhead, TurnStart};
use hotcast_rules::ChoiceKind;

pub(super) struct Playback<'p> {
    start: Bookmark<'p>,
    /// Whose chances are judged.
    seat: usize,
    inputs: Vec<Input>,
    frames: Vec<Frame>,
    position: usize,
    fault: Option<String>,
}

/// A moment worth showing: something new is in the log.
struct Frame {
    /// How many inputs lead to it.
    inputs: usize,
    turn: u32,
    /// What a player last chose on the way there.
    action: Option<String>,
}

impl<'p> Playback<'p> {
    pub fn new(round: &mut Round<'p>, replay: &Replay, viewer: Viewer) -> Playback<'p> {
        let (start, ids) = (round.bookmark(), Ids::default());
        let (mut inputs, mut frames, mut lines, mut action) = (Vec::new(), Vec::new(), 0, None);
        let followed = follow(round, replay, |round, input| {
            if std::mem::replace(&mut lines, round.log.len()) < lines {
                frames.push(Frame { inputs: inputs.len(), turn: round.game.turn(), action: action.take() });
            }
            if let (Input::Choice(choice), Some(decision)) = (input, round.game.decision())
                && choice.kind != ChoiceKind::PASS
                && viewer.seat().is_none_or(|seat| seat == decision.player.index())
            {
                let label = Lens { round, knows: &[decision.player], ids: &ids }.label(decision, choice);
                let so_far = action
                    .take()
                    .map_or(format!("{}: ", round.names[decision.player.index()]), |text| text + "; ");
                action = Some(so_far + &label);
            }
            inputs.push(input.clone());
        });
        frames.push(Frame { inputs: inputs.len(), turn: round.game.turn(), action });
        round.go_back(start.clone());
        Playback {
            start,
            seat: viewer.seat().unwrap_or(0),
            inputs,
            frames,
            position: 0,
            fault: followed.err(),
        }
    }

    pub fn seek(&mut self, round: &mut Round<'p>, odds: &mut [Odds; 2], position: usize) {
        let odds = &mut odds[self.seat];
        let position = position.min(self.frames.len() - 1);
        if position < self.position {
            round.go_back(self.start.clone());
            self.position = 0;
            odds.curve.clear();
        }
        for input in &self.inputs[self.frames[self.position].inputs..self.frames[position].inputs] {
            // One that fails is the last, and is the fault that the playhead reports.
            let _ = round.take(input);
            odds.observe(&round.game, self.seat);
        }
        self.position = position;
    }

    /// Whether it has reached the end that was recorded.
    pub fn is_at_end(&self) -> bool {
        self.position + 1 == self.frames.len() && self.fault.is_none()
    }

    pub fn playhead(&self) -> Playhead {
        let mut turns: Vec<TurnStart> = self
            .frames
            .iter()
            .enumerate()
            .map(|(position, frame)| TurnStart { turn: frame.turn, position })
            .collect();
        turns.dedup_by_key(|start| start.turn);
        Playhead {
            position: self.position,
            length: self.frames.len() - 1,
            turns,
            action: self.frames[self.position].action.clone(),
            fault: self.fault.clone(),
        }
    }
}
