//! `hotcast decks`

use crate::output::{Outcome, Report, counted, plain, table};
use crate::session::Session;
use clap::Args;
use hotcast_decks::{Deck, Entry, size};
use hotcast_registry::DeckFile;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Args)]
pub struct Decks {
    /// Print this deck's list
    name: Option<String>,
}

impl Decks {
    pub fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        // `cards list` and `plugin list` make this a natural thing to type.
        if let Some(name) = self.name.filter(|name| name != "list") {
            let deck = DeckFile::of(registry.deck(&name)?)?.read(&registry);
            return Ok(Report::success(vec![plain(deck.to_dck().trim_end())], DeckReply::of(&name, &deck)));
        }
        let (mut rows, mut decks) = (Vec::new(), Vec::new());
        for (name, file) in registry.decks() {
            let file = DeckFile::of(file)?;
            let (deck, playable) = (file.read(&registry), file.playable(&registry).is_ok());
            let state = if playable { "" } else { "not playable" };
            rows.push([name.to_owned(), counted(size(&deck.main), "card"), state.to_owned()]);
            decks.push(DeckReply { playable: Some(playable), ..DeckReply::of(name, &deck) });
        }
        Ok(Report::success(table(&rows), ListReply { decks }))
    }
}

#[derive(Serialize)]
struct ListReply<'a> {
    decks: Vec<DeckReply<'a>>,
}

#[derive(Serialize)]
struct DeckReply<'a> {
    name: &'a str,
    title: String,
    #[serde(flatten)]
    boards: Boards,
    #[serde(skip_serializing_if = "Option::is_none")]
    playable: Option<bool>,
}

impl<'a> DeckReply<'a> {
    fn of(name: &'a str, deck: &Deck) -> DeckReply<'a> {
        DeckReply { name, title: deck.name.clone(), boards: Boards::of(deck), playable: None }
    }
}

/// A deck's cards, from name to count.
#[derive(Serialize)]
pub struct Boards {
    main: BTreeMap<String, u32>,
    sideboard: BTreeMap<String, u32>,
    commander: Vec<String>,
}

impl Boards {
    pub fn of(deck: &Deck) -> Boards {
        let counts =
            |entries: &[Entry]| entries.iter().map(|entry| (entry.name.clone(), entry.count)).collect();
        Boards {
            main: counts(&deck.main),
            sideboard: counts(&deck.sideboard),
            commander: deck.commanders.clone(),
        }
    }
}
