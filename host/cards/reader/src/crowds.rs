//! What several players each do or may do, and which of them did.

use super::branches::{if_done, last_step, open_branch};
use super::build::{ONE, controller_of, filter_of, has_own, not, owner_of, substitute, uses};
use super::discourse::{Mention, Sort};
use super::parser::{Parser, require};
use hotcast_model::{Compound, Condition, Effect, Filter, Modes, Name, Ref, Zone};

fn doers() -> Name {
    Name::new("players_who_did")
}

/// Whether `effect` asks who took up an offer that is made only in the branch that `last` leaves open.
pub fn follows_up_offer(last: &mut Effect, effect: &mut Effect) -> bool {
    let is_note = |step: &Effect| matches!(step, Effect::Let { name, .. } if *name == doers());
    uses(effect, &Ref::The { name: doers() }) && open_branch(last).is_some_and(|body| has_own(body, is_note))
}

fn is_search(step: &Effect) -> bool {
    matches!(step, Effect::Search { .. } | Effect::Compound(Compound::SearchFor { .. }))
}

/// Does it for each of the players: as one instruction, if it needs nothing of their own.
pub fn for_players(players: Ref, effect: Effect) -> Effect {
    let mut whole = effect.clone();
    if let Effect::Draw { who, .. }
    | Effect::GainLife { who, .. }
    | Effect::LoseLife { who, .. }
    | Effect::Discard { who, .. }
    | Effect::Create { who, .. }
    | Effect::Shuffle { who } = &mut whole
        && *who == Ref::Item
    {
        *who = players.clone();
        if !uses(&mut whole, &Ref::Item) {
            return whole;
        }
    }
    Effect::ForEach { what: players, effect: Box::new(effect) }
}

/// The players all choose before any card moves (rule 101.4), and choosing none is declining.
fn offered_at_once(players: &Ref, offer: &Effect) -> Option<Effect> {
    let Effect::May { effect, .. } = offer else { return None };
    let mut put = (**effect).clone();
    let Effect::Put {
        what: Ref::Choose { filter, count, by, up_to, any_number, .. },
        to: Zone::BATTLEFIELD,
        under,
        ..
    } = &mut put
    else {
        return None;
    };
    require(*under == Ref::Item && (**count == ONE || *up_to) && filter.zones() & 1 << Zone::EXILE.0 == 0)?;
    substitute(filter, &Filter::ControlledBy { who: Ref::Item }, &Filter::Theirs).then_some(())?;
    (**by, *up_to, *under) = (players.clone(), !*any_number, owner_of(Ref::It));
    (!uses(&mut put, &Ref::Item)).then_some(put)
}

impl Parser<'_> {
    /// What follows "each opponent may".
    pub fn each_may(&mut self, players: Ref) -> Option<Effect> {
        self.said.scope.binding += 1;
        self.said.introduce(Ref::Item, Sort::PLAYER);
        let mut offer = self.optional(Ref::Item)?;
        self.said.scope.binding += 1;
        if self.will_say("who") || self.peek(". if a|no player|one does") {
            require(self.said.scope.offered.replace(players.clone()).is_none())?;
            let note =
                Effect::Let { name: doers(), what: Ref::Both(vec![Ref::The { name: doers() }, Ref::Item]) };
            match last_step(&mut offer) {
                // A search that finds nothing has still been made.
                Effect::May { effect, .. } if has_own(&mut effect.clone(), is_search) => {
                    **effect = Effect::sequence([note, (**effect).clone()])
                }
                choice => if_done(choice, note)?,
            }
        } else if let Some(put) =
            offered_at_once(&players, &offer).filter(|_| !self.peek(". if|when they|that|the"))
        {
            return Some(put);
        }
        Some(Effect::ForEach { what: players, effect: Box::new(offer) })
    }

    /// "Any player may ...": each of them has the chance, whatever the others did.
    pub fn any_player_may(&mut self) -> Option<Effect> {
        let players = self.lookup(&[
            ("any player may", Ref::EachPlayer),
            ("any opponent may", Ref::Opponent),
            ("any other player may", Ref::Opponent),
        ])?;
        // "Other" must be other than you.
        require(self.word_back(3) != "other" || self.said.mentions.iter().all(|it| !it.sort.player))?;
        let (start, targets) = (self.said.start(), self.said.targets.len());
        let effect = self.each_may(players)?;
        require(self.said.targets.len() == targets && self.peek(". if a|no player|one does"))?;
        // Cards that one of them has moved are no longer `seen`.
        require(!uses(&mut effect.clone(), &Ref::Seen))?;
        let latest = self.said.scope.binding;
        self.said.hide_done_since(start);
        self.said.scope.binding = latest;
        self.said.introduce(Ref::The { name: doers() }, Sort::PLAYER);
        Some(effect)
    }

    /// "a player does", "no one does"
    pub fn someone_did(&mut self) -> Option<Condition> {
        let did = self.lookup(&[("a player does", true), ("no one|player does", false)])?;
        self.said.scope.offered.as_ref()?;
        // After "each player may", it is about each of them.
        require(self.said.find(|it| it.sort.player)?.reference != Ref::Item || !did)?;
        let someone = Condition::Exists { filter: Filter::Is(Ref::The { name: doers() }) };
        Some(if did { someone } else { not(someone) })
    }

    /// After "each": "opponent who doesn't", "player who sacrificed a creature this way".
    pub fn players_by_deed(&mut self) -> Option<Ref> {
        let kind =
            self.lookup(&[("player who", Filter::Player), ("opponent who", Filter::Is(Ref::Opponent))])?;
        let is_denied = self.eat("doesn't|didn't|can't");
        let is_unable = self.previous_word() == "can't";
        let (all, those) = if let Some(found) = self.attempt(Self::doers_of_deed) {
            found
        } else if self.eat("searched|searches|search their|a library this way") {
            require(self.said.deeds.iter().any(|deed| is_search(&deed.effect)))?;
            (self.said.scope.offered.clone()?, Ref::The { name: doers() })
        } else {
            require(is_denied || self.eat("does|did"))?;
            match self.said.scope.offered.clone() {
                Some(all) => (all, Ref::The { name: doers() }),
                None => {
                    self.doers_of_last_deed().filter(|_| is_unable || !is_denied || !self.has_said("may"))?
                }
            }
        };
        Some(Ref::each(match is_denied {
            true if all == Ref::EachPlayer || filter_of(all.clone())? == kind => {
                Filter::all([kind, Filter::Is(those).negated()])
            }
            true => Filter::all([kind, filter_of(all)?, Filter::Is(those).negated()]),
            false => Filter::all([kind, Filter::Is(those)]),
        }))
    }

    /// Those who were told to sacrifice or discard one thing, and those of them who did.
    fn doers_of_last_deed(&mut self) -> Option<(Ref, Ref)> {
        let (index, deed) = self.said.done().next()?;
        let all = match &deed.effect {
            Effect::Discard { who, count: ONE, .. } => who.clone(),
            Effect::Sacrifice {
                what: Ref::Choose { by, count, up_to: false, any_number: false, .. },
                ..
            } if **count == ONE => (**by).clone(),
            _ => return None,
        };
        require(matches!(all, Ref::EachPlayer | Ref::Opponent))?;
        Some((all, self.controllers_of_moved(index, Filter::Anything)))
    }

    /// "sacrificed a creature this way"
    fn doers_of_deed(&mut self) -> Option<(Ref, Ref)> {
        let participle =
            self.lookup(&[("sacrificed|sacrifice+", "sacrificed"), ("discarded|discard+", "discarded")])?;
        let (noun, _) = self.after("a|an", Self::noun_before_way).filter(|_| self.eat("this way"))?;
        let deed = self.said.deeds.iter().rposition(|deed| deed.participle == participle)?;
        if let Some(all) = self.said.scope.offered.clone() {
            // It must be all that they were offered.
            let is_whole = matches!(noun.filter, Filter::Anything | Filter::Permanent)
                || uses(&mut self.said.deeds[deed].effect.clone(), &noun.filter);
            return is_whole.then(|| (all, Ref::The { name: doers() }));
        }
        Some((Ref::EachPlayer, self.controllers_of_moved(deed, noun.filter)))
    }

    fn controllers_of_moved(&mut self, deed: usize, filter: Filter) -> Ref {
        let participle = self.said.deeds[deed].participle;
        let words =
            format!("{} {participle}", if participle == "discarded" { "cards" } else { "permanents" });
        let name = self
            .said
            .measure(deed, &words, false, |name| Compound::LetMoved { name, filter: filter.clone() }.into());
        controller_of(Ref::The { name })
    }

    /// "Each player who does draws seven cards"
    pub fn some_players_do(&mut self) -> Option<Effect> {
        let players = self.after("each", Self::players_by_deed)?;
        self.round_of(players, Self::clauses_of_item).filter(|effect| !must_be_at_once(effect))
    }

    fn clauses_of_item(&mut self) -> Option<Effect> {
        self.clauses_by(Ref::Item)
    }

    fn round_of(&mut self, players: Ref, rule: fn(&mut Self) -> Option<Effect>) -> Option<Effect> {
        let start = self.enter_loop(Sort::PLAYER);
        let left = self.rest().len();
        let mut effect = rule(self)?;
        // A clause about you is done once.
        let is_mixed = (1..=left - self.rest().len()).any(|back| {
            self.word_back(back) == "you" && matches!(self.word_back(back + 1), "and" | "then" | ",")
        });
        require(self.said.targets.len() == start.0.targets && (!is_mixed || self.has_said("villainous")))?;
        self.leave_loop(start, &mut effect)?;
        Some(for_players(players, effect))
    }

    /// Clauses. Where each player's later ones depend on their own earlier ones, the players go one by one.
    pub fn clauses_or_rounds(&mut self) -> Option<Effect> {
        if !self.peek("each player|opponent") {
            return self.clauses();
        }
        let is_over = |p: &Self| p.peek(".") || p.at_end() || p.peek(",? where");
        let at_once = self.attempt(|p| p.clauses().filter(|_| is_over(p)));
        let in_rounds = |p: &mut Self| {
            let players = p.lookup(&[("each player", Ref::EachPlayer), ("each opponent", Ref::Opponent)])?;
            p.round_of(players, Self::clauses_of_item).filter(|effect| is_over(p) && !must_be_at_once(effect))
        };
        at_once.or_else(|| self.attempt(in_rounds)).or_else(|| self.clauses())
    }

    /// "faces a villainous choice — A, or B" (rule 701.55)
    pub fn villainous_choice(&mut self) -> Option<Effect> {
        self.need("face+ a villainous choice —")?;
        let who = self.actor();
        if matches!(who, Ref::Opponent | Ref::EachPlayer) {
            return self.round_of(who, |p| p.two_evils(Ref::Item));
        }
        self.two_evils(who)
    }

    fn two_evils(&mut self, who: Ref) -> Option<Effect> {
        let (start, actor) = (self.said.start(), std::mem::replace(&mut self.said.scope.actor, Ref::You));
        let first = self.clauses()?;
        let latest = self.said.scope.binding;
        self.said.hide_done_since(start);
        let second = self.after(", or", Self::clauses)?;
        let scope = &mut self.said.scope;
        (scope.binding, scope.deeds, scope.actor) = (latest.max(scope.binding) + 1, start.deeds, actor);
        Some(Compound::Either { options: Modes(vec![first, second]), who, called: Vec::new() }.into())
    }

    /// Lets "those creatures" mean all that several players have just acted on, one each.
    pub fn speak_of_all_results(&mut self, first_deed: usize) {
        let is_wanted = self.rest().windows(3).any(|words| match &*words[0].text {
            "those" => words[1].text != "players",
            "the" => {
                matches!(&*words[1].text, "chosen" | "revealed" | "exiled") && words[2].text.ends_with('s')
            }
            _ => false,
        });
        let last = self.said.done().next().filter(|(index, deed)| {
            *index >= first_deed
                && !deed.participle.is_empty()
                && !matches!(deed.effect, Effect::RevealUntil { .. })
        });
        let Some((index, deed)) = last
            .filter(|(_, deed)| is_wanted && deed.sort.zone != Zone::NOWHERE && deed.participle != "drawn")
        else {
            return;
        };
        // They would include what was chosen before.
        if self
            .said
            .done()
            .any(|(earlier, it)| earlier < index && it.participle == "chosen" && deed.participle == "chosen")
        {
            return;
        }
        let (sort, was_permanent) = (Sort { plural: true, ..deed.sort }, deed.was_permanent);
        let all = self.said.introduce(Ref::It, sort);
        self.said.repeat(Mention { deed: Some(index), moved: was_permanent, was_permanent, ..all });
    }
}

/// Whether it would show that the players went one by one (rule 101.4).
fn must_be_at_once(effect: &Effect) -> bool {
    let is_shared = |step: &Effect| {
        matches!(
            step,
            Effect::Put { to: Zone::BATTLEFIELD, .. }
                | Effect::Search { to: Zone::BATTLEFIELD, .. }
                | Effect::Sacrifice { .. }
                | Effect::Destroy { .. }
                | Effect::Discard { random: false, .. }
        )
    };
    matches!(effect, Effect::ForEach { .. }) && has_own(&mut effect.clone(), is_shared)
}
