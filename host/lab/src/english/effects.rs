//! Effects as instructions, which start in lower case and have no final stop.

use super::amounts::is_short;
use super::nouns::conjugated;
use super::{Writer, capitalised, listed, sentence, spaced, stopped, when};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Amount, Condition, Duration, Effect, Filter, Happening, ManaOutput, ManaType, Ref, Zone,
};

impl Writer {
    pub(super) fn effect(&self, effect: &Effect) -> String {
        let worded = self.control(effect).or_else(|| self.on_objects(effect));
        worded.or_else(|| self.on_players(effect)).unwrap_or_else(|| self.other(effect))
    }

    /// An order to you, or a statement about someone else.
    fn order(&self, who: &Ref, verb: &str) -> String {
        if *who == Ref::You { verb.to_owned() } else { self.does(who, verb) }
    }

    /// What is acted on: "all creatures" reads better there than "each creature".
    fn all(&self, what: &Ref) -> String {
        match what {
            Ref::Each { filter, .. } => format!("all {}", self.noun(filter, true)),
            _ => self.object(what),
        }
    }

    fn then(&self, first: String, lead: &str, effect: &Effect) -> String {
        match effect {
            Effect::Nothing => first,
            _ => format!("{} {lead}, {}", stopped(&first), self.effect(effect)),
        }
    }

    fn control(&self, effect: &Effect) -> Option<String> {
        Some(match effect {
            Effect::Sequence(steps) => {
                let mut writer = self.clone();
                let texts = steps.iter().map(|step| {
                    let text = writer.effect(step);
                    writer.seen = seen_after(step).unwrap_or(writer.seen);
                    text
                });
                let mut texts = texts.filter(|text| !text.is_empty());
                let first = texts.next().unwrap_or_default();
                texts.fold(first, |text, next| format!("{} {}", stopped(&text), capitalised(&next)))
            }
            Effect::May { effect, who, otherwise, .. } => {
                let text = self.effect(effect);
                let subject = self.object(who);
                let action = match text.strip_prefix("you ") {
                    Some(rest) => rest.to_owned(),
                    None if is_statement(effect) => format!("choose that {text}"),
                    None => text,
                };
                self.then(format!("{subject} may {action}"), "Otherwise", otherwise)
            }
            Effect::If { condition, then, otherwise, .. } => self.then(
                format!("if {}, {}", self.condition(condition), self.effect(then)),
                "Otherwise",
                otherwise,
            ),
            Effect::UnlessPaid { cost, effect, by, times, .. } => {
                let repeats = match times {
                    Amount::Number(1) => String::new(),
                    _ => format!(" times {}", self.amount(times)),
                };
                format!("{} unless {}{repeats}", self.effect(effect), self.does(by, &self.payment(cost)))
            }
            Effect::IfPaid { cost, effect, by, otherwise, .. } => {
                let lead = if *by == Ref::You { "If you do" } else { "If they do" };
                let offer = format!("{} may {}", self.object(by), self.payment(cost));
                self.then(self.then(offer, lead, effect), "Otherwise", otherwise)
            }
            Effect::ForEach { what, effect, .. } => {
                let each = self.object(what);
                format!("for {}{each}, {}", when(!each.starts_with("each"), "each of "), self.effect(effect))
            }
            Effect::Repeat { times, effect, .. } => {
                format!("{}, {}", self.effect(effect), self.several(times, "time", "times"))
            }
            Effect::Modal { modes, count, at_most, .. } => {
                let word = |count: i32| self.count_word(&Amount::Number(count));
                let most = at_most.filter(|most| most != count).map(|most| format!(" to {}", word(most)));
                let modes: String =
                    modes.0.iter().map(|mode| format!(" • {}", self.sentences(mode))).collect();
                format!("choose {}{} —{modes}", word(*count), most.unwrap_or_default())
            }
            Effect::Later { event, effect, until, repeating, .. } => {
                let lasts =
                    if *until == Duration::EndOfTurn { " this turn".into() } else { self.duration(until) };
                format!(
                    "{}{lasts}, {}",
                    self.trigger(event, !repeating),
                    self.after(event).effect(&effect.value)
                )
            }
            Effect::Trigger { effect, .. } => format!("when you do, {}", self.effect(&effect.value)),
            Effect::Shield { event, instead, points, until, once, .. } => {
                let lasts =
                    if *until == Duration::EndOfTurn { " this turn".into() } else { self.duration(until) };
                match (event, &*instead.value, points) {
                    (Happening::DealtDamage { what, by: None, .. }, Effect::Prevent { .. }, Some(points)) => {
                        format!(
                            "prevent the next {} that would be dealt to {}{lasts}",
                            self.much(points, "damage"),
                            self.one(what)
                        )
                    }
                    _ => {
                        let lead = if *once { "the next time" } else { "if" };
                        let limit =
                            points.as_ref().map(|points| format!(" (at most {})", self.amount(points)));
                        let text = self.after(event).instead(&instead.value);
                        format!("{lead} {}{lasts}, {text}{}", self.would(event), limit.unwrap_or_default())
                    }
                }
            }
            _ => return None,
        })
    }

    /// The effect of a replacement.
    pub(super) fn instead(&self, effect: &Effect) -> String {
        match effect {
            Effect::Sequence(steps) if steps[0] == Effect::Skip => {
                format!("instead {}", self.effect(&Effect::sequence(steps[1..].to_vec())))
            }
            _ => self.effect(effect),
        }
    }

    fn on_objects(&self, effect: &Effect) -> Option<String> {
        let act = |verb: &str, what: &Ref| match what {
            Ref::Choose { by, .. } => self.order(by, &format!("{verb} {}", self.object(what))),
            _ => format!("{verb} {}", self.all(what)),
        };
        let counters = |count: &Amount, kind: &hotcast_model::CounterKind| {
            self.several(count, &format!("{} counter", kind.0), &format!("{} counters", kind.0))
        };
        Some(match effect {
            Effect::Pick { what, .. } => act("choose", what),
            Effect::Damage { to, amount, from, unpreventable, .. } => {
                let damage = match to {
                    Ref::Target { sharing: Some(total), .. } => {
                        format!("{} divided as you choose among", self.much(total, "damage"))
                    }
                    _ => format!("{} to", self.much(amount, "damage")),
                };
                let rider = when(*unpreventable, ". The damage can't be prevented");
                format!("{} deals {damage} {}{rider}", self.object(from), self.object(to))
            }
            Effect::Fight { first, second, .. } => {
                format!("{} fights {}", self.object(first), self.object(second))
            }
            Effect::Destroy { what, no_regeneration, .. } => {
                let they = if matches!(what, Ref::Each { .. }) { "They" } else { "It" };
                act("destroy", what) + when(*no_regeneration, &format!(". {they} can't be regenerated"))
            }
            Effect::Sacrifice { what, .. } => act("sacrifice", what).replace(" they control", ""),
            Effect::Exile { what, .. } => act("exile", what),
            Effect::ExileFaceDown { what, .. } => act("exile", what) + " face down",
            Effect::ExileWhileHere { what, .. } => {
                format!("{} until {} leaves the battlefield", act("exile", what), self.this)
            }
            Effect::PhaseOut { what, .. } => {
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
                let verb = match *to {
                    Zone::LIBRARY if *shuffled => "shuffle",
                    Zone::HAND if !matches!(what, Ref::Choose { .. } | Ref::Top { .. } | Ref::It) => "return",
                    _ => "put",
                };
                let is_many = matches!(what, Ref::Each { .. }) || self.possessive(what) == "their";
                let whose = if is_many { "their owner's" } else { "its owner's" };
                let place = match verb {
                    "return" => format!("to {whose} hand"),
                    _ => destination(*to, whose, *bottom, *shuffled),
                };
                let mut text = format!("{} {place}{}", act(verb, what), when(*tapped, " tapped"));
                text += when(*attacking, " and attacking");
                if *to == Zone::BATTLEFIELD && *under != Ref::You {
                    text += &format!(" under {} control", self.possessive(under));
                }
                text.extend(
                    counter.iter().map(|kind| format!(" with {} on it", counters(&Amount::Number(1), kind))),
                );
                text + when(*random, " in a random order") + when(*revealed, ", revealing it")
            }
            Effect::Counter { what, to: Zone::GRAVEYARD, .. } => act("counter", what),
            Effect::Counter { what, to, .. } => {
                format!(
                    "{}, and put it {}",
                    act("counter", what),
                    destination(*to, "its owner's", false, false)
                )
            }
            Effect::DiscardCards { what: what @ Ref::Choose { .. }, .. } => {
                act("choose", what) + ". It is discarded"
            }
            Effect::DiscardCards { what, .. } => act("discard", what),
            Effect::Reveal { what, .. } => act("reveal", what),
            Effect::Look { at, who, .. } => self.order(who, &format!("look at {}", self.all(at))),
            Effect::Tap { what, .. } => act("tap", what),
            Effect::Untap { what, .. } => act("untap", what),
            Effect::SkipUntap { what, .. } => {
                format!("{} doesn't untap during its controller's next untap step", self.object(what))
            }
            Effect::AddCounters { on, kind, count, .. } if kind.0.as_str() == "poison" => {
                self.does(on, &format!("get {}", counters(count, kind)))
            }
            Effect::AddCounters { on, kind, count, .. } => {
                format!("put {} on {}", counters(count, kind), self.object(on))
            }
            Effect::RemoveCounters { from, kind, count, .. } => {
                format!("remove {} from {}", counters(count, kind), self.object(from))
            }
            Effect::EnterWith { kind, count, .. } => {
                format!("it enters with {} on it", counters(count, kind))
            }
            Effect::DoubleCounters { on, .. } => {
                format!("double each kind of counter on {}", self.object(on))
            }
            Effect::Give { to, changes, until, .. } => {
                self.changed(to, &changes.value, "gain") + &self.duration(until)
            }
            Effect::Regenerate { what, .. } => format!("regenerate {}", self.object(what)),
            Effect::RemoveFromCombat { what, .. } => act("remove", what) + " from combat",
            Effect::Attach { what, to, .. } => format!("attach {} to {}", self.object(what), self.object(to)),
            Effect::CopySpell { what, new_targets, .. } => {
                act("copy", what) + when(*new_targets, ". You may choose new targets for the copy")
            }
            Effect::ChangeTarget { of, .. } => format!("change the target of {}", self.object(of)),
            Effect::CastFree { what, .. } => act("cast", what) + " without paying its mana cost",
            Effect::CastAlternative { what, .. } => act("cast", what) + " for its alternative cost",
            Effect::PlayLand { what, .. } => act("play", what),
            Effect::Remember { what, .. } => act("choose", what),
            _ => return None,
        })
    }

    fn on_players(&self, effect: &Effect) -> Option<String> {
        let cards = |count: &Amount| self.several(count, "card", "cards");
        let their = |who: &Ref| if *who == Ref::You { "your" } else { "their" };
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
                    _ => (format!("{}{}", when(*up_to, "up to "), self.some(count, filter, "card")), "them"),
                };
                let verb = |verb: &str| if *who == Ref::You { verb.to_owned() } else { format!("{verb}s") };
                format!(
                    "{} {} library for {sought}, {}{} {it} {}{}, then {}",
                    self.order(who, "search"),
                    their(who),
                    when(*revealed, &format!("{} {it}, ", verb("reveal"))),
                    verb("put"),
                    destination(*to, their(who), false, false),
                    when(*tapped, " tapped"),
                    verb("shuffle")
                )
            }
            Effect::RevealUntil { filter, of, exile, .. } => format!(
                "{} cards from the top of {} library until {} comes up",
                if *exile { "exile" } else { "reveal" },
                self.possessive(of),
                self.one_or(filter, "card")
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
                let state = format!("{}{}", when(*tapped, ", tapped"), when(*attacking, " and attacking"));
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
                let added = match (mana_text(mana), times) {
                    (mana, Amount::Number(1)) => mana,
                    (mana, Amount::Count { filter }) => {
                        format!("{mana} for each {}", self.noun(filter, false))
                    }
                    (mana, _) if is_short(times) => format!("{mana} {} times", self.count_word(times)),
                    (mana, _) => format!("an amount of {mana} equal to {}", self.amount(times)),
                };
                let spells = only_for.as_ref().map(|filter| self.noun_or(&filter.value, true, "spell"));
                let limit = spells.map(|spells| format!(". Spend this mana only to cast {spells}"));
                self.order(who, &format!("add {added}")) + &limit.unwrap_or_default()
            }
            Effect::ExtraTurn { who, .. } => self.order(who, "take an extra turn after this one"),
            Effect::Win { who, .. } => self.does(who, "win the game"),
            Effect::Lose { who, .. } => self.does(who, "lose the game"),
            _ => return None,
        })
    }

    fn other(&self, effect: &Effect) -> String {
        match effect {
            Effect::Nothing | Effect::SpecialAction | Effect::Afterwards | Effect::AfterwardsOnce => {
                String::new()
            }
            Effect::ChooseColor => "choose a color".into(),
            Effect::ChooseCreatureType => "choose a creature type".into(),
            Effect::ChooseNonlandName => "choose a nonland card name".into(),
            Effect::ChooseNumber { low, high, .. } => {
                format!("choose a number from {} to {}", self.amount(low), self.amount(high))
            }
            Effect::FlipCoin => "flip a coin, and try to win the flip".into(),
            Effect::Skip => "that doesn't happen".into(),
            Effect::Prevent { amount: None, .. } => "prevent that damage".into(),
            Effect::Prevent { amount: Some(amount), .. } => {
                format!("prevent {} of that damage", self.amount(amount))
            }
            Effect::SetAmount { amount, .. } => format!("the amount is {} instead", self.amount(amount)),
            Effect::Redirect { to, .. } => format!("that damage is dealt to {} instead", self.object(to)),
            Effect::Divert { to, bottom, shuffled, .. } => {
                let verb = if *shuffled { "shuffle" } else { "put" };
                format!("{verb} it {} instead", destination(*to, "its owner's", *bottom, *shuffled))
            }
            Effect::EnterTapped => "it enters tapped".into(),
            Effect::EnterAsCopy { of, except, .. } => {
                format!("it enters as a copy of {}{}", self.object(of), self.except(except))
            }
            Effect::Native { name, .. } => format!("do “{}”", spaced(&name.value)),
            _ => spaced(effect),
        }
    }

    fn except(&self, changes: &Option<hotcast_model::Linked<hotcast_model::Modifications>>) -> String {
        let except = changes.as_ref().map(|changes| self.changed(&Ref::It, &changes.value, "have"));
        except.map(|text| format!(", except {text}")).unwrap_or_default()
    }

    /// A replacement for an object's entering, as a whole sentence.
    pub(super) fn entering(&self, what: &Filter, condition: Option<&Condition>, effect: &Effect) -> String {
        let (subject, text) = (self.one(what), self.effect(effect));
        let proviso =
            condition.map(|condition| format!(" if {}", self.condition(condition))).unwrap_or_default();
        sentence(&match text.strip_prefix("it enters") {
            Some(rest) => format!("{subject} enters{rest}{proviso}"),
            None => format!("as {}{proviso}, {text}", conjugated(&subject, "enter")),
        })
    }
}

/// What the cards that were looked at are called after this step, if it changes that.
fn seen_after(step: &Effect) -> Option<&'static str> {
    match step {
        Effect::Look { at: Ref::Top { count, .. }, .. }
        | Effect::Reveal { what: Ref::Top { count, .. }, .. } => {
            Some(if **count == Amount::Number(1) { "that card" } else { "those cards" })
        }
        _ => step.any_node(|filter: &Filter| *filter == Filter::Is(Ref::Seen)).then_some("the rest"),
    }
}

/// Whether its text has a subject of its own, and so can't follow "you may".
fn is_statement(effect: &Effect) -> bool {
    match effect {
        Effect::Sequence(steps) => is_statement(&steps[0]),
        Effect::Draw { who, .. }
        | Effect::Discard { who, .. }
        | Effect::Mill { who, .. }
        | Effect::LoseLife { who, .. }
        | Effect::GainLife { who, .. } => *who != Ref::You,
        _ => matches!(
            effect,
            Effect::Damage { .. }
                | Effect::If { .. }
                | Effect::Give { .. }
                | Effect::Fight { .. }
                | Effect::EnterAsCopy { .. }
                | Effect::EnterWith { .. }
                | Effect::Skip
        ),
    }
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

fn mana_text(mana: &ManaOutput) -> String {
    let symbols = |kinds: &Vec<ManaType>| kinds.iter().map(|kind| format!("{{{}}}", kind.letter())).collect();
    match mana {
        _ if *mana == ManaOutput::any_color() => "one mana of any color".into(),
        ManaOutput::OneOf(options) => listed(options.iter().map(symbols), "or"),
        ManaOutput::ChosenColor => "one mana of the chosen color".into(),
        _ => spaced(Node::write(mana)),
    }
}
