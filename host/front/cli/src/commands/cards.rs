//! `hotcast cards`

use crate::output::{Outcome, Report, note, plain, table};
use crate::session::{Session, warn_of};
use clap::Subcommand;
use hotcast_import::card_data::Legalities;
use hotcast_registry::{CardEntry, Registry};
use hotcast_text::Diagnostic;
use serde::Serialize;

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
    /// Download from Scryfall the cards that are newer than the bundled ones, printed text and legalities; or pictures
    Fetch(super::fetch::Fetch),
}

impl Cards {
    pub fn run(self, session: &Session) -> Outcome {
        match self {
            Cards::List { text } => Ok(list(&*session.registry()?, &text.unwrap_or_default())),
            Cards::Import(command) => command.run(session),
            Cards::Fetch(command) => command.run(session),
            Cards::Show { name } => {
                let registry = session.registry()?;
                Ok(show(registry.card(&name.join(" "))?, &registry))
            }
        }
    }
}

#[derive(Serialize)]
struct ListReply<'a> {
    cards: Vec<CardReply<'a>>,
}

#[derive(Serialize)]
struct ShowReply<'a> {
    #[serde(flatten)]
    card: CardReply<'a>,
    script: String,
    legalities: Option<Legalities>,
    /// As printed, if card data has it.
    text: Option<&'a str>,
    diagnostics: &'a [Diagnostic],
}

#[derive(Serialize)]
pub struct CardReply<'a> {
    name: &'a str,
    playable: bool,
    source: String,
    problem: Option<String>,
}

impl CardReply<'_> {
    pub fn of(card: &CardEntry) -> CardReply<'_> {
        let (name, playable) = (card.name(), card.is_playable());
        CardReply { name, playable, source: card.source().to_string(), problem: card.problem() }
    }
}

fn list(registry: &Registry, text: &str) -> Report {
    let cards: Vec<&CardEntry> = registry.cards_named(text).collect();
    let row = |card: &&CardEntry| {
        let state = if card.is_playable() { "playable" } else { "not playable" };
        [card.name().to_owned(), state.to_owned(), card.source().to_string()]
    };
    if cards.is_empty() {
        note("No card has that in its name.");
    }
    let lines = table(&cards.iter().map(row).collect::<Vec<_>>());
    Report::success(lines, ListReply { cards: cards.into_iter().map(CardReply::of).collect() })
}

fn show(card: &CardEntry, registry: &Registry) -> Report {
    warn_of(card.diagnostics());
    // As comments, so that the output is itself a script.
    let about = [Some(card.source().to_string()), card.problem().map(|why| format!("not playable: {why}"))];
    let mut lines: Vec<String> =
        about.iter().flatten().map(|line| format!("# {}", plain(line).replace('\n', " "))).collect();
    lines.push(plain(card.script().trim_end()));
    Report::success(
        lines,
        ShowReply {
            card: CardReply::of(card),
            script: card.script(),
            legalities: registry.legalities(card),
            text: card.rules_text(),
            diagnostics: card.diagnostics(),
        },
    )
}
