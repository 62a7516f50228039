//! FEN and EPD. cozy-chess reads only the strictest FEN, and doesn't say what is wrong with a board.

use crate::moves;
use cozy_chess::{Board, BoardBuilder, BoardBuilderError, Color, File, Piece, Rank, Square, get_king_moves};
use hotcast_plugin_api::Result;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[derive(Clone, Copy)]
pub struct Clocks {
    /// Moves by either side since the last capture or pawn move.
    pub idle_plies: u32,
    pub move_number: u32,
}

/// Fields may be left off the end, and an EPD record's operations may follow the fourth.
pub fn read(text: &str) -> Result<(Board, Clocks)> {
    let text = if text.trim() == "startpos" { START } else { text };
    let (text, operations) = text.split_once(';').map_or((text, false), |(first, _)| (first, true));
    let mut fields = text.split_whitespace();
    let mut setup = BoardBuilder::empty();
    place_pieces(&mut setup, fields.next().ok_or("the FEN is empty")?)?;
    Color::ALL.into_iter().try_for_each(|color| check_army(&setup, color))?;
    setup.side_to_move = match fields.next().unwrap_or("w") {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(format!("the side to move is `w` or `b`, not `{other}`").into()),
    };
    grant_castling(&mut setup, fields.next().unwrap_or("-"))?;
    if let Some(square) = fields.next().filter(|square| *square != "-") {
        let unread = |_| format!("the en passant field is a square or `-`, not `{square}`");
        setup.en_passant = Some(square.parse().map_err(unread)?);
    }
    let clocks = read_clocks(&fields.collect::<Vec<_>>(), operations)?;
    let board = setup.build().map_err(|error| match error {
        BoardBuilderError::InvalidEnPassant => "no pawn can just have passed the en passant square",
        _ => "the side that isn't to move is in check, or a king is checked three times",
    })?;
    if get_king_moves(board.king(Color::White)).has(board.king(Color::Black)) {
        return Err("the kings are next to each other".into());
    }
    Ok((board, clocks))
}

fn place_pieces(setup: &mut BoardBuilder, placement: &str) -> Result<()> {
    let rows: Vec<&str> = placement.split('/').collect();
    if rows.len() != Rank::NUM {
        return Err(format!("a FEN starts with 8 ranks between slashes, and this has {}", rows.len()).into());
    }
    for (row, rank) in rows.into_iter().rev().zip(Rank::ALL) {
        let mut squares = 0;
        for letter in row.chars() {
            if let Some(empty @ 1..) = letter.to_digit(10) {
                squares += empty as usize;
                continue;
            }
            let piece = Piece::try_from(letter.to_ascii_lowercase())
                .map_err(|_| format!("`{letter}` on rank {rank} is not a piece"))?;
            if piece == Piece::Pawn && matches!(rank, Rank::First | Rank::Eighth) {
                return Err(format!("there is a pawn on rank {rank}").into());
            }
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            if let Some(file) = File::try_index(squares) {
                *setup.square_mut(Square::new(file, rank)) = Some((piece, color));
            }
            squares += 1;
        }
        if squares != File::NUM {
            return Err(format!("rank {rank} has {squares} squares, not 8").into());
        }
    }
    Ok(())
}

fn check_army(setup: &BoardBuilder, color: Color) -> Result<()> {
    let army = || setup.board.iter().flatten().filter(|(_, owner)| *owner == color);
    let count = |kind| army().filter(|(piece, _)| *piece == kind).count();
    let fault = match (count(Piece::King), count(Piece::Pawn), army().count()) {
        (0, ..) => "no king",
        (2.., ..) => "more than one king",
        (_, 9.., _) => "more than 8 pawns",
        (.., 17..) => "more than 16 pieces",
        _ => return Ok(()),
    };
    Err(format!("{color:?} has {fault}").into())
}

/// Board editors often leave `KQkq` whatever the board shows, so a right that it rules out is dropped.
fn grant_castling(setup: &mut BoardBuilder, rights: &str) -> Result<()> {
    for letter in rights.chars().filter(|letter| *letter != '-') {
        let (color, file) = match letter {
            'K' => (Color::White, File::H),
            'Q' => (Color::White, File::A),
            'k' => (Color::Black, File::H),
            'q' => (Color::Black, File::A),
            _ => return Err(format!("castling rights are some of `KQkq` or `-`, not `{rights}`").into()),
        };
        let stands = |piece, file| {
            setup.square(Square::new(file, Rank::First.relative_to(color))) == Some((piece, color))
        };
        if stands(Piece::King, File::E) && stands(Piece::Rook, file) {
            let rights = setup.castle_rights_mut(color);
            *(if file == File::H { &mut rights.short } else { &mut rights.long }) = Some(file);
        }
    }
    Ok(())
}

/// With `operations`, the fields may end in the first of those.
fn read_clocks(fields: &[&str], operations: bool) -> Result<Clocks> {
    let is_opcode = |field: &&str| operations && field.starts_with(|c: char| c.is_ascii_alphabetic());
    let counts = &fields[..fields.iter().position(is_opcode).unwrap_or(fields.len())];
    if let Some(extra) = counts.get(2) {
        return Err(format!("a FEN has 6 fields, and `{extra}` comes after them").into());
    }
    let count = |index: usize, name| {
        let read =
            |text: &&str| text.parse().map_err(|_| format!("the {name} is a whole number, not `{text}`"));
        counts.get(index).map_or(Ok(0), read)
    };
    Ok(Clocks { idle_plies: count(0, "halfmove clock")?, move_number: count(1, "move number")?.max(1) })
}

pub fn write(board: &Board, Clocks { idle_plies, move_number }: Clocks) -> String {
    let start = board.to_string().split(' ').take(3).collect::<Vec<_>>().join(" ");
    let en_passant = moves::en_passant(board).map_or("-".to_owned(), |square| square.to_string());
    format!("{start} {en_passant} {idle_plies} {move_number}")
}
