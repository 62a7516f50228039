//! A script's blocks, each with the comments that go with it.

use hotcast_script::{Block, BlockKind, ScriptFile};
use hotcast_text::fold_name;
use std::ops::Range;
use std::path::Path;

/// What a block defines. Two blocks with one key define the same thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub kind: BlockKind,
    name: String,
}

impl Key {
    pub fn new(kind: BlockKind, name: &str) -> Key {
        Key { kind, name: if kind == BlockKind::Card { fold_name(name) } else { name.to_owned() } }
    }
}

/// A block, and its lines in the script, counted from 0.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub key: Key,
    pub name: String,
    pub block: Range<usize>,
    /// The block and the comments that touch it.
    pub close: Range<usize>,
    /// Those and any further comments before the next section.
    pub wide: Range<usize>,
}

pub(crate) struct Script {
    pub lines: Vec<String>,
    pub sections: Vec<Section>,
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

pub(crate) fn is_version(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("version"))
}

impl Script {
    pub fn new(text: &str) -> Script {
        let file = ScriptFile::split(Path::new(""), text.to_owned());
        let lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let extent = |block: &Block| {
            let first = block.line as usize - 1;
            first..first + file.source(block).lines().count()
        };
        let blocks: Vec<Range<usize>> = file.blocks().iter().map(extent).collect();
        // Where the run of such lines that ends at `end` begins, and where the one from `start` ends.
        let up = |within: Range<usize>, fits: &dyn Fn(&str) -> bool| {
            within.end - lines[within].iter().rev().take_while(|line| fits(line)).count()
        };
        let down = |within: Range<usize>, fits: &dyn Fn(&str) -> bool| {
            within.start + lines[within].iter().take_while(|line| fits(line)).count()
        };
        let is_loose = |line: &str| is_comment(line) || is_blank(line);
        // A comment between two blocks is the second's if it touches it and isn't indented further.
        let start_of = |index: usize| {
            let (start, margin) = (blocks[index].start, |line: &str| line.len() - line.trim_start().len());
            let above = index.checked_sub(1).map_or(0, |before| blocks[before].end)..start;
            up(above, &|line| is_comment(line) && (index == 0 || margin(line) <= margin(&lines[start])))
        };
        let section = |(index, written): (usize, &Block)| {
            let (block, start) = (blocks[index].clone(), start_of(index));
            let below = block.end..if index + 1 < blocks.len() { start_of(index + 1) } else { lines.len() };
            let first = down(if index == 0 { up(0..start, &is_loose) } else { start }..start, &is_blank);
            let last = up(block.end..down(below.clone(), &is_loose), &is_blank);
            let (key, name) = (Key::new(written.kind, &written.name), written.name.clone());
            Section { key, name, close: start..down(below, &is_comment), wide: first..last, block }
        };
        let sections = file.blocks().iter().enumerate().map(section).collect();
        Script { lines, sections }
    }

    pub fn text(&self, lines: Range<usize>) -> String {
        self.lines[lines].iter().flat_map(|line| [line, "\n"]).collect()
    }

    /// The section's text with no gap above its block, so that its comments stay its own after another block.
    pub fn closed_up(&self, section: &Section) -> String {
        let above = self.lines[section.wide.start..section.block.start].iter().filter(|line| !is_blank(line));
        above.flat_map(|line| [line.trim_start(), "\n"]).collect::<String>()
            + &self.text(section.block.start..section.wide.end)
    }

    /// Whether it has only blank lines and a version.
    pub fn is_bare(text: &str) -> bool {
        text.lines().all(|line| is_blank(line) || (is_version(line) && !line.contains('#')))
    }
}

/// Whether a script has this word, outside its comments.
pub(crate) fn mentions(script: &str, word: &str) -> bool {
    let code = script.lines().filter(|line| !is_comment(line));
    code.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
        .any(|found| found == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_comment_goes_with_one_block() {
        let a = "# About A\n\n# More\ncard A\n  # Inside\n  type Land\n# Below\n\n# Further below\n";
        let (b, c) =
            ("# Above B\ncard B\n  type Land\n  # Still B\n", "# Above C\nkeyword c\n  flying\n# End\n");
        let script = Script::new(&format!("# The file\nversion 1\n\n{a}\n{b}{c}\ncrad D\n  type Land\n"));
        let texts: Vec<String> = script.sections.iter().map(|it| script.text(it.wide.clone())).collect();
        assert_eq!(texts, [a, b, c]);
        let close = script.text(script.sections[0].close.clone());
        assert_eq!(close, "# More\ncard A\n  # Inside\n  type Land\n# Below\n");
    }
}
