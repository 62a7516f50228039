//! Reading the names of players, cards, tokens and answers.

use super::lexicon::Lexicon;
use super::limits::{ANY_AMOUNT, MAX_CARDS, MAX_NAMED};
use super::value::{Read, Value};
use crate::case::{Answer, Doubt, Label, PLAYERS, Tag, seat_name};
use hotcast_model::{Colors, ManaType, Symbol, closest, did_you_mean, subtypes};
use hotcast_plugin_api::Player;
use hotcast_text::MAX_NAME_CHARS;
use toml::de::DeValue;

/// The names that one case may use.
pub(super) struct Names<'a> {
    pub lexicon: &'a dyn Lexicon,
    pub aliases: Vec<(String, Tag)>,
    pub doubts: Vec<Doubt>,
    /// How many objects its lists have named so far.
    pub named: usize,
}

pub(super) fn player(value: Value) -> Read<Player> {
    value.one_of(&PLAYERS.map(|player| (player, seat_name(player))))
}

/// The mana that `red` or `R` stands for.
pub(crate) fn mana_type(word: &str) -> Option<ManaType> {
    match word.to_lowercase().as_str() {
        "colorless" | "colourless" => Some(ManaType::Colorless),
        letter if letter.len() == 1 => letter.chars().next().and_then(ManaType::from_letter),
        color => Colors::from_word(color).map(ManaType::of_color),
    }
}

/// A name, with room for a count or for `ability:` and `token`.
fn name_in(value: Value<'_>) -> Read<&str> {
    let fits = |text: &&str| text.chars().count() <= MAX_NAME_CHARS + 20;
    Some(value.text()?).filter(fits).ok_or_else(|| value.mistake("this is too long to be a name"))
}

impl Names<'_> {
    /// Splits `3 Name`. A card whose own name starts with a number stays whole.
    pub fn counted<'t>(&self, value: Value<'t>) -> Read<(usize, &'t str)> {
        let text = name_in(value)?;
        let Some((digits, name)) = text.split_once(char::is_whitespace) else { return Ok((1, text)) };
        let whole = || self.alias(text).is_some() || self.lexicon.card_name(text).is_some();
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) || whole() {
            return Ok((1, text));
        }
        let count = digits.parse().ok().filter(|count| *count <= MAX_CARDS);
        let count = count.ok_or_else(|| value.mistake(format!("a count can be at most {MAX_CARDS}")))?;
        Ok((count, name.trim_start()))
    }

    /// The same for an item of a step's list, which is kept once for each copy.
    fn repeated<'t>(&mut self, item: Value<'t>) -> Read<(usize, &'t str)> {
        let (count, name) = self.counted(item)?;
        self.named += count;
        if self.named > MAX_NAMED {
            return Err(item.mistake(format!("the steps of a case can name at most {MAX_NAMED} objects")));
        }
        Ok((count, name))
    }

    pub fn card(&self, name: &str, at: Value) -> Read<String> {
        self.lexicon.card_name(name).ok_or_else(|| {
            let aliases = self.aliases.iter().map(|(alias, _)| alias.clone());
            let seats = PLAYERS.map(|player| seat_name(player).to_owned());
            let candidates = aliases.chain(self.lexicon.closest_card(name)).chain(seats);
            at.mistake(format!("unknown card `{name}`{}", did_you_mean(name, candidates)))
        })
    }

    /// The face that has this name, if it is one of several.
    pub fn face(&self, name: &str) -> Option<String> {
        self.lexicon.face_name(name)
    }

    pub fn alias(&self, name: &str) -> Option<Tag> {
        self.aliases.iter().find(|(alias, _)| alias == name).map(|(_, tag)| *tag)
    }

    pub fn label(&mut self, value: Value) -> Read<Label> {
        self.label_of(name_in(value)?, value)
    }

    pub fn label_of(&mut self, name: &str, at: Value) -> Read<Label> {
        match name.strip_prefix("ability:") {
            Some(source) => Ok(Label::Ability(Box::new(self.plain_label(source.trim_start(), at)?))),
            None => self.plain_label(name, at),
        }
    }

    fn plain_label(&mut self, name: &str, at: Value) -> Read<Label> {
        if let Some(player) = PLAYERS.into_iter().find(|player| seat_name(*player) == name) {
            return Ok(Label::Player(player));
        }
        if let Some(tag) = self.alias(name) {
            return Ok(Label::Alias(name.to_owned(), tag));
        }
        let Some(token) = name.strip_suffix(" token").or(name.strip_suffix(" Token")) else {
            let card = self.card(name, at)?;
            return Ok(match self.face(name) {
                Some(face) => Label::Face { card, face },
                None => Label::Card(card),
            });
        };
        if let Some(copied) = self.lexicon.card_name(token) {
            return Ok(Label::Token(self.face(token).unwrap_or(copied)));
        }
        if !token.split(' ').all(is_listed_subtype) {
            let meant = subtypes::probable_slip(token).or_else(|| self.lexicon.closest_card(token));
            let hint = meant.map_or_else(String::new, |meant| format!("; did you mean `{meant} token`?"));
            self.doubt(token, at, format!("no card of this case makes a `{name}`{hint}"));
        }
        Ok(Label::Token(token.to_owned()))
    }

    /// A list of names, in which `3 Name` stands for the name three times.
    pub fn labels<'t>(&mut self, items: impl IntoIterator<Item = Value<'t>>) -> Read<Vec<Label>> {
        let mut labels = Vec::new();
        for item in items {
            let (count, name) = self.repeated(item)?;
            labels.extend(std::iter::repeat_n(self.label_of(name, item)?, count));
            if labels.len() > MAX_CARDS {
                return Err(item.mistake(format!("a list can name at most {MAX_CARDS} objects")));
            }
        }
        Ok(labels)
    }

    pub fn answers(&mut self, items: Vec<Value>) -> Read<Vec<Answer>> {
        let mut answers = Vec::new();
        for item in items {
            match item.raw() {
                DeValue::Boolean(yes) => answers.push(Answer::Bool(*yes)),
                DeValue::Integer(_) => answers.push(Answer::Number(item.number(ANY_AMOUNT)?)),
                DeValue::String(_) => {
                    let (count, text) = self.repeated(item)?;
                    answers.extend(std::iter::repeat_n(self.word_answer(text, item), count));
                }
                _ => return Err(item.expected("names, numbers, `true` and `false`")),
            }
            if answers.len() > MAX_CARDS {
                return Err(item.mistake(format!("a step can have at most {MAX_CARDS} answers")));
            }
        }
        Ok(answers)
    }

    fn word_answer(&mut self, text: &str, at: Value) -> Answer {
        let label = self.label_of(text, at);
        if let Err(mistake) = &label
            && mana_type(text).is_none()
            && !is_listed_subtype(text)
        {
            let words = Colors::all().words().chain(["true".to_owned(), "false".to_owned()]);
            let message = match subtypes::probable_slip(text).or_else(|| closest(text, words)) {
                Some(meant) => format!("unknown answer `{text}`; did you mean `{meant}`?"),
                None => mistake.message.clone(),
            };
            self.doubt(text, at, message);
        }
        Answer::Word { text: text.to_owned(), label: label.ok() }
    }

    pub fn doubt(&mut self, word: &str, at: Value, message: String) {
        self.doubts.push(Doubt { word: word.to_owned(), mistake: at.mistake(message) });
    }
}

pub(super) fn is_listed_subtype(word: &str) -> bool {
    subtypes::known_name(Symbol::of(word)).is_some()
}
