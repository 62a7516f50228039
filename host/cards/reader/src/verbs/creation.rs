//! Creating tokens.

use crate::build::{ONE, held_by};
use crate::discourse::Sort;
use crate::parser::{Parser, require};
use hotcast_model::{
    Amount, Compound, Effect, Filter, Modification, Modifications, Ref, TurnEffect, Types, Zone,
};

impl Parser<'_> {
    /// "create two 1/1 tokens", and the older "put two 1/1 tokens onto the battlefield".
    pub(super) fn create(&mut self) -> Option<Effect> {
        let is_old = self.lookup(&[("create+", false), ("put+", true)])?;
        if let Some(effect) = self.first_of(&[Self::tokens_of_choice, Self::more_of_those]) {
            return (!is_old).then_some(effect);
        }
        let mut batches =
            self.list("and", |p| p.attempt(|p| p.token_copies(is_old)).or_else(|| p.tokens(is_old)))?;
        if batches.len() > 1 {
            // `it` is only the last batch.
            self.said.scope.binding += 1;
            return Some(Effect::sequence(batches));
        }
        batches.pop()
    }

    fn tokens(&mut self, is_old: bool) -> Option<Effect> {
        let name = self.attempt(|p| p.token_name().filter(|_| p.peek(", a|an legendary") && p.eat(",")));
        let is_half = self.eat("half");
        let count = if self.eat("a number of") { None } else { Some(self.count()?) };
        let mut attacking = self.eat("tapped and attacking");
        let mut tapped = attacking || self.eat("tapped");
        // An X/X token is read as 0/0, and gets its size as it is created.
        let x = self.said.scope.x.clone();
        let has_x_power =
            self.word().strip_prefix("x/").is_some_and(|toughness| toughness.parse::<u8>().is_ok());
        let size = (has_x_power || self.peek("x/x"))
            .then(|| self.said.scope.x.replace(Amount::Number(0)).unwrap_or(Amount::X));
        let mut token = self.token()?;
        self.said.scope.x = x;
        require(name.is_none() || token.defined_as.is_none())?;
        token.name = token.name.or(name);
        let size = size.or_else(|| self.after("with base? power and toughness each equal to", Self::amount));
        require(!self.peek("with base? power and toughness each"))?;
        if is_old {
            self.need("onto the battlefield")?;
            self.token_details(&mut token);
        }
        if self.eat("attached to") {
            let host = self.object().filter(|host| !host.sort.plural)?;
            require(size.is_none() && count == Some(ONE) && !tapped && self.actor() == Ref::You)?;
            let (to, sort) =
                (self.on_battlefield(&host)?, Sort::object(token.types.types, Zone::BATTLEFIELD));
            self.said.introduce_result(sort);
            return Some(hotcast_model::DefinedEffect::CreateAttached { token: token.into(), to }.into());
        }
        if self.eat("that? is|are? tapped") {
            (tapped, attacking) = (true, self.eat("and attacking"));
        }
        attacking |= self.eat("that is|are attacking");
        let aim = attacking.then(|| self.attempt(Self::attacked_party)).flatten();
        let count = match count {
            Some(count) if is_half => self.rounded(count)?,
            Some(count) => self.scaled(count),
            None => self.after("equal to", Self::amount)?,
        };
        let sort = Sort { plural: count != ONE, ..Sort::object(token.types.types, Zone::BATTLEFIELD) };
        if has_x_power {
            require(count == ONE && !tapped && !attacking && self.actor() == Ref::You)?;
            // The `x` of the change is the token's own, so the text's meaning for X mustn't reach it.
            let mut size = size;
            if self.peek(", where") {
                self.where_x_is(&mut size)?;
            }
            require(!self.rest_of_sentence().any(|word| word == "where"))?;
            let changes = Modifications(vec![Modification::BasePower { amount: Amount::X }]).into();
            return Some(self.created(
                Effect::CreateWith { token: token.into(), changes, value: size? },
                sort,
                [false; 2],
                None,
            ));
        }
        let effect = Effect::Create { token: token.into(), count, who: self.actor(), tapped, attacking };
        Some(Effect::sequence(aim.into_iter().chain([self.created(effect, sort, [false; 2], size)])))
    }

    fn created(
        &mut self,
        mut effect: Effect,
        sort: Sort,
        [tapped, attacking]: [bool; 2],
        size: Option<Amount>,
    ) -> Effect {
        if tapped || size.is_some() {
            effect = Compound::Entering {
                effect: Box::new(effect),
                tapped,
                attacking,
                counter: None,
                count: ONE,
                size,
            }
            .into();
        }
        self.said.record(&effect);
        self.said.introduce_result(sort);
        effect
    }

    fn token_copies(&mut self, is_old: bool) -> Option<Effect> {
        let (who, count) = (self.actor(), self.count()?);
        let mut attacking = self.eat("tapped and attacking");
        let mut tapped = attacking || self.eat("tapped");
        self.need("token+")?;
        let is_placed = is_old && self.eat("onto the battlefield");
        self.need("that is|are a? copy|copies of")?;
        let original = self.object().filter(|original| !original.sort.plural && !original.sort.player)?;
        let of = self.said.known(&original)?;
        require(!is_old || is_placed || self.eat("onto the battlefield"))?;
        let sort = Sort { plural: count != ONE, ..Sort::object(original.sort.types, Zone::BATTLEFIELD) };
        if self.eat("and that is|are tapped") {
            (tapped, attacking) = (true, self.eat("and attacking"));
        }
        let aim = attacking.then(|| self.attempt(Self::attacked_party)).flatten();
        let mut effect =
            Effect::CreateCopy { of: of.clone(), count: count.clone(), except: self.copy_exceptions(sort) };
        effect = self.created(effect, sort, [tapped, attacking], None);
        if who != Ref::You {
            // Inside `by`, "you" and "yours" would be someone else.
            let is_fixed = matches!(of, Ref::This | Ref::That | Ref::Targeted(_) | Ref::Attached)
                && matches!(count, Amount::Number(_));
            require(
                is_fixed && !matches!(who, Ref::EachPlayer | Ref::Opponent | Ref::Both(_) | Ref::Each { .. }),
            )?;
            effect = Effect::By { who, effect: Box::new(effect) };
        }
        Some(Effect::sequence(aim.into_iter().chain([effect])))
    }

    /// What follows "attacking": "that player or a planeswalker they control".
    pub fn attacked_party(&mut self) -> Option<Effect> {
        require(self.peek("that player|opponent") || self.peek("defending player"))?;
        let who = self.player()?;
        let walkers = Filter::all([Filter::Type(Types::PLANESWALKER), held_by(who.clone())]);
        let defender = match self.eat("or a planeswalker they control") {
            true => Ref::choose(Filter::either([Filter::Is(who), walkers])),
            false => who,
        };
        Some(TurnEffect::SendAgainst { defender }.into())
    }

    /// "your choice of a Clue token or a Food token"
    fn tokens_of_choice(&mut self) -> Option<Effect> {
        self.only_you()?;
        self.eat("your choice of");
        let options = self.list("or", |p| {
            let effect = p.tokens(false)?;
            let Effect::Create { token, .. } = &effect else { return None };
            Some((token.value.face().name, effect))
        })?;
        require(options.len() > 1 && options[0].0 != options[1].0)?;
        self.said.scope.binding += 1;
        Some(super::choices::either(Ref::You, options))
    }

    /// "five of those tokens", in place of what an earlier sentence creates.
    fn more_of_those(&mut self) -> Option<Effect> {
        let number = self.count()?;
        self.need("of those tokens")?;
        // A sentence of their own may have given them more abilities since.
        require(
            !(1..crate::MAX_WORDS)
                .any(|back| self.word_back(back) == "\"" && self.word_back(back + 3) == "."),
        )?;
        let is_creation = |it: &&crate::deeds::Deed| {
            crate::build::has_own(&mut it.effect.clone(), |it| {
                matches!(it, Effect::Create { .. } | Effect::CreateCopy { .. })
            })
        };
        let [deed] = self.said.deeds.iter().filter(is_creation).collect::<Vec<_>>()[..] else { return None };
        let (mut effect, sort) = (deed.effect.clone(), Sort { plural: number != ONE, ..deed.sort });
        let (Effect::Create { count, who: Ref::You, .. } | Effect::CreateCopy { count, .. }) = &mut effect
        else {
            return None;
        };
        *count = number;
        self.only_you()?;
        Some(self.created(effect, sort, [false; 2], None))
    }
}
