//! Abilities and costs.

use super::events::step_name;
use super::{Writer, capitalised, listed, sentence, spaced, when};
use hotcast_model::syntax::{Context, Node, Shape, Term};
use hotcast_model::{
    Ability, Activated, Amount, Condition, Cost, CostPart, Edit, Effect, Filter, Happening, KeywordUse,
    Keywords, Reaction, Ref, Static, Zone,
};
use std::collections::BTreeMap;

/// Whether a keyword is only a script's shorthand, so that players need what it stands for.
pub(super) fn is_spelt_out(usage: &KeywordUse) -> bool {
    let is_plain = |term: &Term| match &term.shape {
        Shape::Word(word, arguments) => arguments.is_empty() && word.starts_with(char::is_uppercase),
        shape => matches!(shape, Shape::Number(_) | Shape::Symbols(_) | Shape::Text(_)),
    };
    if let Some(wording) = &usage.wording {
        let is_shown = |term: &&Term| wording.contains(&term.to_string());
        return !usage.arguments.iter().filter(is_shown).all(is_plain);
    }
    let name = usage.name.as_str();
    let is_shorthand = name.contains('_')
        && ![
            "level_up",
            "umbra_armor",
            "job_select",
            "start_your_engines",
            "cumulative_upkeep",
            "battle_cry",
            "living_weapon",
            "jump_start",
            "web_slinging",
        ]
        .contains(&name);
    is_shorthand || !(usage.arguments.iter().all(is_plain) || cost_of(usage).is_some())
}

/// Its one argument, if that is a cost of more than mana.
fn cost_of(usage: &KeywordUse) -> Option<Cost> {
    let [argument] = &usage.arguments[..] else { return None };
    let cost = Cost::read(argument, &Context::new(&BTreeMap::new())).ok()?;
    cost.0.iter().any(|part| !matches!(part, CostPart::Mana(_) | CostPart::Loyalty(_))).then_some(cost)
}

impl Writer {
    /// A keyword is in lower case with no stop; anything else is whole sentences.
    pub(super) fn ability(&self, ability: &Ability) -> String {
        match ability {
            Ability::Builtin(Keywords::UNCOUNTERABLE) => "This spell can't be countered.".into(),
            Ability::Builtin(keyword) => spaced(keyword.write()),
            Ability::Keyword(usage) if is_spelt_out(usage) => {
                let inner = |ability: &Ability| sentence(&self.of(ability).ability(ability));
                usage.abilities.iter().map(inner).collect::<Vec<_>>().join(" ")
            }
            Ability::Keyword(KeywordUse { wording: Some(wording), .. }) => wording.replace('"', ""),
            Ability::Keyword(usage) if let Some(cost) = cost_of(usage) => {
                format!("{}—{}.", spaced(&usage.name), self.cost(&cost))
            }
            Ability::Keyword(usage) => {
                let arguments: Vec<String> = usage.arguments.iter().map(ToString::to_string).collect();
                format!("{} {}", spaced(&usage.name), arguments.join("—")).trim_end().to_owned()
            }
            Ability::Spell(effect) => self.sentences(effect),
            Ability::Activated(ability) => self.activated(ability),
            Ability::Triggered(reaction) if let Some(plain) = super::events::without_once(reaction) => {
                self.ability(&Ability::Triggered(plain)) + " Do this only once each turn."
            }
            Ability::Triggered(Reaction { event, condition, once_each_turn, effect, zone, .. }) => {
                let proviso =
                    condition.as_ref().map(|condition| format!("if {}, ", self.condition(condition)));
                let text = self.after(event).effect(effect);
                let text = format!(
                    "{}{}, {}{text}",
                    self.trigger(event, false),
                    self.while_in(*zone, condition),
                    proviso.unwrap_or_default()
                );
                sentence(&text) + when(*once_each_turn, " This ability triggers only once each turn.")
            }
            Ability::Replacement(Reaction {
                event: Happening::Enters { what, .. },
                condition,
                effect,
                ..
            }) => self.entering(what, condition.as_ref(), effect),
            Ability::Replacement(Reaction {
                event: Happening::Beginning { step, of },
                condition: None,
                effect: Effect::Replacing(Edit::Skip),
                ..
            }) => sentence(&match of {
                Filter::Is(Ref::You) => format!("skip your {}", step_name(*step)),
                _ => format!("each {} skips their {}", self.noun_or(of, false, "player"), step_name(*step)),
            }),
            Ability::Replacement(Reaction {
                event: Happening::Prevented { damage },
                condition: None,
                ..
            }) => sentence(&self.unpreventable(damage)),
            Ability::Replacement(Reaction { event, condition, effect, zone: Zone::BATTLEFIELD, .. })
                if let Some(text) = self.prevention(event, effect, None, "") =>
            {
                let proviso = condition.as_ref().map(|it| format!("as long as {}, ", self.condition(it)));
                sentence(&(proviso.unwrap_or_default() + &text))
            }
            Ability::Replacement(Reaction { event, condition, effect, zone, .. }) => {
                let proviso =
                    condition.as_ref().map(|condition| format!(" and {}", self.condition(condition)));
                let text = self.after(event).instead(effect);
                sentence(&format!(
                    "if {}{}{}, {text}",
                    self.would(event),
                    self.while_in(*zone, condition),
                    proviso.unwrap_or_default()
                ))
            }
            Ability::Static(Static { affects, condition, changes, zone, .. }) => {
                let proviso =
                    condition.as_ref().map(|condition| format!(" as long as {}", self.condition(condition)));
                let text = self.changed(affects, &changes.value, "have");
                sentence(&format!("{text}{}{}", proviso.unwrap_or_default(), self.while_in(*zone, condition)))
            }
            _ => self.passive(ability),
        }
    }

    /// Nothing, if the condition says so already.
    fn while_in(&self, zone: Zone, condition: &Option<Condition>) -> String {
        let is_there = Condition::Is { what: Ref::This, filter: Filter::In { zone } };
        match zone {
            _ if condition.any_node(|part: &Condition| *part == is_there) => String::new(),
            Zone::BATTLEFIELD | Zone::NOWHERE | Zone::STACK => String::new(),
            Zone::EXILE => format!(" while {} is in exile", self.this),
            _ => format!(" while {} is in your {}", self.this, zone.name()),
        }
    }

    fn activated(&self, ability: &Activated) -> String {
        let for_anyone = ability.condition == Some(Condition::AnyPlayer);
        let condition = ability.condition.as_ref().filter(|_| !for_anyone);
        let is_discarded =
            |part: &CostPart| matches!(part, CostPart::Discard { what: Filter::Is(Ref::This), .. });
        let limits = [
            (ability.zone == Zone::GRAVEYARD).then(|| "from your graveyard".to_owned()),
            (ability.zone == Zone::OUTSIDE).then(|| "from outside the game".to_owned()),
            (ability.zone == Zone::HAND && !ability.cost.0.iter().any(is_discarded))
                .then(|| "from your hand".to_owned()),
            ability.as_sorcery.then(|| "as a sorcery".to_owned()),
            condition.map(|condition| format!("if {}", self.condition(condition))),
            ability.as_instant.then(|| "as an instant".to_owned()),
            ability.kind.as_ref().map(|kind| format!("as its {} ability", kind.as_str().replace('_', "-"))),
            ability.once.then(|| "once".to_owned()),
            ability.once_each_turn.then(|| "once each turn".to_owned()),
        ];
        let limits = listed(limits.into_iter().flatten(), "and only");
        let limits = if limits.is_empty() { limits } else { format!(" Activate only {limits}.") };
        let anyone = when(for_anyone, " Any player may activate this ability.");
        let (discounts, cost): (Vec<_>, _) =
            ability.cost.0.iter().cloned().partition(|part| matches!(part, CostPart::Reduced { .. }));
        let discount = |part| {
            self.cost_part(part).replacen("pay", " This ability costs", 1).replacen(
                " less",
                " less to activate",
                1,
            ) + "."
        };
        let discounts: String = discounts.iter().map(discount).collect();
        format!("{}: {}{discounts}{limits}{anyone}", self.cost(&Cost(cost)), self.sentences(&ability.effect))
    }

    fn passive(&self, ability: &Ability) -> String {
        match ability {
            Ability::Enchant { what, .. } => format!("enchant {}", self.noun(what, false)),
            Ability::Protection { from, .. } => {
                let things = self.noun(from, true);
                let quality = things.strip_suffix(" permanents").or(things.strip_prefix("permanents of "));
                format!(
                    "protection from {}",
                    quality.unwrap_or(if *from == Filter::Anything { "everything" } else { &things })
                )
            }
            Ability::Landwalk { land, .. } => format!("{}walk", self.noun(land, false).to_lowercase()),
            Ability::DefinedSize { power, toughness, .. } if power == toughness => {
                let amount = power.as_ref().map(|amount| self.amount(amount)).unwrap_or_default();
                sentence(&format!(
                    "{} power and toughness are each equal to {amount}",
                    self.possessive(&Ref::This)
                ))
            }
            Ability::DefinedSize { power, toughness, .. } => {
                let half = |(name, amount): (&str, &Option<Amount>)| {
                    Some(format!("{name} is equal to {}", self.amount(amount.as_ref()?)))
                };
                let halves = [("power", power), ("toughness", toughness)].into_iter().filter_map(half);
                sentence(&format!("{} {}", self.possessive(&Ref::This), listed(halves, "and its")))
            }
            Ability::Morph { cost, .. } => format!("morph {}", self.cost(cost)),
            Ability::Kicker { cost, multi, .. } => {
                format!("{}kicker {}", when(*multi, "multi"), self.cost(cost))
            }
            Ability::Buyback { cost, .. } => format!("buyback {}", self.cost(cost)),
            Ability::FreeWithFlash => {
                "You may cast this spell as though it had flash, without paying its mana cost.".into()
            }
            Ability::Casting(ability) => self.cast_ability(ability),
            Ability::AdditionalCost { cost } if matches!(cost.0[..], [CostPart::Reduced { .. }]) => {
                format!("To cast this spell, {}.", self.payment(cost))
            }
            Ability::AdditionalCost { cost, .. } => {
                format!("As an additional cost to cast this spell, {}.", self.payment(cost))
            }
            Ability::AlternativeCost { cost, condition, from, then_exile, terms } => {
                let proviso =
                    condition.as_ref().map(|condition| format!("if {}, ", self.condition(condition)));
                let offer = match *from {
                    Zone::GRAVEYARD => "to cast this card from your graveyard",
                    Zone::EXILE => "to cast this card from exile",
                    _ => "rather than pay this spell's mana cost",
                };
                let text = format!("{}you may {} {offer}", proviso.unwrap_or_default(), self.payment(cost));
                sentence(&(text + &self.terms(terms))) + when(*then_exile, " Then exile it.")
            }
            Ability::CostsLess { amount } if let Some((rate, each)) = self.rate(amount) => {
                format!("This spell costs {{{rate}}} less to cast{each}.")
            }
            Ability::CostsLess { amount: Amount::If { condition, then, otherwise } }
                if let (Amount::Number(less), Amount::Number(0)) = (&**then, &**otherwise) =>
            {
                format!("This spell costs {{{less}}} less to cast if {}.", self.condition(condition))
            }
            Ability::CostsLess { amount, .. } => {
                format!("This spell costs {{X}} less to cast, where X is {}.", self.amount(amount))
            }
            Ability::PayWith { what, .. } => {
                format!("Your {} can help pay for this spell.", self.noun(what, true))
            }
            Ability::CastOnlyIf { condition, .. } => {
                format!("Cast this spell only if {}.", self.condition(condition))
            }
            Ability::SpendOnly { from } if *from == Filter::Anything.negated() => {
                "You can't spend mana to cast this spell.".into()
            }
            Ability::SpendOnly { from, .. } => {
                format!("Spend only mana from {} to cast this spell.", self.noun(from, true))
            }
            Ability::Board(word) => self.board_ability(word),
            Ability::Faces(word) => self.face_ability(word),
            Ability::Hook { name, .. } => sentence(&spaced(&name.value)),
            _ => self.said(ability),
        }
    }

    /// As it stands before a colon: "{1}, {T}, Sacrifice a creature".
    pub(super) fn cost(&self, cost: &Cost) -> String {
        cost.stated()
            .into_iter()
            .map(|part| capitalised(&self.cost_part(part)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// As a verb phrase: "pay {1} and sacrifice a creature".
    pub(super) fn payment(&self, cost: &Cost) -> String {
        let part = |part: &CostPart| format!("{}{}", when(Self::is_bare(part), "pay "), self.cost_part(part));
        listed(cost.stated().into_iter().map(part).filter(|text| !text.is_empty()), "and")
            .replace("} and pay ", "} and ")
    }

    fn cost_part(&self, part: &CostPart) -> String {
        let counters = |count: &Amount, kind: &hotcast_model::CounterKind| {
            self.several(count, &format!("{} counter", kind.0), &format!("{} counters", kind.0))
        };
        match part {
            CostPart::Life { amount, .. } => format!("pay {}", self.much(amount, "life")),
            CostPart::Sacrifice { what, count, .. } => {
                format!("sacrifice {}", self.some(count, what, "permanent"))
            }
            CostPart::Discard { what, count, random, .. } => {
                format!("discard {}{}", self.some(count, what, "card"), when(*random, " at random"))
            }
            CostPart::Exile { what, count, .. } => {
                format!("exile {}", self.leaving().some(count, what, "permanent"))
            }
            CostPart::Tap { what, count, .. } => {
                let is_said = what.any_node(|part: &Filter| *part == Filter::Untapped);
                let state = if is_said { Filter::Anything } else { Filter::Untapped };
                format!(
                    "tap {}",
                    self.some(count, &Filter::all([state, what.clone(), Filter::Yours]), "permanent")
                )
            }
            CostPart::TapPower { what, power, .. } => {
                format!("tap {} with total power {} or more", self.noun(what, true), self.amount(power))
            }
            CostPart::ReturnToHand { what, count, .. } => {
                let whose = if *count == Amount::Number(1) { "its" } else { "their" };
                format!("return {} to {whose} owner's hand", self.some(count, what, "permanent"))
            }
            CostPart::Unattach { what, .. } => format!("unattach {}", self.one(what)),
            CostPart::RemoveCounters { kind, count, .. } => {
                format!("remove {} from {}", counters(count, kind), self.this)
            }
            CostPart::AddCounters { kind, count, .. } => {
                format!("put {} on {}", counters(count, kind), self.this)
            }
            CostPart::Loyalty(_) => spaced(part).replace('x', "X").replace('-', "−"),
            _ => self.rarer_cost(part).unwrap_or_else(|| spaced(part).replace('x', "X")),
        }
    }
}
