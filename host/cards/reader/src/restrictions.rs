//! What a permanent can't or must do: "can't attack, block, or crew Vehicles", "can't be blocked by Walls".

use super::build::{YOU, filter_of, owner_of, subtype};
use super::parser::{Parser, require};
use super::predicates::rule_changes;
use hotcast_model::{Amount, BoardRule, FaceRule, Filter, Modification, Ref, Rules, Types};

impl Parser<'_> {
    /// Restrictions on combat and targeting.
    pub fn restriction(&mut self) -> Option<Vec<Modification>> {
        let change = if let Some(change) = self.after("can't be blocked", Self::blocked_by) {
            change
        } else if let Some(only) = self.after("can block only", Self::combatants) {
            Modification::CantBlockAny { attacker: only.negated() }
        } else if let Some(attacker) = self.after("can't block", Self::combatants) {
            Modification::CantBlockAny { attacker }
        } else if self.eat("can't attack you or planeswalkers you control") {
            let planeswalkers = Filter::all([Filter::Type(Types::PLANESWALKER), Filter::Yours]);
            Modification::CantAttackAt { defender: Filter::either([YOU, planeswalkers]) }
        } else if self.eat("can't attack you") {
            Modification::CantAttackAt { defender: YOU }
        } else if self.eat("doesn't untap during your untap step") {
            require(self.said.mentions.last()?.reference == Ref::This)?;
            Modification::Rule(Rules::DOESNT_UNTAP)
        } else if self.eat("assign+ combat damage equal to its|their toughness rather than its|their power") {
            Modification::ToughnessDamage
        } else if self.eat("can't be the target+ of") {
            Modification::CantBeTargetedBy { source: self.targeting_sources()? }
        } else {
            let rules = [
                ("can't attack", Rules::CANT_ATTACK),
                ("can't block", Rules::CANT_BLOCK),
                ("can't be blocked", Rules::UNBLOCKABLE),
            ];
            Modification::Rule(self.lookup(&rules)?)
        };
        Some(vec![change])
    }

    /// What follows "can't be blocked": "by Walls", "except by artifact creatures".
    pub fn blocked_by(&mut self) -> Option<Modification> {
        let except = self.eat("except");
        let kinds = self.after("by", Self::combatants)?;
        Some(Modification::CantBeBlockedBy { blocker: if except { kinds.negated() } else { kinds } })
    }

    pub fn combatants(&mut self) -> Option<Filter> {
        let kind = |p: &mut Self| {
            p.eat("by");
            p.aside(|p| {
                p.attempt(Self::noun).map(|noun| noun.filter).or_else(|| filter_of(p.known_object()?))
            })
        };
        self.list("or|and|and/or", kind).map(Filter::either)
    }

    /// "spells or abilities your opponents control", "red spells or abilities from red sources"
    fn targeting_sources(&mut self) -> Option<Filter> {
        if self.eat("spells or abilities") {
            return Some(if self.eat("your opponents control") {
                Filter::Opponents
            } else {
                Filter::Anything
            });
        }
        if self.eat("abilities") {
            let sources = if self.eat("your opponents control") {
                Filter::Opponents
            } else {
                self.after("from", Self::noun)?.filter
            };
            return Some(Filter::all([sources, Filter::Spell.negated()]));
        }
        let spells = self.noun().filter(|noun| noun.head == super::nouns::Head::Spell)?;
        match self.after("or abilities from", Self::noun) {
            Some(sources) => (sources.filter == spells.filter).then_some(sources.filter),
            None => spells.located(),
        }
    }

    /// The predicates that begin as simpler ones do.
    pub fn longer_rule(&mut self) -> Option<Vec<Modification>> {
        let plain = self.lookup(&[
            ("is|are also? goaded", BoardRule::IsGoaded),
            ("can't be sacrificed", BoardRule::CantBeSacrificed),
            ("can't crew vehicles", BoardRule::CantCrew),
            ("can't be equipped", BoardRule::CantBear { what: subtype("Equipment") }),
            (
                "can't be enchanted by other auras",
                BoardRule::CantBear { what: Filter::all([Filter::Other, subtype("Aura")]) },
            ),
            (
                "can't become suspected",
                BoardRule::CantBecome { designation: hotcast_model::Name::new("suspected") },
            ),
            ("can attack as though it|they had haste", BoardRule::AttacksWithHaste),
            ("assign+ no combat damage", BoardRule::AssignsNoDamage),
        ]);
        if let Some(rule) = plain {
            return Some(vec![rule.into()]);
        }
        if let Some(rule) = self.lookup(&[
            ("can't transform", FaceRule::CantTransform),
            ("can't be turned face up", FaceRule::CantTurnFaceUp),
        ]) {
            return Some(vec![rule.into()]);
        }
        if let Some(count) = self.after("can block up to", Self::number) {
            return self
                .need("additional creatures")
                .map(|()| vec![BoardRule::ExtraBlocks { count: Some(count) }.into()]);
        }
        if self.eat("attack+ a player other than you if able") {
            return Some(vec![BoardRule::MustAttackAt { defender: Filter::Is(Ref::Opponent) }.into()]);
        }
        if self.peek("saddles|crews") {
            let saddles = self.eat("saddles mounts and");
            self.need("crews vehicles using its toughness rather than its power")?;
            return Some(vec![
                BoardRule::CrewsWith { more: Amount::Number(0), saddles, toughness: true }.into(),
            ]);
        }
        if self.peek("can't attack its owner") {
            let owner = owner_of(
                self.said
                    .mentions
                    .last()
                    .map(|it| it.reference.clone())
                    .filter(|it| matches!(it, Ref::This | Ref::Attached))?,
            );
            self.skip(4);
            let walkers =
                Filter::all([Filter::Type(Types::PLANESWALKER), Filter::ControlledBy { who: owner.clone() }]);
            let walkers = self.eat("or planeswalkers its owner controls").then_some(walkers);
            return Some(vec![Modification::CantAttackAt {
                defender: Filter::either([Filter::Is(owner)].into_iter().chain(walkers)),
            }]);
        }
        if let Some(others) = self.after("can't block or be blocked by", Self::combatants) {
            require(others != Filter::Type(Types::CREATURE))?;
            return Some(vec![
                Modification::CantBlockAny { attacker: others.clone() },
                Modification::CantBeBlockedBy { blocker: others },
            ]);
        }
        require(self.peek("can't attack ,"))?;
        self.skip(1);
        let verbs: [(&str, Vec<Modification>); 4] = [
            ("attack", rule_changes(Rules::CANT_ATTACK)),
            ("block", rule_changes(Rules::CANT_BLOCK)),
            ("crew vehicles", vec![BoardRule::CantCrew.into()]),
            ("transform", vec![FaceRule::CantTransform.into()]),
        ];
        Some(self.list("or", |p| p.lookup(&verbs)).filter(|verbs| verbs.len() > 2)?.concat())
    }
}
