//! `hotcast test`

use crate::output::{BAD, DOUBTFUL, GOOD, Outcome, Report, Status, diagnostics_json, indented, paint, plain};
use crate::output_file::Force;
use crate::session::{Session, load, profile_files, require, warn_of};
use clap::Args;
use hotcast_cases::{CaseResult, Selection, Tested, Unexercised, Verdict, is_junit_report, junit_report};
use hotcast_loader::Sources;
use hotcast_registry::{Registry, overrides_notice};
use hotcast_text::Diagnostic;
use serde::Serialize;
use std::borrow::Cow;
use std::path::PathBuf;

/// How many unexercised cards or parts are named in text. JSON has them all.
const MAX_NAMED: usize = 30;

#[derive(Args)]
pub struct Test {
    /// Case files, or folders of them
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run this plugin's suite, or the paths, with no other plugins than it needs
    #[arg(long, value_name = "NAME")]
    plugin: Option<String>,
    /// The profile for `ai` steps that name none [default: default]
    #[arg(long, value_name = "PROFILE")]
    profile: Option<String>,
    /// Run only the cases with this in their name
    #[arg(long, short, value_name = "TEXT")]
    filter: Option<String>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Run again whenever a case, card, profile or plugin is saved
    #[arg(long)]
    watch: bool,
}

#[derive(Serialize)]
struct TestReply<'a> {
    passed: usize,
    failed: usize,
    cases: Vec<CaseReply<'a>>,
    unexercised: &'a [Unexercised],
    overrides: Vec<String>,
    diagnostics: serde_json::Value,
}

#[derive(Serialize)]
struct CaseReply<'a> {
    name: &'a str,
    ok: bool,
    path: Cow<'a, str>,
    line: u32,
    message: Option<String>,
    details: Option<String>,
}

impl Test {
    pub fn run(self, session: &Session) -> Outcome {
        require(&self.paths)?;
        let mut sources = Sources { profiles: profile_files(&self.profile), ..session.sources() };
        // A plugin's folder brings its scripts. Its native code is loaded only through `--plugins`.
        let is_loaded = |folder: &&PathBuf| sources.plugins.iter().any(|named| folder.starts_with(named));
        let plugin_folders =
            self.paths.iter().filter(|path| path.join("plugin.toml").is_file() && !is_loaded(path));
        let scripts: Vec<PathBuf> =
            plugin_folders.map(|folder| folder.join("cards")).filter(|cards| cards.is_dir()).collect();
        sources.cards.extend(scripts);
        session.run(load(sources)?, self.watch, &self.paths, |registry| self.run_once(registry, session))
    }

    fn run_once(&self, registry: &Registry, session: &Session) -> Outcome {
        warn_of(registry.diagnostics());
        if let Some(profile) = &self.profile {
            registry.profile(profile)?;
        }
        let junit =
            self.junit.as_ref().map(|path| self.force.claim_report(path, is_junit_report)).transpose()?;
        let selection = Selection {
            paths: &self.paths,
            plugin: self.plugin.as_deref(),
            profile: self.profile.as_deref(),
            filter: self.filter.as_deref(),
        };
        let tested = selection.run(registry)?;
        if tested.results.is_empty() {
            let why = if self.filter.is_some() {
                "no case has that in its name"
            } else {
                "there are no case files to run"
            };
            return Err(why.to_owned().into());
        }
        junit.map(|file| file.save(&junit_report(&tested.results))).transpose()?;
        // Whatever didn't load has had no tests, so a run of the suites can't be called a pass.
        let load_faults = self.paths.is_empty() && registry.diagnostics().iter().any(Diagnostic::is_error);
        Ok(report(&tested, registry.diagnostics(), load_faults, session.globals.verbose > 0))
    }
}

fn report(tested: &Tested, diagnostics: &[Diagnostic], load_faults: bool, verbose: bool) -> Report {
    let Tested { results, unexercised, overrides } = tested;
    let overrides = Vec::from_iter(overrides.iter().cloned());
    let mut lines = Vec::new();
    for result in results {
        match result.details() {
            Some(details) => lines.push(format!(
                "{} {}\n{}\n",
                paint(BAD, "FAIL"),
                plain(&result.name),
                indented(&details)
            )),
            None if verbose => lines.push(format!("{}   {}", paint(GOOD, "ok"), plain(&result.name))),
            None => {}
        }
    }
    for file in results.chunk_by(|first, second| first.path == second.path) {
        let passed = file.iter().filter(|result| result.is_ok()).count();
        lines.push(plain(&format!("{}: {passed} of {} passed", file[0].path.display(), file.len())));
    }
    lines.extend(unexercised.iter().flat_map(unexercised_text));
    lines.extend(overrides_notice(&overrides).map(|notice| plain(&notice)));

    let passed = results.iter().filter(|result| result.is_ok()).count();
    let failed = results.len() - passed;
    let malformed = results.iter().any(|result| matches!(result.verdict, Verdict::Malformed(_)));
    let status = if malformed { Status::Unusable } else { Status::faults_if(failed > 0 || load_faults) };
    let verdict = if status == Status::Success { paint(GOOD, "ok") } else { paint(BAD, "FAILED") };
    let also = if load_faults { ", and something didn't load" } else { "" };
    lines.push(format!("{verdict}: {passed} passed, {failed} failed{also}"));

    let cases = results.iter().map(case_reply).collect();
    Report::new(
        status,
        lines,
        TestReply {
            passed,
            failed,
            cases,
            unexercised,
            overrides,
            diagnostics: diagnostics_json(diagnostics),
        },
    )
}

fn unexercised_text(gap: &Unexercised) -> Vec<String> {
    let line = |(what, names): (&str, &Vec<String>)| {
        let more = names
            .len()
            .checked_sub(MAX_NAMED + 1)
            .map_or_else(String::new, |more| format!("; and {} more", more + 1));
        let named = plain(&names[..names.len().min(MAX_NAMED)].join("; "));
        format!(
            "{}: {what} of `{}` that no case exercises: {named}{more}",
            paint(DOUBTFUL, "note"),
            gap.plugin
        )
    };
    [("cards", &gap.cards), ("native parts", &gap.parts)]
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(line)
        .collect()
}

fn case_reply(result: &CaseResult) -> CaseReply<'_> {
    CaseReply {
        name: &result.name,
        ok: result.is_ok(),
        path: result.path.to_string_lossy(),
        line: result.line,
        message: result.summary(),
        details: result.details(),
    }
}
