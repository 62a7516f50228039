//! A table on a terminal, for `play` and `replay`.

pub mod board;
mod menu;
pub mod player;
pub mod saved_game;

use crate::output::{STRONG, note, paint, plain, print_lines};
use hotcast_table::State;
use hotcast_table::state::LogLine;
use std::io::{BufRead, IsTerminal, Read, Write};

const LONGEST_LINE: u64 = 4096;
const LONGEST_ECHO: usize = 80;

pub struct Terminal {
    /// Standard output is kept for the one JSON document.
    uses_stderr: bool,
    is_gone: bool,
    /// The number of the next line of the log.
    logged: usize,
}

impl Terminal {
    pub fn new(json: bool) -> Terminal {
        Terminal { uses_stderr: json, is_gone: false, logged: 0 }
    }

    pub fn show(&mut self, lines: &[String]) {
        match self.uses_stderr {
            true => lines.iter().for_each(note),
            false => self.is_gone |= !print_lines(lines),
        }
    }

    /// Shows text that may have come from a file or a player.
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.show(&[plain(text.as_ref())]);
    }

    /// Shows the lines of the log that haven't been shown yet.
    pub fn show_news(&mut self, state: &State) {
        let from = std::mem::replace(&mut self.logged, state.log.last().map_or(0, |line| line.n + 1));
        let lines: Vec<String> = state.log.iter().filter(|line| line.n >= from).map(log_line).collect();
        self.show(&lines);
    }

    pub fn begin_log(&mut self) {
        self.logged = 0;
    }

    /// The next line, trimmed. None once the input has ended or nobody reads the output.
    pub fn read(&mut self) -> Option<String> {
        let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
        if input.is_terminal() {
            // Without its prompt the game can still be played.
            let _ = std::io::stderr().write_all(b"> ");
        }
        let length = (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
        if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
        }
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        if length > 0 && !input.is_terminal() {
            self.say(format!("> {}", line.chars().take(LONGEST_ECHO).collect::<String>()));
        }
        (length > 0 && !self.is_gone).then(|| line.to_owned())
    }
}

pub fn log_line(line: &LogLine) -> String {
    let text = plain(&line.text);
    if line.kind == "turn" { format!("\n{}", paint(STRONG, text)) } else { format!("  {text}") }
}
