//! The tags that PGN's export format asks of every game.

use super::lexer;

/// The seven tag roster in its order, but for the last, `Result`. Each has the value for "unknown".
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// The roster, then the game's other tags as they came, with `SetUp` before a `FEN`.
pub(super) fn for_export<'a>(tags: &'a [(String, String)], result: &'a str) -> Vec<(&'a str, &'a str)> {
    let mut others: Vec<(&str, &str)> = tags.iter().map(|(name, value)| (&**name, &**value)).collect();
    let mut all = Vec::new();
    for (name, unknown) in ROSTER.into_iter().chain([("Result", result)]) {
        let given = others.extract_if(.., |tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1);
        let given: Vec<_> = given.filter(|value| !value.is_empty()).collect();
        all.extend(given.is_empty().then_some((name, unknown)));
        let standard = |value| lexer::result(value).filter(|_| name == "Result").unwrap_or(value);
        all.extend(given.into_iter().map(|value| (name, standard(value))));
    }
    let is_fen = |(name, value): &(&str, &str)| name.eq_ignore_ascii_case("FEN") && !value.is_empty();
    if others.iter().any(is_fen) {
        others.retain(|(name, _)| !name.eq_ignore_ascii_case("SetUp"));
        others.iter_mut().filter(|tag| is_fen(tag)).for_each(|tag| tag.0 = "FEN");
        others.insert(others.iter().position(is_fen).unwrap_or(0), ("SetUp", "1"));
    }
    [all, others].concat()
}
