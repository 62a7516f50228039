//! One card's printed fields, and the card that they make.

use hotcast_model::syntax::KeywordSource;
use hotcast_model::{Card, Colors, Face, Name, Types};
use hotcast_reader::Unread;
use hotcast_script::checks;
use hotcast_text::Severity;

/// A card as printed. A field that the card doesn't have is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PrintedCard {
    pub name: String,
    pub mana_cost: String,
    pub type_line: String,
    pub text: String,
    pub power: String,
    pub toughness: String,
    pub loyalty: String,
    /// Its colours, if the source gives them.
    pub colors: Option<Colors>,
    /// Its layout, such as `split` or `transform`, unless that is the normal one. No other is playable.
    pub layout: Option<String>,
    /// What some printing of it or of a face is called instead: on MTGO, in another setting or language.
    pub other_names: Vec<String>,
    /// It is a playtest card, a souvenir or the like, which gives way to a real card of the same name.
    pub is_novelty: bool,
    /// Where it starts in its file.
    pub line: u32,
}

impl PrintedCard {
    /// The card, with a to-do for each field or line that wasn't understood.
    pub fn compile(&self, keywords: &dyn KeywordSource) -> Card {
        if let Some(layout) = &self.layout {
            let front = Face { name: self.name.clone(), ..Face::default() };
            return Card { front, todo: vec![format!("the {layout} layout isn't supported yet")] };
        }
        let mut todo = Vec::new();
        let mut face = self.header(&mut todo);
        let reading = hotcast_reader::read_text(&face, &self.text, keywords);
        face.abilities = reading.abilities;
        let by_cost = face.colors();
        face.color_indicator = reading.colors.or(self.colors).filter(|colors| *colors != by_cost);
        todo.extend(reading.unread.iter().map(Unread::to_string));
        if todo.is_empty() {
            let errors =
                checks::faults(&face).into_iter().filter(|(severity, _)| *severity == Severity::Error);
            todo.extend(errors.map(|(_, message)| message));
        }
        if todo.is_empty() && self.has_variable_size() && !checks::defines_size(&face) {
            todo.push(format!("nothing defines the size {}/{}", self.power, self.toughness));
        }
        Card { front: face, todo }
    }

    /// Whether `other`, of the same name, says the same.
    pub(super) fn is_reprinted_as(&self, other: &PrintedCard) -> bool {
        let printing = |card: &PrintedCard| {
            (
                card.mana_cost.clone(),
                card.power.clone(),
                card.toughness.clone(),
                hotcast_reader::plain_lines(&card.text),
            )
        };
        self.layout.is_some() || printing(self) == printing(other)
    }

    /// Whether a coloured card like this could show its colours only by an indicator (rule 204).
    pub(super) fn may_have_color_indicator(&self) -> bool {
        let types = self.types().map(|(types, _)| types).unwrap_or_default();
        let is_colorless_kind = types.contains(Types::ARTIFACT)
            || (types.contains(Types::LAND) && !types.contains(Types::CREATURE));
        matches!(self.mana_cost.as_str(), "" | "{0}") && !is_colorless_kind
    }

    fn has_variable_size(&self) -> bool {
        self.power.contains('*') || self.toughness.contains('*')
    }

    fn header(&self, todo: &mut Vec<String>) -> Face {
        let mut face = Face { name: self.name.clone(), ..Face::default() };
        if !self.mana_cost.is_empty() {
            match self.mana_cost.parse() {
                Ok(cost) => face.cost = Some(cost),
                Err(error) => todo.push(format!("the cost {}: {error}", self.mana_cost)),
            }
        }
        match self.types() {
            Ok(types) => (face.types, face.subtypes) = types,
            Err(error) => todo.push(format!("the type line {}: {error}", self.type_line)),
        }
        if !self.power.is_empty() || !self.toughness.is_empty() {
            // What a `*` stands for includes any number printed beside it (rule 208.2a).
            let half = |text: &str| if text.contains('*') { Some(0) } else { text.parse().ok() };
            face.size = half(&self.power).zip(half(&self.toughness));
            todo.extend(face.size.is_none().then(|| format!("the size {}/{}", self.power, self.toughness)));
        }
        if !self.loyalty.is_empty() {
            face.loyalty = self.loyalty.parse().ok().filter(|loyalty| *loyalty >= 0);
            todo.extend(face.loyalty.is_none().then(|| format!("the loyalty {}", self.loyalty)));
        }
        face
    }

    /// A printed subtype is taken as it stands, however near it is to a known one.
    fn types(&self) -> Result<(Types, Vec<Name>), String> {
        hotcast_script::read_type_line(&self.type_line).or_else(|error| {
            let (types, subtypes) = self.type_line.split_once(['—', '–']).ok_or(error)?;
            let quoted: Vec<String> = subtypes.split_whitespace().map(|name| format!("\"{name}\"")).collect();
            hotcast_script::read_type_line(&format!("{types} - {}", quoted.join(" ")))
        })
    }
}
