//! Finding the words that a set introduces, to leave a stub for each.
//!
//! An unread line suggests a few headings. One is kept only if the reader, given a definition with that
//! heading and no real meaning, gets further than it did.

use hotcast_import::card_data::PrintedCard;
use hotcast_model::Face;
use hotcast_model::syntax::{DefinitionKind, KeywordSource};
use hotcast_reader::{Unread, plain_lines, read_text};
use hotcast_script::{KeywordTable, parse_keywords};
use std::collections::BTreeMap;

/// A line may have a second new word behind its first, and a third.
const ROUNDS: usize = 3;
/// How many of the faces that suggest a word its headings are tried on.
const MOST_TRIED: usize = 20;
const MOST_WORDS_IN_A_NAME: usize = 3;
/// Words of ordinary sentences. Where reading stops at one, it is the sentence that is new.
const ORDINARY_WORDS: &str = "\
    a add after all also an and another any as at attach before cast change choose copy counter create deal destroy \
    discard do double draw during each end exchange exile flip for gain if in instead it look lose may move of on only \
    or otherwise pay play prevent put remove repeat return reveal roll sacrifice search shuffle skip switch take tap \
    target that the then they this to transform turn unless untap until up when whenever where while with you";

/// A definition that is still to be written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stub {
    kind: &'static str,
    pub name: String,
    parameters: &'static str,
    says: Option<String>,
    pub reminder: Option<String>,
}

/// The text of a face that has unread lines.
struct Text<'a> {
    face: Face,
    text: &'a str,
    unread: Vec<Unread>,
}

impl Stub {
    /// Its first line, as in `action kindle(n)`.
    pub fn heading(&self) -> String {
        format!("{} {}{}", self.kind, self.name, self.parameters)
    }

    pub fn script(&self) -> String {
        let advice = match self.kind {
            "ability_word" => "If it is only a label, delete this line.",
            _ => "The text has no reminder of what it means.",
        };
        self.with_body(&format!("todo {}", self.reminder.as_deref().unwrap_or(advice)))
    }

    fn with_body(&self, body: &str) -> String {
        let says = self.says.iter().map(|says| format!("  says \"{says}\"\n")).collect::<String>();
        format!("{}\n{says}  {body}\n", self.heading())
    }

    /// "Enchant player" is a known keyword with something new after it.
    fn extends_a_keyword(&self, words: &KeywordTable) -> bool {
        let first = self.name.split_once('_').filter(|_| self.kind == "keyword").map(|(first, _)| first);
        first.is_some_and(|first| {
            words.contains_key(first) || Stub { name: first.to_owned(), ..self.clone() }.stand_in().is_none()
        })
    }

    /// A definition with its heading, unless that can't be one.
    fn stand_in(&self) -> Option<KeywordTable> {
        let body = match self.kind {
            "keyword" => "vigilance",
            "action" => "gain_life(you, 1)",
            "token" => "artifact",
            _ => "",
        };
        parse_keywords(&self.with_body(body)).ok()
    }
}

/// The stubs, and the known words together with a stand-in for each stub.
pub(crate) fn find(cards: &[&PrintedCard], known: &dyn KeywordSource) -> (Vec<Stub>, KeywordTable) {
    let definitions = DefinitionKind::ALL.into_iter().flat_map(|kind| known.definitions(kind));
    let mut words: KeywordTable = definitions.map(|it| (it.key(), it.clone())).collect();
    let mut texts: Vec<Text> = cards.iter().flat_map(|card| texts_of(card, known)).collect();
    let mut stubs = Vec::new();
    for _ in 0..ROUNDS {
        texts.iter_mut().for_each(|it| it.unread = read_text(&it.face, it.text, &words).unread);
        texts.retain(|text| !text.unread.is_empty());
        let found = stubs.len();
        for suggestion in suggestions(&texts).into_values() {
            if let Some((stub, stand_in)) = suggestion.best(&mut words) {
                words.extend(stand_in);
                stubs.push(stub);
            }
        }
        if stubs.len() == found {
            break;
        }
    }
    stubs.sort();
    (stubs, words)
}

fn texts_of<'a>(printed: &'a PrintedCard, known: &dyn KeywordSource) -> Vec<Text<'a>> {
    let card = printed.compile(known);
    let faces = card.faces().map(|face| Face { abilities: Vec::new(), ..face.clone() });
    faces
        .zip(printed.each_face())
        .map(|(face, it)| Text { face, text: &it.text, unread: Vec::new() })
        .collect()
}

/// The headings that begin with one word, and the faces that suggest them.
#[derive(Default)]
struct Suggestion<'t> {
    stubs: Vec<Stub>,
    texts: Vec<&'t Text<'t>>,
}

fn suggestions<'t>(texts: &'t [Text<'t>]) -> BTreeMap<(&'static str, String), Suggestion<'t>> {
    let mut suggestions: BTreeMap<_, Suggestion> = BTreeMap::new();
    for text in texts {
        for stub in text.unread.iter().flat_map(|unread| suggested_by(unread, text.text)) {
            let first = stub.name.split('_').next().filter(|_| stub.kind == "action").unwrap_or(&stub.name);
            let Suggestion { stubs, texts } = suggestions.entry((stub.kind, first.to_owned())).or_default();
            match stubs.iter_mut().find(|known| known.heading() == stub.heading()) {
                Some(known) => known.reminder = known.reminder.take().or(stub.reminder),
                None => stubs.push(stub),
            }
            if texts.len() < MOST_TRIED && texts.last().is_none_or(|last| !std::ptr::eq(*last, text)) {
                texts.push(text);
            }
        }
    }
    suggestions
}

impl Suggestion<'_> {
    /// The heading that gets the most lines read. With a reminder to vouch for it, getting further will do.
    fn best(self, words: &mut KeywordTable) -> Option<(Stub, KeywordTable)> {
        let before: Vec<_> = self.texts.iter().map(|it| read_text(&it.face, it.text, words).unread).collect();
        let tried = self.stubs.into_iter().rev().filter_map(|stub| {
            let is_new = |new: &KeywordTable| new.keys().all(|key| !words.contains_key(key));
            let stand_in = stub.stand_in().filter(is_new).filter(|_| !stub.extends_a_keyword(words))?;
            words.extend(stand_in.clone());
            let (mut read, mut further) = (0, 0);
            for (text, before) in self.texts.iter().zip(&before) {
                let after = read_text(&text.face, text.text, words).unread;
                read += before.len().saturating_sub(after.len());
                let gain =
                    |new: &Unread| before.iter().any(|old| old.line == new.line && old.offset < new.offset);
                further += after.iter().filter(|new| gain(new)).count();
            }
            stand_in.keys().for_each(|key| drop(words.remove(key)));
            let is_vouched_for = further > 0 && stub.reminder.is_some() && stub.kind != "ability_word";
            (read > 0 || is_vouched_for).then_some(((read, further), stub, stand_in))
        });
        tried.max_by_key(|(score, ..)| *score).map(|(_, stub, stand_in)| (stub, stand_in))
    }
}

/// The likelier headings come first.
fn suggested_by(unread: &Unread, text: &str) -> Vec<Stub> {
    let (line, reminder) = (&*unread.line, reminder_of(&unread.line, text));
    let stub = |kind, words: &[&str], parameters, says: Option<String>| {
        let name = words.join("_").replace('-', "_");
        let name = if kind == "token" { name } else { name.to_lowercase() };
        Stub { kind, name, parameters, says, reminder: reminder.clone() }
    };
    let mut stubs = Vec::new();
    for part in line.split(", ").take(if line.ends_with('.') { 1 } else { usize::MAX }) {
        let (name, rest) = leading_words(part);
        let (has_number, after) =
            (rest.starts_with(char::is_numeric), rest.trim_start_matches(char::is_numeric));
        match (has_number, after.trim_start().starts_with(['{', '—'])) {
            _ if name.is_empty() => {}
            (false, true) if part.contains(" — ") => stubs.push(stub("ability_word", &name, "", None)),
            (false, true) => stubs.push(stub("keyword", &name, "(cost)", None)),
            (true, true) => stubs.push(stub("keyword", &name, "(n, cost)", None)),
            (true, false) if after.is_empty() => stubs.push(stub("keyword", &name, "(n)", None)),
            (false, false) if after.is_empty() => stubs.push(stub("keyword", &name, "", None)),
            _ => {}
        }
    }
    for (at, _) in line.match_indices(" token") {
        let words =
            line[..at].rsplit(' ').take_while(|word| word.starts_with(char::is_uppercase) && *word != "X");
        let mut name: Vec<&str> = words.take(MOST_WORDS_IN_A_NAME).collect();
        name.reverse();
        stubs.extend((!name.is_empty()).then(|| stub("token", &name, "", None)));
    }
    let explained = reminder.iter().filter_map(|it| Some(leading_words(it.strip_prefix("To ")?).0));
    let (mut stopped_at, _) = leading_words(&line[unread.offset..]);
    stopped_at.truncate(match stopped_at.first() {
        Some(first) if is_ordinary(first) => 0,
        _ if reminder.is_some() => MOST_WORDS_IN_A_NAME,
        _ => 1,
    });
    for phrase in explained.chain([stopped_at]).filter(|_| line.contains('.')) {
        for length in 1..=phrase.len() {
            let verb = plain_verb(phrase[0]);
            let name = [&[verb.as_str()], &phrase[1..length]].concat();
            let rest: String = name[1..].iter().map(|word| format!(" {word}")).collect();
            let does = format!("{verb}{}{rest}", if takes_es(&verb) { "es" } else { "s" });
            let forms = [
                ("", format!("{verb}{rest}")),
                ("(n)", format!("{verb}{rest} {{n}}")),
                ("(who: subject)", format!("{{who}} {does}")),
                ("(who: subject, n)", format!("{{who}} {does} {{n}}")),
                ("(what: object)", format!("{verb}{rest} {{what}}")),
            ];
            stubs.extend(forms.map(|(parameters, says)| stub("action", &name, parameters, Some(says))));
        }
    }
    stubs
}

/// The few words that a text begins with, up to a number or a mark, and what follows them.
fn leading_words(text: &str) -> (Vec<&str>, &str) {
    let (mut words, mut rest) = (Vec::new(), text.trim_start());
    while words.len() < MOST_WORDS_IN_A_NAME {
        let end = rest.find(|c: char| !c.is_ascii_alphabetic() && c != '-').unwrap_or(rest.len());
        if !rest.starts_with(|c: char| c.is_ascii_alphabetic()) || &rest[..end] == "X" {
            break;
        }
        words.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    (words, rest)
}

fn is_ordinary(word: &str) -> bool {
    ORDINARY_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word) || known == plain_verb(word))
}

fn takes_es(verb: &str) -> bool {
    ["ss", "sh", "ch", "x"].iter().any(|ending| verb.ends_with(ending))
}

fn plain_verb(word: &str) -> String {
    let word = word.to_lowercase();
    let without_es = word.strip_suffix("es").filter(|stem| takes_es(stem));
    without_es.or(word.strip_suffix('s').filter(|_| !takes_es(&word))).unwrap_or(&word).to_owned()
}

/// What stands in brackets on the printed line that `line` was made from.
fn reminder_of(line: &str, text: &str) -> Option<String> {
    let is_in_it = |printed: &&str| plain_lines(printed).first().is_some_and(|plain| line.contains(plain));
    text.split(['\n', '\r']).filter(is_in_it).find_map(|printed| {
        let (reminder, _) = printed.split_once('(')?.1.rsplit_once(')')?;
        Some(hotcast_text::single_spaced(&reminder.replace(char::is_control, " ")))
    })
}
