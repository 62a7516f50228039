//! Tic-tac-toe: small enough to search to the end, and a short example of a [`Game`].

use hotcast_plugin_api::prelude::*;

/// A bit for each cell, row by row from the top left. A move is a cell's number.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const CELLS: usize = 9;

#[derive(Clone)]
struct TicTacToe {
    /// X's cells, then O's.
    marks: [u16; 2],
    /// The first `open` are the legal moves.
    moves: [Move; CELLS],
    open: usize,
}

impl TicTacToe {
    fn with(marks: [u16; 2]) -> TicTacToe {
        let mut game = TicTacToe { marks, moves: [Move(0); CELLS], open: 0 };
        if game.winner().is_none() {
            for cell in (0..CELLS).filter(|cell| (marks[0] | marks[1]) >> cell & 1 == 0) {
                game.moves[game.open] = Move(cell as u64);
                game.open += 1;
            }
        }
        game
    }

    /// Only the player who moved last can have a line.
    fn winner(&self) -> Option<Player> {
        let last = Player(1 - self.to_move().0);
        has_line(self.marks[last.index()]).then_some(last)
    }
}

fn has_line(marks: u16) -> bool {
    LINES.iter().any(|line| line & !marks == 0)
}

fn read_marks(text: &str) -> Result<[u16; 2]> {
    let cells: Vec<char> = text.chars().filter(|c| !c.is_whitespace() && !"/|,".contains(*c)).collect();
    if cells.len() != CELLS {
        return Err(
            format!("a position has 9 cells, as in `x.o/.x./...`, and this has {}", cells.len()).into()
        );
    }
    let mut marks = [0; 2];
    for (cell, mark) in cells.into_iter().enumerate() {
        match mark {
            'x' | 'X' => marks[0] |= 1 << cell,
            'o' | 'O' => marks[1] |= 1 << cell,
            '.' | '-' | '_' => {}
            _ => return Err(format!("a cell is `x`, `o` or `.`, not `{mark}`").into()),
        }
    }
    Ok(marks)
}

impl Game for TicTacToe {
    const NAME: &str = "tictactoe";

    fn start(text: Option<&str>) -> Result<Self> {
        let marks = text.map_or(Ok([0; 2]), read_marks)?;
        let [x, o] = marks.map(u16::count_ones);
        if x != o && x != o + 1 {
            return Err(format!("x moves first, so there can't be {x} of x and {o} of o").into());
        }
        let game = TicTacToe::with(marks);
        if has_line(marks[game.to_move().index()]) {
            return Err("a move was made after the game was won".into());
        }
        Ok(game)
    }

    fn to_move(&self) -> Player {
        Player((self.marks[0] | self.marks[1]).count_ones() as u8 % 2)
    }

    fn moves(&self) -> &[Move] {
        &self.moves[..self.open]
    }

    fn apply(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if !self.moves().contains(&mv) {
            return Err(IllegalMove(mv));
        }
        let mut marks = self.marks;
        marks[self.to_move().index()] |= 1 << mv.0;
        *self = TicTacToe::with(marks);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.open == 0).then(|| self.winner().map_or(Outcome::Draw, Outcome::Win))
    }

    fn hash(&self) -> u64 {
        // Mixed, because tables are indexed by some of a hash's bits.
        Rng::new(u64::from(self.marks[0]) << CELLS | u64::from(self.marks[1])).next_u64()
    }

    /// The centre first, then the corners: they lie on the most lines.
    fn hint(&self, mv: Move) -> Hint {
        let lines = LINES.iter().filter(|line| *line >> (mv.0 % CELLS as u64) & 1 == 1).count();
        Hint { priority: lines as i32 - 2, forcing: false }
    }

    /// As on a chessboard: `a3` is the top left.
    fn move_text(&self, mv: Move) -> String {
        format!("{}{}", ["a", "b", "c"][mv.0 as usize % 3], 3 - mv.0 / 3 % 3)
    }

    fn text(&self) -> String {
        let mark = |cell: usize| match self.marks.map(|marks| marks >> cell & 1) {
            [1, _] => 'x',
            [_, 1] => 'o',
            _ => '.',
        };
        [0, 3, 6].map(|row| (row..row + 3).map(mark).collect::<String>()).join("/")
    }
}

fn register(plugin: &mut Plugin) {
    plugin
        .game::<TicTacToe>()
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "tictactoe", register);
