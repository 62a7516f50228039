//! `hotcast decks`

use super::check::{counts_json, size};
use crate::output::{Outcome, Report, counted, plain, table};
use crate::session::Session;
use clap::Args;
use hotcast_decks::Deck;
use hotcast_registry::DeckFile;
use serde_json::{Value, json};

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
            return Ok(Report::success(vec![plain(deck.to_dck().trim_end())], deck_json(&name, &deck)));
        }
        let (mut rows, mut decks) = (Vec::new(), Vec::new());
        for (name, file) in registry.decks() {
            let file = DeckFile::of(file)?;
            let (deck, playable) = (file.read(&registry), file.playable(&registry).is_ok());
            let state = if playable { "" } else { "not playable" };
            rows.push([name.to_owned(), counted(size(&deck.main), "card"), state.to_owned()]);
            let mut json = deck_json(name, &deck);
            json["playable"] = playable.into();
            decks.push(json);
        }
        Ok(Report::success(table(&rows), json!({ "decks": decks })))
    }
}

fn deck_json(name: &str, deck: &Deck) -> Value {
    json!({ "name": name, "title": deck.name, "main": counts_json(&deck.main), "sideboard": counts_json(&deck.sideboard) })
}
