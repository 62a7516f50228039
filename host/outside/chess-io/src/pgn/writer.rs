//! PGN in its standard form.

/// Lines are wrapped before this many characters, but never inside a comment.
const WIDTH: usize = 80;

/// Movetext.
#[derive(Default)]
pub(super) struct Writer {
    text: String,
    column: usize,
    /// Whether the last word was White's move, so that Black's needs no number.
    follows_white: bool,
    /// Whether the last word was an opening bracket, which the next one touches.
    follows_bracket: bool,
}

/// `12.` for White's move and `12...` for Black's.
pub(super) fn move_number(ply: u64) -> String {
    format!("{}{}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." })
}

impl Writer {
    pub fn word(&mut self, word: &str) {
        let width = |line: Option<&str>| line.unwrap_or_default().chars().count();
        if self.column + 1 + width(word.lines().next()) >= WIDTH {
            self.end_line();
        } else if self.column > 0 && !self.follows_bracket && word != ")" {
            self.text.push(' ');
            self.column += 1;
        }
        self.text += word;
        self.column = width(word.lines().next_back()) + if word.contains('\n') { 0 } else { self.column };
        self.follows_bracket = word == "(";
    }

    pub fn play(&mut self, ply: u64, san: &str) {
        let is_whites = ply.is_multiple_of(2);
        match std::mem::replace(&mut self.follows_white, is_whites) && !is_whites {
            true => self.word(san),
            false => self.word(&format!("{} {san}", move_number(ply))),
        }
    }

    pub fn open(&mut self) {
        self.interrupt("(");
    }

    pub fn close(&mut self) {
        self.interrupt(")");
    }

    pub fn comment(&mut self, text: &str) {
        self.interrupt(&format!("{{{text}}}"));
    }

    /// `text` starts with its `;` or `%`.
    pub fn remark(&mut self, text: &str) {
        if text.starts_with('%') {
            self.end_line();
        }
        self.interrupt(text);
        self.end_line();
    }

    fn interrupt(&mut self, word: &str) {
        self.word(word);
        self.follows_white = false;
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.column) > 0 {
            self.text.push('\n');
        }
    }

    pub fn append(&mut self, lines: Writer) {
        self.text += &lines.finish();
    }

    pub fn finish(mut self) -> String {
        self.end_line();
        self.text
    }
}

pub(super) fn game(preamble: Writer, tags: &[(&str, &str)], movetext: Writer) -> String {
    let mut text = preamble.finish();
    for (name, value) in tags {
        text += &format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""));
    }
    text + "\n" + &movetext.finish()
}
