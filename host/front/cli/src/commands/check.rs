//! `hotcast check`

use super::import::{missing_json, missing_text};
use crate::output::{
    BAD, GOOD, Outcome, Report, Status, counted, diagnostic_text, diagnostics_json, paint, plain,
};
use crate::session::{Session, load};
use clap::Args;
use hotcast_decks::Entry;
use hotcast_import::card_data::rank_missing;
use hotcast_kit::check::{Checked, CheckedDeck, check, holds_cards};
use hotcast_text::Severity;
use serde_json::{Value, json};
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

impl Check {
    pub fn run(self, session: &Session) -> Outcome {
        let mut sources = session.sources();
        sources.cards.extend(self.paths.iter().filter(|path| holds_cards(path)).cloned());
        if self.watch && self.paths.iter().any(|path| path.as_os_str() == "-") {
            return Err("standard input can't be watched".to_owned().into());
        }
        session.run(load(sources)?, self.watch, &self.paths, |registry| {
            Ok(report(&check(registry, &self.paths)))
        })
    }
}

fn report(checked: &Checked) -> Report {
    let status =
        if checked.unreadable.is_some() { Status::Unusable } else { Status::faults_if(checked.has_faults()) };
    let mut lines: Vec<String> = checked.diagnostics.iter().map(diagnostic_text).collect();
    // A card with an error is the author's to mend; the others wait for something to be written.
    let waiting =
        checked.cards.iter().filter(|card| !card.diagnostics().iter().any(|fault| fault.is_error()));
    let missing = rank_missing(waiting.map(|card| (card.name(), &card.card().todo[..])));
    lines.extend(missing_text(&missing));
    lines.extend(checked.decks.iter().map(deck_text));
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

    let cards = checked.cards.iter().map(|card| super::cards::card_json(card));
    let decks = checked.decks.iter().map(|CheckedDeck { path, deck, missing }| {
        let (main, sideboard) = (counts_json(&deck.main), counts_json(&deck.sideboard));
        json!({ "path": path.to_string_lossy(), "name": deck.name, "main": main, "sideboard": sideboard, "missing": missing })
    });
    let (cards, decks): (Value, Value) = (cards.collect(), decks.collect());
    let mut json =
        json!({ "cards": cards, "decks": decks, "diagnostics": diagnostics_json(&checked.diagnostics) });
    json["missing"] = missing_json(&missing);
    if let Some(fault) = &checked.unreadable {
        json["error"] = fault.to_string().into();
    }
    Report { status, lines, json }
}

fn deck_text(CheckedDeck { path, deck, missing }: &CheckedDeck) -> String {
    let (main, side) = (counted(size(&deck.main), "card"), size(&deck.sideboard));
    let missing =
        if missing.is_empty() { String::new() } else { format!("; missing {}", missing.join("; ")) };
    plain(&format!("{}: {main}, {side} in the sideboard{missing}", path.display()))
}

pub fn size(entries: &[Entry]) -> u32 {
    entries.iter().map(|entry| entry.count).sum()
}

pub fn counts_json(entries: &[Entry]) -> Value {
    entries.iter().map(|entry| (entry.name.clone(), entry.count)).collect()
}
