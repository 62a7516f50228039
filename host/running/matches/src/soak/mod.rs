//! Soaks: many seeded games, played to find faults. The results are the same on any number of threads.

mod cards;
mod decks;
mod explorer;
mod partners;

pub use cards::{CardReport, CardSoak};
pub use decks::{DeckSoak, FieldReport, Pairing};

use hotcast_players::STACK_BYTES;
use std::sync::atomic::{AtomicU64, Ordering};

/// Does `count` jobs, calling `done` after each. The results are in the jobs' order.
pub fn share_out<T: Send>(
    count: u64,
    threads: usize,
    done: &(dyn Fn() + Sync),
    job: impl Fn(u64) -> T + Sync,
) -> Vec<T> {
    let claimed = AtomicU64::new(0);
    let work = || {
        let indices = std::iter::repeat_with(|| claimed.fetch_add(1, Ordering::Relaxed));
        let results = indices.take_while(|index| *index < count).map(|index| (index, job(index)));
        results.inspect(|_| done()).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut results = work();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
