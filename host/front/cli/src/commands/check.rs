//! `hotcast check`

use super::cards::CardReply;
use super::decks::Boards;
use super::import::missing_text;
use crate::output::{BAD, GOOD, Outcome, Report, Status, counted, diagnostic_text, paint, plain, warning};
use crate::session::{Session, load};
use clap::Args;
use hotcast_decks::size;
use hotcast_import::card_data::{Missing, rank_missing};
use hotcast_kit::check::{Checked, CheckedDeck, check, holds_cards};
use hotcast_registry::{Registry, partial_notice};
use hotcast_text::{Diagnostic, Severity};
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Args)]
pub struct Check {
    /// Card files, deck lists, or folders of them; `-` is a deck on standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Check again whenever a file is saved
    #[arg(long)]
    watch: bool,
}

#[derive(Serialize)]
struct Reply<'a> {
    cards: Vec<CardReply<'a>>,
    decks: Vec<DeckReply<'a>>,
    diagnostics: &'a [Diagnostic],
    missing: &'a [Missing],
    /// The cards of the decks that pass only under `--partial`.
    partial: BTreeSet<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct DeckReply<'a> {
    path: String,
    name: &'a str,
    #[serde(flatten)]
    boards: Boards,
    missing: &'a [String],
}

impl Check {
    pub fn run(self, session: &Session) -> Outcome {
        let mut sources = session.sources();
        sources.cards.extend(self.paths.iter().filter(|path| holds_cards(path)).cloned());
        if self.watch && self.paths.iter().any(|path| path.as_os_str() == "-") {
            return Err("standard input can't be watched".to_owned().into());
        }
        session.run(load(sources)?, self.watch, &self.paths, |registry| {
            Ok(report(&check(registry, &self.paths), registry))
        })
    }
}

fn report(checked: &Checked, registry: &Registry) -> Report {
    let status =
        if checked.unreadable.is_some() { Status::Unusable } else { Status::faults_if(checked.has_faults()) };
    let mut lines: Vec<String> = checked.diagnostics.iter().map(diagnostic_text).collect();
    // A card with an error is the author's to mend; the others wait for something to be written.
    let waiting =
        checked.cards.iter().filter(|card| !card.diagnostics().iter().any(|fault| fault.is_error()));
    let missing = rank_missing(waiting.map(|card| (card.name(), &card.card().todo[..])));
    lines.extend(missing_text(&missing));
    lines.extend(checked.decks.iter().map(deck_text));
    let listed = checked.decks.iter().flat_map(|it| it.deck.main.iter().chain(&it.deck.sideboard));
    let partial = registry.departures(listed.map(|entry| entry.name.as_str())).partial;
    lines.extend(partial_notice(&partial).map(|notice| warning(&notice)));
    let playable = checked.cards.iter().filter(|card| card.is_playable()).count();
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| {
        counted(
            checked.diagnostics.iter().filter(|fault| fault.severity == severity).count(),
            severity.name(),
        )
    });
    let verdict = if status == Status::Success { paint(GOOD, "ok") } else { paint(BAD, "FAILED") };
    let (cards, decks) = (counted(checked.cards.len(), "card"), counted(checked.decks.len(), "deck"));
    lines.push(format!("{verdict}: {playable} of {cards} playable, {decks}, {errors}, {warnings}"));

    let decks = checked.decks.iter().map(|CheckedDeck { path, deck, missing }| DeckReply {
        path: path.to_string_lossy().into_owned(),
        name: &deck.name,
        boards: Boards::of(deck),
        missing,
    });
    let reply = Reply {
        cards: checked.cards.iter().map(|card| CardReply::of(card)).collect(),
        decks: decks.collect(),
        diagnostics: &checked.diagnostics,
        missing: &missing,
        partial,
        error: checked.unreadable.as_ref().map(Diagnostic::to_string),
    };
    Report::new(status, lines, reply)
}

fn deck_text(CheckedDeck { path, deck, missing }: &CheckedDeck) -> String {
    let (main, side) = (counted(size(&deck.main), "card"), size(&deck.sideboard));
    let missing =
        if missing.is_empty() { String::new() } else { format!("; missing {}", missing.join("; ")) };
    plain(&format!("{}: {main}, {side} in the sideboard{missing}", path.display()))
}
