//! Reading what an `expect` step checks.

use super::designations;
use super::limits::{ANY_AMOUNT, ANY_COUNT};
use super::names::{Names, is_listed_subtype, player};
use super::position::{ZONE_KEYS, read_counters, zone_of_key};
use super::value::{Read, TomlTable, Value};
use crate::case::{Check, Label, PLAYERS, Property, Quality, seat_name};
use hotcast_model::{Colors, Keywords, ManaType, Rules, Symbol, Types, did_you_mean, subtypes};
use hotcast_plugin_api::Player;

const GAME_KEYS: [&str; 7] = ["p1", "p2", "day", "stack", "winner", "active", "card"];
const CARD_KEYS: [&str; 14] = [
    "face",
    "level",
    "mana_value",
    "pt",
    "tapped",
    "damage",
    "counters",
    "has",
    "lacks",
    "is",
    "is_not",
    "controller",
    "attached_to",
    "face_down",
];

pub(super) fn read(expect: Value, names: &mut Names) -> Read<Vec<Check>> {
    let table = expect.table()?;
    table.allow(&[&GAME_KEYS[..], &CARD_KEYS].concat(), "`expect`")?;
    let mut checks = Vec::new();
    for player in PLAYERS {
        table.read(seat_name(player), |side| read_side(&side.table()?, player, names, &mut checks))?;
    }
    checks.extend(table.read("stack", |value| value.number(ANY_COUNT))?.map(Check::Stack));
    checks
        .extend(table.read("day", |day| designations::checks(day, PLAYERS[0], names))?.into_iter().flatten());
    checks.extend(table.read("active", player)?.map(Check::Active));
    let results = ["p1", "p2", "draw", "none"].map(|word| (word, word));
    checks.extend(table.read("winner", |value| value.one_of(&results))?.map(Check::Winner));

    let card = table.read("card", |value| names.label(value))?;
    let mut properties = Vec::new();
    for value in table.values().filter(|value| CARD_KEYS.contains(&value.key)) {
        if card.is_none() {
            return Err(value.mistake(format!("`{}` needs `card` to say which permanent", value.key)));
        }
        properties.extend(read_property(value, names)?);
    }
    if checks.is_empty() && properties.is_empty() {
        return Err(expect.mistake("this `expect` checks nothing (for an empty zone, write 0)"));
    }
    checks.extend(card.map(|card| Check::Permanent(card, properties)));
    Ok(checks)
}

fn read_side(table: &TomlTable, player: Player, names: &mut Names, checks: &mut Vec<Check>) -> Read<()> {
    table.allow(
        &[&["life", "poison", "mana", "top", "counters", "is", "is_not", "speed"], &ZONE_KEYS[..]].concat(),
        "a player's expectations",
    )?;
    for value in table.values() {
        match (value.key, zone_of_key(value.key)) {
            (_, Some(zone)) if value.raw().is_integer() => {
                checks.push(Check::Size(player, zone, value.number(ANY_COUNT)?));
            }
            (_, Some(zone)) => {
                let counts = read_counts(value, names)?.into_iter();
                checks.extend(counts.map(|(label, count)| Check::Count(player, zone, label, count)));
            }
            ("life", _) => checks.push(Check::Life(player, value.number(ANY_AMOUNT)?)),
            ("poison", _) => checks.push(Check::Poison(player, value.number(ANY_COUNT)?)),
            ("counters" | "is" | "is_not" | "speed", _) => {
                checks.extend(designations::checks(value, player, names)?)
            }
            ("mana", _) => checks.push(Check::Mana(player, read_mana(value)?)),
            _ => {
                let top = names.labels(value.list()?)?;
                checks.extend((!top.is_empty()).then_some(Check::Top(player, top)));
            }
        }
    }
    Ok(())
}

fn read_counts(value: Value, names: &mut Names) -> Read<Vec<(Label, usize)>> {
    let mut counts: Vec<(Label, usize)> = Vec::new();
    for item in value.list().map_err(|_| value.expected("a number or a list of names"))? {
        let (count, name) = names.counted(item)?;
        let label = names.label_of(name, item)?;
        match counts.iter_mut().find(|(earlier, _)| *earlier == label) {
            Some((_, total)) => *total += count,
            None => counts.push((label, count)),
        }
    }
    Ok(counts)
}

fn read_mana(value: Value) -> Read<[i32; 6]> {
    let mut pool = [0; 6];
    for letter in value.text()?.chars().filter(|letter| !"{} ".contains(*letter)) {
        let mana = ManaType::from_letter(letter)
            .ok_or_else(|| value.mistake("a mana pool is written with {W}, {U}, {B}, {R}, {G} and {C}"))?;
        pool[mana as usize] += 1;
    }
    Ok(pool)
}

fn read_property(value: Value, names: &mut Names) -> Read<Vec<Property>> {
    let property = match value.key {
        "pt" => {
            let number = |text: &str| text.trim().parse().ok();
            let size = value
                .text()?
                .split_once('/')
                .and_then(|(power, toughness)| number(power).zip(number(toughness)));
            let (power, toughness) = size.ok_or_else(|| value.mistake(r#"`pt` is written like "3/3""#))?;
            Property::Size(power, toughness)
        }
        "face" => {
            Property::Face(names.face(value.text()?).map_or_else(|| names.card(value.text()?, value), Ok)?)
        }
        "level" => Property::Level(value.number(ANY_COUNT)?),
        "mana_value" => Property::ManaValue(value.number(ANY_COUNT)?),
        "tapped" => Property::Tapped(value.flag()?),
        "face_down" => Property::FaceDown(value.flag()?),
        "damage" => Property::Damage(value.number(ANY_COUNT)?),
        "controller" => Property::Controller(player(value)?),
        "attached_to" if value.text()?.is_empty() => Property::AttachedTo(None),
        "attached_to" => Property::AttachedTo(Some(names.label(value)?)),
        "counters" => {
            let counters = read_counters(value)?.into_iter();
            return Ok(counters.map(|(kind, count)| Property::Counters(kind, count)).collect());
        }
        key => {
            let quality = |item: Value| {
                let read = if key.starts_with("is") { read_kind } else { read_keyword };
                Ok(Property::Quality(
                    item.text()?.to_owned(),
                    read(item, names)?,
                    matches!(key, "has" | "is"),
                ))
            };
            return value.list()?.map(quality).collect();
        }
    };
    Ok(vec![property])
}

/// A type, subtype or colour.
fn read_kind(value: Value, names: &mut Names) -> Read<Quality> {
    let text = value.text()?;
    let word = text.to_lowercase();
    Ok(match word.as_str() {
        "colorless" | "colourless" => Quality::Colorless,
        "multicolored" | "multicoloured" => Quality::Multicolored,
        "token" => Quality::Token,
        "tribal" => Quality::Types(Types::KINDRED),
        _ => {
            let listed = Types::from_word(&word).map(Quality::Types);
            listed.or(Colors::from_word(&word).map(Quality::Color)).unwrap_or_else(|| {
                if !is_listed_subtype(text) {
                    let hint = did_you_mean(text, subtypes::probable_slip(text));
                    names.doubt(text, value, format!("unknown type, subtype or colour `{text}`{hint}"));
                }
                Quality::Subtype(Symbol::of(text))
            })
        }
    })
}

fn read_keyword(value: Value, names: &mut Names) -> Read<Quality> {
    let text = value.text()?.to_lowercase();
    let is_land = |land: &&str| land.ends_with(" land") || is_listed_subtype(land);
    let protection = text.strip_prefix("protection from ").map(|from| ("protection", from));
    let landwalk = text.strip_suffix("walk").filter(is_land).map(|land| ("landwalk", land));
    if let Some((keyword, argument)) = protection.or(landwalk) {
        return Ok(Quality::KeywordWith(keyword, argument.to_owned()));
    }
    let word = text.replace([' ', '-'], "_").replace(['\'', '’'], "");
    let in_rules = ["enchant", "kicker", "landwalk", "morph", "protection"].map(str::to_owned);
    let known: Vec<String> =
        Keywords::all().words().chain(in_rules).chain(names.lexicon.keywords()).collect();
    if known.contains(&word) {
        return Ok(Keywords::from_word(&word).map_or(Quality::Keyword(Symbol::of(&word)), Quality::Builtin));
    }
    if let Some(rule) = Rules::from_word(if word == "cant_be_blocked" { "unblockable" } else { &word }) {
        return Ok(Quality::Rule(rule));
    }
    let spoken = known.into_iter().chain(Rules::all().words()).map(|word| word.replace('_', " "));
    Err(value.mistake(format!("unknown keyword `{text}`{}", did_you_mean(&text, spoken))))
}
