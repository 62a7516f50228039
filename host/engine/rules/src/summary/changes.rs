//! The summary of a continuous effect.

use super::walk::Walker;
use crate::prelude::*;
use hotcast_model::{Ability, Amount, CastRule, Duration, Filter, KeywordName, Modification, Ref};
use hotcast_plugin_api::magic::{EffectFlags, EffectKind as Kind, EffectSummary, Intent, Lasting};

const HARMFUL_RULES: Rules = Rules::CANT_ATTACK
    .union(Rules::CANT_BLOCK)
    .union(Rules::MUST_ATTACK)
    .union(Rules::MUST_BLOCK)
    .union(Rules::CANT_ATTACK_ALONE)
    .union(Rules::CANT_BLOCK_ALONE)
    .union(Rules::DOESNT_UNTAP)
    .union(Rules::CANT_ACTIVATE)
    .union(Rules::CANT_REGENERATE)
    .union(Rules::CANT_WIN)
    .union(Rules::CANT_GAIN_LIFE);

pub fn lasting(duration: &Duration) -> Lasting {
    match duration {
        Duration::EndOfTurn | Duration::EndOfCombat => Lasting::THIS_TURN,
        Duration::YourNextTurn
        | Duration::YourNextUpkeep
        | Duration::YourNextEndStep
        | Duration::EndOfYourNextTurn
        | Duration::Next { .. }
        | Duration::NoLonger { .. } => Lasting::A_WHILE,
        Duration::Forever | Duration::AfterEntering | Duration::Emblem => Lasting::FOREVER,
    }
}

/// A change that both gives and takes, such as +2/-2, is for the position to judge.
pub fn intent_of_boost(boost: &EffectSummary) -> Intent {
    let gives = boost.amount > 0
        || boost.toughness > 0
        || !(boost.keywords - Keywords::DEFENDER).is_empty()
        || !(boost.rules - HARMFUL_RULES).is_empty();
    let takes = boost.amount < 0
        || boost.toughness < 0
        || boost.keywords.contains(Keywords::DEFENDER)
        || boost.rules.intersects(HARMFUL_RULES);
    match (gives, takes) {
        (true, false) => Intent::HELPS,
        (false, true) => Intent::HARMS,
        _ => Intent::NEUTRAL,
    }
}

fn colors_named(filter: &Filter) -> Colors {
    match filter {
        Filter::Color(color) => *color,
        Filter::ChosenColor | Filter::Anything => Colors::all(),
        Filter::Either(parts) => parts.iter().map(colors_named).collect(),
        _ => Colors::empty(),
    }
}

impl Walker<'_> {
    /// Types and base sizes come first, then all that adds to size, keywords and rules as one boost.
    pub fn changes(&mut self, whom: &Ref, changes: u32, lasting: Lasting) {
        let pool = self.pool;
        let mut list: Vec<_> = pool.changes(changes).list.iter().collect();
        list.sort_by_key(|(layer, _)| *layer);
        let (zero, unchanged) = (Amount::Number(0), Amount::Number(-1));
        let (mut size, mut keywords, mut rules) = (None, Keywords::empty(), Rules::empty());
        let lasts = |it: &mut EffectSummary| it.lasting = lasting;
        for (_, change) in list {
            match change {
                Modification::Boost(power, toughness) => size = Some([power, toughness]),
                Modification::Rule(rule) => rules |= *rule,
                Modification::Gains(gained) => {
                    let bundle = pool.bundle(gained.id);
                    keywords |= bundle.keywords;
                    bundle.abilities.iter().for_each(|&ability| self.grant(whom, ability, lasting));
                }
                Modification::BaseSize(power, toughness) => {
                    self.emit_sized(Kind::SET_SIZE, whom, [power, toughness], lasts)
                }
                Modification::BasePower { amount } => {
                    self.emit_sized(Kind::SET_SIZE, whom, [amount, &unchanged], lasts)
                }
                Modification::BaseToughness { amount } => {
                    self.emit_sized(Kind::SET_SIZE, whom, [&unchanged, amount], lasts)
                }
                // Cards that you may play for a while are much like cards drawn.
                Modification::Casting(CastRule::MayPlay { cards: Filter::Is(cards), .. })
                    if *whom == Ref::You && lasting != Lasting::STATIC =>
                {
                    let count = if let Ref::Top { count, .. } = self.origin(cards) {
                        *count
                    } else {
                        Amount::Number(1)
                    };
                    self.emit_amount(Kind::DRAW, whom, &count, |_| {});
                }
                Modification::Native { name } if !pool.native(name.id).part.summary.is_empty() => {
                    for declared in &pool.native(name.id).part.summary {
                        let numbers = [declared.amount, declared.toughness].map(Amount::Number);
                        self.emit_sized(declared.kind, whom, [&numbers[0], &numbers[1]], |it| {
                            (it.intent, it.keywords, it.rules, it.lasting) =
                                (declared.intent, declared.keywords, declared.rules, lasting);
                        });
                    }
                }
                _ => self.emit(Kind::OTHER, whom, |it| {
                    lasts(it);
                    describe(change, it);
                }),
            }
        }
        if size.is_some() || !keywords.is_empty() || !rules.is_empty() {
            self.emit_sized(Kind::BOOST, whom, size.unwrap_or([&zero, &zero]), |it| {
                (it.keywords, it.rules, it.lasting) = (keywords, rules, lasting);
                it.intent = intent_of_boost(it);
            });
        }
    }

    fn grant(&mut self, whom: &Ref, id: AbilityId, lasting: Lasting) {
        let granted = self.pool.ability(id);
        self.emit(Kind::GRANT, whom, |it| {
            (it.ability, it.symbol, it.lasting) =
                (id, granted.keywords.first().copied().unwrap_or_default(), lasting);
            if let Some(Ability::Protection { from }) = granted.passive() {
                it.flags |= EffectFlags::PROTECTION;
                it.colors = colors_named(from);
            }
        });
    }
}

fn describe(change: &Modification, effect: &mut EffectSummary) {
    use Modification::*;
    (effect.kind, effect.intent) = match change {
        CopyOf { .. } | Renamed { .. } | LosesThisAbility => (Kind::OTHER, Intent::NEUTRAL),
        Board(rule) => (Kind::OTHER, super::board::intent_of_rule(rule)),
        ControlledBy { who: Ref::You } => (Kind::CONTROL, Intent::HARMS),
        // It is given away.
        ControlledBy { .. } => (Kind::CONTROL, Intent::HELPS),
        AddTypes { .. } | SetTypes { .. } | SetColors { .. } => (Kind::BECOME, Intent::NEUTRAL),
        ChosenType { .. } | AllCreatureTypes | NoCreatureTypes | ChosenColor { .. } | LosesTypes { .. } => {
            (Kind::BECOME, Intent::NEUTRAL)
        }
        Loses { .. } | LosesAllAbilities => (Kind::REMOVE_ABILITY, Intent::HARMS),
        SwitchSize => (Kind::SWITCH_SIZE, Intent::NEUTRAL),
        CantAttackAt { .. }
        | CantBlockAny { .. }
        | MustBlockAny { .. }
        | Modification::Searching(_)
        | Modification::Casting(CastRule::CantCast { .. }) => (Kind::OTHER, Intent::HARMS),
        Modification::Casting(
            CastRule::SpellsCost { more: Amount::Number(1..), .. }
            | CastRule::AbilitiesCost { more: Amount::Number(1..), .. }
            | CastRule::SpellsCostAtLeast { .. }
            | CastRule::CantActivateAbilities { .. }
            | CastRule::CantPlayFrom { .. }
            | CastRule::CastsAsSorcery,
        ) => (Kind::OTHER, Intent::HARMS),
        _ => (Kind::OTHER, Intent::HELPS),
    };
    match change {
        AddTypes { types } | SetTypes { types } => effect.types = types.types,
        SetColors { colors, .. } => effect.colors = *colors,
        Loses { keyword: KeywordName::Builtin(keyword) } => effect.keywords = *keyword,
        Loses { keyword: KeywordName::Scripted(name) } => effect.symbol = name.symbol(),
        _ => {}
    }
}
