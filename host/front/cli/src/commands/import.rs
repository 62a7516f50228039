//! `hotcast cards import`

use crate::output::{Outcome, Report, Unusable, counted, plain, table};
use crate::session::{Session, load, require, warn_of};
use clap::Args;
use hotcast_import::card_data::{CardData, Missing, rank_missing};
use hotcast_import::unpack;
use hotcast_kit::import::{self, Action};
use hotcast_registry::CardEntry;
use hotcast_text::{Diagnostic, fold_name};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// How many kinds of missing thing are listed; `--json` gives them all.
const MISSING_SHOWN: usize = 15;

#[derive(Args)]
pub struct Import {
    /// Scryfall or MTGJSON data, packed (.gz, .xz, .bz2, .zip) or not, or a plain-text spoiler
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The folder to write the scripts to. Cards that have been edited there are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace edited cards too
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct Reply<'a> {
    cards: Vec<CardReply<'a>>,
    missing: &'a [Missing],
    diagnostics: &'a [Diagnostic],
}

#[derive(Serialize)]
struct CardReply<'a> {
    name: &'a str,
    playable: bool,
    action: Action,
}

/// Reads card data, and reports what is wrong with single cards.
pub fn read_data(file: &PathBuf) -> Result<CardData, Unusable> {
    require([file])?;
    Ok(CardData::read(file).inspect(|data| warn_of(&data.diagnostics))?)
}

impl Import {
    pub fn run(self, session: &Session) -> Outcome {
        let data = read_data(&self.file)?;
        // The folder may define the set's own keywords.
        let mut sources = session.sources();
        sources.cards.extend(self.out.is_dir().then(|| self.out.clone()));
        let registry = load(sources)?;
        let import = import::Import::plan(
            import::Imported::read_all(&data.cards, registry.keywords()),
            &self.out,
            &script_name(&self.file),
            self.force,
        )?;
        import.write(&self.out)?;

        // An edited card is as playable as its author has made it.
        let edited = |imported: &import::Imported| {
            registry.find_card(imported.card.name()).filter(|_| imported.action == Action::Kept)
        };
        let is_playable = |imported: &import::Imported| {
            edited(imported).map_or(imported.card.todo.is_empty(), CardEntry::is_playable)
        };
        let todos =
            import.cards.iter().map(|imported| edited(imported).map_or(&imported.card, CardEntry::card));
        let missing = rank_missing(todos.map(|card| (card.name(), &card.todo[..])));

        let mut lines = missing_text(&missing);
        let with = |action| import.cards.iter().filter(move |imported| imported.action == action);
        lines.extend(with(Action::Kept).map(|kept| {
            plain(&format!("{} has been edited, and is kept; --force replaces it", kept.card.name()))
        }));
        let tally = [Action::Added, Action::Updated, Action::Unchanged, Action::Kept]
            .map(|action| format!("{} {}", with(action).count(), action.name()));
        let (playable, all) = (
            import.cards.iter().filter(|card| is_playable(card)).count(),
            counted(import.cards.len(), "card"),
        );
        lines.push(plain(&format!(
            "{playable} of {all} playable in {}: {}",
            self.out.display(),
            tally.join(", ")
        )));
        let cards = import.cards.iter();
        let cards =
            cards.map(|it| CardReply { name: it.card.name(), playable: is_playable(it), action: it.action });
        Ok(Report::success(
            lines,
            Reply { cards: cards.collect(), missing: &missing, diagnostics: &data.diagnostics },
        ))
    }
}

/// `My Set.jsonl.gz` gives `my-set`.
fn script_name(file: &Path) -> String {
    let name = fold_name(&file.file_name().unwrap_or_default().to_string_lossy());
    let words = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !["", "json", "jsonl", "txt"].contains(word) && !unpack::EXTENSIONS.contains(word));
    let name: String = words.collect::<Vec<_>>().join("-").chars().take(50).collect();
    if name.is_empty() { "imported".to_owned() } else { name }
}

/// What blocks the most cards, as a table.
pub fn missing_text(missing: &[Missing]) -> Vec<String> {
    let row =
        |it: &Missing| [it.cards.to_string(), it.alone.to_string(), it.what.clone(), it.example.clone()];
    let heading = ["Cards", "Alone", "Not understood", "Example"].map(str::to_owned);
    let rows: Vec<_> = [heading].into_iter().chain(missing.iter().take(MISSING_SHOWN).map(row)).collect();
    let more = missing.len().saturating_sub(MISSING_SHOWN);
    let lines = table(&rows)
        .into_iter()
        .chain((more > 0).then(|| format!("... and {more} more, which --json lists")));
    lines.filter(|_| !missing.is_empty()).collect()
}
