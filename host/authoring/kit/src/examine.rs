//! The part of validating a plugin that runs its code, in a process that may not survive it.

use crate::check::Checked;
use crate::finding::{Flaw, Stage};
use crate::progress::{Progress, Reporter};
use crate::soak::soak;
use hotcast_cases::Selection;
use hotcast_loader::Plugin;
use hotcast_registry::Registry;
use std::io::Write;
use std::path::Path;

/// Examines the plugin that `registry` has from `path`, and tells [`validate`](crate::validate)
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
    let faults: Vec<_> = registry.diagnostics().iter().filter(is_about_it).cloned().collect();
    if plugins.is_empty() || faults.iter().any(|fault| fault.is_error()) {
        reporter
            .found(Stage::Load, Err(if faults.is_empty() { Flaw::NoPlugin } else { Flaw::Files(faults) }));
    }
    for plugin in plugins {
        let name = plugin.name();
        reporter.say(Progress::Named(name.to_owned()));
        let code = if plugin.library().is_some() {
            "its manifest and its library's ABI are"
        } else {
            "its manifest is"
        };
        reporter.found(Stage::Load, Ok(format!("{name} {}: {code} in order", plugin.version())));
        reporter.doing(Stage::Cards, "while its cards were compiled".to_owned());
        reporter.found(Stage::Cards, cards(registry, name));
        let suite = suite(registry, name, &mut reporter);
        reporter.found(Stage::Suite, suite);
        let soak = soak(registry, plugin, &mut reporter);
        reporter.found(Stage::Soak, soak);
    }
    reporter.say(Progress::Done);
}

/// A card that is marked as not written yet is no fault of the plugin, but is counted.
fn cards(registry: &Registry, name: &str) -> Result<String, Flaw> {
    let alone = registry.only(name)?;
    let checked = Checked::of_plugin(&alone, name);
    if checked.diagnostics.iter().any(|fault| fault.is_error()) {
        return Err(Flaw::Files(
            checked.diagnostics.iter().filter(|fault| fault.is_error()).cloned().collect(),
        ));
    }
    let playable = checked.cards.iter().filter(|card| card.is_playable()).count();
    Ok(if checked.cards.is_empty() {
        "it has none".to_owned()
    } else {
        format!("{playable} of {} are playable", checked.cards.len())
    })
}

fn suite(registry: &Registry, name: &str, reporter: &mut Reporter) -> Result<String, Flaw> {
    let selection = Selection { plugin: Some(name), ..Selection::default() };
    let tested = selection.run_observed(registry, &mut |case| {
        reporter.doing(Stage::Suite, format!("in the case \"{case}\""))
    })?;
    let failures =
        tested.results.iter().filter_map(|result| Some(format!("{}\n{}", result.name, result.details()?)));
    let failures: Vec<String> = failures.collect();
    if !failures.is_empty() {
        return Err(Flaw::Cases { total: tested.results.len(), failures });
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
