//! `hotcast cards fetch`

use crate::output::{Outcome, Report, Unusable, counted, note, plain};
use crate::session::{Session, warn_of};
use clap::Args;
use hotcast_import::card_data::CardData;
use hotcast_scryfall::fetch;
use hotcast_scryfall::pictures::Quality;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Fetch {
    /// Download even if the cards are less than a day old
    #[arg(long)]
    force: bool,
    /// The address of Scryfall's API, or of a mirror
    #[arg(long, value_name = "URL", default_value = fetch::SCRYFALL)]
    url: String,
    /// Download card pictures instead, for the browser table
    #[arg(long, value_name = "QUALITY", value_parser = ["low", "high"], conflicts_with = "force")]
    pictures: Option<String>,
    /// Only the pictures of this deck, and not of every playable card; can repeat
    #[arg(long, value_name = "DECK", requires = "pictures")]
    deck: Vec<PathBuf>,
}

impl Fetch {
    pub fn run(self, session: &Session) -> Outcome {
        if let Some(quality) = &self.pictures {
            let quality = if quality == "low" { Quality::Low } else { Quality::High };
            return super::fetch_pictures::run(session, &self.url, quality, &self.deck);
        }
        let store = session.sources().fetched_cards();
        let store = store.ok_or("there is no data folder; set HOTCAST_DATA to one".to_owned())?;
        let fresh = (!self.force && fetch::is_fresh(&store)).then(|| CardData::read(&store).ok()).flatten();
        let is_downloaded = fresh.is_none();
        let data = match fresh {
            Some(data) => data,
            None => self.download(&store)?,
        };
        warn_of(&data.diagnostics);
        let (cards, path) = (counted(data.cards.len(), "card"), store.display());
        let line = match is_downloaded {
            true => format!(
                "Saved {cards} in {path}. Decks can now use those that `hotcast cards list` shows as playable."
            ),
            false => format!("The {cards} in {path} are less than a day old; --force downloads them again."),
        };
        Ok(Report::success(
            vec![line],
            json!({ "path": store.to_string_lossy(), "count": data.cards.len(), "downloaded": is_downloaded }),
        ))
    }

    fn download(&self, store: &Path) -> Result<CardData, Unusable> {
        note(plain(&format!("Downloading the Oracle cards from {}", self.url)));
        let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left");
        let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let fetched = fetch::fetch(&self.url, store, |done, total| {
            total.into_iter().for_each(|total| bar.set_length(total));
            bar.set_position(done);
        });
        bar.finish_and_clear();
        let kept = if store.exists() { "; the cards downloaded before are kept" } else { "" };
        Ok(fetched.map_err(|why| format!("{}{kept}", plain(&why)))?)
    }
}
