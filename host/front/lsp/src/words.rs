//! The words of the script language, as the reference has them.

use hotcast_model::syntax::{Clause, DefinitionKind, Entry, KeywordDefinition, Parameter, Takes};
use hotcast_model::{Colors, EventKind, Keywords, Layout, Rules, Step, Types, Zone, subtypes};
use hotcast_script::print_keyword;
use std::sync::LazyLock;

pub const ABILITY: &str = "ability";
pub const EFFECT: &str = "effect";
pub const EVENT: &str = "event";
pub const FILTER: &str = "filter";
pub const MODIFICATION: &str = "modification";
pub const REFERENCE: &str = "player or object";

#[derive(Clone)]
pub struct Word {
    pub name: String,
    /// What it is, as in `effect`.
    pub category: &'static str,
    /// How it is written, with its arguments.
    pub form: String,
    /// In Markdown.
    pub meaning: String,
    pub(crate) arguments: Vec<Slot>,
}

#[derive(Clone)]
pub(crate) struct Slot {
    pub name: String,
    /// The category that it takes, or `flag`.
    pub takes: String,
}

/// Those that no script defines.
pub fn built_in_words() -> &'static [Word] {
    static WORDS: LazyLock<Vec<Word>> = LazyLock::new(|| {
        fn named<T>(values: &[(T, &str)]) -> Vec<String> {
            values.iter().map(|(_, name)| name.to_string()).collect()
        }
        let plain: [(&str, Vec<String>, &str); 11] = [
            ("keyword", Keywords::all().words().collect(), "A built-in keyword."),
            (MODIFICATION, Rules::all().words().collect(), "A rule, to give as in `static self: ...`."),
            ("type", Types::all().words().collect(), "A type."),
            ("colour", Colors::all().words().collect(), "A colour."),
            ("zone", named(Zone::NAMED), "A zone."),
            ("step", named(Step::NAMED), "A step of the turn."),
            ("kind of event", named(EventKind::NAMED), "A kind of event."),
            ("layout", named(&Layout::NAMED), "A layout of a card's faces."),
            ("subtype", subtypes::creature_types().chain(subtypes::land_types()).collect(), "A subtype."),
            (
                "lead",
                Clause::LEADS.map(str::to_owned).into(),
                "Begins an ability, which has a colon before what it does.",
            ),
            (
                "option",
                Clause::OPTIONS.map(str::to_owned).into(),
                "An option of an ability, just before its colon.",
            ),
        ];
        let declared = hotcast_model::vocabulary().into_iter();
        let declared = declared
            .flat_map(|(category, entries)| entries.into_iter().map(move |it| Word::declared(category, it)));
        let plain = plain.into_iter().flat_map(|(category, names, meaning)| {
            names.into_iter().map(move |name| Word::plain(&name, category, meaning))
        });
        declared.chain(plain).collect()
    });
    &WORDS
}

impl Word {
    pub(crate) fn plain(name: &str, category: &'static str, meaning: &str) -> Word {
        Word {
            name: name.to_owned(),
            category,
            form: name.to_owned(),
            meaning: meaning.to_owned(),
            arguments: Vec::new(),
        }
    }

    fn declared(category: &'static str, Entry { name, description, parameters }: Entry) -> Word {
        let written = |parameter: &Parameter| match (takes(parameter), parameter.default.as_deref()) {
            (takes, _) if takes == "flag" => format!("[{}]", parameter.name),
            (takes, None) => format!("{}: {takes}", parameter.name),
            (takes, Some("none" | "nothing")) => format!("[{}: {takes}]", parameter.name),
            (takes, Some(default)) => format!("[{}: {takes} = {default}]", parameter.name),
        };
        let list = parameters.iter().map(written).collect::<Vec<_>>().join(", ");
        let form = if list.is_empty() { name.to_owned() } else { format!("{name}({list})") };
        let arguments =
            parameters.iter().map(|it| Slot { name: it.name.to_owned(), takes: takes(it) }).collect();
        Word { name: name.to_owned(), category, form, meaning: description, arguments }
    }

    pub(crate) fn defined(definition: &KeywordDefinition) -> Word {
        let takes = |takes| match takes {
            Takes::Object | Takes::Player | Takes::Subject => REFERENCE,
            other => Takes::NAMED[other as usize].1,
        };
        let slots = definition
            .parameters
            .iter()
            .map(|it| Slot { name: it.name.clone(), takes: takes(it.takes()).into() });
        Word {
            name: definition.name.clone(),
            category: definition.kind.word(),
            form: definition.form().to_string(),
            meaning: format!("```hotcast\n{}```", print_keyword(definition)),
            arguments: slots.collect(),
        }
    }

    pub(crate) fn fits(&self, wanted: &str) -> bool {
        fits(self.category, wanted)
    }
}

/// Whether a word of a category can stand where one of the `wanted` category is expected.
pub fn fits(category: &str, wanted: &str) -> bool {
    let others: &[&str] = match wanted {
        ABILITY => &["keyword", "lead", "cost"],
        EFFECT | "cost" => &[DefinitionKind::Action.word()],
        FILTER => &["type", "colour", "subtype", "characteristic", REFERENCE],
        MODIFICATION => &["keyword", ABILITY],
        "condition" => &["amount"],
        "token" | "types" => &["type", "colour", "subtype"],
        _ => &[],
    };
    category == wanted || others.contains(&category)
}

/// The category of a parameter, from its type in the model.
fn takes(parameter: &Parameter) -> String {
    let mut names =
        parameter.kind.split(|letter: char| !letter.is_alphanumeric()).filter(|name| !name.is_empty());
    match names.next_back().unwrap_or_default() {
        "bool" => "flag",
        "Ref" => REFERENCE,
        "Happening" => EVENT,
        "Stat" => "characteristic",
        "i32" => "number",
        "CounterKind" => "counter",
        "KeywordName" | "Keywords" => "keyword",
        "ManaOutput" => "mana",
        "DesignationName" => "designation",
        "Emblem" => ABILITY,
        "Modes" => EFFECT,
        "Modifications" => MODIFICATION,
        "CastTerm" => "term of a cast",
        "Colors" => "colour",
        "TypeList" => "types",
        "EventKind" => "kind of event",
        "Native" => "\"name\"",
        name => return name.to_lowercase(),
    }
    .to_owned()
}
