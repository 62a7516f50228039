//! The part of validating a plugin that runs its code, in a process that may not survive it.

use super::soak::soak;
use super::validate::{Finding, Message};
use crate::check::Checked;
use hotcast_cases::Selection;
use hotcast_loader::Plugin;
use hotcast_registry::Registry;
use std::fmt::Display;
use std::io::Write;
use std::path::Path;

pub(super) struct Reporter<'a>(&'a mut dyn Write);

impl Reporter<'_> {
    /// `what` ends the sentence "it crashed".
    pub fn doing(&mut self, stage: &str, what: String) {
        self.say(Message::Doing { stage: stage.to_owned(), what });
    }

    fn found(&mut self, stage: &str, result: Result<String, String>) {
        self.say(Message::Found(Finding::new(stage, result)));
    }

    fn say(&mut self, message: Message) {
        // If the parent has gone, there is nobody to tell.
        let _ = message.send(self.0);
    }
}

/// Examines the plugin that `registry` has from `path`, and tells [`validate`](super::validate)
/// through `out` as it goes.
pub fn examine(registry: &Registry, path: &Path, out: &mut dyn Write) {
    let mut reporter = Reporter(out);
    let is_within = |inner: &Path| {
        let root = if path.ends_with("plugin.toml") { path.with_file_name(".") } else { path.to_owned() };
        inner
            .canonicalize()
            .ok()
            .zip(root.canonicalize().ok())
            .is_some_and(|(inner, root)| inner.starts_with(root))
    };
    let plugins: Vec<&Plugin> = registry
        .plugins()
        .iter()
        .filter(|plugin| plugin.folder().or(plugin.library()).is_some_and(is_within))
        .collect();
    let is_about_it = |fault: &&hotcast_text::Diagnostic| {
        let is_compiled_in = |plugin: &&Plugin| fault.path.starts_with(format!("<{}>", plugin.name()));
        plugins.is_empty() || is_within(&fault.path) || plugins.iter().any(is_compiled_in)
    };
    let faults: Vec<_> = registry.diagnostics().iter().filter(is_about_it).collect();
    if plugins.is_empty() || faults.iter().any(|fault| fault.is_error()) {
        reporter.found(
            "load",
            Err(if faults.is_empty() { "there is no plugin here".to_owned() } else { joined(faults) }),
        );
    }
    for plugin in plugins {
        let name = plugin.name();
        reporter.say(Message::Named(name.to_owned()));
        let code = if plugin.library().is_some() {
            "its manifest and its library's ABI are"
        } else {
            "its manifest is"
        };
        reporter.found("load", Ok(format!("{name} {}: {code} in order", plugin.version())));
        reporter.doing("cards", "while its cards were compiled".to_owned());
        reporter.found("cards", cards(registry, name));
        let suite = suite(registry, name, &mut reporter);
        reporter.found("suite", suite);
        let soak = soak(registry, plugin, &mut reporter);
        reporter.found("soak", soak);
    }
    reporter.say(Message::Done);
}

/// A card that is marked as not written yet is no fault of the plugin, but is counted.
fn cards(registry: &Registry, name: &str) -> Result<String, String> {
    let alone = registry.only(name).map_err(|unknown| unknown.to_string())?;
    let checked = Checked::of_plugin(&alone, name);
    if checked.diagnostics.iter().any(|fault| fault.is_error()) {
        return Err(joined(checked.diagnostics.iter().filter(|fault| fault.is_error())));
    }
    let playable = checked.cards.iter().filter(|card| card.is_playable()).count();
    Ok(if checked.cards.is_empty() {
        "it has none".to_owned()
    } else {
        format!("{playable} of {} are playable", checked.cards.len())
    })
}

fn suite(registry: &Registry, name: &str, reporter: &mut Reporter) -> Result<String, String> {
    let selection = Selection { plugin: Some(name), ..Selection::default() };
    let tested = selection
        .run_observed(registry, &mut |case| reporter.doing("suite", format!("in the case \"{case}\"")));
    let tested = tested.map_err(|unknown| unknown.to_string())?;
    let failures =
        tested.results.iter().filter_map(|result| Some(format!("{}\n{}", result.name, result.details()?)));
    let failures: Vec<String> = failures.collect();
    if !failures.is_empty() {
        return Err(format!("{} of {} failed\n{}", failures.len(), tested.results.len(), joined(failures)));
    }
    let mut verdict = if tested.results.is_empty() {
        "it has no cases".to_owned()
    } else {
        format!("{} passed", tested.results.len())
    };
    let gaps: usize = tested.unexercised.iter().map(|gap| gap.cards.len() + gap.parts.len()).sum();
    if gaps > 0 {
        verdict += &format!(
            "; no case exercises {gaps} of its cards and native parts, which `hotcast test --plugin {name}` lists"
        );
    }
    Ok(verdict)
}

pub(super) fn joined<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join("\n")
}
