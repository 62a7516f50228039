//! What every command shares: the global flags, loading, showing a result, and watching.

use crate::output::{self, Outcome, Report, Status, Unusable, diagnostic_text, note};
use clap::{ArgAction, Args};
use hotcast_import::FileKind;
use hotcast_loader::{Bundle, Sources};
use hotcast_matches::arena::{self, Gathered};
use hotcast_registry::{Registry, Watcher};
use hotcast_text::Diagnostic;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Args, Default)]
#[command(next_help_heading = "Everywhere")]
pub struct Globals {
    /// Add a file or folder of cards to the bundled ones; can repeat
    #[arg(long, value_name = "PATH")]
    pub cards: Vec<PathBuf>,
    /// Add a library, a plugin's folder, or a folder of either; can repeat. Native code is trusted
    #[arg(long, value_name = "PATH")]
    pub plugins: Vec<PathBuf>,
    /// Use the plugins compiled into the program, not the libraries beside it
    #[arg(long)]
    pub builtin: bool,
    /// Let a card that isn't playable play without its unread lines; results name such cards
    #[arg(long)]
    pub partial: bool,
    /// Print one JSON document; under --watch, one line for each run
    #[arg(long)]
    pub json: bool,
    /// Log more; can repeat
    #[arg(long, short, action = ArgAction::Count)]
    pub verbose: u8,
}

impl Globals {
    pub fn add(&mut self, more: Globals) {
        self.cards.extend(more.cards);
        self.plugins.extend(more.plugins);
        self.builtin |= more.builtin;
        self.partial |= more.partial;
        self.json |= more.json;
        self.verbose = self.verbose.saturating_add(more.verbose);
    }

    /// The arguments that make another run of this program load the same.
    pub fn for_child(&self) -> Vec<OsString> {
        let flag = |name: &str, path: &PathBuf| [name.as_ref(), path.as_os_str()].into_iter().collect();
        let cards = self.cards.iter().map(|path| flag("--cards=", path));
        let plugins = self.plugins.iter().map(|path| flag("--plugins=", path));
        let switches = [self.builtin.then_some("--builtin"), self.partial.then_some("--partial")];
        cards.chain(plugins).chain(switches.into_iter().flatten().map(OsString::from)).collect()
    }
}

pub struct Session {
    pub bundle: Bundle,
    pub globals: Globals,
}

impl Session {
    pub fn sources(&self) -> Sources {
        let Globals { cards, plugins, builtin, partial, .. } = &self.globals;
        Sources {
            cards: cards.clone(),
            plugins: plugins.clone(),
            builtin: *builtin,
            partial: *partial,
            ..Sources::new(self.bundle)
        }
    }

    /// Loads what the global flags name, and reports what didn't load.
    pub fn registry(&self) -> Result<Arc<Registry>, Unusable> {
        self.load(self.sources()).inspect(|registry| warn_of(registry.diagnostics()))
    }

    /// Like [`load`], but a file named by `--cards` that can't be read at all is unusable input,
    /// and so is a plugin named by `--plugins` whose library is out of date.
    pub fn load(&self, sources: Sources) -> Result<Arc<Registry>, Unusable> {
        let registry = load(sources)?;
        let is_named = |stale: &PathBuf| self.globals.plugins.iter().any(|named| stale.starts_with(named));
        if registry.builds().stale.iter().any(is_named) {
            return Err(registry.diagnostics().to_vec().into());
        }
        let refusals = self.globals.cards.iter().filter_map(|path| {
            let is_whole =
                |fault: &Diagnostic| fault.line == 0 || FileKind::of(path, "") == FileKind::CardData;
            let mut faults = registry.diagnostics().iter();
            let refusal = faults.find(|fault| fault.path == *path && fault.is_error() && is_whole(fault))?;
            registry.cards_in(path).next().is_none().then(|| refusal.clone())
        });
        let refusals: Vec<_> = refusals.collect();
        if refusals.is_empty() { Ok(registry) } else { Err(refusals.into()) }
    }

    pub fn show(&self, outcome: Outcome) -> Status {
        self.print(&outcome);
        outcome.map_or(Status::Unusable, |report| report.status)
    }

    /// Returns false if nobody is reading any more.
    fn print(&self, outcome: &Outcome) -> bool {
        match (outcome, self.globals.json) {
            (Ok(report), true) => output::print_json(&report.json),
            (Ok(report), false) => output::print_lines(&report.lines),
            (Err(unusable), json) => {
                unusable.print();
                !json || output::print_json(&unusable.json())
            }
        }
    }

    /// Runs once, or with `watch` again whenever a source or one of `also` changes, for as long as
    /// someone reads the output.
    pub fn run(
        &self,
        registry: Arc<Registry>,
        watch: bool,
        also: &[PathBuf],
        run: impl Fn(&Registry) -> Outcome,
    ) -> Outcome {
        if !watch {
            return run(&registry);
        }
        let mut watcher = Watcher::new(registry, also);
        while self.print(&run(&watcher.registry())) {
            note("Watching for changes; Ctrl-C stops.");
            let changed = watcher.wait().changed;
            if let Some(first) = changed.first() {
                let others = if changed.len() > 1 {
                    format!(" and {} more", changed.len() - 1)
                } else {
                    String::new()
                };
                note(format!("\nChanged: {}{others}", first.display()));
            }
        }
        Ok(Report::success(Vec::new(), ()))
    }
}

pub fn load(sources: Sources) -> Result<Arc<Registry>, Unusable> {
    require(sources.cards.iter().chain(&sources.plugins))?;
    Ok(Arc::new(Registry::load_built(sources)))
}

pub fn require<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), Unusable> {
    let missing = paths.into_iter().filter(|path| !path.exists());
    let faults: Vec<_> =
        missing.map(|path| Diagnostic::error(path, 0, "there is no such file or folder")).collect();
    if faults.is_empty() { Ok(()) } else { Err(faults.into()) }
}

/// The decks of a `--decks` flag, with a warning for each that is left out.
pub fn gather_decks(names: &[PathBuf], registry: &Registry) -> Result<Gathered, Unusable> {
    Ok(arena::gather_decks(names, registry).inspect(warn_of_left_out)?)
}

pub fn warn_of_left_out(gathered: &Gathered) {
    gathered.left_out.iter().for_each(|deck| note(diagnostic_text(&deck.warning())));
}

pub fn warn_of(faults: &[Diagnostic]) {
    faults.iter().for_each(|fault| note(diagnostic_text(fault)));
}

/// Those of `profiles` that are files, for [`Sources::profiles`].
pub fn profile_files<'a>(profiles: impl IntoIterator<Item = &'a String>) -> Vec<PathBuf> {
    profiles.into_iter().map(Path::new).filter(|path| path.is_file()).map(Path::to_owned).collect()
}
