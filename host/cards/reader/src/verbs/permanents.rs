//! What is done to permanents where they are: tapping and attaching; and making tokens.

use crate::build::{ONE, branch, held_by, may};
use crate::discourse::{Mention, Sort};
use crate::parser::{Parser, require};
use hotcast_model::{Amount, Compound, Condition, Effect, Filter, Ref, Zone};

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
        self.done(act(what))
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
        let of = self.lookup(&[
            ("its|their controller+ 's next untap step+", None),
            ("your next untap step", Some(Ref::You)),
        ])?;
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
        let to = self.on_battlefield(&host).filter(|_| !host.sort.plural)?;
        self.done(Effect::Attach { what, to })
    }

    /// "create two 1/1 tokens", and the older "put two 1/1 tokens onto the battlefield".
    pub(super) fn create(&mut self) -> Option<Effect> {
        let is_old = self.lookup(&[("create+", false), ("put+", true)])?;
        let mut batches =
            self.list("and", |p| p.attempt(|p| p.token_copies(is_old)).or_else(|| p.tokens(is_old)))?;
        if batches.len() > 1 {
            // `it` is only the last batch.
            self.said.scope.binding += 1;
            return Some(Effect::sequence(batches));
        }
        batches.pop()
    }

    fn tokens(&mut self, is_old: bool) -> Option<Effect> {
        let name = self.attempt(|p| p.proper_name().filter(|_| p.peek(", a|an legendary") && p.eat(",")));
        let count = if self.eat("a number of") { None } else { Some(self.count()?) };
        let mut attacking = self.eat("tapped and attacking");
        let mut tapped = attacking || self.eat("tapped");
        // An X/X token is read as 0/0, and gets its size as it is created.
        let x = self.said.scope.x.clone();
        let size =
            self.peek("x/x").then(|| self.said.scope.x.replace(Amount::Number(0)).unwrap_or(Amount::X));
        let mut token = self.token()?;
        self.said.scope.x = x;
        require(name.is_none() || token.defined_as.is_none())?;
        token.name = token.name.or(name);
        if is_old {
            self.need("onto the battlefield")?;
            self.token_details(&mut token);
        }
        if self.eat("attached to") {
            let host = self.object().filter(|host| !host.sort.plural)?;
            require(size.is_none() && count == Some(ONE) && !tapped && self.actor() == Ref::You)?;
            let (to, sort) =
                (self.on_battlefield(&host)?, Sort::object(token.types.types, Zone::BATTLEFIELD));
            self.said.introduce_result(sort);
            return Some(hotcast_model::DefinedEffect::CreateAttached { token: token.into(), to }.into());
        }
        if self.eat("that? is|are? tapped") {
            (tapped, attacking) = (true, self.eat("and attacking"));
        }
        attacking |= self.eat("that is|are attacking");
        let count = match count {
            Some(count) => self.scaled(count),
            None => self.after("equal to", Self::amount)?,
        };
        let sort = Sort { plural: count != ONE, ..Sort::object(token.types.types, Zone::BATTLEFIELD) };
        let effect = Effect::Create { token: token.into(), count, who: self.actor(), tapped, attacking };
        Some(self.created(effect, sort, [false; 2], size))
    }

    fn created(
        &mut self,
        mut effect: Effect,
        sort: Sort,
        [tapped, attacking]: [bool; 2],
        size: Option<Amount>,
    ) -> Effect {
        if tapped || size.is_some() {
            effect = Compound::Entering {
                effect: Box::new(effect),
                tapped,
                attacking,
                counter: None,
                count: ONE,
                size,
            }
            .into();
        }
        self.said.record(&effect);
        self.said.introduce_result(sort);
        effect
    }

    fn token_copies(&mut self, is_old: bool) -> Option<Effect> {
        self.only_you()?;
        let count = self.count()?;
        let mut attacking = self.eat("tapped and attacking");
        let mut tapped = attacking || self.eat("tapped");
        self.need("token+")?;
        let is_placed = is_old && self.eat("onto the battlefield");
        self.need("that is|are a? copy|copies of")?;
        let original = self.object().filter(|original| !original.sort.plural && !original.sort.player)?;
        let of = self.said.known(&original)?;
        require(!is_old || is_placed || self.eat("onto the battlefield"))?;
        let sort = Sort { plural: count != ONE, ..Sort::object(original.sort.types, Zone::BATTLEFIELD) };
        if self.eat("and that is|are tapped") {
            (tapped, attacking) = (true, self.eat("and attacking"));
        }
        let effect = Effect::CreateCopy { of, count, except: self.copy_exceptions(sort) };
        Some(self.created(effect, sort, [tapped, attacking], None))
    }
}
