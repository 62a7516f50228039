//! Events, for triggers and replacements.

use super::verbs::{conjugated, past};
use super::{Writer, listed, spaced, when, with_article};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Condition, DefinedEffect, Effect, Filter, Happening, ONCE_EACH_TURN, Reaction, Ref, Step, Types, Zone,
};

pub fn step_name(step: Step) -> String {
    match step {
        Step::UPKEEP => "upkeep".into(),
        Step::MAIN1 => "first main phase".into(),
        Step::MAIN2 => "second main phase".into(),
        Step::BEGIN_COMBAT => "beginning of combat".into(),
        Step::END_COMBAT => "end of combat step".into(),
        Step::ATTACKERS | Step::BLOCKERS => format!("declare {} step", step.name()),
        _ => format!("{} step", spaced(step.name())),
    }
}

/// An event as who does it and what they do, the verb in its plain form.
struct Clause {
    subject: String,
    verb: String,
}

impl Writer {
    /// A writer for what happens in answer to the event.
    pub(super) fn after(&self, event: &Happening) -> Writer {
        let recalled = |filter: &Filter| match filter {
            Filter::Is(Ref::You) => "you".to_owned(),
            Filter::Anything => "that permanent or player".to_owned(),
            _ => format!("that {}", self.head(filter)),
        };
        let mut writer = self.clone();
        match event.core() {
            Happening::Triggers { .. } => writer.that = "that ability".into(),
            Happening::TapsFor { .. }
            | Happening::BecomesAttached { .. }
            | Happening::BecomesUnattached { .. } => writer.the_other = "that permanent".into(),
            Happening::Activated { .. } | Happening::LoyaltyActivated { .. } => {
                writer.the_other = "that ability".into()
            }
            Happening::TurnedFaceUp { .. } => writer.the_other = "what turns it".into(),
            Happening::Either(parts) if let Some(first) = parts.first() => return self.after(first),
            Happening::DealsDamage { to, .. } => {
                writer.the_other = recalled(to.as_ref().unwrap_or(&Filter::Anything));
            }
            Happening::DealtDamage { .. } => writer.the_other = "that source".into(),
            Happening::Targeted { .. } => writer.the_other = "that spell or ability".into(),
            Happening::Cast { .. } => writer.that = "that spell".into(),
            Happening::Attacks { what, .. } | Happening::Enters { what, .. }
                if !matches!(what, Filter::Is(_)) =>
            {
                writer.that = recalled(what);
            }
            _ => {}
        }
        writer
    }

    /// "Whenever a creature dies", "At the beginning of your upkeep".
    pub(super) fn trigger(&self, event: &Happening, is_once: bool) -> String {
        let own = Filter::Is(Ref::This);
        match event {
            Happening::Beginning { step: Step::END_COMBAT, of: Filter::Anything } => {
                "at end of combat".into()
            }
            Happening::Beginning { step: Step::BEGIN_COMBAT, of: Filter::Is(Ref::You) } if !is_once => {
                "at the beginning of combat on your turn".into()
            }
            Happening::Beginning { step, of, .. } => {
                let whose = match of {
                    Filter::Anything if is_once => "the next".to_owned(),
                    Filter::Anything | Filter::Player => "each".to_owned(),
                    Filter::Is(who) => format!("{}{}", self.possessive(who), when(is_once, " next")),
                    _ => format!("each {}'s", self.noun(of, false)),
                };
                format!(
                    "at the beginning of {whose} {}",
                    step_name(*step).trim_start_matches("beginning of ")
                )
            }
            Happening::Enters { what, .. }
            | Happening::Dies { what, .. }
            | Happening::Leaves { what, .. }
            | Happening::TurnedFaceUp { what }
            | Happening::Cast { what, .. }
                if *what == own =>
            {
                format!("when {}", self.event(event))
            }
            _ if is_once || matches!(event, Happening::State { .. }) => format!("when {}", self.event(event)),
            _ => format!("whenever {}", self.event(event)),
        }
    }

    pub(super) fn event(&self, event: &Happening) -> String {
        if let Some((plain, condition)) = without_proviso(event) {
            return format!("{} while {}", self.event(&plain), self.condition(&condition));
        }
        match (event, self.clause(event)) {
            (Happening::Does { who, action }, _)
                if let Some(text) = self.face_event(who, action.as_str()) =>
            {
                text
            }
            (_, Some(Clause { subject, verb })) => conjugated(&subject, &verb),
            (Happening::Either(parts), _) => {
                let subject = self.clause(&parts[0]).map(|clause| clause.subject + " ").unwrap_or_default();
                let mut texts: Vec<String> = parts.iter().map(|part| self.event(part)).collect();
                texts.dedup();
                let shared = |(at, text): (usize, String)| match text.strip_prefix(&subject) {
                    Some(rest) if at > 0 => rest.to_owned(),
                    _ => text,
                };
                listed(texts.into_iter().enumerate().map(shared), "or")
            }
            (Happening::Provided { event, condition }, _)
                if let Some(text) = self.tested_event(event, condition, false) =>
            {
                text
            }
            (Happening::Provided { event, condition }, _) => {
                format!("{} while {}", self.event(event), self.after(event).condition(condition))
            }
            (Happening::Nth { event, time, .. }, _) => {
                let (text, nth) = (self.event(event), ordinal(*time));
                let counted = ["you cast", "you draw"].into_iter().find_map(|deed| {
                    let (_, thing) = text.strip_prefix(deed)?.trim_start().split_once(' ')?;
                    Some(format!("{deed} your {nth} {thing} each turn"))
                });
                counted.unwrap_or_else(|| format!("{text} for the {nth} time each turn"))
            }
            (Happening::Caused { event, by }, _) => {
                format!("{} because of {}", self.event(event), self.one_or(by, "spell or ability"))
            }
            (Happening::OneOrMore { event, .. }, _) => self.one_or_more(event),
            (Happening::PerPlayer { event }, _) => format!("{} (once for each player)", self.event(event)),
            (Happening::OneByOne { event }, _) => format!("{} (once for each one)", self.event(event)),
            (Happening::ThisCombat { event }, _) => format!("{} in this combat", self.event(event)),
            (Happening::State { condition, .. }, _) => self.condition(condition),
            (Happening::Beginning { step, .. }, _) => format!("{} begins", with_article(&step_name(*step))),
            _ => self.said(event),
        }
    }

    /// "one or more creatures you control attack"
    fn one_or_more(&self, event: &Happening) -> String {
        if let Happening::Either(parts) = event {
            return listed(parts.iter().map(|part| self.one_or_more(part)), "or");
        }
        if let Happening::Attacks { what: Filter::Yours, whom: Filter::Anything, alone: false } = event {
            return "you attack".into();
        }
        let several = |one: &str| {
            let mut many = None;
            event.clone().walk(&mut |node| {
                let Some(filter) = node.downcast_ref::<Filter>().filter(|_| many.is_none()) else {
                    return true;
                };
                let usual = ["permanent", "card", "spell", "source", "card or token"];
                let usual = usual.into_iter().find(|usual| self.one_or(filter, usual) == one);
                let is_particular = matches!(filter, Filter::Is(_));
                many = usual.filter(|_| !is_particular).map(|usual| self.noun_or(filter, true, usual));
                false
            });
            many.map(|many| format!("one or more {}", many.replace("card or tokens", "cards or tokens")))
        };
        match self.clause(event) {
            Some(Clause { subject, verb }) if verb.ends_with(" a card") => {
                conjugated(&subject, &verb.replace(" a card", " one or more cards"))
            }
            Some(Clause { subject, verb }) if let Some(many) = several(&subject) => {
                format!("{many} {}", verb.replace("isn't", "aren't"))
            }
            _ => format!("{} (once for any number)", self.event(event)),
        }
    }

    /// "a creature died".
    pub(super) fn happened(&self, event: &Happening) -> String {
        match event {
            Happening::Either(parts) => listed(parts.iter().map(|part| self.happened(part)), "or"),
            Happening::Provided { event, condition }
                if let Some(text) = self.tested_event(event, condition, true) =>
            {
                text
            }
            Happening::Provided { event, condition } => {
                format!("{} while {}", self.happened(event), self.after(event).condition(condition))
            }
            Happening::Beginning { step, .. } => {
                format!("{} began", with_article(step_name(*step).trim_start_matches("beginning of ")))
            }
            _ => self.clause(event).map_or_else(|| self.event(event), |it| past(&it.subject, &it.verb)),
        }
    }

    /// "a creature died this turn".
    pub(super) fn happened_lately(&self, event: &Happening) -> String {
        match event {
            Happening::ThisCombat { event } => format!("{} this combat", self.happened(event)),
            Happening::Either(parts) if matches!(parts[0], Happening::ThisCombat { .. }) => {
                listed(parts.iter().map(|part| self.happened_lately(part)), "or")
            }
            _ => format!("{} this turn", self.happened(event)),
        }
    }

    /// "the ones involved when a creature attacked this turn".
    pub(super) fn involved(
        &self,
        hotcast_model::PastRef::Involved { event, other }: &hotcast_model::PastRef,
    ) -> String {
        let inner = if let Happening::ThisCombat { event } = &**event { event } else { event };
        let kind = match (inner.core(), other) {
            (Happening::Cast { .. }, false) => "spells",
            (Happening::Attacks { .. }, false) => "attackers",
            (Happening::Attacks { .. }, true) => "players attacked",
            (_, false) => "objects involved",
            (_, true) => "others involved",
        };
        format!("the {kind} when {}", self.happened_lately(event))
    }

    /// Only a creature is said to die.
    fn is_mortal(&self, what: &Filter) -> bool {
        let is_type = |wanted: bool| {
            what.any_node(|part: &Filter| match part {
                Filter::Type(types) => {
                    !Types::SUPERTYPES.contains(*types) && (*types == Types::CREATURE) == wanted
                }
                _ => false,
            })
        };
        if *what == Filter::Is(Ref::This) { self.is_creature } else { is_type(true) || !is_type(false) }
    }

    /// "a creature would die".
    pub(super) fn would(&self, event: &Happening) -> String {
        match self.clause(event) {
            None if let Happening::Provided { event, condition } = event => {
                format!("{} while {}", self.would(event), self.after(event).condition(condition))
            }
            None if let Happening::Caused { event, by } = event => {
                format!("{} because of {}", self.would(event), self.one_or(by, "spell or ability"))
            }
            Some(Clause { subject, verb }) => {
                format!(
                    "{subject} would {}",
                    verb.strip_prefix("are ").map_or(verb.clone(), |rest| format!("be {rest}"))
                )
            }
            None => self.event(event),
        }
    }

    /// "combat damage from a creature you control can't be prevented"
    pub(super) fn unpreventable(&self, damage: &Happening) -> String {
        match damage {
            Happening::DealsDamage { source, to: None, combat, noncombat } => {
                let kind = format!("{}{}", when(*combat, "combat "), when(*noncombat, "noncombat "));
                let from = (*source != Filter::Anything).then(|| format!(" from {}", self.one(source)));
                format!("{kind}damage{} can't be prevented", from.unwrap_or_default())
            }
            _ => format!("if {}, that damage can't be prevented", self.would(damage)),
        }
    }

    /// "a red source of your choice", "a creature you control"
    pub(super) fn source(&self, what: &Filter) -> String {
        let parts: &[Filter] = if let Filter::All(parts) = what { parts } else { std::slice::from_ref(what) };
        let (chosen, rest): (Vec<_>, Vec<_>) =
            parts.iter().cloned().partition(|part| matches!(part, Filter::Is(Ref::Choose { .. })));
        let is_named =
            |part: &Filter| matches!(part, Filter::Type(_) | Filter::Subtype(_) | Filter::Permanent);
        let usual = if what.any_node(is_named) { "permanent" } else { "source" };
        self.one_or(&Filter::all(rest), usual) + when(!chosen.is_empty(), " of your choice")
    }

    fn clause(&self, event: &Happening) -> Option<Clause> {
        let player = |who: &Filter| if *who == Filter::Anything { "a player".into() } else { self.one(who) };
        let source = |what: &Filter| self.source(what);
        let joined = |word: &str, filter: Option<&Filter>| {
            let filter = filter.filter(|filter| **filter != Filter::Anything);
            filter.map(|filter| format!(" {word}{}", self.one(filter))).unwrap_or_default()
        };
        let damage =
            |combat, noncombat| format!("{}{}damage", when(combat, "combat "), when(noncombat, "noncombat "));
        let zone = |word: &str, zone: &Option<Zone>| {
            zone.map(|zone| format!(" {word} {}", zone_name(zone))).unwrap_or_default()
        };
        let moving = |what: &Filter, from| match what {
            _ if from == Some(Zone::BATTLEFIELD) || what.any_node(|it: &Filter| *it == Filter::Card) => {
                self.one(what)
            }
            _ => self.one_or(what, "card or token"),
        };
        let (subject, verb) = match event {
            Happening::Enters { what, .. } => (self.one(what), "enter".into()),
            Happening::Dies { what } if self.is_mortal(what) => (self.one(what), "die".into()),
            Happening::Dies { what } => {
                (self.one(what), "are put into a graveyard from the battlefield".into())
            }
            Happening::Leaves { what, .. } => (self.one(what), "leave the battlefield".into()),
            Happening::Moves { what, from: Some(Zone::NOWHERE), .. } => {
                (self.one(what), "are created".into())
            }
            Happening::Countered { what } => (self.one_or(what, "spell"), "are countered".into()),
            Happening::BecomesAttached { what, to } => {
                (self.one(what), format!("become attached{}", joined("to ", Some(to))))
            }
            Happening::BecomesUnattached { what, from } => {
                (self.one(what), format!("become unattached{}", joined("from ", Some(from))))
            }
            Happening::ChangesControl { what, from, to: Filter::Anything } if *from != Filter::Anything => {
                (player(from), format!("lose control of {}", self.one(what)))
            }
            Happening::ChangesControl { what, from, to } => {
                (player(to), format!("gain control of {}{}", self.one(what), joined("from ", Some(from))))
            }
            Happening::Shuffles { who } => (player(who), "shuffle their library".into()),
            Happening::LosesGame { who } => (player(who), "lose the game".into()),
            Happening::PaysLife { who } => (player(who), "pay life".into()),
            Happening::LoyaltyActivated { what, by } => {
                (player(by), format!("activate a loyalty ability{}", joined("of ", Some(what))))
            }
            Happening::Moves { what, from, to, .. } => {
                (moving(what, *from), format!("are put{}{}", zone("into", to), zone("from", from)))
            }
            Happening::Sacrificed { what, .. } => match self.one(what) {
                one if one.contains(" you control") => {
                    ("you".into(), format!("sacrifice {}", one.replacen(" you control", "", 1)))
                }
                one => (one, "are sacrificed".into()),
            },
            Happening::Discarded { what } => {
                let card = self.one_or(what, "card");
                match [(" you control", "you"), (" an opponent controls", "an opponent")]
                    .into_iter()
                    .find(|(whose, _)| card.contains(whose))
                {
                    Some((whose, who)) => (who.into(), format!("discard {}", card.replacen(whose, "", 1))),
                    None => (card, "are discarded".into()),
                }
            }
            Happening::DealsDamage { source: what, to, combat, noncombat, .. } => {
                (source(what), format!("deal {}{}", damage(*combat, *noncombat), joined("to ", to.as_ref())))
            }
            Happening::DealtDamage { what, by, combat, noncombat, .. } => {
                let what =
                    if *what == Filter::Anything { "a permanent or player".into() } else { self.one(what) };
                (what, format!("are dealt {}{}", damage(*combat, *noncombat), joined("by ", by.as_ref())))
            }
            Happening::Attacks { what, whom, alone, .. } => {
                (self.one(what), format!("attack{}{}", joined("", Some(whom)), when(*alone, " alone")))
            }
            Happening::Blocks { what, attacker, .. } => {
                (self.one(what), format!("block{}", joined("", Some(attacker))))
            }
            Happening::BecomesBlocked { what, by, .. } => {
                (self.one(what), format!("become blocked{}", joined("by ", by.as_ref())))
            }
            Happening::AttacksUnblocked { what, .. } => (self.one(what), "attack and isn't blocked".into()),
            Happening::Cast { what, by, from, .. } => (player(by), {
                let from = zone("from", from);
                let from =
                    if *by == Filter::Is(Ref::You) { from.replace(" a hand", " your hand") } else { from };
                format!("cast {}{from}", self.one_or(what, "spell"))
            }),
            Happening::Activated { what, by, keyword } => {
                let verb = match keyword.as_ref().map(|keyword| keyword.write().to_string()) {
                    Some(name) if name.ends_with("cycling") => format!("cycle {}", self.one_or(what, "card")),
                    Some(name) if name.contains('_') && *what == Filter::Is(Ref::This) => {
                        "activate this ability".into()
                    }
                    Some(name) => {
                        format!("activate {} ability of {}", with_article(&spaced(name)), self.one(what))
                    }
                    None => format!("activate an ability of {}", self.one(what)),
                };
                (player(by), verb)
            }
            Happening::Targeted { what, by, .. } => {
                (self.one(what), format!("become the target of {}", self.one_or(by, "spell or ability")))
            }
            Happening::GainsLife { who, .. } => (player(who), "gain life".into()),
            Happening::LosesLife { who, .. } => (player(who), "lose life".into()),
            Happening::Draws { who, .. } => (player(who), "draw a card".into()),
            Happening::DrawsExtra { who } => {
                (player(who), "draw a card other than the first of their own draw step".into())
            }
            Happening::DrawsCards { who } => (player(who), "draw one or more cards".into()),
            Happening::CommitsCrime { who } => (player(who), "commit a crime".into()),
            Happening::Expends { who, mana } => (player(who), format!("expend {mana}")),
            Happening::Destroyed { what } => (self.one(what), "are destroyed".into()),
            Happening::PutsCounters { who, on, kind } => {
                let kind = kind.as_ref().map(|kind| format!("{} ", kind.0)).unwrap_or_default();
                (player(who), format!("put one or more {kind}counters on {}", self.one(on)))
            }
            Happening::TapsFor { what, keyword } => {
                (self.one(what), format!("are tapped to {} a permanent", spaced(keyword.write())))
            }
            Happening::MakesExtraMana { what } => (self.one(what), "are tapped for two or more mana".into()),
            Happening::Resolves => ("this ability".into(), "resolve".into()),
            Happening::Triggers { of, by, keyword } => {
                let kind = keyword.as_ref().map_or("triggered".into(), |keyword| spaced(keyword.write()));
                let cause = by.as_ref().map(|by| format!(" because {}", self.event(by))).unwrap_or_default();
                (
                    format!("{} ability{}", with_article(&kind), joined("of ", Some(of))),
                    format!("trigger{cause}"),
                )
            }
            Happening::Prevented { damage } => {
                (format!("the damage when {}", self.event(damage)), "are prevented".into())
            }
            Happening::PlaysLand { who, from } => (player(who), format!("play a land{}", zone("from", from))),
            Happening::BeginsTurn { who, .. } => (player(who), "begin a turn".into()),
            Happening::BeginsExtraTurn { who } => (player(who), "begin an extra turn".into()),
            Happening::TokensCreated { what } => (self.one(what), "are created".into()),
            Happening::Scries { who, .. } => (player(who), "scry".into()),
            Happening::Does { who, action } => crate::defined::deed(player(who), action),
            Happening::CreatesTokens { who, .. } => (player(who), "create tokens".into()),
            Happening::BecomesTapped { what, for_mana: true, .. } => {
                (self.one(what), "are tapped for mana".into())
            }
            Happening::BecomesTapped { what, .. } => (self.one(what), "become tapped".into()),
            Happening::BecomesUntapped { what, .. } => (self.one(what), "become untapped".into()),
            Happening::GetsCounters { what, kind, .. } | Happening::LosesCounters { what, kind, .. } => {
                let verb = if matches!(event, Happening::GetsCounters { .. }) { "get" } else { "lose" };
                let kind = kind.as_ref().map(|kind| format!("{} ", kind.0)).unwrap_or_default();
                (self.one(what), format!("{verb} {kind}counters"))
            }
            Happening::TurnedFaceUp { what, .. } => (self.one(what), "are turned face up".into()),
            _ => return None,
        };
        Some(Clause { subject, verb })
    }
}

/// The trigger without its test that it hasn't been done yet this turn, if it has one.
pub(super) fn without_once(reaction: &Reaction) -> Option<Reaction> {
    let is_limit = |test: &Condition| {
        test.any_node(|it: &Happening| matches!(it, Happening::Does { action, .. } if action.as_str() == ONCE_EACH_TURN))
    };
    let mut rest = match reaction.condition.clone().filter(is_limit)? {
        Condition::All(parts) => parts,
        only => vec![only],
    };
    rest.retain(|test| !is_limit(test));
    let condition = if rest.len() > 1 { Some(Condition::All(rest)) } else { rest.pop() };
    let mut plain = Reaction { condition, ..reaction.clone() };
    if let Effect::May { effect, .. } | Effect::IfPaid { effect, .. } = &mut plain.effect
        && let Effect::Sequence(steps) = &**effect
    {
        let is_note = |step: &Effect| matches!(step, Effect::Defined(DefinedEffect::Announce { .. }));
        **effect = Effect::sequence(steps.iter().filter(|step| !is_note(step)).cloned());
    }
    Some(plain)
}

/// The event and the condition apart, if a particular player or object is tested only for the state of the game.
fn without_proviso(event: &Happening) -> Option<(Happening, Condition)> {
    let (mut plain, mut proviso) = (event.clone(), None);
    plain.walk(&mut |node| {
        if let Some(filter) = node.downcast_mut::<Filter>() {
            if let Filter::All(parts) = &*filter
                && let [who @ Filter::Is(_), Filter::SuchThat { condition }] = &parts[..]
                && proviso.is_none()
            {
                proviso = Some((**condition).clone());
                *filter = who.clone();
            }
            return false;
        }
        !node.is::<Condition>()
    });
    Some((plain, proviso?))
}

fn ordinal(number: i32) -> String {
    let words =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    let word = usize::try_from(number.saturating_sub(1)).ok().and_then(|index| words.get(index));
    word.map_or_else(|| format!("{number}th"), |word| (*word).to_owned())
}

pub(super) fn zone_name(zone: Zone) -> String {
    match zone {
        Zone::BATTLEFIELD | Zone::STACK => format!("the {}", zone.name()),
        Zone::EXILE => "exile".into(),
        _ => format!("a {}", zone.name()),
    }
}
