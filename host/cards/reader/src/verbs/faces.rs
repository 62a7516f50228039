//! Transforming, flipping, melding, preparing, and turning cards face up or down.

use crate::build::{THIS, at_least, such_that};
use crate::discourse::{Mention, Sort};
use crate::parser::{Parser, require};
use hotcast_model::{
    Amount, Comparison, Condition, Effect, FaceAmount, FaceEffect, Filter, Happening, Name, Ref, Types, Zone,
    face_actions,
};

type Verb = fn(Ref) -> FaceEffect;

fn does(who: Filter, action: &str) -> Happening {
    Happening::Does { who, action: Name::new(action) }
}

fn owned_and_controlled(what: Filter) -> Filter {
    Filter::all([what, Filter::Yours, Filter::OwnedBy { who: Ref::You }])
}

impl Parser<'_> {
    /// "transform it", "flip this creature"
    pub(super) fn turn_over(&mut self) -> Option<Effect> {
        let verbs: [(&str, Verb); 2] = [
            ("transform|convert", |what| FaceEffect::Transform { what }),
            ("flip", |what| FaceEffect::Flip { what }),
        ];
        let verb = self.lookup(&verbs)?;
        let permanents = self.objects().filter(|it| !it.sort.player && it.sort.zone == Zone::BATTLEFIELD)?;
        let what = self.said.handle(&permanents)?;
        self.done(verb(what).into())
    }

    /// "turn target creature face down"
    pub(super) fn turn_up_or_down(&mut self) -> Option<Effect> {
        let objects = self.after("turn", Self::objects).filter(|it| !it.sort.player)?;
        let what = self.said.handle(&objects)?;
        let effect = match self.lookup(&[("face up", true), ("face down", false)])? {
            true => FaceEffect::TurnFaceUp { what },
            false if objects.sort.zone == Zone::BATTLEFIELD => FaceEffect::TurnFaceDown { what },
            false => return None,
        };
        self.done(effect.into())
    }

    /// "manifest the top card of your library"
    pub(super) fn manifest(&mut self) -> Option<Effect> {
        let who = self.actor();
        if who != Ref::You {
            let is_cloaked = self.lookup(&[("manifests", false), ("cloaks", true)])?;
            require(who != Ref::EachPlayer && self.eat("the top card of their library"))?;
            let what = Ref::Top { count: Amount::one(), of: Box::new(Ref::You) };
            let effect = if is_cloaked { FaceEffect::Cloak { what } } else { FaceEffect::Manifest { what } };
            return self.done(Effect::By { who, effect: Box::new(effect.into()) });
        }
        if self.peek("manifest dread") {
            let action = self.defined_verb()?;
            self.said.introduce_result(Sort::object(Types::CREATURE, Zone::BATTLEFIELD));
            return Some(action);
        }
        let verbs: [(&str, Verb); 2] = [
            ("manifest", |what| FaceEffect::Manifest { what }),
            ("cloak", |what| FaceEffect::Cloak { what }),
        ];
        let verb = self.lookup(&verbs)?;
        let cards = self.objects().filter(|it| !it.sort.player && it.sort.zone != Zone::BATTLEFIELD)?;
        let effect = verb(self.said.handle(&cards)?).into();
        self.said.record(&effect);
        self.said.introduce_result(Sort { types: Types::CREATURE, zone: Zone::BATTLEFIELD, ..cards.sort });
        Some(effect)
    }

    /// "becomes prepared"
    pub(super) fn become_prepared(&mut self, subject: &Mention) -> Option<Effect> {
        let verbs: [(&str, Verb); 2] = [
            ("become+ prepared", |what| FaceEffect::Prepare { what }),
            ("become+ unprepared", |what| FaceEffect::Unprepare { what }),
        ];
        let effect = self.lookup(&verbs)?(self.said.handle(subject)?);
        self.done(effect.into())
    }

    /// The words up to `end`, as they are written.
    fn name_before(&mut self, end: &str) -> Option<String> {
        let mut name = String::new();
        while !self.peek(end) {
            let word = self.rest().first()?.written;
            name += if name.is_empty() || !word.starts_with(char::is_alphanumeric) { "" } else { " " };
            name += word;
            self.skip(1);
        }
        (!name.is_empty()).then_some(name)
    }

    /// "you both own and control this creature and a creature named ..."
    pub fn meld_condition(&mut self) -> Option<Condition> {
        self.need("you both own and control ~ and a|an")?;
        let (types, _) = self.card_type()?;
        let name = Name::new(&self.after("named", |p| p.name_before(", exile them"))?);
        let partner = owned_and_controlled(Filter::all([Filter::Type(types), Filter::Named { name }]));
        self.said.introduce(Ref::choose(partner.clone()), Sort::object(types, Zone::BATTLEFIELD));
        let own = owned_and_controlled(Filter::all([THIS, Filter::In { zone: Zone::BATTLEFIELD }]));
        Some(Condition::All(vec![Condition::Exists { filter: own }, Condition::Exists { filter: partner }]))
    }

    /// What follows that condition. The card's second face is what they become.
    pub(super) fn meld(&mut self) -> Option<Effect> {
        self.need("exile them , then meld them into")?;
        let partner = self.said.find(|it| matches!(it.reference, Ref::Choose { .. }))?.reference.clone();
        self.name_before(".")?;
        let attacking = self.eat(". it enters tapped and attacking");
        let meld = FaceEffect::Meld { what: Ref::It, tapped: attacking, attacking };
        self.done(Effect::sequence([
            Effect::Exile { what: Ref::Both(vec![Ref::This, partner]) },
            meld.into(),
        ]))
    }

    /// What the werewolves from before daybound ask.
    pub fn spells_last_turn(&mut self) -> Option<Condition> {
        let cast = |by| Amount::from(FaceAmount::SpellsLastTurn { by });
        if self.eat("no spells were cast last turn") {
            return Some(Condition::Compare(cast(Ref::EachPlayer), Comparison::Equal, Amount::Number(0)));
        }
        self.need("a player cast two or more spells last turn")?;
        Some(Condition::Exists {
            filter: Filter::all([Filter::Player, such_that(at_least(cast(Ref::Affected), 2))]),
        })
    }

    /// "transforms into ~", "becomes level 2", "mutates"
    pub fn face_event(&mut self, what: &Filter) -> Option<Happening> {
        // Once it has transformed, only the face that is then up has its abilities.
        let action = if (*what == THIS && self.eat("transforms into ~")) || self.eat("transform+") {
            face_actions::TRANSFORM.to_owned()
        } else if self.eat("mutate+") {
            face_actions::MUTATE.to_owned()
        } else {
            let level: u8 = self.after("becomes level", |p| p.take(|word| word.parse().ok()))?;
            format!("{}{level}", face_actions::BECOME_LEVEL)
        };
        Some(does(what.clone(), &action))
    }

    /// "you unlock this door", "you fully unlock a Room", "you solve a Case"
    pub fn own_face_event(&mut self) -> Option<Happening> {
        if self.eat("you exert a creature") {
            return Some(does(Filter::all([Filter::Type(Types::CREATURE), Filter::Yours]), "become_exerted"));
        }
        if self.eat("you unlock this door") {
            require(!self.said.is_quoted)?;
            return Some(does(THIS, face_actions::UNLOCK_THIS_DOOR));
        }
        let (kind, action) = self.lookup(&[
            ("you fully unlock a room", ("Room", face_actions::FULLY_UNLOCK)),
            ("you solve a case", ("Case", face_actions::SOLVE)),
        ])?;
        Some(does(Filter::all([crate::build::subtype(kind), Filter::Yours]), action))
    }
}
