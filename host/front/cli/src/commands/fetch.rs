//! `hotcast cards fetch`

use crate::output::{Outcome, Report, Unusable, counted, note, plain};
use crate::session::{Session, warn_of};
use clap::Args;
use hotcast_import::card_data::CardData;
use hotcast_scryfall::pictures::Quality;
use hotcast_scryfall::{FetchError, STALL_LIMIT, fetch};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Args)]
pub struct Fetch {
    /// Download even if the cards are less than a day old
    #[arg(long)]
    force: bool,
    /// The address of Scryfall's API, or of a mirror
    #[arg(long, value_name = "URL", default_value = fetch::SCRYFALL)]
    url: String,
    /// Give up when the server has sent nothing for this long
    #[arg(long, value_name = "SECONDS", default_value_t = STALL_LIMIT.as_secs(), conflicts_with = "pictures")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
    /// Download card pictures instead, for the browser table
    #[arg(long, value_name = "QUALITY", value_parser = ["low", "high"], conflicts_with = "force")]
    pictures: Option<String>,
    /// Only the pictures of this deck, and not of every playable card; can repeat
    #[arg(long, value_name = "DECK", requires = "pictures")]
    deck: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Reply {
    path: String,
    count: usize,
    downloaded: bool,
}

impl Fetch {
    pub fn run(self, session: &Session) -> Outcome {
        if let Some(quality) = &self.pictures {
            let quality = if quality == "low" { Quality::Low } else { Quality::High };
            return super::fetch_pictures::run(session, &self.url, quality, &self.deck);
        }
        let store = session.sources().fetched_cards();
        let store = store.ok_or(FetchError::NoDataFolder.to_string())?;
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
                "Saved {cards} in {path}. They add newer cards, printed text and today's legalities to the bundled cards."
            ),
            false => format!("The {cards} in {path} are less than a day old; --force downloads them again."),
        };
        Ok(Report::success(
            vec![line],
            Reply { path: path.to_string(), count: data.cards.len(), downloaded: is_downloaded },
        ))
    }

    fn download(&self, store: &Path) -> Result<CardData, Unusable> {
        note(plain(&format!("Downloading the Oracle cards from {}", self.url)));
        let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left");
        let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let fetched = fetch::fetch(&self.url, store, Duration::from_secs(self.timeout), |done, total| {
            total.into_iter().for_each(|total| bar.set_length(total));
            bar.set_position(done);
        });
        bar.finish_and_clear();
        let kept = if store.exists() { "; the cards downloaded before are kept" } else { "" };
        Ok(fetched.map_err(|why| format!("{}{kept}", plain(&why.to_string())))?)
    }
}
