//! `hotcast cards fetch --pictures`

use crate::output::{Outcome, Report, Status, counted, note, plain};
use crate::session::Session;
use hotcast_registry::DeckFile;
use hotcast_scryfall::pictures::{Download, Gallery, Quality, Tally, names_in};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

#[derive(Serialize)]
struct Reply<'a> {
    #[serde(flatten)]
    tally: &'a Tally,
    path: &'a str,
}

pub fn run(session: &Session, api: &str, quality: Quality, decks: &[PathBuf]) -> Outcome {
    let registry = session.registry()?;
    let decks = decks.iter().map(|path| DeckFile::open(path, &registry).map(|file| file.read(&registry)));
    let (names, gallery) = (
        names_in(&registry, &decks.collect::<Result<Vec<_>, _>>()?),
        Gallery::of(&registry).map_err(|why| why.to_string())?,
    );
    note(plain(&format!("Downloading the pictures of {} from {api}", counted(names.len(), "card"))));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
    let bar = ProgressBar::new(names.len() as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let download = Download { api, gallery: &gallery, quality, stop: &AtomicBool::new(false) };
    let tally = download.run(&names, |tally| bar.set_position(tally.done() as u64));
    bar.finish_and_clear();
    let tally = tally.map_err(|why| {
        format!(
            "{}; the pictures so far are kept, and the same command goes on from them",
            plain(&why.to_string())
        )
    })?;
    let folder = gallery.folder().to_string_lossy();
    let mut lines = vec![format!(
        "Saved {} in {folder}; {} were there already.",
        counted(tally.fetched, "picture"),
        tally.cached
    )];
    for (title, names) in [("There is no picture of", &tally.missing), ("Run it again for", &tally.failed)] {
        lines.extend((!names.is_empty()).then(|| plain(&format!("{title}: {}", names.join("; ")))));
    }
    Ok(Report::new(
        Status::faults_if(!tally.failed.is_empty()),
        lines,
        Reply { tally: &tally, path: &folder },
    ))
}
