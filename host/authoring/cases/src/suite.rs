//! Finding case files and running them.

use super::case::{Case, Mistake};
use super::read::{Entry, read_file};
use super::report::{CaseResult, FailedStep, Failure, Verdict};
use super::run::{Fault, run};
use hotcast_loader::{Plugin, SourceFile, UnknownName, files_under};
use hotcast_players::contain;
use hotcast_registry::{CardSource, Registry};
use hotcast_text::Diagnostic;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// TOML files that a plugin's folder or a checkout has for other purposes.
const OTHER_TOML: [&str; 5] = ["Cargo.toml", "plugin.toml", "rustfmt.toml", "clippy.toml", "profiles"];

/// The file itself, or every case file under the folder, in order of name.
fn case_files(path: &Path) -> Vec<Result<SourceFile, Diagnostic>> {
    if !path.is_dir() {
        return vec![SourceFile::read(path)];
    }
    let is_cases = |file: &Path| {
        let mut inner = file.strip_prefix(path).unwrap_or(file).iter();
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            && !inner.any(|part| OTHER_TOML.map(OsStr::new).contains(&part))
    };
    let found = files_under(path).into_iter().filter(|file| file.as_deref().map_or(true, is_cases));
    found.map(|file| SourceFile::read(&file?)).collect()
}

/// Which cases to run, and how.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection<'a> {
    /// Files and folders. With none, plugins' suites are run.
    pub paths: &'a [PathBuf],
    /// The only plugin whose cards and code may be used, with those that it needs.
    pub plugin: Option<&'a str>,
    /// Plays the `ai` steps that name no profile; otherwise `default` does.
    pub profile: Option<&'a str>,
    /// Text that a case's name must have, in any letter case.
    pub filter: Option<&'a str>,
}

#[derive(Clone, Debug, Default)]
pub struct Tested {
    pub results: Vec<CaseResult>,
    /// For each plugin whose whole suite was run.
    pub unexercised: Vec<Unexercised>,
    /// The cases' cards that a definition which nobody asked to test has changed from the bundled card.
    pub overrides: BTreeSet<String>,
}

/// What a plugin provides that its suite doesn't use.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Unexercised {
    pub plugin: String,
    pub cards: Vec<String>,
    pub parts: Vec<String>,
}

impl Selection<'_> {
    pub fn run(&self, registry: &Registry) -> Result<Tested, UnknownName> {
        self.run_observed(registry, &mut |_| {})
    }

    /// Tells `starting` the name of each case before it is run.
    pub fn run_observed(
        &self,
        registry: &Registry,
        starting: &mut dyn FnMut(&str),
    ) -> Result<Tested, UnknownName> {
        let mut tested = Tested::default();
        if !self.paths.is_empty() {
            let only = self.plugin.map(|name| registry.only(name)).transpose()?;
            let mut runner = self.runner(only.as_ref().unwrap_or(registry), registry, starting);
            for file in self.paths.iter().flat_map(|path| case_files(path)) {
                tested
                    .results
                    .extend(file.map_or_else(|fault| vec![fault.into()], |file| runner.run_file(&file)));
            }
            tested.overrides.extend(runner.unasked_overrides(self.plugin));
            return Ok(tested);
        }
        let chosen = self.plugin.map(|name| registry.plugin(name)).transpose()?;
        for plugin in chosen.map_or(registry.plugins(), std::slice::from_ref) {
            let only = registry.only(plugin.name())?;
            let mut runner = self.runner(&only, registry, starting);
            tested.results.extend(plugin.cases().flat_map(|file| runner.run_file(file)));
            tested.unexercised.extend(self.filter.is_none().then(|| runner.unexercised(plugin)));
            tested.overrides.extend(runner.unasked_overrides(Some(plugin.name())));
        }
        Ok(tested)
    }

    fn runner<'r>(
        &'r self,
        registry: &'r Registry,
        players: &'r Registry,
        starting: &'r mut dyn FnMut(&str),
    ) -> Runner<'r> {
        let (profile, filter) =
            (self.profile.unwrap_or("default"), self.filter.unwrap_or_default().to_lowercase());
        Runner {
            registry,
            players,
            profile,
            filter,
            starting,
            cards_used: BTreeSet::new(),
            rules_used: BTreeSet::new(),
        }
    }
}

/// Runs cases against one registry, and remembers what they used.
struct Runner<'a> {
    registry: &'a Registry,
    /// Where profiles come from. Any plugin's AI may play a suite's `ai` steps.
    players: &'a Registry,
    profile: &'a str,
    filter: String,
    starting: &'a mut dyn FnMut(&str),
    cards_used: BTreeSet<String>,
    rules_used: BTreeSet<String>,
}

impl Runner<'_> {
    /// A file that can't be read at all gives one result, named after it.
    fn run_file(&mut self, file: &SourceFile) -> Vec<CaseResult> {
        let text = match file.toml_text() {
            Ok(text) => text,
            Err(fault) => return vec![fault.into()],
        };
        let source = Source::new(&file.path, &text);
        let mut results = Vec::new();
        let read = read_file(&text, self.registry, |entry| {
            if entry.name.to_lowercase().contains(&self.filter) {
                results.push(self.run_entry(entry, &source));
            }
        });
        results.extend(read.err().map(|mistake| source.diagnostic(mistake).into()));
        results
    }

    fn run_entry(&mut self, Entry { name, offset, case }: Entry, source: &Source) -> CaseResult {
        (self.starting)(&name);
        let started = Instant::now();
        let verdict = match case {
            Ok(case) => self.run_case(&case, source),
            Err(mistake) => Verdict::Malformed(source.diagnostic(mistake)),
        };
        CaseResult {
            name,
            path: source.path.to_owned(),
            line: source.line(offset),
            time: started.elapsed(),
            verdict,
        }
    }

    fn run_case(&mut self, case: &Case, source: &Source) -> Verdict {
        self.cards_used.extend(case.cards.iter().map(|card| card.name.clone()));
        self.rules_used.extend(case.rules.iter().cloned());
        let ran = contain(|| run(case, self.registry, self.players, self.profile));
        match ran.unwrap_or_else(|panic| Err(Fault::in_position("the case to run", [panic]))) {
            Ok(()) => Verdict::Passed,
            Err(Fault::Mistake(mistake)) => Verdict::Malformed(source.diagnostic(mistake)),
            Err(Fault::Failure { step, mismatches, log }) => {
                let step = step.map(|index| {
                    let step = &case.steps[index];
                    FailedStep { number: index + 1, line: source.line(step.offset), text: step.text.clone() }
                });
                Verdict::Failed(Failure { step, mismatches, log })
            }
        }
    }

    /// An override is expected of the plugin under test, and of the cards and plugins given by path.
    fn unasked_overrides(&self, plugin: Option<&str>) -> Vec<String> {
        let sources = self.registry.sources();
        let is_expected = |source: &CardSource| {
            plugin.is_some_and(|plugin| source.plugin.as_deref() == Some(plugin))
                || sources.cards.iter().chain(&sources.plugins).any(|given| source.path.starts_with(given))
        };
        let mut names = self.registry.overrides(self.cards_used.iter().map(String::as_str));
        names.retain(|name| !self.registry.card(name).is_ok_and(|card| is_expected(card.source())));
        names
    }

    /// The plugin's cards that were in no position so far, and its native parts that neither those
    /// that were nor a case's `rules` name.
    fn unexercised(&self, plugin: &Plugin) -> Unexercised {
        let used = self.cards_used.iter().filter_map(|name| self.registry.card(name).ok());
        let parts_used: BTreeSet<String> =
            used.flat_map(|card| card.native_parts()).chain(self.rules_used.clone()).collect();
        let cards = self.registry.cards_of(plugin.name()).map(|card| card.name().to_owned());
        let parts = plugin.parts().map(|(name, _)| name.to_owned());
        Unexercised {
            plugin: plugin.name().to_owned(),
            cards: cards.filter(|name| !self.cards_used.contains(name)).collect(),
            parts: parts.filter(|name| !parts_used.contains(name)).collect(),
        }
    }
}

impl From<Diagnostic> for CaseResult {
    fn from(fault: Diagnostic) -> CaseResult {
        let (name, path, line) = (fault.path.display().to_string(), fault.path.clone(), fault.line);
        CaseResult { name, path, line, time: Duration::ZERO, verdict: Verdict::Malformed(fault) }
    }
}

struct Source<'a> {
    path: &'a Path,
    text: &'a str,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    fn new(path: &'a Path, text: &'a str) -> Source<'a> {
        Source { path, text, line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    fn line(&self, offset: usize) -> u32 {
        self.line_ends.partition_point(|end| *end < offset) as u32 + 1
    }

    fn diagnostic(&self, mistake: Mistake) -> Diagnostic {
        let line = self.line(mistake.offset);
        let start = (line as usize).checked_sub(2).map_or(0, |above| self.line_ends[above] + 1);
        let fault =
            Diagnostic::error_at(self.path, &self.text[start..], mistake.offset - start, mistake.message);
        Diagnostic { line, ..fault }
    }
}
