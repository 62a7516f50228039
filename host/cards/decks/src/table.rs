//! Lists saved from a spreadsheet: CSV with a header row.

use crate::board::Board;
use crate::builder::Builder;
use crate::{card_name, lines};

/// How many title rows may stand above the header.
const MAX_TITLE_ROWS: usize = 10;
/// Parts of the titles of columns whose numbers are surely no count.
const OTHER_NUMBERS: [&str; 12] = [
    "collector",
    "cardn",
    "id",
    "set",
    "cmc",
    "mana",
    "cost",
    "price",
    "power",
    "toughness",
    "year",
    "rarity",
];

/// Why a row can't be read.
#[derive(Debug, thiserror::Error)]
enum RowFault {
    #[error("is the column `{0}` the number of copies? Call the one that is `Count`")]
    MayBeCount(String),
    #[error("expected yes or no for the sideboard, not `{0}`")]
    NotYesOrNo(String),
    #[error("expected `main` or `sideboard`, not `{0}`")]
    UnknownBoard(String),
}

pub struct Header {
    /// Its line, counted from 1.
    line: usize,
    delimiter: u8,
    /// In lower case, with no spaces.
    titles: Vec<String>,
    name: usize,
    count: Option<usize>,
    /// A second count, for the sideboard, beside one that is called `Main`.
    side_count: Option<usize>,
    /// A column that says yes or no to the sideboard.
    in_sideboard: Option<usize>,
    /// A column that names a board, and whether it may name other things too.
    board: Option<(usize, bool)>,
}

fn rows(text: &str, delimiter: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    let mut options = csv::ReaderBuilder::new();
    options.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    options.from_reader(text.as_bytes()).into_records()
}

impl Header {
    pub fn find(text: &str) -> Option<Header> {
        let lines = (1..).zip(text.lines()).take(MAX_TITLE_ROWS);
        // Setting up a CSV reader takes longer than reading a whole list of another kind.
        let may_be_header =
            |line: &str| ["name", "card"].iter().any(|word| line.to_lowercase().contains(word));
        lines.filter(|(_, line)| may_be_header(line)).find_map(|(number, line)| {
            let mut delimiters = b",;\t|".iter().filter(|delimiter| line.as_bytes().contains(delimiter));
            delimiters.find_map(|delimiter| Header::read(number, line, *delimiter))
        })
    }

    fn read(line: usize, text: &str, delimiter: u8) -> Option<Header> {
        let cells = rows(text, delimiter).next()?.ok()?;
        let cells: Vec<String> =
            cells.iter().map(|cell| cell.to_lowercase().replace([' ', '_', '"'], "")).collect();
        let column =
            |names: &[&str]| names.iter().find_map(|name| cells.iter().position(|cell| cell == name));
        let board = column(&["board", "section", "zone"]).map(|column| (column, false));
        let main = column(&["main", "maindeck", "mainboard", "md"]);
        let side = column(&["sideboarded", "sideboard", "issideboard", "side", "sb"]);
        let count = column(&["quantity", "count", "qty", "amount", "copies", "quantityx", "qty."]);
        let has_two_counts = count.is_none() && main.is_some();
        Some(Header {
            line,
            delimiter,
            name: column(&["cardname", "name", "card"]).filter(|_| cells.len() > 1)?,
            count: count.or(main),
            side_count: side.filter(|_| has_two_counts),
            in_sideboard: side.filter(|_| !has_two_counts),
            board: board.or(column(&["category", "categories"]).map(|column| (column, true))),
            titles: cells,
        })
    }

    /// With no column of counts a row is one card, unless another of its cells might be the count.
    fn count<'r>(&self, row: &'r csv::StringRecord) -> Result<&'r str, RowFault> {
        if let Some(column) = self.count {
            let count = row.get(column).unwrap_or("");
            return Ok(if count.is_empty() && self.side_count.is_some() { "0" } else { count });
        }
        let may_be_count = |(column, (title, cell)): &(usize, (&String, &str))| {
            cell.trim_end_matches(['x', 'X']).parse::<f32>().is_ok_and(|number| number.fract() == 0.0)
                && ![Some(self.name), self.in_sideboard].contains(&Some(*column))
                && !OTHER_NUMBERS.iter().any(|word| title.contains(word))
        };
        match self.titles.iter().zip(row).enumerate().find(may_be_count) {
            Some((_, (title, _))) => Err(RowFault::MayBeCount(title.clone())),
            None => Ok("1"),
        }
    }

    /// `section` is the board of a row that names none.
    fn board(&self, row: &csv::StringRecord, section: Board) -> Result<Board, RowFault> {
        let cell = |column| row.get(column).unwrap_or("").to_lowercase();
        match self.in_sideboard.map(cell).as_deref() {
            Some("yes" | "y" | "true" | "1" | "x") => return Ok(Board::Side),
            None | Some("no" | "n" | "false" | "0" | "") => {}
            Some(other) => return Err(RowFault::NotYesOrNo(other.to_owned())),
        }
        let Some((column, is_category)) = self.board else { return Ok(section) };
        match cell(column).as_str() {
            "" => Ok(section),
            "tokens" if is_category => Ok(section),
            name => Board::named(name)
                .or(is_category.then_some(section))
                .ok_or_else(|| RowFault::UnknownBoard(name.to_owned())),
        }
    }
}

pub fn read(text: &str, header: &Header, builder: &mut Builder) {
    let body = &text[text.split_inclusive('\n').take(header.line).map(str::len).sum()..];
    for (line, title) in (1..).zip(text.lines().take(header.line - 1)) {
        if lines::split_count(title).is_some_and(|(_, name)| card_name::resolve(name, builder.names).1) {
            builder
                .error(line, format!("this card is above the header in line {}; move it below", header.line));
        }
    }
    let mut section = Board::Main;
    for row in rows(body, header.delimiter) {
        let row = match row {
            _ if builder.stopped() => return,
            Ok(row) => row,
            Err(error) => return builder.error(0, error.to_string()),
        };
        // A row's position is before any blank lines that lead up to it.
        let skipped =
            |at: &csv::Position| body[at.byte() as usize..].bytes().take_while(|byte| *byte == b'\n').count();
        let line = row.position().map_or(0, |at| header.line + at.line() as usize + skipped(at)) as u32;
        let name = row.get(header.name).unwrap_or("");
        if !row.as_slice().contains(char::is_alphanumeric) || row[0].starts_with("# ") {
            continue;
        }
        if row.iter().skip(header.titles.len()).any(|cell| !cell.is_empty()) {
            builder.error(line, "this row has more cells than the header; put a name with a comma in quotes");
            continue;
        }
        if let Some(board) = Board::named(row.as_slice()) {
            section = board;
            continue;
        }
        match header.board(&row, section).and_then(|board| Ok((board, header.count(&row)?))) {
            Ok((board, count)) => builder.add(board, line, count, name),
            Err(fault) => builder.error(line, fault.to_string()),
        }
        if let Some(count) = header.side_count.and_then(|at| row.get(at)).filter(|count| !count.is_empty()) {
            builder.add(Board::Side, line, count, name);
        }
    }
}
