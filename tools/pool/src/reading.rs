//! What the reader makes of every card of a file, as text that can be compared between two runs.

use crate::Fallible;
use crate::trial::bundled;
use hotcast_import::card_data::CardData;
use hotcast_script::print_card;
use std::path::Path;

/// Prints each card's script, with a `todo` for whatever keeps it from being played.
pub fn run(data: &Path, with_english: bool) -> Fallible<()> {
    let (registry, printed) = (bundled(), CardData::read(data)?);
    let mut scripts = Vec::new();
    for printed in &printed.cards {
        let mut card = printed.compile(registry.keywords());
        if card.todo.is_empty() {
            card.todo.extend(registry.try_linking(&card).err());
        }
        let english = if with_english { hotcast_wording::card_text(&card) } else { Vec::new() };
        let comments: String =
            english.iter().flat_map(|it| it.lines()).map(|it| format!("# {it}\n")).collect();
        scripts.push(print_card(&card) + &comments);
    }
    println!("{}", scripts.join("\n"));
    Ok(())
}
