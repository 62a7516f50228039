//! How well a model predicts games that it wasn't fitted to.

use super::network::Network;
use super::trace::Trace;
use serde::Serialize;

const BINS: usize = 10;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Figures {
    pub games: usize,
    pub positions: usize,
    /// In nats; tossing a coin has 0.693.
    pub log_loss: f64,
    /// The share of positions whose favourite won. A draw counts as half.
    pub accuracy: f64,
    /// Positions by the tenth that their prediction falls in; empty ones are left out.
    pub calibration: Vec<Bin>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Bin {
    pub positions: usize,
    /// The active player's mean chance, by the model.
    pub predicted: f64,
    /// The share that they won.
    pub won: f64,
}

impl Figures {
    pub(super) fn of(network: &Network, games: &[Trace]) -> Figures {
        let mut figures = Figures { games: games.len(), ..Figures::default() };
        let (mut bins, mut activity) = ([Bin::default(); BINS], network.activity());
        for game in games.iter().map(|game| &game.main) {
            for (index, moment) in game.moments.iter().enumerate() {
                let chance = f64::from(network.predict(game.row(index), &mut activity));
                let won = f64::from(moment.flip(game.result.unwrap_or(0.5)));
                figures.positions += 1;
                figures.log_loss -= won * chance.ln() + (1.0 - won) * (1.0 - chance).ln();
                figures.accuracy += if chance > 0.5 { won } else { 1.0 - won };
                let bin = &mut bins[((chance * BINS as f64) as usize).min(BINS - 1)];
                *bin = Bin {
                    positions: bin.positions + 1,
                    predicted: bin.predicted + chance,
                    won: bin.won + won,
                };
            }
        }
        let mean = |sum: f64, count: usize| sum / count.max(1) as f64;
        let means = |bin: &Bin| Bin {
            predicted: mean(bin.predicted, bin.positions),
            won: mean(bin.won, bin.positions),
            ..*bin
        };
        Figures {
            log_loss: mean(figures.log_loss, figures.positions),
            accuracy: mean(figures.accuracy, figures.positions),
            calibration: bins.iter().filter(|bin| bin.positions > 0).map(means).collect(),
            ..figures
        }
    }
}
