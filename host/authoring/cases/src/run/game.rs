//! The game that a case is played on, and what its names mean there.

use super::answers::Answers;
use super::stop::{Ran, Stop};
use crate::case::{Label, PLAYERS, Placed, seat_name};
use crate::report::Mismatch;
use hotcast_model::{Types, Zone};
use hotcast_plugin_api::magic::{Choice, ChoiceKind, Decision, DecisionKind, Entity};
use hotcast_plugin_api::{Move, Player};
use hotcast_rules::{Game, Object, Outcome};

#[derive(Clone)]
pub(super) struct CaseGame<'c> {
    pub game: Game<'c>,
    pub cards: &'c [Placed],
    /// Those of the step that is running.
    pub answers: Answers<'c>,
    /// The game starts at the untap step, and the steps haven't yet gone on from there.
    pub untouched: bool,
}

impl CaseGame<'_> {
    pub fn decision(&self) -> Option<Decision> {
        self.game.decision().copied()
    }

    /// The open decision, if it is of this kind.
    pub fn asking(&self, kind: DecisionKind) -> Option<Decision> {
        self.decision().filter(|decision| decision.kind == kind)
    }

    pub fn offered(&self, kind: ChoiceKind) -> impl Iterator<Item = Choice> {
        self.game.choices().iter().copied().filter(move |choice| choice.kind == kind)
    }

    pub fn first(&self, kind: ChoiceKind) -> Option<Choice> {
        self.offered(kind).next()
    }

    pub fn number(&self, number: i32) -> Option<Choice> {
        self.offered(ChoiceKind::NUMBER).find(|choice| choice.number == number)
    }

    pub fn apply(&mut self, mv: Move) -> Ran {
        self.game.apply(mv).map_err(|illegal| Stop::failed("a legal move", illegal.to_string()))?;
        self.soundness()
    }

    pub fn soundness(&self) -> Ran {
        match self.game.outcome() {
            Some(Outcome::Error) => Err(Stop::failed(
                "the game to go on",
                format!("an error: {}", self.game.error().unwrap_or_default()),
            )),
            Some(Outcome::Unfinished) => {
                Err(Stop::failed("the game to go on", "it passed the engine's limits"))
            }
            _ => Ok(()),
        }
    }

    /// What the open decision is, for a message about why a step stopped there.
    pub fn stuck(&self, expected: impl Into<String>) -> Mismatch {
        let Some(decision) = self.decision() else { return Mismatch::new(expected, "the game is over") };
        let (turn, step) = (self.game.turn(), self.game.step().name());
        let found = format!(
            "{} is asked, in {step} of turn {turn}: {}",
            seat_name(decision.player),
            self.game.question()
        );
        let options = self.game.choices().iter().map(|choice| self.game.describe(choice)).collect();
        Mismatch { options, ..Mismatch::new(expected, found) }
    }

    pub fn object(&self, entity: Entity) -> &Object {
        self.game.object(entity)
    }

    /// The battlefield by controller, other zones by owner, a library from the top.
    pub fn zone(&self, player: Player, zone: Zone) -> Vec<Entity> {
        self.game.zone(player, zone).collect()
    }

    /// The height on the stack and the source of `entity`, if it is an ability there.
    fn as_ability(&self, entity: Entity) -> Option<(usize, Entity)> {
        if !self.object(entity).is_ability() {
            return None;
        }
        Some((self.game.stack().position(|item| item == entity)?, self.game.source_of(entity)))
    }

    /// The card of the position that this is.
    fn placed(&self, entity: Entity) -> Option<(u16, &Placed)> {
        let tag = self.game.tag_of(entity);
        Some((tag, self.cards.get(usize::from(tag).checked_sub(1)?)?))
    }

    pub fn is_token(&self, entity: Entity) -> bool {
        let object = self.object(entity);
        // A copy of a prepare spell waits in exile, and is no token.
        object.is_token() && object.zone != Zone::STACK && !object.is(Types::INSTANT | Types::SORCERY)
    }

    /// Whether `label` is the entity's own name, which a card keeps face down or as a copy.
    pub fn is_called(&self, entity: Entity, label: &Label) -> bool {
        if entity.is_none() {
            return false;
        }
        if let Some(player) = entity.as_player() {
            return *label == Label::Player(player);
        }
        if let Some((_, source)) = self.as_ability(entity) {
            return matches!(label, Label::Ability(named) if self.answers_to(source, named));
        }
        match (label, self.placed(entity)) {
            (Label::Alias(_, alias), Some((tag, _))) => *alias == tag,
            (Label::Card(name) | Label::Face { card: name, .. }, Some((_, card))) => *name == card.name,
            (Label::Token(name), None) => {
                self.is_token(entity) && self.game.name(entity).eq_ignore_ascii_case(name)
            }
            _ => false,
        }
    }

    /// Whether `label` is the entity's own name, or that of a card that it is a copy of.
    pub fn answers_to(&self, entity: Entity, label: &Label) -> bool {
        let is_copy = |name: &str| {
            let is_object =
                !entity.is_none() && entity.as_player().is_none() && self.as_ability(entity).is_none();
            is_object && !self.is_token(entity) && self.game.name(entity) == name
        };
        self.is_called(entity, label)
            || matches!(label, Label::Card(name) | Label::Face { face: name, .. } if is_copy(name))
    }

    /// Of objects that share a name, the lowest is meant: p1's before p2's, in the order listed,
    /// and of abilities the topmost.
    fn rank(&self, entity: Entity) -> (Player, usize) {
        match (entity.as_player(), self.as_ability(entity)) {
            (Some(player), _) => (player, 0),
            (_, Some((height, _))) => (Player(0), usize::MAX - height),
            _ => (
                self.object(entity).controller,
                self.placed(entity).map_or(usize::MAX, |(tag, _)| tag.into()),
            ),
        }
    }

    /// The options that `label` can mean, the likeliest first.
    pub fn named(&self, label: &Label, options: impl Iterator<Item = Choice>) -> Vec<Choice> {
        let mut named: Vec<Choice> = options.filter(|choice| self.answers_to(choice.entity, label)).collect();
        named.sort_by_key(|choice| {
            let is_turned_away =
                matches!(label, Label::Face { face, .. } if self.game.name(choice.entity) != face);
            (!self.is_called(choice.entity, label), is_turned_away, self.rank(choice.entity))
        });
        named
    }

    pub fn permanent(&self, label: &Label) -> Option<Entity> {
        let permanents = PLAYERS.into_iter().flat_map(|player| self.game.zone(player, Zone::BATTLEFIELD));
        let permanents = permanents.map(|entity| Choice { entity, ..Choice::default() });
        self.named(label, permanents).first().map(|choice| choice.entity)
    }

    /// The entity as a case would name it.
    pub fn name(&self, entity: Entity) -> String {
        match (entity.as_player(), self.as_ability(entity), self.placed(entity)) {
            (Some(player), ..) => seat_name(player).to_owned(),
            (_, Some((_, source)), _) => format!("ability:{}", self.name(source)),
            (.., Some((_, card))) => card.name.clone(),
            _ if self.is_token(entity) => format!("{} token", self.game.name(entity)),
            _ => self.game.name(entity).to_string(),
        }
    }

    /// Whether two options are identical copies. Being tapped doesn't count, since automatic
    /// payment decides that and a case can't say which it means.
    pub fn alike(&self, first: Entity, second: Entity) -> bool {
        let state = |entity| {
            let object = self.object(entity);
            let place =
                (object.zone, object.controller, object.attached_to, self.game.combat_partner(entity));
            (place, object.traits, object.damage, object.all_counters())
        };
        let are_objects = first.as_player().or(second.as_player()).is_none();
        first == second
            || are_objects && self.name(first) == self.name(second) && state(first) == state(second)
    }
}
