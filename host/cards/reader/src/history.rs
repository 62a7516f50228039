//! Conditions and tallies about what has happened this turn.

use super::build::{ONE, YOU, at_least, filter_of, held_by, not, such_that, this_turn, uses};
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use super::triggers::either;
use hotcast_model::{Amount, CastFact, Comparison, Condition, Filter, Happening, Name, Ref, Zone};

const SOME: (Comparison, Amount) = (Comparison::AtLeast, ONE);

fn total(event: Happening) -> Amount {
    Amount::TotalThisTurn { event: Box::new(event) }
}

fn earlier(event: Happening, times: i32) -> Condition {
    Condition::Compare(
        Amount::EarlierThisTurn { event: Box::new(event) },
        Comparison::Equal,
        Amount::Number(times),
    )
}

fn into_graveyard_of(who: Ref, what: Filter) -> Happening {
    Happening::Moves {
        what: Filter::all([what, Filter::OwnedBy { who }]),
        from: None,
        to: Some(Zone::GRAVEYARD),
    }
}

/// Rule 700.11.
fn descent(who: Ref) -> Happening {
    into_graveyard_of(who, Filter::all([Filter::Permanent, Filter::Card]))
}

fn dealt_damage(what: Filter) -> Happening {
    Happening::DealtDamage { what, by: None, combat: false, noncombat: false }
}

impl Parser<'_> {
    pub fn past_condition(&mut self) -> Option<Condition> {
        self.first_of(&[Self::which_time, Self::past_of_player, Self::past_of_objects, Self::past_of_known])
    }

    /// Whether the word is among the last few.
    pub fn has_just_said(&self, word: &str, within: usize) -> bool {
        (1..=within).any(|back| self.word_back(back) == word)
    }

    /// "this is the second time this ability has resolved this turn", "it's your first turn of the game"
    fn which_time(&mut self) -> Option<Condition> {
        if self.eat("it is your") {
            let places = self.list("or", Self::place_in_order).filter(|_| self.eat("turn of the game"))?;
            require(places.iter().copied().eq(1..=places.len() as i32))?;
            let most = Amount::Number(places.len() as i32);
            let is_early = Condition::Compare(Amount::TurnsTaken { by: Ref::You }, Comparison::AtMost, most);
            return Some(Condition::All(vec![Condition::YourTurn, is_early]));
        }
        let place = self.after("this|it is the", Self::place_in_order)?;
        let is_about_event = self.said.mentions.iter().any(|mention| mention.reference == Ref::That);
        if self.eat("time this ability has resolved this turn")
            || (self.has_just_said("resolved", 80) && self.peek("time ,") && self.eat("time"))
        {
            return Some(Condition::Compare(
                this_turn(Happening::Resolves),
                Comparison::Equal,
                Amount::Number(place),
            ));
        }
        require(is_about_event)?;
        if let Some(kind) = self.after("time", Self::some_counters) {
            self.need("have been put on that permanent|creature this turn")?;
            let event = Happening::GetsCounters { what: Filter::Is(Ref::That), kind, by_effect: false };
            return Some(earlier(event, place - 1));
        }
        let spell = self.noun().filter(|noun| noun.head == Head::Spell)?.filter;
        self.need("you have? cast this turn")?;
        let is_such = Condition::Is { what: Ref::That, filter: spell.clone() };
        Some(Condition::All(vec![
            is_such,
            earlier(Happening::Cast { what: spell, by: YOU, from: None }, place - 1),
        ]))
    }

    /// The subject of a perfect tense, with its "have".
    fn doer(&mut self) -> Option<Ref> {
        if self.eat("they've") {
            return self.earlier_player(|sort| !sort.object);
        }
        let who = self.some_player().filter(|who| *who != Ref::EachPlayer)?;
        self.eat("have|has");
        Some(who)
    }

    /// "you descended this turn", "an opponent searched their library this turn"
    fn past_of_player(&mut self) -> Option<Condition> {
        let player = self.doer()?;
        let who = filter_of(player.clone())?;
        let negated = self.eat("haven't|hasn't|didn't");
        let life = either(vec![
            Happening::GainsLife { who: who.clone() },
            Happening::LosesLife { who: who.clone() },
        ]);
        let attack =
            Happening::Attacks { what: held_by(player.clone()), whom: Filter::Anything, alone: false };
        let plain = self.lookup(&[
            ("descended|descend", descent(player.clone())),
            ("committed|commit a crime", Happening::CommitsCrime { who: who.clone() }),
            (
                "searched|search your|their library",
                Happening::Does { who: who.clone(), action: Name::new(hotcast_model::SEARCH) },
            ),
            ("gained or lost life", life),
            ("surveilled", Happening::Does { who: who.clone(), action: Name::new("surveil") }),
            ("scried", Happening::Scries { who: who.clone() }),
            ("attacked|attack with a creature", attack),
            ("played|play a land", Happening::PlaysLand { who: who.clone(), from: None }),
        ]);
        let (amount, (comparison, bound)) = match plain {
            Some(event) => (this_turn(event), SOME),
            None => self.deed_with_object(player)?,
        };
        self.need("this turn")?;
        let condition = Condition::Compare(amount, comparison, bound);
        Some(if negated { not(condition) } else { condition })
    }

    /// "sacrificed three or more Clues", "had a card put into their graveyard from anywhere"
    fn deed_with_object(&mut self, player: Ref) -> Option<(Amount, (Comparison, Amount))> {
        let verb = self.participle().or_else(|| self.lookup(&[("had", "had"), ("put", "put")]))?;
        if verb == "put" {
            let kind =
                if self.eat("a counter") { None } else { self.after("one or more", Self::some_counters)? };
            let (on, _) = self.after("on", |p| p.aside(Self::participant))?;
            return Some((this_turn(Happening::PutsCounters { who: filter_of(player)?, on, kind }), SOME));
        }
        let is_other = self.eat("another");
        let bound = if is_other { SOME } else { self.bound()? };
        let mut noun = self.noun()?;
        if is_other {
            // A permanent isn't the spell that it was, and "another" may be other than a trigger's object.
            let is_spell = self.said.find(|it| it.sort.object).is_some_and(|it| it.sort.zone == Zone::STACK);
            let is_own = self.said.mentions.iter().all(|it| it.reference == Ref::This || !it.sort.object);
            require(is_own && (verb != "cast" || is_spell || self.has_just_said("costs", 14)))?;
            noun.narrow(Filter::Other);
        }
        if verb != "had" {
            return Some((self.times_done(verb, player, noun)?, bound));
        }
        let event = match self.eat("enter under your|their control") {
            true => Happening::Enters { what: Filter::all([noun.filter, held_by(player)]) },
            false => {
                self.need("put into your|their graveyard from anywhere")?;
                into_graveyard_of(player, noun.anywhere())
            }
        };
        Some((this_turn(event), bound))
    }

    fn participle(&mut self) -> Option<&'static str> {
        self.lookup(&[
            ("cast", "cast"),
            ("drawn|drew", "drawn"),
            // Cycling a card discards it.
            ("cycled or discarded", "discarded"),
            ("discarded|discard", "discarded"),
            ("sacrificed|sacrifice", "sacrificed"),
            ("created", "created"),
        ])
    }

    /// How often the player has done that to such an object.
    fn times_done(&mut self, verb: &str, player: Ref, noun: Noun) -> Option<Amount> {
        let who = filter_of(player.clone())?;
        Some(match (verb, noun.head) {
            ("cast", Head::Spell) => {
                let zones = [("from your hand", Zone::HAND), ("from exile", Zone::EXILE)];
                this_turn(Happening::Cast { what: noun.filter, by: who, from: self.lookup(&zones) })
            }
            ("drawn", Head::Card) if noun.filter == Filter::Anything => this_turn(Happening::Draws { who }),
            ("discarded", Head::Card) => this_turn(Happening::Discarded {
                what: Filter::all([noun.filter, Filter::OwnedBy { who: player }]),
            }),
            ("sacrificed", Head::Permanent) => {
                this_turn(Happening::Sacrificed { what: Filter::all([noun.filter, held_by(player)]) })
            }
            ("created", Head::Permanent) if noun.filter == Filter::Token => {
                total(Happening::CreatesTokens { who })
            }
            _ => return None,
        })
    }

    /// "a card left your graveyard this turn", "a spell was warped this turn"
    fn past_of_objects(&mut self) -> Option<Condition> {
        let (comparison, bound) = self.bound()?;
        let noun = self.noun()?;
        let event = self.past_event(noun).filter(|_| self.eat("this turn"))?;
        Some(Condition::Compare(this_turn(event), comparison, bound))
    }

    /// What such objects did, or had done to them.
    fn past_event(&mut self, noun: Noun) -> Option<Happening> {
        let what = noun.anywhere();
        let whose = |p: &mut Self, what| {
            let owners =
                [("under your control", Filter::Yours), ("under an opponent 's control", Filter::Opponents)];
            Filter::all([what, p.lookup(&owners).unwrap_or(Filter::Anything)])
        };
        if noun.head == Head::Spell {
            let warped = Filter::Casting(CastFact::CastWith { name: Name::new("warp") });
            let how = self.lookup(&[("was|were warped", warped), ("was|were? cast", Filter::Anything)])?;
            return Some(Happening::Cast {
                what: Filter::all([noun.filter, how]),
                by: Filter::Anything,
                from: None,
            });
        }
        if self.eat("left your graveyard") {
            let what = Filter::all([what, Filter::Yours]);
            return Some(Happening::Moves { what, from: Some(Zone::GRAVEYARD), to: None });
        }
        if self.eat("was|were? put") {
            return self.arrival(what, noun.sort);
        }
        require(noun.head == Head::Permanent)?;
        Some(if self.eat("left the battlefield") {
            Happening::Leaves { what: whose(self, what) }
        } else if self.eat("died") {
            Happening::Dies { what: whose(self, what) }
        } else {
            self.need("entered")?;
            let state = if self.eat("face down") { Filter::FaceDown } else { Filter::Anything };
            Happening::Enters { what: whose(self, Filter::all([what, state])) }
        })
    }

    /// "it didn't attack this turn", "this creature dealt damage to an opponent this turn"
    fn past_of_known(&mut self) -> Option<Condition> {
        let known = self.definite().filter(|mention| !mention.sort.plural)?;
        let what = Filter::Is(self.said.known(&known)?);
        let negated = self.eat("didn't");
        let verb = |p: &mut Self| {
            if p.eat("dealt|deal") {
                let (combat, noncombat) = p.damage_kind()?;
                let to = p.after("to", Self::any_player);
                return Some(Happening::DealsDamage { source: what.clone(), to, combat, noncombat });
            }
            p.lookup(&[
                (
                    "attacked|attack",
                    Happening::Attacks { what: what.clone(), whom: Filter::Anything, alone: false },
                ),
                ("blocked|block", Happening::Blocks { what: what.clone(), attacker: Filter::Anything }),
            ])
        };
        let event = either(self.list("or", verb).filter(|_| self.eat("this turn"))?);
        let happened = at_least(this_turn(event), 1);
        Some(if negated { not(happened) } else { happened })
    }

    /// What is counted: "card you've discarded this turn", "opponent who lost life this turn".
    pub fn past_tally(&mut self) -> Option<Amount> {
        require(self.rest_of_sentence().any(|word| word == "turn"))?;
        let amount = self.first_of(&[Self::past_players, Self::past_objects, |p| {
            if p.eat("time+ this ability has resolved") {
                return Some(this_turn(Happening::Resolves));
            }
            if p.eat("time+ you have? descended") {
                return Some(this_turn(descent(Ref::You)));
            }
            let who = filter_of(p.after("1 life", Self::doer)?)?;
            let gains = Happening::GainsLife { who: who.clone() };
            p.lookup(&[("gained", gains), ("lost", Happening::LosesLife { who })]).map(total)
        }])?;
        self.need("this turn").map(|()| amount)
    }

    fn past_players(&mut self) -> Option<Amount> {
        let players =
            self.lookup(&[("opponent+ who", Filter::Is(Ref::Opponent)), ("player+ who", Filter::Player)])?;
        let who = Filter::Is(Ref::Affected);
        let event = self.lookup(&[
            ("has|have? lost life", Happening::LosesLife { who: who.clone() }),
            ("has|have? gained life", Happening::GainsLife { who: who.clone() }),
            ("was|were dealt damage", dealt_damage(who)),
        ])?;
        Some(Amount::Count { filter: Filter::all([players, such_that(at_least(this_turn(event), 1))]) })
    }

    fn past_objects(&mut self) -> Option<Amount> {
        let mut noun = self.noun_for(true)?;
        // A permanent isn't the spell that it was.
        require(noun.head != Head::Spell || self.is_spell_card() || !uses(&mut noun.filter, &Filter::Other))?;
        if let Some((player, verb)) = self.attempt(|p| p.doer().zip(p.participle())) {
            return self.times_done(verb, player, noun);
        }
        self.eat("that");
        self.past_event(noun).map(this_turn)
    }
}
