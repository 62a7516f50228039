//! The text line: rules text in the wording of 2010, with every ability run into one line.

use super::context::{Context, Piece, Translated, after};
use super::{forms, notation};
use hotcast_model::{Ability, Types};

/// The format's own habits. The rules-text reader knows the wording that was printed on cards.
const REWORDED: [(&str, &str); 7] = [
    ("target creature or player", "any target"),
    (" - ", " — "),
    ("CARDNAME", "this card"),
    (",tap:", ", tap:"),
    ("At end of turn,", "At the beginning of the end step,"),
    ("non-land", "nonland"),
    ("non-artifact", "nonartifact"),
];

/// The words after which bare letters and numbers are mana.
const BEFORE_MANA: [&str; 5] = ["pay", "pays", "add", "adds", "costs"];

/// The sentence as it would be printed today, as far as words and mana symbols go.
fn modernised(sentence: &str) -> String {
    let sentence = REWORDED.iter().fold(sentence.to_owned(), |text, (old, new)| text.replace(old, new));
    sentence.split('"').map(with_braces).collect::<Vec<_>>().join("\"")
}

/// Puts braces on the mana in a cost before a colon, after "pay" or "add", and after a keyword.
fn with_braces(text: &str) -> String {
    let words: Vec<&str> = text.split(' ').collect();
    let is_short = words.len() <= 8 && !text.contains([':', '+']);
    let mut in_cost = text.contains(':');
    let (mut out, mut in_mana, mut adding) = (String::new(), false, false);
    for (index, word) in words.iter().enumerate() {
        let bare = word.trim_end_matches([',', '.', ':']);
        let previous = index.checked_sub(1).map_or("", |previous| words[previous]).to_lowercase();
        let is_quantity = words.get(index + 1).is_some_and(|next| bare == *word && is_noun(next));
        let follows_keyword =
            is_short && index > 0 && (previous.ends_with("cycling") || takes_cost(&previous));
        let starts_cost = in_cost && (index == 0 || previous.ends_with(',') || previous == "—");
        adding = previous.starts_with("add") || (adding && (in_mana || previous == "or"));
        let may_be_mana =
            in_mana || adding || starts_cost || follows_keyword || BEFORE_MANA.contains(&&*previous);
        let is_symbols =
            !bare.is_empty() && (bare.eq_ignore_ascii_case("tap") || !bare.contains(char::is_lowercase));
        let symbols = if adding { notation::added_mana(bare) } else { notation::activation_cost(bare) };
        let is_tap_verb = bare.eq_ignore_ascii_case("tap") && (bare == *word || !in_cost);
        let symbols = symbols.ok().filter(|_| may_be_mana && is_symbols && !is_quantity && !is_tap_verb);
        let joins = in_mana && symbols.is_some();
        out.push_str(match &symbols {
            Some(tap) if joins && tap == "{T}" => ", ",
            _ if joins || index == 0 => "",
            _ => " ",
        });
        out.push_str(symbols.as_deref().unwrap_or(bare));
        out.push_str(&word[bare.len()..]);
        in_mana = symbols.is_some() && bare == *word;
        in_cost &= !word.ends_with(':');
    }
    out
}

fn is_noun(word: &str) -> bool {
    ["life", "mana"].contains(&word.trim_end_matches([',', '.', ':']))
}

fn takes_cost(keyword: &str) -> bool {
    const KEYWORDS: &str =
        "equip echo upkeep morph flashback kicker multikicker buyback evoke transmute unearth";
    KEYWORDS.split(' ').any(|known| known == keyword)
}

fn read(text: &str, context: &Context) -> Translated<Vec<Piece>> {
    let reading = hotcast_reader::read_text(context.face, text, context.keywords);
    let pieces = reading.abilities.into_iter().map(Piece::Ability).chain(reading.colors.map(Piece::Color));
    reading.unread.first().map_or_else(|| Ok(pieces.collect()), |unread| Err(unread.to_string().into()))
}

/// A keyword line in none of the format's forms: a sentence, or a later keyword such as `Evoke:2 R`.
pub fn read_keyword_line(line: &str, context: &Context) -> Option<Vec<Piece>> {
    let with_cost =
        line.split_once(':').and_then(|(name, cost)| Some((name, notation::mana_cost(cost).ok()?)));
    let guesses = [
        with_cost.map(|(name, cost)| format!("{name} {cost}")),
        Some(modernised(line)),
        Some(line.replacen(':', " ", 1)),
    ];
    guesses.iter().flatten().find_map(|text| read(text, context).ok().filter(|pieces| !pieces.is_empty()))
}

/// The sentences, without reminder text. A full stop inside quotation marks ends none but the last.
fn sentences(text: &str) -> Vec<String> {
    let (mut sentences, mut current) = (Vec::new(), String::new());
    let (mut depth, mut quoted) = (0_u32, false);
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '(' if text.contains(')') => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ if depth > 0 => continue,
            _ => current.push(c),
        }
        quoted ^= c == '"';
        let ends = current.ends_with('.') || current.ends_with(".\"") || (c == ')' && depth == 0);
        if ends && !quoted && chars.peek() == Some(&' ') {
            sentences.push(std::mem::take(&mut current));
        }
    }
    sentences.push(if depth > 0 { format!("{current}(") } else { current });
    sentences
        .iter()
        .map(|sentence| sentence.trim().to_owned())
        .filter(|sentence| sentence.len() > 1)
        .collect()
}

/// Whether the sentence only says again what a keyword line says.
fn repeats(sentence: &str, lines: &[&str], pieces: &[Piece], context: &Context) -> bool {
    let lower_case = sentence.trim_end_matches('.').to_lowercase();
    let mut fields = lines.iter().flat_map(|line| line.split(':').skip(2).chain([*line]));
    if fields.any(|field| field.trim_end_matches('.').eq_ignore_ascii_case(&lower_case)) {
        return true;
    }
    // `spDestroyTgt` has no description of its own, so its records use the text line.
    if let Some(destroy) = lines.iter().find_map(|line| after("spDestroyTgt:", line)).map(str::to_lowercase) {
        let targets: Vec<&str> = destroy.split([':', ',', '.', '+']).collect();
        let described = |words: &str| {
            let mut words = words.split([' ', ',']).filter(|word| !matches!(*word, "" | "or"));
            words.all(|word| targets.contains(&word.replace("non-", "non").as_str()))
        };
        let no_regeneration = lower_case == "it can't be regenerated" && targets.contains(&"noregen");
        if no_regeneration || lower_case.strip_prefix("destroy target ").is_some_and(described) {
            return true;
        }
    }
    forms::known_form(sentence, context).is_some_and(|piece| piece.is_ok_and(|piece| pieces.contains(&piece)))
}

/// The abilities that the text describes. Those that keyword `lines` script as well may be among them.
pub fn read_text_line(
    text: &str,
    lines: &[&str],
    pieces: &[Piece],
    context: &Context,
) -> Translated<Vec<Piece>> {
    let lower_case = text.to_lowercase();
    if lower_case.trim_end_matches('.') == "no text" {
        return Ok(Vec::new());
    }
    if lower_case.contains("(note") || lower_case.contains("not implemented") {
        return Err("its note says that the record isn't the whole card".to_owned().into());
    }
    let all = sentences(&text.replace("\\r\\n", " "));
    let limit = after("Play", text).or(after("Activate", text)).map(|rest| rest.trim_end_matches('.'));
    let is_limit = matches!(limit, Some(" this ability only once each turn" | " only once each turn"));
    let activated = pieces.iter().filter(|piece| matches!(piece, Piece::Ability(Ability::Activated(_))));
    if is_limit && activated.count() == 1 {
        return Ok(vec![Piece::OnceEachTurn]);
    }
    let is_new = |sentence: &&String| !repeats(sentence, lines, pieces, context);
    let new: Vec<&String> = all.iter().filter(is_new).collect();
    // A sentence such as "Its controller loses 2 life" needs the one that it follows.
    read_sentences(&new, context)
        .or_else(|fault| read_sentences(&Vec::from_iter(&all), context).map_err(|_| fault))
}

/// A sentence that is an ability by itself begins one; any other continues the one before.
fn read_sentences(sentences: &[&String], context: &Context) -> Translated<Vec<Piece>> {
    const TRIGGER_WORDS: [&str; 3] = ["When", "At the beginning", "Landfall"];
    let is_spell = context.face.types.intersects(Types::INSTANT | Types::SORCERY);
    let mut paragraphs: Vec<String> = Vec::new();
    let mut is_open = false;
    for sentence in sentences.iter().map(|sentence| modernised(sentence)) {
        let is_ability = match read(&sentence, context) {
            Ok(pieces) => !matches!(pieces[..], [Piece::Ability(Ability::Spell(_))]),
            Err(_) => !is_spell && TRIGGER_WORDS.iter().any(|start| sentence.starts_with(start)),
        };
        match paragraphs.last_mut() {
            Some(last) if is_open && !is_ability => *last = format!("{last} {sentence}"),
            _ => paragraphs.push(sentence),
        }
        // A spell's effects go on from one another, not from a keyword or a cost.
        is_open = !(is_spell && is_ability);
    }
    read(&paragraphs.join("\n"), context)
}
