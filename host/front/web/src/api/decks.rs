//! Listing, reading and saving decks.

use crate::error::{ApiError, Reply};
use crate::extract::{Body, Segment, Shared, uploaded};
use crate::replies::{Fault, Saved, faults};
use crate::routes::Routes;
use axum::Json;
use axum::extract::State;
use hotcast_decks::{Deck, Entry};
use hotcast_model::{Colors, Types};
use hotcast_registry::{DeckFile, Registry, own_files};
use hotcast_table::state::{Card, Copies};
use hotcast_table::{DeckPlan, card_of};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .get("decks", list)
        .post("decks", save)
        .post("decks/parse", parse)
        .get("decks/{name}", show)
        // A fixed path hides the deck of that name.
        .get("decks/parse", |app: Shared| show(app, Segment("parse".into())))
}

#[derive(Serialize, TS)]
struct Decks {
    decks: Vec<DeckSummary>,
}

#[derive(Serialize, TS)]
struct DeckSummary {
    name: String,
    own: bool,
    colors: Vec<String>,
    size: u32,
    sideboard_size: u32,
    playable: bool,
    face: Option<String>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Deck")]
struct DeckInfo {
    name: String,
    playable: bool,
    text: String,
    main: Vec<Copies>,
    sideboard: Vec<Copies>,
    missing: Vec<String>,
    diagnostics: Vec<Fault>,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct Upload {
    name: Option<String>,
    text: Option<String>,
    base64: Option<String>,
}

impl Upload {
    fn file(self, registry: &Registry) -> Result<DeckFile, ApiError> {
        DeckPlan::Listed { name: self.name, text: uploaded(self.text, self.base64)? }
            .file(registry)
            .map_err(ApiError::invalid)
    }
}

async fn list(State(app): Shared) -> Reply<Decks> {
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
        Some(DeckSummary {
            name: name.to_owned(),
            own: own_folder.as_ref().is_some_and(|folder| source.path.starts_with(folder)),
            colors: faces().map(|(face, _)| face.colors()).collect::<Colors>().words().collect::<Vec<_>>(),
            size: size(&deck.main),
            sideboard_size: size(&deck.sideboard),
            playable: file.playable(&registry).is_ok(),
            face: best.map(|(face, _)| face.name.to_string()),
        })
    });
    Ok(Json(Decks { decks: summaries.collect() }))
}

async fn show(State(app): Shared, Segment(name): Segment) -> Reply<DeckInfo> {
    let registry = app.registry();
    let source = registry.deck(&name).map_err(ApiError::not_found)?;
    describe(&DeckFile::of(source).map_err(|fault| ApiError::Invalid(fault.message))?, &registry)
}

async fn parse(State(app): Shared, Body(upload): Body<Upload>) -> Reply<DeckInfo> {
    let registry = app.registry();
    describe(&upload.file(&registry)?, &registry)
}

fn describe(file: &DeckFile, registry: &Registry) -> Reply<DeckInfo> {
    let deck = file.read(registry);
    let copies = |entries: &[Entry]| {
        let unknown = |name: &str| Card { name: name.to_owned(), playable: Some(false), ..Card::default() };
        let card = |name: &str| registry.card(name).map_or_else(|_| unknown(name), card_of);
        // An unknown name costs a search for what was meant, which reading the deck has done already.
        let card = |entry: &Entry| if entry.known { card(&entry.name) } else { unknown(&entry.name) };
        entries.iter().map(|entry| Copies { count: entry.count, card: card(entry) }).collect::<Vec<_>>()
    };
    let mut found = deck.diagnostics.clone();
    found.extend(
        [&deck.main, &deck.sideboard].into_iter().flat_map(|entries| file.unplayable(entries, registry)),
    );
    found.sort_by_key(|fault| fault.line);
    Ok(Json(DeckInfo {
        name: deck.name.clone(),
        playable: file.playable(registry).is_ok(),
        text: plain_list(&deck),
        main: copies(&deck.main),
        sideboard: copies(&deck.sideboard),
        missing: deck.missing().iter().map(|name| name.to_string()).collect(),
        diagnostics: faults(&found),
    }))
}

fn plain_list(deck: &Deck) -> String {
    let lines = |entries: &[Entry]| {
        entries.iter().map(|entry| format!("{} {}\n", entry.count, entry.name)).collect::<String>()
    };
    lines(&deck.main) + if deck.sideboard.is_empty() { "" } else { "\nSideboard\n" } + &lines(&deck.sideboard)
}

async fn save(State(app): Shared, Body(upload): Body<Upload>) -> Reply<Saved> {
    let (name, registry) = (
        upload.name.clone().ok_or_else(|| ApiError::invalid("a deck needs a `name` to be saved under"))?,
        app.registry(),
    );
    let (stem, mut deck) =
        (own_files::stem(&name).map_err(ApiError::invalid)?, upload.file(&registry)?.read(&registry));
    // An unknown card is kept as it was written, but a line that wasn't understood would be lost.
    let is_kept = |line: u32| deck.main.iter().chain(&deck.sideboard).any(|entry| entry.line == line);
    if let Some(fault) = deck.diagnostics.iter().find(|fault| fault.is_error() && !is_kept(fault.line)) {
        return Err(ApiError::Invalid(format!("line {}: {}", fault.line, fault.message)));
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
    Saved::at(&app.save(
        |registry| write(registry).map_err(ApiError::Invalid),
        |registry, _| registry.deck(&stem).is_ok_and(|file| *file.bytes == *text.as_bytes()),
    )?)
}
