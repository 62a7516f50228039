//! Reading a case in a game other than Magic.

use super::lexicon::Lexicon;
use super::limits::ANY_COUNT;
use super::names::player;
use super::value::{Read, TomlTable, Value};
use crate::other_game::{GameCheck, GameStep, GameVerb, OtherGameCase};
use hotcast_loader::UnknownName;

const CASE_KEYS: [&str; 6] = ["name", "rule", "game", "position", "seed", "steps"];
/// Each verb with its options.
const VERBS: [(&str, &[&str]); 3] = [("play", &["illegal"]), ("ai", &["profile"]), ("expect", &[])];
const EXPECT_KEYS: [&str; 5] = ["position", "winner", "active", "moves", "paths"];

const MAX_AI_MOVES: i64 = 10_000;
/// Counting stops once it is past what is expected, so these bound the work.
const MAX_PATHS: i64 = 100_000_000;
const MAX_PATH_DEPTH: usize = 32;

pub(super) fn read(table: &TomlTable, file: &str, lexicon: &dyn Lexicon) -> Read<OtherGameCase> {
    table.allow(&CASE_KEYS, "a case with `game`")?;
    table.require("name", "a case")?.text()?;
    table.read("rule", Value::text)?;
    let named = table.require("game", "a case")?;
    let game = named.text()?;
    if !lexicon.games().contains(&game) {
        let unknown = UnknownName::new("game", game, lexicon.games());
        return Err(named.mistake(format!("a case of Magic has no `game`, and this is an {unknown}")));
    }
    let step = |step: Value| {
        Ok(GameStep { offset: step.span().start, text: step.as_written(file), verb: read_verb(step)? })
    };
    let steps = table.require("steps", "a case")?.list()?.map(step).collect::<Read<Vec<_>>>()?;
    if !steps.iter().any(|step| matches!(step.verb, GameVerb::Expect(_) | GameVerb::Illegal(_))) {
        return Err(table.mistake("this case checks nothing: it needs an `expect` or an `illegal` step"));
    }
    Ok(OtherGameCase {
        game: game.to_owned(),
        position: table.read("position", Value::text)?.map(str::to_owned),
        seed: table.read("seed", |value| value.number(0..=i64::MAX))?.unwrap_or(0),
        steps,
    })
}

fn read_verb(step: Value) -> Read<GameVerb> {
    let table = step.table()?;
    let verb = VERBS.iter().find_map(|(verb, options)| Some((table.get(verb)?, *options)));
    let (subject, options) =
        verb.ok_or_else(|| step.mistake("this step has no verb; use one of: play, ai, expect"))?;
    table.allow(&[&[subject.key], options].concat(), &format!("a `{}` step", subject.key))?;
    match subject.key {
        "play" => match (read_moves(subject)?, table.flag("illegal")?) {
            (moves, _) if moves.is_empty() => Err(subject.mistake("`play` needs a move")),
            (moves, true) => Ok(GameVerb::Illegal(moves)),
            (moves, false) => Ok(GameVerb::Play(moves)),
        },
        "ai" => Ok(GameVerb::Ai {
            moves: subject.number(1..=MAX_AI_MOVES)?,
            profile: table.read("profile", Value::text)?.map(str::to_owned),
        }),
        _ => read_checks(subject).map(GameVerb::Expect),
    }
}

fn read_moves(list: Value) -> Read<Vec<String>> {
    list.list()?.map(|item| item.text().map(str::to_owned)).collect()
}

fn read_checks(expect: Value) -> Read<Vec<GameCheck>> {
    let table = expect.table()?;
    table.allow(&EXPECT_KEYS, "`expect`")?;
    let check = |value: Value| {
        Ok(match value.key {
            "position" => GameCheck::Position(value.text()?.to_owned()),
            "winner" => {
                GameCheck::Winner(value.one_of(&["p1", "p2", "draw", "none"].map(|word| (word, word)))?)
            }
            "active" => GameCheck::Active(player(value)?),
            "moves" if value.raw().is_integer() => GameCheck::MoveCount(value.number(ANY_COUNT)?),
            "moves" => GameCheck::Moves(read_moves(value)?),
            _ => {
                let counts =
                    value.list()?.map(|count| count.number(0..=MAX_PATHS)).collect::<Read<Vec<_>>>()?;
                if !(1..=MAX_PATH_DEPTH).contains(&counts.len()) {
                    return Err(value.mistake(format!("`paths` has 1 to {MAX_PATH_DEPTH} numbers")));
                }
                GameCheck::Paths(counts)
            }
        })
    };
    let checks = table.values().map(check).collect::<Read<Vec<_>>>()?;
    if checks.is_empty() { Err(expect.mistake("this `expect` checks nothing")) } else { Ok(checks) }
}
