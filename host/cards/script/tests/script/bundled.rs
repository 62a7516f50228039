//! Everything under `cards/` is well formed.

use crate::bundled_files::{keywords, scripts};
use hotcast_model::syntax::{DefinitionKind, Placeholder, Takes};
use hotcast_script::{ScriptFile, parse_abilities, parse_card, parse_keywords, print_card, print_keyword};
use hotcast_text::fold_name;
use std::collections::HashSet;

#[test]
fn every_card_compiles_cleanly_and_reads_back_from_its_print() {
    let (keywords, mut names, mut faults) = (keywords(), HashSet::new(), String::new());
    for file in scripts() {
        assert_eq!(file.diagnostics(), []);
        for block in file.cards() {
            assert!(names.insert(fold_name(&block.name)), "{} is defined twice", block.name);
            let compiled = file.compile_card(block, &keywords);
            faults.extend(compiled.diagnostics.iter().map(|fault| format!("{fault}\n")));
            assert_eq!(parse_card(&print_card(&compiled.card), &keywords), Ok(compiled.card));
        }
    }
    assert!(faults.is_empty(), "{faults}");
    assert!(names.contains("forest"));
}

#[test]
fn every_definition_expands_and_reads_back_from_its_print() {
    let keywords = keywords();
    for (key, keyword) in &keywords {
        assert_eq!(&parse_keywords(&print_keyword(keyword)).unwrap()[key], keyword);
        let example = |parameter: &Placeholder| match parameter.takes() {
            Takes::Amount if parameter.name == "n" || keyword.kind == DefinitionKind::Action => "2",
            Takes::Amount if parameter.name == "name" => "\"Elk\"",
            Takes::Amount if parameter.name == "condition" => "your_turn",
            Takes::Amount if parameter.name == "effect" => "draw(you, 1)",
            Takes::Cost => "{1}{G}",
            Takes::Object | Takes::Subject => "self",
            Takes::Below => "flying",
            Takes::Player => "you",
            Takes::Subtype => "Elf",
            Takes::Amount | Takes::Filter => "artifact",
        };
        let arguments: Vec<_> = keyword.parameters.iter().map(example).collect();
        let usage = format!("{}({})", keyword.name, arguments.join(", "));
        let line = match keyword.kind {
            DefinitionKind::Keyword => usage,
            DefinitionKind::Action if keyword.body.is_empty() => format!("additional_cost({usage})"),
            DefinitionKind::Action => format!("spell: {usage}"),
            DefinitionKind::Token => format!("spell: create({usage})"),
            DefinitionKind::Designation => format!("spell: designate(you, {usage})"),
            DefinitionKind::AbilityWord => {
                let condition = keyword.setting("while").map_or("your_turn".to_owned(), ToString::to_string);
                format!("static self if {condition}: flying")
            }
        };
        assert_eq!(parse_abilities(&line, &keywords).map(|abilities| abilities.len()), Ok(1), "{line}");
    }
}

#[test]
fn every_deck_has_sixty_known_cards() {
    struct Known(HashSet<String>);
    impl hotcast_decks::CardNames for Known {
        fn find(&self, name: &str) -> Option<String> {
            self.0.get(name).cloned()
        }

        fn suggest(&self, _name: &str) -> Option<String> {
            None
        }
    }
    let set = crate::bundled_files::checkout().join("plugins/bloomburrow/cards").read_dir().unwrap();
    let paths = crate::bundled_files::paths("cards").into_iter().chain(set.map(|file| file.unwrap().path()));
    let files: Vec<_> = paths.map(|path| ScriptFile::read(&path).unwrap()).collect();
    let names = Known(files.iter().flat_map(|file| file.cards().map(|card| card.name.clone())).collect());
    let paths = crate::bundled_files::paths("dck");
    assert!(!paths.is_empty());
    for path in paths {
        let deck = hotcast_decks::read_file(&path, &names).unwrap();
        assert_eq!(deck.diagnostics, []);
        assert_eq!(deck.main.iter().map(|entry| entry.count).sum::<u32>(), 60, "{}", deck.name);
    }
}
