//! Adding mana.

use crate::build::{ONE, gains, give, when};
use crate::nouns::Head;
use crate::parser::{Parser, require};
use hotcast_model::{
    Ability, Amount, CastEffect, CastFact, Condition, Duration, Effect, Filter, Keywords, ManaOutput,
    ManaType, Pip, Ref,
};

impl Parser<'_> {
    pub(super) fn add_mana(&mut self) -> Option<Effect> {
        self.need("add+")?;
        require(!matches!(self.actor(), Ref::EachPlayer | Ref::Both(_)))?;
        self.eat("an additional");
        let (mana, times) = self.first_of(&[Self::mana_symbols, Self::mana_in_words])?;
        self.done(Effect::AddMana { mana, times, who: self.actor(), only_for: None })
    }

    /// "for each color among permanents you control, add one mana of that color"
    pub fn mana_of_each_color(&mut self) -> Option<Effect> {
        let among = self.after("for each color among", |p| p.aside(Self::noun))?.located()?;
        self.need(", add one mana of that color")?;
        Some(Effect::AddMana {
            mana: ManaOutput::EachColorAmong(Box::new(among)),
            times: ONE,
            who: Ref::You,
            only_for: None,
        })
    }

    /// A sentence about what the mana just added is for.
    pub fn mana_rider(&mut self, added: &mut Effect) -> Option<()> {
        if let Some(combat) = self.lookup(&[
            ("until end of turn , you|they don't lose this mana as steps and phases end", false),
            ("until end of combat , you|they don't lose this mana as steps and? phases? end", true),
        ]) {
            crate::build::append(added, CastEffect::LastingMana { combat }.into());
            return Some(());
        }
        let Effect::AddMana { only_for, .. } = added else { return None };
        require(only_for.is_none())?;
        let anything_but = |spell: Filter| Filter::either([spell.negated(), CastFact::OtherCosts.into()]);
        let uses = if self.eat("this mana can't be spent to pay generic mana costs") {
            Some(Filter::either([
                Filter::Anything,
                CastFact::OtherCosts.into(),
                CastFact::SymbolsOnly.into(),
            ]))
        } else if self.eat("this mana can't be spent to cast") {
            Some(anything_but(self.aside(Self::spells)?.0))
        } else {
            self.after("spend this mana only to", Self::mana_uses)
        };
        let uncounterable =
            give(Ref::It, vec![gains(Ability::Builtin(Keywords::UNCOUNTERABLE))], Duration::Forever);
        let rider = match uses {
            Some(_) => self.eat(", and that spell can't be countered").then_some(uncounterable),
            None => {
                let (filter, _) = self.after("if that mana is spent on", |p| p.aside(Self::spells))?;
                let effect = if self.eat(", that spell can't be countered") {
                    uncounterable
                } else {
                    self.need(", it gains haste until end of turn")?;
                    let haste =
                        give(Ref::That, vec![gains(Ability::Builtin(Keywords::HASTE))], Duration::EndOfTurn);
                    let instead = Effect::sequence([hotcast_model::Edit::Afterwards.into(), haste]).into();
                    let event = hotcast_model::Happening::Enters { what: Filter::Is(Ref::It) };
                    Effect::Shield { event, instead, points: None, until: Duration::EndOfTurn, once: true }
                };
                Some(when(Condition::Is { what: Ref::It, filter }, effect))
            }
        };
        *only_for = uses.map(Into::into);
        if let Some(effect) = rider {
            crate::build::append(added, CastEffect::WhenSpent { effect: effect.into() }.into());
        }
        Some(())
    }

    /// "cast creature spells or activate abilities of creatures"
    pub fn mana_uses(&mut self) -> Option<Filter> {
        let spell = |p: &mut Self| {
            let noun =
                p.attempt(Self::indefinite).or_else(|| p.noun()).filter(|noun| noun.head == Head::Spell)?;
            Some(Filter::all([noun.filter, p.attempt(Self::cast_origin).unwrap_or(Filter::Anything)]))
        };
        let purpose = |p: &mut Self| {
            p.eat("to");
            if p.eat("cast") {
                return p.list("or|and", spell).map(Filter::either);
            }
            require(p.eat("activate abilities") || p.eat("activate an ability"))?;
            let source = p.after("of", |p| p.attempt(Self::indefinite).or_else(|| p.noun()));
            let source = Box::new(source.map_or(Filter::Anything, |noun| p.source_filter(&noun)));
            Some(CastFact::AbilityOf { source }.into())
        };
        self.aside(|p| p.list("or|and", purpose)).map(Filter::either)
    }

    fn symbols(&mut self) -> Option<Vec<ManaType>> {
        let cost = self.mana().filter(|cost| cost.x == 0 && cost.generic <= 20)?;
        let plain = |pip: &Pip| if let Pip::Plain(mana) = pip { Some(*mana) } else { None };
        // Before {C} existed, colorless mana was written as a number.
        let colorless = std::iter::repeat_n(Some(ManaType::Colorless), cost.generic as usize);
        colorless
            .chain(cost.pips.iter().map(plain))
            .collect::<Option<Vec<_>>>()
            .filter(|mana| !mana.is_empty())
    }

    /// "{R} or {G}", "{G} for each Elf", "an amount of {G} equal to its power", "X {B}"
    fn mana_symbols(&mut self) -> Option<(ManaOutput, Amount)> {
        if let Some(mana) = self.after("an amount of", Self::symbols) {
            return Some((ManaOutput::OneOf(vec![mana]), self.after("equal to", Self::amount)?));
        }
        let count = self.attempt(Self::count).unwrap_or(ONE);
        let options = self.list("or", Self::symbols)?;
        let is_single = options.iter().all(|option| option.len() == 1);
        if options.len() == 1 && is_single && self.eat("or one mana of the chosen color") {
            return Some((ManaOutput::OrChosenColor(options[0][0]), count));
        }
        let times = self.scaled(count);
        if options.len() > 1 && times != ONE {
            return is_single.then(|| (ManaOutput::Combination(options.concat()), times));
        }
        Some((ManaOutput::OneOf(options), times))
    }

    /// "one mana of any color", "three mana of any one color", "two mana in any combination of colors"
    fn mana_in_words(&mut self) -> Option<(ManaOutput, Amount)> {
        let count = self.count().filter(|_| self.eat("mana"))?;
        if self.eat("in any combination of") {
            let each = if self.eat("colors") {
                ManaType::ALL[..5].iter().map(|mana| vec![*mana]).collect()
            } else {
                self.list("and/or", Self::symbols)?
            };
            let Amount::Number(count @ 1..=3) = count else {
                return each
                    .iter()
                    .all(|kinds| kinds.len() == 1)
                    .then(|| (ManaOutput::Combination(each.concat()), count));
            };
            return Some((ManaOutput::OneOf(combinations(&each, count)), ONE));
        }
        let mana = if let Some(mana) = self.attempt(Self::mana_like_objects).filter(|_| count == ONE) {
            mana
        } else if self.eat("of the chosen color") {
            ManaOutput::ChosenColor
        } else {
            require(self.eat("of any one color") || (count == ONE && self.eat("of any color")))?;
            ManaOutput::any_color()
        };
        Some((mana, count))
    }

    /// "of any color among legendary permanents you control", "of any type that a land you control could produce"
    fn mana_like_objects(&mut self) -> Option<ManaOutput> {
        if self.eat("of any of the exiled card+ 's colors") {
            return Some(ManaOutput::ColorAmong(Box::new(Filter::Is(Ref::Exiled))));
        }
        if let Some(noun) = self.after("of any color among", |p| p.aside(Self::noun)) {
            return Some(ManaOutput::ColorAmong(Box::new(noun.located()?)));
        }
        let any_type = self.lookup(&[("of any type that", true), ("of any color that", false)])?;
        let sources =
            Box::new(self.aside(Self::indefinite).filter(|_| self.eat("could produce"))?.located()?);
        Some(if any_type { ManaOutput::ProducedBy(sources) } else { ManaOutput::ColorProducedBy(sources) })
    }
}

/// Every way to take `count` of the options, with repeats and in no particular order.
fn combinations(options: &[Vec<ManaType>], count: i32) -> Vec<Vec<ManaType>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let starting_at = |first: usize| {
        combinations(&options[first..], count - 1)
            .into_iter()
            .map(move |rest| [options[first].clone(), rest].concat())
    };
    (0..options.len()).flat_map(starting_at).collect()
}
