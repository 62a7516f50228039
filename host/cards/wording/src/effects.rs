//! Effects as instructions, which start in lower case and have no final stop.

use super::amounts::is_short;
use super::references::whole_hand;
use super::verbs::conjugated;
use super::{Writer, capitalised, sentence, spaced, when};
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, CastEffect, Condition, Edit, Effect, Filter, Ref, TurnEffect, Zone};

impl Writer {
    pub(super) fn effect(&self, effect: &Effect) -> String {
        if self.is_spent() {
            return String::new();
        }
        let worded =
            self.control(effect).or_else(|| self.compound(effect)).or_else(|| self.on_objects(effect));
        worded.or_else(|| self.on_players(effect)).unwrap_or_else(|| self.other(effect))
    }

    /// An order to you, or a statement about someone else.
    pub(super) fn order(&self, who: &Ref, verb: &str) -> String {
        if *who == Ref::You { verb.to_owned() } else { self.does(who, verb) }
    }

    /// What is acted on: "all creatures" reads better there than "each creature".
    fn all(&self, what: &Ref) -> String {
        match what {
            Ref::Each { filter, .. } => match self.one(filter) {
                particular if particular == self.paid => particular,
                _ => format!("all {}", self.noun(filter, true)),
            },
            _ => self.object(what),
        }
    }

    fn on_objects(&self, effect: &Effect) -> Option<String> {
        let act = |verb: &str, what: &Ref| {
            let is_moved = ["exile", "put", "return", "shuffle"].contains(&verb);
            let named = if is_moved { self.leaving().all(what) } else { self.all(what) };
            match (what, whole_hand(what).filter(|_| ["reveal", "discard"].contains(&verb))) {
                (_, Some(who)) => self.order(&who, &format!("{verb} {} hand", their(&who))),
                (Ref::Choose { by, .. }, _) => self.order(by, &format!("{verb} {named}")),
                _ => format!("{verb} {named}"),
            }
        };
        let counters = |count: &Amount, kind: &hotcast_model::CounterKind| {
            self.several(count, &format!("{} counter", kind.0), &format!("{} counters", kind.0))
        };
        let placed = |count: &Amount, kind, on: &str| match self.rate(count) {
            Some((rate, each)) => format!("{} on {on}{each}", counters(&Amount::Number(rate), kind)),
            None => match counters(count, kind).split_once(" equal to ") {
                Some((things, amount)) => format!("{things} on {on} equal to {amount}"),
                None => format!("{} on {on}", counters(count, kind)),
            },
        };
        Some(match effect {
            Effect::Pick { what, .. } => act("choose", what),
            Effect::Damage { to, amount, from, unpreventable, .. } => {
                let victim = self.object(to);
                let damage = match to {
                    Ref::Target { sharing: Some(total), .. } => {
                        format!("{} divided as you choose among {victim}", self.much(total, "damage"))
                    }
                    _ if is_short(amount) => format!("{} to {victim}", self.much(amount, "damage")),
                    _ => format!("damage to {victim} equal to {}", self.amount(amount)),
                };
                let rider = when(*unpreventable, ". The damage can't be prevented");
                format!("{} deals {damage}{rider}", self.object(from))
            }
            Effect::Fight { first, second, .. } => {
                format!("{} fights {}", self.object(first), self.object(second))
            }
            Effect::Destroy { what, no_regeneration, .. } => {
                let they = if self.is_many(what) { "They" } else { "It" };
                act("destroy", what) + when(*no_regeneration, &format!(". {they} can't be regenerated"))
            }
            Effect::Sacrifice { what, .. } => act("sacrifice", what).replace(" they control", ""),
            Effect::Exile { what, .. } => act("exile", what),
            Effect::ExileFaceDown { what, .. } => act("exile", what) + " face down",
            Effect::ExileWhileHere { what, .. } => {
                format!("{} until {} leaves the battlefield", act("exile", what), self.this)
            }
            Effect::Turn(TurnEffect::PhaseOutWhileHere { what, .. }) => {
                format!("{} phases out until {} leaves the battlefield", self.object(what), self.this)
            }
            Effect::Put {
                what,
                to,
                under,
                counter,
                tapped,
                attacking,
                bottom,
                shuffled,
                random,
                revealed,
                ..
            } => {
                let is_from_library = matches!(what, Ref::Top { .. } | Ref::It | Ref::Seen)
                    || what.any_node(|filter: &Filter| {
                        [Filter::Is(Ref::Seen), Filter::In { zone: Zone::LIBRARY }].contains(filter)
                    });
                let verb = match *to {
                    Zone::LIBRARY if *shuffled => "shuffle",
                    Zone::HAND if !is_from_library => "return",
                    _ => "put",
                };
                let whose = match self.is_many(what) {
                    _ if self.are_yours(what) => "your",
                    true if !is_from_library => "their owners'",
                    true => "their owner's",
                    false => "its owner's",
                };
                let place = match verb {
                    "return" => format!("to {whose} hand{}", when(whose.ends_with('\''), "s")),
                    _ => destination(*to, whose, *bottom, *shuffled).replace("s' library", "s' libraries"),
                };
                let moved = match revealed {
                    true => format!(
                        "{} and {verb} {}",
                        act("reveal", what),
                        if self.is_many(what) { "them" } else { "it" }
                    ),
                    false => act(verb, what),
                };
                let mut text = format!("{moved} {place}{}", when(*tapped, " tapped"));
                text += when(*attacking, " and attacking");
                if *to == Zone::BATTLEFIELD && *under != Ref::You {
                    let is_owner = matches!(under, Ref::OwnerOf { of } if **of == *what);
                    let who = if is_owner { "its owner's".to_owned() } else { self.possessive(under) };
                    text += &format!(" under {who} control");
                }
                text.extend(
                    counter.iter().map(|kind| format!(" with {} on it", counters(&Amount::Number(1), kind))),
                );
                text + when(*random, " in a random order")
            }
            Effect::Counter { what, to: Zone::GRAVEYARD, .. } => act("counter", what),
            Effect::Counter { what, to, .. } => {
                format!(
                    "{}, and put it {}",
                    act("counter", what),
                    destination(*to, "its owner's", false, false)
                )
            }
            Effect::DiscardCards { what: what @ Ref::Choose { .. } } if self.are_yours(what) => {
                act("discard", what).replacen(" in your hand", "", 1)
            }
            Effect::DiscardCards { what: what @ (Ref::Choose { .. } | Ref::It) } => {
                let choice = if *what == Ref::It { String::new() } else { act("choose", what) + ". " };
                let cards = if self.is_many(what) { "those cards" } else { "that card" };
                let discard =
                    format!("{} {cards}", if self.it_is_yours { "discard" } else { "that player discards" });
                if choice.is_empty() { discard } else { choice + &capitalised(&discard) }
            }
            Effect::DiscardCards { what: what @ Ref::Each { .. } }
                if whole_hand(what).is_none() && !self.are_yours(what) =>
            {
                format!("{} are discarded", self.all(what))
            }
            Effect::DiscardCards { what, .. } => act("discard", what),
            Effect::Reveal { what, .. } => act("reveal", what),
            Effect::Look { at, who, .. } => {
                let hand = whole_hand(at).map(|holder| format!("{} hand", self.possessive(&holder)));
                self.order(who, &format!("look at {}", hand.unwrap_or_else(|| self.all(at))))
            }
            Effect::Tap { what, .. } => act("tap", what),
            Effect::Untap { what, .. } => act("untap", what),
            Effect::SkipUntap { what, of } => {
                let whose = of.as_ref().map_or("its controller's".to_owned(), |who| self.possessive(who));
                format!("{} doesn't untap during {whose} next untap step", self.object(what))
            }
            Effect::AddCounters { on, kind, count: Amount::Number(count @ 1..=8) }
                if kind.0.as_str() == "energy" =>
            {
                self.does(on, &format!("get {}", "{E}".repeat(*count as usize)))
            }
            Effect::AddCounters { on, kind, count, .. }
                if *on == Ref::You || ["poison", "energy", "rad"].contains(&kind.0.as_str()) =>
            {
                self.does(on, &format!("get {}", counters(count, kind)))
            }
            Effect::AddCounters { on: on @ Ref::Target { sharing: Some(total), .. }, kind, .. } => {
                format!("distribute {} among {}", counters(total, kind), self.object(on))
            }
            Effect::AddCounters { on, kind, count, .. } => {
                format!("put {}", placed(count, kind, &self.object(on)))
            }
            Effect::RemoveCounters { from, kind, count, .. } => {
                format!("remove {} from {}", counters(count, kind), self.object(from))
            }
            Effect::Replacing(Edit::EnterWith { kind, count, .. }) => {
                format!("it enters with {}", placed(count, kind, "it"))
            }
            Effect::DoubleCounters { on, .. } => {
                format!("double each kind of counter on {}", self.object(on))
            }
            Effect::Give { to, changes, until, .. } => {
                let (text, lasts) = (self.changed(to, &changes.value, "gain"), self.duration(until));
                let is_long =
                    ["“", " for each ", "X is ", " in addition "].iter().any(|part| text.contains(part));
                match lasts.strip_prefix(' ') {
                    Some(lasts) if is_long => format!("{lasts}, {text}"),
                    _ if text.contains(" can't ") => text + &lasts.replace("until end of turn", "this turn"),
                    _ => text + &lasts,
                }
            }
            Effect::Regenerate { what, .. } => format!("regenerate {}", self.object(what)),
            Effect::RemoveFromCombat { what, .. } => act("remove", what) + " from combat",
            Effect::Attach { what, to, .. } => format!("attach {} to {}", self.object(what), self.object(to)),
            Effect::CopySpell { what, new_targets, .. } => {
                act("copy", what) + when(*new_targets, ". You may choose new targets for the copy")
            }
            Effect::ChangeTarget { of, .. } => format!("change the target of {}", self.object(of)),
            Effect::Casting(CastEffect::CastFree { what, .. }) => {
                act("cast", what) + " without paying its mana cost"
            }
            Effect::Casting(CastEffect::CastAlternative { what, .. }) => {
                act("cast", what) + " for its alternative cost"
            }
            Effect::Casting(CastEffect::PlayLand { what, .. }) => act("play", what),
            Effect::Remember { what: what @ (Ref::Choose { .. } | Ref::Opponent) } => {
                act("choose", what).replace("each opponent", "an opponent")
            }
            Effect::Remember { what, .. } => {
                format!("{} is now {}", self.object(what), self.object(&Ref::Remembered))
            }
            _ => return None,
        })
    }

    fn on_players(&self, effect: &Effect) -> Option<String> {
        let cards = |count: &Amount| self.several(count, "card", "cards");
        Some(match effect {
            Effect::Draw { who, count, .. } => self.order(who, &format!("draw {}", cards(count))),
            Effect::Mill { who, count, .. } => self.order(who, &format!("mill {}", cards(count))),
            Effect::Discard { who, count, random, .. } => {
                self.order(who, &format!("discard {}{}", cards(count), when(*random, " at random")))
            }
            Effect::Scry { count, .. } => format!("scry {}", self.amount(count)),
            Effect::Surveil { count, .. } => format!("surveil {}", self.amount(count)),
            Effect::Search { filter, to, count, who, up_to, tapped, revealed, .. } => {
                let (sought, it) = match (count, up_to) {
                    (Amount::Number(1), _) => (self.one_or(filter, "card"), "it"),
                    (Amount::Count { filter: Filter::All(parts) }, true)
                        if parts.contains(&Filter::In { zone: Zone::LIBRARY }) =>
                    {
                        (format!("any number of {}", self.noun_or(filter, true, "card")), "them")
                    }
                    _ => (format!("{}{}", when(*up_to, "up to "), self.some(count, filter, "card")), "them"),
                };
                let verb = |verb: &str| if *who == Ref::You { verb.to_owned() } else { format!("{verb}s") };
                let (put, shuffle) = (verb("put"), verb("shuffle"));
                let place = destination(*to, their(who), false, false);
                let end = match *to {
                    Zone::LIBRARY => format!("then {shuffle} and {put} {it} on top"),
                    _ => format!("{put} {it} {place}{}, then {shuffle}", when(*tapped, " tapped")),
                };
                let shown = format!("{} {it}, ", verb("reveal"));
                let search = self.order(who, "search");
                format!("{search} {} library for {sought}, {}{end}", their(who), when(*revealed, &shown))
            }
            Effect::RevealUntil { filter, of, exile, count, worth } => format!(
                "{} cards from the top of {} library until {}",
                if *exile { "exile" } else { "reveal" },
                self.possessive(of),
                match (worth, count) {
                    (Some(worth), _) =>
                        format!("their total mana value is {} or greater", self.amount(worth)),
                    (_, Amount::Number(1)) => format!("{} comes up", self.one_or(filter, "card")),
                    _ => format!("{} come up", self.some(count, filter, "card")),
                }
            ),
            Effect::Shuffle { who, .. } => self.order(who, "shuffle"),
            Effect::GainLife { who, amount, .. } => {
                self.does(who, &format!("gain {}", self.much(amount, "life")))
            }
            Effect::LoseLife { who, amount, .. } => {
                self.does(who, &format!("lose {}", self.much(amount, "life")))
            }
            Effect::SetLife { who, amount, .. } => {
                format!("{} life total becomes {}", self.possessive(who), self.amount(amount))
            }
            Effect::Create { token, count, who, tapped, attacking, .. } => {
                let state = match (tapped, attacking) {
                    (_, true) => format!(", {}attacking", when(*tapped, "tapped and ")),
                    (tapped, false) => when(*tapped, ", tapped").to_owned(),
                };
                self.order(who, &format!("create {}{state}", self.tokens(count, &token.value)))
            }
            Effect::CreateWith { token, changes, value, .. } => format!(
                "create {}. {}, where X is {}",
                self.tokens(&Amount::Number(1), &token.value),
                capitalised(&self.changed(&Ref::It, &changes.value, "have")),
                self.amount(value)
            ),
            Effect::CreateCopy { of, count, except, .. } => format!(
                "create {} of {}{}",
                self.several(count, "token copy", "token copies"),
                self.object(of),
                self.except(except)
            ),
            Effect::AddMana { mana, times, who, only_for, .. } => {
                let added = match (self.mana_output(mana), times) {
                    (mana, _) if mana.starts_with("mana in") && is_short(times) => {
                        format!("{} {mana}", self.count_word(times))
                    }
                    (mana, Amount::Number(1)) => mana,
                    (mana, _) if mana.ends_with("any color") => match is_short(times) {
                        true => format!("{} mana of any one color", self.count_word(times)),
                        false => format!("mana of any one color equal to {}", self.amount(times)),
                    },
                    (mana, _) if let Some((1, each)) = self.rate(times) => mana + &each,
                    (mana, _) if is_short(times) => format!("{mana} {} times", self.count_word(times)),
                    (mana, _) => format!("an amount of {mana} equal to {}", self.amount(times)),
                };
                let spells = only_for.as_ref().map(|filter| self.mana_uses(&filter.value));
                let limit = spells.map(|uses| format!(". Spend this mana only to {uses}"));
                self.order(who, &format!("add {added}")) + &limit.unwrap_or_default()
            }
            Effect::Turn(word) => self.turn_effect(word),
            _ => return None,
        })
    }

    fn other(&self, effect: &Effect) -> String {
        match effect {
            Effect::Nothing
            | Effect::Casting(CastEffect::SpecialAction)
            | Effect::Replacing(Edit::Afterwards)
            | Effect::Replacing(Edit::AfterwardsOnce) => String::new(),
            Effect::ChooseColor => "choose a color".into(),
            Effect::ChooseCreatureType => "choose a creature type".into(),
            Effect::ChooseNonlandName => "choose a nonland card name".into(),
            Effect::ChooseNumber { low, high, .. } => {
                format!("choose a number from {} to {}", self.amount(low), self.amount(high))
            }
            Effect::FlipCoin => "flip a coin".into(),
            Effect::Replacing(Edit::Skip) => "that doesn't happen".into(),
            Effect::Replacing(Edit::Prevent { amount: None, .. }) => "prevent that damage".into(),
            Effect::Replacing(Edit::Prevent { amount: Some(amount), .. }) => {
                format!("prevent {} of that damage", self.amount(amount))
            }
            Effect::Replacing(Edit::SetAmount { amount, .. }) => {
                format!("make it {} instead", self.amount(amount))
            }
            Effect::Replacing(Edit::Redirect { to, .. }) => {
                format!("that damage is dealt to {} instead", self.object(to))
            }
            Effect::Replacing(Edit::Divert { to: Zone::EXILE, .. }) => "exile it instead".into(),
            Effect::Replacing(Edit::Divert { to, bottom, shuffled, .. }) => {
                let verb = if *shuffled { "shuffle" } else { "put" };
                format!("{verb} it {} instead", destination(*to, "its owner's", *bottom, *shuffled))
            }
            Effect::Replacing(Edit::ExileWith { kind, count }) => {
                let (one, many) = (format!("{} counter", kind.0), format!("{} counters", kind.0));
                format!("instead exile it with {} on it", self.several(count, &one, &many))
            }
            Effect::Replacing(Edit::CreateToo { token, count }) => {
                format!("create {} as well", self.tokens(count, &token.value))
            }
            Effect::Replacing(Edit::EnterTapped) => "it enters tapped".into(),
            Effect::Replacing(Edit::EnterAsCopy { of, except, .. }) => {
                format!("it enters as a copy of {}{}", self.object(of), self.except(except))
            }
            Effect::Native { name, .. } => spaced(&name.value),
            Effect::Casting(effect) => self.cast_effect(effect),
            Effect::Action(usage) => self.action(usage),
            Effect::Defined(instruction) => self.defined(instruction),
            _ => self.said(effect),
        }
    }

    fn except(&self, changes: &Option<hotcast_model::Linked<hotcast_model::Modifications>>) -> String {
        let except = changes.as_ref().map(|changes| self.changed(&Ref::It, &changes.value, "have"));
        except.map(|text| format!(", except {text}")).unwrap_or_default()
    }

    /// A replacement for an object's entering, as a whole sentence.
    pub(super) fn entering(&self, what: &Filter, condition: Option<&Condition>, effect: &Effect) -> String {
        let subject = match self.one(what) {
            one if one.starts_with("a ") || one.starts_with("an") => {
                format!("each {}", self.noun(what, false))
            }
            particular => particular,
        };
        let text = self.effect(effect);
        let proviso =
            condition.map(|condition| format!(" if {}", self.condition(condition))).unwrap_or_default();
        sentence(&match text.strip_prefix("it enters") {
            Some(rest) => format!("{subject} enters{rest}{proviso}"),
            None if let Some(rest) = text.strip_prefix("you may have it enter") => {
                format!("you may have {subject} enter{rest}{proviso}")
            }
            None => format!("as {}{proviso}, {text}", conjugated(&subject, "enter")),
        })
    }
}

fn their(who: &Ref) -> &'static str {
    if *who == Ref::You { "your" } else { "their" }
}

fn destination(zone: Zone, whose: &str, bottom: bool, shuffled: bool) -> String {
    match zone {
        Zone::BATTLEFIELD => "onto the battlefield".into(),
        Zone::EXILE => "into exile".into(),
        Zone::LIBRARY if bottom => format!("on the bottom of {whose} library"),
        Zone::LIBRARY if !shuffled => format!("on top of {whose} library"),
        _ => format!("into {whose} {}", zone.name()),
    }
}
