//! How one record differs from today's card.

use crate::normal_form::{Statement, beyond, statements};
use hotcast_model::{Card, Face};

pub const ASPECTS: [&str; 5] = ["cost", "types", "colors", "size", "abilities"];

pub struct Comparison {
    /// How much of the card the record scripts.
    pub extent: &'static str,
    /// Each aspect that differs, and how.
    pub differences: Vec<(&'static str, String)>,
}

impl Comparison {
    /// Whatever a record does say is compared, however little that is. Only two things may be left
    /// out: abilities with a cost, which Forge added in Java along with their text, and anything
    /// from a record that doesn't compile by itself.
    pub fn of(record: &Card, today: &Card) -> Comparison {
        let headings = heading(&record.front).into_iter().zip(heading(&today.front));
        let mut differences: Vec<_> = (ASPECTS.into_iter().zip(headings))
            .filter(|(_, (old, new))| old != new)
            .map(|(aspect, (old, new))| (aspect, format!("the record has {old}, and today's card {new}")))
            .collect();
        let (old, new) = (statements(&record.front.abilities), statements(&today.front.abilities));
        let (adds, lacks) = (beyond(&old, &new), beyond(&new, &old));
        let (extent, may_lack) = if !record.todo.is_empty() {
            ("don't compile by themselves", true)
        } else if adds.is_empty() && !lacks.is_empty() && lacks.iter().all(|ability| ability.has_cost) {
            ("leave out only abilities with a cost", true)
        } else {
            ("are fully scripted", lacks.is_empty())
        };
        if !adds.is_empty() || !may_lack {
            let list = |all: Vec<Statement>| Vec::from_iter(all.into_iter().map(|one| one.script));
            differences.push((
                "abilities",
                format!("the record has {:?}, and today's card {:?}", list(adds), list(lacks)),
            ));
        }
        Comparison { extent, differences }
    }
}

/// The first four aspects, without regard to the order of symbols and subtypes.
fn heading(face: &Face) -> [String; 4] {
    let sorted = |mut words: Vec<String>| {
        words.sort();
        words.join(" ")
    };
    let cost = face.cost.as_ref().map_or_else(String::new, ToString::to_string);
    [
        sorted(cost.split_inclusive('}').map(str::to_owned).collect()),
        sorted(face.types.words().chain(face.subtypes.iter().map(ToString::to_string)).collect()),
        sorted(face.colors().words().collect()),
        format!("{:?}", face.size),
    ]
}
