//! The TextMate grammar, from the vocabulary and the bundled definitions.

use crate::generated::assert_current;
use hotcast_lsp::built_in_words;
use hotcast_model::syntax::DefinitionKind;
use hotcast_script::{FIELDS, LAYOUT_FIELDS};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

/// A word with several meanings takes the first of these scopes.
fn scope_of(category: &str) -> (u8, &'static str) {
    match category {
        "lead" | "option" => (0, "keyword.control"),
        "type" | "colour" | "zone" | "step" => (1, "support.constant"),
        "keyword" | "ability" => (2, "storage.modifier"),
        "player or object" => (3, "variable.language"),
        "effect" | "action" => (4, "entity.name.function"),
        _ => (5, "support.function"),
    }
}

#[test]
fn the_grammar_is_current() {
    let registry = crate::bundled();
    let defined = registry.definitions().filter(|(it, _)| it.kind != DefinitionKind::AbilityWord);
    let defined = defined.map(|(it, _)| (it.name.as_str(), it.kind.word()));
    let mut scopes: BTreeMap<_, BTreeSet<&str>> = BTreeMap::new();
    for (name, category) in
        built_in_words().iter().map(|word| (word.name.as_str(), word.category)).chain(defined)
    {
        // A capital is enough to tell a subtype or a token.
        scopes
            .entry(scope_of(category))
            .or_default()
            .extend(name.starts_with(char::is_lowercase).then_some(name));
    }
    let named = |scope: &str| json!({ "name": format!("{scope}.hotcast") });
    let plain = |scope: &str, pattern: &str| json!({ "name": format!("{scope}.hotcast"), "match": pattern });
    let line = |start: &str, words: &str, rest: &str, scopes: [&str; 2]| json!({ "match": format!("{start}({words})(?=\\s|$){rest}"), "captures": { "1": named(scopes[0]), "2": named(scopes[1]) } });
    let (to_comment, name) = (r"((?:(?!\s#).)*)", r"\s*(\w*)");
    let kinds = DefinitionKind::ALL.map(DefinitionKind::word).join("|");
    let fields = [&FIELDS[..], &LAYOUT_FIELDS].concat().join("|");
    let settings =
        BTreeSet::from_iter(DefinitionKind::ALL.iter().flat_map(|kind| kind.settings().iter().copied()));
    let mut patterns = vec![
        plain("comment.line.number-sign", "#.*$"),
        line("^", "card", to_comment, ["storage.type", "entity.name.type"]),
        line("^", &format!("{kinds}|version"), name, ["storage.type", "entity.name.function"]),
        line(r"^\s+", &fields, to_comment, ["keyword.other", "string.unquoted"]),
        line(r"^\s+", &Vec::from_iter(settings).join("|"), "()", ["keyword.other", "string.unquoted"]),
        plain("string.quoted.double", r#""(?:[^"\\]|\\.)*"?"#),
        plain("constant.other.symbol", r"\{[\w/]*\}"),
        plain("constant.numeric", r"\b\d+\b"),
        plain("keyword.operator", r"\b(?:and|or)\b|[<>!]=|[-+*<>=]"),
        plain("support.type", r"\b[A-Z][\w'-]*"),
    ];
    // `draw` is a step too, but not before a bracket.
    let effect = scope_of("effect");
    let effects = Vec::from_iter(scopes[&effect].iter().copied()).join("|");
    patterns.push(plain(effect.1, &format!(r"\b(?:{effects})(?=\()")));
    for ((_, scope), words) in scopes {
        patterns.push(plain(scope, &format!(r"\b(?:{})\b", Vec::from_iter(words).join("|"))));
    }
    let grammar = json!({ "name": "Hotcast", "scopeName": "source.hotcast", "fileTypes": ["cards"], "patterns": patterns });
    assert_current("vscode/hotcast.tmLanguage.json", grammar);
}
