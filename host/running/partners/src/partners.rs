//! Searching some cards for those that suit another.

use crate::fit::{Prop, expanded};
use crate::needs::{ManaSource, walk};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, Cost, CostPart, Effect, Face, Filter, Keywords, ManaOutput, ManaType, Pip, Types,
    subtypes,
};
use hotcast_plugin_api::Rng;
use hotcast_registry::CardEntry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

/// Words are compared by this many letters, so that `discarded` finds `discard`.
const STEM: usize = 4;

pub struct Partners<'r> {
    /// Those that do least first, so that what happens is the doing of the card under test.
    cards: Vec<&'r CardEntry>,
    /// By the words of their scripts.
    saying: OnceLock<BTreeMap<String, Vec<&'r CardEntry>>>,
}

fn face(card: &CardEntry) -> &Face {
    &card.card().front
}

impl<'r> Partners<'r> {
    /// Those that aren't playable are left out, and those with native code, whose faults would be laid at another's door.
    pub fn among(cards: impl Iterator<Item = &'r CardEntry>) -> Partners<'r> {
        let mut cards: Vec<&CardEntry> = cards
            .filter(|card| {
                card.is_playable() && !face(card).abilities.any_node(|_: &hotcast_model::Native| true)
            })
            .collect();
        cards.sort_by_cached_key(|card| busyness(face(card)));
        Partners { cards, saying: OnceLock::new() }
    }

    /// Cards placed so that they fit, the plainest first. A permanent among them can be targeted.
    pub fn fitting(&self, filter: &Filter) -> impl Iterator<Item = Prop<'r>> {
        self.fitting_among(self.cards.iter().copied(), filter)
    }

    fn fitting_among(
        &self,
        cards: impl Iterator<Item = &'r CardEntry>,
        filter: &Filter,
    ) -> impl Iterator<Item = Prop<'r>> {
        let ways = self.cards.first().map_or_else(Vec::new, |card| Prop::ways(face(card), filter));
        cards.filter_map(move |card| {
            let mut props = ways.iter().map(|way| Prop { face: face(card), ..way.clone() });
            props.find(|prop| prop.fits(filter)).filter(|prop| {
                let is_shy = prop.keywords().intersects(Keywords::SHROUD | Keywords::HEXPROOF);
                !is_shy || prop.zone != hotcast_model::Zone::BATTLEFIELD
            })
        })
    }

    /// The plainest land that pays for such a symbol just by tapping.
    pub fn land(&self, source: ManaSource) -> Option<&'r Face> {
        let lands = self.cards.iter().map(|card| face(card)).filter(|face| face.types.contains(Types::LAND));
        lands.filter(|land| !land.types.contains(Types::LEGENDARY)).find(|land| match source {
            ManaSource::Of(mana) => taps_for(land, mana),
            ManaSource::Snow => {
                land.types.contains(Types::SNOW) && ManaType::ALL.iter().any(|mana| taps_for(land, *mana))
            }
        })
    }

    pub fn any(&self, rng: &mut Rng) -> Option<&'r Face> {
        rng.pick(&self.cards).map(|card| face(card))
    }

    /// A card at random that fits one of the abilities' filters, or that speaks of something that they do.
    pub fn suiting(&self, abilities: &[Ability], rng: &mut Rng) -> Option<&'r Face> {
        let mut filters = Vec::new();
        walk(abilities, |node| {
            filters.extend(node.downcast_ref::<Filter>().cloned());
            if matches!(node.downcast_ref(), Some(CostPart::Mana(cost)) if cost.pips.contains(&Pip::Snow)) {
                filters.push(Filter::Type(Types::SNOW | Types::LAND));
            }
        });
        if let Some(filter) = rng.pick(&filters).filter(|_| rng.below(2) == 0) {
            // Drawing until one fits is as fair as listing all that do, and for most filters far quicker.
            let drawn = std::iter::from_fn(|| rng.pick(&self.cards).copied()).take(self.cards.len());
            return self.fitting_among(drawn, filter).next().map(|prop| prop.face);
        }
        let saying = self.saying.get_or_init(|| {
            let mut index = BTreeMap::<String, Vec<_>>::new();
            for &card in &self.cards {
                stems(&card.script()).into_iter().for_each(|stem| index.entry(stem).or_default().push(card));
            }
            index
        });
        let words: BTreeSet<String> = abilities.iter().flat_map(|it| stems(&it.to_string())).collect();
        let lists: Vec<_> = words.iter().filter_map(|stem| saying.get(stem)).collect();
        let list = *rng.pick(&lists)?;
        rng.pick(list).map(|card| face(card))
    }
}

/// How much a card might disturb a game by being there, and then how unusual and dear it is.
fn busyness(face: &Face) -> (bool, usize, usize, usize, u32) {
    let shrinks = face.abilities.any_node(|amount: &Amount| matches!(amount, Amount::Number(..0)));
    let waits = |it: &&Ability| matches!(it, Ability::Builtin(_) | Ability::Activated(_) | Ability::Spell(_));
    let abilities = expanded(&face.abilities);
    let unasked = abilities.iter().copied().filter(|ability| !waits(ability)).count();
    let oddity = face.types.difference(Types::BASIC).iter().count() * 2
        - usize::from(face.types.contains(Types::BASIC | Types::LAND));
    (shrinks, unasked, abilities.len(), oddity, face.cost.as_ref().map_or(0, |cost| cost.value()))
}

fn taps_for(land: &Face, mana: ManaType) -> bool {
    let basic_type = subtypes::BASIC_LAND_TYPES.get(mana as usize);
    land.subtypes.iter().any(|name| Some(&name.symbol()) == basic_type)
        || land.abilities.iter().any(|ability| {
            let Ability::Activated(ability) = ability else { return false };
            let Effect::AddMana { mana: ManaOutput::OneOf(options), only_for: None, .. } = &ability.effect
            else {
                return false;
            };
            ability.cost == Cost(vec![CostPart::TapSymbol(true)])
                && options.iter().flatten().any(|it| *it == mana)
        })
}

fn stems(text: &str) -> BTreeSet<String> {
    let text = text.to_lowercase();
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 2);
    words.map(|word| word.chars().take(STEM).collect()).collect()
}
