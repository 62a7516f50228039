//! Telling the flavour text at the end of a pasted card from its rules.
//!
//! A line of rules that was taken for flavour would make a wrong card playable, so whatever is in doubt
//! stays, and is then a line that wasn't understood.

use hotcast_model::{Symbol, subtypes};

/// Flavour text is never longer.
const MAX_LINES: usize = 6;
const QUOTES: [char; 3] = ['"', '“', '”'];

/// How a story's sentence may begin, and an instruction never does.
const NARRATIVE_OPENERS: &str = "a an even every few he her his i in it its like long many most my no \
    none not nothing one only our she some that the their there these they those we what where who";
/// Words of the rules, of which flavour text has few. A plural or a possessive counts too.
const RULES_WORDS: &str = "ability abilities artifact attack battlefield block card cast combat control \
    controller copy cost counter creature damage deck discard draw enchantment enter exile game graveyard \
    instant land library life mana opponent owner permanent planeswalker player sacrifice sorcery spell \
    tap tapped target token toughness turn untap upkeep";
/// Words that rules can't do without, but that a quotation may well have.
const COMMON_RULES_WORDS: &str = "black blue can't colorless each gain get green has have may red rule this \
    whenever white you your";

/// What marks a passage as flavour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// Quotation marks, italics, or the name of a speaker.
    Marked,
    /// Only that it tells a story, with no word of the rules.
    Prose,
}

/// Where the flavour text begins among the lines of a card called `name`.
pub fn find(lines: &[&str], name: &str) -> Option<(usize, Sign)> {
    // What follows "gains" or "choose one —" is rules, in quotes or not.
    let is_free = |start: &usize| *start == 0 || !lines[start - 1].ends_with([':', '—', ',']);
    (lines.len().saturating_sub(MAX_LINES)..lines.len())
        .filter(is_free)
        .find_map(|start| Some((start, sign(&lines[start..], name)?)))
}

fn sign(lines: &[&str], name: &str) -> Option<Sign> {
    let is_italic = lines.iter().all(|line| without_italics(line) != *line);
    let lines: Vec<&str> = lines.iter().map(|line| without_italics(line)).collect();
    let passage = lines.join("\n");
    let speech = without_speaker(&passage);
    let is_sentence = speech.trim_end_matches(QUOTES).ends_with(['.', '!', '?', '…']);
    if !is_sentence || speech.contains(|c: char| c.is_ascii_digit() || "{•".contains(c)) {
        return None;
    }
    let is_quoted = is_one_quotation(speech) || speech.lines().all(is_one_quotation);
    let has_speaker = speech.len() < passage.len();
    // A spreadsheet puts quotes around rules too.
    let may_be_rules = has_word(speech, RULES_WORDS) && !opens_a_story(speech);
    if is_quoted && has_speaker || (is_quoted || is_italic) && !may_be_rules {
        return Some(Sign::Marked);
    }
    let is_prose = |line: &str| {
        opens_a_story(line)
            && line.ends_with(['.', '!', '?', '…'])
            && !line.contains([':', '—', '('])
            && !line.contains(name.split(',').next().unwrap_or(name))
            && !has_word(line, RULES_WORDS)
            && !has_word(line, COMMON_RULES_WORDS)
            && !names_a_subtype(line)
    };
    speech.lines().all(is_prose).then_some(Sign::Prose)
}

fn without_italics(line: &str) -> &str {
    let inside = |(open, close): (&str, &str)| line.strip_prefix(open)?.strip_suffix(close);
    [("*", "*"), ("_", "_"), ("<i>", "</i>"), ("<em>", "</em>"), ("[i]", "[/i]")]
        .into_iter()
        .find_map(inside)
        .map_or(line, str::trim)
}

/// Takes off `—Speaker`, from a line of its own or after the closing quotation mark.
fn without_speaker(passage: &str) -> &str {
    const DASHES: [char; 5] = ['—', '–', '―', '-', '~'];
    let is_speaker = |rest: &str| {
        let speaker =
            rest.trim_start().strip_prefix(DASHES).map(|rest| rest.trim_start_matches(DASHES).trim());
        speaker.is_some_and(|speaker| {
            !speaker.is_empty() && !speaker.contains([':', '\n', '{']) && !speaker.ends_with('.')
        })
    };
    let ends = passage.rmatch_indices(['\n', '"', '”']).map(|(at, end)| at + end.len());
    ends.into_iter().find(|end| is_speaker(&passage[*end..])).map_or(passage, |end| passage[..end].trim_end())
}

fn is_one_quotation(text: &str) -> bool {
    let inside = text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
    inside.is_some_and(|inside| !inside.contains('\n') || !inside.contains(QUOTES))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words =
        text.split(|c: char| !c.is_alphabetic() && c != '\'' && c != '’').filter(|word| !word.is_empty());
    words.map(|word| word.to_lowercase().replace('’', "'"))
}

fn is_among(word: &str, list: &str) -> bool {
    let stems = [Some(word), word.strip_suffix('s'), word.split('\'').next()];
    list.split_whitespace().any(|listed| stems.contains(&Some(listed)))
}

fn has_word(text: &str, list: &str) -> bool {
    words(text).any(|word| is_among(&word, list))
}

fn opens_a_story(text: &str) -> bool {
    words(text).next().is_some_and(|word| {
        NARRATIVE_OPENERS.split_whitespace().any(|opener| Some(opener) == word.split('\'').next())
    })
}

/// Rules write a subtype with a capital, and stories don't.
fn names_a_subtype(text: &str) -> bool {
    const PLURALS: [(&str, &str); 5] = [("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y")];
    let capitalised =
        text.split(|c: char| !c.is_alphabetic()).filter(|word| word.starts_with(char::is_uppercase));
    let mut singulars = capitalised.flat_map(|word| {
        PLURALS.iter().filter_map(move |(plural, end)| Some(word.strip_suffix(plural)?.to_owned() + end))
    });
    singulars.any(|word| subtypes::known_name(Symbol::of(&word)).is_some())
}
