//! Going on with a game after its cards have been edited.

use crate::live::LiveGame;
use crate::position::PositionPlan;
use crate::request::Refusal;

impl<'scope, 'p: 'scope> LiveGame<'_, 'scope, '_, 'p> {
    pub fn carry_over(&mut self) -> Result<(), Refusal> {
        let replay = self.series.deal(self.replay.first, Some(PositionPlan::of(&self.round.game)));
        self.next = Some(self.series.start(replay)?);
        self.series.marks.insert("carried_over".into());
        Ok(())
    }
}
