//! The form in which downloaded cards are kept: a card a line, quick to read at every start.

use super::{CardData, PrintedCard};
use hotcast_model::Colors;
use hotcast_script::limits::MAX_CARDS;
use hotcast_text::Diagnostic;
use std::io::{self, Write};

/// What the first line starts with. The version follows.
pub const MARK: &str = "hotcast card store ";
const VERSION: &str = "1";

impl CardData {
    /// Writes the cards so that [`CardData::read`] gives them back.
    pub fn write_store(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{MARK}{VERSION}")?;
        for card in &self.cards {
            let colors = card.colors.map(|colors| colors.bits().to_string()).unwrap_or_default();
            let layout = card.layout.clone().unwrap_or_default();
            let PrintedCard { name, mana_cost, type_line, power, toughness, loyalty, text, .. } = card;
            let fields = [name, mana_cost, type_line, power, toughness, loyalty, &colors, &layout, text];
            // Rules text is read a line at a time, so a carriage return serves as well as a line feed.
            writeln!(out, "{}", fields.map(|field| field.replace('\t', " ").replace('\n', "\r")).join("\t"))?;
        }
        writeln!(out, "end")
    }
}

pub fn read(bytes: &[u8], data: &mut CardData) -> Result<(), Diagnostic> {
    let path = data.path.clone();
    let damaged = |line| {
        Diagnostic::error(&path, line, "the downloaded cards are damaged; run `hotcast cards fetch --force`")
    };
    let text = std::str::from_utf8(bytes).map_err(|_| damaged(0))?;
    let (heading, body) = text.split_once('\n').ok_or_else(|| damaged(1))?;
    if heading.strip_prefix(MARK) != Some(VERSION) {
        let message =
            "these cards were saved by a later version; update Hotcast, or run `hotcast cards fetch --force`";
        return Err(Diagnostic::error(&path, 1, message));
    }
    for (line, row) in (2..).zip(body.strip_suffix("end\n").ok_or_else(|| damaged(0))?.split_terminator('\n'))
    {
        let fields: [&str; 9] = row.split('\t').collect::<Vec<_>>().try_into().map_err(|_| damaged(line))?;
        if !super::is_name(fields[0]) || data.cards.len() == MAX_CARDS {
            return Err(damaged(line));
        }
        let colors = fields[6].parse().ok().map(Colors::from_bits_truncate);
        let [name, mana_cost, type_line, power, toughness, loyalty, _, layout, text] =
            fields.map(str::to_owned);
        let layout = (!layout.is_empty()).then_some(layout);
        data.cards.push(PrintedCard {
            name,
            mana_cost,
            type_line,
            text,
            power,
            toughness,
            loyalty,
            colors,
            layout,
            line,
        });
    }
    Ok(())
}
