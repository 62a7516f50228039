//! `hotcast test`

use crate::flags::parse_percent;
use crate::output::{
    BAD, DOUBTFUL, GOOD, Outcome, Report, Status, Unusable, counted, diagnostic_text, diagnostics_json,
    indented, paint, plain,
};
use crate::output_file::Force;
use crate::session::{Session, load, profile_files, require, warn_of};
use clap::Args;
use hotcast_cases::{CaseResult, Coverage, Gap, Junit, Selection, Tested, Verdict, is_junit_report};
use hotcast_loader::Sources;
use hotcast_registry::{Registry, overrides_notice};
use hotcast_text::Diagnostic;
use serde::Serialize;
use std::borrow::Cow;
use std::path::PathBuf;

/// How many gaps in a suite are named in text. JSON and JUnit have them all.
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
    /// Fail unless each suite exercises this much of its plugin's abilities, native parts and fragments
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, conflicts_with_all = ["paths", "filter"])]
    min_coverage: Option<f64>,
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
    coverage: Vec<CoverageReply<'a>>,
    unexercised: Vec<Unexercised<'a>>,
    overrides: Vec<String>,
    diagnostics: serde_json::Value,
}

#[derive(Serialize)]
pub(super) struct CoverageReply<'a> {
    plugin: &'a str,
    covered: usize,
    total: usize,
    percent: f64,
    gaps: &'a [Gap],
}

#[derive(Serialize)]
struct Unexercised<'a> {
    plugin: &'a str,
    cards: &'a [String],
    parts: Vec<&'a str>,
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
        sources.cards.extend(scripts.iter().cloned());
        session.run(load(sources)?, self.watch, &self.paths, |registry| {
            self.run_once(registry, &scripts, session)
        })
    }

    /// `scripts` are the card folders of the plugins among the paths.
    fn run_once(&self, registry: &Registry, scripts: &[PathBuf], session: &Session) -> Outcome {
        warn_of(registry.diagnostics());
        let junit =
            self.junit.as_ref().map(|path| self.force.claim_report(path, is_junit_report)).transpose()?;
        let load_faults = self.load_faults(registry, scripts);
        let tested = self.run_cases(registry).map(|mut tested| {
            let cards = scripts.iter().flat_map(|folder| registry.cards_in(folder));
            tested
                .faults
                .extend(cards.flat_map(|card| card.diagnostics()).filter(|it| it.is_error()).cloned());
            // A reload has told of some already.
            tested.faults.retain(|fault| !load_faults.contains(fault));
            tested
        });
        // Even a run that couldn't start replaces the last report, which CI would take for this run's.
        junit.map(|file| file.save(&self.junit(tested.as_ref(), &load_faults).xml())).transpose()?;
        Ok(self.report(&tested?, registry.diagnostics(), !load_faults.is_empty(), session))
    }

    fn run_cases(&self, registry: &Registry) -> Result<Tested, Unusable> {
        if let Some(profile) = &self.profile {
            registry.profile(profile)?;
        }
        let selection = Selection {
            paths: &self.paths,
            plugin: self.plugin.as_deref(),
            profile: self.profile.as_deref(),
            filter: self.filter.as_deref(),
        };
        let tested = selection.run(registry)?;
        match &self.filter {
            _ if !tested.results.is_empty() => Ok(tested),
            Some(_) => Err("no case has that in its name".to_owned().into()),
            None => Err("there are no case files to run".to_owned().into()),
        }
    }

    /// Whatever didn't load has had no tests. Cases given by path answer only for the plugins that were named.
    fn load_faults(&self, registry: &Registry, scripts: &[PathBuf]) -> Vec<Diagnostic> {
        let named = || registry.sources().plugins.iter().chain(scripts).chain(&registry.builds().stale);
        let counts =
            |fault: &&Diagnostic| self.paths.is_empty() || named().any(|path| fault.path.starts_with(path));
        registry.diagnostics().iter().filter(|fault| fault.is_error()).filter(counts).cloned().collect()
    }

    fn junit(&self, tested: Result<&Tested, &Unusable>, load_faults: &[Diagnostic]) -> Junit {
        let mut junit = Junit::default();
        junit.add_faults(&[load_faults, tested.map_or(&[], |tested| &tested.faults)].concat());
        match tested {
            Ok(tested) => {
                junit.add_cases(&tested.results);
                tested.coverage.iter().for_each(|coverage| junit.add_coverage(coverage, self.min_coverage));
            }
            Err(unusable) => {
                junit.add_checks("hotcast test", [("the cases run".to_owned(), Some(unusable.text()))])
            }
        }
        junit
    }

    /// The command that runs a case again, if it crashed.
    fn repeating(&self, result: &CaseResult, session: &Session) -> Option<String> {
        let flags = [
            ("--plugin", &self.plugin),
            ("--profile", &self.profile),
            ("--filter", &Some(result.name.clone())),
        ];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some(format!("{flag}={}", value.as_ref()?)));
        let words: Vec<String> =
            self.paths.iter().map(|path| path.display().to_string()).chain(flags).collect();
        matches!(&result.verdict, Verdict::Failed(failure) if failure.backtrace.is_some()).then(|| {
            crate::incidents::command(session, ["test"].into_iter().chain(words.iter().map(String::as_str)))
        })
    }

    fn report(
        &self,
        tested: &Tested,
        diagnostics: &[Diagnostic],
        load_faults: bool,
        session: &Session,
    ) -> Report {
        let Tested { results, coverage, faults, overrides } = tested;
        let overrides = Vec::from_iter(overrides.iter().cloned());
        let text = |result| case_text(result, self.repeating(result, session), session.globals.verbose > 0);
        let mut lines: Vec<String> = results.iter().filter_map(text).collect();
        for file in results.chunk_by(|first, second| first.path == second.path) {
            let passed = file.iter().filter(|result| result.is_ok()).count();
            lines.push(plain(&format!("{}: {passed} of {} passed", file[0].path.display(), file.len())));
        }
        lines.extend(coverage.iter().flat_map(|coverage| coverage_text(coverage, self.min_coverage)));
        lines.extend(faults.iter().map(diagnostic_text));
        lines.extend(overrides_notice(&overrides).map(|notice| plain(&notice)));

        let passed = results.iter().filter(|result| result.is_ok()).count();
        let failed = results.len() - passed;
        let is_uncovered = coverage.iter().any(|coverage| coverage.shortfall(self.min_coverage).is_some());
        let besides = [
            (load_faults, ", and something didn't load".to_owned()),
            (!faults.is_empty(), format!(", and {} in a plugin's files", counted(faults.len(), "error"))),
            (is_uncovered, ", and too little is covered".to_owned()),
        ];
        let also: String = besides.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text).collect();
        let malformed = results.iter().any(|result| matches!(result.verdict, Verdict::Malformed(_)));
        let status =
            if malformed { Status::Unusable } else { Status::faults_if(failed > 0 || !also.is_empty()) };
        let verdict = if status == Status::Success { paint(GOOD, "ok") } else { paint(BAD, "FAILED") };
        lines.push(format!("{verdict}: {passed} passed, {failed} failed{also}"));

        let unexercised = coverage.iter().map(|coverage| Unexercised {
            plugin: &coverage.plugin,
            cards: &coverage.idle_cards,
            parts: coverage.idle_parts().collect(),
        });
        let reply = TestReply {
            passed,
            failed,
            cases: results.iter().map(case_reply).collect(),
            coverage: coverage.iter().map(CoverageReply::of).collect(),
            unexercised: unexercised.collect(),
            overrides,
            diagnostics: diagnostics_json(&[diagnostics, faults].concat()),
        };
        Report::new(status, lines, reply)
    }
}

impl CoverageReply<'_> {
    pub(super) fn of(coverage: &Coverage) -> CoverageReply<'_> {
        let Coverage { plugin, covered, total, gaps, .. } = coverage;
        CoverageReply { plugin, covered: *covered, total: *total, percent: coverage.percent(), gaps }
    }
}

fn case_text(result: &CaseResult, command: Option<String>, verbose: bool) -> Option<String> {
    match result.details() {
        Some(details) => {
            let details = command.into_iter().fold(details, |text, command| format!("{text}\n  {command}"));
            Some(format!("{} {}\n{}\n", paint(BAD, "FAIL"), plain(&result.name), indented(&details)))
        }
        None => verbose.then(|| format!("{}   {}", paint(GOOD, "ok"), plain(&result.name))),
    }
}

fn coverage_text(coverage: &Coverage, least: Option<f64>) -> Vec<String> {
    let mut lines = vec![match coverage.shortfall(least) {
        _ if coverage.total == 0 => return Vec::new(),
        _ if coverage.gaps.is_empty() => coverage.to_string(),
        Some(shortfall) => format!("{} {shortfall}; no case exercises:", paint(BAD, "FAIL")),
        None => format!("{}: {coverage}; no case exercises:", paint(DOUBTFUL, "note")),
    }];
    lines.extend(coverage.gaps.iter().take(MAX_NAMED).map(|gap| indented(&gap.to_string())));
    lines.extend(
        coverage.gaps.len().checked_sub(MAX_NAMED + 1).map(|more| format!("  and {} more", more + 1)),
    );
    lines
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
