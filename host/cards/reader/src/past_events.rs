//! Verbs in the past tense, as events to look for in the turn's history.

use super::build::{ONE, THIS, at_least, filter_of, held_by, this_turn, uses};
use super::discourse::Sort;
use super::nouns::{Head, Noun};
use super::occasions::provided;
use super::parser::{Parser, require};
use super::triggers::either;
use hotcast_model::{
    Amount, CastFact, Comparison, Condition, Filter, Happening, KeywordName, Name, PastAmount, PastRef, Ref,
    Types, Zone,
};

pub const SOME: (Comparison, Amount) = (Comparison::AtLeast, ONE);

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Times,
    Total,
    /// How many objects did it, however often each did.
    Objects,
}

/// Something that is asked of the turn's history.
#[derive(Clone)]
pub struct Inquiry {
    pub event: Happening,
    pub measure: Measure,
    pub bound: (Comparison, Amount),
}

impl Inquiry {
    pub fn any(event: Happening) -> Inquiry {
        Inquiry { event, measure: Measure::Times, bound: SOME }
    }

    pub fn total(event: Happening, bound: (Comparison, Amount)) -> Inquiry {
        Inquiry { event, measure: Measure::Total, bound }
    }

    /// That so many objects did it.
    pub fn objects(event: Happening, bound: (Comparison, Amount)) -> Inquiry {
        let is_needed = bound != SOME && can_recur(&event);
        Inquiry { event, measure: if is_needed { Measure::Objects } else { Measure::Times }, bound }
    }

    pub fn amount(self) -> Amount {
        match self.measure {
            Measure::Times => this_turn(self.event),
            Measure::Total => Amount::TotalThisTurn { event: Box::new(self.event) },
            Measure::Objects => PastAmount::HowMany { of: involved(self.event) }.into(),
        }
    }

    pub fn condition(self) -> Condition {
        let (comparison, bound) = self.bound.clone();
        Condition::Compare(self.amount(), comparison, bound)
    }
}

/// Whether one object can take part in it twice. One that changes zones is a new object (rule 400.7).
pub fn can_recur(event: &Happening) -> bool {
    use Happening::*;
    match event.core() {
        Either(parts) => parts.iter().any(can_recur),
        Enters { .. } | Dies { .. } | Leaves { .. } | Moves { .. } | Cast { .. } => false,
        Sacrificed { .. } | Destroyed { .. } | Discarded { .. } | Draws { .. } => false,
        _ => true,
    }
}

pub fn involved(event: Happening) -> Ref {
    PastRef::Involved { event: Box::new(event), other: false }.into()
}

pub fn excess_damage() -> Amount {
    PastAmount::ExcessDamage { to: Filter::Anything }.into()
}

pub fn attack(what: Filter) -> Happening {
    Happening::Attacks { what, whom: Filter::Anything, alone: false }
}

/// A token that enters from nowhere, unlike a copy of a permanent spell (rule 111.13).
pub fn creation(what: Filter) -> Happening {
    Happening::Moves { what, from: Some(Zone::NOWHERE), to: Some(Zone::BATTLEFIELD) }
}

/// Rule 700.11.
pub fn descent(who: Ref) -> Happening {
    let what = Filter::all([Filter::Permanent, Filter::Card, Filter::OwnedBy { who }]);
    Happening::Moves { what, from: None, to: Some(Zone::GRAVEYARD) }
}

impl Parser<'_> {
    /// "this turn" or "this combat", and what may be left until after those words.
    pub fn period<'i>(&mut self, inquiries: impl IntoIterator<Item = &'i mut Inquiry>) -> Option<()> {
        let is_combat = self.lookup(&[("so? far? this turn", false), ("this combat", true)])?;
        let inquiries: Vec<_> = inquiries.into_iter().collect();
        let origin = self.attempt(|p| {
            p.origin().filter(|from| inquiries.iter().all(|it| from.narrow(it.event.clone()).is_some()))
        });
        let is_damage =
            inquiries.iter().all(|it| matches!(it.event, Happening::DealtDamage { by: None, .. }));
        let source = if is_damage { self.after("by", Self::agent_of_damage) } else { None };
        for Inquiry { event, .. } in inquiries {
            if let Some(origin) = &origin {
                *event = origin.narrow(event.clone())?;
            }
            if let (Happening::DealtDamage { by, .. }, Some(_)) = (&mut *event, &source) {
                by.clone_from(&source);
            }
            if is_combat {
                *event = Happening::ThisCombat { event: Box::new(event.clone()) };
            }
        }
        Some(())
    }

    /// A party to a past event. What the ability has moved since took part as it was before.
    pub fn past_party(&mut self) -> Option<Filter> {
        let moved = self.attempt(|p| p.aside(Self::definite).filter(|known| known.moved));
        match moved {
            Some(known) => self.said.known(&known).map(Filter::Is),
            None => self.attempt(|p| Some(p.aside(Self::participant)?.0)),
        }
    }

    /// "a Zombie", "artifacts", "sources you controlled", after "by".
    pub fn agent_of_damage(&mut self) -> Option<Filter> {
        let one = |p: &mut Self| {
            require(!p.peek("one|two|three|four"))?;
            let filter = p.past_party()?;
            Some(Filter::all([filter, p.former_holder()]))
        };
        self.list("or", |p| p.after("by", one).or_else(|| p.attempt(one))).map(Filter::either)
    }

    /// "you controlled", "under an opponent's control", or nothing.
    pub fn former_holder(&mut self) -> Filter {
        let who = self.attempt(|p| p.some_player().filter(|_| p.eat("controlled")));
        let who =
            who.or_else(|| self.after("under", |p| p.players_possessive().filter(|_| p.eat("control"))));
        who.map_or(Filter::Anything, held_by)
    }

    /// One verb with its objects, all of which must have happened.
    pub fn player_deeds(&mut self, player: &Ref) -> Option<Vec<Inquiry>> {
        let who = filter_of(player.clone())?;
        let (gain, loss) =
            (Happening::GainsLife { who: who.clone() }, Happening::LosesLife { who: who.clone() });
        if self.eat("gained and lost life") {
            return Some(vec![Inquiry::any(gain), Inquiry::any(loss)]);
        }
        let does = |action: &str| Happening::Does { who: who.clone(), action: Name::new(action) };
        let plain = self.lookup(&[
            ("gained or lost life", either(vec![gain.clone(), loss.clone()])),
            ("gained|gain life", gain.clone()),
            ("lost|lose life", loss.clone()),
            ("descended|descend", descent(player.clone())),
            ("committed|commit a crime", Happening::CommitsCrime { who: who.clone() }),
            ("searched|search your|their library", does(hotcast_model::SEARCH)),
            ("surveilled", does("surveil")),
            ("scried", Happening::Scries { who: who.clone() }),
            (
                "turned a permanent face up",
                super::player_events::turning_up(Filter::Anything, player.clone()),
            ),
            (
                "activated|activate a loyalty ability of? a? planeswalker?",
                Happening::LoyaltyActivated { what: Filter::Anything, by: who.clone() },
            ),
        ]);
        if let Some(event) = plain {
            return Some(vec![Inquiry::any(event)]);
        }
        if let Some(event) = self.lookup(&[("gained", gain), ("lost", loss)]) {
            return Some(vec![Inquiry::total(event, self.bound().filter(|_| self.eat("life"))?)]);
        }
        if let Some(inquiry) = self.attempt(|p| p.damage_taken(who.clone())) {
            return Some(vec![inquiry]);
        }
        if self.eat("attacked|attack") {
            let Some((bound, noun)) = self.after("with", |p| p.bound().zip(p.noun())) else {
                let whom = self.attempt(|p| p.list("or|and/or", |p| Some(p.aside(Self::participant)?.0)));
                let whom = whom.map_or(Filter::Anything, Filter::either);
                return Some(vec![Inquiry::any(Happening::Attacks {
                    what: held_by(player.clone()),
                    whom,
                    alone: false,
                })]);
            };
            let kind =
                if noun.filter == Filter::Type(Types::CREATURE) { Filter::Anything } else { noun.filter };
            return Some(vec![Inquiry::objects(attack(Filter::all([kind, held_by(player.clone())])), bound)]);
        }
        if self.eat("put") {
            let kind = self
                .after("a|an", Self::some_counters)
                .or_else(|| self.after("one or more", Self::some_counters))?;
            let (on, _) = self.after("on", |p| p.aside(Self::participant))?;
            return Some(vec![Inquiry::any(Happening::PutsCounters { who, on, kind })]);
        }
        let verb = self.participle()?;
        self.eat("both");
        let objects = self.list("and", |p| p.object_of_deed(verb))?;
        self.once_for_each(objects, |p, (bound, noun)| {
            Some(Inquiry { bound, ..p.done_to(verb, player.clone(), noun)? })
        })
    }

    pub fn participle(&mut self) -> Option<&'static str> {
        self.lookup(&[
            ("cast", "cast"),
            ("drawn|drew|draw", "drawn"),
            // Cycling a card discards it.
            ("cycled or discarded", "discarded"),
            ("cycled", "cycled"),
            ("discarded|discard", "discarded"),
            ("sacrificed|sacrifice", "sacrificed"),
            ("created", "created"),
            ("played|play", "played"),
            ("attacked with", "attacked"),
            ("had", "had"),
        ])
    }

    fn object_of_deed(&mut self, verb: &str) -> Option<((Comparison, Amount), Noun)> {
        if !self.eat("another") {
            let bound = self.bound()?;
            return Some((bound, self.noun().filter(|noun| verb != "cast" || noun.head == Head::Spell)?));
        }
        let mut noun = self.noun()?;
        let is_own = self
            .said
            .mentions
            .iter()
            .all(|it| matches!(it.reference, Ref::This | Ref::It) || !it.sort.object);
        if !(is_own || (verb == "cast" && self.is_spell_card())) {
            // It is other than what a trigger saw enter.
            require(verb == "had" && self.said.find(|it| it.sort.object)?.reference == Ref::That)?;
            noun.narrow(Filter::Is(Ref::That).negated());
        } else if verb != "cast" || self.is_still_a_spell() {
            noun.narrow(Filter::Other);
        } else {
            // A permanent isn't the spell that it was, so that one is allowed for.
            require(self.has_just_said("enters", 20))?;
            let filter = Filter::all([CastFact::WasCast.into(), noun.filter.clone()]);
            let own = super::prices::only_if(Some(Condition::Is { what: Ref::This, filter }), ONE);
            return Some(((Comparison::Greater, own), noun));
        }
        Some((SOME, noun))
    }

    /// Whether what is being read applies to the card as a spell, or as it enters.
    pub fn is_still_a_spell(&self) -> bool {
        let is_trigger = ["when", "whenever", "at"].iter().any(|word| self.has_just_said(word, 60));
        self.said.this.zone == Zone::STACK
            || self.said.find(|it| it.sort.object).is_some_and(|it| it.sort.zone == Zone::STACK)
            || (!is_trigger
                && ["costs", "enters", "only"].iter().any(|word| self.has_just_said(word, 20))
                && !self.has_just_said(":", 60))
    }

    /// The player's doing that to such an object.
    pub fn done_to(&mut self, verb: &str, player: Ref, noun: Noun) -> Option<Inquiry> {
        let who = filter_of(player.clone())?;
        let held = Filter::all([noun.filter.clone(), held_by(player.clone())]);
        let owned = Filter::all([noun.filter.clone(), Filter::OwnedBy { who: player.clone() }]);
        let is_bare = noun.filter == Filter::Anything;
        let cast = Happening::Cast { what: noun.filter.clone(), by: who.clone(), from: None };
        let land = Happening::PlaysLand { who: who.clone(), from: None };
        let event = match (verb, noun.head) {
            ("cast", Head::Spell) => cast,
            ("played", Head::Permanent) if noun.filter == Filter::Type(Types::LAND) => land,
            ("played", Head::Card) if is_bare => either(vec![land, cast]),
            ("drawn", Head::Card) if is_bare => Happening::Draws { who },
            ("discarded", Head::Card) => Happening::Discarded { what: owned },
            ("cycled", Head::Card) => self.cycling(owned)?,
            ("sacrificed", Head::Permanent) => Happening::Sacrificed { what: held },
            ("attacked", Head::Permanent) => {
                return Some(Inquiry { measure: Measure::Objects, ..Inquiry::any(attack(held)) });
            }
            ("created", Head::Permanent) if noun.filter == Filter::Token => {
                return Some(Inquiry::total(Happening::CreatesTokens { who }, SOME));
            }
            ("created", Head::Permanent) if uses(&mut noun.filter.clone(), &Filter::Token) => creation(held),
            ("had", Head::Permanent) if self.eat("enter under your|their control") => {
                Happening::Enters { what: held }
            }
            ("had", _) if self.eat("put into your|their graveyard from anywhere") => {
                let what = Filter::all([noun.anywhere(), Filter::OwnedBy { who: player }]);
                Happening::Moves { what, from: None, to: Some(Zone::GRAVEYARD) }
            }
            _ => return None,
        };
        Some(Inquiry::any(match self.attempt(Self::origin) {
            Some(origin) => origin.narrow(event)?,
            None => event,
        }))
    }

    /// "4 or more noncombat damage", "excess damage": how it is asked about, given the event for its kind.
    fn some_damage(&mut self, event: impl FnOnce(&mut Self, bool, bool) -> Happening) -> Option<Inquiry> {
        let bound = self.attempt(Self::bound);
        let is_excess = self.eat("excess");
        let (combat, noncombat) = self.damage_kind()?;
        let event = event(self, combat, noncombat);
        match (bound, is_excess) {
            (None, false) => Some(Inquiry::any(event)),
            (None, true) => Some(Inquiry::any(provided(event, at_least(excess_damage(), 1)))),
            (Some(bound), false) => Some(Inquiry::total(event, bound)),
            (Some(_), true) => None,
        }
    }

    /// Whether the auxiliary of a passive comes next, or has been read with its "not".
    fn passive(&mut self) -> bool {
        self.eat("was|were|been") || self.previous_word() == "not"
    }

    fn damage_taken(&mut self, what: Filter) -> Option<Inquiry> {
        require(self.passive() && self.eat("dealt"))?;
        self.some_damage(|p, combat, noncombat| Happening::DealtDamage {
            what,
            by: p.after("by", Self::agent_of_damage),
            combat,
            noncombat,
        })
    }

    /// What such an object did, or had done to it.
    pub fn object_deed(&mut self, what: Filter, sort: Sort) -> Option<Inquiry> {
        if let Some(inquiry) = self.attempt(|p| p.damage_taken(what.clone())) {
            return Some(inquiry);
        }
        if self.eat("dealt|deal") {
            return self.some_damage(|p, combat, noncombat| Happening::DealsDamage {
                source: what,
                to: p.after("to", Self::past_party),
                combat,
                noncombat,
            });
        }
        let party = Self::past_party;
        let under = |p: &mut Self, what| Filter::all([what, p.former_holder()]);
        if self.eat("left your graveyard") {
            let what = Filter::all([what, Filter::OwnedBy { who: Ref::You }]);
            return Some(Inquiry::any(Happening::Moves { what, from: Some(Zone::GRAVEYARD), to: None }));
        }
        let is_passive = self.passive();
        if sort.zone == Zone::STACK {
            let warped = Filter::Casting(CastFact::CastWith { name: Name::new("warp") });
            let how = self.lookup(&[("warped", warped), ("cast", Filter::Anything)])?;
            let cast = Happening::Cast { what: Filter::all([what, how]), by: Filter::Anything, from: None };
            return Some(Inquiry::any(cast));
        }
        if self.eat("put") {
            return self.put_into(what, sort).map(|(event, _)| Inquiry::any(event));
        }
        require(sort.zone == Zone::BATTLEFIELD)?;
        // Alone after a noun, these can only be passive.
        let event = if self.eat("sacrificed") {
            require(is_passive || self.peek("this"))?;
            Happening::Sacrificed { what }
        } else if is_passive {
            if self.eat("blocked") {
                Happening::BecomesBlocked { what, by: self.after("by", party) }
            } else if self.eat("exiled") {
                Happening::Moves {
                    what: under(self, what),
                    from: Some(Zone::BATTLEFIELD),
                    to: Some(Zone::EXILE),
                }
            } else if self.eat("exerted") {
                Happening::Does { who: what, action: Name::new("become_exerted") }
            } else if self.eat("turned face up") {
                Happening::TurnedFaceUp { what }
            } else {
                self.need("destroyed").map(|()| Happening::Destroyed { what })?
            }
        } else if self.eat("left|leave the battlefield") {
            Happening::Leaves { what: under(self, what) }
        } else if self.eat("died|die") {
            Happening::Dies { what: under(self, what) }
        } else if self.eat("entered|enter") {
            let state = if self.eat("face down") { Filter::FaceDown } else { Filter::Anything };
            Happening::Enters { what: under(self, Filter::all([what, state])) }
        } else if self.eat("attacked|attack") {
            Happening::Attacks { what, whom: party(self).unwrap_or(Filter::Anything), alone: false }
        } else if self.eat("blocked|block") {
            // "Blocked or was blocked by a Wall" has one object for both verbs.
            let mut attacker = party(self);
            self.sees(|p| p.after("or was blocked by", party).map(|by| attacker = Some(by)));
            Happening::Blocks { what, attacker: attacker.unwrap_or(Filter::Anything) }
        } else if self.eat("fought") {
            Happening::Does { who: what, action: Name::new(hotcast_model::FIGHT) }
        } else if self.eat("had") {
            _ = self.eat("a|an") || self.eat("one or more");
            let kind = self.some_counters().filter(|_| self.eat("put on it|them"))?;
            Happening::GetsCounters { what, kind, by_effect: false }
        } else if self.eat("came|come under your control") {
            let gained = Happening::ChangesControl {
                what: what.clone(),
                from: Filter::Anything,
                to: super::build::YOU,
            };
            either(vec![Happening::Enters { what: Filter::all([what, Filter::Yours]) }, gained])
        } else {
            let keyword = self.lookup(&[("crewed", "crew"), ("saddled", "saddle")])?;
            require(self.aside(Self::known_object)? == Ref::This)?;
            let tap = Happening::TapsFor { what, keyword: KeywordName::new(keyword) };
            provided(tap, Condition::Is { what: Ref::TheOther, filter: THIS })
        };
        Some(Inquiry::any(event))
    }
}
