//! `hotcast arena`, `hotcast gauntlet` and `hotcast merge`

mod report;

use crate::flags::Threads;
use crate::incidents::{replaying, sim_command};
use crate::interrupt::Interrupt;
use crate::output::{Outcome, Unusable, plain};
use crate::output_file::Force;
use crate::progress;
use crate::session::{Session, gather_decks, warn_of_left_out};
use clap::{Args, value_parser};
use hotcast_matches::arena::{
    self, Contest, Entrant, Format, Gathered, Goal, Options, Plan, SeatedIncident, Shard, Sprt, Standings,
};
use hotcast_players::limits_text;
use hotcast_plugin_api::Budget;
use hotcast_registry::{DeckFile, Registry};
use indicatif::ProgressBar;
use std::path::PathBuf;
use std::time::Instant;

const USUAL_GAMES: u64 = 1000;
const USUAL_SPRT_GAMES: u64 = 20_000;

#[derive(Args)]
pub struct Arena {
    /// Files or names. PROFILE@nodes=N, @depth=D or @millis=MS gives one its own budget, and @SETTING=VALUE any other setting
    #[arg(value_name = "PROFILE", required = true, num_args = 2..)]
    profiles: Vec<String>,
    /// Files, folders or names, of which each pair of games draws two [default: the bundled decks]
    #[arg(long, value_name = "DECK", num_args = 1..)]
    decks: Vec<PathBuf>,
    /// Give both seats the same deck
    #[arg(long)]
    mirror: bool,
    #[command(flatten)]
    run: Run,
}

#[derive(Args)]
pub struct Gauntlet {
    /// The deck to try: a file, `-` for standard input, or a name from `hotcast decks`
    deck: PathBuf,
    /// Its opponents: files, folders or names [default: the bundled decks]
    #[arg(value_name = "OPPONENT")]
    field: Vec<PathBuf>,
    /// Who plays the deck
    #[arg(long, value_name = "PROFILE", default_value = "heuristic")]
    p1: String,
    /// Who plays its opponents
    #[arg(long, value_name = "PROFILE", default_value = "heuristic")]
    p2: String,
    #[command(flatten)]
    run: Run,
}

#[derive(Args)]
pub struct Merge {
    /// The results file of a run, or of each of its shards
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Count what there is, though shards are missing or haven't finished
    #[arg(long)]
    partial: bool,
    /// Write the merged results to a new file, from which the run can go on unsharded
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw the result as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Args)]
struct Run {
    /// Games for each pairing, rounded up to whole pairs [default: 1000, or with --sprt at most 20000]
    #[arg(long, short = 'n', value_name = "N", value_parser = value_parser!(u64).range(1..=Goal::MOST_GAMES))]
    games: Option<u64>,
    /// The same seed plays the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Put a plugin's rules hook in force, such as mana-burn; can repeat
    #[arg(long = "rule", value_name = "NAME")]
    rules: Vec<String>,
    /// Nodes for each decision, in place of the profiles' budgets
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Depth for each decision, in place of the profiles' budgets
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Time for each decision, in place of the profiles' budgets; games then depend on the machine
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    millis: Option<u64>,
    /// Stop each pairing once it is known whether the first side leads by --elo1 rather than --elo0
    #[arg(long)]
    sprt: bool,
    /// The lead at which the test should fail
    #[arg(long, value_name = "ELO", requires = "sprt", allow_negative_numbers = true, default_value_t = Sprt::USUAL.elo0)]
    elo0: f64,
    /// The lead at which the test should pass
    #[arg(long, value_name = "ELO", requires = "sprt", allow_negative_numbers = true, default_value_t = Sprt::USUAL.elo1)]
    elo1: f64,
    /// The chance of passing wrongly
    #[arg(long, value_name = "P", requires = "sprt", default_value_t = Sprt::USUAL.alpha)]
    alpha: f64,
    /// The chance of failing wrongly
    #[arg(long, value_name = "P", requires = "sprt", default_value_t = Sprt::USUAL.beta)]
    beta: f64,
    /// Play only the Ith of N shares of the games; `hotcast merge` joins their --out files
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Stream results to this file, and resume from what it holds
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw the result as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Arena {
    pub fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        let format = if self.mirror { Format::Mirror } else { Format::Arena };
        self.run.play(session, &registry, format, &self.profiles, gather_decks(&self.decks, &registry)?)
    }
}

impl Gauntlet {
    pub fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        let deck = DeckFile::open(&self.deck, &registry)?.playable(&registry)?;
        let mut decks = arena::gather_field(&deck, &self.field, &registry).inspect(warn_of_left_out)?;
        decks.decks.insert(0, deck);
        decks.sources.insert(0, self.deck);
        self.run.play(session, &registry, Format::Gauntlet, &[self.p1, self.p2], decks)
    }
}

impl Merge {
    pub fn run(self) -> Outcome {
        let plot = self.force.claim_plot(self.plot.as_deref(), self.files.iter().chain(&self.out))?;
        let options =
            arena::MergeOptions { partial: self.partial, force: self.force.force, out: self.out.as_deref() };
        let standings = arena::merge(&self.files[0], &self.files[1..], options)?;
        Ok(report::of(&standings, None, false, plot))
    }
}

impl Run {
    fn play(
        &self,
        session: &Session,
        registry: &Registry,
        format: Format,
        profiles: &[String],
        Gathered { decks, sources, left_out }: Gathered,
    ) -> Outcome {
        let sprt = self.sprt.then_some(Sprt {
            elo0: self.elo0,
            elo1: self.elo1,
            alpha: self.alpha,
            beta: self.beta,
        });
        sprt.map_or(Ok(()), |sprt| sprt.check()).map_err(Unusable::because)?;
        let plot = self.force.claim_plot(self.plot.as_deref(), &self.out)?;
        let players = profiles.iter().map(|name| self.entrant(name, registry)).collect::<Result<_, _>>()?;
        let plan = Plan {
            format,
            players,
            decks: decks.clone(),
            left_out,
            seed: self.seed,
            rules: self.rules.clone(),
        };
        let contest = Contest::new(registry, plan).map_err(Unusable::because)?;

        let bar = progress::bar(0, "games");
        let progress = |standings: &Standings| show_progress(&bar, standings);
        let usual =
            Options::games(self.games.unwrap_or(if self.sprt { USUAL_SPRT_GAMES } else { USUAL_GAMES }));
        let (interrupt, started) = (Interrupt::catch(), Instant::now());
        let standings = contest.play(&Options {
            sprt,
            threads: self.threads.count(),
            force: self.force.force,
            stop: interrupt.stop(),
            shard: self.shard.unwrap_or(Shard::WHOLE),
            out: self.out.as_deref(),
            progress: (!bar.is_hidden()).then_some(&progress),
            ..usual
        });
        bar.finish_and_clear();
        let (mut standings, plan) = (standings?, contest.plan());
        for SeatedIncident { seed, places, command, .. } in &mut standings.incidents {
            let source =
                |deck| decks.iter().position(|it| *it == plan.decks[deck]).map(|place| &*sources[place]);
            let [first, second] = places.map(|(deck, _)| source(deck));
            let players = places.map(|(_, player)| plan.players[player].profile.reference());
            let show = |(first, second)| {
                sim_command(session, [first, second], players, &replaying(*seed, &self.rules))
            };
            *command = first.zip(second).map(show);
        }
        Ok(report::of(&standings, Some(started.elapsed().as_secs_f64()), !standings.is_complete(), plot))
    }

    fn entrant(&self, text: &str, registry: &Registry) -> Result<Entrant, Unusable> {
        let shared =
            Budget { nodes: self.nodes.into(), depth: self.depth.into(), millis: self.millis.into() };
        let profile = registry.profile(text)?;
        Ok(match limits_text(shared).filter(|_| profile.budget() == Budget::default()) {
            Some(limits) => registry.profile(&format!("{text}@{limits}"))?.into(),
            None => profile.into(),
        })
    }
}

fn show_progress(bar: &ProgressBar, standings: &Standings) {
    let is_first = bar.length() == Some(0);
    bar.set_length(standings.planned_games());
    bar.set_position(standings.games());
    if is_first {
        // Games that were resumed say nothing about the speed.
        bar.reset_eta();
    }
    if let [pairing] = &standings.pairings[..] {
        let name = plain(standings.names(pairing)[0]);
        bar.set_message(format!("games, {name} {:.1}%", 100.0 * pairing.pairs.score().share));
    }
}
