//! A case as its file describes it, with every name checked.

use hotcast_model::{
    Colors, Designation, DesignationName, Keywords, ManaType, Name, Rules, Step, Symbol, Types, Zone,
};
use hotcast_plugin_api::Player;
use std::fmt;

/// A position, some steps, and what must be true.
#[derive(Clone, Debug)]
pub(super) struct Case {
    pub seed: u64,
    pub start: Step,
    /// The game-wide hooks in force.
    pub rules: Vec<String>,
    pub sides: [Side; 2],
    /// Every card of the position, p1's first. A card's [`Tag`] is its place here, from 1.
    pub cards: Vec<Placed>,
    pub steps: Vec<CaseStep>,
    pub doubts: Vec<Doubt>,
}

/// Follows a card from zone to zone.
pub(super) type Tag = u16;

#[derive(Clone, Debug, Default)]
pub(super) struct Side {
    pub life: i32,
    pub poison: i32,
    pub counters: Vec<(Name, i32)>,
    /// Each with its rank. The first side has the game's too.
    pub designations: Vec<(Designation, i32)>,
}

#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub name: String,
    /// The face that it was listed by, if not by its whole name.
    pub face: Option<String>,
    pub level: i32,
    pub owner: Player,
    pub zone: Zone,
    pub tapped: bool,
    pub sick: bool,
    pub damage: i32,
    pub counters: Vec<(Name, i32)>,
    pub attached_to: Option<Tag>,
    pub companion: bool,
}

/// A subtype or token that the rules don't list. It is a mistake unless a card of the case brings it.
#[derive(Clone, Debug)]
pub(super) struct Doubt {
    pub word: String,
    pub mistake: Mistake,
}

/// Something wrong with a case file, at a byte offset.
#[derive(Clone, Debug)]
pub(super) struct Mistake {
    pub offset: usize,
    pub message: String,
}

/// A way of naming a player or objects.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Label {
    Player(Player),
    Alias(String, Tag),
    Card(String),
    /// A card, by the name of one of its faces.
    Face {
        card: String,
        face: String,
    },
    Token(String),
    /// An ability on the stack from that source.
    Ability(Box<Label>),
}

#[derive(Clone, Debug)]
pub(super) struct CaseStep {
    pub offset: usize,
    /// The step as it is written.
    pub text: String,
    pub verb: Verb,
    pub illegal: bool,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug)]
pub(super) enum Verb {
    Act(Action),
    Attack { by: Option<Player>, attackers: Vec<Label>, at: Option<Label> },
    Block { by: Option<Player>, pairs: Vec<(Label, Label)> },
    ResolveTop,
    ResolveAll,
    Until(Moment),
    Ai { seats: [bool; 2], to: Moment, profile: Option<String> },
    Expect(Vec<Check>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub step: Step,
    /// `None` for the next time that the step comes.
    pub turn: Option<u32>,
}

/// Something done with priority.
#[derive(Clone, Debug)]
pub(super) struct Action {
    pub by: Player,
    pub kind: ActionKind,
    pub card: Label,
    pub announced: Announced,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ActionKind {
    Land,
    Cast,
    CastAlternative,
    CastFaceDown,
    /// The non-mana activated ability with this index, from 0.
    Activate(usize),
    Mana,
    TurnUp,
    /// The special action of the keyword that `way` names.
    Special,
}

/// The choices that a step makes for its own spell or ability.
#[derive(Clone, Debug, Default)]
pub(super) struct Announced {
    pub targets: Vec<Label>,
    pub pay: Vec<Label>,
    /// From 0.
    pub modes: Vec<i32>,
    pub x: Option<i32>,
    pub kicked: i32,
    pub from: Option<Zone>,
    pub way: Option<Symbol>,
    /// The optional costs, one for each time that it is paid.
    pub with: Vec<Name>,
    pub splice: Vec<Label>,
    pub color: Option<ManaType>,
}

#[derive(Clone, Debug)]
pub(super) enum Answer {
    Bool(bool),
    Number(i32),
    /// One word can be both a card and a creature type, so every reading is kept.
    Word {
        text: String,
        label: Option<Label>,
    },
}

#[derive(Clone, Debug)]
pub(super) enum Check {
    Life(Player, i32),
    Poison(Player, i32),
    Counters(Player, Name, i32),
    Designated(Player, DesignationName, bool),
    Rank(Player, DesignationName, i32),
    /// How much of each [`ManaType`].
    Mana(Player, [i32; 6]),
    Size(Player, Zone, usize),
    Count(Player, Zone, Label, usize),
    Top(Player, Vec<Label>),
    Stack(usize),
    Winner(&'static str),
    Active(Player),
    Permanent(Label, Vec<Property>),
}

#[derive(Clone, Debug)]
pub(super) enum Property {
    Size(i32, i32),
    Tapped(bool),
    FaceDown(bool),
    Face(String),
    Level(i32),
    ManaValue(i32),
    Damage(i32),
    Counters(Name, i32),
    Controller(Player),
    AttachedTo(Option<Label>),
    /// With its text as written, and whether it must hold.
    Quality(String, Quality, bool),
}

/// What `has`, `lacks`, `is` and `is_not` ask about.
#[derive(Clone, Debug)]
pub(super) enum Quality {
    Builtin(Keywords),
    Keyword(Symbol),
    /// A keyword with an argument, as in `protection from red` or `swampwalk`.
    KeywordWith(&'static str, String),
    Rule(Rules),
    Types(Types),
    Subtype(Symbol),
    Color(Colors),
    Colorless,
    Multicolored,
    Token,
}

pub(super) const PLAYERS: [Player; 2] = [Player(0), Player(1)];

pub(super) fn seat_name(player: Player) -> &'static str {
    ["p1", "p2"][player.index()]
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Label::Player(player) => f.write_str(seat_name(*player)),
            Label::Alias(name, _) | Label::Card(name) | Label::Face { face: name, .. } => f.write_str(name),
            Label::Token(name) => write!(f, "{name} token"),
            Label::Ability(source) => write!(f, "ability:{source}"),
        }
    }
}
