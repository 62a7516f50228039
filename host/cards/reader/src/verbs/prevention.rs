//! Preventing and redirecting damage (rule 615).

use crate::build::{has_own, substitute, uses, when};
use crate::discourse::Sort;
use crate::nouns::Head;
use crate::parser::{Parser, require};
use hotcast_model::{
    Amount, Condition, Duration, Edit, Effect, Filter, Happening, Name, QueryAmount, Ref, Zone,
};

/// "all combat damage that would be dealt to you this turn"
struct Damage {
    events: Vec<Happening>,
    points: Option<Amount>,
    until: Option<Duration>,
    /// Those that each get a shield of their own, as `item` (rule 615.7).
    each: Option<Ref>,
}

/// A source that is named by a permanent type is a permanent, not a card or a spell (rule 109.2).
pub fn as_permanent(source: Filter) -> Filter {
    fn is_kind(part: &Filter) -> bool {
        match part {
            Filter::Type(types) => types.intersects(hotcast_model::Types::PERMANENT),
            Filter::Subtype(_) | Filter::Permanent => true,
            Filter::All(parts) => parts.iter().any(is_kind) && !parts.iter().any(is_placed),
            Filter::Either(parts) => parts.iter().all(is_kind),
            _ => false,
        }
    }
    fn is_placed(part: &Filter) -> bool {
        part.stated_zones().is_some()
            || matches!(
                part,
                Filter::Attacking | Filter::Blocking | Filter::Blocked | Filter::Unblocked | Filter::Card
            )
    }
    if is_kind(&source) { Filter::all([source, Filter::In { zone: Zone::BATTLEFIELD }]) } else { source }
}

impl Parser<'_> {
    fn damage_source(&mut self) -> Option<Filter> {
        let says_source = self.rest_of_sentence().take(4).any(|word| matches!(word, "source" | "sources"));
        let source = self.party_to_damage()?;
        Some(if says_source { source } else { as_permanent(source) })
    }

    fn party_to_damage(&mut self) -> Option<Filter> {
        let party = |p: &mut Self| {
            if p.previous_word() == "and" {
                p.eat("to");
            }
            if p.eat("sources of the color of your choice") {
                return Some(Filter::ChosenColor);
            }
            let each = p.attempt(Self::source_of_choice).map(|(filter, _)| filter);
            let each = each.or_else(|| p.attempt(|p| crate::build::filter_of(p.every()?.reference)));
            each.or_else(|| p.participant().map(|(filter, _)| filter))
        };
        self.list("and|and/or", party).map(Filter::either)
    }

    /// "a red source of your choice", which must still be red when it deals the damage (rule 609.7).
    pub fn source_of_choice(&mut self) -> Option<(Filter, Sort)> {
        let mut noun = self.indefinite().filter(|_| self.eat("of your choice"))?;
        self.qualify(&mut noun);
        let places = match noun.head {
            Head::Source => Filter::either([Filter::In { zone: Zone::BATTLEFIELD }, Filter::Spell]),
            Head::Permanent => Filter::Anything,
            Head::Card | Head::Spell => return None,
        };
        let chosen = Ref::choose(Filter::all([noun.filter.clone(), places]));
        Some((Filter::all([Filter::Is(chosen), noun.filter]), noun.sort))
    }

    /// "Combat damage that would be dealt by creatures you control can't be prevented"
    pub fn unpreventable(&mut self) -> Option<Happening> {
        let (combat, noncombat) = self.damage_kind()?;
        let source = self.after("that would be dealt by", Self::party_to_damage).unwrap_or(Filter::Anything);
        self.need("can't be prevented")?;
        Some(Happening::Prevented {
            damage: Box::new(Happening::DealsDamage { source, to: None, combat, noncombat }),
        })
    }

    /// "prevent that damage and put a counter on it", "prevent 1 of that damage"
    pub fn prevention_instead(&mut self) -> Option<Effect> {
        self.need("instead? prevent")?;
        let amount = if self.eat("half that damage") {
            Some(self.rounded(Amount::ThatMuch)?)
        } else {
            let amount = match self.eat("all but") {
                true => Some(Amount::Minus(Box::new(Amount::ThatMuch), Box::new(self.number()?))),
                false => self.attempt(Self::number),
            };
            self.need(if amount.is_some() { "of that damage" } else { "that damage" })?;
            amount
        };
        self.eat("instead");
        let mut prevent = Effect::from(Edit::Prevent { amount });
        if self.peek(", where") {
            self.where_x_is(&mut prevent)?;
        }
        // One counter goes, however many sources deal damage at once.
        if let Some(removal) = self.after(".|and", |p| {
            p.remove_counters().filter(|it| {
                matches!(it, Effect::RemoveCounters { count: Amount::Number(_), .. }) && p.peek(".")
            })
        }) {
            return Some(Effect::sequence([prevent, Edit::AfterwardsOnce.into(), removal]));
        }
        let Some(mut more) = self.after("and|,", Self::clauses) else {
            return Some(self.with_sequel(prevent));
        };
        // The rest happens even if the damage can't be prevented (rule 615.12), and prevention lessens `that_much`.
        let name = Name::new("damage");
        let is_measured = substitute(&mut more, &Amount::ThatMuch, &Amount::Value { name: name.clone() });
        let kept = is_measured.then_some(Effect::LetAmount { name, amount: Amount::ThatMuch });
        Some(Effect::sequence(kept.into_iter().chain([prevent, Edit::Afterwards.into(), more])))
    }

    /// The prevention, with a next sentence about the damage "prevented this way" (rule 615.5).
    fn with_sequel(&mut self, prevent: Effect) -> Effect {
        let sequel = self.after(".", |p| {
            require(p.rest_of_sentence().any(|word| word == "prevented"))?;
            p.said.record(&prevent);
            p.said.scope.that_much = Some(Amount::AmountDone);
            if p.eat("when damage is prevented this way ,") {
                let name = Name::new("prevented_damage");
                p.said.scope.that_much = Some(Amount::Value { name: name.clone() });
                let trigger = p.reflexive_trigger()?;
                return Some(when(
                    Condition::Did,
                    Effect::sequence([Effect::LetAmount { name, amount: Amount::AmountDone }, trigger]),
                ));
            }
            if let Some(Effect::AddCounters { on, kind, count }) =
                p.after("for each 1 damage prevented this way ,", |p| {
                    p.put_counters()
                        .filter(|it| matches!(it, Effect::AddCounters { on: Ref::Targeted(_), .. }))
                })
            {
                return Some(Effect::AddCounters {
                    on,
                    kind,
                    count: crate::build::times(count, Amount::AmountDone),
                });
            }
            let mut condition = p.eat("if damage is prevented this way ,").then_some(Condition::Did);
            if let Some(kind) =
                p.after("if damage from", |p| p.indefinite().filter(|_| p.eat("is prevented this way ,")))
            {
                condition = Some(Condition::All(vec![
                    Condition::Did,
                    Condition::Is { what: Ref::That, filter: kind.filter },
                ]));
                p.said.introduce(Ref::That, kind.sort);
            }
            let mut effect = p.statement().filter(|_| p.peek("."))?;
            require(!uses(&mut effect, &Ref::It))?;
            Some(match condition {
                Some(condition) => when(condition, effect),
                None => effect,
            })
        });
        let rest = sequel.into_iter().flat_map(|effect| [Edit::Afterwards.into(), effect]);
        Effect::sequence([prevent].into_iter().chain(rest))
    }

    fn described_damage(&mut self) -> Option<Damage> {
        let (mut each, mut is_shared) = (None, false);
        let mut points = if self.eat("all") { None } else { Some(self.after("the next", Self::number)?) };
        let (combat, noncombat) = self.damage_kind()?;
        let (mut source, mut to, mut until, mut both_ways) = (None, None, None, false);
        if !self.eat("that would be dealt") {
            self.eat("that");
            source = Some(self.damage_source().filter(|_| self.eat("would deal"))?);
        }
        loop {
            if to.is_none() && self.eat("to and dealt by") {
                (to, both_ways) = (Some(self.party_to_damage()?), true);
            } else if to.is_none()
                && points.is_some()
                && self.eat("to any number of targets , divided as you choose")
            {
                let quantity = crate::objects::Quantity {
                    pick: hotcast_model::Pick::AnyNumber,
                    ..crate::objects::Quantity::ONE
                };
                each = Some(
                    self.declare(&quantity, Filter::AnyTarget, Sort::ANY_TARGET, points.take())?.reference,
                );
                points = Some(QueryAmount::Sum { amount: Box::new(Amount::Share), over: Ref::Item }.into());
                to = Some(Filter::Is(Ref::Item));
            } else if to.is_none() && self.eat("to") {
                is_shared = self.ahead(1) == "and/or";
                let is_each = self.rest_of_sentence().any(|word| word == "each");
                let party = self.party_to_damage()?;
                if points.is_some() && is_each {
                    (each, to) = (Some(Ref::each(party)), Some(Filter::Is(Ref::Item)));
                } else {
                    to = Some(party);
                }
            } else if let Some(spared) =
                self.after(",? except combat? damage that would be dealt by", Self::party_to_damage)
            {
                source = Some(Filter::all(source.into_iter().chain([spared.negated()])));
            } else if source.is_none() && self.eat("by") {
                source = Some(self.damage_source()?);
            } else if let Some(duration) = until.is_none().then(|| self.duration()).flatten() {
                until = Some(duration);
            } else {
                break;
            }
        }
        // A shield of points is one for each thing shielded (rule 615.7).
        require(
            points.is_none()
                || is_shared
                || matches!((&to, &source), (Some(Filter::Is(_)), _) | (None, Some(Filter::Is(_)))),
        )?;
        let event = |source: Option<Filter>, to| Happening::DealsDamage {
            source: source.unwrap_or(Filter::Anything),
            to,
            combat,
            noncombat,
        };
        let outgoing = both_ways.then(|| event(to.clone(), None));
        let events = [event(source, to)].into_iter().chain(outgoing).collect();
        Some(Damage { events, points, each, until: until.or_else(|| self.said.scope.duration.clone()) })
    }

    fn shields(&mut self, damage: Damage, instead: Effect) -> Option<Effect> {
        let (points, until) = (damage.points, damage.until?);
        let shield = |event| Effect::Shield {
            event,
            instead: instead.clone().into(),
            points: points.clone(),
            until: until.clone(),
            once: false,
        };
        let mut shields = Effect::sequence(damage.events.into_iter().map(shield));
        let Some(what) = damage.each else { return Some(shields) };
        require(!has_own(&mut shields, |it| matches!(it, Ref::Choose { .. })))?;
        Some(Effect::ForEach { what, effect: Box::new(shields) })
    }

    fn chooses_color(&self) -> bool {
        self.rest_of_sentence().collect::<Vec<_>>().windows(3).any(|words| words == ["color", "of", "your"])
    }

    pub(super) fn prevent(&mut self) -> Option<Effect> {
        let chooses_color = self.chooses_color();
        let damage = self.after("prevent", Self::described_damage)?;
        let instead = self.with_sequel(Edit::Prevent { amount: None }.into());
        let shields = self.shields(damage, instead)?;
        Some(Effect::sequence(chooses_color.then_some(Effect::ChooseColor).into_iter().chain([shields])))
    }

    fn redirection(&mut self) -> Option<(Damage, Effect)> {
        require(!self.chooses_color())?;
        let damage = self.described_damage()?;
        self.need("is dealt to")?;
        let to = self.new_recipient()?;
        self.need("instead")?;
        Some((damage, Effect::Replacing(Edit::Redirect { to })))
    }

    pub(super) fn redirect(&mut self) -> Option<Effect> {
        let (damage, instead) = self.redirection()?;
        self.shields(damage, instead)
    }

    /// The same as a static ability: each event with what happens instead.
    pub fn standing_prevention(&mut self) -> Option<Vec<(Happening, Effect)>> {
        require(!self.chooses_color())?;
        let prevention = self
            .after("prevent", Self::described_damage)
            .map(|damage| (damage, self.with_sequel(Edit::Prevent { amount: None }.into())));
        let twice = Edit::SetAmount { amount: crate::build::times(Amount::Number(2), Amount::ThatMuch) };
        let doubling =
            |p: &mut Self| p.after("double", Self::described_damage).map(|damage| (damage, twice.into()));
        let (damage, instead) = prevention.or_else(|| doubling(self)).or_else(|| self.redirection())?;
        require(damage.points.is_none() && damage.until.is_none())?;
        let in_your_turn = self.eat("during your turn");
        let timed =
            |event| if in_your_turn { crate::occasions::provided(event, Condition::YourTurn) } else { event };
        Some(damage.events.into_iter().map(|event| (timed(event), instead.clone())).collect())
    }

    /// Whom damage is dealt to instead.
    pub fn new_recipient(&mut self) -> Option<Ref> {
        self.attempt(Self::player).or_else(|| self.known_object())
    }
}
