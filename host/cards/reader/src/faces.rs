//! The lines that belong to a card's layout: its keywords, and the lines that have a mark.

use super::parser::{Parser, require};
use super::sections::{Mark, chapter_effect};
use hotcast_model::syntax::{Node, Term};
use hotcast_model::{
    Ability, Cost, Edit, Effect, FaceAbility, FaceEffect, Filter, Happening, Reaction, Ref, Zone,
};

type WithCost = fn(Cost) -> FaceAbility;

impl Parser<'_> {
    /// Reads the whole of what follows the mark.
    pub fn marked_line(&mut self, mark: &Mark) -> Option<Vec<Ability>> {
        let word = match mark {
            Mark::ClassLevel(..) | Mark::Band(..) | Mark::Size(..) => return Some(Vec::new()),
            Mark::Solved | Mark::Station(_) => return self.labelled_line(),
            Mark::None => {
                let own = self.attempt(|p| p.layout_line().filter(|_| p.full_stop().is_some() && p.at_end()));
                return own.map(|ability| vec![ability]).or_else(|| self.labelled_line());
            }
            Mark::Chapter(numbers) => {
                FaceAbility::Chapter { numbers: numbers.clone(), effect: chapter_effect(self.line()?)? }
            }
            Mark::ToSolve => {
                let condition =
                    self.attempt(|p| p.condition().filter(|_| p.full_stop().is_some() && p.at_end()))?;
                FaceAbility::ToSolve { condition }
            }
        };
        Some(vec![word.into()])
    }

    fn layout_line(&mut self) -> Option<Ability> {
        if self.eat("~ enters prepared") {
            let prepare = FaceEffect::Prepare { what: Ref::This }.into();
            let effect = Effect::sequence([Edit::Afterwards.into(), prepare]);
            return Some(Ability::Replacement(Reaction::new(
                Happening::Enters { what: Filter::Is(Ref::This) },
                effect,
            )));
        }
        if self.eat("craft with") {
            return self.craft();
        }
        if self.eat("prototype") {
            let cost = self.mana().filter(|_| self.eat("—"))?;
            let (power, toughness) = self.take(|word| {
                let (power, toughness) = word.split_once('/')?;
                power.parse().ok().zip(toughness.parse().ok())
            })?;
            return Some(FaceAbility::Prototype { cost, power, toughness }.into());
        }
        let bare = [
            ("fuse", FaceAbility::Fuse),
            ("aftermath", FaceAbility::Aftermath),
            ("read ahead", FaceAbility::ReadAhead),
        ];
        let with_cost: [(&str, WithCost); 6] = [
            ("bestow", |cost| FaceAbility::Bestow { cost }),
            ("megamorph", |cost| FaceAbility::Megamorph { cost }),
            ("mutate", |cost| FaceAbility::Mutate { cost }),
            ("disturb", |cost| FaceAbility::Disturb { cost }),
            ("more than meets the eye", |cost| FaceAbility::MoreThanMeetsTheEye { cost }),
            ("disguise", |cost| FaceAbility::Disguise { cost }),
        ];
        let word = self.lookup(&bare).or_else(|| Some(self.lookup(&with_cost)?(self.keyword_cost()?)))?;
        Some(word.into())
    }

    /// "Craft with two creatures {5}{B}" (rule 702.167b).
    fn craft(&mut self) -> Option<Ability> {
        let numbers = [("two", 2), ("three", 3), ("four", 4), ("five", 5), ("six", 6)];
        let count = self.lookup(&numbers).unwrap_or(1);
        let by_type = self.card_type().map(|(types, plural)| (Filter::Type(types), plural));
        let (kind, plural) =
            by_type.or_else(|| self.subtype().map(|(name, plural)| (Filter::Subtype(name), plural)))?;
        require(plural == (count > 1))?;
        let places = [Zone::BATTLEFIELD, Zone::GRAVEYARD].map(|zone| Filter::In { zone });
        let materials = Filter::all([Filter::Other, kind, Filter::either(places)]);
        let cost: Term = self.mana()?.write();
        self.scripted("craft", vec![materials.write(), count.write(), cost])
    }
}
