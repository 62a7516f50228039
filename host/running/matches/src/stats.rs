//! How sure a measured rate is.

/// The normal quantile for 95% confidence.
const Z: f64 = 1.959_963_984_540_054;

/// A share of trials with its 95% Wilson score interval.
///
/// ```
/// let rate = hotcast_matches::Rate::of(81, 263);
/// assert!((rate.low - 0.2553).abs() < 1e-4 && (rate.high - 0.3662).abs() < 1e-4);
/// assert_eq!(hotcast_matches::Rate::of(0, 10).low, 0.0);
/// assert_eq!(hotcast_matches::Rate::of(10, 10).high, 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Rate {
    pub fn of(successes: u64, trials: u64) -> Rate {
        if trials == 0 {
            return Rate { share: 0.0, low: 0.0, high: 1.0 };
        }
        let count = trials as f64;
        let share = successes as f64 / count;
        let pull = Z * Z / count;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let margin = Z * ((share * (1.0 - share) + pull / 4.0) / count).sqrt() / (1.0 + pull);
        // Rounding mustn't leave a rate of 0 or 1 outside its own interval.
        let low = if successes == 0 { 0.0 } else { centre - margin };
        let high = if successes == trials { 1.0 } else { centre + margin };
        Rate { share, low, high }
    }
}

/// What a printed rate says if it counts only some of the games.
pub fn left_out_notice(counted: u64, games: u64) -> Option<String> {
    let left_out = games.saturating_sub(counted);
    (left_out > 0).then(|| {
        format!(
            "these rates leave out {left_out} of {games} games, because of unfinished games or errors, \
             and may be far from the truth"
        )
    })
}
