//! What the paper concludes, beside what the arithmetic gives.

use super::{Estimate, Model};

/// The games that the paper compares Magic with, and its figures for them as powers of ten.
pub const CHECKERS_CHESS_AND_GO: [(&str, u32); 3] = [("checkers", 18), ("chess", 43), ("go", 190)];

/// Every figure is a power of ten.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Claim {
    pub name: &'static str,
    pub paper: f64,
    /// The paper's product worked out from its own factors.
    pub checked: f64,
    /// With the model's count of lines of play, deck size and pool.
    pub model: f64,
    /// The same if a spell deals half its cost.
    pub corrected: f64,
}

/// ```
/// use hotcast_complexity::{Model, claims};
/// let [estimate, corrected] = [Model::PAPER, Model::PAPER.corrected()].map(|model| model.run().unwrap());
/// let checked = claims(&Model::PAPER, &estimate, &corrected).map(|claim| format!("{:.1}", claim.checked));
/// assert_eq!(checked, ["35.0", "198.8", "542.9"]);
/// ```
pub fn claims(model: &Model, estimate: &Estimate, corrected: &Estimate) -> [Claim; 3] {
    const PAPER: [(&str, f64); 3] = [
        ("lines of play", 35.0),
        ("outcomes for one pair of decks", 200.0),
        ("outcomes for all decks", 550.0),
    ];
    let checked = products(&Model::PAPER, PAPER[0].1);
    let [model, corrected] =
        [estimate, corrected].map(|estimate| products(model, estimate.last().log10_poss));
    std::array::from_fn(|row| Claim {
        name: PAPER[row].0,
        paper: PAPER[row].1,
        checked: checked[row],
        model: model[row],
        corrected: corrected[row],
    })
}

/// The lines of play, then times both players' shuffles, then times both players' decks.
fn products(model: &Model, lines: f64) -> [f64; 3] {
    let shuffles = log10_factorial(model.deck_size());
    let picks: f64 =
        (0..model.deck_size()).map(|taken| (f64::from(model.pool) - f64::from(taken)).log10()).sum();
    let decks = picks - shuffles;
    [lines, lines + 2.0 * shuffles, lines + 2.0 * (shuffles + decks)]
}

pub(super) fn log10_factorial(count: u32) -> f64 {
    (1..=count).map(|factor| f64::from(factor).log10()).sum()
}
