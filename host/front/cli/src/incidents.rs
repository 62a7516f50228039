//! Showing a game that failed: its backtrace, and the command that plays it again.

use crate::output::plain;
use crate::session::Session;
use hotcast_matches::Blame;
use std::path::Path;

/// The lines under a failed game's own.
pub fn details(blame: &Blame, command: Option<&str>) -> Vec<String> {
    let frames = blame.backtrace.iter().map(|frame| format!("    in {}", plain(frame)));
    frames.chain(command.map(|command| format!("  {command}"))).collect()
}

/// A command that loads what this one did, as a shell takes it.
pub fn command<'a>(session: &Session, words: impl IntoIterator<Item = &'a str>) -> String {
    let loading = session.globals.for_child().into_iter().map(|flag| quoted(&flag.to_string_lossy()));
    let words = ["hotcast"].into_iter().chain(words).map(quoted).chain(loading);
    words.collect::<Vec<_>>().join(" ")
}

/// `hotcast sim` with these decks and players. `more` are its other arguments.
pub fn sim_command(session: &Session, decks: [&Path; 2], [p1, p2]: [&str; 2], more: &[String]) -> String {
    let [first, second] = decks.map(Path::to_string_lossy);
    let words = ["sim", &first, &second, "--p1", p1, "--p2", p2];
    command(session, words.into_iter().chain(more.iter().map(String::as_str)))
}

/// The arguments of `sim` that show one game under these rules.
pub fn replaying(seed: u64, rules: &[String]) -> Vec<String> {
    let rules = rules.iter().flat_map(|rule| ["--rule".to_owned(), rule.clone()]);
    rules.chain(["--log".to_owned(), "--replay".to_owned(), seed.to_string()]).collect()
}

/// The text as one word of a shell command.
fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./=@+,".contains(letter));
    if is_plain && !text.is_empty() {
        text.to_owned()
    } else {
        format!("'{}'", plain(text).replace('\'', r"'\''"))
    }
}
