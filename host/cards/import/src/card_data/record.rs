//! The fields of one JSON object, under Scryfall's names or MTGJSON's.

use super::{Legalities, PrintedCard, Rarity};
use hotcast_model::{Card, Colors, ManaType};
use serde_json::Value;

/// Layouts of things that are no cards, and that may share a real card's name.
const NOT_CARDS: [&str; 5] = ["token", "double_faced_token", "emblem", "art_series", "front_card"];
/// Layouts and kinds of set whose cards are no part of an ordinary deck, or are odd printings of one that is.
const NOVEL_LAYOUTS: [&str; 4] = ["planar", "scheme", "vanguard", REVERSIBLE];
const NOVEL_SETS: [&str; 4] = ["funny", "memorabilia", "minigame", "token"];
/// One card, printed on both sides and listed as `Name // Name`.
const REVERSIBLE: &str = "reversible_card";
pub(super) const MELD: &str = "meld";
/// No more faces of one card than this are kept.
pub(super) const MOST_FACES: usize = 5;
/// The fields that give the name on a printing or on one face of it, where that isn't the card's.
const OTHER_NAMES: [&str; 6] =
    ["printed_name", "flavor_name", "printedName", "flavorName", "facePrintedName", "faceFlavorName"];

/// How good a claim a record has to its name. Of several with one name, the highest is the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// A token, an emblem, an art card or the front of a pack.
    NotACard,
    /// A playtest card, a joke, a souvenir, a plane and the like.
    Novelty,
    Card,
}

impl Standing {
    /// From the fields that Scryfall has under these names.
    pub fn of(layout: &str, type_line: &str, set_type: &str, promo_types: &[&str]) -> Standing {
        if NOT_CARDS.contains(&layout) || type_line.split(" // ").all(|face| face == "Card") {
            Standing::NotACard
        } else if NOVEL_LAYOUTS.contains(&layout)
            || NOVEL_SETS.contains(&set_type)
            || promo_types.contains(&"playtest")
        {
            Standing::Novelty
        } else {
            Standing::Card
        }
    }
}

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
    defense: Value,
    color_indicator: Value,
    colors: Value,
    color_identity: Value,
    set_type: Value,
    promo_types: Value,
    is_funny: Value,
    legalities: Value,
    rarity: Value,
    other_names: [Value; OTHER_NAMES.len()],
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
            "defense" => &mut self.defense,
            "color_indicator" | "colorIndicator" => &mut self.color_indicator,
            "colors" => &mut self.colors,
            "color_identity" | "colorIdentity" => &mut self.color_identity,
            "set_type" => &mut self.set_type,
            "promo_types" | "promoTypes" => &mut self.promo_types,
            "legalities" => &mut self.legalities,
            "rarity" => &mut self.rarity,
            "isFunny" => &mut self.is_funny,
            _ => &mut self.other_names[OTHER_NAMES.iter().position(|field| *field == key)?],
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

    fn standing(&self) -> Standing {
        let [layout, type_line, set_type] =
            [&self.layout, &self.type_line, &self.set_type].map(|field| field.as_str().unwrap_or_default());
        let promo_types: Vec<&str> = items(&self.promo_types).filter_map(Value::as_str).collect();
        let standing = Standing::of(layout, type_line, set_type, &promo_types);
        if self.is_funny == true { standing.min(Standing::Novelty) } else { standing }
    }

    /// Those of the card, of each face, and of the faces together.
    fn other_names(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.other_names.iter().filter_map(Value::as_str).map(str::to_owned).collect();
        for field in OTHER_NAMES {
            let of_faces: Vec<&str> = items(&self.faces).filter_map(|face| face[field].as_str()).collect();
            names.extend((of_faces.len() > 1).then(|| of_faces.join(" // ")));
            names.extend(of_faces.into_iter().map(str::to_owned));
        }
        names
    }

    /// Makes a reversible printing an ordinary one of its card, and gives the name that it had.
    fn take_one_side(&mut self) -> Option<String> {
        let listed = self.name.as_str().filter(|_| self.layout == REVERSIBLE)?.to_owned();
        let (name, _) = listed.split_once(" // ").filter(|(front, back)| front == back)?;
        (self.name, self.layout) = (name.into(), "normal".into());
        for (key, value) in self.faces.take()[0].as_object().into_iter().flatten() {
            self.field(key).into_iter().for_each(|field| *field = value.clone());
        }
        Some(listed)
    }

    /// The card, or `None` for what only looks like one.
    pub fn into_card(mut self, line: u32) -> Result<Option<PrintedCard>, Fault> {
        let (standing, mut other_names) = (self.standing(), self.other_names());
        other_names.extend(self.take_one_side());
        let is_of_a_card = self.object == "card"
            || !self.layout.is_null()
            || !self.mana_cost.is_null()
            || !self.text.is_null();
        let fault = |message: String| Fault { message, is_of_a_card };
        let name = self.name.as_str().ok_or_else(|| fault("a card needs a `name`".to_owned()))?;
        let layout = self.layout.as_str().unwrap_or("normal");
        if standing == Standing::NotACard {
            return Ok(None);
        }
        let has_faces = self.faces.is_string()
            || self.faces.as_array().is_some_and(|faces| faces.len() > 1)
            || name.contains(" // ");
        if self.type_line.is_null() && !has_faces {
            return Err(fault(format!("{name} has no `type_line` or `type`")));
        }
        let mut card = PrintedCard {
            layout: match layout {
                "normal" => has_faces.then(|| "multi-faced".to_owned()),
                other => Some(other.to_owned()),
            },
            other_names,
            is_novelty: standing == Standing::Novelty,
            legalities: Legalities::from_json(&self.legalities),
            rarity: self.rarity.as_str().and_then(Rarity::read),
            line,
            ..self.printed(name).map_err(fault)?
        };
        if layout == MELD {
            // MTGJSON adds the name of what the pair becomes, which is a record of its own.
            if let Some((own, _)) = name.split_once(Card::JOINT) {
                card.other_names.push(std::mem::replace(&mut card.name, own.to_owned()));
            }
        } else if has_faces {
            card.faces = self.printed_faces(name).map_err(fault)?;
            card.show_first_face();
        }
        // A set's sealed products and the like have a name and a type too.
        if !is_of_a_card && hotcast_script::read_type_line(&card.type_line).is_err() {
            return Err(fault(format!("{name} is not a card")));
        }
        if card.colors.is_none() && card.faces.is_empty() && card.may_have_color_indicator() {
            card.colors = colors(&self.color_identity);
        }
        Ok(Some(card))
    }

    /// The fields that a card with one face has.
    fn printed(&self, name: &str) -> Result<PrintedCard, String> {
        let text = |value: &Value, field: &str| match value {
            Value::Null => Ok(String::new()),
            Value::String(text) => Ok(text.trim().to_owned()),
            Value::Number(number) if field != "rules text" => Ok(number.to_string()),
            _ => Err(format!("the {field} of {name} is not text")),
        };
        Ok(PrintedCard {
            name: name.to_owned(),
            mana_cost: text(&self.mana_cost, "mana cost")?,
            type_line: text(&self.type_line, "type line")?,
            text: text(&self.text, "rules text")?,
            power: text(&self.power, "power")?,
            toughness: text(&self.toughness, "toughness")?,
            loyalty: text(&self.loyalty, "loyalty")?,
            defense: text(&self.defense, "defense")?,
            colors: colors(&self.colors),
            ..PrintedCard::default()
        })
    }

    fn printed_face(&self, name: &str) -> Result<PrintedCard, String> {
        let face = self.printed(name)?;
        // A half's `colors` may be those of the whole card, so its cost decides where it has one.
        let listed = face.colors.filter(|_| face.mana_cost.is_empty());
        Ok(PrintedCard {
            colors: colors(&self.color_indicator).filter(|it| !it.is_empty()).or(listed),
            ..face
        })
    }

    /// Scryfall lists every face in one record, and MTGJSON has a record for each.
    fn printed_faces(&self, name: &str) -> Result<Vec<PrintedCard>, String> {
        let face = |(index, name): (usize, &str)| {
            let name = hotcast_text::single_spaced(name);
            if self.faces.as_str().is_some_and(|own| hotcast_text::single_spaced(own) == name) {
                return self.printed_face(&name);
            }
            let mut record = Record::default();
            for (key, value) in self.faces[index].as_object().into_iter().flatten() {
                record.field(key).into_iter().for_each(|field| *field = value.clone());
            }
            record.printed_face(&name)
        };
        name.split(Card::JOINT).take(MOST_FACES).enumerate().map(face).collect()
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// `["W", "U"]`, or the older `["White", "Blue"]`.
fn colors(list: &Value) -> Option<Colors> {
    let color = |name: &str| {
        let by_letter = name.parse().ok().and_then(ManaType::from_letter).map(ManaType::color);
        by_letter.or_else(|| Colors::from_word(&name.to_lowercase()))
    };
    list.as_array()?.iter().map(|item| color(item.as_str()?)).collect()
}
