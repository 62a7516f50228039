//! A keyword that holds no others, on a line of its own or as what a pump or an Equipment gives.

use super::context::{Context, Piece, Translated, Untranslated};
use super::forms::known_form;
use super::text_line;
use hotcast_model::{Ability, Keywords, Modification, Ref, Zone};

pub fn translate(line: &str, context: &Context) -> Translated<Vec<Piece>> {
    let fault = match known_form(line, context) {
        Some(Ok(piece)) => return Ok(vec![piece]),
        Some(Err(fault)) => Some(fault),
        None => None,
    };
    text_line::read_keyword_line(line, context)
        .ok_or_else(|| fault.unwrap_or_else(|| Untranslated::UnknownKeyword(line.to_owned())))
}

/// A keyword that a pump or an Equipment gives, as modifications in script.
pub fn granted(keyword: &str, context: &Context) -> Translated<Vec<String>> {
    let mut changes = Vec::new();
    for piece in translate(keyword.trim(), context)? {
        match piece {
            // "Can't block" is a change of the rules, not an ability that the creature gains.
            Piece::Ability(Ability::Static(rule))
                if rule.affects == Ref::This
                    && rule.condition.is_none()
                    && rule.zone == Zone::BATTLEFIELD =>
            {
                changes.extend(rule.changes.value.0.iter().map(|change| format!("[{change}]")));
            }
            Piece::Ability(Ability::Builtin(Keywords::CHANGELING)) => {
                // Types are settled before abilities are gained (rule 613.1), so both are given.
                changes.extend(["changeling".to_owned(), Modification::AllCreatureTypes.to_string()]);
            }
            Piece::Ability(Ability::Spell(_)) => {
                return Err(format!("`{keyword}` can't be given to a creature").into());
            }
            Piece::Ability(ability) => changes.push(format!("[{ability}]")),
            _ => return Err(format!("`{keyword}` can't be given to a creature").into()),
        }
    }
    Ok(changes)
}
