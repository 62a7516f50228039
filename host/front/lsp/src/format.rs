//! Laying a script out in the usual way, with its comments, and never with another meaning.

use crate::cursor::{field_of, indent_of};
use crate::document::{Document, code_of};
use hotcast_model::syntax::KeywordSource;
use hotcast_script::{Block, BlockKind, ScriptFile, parse_term, print_keyword};
use hotcast_text::single_spaced;

/// None if some of it is in no block. A block with an error stays as it is.
pub fn format(document: &Document, keywords: &dyn KeywordSource) -> Option<String> {
    if !document.script.diagnostics().is_empty() {
        return None;
    }
    let lines: Vec<&str> = document.text().lines().collect();
    let (mut out, mut next) = (Vec::<String>::new(), 0);
    for block in document.script.blocks() {
        let (source, first) = (document.script.source(block), block.line as usize - 1);
        let gap = &lines[next..first];
        // The comment just above a heading is about its block.
        let comment = gap.iter().rev().take_while(|line| line.starts_with('#')).count();
        push_gap(&gap[..gap.len() - comment], &mut out);
        push_gap(&[""], &mut out);
        push_gap(&gap[gap.len() - comment..], &mut out);
        let tidy = tidied(source, block);
        let is_safe = || meaning(source, keywords).is_some_and(|old| Some(old) == meaning(&tidy, keywords));
        out.extend(
            if tidy == source || is_safe() { tidy.as_str() } else { source }.lines().map(str::to_owned),
        );
        next = first + source.lines().count();
    }
    push_gap(&lines[next..], &mut out);
    out.pop_if(|last| last.is_empty());
    let text: String = out.iter().flat_map(|line| [line, "\n"]).collect();
    // An indented heading that has stayed as it was could now be part of the block above.
    let keeps_blocks = ScriptFile::split("", text.clone()).blocks().len() == document.script.blocks().len();
    keeps_blocks.then(|| text.replace('\n', document.line_end))
}

/// Lines between blocks, with no two empty ones together.
fn push_gap(lines: &[&str], out: &mut Vec<String>) {
    for line in lines.iter().map(|line| line.trim_end()) {
        if !line.is_empty() || out.last().is_some_and(|last| !last.is_empty()) {
            out.push(line.to_owned());
        }
    }
}

fn tidied(source: &str, block: &Block) -> String {
    let mut lines = source.lines();
    let mut text = format!("{}\n", spaced(lines.next().unwrap_or_default()));
    // The margin of the ability that a deeper line would continue.
    let mut margin = None;
    for line in lines {
        let (indent, content) = (indent_of(line), line.trim());
        let deeper = margin.filter(|margin| indent > *margin).map(|margin| (indent - margin).max(2));
        let (more, content) = match (field_of(line, block), deeper) {
            _ if content.is_empty() => {
                text.push('\n');
                continue;
            }
            (_, deeper) if content.starts_with('#') => (deeper.unwrap_or(0), content.to_owned()),
            (Some(_), _) => {
                margin = None;
                (0, spaced(content))
            }
            (None, Some(deeper)) => (deeper, content.to_owned()),
            (None, None) => {
                margin = Some(indent);
                (0, printed(content))
            }
        };
        text += &format!("{:1$}{content}\n", "", 2 + more);
    }
    text
}

/// A heading or a field. Quotations and comments keep their spaces.
fn spaced(line: &str) -> String {
    if line.contains(['"', '#']) { line.trim().to_owned() } else { single_spaced(line) }
}

/// A line of abilities as the language prints it, if it is whole.
fn printed(line: &str) -> String {
    let comment = line.match_indices('#').map(|(at, _)| at).find(|at| !code_of(&line[..*at]).1);
    match (parse_term(line), comment) {
        (Ok(term), Some(at)) => format!("{term}  {}", &line[at..]),
        (Ok(term), None) => term.to_string(),
        (Err(_), _) => line.to_owned(),
    }
}

/// A block in its printed form, unless it has an error.
fn meaning(source: &str, keywords: &dyn KeywordSource) -> Option<String> {
    let file = ScriptFile::split("", source.to_owned());
    let [block] = file.blocks() else { return None };
    if block.kind != BlockKind::Card {
        return Some(print_keyword(&file.keywords().next()?.ok()?));
    }
    let compiled = file.compile_card(block, keywords);
    let is_sound = !compiled.diagnostics.iter().any(|fault| fault.is_error());
    is_sound.then(|| hotcast_script::print_card(&compiled.card))
}
