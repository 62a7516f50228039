//! Events that an object is the subject of: "a creature dies", "this creature deals combat damage".

use super::build::{THIS, at_least};
use super::discourse::Sort;
use super::nouns::{Head, Noun};
use super::occasions::provided;
use super::parser::{Parser, require};
use super::past_events::{attack, excess_damage};
use super::triggers::{either, while_true};
use hotcast_model::{
    Amount, Comparison, Condition, Filter, Happening, KeywordName, QueryFact, Ref, Types, Zone,
};

/// What the rules and the bundled keywords announce of an object.
const ANNOUNCED: &[(&str, &str)] = &[
    ("is|are milled", hotcast_model::MILLED),
    ("fight+", hotcast_model::FIGHT),
    ("phase+ in", hotcast_model::PHASE_IN),
    ("evolve+", "evolve"),
    ("train+", "train"),
    ("explore+ a land card", "explore_a_land_card"),
    ("explore+ a nonland card", "explore_a_nonland_card"),
];

/// Whether the player that the event concerns is its subject's controller, who the text has said is an opponent.
fn concerns_controller(event: &Happening) -> bool {
    use Happening::*;
    match event.core() {
        Either(parts) => parts.iter().all(concerns_controller),
        Enters { what } | Dies { what } | Leaves { what } | BecomesTapped { what, .. } => {
            what.split().0.opponents
        }
        _ => false,
    }
}

/// The attacker, if at least so many others of a kind attack too.
pub fn with_others(what: Filter, kind: Filter, least: i32) -> Option<Filter> {
    require(matches!(what, Filter::Is(_)))?;
    let other = if what == THIS { Filter::Other } else { what.clone().negated() };
    let kind = if kind == Filter::Type(Types::CREATURE) { Filter::Anything } else { kind };
    Some(while_true(
        what,
        at_least(Amount::Count { filter: Filter::all([other, Filter::Attacking, kind]) }, least),
    ))
}

impl Parser<'_> {
    pub fn object_event(&mut self) -> Option<Happening> {
        let start = self.said.mentions.len();
        let (what, sort, several) = self.event_subject()?;
        let mut zones = Vec::new();
        let events = self.list("or", |p| {
            let first = p.said.mentions.len();
            let (event, zone) = p.object_verb_of_event(what.clone(), sort)?;
            // The subject was spoken of before any second party.
            let others = p.said.mentions.split_off(first);
            zones.push(zone);
            let zone = if zones.iter().all(|other| *other == zone) { zone } else { Zone::NOWHERE };
            p.note_subject(&what, sort, zone);
            p.said.mentions.extend(others);
            Some(event)
        })?;
        let mut event = either(events);
        // "Blocks or becomes blocked by a Wall" has one object for both verbs.
        if let Happening::Either(parts) = &mut event
            && let [Happening::Blocks { attacker, .. }, Happening::BecomesBlocked { by: Some(by), .. }] =
                &mut parts[..]
        {
            *attacker = by.clone();
        }
        if let Happening::Either(parts) = &mut event
            && let [Happening::Blocks { attacker, .. }, Happening::OneOrMore { event: blocked }] =
                &mut parts[..]
            && let Happening::BecomesBlocked { by: Some(by), .. } = &**blocked
        {
            *attacker = by.clone();
            let blocked = (**blocked).clone();
            event = Happening::OneOrMore { event: Box::new(either(vec![parts[0].clone(), blocked])) };
        }
        // Of several opponents, "that player" is the one whose permanent it was.
        if !several && concerns_controller(&event) {
            let own = self.said.mentions.iter_mut().skip(start);
            own.filter(|it| it.reference == Ref::Opponent).for_each(|it| it.reference = Ref::ThatPlayer);
        }
        // "Those" would be just the one that triggered it.
        if sort.plural && !several {
            self.said.introduce(Ref::It, sort);
        }
        if several {
            // Without an amount of their own, the events count one each.
            let is_measured = matches!(event, Happening::DealsDamage { .. } | Happening::DealtDamage { .. });
            let is_counted = Self::counts_one_each(&event);
            self.said.scope.that_much = (is_measured || is_counted).then_some(Amount::ThatMuch);
            let inner = Box::new(event.clone());
            event = match event.core() {
                Happening::DealsDamage { combat: false, to: Some(to), .. }
                    if !self.has_just_said("more", 5) =>
                {
                    require(to.zones() == Filter::Player.zones())?;
                    Happening::PerPlayer { event: inner }
                }
                Happening::DealsDamage { combat: false, .. } | Happening::OneOrMore { .. } => return None,
                _ => Happening::OneOrMore { event: inner },
            };
        }
        Some(event)
    }

    /// The verb of an event, and where its subject is afterwards.
    fn object_verb_of_event(&mut self, mut what: Filter, sort: Sort) -> Option<(Happening, Zone)> {
        let here = if sort.zone == Zone::NOWHERE { Zone::BATTLEFIELD } else { sort.zone };
        if self.eat("is|are dealt") {
            let event = self.damage_of_event(|p, combat, noncombat| {
                let by = p
                    .after("by a single source", |_| Some(Filter::Anything))
                    .or_else(|| p.after("by", Self::agent_of_damage));
                // Several sources at once would have to be one trigger.
                require(
                    by.is_none() || !p.previous_word().ends_with('s') || p.previous_word() == "controls",
                )?;
                Some(Happening::DealtDamage { what, by, combat, noncombat })
            });
            return Some((event?, here));
        }
        if self.eat("become+ the target of") {
            let by = self.targeter()?;
            self.note_other(&by, Sort::object(Types::empty(), Zone::STACK));
            return Some((Happening::Targeted { what, by }, here));
        }
        require(!sort.player)?;
        if let Some(found) = self.attempt(|p| p.zone_change(what.clone(), sort)) {
            return Some(found);
        }
        if let Some(kind) = self.after("transform+ into", Self::indefinite) {
            let action = hotcast_model::Name::new(hotcast_model::face_actions::TRANSFORM);
            return Some((Happening::Does { who: Filter::all([what, kind.filter]), action }, here));
        }
        if let Some(event) = self.attempt(|p| p.face_event(&what)) {
            return Some((event, here));
        }
        if let Some(action) = self.lookup(ANNOUNCED) {
            let zone = if action == hotcast_model::MILLED { Zone::GRAVEYARD } else { here };
            return Some((Happening::Does { who: what, action: hotcast_model::Name::new(action) }, zone));
        }
        if let Some(event) = self.attempt(|p| p.removal(what.clone(), sort)) {
            return Some((event, Zone::GRAVEYARD));
        }
        if self.eat("enter+") {
            let states = [
                ("tapped", Filter::Tapped),
                ("untapped", Filter::Untapped),
                ("attacking", Filter::Attacking),
                ("face down", Filter::FaceDown),
                ("transformed", hotcast_model::FaceFact::Transformed.into()),
            ];
            if let Some(state) = self.lookup(&states) {
                what = Filter::all([what, state]);
            }
            if self.eat("and? under your control") {
                // "This creature or another Ally" says whose the other is.
                what = match what {
                    Filter::Either(parts) if parts[0] == THIS => Filter::either([
                        THIS,
                        Filter::all([Filter::either(parts[1..].to_vec()), Filter::Yours]),
                    ]),
                    what => Filter::all([what, Filter::Yours]),
                };
            } else if self.eat("under an opponent 's control") {
                what = Filter::all([what, Filter::Opponents]);
                self.said.introduce(Ref::Opponent, Sort::PLAYER);
            }
            return Some((Happening::Enters { what: self.meanwhile(what) }, Zone::BATTLEFIELD));
        }
        if self.eat("die+") {
            let what = Filter::all([what, self.former_holder()]);
            return Some((Happening::Dies { what: self.meanwhile(what) }, Zone::GRAVEYARD));
        }
        if self.eat("leave+ the battlefield") {
            return Some((Happening::Leaves { what }, Zone::NOWHERE));
        }
        let event = if self.eat("deal+") {
            self.damage_of_event(|p, combat, noncombat| {
                Some(Happening::DealsDamage {
                    source: what,
                    to: p.after("to", Self::other_party),
                    combat,
                    noncombat,
                })
            })?
        } else if self.eat("attacks and is not blocked") {
            Happening::AttacksUnblocked { what }
        } else if self.eat("attacks a player and is not blocked") {
            self.said.introduce(Ref::DefendingPlayer, Sort::PLAYER);
            let at_player = QueryFact::AttackingAt { defender: Box::new(Filter::Player) };
            Happening::AttacksUnblocked { what: Filter::all([what, at_player.into()]) }
        } else if self.eat("attack+") {
            let alone = self.eat("alone");
            let whom = self.attempt(Self::other_party).unwrap_or(Filter::Anything);
            Happening::Attacks { what: self.meanwhile(what), whom, alone }
        } else if self.eat("and at least") {
            let least = self.numeral()?;
            self.eat("other");
            let kind = self.noun().filter(|_| self.eat("attack"))?.filter;
            attack(with_others(what, kind, least)?)
        } else if self.eat("block+") {
            match self.attempt(|p| p.several_rivals(Filter::Attacking)) {
                Some(test) => provided(Happening::Blocks { what, attacker: Filter::Anything }, test),
                None => Happening::Blocks {
                    what,
                    attacker: self.attempt(Self::other_party).unwrap_or(Filter::Anything),
                },
            }
        } else if self.eat("become+ blocked") {
            if let Some(by) = self.after("by one or more", Self::noun) {
                require(matches!(what, Filter::Is(_)))?;
                Happening::OneOrMore {
                    event: Box::new(Happening::BecomesBlocked { what, by: Some(by.filter) }),
                }
            } else if let Some(test) = self.after("by", |p| p.several_rivals(Filter::Blocking)) {
                provided(Happening::BecomesBlocked { what, by: None }, test)
            } else {
                Happening::BecomesBlocked { what, by: self.after("by", Self::other_party) }
            }
        } else if let Some(to) = self.after("become+ attached to", Self::other_party) {
            Happening::BecomesAttached { what, to }
        } else if let Some(from) = self.after("become+ unattached from", Self::other_party) {
            Happening::BecomesUnattached { what, from }
        } else if let Some(action) = self.attempt(|p| p.gaining(true)) {
            Happening::Does { who: what, action }
        } else if self.eat("become+ tapped") {
            Happening::BecomesTapped { what: self.meanwhile(what), for_mana: false }
        } else if self.eat("is tapped for mana") {
            Happening::BecomesTapped { what, for_mana: true }
        } else if self.eat("become+ untapped") {
            Happening::BecomesUntapped { what }
        } else if what == THIS && self.eat("exploits a creature") {
            // Rule 702.110b. The trigger looks back, so it works for a creature that exploits itself.
            let sacrifice =
                Happening::Sacrificed { what: Filter::all([Filter::Type(Types::CREATURE), Filter::Yours]) };
            require(!self.rest().iter().any(|word| word.text == "sacrifice"))?;
            Happening::Caused { event: Box::new(sacrifice), by: THIS }
        } else if self.eat("is turned face up") {
            // It is tested once it is face up.
            let mut what = what;
            super::build::substitute(&mut what, &Filter::FaceDown, &Filter::Anything);
            Happening::TurnedFaceUp { what }
        } else {
            let keyword = self.lookup(&[("crews a vehicle", "crew"), ("saddles a mount", "saddle")])?;
            self.note_other(&Filter::Permanent, Sort::object(Types::empty(), Zone::BATTLEFIELD));
            Happening::TapsFor { what, keyword: KeywordName::new(keyword) }
        };
        Some((event, here))
    }

    /// "is sacrificed or destroyed", "is countered"
    fn removal(&mut self, what: Filter, sort: Sort) -> Option<Happening> {
        self.need("is|are")?;
        if sort.zone == Zone::STACK {
            return self.need("countered").map(|()| Happening::Countered { what });
        }
        let verbs = [
            ("sacrificed", Happening::Sacrificed { what: what.clone() }),
            ("destroyed", Happening::Destroyed { what }),
        ];
        self.list("or", |p| p.lookup(&verbs)).map(either)
    }

    /// "combat damage", "3 or more damage", "excess noncombat damage", with what `event` reads after that.
    fn damage_of_event(
        &mut self,
        event: impl FnOnce(&mut Self, bool, bool) -> Option<Happening>,
    ) -> Option<Happening> {
        let bound = self.attempt(Self::bound);
        let is_excess = self.eat("excess");
        let (combat, noncombat) = self.damage_kind()?;
        self.said.scope.that_much = Some(if is_excess { excess_damage() } else { Amount::ThatMuch });
        let event = event(self, combat, noncombat)?;
        let bound = bound.or_else(|| Some((Comparison::Equal, self.after("equal to", Self::amount)?)));
        Some(match (bound, is_excess) {
            (None, false) => event,
            (None, true) => provided(event, at_least(excess_damage(), 1)),
            (Some((comparison, bound)), false) => {
                provided(event, Condition::Compare(Amount::ThatMuch, comparison, bound))
            }
            (Some(_), true) => return None,
        })
    }

    /// "combat damage is dealt to you"
    pub fn damage_event(&mut self) -> Option<Happening> {
        let (combat, noncombat) = self.damage_kind().filter(|_| self.eat("is dealt to"))?;
        let (what, sort, _) = self.event_subject().filter(|(_, _, several)| !several)?;
        self.note_subject(&what, sort, sort.zone);
        self.said.scope.that_much = Some(Amount::ThatMuch);
        Some(Happening::DealtDamage { what, by: None, combat, noncombat })
    }

    /// "two or more creatures", which the subject blocks or is blocked by.
    fn several_rivals(&mut self, role: Filter) -> Option<Condition> {
        let least = self.numeral().filter(|least| *least > 1 && self.eat("or more"))?;
        let filter = Filter::all([self.noun()?.located()?, role, Filter::InCombatWith { what: Ref::That }]);
        Some(at_least(Amount::Count { filter }, least))
    }

    /// "a spell or ability an opponent controls causes you to discard this card", "... counters a spell"
    pub fn caused_event(&mut self) -> Option<Happening> {
        let by = self.after("a spell or ability", |p| {
            p.lookup(&[("an opponent controls", Filter::Opponents), ("you control", Filter::Yours)])
        })?;
        if by == Filter::Opponents && !self.peek("causes you") {
            self.said.introduce(super::build::controller_of(Ref::TheOther), Sort::PLAYER);
        }
        let verbs = ["causes you to discard", "causes you to sacrifice", "destroys", "counters", "causes"];
        let verb = verbs.into_iter().find(|verb| self.eat(verb))?;
        let (what, sort, _) = self.event_subject().filter(|(_, sort, several)| !sort.player && !several)?;
        self.note_subject(&what, sort, Zone::GRAVEYARD);
        let own = if what == THIS { THIS } else { Filter::all([what.clone(), Filter::Yours]) };
        let event = match verb {
            "causes you to discard" => Happening::Discarded { what: own },
            "causes you to sacrifice" => Happening::Sacrificed { what: own },
            "destroys" => Happening::Destroyed { what },
            "counters" => Happening::Countered { what },
            _ => self.after("to be put", |p| p.arrival(what, sort))?,
        };
        Some(Happening::Caused { event: Box::new(event), by })
    }

    /// "a spell or ability an opponent controls", "an ability you control", "an Aura spell"
    fn targeter(&mut self) -> Option<Filter> {
        if let Some(filter) = self.after("a|an", Self::stack_objects) {
            return Some(filter);
        }
        if self.eat("an ability") {
            let filter = Filter::either([Filter::ActivatedAbility, Filter::TriggeredAbility]);
            let mut noun =
                Noun { filter, head: Head::Source, sort: Sort::object(Types::empty(), Zone::STACK) };
            self.qualify(&mut noun);
            return Some(noun.filter);
        }
        self.indefinite().filter(|noun| noun.head == Head::Spell)?.located()
    }

    /// "two or more creatures you control attack"
    pub fn mass_attack(&mut self) -> Option<Happening> {
        let least = self.numeral().filter(|_| self.eat("or more"))?;
        let noun = self.noun().filter(|noun| noun.sort.plural && self.eat("attack"))?;
        self.note_subject(&noun.filter, noun.sort, Zone::BATTLEFIELD);
        if self.eat("a player") {
            self.said.introduce(Ref::ThatPlayer, Sort::PLAYER);
            return Some(super::player_events::attack_on_each(
                noun.filter,
                Filter::Player,
                (Comparison::AtLeast, Amount::Number(least)),
            ));
        }
        let attackers = Amount::Count { filter: Filter::all([Filter::Attacking, noun.filter.clone()]) };
        let what = while_true(noun.filter, at_least(attackers, least));
        Some(Happening::OneOrMore {
            event: Box::new(Happening::Attacks { what, whom: Filter::Anything, alone: false }),
        })
    }
}
