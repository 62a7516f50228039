//! Playing a land, casting a spell, activating an ability.

use super::game::CaseGame;
use super::search::Plan;
use super::stop::{Ran, Stop};
use crate::case::{Action, ActionKind, Announced, Label, seat_name};
use crate::report::Mismatch;
use hotcast_model::{Name, Zone};
use hotcast_plugin_api::magic::{AbilityId, Choice, ChoiceKind, DecisionKind, Entity};

#[derive(Clone)]
struct Draft<'a> {
    action: &'a Action,
    /// An illegal step gets no help with a list of targets or payments that is too short.
    strict: bool,
    /// None until the action has begun.
    card: Entity,
    /// What the step says that the engine hasn't asked for yet.
    left: Announced,
    targeted: Vec<Entity>,
    /// The game as the action began.
    before: &'a CaseGame<'a>,
}

type Ways<'a> = Vec<(Choice, Draft<'a>)>;

impl CaseGame<'_> {
    pub fn act(&mut self, action: &Action, strict: bool) -> Ran {
        self.settle()?;
        if self.decision().is_some_and(|decision| decision.player != action.by) {
            self.go_on()?;
            self.settle()?;
        }
        if self.decision().is_none_or(|decision| decision.player != action.by) {
            return Err(Stop::Refused(self.stuck(format!("{} to get priority", seat_name(action.by)))));
        }
        let (before, left) = (self.clone(), action.announced.clone());
        self.carry_out(Draft {
            action,
            strict,
            card: Entity::NONE,
            left,
            targeted: Vec::new(),
            before: &before,
        })?;
        self.settle()
    }

    /// An object's non-mana activated abilities, printed ones first.
    fn activated_abilities(&self, entity: Entity) -> impl Iterator<Item = AbilityId> {
        let is_counted =
            |id: &AbilityId| self.game.pool().ability(*id).activation().is_some_and(|it| !it.is_mana);
        self.game.abilities(entity).filter(is_counted)
    }
}

impl Plan for Draft<'_> {
    fn next(&self, play: &mut CaseGame) -> Result<Option<Vec<(Choice, Self)>>, Stop> {
        if self.card.is_none() {
            return self.begin(play).map(Some);
        }
        let makes_mana = self.action.kind == ActionKind::Mana;
        let ways = match play.decision().map(|decision| decision.kind) {
            None | Some(DecisionKind::PRIORITY) => return self.finish(play).map(|()| None),
            Some(DecisionKind::MANA | DecisionKind::COLOR) if makes_mana => self.colors(play)?,
            Some(DecisionKind::COST) if self.strict && !self.action.announced.pay.is_empty() => {
                let mut ways = self.payments(play);
                if ways.is_empty() {
                    // What is still listed may be for a later part of the cost.
                    let unlisted = if self.left.pay.is_empty() {
                        play.first(ChoiceKind::DONE)
                    } else {
                        play.passive_choice().ok()
                    };
                    ways.extend(unlisted.map(|choice| (choice, self.clone())));
                }
                required(ways, play, || "the objects listed to pay the cost".to_owned())?
            }
            Some(DecisionKind::COST) => self.payments(play),
            Some(DecisionKind::NUMBER) if play.game.is_casting() => play
                .costs_meant(!self.left.pay.is_empty())
                .into_iter()
                .map(|choice| (choice, self.clone()))
                .collect(),
            Some(DecisionKind::OBJECT) if play.game.is_splicing() => self.splices(play),
            _ if !play.game.is_casting() => {
                self.check_announced()?;
                Vec::new()
            }
            Some(DecisionKind::TARGET) => self.targets(play)?,
            Some(DecisionKind::MODE) => self.modes(play)?,
            Some(DecisionKind::X) => self.x(play)?,
            Some(DecisionKind::KICKER) => {
                required(self.kickers(play), play, || "it to be cast without that cost".to_owned())?
            }
            _ => Vec::new(),
        };
        Ok(Some(if ways.is_empty() { vec![(play.passive_choice()?, self.clone())] } else { ways }))
    }
}

impl<'a> Draft<'a> {
    fn with(&self, choice: Choice, change: impl FnOnce(&mut Draft)) -> (Choice, Draft<'a>) {
        let mut next = self.clone();
        change(&mut next);
        (choice, next)
    }

    fn begin(&self, play: &CaseGame) -> Result<Ways<'a>, Stop> {
        let (kind, deed) = match self.action.kind {
            ActionKind::Land => (ChoiceKind::PLAY_LAND, "play".to_owned()),
            ActionKind::Cast => (ChoiceKind::CAST, "cast".to_owned()),
            ActionKind::CastAlternative => (ChoiceKind::CAST, "pay an alternative cost of".to_owned()),
            ActionKind::CastFaceDown => (ChoiceKind::CAST_FACE_DOWN, "cast face down".to_owned()),
            ActionKind::Activate(index) => {
                (ChoiceKind::ACTIVATE, format!("activate ability {} of", index + 1))
            }
            ActionKind::Special => (ChoiceKind::ACTIVATE, "take that special action with".to_owned()),
            ActionKind::Mana => (ChoiceKind::MANA, "get mana from".to_owned()),
            ActionKind::TurnUp => (ChoiceKind::TURN_FACE_UP, "turn face up".to_owned()),
        };
        let fits = |choice: &Choice| match self.action.kind {
            ActionKind::Special => self.left.way.is_some_and(|way| play.has_keyword(choice.ability, way)),
            ActionKind::Activate(index) => {
                play.activated_abilities(choice.entity).nth(index) == Some(choice.ability)
            }
            _ => true,
        };
        let is_morph = self.left.way.is_some() && kind == ChoiceKind::CAST;
        let offered = play.offered(kind).chain(play.offered(ChoiceKind::CAST_FACE_DOWN).filter(|_| is_morph));
        let options = play.ways_meant(self.action, play.named(&self.action.card, offered.filter(fits)));
        if options.is_empty() {
            let (player, card) = (seat_name(self.action.by), &self.action.card);
            return Err(Stop::Refused(play.stuck(format!("{player} to be able to {deed} {card}"))));
        }
        Ok(options.into_iter().map(|choice| self.with(choice, |draft| draft.card = choice.entity)).collect())
    }

    fn targets(&self, play: &CaseGame) -> Result<Ways<'a>, Stop> {
        let done = play.first(ChoiceKind::DONE).map(|done| (done, self.clone()));
        let Some(label) = self.left.targets.first() else {
            let too_few = self.strict && done.is_none() && !self.targeted.is_empty();
            return if too_few { Err(Stop::Refused(play.stuck("no more targets"))) } else { Ok(Vec::new()) };
        };
        let is_shared =
            matches!(label, Label::Card(_) | Label::Face { .. } | Label::Token(_) | Label::Ability(_));
        let is_repeat = self.action.announced.targets[..self.targeted.len()].contains(label);
        let options = play.offered(ChoiceKind::ENTITY);
        let options =
            options.filter(|choice| !(is_shared && is_repeat && self.targeted.contains(&choice.entity)));
        let aim = |choice: Choice| {
            self.with(choice, |draft| {
                draft.left.targets.remove(0);
                draft.targeted.push(choice.entity);
            })
        };
        let ways = play.named(label, options).into_iter().map(aim).chain(done).collect();
        required(ways, play, || format!("{label} to be a legal target"))
    }

    fn modes(&self, play: &CaseGame) -> Result<Ways<'a>, Stop> {
        let Some((index, mode)) = self.left.modes.iter().enumerate().min_by_key(|(_, mode)| **mode) else {
            return Ok(Vec::new());
        };
        let way =
            play.number(*mode).map(|choice| self.with(choice, |draft| _ = draft.left.modes.remove(index)));
        required(way.into_iter().collect(), play, || format!("mode {} to be offered", mode + 1))
    }

    fn x(&self, play: &CaseGame) -> Result<Ways<'a>, Stop> {
        let Some(x) = self.left.x else { return Ok(Vec::new()) };
        let way = play.number(x).map(|choice| self.with(choice, |draft| draft.left.x = None));
        required(way.into_iter().collect(), play, || format!("X = {x} to be offered"))
    }

    /// A cost is paid as often as `with` names it. Of several kicker costs, the first is paid as often as it can be.
    fn kickers(&self, play: &CaseGame) -> Ways<'a> {
        let ability = play.decision().map_or(AbilityId::NONE, |decision| decision.ability);
        let is_it = |name: &Name| play.has_keyword(ability, name.symbol());
        let named = self.left.with.iter().filter(|name| is_it(name)).count() as i32;
        if let Some(choice) = play.number(named).filter(|_| named > 0) {
            return vec![self.with(choice, |draft| draft.left.with.retain(|name| !is_it(name)))];
        }
        let mut options: Vec<Choice> = play.offered(ChoiceKind::NUMBER).collect();
        options.retain(|choice| choice.number <= self.left.kicked);
        options.sort_by_key(|choice| -choice.number);
        options
            .into_iter()
            .map(|choice| self.with(choice, |draft| draft.left.kicked -= choice.number))
            .collect()
    }

    fn splices(&self, play: &CaseGame) -> Ways<'a> {
        let named = self
            .left
            .splice
            .first()
            .and_then(|label| play.named(label, play.offered(ChoiceKind::ENTITY)).first().copied());
        let splice = named.map(|choice| self.with(choice, |draft| _ = draft.left.splice.remove(0)));
        splice.or(play.first(ChoiceKind::DONE).map(|done| (done, self.clone()))).into_iter().collect()
    }

    fn payments(&self, play: &CaseGame) -> Ways<'a> {
        let ways = self.left.pay.iter().enumerate().map(|(index, label)| {
            let options = play.named(label, play.offered(ChoiceKind::ENTITY)).into_iter();
            options
                .map(|choice| self.with(choice, |draft| _ = draft.left.pay.remove(index)))
                .collect::<Ways>()
        });
        ways.into_iter().find(|ways| !ways.is_empty()).unwrap_or_default()
    }

    fn colors(&self, play: &mut CaseGame) -> Result<Ways<'a>, Stop> {
        let Some(mana) = self.action.announced.color else { return Ok(Vec::new()) };
        if self.left.color.is_none() {
            // More mana of any colour is of that colour too, unless an answer says otherwise.
            let choice = play.take_answer().or_else(|| play.options_of_color(mana).first().copied());
            return Ok(choice.map(|choice| (choice, self.clone())).into_iter().collect());
        }
        let options = play.options_of_color(mana).into_iter();
        let ways = options.map(|choice| self.with(choice, |draft| draft.left.color = None)).collect();
        required(ways, play, || format!("{{{}}} to be offered", mana.letter()))
    }

    /// Refuses choices that the spell or ability had no place for.
    fn check_announced(&self) -> Ran {
        let Announced { targets, modes, x, kicked, with, splice, .. } = &self.left;
        let unused = [
            targets
                .first()
                .map(|target| (format!("{target} to be a target"), "it can't be, or there are too many")),
            modes.first().map(|mode| (format!("mode {} to be chosen", mode + 1), "no more modes can be")),
            x.filter(|x| *x > 0).map(|x| (format!("X to be {x}"), "there is no X to choose")),
            with.first()
                .map(|name| (format!("it to be cast with {name}"), "it can't be, or not that many times")),
            splice.first().map(|card| (format!("{card} to be spliced onto it"), "it can't be")),
            (*kicked > 0).then(|| ("it to be kicked".to_owned(), "it can't be kicked that many times")),
        ];
        unused
            .into_iter()
            .flatten()
            .next()
            .map_or(Ok(()), |(expected, found)| Err(Stop::Refused(Mismatch::new(expected, found))))
    }

    fn finish(&self, play: &CaseGame) -> Ran {
        self.check_announced()?;
        if let Some(label) = self.left.pay.iter().find(|label| !self.was_spent(label, play)) {
            return Err(Stop::Refused(Mismatch::new(
                format!("{label} to pay a cost"),
                "no cost can be paid with it",
            )));
        }
        let pool = |play: &CaseGame| play.game.mana_pool(self.action.by);
        match self.left.color {
            Some(mana) if pool(play)[mana as usize] <= pool(self.before)[mana as usize] => {
                Err(Stop::Refused(Mismatch::new(format!("{{{}}}", mana.letter()), "it makes no such mana")))
            }
            _ => Ok(()),
        }
    }

    /// Whether a cost that leaves no choice, such as sacrificing the source, moved or tapped it.
    fn was_spent(&self, label: &Label, play: &CaseGame) -> bool {
        let zones = [Zone::BATTLEFIELD, Zone::HAND, Zone::GRAVEYARD].into_iter();
        let objects = zones.flat_map(|zone| self.before.zone(self.action.by, zone));
        let tapped = |play: &CaseGame, entity| play.game.live(entity).map(|object| object.is_tapped());
        let is_cast = |entity| {
            self.card == entity && !matches!(self.action.kind, ActionKind::Activate(_) | ActionKind::Mana)
        };
        objects
            .filter(|entity| self.before.answers_to(*entity, label) && !is_cast(*entity))
            .any(|entity| tapped(play, entity) != tapped(self.before, entity))
    }
}

fn required<'a>(
    ways: Ways<'a>,
    play: &CaseGame,
    expected: impl FnOnce() -> String,
) -> Result<Ways<'a>, Stop> {
    if ways.is_empty() { Err(Stop::Refused(play.stuck(expected()))) } else { Ok(ways) }
}
