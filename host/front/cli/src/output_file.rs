//! The files that commands write: claimed before the work, and never over a user's own unasked.

use crate::output::{Report, Status, Unusable, note, warning};
use clap::Args;
use hotcast_loader::files::Stamp;
use hotcast_plot::{Plot, is_own_plot};
use hotcast_storage::{SaveError, claim_output, write_atomically};
use std::path::{Path, PathBuf};

#[derive(Args, Clone, Copy)]
pub struct Force {
    /// Let an output file replace a file that is already there
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// For a model, a book or the like. An earlier one took work to make, so it is kept too.
    pub fn claim(self, path: &Path) -> Result<OutputFile, Unusable> {
        OutputFile::claim(path, self.force, |_| false)
    }

    /// For a report, which holds no work: one that `is_earlier` knows by its first bytes is replaced.
    pub fn claim_report(self, path: &Path, is_earlier: fn(&[u8]) -> bool) -> Result<OutputFile, Unusable> {
        OutputFile::claim(path, self.force, is_earlier)
    }

    /// For a file that may be rewritten in place, which the user asks for by naming it twice.
    pub fn claim_rewrite(self, path: &Path, source: &Path) -> Result<OutputFile, Unusable> {
        Force { force: self.force || is_same_file(path, source) }.claim(path)
    }

    /// An earlier plot is replaced. Even with `--force`, the command's `results` files aren't.
    pub fn claim_plot<'a>(
        self,
        path: Option<&Path>,
        results: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Option<OutputFile>, Unusable> {
        let Some(path) = path else { return Ok(None) };
        match results.into_iter().find(|file| is_same_file(file, path)) {
            Some(file) => Err(format!("the plot would replace the results in {}", file.display()).into()),
            None => OutputFile::claim(path, self.force, is_own_plot).map(Some),
        }
    }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    place(one) == place(other)
}

pub struct OutputFile {
    path: PathBuf,
    is_stale: fn(&[u8]) -> bool,
    /// What was there when it was claimed, and so may be replaced.
    claimed: Option<Stamp>,
}

impl OutputFile {
    fn claim(path: &Path, force: bool, is_stale: fn(&[u8]) -> bool) -> Result<OutputFile, Unusable> {
        claim_output(path, force, is_stale).map_err(Unusable::because)?;
        Ok(OutputFile { path: path.to_owned(), is_stale, claimed: Stamp::of(path) })
    }

    /// Gives the path written. If someone has saved a file there meanwhile, both are kept.
    pub fn save(&self, text: &str) -> Result<PathBuf, Unusable> {
        let is_taken = Stamp::of(&self.path) != self.claimed
            && matches!(claim_output(&self.path, false, self.is_stale), Err(SaveError::Occupied(_)));
        if !is_taken {
            return write(self.path.clone(), text);
        }
        let path = write(self.beside("new"), text)?;
        let [taken, written] = [&self.path, &path].map(|path| path.display());
        note(warning(&format!("{taken} was saved by something else meanwhile, so this is in {written}")));
        Ok(path)
    }

    /// The work of an `interrupted` run goes beside the file, so that it neither replaces nor passes for a whole run's.
    pub fn save_run(&self, text: &str, interrupted: bool) -> Result<PathBuf, Unusable> {
        let is_device = self.path.exists() && !self.path.is_file();
        if interrupted && !is_device { write(self.beside("interrupted"), text) } else { self.save(text) }
    }

    /// `NAME-word.EXT`, with a number if that is taken.
    fn beside(&self, word: &str) -> PathBuf {
        let numbered = |number: u32| {
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(if number == 1 { format!("-{word}") } else { format!("-{word}-{number}") });
            let path = self.path.with_file_name(name);
            self.path
                .extension()
                .map_or_else(|| path.clone(), |extension| path.with_added_extension(extension))
        };
        (1..u32::MAX).map(numbered).find(|path| !path.exists()).unwrap_or_default()
    }
}

fn write(path: PathBuf, text: &str) -> Result<PathBuf, Unusable> {
    let written = write_atomically(&path, |out| out.write_all(text.as_bytes()));
    written.map_err(SaveError::writing(&path)).map_err(Unusable::because)?;
    Ok(path)
}

impl Report {
    /// Saves a plot if a file was claimed for it. If that fails, the result is still shown.
    pub fn with_plot(mut self, file: Option<OutputFile>, plot: impl FnOnce() -> Plot) -> Report {
        if let Some(Err(failure)) = file.map(|file| file.save(&plot().svg().map_err(Unusable::because)?)) {
            failure.print();
            self.status = Status::Unusable;
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn a_file_that_is_saved_during_the_work_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my.own.toml");
        let claimed = Force { force: true }.claim(&path).ok().unwrap();
        fs::write(&path, "the user's").unwrap();
        assert_eq!(claimed.save("ours").ok(), Some(folder.path().join("my.own-new.toml")));
        assert_eq!(fs::read_to_string(path).unwrap(), "the user's");
    }
}
