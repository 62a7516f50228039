//! What is done to permanents where they are: tapping and attaching.

use crate::build::{branch, give, held_by, may};
use crate::discourse::Mention;
use crate::parser::{Parser, require};
use crate::predicates::rule_changes;
use hotcast_model::{Condition, Duration, Effect, Filter, Ref, Rules};

impl Parser<'_> {
    pub(super) fn act_on_permanents(&mut self) -> Option<Effect> {
        type Action = fn(Ref) -> Effect;
        let verbs: [(&str, Action); 4] = [
            ("destroy+", |what| Effect::Destroy { what, no_regeneration: false }),
            ("regenerate+", |what| Effect::Regenerate { what }),
            ("tap+", |what| Effect::Tap { what }),
            ("untap+", |what| Effect::Untap { what }),
        ];
        if self.eat("sacrifice+") {
            return self.sacrifice();
        }
        let act = self.lookup(&verbs)?;
        let mention = self.objects_in_play()?;
        let what = self.on_battlefield(&mention)?;
        let mut effect = act(what);
        if let Effect::Destroy { no_regeneration, .. } = &mut effect {
            *no_regeneration = self.eat("and it can't be regenerated");
            require(!*no_regeneration || !self.peek("this turn"))?;
        }
        self.done(effect)
    }

    fn sacrifice(&mut self) -> Option<Effect> {
        let mention = self.objects_in_play()?;
        let mention = self.own_permanents(mention)?;
        let (what, actor) = (self.on_battlefield(&mention)?, self.actor());
        let goes_without_saying = match &what {
            Ref::Choose { .. } | Ref::Each { .. } | Ref::Both(_) => true,
            Ref::This => actor == Ref::You,
            _ => matches!(actor, Ref::ControllerOf { .. } | Ref::EachPlayer),
        };
        self.done(Effect::Sacrifice { what, by: (!goes_without_saying).then_some(actor) })
    }

    /// A player can sacrifice only what they control (rule 701.21a).
    fn own_permanents(&mut self, mention: Mention) -> Option<Mention> {
        fn restrict(reference: &mut Ref, actor: &Ref) {
            match reference {
                Ref::Choose { filter, .. } => {
                    **filter = Filter::all([
                        (**filter).clone(),
                        if *actor == Ref::You { Filter::Yours } else { Filter::Theirs },
                    ])
                }
                Ref::Each { filter } => **filter = Filter::all([(**filter).clone(), held_by(actor.clone())]),
                Ref::Both(parts) => parts.iter_mut().for_each(|part| restrict(part, actor)),
                _ => {}
            }
        }
        let mut reference = mention.reference.clone();
        restrict(&mut reference, &self.actor());
        Some(self.said.repeat(Mention { reference, ..mention }))
    }

    /// "tap or untap target permanent"
    pub(super) fn tap_or_untap(&mut self) -> Option<Effect> {
        let is_optional = self.previous_word() == "may";
        self.need("tap or untap")?;
        let what = self.permanents().filter(|what| matches!(what, Ref::Targeted(_)))?;
        // Only one of the two can change anything, and choosing the other is declining.
        let is_tapped = Condition::Is { what: what.clone(), filter: Filter::Tapped };
        let turn = branch(is_tapped, Effect::Untap { what: what.clone() }, Effect::Tap { what });
        self.said.scope.binding += 1;
        Some(if is_optional { turn } else { may(self.actor(), turn) })
    }

    pub(super) fn stay_tapped(&mut self, subject: &Mention) -> Option<Effect> {
        let what = self.on_battlefield(subject)?;
        self.need("doesn't|don't untap during")?;
        let of = match self.eat("its|their controller+ 's") {
            true => None,
            false => Some(
                self.players_possessive().filter(|who| !matches!(who, Ref::Affected | Ref::EachPlayer))?,
            ),
        };
        self.need("next untap step+")?;
        // Said of a kind of permanent, it covers later arrivals (rule 611.2c).
        if let (Ref::Each { .. }, Some(who)) = (&what, &of) {
            require(subject.binding.is_none())?;
            return self.in_next_turn(
                who.clone(),
                give(what, rule_changes(Rules::DOESNT_UNTAP), Duration::EndOfTurn),
            );
        }
        self.done(Effect::SkipUntap { what, of })
    }

    pub(super) fn remove_from_combat(&mut self) -> Option<Effect> {
        let what = self.after("remove+", Self::permanents).filter(|_| self.eat("from combat"))?;
        self.done(Effect::RemoveFromCombat { what })
    }

    pub(super) fn attach(&mut self) -> Option<Effect> {
        let attachment = self.after("attach+", Self::object)?;
        let what = self.on_battlefield(&attachment)?;
        self.need("to")?;
        let host =
            if self.eat("it") { self.it(|it| it.reference != attachment.reference)? } else { self.object()? };
        let mut to = self.on_battlefield(&host).filter(|_| !host.sort.plural)?;
        // After "attached to a creature", "another creature" is any but that one.
        if matches!(to, Ref::Choose { .. }) && self.has_said("attached to a") {
            let bearer = hotcast_model::QueryRef::HostOf { of: Box::new(what.clone()) };
            crate::build::substitute(&mut to, &Filter::Other, &Filter::Is(bearer.into()).negated());
        }
        self.done(Effect::Attach { what, to })
    }
}
