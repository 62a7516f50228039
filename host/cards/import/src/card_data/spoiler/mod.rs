//! Spoilers as people paste them: each card laid out as printed, or as labelled fields.

mod cost;
mod flavor;

use super::{CardData, PrintedCard, Rarity};
use cost::{cost, name_and_cost, with_braces};
use hotcast_model::Types;
use hotcast_script::{limits, type_named};
use hotcast_text::{Diagnostic, Severity};

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Name,
    Cost,
    Type,
    Size,
    Loyalty,
    Text,
    Rarity,
    /// Nothing that the rules look at.
    Other,
}

const LABELS: [(Field, &[&str]); 8] = [
    (Field::Name, &["name", "card name", "cardname"]),
    (Field::Cost, &["cost", "mana cost", "casting cost"]),
    (Field::Type, &["type", "types", "type line", "type & class"]),
    (Field::Size, &["p/t", "pt", "pow/tgh", "pow/tou", "power/toughness"]),
    (Field::Loyalty, &["loyalty", "starting loyalty"]),
    (Field::Text, &["text", "rules text", "card text", "oracle text"]),
    (Field::Rarity, &["rarity", "set/rarity"]),
    (
        Field::Other,
        &[
            "flavor",
            "flavor text",
            "flavour",
            "flavour text",
            "artist",
            "illus",
            "set",
            "card #",
            "card number",
            "color",
            "card color",
            "mana value",
            "converted mana cost",
        ],
    ),
];

fn labelled(line: &str) -> Option<(Field, &str)> {
    let (label, value) = line.split_once(':')?;
    let (field, _) = LABELS
        .iter()
        .find(|(_, labels)| labels.iter().any(|known| known.eq_ignore_ascii_case(label.trim())))?;
    Some((*field, value.trim()))
}

/// A line without the rarity in brackets at its end, and that rarity.
fn split_rarity(line: &str) -> (&str, Option<Rarity>) {
    let split =
        line.rfind(['(', '[']).and_then(|at| Some((line[..at].trim_end(), Rarity::read(&line[at..])?)));
    split.map_or((line, None), |(rest, rarity)| (rest, Some(rarity)))
}

/// The type line without a rarity after it, if it is one.
fn type_line(line: &str) -> Option<String> {
    let (line, _) = split_rarity(line);
    let (types, subtypes) =
        line.split_once(['—', '–']).or_else(|| line.split_once(" -")).unwrap_or((line, ""));
    let named: Types = types.split_whitespace().map(type_named).collect::<Option<_>>()?;
    let subtypes = subtypes.trim_start_matches('-').trim();
    let is_one = !(named - Types::SUPERTYPES).is_empty() && !subtypes.contains(['.', ':', ',']);
    is_one.then(|| {
        if subtypes.is_empty() { types.trim().to_owned() } else { format!("{} — {subtypes}", types.trim()) }
    })
}

fn size(text: &str) -> Option<(String, String)> {
    let (power, toughness) = text.trim_matches(['(', ')', '[', ']']).split_once('/')?;
    let is_half =
        |half: &str| !half.is_empty() && half.chars().all(|c| c.is_ascii_digit() || "*+-".contains(c));
    let (power, toughness) = (power.trim(), toughness.trim());
    (is_half(power) && is_half(toughness)).then(|| (power.to_owned(), toughness.to_owned()))
}

/// A card whose lines are still being read.
struct Draft<'a> {
    card: PrintedCard,
    /// Other readings of its first line, each with a longer name and a shorter cost than the one before.
    longer_names: Vec<(&'a str, String)>,
}

/// The card that these lines begin, and how many of them its heading takes.
fn heading<'a>(lines: &[(u32, &'a str)]) -> Option<(Draft<'a>, usize)> {
    let (line, first) = *lines.first()?;
    let named = |name: &str| PrintedCard { name: name.to_owned(), line, ..PrintedCard::default() };
    if let Some((field, name)) = labelled(first) {
        return (field == Field::Name).then(|| (Draft { card: named(name), longer_names: Vec::new() }, 1));
    }
    let own_line = lines.get(1).and_then(|(_, text)| cost(text));
    let length = if own_line.is_some() { 3 } else { 2 };
    let type_line = type_line(lines.get(length - 1)?.1)?;
    let (_, rarity) = split_rarity(lines[length - 1].1);
    // A land has no cost, so what looks like a bare one is the end of its name.
    let is_land = type_line.split(' ').any(|word| word.eq_ignore_ascii_case("land"));
    let mut readings = match own_line {
        Some(cost) => vec![(first, cost)],
        None if is_land && !first.contains('{') => Vec::new(),
        None => name_and_cost(first),
    };
    let (name, mana_cost) = if readings.is_empty() { (first, String::new()) } else { readings.remove(0) };
    Some((
        Draft { card: PrintedCard { mana_cost, type_line, rarity, ..named(name) }, longer_names: readings },
        length,
    ))
}

impl Draft<'_> {
    /// Settles the name and takes off the flavour text. `joins_costs` is that the file's other cards
    /// have no spaces in their costs.
    fn finish(self, joins_costs: bool, data: &mut CardData) -> PrintedCard {
        let Draft { mut card, longer_names } = self;
        for (name, cost) in longer_names {
            let has_idle_x = name.ends_with(" X")
                && !card.text.split(|c: char| !c.is_alphabetic()).any(|word| word == "X");
            if !(joins_costs || has_idle_x || card.text.contains(name)) {
                break;
            }
            (card.name, card.mana_cost) = (name.to_owned(), cost);
        }
        let lines: Vec<&str> = card.text.lines().collect();
        if let Some((start, sign)) = flavor::find(&lines, &card.name) {
            if sign == flavor::Sign::Prose {
                let message =
                    format!("{}: `{}` is read as flavour text, and left out", card.name, lines[start]);
                data.report(Severity::Note, card.line, message);
            }
            card.text = lines[..start].join("\n");
        }
        card
    }
}

fn filled_lines(text: &str) -> Vec<(u32, &str)> {
    let is_rule = |line: &str| line.chars().all(|c| "-=_*".contains(c));
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !is_rule(line) && !line.starts_with('#'))
        .collect()
}

/// Whether the text is a spoiler. A classic record has neither labels, braces nor a dash in its types,
/// and its cost has a line to itself.
pub(crate) fn is_spoiler(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(20_000)];
    let lines = filled_lines(start);
    // Only the classic format has these, and some of its other lines could pass for headings.
    if lines.iter().any(|(_, line)| ["no text", "no cost"].iter().any(|sign| line.eq_ignore_ascii_case(sign)))
    {
        return false;
    }
    (0..lines.len()).any(|index| match heading(&lines[index..]) {
        Some((_, 1)) => {
            lines[index..].iter().take(6).any(|(_, line)| matches!(labelled(line), Some((Field::Type, _))))
        }
        Some((Draft { card, .. }, 2)) => {
            card.type_line.contains('—') || (!card.mana_cost.is_empty() && cost(lines[index].1).is_none())
        }
        Some((Draft { card, .. }, _)) => card.type_line.contains('—') || lines[index + 1].1.contains('{'),
        None => false,
    })
}

pub fn read(text: &str, data: &mut CardData) -> Result<(), Diagnostic> {
    if let Some(message) = limits::too_many_lines(text) {
        return Err(Diagnostic::error(&data.path, 0, message));
    }
    let lines = filled_lines(text);
    let (mut index, mut cards, mut field) = (0, Vec::<Draft>::new(), Field::Text);
    while let Some((number, line)) = lines.get(index).copied() {
        if let Some((card, length)) = heading(&lines[index..]) {
            cards.push(card);
            (index, field) = (index + length, Field::Text);
            continue;
        }
        index += 1;
        match cards.last_mut() {
            Some(draft) => field = add_line(&mut draft.card, line, field),
            None => data.report(
                Severity::Warning,
                number,
                format!("`{line}` is not part of a card, and is left out"),
            ),
        }
    }
    let is_plain =
        |draft: &&Draft| draft.longer_names.is_empty() && draft.card.mana_cost.matches('{').count() > 1;
    let joins_costs = cards.iter().filter(is_plain).count()
        > cards.iter().filter(|draft| !draft.longer_names.is_empty()).count();
    for draft in cards {
        let card = draft.finish(joins_costs, data);
        let line = card.line;
        data.add(card).map_err(|limit| Diagnostic::error(&data.path, line, limit.to_string()))?;
    }
    if data.cards.is_empty() {
        let message = "this is not card data: a spoiler gives each card's name and cost, then its type line, then its text";
        return Err(Diagnostic::error(&data.path, 0, message));
    }
    Ok(())
}

/// Adds a line after the heading, which goes on with the field `open` unless it shows otherwise.
fn add_line(card: &mut PrintedCard, line: &str, open: Field) -> Field {
    let is_loyalty = card.type_line.to_lowercase().contains("planeswalker")
        && line.trim_matches(['(', ')', '[', ']']).parse::<u32>().is_ok();
    let (field, value) = match labelled(line) {
        Some(labelled) => labelled,
        None if size(line).is_some() => (Field::Size, line),
        None if is_loyalty => (Field::Loyalty, line),
        None if let Some(rarity) = Rarity::read(line) => {
            card.rarity = Some(rarity);
            return open;
        }
        None if line.starts_with("Illus.") => return open,
        None => (if open == Field::Other { open } else { Field::Text }, line),
    };
    match field {
        Field::Rarity if value.is_empty() => return Field::Other,
        _ if value.is_empty() || (field != Field::Text && value.eq_ignore_ascii_case("n/a")) => {}
        Field::Cost => card.mana_cost = cost(value).unwrap_or(value.to_owned()),
        Field::Type => {
            card.type_line = type_line(value).unwrap_or(value.to_owned());
            card.rarity = card.rarity.or(split_rarity(value).1);
        }
        Field::Rarity => {
            // The set's name may come first.
            let mut endings = value.match_indices([' ', '-', '/']).map(|(at, _)| &value[at + 1..]);
            card.rarity = Rarity::read(value).or_else(|| endings.find_map(Rarity::read));
            return Field::Other;
        }
        // A second size belongs to a card whose heading wasn't recognised, and must not pass unseen.
        Field::Size if card.power.is_empty() => {
            (card.power, card.toughness) = size(value).unwrap_or((value.to_owned(), String::new()))
        }
        Field::Loyalty if card.loyalty.is_empty() => {
            card.loyalty = value.trim_matches(['(', ')', '[', ']']).to_owned()
        }
        Field::Name | Field::Other => {}
        Field::Text | Field::Size | Field::Loyalty => {
            card.text += if card.text.is_empty() { "" } else { "\n" };
            card.text += &with_braces(value);
        }
    }
    field
}
