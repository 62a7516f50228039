//! What can be wrong with a card as a whole, however it was written.

use hotcast_model::{Ability, Face, Types, subtypes};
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
    has(&face.abilities, |ability| matches!(ability, Ability::DefinedSize { .. }))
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
        (is_aura && !enchants, "an Aura needs to say what it enchants, as in `enchant(creature)`"),
        (enchants && !is_aura, "only an Aura can have `enchant`"),
        (is_spell && !has_spell, "an instant or sorcery needs a `spell:` line"),
        (
            has_spell && is(Types::PERMANENT),
            "a permanent has no `spell:` line; did you mean `when enters(self):`?",
        ),
    ];
    let may_have_size = is(Types::CREATURE) || has_subtype(hotcast_model::Symbol::of("Vehicle"));
    let warnings = [
        (face.size.is_some() && !may_have_size, "it has a size but is not a creature"),
        (face.loyalty.is_some() && !is(Types::PLANESWALKER), "it has a loyalty but is not a planeswalker"),
        (face.cost.is_some() && is(Types::LAND), "a land is played, not cast, so its cost is never paid"),
    ];
    let errors = errors.into_iter().map(|check| (Severity::Error, check));
    let all = errors.chain(warnings.into_iter().map(|check| (Severity::Warning, check)));
    all.filter(|(_, (found, _))| *found).map(|(severity, (_, text))| (severity, text.to_owned())).collect()
}
