//! Finding the word that was meant.

/// The candidate nearest to `word`, if one is near enough to be a slip of the keys.
pub fn closest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let allowed = (length / 3).clamp(1, 4);
    let own = letters(&word);
    candidates
        .into_iter()
        // Each letter that the candidate lacks takes an edit, which is far quicker to see.
        .filter(|candidate| (own & !letters(candidate.as_ref())).count_ones() as usize <= allowed)
        .filter(|candidate| candidate.as_ref().chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.as_ref().to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// A bit for each letter of the English alphabet that the text has.
fn letters(text: &str) -> u32 {
    text.bytes()
        .filter(u8::is_ascii_alphabetic)
        .fold(0, |all, letter| all | 1 << (letter.to_ascii_lowercase() - b'a'))
}

/// "; did you mean `x`?" to end a message with, or nothing if no candidate is near.
pub fn did_you_mean<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> String {
    closest(word, candidates)
        .map_or_else(String::new, |meant| format!("; did you mean `{}`?", meant.as_ref()))
}
