//! The ways to cast a card, the costs beyond the plain ones, and mana.

use super::{Writer, listed, sentence, spaced, when};
use hotcast_model::{
    Amount, CastAbility, CastEffect, CastFact, CastRule, CastTerm, Cost, CostPart, CounterKind, Face, Filter,
    KeywordName, ManaOutput, ManaType, Ref, Zone,
};

/// A cost as a verb phrase: "pay {1} and sacrifice a creature".
pub fn payment_text(cost: &Cost, face: &Face) -> String {
    Writer::of_face(face).payment(cost)
}

/// How a card is cast on these terms, with a space first: " without paying its mana cost".
pub fn terms_text(terms: &[&CastTerm], face: &Face) -> String {
    let terms: Vec<CastTerm> = terms.iter().map(|term| (*term).clone()).collect();
    Writer::of_face(face).terms(&terms)
}

pub(super) fn cast_with_text(name: &hotcast_model::Name) -> String {
    match name.as_str() {
        "additional" => "its additional cost was paid".into(),
        "evidence" => "evidence was collected".into(),
        "gift" => "the gift was promised".into(),
        "bargain" => "it was bargained".into(),
        "escape" => "it escaped".into(),
        _ => format!("it was cast with {}", spaced(name)),
    }
}

fn symbol(kind: &ManaType) -> String {
    format!("{{{}}}", kind.letter())
}

impl Writer {
    pub(super) fn terms(&self, terms: &[CastTerm]) -> String {
        let term = |term: &CastTerm| match term {
            CastTerm::Free => " without paying its mana cost".into(),
            CastTerm::Instead { cost } => {
                format!(" if you {} rather than pay its mana cost", self.of_spell().payment(cost))
            }
            CastTerm::Plus { cost } => format!(" if you also {}", self.of_spell().payment(cost)),
            CastTerm::Flash => " as though it had flash".into(),
            CastTerm::AsSorcery => " as a sorcery".into(),
            CastTerm::AnyMana => " with mana of any type".into(),
            CastTerm::AnyColor => " with mana of any color".into(),
            CastTerm::Only { spell } => format!(" as {}", self.one_or(spell, "spell")),
            CastTerm::OnlyIf { condition } => format!(" if {}", self.condition(condition)),
            CastTerm::AfterTurn { .. } => " on a later turn".into(),
            CastTerm::OnceEachTurn => " once each turn".into(),
            CastTerm::Once => ", for one card only".into(),
            CastTerm::ThenExile => ", and then exile it".into(),
            CastTerm::NotToGraveyard => ", and exile it if it would be put into a graveyard".into(),
            CastTerm::EntersAttacking => ", and it enters tapped and attacking".into(),
            CastTerm::Then { effect } => format!(", and if you do, {}", self.effect(&effect.0.value)),
            CastTerm::Spells | CastTerm::Lands | CastTerm::As { .. } | CastTerm::Copy => String::new(),
        };
        terms.iter().map(term).collect()
    }

    fn of_spell(&self) -> Writer {
        Writer { this: "that spell".into(), ..self.clone() }
    }

    pub(super) fn cast_ability(&self, ability: &CastAbility) -> String {
        sentence(&match ability {
            CastAbility::Castable { from, terms } => {
                let place =
                    if *from == Zone::EXILE { "exile".to_owned() } else { format!("your {}", from.name()) };
                format!("you may cast this card from {place}{}", self.terms(terms))
            }
            CastAbility::OptionalCost { name, cost, .. } if *cost == Cost::mana(Default::default()) => {
                format!("you may cast this spell with {}", spaced(name))
            }
            CastAbility::OptionalCost { cost, multi, .. } => {
                format!(
                    "as an additional cost to cast this spell, you may {}{}",
                    self.payment(cost),
                    when(*multi, " any number of times")
                )
            }
            CastAbility::ModeCost { mode, cost } => {
                format!("to choose mode {mode}, also {}", self.payment(cost))
            }
            CastAbility::EscalateCost { cost } => {
                format!("for each mode beyond the first, also {}", self.payment(cost))
            }
            CastAbility::MoreModes { count, condition, exactly } => {
                let count = if *count > 5 { "all".into() } else { self.count_word(&Amount::Number(*count)) };
                format!(
                    "if {}, {}choose {count} modes instead",
                    self.condition(condition),
                    when(!exactly, "you may ")
                )
            }
            CastAbility::Splice { onto, cost } => format!(
                "as you cast {}, you may reveal this card from your hand and {} to add its effects to that spell",
                self.one_or(onto, "spell"),
                self.payment(cost)
            ),
            CastAbility::AfterResolving { effect } => {
                format!("as this spell finishes resolving, {}", self.effect(&effect.0.value))
            }
            CastAbility::ForDecks => "this card has a deck-building ability".into(),
            CastAbility::Assist => "assist".into(),
            CastAbility::CantBeCopied => "this spell can't be copied".into(),
            CastAbility::CompanionIf { condition } => {
                format!("this card can be your companion if, before the game, {}", self.condition(condition))
            }
        })
    }

    pub(super) fn cast_effect(&self, effect: &CastEffect) -> String {
        match effect {
            CastEffect::Cast { what, terms } | CastEffect::Play { what, terms } => {
                let verb = if matches!(effect, CastEffect::Cast { .. }) { "cast" } else { "play" };
                format!(
                    "{verb} {}{}{}",
                    when(terms.contains(&CastTerm::Copy), "a copy of "),
                    self.object(what),
                    self.terms(terms)
                )
            }
            CastEffect::PayAny { cost, at_most } => {
                let limit = at_most.as_ref().map(|most| format!("up to {} times", self.count_word(most)));
                format!("{} {}", self.payment(cost), limit.as_deref().unwrap_or("any number of times"))
            }
            CastEffect::WhenSpent { effect } => {
                format!("when that mana is spent on a spell, {}", self.effect(&effect.0.value))
            }
            CastEffect::LastingMana { combat } => {
                format!("keep that mana until end of {}", if *combat { "combat" } else { "turn" })
            }
            CastEffect::CastFree { .. }
            | CastEffect::CastAlternative { .. }
            | CastEffect::PlayLand { .. }
            | CastEffect::SpecialAction
            | CastEffect::NoteManaSpent
            | CastEffect::ExileForetold { .. } => self.said(effect),
        }
    }

    pub(super) fn cast_rule(&self, rule: &CastRule) -> String {
        let spells = |filter| self.noun_or(filter, true, "spell");
        match rule {
            CastRule::SpendsAnyColor { only_for, any_type } => {
                let limit = only_for.as_ref().map(|uses| format!(" to {}", self.mana_uses(uses)));
                let any = if *any_type { "type" } else { "color" };
                format!("may spend mana as though it were mana of any {any}{}", limit.unwrap_or_default())
            }
            CastRule::CastsWithFlash { spell } => {
                format!("may cast {} as though they had flash", spells(spell))
            }
            CastRule::SpellsPay { spell, cost, targeting } => {
                let aim = targeting.as_ref().map(|target| format!(" that target {}", self.one(target)));
                let must = when(!matches!(cost.0[..], [CostPart::Reduced { .. }]), "must also ");
                format!(
                    "{must}{} to cast {}{}",
                    self.of_spell().payment(cost),
                    spells(spell),
                    aim.unwrap_or_default()
                )
            }
            CastRule::SpellsHave { spell, ability } => {
                format!("cast {} with “{}”", spells(spell), self.of_spell().ability(&ability.value))
            }
            CastRule::AbilitiesCost { source, more, keyword, keeps_one, mana, targeting } => {
                let is_less = matches!(more, Amount::Negative(_) | Amount::Number(..0));
                let (size, way) =
                    if is_less { (more.clone().negated(), "less") } else { (more.clone(), "more") };
                let kind = if let Some(KeywordName::Scripted(name)) = keyword {
                    spaced(name)
                } else if *mana {
                    "activated".into()
                } else {
                    "nonmana".into()
                };
                let aim = targeting
                    .as_ref()
                    .map(|target| format!(" that target {}", self.one(target)))
                    .unwrap_or_default();
                let (size, sources, floor) = (
                    self.amount(&size),
                    self.noun_or(source, true, "source"),
                    when(*keeps_one, ", but at least one mana,"),
                );
                format!("pay {{{size}}} {way}{floor} to activate {kind} abilities of {sources}{aim}")
            }
            CastRule::MayPlay { cards, terms } => {
                let verb = if terms.contains(&CastTerm::Spells) { "cast" } else { "play" };
                let cards = if let Filter::Is(what) = cards {
                    self.object(what)
                } else {
                    self.leaving().noun_or(cards, true, "card")
                };
                format!(
                    "may {verb} {cards}{}{}",
                    when(terms.contains(&CastTerm::Lands), " as a land"),
                    self.terms(terms)
                )
            }
            CastRule::MayCastFor { spell, terms } => {
                format!("may cast {}{}", self.one_or(spell, "spell"), self.terms(terms))
            }
            CastRule::SpendsAs { .. }
            | CastRule::CantCast { .. }
            | CastRule::CantActivateAbilities { .. }
            | CastRule::CastsAsSorcery
            | CastRule::CantPlayFrom { .. }
            | CastRule::SpellsCost { .. }
            | CastRule::SpellsCostAtLeast { .. }
            | CastRule::ExtraLands { .. }
            | CastRule::KeepsMana { .. }
            | CastRule::ActivatesWithHaste
            | CastRule::ActivatesAtAnyTime { .. }
            | CastRule::LoyaltyAtAnyTime => self.said(rule),
        }
    }

    /// What an `only_for` allows: "cast creature spells or activate abilities of creatures".
    pub(super) fn mana_uses(&self, uses: &Filter) -> String {
        let parts = if let Filter::Either(parts) = uses { &parts[..] } else { std::slice::from_ref(uses) };
        if parts.contains(&CastFact::SymbolsOnly.into()) {
            return "pay costs other than generic ones".into();
        }
        let other = |part: &Filter| match part {
            Filter::Casting(CastFact::AbilityOf { source }) => {
                Some(format!("activate abilities of {}", self.noun_or(source, true, "source")))
            }
            Filter::Casting(CastFact::CostOf { keyword }) => Some(format!("pay {} costs", spaced(keyword))),
            Filter::Casting(CastFact::OtherCosts) => Some("pay for anything but a spell".to_owned()),
            _ => None,
        };
        let spells: Vec<Filter> = parts.iter().filter(|part| other(part).is_none()).cloned().collect();
        let casting = (!spells.is_empty())
            .then(|| format!("cast {}", self.noun_or(&Filter::either(spells), true, "spell")));
        listed(casting.into_iter().chain(parts.iter().filter_map(other)), "or")
    }

    pub(super) fn mana_output(&self, mana: &ManaOutput) -> String {
        match mana {
            _ if *mana == ManaOutput::any_color() => "one mana of any color".into(),
            // There are 15 pairs of colours, and 35 triples.
            ManaOutput::OneOf(options) if matches!((options[0].len(), options.len()), (2, 15) | (3, 35)) => {
                let count = self.count_word(&Amount::Number(options[0].len() as i32));
                format!("{count} mana in any combination of colors")
            }
            ManaOutput::OneOf(options) => {
                listed(options.iter().map(|kinds| kinds.iter().map(symbol).collect()), "or")
            }
            ManaOutput::ChosenColor => "one mana of the chosen color".into(),
            ManaOutput::TypeProduced => "one mana of any type that it produced".into(),
            ManaOutput::NotedType => "one mana of the type last noted".into(),
            ManaOutput::OrChosenColor(kind) => format!("{} or one mana of the chosen color", symbol(kind)),
            ManaOutput::ColorAmong(filter) => {
                format!("one mana of any color among {}", self.several_of(filter))
            }
            ManaOutput::EachColorAmong(filter) => {
                format!("one mana of each color among {}", self.several_of(filter))
            }
            ManaOutput::ProducedBy(filter) => {
                format!("one mana of any type that {} could produce", self.one(filter))
            }
            ManaOutput::ColorProducedBy(filter) => {
                format!("one mana of any color that {} could produce", self.one(filter))
            }
            ManaOutput::Combination(kinds) => {
                format!("mana in any combination of {}", listed(kinds.iter().map(symbol), "and/or"))
            }
        }
    }

    fn several_of(&self, filter: &Filter) -> String {
        if let Filter::Is(what) = filter { self.object(what) } else { self.noun(filter, true) }
    }

    /// Whether the part is worded as mana is, with no verb.
    pub(super) fn is_bare(part: &CostPart) -> bool {
        matches!(part, CostPart::Mana(_) | CostPart::ManaCostOf { .. } | CostPart::Helped { .. })
            || matches!(part, CostPart::Times { cost, .. } if cost.0.first().is_some_and(Self::is_bare))
    }

    /// `None` for the plain parts.
    pub(super) fn rarer_cost(&self, part: &CostPart) -> Option<String> {
        let counters = |count: &Amount, kind: &CounterKind| {
            self.several(count, &format!("{} counter", kind.0), &format!("{} counters", kind.0))
        };
        let bare = |cost: &Cost| self.payment(cost).trim_start_matches("pay ").to_owned();
        let each = |times: &Amount| match self.rate(times) {
            _ if *times == Amount::Number(1) => String::new(),
            Some((1, each)) => each,
            _ => format!(" times {}", self.amount(times)),
        };
        Some(match part {
            CostPart::PutCounters { what, kind, count } => {
                format!("put {} on {}", counters(count, kind), self.own(what))
            }
            CostPart::TakeCounters { what, kind, count } => {
                format!("remove {} from {}", counters(count, kind), self.own(what))
            }
            CostPart::TakeACounter { what: Filter::Is(what), .. } => {
                format!("remove a counter from {}", self.object(what))
            }
            CostPart::TakeACounter { what, .. } => format!("remove a counter from {}", self.own(what)),
            CostPart::Put { what, to, count, bottom } => {
                let cards = self.leaving().some(count, what, "card");
                match (*to, bottom) {
                    (Zone::EXILE, _) => format!("exile {cards}"),
                    (Zone::LIBRARY, true) => format!("put {cards} on the bottom of its owner's library"),
                    (Zone::LIBRARY, false) => format!("put {cards} on top of its owner's library"),
                    _ => format!("put {cards} into its owner's {}", to.name()),
                }
            }
            CostPart::PayCounters { kind, count: Amount::Number(count @ 1..=8) }
                if kind.0.as_str() == "energy" =>
            {
                format!("pay {}", "{E}".repeat(*count as usize))
            }
            CostPart::PayCounters { kind, count } => format!("pay {}", counters(count, kind)),
            CostPart::Reveal { what: Filter::Card, count: Amount::Count { .. } } => "reveal your hand".into(),
            CostPart::Reveal { what: Filter::Is(Ref::This), .. } => "reveal this card".into(),
            CostPart::Reveal { what, count } => {
                format!("reveal {} from your hand", self.some(count, what, "card"))
            }
            CostPart::ExileEnough { what, total, at_least } => {
                let chosen = Writer { paid: "them".into(), ..self.clone() };
                format!(
                    "exile {} until {} is {} or more",
                    self.leaving().noun(what, true),
                    chosen.amount(total),
                    self.amount(at_least)
                )
            }
            CostPart::Times { cost, count } if Self::is_bare(part) => bare(cost) + &each(count),
            CostPart::Times { cost, count } => self.payment(cost) + &each(count),
            CostPart::Reduced { by, times: Amount::If { condition, then, otherwise } }
                if **otherwise == Amount::Number(0) =>
            {
                format!("pay {} less{} if {}", bare(by), each(then), self.condition(condition))
            }
            CostPart::Reduced { by, times } => format!("pay {} less{}", bare(by), each(times)),
            CostPart::Helped { cost, what } => {
                format!("{}, with help from your {}", bare(cost), self.noun(what, true))
            }
            CostPart::Doing { effect } => self.effect(&effect.0.value),
            CostPart::Either(ways) => listed(ways.iter().map(|way| self.payment(way)), "or"),
            CostPart::Name { .. }
            | CostPart::ManaCostOf { .. }
            | CostPart::LeastX { .. }
            | CostPart::ExactX { .. }
            | CostPart::UsesEachTurn { .. } => self.said(part),
            _ => return None,
        })
    }

    fn own(&self, what: &Filter) -> String {
        self.one(&Filter::all([what.clone(), Filter::Yours]))
    }
}
