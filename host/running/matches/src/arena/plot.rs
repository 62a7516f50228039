//! Standings as a plot.

use super::{Format, Pairing, Rating, Standings};
use hotcast_plot::{Axis, Plot, Point, Series};

impl Standings {
    /// The players' ratings, or a gauntlet's scores, with their intervals.
    pub fn plot(&self) -> Plot {
        let (title, x, level, rows) = if self.identity.format == Format::Gauntlet {
            let row = |name: &str, pairing: &Pairing| {
                let score = pairing.pairs.score();
                (name.to_owned(), [score.share, score.low, score.high].map(|share| 100.0 * share))
            };
            let mut rows: Vec<_> = self.pairings.iter().map(|one| row(self.names(one)[1], one)).collect();
            rows.sort_by(|(_, a), (_, b)| b[0].total_cmp(&a[0]));
            rows.push(row("the whole field", &self.field()));
            let title = format!("{} against the field", self.identity.decks[0].name);
            (title, Axis::linear("score in %, with its 95% interval").covering(0.0, 100.0), 50.0, rows)
        } else {
            let players = &self.identity.players;
            let row = |Rating { player, elo }| (players[player].name.clone(), [elo.value, elo.low, elo.high]);
            let rows = self.ratings().into_iter().map(row);
            let title = format!("Elo against {}", players[players.len() - 1].name);
            (title, Axis::linear("Elo, with its 95% interval"), 0.0, rows.collect())
        };
        let points = (0..)
            .zip(&rows)
            .map(|(place, (_, [value, low, high]))| Point::at(*value, f64::from(place)).x_bar(*low, *high));
        let level = Series::guide("", [(level, -0.5), (level, rows.len() as f64 - 0.5)]);
        let (games, scored) = (self.games(), self.total().scored_games());
        let notes = [
            (!self.is_complete())
                .then(|| format!("The run is not complete: {} games are planned", self.planned_games())),
            crate::left_out_notice(scored, games).map(|notice| format!("Warning: {notice}")),
        ];
        Plot {
            title: format!("{title}, {games} games"),
            notes: notes
                .into_iter()
                .flatten()
                .chain(self.identity.departures.notices())
                .chain(self.curtailed.notices())
                .collect(),
            x,
            series: vec![level, Series::points("", points)],
            y: Axis::named(rows.into_iter().map(|(name, _)| name)),
        }
    }
}
