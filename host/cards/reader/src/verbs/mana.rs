//! Adding mana.

use crate::build::{ONE, gains, give, when};
use crate::nouns::Head;
use crate::parser::{Parser, require};
use hotcast_model::{
    Ability, Amount, CastEffect, CastFact, Condition, Duration, Effect, Filter, Keywords, ManaOutput,
    ManaType, Name, Pip, Ref,
};

impl Parser<'_> {
    pub(super) fn add_mana(&mut self) -> Option<Effect> {
        self.need("add+")?;
        require(!matches!(self.actor(), Ref::EachPlayer | Ref::Opponent | Ref::Both(_)))?;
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
        // After "instead", the sentence is about the other branch's mana too.
        require(only_for.is_none() && (self.word_back(2), self.previous_word()) != ("instead", "."))?;
        let anything_but = |spell: Filter| Filter::either([spell.negated(), CastFact::OtherCosts.into()]);
        let uses = if self.eat("you can't spend this mana to cast spells") {
            Some(CastFact::OtherCosts.into())
        } else if self.eat("this mana can't be spent to pay generic mana costs") {
            Some(Filter::either([
                Filter::Anything,
                CastFact::OtherCosts.into(),
                CastFact::SymbolsOnly.into(),
            ]))
        } else if self.eat("this mana can't be spent to cast") {
            Some(anything_but(self.aside(Self::spells)?.0))
        } else {
            match self.eat("spend this mana only on costs that contain {x}") {
                true => Some(cost_of(hotcast_model::WITH_X)),
                false => self.after("spend this mana only to", Self::mana_uses),
            }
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
            let special = [
                ("turn a? permanent+|creature+ face up", hotcast_model::TURNING_FACE_UP),
                ("unlock a? door+", "unlock"),
                ("foretell a? card+ from? your? hand?", "foretell"),
                ("pay cumulative upkeep costs", "cumulative_upkeep"),
            ];
            if let Some(name) = p.lookup(&special) {
                return Some(cost_of(name));
            }
            if let Some(name) = p.after("activate an?", |p| p.way().filter(|_| p.eat("ability|abilities"))) {
                return Some(cost_of(&name));
            }
            if let Some(name) = p.after("pay a", |p| p.way().filter(|way| way == "disturb" && p.eat("cost")))
            {
                return Some(CastFact::CastWith { name: Name::new(&name) }.into());
            }
            require(p.eat("activate abilities") || p.eat("activate an ability"))?;
            let source = p.after("of", |p| p.attempt(Self::indefinite).or_else(|| p.noun()));
            let source = Box::new(source.map_or(Filter::Anything, |noun| p.source_filter(&noun)));
            Some(CastFact::AbilityOf { source }.into())
        };
        let mut uses = self.aside(|p| p.list("or|and", purpose))?;
        uses.extend(self.after(", or", |p| p.aside(purpose)));
        Some(Filter::either(uses))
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
        let follows_choice =
            (1..20).any(|back| self.word_back(back + 2) == "choose" && self.word_back(back) == "color");
        if follows_choice && self.eat("an amount of mana of that color equal to") {
            let devotion = hotcast_model::QueryAmount::ManaSymbols {
                of: Ref::each(Filter::all([Filter::Permanent, Filter::Yours])),
                colors: None,
            };
            return Some((
                ManaOutput::ChosenColor,
                if self.eat("your devotion to that color") { devotion.into() } else { self.amount()? },
            ));
        }
        let count = self.count().filter(|_| self.eat("mana"))?;
        if follows_choice && self.eat("of that color") {
            return Some((ManaOutput::ChosenColor, self.scaled(count)));
        }
        if count == Amount::Number(2) && self.eat("of different colors") {
            let mut pairs =
                combinations(&ManaType::ALL[..5].iter().map(|mana| vec![*mana]).collect::<Vec<_>>(), 2);
            pairs.retain(|pair| pair[0] != pair[1]);
            return Some((ManaOutput::OneOf(pairs), ONE));
        }
        if let Some(each) = self.after("of any color", |p| p.for_each().filter(|_| count == ONE)) {
            return Some((ManaOutput::Combination(ManaType::ALL[..5].to_vec()), each));
        }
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
        let is_tapping =
            (2..30).any(|back| self.word_back(back + 1) == "for" && self.word_back(back) == "mana");
        if is_tapping
            && (self.eat("of any type that land|permanent produced")
                || self.eat("of any type that artifact token? produced"))
        {
            return Some(ManaOutput::TypeProduced);
        }
        if self.eat("of any of ~ 's colors") {
            return Some(ManaOutput::ColorAmong(Box::new(crate::build::THIS)));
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

fn cost_of(keyword: &str) -> Filter {
    CastFact::CostOf { keyword: Name::new(keyword) }.into()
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
