//! Reading case files. A mistake in one case leaves the others to run.

mod designations;
mod expect;
mod lexicon;
mod limits;
mod names;
mod other_game;
mod position;
mod steps;
mod value;

pub(super) use names::mana_type;

use super::case::{Case, Mistake, Verb};
use super::other_game::OtherGameCase;
use hotcast_model::{Step, did_you_mean};
use lexicon::Lexicon;
use limits::MAX_CASES;
use names::Names;
use toml::de::DeTable;
use value::{Read, TomlTable, Value};

/// The latest version of the format.
const VERSION: i64 = 1;

/// One `[[case]]` of a file.
pub(super) struct Entry<'a> {
    pub name: String,
    pub offset: usize,
    table: TomlTable<'a>,
    text: &'a str,
}

pub(super) enum AnyCase {
    Magic(Box<Case>),
    OtherGame(OtherGameCase),
}

impl Entry<'_> {
    pub fn read(&self, lexicon: &dyn Lexicon) -> Read<AnyCase> {
        match self.table.get("game") {
            Some(_) => other_game::read(&self.table, self.text, lexicon).map(AnyCase::OtherGame),
            None => read_case(&self.table, self.text, lexicon).map(|case| AnyCase::Magic(Box::new(case))),
        }
    }
}

/// Hands over one case at a time, since a few words may stand for thousands of cards.
pub(super) fn read_file(text: &str, mut take: impl FnMut(Entry)) -> Read<()> {
    let document = DeTable::parse(text).map_err(|error| Mistake {
        offset: error.span().map_or(0, |span| span.start),
        message: error.message().to_owned(),
    })?;
    let file = TomlTable::new(document.get_ref(), 0);
    if let Some(value) = file.get("version") {
        let version: i64 = value.number(1..=i64::MAX)?;
        if version > VERSION {
            return Err(value.mistake(format!(
                "this case file is of version {version}, and this Hotcast reads up to {VERSION}; update Hotcast"
            )));
        }
    }
    file.allow(&["version", "case"], "a case file")?;
    let cases = file.list("case").map_err(|mistake| Mistake {
        message: "each case starts with `[[case]]`, in double brackets".to_owned(),
        ..mistake
    })?;
    if cases.is_empty() {
        return Err(file.mistake("there is no `[[case]]` in this file"));
    }
    if let Some(surplus) = cases.get(MAX_CASES) {
        return Err(surplus.mistake(format!("a file has at most {MAX_CASES} cases")));
    }
    for (index, value) in cases.into_iter().enumerate() {
        let table = value.table()?;
        let name = table.get("name").and_then(|name| name.raw().as_str());
        let name = name.map_or_else(|| format!("case {}", index + 1), str::to_owned);
        take(Entry { name, offset: value.span().start, table, text });
    }
    Ok(())
}

fn read_case(table: &TomlTable, text: &str, lexicon: &dyn Lexicon) -> Read<Case> {
    table.allow(&["name", "rule", "rules", "start", "seed", "day", "p1", "p2", "steps"], "a case")?;
    table.require("name", "a case")?.text()?;
    table.read("rule", Value::text)?;
    let starts = [
        (Step::MAIN1, "main1"),
        (Step::UNTAP, "untap"),
        (hotcast_rules::Position::OPENING_HANDS, "opening_hands"),
    ];
    let start = table.read("start", |value| value.one_of(&starts))?.unwrap_or(Step::MAIN1);
    let seed = table.read("seed", |value| value.number(0..=i64::MAX))?.unwrap_or(0);
    let rules =
        table.list("rules")?.into_iter().map(|value| read_rule(value, lexicon)).collect::<Read<_>>()?;

    let mut names = Names { lexicon, aliases: Vec::new(), doubts: Vec::new(), named: 0 };
    let (sides, cards) = position::read(table, &mut names)?;
    let steps = table.require("steps", "a case")?.list()?.map(|step| steps::read(step, text, &mut names));
    let steps = steps.collect::<Read<Vec<_>>>()?;
    if !steps.iter().any(|step| step.illegal || matches!(step.verb, Verb::Expect(_))) {
        return Err(table.mistake("this case checks nothing: it needs an `expect` or an `illegal` step"));
    }
    Ok(Case { seed, start, rules, sides, cards, steps, doubts: names.doubts })
}

fn read_rule(value: Value, lexicon: &dyn Lexicon) -> Read<String> {
    let (name, known) = (value.text()?, lexicon.rules());
    if known.iter().any(|rule| rule == name) {
        return Ok(name.to_owned());
    }
    Err(value.mistake(format!("no plugin has the rules hook `{name}`{}", did_you_mean(name, known))))
}
