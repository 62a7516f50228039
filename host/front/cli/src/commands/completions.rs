//! `hotcast completions`

use crate::output::{Outcome, Report};
use clap::Args;
use clap_complete::Shell;
use serde::Serialize;

#[derive(Args)]
pub struct Completions {
    shell: Shell,
}

#[derive(Serialize)]
struct CompletionsReply<'a> {
    shell: String,
    script: &'a str,
}

impl Completions {
    pub fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::command(), "hotcast", &mut script);
        let script = String::from_utf8_lossy(&script);
        let reply = CompletionsReply { shell: self.shell.to_string(), script: &script };
        Ok(Report::success(vec![script.trim_end().to_owned()], reply))
    }
}
