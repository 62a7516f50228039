//! Standings as JSON and as a plot, for the command line and the browser alike.

use super::{Elo, Format, Named, Pairing, Rating, Standings};
use hotcast_plot::{Axis, Plot, Point, Series};
use serde_json::{Value, json};

impl Standings {
    /// Only `thinking` depends on the machine.
    pub fn json(&self) -> Value {
        let names = |all: &[Named]| all.iter().map(|one| one.name.clone()).collect::<Vec<_>>();
        let (profiles, total) = (names(&self.identity.players), self.total());
        let thinking = profiles.iter().zip(&self.thinking).map(|(profile, thinking)| {
            json!({
                "profile": profile,
                "decisions": thinking.decisions,
                "mean_ms": thinking.mean_millis(),
                "longest_ms": thinking.longest_millis(),
                "mean_nodes": thinking.mean_nodes(),
            })
        });
        let mut document = json!({
            "format": self.identity.format,
            "pairs": self.pairings.iter().map(|pairing| self.pairing_json(pairing)).collect::<Vec<_>>(),
            "games": total.games,
            "unfinished": total.unfinished,
            "errors": total.errors,
            "incidents": self.incidents,
            "complete": self.is_complete(),
            "digest": format!("{:016x}", self.digest),
            "thinking": thinking.collect::<Vec<_>>(),
            "profiles": profiles,
            "decks": names(&self.identity.decks),
            "seed": self.identity.seed,
            "shard": self.shard,
        });
        if self.identity.format == Format::Gauntlet {
            document["field"] = result_json(&total);
        } else {
            let ratings = self.ratings().into_iter().map(|rating| {
                let Elo { value, low, high } = rating.elo;
                json!({ "profile": profiles[rating.player], "elo": value, "interval": [low, high] })
            });
            document["ratings"] = ratings.collect();
        }
        document
    }

    fn pairing_json(&self, pairing: &Pairing) -> Value {
        let mut document = result_json(pairing);
        [document["a"], document["b"]] = self.names(pairing).map(Value::from);
        document["sprt"] = self.sprt().map_or(Value::Null, |sprt| {
            let mut test = json!(sprt);
            test["verdict"] = json!(pairing.verdict);
            test["llr"] = json!(sprt.log_likelihood_ratio(&pairing.pairs));
            test["bounds"] = json!(sprt.bounds());
            test
        });
        document
    }

    /// The players' ratings, or a gauntlet's scores, with their intervals.
    pub fn plot(&self) -> Plot {
        let (title, x, level, rows) = if self.identity.format == Format::Gauntlet {
            let row = |name: &str, pairing: &Pairing| {
                let score = pairing.pairs.score();
                (name.to_owned(), [score.share, score.low, score.high].map(|share| 100.0 * share))
            };
            let mut rows: Vec<_> = self.pairings.iter().map(|one| row(self.names(one)[1], one)).collect();
            rows.sort_by(|(_, a), (_, b)| b[0].total_cmp(&a[0]));
            rows.push(row("the whole field", &self.total()));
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
        let level = Series::guide("", [(level, -0.5), (level, rows.len() as f64)]);
        Plot {
            title: format!("{title}, {} games", self.games()),
            x,
            series: vec![level, Series::points("", points)],
            y: Axis::named(rows.into_iter().map(|(name, _)| name)),
        }
    }
}

fn result_json(pairing: &Pairing) -> Value {
    let (score, elo) = (pairing.pairs.score(), pairing.pairs.elo());
    json!({
        "games": pairing.games,
        "wins": pairing.wins,
        "draws": pairing.draws,
        "losses": pairing.losses,
        "unfinished": pairing.unfinished,
        "errors": pairing.errors,
        "pentanomial": pairing.pairs.0,
        "score": score.share,
        "interval": [score.low, score.high],
        "elo": elo.value,
        "elo_interval": [elo.low, elo.high],
        "mean_turns": pairing.mean_turns(),
    })
}
