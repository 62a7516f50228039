//! What a permanent is or becomes: "a 3/3 green Elk creature", "the chosen type".

use super::build::gains;
use super::discourse::Sort;
use super::parser::{Parser, require};
use super::predicates::basic_land_types;
use super::tokens::Body;
use hotcast_model::{
    Ability, BoardAbility, Filter, Keywords, Modification, Name, Ref, TypeList, Types, subtypes,
};

impl Parser<'_> {
    /// What follows "is" or "becomes".
    pub fn identity(&mut self, subject: Sort) -> Option<Vec<Modification>> {
        let fixed = self.lookup(&[
            ("every creature type", Modification::AllCreatureTypes),
            ("all creature types", Modification::AllCreatureTypes),
            (
                "the chosen color in addition to its|their other colors",
                Modification::ChosenColor { also: true },
            ),
            (
                "every basic land type in addition to its|their other types",
                Modification::AddTypes { types: basic_land_types() },
            ),
            ("the chosen color", Modification::ChosenColor { also: false }),
            (
                "the chosen creature? type in addition to its|their other creature? types",
                Modification::ChosenType { also: true },
            ),
            ("the chosen creature? type", Modification::ChosenType { also: false }),
            ("indestructible", gains(Ability::Builtin(Keywords::INDESTRUCTIBLE))),
        ]);
        if let Some(change) = fixed {
            return Some(vec![change]);
        }
        if self.peek("that type") && self.has_chosen("type") {
            self.skip(2);
            return Some(vec![Modification::ChosenType {
                also: self.eat("in addition to its|their other types"),
            }]);
        }
        let also = self.eat("also");
        self.eat("a|an");
        let Body { mut size, colors, types } = self.body()?;
        let holder = Sort { types: subject.types | types.types, ..subject };
        let mut abilities = Vec::new();
        let (mut all_types, mut name) = (false, None);
        let mut details = |p: &mut Self| {
            while p.peek("with|and|,|named") {
                if let Some(own) = p.after("named", Self::token_name) {
                    name = Some(Name::new(&own));
                    continue;
                }
                let link = if size.is_some() || !abilities.is_empty() { "with|and|," } else { "with" };
                if let Some(base) = p.after(link, |p| p.after("base power and toughness", |p| p.size(false)))
                {
                    size = Some(base);
                } else if let Some(each) =
                    p.after(link, |p| p.after("base? power and base? toughness each equal to", Self::amount))
                {
                    size = Some((each.clone(), each));
                } else if p.after(link, |p| p.need("all creature types")).is_some() {
                    all_types = true;
                } else if let Some(more) = p.after(link, |p| p.granted_by_permanent(holder)) {
                    abilities.extend(more);
                } else {
                    break;
                }
            }
        };
        details(self);
        let keeps_colors = self.peek("in addition to its|their other colors");
        let is_land_type =
            types.subtypes.iter().any(|name| subtypes::card_types_of(name.symbol()) == Types::LAND);
        let keeps_types = self.eat("in addition to its|their|~ 's? other colors? and? types")
            || (is_land_type && self.eat("in addition to its|their other land types"))
            || (!is_land_type && self.eat("in addition to its|their other colors? and? creature types"))
            || self.eat("that is|are still a|an? land+|artifact|enchantment|planeswalker");
        require(
            !keeps_colors
                || keeps_types
                || (self.eat("in addition to its|their other colors") && types == TypeList::default()),
        )?;
        let mut changes = Vec::new();
        if types != TypeList::default() {
            changes.extend(self.type_change(types, also || keeps_types || self.stays_what_it_is())?);
        }
        changes.extend(all_types.then_some(Modification::AllCreatureTypes));
        changes.extend(name.map(|name| Modification::Renamed { name }));
        changes.extend(colors.map(|colors| Modification::SetColors { colors, also: keeps_colors }));
        changes.extend(size.map(|(power, toughness)| Modification::BaseSize(power, toughness)));
        changes.extend(abilities.into_iter().map(gains));
        Some(changes)
    }

    /// Whether a later sentence is "It's still a land."
    fn stays_what_it_is(&self) -> bool {
        self.rest().windows(2).any(|pair| matches!(&*pair[0].text, "is" | "are") && pair[1].text == "still")
    }

    fn type_change(&self, types: TypeList, keeps: bool) -> Option<Vec<Modification>> {
        // "Artifact creature" keeps the old types by itself (rule 205.1b), and a supertype replaces nothing.
        let card_types = types.types - Types::SUPERTYPES;
        let is_artifact_creature = card_types == Types::ARTIFACT | Types::CREATURE;
        let is_supertype = card_types.is_empty() && types.subtypes.is_empty();
        let is_aura = types.subtypes.iter().any(|name| name.symbol() == subtypes::AURA);
        require(
            !is_aura || self.rest().windows(2).any(|pair| pair[0].text == "attach" && pair[1].text == "it"),
        )?;
        if !(keeps || is_artifact_creature || is_supertype) {
            return Some(vec![Modification::SetTypes { types }]);
        }
        // "An Angel artifact creature" still replaces any creature types.
        let replaces = !keeps && !types.subtypes.is_empty() && !self.will_say("other");
        let loss = replaces.then_some(Modification::NoCreatureTypes);
        Some(loss.into_iter().chain([Modification::AddTypes { types }]).collect())
    }

    /// "It's still a land."
    pub fn still_what_it_was(&mut self) -> Option<()> {
        self.need("it|they|~ is|are still a|an?")?;
        let is_other_type = self.rest().get(1).is_some_and(|word| word.text == "creature");
        self.body().filter(|body| body.size.is_none() && body.colors.is_none() && !is_other_type).map(|_| ())
    }

    /// "loses all other card types and abilities", after `changes` have said what it is and has.
    pub fn loses_the_rest(&mut self, changes: &mut Vec<Modification>) -> Option<()> {
        self.need(",? and? it? lose+ all other")?;
        let kinds = [
            ("abilities", None),
            ("card types", Some(Types::PERMANENT)),
            ("creature types", Some(Types::empty())),
        ];
        for lost in self.list("and", |p| p.lookup(&kinds))? {
            let Some(lost) = lost else {
                // The abilities that this effect gives are the ones that are kept.
                changes.insert(0, Modification::LosesAllAbilities);
                continue;
            };
            let own = changes
                .iter_mut()
                .find(|it| matches!(it, Modification::SetTypes { .. } | Modification::AddTypes { .. }))?;
            let (Modification::SetTypes { types } | Modification::AddTypes { types }) = own.clone() else {
                return None;
            };
            require(if lost.is_empty() { !types.subtypes.is_empty() } else { types.types.intersects(lost) })?;
            *own = Modification::SetTypes { types };
        }
        Some(())
    }

    /// Whether the line has had a color, or a type, chosen before here.
    pub fn has_chosen(&self, noun: &str) -> bool {
        let words: Vec<&str> = (1..crate::MAX_WORDS)
            .rev()
            .map(|back| self.word_back(back))
            .filter(|word| !word.is_empty())
            .collect();
        words.split(|word| *word == ".").any(|sentence| {
            sentence.windows(4).any(|it| it == [noun, "of", "your", "choice"])
                || (sentence.last() == Some(&noun) && sentence.windows(2).any(|it| it == ["choose", "a"]))
        })
    }

    /// Protection or hexproof from what depends on its holder, or on an earlier choice.
    pub fn relative_protection(&mut self) -> Option<Vec<Ability>> {
        let is_hexproof = self.lookup(&[("protection from", false), ("hexproof from", true)])?;
        let from = if self.has_chosen("color") && self.eat("that color") {
            Filter::ChosenColor
        } else if !is_hexproof && self.eat("each of your opponents") {
            Filter::Opponents
        } else {
            self.need("each? of? its colors").map(|()| Filter::SharesColor { with: Ref::This })?
        };
        Some(vec![if is_hexproof {
            BoardAbility::HexproofFrom { from }.into()
        } else {
            Ability::Protection { from }
        }])
    }
}
