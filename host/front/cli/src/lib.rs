//! The `hotcast` command. It parses arguments and prints; the work is done in the crates below it.
//!
//! It may depend on any crate of the host but `bundle`, which the program hands it. Nothing else depends on it.

mod caveats;
mod commands;
mod flags;
mod incidents;
mod interrupt;
mod isolation;
mod logging;
mod output;
mod output_file;
mod progress;
mod session;
mod terminal;

use clap::{Args, CommandFactory, FromArgMatches, Parser};
use commands::Command;
use hotcast_loader::Bundle;
use output::{Status, Unusable};
use session::{Globals, Session};
use std::process::ExitCode;

/// A Magic: The Gathering engine: fast AI matches, card scripts that reload as you save, and plugins.
#[derive(Parser)]
#[command(name = "hotcast", version, max_term_width = 110, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    isolation: isolation::Isolation,
}

const AFTER_HELP: &str = "\
Try:  hotcast sim goblin-burn elves

Exit status: 0 success, 1 the check or test found faults, 2 unusable input.";

/// Runs the program with the cards and plugins that are compiled into it.
pub fn main(bundle: Bundle) -> ExitCode {
    hotcast_loader::serve_probe();
    let status = match parse() {
        Ok((Arguments { command, isolation }, globals)) => {
            isolation.apply();
            logging::start(globals.verbose);
            let session = Session { bundle, globals };
            session.show(command.run(&session))
        }
        Err(error) => refuse(&error),
    };
    ExitCode::from(status as u8)
}

/// clap keeps only the values of a global flag that come after the last subcommand, but `--cards`
/// and `--plugins` add up wherever they stand. So every level has its own copy of the flags.
fn command() -> clap::Command {
    fn with_globals(command: clap::Command) -> clap::Command {
        let flags =
            Globals::augment_args(clap::Command::new("")).get_arguments().cloned().collect::<Vec<_>>();
        // `merge` has a `--partial` of its own, and plays nothing.
        let is_new = |flag: &clap::Arg| command.get_arguments().all(|own| own.get_id() != flag.get_id());
        let flags: Vec<_> = flags.into_iter().filter(is_new).collect();
        command.args(flags).mut_subcommands(with_globals)
    }
    with_globals(Arguments::command())
}

fn parse() -> Result<(Arguments, Globals), clap::Error> {
    let matches = command().try_get_matches()?;
    let mut globals = Globals::default();
    for level in std::iter::successors(Some(&matches), |level| Some(level.subcommand()?.1)) {
        globals.add(Globals::from_arg_matches(level)?);
    }
    Ok((Arguments::from_arg_matches(&matches)?, globals))
}

/// Shows help, or what is wrong with the arguments.
fn refuse(error: &clap::Error) -> Status {
    if !error.use_stderr() {
        output::print_lines(&[error.render().ansi().to_string().trim_end().to_owned()]);
        return Status::Success;
    }
    // With nowhere to print, the exit status still tells.
    let _ = error.print();
    if std::env::args_os().any(|argument| argument == "--json") {
        let message = error.render().to_string();
        output::print_json(
            &Unusable::from(message.trim_start_matches("error: ").trim_end().to_owned()).json(),
        );
    }
    Status::Unusable
}
