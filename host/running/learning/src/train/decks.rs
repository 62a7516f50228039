//! Decks made up from the card pool, so that a model meets many cards and many kinds of game.

use hotcast_model::subtypes::{BASIC_LAND_TYPES, known_name};
use hotcast_plugin_api::Rng;
use hotcast_plugin_api::magic::{
    AbilityKind, AbilitySummary, Colors, EffectKind, FaceSummary, Intent, Types, Whom,
};
use hotcast_registry::{Registry, Unplayable};
use hotcast_rules::{Game, Position, Setup, Side, Step};

const SIZE: usize = 60;

/// A main deck, with one name for each copy.
#[derive(Clone, Debug, PartialEq)]
pub struct DeckList {
    pub name: String,
    pub cards: Vec<String>,
}

impl DeckList {
    /// As a deck file.
    pub fn text(&self) -> String {
        let mut cards = self.cards.clone();
        cards.sort();
        cards.chunk_by(PartialEq::eq).map(|copies| format!("{} {}\n", copies.len(), copies[0])).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Creature,
    /// Kills, counters, discards or draws.
    Answer,
    Artifact,
    Other,
    Land,
}

struct Style {
    name: &'static str,
    lands: usize,
    /// How often each [`Kind`] but the last is picked.
    kinds: [usize; 4],
    /// Cards that cost more are picked less often.
    cost: u32,
}

const STYLES: [Style; 8] = [
    Style { name: "aggro", lands: 21, kinds: [14, 4, 0, 2], cost: 2 },
    Style { name: "aggro", lands: 22, kinds: [12, 6, 1, 1], cost: 3 },
    Style { name: "midrange", lands: 23, kinds: [12, 5, 1, 2], cost: 4 },
    Style { name: "midrange", lands: 24, kinds: [11, 6, 1, 2], cost: 4 },
    Style { name: "big", lands: 25, kinds: [12, 5, 1, 2], cost: 6 },
    Style { name: "control", lands: 24, kinds: [7, 10, 1, 2], cost: 5 },
    Style { name: "artifacts", lands: 22, kinds: [5, 3, 11, 1], cost: 4 },
    Style { name: "junk", lands: 23, kinds: [8, 3, 3, 6], cost: 5 },
];

struct Candidate {
    face: FaceSummary,
    kind: Kind,
}

/// The playable cards of a registry's sample.
pub struct DeckMaker(Vec<Candidate>);

impl DeckMaker {
    pub fn new(registry: &Registry) -> Result<DeckMaker, Unplayable> {
        let names = registry.sample().filter(|card| card.is_playable()).map(|card| card.name());
        let (pool, ids) = registry.pool(names, &[])?;
        let empty = Position { players: [Side::default(), Side::default()], start: Step::MAIN1 };
        let game = Game::from_position(&pool, &empty, Setup::default());
        let view = game.view(None);
        let candidate =
            |face: &FaceSummary| Some(Candidate { kind: kind(face, view.summaries())?, face: face.clone() });
        Ok(DeckMaker(ids.iter().filter_map(|id| candidate(&view.faces()[id.0 as usize])).collect()))
    }

    /// A deck of one to three colours, with lands to match its spells.
    pub fn deck(&self, number: u64, rng: &mut Rng) -> DeckList {
        let style = &STYLES[rng.below(STYLES.len())];
        let (count, mut colors) = ([1, 1, 1, 2, 2, 2, 2, 3][rng.below(8)], Colors::empty());
        while colors.bits().count_ones() < count {
            colors |= Colors::from_bits_truncate(1 << rng.below(5));
        }
        let mut cards = Vec::new();
        let mut symbols = [0; 5];
        let spells = SIZE - style.lands;
        let of_kind = [Kind::Creature, Kind::Answer, Kind::Artifact, Kind::Other]
            .map(|kind| self.faces(kind, |face| colors.contains(face.colors)));
        let tickets: Vec<_> =
            of_kind.iter().zip(style.kinds).flat_map(|(faces, share)| vec![faces; share]).collect();
        // A small pool may have too few cards, and then lands make up the deck.
        for _ in 0..100 * SIZE {
            let Some(face) = rng.pick(&tickets).and_then(|faces| rng.pick(faces)) else { continue };
            let excess = face.cost.total.saturating_sub(style.cost) as usize;
            if rng.below(1 + 2 * excess) > 0 || cards.contains(&face.name.to_string()) {
                continue;
            }
            let most = if excess > 0 || face.types.contains(Types::LEGENDARY) { 2 } else { 4 };
            let copies = (2 + rng.below(4)).min(most).min(spells - cards.len());
            cards.extend(vec![face.name.to_string(); copies]);
            symbols.iter_mut().zip(face.symbols).for_each(|(sum, count)| *sum += copies * usize::from(count));
            if cards.len() == spells {
                break;
            }
        }
        self.add_lands(&mut cards, colors, symbols, rng);
        DeckList { name: format!("{}-{number}", style.name), cards }
    }

    fn faces(&self, kind: Kind, suits: impl Fn(&FaceSummary) -> bool) -> Vec<&FaceSummary> {
        self.0.iter().filter(|it| it.kind == kind && suits(&it.face)).map(|it| &it.face).collect()
    }

    fn add_lands(&self, cards: &mut Vec<String>, colors: Colors, symbols: [usize; 5], rng: &mut Rng) {
        let count = colors.bits().count_ones();
        let special =
            self.faces(Kind::Land, |face| (face.mana_colors & colors).bits().count_ones() >= count.min(2));
        for _ in 0..rng.below(2) + count as usize - 1 {
            let land =
                rng.pick(&special).map(|face| face.name.to_string()).filter(|name| !cards.contains(name));
            cards.extend(land.into_iter().flat_map(|name| vec![name; 4]));
        }
        // Each basic land goes to the colour that has the fewest for its symbols.
        let mut lands = [0; 5];
        while cards.len() < SIZE {
            let wanted = (0..5).filter(|color| colors.bits() >> color & 1 == 1);
            let color =
                wanted.max_by_key(|&color| 100 * (symbols[color] + 4) / (lands[color] + 1)).unwrap_or(0);
            lands[color] += 1;
            cards.push(known_name(BASIC_LAND_TYPES[color]).unwrap_or_default().to_owned());
        }
    }
}

/// None for a card that no made-up deck takes by chance: a basic land, or a spell with no cost.
fn kind(face: &FaceSummary, summaries: &[AbilitySummary]) -> Option<Kind> {
    use EffectKind as K;
    let spells = face.abilities.iter().map(|id| &summaries[id.0 as usize]);
    let mut effects = spells
        .filter(|it| matches!(it.kind, AbilityKind::SPELL | AbilityKind::ENCHANT))
        .flat_map(|it| &it.effects);
    let is_answer = effects.any(|effect| match effect.kind {
        K::COUNTER | K::DISCARD => effect.whom != Whom::YOU,
        K::DRAW => effect.amount > 1,
        K::DAMAGE | K::DESTROY | K::MOVE | K::BOOST | K::ATTACH => {
            effect.intent == Intent::HARMS && effect.aimed_at.contains(Types::CREATURE)
        }
        _ => false,
    });
    Some(match face.types {
        types if types.contains(Types::BASIC) => return None,
        types if types.contains(Types::LAND) => Kind::Land,
        types if types.contains(Types::ARTIFACT) => Kind::Artifact,
        _ if face.cost.total == 0 && face.cost.x == 0 => return None,
        types if types.contains(Types::CREATURE) => Kind::Creature,
        types if is_answer || types.contains(Types::PLANESWALKER) => Kind::Answer,
        _ => Kind::Other,
    })
}
