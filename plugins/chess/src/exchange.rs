//! Which captures to try first, and which lose material.

use crate::moves;
use cozy_chess::{BitBoard, Board, Color, Move, Piece, Square};
use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves};
use hotcast_plugin_api::Hint;

/// In pawns. A king is worth more than all the rest, so it takes only what isn't defended.
fn worth(piece: Piece) -> i32 {
    [1, 3, 3, 5, 9, 200][piece as usize]
}

/// The most valuable victim first, and for each the least valuable attacker. Captures that lose
/// material, and promotions to less than a queen, come after the quiet moves.
#[inline]
pub fn hint(board: &Board, mv: Move) -> Hint {
    let gain = match (moves::victim(board, mv).map(worth), mv.promotion) {
        (None, None) => return Hint::default(),
        (Some(victim), None) => victim,
        (victim, Some(Piece::Queen)) => victim.unwrap_or(0) + worth(Piece::Queen) - worth(Piece::Pawn),
        (_, Some(_)) => return Hint { priority: -worth(Piece::Queen), forcing: false },
    };
    let attacker = board.piece_on(mv.from).unwrap_or(Piece::Pawn);
    // A legal capture by the king can't be answered.
    if gain < worth(attacker) && attacker != Piece::King {
        let occupied = board.occupied() ^ mv.from.bitboard();
        let balance = gain - recapture(board, mv.to, attacker, !board.side_to_move(), occupied);
        if balance < 0 {
            return Hint { priority: balance, forcing: false };
        }
    }
    Hint { priority: gain * Piece::NUM as i32 - attacker as i32, forcing: true }
}

/// Static exchange evaluation: what `side` gains by taking the `target` on `square`, if each side
/// takes with its least piece or stops. Pieces behind those that have left `occupied` join in.
fn recapture(board: &Board, square: Square, target: Piece, side: Color, occupied: BitBoard) -> i32 {
    let diagonal = get_bishop_moves(square, occupied);
    let straight = get_rook_moves(square, occupied);
    let reach = [
        get_pawn_attacks(square, !side),
        get_knight_moves(square),
        diagonal,
        straight,
        diagonal | straight,
        get_king_moves(square),
    ];
    let least = Piece::ALL.into_iter().zip(reach).find_map(|(piece, reach)| {
        Some((piece, (reach & occupied & board.colored_pieces(side, piece)).next_square()?))
    });
    least.map_or(0, |(piece, from)| {
        (worth(target) - recapture(board, square, piece, !side, occupied ^ from.bitboard())).max(0)
    })
}
