//! The list of known differences between Forge's records and today's cards.

use super::comparison::ASPECTS;
use std::collections::BTreeSet;

/// Each listed aspect and card.
pub fn read() -> Result<BTreeSet<(String, String)>, String> {
    let (mut listed, mut aspect) = (BTreeSet::new(), None);
    for (number, line) in (1..).zip(include_str!("errata.txt").lines()) {
        let fault = |message| format!("errata.txt:{number}: {message}");
        if let Some(names) = line.strip_prefix("  ") {
            let aspect: &str = aspect.ok_or_else(|| fault("names need a reason above them"))?;
            for name in names.split("; ") {
                if !listed.insert((aspect.to_owned(), name.to_owned())) {
                    return Err(fault("a card is listed twice"));
                }
            }
        } else if !line.is_empty() && !line.starts_with('#') {
            let heading = line.split_once(": ").filter(|(aspect, _)| ASPECTS.contains(aspect));
            aspect = Some(heading.ok_or_else(|| fault("expected an aspect, a colon and a reason"))?.0);
        }
    }
    Ok(listed)
}
