//! The rules-text reader: a grammar from Oracle English to the card model.
//!
//! Each file is one part of speech, written as methods of `parser::Parser`. A rule returns `None`
//! when the words don't fit it, and also when they fit but the model can't say exactly that: a line
//! is understood whole or not at all.
//!
//! It depends only on the card model.

mod ability_prices;
mod access;
mod actions;
mod activations;
mod alternatives;
mod amounts;
mod anchors;
mod branches;
mod build;
mod cast_terms;
mod casting;
mod chance;
mod clauses;
mod comparisons;
mod conditions;
mod costs;
mod crowds;
mod deeds;
mod designations;
mod discourse;
mod durations;
mod elsewhere;
mod entering;
mod event_edits;
mod faces;
mod frames;
mod grants;
mod haunting;
mod history;
mod identities;
mod instead;
mod keyword_arguments;
mod keywords;
mod labels;
mod leftovers;
mod lexicon;
mod lines;
mod loops;
mod mana_sources;
mod measures;
mod modes;
mod names;
mod nouns;
mod object_events;
mod objects;
mod occasions;
mod others;
mod parser;
mod past_amounts;
mod past_events;
mod payments;
mod permissions;
mod picks;
mod places;
mod player_events;
mod players;
mod plurals;
mod predicates;
mod prices;
mod prohibitions;
mod pronouns;
mod qualifiers;
mod qualities;
mod quotes;
mod ransoms;
mod record;
mod relatives;
mod replacements;
mod restrictions;
mod results;
mod riders;
mod sections;
mod sentences;
mod sets;
mod some_players;
mod spell_events;
mod static_forms;
mod statics;
mod targets;
mod tidy;
mod tokens;
mod trigger_rules;
mod triggers;
mod unread;
mod verbs;
mod voting;
mod ways;
mod wording;
mod wordings;
mod words;
mod zone_changes;

pub use unread::{Stage, Unread};
pub use words::lines as plain_lines;

use hotcast_model::syntax::KeywordSource;
use hotcast_model::{Ability, Colors, Face};

/// The most words in one line of rules text, with its modes.
pub const MAX_WORDS: usize = 400;

/// What a card's rules text says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub abilities: Vec<Ability>,
    /// The card's colours, if the text defines them (rule 604.3).
    pub colors: Option<Colors>,
    /// The lines that weren't understood. The card is playable only if there are none.
    pub unread: Vec<Unread>,
}

/// Reads the rules text of the card whose name, cost and types are those of `face`.
pub fn read_text(face: &Face, text: &str, keywords: &dyn KeywordSource) -> Reading {
    let mut reading = ways::with_text_changes(text, |text| read_lines(face, text, keywords));
    if reading.unread.is_empty() {
        reading.unread = labels::unknown_keywords(text, keywords);
    }
    reading
}

fn read_lines(face: &Face, text: &str, keywords: &dyn KeywordSource) -> Reading {
    let lines = words::lines(text);
    let has_bands = lines.iter().any(|line| line.starts_with("LEVEL "));
    let marked: Vec<_> = lines.iter().map(|line| sections::Line::split(line, face, has_bands)).collect();
    let names = words::own_names(face);
    // A card with bestow speaks as an Aura does.
    let is_bestowed = lines.iter().any(|line| {
        line.starts_with("Bestow ")
            || line.starts_with("Bestow—")
            || line.contains("becomes an Aura enchantment")
    });
    let as_aura =
        is_bestowed.then(|| Face { subtypes: vec![hotcast_model::Name::new("Aura")], ..face.clone() });
    let face = as_aura.as_ref().unwrap_or(face);
    let mut parser = parser::Parser::new(face, keywords);
    let (mut reading, mut sections) = (Reading::default(), sections::Sections::default());
    for (line, sections::Line { mark, text }) in lines.iter().zip(&marked) {
        parser.start_line(wording::modernise(quotes::untangle(words::split(text, &names))));
        if let Some(colors) = parser.attempt(parser::Parser::defined_colors) {
            reading.colors = Some(colors);
            continue;
        }
        match parser.marked_line(mark) {
            Some(abilities) => sections.add(mark, abilities),
            None => {
                let (stage, offset) = parser.refusal();
                let offset = offset.unwrap_or(text.len());
                // What was read ends as the line does.
                let offset = line.floor_char_boundary(line.len().saturating_sub(text.len() - offset));
                reading.unread.push(Unread { line: line.clone(), stage, offset });
            }
        }
    }
    reading.abilities = sections.finish(face);
    reading.abilities.extend(parser.spell_ability());
    reading.abilities.sort_by_key(keywords::follows_the_spell);
    reading.abilities.iter_mut().for_each(tidy::tidy);
    let faults = reading.abilities.iter_mut().filter_map(|ability| actions::complete(ability, keywords));
    let mut faults: Vec<String> = faults.collect();
    faults.extend(actions::pass_abilities_up(&mut reading.abilities, keywords));
    reading.unread.extend(faults.into_iter().map(Unread::whole));
    reading
}
