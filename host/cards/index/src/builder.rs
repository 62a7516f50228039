//! Making an index from the bundle's files.

use crate::{GENERATED, table};
use hotcast_text::fold_name;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct IndexBuilder {
    /// By folded name.
    cards: BTreeMap<String, Script>,
    legalities: BTreeMap<String, String>,
}

struct Script {
    name: String,
    path: String,
    line: usize,
    is_generated: bool,
    text: String,
}

impl IndexBuilder {
    /// Takes a file that has only cards with their headings in the margin, and says whether this is one.
    /// A generated script gives way to any other of its name.
    pub fn add_script(&mut self, path: &str, text: &str) -> bool {
        let (is_generated, mut scripts) = (text.starts_with(GENERATED), Vec::<Script>::new());
        // Blank lines and comments belong to a card only if more of it follows.
        let mut pending = String::new();
        for (line, text) in (1..).zip(text.split_inclusive('\n')) {
            let content = text.trim();
            match (text.strip_prefix("card "), scripts.last_mut()) {
                _ if content.is_empty() || content.starts_with('#') => pending += text,
                (Some(heading), _) => {
                    let (name, path, text) = (name_in(heading), path.to_owned(), text.to_owned());
                    scripts.push(Script { name, path, line, is_generated, text });
                    pending.clear();
                }
                (None, None) if text.starts_with("version ") => {}
                (None, Some(script)) if text.starts_with(' ') => {
                    script.text.extend([std::mem::take(&mut pending).as_str(), text]);
                }
                (None, _) => return false,
            }
        }
        for script in scripts {
            let folded = fold_name(&script.name);
            if !is_generated || !self.cards.contains_key(&folded) {
                self.cards.insert(folded, script);
            }
        }
        true
    }

    /// Takes the text of [`LEGALITIES`](crate::LEGALITIES).
    pub fn add_legalities(&mut self, text: &str) {
        let rows =
            text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('\t'));
        self.legalities.extend(rows.map(|(name, marks)| (fold_name(name), marks.to_owned())));
    }

    pub fn finish(self) -> Vec<u8> {
        let mut faces = Vec::new();
        for (folded, script) in &self.cards {
            faces.extend(script.faces().map(|(side, face)| (side, folded, fold_name(&face))));
        }
        // Of the cards that share a face's name, the one with it in front is meant, and then the first.
        faces.sort_unstable();
        let faces = faces.into_iter().rev().map(|(side, card, face)| (face, format!("{side}\t{card}")));
        let faces: BTreeMap<_, _> = faces.collect();
        let cards =
            self.cards.into_iter().map(|(folded, Script { name, path, line, is_generated, text })| {
                let origin = if is_generated { "generated" } else { "" };
                (folded, format!("{name}\t{path}\t{line}\t{origin}\t{text}"))
            });
        let mut bytes = Vec::new();
        for rows in [cards.collect(), faces, self.legalities] {
            table::write(&rows, &mut bytes);
        }
        bytes
    }
}

impl Script {
    /// Each face that has a name other than the card's, with its side. A meld pair's result is one.
    fn faces(&self) -> impl Iterator<Item = (u8, String)> {
        let front = self.name.split_once(" // ").map(|(front, _)| (0, front.to_owned()));
        let back = self.text.lines().find_map(|line| line.trim_start().strip_prefix("face "));
        let back = back.map(name_in).or_else(|| Some(self.name.split(" // ").nth(1)?.to_owned()));
        front.into_iter().chain(back.map(|back| (1, back)))
    }
}

fn name_in(heading: &str) -> String {
    heading.split(" #").next().unwrap_or(heading).trim().replace("\\#", "#")
}
