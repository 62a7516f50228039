//! Reading one step.

use super::expect;
use super::limits::ANY_COUNT;
use super::names::{Names, mana_type, player};
use super::position::{ZONE_KEYS, zone_of_key};
use super::value::{Read, TomlTable, Value};
use crate::case::{Action, ActionKind, Announced, CaseStep, Label, Moment, Verb};
use hotcast_model::{Name, Step};
use hotcast_plugin_api::Player;

/// Each verb with its options. Any step may have `answers` and `by` too.
const VERBS: [(&str, &[&str]); 12] = [
    ("land", &["illegal", "from"]),
    ("special", &["illegal", "way", "pay", "x"]),
    (
        "cast",
        &[
            "illegal",
            "targets",
            "x",
            "modes",
            "kicked",
            "face_down",
            "alternative",
            "pay",
            "from",
            "way",
            "with",
            "splice",
        ],
    ),
    ("activate", &["illegal", "ability", "targets", "x", "modes", "pay"]),
    ("mana", &["illegal", "color", "pay"]),
    ("turn_up", &["illegal", "pay", "x"]),
    ("attack", &["illegal", "at"]),
    ("block", &["illegal"]),
    ("resolve", &[]),
    ("until", &["turn"]),
    ("ai", &["to", "turn", "profile"]),
    ("expect", &[]),
];

const MAX_TURN: i64 = 10_000;

pub(super) fn read(step: Value, file: &str, names: &mut Names) -> Read<CaseStep> {
    let table = step.table()?;
    let verbs: Vec<_> =
        VERBS.iter().filter_map(|(verb, options)| Some((table.get(verb)?, *options))).collect();
    let (subject, options) = match verbs[..] {
        [verb] => verb,
        [(first, _), (second, _), ..] => {
            let (first, second) = (first.key, second.key);
            return Err(step.mistake(format!("a step has one verb, but this has `{first}` and `{second}`")));
        }
        [] => {
            let verbs = VERBS.map(|(verb, _)| verb);
            let options = VERBS.iter().flat_map(|(_, options)| options.iter().copied());
            let unknown = |value: &Value| {
                !["by", "answers"].contains(&value.key) && !options.clone().any(|option| option == value.key)
            };
            let hint = table
                .values()
                .find(unknown)
                .map(|value| (value.key, hotcast_model::did_you_mean(value.key, verbs)));
            return Err(step.mistake(match hint {
                Some((key, hint)) if !hint.is_empty() => format!("unknown step `{key}`{hint}"),
                _ => format!("this step has no verb; use one of: {}", verbs.join(", ")),
            }));
        }
    };
    table
        .allow(&[&[subject.key, "by", "answers"], options].concat(), &format!("a `{}` step", subject.key))?;
    Ok(CaseStep {
        offset: step.span().start,
        text: step.as_written(file),
        verb: read_verb(subject, &table, names)?,
        illegal: table.flag("illegal")?,
        answers: names.answers(table.list("answers")?)?,
    })
}

fn read_verb(subject: Value, table: &TomlTable, names: &mut Names) -> Read<Verb> {
    let by = table.read("by", player)?;
    let kind = match subject.key {
        "land" => ActionKind::Land,
        "mana" => ActionKind::Mana,
        "special" => table.require("way", "a `special` step").map(|_| ActionKind::Special)?,
        "turn_up" => ActionKind::TurnUp,
        "cast" if table.flag("face_down")? => ActionKind::CastFaceDown,
        "cast" if table.flag("alternative")? => ActionKind::CastAlternative,
        "cast" => ActionKind::Cast,
        "activate" => {
            let number: Option<usize> = table.read("ability", |value| value.number(1..=1000))?;
            ActionKind::Activate(number.unwrap_or(1) - 1)
        }
        "attack" => {
            let at = table.read("at", |value| names.label(value))?;
            return Ok(Verb::Attack { by, attackers: names.labels(subject.list()?)?, at });
        }
        "block" => {
            let pairs = subject.list()?.map(|pair| read_block(pair, names)).collect::<Read<Vec<_>>>()?;
            return Ok(Verb::Block { by, pairs: pairs.concat() });
        }
        "resolve" => {
            let all = subject.one_of(&[(false, "top"), (true, "all")])?;
            return Ok(if all { Verb::ResolveAll } else { Verb::ResolveTop });
        }
        "until" => return read_moment(subject, table).map(Verb::Until),
        "ai" => {
            return Ok(Verb::Ai {
                seats: subject.one_of(&[
                    ([true, false], "p1"),
                    ([false, true], "p2"),
                    ([true; 2], "both"),
                ])?,
                to: read_moment(table.require("to", "an `ai` step")?, table)?,
                profile: table.read("profile", Value::text)?.map(str::to_owned),
            });
        }
        _ => return expect::read(subject, names).map(Verb::Expect),
    };
    let (card, announced) = (names.label(subject)?, read_announced(table, names)?);
    Ok(Verb::Act(Action { by: by.unwrap_or(Player(0)), kind, card, announced }))
}

fn read_announced(table: &TomlTable, names: &mut Names) -> Read<Announced> {
    let mode = |value: Value| Ok(value.number::<i32>(1..=1000)? - 1);
    let times = |value: Value| value.flag().map(i32::from).or_else(|_| value.number(ANY_COUNT));
    let color = |value: Value| {
        mana_type(value.text()?).ok_or_else(|| value.mistake("`color` is one of W, U, B, R, G and C"))
    };
    let keyword = |value: Value| Ok(Name::new(&value.text()?.replace([' ', '-'], "_")));
    let zones = ZONE_KEYS.map(|key| (zone_of_key(key).unwrap_or_default(), key));
    Ok(Announced {
        targets: names.labels(table.list("targets")?)?,
        pay: names.labels(table.list("pay")?)?,
        modes: table.list("modes")?.into_iter().map(mode).collect::<Read<_>>()?,
        x: table.read("x", |value| value.number(ANY_COUNT))?,
        kicked: table.read("kicked", times)?.unwrap_or(0),
        color: table.read("color", color)?,
        from: table.read("from", |value| value.one_of(&zones))?,
        way: table.read("way", keyword)?.map(|name| name.symbol()),
        with: table.list("with")?.into_iter().map(keyword).collect::<Read<_>>()?,
        splice: names.labels(table.list("splice")?)?,
    })
}

fn read_block(pair: Value, names: &mut Names) -> Read<Vec<(Label, Label)>> {
    let items: Vec<Value> = pair.list().into_iter().flatten().collect();
    let [blocker, attacker] = items[..] else {
        return Err(pair.mistake(r#"each block is a pair, as in `block = [["Blocker", "Attacker"]]`"#));
    };
    let attacker = names.label(attacker)?;
    Ok(names.labels([blocker])?.into_iter().map(|blocker| (blocker, attacker.clone())).collect())
}

fn read_moment(step: Value, table: &TomlTable) -> Read<Moment> {
    let with_priority = &Step::NAMED[Step::UPKEEP.0 as usize..=Step::END.0 as usize];
    Ok(Moment {
        step: step.one_of(with_priority)?,
        turn: table.read("turn", |turn| turn.number(1..=MAX_TURN))?,
    })
}
