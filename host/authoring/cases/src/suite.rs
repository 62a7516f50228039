//! Finding case files and running them.

use super::coverage::Coverage;
use super::exercised::Exercised;
use super::file::{ListedCase, Runner, each_entry, list};
use super::plugin_faults::plugin_faults;
use super::report::{CaseResult, Verdict};
use super::run::Players;
use hotcast_loader::{Plugin, SourceFile, UnknownName, files_under};
use hotcast_registry::{CardSource, Registry};
use hotcast_text::Diagnostic;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tested {
    pub results: Vec<CaseResult>,
    /// For each plugin whose whole suite was run.
    pub coverage: Vec<Coverage>,
    /// The errors in the files of the plugins under test.
    #[serde(with = "crate::wire::errors")]
    pub faults: Vec<Diagnostic>,
    /// The cases' cards that a definition which nobody asked to test has changed from the bundled card.
    pub overrides: BTreeSet<String>,
}

impl<'a> Selection<'a> {
    /// Runs them all, in a worker if the program has those.
    pub fn run(&self, registry: &Registry) -> Result<Tested, UnknownName> {
        let plan = self.plan(registry)?;
        // Once, and not again in each worker.
        plan.groups.iter().for_each(|group| _ = plan.registry_of(group));
        let results = crate::apart::run(&plan, plan.files.iter().map(|(.., cases)| cases.clone()).collect());
        Ok(plan.finish(results))
    }

    /// Lists the cases. The same sources give the same list in any process.
    pub fn plan<'r>(&self, registry: &'r Registry) -> Result<Plan<'r>, UnknownName>
    where
        'a: 'r,
    {
        let mut plan =
            Plan { selection: *self, registry, groups: Vec::new(), files: Vec::new(), cases: Vec::new() };
        let chosen = self.plugin.map(|name| registry.plugin(name)).transpose()?;
        if self.paths.is_empty() {
            for plugin in chosen.map_or(registry.plugins(), std::slice::from_ref) {
                plan.add(Some(plugin), plugin.cases().cloned().map(Ok));
            }
        } else {
            plan.add(chosen, self.paths.iter().flat_map(|path| case_files(path)));
        }
        Ok(plan)
    }
}

/// The cases of a [`Selection`], numbered. Any of them can be run alone, so they can be shared among processes.
pub struct Plan<'r> {
    selection: Selection<'r>,
    registry: &'r Registry,
    groups: Vec<Group<'r>>,
    /// Each with its group and its cases. One that couldn't be opened has no text.
    files: Vec<(Option<SourceFile>, usize, Range<usize>)>,
    cases: Vec<ListedCase>,
}

/// The cases that run with one plugin and those that it needs, or with all plugins.
struct Group<'r> {
    plugin: Option<&'r Plugin>,
    alone: OnceLock<Option<Registry>>,
    cases: Range<usize>,
}

impl<'r> Plan<'r> {
    fn add(
        &mut self,
        plugin: Option<&'r Plugin>,
        files: impl Iterator<Item = Result<SourceFile, Diagnostic>>,
    ) {
        let (filter, first) = (self.selection.filter.unwrap_or_default().to_lowercase(), self.cases.len());
        for file in files {
            let start = self.cases.len();
            self.cases.extend(
                file.as_ref().map_or_else(|fault| vec![fault.clone().into()], |it| list(it, &filter)),
            );
            self.files.push((file.ok(), self.groups.len(), start..self.cases.len()));
        }
        self.groups.push(Group { plugin, alone: OnceLock::new(), cases: first..self.cases.len() });
    }

    pub fn cases(&self) -> &[ListedCase] {
        &self.cases
    }

    pub fn run_one(&self, index: usize) -> CaseResult {
        let mut only = None;
        self.run(index..index + 1, &mut |_| {}, &mut |result| only = Some(result));
        only.expect("every listed case gives a result")
    }

    /// Runs some of the [cases](Plan::cases) in order, and tells `starting` the number of each first.
    pub fn run(
        &self,
        wanted: Range<usize>,
        starting: &mut dyn FnMut(usize),
        take: &mut dyn FnMut(CaseResult),
    ) {
        let players = Players { registry: self.registry, usual: self.selection.profile.unwrap_or("default") };
        for (file, group, cases) in &self.files {
            let mut waiting = (cases.start.max(wanted.start)..cases.end.min(wanted.end)).peekable();
            if let Some(file) = file.as_ref().filter(|_| waiting.peek().is_some()) {
                let group = &self.groups[*group];
                let measured = self.measured(group).map(Plugin::name);
                let runner = Runner { registry: self.registry_of(group), players, measured };
                // A fault of the whole file is listed already, as its last case.
                let _ = each_entry(file, |place, entry, source| {
                    if let Some(index) = waiting.next_if(|index| self.cases[*index].place == Ok(place)) {
                        starting(index);
                        take(runner.run(&self.cases[index], &entry, source));
                    }
                });
            }
            for index in waiting {
                if let Err(fault) = &self.cases[index].place {
                    starting(index);
                    take(self.cases[index].result(Verdict::Malformed(fault.clone())));
                }
            }
        }
    }

    /// Adds what is known of the plugins to the results of the cases, which are in order.
    pub fn finish(&self, results: Vec<CaseResult>) -> Tested {
        let mut tested = Tested::default();
        for group in &self.groups {
            let own = results.iter().take(group.cases.end).skip(group.cases.start);
            let registry = self.registry_of(group);
            let cards = own.clone().flat_map(|result| &result.cards).map(String::as_str);
            tested.overrides.extend(unasked_overrides(registry, group.plugin, cards));
            tested
                .faults
                .extend(group.plugin.into_iter().flat_map(|it| plugin_faults(it, registry, self.registry)));
            if let Some(plugin) = self.measured(group) {
                let mut exercised = Exercised::default();
                own.for_each(|result| exercised.add(&result.exercised));
                tested.coverage.push(Coverage::of(plugin, registry, &exercised));
            }
        }
        Tested { results, ..tested }
    }

    fn registry_of<'s>(&'s self, group: &'s Group) -> &'s Registry {
        let alone = group.alone.get_or_init(|| self.registry.only(group.plugin?.name()).ok());
        alone.as_ref().unwrap_or(self.registry)
    }

    /// Coverage is of a whole suite.
    fn measured(&self, group: &Group<'r>) -> Option<&'r Plugin> {
        group.plugin.filter(|_| self.selection.paths.is_empty() && self.selection.filter.is_none())
    }
}

/// An override is expected of the plugin under test, and of the cards and plugins given by path.
fn unasked_overrides<'a>(
    registry: &Registry,
    plugin: Option<&Plugin>,
    cards: impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let sources = registry.sources();
    let is_expected = |source: &CardSource| {
        plugin.is_some_and(|plugin| source.plugin.as_deref() == Some(plugin.name()))
            || sources.cards.iter().chain(&sources.plugins).any(|given| source.path.starts_with(given))
    };
    let mut names = registry.overrides(cards);
    names.retain(|name| !registry.card(name).is_ok_and(|card| is_expected(card.source())));
    names
}
