//! A coarse index of events, so that a listener is looked at only for events that it might match.

use crate::prelude::*;
use hotcast_model::Happening;
use hotcast_model::syntax::Node;
use std::ops::{BitOr, BitOrAssign};

/// The kinds of event that only scripts can wait for. They count down from the last channel for a kind, and
/// those that plugins know count up.
pub(crate) mod inner_kind {
    use crate::prelude::EventKind;

    /// `player` is to draw `amount` cards.
    pub const DRAW_CARDS: EventKind = EventKind(43);
    /// `player` has committed a crime with `source`.
    pub const CRIME: EventKind = EventKind(42);
    /// The ability `detail` of `subject` is resolving.
    pub const RESOLVE: EventKind = EventKind(41);
    /// The triggered ability `subject` has gone on the stack.
    pub const TRIGGERED: EventKind = EventKind(40);
    /// No event has these two kinds: the engine consults their replacements as rules.
    pub const PREVENTION: EventKind = EventKind(39);
    pub const EXTRA_MANA: EventKind = EventKind(38);
}

/// A set with a bit for each kind of event, and narrower ones for the commonest kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Channels(u64);

impl Channels {
    const FIRST_STEP_BIT: u8 = 48;
    pub const ENTER: Channels = Channels(1 << 44);
    pub const LEAVE: Channels = Channels(1 << 45);
    pub const DISCARD: Channels = Channels(1 << 46);
    pub const TO_GRAVEYARD: Channels = Channels(1 << 47);
    pub const NARROWER_MOVES: Channels = Channels(0b1111 << 44);
    pub const STATE: Channels = Channels(1 << 63);

    #[inline]
    pub const fn kind(kind: EventKind) -> Channels {
        Channels(1 << (kind.0 % 44))
    }

    #[inline]
    pub fn step(step: Step) -> Channels {
        Channels(1 << (Self::FIRST_STEP_BIT + step.0))
    }

    /// The set in half the bits. Sets that intersect still do.
    #[inline]
    pub fn folded(self) -> u32 {
        self.0 as u32 | (self.0 >> 32) as u32
    }

    #[inline]
    pub fn intersects(self, other: Channels) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn of_event(event: &Event) -> Channels {
        let mut channels = Channels::kind(event.kind);
        let mut add = |applies: bool, channel: Channels| channels.0 |= if applies { channel.0 } else { 0 };
        if event.kind == EventKind::MOVE {
            add(event.to == Zone::BATTLEFIELD, Channels::ENTER);
            add(event.to == Zone::GRAVEYARD, Channels::TO_GRAVEYARD);
            add(event.from == Zone::BATTLEFIELD, Channels::LEAVE);
            add(event.flags.contains(EventFlags::DISCARDED), Channels::DISCARD);
        } else if event.kind == EventKind::BEGIN_STEP {
            add(true, Channels::step(Step(event.detail as u8)));
        }
        channels
    }

    #[inline]
    pub fn of_events(events: &[Event]) -> Channels {
        events.iter().fold(Channels::default(), |all, event| all | Channels::of_event(event))
    }

    pub fn of_happening(happening: &Happening) -> Channels {
        use Happening::*;
        Channels::kind(match happening {
            Enters { .. } | PlaysLand { .. } | Moves { to: Some(Zone::BATTLEFIELD), .. } => {
                return Channels::ENTER;
            }
            Dies { .. }
            | Leaves { .. }
            | Sacrificed { .. }
            | Destroyed { .. }
            | Moves { from: Some(Zone::BATTLEFIELD), .. } => {
                return Channels::LEAVE;
            }
            Moves { to: Some(Zone::GRAVEYARD), .. } => return Channels::TO_GRAVEYARD,
            Discarded { .. } => return Channels::DISCARD,
            Beginning { step, .. } => return Channels::step(*step),
            State { .. } => return Channels::STATE,
            OneOrMore { event }
            | PerPlayer { event }
            | OneByOne { event }
            | ThisCombat { event }
            | Provided { event, .. }
            | Nth { event, .. }
            | Caused { event, .. } => {
                return Channels::of_happening(event);
            }
            Either(parts) => return parts.iter().map(Channels::of_happening).fold(Channels(0), BitOr::bitor),
            Moves { .. } | Countered { .. } => EventKind::MOVE,
            DealsDamage { .. } | DealtDamage { .. } => EventKind::DAMAGE,
            Attacks { .. } => EventKind::ATTACK,
            Blocks { .. } | BecomesBlocked { by: Some(_), .. } => EventKind::BLOCK,
            BecomesBlocked { .. } => EventKind::BLOCKED,
            AttacksUnblocked { .. } => EventKind::UNBLOCKED,
            Cast { .. } | Expends { .. } => EventKind::CAST,
            Activated { .. } | LoyaltyActivated { .. } => EventKind::ACTIVATE,
            BecomesAttached { .. } => return Channels::kind(EventKind::ATTACH) | Channels::ENTER,
            BecomesUnattached { .. } => return Channels::kind(EventKind::ATTACH) | Channels::LEAVE,
            ChangesControl { .. } => EventKind::GAIN_CONTROL,
            LosesGame { .. } => EventKind::LOSE_GAME,
            Shuffles { .. } => EventKind::SHUFFLE,
            Targeted { .. } => EventKind::TARGETED,
            GainsLife { .. } => EventKind::GAIN_LIFE,
            LosesLife { .. } | PaysLife { .. } => EventKind::LOSE_LIFE,
            Draws { .. } | DrawsExtra { .. } => EventKind::DRAW,
            DrawsCards { .. } => inner_kind::DRAW_CARDS,
            CommitsCrime { .. } => inner_kind::CRIME,
            Resolves => inner_kind::RESOLVE,
            Triggers { .. } => inner_kind::TRIGGERED,
            Prevented { .. } => inner_kind::PREVENTION,
            MakesExtraMana { .. } => inner_kind::EXTRA_MANA,
            BeginsTurn { .. } | BeginsExtraTurn { .. } => EventKind::BEGIN_TURN,
            TokensCreated { .. } => EventKind::CREATE_TOKENS,
            Scries { .. } => EventKind::SCRY,
            Does { .. } => EventKind::ACTION,
            CreatesTokens { .. } => EventKind::CREATE_TOKENS,
            BecomesTapped { .. } | TapsFor { .. } => EventKind::TAP,
            BecomesUntapped { .. } => EventKind::UNTAP,
            GetsCounters { .. } | PutsCounters { .. } => EventKind::ADD_COUNTERS,
            LosesCounters { .. } => EventKind::REMOVE_COUNTERS,
            TurnedFaceUp { .. } => EventKind::TURN_FACE_UP,
            Raw { kind } => *kind,
        })
    }

    /// The events that the turn's history must keep, to tell whether one matches this pattern.
    pub fn recalled_by(happening: &Happening) -> Channels {
        let mut recalled = Channels::default();
        happening.any_node(|part: &Happening| {
            if matches!(
                part,
                Happening::Nth { .. } | Happening::DrawsExtra { .. } | Happening::Expends { .. }
            ) {
                recalled |= Channels::of_happening(part);
            }
            false
        });
        recalled
    }
}

impl BitOr for Channels {
    type Output = Channels;

    #[inline]
    fn bitor(self, other: Channels) -> Channels {
        Channels(self.0 | other.0)
    }
}

impl BitOrAssign for Channels {
    fn bitor_assign(&mut self, other: Channels) {
        self.0 |= other.0;
    }
}
