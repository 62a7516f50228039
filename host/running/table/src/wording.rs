//! The words on cards.

use crate::linked::Linked;
use crate::state::Card;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Colors, Effect, Face, FaceAbility, Keywords, Layout, ManaOutput, Types, subtypes,
};
use hotcast_reader::plain_lines;
use hotcast_registry::CardEntry;
use hotcast_rules::{AbilityId, AbilityKind, FaceId, Pool, Role};
use hotcast_wording::{ability_text, capitalised, rules_text, spaced};
use std::cell::OnceCell;

/// The text of a game's cards and abilities, each worked out once.
pub(crate) struct Wording<'p> {
    linked: &'p Linked,
    cards: Vec<OnceCell<Card>>,
    abilities: Vec<OnceCell<String>>,
}

impl<'p> Wording<'p> {
    pub fn new(linked: &'p Linked) -> Wording<'p> {
        let (faces, abilities) = (linked.pool.faces().len(), linked.pool.abilities().len());
        Wording { linked, cards: vec![OnceCell::new(); faces], abilities: vec![OnceCell::new(); abilities] }
    }

    fn pool(&self) -> &'p Pool {
        &self.linked.pool
    }

    pub fn card(&self, face: FaceId) -> &Card {
        let alone = |face: FaceId| {
            printed_card(&self.pool().face(face).written, self.linked.texts.get(&face).map(String::as_str))
        };
        self.cards[face.0 as usize].get_or_init(|| {
            let sides = &self.pool().face(face).sides;
            let printed =
                |role| sides.get(role).filter(|_| sides.layout != Layout::Normal && role != sides.role);
            let others = [Role::Front, Role::Back].into_iter().filter_map(printed).map(alone).collect();
            let mut card = with_faces(alone(face), sides.layout, others);
            if matches!(sides.role, Role::Whole | Role::Fused | Role::Locked) {
                // Its halves say it all.
                card.name.clone_from(&self.pool().face(self.pool().card_of(face)).name);
                card.text.clear();
            }
            card
        })
    }

    /// The ability and the face that it is printed on, which is blank if it is only ever granted.
    /// The rules' own actions have none.
    pub fn written(&self, id: AbilityId) -> Option<(&'p Ability, &'p Face)> {
        let pool = self.pool();
        let ability =
            pool.abilities().get(id.0 as usize).filter(|def| !matches!(def.kind, AbilityKind::Routine))?;
        let owner = pool.faces().iter().find(|face| face.abilities.contains(&id) || face.spell == id);
        Some((&ability.written, &owner.unwrap_or(pool.face(FaceId::BLANK)).written))
    }

    /// Its whole text, after its keyword if it has one.
    pub fn ability(&self, id: AbilityId) -> &str {
        let Some((ability, face)) = self.written(id) else { return "" };
        self.abilities[id.0 as usize].get_or_init(|| match (self.keyword(id), ability_text(ability, face)) {
            (Some(keyword), text) if text.ends_with('.') => format!("{} — {text}", capitalised(keyword)),
            (_, text) => text,
        })
    }

    /// Its keyword, or else its text.
    pub fn brief(&self, id: AbilityId) -> &str {
        self.keyword(id).unwrap_or_else(|| self.ability(id))
    }

    fn keyword(&self, id: AbilityId) -> Option<&'p str> {
        let keyword = self.pool().abilities().get(id.0 as usize)?.keywords.first()?;
        self.pool().name_of(*keyword).filter(|name| !name.contains('_'))
    }
}

/// A card of the pool, outside any game.
pub fn card_of(entry: &CardEntry) -> Card {
    Card { playable: Some(entry.is_playable()), ..whole_card(entry.card(), entry.rules_text()) }
}

/// The first face, with the other one. `imported` is the first one's rules text.
pub fn whole_card(card: &hotcast_model::Card, imported: Option<&str>) -> Card {
    let others = card.back.iter().map(|back| printed_card(back, None)).collect();
    with_faces(printed_card(&card.front, imported), card.layout, others)
}

fn with_faces(shown: Card, layout: Layout, other_faces: Vec<Card>) -> Card {
    Card { layout: (layout != Layout::Normal).then(|| layout.name().to_owned()), other_faces, ..shown }
}

/// `imported` is the rules text that the face was read from, which is shown in place of ours.
fn printed_card(face: &Face, imported: Option<&str>) -> Card {
    let subtypes: Vec<String> = face.subtypes.iter().map(ToString::to_string).collect();
    let builtin =
        |ability: &Ability| if let Ability::Builtin(keyword) = ability { Some(*keyword) } else { None };
    let is_defined = |half: usize| {
        let defines = |ability: &Ability| match ability {
            Ability::DefinedSize { power, toughness } => [power, toughness][half].is_some(),
            _ => false,
        };
        face.abilities.iter().any(defines)
    };
    let half = |index, value: i32| if is_defined(index) { "*".to_owned() } else { value.to_string() };
    Card {
        name: face.name.clone(),
        cost: face.cost.as_ref().map(ToString::to_string).unwrap_or_default(),
        mana_value: face.cost.as_ref().map_or(0, |cost| cost.value().try_into().unwrap_or(i32::MAX)),
        colors: face.colors().words().collect(),
        type_line: type_line(face.types, &subtypes),
        types: face.types.words().collect(),
        text: imported.map_or_else(|| rules_text(face), plain_lines),
        keywords: keyword_names(face.abilities.iter().filter_map(builtin).collect()),
        produces: produces(face).words().collect(),
        power: face.size.map(|(power, _)| power),
        toughness: face.size.map(|(_, toughness)| toughness),
        printed_size: face
            .size
            .map(|(power, toughness)| format!("{}/{}", half(0, power), half(1, toughness))),
        loyalty: face.loyalty,
        defense: face.defense,
        chapters: face.abilities.iter().filter_map(last_chapter).max(),
        subtypes,
        ..Card::default()
    }
}

fn last_chapter(ability: &Ability) -> Option<i32> {
    let Ability::Faces(FaceAbility::Chapter { numbers, .. }) = ability else { return None };
    numbers.iter().max().copied()
}

pub(super) fn keyword_names(keywords: Keywords) -> Vec<String> {
    keywords.words().map(spaced).collect()
}

pub(super) fn type_line(types: Types, subtypes: &[String]) -> String {
    let dash = (!subtypes.is_empty()).then(|| "—".to_owned());
    let words = types.words().map(|word| capitalised(&word)).chain(dash).chain(subtypes.iter().cloned());
    words.collect::<Vec<_>>().join(" ")
}

fn produces(face: &Face) -> Colors {
    let has = |land_type| face.subtypes.iter().any(|subtype| subtype.symbol() == land_type);
    let basic = Colors::all().iter().zip(subtypes::BASIC_LAND_TYPES).filter(|(_, land_type)| has(*land_type));
    let mut colors: Colors = basic.map(|(color, _)| color).collect();
    face.abilities.clone().walk(&mut |node| {
        if let Some(Effect::AddMana { mana: ManaOutput::OneOf(options), .. }) = node.downcast_ref() {
            colors.extend(options.iter().flatten().map(|kind| kind.color()));
        }
        true
    });
    colors
}
