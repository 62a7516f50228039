//! One machine's share of a contest.

use serde::{Deserialize, Serialize};
use std::fmt;

const MOST_SHARDS: u64 = 100_000;

/// Every Nth round, from the Ith on. `0/N` is `N/N`, so shards may be counted from 0 or from 1.
///
/// ```
/// use hotcast_matches::arena::Shard;
/// assert_eq!("0/4".parse::<Shard>(), "4/4".parse());
/// assert!("5/4".parse::<Shard>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 1.
    pub(super) number: u64,
    pub(super) count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };

    pub(super) fn first_round(self) -> u64 {
        self.number - 1
    }

    pub(super) fn has(self, round: u64) -> bool {
        round % self.count == self.first_round()
    }

    /// How many of the first `rounds` rounds are its own.
    pub(super) fn share_of(self, rounds: u64) -> u64 {
        rounds.saturating_sub(self.first_round()).div_ceil(self.count)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is written like 2/8, for the second of eight, with at most {MOST_SHARDS}")]
pub struct BadShard;

impl std::str::FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Shard, BadShard> {
        let parts = text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        match parts {
            Some((0, count @ 1..=MOST_SHARDS)) => Ok(Shard { number: count, count }),
            Some((number, count @ 1..=MOST_SHARDS)) if number <= count => Ok(Shard { number, count }),
            _ => Err(BadShard),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = BadShard;

    fn try_from(text: String) -> Result<Shard, BadShard> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
