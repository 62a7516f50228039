//! What can be wrong with a card as a whole, however it was written.

use hotcast_model::{Ability, Card, Face, FaceAbility, Layout, Symbol, Types, subtypes};
use hotcast_text::Severity;

/// Whether `test` holds for one of the abilities, or for one that a keyword among them stands for.
fn has(abilities: &[Ability], test: fn(&Ability) -> bool) -> bool {
    abilities.iter().any(|ability| match ability {
        Ability::Keyword(keyword) => has(&keyword.abilities, test),
        _ => test(ability),
    })
}

/// Whether an ability gives the value of a printed `*`.
pub fn defines_size(face: &Face) -> bool {
    // Rule 208.2b.
    let is_chosen = |edit: &hotcast_model::Edit| matches!(edit, hotcast_model::Edit::EnterAs { .. });
    has(&face.abilities, |ability| matches!(ability, Ability::DefinedSize { .. }))
        || hotcast_model::syntax::Node::any_node(&face.abilities, is_chosen)
}

/// The ways in which the face's parts don't fit together. An error makes it unplayable.
pub fn faults(face: &Face) -> Vec<(Severity, String)> {
    let is = |types| face.types.intersects(types);
    let has_subtype = |subtype| face.subtypes.iter().any(|name| name.symbol() == subtype);
    let is_spell = is(Types::INSTANT | Types::SORCERY);
    let is_aura = has_subtype(subtypes::AURA);
    let has_spell = has(&face.abilities, |ability| matches!(ability, Ability::Spell(_)));
    let enchants = has(&face.abilities, |ability| matches!(ability, Ability::Enchant { .. }));
    let errors = [
        (!is_spell && !is(Types::PERMANENT), "it needs a card type, as in `type Creature - Elf`"),
        (is_spell && is(Types::PERMANENT), "an instant or sorcery can't also have a permanent type"),
        (is(Types::CREATURE) && face.size.is_none(), "a creature needs a size, as in `size 2/2`"),
        (
            is(Types::PLANESWALKER) && face.loyalty.is_none(),
            "a planeswalker needs a loyalty, as in `loyalty 3`",
        ),
        (is(Types::BATTLE) && face.defense.is_none(), "a battle needs a defense, as in `defense 4`"),
        (is_aura && !enchants, "an Aura needs to say what it enchants, as in `enchant(creature)`"),
        (enchants && !is_aura, "only an Aura can have `enchant`"),
        (is_spell && !has_spell, "an instant or sorcery needs a `spell:` line"),
        (
            has_spell && is(Types::PERMANENT),
            "a permanent has no `spell:` line; did you mean `when enters(self):`?",
        ),
    ];
    let may_have_size =
        is(Types::CREATURE) || ["Vehicle", "Spacecraft"].map(Symbol::of).into_iter().any(has_subtype);
    let warnings = [
        (face.size.is_some() && !may_have_size, "it has a size but is not a creature"),
        (face.loyalty.is_some() && !is(Types::PLANESWALKER), "it has a loyalty but is not a planeswalker"),
        (face.defense.is_some() && !is(Types::BATTLE), "it has a defense but is not a battle"),
        (face.cost.is_some() && is(Types::LAND), "a land is played, not cast, so its cost is never paid"),
    ];
    let errors = errors.into_iter().map(|check| (Severity::Error, check));
    let all = errors.chain(warnings.into_iter().map(|check| (Severity::Warning, check)));
    all.filter(|(_, (found, _))| *found).map(|(severity, (_, text))| (severity, text.to_owned())).collect()
}

/// The faults of each face, and the ways in which the faces don't fit the layout.
pub fn card_faults(card: &Card) -> Vec<(Severity, String)> {
    let mut found = faults(&card.front);
    if let Some(back) = &card.back {
        found.extend(
            faults(back).into_iter().map(|(severity, text)| (severity, format!("{}: {text}", back.name))),
        );
    }
    let is_permanent = |face: &Face| face.types.intersects(Types::PERMANENT);
    let (front, back) = (is_permanent(&card.front), card.back.as_ref().map(is_permanent));
    let misfit = match (card.layout, back) {
        (Layout::Normal | Layout::Meld, None) | (Layout::Transform | Layout::Modal, Some(_)) => None,
        (Layout::Normal, Some(_)) => Some("a card with two faces needs a `layout`, as in `layout transform`"),
        (_, None) => Some("this layout needs a second face, begun by a line `face Name`"),
        (Layout::Split, Some(back)) => (front || back)
            .then_some("the halves of a split card are instants or sorceries; did you mean `layout room`?"),
        (Layout::Room | Layout::Flip | Layout::Meld, Some(back)) => {
            (!front || !back).then_some("in this layout both faces are permanents")
        }
        (Layout::Adventure | Layout::Omen | Layout::Prepare, Some(back)) => {
            back.then_some("in this layout the second face is an instant or a sorcery")
        }
    };
    let any_face = |test| card.faces().any(|face| has(&face.abilities, test));
    let needs_split = any_face(|it| matches!(it, Ability::Faces(FaceAbility::Fuse | FaceAbility::Aftermath)));
    let needs_back = any_face(|it| {
        matches!(it, Ability::Faces(FaceAbility::Disturb { .. } | FaceAbility::MoreThanMeetsTheEye { .. }))
    });
    let strays = [
        (needs_split && card.layout != Layout::Split).then_some("`fuse` and `aftermath` need `layout split`"),
        (needs_back && card.layout != Layout::Transform).then_some("`disturb` needs `layout transform`"),
    ];
    let errors = misfit.into_iter().chain(strays.into_iter().flatten());
    found.extend(errors.map(|text| (Severity::Error, text.to_owned())));
    found
}
