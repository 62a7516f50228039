//! Counting and searching in any game: Magic, or one that a plugin provides.

pub mod book;
mod deal;
mod perft;
mod solve;
mod start;
mod suite;

pub use perft::{Count, Perft};
pub use solve::line_text;
pub use solve::{Solution, solve};
pub use start::{Board, Start};
pub use suite::{Suite, Verdict};

use hotcast_players::STACK_BYTES;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The game that PGN and UCI are about.
pub const CHESS: &str = "chess";

/// What `work` gives for each number below `count`, in order, worked out on up to `threads` threads.
fn in_parallel<T: Send>(count: usize, threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let claimed = AtomicUsize::new(0);
    let share = || -> Vec<(usize, T)> {
        let claim = || Some(claimed.fetch_add(1, Ordering::Relaxed)).filter(|index| *index < count);
        std::iter::from_fn(claim).map(|index| (index, work(index))).collect()
    };
    let mut results = std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, share).ok();
        let helpers: Vec<_> = (1..threads.min(count)).map_while(spawn).collect();
        let mut results = share();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
