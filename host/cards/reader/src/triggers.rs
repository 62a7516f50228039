//! Triggered abilities and the events that they wait for.

use super::build::{THIS, YOU, filter_of, not};
use super::discourse::{Mention, Sort};
use super::occasions::{provided, tests_a_total};
use super::parser::{Parser, require};
use hotcast_model::{
    Ability, Amount, Comparison, Condition, Filter, Happening, Reaction, Ref, Stat, Step, Types, Zone,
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
        // "Another" in a later event isn't other than the subject of an earlier one.
        let head = |p: &mut Self| {
            let earlier = std::mem::take(&mut p.said.mentions);
            let event = p.trigger_head();
            p.said.mentions.splice(..0, earlier);
            event
        };
        while let Some(event) = self.after("and|or", head).or_else(|| self.after("or", Self::event)) {
            events.push(event);
        }
        let is_shared = events.len() > 1;
        let mut event = either(events);
        self.need(",")?;
        if let Some(test) = self.after("if", |p| p.power_of_attack().filter(|_| p.eat("this combat ,"))) {
            // It is as the attackers were declared, whatever becomes of them.
            require(matches!(event, Happening::Attacks { .. }))?;
            event = provided(event, test);
        }
        if let Some(test) = self.after("if you", |p| p.ring_bearer_chosen().filter(|_| p.eat(","))) {
            require(self.has_just_said("tempts", 20))?;
            event = provided(event, test);
        }
        let mut condition = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        if matches!(event, Happening::Dies { .. } | Happening::Leaves { .. }) {
            // What was attached to it is known only as it leaves, and can't change afterwards.
            let asks_what_it_bore = |test: &mut Condition| {
                matches!(test, Condition::Is { what: Ref::This | Ref::That, .. })
                    && super::build::has_own(test, |part| matches!(part, Filter::Bearing { .. }))
            };
            if let Some(test) = condition.take_if(asks_what_it_bore) {
                event = provided(event, test);
            }
        }
        if tests_a_total(&event)
            && let Happening::Provided { event: plain, condition: total } = event.clone()
        {
            (event, condition) = (*plain, super::build::both(Some(*total), condition));
        }
        require(!super::build::has_own(&mut event, tests_a_total))?;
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

    fn power_of_attack(&mut self) -> Option<Condition> {
        self.after("you attacked with", |p| p.total_of_attackers(Filter::Yours))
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
            Self::caused_event,
            Self::passive_casting,
            Self::passive_activation,
            Self::damage_event,
            Self::triggering,
            Self::own_face_event,
            |p| p.defined_event().filter(|_| !p.peek("a|an")),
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
        let opponents = Filter::Is(Ref::Opponent);
        if let Some(players) = self.lookup(&[
            ("one or more players", Filter::Player),
            ("one or more of your opponents", opponents.clone()),
        ]) {
            // Several players at once are one event, as several attackers are.
            let is_batch = (1..30).filter(|back| self.word_back(*back) == "more").count() > 1;
            return (is_batch || self.has_just_said("combat", 9)).then_some(players);
        }
        if self.eat("the player with the most life or tied for most life") {
            let most = Amount::Greatest { stat: Stat::Life, among: Filter::Player };
            self.note_other(&Filter::Player, Sort::PLAYER);
            return Some(Filter::all([
                Filter::Player,
                Filter::Compare(Stat::Life, Comparison::AtLeast, Box::new(most)),
            ]));
        }
        let theirs = Filter::either([opponents.clone(), Filter::all([walker.clone(), Filter::Opponents])]);
        let both_kinds = self.lookup(&[
            ("one of your opponents or a planeswalker they|an opponent? control+", theirs),
            ("a creature or opponent", Filter::either([Filter::Type(Types::CREATURE), opponents])),
            ("a player or planeswalker", Filter::either([Filter::Player, walker.clone()])),
            (
                "you or a planeswalker you control",
                Filter::either([YOU, Filter::all([walker, Filter::Yours])]),
            ),
        ]);
        let (filter, sort) = match both_kinds {
            Some(filter) if self.previous_word() == "opponent" => (filter, Sort::ANY_TARGET),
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

    /// Whether the amount of a batch of such events is how many there are.
    pub fn counts_one_each(event: &Happening) -> bool {
        use Happening::*;
        match event {
            Either(parts) => parts.iter().all(Self::counts_one_each),
            Enters { .. } | Dies { .. } | Leaves { .. } | Moves { .. } => true,
            Discarded { .. } | Sacrificed { .. } | Attacks { .. } | BecomesTapped { .. } => true,
            Does { action, .. } => action.as_str() == hotcast_model::MILLED,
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
