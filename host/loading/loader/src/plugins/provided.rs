//! The native code of all plugins, by name.

use super::Plugin;
use crate::UnknownName;
use crate::process::{Caller, Culprit};
use hotcast_plugin_api::RStr;
use hotcast_plugin_api::abi::{EvaluatorEntry, GameEntry, Part, StrategyEntry};
use hotcast_text::Diagnostic;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// One entry of some plugin's root table.
pub struct Provided<T: 'static> {
    /// It is in the library that `caller` holds, so neither it nor its names may be kept without that.
    pub entry: &'static T,
    /// What goes before its errors: "plugin `p`, strategy `s`".
    pub label: String,
    pub location: PathBuf,
    pub caller: Caller,
}

impl<T> Clone for Provided<T> {
    fn clone(&self) -> Self {
        let Provided { entry, label, location, caller } = self;
        Provided { entry, label: label.clone(), location: location.clone(), caller: caller.clone() }
    }
}

/// The same code from the same load of its library.
impl<T> PartialEq for Provided<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.entry, other.entry)
    }
}

pub struct Names<T: 'static> {
    kind: &'static str,
    pub entries: BTreeMap<&'static str, Provided<T>>,
}

impl<T> Names<T> {
    /// Where two plugins use one name, the earlier keeps it.
    fn collect(
        kind: &'static str,
        plugins: &[Plugin],
        entries_of: fn(&Plugin) -> &'static [T],
        name_of: fn(&T) -> RStr<'static>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Names<T> {
        let mut entries = BTreeMap::<_, Provided<T>>::new();
        let native = plugins.iter().filter_map(|plugin| Some((plugin, &plugin.code.as_ref()?.loaded)));
        for ((plugin, library), entry) in
            native.flat_map(|owner| entries_of(owner.0).iter().map(move |entry| (owner, entry)))
        {
            let (name, location) = (name_of(entry).as_str(), plugin.location());
            let label = format!("plugin `{}`, {kind} `{name}`", plugin.name());
            if let Some(first) = entries.get(name) {
                let message = format!(
                    "{label}: the name is taken by {} in {}, which is used",
                    first.label,
                    first.location.display()
                );
                diagnostics.push(Diagnostic::error(&location, 0, message));
            } else {
                let culprit = Culprit { plugin: plugin.name().to_owned(), label: label.clone() };
                let caller = Caller::new(culprit, library.clone());
                entries.insert(name, Provided { entry, label, location, caller });
            }
        }
        Names { kind, entries }
    }

    pub fn get(&self, name: &str) -> Result<&Provided<T>, UnknownName> {
        self.entries.get(name).ok_or_else(|| UnknownName::new(self.kind, name, self.entries.keys().copied()))
    }
}

pub struct Catalog {
    pub parts: Names<Part>,
    pub strategies: Names<StrategyEntry>,
    pub evaluators: Names<EvaluatorEntry>,
    pub games: Names<GameEntry>,
}

impl Catalog {
    pub fn new(plugins: &[Plugin], faults: &mut Vec<Diagnostic>) -> Catalog {
        Catalog {
            parts: Names::collect("native part", plugins, Plugin::part_entries, |entry| entry.name, faults),
            strategies: Names::collect(
                "strategy",
                plugins,
                Plugin::strategy_entries,
                |entry| entry.name,
                faults,
            ),
            evaluators: Names::collect(
                "evaluator",
                plugins,
                Plugin::evaluator_entries,
                |entry| entry.name,
                faults,
            ),
            games: Names::collect("game", plugins, Plugin::game_entries, |entry| entry.name, faults),
        }
    }
}
