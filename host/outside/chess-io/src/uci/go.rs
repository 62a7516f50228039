//! UCI's `go`: its limits, and how much of the clock a move may use.

use hotcast_plugin_api::{Budget, Player};
use std::time::Duration;

/// How many more moves a game is taken to last, if the clock doesn't say.
const USUAL_MOVES_LEFT: u64 = 30;
/// The time is kept back for this many moves' overhead.
const RESERVED_MOVES: u64 = 10;
/// An endless search needs some limit, or the profile's own would apply.
const YEAR_MILLIS: u64 = 365 * 24 * 3_600_000;

/// How long a pondering search that was given no limit goes on after `ponderhit`.
const UNLIMITED_HIT_MILLIS: u64 = 1_000;

#[derive(Default)]
pub(super) struct Go {
    depth: Option<u64>,
    nodes: Option<u64>,
    move_time: Option<u64>,
    /// White's and Black's, in milliseconds.
    clocks: [Option<u64>; 2],
    increments: [Option<u64>; 2],
    moves_left: Option<u64>,
    /// The move is to be held back until `stop`.
    pub is_endless: bool,
    /// The position is only expected, so the clock starts at `ponderhit`. The move is held back until then.
    pub is_ponder: bool,
    /// The words that weren't understood.
    pub ignored: Vec<String>,
}

impl Go {
    pub fn read(words: &[&str]) -> Go {
        let (mut go, mut words) = (Go::default(), words.iter().copied().peekable());
        while let Some(word) = words.next() {
            // A clock that has run out is below 0.
            let number = words.peek().and_then(|next| next.parse::<i128>().ok());
            let number = number.map(|number| number.clamp(0, u64::MAX.into()) as u64);
            let (limit, scale) = match word {
                "infinite" | "ponder" => {
                    *(if word == "ponder" { &mut go.is_ponder } else { &mut go.is_endless }) = true;
                    continue;
                }
                "depth" if number.is_some() => (&mut go.depth, 1),
                "mate" if number.is_some() => (&mut go.depth, 2),
                "nodes" if number.is_some() => (&mut go.nodes, 1),
                "movetime" if number.is_some() => (&mut go.move_time, 1),
                "wtime" | "btime" if number.is_some() => (&mut go.clocks[usize::from(word == "btime")], 1),
                "winc" | "binc" if number.is_some() => (&mut go.increments[usize::from(word == "binc")], 1),
                "movestogo" if number.is_some() => (&mut go.moves_left, 1),
                _ => {
                    go.ignored.push(word.to_owned());
                    continue;
                }
            };
            *limit = number.map(|number| number.saturating_mul(scale));
            words.next();
        }
        go
    }

    /// The search's limits, and if it ponders, how long it may go on after `ponderhit`.
    pub fn limits(&self, player: Player, has_choice: bool, overhead: u64) -> (Budget, Option<Duration>) {
        let budget = self.budget(player, has_choice, overhead);
        if !self.is_ponder || self.is_endless {
            return (budget, None);
        }
        let is_limited = self.depth.or(self.nodes).is_some();
        let after_hit = budget.millis.unwrap_or(if is_limited { YEAR_MILLIS } else { UNLIMITED_HIT_MILLIS });
        (Budget { millis: Some(YEAR_MILLIS).into(), ..budget }, Some(Duration::from_millis(after_hit)))
    }

    /// `overhead` is what a move costs on the clock beyond its search.
    fn budget(&self, player: Player, has_choice: bool, overhead: u64) -> Budget {
        let share = self.clocks[player.index()].map(|clock| {
            let moves = self.moves_left.filter(|moves| *moves > 0).unwrap_or(USUAL_MOVES_LEFT);
            let spare = clock.saturating_sub(overhead * moves.min(RESERVED_MOVES));
            let increment = self.increments[player.index()].unwrap_or(0);
            if has_choice { (spare / moves).saturating_add(increment / 4 * 3).min(spare / 2) } else { 0 }
        });
        let millis = share.into_iter().chain(self.move_time).min().or(self.is_endless.then_some(YEAR_MILLIS));
        Budget {
            depth: self.depth.map(|depth| depth.clamp(1, u32::MAX.into()) as u32).into(),
            nodes: self.nodes.map(|nodes| nodes.max(1)).into(),
            millis: millis.map(|millis| millis.max(1)).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_gets_a_share_of_its_own_clock_and_never_most_of_it() {
        for (command, millis) in [
            ("wtime 1 btime 30500", 1_000),
            ("wtime 1 btime 30500 winc 9 binc 400", 1_300),
            ("btime 1050 movestogo 1", 500),
            ("btime 700 binc 5000", 100),
            ("btime -20 binc 5000", 1),
            ("btime 30500 movetime 70", 70),
        ] {
            let go = Go::read(&command.split(' ').collect::<Vec<_>>());
            assert_eq!(go.budget(Player(1), true, 50).millis.into_option(), Some(millis), "{command}");
        }
    }

    #[test]
    fn pondering_is_off_the_clock_until_the_hit() {
        let (budget, after_hit) = Go::read(&["ponder", "btime", "30500"]).limits(Player(1), true, 50);
        assert_eq!(
            (budget.millis.into_option(), after_hit),
            (Some(YEAR_MILLIS), Some(Duration::from_secs(1)))
        );
    }
}
