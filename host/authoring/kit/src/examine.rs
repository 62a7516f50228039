//! The part of validating a plugin that runs its code, in a process that may not survive it.

use crate::finding::{Flaw, Stage};
use crate::progress::{Progress, Reporter};
use crate::soak::soak;
use hotcast_cases::{Selection, plugin_faults};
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
        let loaded = match plugin.version_fault() {
            Some(fault) => Err(Flaw::Files(vec![fault])),
            None => Ok(format!("{name} {}: {code} in order", plugin.version())),
        };
        reporter.found(Stage::Load, loaded);
        reporter.doing(Stage::Cards, "while its cards were compiled".to_owned());
        reporter.found(Stage::Cards, cards(registry, plugin));
        let suite = suite(registry, name, &mut reporter);
        reporter.found(Stage::Suite, suite);
        let soak = soak(registry, plugin, &mut reporter);
        reporter.found(Stage::Soak, soak);
    }
    reporter.say(Progress::Done);
}

/// A card that is marked as not written yet is no fault of the plugin, but is counted.
fn cards(registry: &Registry, plugin: &Plugin) -> Result<String, Flaw> {
    let alone = registry.only(plugin.name())?;
    let mut faults = plugin_faults(plugin, &alone, registry);
    // That one has been told already.
    faults.retain(|fault| Some(fault) != plugin.version_fault().as_ref());
    if !faults.is_empty() {
        return Err(Flaw::Files(faults));
    }
    let cards: Vec<_> = alone.cards_of(plugin.name()).collect();
    let playable = cards.iter().filter(|card| card.is_playable());
    let used: Vec<String> = playable.clone().flat_map(|card| card.native_parts()).collect();
    // A hook needs no card, since it can be a rule of the whole game.
    let unused =
        plugin.parts().filter(|(name, kind)| *kind != "hook" && !used.iter().any(|part| part == name));
    let unused: Vec<String> = unused.map(|(name, _)| format!("the native part `{name}`")).collect();
    match cards.len() {
        _ if !unused.is_empty() => Err(Flaw::UnusedParts(unused)),
        0 => Ok("it has none".to_owned()),
        count => Ok(format!("{} of {count} are playable", playable.count())),
    }
}

fn suite(registry: &Registry, name: &str, reporter: &mut Reporter) -> Result<String, Flaw> {
    let plan = Selection { plugin: Some(name), ..Selection::default() }.plan(registry)?;
    let (cases, mut results) = (plan.cases(), Vec::new());
    let mut starting =
        |index: usize| reporter.doing(Stage::Suite, format!("in the case \"{}\"", cases[index].name));
    plan.run(0..cases.len(), &mut starting, &mut |result| results.push(result));
    let tested = plan.finish(results);
    reporter.say(Progress::Tested(Box::new(tested.clone())));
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
    for coverage in tested.coverage.iter().filter(|coverage| !coverage.gaps.is_empty()) {
        verdict += &format!("; {coverage}, and `hotcast test --plugin {name}` lists the rest");
    }
    Ok(verdict)
}
