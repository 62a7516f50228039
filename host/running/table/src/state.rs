//! What a seat is told. `docs/api.md` describes each field.

use crate::fields::is_default;
use crate::request::{Assignment, SeatKind, Settings};
use crate::tweak::ProfileInfo;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use ts_rs::TS;

/// How much of the log and of the curve a state has.
pub(crate) const LOG_LINES: usize = 400;
pub(crate) const CURVE_POINTS: usize = 600;

pub(crate) fn last_of<T: Clone>(items: &[T], most: usize) -> Vec<T> {
    items[items.len().saturating_sub(most)..].to_vec()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct State {
    pub revision: u64,
    pub seat: Option<usize>,
    pub mode: Mode,
    pub status: Status,
    pub marks: BTreeSet<String>,
    #[serde(rename = "match")]
    pub score: Score,
    pub turn: u32,
    pub step: String,
    pub active: usize,
    pub waiting_for: Option<usize>,
    pub players: [Side; 2],
    pub stack: Vec<StackItem>,
    pub decision: Option<Question>,
    pub can: Allowed,
    pub settings: Settings,
    pub passing: bool,
    pub paused: bool,
    pub delay: u64,
    pub log: Vec<LogLine>,
    pub hint: Option<Hint>,
    pub result: Option<Finish>,
    pub sideboarding: Option<Sideboarding>,
    pub replay: Option<Playhead>,
    pub ai: Panel,
    pub changed_cards: Vec<String>,
    pub notice: Option<String>,
    pub fault: Option<Fault>,
}

/// A crash that holds the game still.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "Crash")]
pub struct Fault {
    pub plugin: Option<String>,
    /// The AI whose code it was.
    pub seat: Option<usize>,
    pub text: String,
    pub backtrace: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Game,
    Test,
    Replay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Playing,
    Sideboarding,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Score {
    pub best_of: u32,
    pub game: u32,
    pub wins: [u32; 2],
    pub winner: Option<usize>,
}

impl Default for Score {
    fn default() -> Score {
        Score { best_of: 1, game: 1, wins: [0; 2], winner: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "Player")]
pub struct Side {
    pub id: String,
    pub name: String,
    pub kind: SeatKind,
    pub profile: Option<String>,
    pub deck: String,
    pub life: i32,
    pub poison: i32,
    /// Its other counters, such as energy.
    #[serde(default)]
    pub counters: BTreeMap<String, i32>,
    /// What the player is and has, emblems too, and then what the game is.
    #[serde(default)]
    pub designations: Vec<Designation>,
    pub mana: String,
    pub hand_size: usize,
    pub library_size: usize,
    #[ts(as = "Vec<InGame>")]
    pub hand: Vec<Card>,
    #[ts(as = "Vec<InGame>")]
    pub library: Vec<Card>,
    #[ts(as = "Vec<InGame>")]
    pub battlefield: Vec<Card>,
    #[ts(as = "Vec<InGame>")]
    pub graveyard: Vec<Card>,
    #[ts(as = "Vec<InGame>")]
    pub exile: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Designation {
    /// "The monarch", "Speed 2", "Emblem"
    pub name: String,
    /// The abilities that it brings.
    pub text: Vec<String>,
}

/// Declares a card's fields, those after the semicolon being left out when they don't apply.
macro_rules! card {
    ($($always:ident: $kind:ty),*; $($sometimes:ident: $other:ty),* $(,)?) => {
        /// All that is needed to draw a card.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
        #[ts(rename = "Face")]
        pub struct Card {
            $(pub $always: $kind,)*
            $(
                #[serde(default, skip_serializing_if = "is_default")]
                #[ts(optional, as = "Option<<_ as TS>::OptionInnerType>")]
                pub $sometimes: $other,
            )*
        }
    };
}

/// For the page's types: a [`Card`] that is an object in a game.
#[derive(TS)]
#[ts(rename = "Card", type = "Face & { id: string, owner: number, controller: number }")]
struct InGame;

card! {
    name: String, cost: String, mana_value: i32, colors: Vec<String>, type_line: String, types: Vec<String>,
    text: Vec<String>;
    id: Option<String>, subtypes: Vec<String>, keywords: Vec<String>, produces: Vec<String>,
    power: Option<i32>, toughness: Option<i32>, printed_size: Option<String>, loyalty: Option<i32>,
    owner: Option<usize>, controller: Option<usize>, damage: i32, counters: BTreeMap<String, i32>,
    tapped: bool, sick: bool, token: bool, face_down: bool, blocked: bool,
    attached_to: Option<String>, attacking: Option<String>, blocking: Option<String>,
    designations: Vec<String>,
    layout: Option<String>, other_faces: Vec<Card>, defense: Option<i32>, chapters: Option<i32>,
    level: Option<i32>, solved: bool, prepared: bool,
    hidden_face: Option<Box<Card>>, playable: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct StackItem {
    pub id: Option<String>,
    pub kind: String,
    pub controller: usize,
    pub card: Card,
    pub source: Option<String>,
    pub text: String,
    pub targets: Vec<Target>,
    pub x: Option<i32>,
    pub kicked: i32,
    pub modes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Target {
    pub id: String,
    pub label: String,
    pub share: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "Decision")]
pub struct Question {
    pub id: u64,
    pub kind: String,
    pub prompt: String,
    pub text: Option<String>,
    pub source: Option<String>,
    pub subject: Option<String>,
    pub purpose: Option<String>,
    pub picked: i32,
    pub min: i32,
    pub max: i32,
    pub lethal: Option<i32>,
    pub options: Vec<Answer>,
    pub casting: Option<StackItem>,
    pub combat: Option<Combat>,
    #[ts(as = "Vec<InGame>")]
    pub shown: Vec<Card>,
    /// How many more uses of the ability that asks are waiting to ask in their turn.
    pub alike: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "Option")]
pub struct Answer {
    pub index: usize,
    pub kind: String,
    pub label: String,
    pub object: Option<String>,
    pub number: Option<i32>,
    #[ts(as = "Option<InGame>")]
    pub card: Option<Card>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Combat {
    pub creatures: Vec<Fighter>,
    pub declared: Vec<Assignment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Fighter {
    pub id: String,
    pub targets: Vec<String>,
    pub must: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Allowed {
    pub cancel: bool,
    pub undo: bool,
    pub hint: bool,
    pub concede: bool,
    pub reveal: bool,
    pub carry_over: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct LogLine {
    pub n: usize,
    pub turn: u32,
    pub step: String,
    pub kind: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Hint {
    pub thinking: bool,
    pub options: Vec<usize>,
    pub assignments: Vec<Assignment>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Ending {
    pub winner: Option<usize>,
    pub conceded: bool,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Finish {
    #[serde(flatten)]
    pub ending: Ending,
    pub replay: Option<String>,
    /// The cards that played without their unread lines. Before the end, they would give away a deck.
    #[serde(default)]
    pub partial: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Sideboarding {
    pub main: Vec<Copies>,
    pub sideboard: Vec<Copies>,
    pub least: u32,
    pub ready: bool,
    pub chooses_first: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "Entry")]
pub struct Copies {
    pub count: u32,
    pub card: Card,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ReplayPosition")]
pub struct Playhead {
    pub position: usize,
    pub length: usize,
    pub turns: Vec<TurnStart>,
    pub action: Option<String>,
    pub fault: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TurnStart {
    pub turn: u32,
    pub position: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Panel {
    pub thinking: bool,
    pub revealed: bool,
    pub evaluator: Option<String>,
    pub curve: Vec<Point>,
    pub terms: Vec<Term>,
    pub minds: Vec<AiInfo>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "CurvePoint")]
pub struct Point {
    pub turn: u32,
    pub step: String,
    pub win: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Term {
    pub name: String,
    pub score: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "Mind")]
pub struct AiInfo {
    pub seat: usize,
    pub profile: ProfileInfo,
    pub millis: Option<u64>,
    pub thought: Option<Thought>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Thought {
    pub turn: u32,
    pub choice: String,
    pub plan: String,
    pub score: Option<i32>,
    pub depth: u32,
    pub nodes: u64,
    pub lines: Vec<WeighedLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct WeighedLine {
    pub score: i32,
    pub moves: Vec<String>,
}
