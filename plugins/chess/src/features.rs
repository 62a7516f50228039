//! What the evaluator counts on a board.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};
use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves};

macro_rules! features {
    ($($feature:ident $key:literal $weights:expr,)+) => {
        #[derive(Clone, Copy)]
        pub enum Feature { $($feature),+ }

        /// Each feature's setting, and its usual weights in the opening and in the ending.
        pub const FEATURES: &[(&str, [i32; 2])] = &[$(($key, $weights)),+];
    };
}

features! {
    Pawn "material.pawn" [85, 110],
    Knight "material.knight" [325, 310],
    Bishop "material.bishop" [335, 325],
    Rook "material.rook" [460, 550],
    Queen "material.queen" [980, 1010],
    BishopPair "material.bishop_pair" [30, 50],
    CentreControl "centre.control" [5, 1],
    CentrePawn "centre.pawn" [16, 0],
    CentreKnight "centre.knight" [8, 6],
    CentreBishop "centre.bishop" [4, 3],
    CentreQueen "centre.queen" [0, 5],
    CentreKing "centre.king" [-14, 12],
    KnightMobility "mobility.knight" [4, 4],
    BishopMobility "mobility.bishop" [5, 4],
    RookMobility "mobility.rook" [2, 4],
    QueenMobility "mobility.queen" [1, 3],
    Doubled "pawns.doubled" [-10, -20],
    Isolated "pawns.isolated" [-10, -12],
    Connected "pawns.connected" [5, 6],
    Passed "pawns.passed" [2, 4],
    FreePassed "pawns.passed_free" [1, 2],
    Escorted "pawns.passed_escort" [0, 3],
    OpenFile "rooks.open_file" [25, 8],
    HalfOpenFile "rooks.half_open_file" [12, 8],
    Seventh "rooks.seventh_rank" [12, 20],
    Shelter "king.shelter" [12, 0],
    KingAttack "king.attack" [4, 1],
    Pursuit "king.pursuit" [0, 10],
    Threat "initiative.threat" [30, 25],
    Tempo "initiative.tempo" [12, 6],
}
use Feature::*;

/// d4, e4, d5 and e5.
const CENTRE: BitBoard = BitBoard(0x18_1800_0000);

/// One side's pieces, from the bitboards that a chess position gives as its data.
pub struct Army {
    color: Color,
    pieces: [BitBoard; Piece::NUM],
    all: BitBoard,
    king: Square,
    pawn_attacks: BitBoard,
}

impl Army {
    #[inline]
    pub fn of(data: &[u64; 8], color: Color) -> Option<Army> {
        let all = BitBoard(data[Piece::NUM + color as usize]);
        let pieces = Piece::ALL.map(|piece| BitBoard(data[piece as usize]) & all);
        let pawn_attacks = beside(ahead(pieces[Piece::Pawn as usize], color));
        Some(Army { color, pieces, all, king: pieces[Piece::King as usize].next_square()?, pawn_attacks })
    }

    pub fn has(&self, piece: Piece) -> BitBoard {
        self.pieces[piece as usize]
    }

    /// Its share of the 24 points that both sides start with: 1 a minor piece, 2 a rook and 4 a queen.
    pub fn force(&self) -> i32 {
        count(self.has(Piece::Knight) | self.has(Piece::Bishop))
            + 2 * count(self.has(Piece::Rook))
            + 4 * count(self.has(Piece::Queen))
    }
}

fn count(squares: BitBoard) -> i32 {
    squares.len() as i32
}

fn ahead(squares: BitBoard, color: Color) -> BitBoard {
    BitBoard(if color == Color::White { squares.0 << 8 } else { squares.0 >> 8 })
}

fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares - File::A.bitboard()).0 >> 1 | (squares - File::H.bitboard()).0 << 1)
}

/// Every square in front of one of these.
fn span(squares: BitBoard, color: Color) -> BitBoard {
    let spread = |bits: u64, by: u32| bits | if color == Color::White { bits << by } else { bits >> by };
    BitBoard([8, 16, 32].into_iter().fold(ahead(squares, color).0, spread))
}

/// From -3 in a corner to 3 in the centre.
fn centrality(square: Square) -> i32 {
    let inward = |line: i32| line.min(7 - line);
    inward(square.file() as i32) + inward(square.rank() as i32) - 3
}

fn distance(a: Square, b: Square) -> i32 {
    (a.file() as i32 - b.file() as i32).abs().max((a.rank() as i32 - b.rank() as i32).abs())
}

/// Calls `add` with how much of each feature `us` has.
#[inline]
pub fn survey(us: &Army, them: &Army, add: &mut impl FnMut(Feature, i32)) {
    pawns(us, them, add);
    pieces(us, them, add);
    add(CentreKing, centrality(us.king));
    let front = ahead(us.king.bitboard() | beside(us.king.bitboard()), us.color);
    let shield = |squares| count(squares & us.has(Piece::Pawn));
    // Pawns in front of a king that is still on the centre files will have to move.
    if !matches!(us.king.file(), File::D | File::E) {
        add(Shelter, shield(front) + shield(front | ahead(front, us.color)));
    }
    if them.all == them.king.bitboard() && us.force() > 0 {
        add(Pursuit, 7 - distance(us.king, them.king) - centrality(them.king));
    }
}

#[inline]
fn pawns(us: &Army, them: &Army, add: &mut impl FnMut(Feature, i32)) {
    let (ours, theirs) = (us.has(Piece::Pawn), them.has(Piece::Pawn));
    let behind = span(ours, them.color);
    add(Pawn, count(ours));
    add(CentrePawn, count(ours & CENTRE));
    add(CentreControl, count(us.pawn_attacks & CENTRE));
    add(Doubled, count(ours & behind));
    add(Isolated, count(ours - beside(behind | ours | span(ours, us.color))));
    add(Connected, count(ours & (us.pawn_attacks | beside(ours))));
    add(Threat, count(us.pawn_attacks & (them.all ^ theirs)));
    let guarded = span(theirs | beside(theirs), them.color);
    for pawn in ours - guarded - behind {
        let advance = pawn.rank().relative_to(us.color) as i32;
        add(Passed, advance * advance);
        if span(pawn.bitboard(), us.color).is_disjoint(us.all | them.all) {
            add(FreePassed, advance * advance);
        }
        add(Escorted, (advance - 1) * (distance(them.king, pawn) - distance(us.king, pawn)));
    }
}

#[inline]
fn pieces(us: &Army, them: &Army, add: &mut impl FnMut(Feature, i32)) {
    let occupied = us.all | them.all;
    let room = !(us.all | them.pawn_attacks);
    let near_king = get_king_moves(them.king);
    let king_zone = near_king | ahead(near_king, them.color);
    let majors = them.has(Piece::Rook) | them.has(Piece::Queen);
    let (mut central, mut threats, mut attackers, mut attacks) = (0, 0, 0, 0);
    // Notes what a piece attacks, and gives its mobility.
    let mut reach = |squares: BitBoard, betters: BitBoard| {
        central += count(squares & CENTRE);
        threats += i32::from(!squares.is_disjoint(betters));
        if !squares.is_disjoint(king_zone) {
            attackers += 1;
            attacks += count(squares & king_zone);
        }
        count(squares & room)
    };
    // Mobility counts from what is usual for the piece, so that it leaves the piece's worth alone.
    for square in us.has(Piece::Knight) {
        add(Knight, 1);
        add(CentreKnight, centrality(square));
        add(KnightMobility, reach(get_knight_moves(square), majors) - 4);
    }
    for square in us.has(Piece::Bishop) {
        add(Bishop, 1);
        add(CentreBishop, centrality(square));
        add(BishopMobility, reach(get_bishop_moves(square, occupied), majors) - 6);
    }
    for square in us.has(Piece::Rook) {
        add(Rook, 1);
        add(RookMobility, reach(get_rook_moves(square, occupied), them.has(Piece::Queen)) - 6);
        add(Seventh, (square.rank() == Rank::Seventh.relative_to(us.color)).into());
        let file = square.file().bitboard();
        if file.is_disjoint(us.has(Piece::Pawn)) {
            add(if file.is_disjoint(them.has(Piece::Pawn)) { OpenFile } else { HalfOpenFile }, 1);
        }
    }
    for square in us.has(Piece::Queen) {
        add(Queen, 1);
        add(CentreQueen, centrality(square));
        let squares = get_bishop_moves(square, occupied) | get_rook_moves(square, occupied);
        add(QueenMobility, reach(squares, BitBoard::EMPTY) - 12);
    }
    let on = |shade| !us.has(Piece::Bishop).is_disjoint(shade);
    add(BishopPair, (on(BitBoard::DARK_SQUARES) && on(BitBoard::LIGHT_SQUARES)).into());
    add(CentreControl, central);
    add(Threat, threats);
    // One attacker is little danger, and several are more than their sum.
    add(KingAttack, attacks * attackers.min(4));
}
