//! Listing, reading, saving and deleting decks.

use crate::error::{ApiError, Reply};
use crate::extract::{Body, Query, Segment, Shared, uploaded};
use crate::replies::{Done, Fault, faults};
use crate::routes::Routes;
use crate::shelf::{AtVersion, Item, Replaces, Saved, Shelf, tidy_title};
use axum::Json;
use axum::extract::State;
use hotcast_decks::{Deck, Entry, Revised, Revision, size};
use hotcast_loader::SourceFile;
use hotcast_model::{Colors, Types};
use hotcast_registry::{DeckFile, Registry};
use hotcast_storage::Version;
use hotcast_table::card_of;
use hotcast_table::state::{Card, Copies};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use ts_rs::TS;

const SHELF: Shelf = Shelf { noun: "deck", folder: "decks", extension: "dck", marks: " +-_&!()", items };

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .get("decks", list)
        .post("decks", save)
        .post("decks/parse", parse)
        .get("decks/{name}", show)
        .delete("decks/{name}", delete)
        // A fixed path hides the deck of that name.
        .get("decks/parse", |app: Shared| show(app, Segment("parse".into())))
        .delete("decks/parse", |app: Shared, at: Query<AtVersion>| delete(app, Segment("parse".into()), at))
}

fn items(registry: &Registry) -> Vec<Item> {
    let item = |(name, source): (&str, &SourceFile)| Item {
        name: name.to_owned(),
        title: DeckFile::of(source).map_or_else(|_| name.to_owned(), |file| file.read(registry).name),
        file: Some((source.path.clone(), Version::of(&source.bytes))),
    };
    registry.decks().map(item).collect()
}

fn problem(file: &DeckFile, registry: &Registry) -> Option<String> {
    Some(file.playable(registry).err()?.first()?.message.clone())
}

fn plays_partly(file: &DeckFile, registry: &Arc<Registry>) -> bool {
    file.playable(registry).is_err() && file.playable(&registry.with_partial()).is_ok()
}

/// The errors that are about the list itself, and not about one of its cards.
fn list_faults(deck: &Deck) -> Vec<Fault> {
    let entries = deck.main.iter().chain(&deck.sideboard);
    let commanders: Vec<_> =
        entries.filter(|it| deck.commanders.contains(&it.name)).map(|it| it.line).collect();
    let mut found = deck.diagnostics.clone();
    found.retain(|it| deck.reading_faults().contains(it) || it.is_error() && commanders.contains(&it.line));
    faults(&found)
}

fn is_own(source: &SourceFile, registry: &Registry) -> bool {
    registry.sources().own(SHELF.folder).is_some_and(|folder| source.path.starts_with(folder))
}

#[derive(Serialize, TS)]
struct Decks {
    decks: Vec<DeckSummary>,
}

#[derive(Serialize, TS)]
struct DeckSummary {
    name: String,
    /// Its name as it was typed.
    title: String,
    version: Version,
    own: bool,
    colors: Vec<String>,
    size: u32,
    sideboard_size: u32,
    playable: bool,
    /// It isn't playable, but can be played without its cards' unread lines.
    plays_partly: bool,
    /// The first reason why it can't be played.
    problem: Option<String>,
    face: Option<String>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Deck")]
struct DeckInfo {
    name: String,
    playable: bool,
    plays_partly: bool,
    text: String,
    /// The list as it is written.
    source: String,
    /// `None` for a list that was only sent to be read.
    file: Option<StoredDeck>,
    main: Vec<Copies>,
    sideboard: Vec<Copies>,
    missing: Vec<String>,
    diagnostics: Vec<Fault>,
    /// Those that say that the list holds more than `main` and `sideboard`, or may mean something else.
    list_faults: Vec<Fault>,
}

#[derive(Serialize, TS)]
struct StoredDeck {
    name: String,
    own: bool,
    version: Version,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct DeckUpload {
    name: Option<String>,
    text: Option<String>,
    base64: Option<String>,
    /// The cards that the list should be changed to hold. All else in it stays.
    cards: Option<DeckCards>,
    replaces: Option<Replaces>,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
struct DeckCards {
    main: Vec<(u32, String)>,
    sideboard: Vec<(u32, String)>,
}

fn revise(
    text: &str,
    name: &str,
    cards: Option<DeckCards>,
    registry: &Registry,
) -> Result<Revised, ApiError> {
    let cards = cards.map(|cards| [cards.main, cards.sideboard]);
    Revision { name, cards }.apply(text, registry).map_err(ApiError::invalid)
}

async fn list(State(app): Shared) -> Reply<Decks> {
    let registry = app.registry();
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
        let problem = problem(&file, &registry);
        Some(DeckSummary {
            name: name.to_owned(),
            title: deck.name.clone(),
            version: Version::of(&source.bytes),
            own: is_own(source, &registry),
            colors: faces().map(|(face, _)| face.colors()).collect::<Colors>().words().collect::<Vec<_>>(),
            size: size(&deck.main),
            sideboard_size: size(&deck.sideboard),
            playable: problem.is_none(),
            plays_partly: plays_partly(&file, &registry),
            problem,
            face: best.map(|(face, _)| face.name.to_string()),
        })
    });
    Ok(Json(Decks { decks: summaries.collect() }))
}

async fn show(State(app): Shared, Segment(name): Segment) -> Reply<DeckInfo> {
    let registry = app.registry();
    let source = registry.deck(&name).map_err(ApiError::not_found)?;
    let stored = StoredDeck {
        name: source.stem(),
        own: is_own(source, &registry),
        version: Version::of(&source.bytes),
    };
    describe(source, Some(stored), &registry)
}

async fn parse(State(app): Shared, Body(upload): Body<DeckUpload>) -> Reply<DeckInfo> {
    let (registry, mut text) = (app.registry(), uploaded(upload.text, upload.base64)?);
    let name = hotcast_text::single_spaced(upload.name.as_deref().unwrap_or("Deck"));
    if upload.cards.is_some() {
        text = revise(&text, &name, upload.cards, &registry)?.text;
    }
    // The name is taken for a file's, so it needs an extension to lose and no folder.
    let path = format!("{}.txt", name.replace(['/', '\\'], " ")).into();
    describe(&SourceFile { path, bytes: text.into_bytes().into() }, None, &registry)
}

fn describe(source: &SourceFile, stored: Option<StoredDeck>, registry: &Arc<Registry>) -> Reply<DeckInfo> {
    let unreadable = |fault: hotcast_text::Diagnostic| ApiError::Invalid(fault.message);
    let file = DeckFile::of(source).map_err(unreadable)?;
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
        plays_partly: plays_partly(&file, registry),
        text: deck.to_text(),
        source: source.text().map_err(unreadable)?.into_owned(),
        file: stored,
        main: copies(&deck.main),
        sideboard: copies(&deck.sideboard),
        missing: deck.missing().iter().map(|name| name.to_string()).collect(),
        diagnostics: faults(&found),
        list_faults: list_faults(&deck),
    }))
}

#[derive(Serialize, TS)]
struct SavedDeck {
    #[serde(flatten)]
    saved: Saved,
    /// The first reason why it can't be played.
    problem: Option<String>,
}

async fn save(State(app): Shared, Body(upload): Body<DeckUpload>) -> Reply<SavedDeck> {
    let DeckUpload { name, text, base64, cards, replaces } = upload;
    let title =
        tidy_title(&name.ok_or_else(|| ApiError::invalid("a deck needs a `name` to be saved under"))?)?;
    let registry = app.registry();
    let Revised { mut text, is_whole } = revise(&uploaded(text, base64)?, &title, cards, &registry)?;
    // A new list goes into a Forge file if that can hold all of it.
    let forge = hotcast_decks::as_forge(&text, &*registry).filter(|_| replaces.is_none());
    let shelf = if forge.is_some() || !is_whole { SHELF } else { Shelf { extension: "txt", ..SHELF } };
    text = forge.unwrap_or(text);
    let saved = shelf.save(&app, &title, &text, replaces.as_ref(), is_whole)?;
    let file = DeckFile::of(&SourceFile { path: title.into(), bytes: text.into_bytes().into() });
    Ok(Json(SavedDeck { saved, problem: file.ok().and_then(|file| problem(&file, &registry)) }))
}

async fn delete(
    State(app): Shared,
    Segment(name): Segment,
    Query(AtVersion { version }): Query<AtVersion>,
) -> Reply<Done> {
    SHELF.delete(&app, &Replaces { name, version }).map(|()| Json(Done {}))
}
