//! What is left to play of a card that has unread lines.

use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Amount, Card, Cost, Effect, Face, ManaCost, Types};
use hotcast_rules::{NativeSource, PoolBuilder};
use hotcast_script::checks::card_faults;
use hotcast_text::Severity;

/// The card without its to-dos, and without each ability that can't do without them. There is none if
/// what is left is no card, like an Aura that doesn't say what it enchants.
pub(super) fn without_unread(card: &Card, natives: &dyn NativeSource) -> Option<Card> {
    let mut card = card.clone();
    card.todo.clear();
    let links = |card: &Card| PoolBuilder::new(natives).add(card).is_ok();
    for_each_face(&mut card, drop_stray_x);
    if !links(&card) {
        // The linker refuses a target or a name that nothing introduces.
        for_each_face(&mut card, |face| {
            for ability in std::mem::take(&mut face.abilities) {
                face.abilities.push(ability);
                if !links(&face.clone().into()) {
                    face.abilities.pop();
                }
            }
        });
    }
    for_each_face(&mut card, |face| {
        let has_spell = face.abilities.any_node(|ability: &Ability| matches!(ability, Ability::Spell(_)));
        if face.types.intersects(Types::INSTANT | Types::SORCERY) && !has_spell {
            face.abilities.push(Ability::Spell(Effect::Nothing));
        }
    });
    let is_sound = card_faults(&card).iter().all(|(severity, _)| *severity != Severity::Error);
    (is_sound && links(&card)).then_some(card)
}

fn for_each_face(card: &mut Card, change: impl FnMut(&mut Face)) {
    std::iter::once(&mut card.front).chain(&mut card.back).for_each(change);
}

/// An X that no cost lets a player choose was an unread line's to define.
fn drop_stray_x(face: &mut Face) {
    let is_x = |amount: &Amount| *amount == Amount::X;
    let has_x = |mana: &ManaCost| mana.x > 0;
    let is_chosen = face.cost.as_ref().is_some_and(has_x)
        || face.abilities.any_node(|cost: &Cost| cost.any_node(is_x) || cost.any_node(has_x));
    face.abilities.retain(|ability| is_chosen || !ability.any_node(is_x));
}
