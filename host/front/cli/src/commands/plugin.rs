//! `hotcast plugin`

use super::import::{missing_text, read_data};
use super::ship::{Install, Pack, Remove};
use super::test::CoverageReply;
use crate::flags::parse_percent;
use crate::output::{
    BAD, GOOD, Outcome, Report, STRONG, Status, counted, diagnostics_json, indented, paint, plain,
};
use crate::output_file::Force;
use crate::session::{Session, load, require, warn_of};
use clap::{Args, Subcommand, ValueEnum};
use hotcast_cases::is_junit_report;
use hotcast_import::card_data::{Missing, Rarity};
use hotcast_kit::{Finding, Kind, Scaffold, SetFromText, Validation};
use hotcast_loader::Plugin;
use hotcast_registry::Registry;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

#[derive(Subcommand)]
pub enum Plugins {
    /// Show what is loaded, from where, and what it provides
    List,
    /// Create a small working plugin with a passing case
    New(New),
    /// Build a plugin, then validate its manifest, ABI, cards and suite, and play random games with it
    Check(Check),
    /// Build a plugin, and pack it into one file to send
    Pack(Pack),
    /// Put a plugin in the data folder, or update it, from a folder, a packed file or a git repository
    Install(Install),
    /// Take a plugin out of the data folder
    Remove(Remove),
}

#[derive(Args)]
pub struct New {
    /// The folder to create; the plugin is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(long, value_enum, default_value_t = KindName::Set)]
    kind: KindName,
    /// Give a set native code in Rust as well as scripts
    #[arg(long)]
    native: bool,
    /// Make the set from Scryfall or MTGJSON data, or from a plain-text spoiler
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum KindName {
    /// Cards and keywords
    Set,
    /// A change to the rules of whole games
    Hook,
    /// An AI player
    Strategy,
    /// A score for positions
    Evaluator,
}

#[derive(Args)]
pub struct Check {
    /// A plugin's folder or library
    #[arg(value_name = "PATH")]
    path: PathBuf,
    /// How long one case or one decision may take before it counts as a hang
    #[arg(long, value_name = "SECONDS", default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Fail unless its suite exercises this much of its abilities, native parts and fragments
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    min_coverage: Option<f64>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Be the child process that runs the plugin's code
    #[arg(long, hide = true)]
    as_child: bool,
}

#[derive(Serialize)]
struct ListReply<'a> {
    plugins: Vec<ListedPlugin<'a>>,
    diagnostics: serde_json::Value,
}

#[derive(Serialize)]
struct ListedPlugin<'a> {
    name: &'a str,
    path: Option<Cow<'a, str>>,
    version: String,
    description: &'a str,
    cards: usize,
    rarities: &'a BTreeMap<Rarity, Vec<String>>,
    #[serde(flatten)]
    provisions: BTreeMap<&'static str, Vec<&'a str>>,
}

#[derive(Serialize)]
struct NewReply<'a> {
    name: &'a str,
    path: Cow<'a, str>,
    files: Vec<&'a String>,
    #[serde(flatten)]
    set: Option<SetReply<'a>>,
}

#[derive(Serialize)]
struct SetReply<'a> {
    cards: Vec<SetCard<'a>>,
    reprints: &'a [String],
    stubs: &'a [String],
    missing: &'a [Missing],
}

#[derive(Serialize)]
struct SetCard<'a> {
    name: &'a str,
    playable: bool,
}

#[derive(Serialize)]
struct CheckReply<'a> {
    name: &'a str,
    ok: bool,
    checks: &'a [Finding],
    coverage: Vec<CoverageReply<'a>>,
}

impl Plugins {
    pub fn run(self, session: &Session) -> Outcome {
        match self {
            Plugins::List => Ok(list(&*load(session.sources())?)),
            Plugins::New(command) => command.run(session),
            Plugins::Check(command) => command.run(session),
            Plugins::Pack(command) => command.run(session),
            Plugins::Install(command) => command.run(session),
            Plugins::Remove(command) => command.run(session),
        }
    }
}

fn list(registry: &Registry) -> Report {
    warn_of(registry.diagnostics());
    let (mut lines, mut plugins) = (Vec::new(), Vec::new());
    for plugin in registry.plugins() {
        let path = plugin.path().map(|path| path.to_string_lossy());
        lines.push(format!(
            "{} {}  {}",
            paint(STRONG, plugin.name()),
            plugin.version(),
            plain(path.as_deref().unwrap_or("built in"))
        ));
        lines.extend((!plugin.description().is_empty()).then(|| indented(plugin.description())));
        let (cards, cases) = (registry.cards_of(plugin.name()).count(), plugin.cases().count());
        lines.push(format!("  {}, {}", counted(cards, "card"), counted(cases, "case file")));
        let provisions = provisions(plugin);
        let provided = provisions.iter().filter(|(_, names)| !names.is_empty());
        lines.extend(provided.map(|(what, names)| indented(&format!("{what}: {}", names.join(", ")))));
        let (name, version, description) = (plugin.name(), plugin.version(), plugin.description());
        plugins.push(ListedPlugin {
            name,
            path,
            version,
            description,
            cards,
            rarities: plugin.rarities(),
            provisions: provisions.into(),
        });
    }
    let status = Status::faults_if(registry.diagnostics().iter().any(|fault| fault.is_error()));
    Report::new(status, lines, ListReply { plugins, diagnostics: diagnostics_json(registry.diagnostics()) })
}

fn provisions(plugin: &Plugin) -> [(&'static str, Vec<&str>); 6] {
    let parts =
        |hooks| plugin.parts().filter(|(_, kind)| (*kind == "hook") == hooks).map(|(name, _)| name).collect();
    [
        ("parts", parts(false)),
        ("hooks", parts(true)),
        ("strategies", plugin.strategies().collect()),
        ("evaluators", plugin.evaluators().collect()),
        ("games", plugin.games().collect()),
        ("needs", plugin.needs().collect()),
    ]
}

impl New {
    fn run(self, session: &Session) -> Outcome {
        let kind = match self.kind {
            KindName::Set if self.native => Kind::NativeSet,
            KindName::Set => Kind::Set,
            KindName::Hook => Kind::Hook,
            KindName::Strategy => Kind::Strategy,
            KindName::Evaluator => Kind::Evaluator,
        };
        if self.from.is_some() && !matches!(self.kind, KindName::Set) {
            return Err("--from makes a set, so it goes with no other --kind".to_owned().into());
        }
        let registry = session.registry()?;
        let mut scaffold = Scaffold::new(&self.folder, kind, &registry)?;
        let data = self.from.as_ref().map(read_data).transpose()?;
        let set = data.map(|data| scaffold.import(&data.cards, &registry)).transpose()?;
        scaffold.write()?;
        let (name, folder) = (&scaffold.name, self.folder.display());
        let mut lines = vec![format!("Created the plugin `{name}` in {folder}:")];
        let files: Vec<&String> = scaffold.files.keys().filter(|path| !path.starts_with("sdk/")).collect();
        lines.extend(files.iter().map(|path| format!("  {path}")));
        lines.extend(
            (kind != Kind::Set).then(|| "  sdk/ (the plugin API, which it builds against)".to_owned()),
        );
        let set = set.as_ref().map(|set| describe_set(set, &scaffold.words_file(), &mut lines));
        lines.push(format!("\nNext:\n  hotcast plugin check {folder}\n  hotcast test --plugins {folder} --plugin {name} --watch"));
        Ok(Report::success(lines, NewReply { name, path: self.folder.to_string_lossy(), files, set }))
    }
}

fn describe_set<'a>(
    SetFromText { cards, reprints, stubs, missing }: &'a SetFromText,
    words_file: &str,
    lines: &mut Vec<String>,
) -> SetReply<'a> {
    let cards = || cards.iter().map(|imported| &imported.card);
    let playable = cards().filter(|card| card.todo.is_empty()).count();
    lines.push(format!("\n{playable} of {} playable.", counted(cards().count(), "card")));
    if !reprints.is_empty() {
        lines.push(plain(&format!("Left out, as they are playable already: {}", reprints.join("; "))));
    }
    lines.extend(missing_text(missing));
    if !stubs.is_empty() {
        lines.push(format!("\nDefine these in {words_file}, and the cards that use them are read again:"));
        lines.extend(stubs.iter().map(|stub| format!("  {stub}")));
    }
    let cards = cards().map(|card| SetCard { name: card.name(), playable: card.todo.is_empty() }).collect();
    SetReply { cards, reprints, stubs, missing }
}

impl Check {
    fn run(self, session: &Session) -> Outcome {
        require([&self.path].into_iter().chain(&session.globals.plugins).chain(&session.globals.cards))?;
        if self.as_child {
            let mut sources = session.sources();
            sources.plugins.push(self.path.clone());
            hotcast_kit::examine(&*load(sources)?, &self.path, &mut std::io::stdout());
            return Ok(Report::success(Vec::new(), ()));
        }
        let program = std::env::current_exe().map_err(|error| format!("can't find this program: {error}"))?;
        let mut child = Command::new(program);
        child
            .args(["plugin", "check", "--as-child"])
            .args(session.globals.for_child())
            .arg("--")
            .arg(&self.path);
        let junit =
            self.junit.as_ref().map(|path| self.force.claim_report(path, is_junit_report)).transpose()?;
        let patience = Duration::from_secs(self.timeout.into());
        let validation = hotcast_kit::validate(&self.path, child, patience, self.min_coverage);
        junit.map(|file| file.save(&validation.junit().xml())).transpose()?;
        let Validation { name, findings, suites } = &validation;

        let mut lines = Vec::new();
        for Finding { stage, ok, message } in findings {
            let verdict = if *ok { paint(GOOD, "ok  ") } else { paint(BAD, "FAIL") };
            lines.push(format!("{verdict} {stage:6} {}", indented(message).trim_start()));
        }
        let ok = validation.is_ok();
        let verdict = if ok { paint(GOOD, "passed") } else { paint(BAD, "FAILED") };
        lines.push(format!("The plugin `{}` {verdict}.", plain(name)));
        let coverage = suites.iter().flat_map(|suite| &suite.coverage).map(CoverageReply::of).collect();
        Ok(Report::new(Status::faults_if(!ok), lines, CheckReply { name, ok, checks: findings, coverage }))
    }
}
