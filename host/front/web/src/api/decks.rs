//! Listing, reading and saving decks.

use crate::app::App;
use crate::exchange::{Answer, Failure, Handled, Request, diagnostics, uploaded};
use hotcast_decks::{Deck, Entry};
use hotcast_model::{Colors, Types};
use hotcast_registry::{DeckFile, Registry, own_files};
use hotcast_table::state::{Card, Copies};
use hotcast_table::{DeckPlan, card_of};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Upload {
    name: Option<String>,
    text: Option<String>,
    base64: Option<String>,
}

impl Upload {
    fn file(self, registry: &Registry) -> Result<DeckFile, Failure> {
        Ok(DeckPlan::Listed { name: self.name, text: uploaded(self.text, self.base64)? }.file(registry)?)
    }
}

pub(super) fn list(app: &App) -> Handled {
    let registry = app.registry();
    let own_folder = registry.sources().own("decks");
    let size = |entries: &[Entry]| entries.iter().map(|entry| entry.count).sum::<u32>();
    let summaries = registry.decks().filter_map(|(name, source)| {
        let file = DeckFile::of(source).ok()?;
        let deck = file.read(&registry);
        let faces = || {
            deck.main
                .iter()
                .filter_map(|entry| Some((&registry.card(&entry.name).ok()?.card().front, entry.count)))
        };
        let cost = |face: &hotcast_model::Face| face.cost.as_ref().map_or(0, |cost| cost.value());
        let best = faces().max_by_key(|(face, count)| {
            (face.types.contains(Types::CREATURE), cost(face).saturating_mul(*count))
        });
        Some(json!({
            "name": name,
            "own": own_folder.as_ref().is_some_and(|folder| source.path.starts_with(folder)),
            "colors": faces().map(|(face, _)| face.colors()).collect::<Colors>().words().collect::<Vec<_>>(),
            "size": size(&deck.main),
            "sideboard_size": size(&deck.sideboard),
            "playable": file.playable(&registry).is_ok(),
            "face": best.map(|(face, _)| &face.name),
        }))
    });
    Answer::json(&json!({ "decks": summaries.collect::<Vec<_>>() }))
}

pub(super) fn show(app: &App, name: &str) -> Handled {
    let registry = app.registry();
    let source = registry.deck(name).map_err(Failure::not_found)?;
    describe(&DeckFile::of(source).map_err(|fault| fault.message)?, &registry)
}

pub(super) fn parse(app: &App, request: &Request) -> Handled {
    let registry = app.registry();
    describe(&request.json::<Upload>()?.file(&registry)?, &registry)
}

fn describe(file: &DeckFile, registry: &Registry) -> Handled {
    let deck = file.read(registry);
    let copies = |entries: &[Entry]| {
        let unknown = |name: &str| Card { name: name.to_owned(), playable: Some(false), ..Card::default() };
        let card = |name: &str| registry.card(name).map_or_else(|_| unknown(name), card_of);
        // An unknown name costs a search for what was meant, which reading the deck has done already.
        let card = |entry: &Entry| if entry.known { card(&entry.name) } else { unknown(&entry.name) };
        entries.iter().map(|entry| Copies { count: entry.count, card: card(entry) }).collect::<Vec<_>>()
    };
    let mut faults = deck.diagnostics.clone();
    faults.extend(
        [&deck.main, &deck.sideboard].into_iter().flat_map(|entries| file.unplayable(entries, registry)),
    );
    faults.sort_by_key(|fault| fault.line);
    Answer::json(&json!({
        "name": deck.name,
        "playable": file.playable(registry).is_ok(),
        "text": plain_list(&deck),
        "main": copies(&deck.main),
        "sideboard": copies(&deck.sideboard),
        "missing": deck.missing(),
        "diagnostics": diagnostics(&faults),
    }))
}

fn plain_list(deck: &Deck) -> String {
    let lines = |entries: &[Entry]| {
        entries.iter().map(|entry| format!("{} {}\n", entry.count, entry.name)).collect::<String>()
    };
    lines(&deck.main) + if deck.sideboard.is_empty() { "" } else { "\nSideboard\n" } + &lines(&deck.sideboard)
}

pub(super) fn save(app: &App, request: &Request) -> Handled {
    let upload: Upload = request.json()?;
    let (name, registry) =
        (upload.name.clone().ok_or("a deck needs a `name` to be saved under")?, app.registry());
    let (stem, mut deck) = (own_files::stem(&name)?, upload.file(&registry)?.read(&registry));
    // An unknown card is kept as it was written, but a line that wasn't understood would be lost.
    let is_kept = |line: u32| deck.main.iter().chain(&deck.sideboard).any(|entry| entry.line == line);
    if let Some(fault) = deck.diagnostics.iter().find(|fault| fault.is_error() && !is_kept(fault.line)) {
        return Err(format!("line {}: {}", fault.line, fault.message).into());
    }
    deck.name = name.replace(char::is_control, " ");
    let text = deck.to_dck();
    let write = |registry: &Registry| {
        let path = own_files::path(registry, "decks", &stem, "dck")?;
        if registry.deck(&stem).is_ok_and(|known| known.path != path) {
            return Err(format!("there is another deck called `{stem}`; choose another name"));
        }
        own_files::save(&path, &text).map(|()| path)
    };
    super::saved(
        &app.save(write, |registry, _| {
            registry.deck(&stem).is_ok_and(|file| *file.bytes == *text.as_bytes())
        })?,
    )
}
