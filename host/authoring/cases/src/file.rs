//! The cases of one file: listing them, and running some.

use super::case::Mistake;
use super::exercised::Exercised;
use super::read::{AnyCase, Entry, read_file};
use super::report::{CaseResult, FailedStep, Failure, Mismatch, Verdict};
use super::run::{self, Fault, Players};
use hotcast_loader::SourceFile;
use hotcast_players::contain;
use hotcast_registry::Registry;
use hotcast_text::Diagnostic;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A case that is going to be run, or a file that can't be read, which is named after itself.
#[derive(Clone, Debug)]
pub struct ListedCase {
    pub name: String,
    pub path: PathBuf,
    pub line: u32,
    /// Its place among the file's cases.
    pub(super) place: Result<usize, Diagnostic>,
}

impl ListedCase {
    /// The result of a case that never gave one, as when its process died.
    pub fn failed(&self, expected: impl Into<String>, found: impl Into<String>) -> CaseResult {
        self.result(Verdict::Failed(Failure {
            mismatches: vec![Mismatch::new(expected, found)],
            ..Failure::default()
        }))
    }

    pub(super) fn result(&self, verdict: Verdict) -> CaseResult {
        CaseResult {
            name: self.name.clone(),
            path: self.path.clone(),
            line: self.line,
            time: Duration::ZERO,
            verdict,
            cards: BTreeSet::new(),
            exercised: Exercised::default(),
        }
    }
}

impl From<Diagnostic> for ListedCase {
    fn from(fault: Diagnostic) -> ListedCase {
        let (name, path, line) = (fault.path.display().to_string(), fault.path.clone(), fault.line);
        ListedCase { name, path, line, place: Err(fault) }
    }
}

/// Those with `filter`, which is in lower case, in their name.
pub(super) fn list(file: &SourceFile, filter: &str) -> Vec<ListedCase> {
    let mut listed = Vec::new();
    let read = each_entry(file, |place, entry, source| {
        if entry.name.to_lowercase().contains(filter) {
            let line = source.line(entry.offset);
            listed.push(ListedCase { name: entry.name, path: file.path.clone(), line, place: Ok(place) });
        }
    });
    listed.extend(read.err().map(ListedCase::from));
    listed
}

pub(super) fn each_entry(
    file: &SourceFile,
    mut take: impl FnMut(usize, Entry, &Source),
) -> Result<(), Diagnostic> {
    let text = file.toml_text()?;
    let (source, mut place) = (Source::new(&file.path, &text), 0);
    let read = read_file(&text, |entry| {
        take(place, entry, &source);
        place += 1;
    });
    read.map_err(|mistake| source.diagnostic(mistake))
}

/// Runs cases against one registry.
pub(super) struct Runner<'a> {
    pub registry: &'a Registry,
    pub players: Players<'a>,
    /// The plugin whose coverage is wanted.
    pub measured: Option<&'a str>,
}

impl Runner<'_> {
    pub fn run(&self, listed: &ListedCase, entry: &Entry, source: &Source) -> CaseResult {
        let started = Instant::now();
        let mut result = listed.result(Verdict::Passed);
        let (ran, steps): (_, Vec<(usize, String)>) = match entry.read(self.registry) {
            Err(mistake) => (Ok(Err(Fault::Mistake(mistake))), Vec::new()),
            Ok(AnyCase::Magic(case)) => {
                result.cards.extend(case.cards.iter().map(|card| card.name.clone()));
                let ran = contain(|| run::run(&case, self.registry, self.players, self.measured));
                (ran, case.steps.into_iter().map(|step| (step.offset, step.text)).collect())
            }
            Ok(AnyCase::OtherGame(case)) => {
                let play = || run::other_game::run(&case, self.registry, self.players);
                let ran = contain(|| play().map(|()| Exercised::default()));
                (ran, case.steps.into_iter().map(|step| (step.offset, step.text)).collect())
            }
        };
        match ran.unwrap_or_else(|panic| Err(Fault::in_position("the case to run", [panic]))) {
            Ok(exercised) => result.exercised = exercised,
            Err(Fault::Mistake(mistake)) => result.verdict = Verdict::Malformed(source.diagnostic(mistake)),
            Err(Fault::Failure { step, mismatches, log }) => {
                let step = step.map(|index| {
                    let (offset, text) = steps[index].clone();
                    FailedStep { number: index + 1, line: source.line(offset), text }
                });
                result.verdict = Verdict::Failed(Failure { step, mismatches, log, backtrace: None });
            }
        }
        CaseResult { time: started.elapsed(), ..result }
    }
}

pub(super) struct Source<'a> {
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
