//! How many games of Magic there are: a paper's model, its claims checked, and real games measured.
//!
//! It may depend on `matches` and whatever that does. Only the command line depends on it.

mod claims;
mod measure;
mod model;

pub use claims::{CHECKERS_CHESS_AND_GO, Claim, claims};
pub use measure::{Measurement, log10_shuffles, measure};
pub use model::{Estimate, Model, OutOfRange, Row};

use hotcast_plot::{Axis, Plot, Series};

/// Lines of play by turn: in the model, in its correction, and in measured games.
pub fn plot(estimate: &Estimate, corrected: &Estimate, measured: &[Measurement], notes: Vec<String>) -> Plot {
    let curve = |estimate: &Estimate| -> Vec<_> {
        estimate.rows.iter().map(|row| (f64::from(row.turn), row.log10_poss)).collect()
    };
    let mut series = vec![Series::line("the model", curve(estimate))];
    if corrected != estimate {
        // It follows the same curve and only ends at another turn.
        series.push(Series::points("its end if a spell deals half its cost", curve(corrected).pop()));
    }
    series.extend(measured.iter().map(|games| {
        let name = format!("the engine, played by {}, up to its mean length", games.profile);
        Series::line(&name, (1..).map(f64::from).zip(games.log10_lines_by_turn.iter().copied()))
    }));
    let title = "Lines of play in a game of Magic".to_owned();
    Plot { title, notes, x: Axis::linear("turn"), y: Axis::exponents("lines of play"), series }
}
