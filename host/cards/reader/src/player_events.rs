//! Events that a player is the subject of: "you attack", "an opponent draws a card".

use super::build::{ONE, THIS, YOU, filter_of, held_by};
use super::discourse::Sort;
use super::occasions::provided;
use super::parser::{Parser, require};
use super::past_events::{SOME, attack, creation};
use super::triggers::{either, while_true};
use hotcast_model::{Amount, Comparison, Condition, Filter, Happening, Name, QueryFact, Ref, Types, Zone};

/// The verbs that can share an object: "you create or sacrifice a token".
const TRANSITIVE: &[(&str, &str)] = &[
    ("cast+", "cast"),
    ("copy|copies", "copy"),
    ("play+", "play"),
    ("sacrifice+", "sacrifice"),
    ("discard+", "discard"),
    ("cycle+", "cycle"),
    ("create+", "create"),
    ("tap+", "tap"),
    ("untap+", "untap"),
    ("mill+", "mill"),
    ("exert+", "exert"),
];

pub fn nth_time(event: Happening, time: i32) -> Happening {
    Happening::Nth { event: Box::new(event), time, per_object: false }
}

fn at_once(event: Happening) -> Happening {
    Happening::OneOrMore { event: Box::new(event) }
}

/// The player's turning it face up, by a special action or with their spell or ability.
pub fn turning_up(what: Filter, player: Ref) -> Happening {
    provided(Happening::TurnedFaceUp { what }, Condition::Is { what: Ref::TheOther, filter: held_by(player) })
}

/// One trigger for each such player whom so many such creatures attack.
pub fn attack_on_each(what: Filter, whom: Filter, (comparison, bound): (Comparison, Amount)) -> Happening {
    let mut event = Happening::Attacks { what: what.clone(), whom, alone: false };
    if (comparison, &bound) != (Comparison::AtLeast, &ONE) {
        let there = QueryFact::AttackingAt { defender: Box::new(Filter::Is(Ref::ThatPlayer)) };
        let attackers = Amount::Count { filter: Filter::all([what, there.into()]) };
        event = provided(event, Condition::Compare(attackers, comparison, bound));
    }
    Happening::PerPlayer { event: Box::new(event) }
}

impl Parser<'_> {
    pub fn player_event(&mut self) -> Option<Happening> {
        let groups = [("of? your? opponents", Filter::Is(Ref::Opponent)), ("players", Filter::Player)];
        let several = self.after("one or more", |p| p.lookup(&groups));
        let who = match several.clone().or_else(|| self.any_player()) {
            Some(who) => self.player_who(who),
            None => filter_of(require(self.peek("enchanted|the|that")).and_then(|()| self.player())?)?,
        };
        if who != YOU && several.is_none() {
            self.said.introduce(Ref::ThatPlayer, Sort::PLAYER);
        }
        let player = match &who {
            Filter::Is(player) => player.clone(),
            Filter::Player => Ref::EachPlayer,
            _ => Ref::each(who.clone()),
        };
        // Cycling a card discards it, and "cycle or discard" triggers only once for that.
        self.after("cycle or", |p| require(p.peek("discard")));
        let event = self.player_verbs(who, player)?;
        if several.is_none() {
            return Some(event);
        }
        self.said.scope.that_much = None;
        Some(match event {
            Happening::OneOrMore { event } | Happening::PerPlayer { event } => at_once(*event),
            event => at_once(event),
        })
    }

    /// What the player does, with its alternatives.
    pub fn player_verbs(&mut self, who: Filter, player: Ref) -> Option<Happening> {
        let first = self.said.mentions.len();
        let events = self.list("or", |p| p.player_verb_of_event(who.clone(), player.clone()))?;
        // An ability is `the_other` of its event, and so is a spell of its own.
        let ability = self.said.mentions.iter().skip(first).find(|it| it.reference == Ref::TheOther).cloned();
        self.said.mentions.extend(ability.filter(|_| events.len() > 1));
        Some(either(events))
    }

    fn player_verb_of_event(&mut self, who: Filter, player: Ref) -> Option<Happening> {
        if let Some(gains) = self.lookup(&[("gain+ life", true), ("lose+ life", false)]) {
            self.said.scope.that_much = Some(Amount::ThatMuch);
            let who = self.meanwhile(who);
            return Some(if gains { Happening::GainsLife { who } } else { Happening::LosesLife { who } });
        }
        if self.eat("draw+ a card") {
            return Some(self.drawing(who));
        }
        if let Some(event) =
            self.attempt(|p| p.other_deed(who.clone())).or_else(|| self.attempt(|p| p.luck(who.clone())))
        {
            return Some(event);
        }
        if let Some(times) = self.after("draw+ your|their", |p| p.list("or", Self::place_in_order)) {
            require(
                self.eat("card")
                    && (self.eat("each turn")
                        || self.eat("in a turn")
                        || self.peek("during your|their turn")),
            )?;
            return Some(either(
                times.into_iter().map(|time| nth_time(Happening::Draws { who: who.clone() }, time)).collect(),
            ));
        }
        if self.eat("scry|scries") {
            self.said.scope.that_much = Some(Amount::ThatMuch);
            return Some(Happening::Scries { who });
        }
        if self.eat("is|are attacked") {
            return Some(attack_on_each(Filter::Anything, who, SOME));
        }
        if self.eat("attack+") {
            // The event concerns who is attacked, and it is the active player who attacks.
            if self.said.mentions.pop_if(|it| who != YOU && it.reference == Ref::ThatPlayer).is_some() {
                self.said.introduce(Ref::ActivePlayer, Sort::PLAYER);
            }
            return self.attack_with(held_by(player));
        }
        if let Some(event) = self.attempt(|p| p.change_of_control(who.clone())) {
            return Some(event);
        }
        if let Some((what, sort, false)) =
            self.after("turn+", |p| p.event_subject().filter(|_| p.eat("face up")))
        {
            self.note_subject(&what, sort, Zone::BATTLEFIELD);
            return Some(turning_up(what, player));
        }
        let verbs = self.list("or", |p| p.lookup(TRANSITIVE))?;
        self.once_for_each(verbs, |p, verb| p.deed_with_object(verb, who.clone(), player.clone())).map(either)
    }

    fn deed_with_object(&mut self, verb: &str, who: Filter, player: Ref) -> Option<Happening> {
        match verb {
            "cast" => return self.casting(who),
            "copy" => return self.copying(player),
            "play" => return self.playing(who),
            _ => {}
        }
        let (mut what, sort, several) = self.event_subject().filter(|(_, sort, _)| !sort.player)?;
        let stays = matches!(verb, "tap" | "untap" | "create" | "exert");
        self.note_subject(&what, sort, if stays { Zone::BATTLEFIELD } else { Zone::GRAVEYARD });
        let held = if what == THIS { THIS } else { Filter::all([what.clone(), held_by(player.clone())]) };
        let event = match verb {
            "sacrifice" => Happening::Sacrificed { what: held },
            "discard" => Happening::Discarded { what: held },
            "mill" => Happening::Does { who: held, action: Name::new(hotcast_model::MILLED) },
            "exert" => Happening::Does { who: held, action: Name::new("become_exerted") },
            "create" => super::build::uses(&mut what, &Filter::Token).then(|| creation(held))?,
            "cycle" => {
                // The event is about the card in the hand, which a pronoun could no longer find.
                if held != THIS {
                    self.said.introduce(Ref::It, sort);
                }
                self.cycling(held)?
            }
            "untap" => {
                self.peek("during your untap step").then_some(Happening::BecomesUntapped { what: held })?
            }
            _ if self.eat("for mana") => Happening::BecomesTapped { what: held, for_mana: true },
            _ => {
                // What is another's can be tapped only by an effect, and by then it isn't untapped.
                require(super::build::uses(&mut what, &Filter::Opponents) && player == Ref::You)?;
                let Filter::All(parts) = what else { return None };
                let what = Filter::all(parts.into_iter().filter(|part| *part != Filter::Untapped));
                Happening::Caused {
                    event: Box::new(Happening::BecomesTapped { what, for_mana: false }),
                    by: Filter::Yours,
                }
            }
        };
        if several && (Self::counts_one_each(&event) || verb == "untap") {
            self.said.scope.that_much = Some(Amount::ThatMuch);
        }
        Some(match several {
            true if who == YOU => at_once(event),
            true => Happening::PerPlayer { event: Box::new(event) },
            false => event,
        })
    }

    /// What follows "draws a card".
    pub fn drawing(&mut self, who: Filter) -> Happening {
        if self.eat("except the first one you|they draw in each of? your|their draw step+") {
            return Happening::DrawsExtra { who };
        }
        Happening::Draws { who: self.meanwhile(who) }
    }

    /// "commit a crime", "expend 4", "put one or more +1/+1 counters on a creature"
    fn other_deed(&mut self, who: Filter) -> Option<Happening> {
        if let Some(action) = self.lookup(&[
            ("surveil+", "surveil"),
            ("proliferate+", "proliferate"),
            ("give+ a gift", "give_a_gift"),
            ("foretell+ a card", "foretell_a_card"),
        ]) {
            return Some(Happening::Does { who, action: Name::new(action) });
        }
        if self.eat("gain+ or lose+ life") {
            return Some(either(vec![
                Happening::GainsLife { who: who.clone() },
                Happening::LosesLife { who },
            ]));
        }
        if self.eat("get+ one or more {e}") {
            self.said.scope.that_much = Some(Amount::ThatMuch);
            let kind = Some(hotcast_model::CounterKind::new("energy"));
            return Some(Happening::GetsCounters { what: who, kind, by_effect: false });
        }
        if self.eat("commit+ a crime") {
            return Some(Happening::CommitsCrime { who });
        }
        if let Some(mana) = self.after("expend+", Self::numeral) {
            return Some(Happening::Expends { who, mana });
        }
        if self.eat("search+ your|their library") {
            return Some(Happening::Does { who, action: Name::new(hotcast_model::SEARCH) });
        }
        if self.eat("create+ one or more tokens") {
            return Some(Happening::CreatesTokens { who });
        }
        if self.eat("shuffle+ your|their library") {
            return Some(Happening::Shuffles { who });
        }
        if self.eat("lose+ the game") {
            return Some(Happening::LosesGame { who });
        }
        if who == YOU
            && let Some(test) = self.attempt(Self::ring_bearer_chosen)
        {
            return Some(provided(Happening::Does { who, action: Name::new("the_Ring_tempts_you") }, test));
        }
        if self.eat("pay+ life") {
            self.said.scope.that_much = Some(Amount::ThatMuch);
            return Some(Happening::PaysLife { who });
        }
        if self.eat("activate+") {
            return self.activation(who);
        }
        self.need("put+")?;
        let is_each = self.lookup(&[("a|an", true), ("one or more", false)])?;
        let kind = self.some_counters().filter(|_| self.eat("on"))?;
        let mut event = self.counters_change(true, kind, is_each)?;
        super::build::visit_own(&mut event, |part: &mut Happening| {
            if let Happening::GetsCounters { what, kind, .. } = part.clone() {
                *part = Happening::PutsCounters { who: who.clone(), on: what, kind };
            }
        });
        Some(event)
    }

    /// "chose a creature other than this one as your Ring-bearer", which is tested as the Ring has tempted you.
    pub fn ring_bearer_chosen(&mut self) -> Option<Condition> {
        let kind = self.after("choose|chose", Self::indefinite)?.located()?;
        let bearer = self.after("as", Self::designation_adjective)?;
        Some(Condition::Exists { filter: Filter::all([kind, bearer]) })
    }

    /// "win a coin flip", "roll one or more dice", "roll a 4 or higher"
    fn luck(&mut self, who: Filter) -> Option<Happening> {
        let does = |action| Happening::Does { who: who.clone(), action: Name::new(action) };
        let plain = self.lookup(&[
            ("win+ a coin flip", does(hotcast_model::WIN_FLIP)),
            ("lose+ a coin flip", does(hotcast_model::LOSE_FLIP)),
            ("win+ a clash", does("win_clash")),
            ("clash+ and win+", does("win_clash")),
            ("roll+ one or more dice", at_once(does(hotcast_model::ROLL))),
            ("roll+ a die", does(hotcast_model::ROLL)),
        ]);
        if plain.is_some() {
            return plain;
        }
        if let Some(time) = self.after("roll+ your|their", Self::place_in_order) {
            let roll = does(hotcast_model::ROLL);
            let is_that_one = super::history::exactly(super::history::earlier(roll.clone()), time - 1);
            return (who == YOU && self.eat("die each turn")).then(|| provided(roll, is_that_one));
        }
        self.need("roll+ a|an")?;
        let results = self.list("or", Self::comparison)?;
        let is = |(comparison, result)| Condition::Compare(Amount::ThatMuch, comparison, result);
        self.said.scope.that_much = Some(Amount::ThatMuch);
        Some(provided(
            does(hotcast_model::ROLL),
            super::history::any_of(results.into_iter().map(is).collect()),
        ))
    }

    /// "lose control of that creature", "gains control of a permanent from you"
    fn change_of_control(&mut self, who: Filter) -> Option<Happening> {
        let gains = self.lookup(&[("gain+ control of", true), ("lose+ control of", false)])?;
        let (what, sort, _) = self.event_subject().filter(|(_, sort, several)| !sort.player && !several)?;
        self.note_subject(&what, sort, Zone::BATTLEFIELD);
        if gains {
            let from = self.after("from", Self::any_player).unwrap_or(Filter::Anything);
            return Some(Happening::ChangesControl { what, from, to: who });
        }
        // A printed ability would have to trigger for the player who no longer controls it (rule 603.10d).
        require(who == YOU && self.has_just_said(".", 20))?;
        let leaves = (what == THIS).then_some(Happening::Leaves { what: THIS });
        Some(either(
            [Happening::ChangesControl { what, from: who, to: Filter::Anything }]
                .into_iter()
                .chain(leaves)
                .collect(),
        ))
    }

    /// "creatures with total power 6 or greater", of those that attack.
    pub fn total_of_attackers(&mut self, held: Filter) -> Option<Condition> {
        let stat = self.after("creatures with total", Self::stat)?;
        let (comparison, bound) = self.comparison()?;
        let of = Ref::each(Filter::all([Filter::Attacking, held]));
        Some(Condition::Compare(super::amounts::stat_of(stat, of), comparison, bound))
    }

    /// Whom a player attacks, and whether that is a trigger for each player attacked.
    fn whom_attacked(&mut self) -> Option<(Filter, bool)> {
        let walkers = Filter::all([Filter::Type(Types::PLANESWALKER), Filter::Yours]);
        let together = self.lookup(&[
            (
                "you and/or|or a|one or? more? planeswalker+ you control",
                Filter::either([YOU, walkers.clone()]),
            ),
            ("you", YOU),
            ("one or more planeswalkers you control", walkers),
            ("one or more of your opponents", Filter::Is(Ref::Opponent)),
        ]);
        if let Some(whom) = together {
            return (!self.has_just_said("a", 4) || self.previous_word() == "you").then_some((whom, false));
        }
        let (whom, _) = self.aside(Self::participant).filter(|(_, sort)| !sort.object)?;
        self.said.introduce(Ref::ThatPlayer, Sort::PLAYER);
        Some((whom, true))
    }

    /// "you attack", "you attack a player with three or more creatures"
    fn attack_with(&mut self, held: Filter) -> Option<Happening> {
        let (whom, is_for_each) = self.attempt(Self::whom_attacked).unwrap_or((Filter::Anything, false));
        let (mut what, mut bound) = (held.clone(), SOME);
        if self.eat("with") {
            if whom == Filter::Anything
                && let Some(event) = self.attempt(|p| p.particular_attackers(held.clone()))
            {
                return Some(event);
            }
            bound = self.attempt(Self::bound).unwrap_or(SOME);
            let noun = self.noun().filter(|noun| noun.sort.plural)?;
            self.note_subject(&Filter::Anything, noun.sort, Zone::BATTLEFIELD);
            self.said.scope.that_much = Some(Amount::ThatMuch);
            what = Filter::all([noun.filter, held]);
        }
        if is_for_each {
            return Some(attack_on_each(what, whom, bound));
        }
        if bound != SOME {
            let there = match whom.clone() {
                Filter::Anything => Filter::Attacking,
                whom => QueryFact::AttackingAt { defender: Box::new(whom) }.into(),
            };
            let attackers = Amount::Count { filter: Filter::all([there, what.clone()]) };
            what = while_true(what, Condition::Compare(attackers, bound.0, bound.1));
        }
        Some(at_once(Happening::Attacks { what, whom, alone: false }))
    }

    /// "creatures with total power 6 or greater", "this creature and another legendary creature", after "with".
    fn particular_attackers(&mut self, held: Filter) -> Option<Happening> {
        if let Some(test) = self.attempt(|p| p.total_of_attackers(held.clone())) {
            return Some(at_once(provided(attack(held), test)));
        }
        require(held == Filter::Yours)?;
        let this = self.this()?;
        let kind = self.after("and another", Self::noun)?.filter;
        Some(attack(super::object_events::with_others(Filter::Is(this.reference), kind, 1)?))
    }
}
