//! The scale of scores: an evaluator's, with proven results beyond its ends.

use hotcast_plugin_api::prelude::*;

/// A win now. One that is `n` moves away scores `n` less, so quick wins and slow losses come first.
pub const WIN: i32 = Report::WIN;
/// More than any score.
pub const INFINITE: i32 = WIN + 1;

/// The most that a lead is worth in an average, and the lead that is worth half as much.
const GREATEST_LEAD: f64 = 800.0;
/// What being proven adds to that for a win now.
const PROOF: f64 = 160.0;

pub fn is_proven(score: i32) -> bool {
    score.abs() > Scorer::LIMIT
}

/// The score of a finished game for `player`, `ply` moves into a search.
#[inline]
pub fn of_outcome(outcome: Outcome, player: Player, ply: u32) -> i32 {
    match outcome {
        Outcome::Win(winner) if winner == player => WIN - ply as i32,
        Outcome::Win(_) => ply as i32 - WIN,
        Outcome::Draw | Outcome::Unfinished | Outcome::Error => 0,
    }
}

/// The score of any position for `player`. With no evaluator, an unfinished game is even.
#[inline]
pub fn of_position(scorer: Option<&Scorer>, deal: &Playable, player: Player, ply: u32) -> Result<i32> {
    match (deal.outcome(), scorer) {
        (Some(outcome), _) => Ok(of_outcome(outcome, player, ply)),
        (None, Some(scorer)) => scorer.score(deal, player),
        (None, None) => Ok(0),
    }
}

/// What a score counts for in an average over deals. A small lead counts as it is and a large one
/// for less, as with the chance of winning, so that one lucky deal doesn't outweigh the rest.
pub fn worth(score: i32) -> f64 {
    let size = f64::from(score.abs());
    let worth = if is_proven(score) {
        GREATEST_LEAD + PROOF * 50.0 / (50.0 + f64::from(WIN) - size)
    } else {
        GREATEST_LEAD * size / (GREATEST_LEAD + size)
    };
    worth.copysign(score.into())
}

/// The unproven score that has this [`worth`].
pub fn from_worth(worth: f64) -> i32 {
    let size = worth.abs().min(GREATEST_LEAD * 0.95);
    (GREATEST_LEAD * size / (GREATEST_LEAD - size)).copysign(worth).round() as i32
}

/// One score for a move's scores in several deals. It is proven only if the same side wins them all.
pub fn average(scores: &[i32]) -> i32 {
    let (Some(&low), Some(&high)) = (scores.iter().min(), scores.iter().max()) else { return 0 };
    if low == high || low > Scorer::LIMIT {
        low
    } else if high < -Scorer::LIMIT {
        high
    } else {
        from_worth(scores.iter().map(|&score| worth(score)).sum::<f64>() / scores.len() as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn worth_keeps_the_order_of_scores() {
        let scores = [-WIN, 9 - WIN, -Scorer::LIMIT, -300, 0, 1, 300, Scorer::LIMIT, WIN - 900, WIN - 1, WIN];
        assert!(scores.map(worth).is_sorted_by(|low, high| low < high));
        assert_eq!(from_worth(worth(-300)), -300);
    }

    #[test]
    fn one_won_deal_does_not_outweigh_three_bad_ones() {
        assert!(average(&[WIN - 3, -600, -600, -600]) < 0);
        assert_eq!(average(&[WIN - 3, WIN - 5]), WIN - 5);
        assert!(!is_proven(average(&[WIN - 3, 5_000])));
    }
}
