//! Measures a Magic position as numbers, for the `weighted` and `learned` evaluators.
//!
//! A survey knows no card by name, allocates nothing once its thread's buffers have grown, and uses
//! only arithmetic that gives the same result on every machine.

mod board;
mod cards;
mod combat;
mod feature;
mod hand;
mod weights;

pub use feature::{Feature, Side};
pub use weights::{USUAL_WEIGHTS, Weights, rounded};

use Feature as F;
use board::{Board, Supply};
use cards::Cards;
use combat::{Attack, Fighter, When};
use hand::Hand;
use hotcast_plugin_api::prelude::*;
use std::cell::RefCell;

/// The score of a game that has been won.
pub const WON: i32 = 10_000;

/// Both players' features. The active player's come first, whoever is asking, so a score that is
/// worked out from them and multiplied by [`Survey::sign`] is antisymmetric.
pub struct Survey {
    pub sides: [Side; 2],
    pub active: Player,
}

#[derive(Default)]
struct Buffers {
    permanents: RVec<ObjectView>,
    hand: RVec<ObjectView>,
    ability_ids: RVec<AbilityId>,
    fighters: [Vec<Fighter>; 2],
}

thread_local! {
    static BUFFERS: RefCell<Buffers> = RefCell::default();
}

/// The score for `player` if the game is over.
#[inline]
pub fn result(position: &Position, player: Player) -> Option<i32> {
    position.outcome().map(|outcome| match outcome {
        Outcome::Win(winner) if winner == player => WON,
        Outcome::Win(_) => -WON,
        _ => 0,
    })
}

impl Survey {
    /// The features up to [`Feature::Threat`].
    #[inline]
    pub fn brief(position: &Position) -> Result<Survey> {
        Survey::of::<false>(position)
    }

    /// Every feature.
    #[inline]
    pub fn detailed(position: &Position) -> Result<Survey> {
        Survey::of::<true>(position)
    }

    /// 1 for the active player, and -1 for the other.
    #[inline]
    pub fn sign(&self, player: Player) -> i32 {
        if player == self.active { 1 } else { -1 }
    }

    fn of<const DETAILED: bool>(position: &Position) -> Result<Survey> {
        let view =
            position.magic().ok_or_else(|| format!("it scores only Magic, not {}", position.game()))?;
        let turn = view.turn();
        let mut survey = Survey { sides: Default::default(), active: turn.active };
        BUFFERS.with_borrow_mut(|buffers| measure::<DETAILED>(&view, turn, buffers, &mut survey.sides));
        Ok(survey)
    }
}

fn measure<const DETAILED: bool>(
    view: &MagicRef,
    turn: TurnView,
    buffers: &mut Buffers,
    sides: &mut [Side; 2],
) {
    let Buffers { permanents, hand, ability_ids, fighters } = buffers;
    let cards = Cards { faces: view.faces().as_slice(), summaries: view.summaries().as_slice() };
    let players = [turn.active, Player(u8::from(turn.active.0 == 0))];
    let totals = players.map(|player| view.player(player));

    permanents.clear();
    let mut bounds = [0; 3];
    for (seat, player) in players.into_iter().enumerate() {
        let lands = if DETAILED {
            view.zone(player, Zone::BATTLEFIELD, permanents);
            permanents.as_slice()[bounds[seat]..].iter().filter(|it| it.types.contains(Types::LAND)).count()
        } else {
            view.forces(player, permanents) as usize
        };
        bounds[seat + 1] = permanents.len();
        sides[seat][F::Lands] = lands as f32;
    }
    let permanents = permanents.as_slice();
    let mut supplies = [Supply::default(); 2];
    for (seat, (side, fighters)) in sides.iter_mut().zip(&mut *fighters).enumerate() {
        fighters.clear();
        let mut board = Board { view, cards, side, fighters, ability_ids, supply: Supply::default() };
        permanents[bounds[seat]..bounds[seat + 1]].iter().for_each(|object| board.add(object, permanents));
        supplies[seat] = board.supply;
        combat::rank(fighters);
        add_totals(&totals[seat], side);
    }

    let is_before_combat = turn.step <= Step::ATTACKERS;
    let order = if is_before_combat { [When::ThisTurn, When::Later] } else { [When::Later, When::Next] };
    for (seat, other) in [(0, 1), (1, 0)] {
        let Ok([side, opponent]) = sides.get_disjoint_mut([seat, other]) else { continue };
        let (own, theirs, life) = (&fighters[seat], &fighters[other], totals[other].life.max(1) as f32);
        let attack = Attack { attackers: own, defenders: theirs, when: order[seat], life };
        let through = attack.all_out(view, side);
        hand.clear();
        if totals[seat].hand > 0 {
            view.zone(players[seat], Zone::HAND, hand);
            hand::count(hand, totals[seat].hand, side);
        }
        if DETAILED {
            attack.duels(view, side, opponent);
            let (supply, has_played_land) = (supplies[seat], totals[seat].lands_played > 0);
            let is_own_turn = seat == 0 && turn.step <= Step::MAIN2;
            let burn =
                Hand { cards, seen: hand, supply, own, theirs, is_own_turn, has_played_land }.weigh(side);
            side[F::Burn] = (burn / life).min(1.0);
            side[F::Reach] = flag(burn > 0.0 && burn + through >= life);
            side[F::BeforeCombat] = flag(seat == 0 && is_before_combat);
            side[F::BeforeEnd] = flag(is_own_turn);
            side[F::OpenMana] = up_to(supply.untapped, 8);
            side[F::FirstCreatures] = side[F::Creatures].min(2.0);
        }
    }
}

#[inline]
fn add_totals(player: &PlayerView, side: &mut Side) {
    let life = up_to(player.life, 200);
    let (lost, poison) = ((20.0 - life).max(0.0), up_to(player.poison, 10));
    let emptiness = 1.0 - player.library.min(16) as f32 / 16.0;
    let mana = side[F::Lands] + side[F::ManaPermanents];
    // Life beyond 30 seldom decides a game.
    side[F::Life] = life - 0.75 * (life - 30.0).max(0.0);
    side[F::LowLife] = lost * lost / 20.0;
    side[F::Danger] = (6.0 - life).max(0.0);
    side[F::Poison] = poison * poison / 10.0;
    side[F::Decking] = emptiness * emptiness;
    side[F::EarlyMana] = mana.min(4.0);
    side[F::Mana] = mana.min(7.0);
}

#[inline]
fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

/// A number from the game, kept between 0 and `most`.
#[inline]
fn up_to(number: i32, most: i32) -> f32 {
    number.clamp(0, most) as f32
}
