//! One card's printed fields, and the card that they make.

use super::{Legalities, Rarity};
use hotcast_model::syntax::KeywordSource;
use hotcast_model::{Card, Colors, Face, Layout, Name, Symbol, Types};
use hotcast_reader::Unread;
use hotcast_script::checks;
use hotcast_text::Severity;

/// What stands before the name of a meld pair's other face, in the text of the card that melds it.
pub(super) const MELDS_INTO: &str = "meld them into ";

/// Words the to-do for an unread line of a face.
type Describe<'a> = dyn Fn(&PrintedCard, &Unread) -> String + 'a;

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
    pub defense: String,
    /// Its colours, if the source gives them.
    pub colors: Option<Colors>,
    /// Its layout, such as `split` or `transform`, unless that is the normal one.
    pub layout: Option<String>,
    /// Each face, if it has several; the fields above are then the first one's. A face that the
    /// data hasn't given has no type line.
    pub faces: Vec<PrintedCard>,
    /// What some printing of it or of a face is called instead: on MTGO, in another setting or language.
    pub other_names: Vec<String>,
    /// It is a playtest card, a souvenir or the like, which gives way to a real card of the same name.
    pub is_novelty: bool,
    pub legalities: Option<Legalities>,
    /// That of its first printing in its file.
    pub rarity: Option<Rarity>,
    /// Where it starts in its file.
    pub line: u32,
}

impl PrintedCard {
    /// The card, with a to-do for each field or line that wasn't understood.
    pub fn compile(&self, keywords: &dyn KeywordSource) -> Card {
        self.compile_with(keywords, &|_, unread| unread.to_string())
    }

    /// The same with to-dos that hold none of its rules text, for a script that may be passed on.
    pub fn compile_without_quoting(&self, keywords: &dyn KeywordSource) -> Card {
        self.compile_with(keywords, &|face, unread| {
            let place = hotcast_reader::plain_lines(&face.text).iter().position(|line| *line == unread.line);
            let part = place.map_or("part".to_owned(), |place| format!("line {}", place + 1));
            let whose = if self.faces.is_empty() { "its text" } else { &face.name };
            format!("{part} of {whose} isn't read")
        })
    }

    fn compile_with(&self, keywords: &dyn KeywordSource, describe: &Describe) -> Card {
        let layout = match self.model_layout() {
            Ok(layout) => layout,
            Err(why) => {
                let mut card = Card::from(Face { name: self.name.clone(), ..Face::default() });
                card.todo.push(why);
                return card;
            }
        };
        let mut todo = Vec::new();
        let front = self.faces.first().unwrap_or(self).face(keywords, describe, &mut todo);
        let mut back = self.faces.get(1).map(|back| back.face(keywords, describe, &mut todo));
        if let Some(flipped) = back.as_mut().filter(|_| layout == Layout::Flip) {
            // Sources differ on whether they repeat these, which flipping doesn't change (rule 710.1c).
            (flipped.cost, flipped.color_indicator) = (None, None);
        }
        if back.is_none() && self.text.contains(MELDS_INTO) {
            todo.push("the card data lacks what it melds into".to_owned());
        }
        let mut card = Card::new(layout, front, back);
        if todo.is_empty() {
            let errors =
                checks::card_faults(&card).into_iter().filter(|(severity, _)| *severity == Severity::Error);
            todo.extend(errors.map(|(_, message)| message));
        }
        card.todo = todo;
        card
    }

    /// Whether all but its rules text is understood.
    pub fn has_readable_fields(&self) -> bool {
        let mut todo = Vec::new();
        self.each_face().iter().for_each(|face| drop(face.header(&mut todo)));
        let lacks_melded = self.faces.is_empty() && self.text.contains(MELDS_INTO);
        todo.is_empty() && self.model_layout().is_ok() && !lacks_melded
    }

    /// Its faces, or itself if it has only one.
    pub fn each_face(&self) -> &[PrintedCard] {
        if self.faces.is_empty() { std::slice::from_ref(self) } else { &self.faces }
    }

    fn face(&self, keywords: &dyn KeywordSource, describe: &Describe, card_todo: &mut Vec<String>) -> Face {
        let mut todo = Vec::new();
        let mut face = self.header(&mut todo);
        let reading = hotcast_reader::read_text(&face, &self.text, keywords);
        face.abilities = reading.abilities;
        let by_cost = face.colors();
        face.color_indicator = reading.colors.or(self.colors).filter(|colors| *colors != by_cost);
        todo.extend(reading.unread.iter().map(|unread| describe(self, unread)));
        if todo.is_empty() && self.has_variable_size() && !checks::defines_size(&face) {
            todo.push(format!("nothing defines the size {}/{}", self.power, self.toughness));
        }
        card_todo.append(&mut todo);
        face
    }

    /// Sources agree on the names of layouts, but not on how finely they divide them.
    fn model_layout(&self) -> Result<Layout, String> {
        let name = self.layout.as_deref().unwrap_or("normal");
        let second_is = |subtype| {
            let types = self.faces.get(1).and_then(|face| face.types().ok());
            types.is_some_and(|(_, subtypes)| subtypes.iter().any(|it| it.symbol() == Symbol::of(subtype)))
        };
        let layout = match name {
            "normal" | "saga" | "class" | "case" | "leveler" | "prototype" | "mutate" => Layout::Normal,
            "transform" | "battle" => Layout::Transform,
            "modal_dfc" => Layout::Modal,
            "split" if second_is("Room") => Layout::Room,
            "split" | "aftermath" => Layout::Split,
            "adventure" | "omen" if second_is("Omen") => Layout::Omen,
            "adventure" => Layout::Adventure,
            "prepare" => Layout::Prepare,
            "flip" => Layout::Flip,
            "meld" => Layout::Meld,
            _ => return Err(format!("the {name} layout isn't supported yet")),
        };
        match (layout, self.faces.len()) {
            (_, 3..) => Err("a card with more than two faces isn't supported yet".to_owned()),
            (Layout::Normal | Layout::Meld, 0) => Ok(layout),
            (_, 2) if self.faces.iter().all(|face| !face.type_line.is_empty()) => Ok(layout),
            _ => Err("the card data lacks one of its faces; `hotcast cards fetch --force` gets them all"
                .to_owned()),
        }
    }

    /// Fills in a face that it lacks, from another record of the same card.
    pub(super) fn take_faces_of(&mut self, other: &PrintedCard) {
        for (own, given) in self.faces.iter_mut().zip(&other.faces) {
            if own.type_line.is_empty() {
                own.clone_from(given);
            }
        }
        self.show_first_face();
    }

    pub(super) fn show_first_face(&mut self) {
        if let Some(first) = self.faces.first().cloned() {
            let PrintedCard {
                name, layout, faces, other_names, is_novelty, legalities, rarity, line, ..
            } = std::mem::take(self);
            *self = PrintedCard {
                name,
                layout,
                faces,
                other_names,
                is_novelty,
                legalities,
                rarity,
                line,
                ..first
            };
        }
    }

    /// How much text it holds, in bytes.
    pub(super) fn bytes(&self) -> usize {
        let fields = [
            &self.text,
            &self.mana_cost,
            &self.type_line,
            &self.power,
            &self.toughness,
            &self.loyalty,
            &self.defense,
        ];
        let faces = self.faces.iter().map(|face| face.name.len() + face.bytes());
        fields.into_iter().chain(&self.layout).map(String::len).chain(faces).sum()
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
        if !self.defense.is_empty() {
            face.defense = self.defense.parse().ok().filter(|defense| *defense >= 0);
            todo.extend(face.defense.is_none().then(|| format!("the defense {}", self.defense)));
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
