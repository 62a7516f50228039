//! `hotcast cards`

use crate::output::{Outcome, Report, diagnostics_json, note, plain, table};
use crate::session::{Session, warn_of};
use clap::Subcommand;
use hotcast_registry::{CardEntry, Registry};
use hotcast_text::fold_name;
use serde_json::{Value, json};

#[derive(Subcommand)]
pub enum Cards {
    /// List every card, where it comes from, and whether it can be played
    List {
        /// Only the cards with this in their name
        text: Option<String>,
    },
    /// Show a card's script as it was understood, and where it comes from
    Show {
        /// The card's name; it needs no quotes
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Write scripts from rules text, marking the lines that can't be read
    Import(super::import::Import),
    /// Download today's rules text from Scryfall, so that decks can use every card that it describes; or pictures
    Fetch(super::fetch::Fetch),
}

impl Cards {
    pub fn run(self, session: &Session) -> Outcome {
        match self {
            Cards::List { text } => Ok(list(&*session.registry()?, &text.unwrap_or_default())),
            Cards::Import(command) => command.run(session),
            Cards::Fetch(command) => command.run(session),
            Cards::Show { name } => Ok(show(session.registry()?.card(&name.join(" "))?)),
        }
    }
}

fn list(registry: &Registry, text: &str) -> Report {
    let text = fold_name(text);
    let cards: Vec<&CardEntry> =
        registry.cards().filter(|card| fold_name(card.name()).contains(&text)).collect();
    let row = |card: &&CardEntry| {
        let state = if card.is_playable() { "playable" } else { "not playable" };
        [card.name().to_owned(), state.to_owned(), card.source().to_string()]
    };
    if cards.is_empty() {
        note("No card has that in its name.");
    }
    let lines = table(&cards.iter().map(row).collect::<Vec<_>>());
    Report::success(lines, json!({ "cards": cards.into_iter().map(card_json).collect::<Value>() }))
}

fn show(card: &CardEntry) -> Report {
    warn_of(card.diagnostics());
    // As comments, so that the output is itself a script.
    let about = [Some(card.source().to_string()), card.problem().map(|why| format!("not playable: {why}"))];
    let mut lines: Vec<String> =
        about.iter().flatten().map(|line| format!("# {}", plain(line).replace('\n', " "))).collect();
    lines.push(plain(card.script().trim_end()));
    let mut json = card_json(card);
    json["script"] = card.script().into();
    json["diagnostics"] = diagnostics_json(card.diagnostics());
    Report::success(lines, json)
}

pub fn card_json(card: &CardEntry) -> Value {
    json!({ "name": card.name(), "playable": card.is_playable(), "source": card.source().to_string(), "problem": card.problem() })
}
