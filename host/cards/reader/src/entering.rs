//! How a permanent enters (rules 614.1c and 614.1d).

use super::build::{
    ONE, THIS, append, branch, gains, give, has_own, last_action, may, not, plus, substitute, uses, when,
};
use super::parser::{Parser, require};
use hotcast_model::{
    Amount, Compound, Condition, Duration, Edit, Effect, Filter, Happening, Modifications, Reaction, Ref,
    Zone,
};

fn on_entering(what: Filter, instead: Effect, once: bool) -> Effect {
    Effect::Shield {
        event: Happening::Enters { what },
        instead: instead.into(),
        points: None,
        until: Duration::EndOfTurn,
        once,
    }
}

/// The cards that `entry` puts onto the battlefield. If it chooses them, it is left to act on `it`.
fn arrivals(entry: &mut Effect) -> Option<Ref> {
    match entry {
        Effect::Put { what: what @ Ref::Choose { .. }, to: Zone::BATTLEFIELD, .. } => {
            Some(std::mem::replace(what, Ref::It))
        }
        Effect::Put { what, to: Zone::BATTLEFIELD, .. } => Some(what.clone()),
        Effect::Compound(Compound::Entering { effect, .. }) => arrivals(effect),
        _ => None,
    }
}

impl Parser<'_> {
    /// "This land enters tapped unless ...", "Each other Elf you control enters with ..."
    pub fn entering(&mut self) -> Option<Reaction> {
        let leading = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        let subject = self.subject_object().filter(|subject| subject.sort.zone == Zone::BATTLEFIELD)?;
        let what = super::build::filter_of(subject.reference)?;
        self.need("enter+")?;
        let mut effect = self.manner_of_entering(what == THIS)?;
        if self.peek(", where") {
            self.where_x_is(&mut effect)?;
        }
        let trailing = |p: &mut Self| {
            p.after("if", Self::condition).or_else(|| p.after("unless", Self::condition).map(not))
        };
        let mut condition: Option<Condition> = leading.or_else(|| trailing(self));
        // "Its mana value" is that of each one that enters, unless the condition goes over objects of its own.
        let has_loop = has_own(&mut condition, |it| matches!(it, Filter::SuchThat { .. }))
            || has_own(&mut condition, |it| {
                matches!(it, Condition::Query(_) | Condition::Compare(Amount::Query(_), ..))
            });
        if !has_loop {
            substitute(&mut condition, &Ref::Affected, &Ref::That);
        }
        if let Some(test) = condition.clone()
            && let Some(other) = self.after(". otherwise , it enters", |p| p.manner_of_entering(what == THIS))
        {
            (condition, effect) = (None, branch(test, effect, other));
        }
        // A static ability doesn't apply to its own permanent's entering unless it names it (rule 614.12).
        let what = if what == THIS || super::build::uses(&mut what.clone(), &Filter::Other) {
            what
        } else {
            Filter::all([Filter::Other, what])
        };
        Some(Reaction { condition, ..Reaction::new(Happening::Enters { what }, effect) })
    }

    /// What follows "enters": "tapped", "with two +1/+1 counters on it and with flying".
    pub fn manner_of_entering(&mut self, is_self: bool) -> Option<Effect> {
        let mut steps = Vec::new();
        if self.eat("tapped") {
            steps.push(Effect::Replacing(Edit::EnterTapped));
        } else if self.eat("untapped") {
            steps.push(Effect::Replacing(Edit::EnterUntapped));
        }
        if let Some(who) = self.after("under the control of", |p| {
            p.need("an opponent of your choice").map(|()| Ref::an_opponent())
        }) {
            steps.push(Edit::EnterUnder { who }.into());
        }
        if let Some(of) = self.after("as a copy of", |p| {
            p.aside(Self::definite).filter(|it| matches!(it.reference, Ref::This | Ref::Attached))
        }) {
            steps.push(Edit::EnterAsCopy { of: of.reference, except: None }.into());
        }
        steps.extend(self.after("and? with", Self::entering_counters));
        if let Some(changes) = self.after("and as", |p| p.identity(p.said.this)) {
            steps.insert(0, give(Ref::That, changes, Duration::AfterEntering));
        }
        if is_self && let Some(abilities) = self.after("and? with", |p| p.granted(p.said.this)) {
            steps.extend([
                Effect::Replacing(Edit::Afterwards),
                give(Ref::That, abilities.into_iter().map(gains).collect(), Duration::Forever),
            ]);
        }
        (!steps.is_empty()).then(|| Effect::sequence(steps))
    }

    /// "That creature enters with an additional +1/+1 counter on it", of a spell that has just been cast.
    pub fn entering_later(&mut self) -> Option<Effect> {
        let spell = self.definite().filter(|it| it.reference == Ref::That && it.sort.zone == Zone::STACK)?;
        let mut instead = self.after("enters", |p| p.manner_of_entering(false))?;
        // The shield has an event of its own.
        require(!uses(&mut instead, &Ref::That))?;
        let mut fixed = Effect::Nothing;
        if self.peek(", where") {
            let (name, mut x) = (hotcast_model::Name::new("X"), Amount::X);
            self.where_x_is(&mut x)?;
            require(substitute(&mut instead, &Amount::X, &Amount::Value { name: name.clone() }))?;
            fixed = Effect::LetAmount { name, amount: x };
        }
        Some(Effect::sequence([fixed, on_entering(Filter::Is(spell.reference), instead, true)]))
    }

    fn entering_counters(&mut self) -> Option<Effect> {
        if let Some(kinds) = self.attempt(|p| p.kinds_to_choose_from().filter(|_| p.eat("on it|~"))) {
            return Some(Self::for_one_kind(kinds, |kind| Edit::EnterWith { kind, count: ONE }.into()));
        }
        let mut kinds = self.list("and", |p| {
            let count = if p.eat("a number of") {
                None
            } else {
                Some(p.after("an additional", Self::number).or_else(|| p.count())?)
            };
            p.eat("additional");
            let kind = p.counter_kind()?;
            let is_placed = p.eat("on it|them|~");
            let mut count = match count {
                Some(count) => p.scaled(count),
                None => p.after("equal to", Self::amount)?,
            };
            let more = |p: &mut Self| (p.counter_kind()? == kind && p.eat("on it")).then(|| p.for_each())?;
            if let Some(more) = p.after("plus an additional", more) {
                count = plus(count, more);
            }
            Some((kind, count, is_placed))
        })?;
        require(kinds.last()?.2)?;
        // Counters of one kind are put on at once.
        kinds.dedup_by(|later, earlier| {
            if later.0 == earlier.0 {
                earlier.1 = plus(earlier.1.clone(), later.1.clone());
            }
            later.0 == earlier.0
        });
        Some(Effect::sequence(
            kinds.into_iter().map(|(kind, count, _)| Edit::EnterWith { kind, count }.into()),
        ))
    }

    /// "This turn, each creature you control enters with ...", "Permanents enter tapped this turn"
    pub fn entering_for_now(&mut self) -> Option<Effect> {
        let Ref::Each { filter } = self.every().filter(|it| it.sort.zone == Zone::BATTLEFIELD)?.reference
        else {
            return None;
        };
        let instead = self.after("enter+", |p| p.manner_of_entering(false))?;
        let until = self.duration().or_else(|| self.said.scope.duration.clone())?;
        (until == Duration::EndOfTurn).then(|| on_entering(*filter, instead, false))
    }

    /// A sentence about how what `last` brings onto the battlefield arrives (rules 611.2e and 614.12).
    pub fn arrives_as(&mut self, last: &mut Effect) -> Option<()> {
        let entry = last_action(last);
        let is_token = has_own(entry, |it| matches!(it, Effect::Create { .. } | Effect::CreateCopy { .. }));
        let (mut condition, mut is_named) = (None, true);
        if let Some(kind) = self.after("if", |p| p.indefinite().filter(|_| p.eat("enters this way , it"))) {
            (condition, is_named) = (Some(Condition::Is { what: Ref::It, filter: kind.filter }), false);
        } else if let Some(filter) =
            self.after("if it enters as", |p| p.complement().filter(|_| p.eat(", it")))
        {
            (condition, is_named) = (Some(Condition::Is { what: Ref::It, filter }), false);
        } else if self.eat("if") {
            condition = Some(self.condition().filter(|_| self.eat(","))?);
        }
        let mut sort = super::discourse::Sort::object(hotcast_model::Types::empty(), Zone::BATTLEFIELD);
        if is_named {
            let subject = self
                .subject_object()
                .filter(|it| (it.moved || is_token) && it.sort.zone == Zone::BATTLEFIELD)?;
            require(self.said.handle(&subject)? == Ref::It)?;
            sort = subject.sort;
        }
        if self.eat("enter+ tapped and attacking") {
            let aim = self.attempt(Self::attacked_party);
            let mut attacking = entry.clone();
            match &mut attacking {
                Effect::Put { to: Zone::BATTLEFIELD, tapped, attacking, .. }
                | Effect::Create { tapped, attacking, .. }
                | Effect::Compound(Compound::Entering { tapped, attacking, .. }) => {
                    (*tapped, *attacking) = (true, true)
                }
                Effect::CreateCopy { .. } => {
                    let effect = Box::new(attacking);
                    attacking = Compound::Entering {
                        effect,
                        tapped: true,
                        attacking: true,
                        counter: None,
                        count: ONE,
                        size: None,
                    }
                    .into();
                }
                _ => return None,
            }
            let attacking = Effect::sequence(aim.into_iter().chain([attacking]));
            let is_local =
                |it: &Ref| matches!(it, Ref::It | Ref::The { .. } | Ref::Targeted(_) | Ref::Choose { .. });
            require(condition.is_none() || !(has_own(&mut condition, is_local) || has_own(entry, is_local)))?;
            *entry = match condition {
                Some(condition) => branch(condition, attacking, entry.clone()),
                None => attacking,
            };
            return Some(());
        }
        let cards = arrivals(entry)?;
        if self.peek("is|are|has|have") {
            let changes = self.predicates(sort).filter(|_| condition.is_none())?;
            *entry = Effect::sequence([give(cards, changes, Duration::AfterEntering), entry.clone()]);
            return Some(());
        }
        let mut counters = self.after("enter+ with", Self::entering_counters)?;
        let mut condition = condition.or_else(|| self.after("if", Self::condition));
        let is_local = |it: &Ref| matches!(it, Ref::It | Ref::The { .. } | Ref::That | Ref::TheOther);
        require(
            !has_own(&mut counters, is_local) && !matches!(cards, Ref::That | Ref::This | Ref::Top { .. }),
        )?;
        let (pick, own) = match cards {
            Ref::Targeted(_) | Ref::It => (Effect::Nothing, cards),
            what => (Effect::Pick { what }, Ref::It),
        };
        let is_about_it = |test: &mut Condition| matches!(test, Condition::Is { what, .. } if *what == Ref::It || *what == own);
        let kind = if let Some(Condition::Is { filter, .. }) = condition.take_if(is_about_it) {
            filter
        } else {
            Filter::Anything
        };
        require(!has_own(&mut condition, is_local))?;
        let shield = on_entering(Filter::all([Filter::Is(own), kind]), counters, false);
        let shield = if let Some(condition) = condition { when(condition, shield) } else { shield };
        *entry = Effect::sequence([pick, shield, entry.clone()]);
        Some(())
    }

    /// ", except it has haste and it enters with a counter on it if it's a creature" (rule 707.9e)
    fn copy_on_entering(&mut self, of: Ref, sort: super::discourse::Sort) -> (Effect, Effect) {
        let (mut changes, mut more) = (Vec::new(), Effect::Nothing);
        let exception = |p: &mut Self| {
            let Some(counters) = p.after("it enters with", Self::entering_counters) else {
                return p.copy_exception(sort).map(|changes| (changes, Effect::Nothing));
            };
            let kind =
                p.after("if it is", Self::complement).map(|filter| Condition::Is { what: Ref::That, filter });
            let is_yours = || Condition::Is { what: Ref::It, filter: Filter::Yours };
            let test = kind.or_else(|| p.eat("if you control that creature").then(is_yours));
            Some((Vec::new(), if let Some(test) = test { when(test, counters) } else { counters }))
        };
        for (own, effect) in self.after(",? except", |p| p.list("and", exception)).into_iter().flatten() {
            changes.extend(own);
            append(&mut more, effect);
        }
        let except = (!changes.is_empty()).then(|| Modifications(changes).into());
        (Edit::EnterAsCopy { of, except }.into(), more)
    }

    /// "As this creature enters or is turned face up, ..." (rules 614.1c and 614.1e)
    pub fn as_it_turns_up(&mut self) -> Option<Vec<Reaction>> {
        self.need("as")?;
        self.this()?;
        let also_enters = self.eat("enters or");
        self.need("is turned face up ,")?;
        let mut effect = self.statement()?;
        let turning = Reaction::new(
            Happening::TurnedFaceUp { what: THIS },
            Effect::sequence([Edit::Afterwards.into(), effect.clone()]),
        );
        if !also_enters {
            return Some(vec![turning]);
        }
        let Effect::AddCounters { on: Ref::This, kind, count } = &mut effect else { return None };
        let counters = Edit::EnterWith { kind: kind.clone(), count: count.clone() };
        Some(vec![Reaction::new(Happening::Enters { what: THIS }, counters.into()), turning])
    }

    /// "If this land would enter, sacrifice a Forest instead. If you do, put it onto the battlefield. ..."
    pub fn price_of_entering(&mut self) -> Option<Reaction> {
        self.need("if ~ would enter ,")?;
        let is_optional = self.eat("you may");
        let cost = hotcast_model::Cost(self.cost_part()?);
        self.need("instead . if you do , put ~ onto the battlefield . if you don't , put it into its owner 's graveyard")?;
        let lost =
            Edit::Divert { to: Zone::GRAVEYARD, bottom: false, shuffled: false, revealed: false }.into();
        let effect = match &cost.0[..] {
            _ if is_optional => Effect::UnlessPaid { cost, effect: Box::new(lost), by: Ref::You, times: ONE },
            [hotcast_model::CostPart::Sacrifice { what, count: count @ Amount::Number(least) }] => {
                let filter = Filter::all([what.clone(), Filter::Yours]);
                let has_enough = super::build::at_least(Amount::Count { filter: filter.clone() }, *least);
                let quantity =
                    super::objects::Quantity { count: count.clone(), ..super::objects::Quantity::ONE };
                branch(
                    has_enough,
                    Effect::Sacrifice { what: quantity.choose(filter, Ref::You, false), by: None },
                    lost,
                )
            }
            _ => return None,
        };
        Some(Reaction::new(Happening::Enters { what: THIS }, effect))
    }

    pub fn as_it_enters(&mut self) -> Option<Reaction> {
        let event = Happening::Enters { what: THIS };
        let condition =
            self.after("if", |p| p.condition().filter(|_| p.peek(", you may have") && p.eat(",")));
        if self.eat("you may have ~ enter tapped? as a copy of") {
            let tapped = (self.word_back(5) == "tapped").then(|| Edit::EnterTapped.into());
            let noun = self.need("any|a|an|another").and_then(|()| self.noun())?;
            let (copy, more) = self.copy_on_entering(Ref::choose(noun.located()?), noun.sort);
            let more = Effect::sequence(tapped.into_iter().chain([more]));
            let steps =
                [copy].into_iter().chain((more != Effect::Nothing).then(|| when(Condition::Did, more)));
            return Some(Reaction {
                condition,
                ..Reaction::new(event, may(Ref::You, Effect::sequence(steps)))
            });
        }
        require(condition.is_none())?;
        self.need("as")?;
        require(self.definite()?.reference == Ref::This)?;
        self.need("enters ,")?;
        self.said.scope.is_entering = true;
        let mut steps = Vec::new();
        self.sentences(&mut steps)?;
        Some(Reaction::new(event, Effect::sequence(steps)))
    }
}
