//! Keywords about casting that one card gives to others.

use super::build::{THIS, gains, give, static_ability};
use super::nouns::Head;
use super::parser::{Parser, require};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, CastAbility, Cost, CostPart, Duration, Effect, Filter, Happening, Keywords, Ref, Zone,
};

impl Parser<'_> {
    /// A keyword that is given to cards, with the sentence that says what it costs.
    fn granted_way(&mut self, duration: bool) -> Option<(Ability, Option<Duration>)> {
        let name = self.word().to_owned();
        let keyword = |p: &mut Self| p.keyword().filter(|_| !p.peek(&format!(". the|its {name} cost")));
        if let Some(ability) = self.attempt(keyword).and_then(|mut abilities| abilities.pop()) {
            let until = if duration { Some(self.lasting()?) } else { None };
            return Some((ability, until));
        }
        self.skip(1);
        let until = if duration { Some(self.lasting()?) } else { None };
        self.need(&format!(". the|its {name} cost is equal to"))?;
        require(self.eat("its|their mana cost") || self.eat("that|the card|spell 's mana cost"))?;
        let less = self
            .after("reduced by", Self::mana)
            .map(|by| vec![CostPart::Reduced { by: Cost::mana(by), times: super::build::ONE }]);
        let more = less.or_else(|| self.after("plus", Self::plain_cost).map(|cost| cost.0));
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
        let cards = self.first_of(&[Self::targeted, Self::every, Self::definite])?;
        require(matches!(cards.sort.zone, Zone::GRAVEYARD | Zone::HAND) && !cards.sort.player)?;
        let (ability, until) = self.after("gain+", |p| p.granted_way(true))?;
        require(works_in(&ability, cards.sort.zone))?;
        Some(give(self.said.handle(&cards)?, vec![gains(ability)], until?))
    }

    /// "Each nonland card in your graveyard has escape...", "Instant spells you control have lifelink"
    pub fn cards_have_way(&mut self) -> Option<Vec<Ability>> {
        require(self.said.this.zone == Zone::BATTLEFIELD)?;
        let mut condition = self.leading_condition();
        let collective = self.eat("each");
        let noun = self.noun_for(collective)?;
        let (ability, _) = self.after("has|have", |p| p.granted_way(false))?;
        let works = match noun.head {
            Head::Card => {
                matches!(noun.sort.zone, Zone::GRAVEYARD | Zone::HAND) && works_in(&ability, noun.sort.zone)
            }
            Head::Spell => works_on_the_stack(&ability),
            Head::Permanent | Head::Source => false,
        };
        self.full_stop().filter(|()| {
            works && self.said.targets.is_empty() && super::lines::is_sound(&mut condition, false)
        })?;
        Some(vec![static_ability(Ref::each(noun.anywhere()), vec![gains(ability)], condition)])
    }

    /// A keyword that changes how a spell is paid for, or that triggers when it is cast.
    pub fn way_of_spell(&mut self) -> Option<Ability> {
        let (ability, _) = self.granted_way(false)?;
        let works = |part: &Ability| match part {
            Ability::Triggered(trigger) => {
                trigger.event == Happening::Cast { what: THIS, by: Filter::Anything, from: None }
            }
            _ => matches!(
                part,
                Ability::PayWith { .. }
                    | Ability::CostsLess { .. }
                    | Ability::AlternativeCost { from: Zone::HAND, .. }
                    | Ability::Casting(CastAbility::OptionalCost { .. })
            ),
        };
        matches!(&ability, Ability::Keyword(usage) if usage.abilities.iter().all(works)).then_some(ability)
    }
}

/// Whether all that the keyword does, it does from that zone, so that it works on a card that is given it there.
fn works_in(ability: &Ability, zone: Zone) -> bool {
    let works = |part: &Ability| match part {
        Ability::Activated(activated) => activated.zone == zone,
        Ability::AlternativeCost { from, .. } => *from == Zone::HAND || *from == zone,
        _ => matches!(
            part,
            Ability::PayWith { .. }
                | Ability::CostsLess { .. }
                | Ability::Casting(CastAbility::Castable { .. })
        ),
    };
    matches!(ability, Ability::Keyword(usage) if usage.abilities.iter().all(works))
}

fn works_on_the_stack(ability: &Ability) -> bool {
    match ability {
        Ability::Builtin(keyword) => {
            (Keywords::LIFELINK | Keywords::DEATHTOUCH | Keywords::WITHER).contains(*keyword)
        }
        Ability::Keyword(usage) => {
            matches!(usage.abilities[..], [Ability::Casting(CastAbility::AfterResolving { .. })])
        }
        _ => false,
    }
}
