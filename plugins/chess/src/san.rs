//! Standard algebraic notation: read as loosely as people write it, and written strictly.

use crate::moves;
use cozy_chess::{Board, File, Move, Piece, Rank, Square};
use hotcast_plugin_api::Result;

/// The ways to write a pass, the usual one first.
pub const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];

const LETTERS: [&str; Piece::NUM] = ["P♙♟", "N♘♞", "B♗♝", "R♖♜", "Q♕♛", "K♔♚"];

/// What a written move says about itself.
enum Pattern {
    Castling {
        short: bool,
    },
    Plain {
        piece: Option<Piece>,
        file: Option<File>,
        rank: Option<Rank>,
        to: Square,
        promotion: Option<Piece>,
    },
}

impl Pattern {
    /// Reads from the end, where the one part that is always there stands.
    fn read(text: &str) -> Option<Pattern> {
        let text = text.trim_end_matches(['+', '#']);
        match text.replace(['0', 'o'], "O").replace(['-', '–'], "").as_str() {
            "OO" => return Some(Pattern::Castling { short: true }),
            "OOO" => return Some(Pattern::Castling { short: false }),
            _ => {}
        }
        let mut rest = text;
        let promotion = take_last(&mut rest, |letter| piece_of(letter.to_ascii_uppercase()));
        if promotion.is_some() {
            rest = rest.strip_suffix('=').unwrap_or(rest);
        }
        let to_rank = take_last(&mut rest, |digit| Rank::try_from(digit).ok())?;
        let to = Square::new(take_last(&mut rest, |letter| File::try_from(letter).ok())?, to_rank);
        rest = rest.strip_suffix(['x', '-', ':', '×', '–']).unwrap_or(rest);
        let rank = take_last(&mut rest, |digit| Rank::try_from(digit).ok());
        let file = take_last(&mut rest, |letter| File::try_from(letter).ok());
        let piece = take_last(&mut rest, piece_of);
        rest.is_empty().then_some(Pattern::Plain { piece, file, rank, to, promotion })
    }

    fn fits(&self, board: &Board, mv: Move) -> bool {
        let castles = moves::is_castling(board, mv);
        match *self {
            Pattern::Castling { short } => castles && short == (mv.to > mv.from),
            // Two squares alone, as in UCI, can be any piece's move.
            Pattern::Plain { piece: None, file: Some(file), rank: Some(rank), to, promotion } => {
                (mv.from, mv.promotion) == (Square::new(file, rank), promotion)
                    && (mv.to == to || moves::destination(board, mv) == to)
            }
            Pattern::Plain { piece, file, rank, to, promotion } => {
                let piece = piece.unwrap_or(Piece::Pawn);
                let file = file.or((piece == Piece::Pawn).then_some(to.file()));
                !castles
                    && (board.piece_on(mv.from), mv.to, mv.promotion) == (Some(piece), to, promotion)
                    && file.is_none_or(|file| mv.from.file() == file)
                    && rank.is_none_or(|rank| mv.from.rank() == rank)
            }
        }
    }
}

fn take_last<T>(text: &mut &str, read: impl Fn(char) -> Option<T>) -> Option<T> {
    let mut chars = text.chars();
    read(chars.next_back()?).inspect(|_| *text = chars.as_str())
}

fn piece_of(letter: char) -> Option<Piece> {
    LETTERS.iter().position(|letters| letters.contains(letter)).map(Piece::index)
}

fn letter(piece: Piece) -> &'static str {
    &LETTERS[piece as usize][..1]
}

pub fn read(board: &Board, text: &str) -> Result<Move> {
    let pattern = Pattern::read(text).ok_or("it is not a move in algebraic notation")?;
    let legal = moves::legal(board);
    let fitting: Vec<Move> = legal.iter().copied().filter(|mv| pattern.fits(board, *mv)).collect();
    let promotes = |mv: &Move| pattern.fits(board, Move { promotion: None, ..*mv });
    let why = match fitting[..] {
        [only] => return Ok(only),
        [] if legal.is_empty() => "it is illegal, because the game is over".to_owned(),
        [] if legal.iter().any(promotes) => "it doesn't say what the pawn becomes".to_owned(),
        [] if board.checkers().is_empty() => format!("it is illegal for {:?}", board.side_to_move()),
        [] => format!("it is illegal for {:?}, who is in check", board.side_to_move()),
        _ => {
            let meanings: Vec<String> = fitting.iter().map(|mv| write(board, *mv)).collect();
            format!("it is ambiguous: {}", meanings.join(" or "))
        }
    };
    Err(why.into())
}

/// `mv` must be legal.
pub fn write(board: &Board, mv: Move) -> String {
    let takes = if moves::victim(board, mv).is_some() { "x" } else { "" };
    let start = match board.piece_on(mv.from).unwrap_or(Piece::Pawn) {
        _ if moves::is_castling(board, mv) => if mv.to > mv.from { "O-O" } else { "O-O-O" }.to_owned(),
        Piece::Pawn if takes.is_empty() => mv.to.to_string(),
        Piece::Pawn => format!("{}x{}", mv.from.file(), mv.to),
        piece => format!("{}{}{takes}{}", letter(piece), origin(board, piece, mv), mv.to),
    };
    let promotion = mv.promotion.map_or(String::new(), |piece| format!("={}", letter(piece)));
    let mut next = board.clone();
    next.play_unchecked(mv);
    let check = match (next.checkers().is_empty(), next.generate_moves(|_| true)) {
        (true, _) => "",
        (false, true) => "+",
        (false, false) => "#",
    };
    format!("{start}{promotion}{check}")
}

/// As much of the starting square as tells the move from others like it.
fn origin(board: &Board, piece: Piece, mv: Move) -> String {
    let alike = board.colored_pieces(board.side_to_move(), piece) ^ mv.from.bitboard();
    let rivals: Vec<Square> = alike.into_iter().filter(|&from| board.is_legal(Move { from, ..mv })).collect();
    if rivals.is_empty() {
        String::new()
    } else if rivals.iter().all(|rival| rival.file() != mv.from.file()) {
        mv.from.file().to_string()
    } else if rivals.iter().all(|rival| rival.rank() != mv.from.rank()) {
        mv.from.rank().to_string()
    } else {
        mv.from.to_string()
    }
}
