//! When a person or bot is asked, and when the table answers for them.

use crate::alike::is_one_group;
use crate::live::LiveGame;
use crate::request::Viewer;
use hotcast_rules::{Choice, ChoiceKind, Decision, DecisionKind, Player, Shortcuts};

/// Decisions whose number of options can depend on cards that the rival doesn't see.
const PRIVATE: [DecisionKind; 5] =
    [DecisionKind::OBJECT, DecisionKind::SEARCH, DecisionKind::COST, DecisionKind::MAY, DecisionKind::PAY];

impl<'scope, 'p: 'scope> LiveGame<'_, 'scope, '_, 'p> {
    /// The choice to make for a person or bot that needn't be asked.
    pub fn skipped(&self, decision: &Decision) -> Option<Choice> {
        let (game, player) = (&self.round.game, decision.player);
        let (settings, choices) = (&self.series.seats[player.index()].settings, game.choices());
        let is_passing = self.passing[player.index()] == Some(game.turn());
        let is_threatened = game.stack().next_back().is_some_and(|top| game.object(top).controller != player);
        // Whether a seat is asked must not tell a rival who can watch for it what the seat holds.
        let conceals = !settings.quick_stops && !self.series.is_alone(Viewer::Seat(player.index()));
        let is_skipped = match decision.kind {
            _ if self.pinned => false,
            DecisionKind::ATTACK if is_passing => {
                return choices
                    .iter()
                    .copied()
                    .find(|choice| choice.kind == ChoiceKind::NO || choices.len() == 1);
            }
            DecisionKind::PRIORITY if is_passing && !is_threatened => true,
            _ if settings.full_control && !is_passing => false,
            DecisionKind::PRIORITY => {
                let has_mana = game.mana_pool(player) != [0; 6] && game.stack().len() == 0;
                let is_stop = game.is_stop(player, settings.shortcuts().stops);
                !((is_stop && ((conceals && self.has_secrets(player)) || self.can_act(player))) || has_mana)
            }
            _ if is_one_group(game, self.series.seats[player.index()].entrant.kind, settings) => true,
            // The only target may not be one that the player wants, and they can still cancel.
            DecisionKind::TARGET | DecisionKind::COST if game.is_casting() => false,
            kind => choices.len() == 1 && !(conceals && PRIVATE.contains(&kind)),
        };
        is_skipped.then(|| choices[0])
    }

    /// Whether the player knows a card that the rival doesn't, which the rival can see for themselves.
    fn has_secrets(&self, player: Player) -> bool {
        let hidden = self.round.hidden_from(Player(1 - player.0));
        hidden.iter().any(|(entity, _)| self.round.game.object(*entity).is_known_to(player))
    }

    /// Whether the player with priority can do anything that automatic payment wouldn't.
    fn can_act(&self, player: Player) -> bool {
        let game = &self.round.game;
        if game.choices()[1..].iter().any(|choice| choice.kind != ChoiceKind::MANA) {
            return true;
        }
        let mut copy = game.clone();
        copy.set_shortcuts(player, Shortcuts { hide_mana_abilities: true, ..game.shortcuts(player) });
        copy.choices().len() > 1
    }
}
