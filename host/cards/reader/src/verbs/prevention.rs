//! Preventing and redirecting damage (rule 615).

use crate::parser::{Parser, require};
use hotcast_model::{Amount, Duration, Edit, Effect, Filter, Happening, Ref};

/// "all combat damage that would be dealt to you this turn"
struct Damage {
    events: Vec<Happening>,
    points: Option<Amount>,
    until: Option<Duration>,
}

impl Parser<'_> {
    fn party_to_damage(&mut self) -> Option<Filter> {
        let party = |p: &mut Self| {
            let each = p.attempt(|p| crate::build::filter_of(p.every()?.reference));
            each.or_else(|| p.participant().map(|(filter, _)| filter))
        };
        self.list("and|and/or", party).map(Filter::either)
    }

    fn described_damage(&mut self) -> Option<Damage> {
        let points = if self.eat("all") { None } else { Some(self.after("the next", Self::number)?) };
        let (combat, noncombat) = self.damage_kind()?;
        let (mut source, mut to, mut until, mut both_ways) = (None, None, None, false);
        if !self.eat("that would be dealt") {
            self.eat("that");
            source = Some(self.party_to_damage().filter(|_| self.eat("would deal"))?);
        }
        loop {
            if to.is_none() && self.eat("to and dealt by") {
                (to, both_ways) = (Some(self.party_to_damage()?), true);
            } else if to.is_none() && self.eat("to") {
                to = Some(self.party_to_damage()?);
            } else if source.is_none() && self.eat("by") {
                source = Some(self.party_to_damage()?);
            } else if let Some(duration) = until.is_none().then(|| self.duration()).flatten() {
                until = Some(duration);
            } else {
                break;
            }
        }
        // A shield of points is one for each thing shielded (rule 615.7).
        require(points.is_none() || matches!(to, Some(Filter::Is(_))))?;
        let event = |source: Option<Filter>, to| Happening::DealsDamage {
            source: source.unwrap_or(Filter::Anything),
            to,
            combat,
            noncombat,
        };
        let outgoing = both_ways.then(|| event(to.clone(), None));
        let events = [event(source, to)].into_iter().chain(outgoing).collect();
        Some(Damage { events, points, until: until.or_else(|| self.said.scope.duration.clone()) })
    }

    fn shields(&mut self, damage: Damage, instead: Effect) -> Option<Effect> {
        let (points, until) = (damage.points, damage.until?);
        let shield = |event| Effect::Shield {
            event,
            instead: instead.clone().into(),
            points: points.clone(),
            until: until.clone(),
            once: false,
        };
        Some(Effect::sequence(damage.events.into_iter().map(shield)))
    }

    pub(super) fn prevent(&mut self) -> Option<Effect> {
        let damage = self.after("prevent", Self::described_damage)?;
        self.shields(damage, Effect::Replacing(Edit::Prevent { amount: None }))
    }

    fn redirection(&mut self) -> Option<(Damage, Effect)> {
        let damage = self.described_damage().filter(|damage| damage.points.is_none())?;
        self.need("is dealt to")?;
        let to: Ref = self.attempt(Self::player).or_else(|| self.known_object())?;
        self.need("instead")?;
        Some((damage, Effect::Replacing(Edit::Redirect { to })))
    }

    pub(super) fn redirect(&mut self) -> Option<Effect> {
        let (damage, instead) = self.redirection()?;
        self.shields(damage, instead)
    }

    /// The same as a static ability: each event with what happens instead.
    pub fn standing_prevention(&mut self) -> Option<Vec<(Happening, Effect)>> {
        let prevention = self
            .after("prevent", Self::described_damage)
            .map(|damage| (damage, Effect::Replacing(Edit::Prevent { amount: None })));
        let (damage, instead) = prevention.or_else(|| self.redirection())?;
        require(damage.points.is_none() && damage.until.is_none())?;
        Some(damage.events.into_iter().map(|event| (event, instead.clone())).collect())
    }
}
