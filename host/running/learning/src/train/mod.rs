//! Learning to predict the winner from self-play. The model is the same on any number of threads.
//!
//! The inputs are the terms by which some evaluator explains a position, so the host needs to
//! know nothing of them.

mod decks;
mod error;
mod examples;
mod figures;
mod fit;
mod network;
mod play;
mod trace;

pub use decks::DeckList;
pub use error::TrainError;
pub use figures::{Bin, Figures};

use decks::DeckMaker;
use fit::{Fit, shuffle};
use hotcast_decks::Deck;
use hotcast_matches::sim::{Matchup, game_seed};
use hotcast_matches::workers::{Stop, in_order, is_stopped};
use hotcast_matches::{CurtailedGames, GameFault};
use hotcast_players::Profile;
use hotcast_plot::{Axis, Plot, Series};
use hotcast_plugin_api::{Rng, Scorer};
use hotcast_registry::{Departures, Registry};
use network::Network;
use play::Recorder;
use std::sync::{Arc, OnceLock};
use trace::Trace;

/// Enough that linking the cards is a small part of the work.
const GAMES_PER_PAIRING: u64 = 4;
/// One deck in this many is held out, and each test has one game for this many of training.
const HELD_OUT: u64 = 10;
/// Where there are made-up decks too, one seat in this many gets a given one.
const GIVEN_SHARE: usize = 8;

pub struct Training<'a> {
    pub registry: &'a Registry,
    /// Plays both seats.
    pub player: Arc<Profile>,
    /// Its terms are the inputs.
    pub features: Scorer,
    pub decks: Vec<Deck>,
    /// How many more decks to make up from the card pool.
    pub generated: u64,
    pub games: u64,
    pub seed: u64,
    /// The share of decisions at which training games branch.
    pub explore: f64,
    pub units: usize,
    pub epochs: u32,
    pub lambda: f32,
    pub contrast: f32,
    /// Ends the stage that is under way: the games, the tests or the fit. The later ones use what there is.
    pub stop: Stop<'a>,
}

/// What a [`Training`] has just finished.
pub enum Progress {
    Games(u64),
    /// All the games; the epochs follow.
    Fitting,
    Epoch,
}

pub struct Trained {
    network: Network,
    pub inputs: Vec<String>,
    /// The games and positions that it was fitted to.
    pub games: usize,
    pub positions: usize,
    /// Games that went on too long or broke off, among these and the tests.
    pub left_out: usize,
    pub training_decks: usize,
    pub held_out_decks: Vec<DeckList>,
    /// On other games between the training decks.
    pub new_games: Figures,
    /// On games between the held-out decks.
    pub new_decks: Figures,
    pub departures: Departures,
    /// Among the games that it was fitted to.
    pub curtailed: CurtailedGames,
}

impl Trained {
    /// The model's file.
    pub fn text(&self, comment: &str) -> String {
        self.network.text(&self.inputs, comment)
    }

    pub fn plot(&self) -> Plot {
        let points = |name, figures: &Figures| {
            Series::points(
                name,
                figures.calibration.iter().map(|bin| (100.0 * bin.predicted, 100.0 * bin.won)),
            )
        };
        Plot {
            title: "Calibration on held-out games".into(),
            notes: Vec::new(),
            x: Axis::linear("predicted chance of winning (%)").covering(0.0, 100.0),
            y: Axis::linear("positions that were won (%)").covering(0.0, 100.0),
            series: vec![
                Series::guide("perfect", [(0.0, 0.0), (100.0, 100.0)]),
                points("training decks", &self.new_games),
                points("new decks", &self.new_decks),
            ],
        }
    }
}

/// What a model's file says of where it came from.
impl std::fmt::Display for Training<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Training { games, seed, generated, explore, epochs, lambda, contrast, .. } = self;
        let (player, given) = (self.player.label(), self.decks.len());
        writeln!(f, "{games} games by {player} on {given} given and {generated} generated decks")?;
        write!(f, "seed {seed}, explore {explore}, {epochs} epochs, lambda {lambda}, contrast {contrast}")
    }
}

/// The given decks, and the made-up ones.
#[derive(Default)]
struct Field([Vec<DeckList>; 2]);

impl Field {
    fn pick(&self, rng: &mut Rng) -> Vec<&str> {
        let [given, made] = &self.0;
        let is_given = made.is_empty() || !given.is_empty() && rng.below(GIVEN_SHARE) == 0;
        let deck = rng.pick(if is_given { given } else { made });
        deck.iter().flat_map(|deck| &deck.cards).map(String::as_str).collect()
    }

    fn len(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }
}

impl Training<'_> {
    /// How many games it plays, with the two tests.
    pub fn all_games(&self) -> u64 {
        self.games + 2 * self.games.div_ceil(HELD_OUT)
    }

    pub fn run(&self, threads: usize, progress: &(dyn Fn(Progress) + Sync)) -> Result<Trained, TrainError> {
        let mut rng = Rng::new(self.seed);
        let [seen, unseen] = self.fields(&mut rng)?;
        let recorder =
            Recorder { player: self.player.clone(), features: self.features.clone(), names: OnceLock::new() };
        let mut departures = Departures::default();
        let mut play = |field, games, explore, stop| {
            let batch = Batch { field, games, explore, seed: rng.next_u64(), stop };
            self.play(&recorder, &batch, threads, progress, &mut departures)
        };
        let unspent_stop = || self.stop.filter(|_| !is_stopped(self.stop));
        let games = play(&seen, self.games, self.explore, self.stop)?;
        let (tests, stop) = ((games.len() as u64).div_ceil(HELD_OUT), unspent_stop());
        let (new_games, new_decks) = (play(&seen, tests, 0.0, stop)?, play(&unseen, tests, 0.0, stop)?);
        let left_out =
            [&games, &new_games, &new_decks].into_iter().flatten().filter(|game| game.is_none()).count();
        let [games, new_games, new_decks] =
            [games, new_games, new_decks].map(|all| Vec::from_iter(all.into_iter().flatten()));
        let inputs = recorder.names.into_inner().unwrap_or_default();
        let positions = games.iter().map(|game| game.main.moments.len()).sum();
        if positions == 0 || inputs.is_empty() {
            return Err(TrainError::NoPositions);
        }
        progress(Progress::Fitting);
        let mut network = Network::new(inputs.len(), self.units, &games, &mut rng);
        let fit = Fit { epochs: self.epochs, lambda: self.lambda, contrast: self.contrast };
        let stop = unspent_stop();
        fit.run(&mut network, &games, &mut rng, &|| {
            progress(Progress::Epoch);
            !is_stopped(stop)
        });
        let mut curtailed = CurtailedGames::default();
        games.iter().for_each(|game| curtailed.count(game.curtailed));
        Ok(Trained {
            curtailed,
            inputs,
            games: games.len(),
            positions,
            left_out,
            departures,
            training_decks: seen.len(),
            held_out_decks: unseen.0.concat(),
            new_games: Figures::of(&network, &new_games),
            new_decks: Figures::of(&network, &new_decks),
            network,
        })
    }

    /// The decks to train on, and those held out.
    fn fields(&self, rng: &mut Rng) -> Result<[Field; 2], TrainError> {
        let list = |deck: &Deck| {
            let mut cards: Vec<_> =
                deck.main.iter().flat_map(|it| vec![it.name.clone(); it.count as usize]).collect();
            cards.sort();
            DeckList { name: deck.name.clone(), cards }
        };
        let mut given: Vec<DeckList> = self.decks.iter().map(list).collect();
        // A deck that is given twice mustn't end up on both sides.
        given.sort_by(|a, b| a.cards.cmp(&b.cards));
        given.dedup_by(|a, b| a.cards == b.cards);
        shuffle(&mut given, rng);
        let maker = (self.generated > 0).then(|| DeckMaker::new(self.registry)).transpose()?;
        let made =
            (1..=self.generated).filter_map(|number| Some(maker.as_ref()?.deck(number, rng))).collect();
        let [mut seen, mut unseen] = [Field([given, made]), Field::default()];
        for (seen, unseen) in seen.0.iter_mut().zip(&mut unseen.0).filter(|(decks, _)| decks.len() > 1) {
            *unseen = seen.split_off(seen.len() - seen.len().div_ceil(HELD_OUT as usize));
        }
        if unseen.len() == 0 {
            return Err(TrainError::TooFewDecks);
        }
        Ok([seen, unseen])
    }

    /// A game that had no result is `None`.
    fn play(
        &self,
        recorder: &Recorder,
        batch: &Batch,
        threads: usize,
        progress: &(dyn Fn(Progress) + Sync),
        departures: &mut Departures,
    ) -> Result<Vec<Option<Trace>>, TrainError> {
        let failure = OnceLock::new();
        let pairing = |index: u64| {
            let games = index * GAMES_PER_PAIRING..batch.games.min((index + 1) * GAMES_PER_PAIRING);
            let seeds: Vec<u64> = games.map(|game| game_seed(batch.seed, game)).collect();
            let mut rng = Rng::new(!seeds[0]);
            let decks = [batch.field.pick(&mut rng), batch.field.pick(&mut rng)];
            let matchup = Matchup::of_names(self.registry, [&decks[0], &decks[1]], &[])?;
            let games = GameFault::contain(|| recorder.play(&matchup, &seeds, batch.explore))?;
            tracing::debug!("played a pairing, number {index}");
            progress(Progress::Games(games.len() as u64));
            Ok::<_, TrainError>((games, self.registry.departures(decks.concat())))
        };
        let played = in_order(batch.games.div_ceil(GAMES_PER_PAIRING) as usize, threads, |index| {
            let goes_on = failure.get().is_none() && !is_stopped(batch.stop);
            goes_on.then(|| pairing(index as u64))?.map_err(|fault| _ = failure.set(fault)).ok()
        });
        let mut traces = Vec::new();
        for (games, more) in played.into_iter().flatten() {
            traces.extend(games);
            departures.merge(&more);
        }
        failure.into_inner().map_or(Ok(traces), Err)
    }
}

struct Batch<'a> {
    field: &'a Field,
    games: u64,
    explore: f64,
    seed: u64,
    stop: Stop<'a>,
}
