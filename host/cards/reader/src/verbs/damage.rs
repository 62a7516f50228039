//! Dealing damage, and fighting.

use crate::build::filter_of;
use crate::discourse::{Mention, Sort};
use crate::objects::Quantity;
use crate::parser::{Parser, require};
use hotcast_model::{Amount, Effect, Filter, Name, Pick, QueryAmount, Ref, Types, Zone};

impl Parser<'_> {
    /// The "it" of "it deals": what dealt damage before, if anything has.
    pub(super) fn source_of_damage(&mut self) -> Option<Mention> {
        if let Some((source, _)) = &self.said.scope.last_damage {
            return Some(self.said.repeat(source.clone()));
        }
        if self.said.this.zone == Zone::STACK && self.said.mentions.is_empty() {
            return Some(self.said.name(Ref::This, self.said.this));
        }
        self.it(|mention| !mention.is_rival).filter(|it| !it.moved || it.reference == Ref::This)
    }

    pub(super) fn deal_damage(&mut self, source: &Mention) -> Option<Effect> {
        self.eat("each");
        self.need("deal+")?;
        let from = self.said.known(source)?;
        let hits = self.list("and", |p| p.hit(source))?;
        let (last, _) = hits.last()?;
        self.said.scope.last_damage = Some((source.clone(), last.clone()));
        // Damage of one amount from one source is dealt at once.
        let unpreventable = self.eat("and the damage can't be prevented");
        let mut steps = Vec::new();
        for (to, amount) in hits {
            require(steps.is_empty() || !matches!(to, Ref::It))?;
            steps.push(Effect::Damage { to, amount, from: from.clone(), unpreventable });
            self.said.record(steps.last()?);
        }
        let mut effect = Effect::sequence(steps);
        if !source.sort.plural && !matches!(from, Ref::Each { .. }) {
            return Some(self.after(".", |p| p.with_overflow(effect.clone())).unwrap_or(effect));
        }
        // Each of several sources deals its own damage.
        let Effect::Damage { to, amount, from: each, .. } = &mut effect else { return None };
        require(!matches!(to, Ref::Each { .. }))?;
        *each = Ref::Item;
        crate::build::substitute(amount, &Ref::Affected, &Ref::Item);
        crate::build::substitute(to, &Ref::Affected, &Ref::Item);
        Some(Effect::ForEach { what: from, effect: Box::new(effect) })
    }

    /// "2 damage to any target", "damage to that player equal to its power"
    fn hit(&mut self, source: &Mention) -> Option<(Ref, Amount)> {
        let early = if self.eat("damage") {
            self.after("equal to", |p| p.amount_about(source))
        } else if let Some(whole) = self.after("half", |p| p.count().filter(|_| p.eat("damage"))) {
            Some(self.rounded(whole)?).inspect(|_| _ = self.eat(","))
        } else if self.eat("that amount of damage") {
            Some(self.said.scope.that_much.clone()?)
        } else {
            let is_more = self.previous_word() == "and";
            let more = is_more.then(|| self.after("an additional", Self::number)).flatten();
            let count = more.or_else(|| self.count())?;
            self.need(if is_more { "additional? damage" } else { "damage" })?;
            Some(
                self.after("plus", Self::number)
                    .map_or(count.clone(), |more| crate::build::plus(count, more)),
            )
        };
        if self.eat("divided as you choose among") {
            return Some((self.divided(early?)?, Amount::Share));
        }
        if self.peek("instead") && self.said.scope.last_damage.is_some() {
            let (_, earlier) = self.said.scope.last_damage.clone()?;
            return Some((earlier, early?));
        }
        self.need("to")?;
        let mut victims =
            self.list("and", |p| p.victim(source).filter(|_| !p.at_verb() && !p.at_your_verb()))?;
        let to = if victims.len() == 1 { victims.pop()? } else { Ref::Both(victims) };
        let amount = match early {
            Some(amount) => self.scaled(amount),
            None => self.after("equal to", |p| p.amount_about(source))?,
        };
        Some((to, amount))
    }

    /// An amount in which "its power" is the source's, if that can have one.
    fn amount_about(&mut self, source: &Mention) -> Option<Amount> {
        let is_creature = source.reference != Ref::This || source.sort.types.contains(Types::CREATURE);
        if self.peek("its|their power|toughness") && is_creature {
            self.skip(1);
            let of = if source.sort.plural || matches!(source.reference, Ref::Each { .. }) {
                Ref::Affected
            } else {
                self.said.known(source)?
            };
            return Some(crate::amounts::stat_of(self.stat()?, of));
        }
        if self.eat("its") {
            let other = self.it(|mention| mention.reference != Ref::This || is_creature)?;
            let of = self.said.known(&other)?;
            return self.attempt(Self::stat).map(|stat| crate::amounts::stat_of(stat, of));
        }
        self.amount()
    }

    /// "one, two, or three targets", "any number of target creatures"
    pub(super) fn divided(&mut self, total: Amount) -> Option<Ref> {
        let most = self.lookup(&[("one or two", 2), ("one , two , or three", 3)]);
        let quantity = match most {
            Some(most) => Quantity { count: Amount::Number(most), ..Quantity::ONE },
            None => self.quantity().filter(|quantity| quantity.pick != Pick::Exactly)?,
        };
        let (filter, sort) = if self.eat("targets") {
            (Filter::AnyTarget, Sort::ANY_TARGET)
        } else {
            self.after("target", Self::targetable)?
        };
        Some(self.declare(&quantity, filter, sort, Some(total))?.reference)
    }

    /// In "and you draw a card", you aren't dealt the damage.
    fn at_your_verb(&self) -> bool {
        self.previous_word() == "you" && self.peek("draw|create|scry|surveil|mill|discard|sacrifice|put|may")
    }

    fn victim(&mut self, source: &Mention) -> Option<Ref> {
        if self.eat("itself|himself|herself") {
            return if matches!(source.reference, Ref::Each { .. }) {
                Some(Ref::Affected)
            } else {
                self.on_battlefield(source)
            };
        }
        let mixed = self.eat("that creature|permanent|player or player|planeswalker");
        if mixed {
            return self.earlier_player(|sort| sort.object);
        }
        if self.eat("them") {
            return self
                .said
                .recall(|it| it.sort.player || it.sort.plural)
                .and_then(|it| self.said.handle(&it));
        }
        if let Some(player) = self.attempt(Self::player) {
            return Some(player);
        }
        let mention = if self.eat("it") {
            self.said.recall(|it| it.sort.object && !it.sort.plural && it.reference != source.reference)?
        } else {
            self.object()?
        };
        // What deals damage to itself says "itself".
        require(
            mention.reference != Ref::Affected
                && (mention.reference != source.reference || source.reference == Ref::This),
        )?;
        require(mention.sort.zone == Zone::BATTLEFIELD && filter_of(mention.reference.clone()).is_some())?;
        self.said.handle(&mention)
    }

    pub(super) fn fight(&mut self, subject: &Mention) -> Option<Effect> {
        self.need("fight+")?;
        let first = self.on_battlefield(subject).filter(|_| !subject.sort.plural)?;
        let second =
            self.object().filter(|second| !second.sort.plural && second.reference != subject.reference)?;
        let second = self.on_battlefield(&second).filter(|second| !matches!(second, Ref::Each { .. }))?;
        self.done(Effect::Fight { first, second })
    }

    /// The damage, after a sentence that gives its excess to the creature's controller (rule 120.4a).
    fn with_overflow(&mut self, damage: Effect) -> Option<Effect> {
        let Effect::Damage { to: to @ Ref::Targeted(_), amount, from, unpreventable } = damage else {
            return None;
        };
        require(self.rest_of_sentence().any(|word| word == "excess"))?;
        let condition = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        self.need("excess damage is dealt to that creature 's controller instead")?;
        let minus = |first, second| Amount::Minus(Box::new(first), Box::new(second));
        let lethal = QueryAmount::LethalDamage { to: to.clone(), from: from.clone() }.into();
        let none = Box::new(Amount::Number(0));
        let mut excess = Amount::Max { first: none.clone(), second: Box::new(minus(amount.clone(), lethal)) };
        if let Some(condition) = condition {
            excess = Amount::If { condition: Box::new(condition), then: Box::new(excess), otherwise: none };
        }
        let name = Name::new("excess_damage");
        let rest = Amount::Value { name: name.clone() };
        self.said.scope.binding += 1;
        Some(Effect::sequence([
            Effect::LetAmount { name, amount: excess },
            Effect::Damage {
                to: to.clone(),
                amount: minus(amount, rest.clone()),
                from: from.clone(),
                unpreventable,
            },
            Effect::Damage { to: crate::build::controller_of(to), amount: rest, from, unpreventable },
        ]))
    }
}
