//! What a client asks of a table. `docs/api.md` describes each field.

use crate::fields::step_named;
use crate::position::PositionPlan;
use crate::tweak::Tweak;
use hotcast_rules::{Player, Shortcuts, Step, Stops};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

/// The longest pause after an AI's action, in milliseconds.
pub const MAX_DELAY: u64 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewer {
    Seat(usize),
    /// Sees both hands. Only a table with no person or bot has one.
    Watcher,
}

impl Viewer {
    pub fn seat(self) -> Option<usize> {
        if let Viewer::Seat(seat) = self { Some(seat) } else { None }
    }

    pub(crate) fn index(self) -> usize {
        self.seat().unwrap_or(2)
    }

    /// The players whose knowledge it has.
    pub(crate) fn knows(self) -> &'static [Player] {
        static EVERYONE: [Player; 2] = [Player(0), Player(1)];
        self.seat().map_or(&EVERYONE, |seat| &EVERYONE[seat..=seat])
    }
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct TablePlan {
    #[ts(optional)]
    pub seats: Option<[SeatPlan; 2]>,
    #[ts(optional)]
    pub best_of: Option<u32>,
    #[ts(optional)]
    pub seed: Option<u64>,
    #[ts(optional)]
    pub first: Option<usize>,
    #[ts(as = "Option<_>", optional)]
    pub rules: Vec<String>,
    #[ts(as = "Option<_>", optional)]
    pub delay: u64,
    #[ts(as = "Option<_>", optional)]
    pub paused: bool,
    /// Lets a card play without its unread lines.
    #[ts(as = "Option<_>", optional)]
    pub partial: bool,
    #[ts(optional)]
    pub test: Option<TestPlan>,
    #[ts(optional)]
    pub position: Option<PositionPlan>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TestPlan {
    pub card: String,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct SeatPlan {
    #[ts(as = "Option<_>", optional)]
    pub kind: SeatKind,
    #[ts(optional)]
    pub name: Option<String>,
    #[ts(optional)]
    pub deck: Option<DeckPlan>,
    #[ts(optional, type = "string | Tweak")]
    pub profile: Option<Tweak>,
    #[ts(as = "Option<_>", optional)]
    pub settings: SettingsChange,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SeatKind {
    #[default]
    Person,
    Bot,
    Ai,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(untagged, expecting = "a deck is a name, or an object with `text`")]
pub enum DeckPlan {
    Named(String),
    Listed {
        #[ts(optional)]
        name: Option<String>,
        text: String,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    Choose {
        decision: u64,
        option: usize,
    },
    Name {
        decision: u64,
        card: String,
    },
    Declare {
        decision: u64,
        assignments: Vec<Assignment>,
    },
    PassTurn {
        #[ts(optional)]
        on: Option<bool>,
    },
    Cancel,
    Undo,
    Hint,
    Concede,
    Settings(SettingsChange),
    Sideboard {
        #[ts(optional)]
        main: Option<BTreeMap<String, u32>>,
        #[ts(optional)]
        play_first: Option<bool>,
    },
    SwapAi {
        #[ts(optional)]
        seat: Option<usize>,
        #[ts(type = "string | Tweak")]
        profile: Tweak,
    },
    MoveNow,
    Reveal {
        #[ts(optional)]
        on: Option<bool>,
    },
    Pace {
        #[ts(optional)]
        paused: Option<bool>,
        #[ts(optional)]
        delay: Option<u64>,
    },
    Step,
    Seek {
        position: usize,
    },
    CarryOver,
    /// Goes on with a game that a crash holds still.
    Retry,
    SaveCase {
        name: String,
    },
    /// Concedes the whole match.
    Leave,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    pub creature: String,
    pub target: String,
}

/// When a person or bot is asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Settings {
    pub stops: StopNames,
    pub full_control: bool,
    pub mana_abilities: bool,
    pub auto_order: bool,
    /// Against a person or bot too, be asked only when there is something to choose. They can tell.
    pub quick_stops: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct StopNames {
    pub own_turn: Vec<String>,
    pub other_turn: Vec<String>,
    pub own_spell: bool,
    pub other_spell: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct SettingsChange {
    #[ts(as = "Option<_>", optional)]
    pub stops: StopsChange,
    #[ts(optional)]
    pub full_control: Option<bool>,
    #[ts(optional)]
    pub mana_abilities: Option<bool>,
    #[ts(optional)]
    pub auto_order: Option<bool>,
    #[ts(optional)]
    pub quick_stops: Option<bool>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct StopsChange {
    #[ts(optional)]
    pub own_turn: Option<Vec<String>>,
    #[ts(optional)]
    pub other_turn: Option<Vec<String>>,
    #[ts(optional)]
    pub own_spell: Option<bool>,
    #[ts(optional)]
    pub other_spell: Option<bool>,
}

impl Settings {
    pub(super) fn usual(kind: SeatKind) -> Settings {
        let stops = StopNames {
            own_turn: [Step::MAIN1, Step::BLOCKERS, Step::MAIN2].map(|step| step.name().into()).into(),
            other_turn: [Step::ATTACKERS, Step::BLOCKERS, Step::END].map(|step| step.name().into()).into(),
            own_spell: false,
            other_spell: true,
        };
        Settings {
            stops,
            full_control: false,
            mana_abilities: kind == SeatKind::Person,
            auto_order: false,
            quick_stops: false,
        }
    }

    pub(super) fn changed(&self, change: &SettingsChange) -> Result<Settings, Refusal> {
        let steps = |new: &Option<Vec<String>>, old: &Vec<String>| -> Result<_, Refusal> {
            let Some(new) = new else { return Ok(old.clone()) };
            let mut steps = new
                .iter()
                .map(|name| step_named(name))
                .collect::<Result<Vec<_>, _>>()
                .map_err(Refusal::invalid)?;
            steps.sort_unstable();
            steps.dedup();
            Ok(steps.into_iter().map(|step| step.name().into()).collect())
        };
        let (old, new) = (&self.stops, &change.stops);
        Ok(Settings {
            stops: StopNames {
                own_turn: steps(&new.own_turn, &old.own_turn)?,
                other_turn: steps(&new.other_turn, &old.other_turn)?,
                own_spell: new.own_spell.unwrap_or(old.own_spell),
                other_spell: new.other_spell.unwrap_or(old.other_spell),
            },
            full_control: change.full_control.unwrap_or(self.full_control),
            mana_abilities: change.mana_abilities.unwrap_or(self.mana_abilities),
            auto_order: change.auto_order.unwrap_or(self.auto_order),
            quick_stops: change.quick_stops.unwrap_or(self.quick_stops),
        })
    }

    pub(super) fn shortcuts(&self) -> Shortcuts {
        let bits = |names: &[String]| {
            names.iter().filter_map(|name| Step::from_name(name)).fold(0, |bits, step| bits | 1 << step.0)
        };
        let StopNames { own_turn, other_turn, own_spell, other_spell } = &self.stops;
        Shortcuts {
            auto_order: self.auto_order,
            hide_mana_abilities: !self.mana_abilities,
            stops: Stops {
                own_turn: bits(own_turn),
                other_turn: bits(other_turn),
                own_spell: *own_spell,
                other_spell: *other_spell,
            },
            ..Shortcuts::NONE
        }
    }
}

/// Why a table did nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Invalid(String),
    #[error("that decision is no longer open")]
    Stale,
    #[error("the table has closed")]
    Closed,
}

impl Refusal {
    pub(crate) fn invalid(why: impl ToString) -> Refusal {
        Refusal::Invalid(why.to_string())
    }
}

impl From<String> for Refusal {
    fn from(why: String) -> Refusal {
        Refusal::Invalid(why)
    }
}

impl From<&str> for Refusal {
    fn from(why: &str) -> Refusal {
        Refusal::Invalid(why.to_owned())
    }
}
