//! The user's own card files as they are on disk, and what the workshop shows of them.

use crate::error::WorkshopError;
use crate::sections::{Key, Script, Section, mentions};
use hotcast_loader::files::{canonical, files_under, has_extension};
use hotcast_registry::Registry;
use hotcast_script::{BlockKind, EXTENSION};
use hotcast_storage::Version;
use std::path::PathBuf;

pub struct Shelf {
    pub(crate) folder: PathBuf,
    /// In the order in which they are loaded, so the last definition of a name is the one in force.
    pub(crate) files: Vec<OwnFile>,
    /// Every file that was there, the unreadable ones too.
    pub(crate) listed: Vec<PathBuf>,
}

pub(crate) struct OwnFile {
    pub path: PathBuf,
    pub version: Version,
    pub script: Script,
}

/// A section of one of the files.
#[derive(Clone, Copy)]
pub(crate) struct Place<'s> {
    pub file: &'s OwnFile,
    pub section: &'s Section,
}

/// A card of the user's, to be edited.
pub struct OwnCard {
    /// Its block and those of the user's keywords that go with it, with their comments.
    pub script: String,
    /// What a save or a removal must name.
    pub version: Version,
    /// How often the files define it. The last is the one shown.
    pub definitions: usize,
}

impl Place<'_> {
    pub fn text(&self) -> String {
        self.file.script.text(self.section.wide.clone())
    }

    pub fn is(&self, other: &Place) -> bool {
        std::ptr::eq(self.section, other.section)
    }
}

impl Shelf {
    pub fn read(registry: &Registry) -> Result<Shelf, WorkshopError> {
        let folder = registry.sources().own("cards").ok_or(WorkshopError::NoFolder)?;
        let listed: Vec<PathBuf> = files_under(&folder).into_iter().flatten().collect();
        // A file behind a link is someone else's to edit.
        let real_folder = canonical(&folder);
        let is_own = |path: &&PathBuf| {
            has_extension(path, &[EXTENSION])
                && !path.is_symlink()
                && canonical(path).starts_with(&real_folder)
        };
        // The registry reports a file that can't be read, and takes no card from it.
        let read = |path: &PathBuf| {
            let bytes = hotcast_loader::SourceFile::read(path).ok()?;
            let script = Script::new(&bytes.text().ok()?);
            Some(OwnFile { path: path.clone(), version: Version::of(&bytes.bytes), script })
        };
        let files = listed.iter().filter(is_own).filter_map(read).collect();
        Ok(Shelf { folder, files, listed })
    }

    pub fn card(&self, name: &str) -> Option<OwnCard> {
        let key = Key::new(BlockKind::Card, name);
        let script = self.shown(&key).iter().map(Place::text).collect::<Vec<_>>().join("\n");
        Some(OwnCard { script, version: self.version(&key)?, definitions: self.definitions(&key).count() })
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Place<'_>> {
        self.files
            .iter()
            .flat_map(|file| file.script.sections.iter().map(move |section| Place { file, section }))
    }

    pub(crate) fn definitions(&self, key: &Key) -> impl Iterator<Item = Place<'_>> {
        self.places().filter(move |place| place.section.key == *key)
    }

    pub(crate) fn in_force(&self, key: &Key) -> Option<Place<'_>> {
        self.definitions(key).last()
    }

    /// What is edited with it, in the order of the files: the keywords that it uses, and those of a
    /// file that has no other card.
    pub(crate) fn shown(&self, key: &Key) -> Vec<Place<'_>> {
        let Some(own) = self.in_force(key) else { return Vec::new() };
        let mut shown = vec![own];
        if key.kind != BlockKind::Card {
            return shown;
        }
        let is_keyword = |section: &Section| section.key.kind != BlockKind::Card;
        let is_alone = own.file.script.sections.iter().all(|other| is_keyword(other) || other.key == *key);
        let is_in_force = |place: &Place| self.in_force(&place.section.key).is_some_and(|it| it.is(place));
        let mut rest: Vec<Place> =
            self.places().filter(|place| is_keyword(place.section) && is_in_force(place)).collect();
        while let Some(index) = rest.iter().position(|keyword| {
            (is_alone && keyword.file.path == own.file.path)
                || shown.iter().any(|user| mentions(&user.text(), &keyword.section.name))
        }) {
            shown.push(rest.remove(index));
        }
        self.places().filter(|place| shown.iter().any(|it| it.is(place))).collect()
    }

    /// Stands for all that is shown with it and for its other definitions, but not for the rest of its file.
    pub(crate) fn version(&self, key: &Key) -> Option<Version> {
        let texts: Vec<String> = self.definitions(key).chain(self.shown(key)).map(|it| it.text()).collect();
        (!texts.is_empty()).then(|| Version::of(texts.join("\n").as_bytes()))
    }
}
