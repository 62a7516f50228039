//! What an ability has spoken of so far, which is what "it", "that player" and "that much" mean.

use super::deeds::{Deed, Measure, main_action};
use hotcast_model::{Amount, Compound, Duration, Edit, Effect, Face, FaceEffect, Ref, Types, Zone};
use std::cell::Cell;
use std::ops::Range;

/// What sort of thing a phrase stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sort {
    pub player: bool,
    pub object: bool,
    /// The card types that it may have; empty if the text doesn't say.
    pub types: Types,
    pub zone: Zone,
    pub plural: bool,
}

impl Sort {
    pub const PLAYER: Sort =
        Sort { player: true, object: false, types: Types::empty(), zone: Zone::NOWHERE, plural: false };
    pub const ANY_TARGET: Sort =
        Sort { player: true, ..Sort::object(Types::CREATURE.union(Types::PLANESWALKER), Zone::BATTLEFIELD) };

    pub const fn object(types: Types, zone: Zone) -> Sort {
        Sort { player: false, object: true, types, zone, plural: false }
    }
}

/// Something that the text has spoken of.
#[derive(Clone, Debug)]
pub struct Mention {
    pub reference: Ref,
    pub sort: Sort,
    /// The ability has moved it, so `reference` has only its last known information (rule 400.7).
    pub moved: bool,
    /// It was a permanent before it was moved.
    pub was_permanent: bool,
    /// The value of [`Scope::binding`] while the model's `it` stands for this.
    pub binding: Option<u32>,
    /// Where in the list of mentions it was introduced, which a pronoun doesn't change.
    pub since: usize,
    /// "It" could as well mean an earlier mention.
    pub is_rival: bool,
    /// The deed whose result it is, which gives it a name once `it` stands for something else.
    pub deed: Option<usize>,
}

/// The part of the discourse that backtracking restores by copying.
#[derive(Clone, Debug)]
pub struct Scope {
    /// Counts the actions that have rebound the model's `it`.
    pub binding: u32,
    /// Who carries out the instruction being read.
    pub actor: Ref,
    /// A duration that began the sentence.
    pub duration: Option<Duration>,
    pub that_much: Option<Amount>,
    /// The participle for the last action, if `amount_done` measures it: "destroyed".
    pub last_done: &'static str,
    /// The instructions are carried out as the permanent enters.
    pub is_entering: bool,
    /// What X means, once the text has said.
    pub x: Option<Amount>,
    /// The zone that the ability must work from, to find its card there (rule 113.6m).
    pub works_from: Option<Zone>,
    /// A bit for each place in the list of mentions that this sentence has referred back to.
    pub antecedents: u128,
    /// The mentions that belong to a branch that was not taken.
    hidden: u128,
    /// The mention that last dealt damage, and to whom.
    pub last_damage: Option<(Mention, Ref)>,
    /// Where the last optional or conditional sentence began: mentions so far, and the binding.
    pub branch: Option<(usize, u32)>,
    /// The deeds from before that sentence.
    pub before_branch: u128,
    /// A later sentence has opened a branch within that one: its first mention, and how deep it stands.
    pub inner_branch: Option<(usize, usize)>,
    /// Whose library the cards that are `seen` are in, or whose hand.
    pub seen: Option<(Zone, Ref)>,
    /// A bit for each deed that can be spoken of here.
    pub deeds: u128,
    /// The deed whose result is about to be introduced.
    yielding: Option<usize>,
    /// How things stood as the last sentence began.
    pub sentence: Start,
    /// A "this way" after the noun being read is not part of it.
    pub is_counting: bool,
    /// `amount_done` may stand for the number being read.
    pub is_tallying: bool,
    /// A search has left it to the player whether to include the library.
    pub may_have_searched: bool,
    /// The last step is the last sentence, and nothing else.
    pub stands_alone: bool,
    /// The players who were each given a choice, where those who took it have a name.
    pub offered: Option<Ref>,
    /// What a choice in several parts left over.
    pub left_over: Option<(Zone, Ref)>,
    /// The name for what all the rounds of a loop acted on, with the participle for it.
    pub collected: Option<(&'static str, Mention)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    pub mentions: usize,
    pub targets: usize,
    pub binding: u32,
    pub deeds: u128,
}

pub struct Discourse {
    pub scope: Scope,
    pub mentions: Vec<Mention>,
    pub deeds: Vec<Deed>,
    pub measures: Vec<Measure>,
    /// The declarations of the targets, in the order of the text.
    pub targets: Vec<Ref>,
    /// The object that has the ability.
    pub this: Sort,
    /// The ability is granted, in quotation marks.
    pub is_quoted: bool,
    /// Something was referred to in vain, since the last word was taken.
    pub missed: Cell<bool>,
}

pub struct Mark(Scope, usize, [usize; 3]);

impl Discourse {
    pub fn new(this: Sort, is_quoted: bool) -> Discourse {
        let scope = Scope {
            binding: 0,
            actor: Ref::You,
            duration: None,
            that_much: None,
            last_done: "",
            is_entering: false,
            x: None,
            works_from: None,
            antecedents: 0,
            hidden: 0,
            last_damage: None,
            branch: None,
            before_branch: 0,
            inner_branch: None,
            seen: None,
            deeds: 0,
            yielding: None,
            sentence: Start::default(),
            is_counting: false,
            is_tallying: false,
            may_have_searched: false,
            stands_alone: false,
            offered: None,
            left_over: None,
            collected: None,
        };
        Discourse {
            scope,
            mentions: Vec::new(),
            deeds: Vec::new(),
            measures: Vec::new(),
            targets: Vec::new(),
            this,
            is_quoted,
            missed: Cell::new(false),
        }
    }

    pub fn of_spell(face: &Face) -> Discourse {
        Discourse::new(Sort::object(face.types, Zone::STACK), false)
    }

    pub fn mark(&self) -> Mark {
        Mark(
            self.scope.clone(),
            self.mentions.len(),
            [self.targets.len(), self.deeds.len(), self.measures.len()],
        )
    }

    pub fn start(&self) -> Start {
        let Scope { binding, deeds, .. } = self.scope;
        Start { mentions: self.mentions.len(), targets: self.targets.len(), binding, deeds }
    }

    pub fn rewind(&mut self, Mark(scope, mentions, [targets, deeds, measures]): Mark) {
        self.scope = scope;
        self.mentions.truncate(mentions);
        self.targets.truncate(targets);
        self.deeds.truncate(deeds);
        self.measures.truncate(measures);
    }

    /// Sets aside what the actions since `before` did, and returns what [`Self::resume`] needs.
    pub fn suspend(&mut self, Mark(before, mentions, _): Mark) -> (u32, u128) {
        let after = (self.scope.binding, self.scope.hidden);
        let done = |mention: &Mention| mention.binding.is_some_and(|binding| binding > before.binding);
        let hidden = self.mentions.iter().enumerate().skip(mentions).filter(|(_, mention)| done(mention));
        self.scope.hidden |= hidden.fold(0, |all, (index, _)| all | bit(index));
        self.scope.binding = before.binding;
        after
    }

    pub fn resume(&mut self, (binding, hidden): (u32, u128)) {
        let done = self.mentions.iter().rfind(|mention| mention.binding == Some(binding)).cloned();
        (self.scope.binding, self.scope.hidden) = (binding, hidden);
        self.mentions.extend(done);
    }

    pub fn introduce(&mut self, reference: Ref, sort: Sort) -> Mention {
        self.repeat(self.fresh(reference, sort))
    }

    fn fresh(&self, reference: Ref, sort: Sort) -> Mention {
        let since = self.mentions.len();
        Mention {
            reference,
            sort,
            moved: false,
            was_permanent: false,
            binding: None,
            since,
            is_rival: false,
            deed: None,
        }
    }

    /// Introduces what the model's `it` has just come to stand for.
    pub fn introduce_result(&mut self, sort: Sort) {
        self.scope.binding += 1;
        let deed = self.scope.yielding.take();
        deed.into_iter().for_each(|deed| self.deeds[deed].sort = sort);
        self.repeat(Mention { binding: Some(self.scope.binding), deed, ..self.fresh(Ref::It, sort) });
    }

    pub fn repeat(&mut self, mention: Mention) -> Mention {
        self.mentions.push(mention.clone());
        mention
    }

    /// Speaks of something by a name that always means the same object, such as "this creature".
    pub fn name(&mut self, reference: Ref, sort: Sort) -> Mention {
        let since = self.mentions.len();
        match self.latest(|known| known.reference == reference).cloned() {
            Some(known) => self.repeat(Mention { since, is_rival: false, ..known }),
            None => self.introduce(reference, sort),
        }
    }

    pub fn declare_target(&mut self, declaration: Ref, sort: Sort) -> Option<Mention> {
        let index = i32::try_from(self.targets.len()).ok().filter(|index| *index < Ref::MAX_TARGETS)?;
        self.targets.push(declaration);
        Some(self.introduce(Ref::Targeted(index), sort))
    }

    /// The latest mention that fits, as it now stands.
    pub fn find(&self, fits: impl Fn(&Mention) -> bool) -> Option<&Mention> {
        let found = self.latest(fits);
        self.missed.set(found.is_none_or(|it| it.is_rival));
        let found = found?;
        self.latest(|later| later.reference == found.reference && found.reference != Ref::It).or(Some(found))
    }

    fn latest(&self, fits: impl Fn(&Mention) -> bool) -> Option<&Mention> {
        let mut shown =
            self.mentions.iter().enumerate().filter(|(index, _)| self.scope.hidden & bit(*index) == 0);
        shown.rfind(|(_, mention)| fits(mention)).map(|(_, mention)| mention)
    }

    pub fn has_recalled(&self, mut introduced: Range<usize>) -> bool {
        introduced.any(|index| self.scope.antecedents & bit(index) != 0)
    }

    /// Forgets what was done from the mention `first` on, though not what was only referred back to.
    pub fn hide_since(&mut self, first: usize) {
        let done = |mention: &Mention| mention.since >= first && (mention.moved || mention.binding.is_some());
        let hidden = self.mentions.iter().enumerate().skip(first).filter(|(_, mention)| done(mention));
        self.scope.hidden |= hidden.fold(0, |all, (index, _)| all | bit(index));
    }

    /// Goes back to how things stood at `start`, though the targets spoken of since stay.
    pub fn hide_done_since(&mut self, start: Start) {
        let is_done = |it: &Mention| it.binding.is_some_and(|binding| binding > start.binding);
        let done =
            self.mentions.iter().enumerate().skip(start.mentions).filter(|(_, mention)| is_done(mention));
        self.scope.hidden |= done.fold(0, |all, (index, _)| all | bit(index));
        (self.scope.binding, self.scope.deeds, self.scope.last_done) = (start.binding, start.deeds, "");
    }

    /// Speaks of things as they were before the deed, which may or may not have been done.
    pub fn undo(&mut self, deed: usize) {
        let done = self.mentions.iter().enumerate().filter(|(_, mention)| mention.deed == Some(deed));
        self.scope.hidden |= done.fold(0, |all, (index, _)| all | bit(index));
        self.scope.deeds &= !bit(deed);
        (self.scope.binding, self.scope.last_done) = (self.scope.binding + 1, "");
    }

    /// Speaks of the targets that `undone` moved as they were before, for a sentence that replaces it.
    pub fn unmove_targets(&mut self, undone: &Effect) -> Option<()> {
        let moves = matches!(
            undone,
            Effect::Destroy { .. }
                | Effect::Exile { .. }
                | Effect::Put { .. }
                | Effect::UnlessPaid { .. }
                | Effect::Counter { .. }
        );
        if moves {
            let index = self.mentions.iter().rposition(|mention| mention.moved)?;
            self.scope.hidden |= bit(index);
        }
        Some(())
    }

    /// Refers back to the latest mention that fits.
    pub fn recall(&mut self, fits: impl Fn(&Mention) -> bool) -> Option<Mention> {
        let found = Mention { is_rival: false, ..self.find(fits)?.clone() };
        self.scope.antecedents |= bit(found.since);
        let reference = match &found.reference {
            // Until it is acted on, a pronoun for "each creature" means each one in turn.
            Ref::Each { .. } | Ref::EachPlayer if found.binding.is_none() && !found.sort.plural => {
                Ref::Affected
            }
            Ref::Choose { .. } | Ref::Each { .. } | Ref::Top { .. } | Ref::Both(_) | Ref::Query(_)
                if found.binding.is_some() =>
            {
                Ref::It
            }
            Ref::Choose { .. } => return None,
            reference => reference.clone(),
        };
        Some(self.repeat(Mention { reference, ..found }))
    }

    /// The reference by which to act on what was mentioned, where it now is.
    pub fn handle(&self, mention: &Mention) -> Option<Ref> {
        if mention.moved || mention.reference == Ref::It {
            let is_last = mention.binding == Some(self.scope.binding);
            let handle = is_last.then_some(Ref::It).or_else(|| self.name_of(mention));
            self.missed.set(handle.is_none());
            return handle;
        }
        Some(mention.reference.clone())
    }

    /// The reference by which to ask about what was mentioned, as it last was (rule 608.2h).
    pub fn known(&self, mention: &Mention) -> Option<Ref> {
        match mention.reference {
            _ if !mention.moved || mention.sort.zone == Zone::BATTLEFIELD => self.handle(mention),
            // A card keeps its characteristics between other zones, but a permanent may not have.
            Ref::It if mention.was_permanent => mention
                .deed
                .filter(|deed| self.deed(*deed).is_some_and(|it| it.was_permanent))
                .map(|deed| self.former(deed)),
            Ref::The { .. } if mention.was_permanent => Some(mention.reference.clone()),
            Ref::It | Ref::Seen | Ref::Exiled => self.handle(mention),
            _ => Some(mention.reference.clone()),
        }
    }

    /// Notes what an instruction does to the things spoken of.
    pub fn record(&mut self, whole: &Effect) {
        let effect = &main_action(whole);
        self.scope.last_done = match effect {
            Effect::Destroy { .. } => "destroyed",
            Effect::Sacrifice { .. } => "sacrificed",
            Effect::Exile { .. } => "exiled",
            Effect::Discard { .. } | Effect::DiscardCards { .. } => "discarded",
            Effect::Put { to: Zone::HAND, .. } => "returned",
            Effect::Damage { .. } => "dealt",
            Effect::LoseLife { .. } => "lost",
            Effect::Replacing(Edit::Prevent { .. }) => "prevented",
            _ => "",
        };
        if self.scope.that_much == Some(Amount::AmountDone) {
            self.scope.that_much = None;
        }
        let (what, to) = match effect {
            Effect::Destroy { what, .. } | Effect::Sacrifice { what, .. } | Effect::DiscardCards { what } => {
                (what, Some(Zone::GRAVEYARD))
            }
            Effect::Exile { what } => (what, Some(Zone::EXILE)),
            Effect::Faces(FaceEffect::PutTransformed { what, .. }) => (what, Some(Zone::BATTLEFIELD)),
            Effect::Put { what, to, .. } | Effect::Counter { what, to } => (what, Some(*to)),
            Effect::Tap { what }
            | Effect::Untap { what }
            | Effect::Faces(
                FaceEffect::Transform { what }
                | FaceEffect::Prepare { what }
                | FaceEffect::TurnFaceUp { what }
                | FaceEffect::TurnFaceDown { what },
            )
            | Effect::Turn(hotcast_model::TurnEffect::PhaseOut { what })
            | Effect::Pick { what }
            | Effect::SkipUntap { what, .. }
            | Effect::Regenerate { what }
            | Effect::RemoveFromCombat { what }
            | Effect::Give { to: what, .. }
            | Effect::AddCounters { on: what, .. }
            | Effect::RemoveCounters { from: what, .. }
            | Effect::Damage { to: what, .. } => (what, None),
            Effect::LoseLife { who: Ref::Targeted(_), amount }
                if self.scope.that_much.is_none() && !matches!(amount, Amount::Number(_)) =>
            {
                self.scope.that_much = Some(Amount::AmountDone);
                return;
            }
            Effect::GainLife { .. } | Effect::LoseLife { .. } | Effect::Later { .. } => return,
            _ => {
                let yields = matches!(
                    effect,
                    Effect::Mill { .. }
                        | Effect::Discard { .. }
                        | Effect::Search { .. }
                        | Effect::Create { .. }
                        | Effect::CreateCopy { .. }
                        | Effect::RevealUntil { .. }
                        | Effect::Reveal { .. }
                        | Effect::Compound(
                            Compound::SearchFor { .. }
                                | Compound::DrawAndPick { .. }
                                | Compound::VoteFor { .. }
                        )
                );
                self.scope.yielding = Some(self.note(whole, None)).filter(|_| yields);
                self.scope.binding += 1;
                return;
            }
        };
        if to.is_some() && self.is_variable(what) {
            self.scope.that_much = Some(Amount::AmountDone);
        }
        let current = Some(self.scope.binding);
        let acted_on = |m: &Mention| match what {
            Ref::It => m.binding == current,
            _ => m.reference == *what || self.name_of(m).as_ref() == Some(what),
        };
        let mention = self.latest(acted_on).filter(|mention| mention.sort.object).cloned();
        let is_each = matches!(what, Ref::Each { .. });
        let deed = self
            .note(whole, mention.as_ref().map(|it| Sort { plural: it.sort.plural || is_each, ..it.sort }));
        if to.is_none() && *what == Ref::It {
            return;
        }
        self.scope.binding += 1;
        if let Some(mut mention) = mention {
            (mention.binding, mention.deed) = (Some(self.scope.binding), Some(deed));
            mention.sort.plural |= matches!(mention.reference, Ref::Each { .. });
            if let Some(zone) = to {
                mention.was_permanent = mention.sort.zone == Zone::BATTLEFIELD;
                (mention.moved, mention.sort.zone, mention.since) = (true, zone, self.mentions.len());
            }
            self.repeat(mention);
        }
    }

    /// After each player has done something, "that card" and "that many" differ from player to player.
    pub fn forget_results(&mut self) {
        self.scope.binding += 1;
        self.scope.seen = None;
        self.scope.that_much.take_if(|amount| *amount == Amount::AmountDone);
        if self.scope.last_done != "lost" {
            self.scope.last_done = "";
        }
        if let Some(latest) = self.mentions.last().filter(|latest| latest.sort.object).cloned() {
            self.introduce(Ref::It, latest.sort);
        }
    }

    /// Whether the text leaves open how many objects these are.
    pub fn is_variable(&self, what: &Ref) -> bool {
        match what {
            Ref::Each { .. } => true,
            Ref::Choose { up_to, any_number, .. } | Ref::Target { up_to, any_number, .. } => {
                *up_to || *any_number
            }
            Ref::Targeted(index) => self.targets.get(*index as usize).is_some_and(|it| self.is_variable(it)),
            _ => false,
        }
    }
}

/// The bit for a place in the list of mentions; no real ability comes near the last, which the rest share.
fn bit(index: usize) -> u128 {
    1 << index.min(127)
}
