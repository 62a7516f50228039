//! Keeps the generated scripts of a set's plugin true to today's rules text.

use crate::Fallible;
use crate::bundle::untested;
use hotcast_import::card_data::PrintedCard;
use hotcast_index::GENERATED;
use hotcast_registry::Registry;
use hotcast_script::{ScriptFile, VERSION, print_card};
use std::collections::HashSet;
use std::fs;
use std::path::Path;

/// Writes `cards/NAME.cards` with each card of the manifest that no one has written out, and returns the faults.
pub fn run(
    folder: &Path,
    registry: &Registry,
    printed: &[PrintedCard],
    tested: &HashSet<String>,
    only_check: bool,
) -> Fallible<Vec<String>> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let plugin = registry.plugins().iter().find(|plugin| plugin.name() == name);
    let mut names: Vec<&String> = plugin.ok_or("no such plugin")?.rarities().values().flatten().collect();
    names.sort();
    let written = ScriptFile::read(&folder.join(format!("cards/{name}-written.cards")))?;
    let mut faults: Vec<String> = written.cards().filter_map(|card| untested(&card.name, tested)).collect();
    let is_written = |card: &str| {
        let is_elsewhere = registry
            .find_card(card)
            .is_some_and(|known| !known.is_generated() && known.source().plugin.as_deref() != Some(&*name));
        is_elsewhere || written.cards().any(|block| block.name == card)
    };

    let mut text = format!(
        "{GENERATED} by `hotcast-pool today`. To correct a card, write it in {name}-written.cards.\nversion {VERSION}\n"
    );
    for card in names.into_iter().filter(|card| !is_written(card)) {
        let printed =
            printed.iter().find(|it| it.name == *card).ok_or(format!("{card} has no rules text"))?;
        let read = printed.compile_without_quoting(registry.keywords());
        let problem = read.todo.first().cloned().or_else(|| registry.try_linking(&read).err());
        faults.extend(problem.map(|why| format!("{card} must be written out: {why}")));
        text += &format!("\n{}", print_card(&read));
    }
    let path = folder.join(format!("cards/{name}.cards"));
    if !only_check {
        fs::write(&path, text)?;
    } else if fs::read_to_string(&path)? != text {
        faults.push(format!("{} is out of date", path.display()));
    }
    Ok(faults)
}
