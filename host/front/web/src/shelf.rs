//! The user's decks and profiles as files: naming, saving, renaming and deleting them, and never over
//! a version that the request doesn't name.

use crate::app::App;
use crate::error::ApiError;
use crate::replies::shown;
use hotcast_registry::{Registry, own_files};
use hotcast_storage::{SaveError, Version};
use hotcast_text::{fold_name, single_spaced};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use ts_rs::TS;

const MOST_TITLE_CHARS: usize = 80;

/// One kind of file.
pub(crate) struct Shelf {
    pub noun: &'static str,
    pub folder: &'static str,
    pub extension: &'static str,
    /// What may stand in a file's name, besides letters and digits, to tell two like titles apart.
    pub marks: &'static str,
    /// All of the kind, the user's or not.
    pub items: fn(&Registry) -> Vec<Item>,
}

pub(crate) struct Item {
    /// What requests and commands call it: its file's stem.
    pub name: String,
    /// Its name as the user typed it.
    pub title: String,
    /// `None` if the file can't be read.
    pub file: Option<(PathBuf, Version)>,
}

/// The version that a save takes the place of.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct Replaces {
    pub name: String,
    pub version: Version,
}

/// The query of a `DELETE`.
#[derive(Deserialize)]
pub(crate) struct AtVersion {
    pub version: Version,
}

#[derive(Serialize, TS)]
pub(crate) struct Saved {
    name: String,
    path: String,
    version: Version,
    /// Where the replaced file is kept, if the new one couldn't hold all that was in it.
    backup: Option<String>,
}

/// A title as it is stored.
pub(crate) fn tidy_title(typed: &str) -> Result<String, ApiError> {
    let title = single_spaced(&typed.replace(char::is_control, " "));
    match title.chars().count() {
        ..=MOST_TITLE_CHARS => Ok(title),
        _ => Err(ApiError::Invalid(format!("a name has at most {MOST_TITLE_CHARS} characters"))),
    }
}

impl Item {
    fn is_called(&self, title: &str) -> bool {
        let spellings = [&self.title, &self.name, &self.name.replace(['-', '_'], " ")];
        spellings.into_iter().any(|known| fold_name(known) == fold_name(title))
    }

    fn path_in(&self, folder: &Path) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path()).filter(|path| path.starts_with(folder))
    }
}

impl Shelf {
    /// Saves a new item, or the next version of one, which another title renames. Unless the text
    /// `is_whole`, the file that it replaces is kept beside it.
    pub fn save(
        &self,
        app: &App,
        title: &str,
        text: &str,
        replaces: Option<&Replaces>,
        is_whole: bool,
    ) -> Result<Saved, ApiError> {
        let write = |registry: &Registry| {
            let folder = own_files::folder(registry, self.folder).map_err(ApiError::invalid)?;
            let mut others = (self.items)(registry);
            let old = replaces.map(|old| self.take_own(&mut others, old, &folder)).transpose()?;
            let mut path = match &old {
                Some((item, path)) if item.title == title => path.clone(),
                _ => self.path_for(title, &others, &folder, old.as_ref().map(|(_, path)| path.as_path()))?,
            };
            let Some(((_, old), Replaces { version, .. })) = old.zip(replaces) else {
                hotcast_storage::save(&path, text.as_bytes(), None)
                    .map_err(|error| self.refusal(error, title))?;
                return Ok((vec![path], None));
            };
            if !is_whole {
                path.set_extension(self.extension);
            }
            let backup = (!is_whole).then(|| back_up(&old)).transpose()?;
            replace(&old, version, &path, text.as_bytes()).map_err(|error| self.refusal(error, title))?;
            Ok((vec![path, old], backup))
        };
        let (paths, backup) = app.save(write, |registry, (paths, _)| self.is_current(registry, paths))?;
        Ok(Saved {
            name: paths[0].file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            path: shown(&paths[0]),
            version: Version::of(text.as_bytes()),
            backup: backup.as_deref().map(shown),
        })
    }

    pub fn delete(&self, app: &App, old: &Replaces) -> Result<(), ApiError> {
        let remove = |registry: &Registry| {
            let folder = own_files::folder(registry, self.folder).map_err(ApiError::invalid)?;
            let mut items = (self.items)(registry);
            if !items.iter().any(|item| item.name == old.name) {
                return Err(ApiError::NotFound(format!("there is no {} `{}`", self.noun, old.name)));
            }
            let (item, path) = self.take_own(&mut items, old, &folder)?;
            hotcast_storage::remove(&path, &old.version).map_err(|error| self.refusal(error, &item.title))?;
            Ok([path])
        };
        app.save(remove, |registry, paths| self.is_current(registry, paths)).map(drop)
    }

    fn take_own(
        &self,
        items: &mut Vec<Item>,
        old: &Replaces,
        folder: &Path,
    ) -> Result<(Item, PathBuf), ApiError> {
        let (noun, name) = (self.noun, &old.name);
        let found = items.iter().position(|item| item.name == *name && item.file.is_some());
        let item = items.remove(found.ok_or_else(|| {
            ApiError::Conflict(format!(
                "the {noun} `{name}` has been deleted, renamed or broken since it was read"
            ))
        })?);
        match item.path_in(folder).map(Path::to_owned) {
            Some(path) => Ok((item, path)),
            None => Err(ApiError::Invalid(format!(
                "the {noun} `{name}` is not one of yours, so it can't be changed"
            ))),
        }
    }

    /// A path for this title that no other item's name leads to, whatever its letter case or extension.
    fn path_for(
        &self,
        title: &str,
        others: &[Item],
        folder: &Path,
        old: Option<&Path>,
    ) -> Result<PathBuf, ApiError> {
        if let Some(other) = others.iter().find(|other| other.is_called(title)) {
            return Err(match other.file.is_none() || other.path_in(folder).is_some() {
                true => self.taken(&other.title),
                false => ApiError::Invalid(format!(
                    "`{}` is a {} that comes with Hotcast or a plugin; choose another name",
                    other.name, self.noun
                )),
            });
        }
        let stem = own_files::stem(title).map_err(ApiError::invalid)?;
        // Commands would take "Burn -" for `burn`, unless it has a file of just that name.
        let is_plain = title.starts_with(char::is_alphanumeric)
            && title.contains(|c| self.marks.contains(c))
            && title.chars().all(|c| c.is_alphanumeric() || self.marks.contains(c));
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut stems = [stem.clone()].into_iter().chain(is_plain.then(|| title.to_owned())).chain(numbered);
        let is_free = |stem: &String| !others.iter().any(|other| fold_name(&other.name) == fold_name(stem));
        let stem = stems.find(is_free).expect("the numbers don't end");
        Ok(match old {
            Some(old) if old.file_stem().is_some_and(|known| known.eq_ignore_ascii_case(&stem)) => {
                old.to_owned()
            }
            Some(old) => {
                old.with_file_name(format!("{stem}.{}", old.extension().unwrap_or_default().display()))
            }
            None => folder.join(format!("{stem}.{}", self.extension)),
        })
    }

    /// Whether the registry has these files as they now are, or lacks those that are gone.
    fn is_current(&self, registry: &Registry, paths: &[PathBuf]) -> bool {
        let loaded: Vec<_> = (self.items)(registry).into_iter().filter_map(|item| item.file).collect();
        paths.iter().all(|path| {
            let version = std::fs::read(path).ok().map(|bytes| Version::of(&bytes));
            loaded.iter().find(|(known, _)| known == path).map(|(_, version)| version) == version.as_ref()
        })
    }

    fn taken(&self, title: &str) -> ApiError {
        ApiError::Conflict(format!("you already have a {} called `{title}`; choose another name", self.noun))
    }

    fn refusal(&self, error: SaveError, title: &str) -> ApiError {
        match error {
            SaveError::Exists(_) => self.taken(title),
            SaveError::Changed(_) => {
                ApiError::Conflict(format!("the {} has been changed elsewhere since it was read", self.noun))
            }
            other => other.into(),
        }
    }
}

/// Moves a file with new contents. The new one is written first, so that a crash leaves both.
fn replace(old: &Path, version: &Version, new: &Path, contents: &[u8]) -> Result<(), SaveError> {
    if old == new {
        return hotcast_storage::save(new, contents, Some(version)).map(drop);
    }
    let written = hotcast_storage::save(new, contents, None)?;
    hotcast_storage::remove(old, version).inspect_err(|_| drop(hotcast_storage::remove(new, &written)))
}

/// Copies a file to a name that nothing loads.
fn back_up(path: &Path) -> Result<PathBuf, SaveError> {
    let contents = std::fs::read(path).map_err(SaveError::writing(path))?;
    let names = (1..).map(|number| path.with_added_extension(format!("{number}.bak")));
    let copy =
        names.into_iter().find(|copy| copy.symlink_metadata().is_err()).expect("the numbers don't end");
    hotcast_storage::save(&copy, &contents, None).map(|_| copy)
}
