//! How a replacement changes its event: another amount, another place, more tokens.

use super::build::{THIS, YOU, at_least, may, not, plus, this_turn, times};
use super::parser::{Parser, require};
use super::replacements::divert;
use hotcast_model::{Amount, Edit, Effect, Happening, Ref, Zone};

impl Parser<'_> {
    /// "twice that many", "that much life plus 1", with the noun, which may stand before or after the "plus".
    fn changed_amount(&mut self, noun: impl Fn(&mut Self) -> Option<()>) -> Option<Effect> {
        let factors = [("twice|double", 2), ("triple", 3), ("three times", 3)];
        if self.eat("half that much|many?") {
            noun(self)?;
            let amount = self.rounded(Amount::ThatMuch)?;
            self.eat(",");
            return Some(Edit::SetAmount { amount }.into());
        }
        let factor = self.lookup(&factors);
        self.need("that much|many?")?;
        let has_noun = self.attempt(&noun).is_some();
        let amount = match (factor, self.lookup(&[("plus", true), ("minus", false)])) {
            (Some(factor), None) => times(Amount::Number(factor), Amount::ThatMuch),
            (None, Some(true)) => plus(
                Amount::ThatMuch,
                self.after("an amount of damage equal to", Self::amount).or_else(|| self.number())?,
            ),
            (None, Some(false)) => Amount::Minus(Box::new(Amount::ThatMuch), Box::new(self.number()?)),
            _ => return None,
        };
        require(has_noun || noun(self).is_some())?;
        Some(Edit::SetAmount { amount }.into())
    }

    /// A change to the event itself.
    pub fn edit_of(&mut self, event: &Happening) -> Option<Effect> {
        use Happening::*;
        match event {
            Either(parts) => self.edit_of(parts.first()?),
            Dies { .. } | Moves { .. } | Leaves { .. } | Enters { .. } => self.other_destination(),
            BeginsExtraTurn { .. } => self.need("that player skips that turn").map(|()| Edit::Skip.into()),
            Draws { .. } | DrawsExtra { .. } => {
                self.need("you|they|that? player? skip+ that draw")?;
                let more = self.after("and", Self::clauses);
                Some(Effect::sequence([Edit::Skip.into()].into_iter().chain(more)))
            }
            GainsLife { who } | LosesLife { who } => {
                require(self.eat("you") == super::build::uses(&mut who.clone(), &YOU))?;
                self.eat("they|that player?");
                self.need(if matches!(event, GainsLife { .. }) { "gain+" } else { "lose+" })?;
                if self.eat("no life") {
                    Some(Edit::Skip.into())
                } else {
                    self.changed_amount(|p| p.need("life"))
                }
            }
            DrawsCards { who } => {
                self.after("you draw", |p| p.changed_amount(|p| p.need("cards"))).filter(|_| *who == YOU)
            }
            CreatesTokens { .. } | TokensCreated { .. } => {
                let is_active = self.eat("it|you? create+");
                let effect = self
                    .attempt(|p| p.changed_amount(|p| p.need("of those tokens")))
                    .or_else(|| self.other_tokens())?;
                (is_active || self.eat("are created")).then_some(effect)
            }
            GetsCounters { what, kind, .. } if *what == YOU => self.after("you get", |p| {
                p.changed_amount(|p| match kind {
                    Some(kind) if kind.0.as_str() == "energy" => p.need("{e}"),
                    Some(_) => require(p.counter_kind() == *kind),
                    None => p.need("of each of those kinds of counters"),
                })
            }),
            GetsCounters { kind, .. } | PutsCounters { kind, .. } => {
                let is_active = self.eat("it|they? put+");
                let effect = self.changed_amount(|p| match kind {
                    Some(_) => require(p.counter_kind() == *kind),
                    None => {
                        p.lookup(&[("of each of those kinds of counters", ()), ("of those counters", ())])
                    }
                })?;
                require(is_active || self.eat("are put"))?;
                self.need("on it|that|~ creature|permanent?")?;
                self.eat("or player");
                Some(effect)
            }
            DealsDamage { .. } | DealtDamage { .. }
                if self.eat("that damage is dealt to") || self.eat("have that damage dealt to") =>
            {
                Some(Edit::Redirect { to: self.new_recipient()? }.into())
            }
            DealsDamage { to, .. } => {
                self.need("it|that source|creature|spell? deals")?;
                if self.eat("that damage to") {
                    let own = self.lookup(&[
                        ("itself", Ref::That),
                        ("its controller", super::build::controller_of(Ref::That)),
                    ]);
                    return Some(Edit::Redirect { to: own.or_else(|| self.new_recipient())? }.into());
                }
                let fixed = self
                    .attempt(|p| p.number().filter(|_| p.eat("damage")))
                    .map(|amount| Edit::SetAmount { amount }.into());
                let effect = fixed.or_else(|| self.changed_amount(|p| p.need("damage")))?;
                if [
                    (YOU, "to you"),
                    (THIS, "to ~"),
                    (hotcast_model::Filter::Is(Ref::Attached), "to equipped|enchanted creature"),
                ]
                .iter()
                .any(|(same, words)| to.as_ref() == Some(same) && self.eat(words))
                {
                    return Some(effect);
                }
                self.lookup(&[
                    ("to that permanent or player", ()),
                    ("to that player or permanent", ()),
                    ("to that player|creature|permanent", ()),
                ]);
                Some(effect)
            }
            _ => None,
        }
    }

    fn other_destination(&mut self) -> Option<Effect> {
        let library = |bottom, shuffled| {
            Effect::from(Edit::Divert { to: Zone::LIBRARY, bottom, shuffled, revealed: shuffled })
        };
        if self.eat("exile it|~") || self.eat("exile that card|creature|permanent") {
            let counters =
                self.after("with|and put?", |p| p.count().zip(p.counter_kind()).filter(|_| p.eat("on it")));
            return Some(
                counters.map_or(divert(Zone::EXILE), |(count, kind)| Edit::ExileWith { kind, count }.into()),
            );
        }
        self.lookup(&[
            ("reveal ~ and shuffle it into its owner 's library", library(false, true)),
            ("put it on top of its owner 's library", library(false, false)),
            ("put it on the bottom of its owner 's library", library(true, false)),
            ("return it to its owner 's hand", divert(Zone::HAND)),
        ])
    }

    /// "those tokens plus a Food token", "that many 4/4 Angel tokens"
    fn other_tokens(&mut self) -> Option<Effect> {
        let keeps = self.eat("those tokens plus");
        let count = self.count()?;
        self.eat("additional");
        let token = self.token()?.into();
        // "A Fish token ... a Shark token instead" is about each of them.
        let count = if !keeps && count == super::build::ONE { Amount::ThatMuch } else { count };
        let more = Edit::CreateToo { token, count }.into();
        Some(if keeps { more } else { Effect::sequence([more, Edit::Skip.into()]) })
    }

    /// "The first time you would create one or more tokens each turn, you may instead create ... copies"
    pub fn first_tokens_copied(&mut self) -> Option<hotcast_model::Reaction> {
        self.need("the first time you would create one or more tokens each turn ,")?;
        let is_optional = self.eat("you may");
        let of = self.after("instead create that many tokens that are copies of", Self::attached)?.reference;
        let (event, copies) = (Happening::CreatesTokens { who: YOU }, Edit::CreateAsCopies { of }.into());
        let condition = Some(not(at_least(this_turn(event.clone()), 1)));
        Some(hotcast_model::Reaction {
            condition,
            ..hotcast_model::Reaction::new(event, if is_optional { may(Ref::You, copies) } else { copies })
        })
    }
}
