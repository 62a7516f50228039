//! Keywords about casting that take more than a number or a cost, or that change the rest of the text.

use super::build::{in_zone_of, not, such_that};
use super::nouns::Head;
use super::parser::Parser;
use super::record::{cast_with, kicker_name};
use super::{Reading, wording, words};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, CastAbility, CastFact, Comparison, Condition, Cost, Effect, Filter, Name, Ref, Types,
    Zone,
};

/// Rule 100.2a.
const LEAST_DECK: i32 = 60;

/// What a gift that is named in each of these ways has its recipient do (rule 702.174).
const GIFTS: &[(&str, &str)] = &[
    ("a card", "Draw a card."),
    ("a tapped fish", "Create a tapped 1/1 blue Fish creature token."),
    ("a food", "Create a Food token."),
    ("a treasure", "Create a Treasure token."),
    ("an octopus", "Create an 8/8 blue Octopus creature token."),
    ("an extra turn", "Take an extra turn after this one."),
];

fn deck_cards(filter: Filter) -> Filter {
    Filter::all([filter, Filter::Card, in_zone_of(Zone::LIBRARY, Ref::You)])
}

fn none_in_deck(filter: Filter) -> Condition {
    not(Condition::Exists { filter: deck_cards(filter) })
}

impl Parser<'_> {
    pub fn casting_keyword(&mut self) -> Option<Vec<Ability>> {
        if self.eat("kicker") {
            let costs =
                self.list("and/or", Self::mana).filter(|costs| costs.len() == 2 && costs[0] != costs[1])?;
            let kicker = |mana| CastAbility::OptionalCost {
                name: Name::new(&kicker_name(&mana)),
                cost: Cost::mana(mana),
                multi: false,
                kicks: true,
            };
            return Some(costs.into_iter().map(|mana| kicker(mana).into()).collect());
        }
        let ability = if self.eat("splice onto") {
            let kind = |p: &mut Self| {
                p.subtype()
                    .map(|(name, _)| Filter::Subtype(name))
                    .or_else(|| p.card_type().map(|(types, _)| Filter::Type(types)))
            };
            CastAbility::Splice { onto: Filter::either(self.list("or", kind)?), cost: self.keyword_cost()? }
                .into()
        } else if self.eat("gift") {
            let mut aside = Parser::new(self.face, self.keywords);
            aside.start_line(wording::modernise(words::split(self.lookup(GIFTS)?, &[])));
            let gift = aside.ability_effect(false).filter(|_| aside.at_end())?;
            self.scripted(if self.is_spell_card() { "gift" } else { "gift_on_entering" }, vec![gift.write()])?
        } else {
            let condition = self.after("companion —", Self::deck_condition)?;
            self.scripted("companion", vec![condition.write()])?
        };
        Some(vec![ability])
    }

    fn deck_condition(&mut self) -> Option<Condition> {
        if let Some(more) = self.after("your starting deck contains at least", Self::numeral) {
            self.need("cards more than the minimum deck size")?;
            return Some(super::build::at_least(
                Amount::Count { filter: deck_cards(Filter::Anything) },
                LEAST_DECK + more,
            ));
        }
        if self.eat("your starting deck contains only") {
            let allowed = self.list("and", |p| {
                p.attempt(Self::cards_by_parity).or_else(|| p.noun().map(|noun| noun.filter))
            })?;
            return Some(none_in_deck(Filter::either(allowed).negated()));
        }
        if self
            .eat("no card in your starting deck has more than one of the same mana symbol in its mana cost")
        {
            return Some(none_in_deck(CastFact::RepeatsSymbol.into()));
        }
        self.need("each")?;
        let kind = if self.eat("permanent card") {
            Filter::Permanent
        } else {
            self.noun().filter(|noun| noun.head == Head::Card)?.filter
        };
        self.need("in your starting deck")?;
        if self.eat("shares a card type") {
            let types = (Types::all() - Types::SUPERTYPES - Types::LAND).iter();
            return Some(Condition::Either(
                types
                    .map(|shared| none_in_deck(Filter::all([kind.clone(), Filter::Type(shared).negated()])))
                    .collect(),
            ));
        }
        let needed = if self.eat("is") { self.complement()? } else { self.after("has", Self::qualities)? };
        Some(none_in_deck(Filter::all([kind, needed.negated()])))
    }

    fn cards_by_parity(&mut self) -> Option<Filter> {
        let comparison = self.lookup(&[
            ("cards with even mana values", Comparison::Equal),
            ("cards with odd mana values", Comparison::Unequal),
        ])?;
        let half = |up| Amount::Half { of: Box::new(Amount::ManaValue { of: Ref::Affected }), up };
        Some(such_that(Condition::Compare(half(true), comparison, half(false))))
    }
}

/// Reads a text that overload or cleave changes both ways, and makes one spell of the two (rules 702.96 and 702.148).
pub fn with_text_changes(text: &str, read: impl Fn(&str) -> Reading) -> Reading {
    let lines = words::lines(text);
    let has = |keyword: &str| lines.iter().any(|line| line.starts_with(keyword));
    let (way, usual, changed) = if has("Overload") {
        let usual = lines.join("\n");
        ("overload", usual.clone(), usual.replace("target ", "each ").replace("Target ", "Each "))
    } else if has("Cleave") {
        let whole = lines.join("\n");
        let outside = whole.split('[').enumerate().map(|(place, part)| {
            if place == 0 { part } else { part.split_once(']').map_or(part, |it| it.1) }
        });
        ("cleave", whole.replace(['[', ']'], ""), outside.collect())
    } else {
        return read(text);
    };
    let (mut reading, mut other) = (read(&usual), read(&changed));
    let spell =
        |reading: &mut Reading| match reading.abilities.pop_if(|last| matches!(last, Ability::Spell(_))) {
            Some(Ability::Spell(effect)) => effect,
            _ => Effect::Nothing,
        };
    let (mut usual, changed) = (spell(&mut reading), spell(&mut other));
    if reading.unread.is_empty() {
        reading.unread = other.unread;
    }
    let is_modal = usual.any_node(|step: &Effect| matches!(step, Effect::Modal { .. }));
    if reading.unread.is_empty() && (reading.abilities != other.abilities || is_modal) {
        reading.unread.push(super::Unread::whole(lines[0].clone()));
    }
    let mut declared = 0;
    super::build::visit_own(&mut changed.clone(), |what: &mut Ref| {
        declared += i32::from(matches!(what, Ref::Target { .. }))
    });
    super::build::visit_own(&mut usual, |what: &mut Ref| {
        if let Ref::Targeted(index) = what {
            *index += declared;
        }
    });
    reading.abilities.push(Ability::Spell(super::build::branch(cast_with(way), changed, usual)));
    reading
}
