//! Keywords about casting that one card gives to others.

use super::build::{gains, give};
use super::nouns::Head;
use super::parser::{Parser, require};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, CastAbility, CastRule, Cost, CostPart, Duration, Effect, Modification, Ref, Zone,
};

impl Parser<'_> {
    /// A keyword that is given to cards, with the sentence that says what it costs.
    fn granted_way(&mut self, duration: bool) -> Option<(Ability, Option<Duration>)> {
        let name = self.word().to_owned();
        if let Some(ability) = self.attempt(Self::keyword).and_then(|mut abilities| abilities.pop()) {
            let until = if duration { Some(self.lasting()?) } else { None };
            return Some((ability, until));
        }
        self.skip(1);
        let until = if duration { Some(self.lasting()?) } else { None };
        self.need(&format!(". the|its {name} cost is equal to"))?;
        require(self.eat("its|their mana cost") || self.eat("that|the card|spell 's mana cost"))?;
        let more = self.after("plus", Self::plain_cost).map(|cost| cost.0);
        let cost = Cost(
            std::iter::once(CostPart::ManaCostOf { of: Ref::This })
                .chain(more.into_iter().flatten())
                .collect(),
        );
        Some((self.scripted(&name, vec![cost.write()])?, until))
    }

    /// "target instant card in your graveyard gains flashback until end of turn. The flashback cost is..."
    pub fn gains_way(&mut self) -> Option<Effect> {
        require(self.rest_of_sentence().any(|word| matches!(word, "gain" | "gains")))?;
        let cards = self
            .first_of(&[Self::targeted, Self::every])
            .filter(|cards| cards.sort.zone == Zone::GRAVEYARD)?;
        let (ability, until) = self.after("gain+", |p| p.granted_way(true))?;
        require(is_about_casting(&ability))?;
        Some(give(cards.reference, vec![gains(ability)], until?))
    }

    /// "Each nonland card in your graveyard has escape...", "Artifact spells you cast have convoke"
    pub fn cards_have_way(&mut self) -> Option<(Ref, Modification)> {
        let collective = self.eat("each");
        let noun = self.noun_for(collective)?;
        if noun.head == Head::Spell && self.eat("you cast") {
            let origin = self.attempt(Self::cast_origin);
            let ability = self.after("has|have", Self::passive_way)?.into();
            let spell = hotcast_model::Filter::all([noun.filter].into_iter().chain(origin));
            return Some((Ref::You, CastRule::SpellsHave { spell, ability }.into()));
        }
        let (ability, _) = self.after("has|have", |p| p.granted_way(false))?;
        require(is_about_casting(&ability) && noun.sort.zone == Zone::GRAVEYARD)?;
        Some((Ref::each(noun.anywhere()), gains(ability)))
    }

    /// A keyword that only changes how a spell is paid for.
    pub fn passive_way(&mut self) -> Option<Ability> {
        let (ability, _) = self.granted_way(false)?;
        let is_passive = |part: &Ability| {
            matches!(
                part,
                Ability::PayWith { .. }
                    | Ability::CostsLess { .. }
                    | Ability::AlternativeCost { from: Zone::HAND, .. }
            )
        };
        matches!(&ability, Ability::Keyword(usage) if usage.abilities.iter().all(is_passive))
            .then_some(ability)
    }
}

/// Whether the keyword only says how its card is cast, so that it works on a card that is given it.
fn is_about_casting(ability: &Ability) -> bool {
    let is_rule = |part: &Ability| {
        matches!(
            part,
            Ability::PayWith { .. }
                | Ability::CostsLess { .. }
                | Ability::AlternativeCost { .. }
                | Ability::Casting(CastAbility::Castable { .. })
        )
    };
    matches!(ability, Ability::Keyword(usage) if usage.abilities.iter().all(is_rule))
}
