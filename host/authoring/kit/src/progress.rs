//! What the process that runs a plugin's code tells the one that watches it.

use crate::finding::{Finding, Flaw, Stage};
use hotcast_cases::Tested;
use serde::{Deserialize, Serialize};
use std::io::Write;

/// Starts each line that the child says, since the plugin may print too.
const MARK: &str = "@hotcast-check ";

#[derive(Serialize, Deserialize)]
pub(crate) enum Progress {
    Named(String),
    /// What it is about to do, which is to blame if it says nothing more.
    Doing {
        stage: Stage,
        what: String,
    },
    Found(Finding),
    Tested(Box<Tested>),
    Done,
}

impl Progress {
    pub fn read(line: &[u8]) -> Option<Progress> {
        serde_json::from_slice(line.strip_prefix(MARK.as_bytes())?).ok()
    }
}

pub(crate) struct Reporter<'a>(pub &'a mut dyn Write);

impl Reporter<'_> {
    /// `what` ends the sentence "it crashed".
    pub fn doing(&mut self, stage: Stage, what: String) {
        self.say(Progress::Doing { stage, what });
    }

    pub fn found(&mut self, stage: Stage, verdict: Result<String, Flaw>) {
        self.say(Progress::Found(Finding::new(stage, verdict)));
    }

    pub fn say(&mut self, progress: Progress) {
        let line = serde_json::to_string(&progress).expect("it is plain data");
        // If the parent has gone, there is nobody to tell.
        let _ = writeln!(self.0, "\n{MARK}{line}").and_then(|()| self.0.flush());
    }
}
