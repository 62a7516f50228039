//! The `chess` evaluator: a weighted sum whose weights slide from the opening's to the ending's as
//! pieces leave the board.

use crate::features::{Army, FEATURES, Feature, survey};
use cozy_chess::{Color, Piece};
use hotcast_plugin_api::prelude::*;

/// Both sides' [`Army::force`] at the start.
const FULL_FORCE: i32 = 24;
/// Keeps every sum within an `i32`.
const MAX_WEIGHT: i32 = 10_000;

pub struct Tapered {
    /// For each feature, in the opening and in the ending.
    weights: [[i32; 2]; FEATURES.len()],
}

/// A position from one player's side.
struct Sides {
    us: Army,
    them: Army,
    our_move: bool,
}

impl Sides {
    #[inline]
    fn of(position: &Position, player: Player) -> Result<Sides> {
        let data = position.data().try_into().ok().filter(|_| position.game() == "chess");
        let color = if player == Player(0) { Color::White } else { Color::Black };
        let armies = data.and_then(|data| Army::of(data, color).zip(Army::of(data, !color)));
        let (us, them) = armies.ok_or("it scores only chess")?;
        Ok(Sides { us, them, our_move: position.to_move() == player })
    }

    /// Calls `add` with our features, and with theirs negated.
    #[inline]
    fn compare(&self, mut add: impl FnMut(Feature, i32)) {
        survey(&self.us, &self.them, &mut add);
        survey(&self.them, &self.us, &mut |feature, amount| add(feature, -amount));
        add(Feature::Tempo, if self.our_move { 1 } else { -1 });
    }

    fn taper(&self, [opening, ending]: [i32; 2]) -> i32 {
        let force = (self.us.force() + self.them.force()).min(FULL_FORCE);
        (opening * force + ending * (FULL_FORCE - force)) / FULL_FORCE
    }

    /// Without pawns, being a minor piece ahead seldom wins.
    fn discount(&self, score: i32) -> i32 {
        let (ahead, behind) = if score > 0 { (&self.us, &self.them) } else { (&self.them, &self.us) };
        let is_drawish = ahead.has(Piece::Pawn).is_empty() && ahead.force() - behind.force() <= 1;
        if is_drawish { score / 4 } else { score }
    }
}

impl Evaluator for Tapered {
    fn new(settings: &Settings) -> Result<Self> {
        let mut weights = [[0; 2]; FEATURES.len()];
        for (pair, (key, usual)) in weights.iter_mut().zip(FEATURES) {
            let given = settings.get(key, usual.to_vec()).ok().and_then(|given| given.try_into().ok());
            let in_range = |pair: &[i32; 2]| pair.iter().all(|it| (-MAX_WEIGHT..=MAX_WEIGHT).contains(it));
            *pair = given.filter(in_range).ok_or_else(|| {
                format!(
                    "the setting `{key}` must be [opening, ending]: two whole numbers within ±{MAX_WEIGHT}"
                )
            })?;
        }
        Ok(Tapered { weights })
    }

    fn score(&self, position: &Position, player: Player) -> Result<i32> {
        let (sides, mut sum) = (Sides::of(position, player)?, [0; 2]);
        sides.compare(|feature, amount| {
            let [opening, ending] = self.weights[feature as usize];
            sum = [sum[0] + opening * amount, sum[1] + ending * amount];
        });
        Ok(sides.discount(sides.taper(sum)))
    }

    fn explain(&self, position: &Position, player: Player) -> Result<Vec<Term>> {
        let (sides, mut amounts) = (Sides::of(position, player)?, [0; FEATURES.len()]);
        sides.compare(|feature, amount| amounts[feature as usize] += amount);
        let (mut terms, mut sum, mut explained) = (Vec::new(), [0; 2], 0);
        for (((key, _), [opening, ending]), amount) in FEATURES.iter().zip(self.weights).zip(amounts) {
            // Tapering the running sum makes the rounded terms add up to the score.
            sum = [sum[0] + opening * amount, sum[1] + ending * amount];
            terms.push(Term { name: (*key).into(), score: sides.taper(sum) - explained });
            explained = sides.taper(sum);
        }
        terms.push(Term { name: "too little to win".into(), score: sides.discount(explained) - explained });
        terms.retain(|term| term.score != 0);
        Ok(terms)
    }
}
