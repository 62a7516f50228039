//! What a play is for.

use hotcast_plugin_api::magic::{EffectKind as Kind, EffectSummary, Intent, Keywords, Lasting, Rules, Whom};

bitflags::bitflags! {
    /// What a play is for, which says when it is worth thinking about.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Role: u8 {
        /// Takes away a creature or some other permanent.
        const REMOVAL = 1;
        /// Helps in a fight or against a spell, for this turn only.
        const TRICK = 2;
        /// Changes who can attack or block.
        const SETUP = 4;
        const COUNTER = 8;
        /// May cost the opponent life.
        const BURN = 16;
        const RITUAL = 32;
        /// Adds to the board or the hand.
        const BUILD = 64;
        /// Adds power.
        const PUMP = 128;
    }
}

const EVASION: Keywords = Keywords::FLYING
    .union(Keywords::FEAR)
    .union(Keywords::INTIMIDATE)
    .union(Keywords::SHADOW)
    .union(Keywords::HORSEMANSHIP)
    .union(Keywords::MENACE)
    .union(Keywords::SKULK)
    .union(Keywords::HASTE)
    .union(Keywords::REACH);

pub fn role_of(effect: &EffectSummary) -> Role {
    let brief = effect.lasting == Lasting::THIS_TURN;
    let on_others = matches!(effect.whom, Whom::TARGET | Whom::EACH | Whom::THEIR_CHOICE | Whom::CHOSEN);
    let removal = if on_others && !effect.aimed_at.is_empty() { Role::REMOVAL } else { Role::empty() };
    match effect.kind {
        Kind::DAMAGE if effect.whom != Whom::YOU => Role::BURN | removal,
        Kind::LOSE_LIFE | Kind::SET_LIFE | Kind::WIN | Kind::LOSE if effect.whom != Whom::YOU => Role::BURN,
        Kind::DESTROY | Kind::SACRIFICE | Kind::MOVE | Kind::FIGHT
            if effect.intent != Intent::HELPS && on_others =>
        {
            Role::REMOVAL
        }
        Kind::COUNTER => Role::COUNTER,
        Kind::ADD_MANA => Role::RITUAL,
        Kind::REGENERATE | Kind::PREVENT | Kind::DISARM => Role::TRICK,
        Kind::TAP | Kind::UNTAP => Role::SETUP,
        Kind::ATTACH => Role::SETUP | Role::BUILD,
        Kind::CONTROL if !brief => Role::REMOVAL,
        Kind::BECOME if brief && effect.types.is_empty() => Role::empty(),
        Kind::CONTROL | Kind::BECOME if brief => Role::SETUP,
        Kind::BOOST if effect.toughness < 0 && on_others => Role::REMOVAL,
        Kind::BOOST | Kind::SET_SIZE | Kind::SWITCH_SIZE | Kind::GRANT | Kind::REMOVE_ABILITY => {
            let mut role = if brief { Role::TRICK } else { Role::BUILD };
            role.set(
                Role::PUMP,
                effect.amount > 0 || effect.keywords.intersects(Keywords::DOUBLE_STRIKE | Keywords::TRAMPLE),
            );
            let rules = effect.rules - Rules::CANT_REGENERATE;
            role.set(Role::SETUP, effect.keywords.intersects(EVASION) || !rules.is_empty());
            role
        }
        Kind::OTHER if effect.intent == Intent::NEUTRAL && effect.whom == Whom::TARGET => Role::empty(),
        _ => Role::BUILD,
    }
}
