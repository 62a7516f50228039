//! Spending a turn's mana on the plays that gain the most together.

use super::play::Play;
use super::role::Role;
use super::weigh::{Weighed, weigh};
use super::{Moment, Plays};
use crate::table::{ME, Table};
use crate::what_if::WhatIf;
use crate::what_if::aim::Aim;
use hotcast_plugin_api::Move;
use hotcast_plugin_api::magic::{
    AbilityKind, Choice, ChoiceKind, Entity, ManaSummary, ManaView, Timing, Types, Zone,
};
use smallvec::SmallVec;

/// The most plays that are combined; the others gain less.
const MOST_ITEMS: usize = 10;
/// What a ritual must add to the turn to be worth its card.
const RITUAL_PRICE: i32 = 45;
/// A bonus for each mana spent, since cheap plays fit more easily into a later turn.
const TEMPO: i32 = 12;

#[derive(Clone, Copy)]
struct Item {
    play: usize,
    value: i32,
    mana: ManaSummary,
    /// Two ways to use one card exclude each other.
    card: Entity,
}

type Options = Vec<(usize, Weighed)>;

fn weigh_all(what_if: &WhatIf, plays: &[Play], moment: Moment, mana: &ManaView) -> Options {
    let mut options = Options::new();
    for (index, play) in plays.iter().enumerate() {
        // A twin has its turn once the first has been used.
        if !plays[..index].iter().any(|earlier| earlier.is_twin(play, what_if.table)) {
            options.extend(weigh(what_if, play, moment, mana).map(|weighed| (index, weighed)));
        }
    }
    options
}

pub fn choose(what_if: &WhatIf, plays: &[Play], moment: Moment) -> Option<(Move, Aim)> {
    let mana = what_if.table.mana(ME);
    let mut options = weigh_all(what_if, plays, moment, mana);
    let mut first =
        options.iter().enumerate().max_by_key(|(_, (_, it))| it.aim.value).map(|(position, _)| position);
    if moment.is_my_main() {
        let has_ritual = plays.iter().any(is_ritual);
        if options.len() > 1 || has_ritual {
            let (value, play) = best_set(what_if, plays, &options, mana);
            if let Some(ritual) = has_ritual.then(|| ritual(what_if, plays, moment, value)).flatten() {
                return Some((ritual.choice.mv, Aim { usage: ritual.usage, ..Aim::default() }));
            }
            first = options.iter().position(|(index, _)| Some(*index) == play).or(first);
        }
    }
    let (index, weighed) = options.swap_remove(first?);
    Some((plays[index].choice.mv, weighed.aim))
}

/// The value of the best affordable set of plays, and which of them to make first.
fn best_set(what_if: &WhatIf, plays: &[Play], options: &Options, mana: &ManaView) -> (i32, Option<usize>) {
    let mut items = SmallVec::<[Item; MOST_ITEMS]>::new();
    for (index, weighed) in options {
        let play = &plays[*index];
        let tempo = if play.is_spell() { TEMPO * weighed.mana.total.min(20) as i32 } else { 0 };
        let item = Item {
            play: *index,
            value: weighed.aim.value + tempo,
            mana: weighed.mana,
            card: play.object.entity,
        };
        items.push(item);
        // A second copy of a permanent is as good as the first; a second removal spell may not be.
        if play.is_spell() && !play.role.contains(Role::REMOVAL) && mana.covers(&(item.mana + item.mana)) {
            items.extend((1..play.supply(what_if).min(4)).map(|_| Item { card: Entity::NONE, ..item }));
        }
    }
    items.sort_unstable_by_key(|item| (-item.value, item.play, item.card));
    items.truncate(MOST_ITEMS);
    let (value, set) = pack(&items, 0, 0, ManaSummary::default(), mana);
    // The play that needs the most coloured mana goes first, before other costs use it up.
    let chosen =
        items.iter().enumerate().filter(|(position, _)| set >> position & 1 != 0).map(|(_, item)| item);
    let urgency = |item: &&Item| {
        let pips: u32 = item.mana.pips.iter().map(|&pips| u32::from(pips)).sum();
        (plays[item.play].role.contains(Role::REMOVAL), pips, item.value)
    };
    (value, chosen.max_by_key(urgency).map(|item| item.play))
}

fn pack(items: &[Item], next: usize, set: u32, spent: ManaSummary, mana: &ManaView) -> (i32, u32) {
    let Some(item) = items.get(next) else { return (0, set) };
    let without = pack(items, next + 1, set, spent, mana);
    let taken =
        |earlier: usize| set >> earlier & 1 != 0 && items[earlier].card == item.card && !item.card.is_none();
    if !mana.covers(&(spent + item.mana)) || (0..next).any(taken) {
        return without;
    }
    let (value, with) = pack(items, next + 1, set | 1 << next, spent + item.mana, mana);
    if value + item.value >= without.0 { (value + item.value, with) } else { without }
}

pub fn is_ritual(play: &Play) -> bool {
    play.role.contains(Role::RITUAL) && play.yields.total > play.mana.total
}

/// The mana left after a play.
pub fn after(mana: &ManaView, cost: &ManaSummary, yields: &ManaSummary) -> ManaView {
    let left = mana.total.saturating_sub(cost.total);
    let most = |kind: usize| {
        mana.most[kind].saturating_sub(cost.pips[kind].into()).min(left) + u32::from(yields.pips[kind])
    };
    ManaView { total: left + yields.total, most: std::array::from_fn(most) }
}

/// The plays on offer, and the cards in hand that only lack mana.
pub fn with_unaffordable(table: &Table, plays: &[Play]) -> Plays {
    let mut all: Plays = plays.to_vec();
    for card in table.hand().iter().filter(|card| !card.types.contains(Types::LAND)) {
        let restricted = table.printed(card.face).any(|(_, it)| {
            it.kind == AbilityKind::ADDITIONAL_COST
                || (it.kind == AbilityKind::OTHER && it.timing.contains(Timing::CONDITIONAL))
        });
        let choice = Choice { kind: ChoiceKind::CAST, entity: card.entity, ..Choice::default() };
        let play = Play::new(table, &choice).filter(|play| !restricted && !table.mana(ME).covers(&play.mana));
        let known =
            |play: &Play| all.iter().any(|known| known.object.zone == Zone::HAND && known.is_like(play));
        all.extend(play.filter(|play| !known(play)));
    }
    all
}

/// A ritual to cast now, if it pays for more than the turn would otherwise hold.
fn ritual<'a>(what_if: &WhatIf, plays: &'a [Play], moment: Moment, without: i32) -> Option<&'a Play> {
    let table = what_if.table;
    let ritual =
        plays.iter().filter(|play| is_ritual(play)).max_by_key(|play| play.yields.total - play.mana.total)?;
    let mut wanted = with_unaffordable(table, plays);
    wanted.retain(|play| !is_ritual(play));
    let mut mana = *table.mana(ME);
    for times in 1..=ritual.supply(what_if).min(4) as i32 {
        if !mana.covers(&ritual.mana) {
            break;
        }
        mana = after(&mana, &ritual.mana, &ritual.yields);
        let affordable: Plays = wanted.iter().filter(|play| mana.covers(&play.mana)).cloned().collect();
        let options = weigh_all(what_if, &affordable, moment, &mana);
        if best_set(what_if, &affordable, &options, &mana).0 > without + RITUAL_PRICE * times {
            return Some(ritual);
        }
    }
    None
}
