//! The rules that a board alone doesn't know: how a game is drawn.

use crate::fen::{self, Clocks};
use crate::{exchange, moves, san};
use cozy_chess::{BitBoard, Board, Color, Move as BoardMove, Piece};
use hotcast_plugin_api::Written;
use hotcast_plugin_api::prelude::*;

/// The fifty-move rule, in moves by either side.
const MAX_IDLE_PLIES: u32 = 100;
/// From here on a search may reach the fifty-move rule, so the count is part of the hash.
const HASHED_IDLE_PLIES: u32 = 80;

/// A draw by repetition, fifty moves or lack of material is claimed as soon as `apply` brings it about.
/// A position that was set up or read from a record is left open, so that it can be asked for a move.
pub struct Chess {
    board: Board,
    clocks: Clocks,
    /// Empty once the game is over.
    moves: Vec<Move>,
    /// The positions since the last capture or pawn move, this one last.
    history: Vec<u64>,
    /// How often this position has occurred before.
    repeats: u32,
    /// Pawns, knights, bishops, rooks, queens, kings, White's and Black's. Bit 0 is a1 and bit 1 is b1.
    bitboards: [u64; 8],
}

impl Clone for Chess {
    fn clone(&self) -> Self {
        Chess { board: self.board.clone(), moves: self.moves.clone(), history: self.history.clone(), ..*self }
    }

    // A search saves a copy at every node, so this reuses the buffers of the last.
    fn clone_from(&mut self, source: &Self) {
        self.board.clone_from(&source.board);
        self.moves.clone_from(&source.moves);
        self.history.clone_from(&source.history);
        (self.clocks, self.repeats, self.bitboards) = (source.clocks, source.repeats, source.bitboards);
    }
}

impl Chess {
    fn make(&mut self, mv: BoardMove) {
        self.board.play_unchecked(mv);
        self.count_move();
    }

    fn pass(&mut self) -> Result<()> {
        self.board = self.board.null_move().ok_or("a player who is in check can't pass")?;
        self.count_move();
        Ok(())
    }

    /// cozy-chess's own counts stop at 100 plies and 65,535 moves.
    fn count_move(&mut self) {
        let Clocks { idle_plies, move_number } = &mut self.clocks;
        *move_number = move_number.saturating_add((self.board.side_to_move() == Color::White).into());
        if self.board.halfmove_clock() == 0 {
            *idle_plies = 0;
            self.history.clear();
        } else {
            *idle_plies = idle_plies.saturating_add(1);
        }
        self.survey();
    }

    /// Works out everything that follows from a new board.
    fn survey(&mut self) {
        let board = &self.board;
        let key = if moves::en_passant(board).is_some() { board.hash() } else { board.hash_without_ep() };
        self.repeats = self.history.iter().filter(|earlier| **earlier == key).count() as u32;
        if self.history.len() > MAX_IDLE_PLIES as usize {
            self.history.remove(0);
        }
        self.history.push(key);
        self.bitboards[..6].copy_from_slice(&Piece::ALL.map(|piece| board.pieces(piece).0));
        self.bitboards[6..].copy_from_slice(&Color::ALL.map(|color| board.colors(color).0));
        self.moves.clear();
        board.generate_moves(|moves| {
            moves.into_iter().for_each(|mv| self.moves.push(moves::pack(mv)));
            false
        });
    }

    fn is_drawn_by_rule(&self) -> bool {
        self.repeats >= 2 || self.clocks.idle_plies >= MAX_IDLE_PLIES || nobody_can_mate(&self.board)
    }
}

/// There are only kings and either one knight, or bishops on squares of one colour.
fn nobody_can_mate(board: &Board) -> bool {
    let (men, bishops) = (board.occupied() ^ board.pieces(Piece::King), board.pieces(Piece::Bishop));
    let on_one_colour =
        || bishops.is_disjoint(BitBoard::DARK_SQUARES) || bishops.is_disjoint(BitBoard::LIGHT_SQUARES);
    (men == bishops && on_one_colour()) || (men == board.pieces(Piece::Knight) && men.len() == 1)
}

impl Game for Chess {
    const NAME: &str = "chess";

    fn start(text: Option<&str>) -> Result<Self> {
        let (board, clocks) = fen::read(text.unwrap_or("startpos"))?;
        let mut game =
            Chess { board, clocks, moves: Vec::new(), history: Vec::new(), repeats: 0, bitboards: [0; 8] };
        game.survey();
        Ok(game)
    }

    fn to_move(&self) -> Player {
        Player(self.board.side_to_move() as u8)
    }

    fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn apply(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if !self.moves.contains(&mv) {
            return Err(IllegalMove(mv));
        }
        self.make(moves::unpack(mv));
        if self.is_drawn_by_rule() {
            self.moves.clear();
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_mate = || !self.is_quiet() && !self.board.generate_moves(|_| true);
        let winner = Player(1 - self.to_move().0);
        self.moves.is_empty().then(|| if is_mate() { Outcome::Win(winner) } else { Outcome::Draw })
    }

    /// A position that is nearer to a draw has another value, so a table must tell it apart.
    fn hash(&self) -> u64 {
        let late = self.clocks.idle_plies.saturating_sub(HASHED_IDLE_PLIES);
        let nearness = u64::from(late) << 32 | u64::from(self.repeats);
        self.history[self.history.len() - 1] ^ nearness.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// Any way out of check may be the only good one, so a quiescence search must try them all.
    fn hint(&self, mv: Move) -> Hint {
        let hint = exchange::hint(&self.board, moves::unpack(mv));
        Hint { forcing: hint.forcing || !self.is_quiet(), ..hint }
    }

    fn is_quiet(&self) -> bool {
        self.board.checkers().is_empty()
    }

    fn move_text(&self, mv: Move) -> String {
        if mv == moves::NULL { "0000".to_owned() } else { moves::uci(&self.board, moves::unpack(mv)) }
    }

    fn text(&self) -> String {
        fen::write(&self.board, self.clocks)
    }

    fn data(&self) -> &[u64] {
        &self.bitboards
    }

    fn apply_written(&mut self, text: &str) -> Option<Result<Written>> {
        if san::NULL_MOVES.contains(&text) {
            return Some(self.pass().map(|()| Written { mv: moves::NULL, text: san::NULL_MOVES[0].into() }));
        }
        Some(san::read(&self.board, text).map(|mv| {
            let written = Written { mv: moves::pack(mv), text: san::write(&self.board, mv).into() };
            self.make(mv);
            written
        }))
    }

    /// Published counts go on through draws by rule.
    fn count_paths(&self, depth: u32) -> Option<u64> {
        Some(moves::count_paths(&self.board, depth))
    }
}
