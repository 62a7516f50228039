//! An option, named by what it means.

use crate::fields::{UnknownStep, is_default, step_named};
use hotcast_rules::{Choice, ChoiceKind, Entity, Game, Player, Shortcuts, Step, Symbol};
use serde::{Deserialize, Serialize};

const SHORTCUTS: &str = "shortcuts";
const REDEAL: &str = "redeal";
const CARRY_ON: &str = "carry_on";

#[derive(Clone)]
pub(crate) enum Input {
    Choice(Choice),
    Shortcuts(Player, Shortcuts),
    Redeal(Player, u64),
    /// The script of the cards that were edited.
    CarryOn(String),
}

/// A seat's answer to a decision, a change of its shortcuts, a new deal of what it doesn't know, or
/// going on with edited cards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub turn: u32,
    pub step: String,
    pub seat: usize,
    /// How many objects were on the stack.
    #[serde(default, skip_serializing_if = "is_default")]
    stack: usize,
    /// The kind of decision, and the object that it was about.
    #[serde(default, skip_serializing_if = "is_default")]
    asked: String,
    #[serde(default, skip_serializing_if = "is_default")]
    about: String,
    #[serde(rename = "do")]
    kind: String,
    #[serde(default, skip_serializing_if = "is_default")]
    object: String,
    #[serde(default, skip_serializing_if = "is_default")]
    ability: String,
    #[serde(default, skip_serializing_if = "is_default")]
    value: String,
    /// How many options before it had just the same names.
    #[serde(default, skip_serializing_if = "is_default")]
    twin: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum ActionError {
    #[error(transparent)]
    Step(#[from] UnknownStep),
    #[error("a seat is 0 or 1")]
    Seat,
    #[error("`{0}` is not a list of shortcuts")]
    Shortcuts(String),
    #[error("its `value` is not a seed")]
    Seed,
    #[error("there is no action `{0}`")]
    Kind(String),
}

/// The shortcuts that change what the engine offers. A table does the others' work itself.
fn switches(shortcuts: &mut Shortcuts) -> [(&'static str, &mut bool); 4] {
    [
        ("merge_alike", &mut shortcuts.merge_alike),
        ("auto_order", &mut shortcuts.auto_order),
        ("hide_mana_abilities", &mut shortcuts.hide_mana_abilities),
        ("avoid_loops", &mut shortcuts.avoid_loops),
    ]
}

fn object_name(game: &Game, entity: Entity) -> String {
    let object = game.object(entity);
    if entity.is_none() {
        String::new()
    } else if entity.as_player().is_some() {
        game.label(entity)
    } else {
        let name =
            if object.is_ability() { game.label(entity) } else { game.pool().face(object.card).name.clone() };
        format!("{name} (p{} {})", object.controller.0 + 1, object.zone.name())
    }
}

impl Action {
    fn at(game: &Game, player: Player, kind: &str) -> Action {
        let (turn, step) = (game.turn(), game.step().name().to_owned());
        Action { turn, step, seat: player.index(), kind: kind.to_owned(), ..Action::default() }
    }

    fn bare(game: &Game, choice: &Choice) -> Action {
        let decision = game.decision().copied().unwrap_or_default();
        let is_value = choice.entity.is_none() && choice.kind != ChoiceKind::ABILITY;
        let ability = game.pool().abilities().get(choice.ability.0 as usize);
        Action {
            stack: game.stack().len(),
            asked: decision.kind.name().to_owned(),
            about: object_name(game, decision.subject),
            object: object_name(game, choice.entity),
            ability: ability.map(|ability| ability.written.to_string()).unwrap_or_default(),
            value: Some(is_value)
                .filter(|is| *is)
                .map(|_| game.describe(choice))
                .filter(|text| text != choice.kind.name())
                .unwrap_or_default(),
            ..Action::at(game, decision.player, choice.kind.name())
        }
    }

    pub(crate) fn of(game: &Game, choice: &Choice) -> Action {
        let action = Action::bare(game, choice);
        let earlier = game.choices().iter().take_while(|other| other.mv != choice.mv);
        let twins = earlier.filter(|other| other.kind == choice.kind && Action::bare(game, other) == action);
        Action { twin: twins.count(), ..action }
    }

    pub(crate) fn of_shortcuts(game: &Game, player: Player, mut shortcuts: Shortcuts) -> Action {
        let names: Vec<&str> =
            switches(&mut shortcuts).into_iter().filter(|(_, on)| **on).map(|(name, _)| name).collect();
        Action { value: names.join(" "), ..Action::at(game, player, SHORTCUTS) }
    }

    pub(crate) fn of_redeal(game: &Game, player: Player, seed: u64) -> Action {
        Action { value: seed.to_string(), ..Action::at(game, player, REDEAL) }
    }

    /// It names the open decision as an answer does, since the passes before it aren't recorded.
    pub(crate) fn of_carry_on(game: &Game, script: &str) -> Action {
        let decision = game.decision().copied().unwrap_or_default();
        let (stack, asked) = (game.stack().len(), decision.kind.name().to_owned());
        Action { stack, asked, value: script.to_owned(), ..Action::at(game, decision.player, CARRY_ON) }
    }

    pub(crate) fn check(&self) -> Result<(), ActionError> {
        step_named(&self.step)?;
        let is_switch =
            |word: &str| switches(&mut Shortcuts::NONE.clone()).iter().any(|(name, _)| *name == word);
        match self.kind.as_str() {
            _ if self.seat > 1 => Err(ActionError::Seat),
            SHORTCUTS if self.value.split_whitespace().all(is_switch) => Ok(()),
            SHORTCUTS => Err(ActionError::Shortcuts(self.value.clone())),
            REDEAL => self.value.parse::<u64>().map(drop).map_err(|_| ActionError::Seed),
            CARRY_ON => Ok(()),
            kind => ChoiceKind::from_name(kind).map(drop).ok_or_else(|| ActionError::Kind(kind.to_owned())),
        }
    }

    /// Whether it is a pass that the next action implies. A cleanup step can repeat, so one there isn't.
    pub(crate) fn is_implied(&self) -> bool {
        self.kind == ChoiceKind::PASS.name() && self.stack == 0 && self.step != Step::CLEANUP.name()
    }

    pub(crate) fn moment(&self) -> (u32, Step) {
        (self.turn, Step::from_name(&self.step).unwrap_or_default())
    }

    /// What it does, if it answers no decision.
    pub(crate) fn aside(&self, game: &Game) -> Option<Input> {
        let (player, mut shortcuts) = (Player(self.seat as u8), Shortcuts::NONE);
        for (name, on) in switches(&mut shortcuts) {
            *on = self.value.split_whitespace().any(|word| word == name);
        }
        match self.kind.as_str() {
            SHORTCUTS => Some(Input::Shortcuts(player, shortcuts)),
            REDEAL => self.value.parse().ok().map(|seed| Input::Redeal(player, seed)),
            CARRY_ON => self.answers(game).then(|| Input::CarryOn(self.value.clone())),
            _ => None,
        }
    }

    /// Whether it answers the game's open decision.
    pub(crate) fn answers(&self, game: &Game) -> bool {
        game.choices().first().map(|choice| Action::bare(game, choice)).is_some_and(|now| {
            (now.moment(), now.seat, now.stack, &now.asked, &now.about)
                == (self.moment(), self.seat, self.stack, &self.asked, &self.about)
        })
    }

    /// The option that it names. If an ability has been reworded, it is enough that there is no other.
    pub(crate) fn find(&self, game: &Game) -> Option<Choice> {
        let offered = game.choices().iter().filter(|choice| choice.kind.name() == self.kind);
        let alike: Vec<(Choice, Action)> = offered
            .map(|choice| (*choice, Action::bare(game, choice)))
            .filter(|(_, named)| (&named.object, &named.value) == (&self.object, &self.value))
            .collect();
        let is_unambiguous = alike.windows(2).all(|pair| pair[0].1.ability == pair[1].1.ability);
        let is_meant = |named: &Action| {
            named.ability == self.ability
                || (is_unambiguous && named.ability.is_empty() == self.ability.is_empty())
        };
        let listed =
            alike.iter().filter(|(_, named)| is_meant(named)).nth(self.twin).map(|(choice, _)| *choice);
        listed
            .or_else(|| game.naming(Symbol::of(&self.value)).filter(|choice| choice.kind.name() == self.kind))
    }
}

impl std::fmt::Display for Action {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "turn {}, {}: p{} {}", self.turn, self.step, self.seat + 1, self.kind)?;
        [&self.object, &self.value]
            .into_iter()
            .filter(|part| !part.is_empty() && self.kind != CARRY_ON)
            .try_for_each(|part| write!(f, " {part}"))
    }
}
