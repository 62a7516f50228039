//! Mana costs as people type them, and where a name ends and its cost begins.

use hotcast_model::ManaCost;

/// More words than any cost has.
const MAX_COST_WORDS: usize = 30;

/// `{1}{G}`, `1G`, `2 W W` or `(W/U)`, as symbols in braces. No word of a name passes for one.
pub fn cost(text: &str) -> Option<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_braced = text.contains('{');
    let is_cost = words.iter().all(|word| is_symbols(word) && word.contains('{') == is_braced)
        && (is_braced || words.len() == 1 || is_one_spaced_cost(&words));
    let cost: ManaCost = text.replace('(', "{").replace(')', "}").parse().ok().filter(|_| is_cost)?;
    Some(cost.to_string())
}

/// Whether all that is outside brackets is a capital letter or digit of mana.
fn is_symbols(word: &str) -> bool {
    let mut outside = word.split([')', '}']).flat_map(|part| part.split(['(', '{']).next());
    outside.all(|part| part.chars().all(|c| c.is_ascii_digit() || "WUBRGCXS".contains(c)))
}

/// Whether bare words are in a cost's order: any X, one number, then colours, one a word or all in one.
fn is_one_spaced_cost(words: &[&str]) -> bool {
    let words = &words[words.iter().take_while(|word| **word == "X").count()..];
    let has_number = words.first().is_some_and(|word| word.parse::<u32>().is_ok());
    let colors = &words[usize::from(has_number)..];
    let is_colors = |word: &&str| !word.starts_with(|c: char| c.is_ascii_digit() || c == 'X');
    colors.iter().all(is_colors)
        && (colors.len() == 1 || colors.iter().all(|word| word.len() == 1 || word.starts_with('(')))
}

/// The ways to read a line as a name and a cost, the longest cost first. There are several only if a bare
/// cost begins with `X` or a number, as the end of a name might. A tab or a wide space settles it.
pub fn name_and_cost(line: &str) -> Vec<(&str, String)> {
    let split =
        |at: usize| Some((line[..at].trim_end_matches([' ', '\t', ',', '-', '—']), cost(line[at..].trim())?));
    if let Some(only) = line.find('\t').or(line.find("  ")).and_then(split) {
        return vec![only];
    }
    let mut spaces: Vec<usize> =
        line.rmatch_indices([' ', '\t']).map(|(at, _)| at).take(MAX_COST_WORDS).collect();
    spaces.reverse();
    let mut readings = Vec::new();
    for (at, reading) in spaces.into_iter().filter_map(|at| Some((at, split(at)?))) {
        readings.push(reading);
        let first = line[at..].split_whitespace().next().unwrap_or_default();
        if first != "X" && first.parse::<u32>().is_err() {
            break;
        }
    }
    readings
}

/// Puts the braces back on symbols typed without them: in a cost before a colon, and after "Add".
pub fn with_braces(line: &str) -> String {
    let symbols = |word: &str| if matches!(word, "T" | "Tap") { Some("{T}".to_owned()) } else { cost(word) };
    let (head, body) = match line.split_once(": ") {
        Some((head, body)) if head != "0" => (Some(head), body),
        _ => (None, line),
    };
    let is_keyword = !body.ends_with('.');
    let mut after_add = false;
    let words = body.split(' ').map(|word| {
        let bare = word.trim_end_matches(['.', ',']);
        let is_colored = bare.contains(['W', 'U', 'B', 'R', 'G', 'C']);
        let braced = cost(bare).filter(|_| is_colored && (after_add || is_keyword));
        after_add = word.eq_ignore_ascii_case("add") || (after_add && (braced.is_some() || word == "or"));
        braced.map_or(word.to_owned(), |braced| braced + &word[bare.len()..])
    });
    let body = words.collect::<Vec<_>>().join(" ");
    let Some(head) = head else { return body };
    let parts: Vec<String> = head.split(", ").map(|part| symbols(part).unwrap_or(part.to_owned())).collect();
    format!("{}: {body}", parts.join(", "))
}
