//! What a network should have predicted in a game: its TD(λ) targets.

use super::network::{Activity, Network};
use super::trace::{Line, Moment, Trace};
use std::ops::Range;

/// A branch is compared with the main line in this many turns, about as far as a search looks.
const COMPARED_TURNS: usize = 3;

/// Inputs, and the active player's chance of winning.
pub type Labelled<'a> = (&'a [i16], f32);

pub enum Example<'a> {
    Single(Labelled<'a>),
    /// The same turn of the same deal, after different moves.
    Pair([Labelled<'a>; 2]),
}

pub struct Labeller<'a> {
    pub network: &'a Network,
    pub activity: &'a mut Activity,
    /// 1 takes results alone; less leans on the network's own view of the turns that follow.
    pub lambda: f32,
}

impl Labeller<'_> {
    pub fn add<'a>(&mut self, game: &'a Trace, examples: &mut Vec<Example<'a>>) {
        let main = &game.main;
        let views = self.views(main);
        let targets = self.targets(main, &views, 0..views.len(), u32::MAX);
        let labelled =
            |line: &'a Line, index: usize, target| (line.row(index), line.moments[index].flip(target));
        examples.extend((0..).zip(targets).map(|(index, it)| Example::Single(labelled(main, index, it))));

        for branch in &game.branches {
            // Both lines are stopped at the same turn, so that they share all their luck.
            let (line, from) = (&branch.line, main.start_of(branch.line.moments[0].turn));
            let to = views.len().min(main.start_of(branch.last_turn) + 1);
            let usual = self.targets(main, &views, from..to, branch.last_turn);
            let other_views = self.views(line);
            let other = self.targets(line, &other_views, 0..other_views.len(), branch.last_turn);
            for (index, moment) in line.moments.iter().enumerate().take(COMPARED_TURNS) {
                let twin = main.start_of(moment.turn);
                let is_twin =
                    |it: &Moment| (it.turn, it.is_first_seat) == (moment.turn, moment.is_first_seat);
                if moment.turn < branch.last_turn && main.moments.get(twin).is_some_and(is_twin) {
                    let pair =
                        [labelled(main, twin, usual[twin - from]), labelled(line, index, other[index])];
                    examples.push(Example::Pair(pair));
                }
            }
        }
    }

    /// The first seat's chance at the start of each turn. No target reads those of other moments.
    fn views(&mut self, line: &Line) -> Vec<f32> {
        let view = |(index, moment): (usize, &Moment)| match moment.is_first {
            true => moment.flip(self.network.predict(line.row(index), self.activity)),
            false => 0.5,
        };
        line.moments.iter().enumerate().map(view).collect()
    }

    /// For the first seat, worked back from the result or from the view of `last_turn`.
    fn targets(&self, line: &Line, views: &[f32], moments: Range<usize>, last_turn: u32) -> Vec<f32> {
        let mut later = line.result.unwrap_or(0.5);
        let target = |index: usize| {
            let (target, moment) = (later, line.moments[index]);
            if moment.turn >= last_turn {
                later = views[index];
            } else if moment.is_first {
                later = self.lambda * later + (1.0 - self.lambda) * views[index];
            }
            target
        };
        let mut targets: Vec<f32> = moments.rev().map(target).collect();
        targets.reverse();
        targets
    }
}

#[cfg(test)]
mod tests {
    use super::super::trace::Branch;
    use super::*;
    use hotcast_plugin_api::Rng;

    /// The first seat has the odd turns.
    fn line(turns: Range<u32>, result: Option<f32>) -> Line {
        let moment = |turn| Moment { turn, is_first: true, is_first_seat: turn % 2 == 1 };
        Line { inputs: vec![0; turns.len()], moments: turns.map(moment).collect(), result }
    }

    /// The targets of a game of four turns that the first seat wins, by a network that calls everything even.
    fn targets(branches: Vec<Branch>) -> Vec<Vec<f32>> {
        let games = [Trace { main: line(1..5, Some(1.0)), branches, curtailed: None }];
        let (network, mut examples) = (Network::new(1, 0, &games, &mut Rng::new(1)), Vec::new());
        Labeller { network: &network, activity: &mut network.activity(), lambda: 0.5 }
            .add(&games[0], &mut examples);
        let targets = |example: &Example| match example {
            Example::Single(one) => vec![one.1],
            Example::Pair(both) => both.iter().map(|it| it.1).collect(),
        };
        examples.iter().map(targets).collect()
    }

    #[test]
    fn a_result_counts_for_less_with_each_turn_back() {
        assert_eq!(targets(Vec::new()).concat(), [0.5625, 0.375, 0.75, 0.0]);
    }

    #[test]
    fn a_branch_is_paired_turn_by_turn_and_stops_where_the_main_line_does() {
        let lost = Branch { line: line(2..4, Some(0.0)), last_turn: 9 };
        assert_eq!(targets(vec![lost])[4..], [[0.375, 0.75], [0.75, 0.0]]);
        let stopped = Branch { line: line(2..4, None), last_turn: 3 };
        assert_eq!(targets(vec![stopped])[4..], [[0.5, 0.5]]);
    }
}
