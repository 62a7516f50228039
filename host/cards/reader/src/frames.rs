//! Sentences that say of whom, or of what kind, their objects are: "for each opponent, tap target ...".

use super::build::{ONE, filter_of, has_own, held_by, substitute, uses, visit_own};
use super::discourse::Sort;
use super::objects::Quantity;
use super::parser::{Parser, require};
use super::sets::distinct;
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, Aspect, Compound, Effect, Filter, Name, QueryFact, Ref, Zone};

/// The target or choice of one object for each of `players`, from that for the single player `item`.
fn for_all(single: &Ref, players: &Ref) -> Option<Ref> {
    let mut set = single.clone();
    let is_target = matches!(set, Ref::Target { .. });
    let (Ref::Target { filter, count, up_to, any_number: false, sharing: None, .. }
    | Ref::Choose { filter, count, up_to, any_number: false, .. }) = &mut set
    else {
        return None;
    };
    let Filter::All(parts) = &**filter else { return None };
    let (own, rest): (Vec<_>, Vec<_>) = parts.iter().cloned().partition(|part| *part == held_by(Ref::Item));
    let mut kind = Filter::all(rest.into_iter().chain([held_by(players.clone())]));
    require(**count == ONE && !own.is_empty() && !uses(&mut kind, &Ref::Item))?;
    // A player who has no legal target is passed over.
    **count = match is_target && !*up_to {
        true => {
            distinct(Aspect::Controller, Ref::each(Filter::all([kind.clone(), QueryFact::Targetable.into()])))
        }
        false => Amount::Count { filter: filter_of(players.clone())? },
    };
    **filter =
        Filter::all([kind, QueryFact::AllDifferent { aspect: Aspect::Controller, among: None }.into()]);
    (!uses(&mut set, &Ref::Item)).then_some(set)
}

impl Parser<'_> {
    pub fn framed_statement(&mut self) -> Option<Effect> {
        self.first_of(&[
            Self::one_for_each_player,
            Self::by_some_players,
            Self::of_chosen_kind,
            Self::more_targets,
            Self::tie_breaker,
            Self::mutual_fight,
        ])
    }

    /// "For each opponent, tap up to one target creature that player controls": one set, of which no two are one player's.
    fn one_for_each_player(&mut self) -> Option<Effect> {
        let players = self.lookup(&[
            ("for each player ,", Ref::EachPlayer),
            ("for each opponent ,", Ref::Opponent),
            ("for each other player ,", Ref::Opponent),
        ])?;
        let start = self.said.start();
        let first_deed = self.said.deeds.len();
        self.said.introduce(Ref::Item, Sort::PLAYER);
        let mut effect = self.clauses()?;
        let is_target = self.said.targets.len() > start.targets;
        let (single, set) = if is_target {
            let [target] = &mut self.said.targets[start.targets..] else { return None };
            *target = for_all(target, &players)?;
            (Ref::Targeted(start.targets as i32), Ref::Targeted(start.targets as i32))
        } else {
            let mut single = None;
            visit_own(&mut effect, |it: &mut Ref| {
                single = single.take().or(matches!(it, Ref::Choose { .. }).then(|| it.clone()))
            });
            let set = for_all(single.as_ref()?, &players)?;
            substitute(&mut effect, single.as_ref()?, &set);
            (single?, set)
        };
        let steps = if let Effect::Sequence(steps) = &mut effect {
            &mut steps[..]
        } else {
            std::slice::from_mut(&mut effect)
        };
        let is_about_set = |step: &mut Effect| {
            let is_uniform = matches!(
                step,
                Effect::Pick { .. }
                    | Effect::Destroy { .. }
                    | Effect::Exile { .. }
                    | Effect::ExileWhileHere { .. }
                    | Effect::Tap { .. }
                    | Effect::Untap { .. }
                    | Effect::Put { .. }
                    | Effect::Compound(Compound::PutAt { .. })
                    | Effect::Give { .. }
                    | Effect::AddCounters { .. }
                    | Effect::CreateCopy { .. }
                    | Effect::Action(_)
                    | Effect::Damage { .. }
            );
            let is_measured =
                has_own(step, |amount: &Amount| amount.any_node(|it: &Ref| *it == set || *it == Ref::It));
            is_uniform && !is_measured && (uses(step, &set) || uses(step, &Ref::It))
        };
        require(steps.iter_mut().all(is_about_set))?;
        require(
            !has_own(&mut effect, |it| matches!(it, Ref::Item | Ref::The { .. }))
                || matches!(effect, Effect::Action(_)),
        )?;
        // From here on they are several, and there is no "that player".
        require(
            !self
                .rest()
                .windows(2)
                .any(|pair| pair[0].text == "that" && matches!(&*pair[1].text, "player" | "opponent")),
        )?;
        for mention in &mut self.said.mentions[start.mentions..] {
            mention.sort.plural |= mention.sort.object && mention.reference != Ref::This;
            if mention.reference == single {
                mention.reference = set.clone();
            }
        }
        for deed in &mut self.said.deeds[first_deed..] {
            deed.sort.plural = true;
            substitute(&mut deed.effect, &single, &set);
        }
        Some(effect)
    }

    /// "Each opponent who lost life this turn sacrifices a creature": what each of them does for themselves.
    fn by_some_players(&mut self) -> Option<Effect> {
        require(self.peek("each|any|up|two|three|x") && self.sees(Self::player_group))?;
        require(!self.sees(|p| p.clauses().filter(|_| p.peek(".") || p.peek(", where"))))?;
        let players = self.player_group()?;
        let start = self.said.start();
        require(
            !["and you", "then you", "and each", "then each"].iter().any(|words| self.sentence_has(words)),
        )?;
        self.said.scope.binding += 1;
        self.said.introduce(Ref::Item, Sort::PLAYER);
        let mut steps = match self.verbs_of_each() {
            Some(steps) => steps,
            None => vec![self.clauses_by(Ref::Item)?],
        };
        require(self.said.give_names(&mut steps) && self.said.targets.len() == start.targets)?;
        let mut effect = Effect::sequence(steps);
        let is_theirs = |step: &mut Effect| has_own(step, |it| matches!(it, Ref::Item | Ref::It | Ref::Seen));
        require(match &mut effect {
            Effect::Sequence(steps) => steps.iter_mut().all(is_theirs),
            step => is_theirs(step),
        })?;
        // What each did can't be spoken of afterwards.
        let is_pronoun = |word: &str| {
            matches!(word, "it" | "its" | "that" | "those" | "they" | "them" | "their" | "way" | "if")
        };
        require(!self.rest().iter().any(|word| is_pronoun(&word.text)))?;
        self.said.mentions.truncate(start.mentions);
        self.said.scope.deeds = start.deeds;
        // All choose, and then all sacrifice at once (rule 101.4).
        if let Effect::Sacrifice { what: Ref::Choose { by, filter, count, .. }, by: None } = &mut effect {
            **by = players;
            substitute(filter, &held_by(Ref::Item), &Filter::Theirs);
            substitute(count, &held_by(Ref::Item), &Filter::Theirs);
            return (!uses(&mut effect, &Ref::Item)).then_some(effect);
        }
        Some(Effect::ForEach { what: players, effect: Box::new(effect) })
    }

    /// "each discard their hands, then draw seven cards"
    fn verbs_of_each(&mut self) -> Option<Vec<Effect>> {
        self.after("each", |p| {
            let outer = std::mem::replace(&mut p.said.scope.actor, Ref::Item);
            let mut steps = vec![p.player_verb()?];
            while let Some(next) =
                p.after(", then", Self::player_verb).or_else(|| p.after("and", Self::player_verb))
            {
                steps.push(next);
            }
            p.said.scope.actor = outer;
            Some(steps)
        })
    }

    /// "Destroy all creatures of the creature type of your choice": the choice comes first.
    fn of_chosen_kind(&mut self) -> Option<Effect> {
        let (choice, kind) = match () {
            () if self.sentence_has("of the color of your choice") => {
                (Effect::ChooseColor, Filter::ChosenColor)
            }
            () if self.sentence_has("of the creature type of your choice") => {
                (Effect::ChooseCreatureType, Filter::ChosenType)
            }
            () => return None,
        };
        require(!["target", "mana", "sources"].iter().any(|word| self.sentence_has(word)))?;
        self.said.note(&choice, None);
        let mut effect = self.clauses()?;
        uses(&mut effect, &kind).then(|| Effect::sequence([choice, effect]))
    }

    /// Whether these words are still to come in the sentence.
    pub fn sentence_has(&self, phrase: &str) -> bool {
        let mut matched = 0;
        let wanted = |index: usize| phrase.split(' ').nth(index);
        self.rest_of_sentence().any(|word| {
            matched = if Some(word) == wanted(matched) {
                matched + 1
            } else {
                usize::from(Some(word) == wanted(0))
            };
            wanted(matched).is_none()
        })
    }

    /// "choose an opponent at random". A permanent keeps the player, for its other abilities.
    pub fn choose_player(&mut self) -> Option<Effect> {
        if let Some(effect) = self.attempt(Self::choose_to_keep) {
            return Some(effect);
        }
        self.need("choose")?;
        require(self.actor() == Ref::You)?;
        let players = self.any_player().filter(|_| self.previous_word() != "you" && !self.peek("or|'s"))?;
        let players = self.player_who(players);
        let random = self.eat("at random");
        let choice = Quantity::ONE.choose(players, Ref::You, random);
        self.said.scope.binding += 1;
        let is_last = self.peek(".") && self.ahead(1).is_empty();
        if !self.is_spell_card() && (self.said.scope.is_entering || is_last) {
            self.said.introduce(Ref::Remembered, Sort::PLAYER);
            return Some(Effect::Remember { what: choice });
        }
        let name = Name::new("chosen_player");
        self.said.introduce(Ref::The { name: name.clone() }, Sort::PLAYER);
        Some(Effect::sequence([Effect::Pick { what: choice }, Effect::Let { name, what: Ref::It }]))
    }

    /// "Choose any target, then choose another target for each time this spell was kicked": one set.
    fn more_targets(&mut self) -> Option<Effect> {
        require(self.peek("choose") && self.sentence_has("then choose another target"))?;
        self.skip(1);
        let is_any = self.eat("any target");
        let (filter, sort) = if is_any {
            (Filter::AnyTarget, Sort::ANY_TARGET)
        } else {
            self.after("target", Self::targetable)?
        };
        self.need(", then choose another target")?;
        require(is_any || self.targetable()?.0 == filter)?;
        let count = super::build::plus(ONE, self.for_each()?);
        let what = self.declare(&Quantity { count, ..Quantity::ONE }, filter, sort, None)?.reference;
        let pick = Effect::Pick { what };
        self.said.record(&pick);
        Some(pick)
    }

    /// "If two or more creatures are tied for least power, you choose one of them", which the choice before it has done.
    fn tie_breaker(&mut self) -> Option<Effect> {
        self.need("if two or more creatures are tied for least|greatest")?;
        self.stat().and_then(|_| self.need(", you choose one of them"))?;
        let has_chosen = self.said.mentions.iter().any(|it| matches!(it.reference, Ref::Choose { .. }));
        has_chosen.then_some(Effect::Nothing)
    }

    /// "choose a creature", as the whole of a permanent's ability: its other abilities speak of that one.
    fn choose_to_keep(&mut self) -> Option<Effect> {
        require(
            !self.is_spell_card()
                && self.said.deeds.is_empty()
                && self.previous_word() == ","
                && self.eat("choose"),
        )?;
        let chosen = self.object().filter(|it| !it.sort.plural && it.sort.zone == Zone::BATTLEFIELD)?;
        let is_picked = matches!(chosen.reference, Ref::Choose { .. } | Ref::Targeted(_));
        require(is_picked && self.peek(".") && self.ahead(1).is_empty() && self.actor() == Ref::You)?;
        Some(Effect::Remember { what: chosen.reference })
    }

    /// "Those creatures fight each other", of the ability's two targets (rule 701.14a).
    fn mutual_fight(&mut self) -> Option<Effect> {
        self.need("those|the chosen? creatures fight each other")?;
        let is_one =
            |target: &Ref| matches!(target, Ref::Target { count, any_number: false, .. } if **count == ONE);
        let [first, second] = [0, 1].map(Ref::Targeted);
        let is_there = |target: &Ref| {
            self.said
                .find(|it| it.reference == *target)
                .is_some_and(|it| it.sort.zone == Zone::BATTLEFIELD && !it.moved)
        };
        require(
            self.said.targets.len() == 2
                && self.said.targets.iter().all(is_one)
                && is_there(&first)
                && is_there(&second),
        )?;
        let fight = Effect::Fight { first, second };
        self.said.record(&fight);
        Some(fight)
    }
}
