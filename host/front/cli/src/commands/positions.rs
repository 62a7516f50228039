//! What `perft`, `solve` and `book` share.

use crate::caveats::Caveats;
use crate::output::{BAD, Report, Status, Unusable, paint, plain};
use clap::{Args, value_parser};
use hotcast_games::SuiteResult;
use hotcast_players::Profile;
use hotcast_plugin_api::Budget;
use hotcast_registry::Registry;
use serde::Serialize;
use std::sync::Arc;

pub const POSITION_HELP: &str = "The position: a FEN in chess; in tictactoe like x.o/.x./...; \
in magic like p1=elves,p2=merfolk,seed=3,turn=5 [default: the start]";

/// Who searches, and how far.
#[derive(Args)]
pub struct Searcher {
    /// A profile's file or name [default: the one named after the game, or else alphabeta]
    #[arg(long, value_name = "PROFILE")]
    profile: Option<String>,
    /// Change a setting of the profile's strategy or evaluator; can repeat
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = parse_setting)]
    settings: Vec<(String, String)>,
    /// Look at most this many moves ahead. Any limit replaces all of the profile's
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Try at most this many moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Take at most this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    millis: Option<u64>,
    /// The same seed makes the same choices
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it like threads=2")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

impl Searcher {
    pub fn profile(&self, registry: &Registry, game: &str) -> Result<Arc<Profile>, Unusable> {
        let usual = registry.profile_names().find(|name| *name == game).unwrap_or("alphabeta");
        let profile = registry.profile(self.profile.as_deref().unwrap_or(usual))?;
        let set =
            |profile: Arc<Profile>, (key, value): &(String, String)| profile.with_setting(game, key, value);
        Ok(self.settings.iter().try_fold(profile, set).map_err(|refusal| refusal.to_string())?)
    }

    pub fn budget(&self) -> Budget {
        Budget { depth: self.depth.into(), nodes: self.nodes.into(), millis: self.millis.into() }
    }
}

#[derive(Serialize)]
struct SuiteReply<'a> {
    passed: usize,
    failed: usize,
    nodes: u64,
    seconds: f64,
    results: &'a [SuiteResult],
}

pub fn suite_report(results: &[SuiteResult], seconds: f64, interrupted: bool) -> Report {
    let miss = |SuiteResult { line, name, expected, found, .. }: &SuiteResult| {
        let what = plain(&format!("line {line}, {name}: expected {expected}, found {found}"));
        format!("{}: {what}", paint(BAD, "failed"))
    };
    let mut lines: Vec<String> = results.iter().filter(|result| !result.ok).map(miss).collect();
    let (failed, nodes) = (lines.len(), results.iter().map(|result| result.nodes).sum::<u64>());
    let passed = results.len() - failed;
    lines.push(format!("{passed} of {} passed; {nodes} nodes in {seconds:.2} s", results.len()));
    let reply = SuiteReply { passed, failed, nodes, seconds, results };
    Caveats { interrupted, ..Caveats::default() }.report(Status::faults_if(failed > 0), lines, reply)
}
