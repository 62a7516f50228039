//! Ctrl-C and SIGTERM, for commands that have something to show for part of their work.

use crate::output::{Status, note};
use hotcast_matches::workers::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// `timeout` and some launchers send one signal twice, so a second counts only after this long.
const GRACE: Duration = Duration::from_secs(1);

pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From now on a signal asks the work to stop, and a later one ends the program. SIGHUP is left
    /// alone, so that `nohup` works.
    pub fn catch() -> Interrupt {
        let [has_come, is_impatient] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        let (seen, impatient) = (has_come.clone(), is_impatient.clone());
        let lose_patience = move || {
            while !seen.load(Ordering::Relaxed) {
                std::thread::sleep(GRACE / 5);
            }
            std::thread::sleep(GRACE);
            impatient.store(true, Ordering::Relaxed);
            note("Finishing with what there is; Ctrl-C again quits at once.");
        };
        let caught = std::thread::Builder::new().spawn(lose_patience).and_then(|_| {
            [SIGINT, SIGTERM].into_iter().try_for_each(|signal| {
                let status = Status::Interrupted as i32;
                signal_hook::flag::register_conditional_shutdown(signal, status, is_impatient.clone())?;
                signal_hook::flag::register(signal, has_come.clone()).map(drop)
            })
        });
        match caught {
            Ok(()) => tracing::debug!("Ctrl-C now gives the result so far"),
            Err(error) => tracing::warn!("Ctrl-C will lose the result so far: {error}"),
        }
        Interrupt(has_come)
    }

    pub fn stop(&self) -> Stop<'_> {
        Some(&self.0)
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
