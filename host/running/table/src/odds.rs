//! Each seat's chance of winning, judged from what that seat can see.

use crate::state::{Point, Term};
use hotcast_players::{Profile, with_seat_position};
use hotcast_plugin_api::Scorer;
use hotcast_registry::Registry;
use hotcast_rules::{DecisionKind, Game, Step};

/// A lead of this much wins ten games for each that it loses.
const TEN_TO_ONE: f64 = 400.0;
const JUDGED_AT: [Step; 3] = [Step::MAIN1, Step::MAIN2, Step::END];

#[derive(Default)]
pub(super) struct Odds {
    /// With its evaluator's name.
    judge: Option<(Scorer, String)>,
    pub curve: Vec<Point>,
    pub terms: Vec<Term>,
}

impl Odds {
    /// Takes the evaluator of the seat's opponent, or else of the default profile or the first that has one.
    /// Those with the `shunned` labels are passed over.
    pub fn appoint(&mut self, registry: &Registry, opponent: Option<&Profile>, shunned: &[String]) {
        let judge = |profile: &Profile| {
            profile.evaluator_label().filter(|label| shunned.iter().all(|other| other != label))?;
            Some((profile.scorer().ok()??, profile.evaluator_name()?.to_owned()))
        };
        let mut names = ["default"].into_iter().chain(registry.profile_names());
        let usual = || names.find_map(|name| judge(&*registry.named_profile(name).ok()?));
        self.judge = opponent.and_then(judge).or_else(usual);
    }

    pub fn evaluator(&self) -> Option<String> {
        self.judge.as_ref().map(|(_, name)| name.clone())
    }

    /// Judges the game if `seat` has priority, since only then is a position masked for it.
    pub fn observe(&mut self, game: &Game, seat: usize) {
        let has_priority =
            |kind, player: hotcast_rules::Player| kind == DecisionKind::PRIORITY && player.index() == seat;
        let Some(decision) = game.decision().filter(|decision| has_priority(decision.kind, decision.player))
        else {
            return;
        };
        let is_quiet = game.stack().len() == 0 && JUDGED_AT.contains(&game.step());
        let Some((scorer, _)) = self.judge.as_ref().filter(|_| is_quiet) else { return };
        let judged = with_seat_position(game, false, |position| {
            scorer.score(position, decision.player).ok().zip(scorer.explain(position, decision.player).ok())
        });
        let Some((score, terms)) = judged else { return };
        self.terms =
            terms.into_iter().map(|term| Term { name: term.name.into(), score: term.score }).collect();
        self.mark(game, 1.0 / (1.0 + 10_f64.powf(-f64::from(score) / TEN_TO_ONE)));
    }

    /// Puts a point at the game's step, in place of any from there on.
    pub fn mark(&mut self, game: &Game, win: f64) {
        self.forget_from(game);
        let win = (win * 1e4).round() / 1e4;
        self.curve.extend(self.judge.as_ref().map(|_| Point {
            turn: game.turn(),
            step: game.step().name().into(),
            win,
        }));
    }

    pub fn forget_from(&mut self, game: &Game) {
        let now = (game.turn(), Some(game.step()));
        self.curve
            .truncate(self.curve.partition_point(|point| (point.turn, Step::from_name(&point.step)) < now));
    }
}
