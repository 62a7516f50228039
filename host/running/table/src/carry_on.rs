//! Going on with a game after its cards have been edited.

use crate::live::LiveGame;
use crate::request::Refusal;
use crate::scripts;

impl<'scope, 'p: 'scope> LiveGame<'_, 'scope, '_, 'p> {
    pub fn note_changed_cards(&mut self) {
        self.changed_cards = self.round.linked.changed_cards(&self.series.house.registry);
    }

    /// Takes up the edited cards. One that has gone, or can't be played, stays as it was.
    pub fn carry_over(&mut self) -> Result<(), Refusal> {
        let registry = self.series.house.registry.clone();
        let playable = |name: &String| registry.find_card(name).filter(|entry| entry.is_playable());
        let kept: Vec<&str> =
            self.changed_cards.iter().filter(|name| playable(name).is_none()).map(String::as_str).collect();
        let notice = (!kept.is_empty())
            .then(|| format!("Left as it was, since there is no playable version now: {}", kept.join("; ")));
        if let Some(notice) = notice.as_deref().filter(|_| kept.len() == self.changed_cards.len()) {
            return Err(notice.into());
        }
        let edited = self.changed_cards.iter().filter_map(playable).map(|entry| entry.card());
        let script = scripts::write(edited, &registry);
        self.round.carry_on(&script, &registry).map_err(|why| why.to_string())?;

        notice.iter().for_each(|notice| self.series.tell_all(notice));
        self.series.marks.insert("carried_over".into());
        // An undo would bring the old cards back unasked.
        self.history.clear();
        self.note_changed_cards();
        self.ask_afresh();
        Ok(())
    }
}
