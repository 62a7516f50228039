//! A card's `text` lines: rules text, which is read each time that the card is compiled.

use hotcast_model::Face;
use hotcast_model::syntax::{KeywordSource, Position};
use hotcast_reader::{plain_lines, read_text};

/// Whether a script has such a line, and so may mean something else after any definition has changed.
pub fn has_text_lines(script: &str) -> bool {
    script
        .lines()
        .any(|line| super::file::first_word(line).0.trim_end_matches(':').eq_ignore_ascii_case("text"))
}

/// Puts what the lines say before the face's other abilities, and gives a to-do for each that isn't understood.
pub(super) fn read_into(
    face: &mut Face,
    lines: &[(Position, &str)],
    keywords: &dyn KeywordSource,
) -> Vec<(Position, String)> {
    let Some((first, _)) = lines.first() else { return Vec::new() };
    let scripted = std::mem::take(&mut face.abilities);
    let text: Vec<&str> = lines.iter().map(|(_, line)| *line).collect();
    let reading = read_text(face, &text.join("\n"), keywords);
    face.abilities = [reading.abilities, scripted].concat();
    if let Some(colors) = reading.colors.filter(|colors| *colors != face.colors()) {
        face.color_indicator = Some(colors);
    }
    let place = |unread: &str| {
        let begins_it = |line: &str| plain_lines(line).first().is_some_and(|line| unread.starts_with(line));
        lines.iter().find(|(_, line)| begins_it(line)).map_or(*first, |(at, _)| *at)
    };
    reading.unread.iter().map(|unread| (place(&unread.line), unread.to_string())).collect()
}
