//! The fields of one JSON object, under Scryfall's names or MTGJSON's.

use super::PrintedCard;
use hotcast_model::{Colors, ManaType};
use serde_json::Value;

/// Layouts of things that are no cards, and that may share a real card's name.
const NOT_CARDS: [&str; 4] = ["token", "double_faced_token", "emblem", "art_series"];

#[derive(Default)]
pub struct Record {
    object: Value,
    details: Value,
    has_more: Value,
    name: Value,
    layout: Value,
    faces: Value,
    mana_cost: Value,
    type_line: Value,
    text: Value,
    power: Value,
    toughness: Value,
    loyalty: Value,
    colors: Value,
    color_identity: Value,
}

/// Why an object can't be read as a card.
pub struct Fault {
    pub message: String,
    /// It is clearly meant to be one.
    pub is_of_a_card: bool,
}

impl Record {
    pub fn field(&mut self, key: &str) -> Option<&mut Value> {
        Some(match key {
            "object" => &mut self.object,
            "details" => &mut self.details,
            "has_more" => &mut self.has_more,
            "name" => &mut self.name,
            "layout" => &mut self.layout,
            "card_faces" | "faceName" => &mut self.faces,
            "mana_cost" | "manaCost" => &mut self.mana_cost,
            "type_line" | "type" => &mut self.type_line,
            "oracle_text" | "text" => &mut self.text,
            "power" => &mut self.power,
            "toughness" => &mut self.toughness,
            "loyalty" => &mut self.loyalty,
            "colors" => &mut self.colors,
            "color_identity" | "colorIdentity" => &mut self.color_identity,
            _ => return None,
        })
    }

    /// What the object says it is, if that is not a card.
    pub fn identity(&self) -> Option<String> {
        Some(match self.object.as_str()? {
            "card" => return None,
            "error" => format!(
                "it is an error reply from Scryfall ({})",
                self.details.as_str().unwrap_or("no details")
            ),
            "bulk_data" => {
                "it only describes one of Scryfall's bulk files; `hotcast cards fetch` downloads the cards"
                    .to_owned()
            }
            other => format!("it is a Scryfall `{other}` object"),
        })
    }

    pub fn missing_pages(&self) -> Option<String> {
        (self.has_more == true)
            .then(|| "this is one page of a longer list; the other pages aren't in the file".to_owned())
    }

    /// The card, or `None` for a token, an emblem or an art card.
    pub fn into_card(self, line: u32) -> Result<Option<PrintedCard>, Fault> {
        let is_of_a_card = self.object == "card"
            || !self.layout.is_null()
            || !self.mana_cost.is_null()
            || !self.text.is_null();
        let fault = |message: String| Fault { message, is_of_a_card };
        let name = self.name.as_str().ok_or_else(|| fault("a card needs a `name`".to_owned()))?;
        let layout = self.layout.as_str().unwrap_or("normal");
        if NOT_CARDS.contains(&layout) {
            return Ok(None);
        }
        let has_faces = self.faces.is_string()
            || self.faces.as_array().is_some_and(|faces| faces.len() > 1)
            || name.contains(" // ");
        if self.type_line.is_null() && !has_faces {
            return Err(fault(format!("{name} has no `type_line` or `type`")));
        }
        let text = |value: &Value, field: &str| match value {
            Value::Null => Ok(String::new()),
            Value::String(text) => Ok(text.trim().to_owned()),
            Value::Number(number) if field != "rules text" => Ok(number.to_string()),
            _ => Err(fault(format!("the {field} of {name} is not text"))),
        };
        let mut card = PrintedCard {
            name: name.to_owned(),
            mana_cost: text(&self.mana_cost, "mana cost")?,
            type_line: text(&self.type_line, "type line")?,
            text: text(&self.text, "rules text")?,
            power: text(&self.power, "power")?,
            toughness: text(&self.toughness, "toughness")?,
            loyalty: text(&self.loyalty, "loyalty")?,
            colors: colors(&self.colors),
            layout: match layout {
                "normal" => has_faces.then(|| "multi-faced".to_owned()),
                other => Some(other.to_owned()),
            },
            line,
        };
        // A set's sealed products and the like have a name and a type too.
        if !is_of_a_card && hotcast_script::read_type_line(&card.type_line).is_err() {
            return Err(fault(format!("{name} is not a card")));
        }
        if card.colors.is_none() && card.may_have_color_indicator() {
            card.colors = colors(&self.color_identity);
        }
        Ok(Some(card))
    }
}

/// `["W", "U"]`, or the older `["White", "Blue"]`.
fn colors(list: &Value) -> Option<Colors> {
    let color = |name: &str| {
        let by_letter = name.parse().ok().and_then(ManaType::from_letter).map(ManaType::color);
        by_letter.or_else(|| Colors::from_word(&name.to_lowercase()))
    };
    list.as_array()?.iter().map(|item| color(item.as_str()?)).collect()
}
