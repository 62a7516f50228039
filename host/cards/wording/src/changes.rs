//! Continuous effects, their durations, and tokens.

use super::amounts::is_short;
use super::verbs::third_person;
use super::{Writer, capitalised, is_plain_keyword, listed, spaced, step_name, when, with_article};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, BoardRule, CastRule, Colors, Duration, Face, Filter, Modification, Modifications, Ref,
    Rules, Token, TypeList, Types,
};

const BESIDES: &str = " in addition to its other types";

impl Writer {
    /// "creatures you control get +1/+1 and have flying". `gains` is the verb for an ability.
    pub(super) fn changed(&self, what: &Ref, changes: &Modifications, gains: &str) -> String {
        if let [Modification::ControlledBy { who, .. }] = changes.0.as_slice() {
            let verb = if gains == "have" { "control" } else { "gain control of" };
            return format!("{} {}", self.does(who, verb), self.object(what));
        }
        if let [Modification::Board(rule)] = changes.0.as_slice()
            && rule.is_impersonal()
        {
            return self.said(rule);
        }
        let (subject, is_plural) = match what {
            Ref::Each { filter, .. } => (self.noun(filter, true), true),
            Ref::EachPlayer => ("players".into(), true),
            Ref::Opponent => ("your opponents".into(), true),
            Ref::Targeted(_) | Ref::It if self.object(what) == "them" => ("they".into(), true),
            Ref::Target { count, any_number, .. } => {
                (self.object(what), **count != Amount::Number(1) || *any_number)
            }
            _ => (self.object(what), *what == Ref::You),
        };
        format!("{subject} {}", self.predicates(changes, gains, is_plural))
    }

    pub(super) fn predicates(&self, changes: &Modifications, gains: &str, is_plural: bool) -> String {
        let (transformed, changes) = self.transformation(&changes.0, gains, is_plural);
        let both_gains = |a: &Modification, b: &Modification| {
            matches!((a, b), (Modification::Gains(_), Modification::Gains(_)))
        };
        let predicate = |run: &[Modification]| match &run[0] {
            Modification::Gains(_) => {
                format!("{gains} {}", listed(run.iter().map(|one| self.change(one, gains)), "and"))
            }
            change => self.change(change, gains),
        };
        let verbs = transformed.into_iter().chain(changes.chunk_by(both_gains).map(predicate));
        let text = listed(verbs.map(|verb| if is_plural { verb } else { third_person(&verb) }), "and");
        if is_plural {
            text.replace("its other", "their other").replace("its controller's", "their controllers'")
        } else {
            text
        }
    }

    /// New types together with the size and colours that come with them: "become a 2/2 blue Faerie
    /// creature". The other changes are returned as they are.
    fn transformation(
        &self,
        changes: &[Modification],
        gains: &str,
        is_plural: bool,
    ) -> (Option<String>, Vec<Modification>) {
        let (mut size, mut colors, mut kind, mut rest) = (None, None, None, Vec::new());
        for change in changes {
            match change {
                Modification::BaseSize(Amount::Number(power), Amount::Number(toughness)) => {
                    size = Some(format!("{power}/{toughness}"));
                }
                Modification::SetColors { colors: new, also: false } => colors = Some(color_words(*new)),
                Modification::AddTypes { types, .. } if kind.is_none() => kind = Some((types, BESIDES)),
                Modification::SetTypes { types, .. } if kind.is_none() => kind = Some((types, "")),
                _ => rest.push(change.clone()),
            }
        }
        let Some((types, besides)) = kind else { return (None, changes.to_vec()) };
        let noun = size.into_iter().chain(colors).chain([type_words(types)]).collect::<Vec<_>>().join(" ");
        let noun = if is_plural { super::nouns::plural(&noun) } else { with_article(&noun) };
        (Some(format!("{} {noun}{besides}", if gains == "have" { "are" } else { "become" })), rest)
    }

    /// A verb phrase in its plain form, or for an ability that is gained just the ability.
    fn change(&self, change: &Modification, gains: &str) -> String {
        let becomes = if gains == "have" { "are" } else { "become" };
        match change {
            Modification::Gains(ability) => self.granted(&ability.value),
            Modification::Boost(power, toughness) => format!("get {}", self.boost(power, toughness)),
            Modification::BaseSize(power, toughness) if power == toughness && !is_short(power) => {
                format!("have base power and toughness each equal to {}", self.amount(power))
            }
            Modification::BaseSize(power, toughness) => {
                format!("have base power and toughness {}/{}", self.amount(power), self.amount(toughness))
            }
            Modification::BasePower { amount, .. } => format!("have base power {}", self.amount(amount)),
            Modification::BaseToughness { amount, .. } => {
                format!("have base toughness {}", self.amount(amount))
            }
            Modification::Defined(hotcast_model::DefinedRule::Earns { designation }) => {
                let verb = if designation.called.is_had { "get" } else { "become" };
                format!("{verb} {} for the rest of the game", designation.called.phrase)
            }
            Modification::Rule(rule) => rule_text(*rule),
            Modification::CopyOf { what, except, keeps_ability } => {
                let changed = except.iter().map(|changes| self.predicates(&changes.value, "have", false));
                let all: Vec<String> =
                    changed.chain(keeps_ability.then(|| "has this ability".into())).collect();
                let except = when(!all.is_empty(), ", except it ");
                format!("{becomes} a copy of {}{except}{}", self.object(what), all.join(" and "))
            }
            Modification::LosesTypes { types } => {
                format!("are no longer {}", with_article(&type_words(types)))
            }
            Modification::Doubled { power, toughness } => {
                let halves = [(*power, "power"), (*toughness, "toughness")].into_iter().filter(|half| half.0);
                format!("have double {}", listed(halves.map(|half| half.1.to_owned()), "and"))
            }
            Modification::ControlledBy { who, .. } => format!("are controlled by {}", self.object(who)),
            Modification::AddTypes { types, .. } => {
                format!("{becomes} {}{BESIDES}", with_article(&type_words(types)))
            }
            Modification::SetTypes { types, .. } => format!("{becomes} {}", with_article(&type_words(types))),
            Modification::ChosenType { also, .. } => {
                format!("{becomes} the chosen type{}", when(*also, BESIDES))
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
            Modification::ChosenColor { also } => {
                format!("{becomes} the chosen color{}", when(*also, " in addition to its other colors"))
            }
            Modification::Loses { keyword, .. } => format!("lose {}", spaced(keyword.write())),
            Modification::LosesAllAbilities => "lose all abilities".into(),
            Modification::SwitchSize => "switch power and toughness".into(),
            Modification::CantAttackAt { defender, .. } => format!("can't attack {}", self.one(defender)),
            Modification::CantBlockAny { attacker: Filter::Not { filter } } if is_phrase(filter) => {
                format!("can block only {}", self.noun_or_creatures(filter))
            }
            Modification::CantBeBlockedBy { blocker: Filter::Not { filter } } if is_phrase(filter) => {
                format!("can't be blocked except by {}", self.noun_or_creatures(filter))
            }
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
                let (price, rest) = match amount {
                    Amount::Number(price) => (price.to_string(), String::new()),
                    _ => ("X".to_owned(), format!(" (where X is {})", self.amount(amount))),
                };
                format!("can't be attacked unless {{{price}}} is paid for each attacking creature{rest}")
            }
            Modification::Casting(CastRule::SpendsAs { mana, as_though, .. }) => {
                format!(
                    "may spend {} mana as though it were {}",
                    color_words(*mana),
                    listed(as_though.words(), "or")
                )
            }
            Modification::Board(BoardRule::CrewsWith { more, saddles, toughness }) => {
                let more = match more {
                    Amount::Number(0) => String::new(),
                    more => format!(" as though with {} more", self.amount(more)),
                };
                let (also, using) =
                    (when(*saddles, " and saddle Mounts"), if *toughness { "toughness" } else { "power" });
                format!("can crew Vehicles{also}{} {using}", if more.is_empty() { " using" } else { &more })
            }
            Modification::Board(BoardRule::KeepsAttached { what: Filter::Is(what) }) => {
                format!("keep {} attached despite that protection", self.object(what))
            }
            Modification::SeesTopCard => "may look at the top card of your library any time".into(),
            Modification::Casting(CastRule::CantCast { spell, .. }) => {
                format!("can't cast {}", self.noun_or(spell, true, "spell"))
            }
            Modification::Casting(CastRule::SpellsCost { spell, more, .. }) => {
                let is_less = matches!(more, Amount::Negative(_) | Amount::Number(..0));
                let (size, way) =
                    if is_less { (more.clone().negated(), "less") } else { (more.clone(), "more") };
                format!("pay {{{}}} {way} to cast {}", self.amount(&size), self.noun_or(spell, true, "spell"))
            }
            Modification::Casting(CastRule::ExtraLands { count, .. }) => {
                format!("may play {} each turn", self.several(count, "additional land", "additional lands"))
            }
            Modification::Casting(CastRule::KeepsMana { colors, .. }) => {
                format!("don't lose unspent {} mana", color_words(*colors))
            }
            Modification::Casting(rule) => self.cast_rule(rule),
            Modification::Native { name, .. } => format!("have “{}”", spaced(&name.value)),
            _ => self.said(change),
        }
    }

    fn noun_or_creatures(&self, filter: &Filter) -> String {
        self.noun(filter, true).replace("permanents", "creatures")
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
                _ if let Some((rate, _)) = self.rate(&size) => rate.to_string(),
                _ => "X".to_owned(),
            };
            if !matches!(size, Amount::Number(_) | Amount::X) {
                variable.get_or_insert(size);
            }
            format!("{}{shown}", if is_negative { '-' } else { '+' })
        });
        let meaning = match &variable {
            Some(amount) if let Some((_, each)) = self.rate(amount) => each,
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
            Duration::EndOfYourNextTurn => " until the end of your next turn".into(),
            Duration::Next { step, of: Ref::EachPlayer } => format!(" until the next {}", step_name(*step)),
            Duration::Next { step, of } => {
                format!(" until {} next {}", self.possessive(of), step_name(*step))
            }
            Duration::AfterEntering => " once on the battlefield".into(),
            Duration::Emblem => " for the rest of the game".into(),
            Duration::NoLonger { condition } => format!(" for as long as {}", self.condition(condition)),
            _ => format!(" until {}", spaced(until)),
        }
    }

    /// "two 1/1 white Soldier creature tokens with flying".
    pub(super) fn tokens(&self, count: &Amount, token: &Token) -> String {
        if let Some(name) = token.defined_as.as_ref().map(spaced) {
            return self.several(count, &format!("{name} token"), &format!("{name} tokens"));
        }
        let is_defined = token.abilities.iter().any(|ability| matches!(ability, Ability::DefinedSize { .. }));
        let size =
            token.size.filter(|_| !is_defined).map(|(power, toughness)| format!("{power}/{toughness} "));
        let size = size.unwrap_or_default();
        let kind = format!("{size}{} {} token", color_words(token.colors), type_words(&token.types));
        let mut rest = token.name.as_ref().map(|name| format!(" named {name}")).unwrap_or_default();
        if !token.abilities.is_empty() {
            rest += &format!(" with {}", listed(token.abilities.iter().map(|it| self.granted(it)), "and"));
        }
        self.several(count, &format!("{kind}{rest}"), &format!("{kind}s{rest}"))
    }

    /// A keyword as it is, and any other ability in quotes.
    pub(crate) fn granted(&self, ability: &Ability) -> String {
        let bearer =
            Writer { steps_taken: self.steps_taken.clone(), ..Writer::new(ability, &Face::default()) };
        let text = bearer.ability(ability);
        if is_plain_keyword(ability) || !text.ends_with('.') {
            text
        } else {
            format!("“{}”", capitalised(&text))
        }
    }
}

fn type_words(types: &TypeList) -> String {
    let (supertypes, own) = (types.types & Types::SUPERTYPES, types.types - Types::SUPERTYPES);
    let subtypes = types.subtypes.iter().map(ToString::to_string);
    supertypes.words().chain(subtypes).chain(own.words()).collect::<Vec<_>>().join(" ")
}

/// Whether the filter's opposite takes more than a `non`.
fn is_phrase(filter: &Filter) -> bool {
    matches!(filter, Filter::All(_) | Filter::Either(_) | Filter::With { .. })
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
