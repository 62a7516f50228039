//! How hard to think about a combat.

#[derive(Clone, Copy)]
pub struct Effort {
    /// The most ways of blocking to try one by one.
    pub(super) tries: u32,
    /// With more possible attackers than this, they are tried in this many batches.
    pub(super) batches: usize,
    /// With more creatures than this on both sides, blocks are chosen in separate skirmishes.
    pub(super) skirmish: usize,
}

impl Effort {
    /// For an attack that is only imagined, in order to weigh a play.
    pub const ROUGH: Effort = Effort { tries: 20, batches: 5, skirmish: 6 };
    /// For an attack that is to be made, and for blocks that are predicted.
    pub const FAIR: Effort = Effort { tries: 100, batches: 12, skirmish: super::CROWD };
    /// For blocks that are to be made.
    pub const THOROUGH: Effort = Effort { tries: 5_000, ..Effort::FAIR };
}
