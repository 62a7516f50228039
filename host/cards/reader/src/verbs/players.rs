//! Life, poison, turns and winning.

use crate::build::{ONE, give};
use crate::parser::{Parser, require};
use hotcast_model::{Amount, CastRule, Compound, Duration, Effect, Modification, Ref, TurnEffect};

impl Parser<'_> {
    /// "3 life", "life equal to its power", "1 life for each Elf": an amount of `unit`.
    pub fn amount_of(&mut self, unit: &str) -> Option<Amount> {
        if self.eat(unit) || (self.eat("a number of") && self.eat(unit)) {
            return self.after("equal to", Self::amount);
        }
        if let Some(whole) = self.after("half", |p| p.count().filter(|_| p.eat(unit))) {
            return self.rounded(whole);
        }
        _ = self.word_back(1) == "plus"
            && self.ahead(2).starts_with(char::is_numeric)
            && self.eat("an additional");
        let count = self.count()?;
        self.eat("additional");
        self.need(unit)?;
        let amount = self.scaled(count);
        if let Some(less) = self.after("minus", Self::numeral) {
            return Some(Amount::Minus(Box::new(amount), Box::new(Amount::Number(less))));
        }
        let more = self
            .after("plus", |p| p.attempt(|p| p.amount_of(unit)).or_else(|| p.numeral().map(Amount::Number)));
        Some(more.into_iter().fold(amount, crate::build::plus))
    }

    pub(super) fn change_life(&mut self) -> Option<Effect> {
        let gains = self.lookup(&[("gain+", true), ("lose+", false)])?;
        let amount = if self.peek("half") { self.amount()? } else { self.amount_of("life")? };
        let who = self.actor();
        self.done(if gains { Effect::GainLife { who, amount } } else { Effect::LoseLife { who, amount } })
    }

    pub(super) fn set_life(&mut self) -> Option<Effect> {
        let who = self.players_possessive()?;
        self.need("life total becomes")?;
        self.eat("equal to");
        let amount = self.amount()?;
        self.done(Effect::SetLife { who, amount })
    }

    pub(super) fn proliferate(&mut self) -> Option<Effect> {
        self.only_you().and_then(|()| self.need("proliferate+"))?;
        let times = self.lookup(&[("twice", Amount::Number(2)), ("again", ONE)]);
        let times = times.or_else(|| self.attempt(|p| p.count().filter(|_| p.eat("times")))).unwrap_or(ONE);
        let effect = self.done(Effect::Proliferate)?;
        Some(if times == ONE { effect } else { Effect::Repeat { times, effect: Box::new(effect) } })
    }

    pub(super) fn game_action(&mut self) -> Option<Effect> {
        let who = self.actor();
        let effect = self.lookup(&[
            ("take+ an extra turn after this one", Effect::Turn(TurnEffect::ExtraTurn { who: who.clone() })),
            ("win+ the game", Effect::Turn(TurnEffect::Win { who: who.clone() })),
            ("lose+ the game", Effect::Turn(TurnEffect::Lose { who: who.clone() })),
        ])?;
        self.done(effect)
    }

    /// "can't cast spells this turn", "play an additional land this turn"
    pub(super) fn rule_for_player(&mut self) -> Option<Effect> {
        let changes = match self.eat("play an additional land") {
            true => vec![Modification::Casting(CastRule::ExtraLands { count: ONE })],
            false => self.player_rule()?,
        };
        let until = self.lasting().filter(|until| *until != Duration::Forever)?;
        self.done(give(self.actor(), changes, until))
    }

    /// "exchange control of two target creatures", "exchange life totals with target player" (rule 701.12)
    pub(super) fn exchange(&mut self) -> Option<Effect> {
        if let Some(other) = self.after("exchange+ life totals with", Self::player) {
            require(matches!(other, Ref::Targeted(_) | Ref::ThatPlayer))?;
            return self.done(Compound::ExchangeLife { who: Ref::Both(vec![self.actor(), other]) }.into());
        }
        let what = self.after("exchange control of", Self::permanents)?;
        self.done(Compound::ExchangeControl { what }.into())
    }
}
