//! Trying cards and cases with the engine alone, which builds sooner than the whole program.

use crate::Fallible;
use hotcast_cases::Selection;
use hotcast_loader::Sources;
use hotcast_registry::Registry;
use std::path::{Path, PathBuf};

pub fn bundled() -> Registry {
    load(Vec::new())
}

/// The bundled cards, and those of the card data that aren't among them.
fn registry(data: &Path) -> Registry {
    load(vec![data.to_owned()])
}

fn load(cards: Vec<PathBuf>) -> Registry {
    let registry = Registry::load(Sources { bundle: hotcast_bundle::BUNDLE, cards, ..Sources::default() });
    registry.diagnostics().iter().for_each(|fault| eprintln!("{fault}"));
    registry
}

pub fn run_cases(data: &Path, paths: &[PathBuf]) -> Fallible<()> {
    let tested = Selection { paths, plugin: None, profile: None, filter: None }.run(&registry(data))?;
    let failed: Vec<_> = tested.results.iter().filter(|result| !result.is_ok()).collect();
    failed
        .iter()
        .for_each(|result| println!("FAIL {}\n{}", result.name, result.details().unwrap_or_default()));
    println!("{} of {} passed", tested.results.len() - failed.len(), tested.results.len());
    if failed.is_empty() { Ok(()) } else { Err("some cases failed".into()) }
}

/// Shows the named cards, or with none, each card of the data that isn't playable.
pub fn report(data: &Path, names: &[String]) -> Fallible<()> {
    let registry = registry(data);
    for name in names {
        let entry = registry.card(name)?;
        let english = hotcast_wording::card_text(entry.card()).join("\n");
        println!("{}{english}\n{}", entry.script(), entry.problem().unwrap_or_default());
    }
    if names.is_empty() {
        let cards = hotcast_import::card_data::CardData::read(data)?.cards;
        let problem = |name: &str| Some(format!("{name}: {}", registry.card(name).ok()?.problem()?));
        let refused: Vec<String> = cards.iter().filter_map(|card| problem(&card.name)).collect();
        println!("{}\n{} of {} playable", refused.join("\n"), cards.len() - refused.len(), cards.len());
    }
    Ok(())
}
