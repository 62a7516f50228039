//! Saving and removing the user's cards. Only the sections concerned are rewritten.

use crate::draft::Draft;
use crate::error::WorkshopError;
use crate::sections::{Key, Script, Section, mentions};
use crate::shelf::{OwnFile, Place, Shelf};
use hotcast_registry::{Registry, own_files};
use hotcast_script::{BlockKind, EXTENSION, VERSION};
use hotcast_storage::Version;
use std::ops::Range;
use std::path::PathBuf;

/// How often a change is worked out again because a file was saved meanwhile.
const ATTEMPTS: usize = 5;

/// One of the user's cards or keywords that a draft would replace.
#[derive(serde::Serialize, ts_rs::TS)]
pub struct Replaced {
    pub name: String,
    pub version: Version,
}

/// Writes a draft into the user's folder, and gives the files that hold it.
///
/// What the user has of the same name is replaced only if its version is among `replaces`. A card's
/// version covers the keywords that are shown with it.
pub fn save(draft: &Draft, replaces: &[Version], registry: &Registry) -> Result<Vec<PathBuf>, WorkshopError> {
    if let Some(fault) = draft.diagnostics.iter().find(|fault| fault.is_error()) {
        return Err(WorkshopError::Faulty { line: fault.line, message: fault.message.clone() });
    }
    if draft.script.sections.is_empty() {
        return Err(WorkshopError::Empty);
    }
    retrying(registry, |shelf| {
        let seen = shelf.seen(&draft.script, replaces);
        match shelf.replaced_by(&draft.script).find(|place| !seen.iter().any(|it| it.is(place))) {
            Some(unseen) if replaces.is_empty() => Err(WorkshopError::Exists(unseen.section.name.clone())),
            Some(unseen) => Err(WorkshopError::Changed(unseen.section.name.clone())),
            None => {
                let mut change = Change::new(shelf);
                change.put(&draft.script);
                for keyword in seen.iter().filter(|it| is_abandoned(it, &draft.script, shelf, registry)) {
                    change.cut(keyword);
                }
                change.write()
            }
        }
    })
}

/// Takes every definition of a card out of the user's files, and a file too if nothing else is in it.
pub fn remove_card(
    name: &str,
    version: Option<&Version>,
    registry: &Registry,
) -> Result<Vec<PathBuf>, WorkshopError> {
    let key = Key::new(BlockKind::Card, name);
    retrying(registry, |shelf| match (shelf.version(&key), version) {
        (None, _) => Err(WorkshopError::NotOwn(name.to_owned())),
        (Some(_), None) => Err(WorkshopError::Exists(name.to_owned())),
        (Some(current), Some(named)) if current != *named => Err(WorkshopError::Changed(name.to_owned())),
        _ => {
            let mut change = Change::new(shelf);
            shelf.definitions(&key).for_each(|place| change.cut(&place));
            change.write()
        }
    })
}

fn retrying<T>(
    registry: &Registry,
    attempt: impl Fn(&Shelf) -> Result<T, WorkshopError>,
) -> Result<T, WorkshopError> {
    let mut results = (0..ATTEMPTS).map(|_| attempt(&Shelf::read(registry)?));
    results.find(|result| !matches!(result, Err(WorkshopError::Busy))).unwrap_or(Err(WorkshopError::Busy))
}

/// Whether it is a keyword that the user took out of the text, and that nothing else needs.
fn is_abandoned(place: &Place, draft: &Script, shelf: &Shelf, registry: &Registry) -> bool {
    let is_drafted = |key: &Key| draft.sections.iter().any(|section| section.key == *key);
    if place.section.key.kind == BlockKind::Card || is_drafted(&place.section.key) {
        return false;
    }
    let own = shelf.places().filter(|other| !other.is(place) && !is_drafted(&other.section.key));
    let loaded = registry.cards().filter(|card| !is_drafted(&Key::new(BlockKind::Card, card.name())));
    let uses_it = |script: &str| mentions(script, &place.section.name);
    !uses_it(&draft.lines.join("\n"))
        && !own.map(|other| other.text()).any(|script| uses_it(&script))
        && !loaded.filter_map(|card| card.written_script()).any(uses_it)
}

impl Shelf {
    /// What saving the draft would replace with something else.
    pub fn replaced(&self, draft: &Draft) -> Vec<Replaced> {
        let replaced = |Place { section, .. }| {
            Some(Replaced { name: section.name.clone(), version: self.version(&section.key)? })
        };
        self.replaced_by(&draft.script).filter_map(replaced).collect()
    }

    fn replaced_by(&self, draft: &Script) -> impl Iterator<Item = Place<'_>> {
        draft.sections.iter().filter_map(|section| {
            self.in_force(&section.key).filter(|old| old.text() != text_in_place_of(old, draft, section))
        })
    }

    /// The sections that these versions of the draft's cards and keywords stand for.
    fn seen(&self, draft: &Script, versions: &[Version]) -> Vec<Place<'_>> {
        let is_named = |key: &&Key| self.version(key).is_some_and(|version| versions.contains(&version));
        draft
            .sections
            .iter()
            .map(|section| &section.key)
            .filter(is_named)
            .flat_map(|key| self.shown(key))
            .collect()
    }
}

fn text_in_place_of(old: &Place, draft: &Script, section: &Section) -> String {
    let is_first = std::ptr::eq(old.section, &old.file.script.sections[0]);
    if is_first { draft.text(section.wide.clone()) } else { draft.closed_up(section) }
}

/// The lines of one section of a file, and the text that takes their place.
type Splice<'s> = (&'s OwnFile, Range<usize>, String);

/// Edits to the shelf's files, not yet written.
struct Change<'s> {
    shelf: &'s Shelf,
    splices: Vec<Splice<'s>>,
    new_files: Vec<(PathBuf, String)>,
}

impl<'s> Change<'s> {
    fn new(shelf: &'s Shelf) -> Change<'s> {
        Change { shelf, splices: Vec::new(), new_files: Vec::new() }
    }

    /// Each block goes where its old version is. A new card gets a file, and a new keyword goes above the
    /// card that follows it in the draft, or else below the last block.
    fn put(&mut self, draft: &Script) {
        let leads = |section: &Section| {
            section.key.kind == BlockKind::Card || self.shelf.in_force(&section.key).is_some()
        };
        let last = draft.sections.iter().rposition(leads).unwrap_or(0);
        let mut groups: Vec<&[Section]> = draft.sections[..last].split_inclusive(leads).collect();
        let unled = groups.pop_if(|group| !group.iter().any(leads)).map_or(0, <[Section]>::len);
        groups.push(&draft.sections[last - unled..]);
        for group in groups {
            let leader = group.iter().find(|section| leads(section)).unwrap_or(&group[0]);
            let old = self.shelf.in_force(&leader.key);
            let first = match &old {
                Some(old) => text_in_place_of(old, draft, &group[0]),
                None => draft.text(group[0].wide.clone()),
            };
            let text = group[1..].iter().fold(first, |text, next| text + "\n" + &draft.closed_up(next));
            match old {
                Some(old) => self.splices.push((old.file, old.section.wide.clone(), text)),
                None => self
                    .new_files
                    .push((self.vacant_path(&leader.name), format!("version {VERSION}\n\n{text}"))),
            }
        }
    }

    /// Comments that stand apart may be about the whole file, so they stay.
    fn cut(&mut self, place: &Place<'s>) {
        let Range { start, end } = place.section.close;
        let has_gap = place.file.script.lines.get(end).is_some_and(|line| line.trim().is_empty());
        if !self.splices.iter().any(|(file, lines, _)| file.path == place.file.path && lines.start == start) {
            self.splices.push((place.file, start..end + usize::from(has_gap), String::new()));
        }
    }

    /// Goes by the files that were there when the shelf was read, so that one made since is noticed.
    fn vacant_path(&self, name: &str) -> PathBuf {
        let stem = own_files::stem(name).unwrap_or_else(|_| "card".to_owned());
        let stems = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
        let is_vacant = |path: &PathBuf| {
            let mut taken = self.shelf.listed.iter().chain(self.new_files.iter().map(|(path, _)| path));
            !taken.any(|taken| taken.as_os_str().eq_ignore_ascii_case(path))
                && !path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file())
        };
        let mut paths = stems.map(|stem| self.shelf.folder.join(format!("{stem}.{EXTENSION}")));
        paths.find(is_vacant).expect("there is no end to the numbers")
    }

    fn write(mut self) -> Result<Vec<PathBuf>, WorkshopError> {
        self.splices.sort_by_key(|(file, lines, _)| (file.path.clone(), lines.start));
        let by_file = self.splices.chunk_by(|(one, ..), (other, ..)| one.path == other.path);
        let edited: Vec<(&OwnFile, String)> = by_file.map(spliced).collect::<Result<_, _>>()?;
        let mut paths = Vec::new();
        for (path, text) in self.new_files {
            hotcast_storage::save(&path, text.as_bytes(), None)?;
            paths.push(path);
        }
        for (file, text) in edited {
            if Script::is_bare(&text) {
                hotcast_storage::remove(&file.path, &file.version)?;
            } else if text != file.script.text(0..file.script.lines.len()) {
                hotcast_storage::save(&file.path, text.as_bytes(), Some(&file.version))?;
            }
            paths.push(file.path.clone());
        }
        Ok(paths)
    }
}

/// One file's text after its splices, which are in order.
fn spliced<'s>(splices: &[Splice<'s>]) -> Result<(&'s OwnFile, String), WorkshopError> {
    let (file, mut text, mut done) = (splices[0].0, String::new(), 0);
    let mut blocks = file.script.sections.len();
    for (_, lines, new) in splices {
        text += &(file.script.text(done..lines.start) + new);
        (done, blocks) = (lines.end, blocks + Script::new(new).sections.len() - 1);
    }
    text += &file.script.text(done..file.script.lines.len());
    if Script::new(&text).sections.len() == blocks {
        Ok((file, text))
    } else {
        Err(WorkshopError::Misaligned)
    }
}
