//! `hotcast complexity`

use crate::caveats::Caveats;
use crate::interrupt::Interrupt;
use crate::output::{DOUBTFUL, Outcome, Status, Unusable, counted, paint, plain, table};
use crate::output_file::Force;
use crate::session::Session;
use clap::{Args, value_parser};
use hotcast_complexity::{CHECKERS_CHESS_AND_GO, Claim, Estimate, Measurement, Model, Row};
use hotcast_matches::CurtailedGames;
use hotcast_matches::sim::Matchup;
use hotcast_registry::DeckFile;
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Complexity {
    /// Also measure real games of this deck
    #[arg(value_name = "DECK", requires = "second")]
    first: Option<PathBuf>,
    /// Its opponent
    #[arg(value_name = "DECK")]
    second: Option<PathBuf>,
    /// How many games to measure with each profile
    #[arg(long, short = 'n', value_name = "N", requires = "first", default_value_t = 1000, value_parser = value_parser!(u64).range(1..1 << 53))]
    games: u64,
    /// The same seed plays the same games
    #[arg(long, value_name = "S", requires = "first", default_value_t = 0)]
    seed: u64,
    /// Who plays both decks; can repeat
    #[arg(long = "profile", value_name = "PROFILE", requires = "first", default_values = ["random", "heuristic"])]
    profiles: Vec<String>,
    /// Draw the lines of play by turn as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    parameters: Parameters,
}

#[derive(Args)]
#[command(next_help_heading = "The model")]
struct Parameters {
    /// Each player's life at the start
    #[arg(long, value_name = "N", default_value_t = Model::PAPER.life)]
    life: f64,
    /// Cards in the opening hand
    #[arg(long, value_name = "N", default_value_t = Model::PAPER.hand)]
    hand: u32,
    /// Lands in a deck
    #[arg(long, value_name = "N", default_value_t = Model::PAPER.lands)]
    lands: u32,
    /// Creatures in a deck
    #[arg(long, value_name = "N", default_value_t = Model::PAPER.creatures)]
    creatures: u32,
    /// Other spells in a deck
    #[arg(long, value_name = "N", default_value_t = Model::PAPER.spells)]
    spells: u32,
    /// Cards drawn each turn but the first
    #[arg(long, value_name = "N", default_value_t = Model::PAPER.draws)]
    draws: f64,
    /// What every creature and spell costs
    #[arg(long, value_name = "C", default_value_t = Model::PAPER.cost)]
    cost: f64,
    /// Every creature's power
    #[arg(long, value_name = "T", default_value_t = Model::PAPER.power)]
    power: f64,
    /// The blocking coefficient, from 0 to 1
    #[arg(long, value_name = "B", default_value_t = Model::PAPER.blocking)]
    blocking: f64,
    /// The share of creatures that attack
    #[arg(long, value_name = "SHARE", default_value_t = Model::PAPER.attacking)]
    attacking: f64,
    /// The share of lands that are tapped for mana
    #[arg(long, value_name = "SHARE", default_value_t = Model::PAPER.spending)]
    spending: f64,
    /// The life that each spell costs the opponent
    #[arg(long, value_name = "N", default_value_t = Model::PAPER.spell_damage)]
    spell_damage: f64,
    /// How many different cards decks are built from
    #[arg(long, value_name = "N", default_value_t = Model::PAPER.pool)]
    pool: u32,
    /// Where to give up if nobody has lost
    #[arg(long, value_name = "N", default_value_t = Model::PAPER.max_turns)]
    max_turns: u32,
}

impl Parameters {
    fn model(&self) -> Model {
        Model {
            life: self.life,
            hand: self.hand,
            lands: self.lands,
            creatures: self.creatures,
            spells: self.spells,
            draws: self.draws,
            cost: self.cost,
            power: self.power,
            blocking: self.blocking,
            attacking: self.attacking,
            spending: self.spending,
            spell_damage: self.spell_damage,
            pool: self.pool,
            max_turns: self.max_turns,
        }
    }
}

/// Real games between two decks.
#[derive(Serialize)]
struct Measured {
    decks: [String; 2],
    log10_deals: f64,
    profiles: Vec<Measurement>,
}

#[derive(Serialize)]
struct ComplexityReply<'a> {
    #[serde(flatten)]
    ending: Ending,
    parameters: &'a Model,
    rows: Vec<RowReply>,
    corrected: Ending,
    claims: &'a [Claim],
    other_games: BTreeMap<&'static str, u32>,
    measured: Option<&'a Measured>,
}

#[derive(Serialize)]
struct Ending {
    turns: u32,
    ended: bool,
}

#[derive(Serialize)]
struct RowReply {
    n: u32,
    /// Under the paper's names.
    #[serde(flatten)]
    cells: BTreeMap<&'static str, f64>,
    poss: Option<f64>,
    log10_poss: f64,
}

impl Complexity {
    pub fn run(self, session: &Session) -> Outcome {
        let model = self.parameters.model();
        let (estimate, corrected) =
            (model.run().map_err(Unusable::because)?, model.corrected().run().map_err(Unusable::because)?);
        let plot = self.force.claim_plot(self.plot.as_deref(), [])?;
        let claims = hotcast_complexity::claims(&model, &estimate, &corrected);
        let decks = self.first.as_ref().zip(self.second.as_ref());
        let measured = decks.map(|decks| self.measure(decks.into(), session)).transpose()?;
        let (measured, caveats) =
            measured.map(|(measured, caveats)| (Some(measured), caveats)).unwrap_or_default();

        let mut lines =
            [rows_text(&estimate), claims_text(&claims, &estimate, &corrected)].join(&String::new());
        lines.extend(measured.iter().flat_map(measured_text));
        let ending = |estimate: &Estimate| Ending { turns: estimate.last().turn, ended: estimate.ended };
        let row = |row: &Row| RowReply {
            n: row.turn,
            cells: row.cells().into(),
            poss: row.poss(),
            log10_poss: row.log10_poss,
        };
        let reply = ComplexityReply {
            ending: ending(&estimate),
            parameters: &model,
            rows: estimate.rows.iter().map(row).collect(),
            corrected: ending(&corrected),
            claims: &claims,
            other_games: CHECKERS_CHESS_AND_GO.into(),
            measured: measured.as_ref(),
        };
        let (games, notes) = (measured.as_ref().map_or(&[][..], |it| &it.profiles), caveats.notices());
        let report =
            caveats.report(Status::faults_if(games.iter().any(|games| games.errors > 0)), lines, reply);
        Ok(report.with_plot(plot, || hotcast_complexity::plot(&estimate, &corrected, games, notes)))
    }

    fn measure(&self, names: [&PathBuf; 2], session: &Session) -> Result<(Measured, Caveats), Unusable> {
        let registry = session.registry()?;
        let read = |name: &PathBuf| Ok::<_, Unusable>(DeckFile::open(name, &registry)?.playable(&registry)?);
        let first = read(names[0])?;
        // Standard input can be read only once.
        let second = if names[1] == names[0] { first.clone() } else { read(names[1])? };
        let matchup = Matchup::new(&registry, [&first, &second], &[]).map_err(|error| error.to_string())?;
        let profiles =
            self.profiles.iter().map(|name| registry.profile(name)).collect::<Result<Vec<_>, _>>()?;
        let interrupt = Interrupt::catch();
        let profiles = profiles.iter().map(|profile| {
            hotcast_complexity::measure(&matchup, profile, self.games, self.seed, interrupt.stop())
        });
        let departures = registry.departures_in([&first, &second]);
        let measured = Measured {
            log10_deals: hotcast_complexity::log10_shuffles(&first)
                + hotcast_complexity::log10_shuffles(&second),
            decks: [first.name, second.name],
            profiles: profiles.collect::<Result<_, _>>().map_err(|error| error.to_string())?,
        };
        let mut curtailed = CurtailedGames::default();
        measured.profiles.iter().for_each(|games| curtailed.add(&games.curtailed));
        Ok((measured, Caveats { curtailed: Some(curtailed), departures, interrupted: interrupt.has_come() }))
    }
}

fn rows_text(estimate: &Estimate) -> Vec<String> {
    let line = |first: String, cells: [String; 11], last: String| -> [String; 13] {
        let mut all = [first].into_iter().chain(cells).chain([last]);
        std::array::from_fn(|_| all.next().unwrap_or_default())
    };
    let heads = estimate.last().cells().map(|(name, _)| name.to_owned());
    let mut rows = vec![line("n".to_owned(), heads, "poss".to_owned())];
    rows.extend(estimate.rows.iter().map(|row| {
        line(
            row.turn.to_string(),
            row.cells().map(|(_, value)| format!("{value:.2}")),
            scientific(row.log10_poss),
        )
    }));
    table(&rows)
}

/// As the paper prints it, such as `2.00E+37`.
fn scientific(log10: f64) -> String {
    let (hundredths, exponent) = ((100.0 * 10f64.powf(log10.fract())).round(), log10.trunc());
    let (hundredths, exponent) =
        if hundredths < 1000.0 { (hundredths, exponent) } else { (100.0, exponent + 1.0) };
    format!("{:.2}E+{exponent:02}", hundredths / 100.0)
}

fn power(log10: f64) -> String {
    format!("10^{log10:.1}")
}

fn claims_text(claims: &[Claim], estimate: &Estimate, corrected: &Estimate) -> Vec<String> {
    let heads = ["", "the paper", "its product", "this table", "spells at half their cost"];
    let [turns, corrected_turns] = [estimate, corrected]
        .map(|estimate| format!("{}{}", if estimate.ended { "" } else { "over " }, estimate.last().turn));
    let paper_turns = Model::PAPER.run().map(|paper| paper.last().turn.to_string()).unwrap_or_default();
    let mut rows = vec![
        heads.map(str::to_owned),
        ["turns".to_owned(), paper_turns, String::new(), turns, corrected_turns],
    ];
    rows.extend(claims.iter().map(|claim| {
        let [checked, model, corrected] = [claim.checked, claim.model, claim.corrected].map(power);
        [claim.name.to_owned(), format!("10^{}", claim.paper), checked, model, corrected]
    }));
    let mut lines = table(&rows);
    let others = CHECKERS_CHESS_AND_GO.map(|(game, log10)| format!("{game} (10^{log10})"));
    lines.push(format!("The paper compares these with {}.", others.join(", ")));
    if !estimate.ended {
        lines.push(format!(
            "{}: nobody has lost after {}, so the counts are lower bounds; `--max-turns` sets the limit",
            paint(DOUBTFUL, "unfinished"),
            counted(estimate.last().turn, "turn")
        ));
    }
    lines
}

fn measured_text(Measured { decks: [first, second], log10_deals, profiles }: &Measured) -> Vec<String> {
    let heads =
        ["player", "turns", "decisions", "branching", "effective", "most", "tree size", "mean product"];
    let mut rows = vec![heads.map(str::to_owned)];
    rows.extend(profiles.iter().map(|games| {
        [
            games.profile.clone(),
            format!("{:.1}", games.mean_turns),
            format!("{:.1}", games.mean_decisions),
            format!("{:.2}", games.branching),
            format!("{:.2}", games.effective_branching),
            games.most_options.to_string(),
            power(games.log10_tree_size),
            power(games.log10_mean_product),
        ]
    }));
    let title =
        format!("\nIn the engine, {first} against {second}, for one of {} deals:", power(*log10_deals));
    let left_out = profiles.iter().filter(|games| games.errors + games.unfinished > 0).map(|games| {
        let errors = counted(games.errors, "error");
        plain(&format!("Left out for {}: {} unfinished, {errors}", games.profile, games.unfinished))
    });
    [plain(&title)].into_iter().chain(table(&rows)).chain(left_out).collect()
}
