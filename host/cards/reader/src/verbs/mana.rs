//! Adding mana.

use crate::build::ONE;
use crate::parser::{Parser, require};
use hotcast_model::{Amount, Effect, ManaOutput, ManaType, Pip, Ref};

impl Parser<'_> {
    pub(super) fn add_mana(&mut self) -> Option<Effect> {
        self.need("add+")?;
        require(!matches!(self.actor(), Ref::EachPlayer | Ref::Both(_)))?;
        self.eat("an additional");
        let (mana, times) = self.first_of(&[Self::mana_symbols, Self::mana_in_words])?;
        self.done(Effect::AddMana { mana, times, who: self.actor(), only_for: None })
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
        let times = self.scaled(count);
        require(options.len() == 1 || times == ONE)?;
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
            let Amount::Number(count @ 1..=3) = count else { return None };
            return Some((ManaOutput::OneOf(combinations(&each, count)), ONE));
        }
        let mana = if self.eat("of the chosen color") {
            ManaOutput::ChosenColor
        } else {
            require(self.eat("of any one color") || (count == ONE && self.eat("of any color")))?;
            ManaOutput::any_color()
        };
        Some((mana, count))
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
