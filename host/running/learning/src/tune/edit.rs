//! Changing a profile's settings, and nothing else in its text.

use std::ops::Range;
use toml::de::{DeTable, DeValue};

/// The profile with these keys of a section set to these values, which are written as TOML.
pub fn with_settings(
    text: &str,
    name: &str,
    settings: &[(String, String)],
) -> Result<String, toml::de::Error> {
    let root = DeTable::parse(text)?;
    let section = root.get_ref().iter().find(|(key, _)| key.get_ref() == name).map(|(_, value)| value);
    let mut places = Vec::new();
    if let Some(DeValue::Table(table)) = section.map(|section| section.get_ref()) {
        find_values("", table, &mut places);
    }
    let (mut edits, mut added) = (Vec::new(), Vec::new());
    for (key, value) in settings {
        let is_bare = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        match places.iter().find(|(known, _)| known == key) {
            Some((_, span)) => edits.push((span.clone(), value.clone())),
            None if is_bare => added.push(format!("{key} = {value}")),
            None => added.push(format!("{} = {value}", toml::Value::from(key.as_str()))),
        }
    }
    if !added.is_empty() {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let lines =
            |prefix: &str| added.iter().map(|line| format!("{prefix}{line}{newline}")).collect::<String>();
        let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |at| from + at + 1);
        let after = |at: usize| if text[..at].ends_with('\n') { "" } else { newline };
        let (at, new) = match section.map(|section| (section.span().start, &text[section.span()])) {
            None => (text.len(), format!("{}{newline}[{name}]{newline}{}", after(text.len()), lines(""))),
            Some((start, written)) if written.starts_with('[') => {
                (line_end(start), format!("{}{}", after(line_end(start)), lines("")))
            }
            Some((start, written)) if written.starts_with('{') => {
                (start + 1, format!(" {}{}", added.join(", "), if places.is_empty() { " " } else { "," }))
            }
            // The table is only implied, by dotted keys.
            Some(_) => (0, lines(&format!("{name}."))),
        };
        edits.push((at..at, new));
    }
    edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    let mut text = text.to_owned();
    edits.into_iter().for_each(|(span, new)| text.replace_range(span, &new));
    Ok(text)
}

/// Lists where each value is, under its dotted key.
fn find_values(prefix: &str, table: &DeTable, places: &mut Vec<(String, Range<usize>)>) {
    for (key, value) in table {
        let key = format!("{prefix}{}", key.get_ref());
        match value.get_ref() {
            DeValue::Table(inner) => find_values(&format!("{key}."), inner, places),
            _ => places.push((key, value.span())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECTION: &str = "evaluator_settings";

    #[test]
    fn only_the_values_change_however_the_table_is_written() {
        let settings =
            [("a", "1.5"), ("b.c", "[2, 3]")].map(|(key, value)| (key.to_owned(), value.to_owned()));
        for (before, after) in [
            ("x = 1 # one", "x = 1 # one\n\n[@]\na = 1.5\n\"b.c\" = [2, 3]\n"),
            (
                "[@] # é\r\na = 9 # nine\r\n[seat]\r\n",
                "[@] # é\r\n\"b.c\" = [2, 3]\r\na = 1.5 # nine\r\n[seat]\r\n",
            ),
            ("[@]", "[@]\na = 1.5\n\"b.c\" = [2, 3]\n"),
            ("@ = { a = 9 }", "@ = { \"b.c\" = [2, 3], a = 1.5 }"),
            ("@ = {}", "@ = { a = 1.5, \"b.c\" = [2, 3] }"),
            ("x = 1\n@.b.c = [\n0,\n0]\n", "@.a = 1.5\nx = 1\n@.b.c = [2, 3]\n"),
            ("[@.b]\nc = 0\n", "@.a = 1.5\n[@.b]\nc = [2, 3]\n"),
        ] {
            let changed = with_settings(&before.replace('@', SECTION), SECTION, &settings).unwrap();
            assert_eq!(changed, after.replace('@', SECTION));
            assert!(changed.parse::<toml::Table>().is_ok(), "{changed}");
        }
    }
}
