//! Continuous effects, their durations, and tokens.

use super::amounts::is_short;
use super::nouns::third_person;
use super::{Writer, capitalised, is_plain_keyword, listed, spaced, when, with_article};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, Colors, Duration, Modification, Modifications, Ref, Rules, Token, TypeList,
};

impl Writer {
    /// "creatures you control get +1/+1 and have flying". `gains` is the verb for an ability.
    pub(super) fn changed(&self, what: &Ref, changes: &Modifications, gains: &str) -> String {
        if let [Modification::ControlledBy { who, .. }] = changes.0.as_slice() {
            let verb = if gains == "have" { "control" } else { "gain control of" };
            return format!("{} {}", self.does(who, verb), self.object(what));
        }
        let (subject, is_plural) = match what {
            Ref::Each { filter, .. } => (self.noun(filter, true), true),
            Ref::Targeted(_) if self.object(what) == "them" => ("they".into(), true),
            Ref::Target { count, any_number, .. } => {
                (self.object(what), **count != Amount::Number(1) || *any_number)
            }
            _ => (self.object(what), *what == Ref::You),
        };
        let both_gains = |a: &Modification, b: &Modification| {
            matches!((a, b), (Modification::Gains(_), Modification::Gains(_)))
        };
        let predicate = |run: &[Modification]| match &run[0] {
            Modification::Gains(_) => {
                format!("{gains} {}", listed(run.iter().map(|one| self.change(one, gains)), "and"))
            }
            change => self.change(change, gains),
        };
        let verbs = changes.0.chunk_by(both_gains).map(predicate);
        format!(
            "{subject} {}",
            listed(verbs.map(|verb| if is_plural { verb } else { third_person(&verb) }), "and")
        )
    }

    /// A verb phrase in its plain form, or for an ability that is gained just the ability.
    fn change(&self, change: &Modification, gains: &str) -> String {
        let becomes = if gains == "have" { "are" } else { "become" };
        let besides = " in addition to its other types";
        match change {
            Modification::Gains(ability) => granted(&ability.value),
            Modification::Boost(power, toughness) => format!("get {}", self.boost(power, toughness)),
            Modification::BaseSize(power, toughness) => {
                format!("have base power and toughness {}/{}", self.amount(power), self.amount(toughness))
            }
            Modification::BasePower { amount, .. } => format!("have base power {}", self.amount(amount)),
            Modification::BaseToughness { amount, .. } => {
                format!("have base toughness {}", self.amount(amount))
            }
            Modification::Rule(rule) => rule_text(*rule),
            Modification::CopyOf { what, .. } => format!("{becomes} a copy of {}", self.object(what)),
            Modification::ControlledBy { who, .. } => format!("are controlled by {}", self.object(who)),
            Modification::AddTypes { types, .. } => {
                format!("{becomes} {}{besides}", with_article(&type_words(types)))
            }
            Modification::SetTypes { types, .. } => format!("{becomes} {}", with_article(&type_words(types))),
            Modification::ChosenType { also, .. } => {
                format!("{becomes} the chosen type{}", when(*also, besides))
            }
            Modification::AllCreatureTypes => format!("{gains} all creature types"),
            Modification::NoCreatureTypes => "lose all creature types".into(),
            Modification::SetColors { colors, also, .. } => {
                format!(
                    "{becomes} {}{}",
                    color_words(*colors),
                    when(*also, " in addition to its other colors")
                )
            }
            Modification::ChosenColor => format!("{becomes} the chosen color"),
            Modification::Loses { keyword, .. } => format!("lose {}", spaced(keyword.write())),
            Modification::LosesAllAbilities => "lose all abilities".into(),
            Modification::SwitchSize => "switch power and toughness".into(),
            Modification::CantAttackAt { defender, .. } => format!("can't attack {}", self.one(defender)),
            Modification::CantBlockAny { attacker, .. } => {
                format!("can't block {}", self.noun_or_creatures(attacker))
            }
            Modification::MustBlockAny { attacker, .. } => {
                format!("block {} if able", self.noun_or_creatures(attacker))
            }
            Modification::CantBeBlockedBy { blocker, .. } => {
                format!("can't be blocked by {}", self.noun_or_creatures(blocker))
            }
            Modification::CantBeTargetedBy { source, .. } => {
                format!("can't be the target of {}", self.noun_or(source, true, "source"))
            }
            Modification::ToughnessDamage => {
                "assign combat damage equal to toughness rather than power".into()
            }
            Modification::AttackTax { amount, .. } => {
                format!("can't be attacked unless {{{}}} is paid for each attacker", self.amount(amount))
            }
            Modification::SpendsAs { mana, as_though, .. } => {
                format!(
                    "may spend {} mana as though it were {}",
                    color_words(*mana),
                    listed(as_though.words(), "or")
                )
            }
            Modification::SeesTopCard => "may look at the top card of your library any time".into(),
            Modification::CantCast { spell, .. } => {
                format!("can't cast {}", self.noun_or(spell, true, "spell"))
            }
            Modification::SpellsCost { spell, more, .. } => {
                let is_less = matches!(more, Amount::Negative(_) | Amount::Number(..0));
                let (size, way) =
                    if is_less { (more.clone().negated(), "less") } else { (more.clone(), "more") };
                format!("pay {{{}}} {way} to cast {}", self.amount(&size), self.noun_or(spell, true, "spell"))
            }
            Modification::ExtraLands { count, .. } => {
                format!("may play {} each turn", self.several(count, "additional land", "additional lands"))
            }
            Modification::MayPlay { cards, .. } => format!("may play {}", self.noun_or(cards, true, "card")),
            Modification::KeepsMana { colors, .. } => {
                format!("don't lose unspent {} mana", color_words(*colors))
            }
            Modification::Native { name, .. } => format!("have “{}”", spaced(&name.value)),
            _ => format!("have “{}”", spaced(change)),
        }
    }

    fn noun_or_creatures(&self, filter: &hotcast_model::Filter) -> String {
        self.noun(filter, true).replacen("permanents", "creatures", 1)
    }

    fn boost(&self, power: &Amount, toughness: &Amount) -> String {
        let mut variable = None;
        let halves = [power, toughness].map(|half| {
            let is_negative = matches!(half, Amount::Negative(_) | Amount::Number(..0));
            let size = if is_negative { half.clone().negated() } else { half.clone() };
            let shown = match &size {
                Amount::Number(_) | Amount::X => self.amount(&size),
                _ if variable.as_ref().is_some_and(|other| *other != size) => {
                    format!("({})", self.amount(&size))
                }
                Amount::Count { .. } => "1".to_owned(),
                _ => "X".to_owned(),
            };
            if !matches!(size, Amount::Number(_) | Amount::X) {
                variable.get_or_insert(size);
            }
            format!("{}{shown}", if is_negative { '-' } else { '+' })
        });
        let meaning = match &variable {
            Some(Amount::Count { filter }) => format!(" for each {}", self.noun(filter, false)),
            Some(amount) if is_short(amount) => format!(" (X is {})", self.amount(amount)),
            Some(amount) => format!(" (where X is {})", self.amount(amount)),
            None => String::new(),
        };
        halves.join("/") + &meaning
    }

    /// With a space before it, unless it is empty.
    pub(super) fn duration(&self, until: &Duration) -> String {
        match until {
            Duration::Forever => String::new(),
            Duration::Emblem => " for the rest of the game".into(),
            Duration::NoLonger { condition } => format!(" for as long as {}", self.condition(condition)),
            _ => format!(" until {}", spaced(until)),
        }
    }

    /// "two 1/1 white Soldier creature tokens with flying".
    pub(super) fn tokens(&self, count: &Amount, token: &Token) -> String {
        let size = token.size.map(|(power, toughness)| format!("{power}/{toughness} ")).unwrap_or_default();
        let kind = format!("{size}{} {} token", color_words(token.colors), type_words(&token.types));
        let mut rest = token.name.as_ref().map(|name| format!(" named {name}")).unwrap_or_default();
        if !token.abilities.is_empty() {
            rest += &format!(" with {}", listed(token.abilities.iter().map(granted), "and"));
        }
        self.several(count, &format!("{kind}{rest}"), &format!("{kind}s{rest}"))
    }
}

/// A keyword as it is, and any other ability in quotes.
fn granted(ability: &Ability) -> String {
    let text = Writer::new(ability, &hotcast_model::Face::default()).ability(ability);
    if is_plain_keyword(ability) || !text.ends_with('.') {
        text
    } else {
        format!("“{}”", capitalised(&text))
    }
}

fn type_words(types: &TypeList) -> String {
    types.subtypes.iter().map(ToString::to_string).chain(types.types.words()).collect::<Vec<_>>().join(" ")
}

fn color_words(colors: Colors) -> String {
    if colors.is_empty() { "colorless".into() } else { listed(colors.words(), "and") }
}

fn rule_text(rule: Rules) -> String {
    let known = [
        (Rules::UNBLOCKABLE, "can't be blocked"),
        (Rules::MUST_ATTACK, "attack each combat if able"),
        (Rules::MUST_BLOCK, "block each combat if able"),
        (Rules::MUST_BE_BLOCKED, "must be blocked if able"),
        (Rules::LURE, "must be blocked by all creatures able to block it"),
        (Rules::ONE_BLOCKER_AT_MOST, "can't be blocked by more than one creature"),
        (Rules::BLOCKS_SHADOW, "can block creatures with shadow"),
        (Rules::IGNORES_DEFENDER, "can attack as though it didn't have defender"),
        (Rules::DOESNT_UNTAP, "don't untap during its controller's untap step"),
        (Rules::CANT_ACTIVATE, "can't have its abilities activated"),
        (Rules::CANT_REGENERATE, "can't be regenerated"),
        (Rules::CANT_LOSE, "can't lose the game"),
        (Rules::CANT_WIN, "can't win the game"),
        (Rules::NO_MAXIMUM_HAND_SIZE, "have no maximum hand size"),
        (Rules::UNTAPS_EVERY_TURN, "untap during each other player's untap step"),
    ];
    known
        .iter()
        .find(|(flag, _)| *flag == rule)
        .map_or_else(|| spaced(rule.write()), |(_, text)| (*text).into())
}
