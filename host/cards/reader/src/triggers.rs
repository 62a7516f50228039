//! Triggered abilities and the events that they wait for.

use super::build::{THIS, YOU, at_least, filter_of, not};
use super::discourse::{Mention, Sort};
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{
    Ability, Amount, Comparison, Condition, Filter, Happening, KeywordName, Reaction, Ref, Stat, Step, Types,
    Zone,
};

const STEPS: &[(&str, Step)] = &[
    ("upkeep+ step?", Step::UPKEEP),
    ("draw step+", Step::DRAW),
    ("first main phase+", Step::MAIN1),
    ("second main phase+", Step::MAIN2),
    ("end step+", Step::END),
    ("combat step?", Step::BEGIN_COMBAT),
];

/// The event of a trigger, with a test of the game as it happens. Unlike an "if" clause, the test
/// isn't made again on resolution.
pub fn while_true(what: Filter, condition: Condition) -> Filter {
    Filter::all([what, super::build::such_that(condition)])
}

impl Parser<'_> {
    pub fn triggered(&mut self) -> Option<Vec<Ability>> {
        let mut events = vec![self.trigger_head()?];
        while let Some(event) =
            self.after("and", Self::trigger_head).or_else(|| self.after("or", Self::event))
        {
            events.push(event);
        }
        let is_shared = events.len() > 1;
        let mut event = either(events);
        self.need(",")?;
        let mut condition = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        // X is that of the spell only as it is cast or enters (rule 107.3m).
        let has_x = self.has_x()
            && matches!(&event, Happening::Enters { what } | Happening::Cast { what, .. } if *what == THIS);
        let mut effect = self.ability_effect(has_x)?;
        let about_event =
            [Ref::That, Ref::TheOther, Ref::ThatPlayer].iter().any(|it| super::build::uses(&mut effect, it));
        require(!(is_shared && about_event) && super::lines::is_sound(&mut event, false))?;
        let once_each_turn =
            self.eat("this ability triggers only once each turn") && self.full_stop().is_some();
        if self.eat("do this only once each turn") {
            self.full_stop()?;
            condition = super::build::both(condition, Some(super::occasions::limit_to_once(&mut effect)?));
        }
        let zone = self.said.scope.works_from.unwrap_or(Zone::BATTLEFIELD);
        Some(vec![Ability::Triggered(Reaction { event, zone, condition, once_each_turn, effect })])
    }

    pub fn trigger_head(&mut self) -> Option<Happening> {
        if self.eat("at") {
            return self.moment();
        }
        self.need("when|whenever")?;
        self.event()
    }

    fn event(&mut self) -> Option<Happening> {
        let is_player = self.sees(|p| p.any_player().filter(|_| !p.peek("or")));
        let event = self.first_of(&[
            Self::forced_discard,
            Self::own_face_event,
            Self::defined_event,
            Self::object_event,
            Self::player_event,
            Self::counter_event,
            Self::mass_attack,
            Self::state_event,
        ])?;
        self.occasion(event, is_player)
    }

    fn moment(&mut self) -> Option<Happening> {
        if self.eat("the? end of combat") {
            let of = if self.eat("on your turn") { YOU } else { Filter::Anything };
            return Some(Happening::Beginning { step: Step::END_COMBAT, of });
        }
        self.need("the beginning of")?;
        let whose = |p: &mut Self| {
            let of = p.after("each of?", |p| p.lookup(&[("your", YOU), ("player 's", Filter::Anything)]));
            of.or_else(|| p.attempt(|p| filter_of(p.players_possessive()?)))
                .or_else(|| p.need("each|the").map(|()| Filter::Anything))
        };
        if self.eat("each of your main phases") {
            return Some(either(
                [Step::MAIN1, Step::MAIN2].map(|step| Happening::Beginning { step, of: YOU }).into(),
            ));
        }
        let (step, of) = if self.eat("combat on") {
            (Step::BEGIN_COMBAT, whose(self).filter(|_| self.eat("turn+"))?)
        } else {
            let of = whose(self)?;
            let step = self.lookup(STEPS)?;
            (step, self.after("of", |p| filter_of(p.player()?)).unwrap_or(of))
        };
        if of != YOU {
            self.said.introduce(Ref::ThatPlayer, Sort::PLAYER);
        }
        Some(Happening::Beginning { step, of })
    }

    /// What an event happens to, and whether several at once are one event.
    pub fn event_subject(&mut self) -> Option<(Filter, Sort, bool)> {
        if let Some(noun) = self.after("one or more", Self::noun) {
            return Some((noun.anywhere(), noun.sort, true));
        }
        if self.eat("a player or permanent") || self.eat("a permanent or player") {
            let sort = Sort { types: Types::empty(), ..Sort::ANY_TARGET };
            return Some((Filter::either([Filter::Player, Filter::Permanent]), sort, false));
        }
        if let Some(noun) = self.after("~ and/or one or more", Self::noun) {
            return Some((Filter::either([THIS, noun.anywhere()]), noun.sort, true));
        }
        let mut parties = self.list("or", |p| p.aside(Self::participant))?;
        if parties.len() == 1 {
            return parties.pop().map(|(filter, sort)| (filter, sort, false));
        }
        let sort = parties.iter().fold(parties[parties.len() - 1].1, |all, (_, sort)| Sort {
            player: all.player || sort.player,
            object: all.object || sort.object,
            ..all
        });
        Some((Filter::either(parties.into_iter().map(|(filter, _)| filter)), sort, false))
    }

    /// Lets the text go on to speak of the subject of an event, which is then in `zone`. An Equipment may
    /// have moved by then, so "it" is the creature of the event (rule 608.2k).
    pub fn note_subject(&mut self, what: &Filter, sort: Sort, zone: Zone) {
        let reference = match what {
            Filter::Is(Ref::This) => Ref::This,
            _ => Ref::That,
        };
        self.said.introduce(if sort.plural { Ref::Those } else { reference }, Sort { zone, ..sort });
    }

    /// Lets the text go on to speak of the second party to an event.
    pub fn note_other(&mut self, filter: &Filter, sort: Sort) {
        let reference = match filter {
            Filter::Is(Ref::You) => return,
            Filter::Is(Ref::This) => Ref::This,
            _ if sort.plural => Ref::It,
            _ if !sort.object => Ref::ThatPlayer,
            _ => Ref::TheOther,
        };
        let mention = self.said.introduce(reference, sort);
        self.said.mentions.pop();
        self.said.repeat(Mention { is_rival: true, ..mention });
    }

    pub fn other_party(&mut self) -> Option<Filter> {
        let walker = Filter::Type(Types::PLANESWALKER);
        if self.eat("one or more players") {
            return Some(Filter::Player);
        }
        if self.eat("the player with the most life or tied for most life") {
            let most = Amount::Greatest { stat: Stat::Life, among: Filter::Player };
            self.note_other(&Filter::Player, Sort::PLAYER);
            return Some(Filter::all([
                Filter::Player,
                Filter::Compare(Stat::Life, Comparison::AtLeast, Box::new(most)),
            ]));
        }
        let both_kinds = self.lookup(&[
            ("a player or planeswalker", Filter::either([Filter::Player, walker.clone()])),
            (
                "you or a planeswalker you control",
                Filter::either([YOU, Filter::all([walker, Filter::Yours])]),
            ),
        ]);
        let (filter, sort) = match both_kinds {
            Some(filter) => (filter, Sort { types: Types::PLANESWALKER, ..Sort::ANY_TARGET }),
            None if self.eat("a player or battle") => {
                (Filter::either([Filter::Player, Filter::Type(Types::BATTLE)]), Sort::PLAYER)
            }
            None => self
                .event_subject()
                .filter(|(_, _, several)| !several)
                .map(|(filter, sort, _)| (filter, sort))?,
        };
        self.note_other(&filter, sort);
        Some(filter)
    }

    fn object_event(&mut self) -> Option<Happening> {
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
        // "Those" would be just the one that triggered it.
        if sort.plural && !several {
            self.said.introduce(Ref::It, sort);
        }
        if several {
            // Without an amount of their own, the events count one each.
            let is_measured = matches!(event, Happening::DealsDamage { .. } | Happening::DealtDamage { .. });
            let is_counted = Self::counts_one_each(&event);
            self.said.scope.that_much = (is_measured || is_counted).then_some(Amount::ThatMuch);
            // One trigger for each player dealt damage is one trigger only for combat damage.
            require(!matches!(event, Happening::DealsDamage { combat: false, .. }))?;
            event = Happening::OneOrMore { event: Box::new(event) };
        }
        Some(event)
    }

    /// The verb of an event, and where its subject is afterwards.
    fn object_verb_of_event(&mut self, mut what: Filter, sort: Sort) -> Option<(Happening, Zone)> {
        let here = if sort.zone == Zone::NOWHERE { Zone::BATTLEFIELD } else { sort.zone };
        if self.eat("is|are dealt") {
            let (combat, noncombat) = self.damage_kind()?;
            self.said.scope.that_much = Some(Amount::ThatMuch);
            return Some((Happening::DealtDamage { what, by: None, combat, noncombat }, here));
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
        if let Some(event) = self.attempt(|p| p.face_event(&what)) {
            return Some((event, here));
        }
        if self.eat("enter+") {
            if let Some(state) = self.lookup(&[("tapped", Filter::Tapped), ("untapped", Filter::Untapped)]) {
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
            return Some((Happening::Dies { what: self.meanwhile(what) }, Zone::GRAVEYARD));
        }
        if self.eat("leave+ the battlefield") {
            return Some((Happening::Leaves { what }, Zone::NOWHERE));
        }
        let event = if self.eat("deal+") {
            let (combat, noncombat) = self.damage_kind()?;
            self.said.scope.that_much = Some(Amount::ThatMuch);
            Happening::DealsDamage {
                source: what,
                to: self.after("to", Self::other_party),
                combat,
                noncombat,
            }
        } else if self.eat("attacks and is not blocked") {
            Happening::AttacksUnblocked { what }
        } else if self.eat("attack+") {
            let alone = self.eat("alone");
            let whom = self.attempt(Self::other_party).unwrap_or(Filter::Anything);
            Happening::Attacks { what: self.meanwhile(what), whom, alone }
        } else if self.eat("and at least") {
            let others = self.numeral().filter(|_| what == THIS && self.eat("other"))?;
            let kind = self.noun().filter(|_| self.eat("attack"))?.filter;
            let kind = if kind == Filter::Type(Types::CREATURE) { Filter::Anything } else { kind };
            let attackers = Amount::Count { filter: Filter::all([Filter::Other, Filter::Attacking, kind]) };
            Happening::Attacks {
                what: while_true(what, at_least(attackers, others)),
                whom: Filter::Anything,
                alone: false,
            }
        } else if self.eat("block+") {
            Happening::Blocks { what, attacker: self.attempt(Self::other_party).unwrap_or(Filter::Anything) }
        } else if self.eat("become+ blocked") {
            Happening::BecomesBlocked { what, by: self.after("by", Self::other_party) }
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
            Happening::TurnedFaceUp { what }
        } else {
            require(what == THIS)?;
            let keyword = self.lookup(&[("crews a vehicle", "crew"), ("saddles a mount", "saddle")])?;
            self.note_other(&Filter::Permanent, Sort::object(Types::empty(), Zone::BATTLEFIELD));
            Happening::TapsFor { what, keyword: KeywordName::new(keyword) }
        };
        Some((event, here))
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

    /// Whether the amount of a batch of such events is how many there are.
    pub fn counts_one_each(event: &Happening) -> bool {
        use Happening::*;
        match event {
            Either(parts) => parts.iter().all(Self::counts_one_each),
            Enters { .. } | Dies { .. } | Leaves { .. } | Moves { .. } => true,
            Discarded { .. } | Sacrificed { .. } | Attacks { .. } | BecomesTapped { .. } => true,
            _ => false,
        }
    }

    /// "during your turn", "while you control a Dragon"
    pub fn meanwhile(&mut self, what: Filter) -> Filter {
        let turns = [
            ("during your turn", Condition::YourTurn),
            ("during an|each opponent 's turn", not(Condition::YourTurn)),
        ];
        match self.lookup(&turns).or_else(|| self.after("while", |p| p.aside(Self::condition))) {
            Some(condition) => while_true(what, condition),
            None => what,
        }
    }

    /// Whether it says "combat damage", and whether "noncombat damage".
    pub fn damage_kind(&mut self) -> Option<(bool, bool)> {
        self.lookup(&[
            ("damage", (false, false)),
            ("combat damage", (true, false)),
            ("noncombat damage", (false, true)),
        ])
    }

    /// "two or more creatures you control attack"
    fn mass_attack(&mut self) -> Option<Happening> {
        let least = self.numeral().filter(|_| self.eat("or more"))?;
        let noun = self.noun().filter(|noun| noun.sort.plural && self.eat("attack"))?;
        self.note_subject(&noun.filter, noun.sort, Zone::BATTLEFIELD);
        let attackers = Amount::Count { filter: Filter::all([Filter::Attacking, noun.filter.clone()]) };
        let what = while_true(noun.filter, at_least(attackers, least));
        Some(Happening::OneOrMore {
            event: Box::new(Happening::Attacks { what, whom: Filter::Anything, alone: false }),
        })
    }

    /// "you control no Islands": a state trigger (rule 603.8).
    fn state_event(&mut self) -> Option<Happening> {
        let mut condition = self.condition()?;
        require(!super::build::has_own(&mut condition, |amount| {
            matches!(amount, Amount::ThisTurn { .. } | Amount::TotalThisTurn { .. })
        }))?;
        if super::build::uses(&mut condition, &Ref::This) {
            self.said.name(Ref::This, self.said.this);
        }
        Some(Happening::State { condition: Box::new(condition) })
    }
}

pub fn either(events: Vec<Happening>) -> Happening {
    let mut flat: Vec<Happening> = Vec::new();
    for event in events {
        match event {
            Happening::Either(parts) => flat.extend(parts),
            event => flat.push(event),
        }
    }
    if flat.len() == 1 { flat.remove(0) } else { Happening::Either(flat) }
}
