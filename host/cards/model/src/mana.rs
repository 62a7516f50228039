//! Mana costs and the mana that effects add.

use crate::syntax::{Context, Node, Operator, Read, Shape, Term, Visitor};
use crate::{Colors, Filter};
use std::fmt;
use std::str::FromStr;

const MAX_GENERIC: u32 = 1_000_000;
const MAX_SYMBOLS: usize = 100;

/// The six types of mana (rule 106.1b).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ManaType {
    White,
    Blue,
    Black,
    Red,
    Green,
    Colorless,
}

impl ManaType {
    pub const ALL: [ManaType; 6] =
        [Self::White, Self::Blue, Self::Black, Self::Red, Self::Green, Self::Colorless];

    pub fn letter(self) -> char {
        b"WUBRGC"[self as usize] as char
    }

    pub fn from_letter(letter: char) -> Option<ManaType> {
        Self::ALL.into_iter().find(|mana| mana.letter() == letter.to_ascii_uppercase())
    }

    #[inline]
    pub fn color(self) -> Colors {
        Colors::from_bits_truncate(1 << self as u8)
    }

    /// The mana of the first of `colors`, or colourless.
    #[inline]
    pub fn of_color(colors: Colors) -> ManaType {
        Self::ALL[(colors.bits().trailing_zeros() as usize).min(5)]
    }
}

/// A mana symbol other than a number or X (rule 107.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pip {
    Plain(ManaType),
    Hybrid(ManaType, ManaType),
    /// `{2/W}`
    OrTwo(ManaType),
    /// `{W/P}`
    Phyrexian(ManaType),
    /// `{G/U/P}`
    HybridPhyrexian(ManaType, ManaType),
    Snow,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ManaCost {
    pub x: u32,
    pub generic: u32,
    pub pips: Vec<Pip>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ManaError {
    #[error("`{0}` is not a mana symbol")]
    Symbol(String),
    #[error("a mana cost has at most {MAX_SYMBOLS} symbols and {MAX_GENERIC} generic mana")]
    TooLarge,
}

impl ManaCost {
    /// The mana value with X as 0 (rule 202.3).
    pub fn value(&self) -> u32 {
        self.generic
            + self.pips.iter().map(|pip| if matches!(pip, Pip::OrTwo(_)) { 2 } else { 1 }).sum::<u32>()
    }

    pub fn colors(&self) -> Colors {
        self.pips.iter().map(|pip| pip.colors()).collect()
    }

    /// Adds one symbol, given without its braces: `2`, `X`, `W`, `W/U`, `2/W`, `W/P` or `S`.
    pub fn push_symbol(&mut self, symbol: &str) -> Result<(), ManaError> {
        let unknown = || ManaError::Symbol(symbol.to_owned());
        let mana = |letter: u8| ManaType::from_letter(letter as char).ok_or_else(unknown);
        match *symbol.to_ascii_uppercase().as_bytes() {
            [b'X'] => self.x += 1,
            [b'S'] => self.pips.push(Pip::Snow),
            [b'2', b'/', letter] => self.pips.push(Pip::OrTwo(mana(letter)?)),
            [letter, b'/', b'P'] => self.pips.push(Pip::Phyrexian(mana(letter)?)),
            [first, b'/', second, b'/', b'P'] => {
                self.pips.push(Pip::HybridPhyrexian(mana(first)?, mana(second)?))
            }
            [first, b'/', second] => self.pips.push(Pip::hybrid(mana(first)?, mana(second)?)),
            [letter] if !letter.is_ascii_digit() => self.pips.push(Pip::Plain(mana(letter)?)),
            ref digits if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
                self.generic = self.generic.saturating_add(symbol.parse().unwrap_or(u32::MAX));
            }
            _ => return Err(unknown()),
        }
        let too_large = self.generic > MAX_GENERIC || self.pips.len() + self.x as usize > MAX_SYMBOLS;
        if too_large { Err(ManaError::TooLarge) } else { Ok(()) }
    }
}

impl Pip {
    pub fn colors(self) -> Colors {
        match self {
            Pip::Plain(mana) | Pip::OrTwo(mana) | Pip::Phyrexian(mana) => mana.color(),
            Pip::Hybrid(first, second) | Pip::HybridPhyrexian(first, second) => {
                first.color() | second.color()
            }
            Pip::Snow => Colors::empty(),
        }
    }

    /// The hybrid symbol with its halves in the printed order: the short way round the colour wheel.
    pub fn hybrid(first: ManaType, second: ManaType) -> Pip {
        let in_order = match (first, second) {
            (ManaType::Colorless, _) => true,
            (_, ManaType::Colorless) => false,
            _ => (second as u8 + 5 - first as u8) % 5 <= 2,
        };
        if in_order { Pip::Hybrid(first, second) } else { Pip::Hybrid(second, first) }
    }
}

impl FromStr for ManaCost {
    type Err = ManaError;

    /// Reads `{1}{B}{B}`, or `1BB` where no symbol needs its braces.
    fn from_str(text: &str) -> Result<Self, ManaError> {
        let mut cost = ManaCost::default();
        let mut rest = text.trim();
        if rest.is_empty() {
            return Err(ManaError::Symbol(String::new()));
        }
        while let Some(first) = rest.chars().next() {
            let (symbol, after) = match first {
                '{' => rest[1..].split_once('}').ok_or_else(|| ManaError::Symbol(rest.to_owned()))?,
                '0'..='9' => rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len())),
                _ => rest.split_at(first.len_utf8()),
            };
            cost.push_symbol(symbol)?;
            rest = after.trim_start();
        }
        Ok(cost)
    }
}

impl fmt::Display for ManaCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&"{X}".repeat(self.x as usize))?;
        if self.generic > 0 || (self.x == 0 && self.pips.is_empty()) {
            write!(f, "{{{}}}", self.generic)?;
        }
        self.pips.iter().try_for_each(|pip| match pip {
            Pip::Plain(mana) => write!(f, "{{{}}}", mana.letter()),
            Pip::Hybrid(first, second) => write!(f, "{{{}/{}}}", first.letter(), second.letter()),
            Pip::OrTwo(mana) => write!(f, "{{2/{}}}", mana.letter()),
            Pip::Phyrexian(mana) => write!(f, "{{{}/P}}", mana.letter()),
            Pip::HybridPhyrexian(first, second) => write!(f, "{{{}/{}/P}}", first.letter(), second.letter()),
            Pip::Snow => f.write_str("{S}"),
        })
    }
}

impl Node for ManaCost {
    fn read(term: &Term, _: &Context) -> Read<Self> {
        match &term.shape {
            Shape::Symbols(symbols) => {
                symbols.parse().map_err(|error: ManaError| term.error(error.to_string()))
            }
            _ => Err(term.error(format!("expected mana symbols such as `{{1}}{{R}}`, not `{term}`"))),
        }
    }

    fn write(&self) -> Term {
        Shape::Symbols(self.to_string()).into()
    }
}

/// What an effect adds to a mana pool.
#[derive(Clone, Debug, PartialEq)]
pub enum ManaOutput {
    /// `{C}{C}`, `{R} or {G}`, `any_color`: the player picks one of these.
    OneOf(Vec<Vec<ManaType>>),
    /// `chosen_color`
    ChosenColor,
    /// `noted_type`: see `note_mana_spent`.
    NotedType,
    /// `type_produced`: in a trigger on tapping for mana, one mana of a type that was produced.
    TypeProduced,
    /// `{W} or chosen_color`
    OrChosenColor(ManaType),
    /// `color_among(filter)`: one mana of a colour of something that fits.
    ColorAmong(Box<Filter>),
    /// `each_color_among(filter)`: one mana of each such colour.
    EachColorAmong(Box<Filter>),
    /// `produced_by(filter)`: one mana of a type that something that fits could produce (rule 106.7).
    ProducedBy(Box<Filter>),
    /// `color_produced_by(filter)`: the same, but not colourless.
    ColorProducedBy(Box<Filter>),
    /// `combination({U} or {R})`: the player picks again for each mana.
    Combination(Vec<ManaType>),
}

type AboutObjects = fn(Box<Filter>) -> ManaOutput;

impl ManaOutput {
    const ABOUT_OBJECTS: [(&str, AboutObjects); 4] = [
        ("color_among", ManaOutput::ColorAmong),
        ("each_color_among", ManaOutput::EachColorAmong),
        ("produced_by", ManaOutput::ProducedBy),
        ("color_produced_by", ManaOutput::ColorProducedBy),
    ];

    pub fn any_color() -> ManaOutput {
        ManaOutput::one_of(&ManaType::ALL[..5])
    }

    /// One mana of any of these types.
    pub fn one_of(kinds: &[ManaType]) -> ManaOutput {
        ManaOutput::OneOf(kinds.iter().map(|mana| vec![*mana]).collect())
    }

    fn read_single_kinds(term: &Term, context: &Context) -> Read<Vec<ManaType>> {
        match ManaOutput::read(term, context)? {
            ManaOutput::OneOf(options) if options.iter().all(|option| option.len() == 1) => {
                Ok(options.concat())
            }
            _ => Err(term.error("expected single mana symbols, as in `{U} or {R}`")),
        }
    }
}

impl Node for ManaOutput {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        let option = |option: &Term| {
            let cost = ManaCost::read(option, context)?;
            let plain = |pip: &Pip| if let Pip::Plain(mana) = pip { Some(*mana) } else { None };
            let mana: Option<Vec<_>> = cost.pips.iter().map(plain).collect();
            mana.filter(|mana| cost.generic == 0 && cost.x == 0 && !mana.is_empty())
                .ok_or_else(|| option.error("only {W}, {U}, {B}, {R}, {G} and {C} can be added"))
        };
        if let [fixed, chosen] = term.alternatives()
            && chosen.as_word() == Some("chosen_color")
            && let [mana] = option(fixed)?[..]
        {
            return Ok(ManaOutput::OrChosenColor(mana));
        }
        let Shape::Word(word, arguments) = &term.shape else {
            return term.alternatives().iter().map(option).collect::<Read<_>>().map(ManaOutput::OneOf);
        };
        let about_objects = Self::ABOUT_OBJECTS.iter().find(|(known, _)| known == word);
        match (word.as_str(), &arguments[..], about_objects) {
            ("any_color", [], _) => Ok(ManaOutput::any_color()),
            ("chosen_color", [], _) => Ok(ManaOutput::ChosenColor),
            ("noted_type", [], _) => Ok(ManaOutput::NotedType),
            ("type_produced", [], _) => Ok(ManaOutput::TypeProduced),
            ("combination", [kinds], _) => {
                Self::read_single_kinds(&kinds.value, context).map(ManaOutput::Combination)
            }
            (_, [filter], Some((_, build))) => Node::read(&filter.value, context).map(build),
            _ => {
                let words = Self::ABOUT_OBJECTS.iter().map(|(known, _)| *known);
                let hint =
                    crate::did_you_mean(word, words.chain(["any_color", "chosen_color", "combination"]));
                Err(term.error(format!("expected mana symbols such as `{{G}}`, not `{term}`{hint}")))
            }
        }
    }

    fn write(&self) -> Term {
        let cost = |mana: &[ManaType]| {
            ManaCost { pips: mana.iter().copied().map(Pip::Plain).collect(), ..ManaCost::default() }.write()
        };
        match self {
            ManaOutput::ChosenColor => Term::word("chosen_color"),
            ManaOutput::NotedType => Term::word("noted_type"),
            ManaOutput::TypeProduced => Term::word("type_produced"),
            any if *any == ManaOutput::any_color() => Term::word("any_color"),
            ManaOutput::OneOf(options) => Term::join(Operator::Or, options.iter().map(|mana| cost(mana))),
            ManaOutput::OrChosenColor(mana) => {
                Term::join(Operator::Or, [cost(&[*mana]), Term::word("chosen_color")])
            }
            ManaOutput::ColorAmong(filter) => Term::call("color_among", [filter.write()]),
            ManaOutput::EachColorAmong(filter) => Term::call("each_color_among", [filter.write()]),
            ManaOutput::ProducedBy(filter) => Term::call("produced_by", [filter.write()]),
            ManaOutput::ColorProducedBy(filter) => Term::call("color_produced_by", [filter.write()]),
            ManaOutput::Combination(kinds) => Term::call("combination", [ManaOutput::one_of(kinds).write()]),
        }
    }

    fn walk_children(&mut self, visitor: &mut Visitor) {
        if let ManaOutput::ColorAmong(filter)
        | ManaOutput::EachColorAmong(filter)
        | ManaOutput::ProducedBy(filter)
        | ManaOutput::ColorProducedBy(filter) = self
        {
            filter.walk(visitor);
        }
    }
}
