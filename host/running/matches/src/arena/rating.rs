//! One rating for each player of a round robin.

use super::{Elo, Format, Pairing, Standings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub player: usize,
    /// Against the last player, whose own is 0.
    pub elo: Elo,
}

impl Standings {
    /// Empty for a gauntlet.
    pub fn ratings(&self) -> Vec<Rating> {
        match self.identity.format {
            Format::Gauntlet => Vec::new(),
            _ => rate(self.identity.players.len(), &self.pairings),
        }
    }
}

/// The ratings whose differences best fit the pairings', each weighted by its precision. Best first.
fn rate(players: usize, pairings: &[Pairing]) -> Vec<Rating> {
    let mut weights = vec![vec![0.0; players]; players];
    let mut leads = vec![0.0; players];
    for pairing in pairings {
        let ([a, b], elo) = (pairing.sides, pairing.pairs.elo());
        // Margins stand in for standard errors, so the fit's own errors come out as margins too.
        let weight = ((elo.high - elo.low) / 2.0).max(0.01).powi(-2);
        for (this, other, lead) in [(a, b, elo.value), (b, a, -elo.value)] {
            weights[this][this] += weight;
            weights[this][other] -= weight;
            leads[this] += weight * lead;
        }
    }
    let anchor = players - 1;
    let covariance = inverse(weights[..anchor].iter().map(|row| row[..anchor].to_vec()).collect());
    let rating = |(player, row): (usize, &Vec<f64>)| {
        let value: f64 = row.iter().zip(&leads).map(|(share, lead)| share * lead).sum();
        let margin = row[player].sqrt();
        let fitted = Elo { value, low: value - margin, high: value + margin };
        // A lone pairing needs no fit, and its own interval needn't be symmetric.
        Rating { player, elo: if let [only] = pairings { only.pairs.elo() } else { fitted } }
    };
    let mut ratings: Vec<_> = covariance.iter().enumerate().map(rating).collect();
    ratings.push(Rating { player: anchor, elo: Elo::default() });
    ratings.sort_by(|a, b| b.elo.value.total_cmp(&a.elo.value));
    ratings
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so it needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let scale = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|cell| *cell /= scale);
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|(place, _)| *place != pivot) {
            let times = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, part)| *cell -= times * part);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Pentanomial;

    #[test]
    fn consistent_results_give_their_own_differences_with_narrower_intervals() {
        // Odds of 2 to 1 between neighbours, and 4 to 1 between the ends.
        let pairing = |sides, lost, won| {
            let mut pairing = Pairing::between(sides);
            pairing.pairs = Pentanomial([lost, 0, 0, 0, won]);
            pairing
        };
        let pairings = [pairing([0, 1], 200, 100), pairing([0, 2], 100, 200), pairing([1, 2], 60, 240)];
        let ratings = rate(3, &pairings);
        let rounded: Vec<_> =
            ratings.iter().map(|rating| (rating.player, rating.elo.value.round())).collect();
        assert_eq!(rounded, [(1, 241.0), (0, 120.0), (2, 0.0)]);
        let (fitted, direct) = (ratings[1].elo, pairings[1].pairs.elo());
        assert!(direct.low < fitted.low && fitted.high < direct.high);
    }
}
