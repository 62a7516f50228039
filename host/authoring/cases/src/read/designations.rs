//! Reading what players and the game are and have: designations, speed, and day and night.

use super::names::Names;
use super::position::read_counters;
use super::value::{Read, Value};
use crate::case::Check;
use hotcast_model::{Designation, Holder, did_you_mean};
use hotcast_plugin_api::Player;

/// A designation is called by its name or by its English, which needs no "the".
fn find(word: &str, holder: Holder, value: Value, names: &Names) -> Read<Designation> {
    let plain = |text: &str| {
        text.to_lowercase().trim_start_matches("the ").replace('_', " ").replace(['\'', '’'], "")
    };
    let known: Vec<_> = names.lexicon.designations().into_iter().filter(|it| it.holder == holder).collect();
    let found = known.iter().find(|it| [it.name.as_str(), &it.phrase].map(plain).contains(&plain(word)));
    let hint = || did_you_mean(word, known.iter().map(|it| it.phrase.trim_start_matches("the ")));
    let called = found.ok_or_else(|| value.mistake(format!("unknown designation `{word}`{}", hint())))?;
    names.lexicon.designation(called).map_err(|error| value.mistake(error.message))
}

/// The value of `is`, `is_not` or `speed` for a player, as designations with ranks.
pub(super) fn of_player(value: Value, names: &Names) -> Read<Vec<(Designation, i32)>> {
    if value.key == "speed" {
        return Ok(vec![(find("speed", Holder::Player, value, names)?, value.number(0..=4)?)]);
    }
    let rank = i32::from(value.key == "is");
    value.list()?.map(|item| Ok((find(item.text()?, Holder::Player, item, names)?, rank))).collect()
}

/// The value of `day`, as the ranks of day and night.
pub(super) fn of_day(value: Value, names: &Names) -> Read<Vec<(Designation, i32)>> {
    let time = value.one_of(&["day", "night", "neither"].map(|word| (word, word)))?;
    let ranked = |word| Ok((find(word, Holder::Game, value, names)?, i32::from(word == time)));
    ["day", "night"].into_iter().map(ranked).collect()
}

/// What `counters`, `is`, `is_not`, `speed` or `day` expects.
pub(super) fn checks(value: Value, player: Player, names: &Names) -> Read<Vec<Check>> {
    let ranked = match value.key {
        "counters" => {
            let counters = read_counters(value)?.into_iter();
            return Ok(counters.map(|(kind, count)| Check::Counters(player, kind, count)).collect());
        }
        "day" => of_day(value, names)?,
        _ => of_player(value, names)?,
    };
    let check = |(designation, rank): (Designation, i32)| match value.key {
        "speed" => Check::Rank(player, designation.called, rank),
        _ => Check::Designated(player, designation.called, rank > 0),
    };
    Ok(ranked.into_iter().map(check).collect())
}
