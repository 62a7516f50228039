//! `hotcast uci`, driven as a chess program would.

use crate::support::{Lines, Sandbox};
use std::io::Write;
use std::process::{Child, Stdio};

struct Engine {
    child: Child,
    output: Lines,
}

impl Engine {
    fn start(sandbox: &Sandbox) -> Engine {
        let mut child =
            sandbox.command(&["uci"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Engine { output: Lines::of(child.stdout.take().unwrap()), child }
    }

    /// Everything up to the line that starts with `until`.
    fn ask(&mut self, commands: impl AsRef<[u8]>, until: &str) -> String {
        self.child.stdin.as_mut().unwrap().write_all(&[commands.as_ref(), b"\n"].concat()).unwrap();
        self.output.until(|line| line.starts_with(until))
    }

    #[track_caller]
    fn answers(&mut self, commands: &str, texts: &[&str]) {
        let answer = self.ask(commands, "bestmove");
        assert!(texts.iter().all(|text| answer.contains(text)), "{commands}:\n{answer}");
    }
}

/// The end of the input ends the program.
impl Drop for Engine {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.child.kill();
        }
        let status = self.child.wait().unwrap();
        assert!(status.success() || std::thread::panicking());
    }
}

#[test]
fn it_searches_within_each_kind_of_limit_and_tells_mates() {
    let mut engine = Engine::start(&Sandbox::new());
    assert!(engine.ask("uci", "uciok").contains("option name Threads type spin"));
    engine.answers("go depth 2", &["info depth 2 score cp "]);
    engine.answers(
        "position fen r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1\ngo nodes 9000",
        &["mate 2", "move d2d8"],
    );
    engine.answers(
        "position fen r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1 moves d2d8\ngo depth 4",
        &["mate -1"],
    );
    let castles = "position fen 8/8/8/8/8/8/3QP1PP/k3K2R w K - 0 1 moves e1g1\n";
    engine.answers(&format!("{castles}go movetime 10"), &["the game is over", "bestmove 0000"]);
    engine.answers(
        "position startpos moves f2f3 e7e5 g2g4\ngo wtime 9 btime 9000000 binc 5",
        &["bestmove d8h4"],
    );
}

#[test]
fn it_is_ready_while_it_thinks_and_holds_its_move_until_stopped() {
    let mut engine = Engine::start(&Sandbox::new());
    for position in ["startpos", "startpos moves f2f3 e7e5 g2g4"] {
        let thinking = engine.ask(format!("position {position}\ngo infinite"), "info depth");
        assert!(!(thinking + &engine.ask("isready", "readyok")).contains("bestmove"));
        assert!(!engine.ask("stop", "bestmove").contains("0000"));
    }
    engine.ask("position startpos\ngo depth 90\nquit", "bestmove");
}

#[test]
fn after_ponderhit_it_searches_on_within_its_limits() {
    let mut engine = Engine::start(&Sandbox::new());
    assert!(engine.ask("uci", "uciok").contains("option name Ponder type check"));
    engine.answers("go ponder wtime 9000000 depth 6\nponderhit", &["info depth 6"]);
    // With no limit but the clock, which doesn't run until the hit.
    let pondered = engine.ask("setoption name Ponder value true\ngo ponder wtime 1", "info depth 5");
    assert!(!(pondered + &engine.ask("isready", "readyok")).contains("bestmove"));
    engine.answers("ponderhit", &[" ponder "]);
    let pondered = engine.ask("go ponder depth 1", "info depth 1");
    assert!(!(pondered + &engine.ask("isready", "readyok")).contains("bestmove"));
    engine.answers("ponderhit", &["bestmove"]);
}

#[test]
fn it_has_a_move_where_a_draw_could_be_claimed() {
    let mut engine = Engine::start(&Sandbox::new());
    let repeated = format!("startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(3));
    for position in [&repeated, "fen 7k/8/8/8/8/8/8/KR6 w - - 130 90", "fen 7k/8/8/8/8/8/8/K7 w - - 0 1"] {
        assert!(!engine.ask(format!("position {position}\ngo depth 2"), "bestmove").contains("0000"));
    }
    // A queen down, it takes the third repetition.
    let shuffle = "h8g8 a1a2 g8h8 a2a1 h8g8 a1a2 g8h8 a2a1";
    let position = format!("position fen 7k/8/8/8/8/8/8/KQ6 b - - 0 1 moves {shuffle}");
    engine.answers(&format!("{position}\ngo depth 3"), &["score cp 0", "bestmove h8g8"]);
}

#[test]
fn options_change_the_player_and_junk_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", "1. a4 *").json(&["book", "g.pgn", "--out", "my  value.book"]);
    let mut engine = Engine::start(&sandbox);
    engine.answers("setoption name Book value my  value.book\ngo depth 1", &["string book", "bestmove a2a4"]);
    engine.answers(
        "setoption name book value <empty>\nsetoption name Threads value 2\ngo depth 2",
        &["depth 2"],
    );
    engine.answers("setoption name Profile value minimax\nucinewgame\ngo depth 2", &["nodes 420"]);
    engine.answers("setoption name Profile value nobody\ngo depth 2", &["unknown profile", "nodes 420"]);
    engine.answers("position startpos moves e2e5\ngo", &["the move e2e5: it is illegal", "bestmove 0000"]);
    engine.answers("position fen 8/8\ngo", &["8 ranks", "bestmove 0000"]);
    let junk =
        [b"\xff\0\n\nsetoption\nposition\nstop\n", &b"x".repeat(1 << 20)[..], b"\nplease isready\r"].concat();
    assert!(engine.ask(junk, "readyok").contains("a line has at most 256 kB"));
    engine.answers("position startpos\ngo depth x nodes -5 depth 1", &["ignoring `depth x`"]);
}
