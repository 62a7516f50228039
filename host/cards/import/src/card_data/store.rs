//! The form in which downloaded cards are kept: a card a line, quick to read at every start.

use super::record::MOST_FACES;
use super::{CardData, Legalities, PrintedCard};
use hotcast_model::Colors;
use hotcast_script::limits::MAX_CARDS;
use hotcast_text::Diagnostic;
use std::io::{self, Write};

/// What the first line starts with. The version follows.
pub const MARK: &str = "hotcast card store ";
const VERSION: &str = "4";
/// A row of version 1 ends after the rules text. Version 2 adds a mark or nothing, then the other names.
/// Version 3 has the defense between those, and a row for each face under a card with several.
/// Version 4 has the legalities after the defense.
const READABLE_VERSIONS: [&str; 4] = ["1", "2", "3", VERSION];
const NOVELTY: &str = "novelty";
const FACE: &str = "face";

impl CardData {
    /// Writes the cards so that [`CardData::read`] gives them back.
    pub fn write_store(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{MARK}{VERSION}")?;
        for card in &self.cards {
            write_row(card, if card.is_novelty { NOVELTY } else { "" }, out)?;
            card.faces.iter().try_for_each(|face| write_row(face, FACE, out))?;
        }
        writeln!(out, "end")
    }
}

fn write_row(card: &PrintedCard, mark: &str, out: &mut dyn Write) -> io::Result<()> {
    let colors = card.colors.map(|colors| colors.bits().to_string()).unwrap_or_default();
    let (layout, mark) = (card.layout.clone().unwrap_or_default(), mark.to_owned());
    let PrintedCard { name, mana_cost, type_line, power, toughness, loyalty, defense, text, .. } = card;
    let legalities = card.legalities.map(|it| it.to_string()).unwrap_or_default();
    let fields = [
        name,
        mana_cost,
        type_line,
        power,
        toughness,
        loyalty,
        &colors,
        &layout,
        text,
        &mark,
        defense,
        &legalities,
    ];
    // Rules text is read a line at a time, so a carriage return serves as well as a line feed.
    let flat = |field: &String| field.replace('\t', " ").replace('\n', "\r");
    let row: Vec<String> = fields.into_iter().chain(&card.other_names).map(flat).collect();
    writeln!(out, "{}", row.join("\t"))
}

pub fn read(bytes: &[u8], data: &mut CardData) -> Result<(), Diagnostic> {
    let path = data.path.clone();
    let damaged = |line| {
        Diagnostic::error(&path, line, "the downloaded cards are damaged; run `hotcast cards fetch --force`")
    };
    let text = std::str::from_utf8(bytes).map_err(|_| damaged(0))?;
    let (heading, body) = text.split_once('\n').ok_or_else(|| damaged(1))?;
    let Some(version) = heading.strip_prefix(MARK).filter(|version| READABLE_VERSIONS.contains(version))
    else {
        let message =
            "these cards were saved by a later version; update Hotcast, or run `hotcast cards fetch --force`";
        return Err(Diagnostic::error(&path, 1, message));
    };
    for (line, row) in (2..).zip(body.strip_suffix("end\n").ok_or_else(|| damaged(0))?.split_terminator('\n'))
    {
        let row: Vec<&str> = row.split('\t').collect();
        let (fields, added) = row.split_first_chunk::<9>().ok_or_else(|| damaged(line))?;
        let is_face = added.first() == Some(&FACE);
        if !is_face && (!super::is_name(fields[0]) || data.cards.len() == MAX_CARDS) {
            return Err(damaged(line));
        }
        let colors = fields[6].parse().ok().map(Colors::from_bits_truncate);
        let [name, mana_cost, type_line, power, toughness, loyalty, _, layout, text] =
            fields.map(str::to_owned);
        let layout = (!layout.is_empty()).then_some(layout);
        let mut rest = added.iter().skip(1).map(|field| (*field).to_owned());
        let mut since = |first| (version >= first).then(|| rest.next()).flatten().unwrap_or_default();
        let (defense, legalities) = (since("3"), Legalities::from_marks(&since("4")));
        let card = PrintedCard {
            name,
            mana_cost,
            type_line,
            text,
            power,
            toughness,
            loyalty,
            defense,
            faces: Vec::new(),
            colors,
            layout,
            other_names: rest.collect(),
            is_novelty: added.first() == Some(&NOVELTY),
            legalities,
            rarity: None,
            line,
        };
        match data.cards.last_mut() {
            _ if !is_face => data.cards.push(card),
            Some(whole) if whole.faces.len() < MOST_FACES => whole.faces.push(card),
            _ => return Err(damaged(line)),
        }
    }
    Ok(())
}
