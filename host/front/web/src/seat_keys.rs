//! Which journal a seat's secret leads to. Each secret is a file, so that finding one reads no other.

use hotcast_table::{JOURNAL_EXTENSION, Viewer, create_private};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::path::PathBuf;

const SECRET_DIGITS: usize = 32;

/// A folder that only this user can read.
pub(crate) struct SeatKeys(pub PathBuf);

#[derive(Serialize, Deserialize)]
struct Key {
    journal: String,
    /// Each secret of the table, with its seat or none for a watcher's.
    secrets: Vec<(Option<usize>, String)>,
}

impl SeatKeys {
    pub fn journal(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}.{JOURNAL_EXTENSION}"))
    }

    fn path(&self, secret: &str) -> Option<PathBuf> {
        let is_digit = |digit: u8| matches!(digit, b'0'..=b'9' | b'a'..=b'f');
        (secret.len() == SECRET_DIGITS && secret.bytes().all(is_digit))
            .then(|| self.0.join(format!("{secret}.seat")))
    }

    pub fn add(&self, journal: &str, secrets: &[(Viewer, String)]) -> io::Result<()> {
        let secrets: Vec<_> =
            secrets.iter().map(|(viewer, secret)| (viewer.seat(), secret.clone())).collect();
        let paths: Vec<PathBuf> = secrets.iter().filter_map(|(_, secret)| self.path(secret)).collect();
        let text = serde_json::to_vec(&Key { journal: journal.to_owned(), secrets })?;
        paths.iter().try_for_each(|path| {
            let mut file = create_private(path)?;
            file.write_all(&text).and_then(|()| file.sync_data())
        })
    }

    /// The journal of the secret's table, and the secrets of those who haven't left it.
    pub fn find(&self, secret: &str) -> Option<(PathBuf, Vec<(Viewer, String)>)> {
        let key: Key = serde_json::from_slice(&std::fs::read(self.path(secret)?).ok()?).ok()?;
        let staying =
            key.secrets.into_iter().filter(|(_, secret)| self.path(secret).is_some_and(|it| it.exists()));
        let secrets = staying.map(|(seat, secret)| (seat.map_or(Viewer::Watcher, Viewer::Seat), secret));
        Some((self.journal(&key.journal), secrets.collect())).filter(|(journal, _)| journal.exists())
    }

    pub fn remove(&self, secret: &str) {
        // One that can't be removed leads to a seat that has conceded, or to nothing.
        let _ = self.path(secret).map(std::fs::remove_file);
    }
}
