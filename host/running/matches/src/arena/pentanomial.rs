//! Statistics of pairs of games.
//!
//! The games of a pair share their luck, so the pair is the trial, with five outcomes. The interval
//! and the sequential test both come from one function: how much less likely the counts are if the
//! true score is some given value. That needs no estimate of the variance, so it also holds when
//! every pair ends alike.

use super::ContestError;
use crate::Rate;
use serde::{Deserialize, Serialize};

/// Half the 95% quantile of chi-squared with one degree of freedom.
const UNLIKELY: f64 = 1.920_729_410_347_062;
/// Stands for a score of 100%, whose Elo is infinite.
const MOST_ELO: f64 = 1200.0;

/// How many pairs gave the first player 0, ½, 1, 1½ and 2 points.
///
/// ```
/// use hotcast_matches::arena::Pentanomial;
/// let pairs = Pentanomial([100, 0, 500, 0, 400]);
/// let score = pairs.score();
/// assert_eq!(score.share, 0.65);
/// assert!((score.low - 0.630).abs() < 1e-3 && (score.high - 0.670).abs() < 1e-3);
/// assert_eq!(pairs.elo().value.round(), 108.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial(pub [u64; 5]);

/// A difference in Elo with its 95% interval. All three are within ±1200.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Elo {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Pentanomial {
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The first player's share of the points, with its 95% likelihood-ratio interval.
    pub fn score(&self) -> Rate {
        if self.count() == 0 {
            return Rate { share: 0.5, low: 0.0, high: 1.0 };
        }
        let share = self.outcomes().map(|(score, count)| score * count).sum::<f64>() / self.count() as f64;
        let bound = |end: f64| match share == end {
            true => end,
            false => last_where(share, end, |score| self.surprise(score) < UNLIKELY),
        };
        Rate { share, low: bound(0.0), high: bound(1.0) }
    }

    /// A clean sweep is rated as if one game had been drawn.
    pub fn elo(&self) -> Elo {
        let Rate { share, low, high } = self.score();
        let draw = 0.25 / self.count().max(1) as f64;
        Elo { value: elo_of(share.clamp(draw, 1.0 - draw)), low: elo_of(low), high: elo_of(high) }
    }

    /// Each outcome that occurred, as a score from 0 to 1, with its count.
    fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> {
        let seen = (0..).zip(self.0).filter(|(_, count)| *count > 0);
        seen.map(|(half_points, count)| (f64::from(half_points) / 4.0, count as f64))
    }

    /// The log-likelihood that is lost by holding the mean to `mean`, which is strictly between 0
    /// and 1. The likeliest such distribution divides each frequency by `1 + tilt * (score - mean)`.
    fn surprise(&self, mean: f64) -> f64 {
        let gaps = || self.outcomes().map(move |(score, count)| (score - mean, count));
        let rising =
            |tilt: f64| gaps().map(|(gap, count)| count * gap / (1.0 + tilt * gap)).sum::<f64>() > 0.0;
        let tilt = last_where(-1.0 / (1.0 - mean), 1.0 / mean, rising);
        gaps().map(|(gap, count)| count * (tilt * gap).ln_1p()).sum()
    }
}

/// The place between `from` and `to` where `holds` stops being true.
fn last_where(mut from: f64, mut to: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..44 {
        let middle = from.midpoint(to);
        *(if holds(middle) { &mut from } else { &mut to }) = middle;
    }
    from.midpoint(to)
}

fn elo_of(score: f64) -> f64 {
    (400.0 * (score / (1.0 - score)).log10()).clamp(-MOST_ELO, MOST_ELO)
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A sequential probability ratio test of "the first player is `elo1` ahead" against "`elo0` ahead".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of passing when `elo0` is the truth.
    pub alpha: f64,
    /// The chance of failing when `elo1` is the truth.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SprtVerdict {
    Pass,
    Fail,
    #[default]
    Undecided,
}

impl Sprt {
    pub const USUAL: Sprt = Sprt { elo0: 0.0, elo1: 20.0, alpha: 0.05, beta: 0.05 };

    pub fn check(&self) -> Result<(), ContestError> {
        let is_chance = |chance: f64| (1e-12..0.5).contains(&chance);
        if !(-MOST_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MOST_ELO) {
            Err(ContestError::EloBounds { most: MOST_ELO })
        } else if !(is_chance(self.alpha) && is_chance(self.beta)) {
            Err(ContestError::ErrorRates)
        } else {
            Ok(())
        }
    }

    /// The log-likelihood ratios at which the test fails and passes.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn log_likelihood_ratio(&self, pairs: &Pentanomial) -> f64 {
        pairs.surprise(score_of(self.elo0)) - pairs.surprise(score_of(self.elo1))
    }

    pub fn verdict(&self, pairs: &Pentanomial) -> SprtVerdict {
        let [fail, pass] = self.bounds();
        match self.log_likelihood_ratio(pairs) {
            ratio if ratio >= pass => SprtVerdict::Pass,
            ratio if ratio <= fail => SprtVerdict::Fail,
            _ => SprtVerdict::Undecided,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hotcast_plugin_api::Rng;

    /// Half of all pairs are split by the deal, and the rest make up the score.
    fn add_pair(pairs: &mut Pentanomial, score: f64, rng: &mut Rng) {
        let luck = rng.below(1 << 20) as f64 / f64::from(1 << 20);
        pairs.0
            [[(0.5, 2), (0.25 + score, 4)].iter().find(|(upto, _)| luck < *upto).map_or(0, |hit| hit.1)] += 1;
    }

    #[test]
    fn one_sided_and_empty_results_stay_finite_and_uncertain() {
        for counts in [[0; 5], [1, 0, 0, 0, 0], [0, 0, 0, 0, 50], [0, 0, 50, 0, 0], [0, 0, 0, 0, 1 << 40]] {
            let (score, elo) = (Pentanomial(counts).score(), Pentanomial(counts).elo());
            assert!(score.low <= score.share && score.share <= score.high && score.low < score.high);
            assert!(-MOST_ELO <= elo.low && elo.low <= elo.value && elo.value <= elo.high, "{counts:?}");
            assert!(
                elo.high <= MOST_ELO && Sprt::USUAL.log_likelihood_ratio(&Pentanomial(counts)).is_finite()
            );
        }
        assert!((Pentanomial([0, 0, 0, 0, 50]).score().low - (-UNLIKELY / 50.0).exp()).abs() < 1e-6);
    }

    #[test]
    fn the_interval_holds_the_true_score_19_times_in_20() {
        let mut rng = Rng::new(1);
        let holds = |_: &u32| {
            let mut pairs = Pentanomial::default();
            (0..100).for_each(|_| add_pair(&mut pairs, 0.6, &mut rng));
            pairs.surprise(0.6) < UNLIKELY
        };
        assert!((1870..1930).contains(&(0..2000).filter(holds).count()));
    }

    #[test]
    fn the_sequential_test_errs_about_as_often_as_it_says() {
        let (test, mut rng) = (Sprt { elo1: 80.0, ..Sprt::USUAL }, Rng::new(2));
        for (elo, wrong) in [(test.elo0, SprtVerdict::Pass), (test.elo1, SprtVerdict::Fail)] {
            let errs = |_: &u32| {
                let mut pairs = Pentanomial::default();
                while test.verdict(&pairs) == SprtVerdict::Undecided {
                    add_pair(&mut pairs, score_of(elo), &mut rng);
                }
                test.verdict(&pairs) == wrong
            };
            let errors = (0..300).filter(errs).count();
            assert!((3..=24).contains(&errors), "{errors} errors in 300 at {elo} Elo");
        }
    }
}
