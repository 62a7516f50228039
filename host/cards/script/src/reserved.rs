//! The names that a script can't define.

use hotcast_model::Effect;
use hotcast_model::syntax::{DefinitionKind, Vocabulary};

/// What a keyword could not be called in the first release. The list never grows: a keyword that has the name
/// of a later word is used in its place.
const FIRST_WORDS: &str = "\
    additional_cost all_creature_types also alternative_cost attack_tax base_power base_toughness \
    becomes becomes_chosen_color becomes_chosen_type blocks_shadow buyback_cost cant_activate \
    cant_attack cant_attack_alone cant_attack_at cant_be_blocked_by cant_be_targeted_by cant_block \
    cant_block_alone cant_block_any cant_cast cant_gain_life cant_lose cant_regenerate cant_win \
    cast_only_if changeling color colors controlled_by copy_of cost costs_less deathtouch defender \
    defined_size doesnt_untap double_strike enchant extra_lands fear first_strike flash flying \
    free_with_flash haste hexproof hook horsemanship ignores_defender indestructible infect intimidate \
    keeps_mana kicker landwalk lifelink loses loses_all_abilities loyalty lure may_play menace morph \
    must_attack must_be_blocked must_block must_block_any native no_creature_types no_maximum_hand_size \
    one_blocker_at_most pay_with protection reach replace sees_top_card shadow shroud size skulk spell \
    spells_cost spend_only spends_as split_second static switch_size todo toughness_damage trample type \
    unblockable uncounterable untaps_every_turn vigilance when wither";

pub(super) fn is_reserved(kind: DefinitionKind, name: &str) -> bool {
    static EFFECTS: std::sync::LazyLock<Vec<&str>> =
        std::sync::LazyLock::new(|| Effect::entries().into_iter().map(|entry| entry.name).collect());
    match kind {
        DefinitionKind::Keyword => FIRST_WORDS.split(' ').any(|word| word == name),
        DefinitionKind::Action => EFFECTS.contains(&name),
        DefinitionKind::Token | DefinitionKind::Designation | DefinitionKind::AbilityWord => false,
    }
}
