//! `hotcast plugin pack`, `install` and `remove`

use crate::output::{
    BAD, Outcome, Report, Status, Unusable, counted, diagnostic_text, note, paint, plain, warning,
};
use crate::output_file::Force;
use crate::session::{Session, require};
use clap::Args;
use hotcast_loader::Sources;
use hotcast_loader::plugins::PACK_EXTENSION;
use hotcast_registry::Registry;
use hotcast_shipping::{Fetched, Installed, Overrides, Packed, Removed, ShipError, is_pack};
use hotcast_text::Diagnostic;
use serde::Serialize;
use std::borrow::Cow;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Pack {
    /// The plugin's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The file to write [default: NAME-VERSION.hotcast]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Args)]
pub struct Install {
    /// A plugin's folder, a packed file, or the address of a git repository
    #[arg(value_name = "SOURCE")]
    source: PathBuf,
    /// The repository's branch or tag
    #[arg(long = "ref", value_name = "NAME")]
    reference: Option<String>,
    /// Don't ask on a terminal before running its native code
    #[arg(long, short)]
    yes: bool,
}

#[derive(Args)]
pub struct Remove {
    /// The plugin's name
    #[arg(value_name = "NAME")]
    name: String,
    /// Remove it even if other plugins need it
    #[arg(long)]
    force: bool,
}

/// What packing and installing both say.
#[derive(Serialize)]
struct Reply<'a, T> {
    ok: bool,
    name: &'a str,
    version: String,
    native: bool,
    diagnostics: &'a [Diagnostic],
    #[serde(flatten)]
    done: Option<T>,
}

#[derive(Serialize)]
struct PackReply<'a> {
    path: Cow<'a, str>,
    files: &'a [String],
}

#[derive(Serialize)]
struct InstallReply<'a> {
    path: Cow<'a, str>,
    cards: usize,
    overrides: &'a Overrides,
    replaced: Vec<RemovedReply<'a>>,
}

#[derive(Serialize)]
struct RemoveReply<'a> {
    name: &'a str,
    removed: Vec<RemovedReply<'a>>,
}

#[derive(Serialize)]
struct RemovedReply<'a> {
    path: Cow<'a, str>,
    version: Option<&'a str>,
    kept: Option<Cow<'a, str>>,
}

impl Pack {
    pub fn run(self, session: &Session) -> Outcome {
        require([&self.folder])?;
        let plugin = Fetched::folder(&self.folder)?;
        let usual =
            || format!("{}-{}.{PACK_EXTENSION}", plugin.manifest.name, plugin.manifest.version).into();
        let out = self.out.unwrap_or_else(usual);
        self.force.claim_report(&out, is_pack)?;
        let Packed { files, warnings } = match plugin.pack(&session.sources(), &out) {
            Ok(packed) => packed,
            Err(error) => return refusal(&plugin, "packed", error),
        };
        let code = if plugin.has_native_code() { ", with its library and source" } else { "" };
        let count = counted(files.len(), "file");
        let line = plain(&format!("Packed {} into {}: {count}{code}.", title(&plugin), out.display()));
        Ok(report(
            &plugin,
            &warnings,
            vec![line],
            Some(PackReply { path: out.to_string_lossy(), files: &files }),
        ))
    }
}

impl Install {
    pub fn run(self, session: &Session) -> Outcome {
        let plugin = Fetched::from(&self.source, self.reference.as_deref())?;
        let code = match plugin.has_native_code() {
            true => "It has native code, which runs with all your rights.",
            false => "It has no native code.",
        };
        if plugin.has_native_code()
            && !self.yes
            && !is_trusted(&format!("This is {}. {code}", title(&plugin)))
        {
            return Err("nothing was installed".to_owned().into());
        }
        let Installed { path, cards, overrides, replaced, warnings } =
            match plugin.install(&session.sources()) {
                Ok(installed) => installed,
                Err(error) => return refusal(&plugin, "installed", error),
            };
        let mut lines = vec![format!(
            "Installed {} in {}, with {}.",
            title(&plugin),
            path.display(),
            counted(cards, "card")
        )];
        lines.extend(replaced.iter().map(|old| removed_text("It replaces", old)));
        lines.push(code.to_owned());
        lines.extend(
            overrides.by_kind().map(|(kind, names)| format!("It overrides {kind}: {}", names.join("; "))),
        );
        lines.extend(overrides.by_kind().next().is_none().then(|| "It overrides nothing.".to_owned()));
        let replaced = replaced.iter().map(RemovedReply::of).collect();
        let done = InstallReply { path: path.to_string_lossy(), cards, overrides: &overrides, replaced };
        Ok(report(&plugin, &warnings, lines.iter().map(|line| plain(line)).collect(), Some(done)))
    }
}

/// Asks, if there is someone to ask.
fn is_trusted(notice: &str) -> bool {
    if !(std::io::stdin().is_terminal() && std::io::stderr().is_terminal()) {
        return true;
    }
    note(format!("{}\nInstall it? [y/N]", warning(notice)));
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer).is_ok()
        && ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
}

impl Remove {
    pub fn run(self, session: &Session) -> Outcome {
        let registry =
            Registry::load(Sources { cards: Vec::new(), plugins: Vec::new(), ..session.sources() });
        let removed = hotcast_shipping::remove(&self.name, &registry, self.force).map_err(unusable)?;
        let lines = removed.iter().map(|old| plain(&removed_text(&format!("Removed `{}`,", self.name), old)));
        let reply = RemoveReply { name: &self.name, removed: removed.iter().map(RemovedReply::of).collect() };
        Ok(Report::success(lines.collect(), reply))
    }
}

impl RemovedReply<'_> {
    fn of(old: &Removed) -> RemovedReply<'_> {
        let kept = old.kept.as_deref().map(Path::to_string_lossy);
        RemovedReply { path: old.path.to_string_lossy(), version: old.version.as_deref(), kept }
    }
}

fn removed_text(lead: &str, old: &Removed) -> String {
    let version =
        old.version.as_ref().map_or("a broken version".to_owned(), |version| format!("version {version}"));
    match &old.kept {
        Some(kept) => format!(
            "{lead} {version}. That was put there or edited by hand, so it is kept in {}.",
            kept.display()
        ),
        None => format!("{lead} {version}."),
    }
}

fn title(plugin: &Fetched) -> String {
    format!("`{}` {}", plugin.manifest.name, plugin.manifest.version)
}

fn refusal(plugin: &Fetched, done: &str, error: ShipError) -> Outcome {
    let ShipError::Faulty(faults) = error else { return Err(unusable(error)) };
    let line =
        format!("{}: {} was not {done}, and nothing has changed.", paint(BAD, "FAILED"), title(plugin));
    Ok(report(plugin, &faults, vec![line], None::<PackReply>))
}

fn unusable(error: ShipError) -> Unusable {
    if let ShipError::Unusable(fault) = error { fault.into() } else { Unusable::because(error) }
}

fn report<T: Serialize>(
    plugin: &Fetched,
    diagnostics: &[Diagnostic],
    lines: Vec<String>,
    done: Option<T>,
) -> Report {
    let (name, version) = (plugin.manifest.name.as_str(), plugin.manifest.version.to_string());
    let reply =
        Reply { ok: done.is_some(), name, version, native: plugin.has_native_code(), diagnostics, done };
    let lines = diagnostics.iter().map(diagnostic_text).chain(lines).collect();
    Report::new(Status::faults_if(!reply.ok), lines, reply)
}
