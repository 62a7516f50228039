//! The threads that do jobs or supervise workers, and the flag that stops them.

use crate::STACK_BYTES;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicBool, Ordering};

/// Set from any thread to have what there is so far. Games under way are dropped.
pub type Stop<'a> = Option<&'a AtomicBool>;

#[inline]
pub fn is_stopped(stop: Stop) -> bool {
    stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
}

pub fn one_for_each_core() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// What `job` gives for each number below `count`, in order.
pub fn in_order<T: Send>(count: usize, threads: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    match pool(threads.min(count)) {
        // Jobs differ too much in length to be handed out in batches.
        Some(pool) => pool.install(|| (0..count).into_par_iter().with_max_len(1).map(&job).collect()),
        None => (0..count).map(job).collect(),
    }
}

/// Runs `work` once on each thread, for work that keeps its players from game to game.
pub fn on_each<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    pool(threads).map_or_else(
        || vec![work()],
        |pool| {
            // A fork while a thread is starting may have to be done again.
            pool.broadcast(|_| ());
            pool.broadcast(|_| work())
        },
    )
}

/// Has fewer threads if the system refuses so many. `None` leaves the work to the calling thread,
/// which is also right for one that is a worker itself: while it waited, it would take up other jobs.
fn pool(threads: usize) -> Option<ThreadPool> {
    if threads <= 1 && rayon::current_thread_index().is_some() {
        return None;
    }
    let sizes = std::iter::successors(Some(threads), |size| Some(size / 2));
    let build = |size| ThreadPoolBuilder::new().num_threads(size).stack_size(STACK_BYTES).build().ok();
    sizes.take_while(|size| *size > 0).find_map(build)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_in_order_and_every_thread_has_a_deep_stack() {
        let deep =
            |index: usize| usize::from(std::hint::black_box(&mut [1u8; STACK_BYTES / 3])[index]) * index;
        for threads in [1, 3, 64] {
            assert_eq!(in_order(20, threads, deep), Vec::from_iter(0..20));
        }
        assert_eq!(on_each(3, || in_order(2, 1, deep)), [[0, 1]; 3]);
        assert_eq!(in_order(0, 4, deep), [0; 0]);
    }
}
