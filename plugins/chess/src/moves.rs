//! cozy-chess's moves as the ABI's numbers, and in UCI notation.

use cozy_chess::{Board, File, Move as BoardMove, Piece, Rank, Square, get_pawn_attacks};
use hotcast_plugin_api::Move;

/// Passing, which only a game record may do.
pub const NULL: Move = Move(0);

/// Six bits for each square, and then the piece that a pawn becomes.
#[inline]
pub fn pack(mv: BoardMove) -> Move {
    Move(mv.from as u64 | (mv.to as u64) << 6 | mv.promotion.map_or(0, |piece| piece as u64) << 12)
}

#[inline]
pub fn unpack(mv: Move) -> BoardMove {
    let square = |bits: u64| Square::index(bits as usize & 63);
    let promotion = Piece::try_index(mv.0 as usize >> 12).filter(|piece| *piece != Piece::Pawn);
    BoardMove { from: square(mv.0), to: square(mv.0 >> 6), promotion }
}

pub fn legal(board: &Board) -> Vec<BoardMove> {
    let mut legal = Vec::new();
    board.generate_moves(|moves| {
        legal.extend(moves);
        false
    });
    legal
}

/// cozy-chess writes castling as the king taking its own rook.
pub fn is_castling(board: &Board, mv: BoardMove) -> bool {
    board.colors(board.side_to_move()).has(mv.to)
}

/// Where the piece that moves ends up.
pub fn destination(board: &Board, mv: BoardMove) -> Square {
    match is_castling(board, mv) {
        true => Square::new(if mv.to > mv.from { File::G } else { File::C }, mv.to.rank()),
        false => mv.to,
    }
}

#[inline]
pub fn victim(board: &Board, mv: BoardMove) -> Option<Piece> {
    if board.colors(!board.side_to_move()).has(mv.to) {
        return board.piece_on(mv.to);
    }
    (board.pieces(Piece::Pawn).has(mv.from) && mv.from.file() != mv.to.file()).then_some(Piece::Pawn)
}

/// The en passant square, if a pawn may really take there. Only then does it tell two positions apart.
#[inline]
pub fn en_passant(board: &Board) -> Option<Square> {
    let us = board.side_to_move();
    let to = Square::new(board.en_passant()?, Rank::Sixth.relative_to(us));
    let pawns = get_pawn_attacks(to, !us) & board.colored_pieces(us, Piece::Pawn);
    pawns.into_iter().any(|from| board.is_legal(BoardMove { from, to, promotion: None })).then_some(to)
}

pub fn uci(board: &Board, mv: BoardMove) -> String {
    BoardMove { to: destination(board, mv), ..mv }.to_string()
}

/// The last moves of a line are counted without being made.
pub fn count_paths(board: &Board, depth: u32) -> u64 {
    let mut paths = 0;
    match depth {
        0 => return 1,
        1 => board.generate_moves(|moves| {
            paths += moves.len() as u64;
            false
        }),
        _ => board.generate_moves(|moves| {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                paths += count_paths(&next, depth - 1);
            }
            false
        }),
    };
    paths
}
