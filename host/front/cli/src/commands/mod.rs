//! The commands, one to a file.

mod arena;
mod book;
mod cards;
mod check;
mod completions;
mod complexity;
mod decks;
mod fetch;
mod fetch_pictures;
mod import;
mod lsp;
mod perft;
mod pgn;
mod play;
mod plugin;
mod positions;
mod replay;
mod serve;
mod ship;
mod sim;
mod soak;
mod solve;
mod test;
mod train;
mod tune;
mod uci;

use crate::output::Outcome;
use crate::session::Session;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Play AI games between two decks and give each one's win rate
    Sim(sim::Sim),
    /// Compare AIs on paired, seat-swapped games
    Arena(arena::Arena),
    /// Play one deck against a field
    Gauntlet(arena::Gauntlet),
    /// Join the results files of an arena's or a gauntlet's shards, or show one
    Merge(arena::Merge),
    /// Fit a model for the `learned` evaluator to self-play
    Train(train::Train),
    /// Improve a profile's evaluator weights by play
    Tune(tune::Tune),
    /// Play against an AI in the terminal
    Play(play::Play),
    /// Step through a saved game
    Replay(replay::Replay),
    /// Start the browser table and workshop
    Serve(serve::Serve),
    /// Read card files and deck lists, and report each fault
    Check(check::Check),
    /// Run case files, or with no path every plugin's suite
    Test(test::Test),
    /// List, show, import or download cards
    #[command(subcommand)]
    Cards(cards::Cards),
    /// List the bundled decks and those of plugins, or show one
    Decks(decks::Decks),
    /// Play many seeded games to look for faults, and for abilities that are never used
    #[command(subcommand)]
    Soak(soak::Soak),
    /// Count the paths of so many moves in chess, tictactoe or magic
    Perft(perft::Perft),
    /// Search one position of any game, or a suite of them
    Solve(solve::Solve),
    /// Build a book of known positions, from PGN or from self-play
    Book(book::Book),
    /// Play chess under any UCI program
    Uci(uci::Uci),
    /// Read and check chess games in PGN, and write them back
    Pgn(pgn::Pgn),
    /// List, create, validate, pack, install and remove plugins
    #[command(subcommand)]
    Plugin(plugin::Plugins),
    /// Serve an editor with faults, completion and more for card scripts, on standard input and output
    Lsp(lsp::Lsp),
    /// Estimate how many games of Magic there are, and measure that for two decks
    Complexity(complexity::Complexity),
    /// Print the script that completes hotcast's commands in a shell
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, session: &Session) -> Outcome {
        match self {
            Command::Test(_) | Command::Plugin(_) if session.globals.partial => {
                Err("--partial is for games: a test needs its cards whole".to_owned().into())
            }
            Command::Sim(command) => command.run(session),
            Command::Arena(command) => command.run(session),
            Command::Gauntlet(command) => command.run(session),
            Command::Merge(command) => command.run(),
            Command::Train(command) => command.run(session),
            Command::Tune(command) => command.run(session),
            Command::Play(command) => command.run(session),
            Command::Replay(command) => command.run(session),
            Command::Serve(command) => command.run(session, None),
            Command::Check(command) => command.run(session),
            Command::Test(command) => command.run(session),
            Command::Cards(command) => command.run(session),
            Command::Complexity(command) => command.run(session),
            Command::Completions(command) => command.run(),
            Command::Decks(command) => command.run(session),
            Command::Soak(command) => command.run(session),
            Command::Perft(command) => command.run(session),
            Command::Book(command) => command.run(session),
            Command::Uci(command) => command.run(session),
            Command::Pgn(command) => command.run(session),
            Command::Solve(command) => command.run(session),
            Command::Lsp(command) => command.run(session),
            Command::Plugin(command) => command.run(session),
        }
    }
}
