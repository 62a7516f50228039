//! Static abilities that aren't a subject with its predicates, and sentences that qualify the one before.

use super::build::{both, filter_of, gains, held_by, not, static_ability, uses};
use super::discourse::Sort;
use super::lines::is_sound;
use super::nouns::Head;
use super::parser::{Parser, require};
use super::prohibitions::{Standing, one};
use hotcast_model::{
    Ability, BoardRef, BoardRule, CastRule, Condition, Filter, Modification, Ref, Rules, Static, Types, Zone,
};

/// The last ability, if it is about one object and so has one condition for all that it does.
fn single(abilities: &mut [Ability]) -> Option<&mut Static> {
    let Ability::Static(last) = abilities.last_mut()? else { return None };
    matches!(last.affects, Ref::This | Ref::Attached).then_some(last)
}

fn is_characteristic(change: &Modification) -> bool {
    use Modification::*;
    matches!(
        change,
        AddTypes { .. }
            | SetTypes { .. }
            | ChosenType { .. }
            | AllCreatureTypes
            | SetColors { .. }
            | ChosenColor { .. }
    )
}

impl Parser<'_> {
    /// A sentence that adds to `abilities`, or limits the last of them.
    pub fn static_rider(&mut self, abilities: &mut Vec<Ability>) -> Option<()> {
        if self.eat("otherwise ,") {
            let condition = not(single(abilities)?.condition.clone()?);
            for mut other in self.first_of(&[Self::continuous, Self::replacement])? {
                match &mut other {
                    Ability::Static(Static { condition: own @ None, .. }) => *own = Some(condition.clone()),
                    Ability::Replacement(reaction) => {
                        reaction.condition = both(reaction.condition.take(), Some(condition.clone()))
                    }
                    _ => return None,
                }
                abilities.push(other);
            }
        } else if self.eat("this effect doesn't remove") {
            let what = if self.eat("~") { super::build::THIS } else { self.aside(Self::noun)?.filter };
            self.eat("that are already attached to it");
            let changes = &mut single(abilities)?.changes.value.0;
            require(changes.iter().any(|it| matches!(it, Modification::Gains(gift) if matches!(*gift.value, Ability::Protection { .. }))))?;
            // In an ability that it has been given, "you" would be the enchanted permanent's controller.
            require(!changes.iter().any(|it| matches!(it, Modification::Gains(gift) if uses(&mut (*gift.value).clone(), &Filter::Yours))))?;
            changes.push(BoardRule::KeepsAttached { what }.into());
        } else if self.eat("the same is true for") {
            let Ability::Static(mut more) = abilities.last()?.clone() else { return None };
            require(more.changes.value.0.iter().all(is_characteristic))?;
            more.affects = self.things_anywhere()?;
            abilities.push(Ability::Static(more));
        } else {
            let leading = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
            let to = self.plain_subject()?;
            let changes =
                self.predicate(self.said.this).filter(|it| matches!(it[..], [Modification::Boost(..)]))?;
            self.need("instead")?;
            let mut condition = leading.or_else(|| self.after("as long as", Self::condition))?;
            let usual = single(abilities).filter(|it| it.affects == to && it.condition.is_none())?;
            require(
                matches!(usual.changes.value.0[..], [Modification::Boost(..)])
                    && is_sound(&mut condition, false),
            )?;
            usual.condition = Some(not(condition.clone()));
            abilities.push(static_ability(to, changes, Some(condition)));
        }
        self.full_stop()
    }

    /// "creature spells you control and creature cards you own that aren't on the battlefield"
    fn things_anywhere(&mut self) -> Option<Ref> {
        let elsewhere = [Zone::LIBRARY, Zone::HAND, Zone::GRAVEYARD, Zone::EXILE, Zone::STACK, Zone::OUTSIDE]
            .map(|zone| Filter::In { zone });
        let parts = self.list("and", |p| {
            let noun = p.aside(Self::noun).filter(|noun| noun.sort.plural)?;
            let is_away = noun.head == Head::Card && p.eat("that are not on the battlefield");
            Some(Ref::each(if is_away {
                Filter::all([noun.anywhere(), Filter::either(elsewhere.clone())])
            } else {
                noun.located()?
            }))
        })?;
        (parts.len() > 1).then_some(Ref::Both(parts))
    }

    /// "Skeletons you control and other Zombies you control get +1/+1": each is other than this object.
    pub fn several_subjects(&mut self) -> Option<(Ref, Vec<Modification>)> {
        let subjects = self.things_anywhere()?;
        let changes = self.predicates(Sort::object(Types::empty(), Zone::BATTLEFIELD))?;
        let is_away =
            super::build::has_own(&mut subjects.clone(), |it| matches!(it, Filter::Card | Filter::Spell));
        (!is_away || changes.iter().all(is_characteristic)).then_some((subjects, changes))
    }

    /// "This creature gets +0/+2 as long as you control a Plains, has flying as long as ..."
    pub fn conditional_predicates(&mut self) -> Option<Vec<Ability>> {
        let subject = self.subject_object()?;
        let to = self.on_battlefield(&subject).filter(|it| matches!(it, Ref::This | Ref::Attached))?;
        let parts = self.list("and", |p| {
            let bare = |p: &mut Self| Some(p.granted(subject.sort)?.into_iter().map(gains).collect());
            let changes = p.attempt(|p| p.predicates(subject.sort)).or_else(|| bare(p))?;
            let mut condition =
                p.after("as long as", Self::condition).or_else(|| p.after("if", Self::condition))?;
            is_sound(&mut condition, false).then(|| static_ability(to.clone(), changes, Some(condition)))
        })?;
        (parts.len() > 1).then_some(parts)
    }

    /// "As long as this creature is paired with another creature, both creatures have flying." (rule 702.95)
    pub fn paired_creatures(&mut self) -> Option<Vec<Ability>> {
        self.need("as long as ~ is paired with another creature ,")?;
        require(self.eat("both creatures") || self.eat("each of those creatures"))?;
        let changes = self.predicates(self.said.this)?;
        let partner = Ref::from(BoardRef::PartnerOf { of: Box::new(Ref::This) });
        let is_paired = Condition::Exists { filter: Filter::Is(partner.clone()) };
        Some(vec![static_ability(Ref::Both(vec![Ref::This, partner]), changes, Some(is_paired))])
    }

    /// "Creatures with less power can't block it", where "it" is no such creature.
    pub fn blocking_ban(&mut self) -> Option<Standing> {
        let mut blocker = self.noun().filter(|noun| noun.sort.plural)?.located()?;
        require(uses(&mut blocker, &Ref::This) && self.eat("can't block it"))?;
        one(Ref::This, Modification::CantBeBlockedBy { blocker })
    }

    /// "You may have this creature assign its combat damage as though it weren't blocked."
    pub fn may_assign_as_unblocked(&mut self) -> Option<Standing> {
        let who = if let Some(noun) = self.after("for each", |p| p.noun_for(true)) {
            require(
                uses(&mut noun.filter.clone(), &Filter::Yours) && self.eat(", you may have that creature"),
            )?;
            Ref::each(noun.located()?)
        } else if self.eat("you may have") {
            self.this().filter(|it| it.reference == Ref::This)?.reference
        } else {
            self.attached().filter(|_| self.eat("'s controller may have it"))?.reference
        };
        self.need("assign its combat damage as though it were|weren't not? blocked")?;
        one(who, BoardRule::AssignsAsUnblocked { optional: true })
    }

    pub fn rarer_standing_rule(&mut self) -> Option<Standing> {
        self.first_of(&[
            Self::casting_ban,
            Self::rule_of_life,
            Self::rule_of_sight,
            Self::legend_exemption,
            Self::rule_of_blocking,
            Self::ban_for_controllers,
            |p| {
                let what = p.after("damage is not removed from", Self::plain_subject)?;
                p.need("during cleanup steps").and_then(|()| one(what, BoardRule::KeepsDamage))
            },
        ])
    }

    /// "Creature spells can't be cast", "Players can cast spells only during their own turns"
    fn casting_ban(&mut self) -> Option<Standing> {
        if self.eat("players can cast spells only during their own turns") {
            let waiting = Filter::all([Filter::Player, Filter::Is(Ref::ActivePlayer).negated()]);
            return one(Ref::each(waiting), CastRule::CantCast { spell: Filter::Anything });
        }
        let noun = self.noun().filter(|noun| noun.head == Head::Spell && noun.sort.plural)?;
        self.need("can't be cast")?;
        one(Ref::EachPlayer, CastRule::CantCast { spell: noun.filter })
    }

    fn rule_of_life(&mut self) -> Option<Standing> {
        if let Some(least) = self.after("damage that would reduce your life total to less than", Self::number)
        {
            require(self.after("reduces it to", Self::number)? == least && self.eat("instead"))?;
            return one(Ref::You, BoardRule::LifeFloor { least });
        }
        let who = self.players_possessive().filter(|_| self.eat("life total can't change"))?;
        Some(vec![(who, vec![Modification::Rule(Rules::CANT_GAIN_LIFE), BoardRule::CantLoseLife.into()])])
    }

    /// "Your opponents play with their hands revealed", "You may look at face-down creatures any time"
    fn rule_of_sight(&mut self) -> Option<Standing> {
        if self.eat("you may look at") {
            let top = self.eat("the top card of your library and at").then_some(Modification::SeesTopCard);
            let mut what = self.noun().filter(|noun| noun.sort.plural)?.located()?;
            require(self.eat("any time") || (top.is_none() && uses(&mut what, &Ref::Exiled)))?;
            return Some(vec![(
                Ref::You,
                top.into_iter().chain([BoardRule::Sees { what }.into()]).collect(),
            )]);
        }
        let who = if self.peek("play") { Ref::You } else { self.players()? };
        self.need("play+ with your|their hand+ revealed")?;
        let what = Filter::all([Filter::Card, Filter::In { zone: Zone::HAND }, held_by(who)]);
        one(Ref::EachPlayer, BoardRule::Sees { what })
    }

    fn legend_exemption(&mut self) -> Option<Standing> {
        self.need("the \" legend rule \" doesn't apply")?;
        let exempt = if self.eat("to") { self.plain_subject()? } else { Ref::each(Filter::Permanent) };
        one(exempt, BoardRule::IgnoresLegendRule)
    }

    /// "Creatures with swampwalk can be blocked as though ...", "All Walls able to block it do so"
    fn rule_of_blocking(&mut self) -> Option<Standing> {
        if self.eat("creatures with") {
            let creatures = Ref::each(Filter::Type(Types::CREATURE));
            if self.eat("landwalk abilities can be blocked as though they didn't have those abilities") {
                return one(creatures, BoardRule::IgnoresLandwalk { land: None });
            }
            let walk = self.take(|word| Some(word.to_owned()))?;
            let land =
                hotcast_model::subtypes::known_name(hotcast_model::Symbol::of(walk.strip_suffix("walk")?))?;
            require(self.eat("can be blocked as though they didn't have") && self.eat(&walk))?;
            return one(creatures, BoardRule::IgnoresLandwalk { land: Some(super::build::subtype(land)) });
        }
        let blockers =
            self.after("all", Self::noun)?.located().filter(|it| *it != Filter::Type(Types::CREATURE))?;
        let attacker = filter_of(self.after("able to block", Self::this)?.reference)?;
        self.need("do so").and_then(|()| one(Ref::each(blockers), Modification::MustBlockAny { attacker }))
    }

    /// "Players can't activate planeswalkers' loyalty abilities", "Your opponents can't block with ..."
    fn ban_for_controllers(&mut self) -> Option<Standing> {
        let who = self.players()?;
        if let Some(blockers) = self.after("can't block with", Self::noun) {
            let theirs = Ref::each(Filter::all([blockers.located()?, held_by(who)]));
            return one(theirs, Modification::Rule(Rules::CANT_BLOCK));
        }
        let silence = self
            .eat("can't cast spells or")
            .then(|| (who.clone(), vec![CastRule::CantCast { spell: Filter::Anything }.into()]));
        require(silence.is_some() || self.eat("can't"))?;
        self.need("activate planeswalkers 's|'? loyalty abilities")?;
        let walkers = Ref::each(Filter::all([Filter::Type(Types::PLANESWALKER), held_by(who)]));
        Some(silence.into_iter().chain([(walkers, vec![BoardRule::CantUseLoyalty.into()])]).collect())
    }

    /// "As long as you control exactly one creature, that creature gets +2/+0"
    pub fn sole_permanent(&mut self) -> Option<Vec<Ability>> {
        let noun =
            self.after("as long as you control exactly one", Self::noun).filter(|_| self.eat(", that"))?;
        require(self.eat_repeated_noun())?;
        let (changes, filter) = (self.predicates(noun.sort)?, Filter::all([noun.located()?, Filter::Yours]));
        let count = hotcast_model::Amount::Count { filter: filter.clone() };
        let is_alone = Condition::Compare(count, hotcast_model::Comparison::Equal, super::build::ONE);
        Some(vec![static_ability(Ref::each(filter), changes, Some(is_alone))])
    }
}
