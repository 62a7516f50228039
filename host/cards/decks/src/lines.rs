//! Lists with a card on each line, with or without Forge's `[sections]`.

use crate::board::{Board, are_categories, heading_words};
use crate::builder::Builder;
use crate::card_name;
use crate::gaps::{self, Group};
use hotcast_model::did_you_mean;
use hotcast_text::{Severity, single_spaced, strip_prefix_ignoring_case};

/// Sections of notes about the deck.
const NOTE_SECTIONS: [&str; 6] = ["metadata", "general", "shop", "quest", "duel", "about"];
/// Sections of cards for other kinds of game.
const OTHER_SECTIONS: [&str; 5] = ["avatar", "planes", "schemes", "conspiracy", "dungeon"];

/// What may stand before a card to say where it belongs.
const MARKS: [(&str, Board); 6] = [
    ("sb:", Board::Side),
    ("sb ", Board::Side),
    ("sb\t", Board::Side),
    ("sideboard:", Board::Side),
    ("commander:", Board::Commander),
    ("cmdr:", Board::Commander),
];

pub fn read(text: &str, builder: &mut Builder) {
    let mut lines: Vec<(u32, &str)> = (1..).zip(text.lines().map(str::trim)).collect();
    // The old Forge began with the deck's name and a comment, which may look like anything.
    let first_section = lines.iter().position(|(_, line)| line.starts_with('[') && line.ends_with(']'));
    if let Some(first) = first_section.filter(|first| lines[*first].1.eq_ignore_ascii_case("[general]")) {
        builder.title = lines.drain(..first).map(|(_, line)| line.to_owned()).find(|line| !line.is_empty());
    }
    let first_card = lines.iter().position(|(_, line)| split_count(line).is_some()).unwrap_or(0);
    let mut reader = Reader {
        builder,
        board: Some(Board::Main),
        in_notes: false,
        boards_are_marked: first_section.is_some(),
        groups: Vec::new(),
        gap: 0,
        under_heading: false,
    };
    for (index, &(number, line)) in lines.iter().enumerate() {
        if reader.builder.stopped() {
            return;
        }
        reader.line(number, line, index < first_card);
    }
    if !reader.boards_are_marked && !reader.builder.has_commander() {
        gaps::find_sideboard(&reader.groups, reader.builder);
    }
}

struct Reader<'a, 'b> {
    builder: &'a mut Builder<'b>,
    /// `None` in a section that isn't a list of cards.
    board: Option<Board>,
    /// That section is one of notes, where a card can only have strayed.
    in_notes: bool,
    boards_are_marked: bool,
    groups: Vec<Group>,
    gap: u32,
    /// Whether a heading stands above the next card, which a blank line then says nothing about.
    under_heading: bool,
}

impl Reader<'_, '_> {
    fn line(&mut self, number: u32, line: &str, before_first_count: bool) {
        if !line.contains(char::is_alphanumeric) {
            self.gap += 1;
            if !self.under_heading {
                self.end_commanders();
            }
            return;
        }
        let comment = line.starts_with("//") || line.starts_with(['#', ';']);
        let content = line.trim_start_matches(['/', '#', ';']).trim_start();
        if self.heading(number, content, comment) {
            self.under_heading = true;
        } else if let Some(title) = self.title(content) {
            self.builder.title = Some(single_spaced(title));
        } else if let Some(board) = self.board.filter(|_| !comment && !is_metadata(line)) {
            self.card(board, number, line, before_first_count);
        } else if let Some((_, name)) = split_count(line).filter(|_| self.board.is_none() && !comment) {
            if self.in_notes && card_name::resolve(name, self.builder.names).1 {
                self.builder
                    .error(number, "this card is in no list of cards; put `Deck` or `Sideboard` above it");
            } else if !line.contains('=') {
                self.builder.report(
                    Severity::Warning,
                    number,
                    "this line is in no list of cards, and is left out",
                );
            }
        }
    }

    /// Many lists have a heading for the commander and none for the deck.
    fn end_commanders(&mut self) {
        if self.board == Some(Board::Commander) {
            self.board = Some(Board::Main);
        }
    }

    fn title<'t>(&self, line: &'t str) -> Option<&'t str> {
        let rest = strip_prefix_ignoring_case(line, "name")?;
        let in_about = self.board.is_none() && rest.starts_with(' ');
        rest.trim_start().strip_prefix([':', '=']).or(in_about.then_some(rest))
    }

    fn heading(&mut self, number: u32, line: &str, comment: bool) -> bool {
        let is_section = !comment && line.starts_with('[') && line.find(']') == Some(line.len() - 1);
        let words = heading_words(line);
        let name = words.concat();
        let card = split_count(line).map_or(line, |(_, name)| name);
        let is_card = || !comment && self.builder.names.find(card).is_some();
        match Board::named(&name) {
            // As a comment, it heads the cards that make tokens.
            Some(Board::Outside) if name == "tokens" && comment => {}
            Some(board) if !is_card() => {
                self.boards_are_marked |= board == Board::Side;
                self.board = Some(board);
                // It may have been meant as a mere remark.
                if board == Board::Outside && comment && name != "maybeboard" {
                    let message = "this is read as a heading, so the cards below it are left out";
                    self.builder.report(Severity::Warning, number, message);
                }
            }
            _ if (is_section || name == "about") && !comment && NOTE_SECTIONS.contains(&name.as_str()) => {
                (self.board, self.in_notes) = (None, true);
            }
            _ if is_section && OTHER_SECTIONS.contains(&name.as_str()) => {
                (self.board, self.in_notes) = (None, false)
            }
            _ if are_categories(&words) && !is_card() && (comment || !words.is_empty()) => {
                self.end_commanders()
            }
            _ if is_section => {
                let hint = did_you_mean(&name, ["main", "sideboard", "commander", "metadata"]);
                self.builder.error(number, format!("unknown section `{line}`{hint}"));
                self.board = Some(Board::Outside);
            }
            _ => return false,
        }
        true
    }

    fn card(&mut self, board: Board, number: u32, line: &str, before_first_count: bool) {
        let marked =
            MARKS.iter().find_map(|(mark, board)| Some((strip_prefix_ignoring_case(line, mark)?, *board)));
        let line = marked.map_or(line, |(rest, _)| rest.trim_start());
        let marked = marked.map(|(_, board)| board).or(card_name::tagged_board(line));
        self.boards_are_marked |= marked == Some(Board::Side);
        let board = marked.unwrap_or(board);
        let is_name = self.builder.names.find(line).is_some();
        let (count, name) = match split_count(line).filter(|_| !is_name) {
            Some(counted) => counted,
            None if board == Board::Outside => return,
            None if self.is_single_card(number, line, before_first_count && marked.is_none()) => ("1", line),
            None => return,
        };
        self.builder.add(board, number, count, name);
        if board == Board::Main {
            if (self.gap > 0 && !self.under_heading) || self.groups.is_empty() {
                self.groups.push(Group { line: number, gap: self.gap, lines: 0 });
            }
            if let Some(group) = self.groups.last_mut() {
                group.lines += 1;
            }
        }
        (self.gap, self.under_heading) = (0, false);
    }

    /// Whether a line with no count is one copy of a card. If not, it says what it was taken for.
    fn is_single_card(&mut self, number: u32, line: &str, before_first_count: bool) -> bool {
        let (name, known) = card_name::resolve(line, self.builder.names);
        let may_be_title = before_first_count && self.groups.is_empty() && !self.boards_are_marked;
        let heading_hint = did_you_mean(line.trim_end_matches(':'), ["Sideboard", "Commander", "Companion"]);
        let looks_like_card = known || self.builder.resembles_card(&name);
        let bracketed = line.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']));
        let number_after = bracketed.map(|(_, inside)| inside).filter(|inside| is_number(inside));
        if let Some(count) = number_after.filter(|_| known && self.builder.names.find(line).is_none()) {
            let message = format!("is {count} a count or a printing? Write `{count} {name}` or `1 {name}`");
            self.builder.error(number, message);
        } else if may_be_title && known && self.builder.title.is_none() {
            let message = format!("is this the deck's name or a card? Write `// {name}` or `1 {name}`");
            self.builder.error(number, message);
        } else if looks_like_card {
            return true;
        } else if may_be_title
            && heading_hint.is_empty()
            && !line.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        {
            self.builder.report(Severity::Note, number, "this line is read as a title, not as a card");
            self.builder.title.get_or_insert_with(|| single_spaced(line));
        } else {
            let message = format!("expected a count and a card, as in `4 Card Name`{heading_hint}");
            self.builder.error(number, message);
        }
        false
    }
}

/// Notes about a deck, as XMage and some sites add them.
fn is_metadata(line: &str) -> bool {
    ["layout main:", "layout sideboard:", "author:", "format:", "total:"]
        .iter()
        .any(|key| strip_prefix_ignoring_case(line, key).is_some())
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The count and the rest of `4 Name`, `4x Name`, `- 4 x Name`, `4,Name` or `Name x4`.
pub fn split_count(line: &str) -> Option<(&str, &str)> {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let line = ["- ", "* ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line);
    if let Some(joined) = line
        .split_once(TIMES)
        .filter(|(count, name)| is_number(count) && name.starts_with(char::is_uppercase))
    {
        return Some(joined);
    }
    let (first, rest) = line.split_once([' ', '\t', ',', ';'])?;
    let count = first.trim_matches('"').trim_matches(TIMES);
    if is_number(count) {
        let rest = rest.trim_start();
        let after_times = rest.strip_prefix(TIMES).filter(|after| after.starts_with([' ', '\t']));
        return Some((count, after_times.unwrap_or(rest)));
    }
    let name = line.trim_end_matches(|c: char| c.is_ascii_digit());
    let count = &line[name.len()..];
    let marked = name.trim_end().strip_suffix(TIMES).filter(|name| name.ends_with([' ', '\t']));
    marked.or(name.strip_suffix(['\t', ',', ';'])).filter(|_| is_number(count)).map(|name| (count, name))
}
