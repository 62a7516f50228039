//! What a client asks of a table. `docs/api.md` describes each field.

use super::{Position, Tweak};
use hotcast_rules::{Shortcuts, Step, Stops};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TablePlan {
    pub seats: Option<[SeatPlan; 2]>,
    pub best_of: Option<u32>,
    pub seed: Option<u64>,
    pub first: Option<usize>,
    pub rules: Vec<String>,
    pub delay: u64,
    pub paused: bool,
    pub test: Option<TestPlan>,
    pub position: Option<Position>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TestPlan {
    pub card: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SeatPlan {
    pub kind: SeatKind,
    pub name: Option<String>,
    pub deck: Option<DeckPlan>,
    pub profile: Option<Tweak>,
    pub settings: SettingsChange,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatKind {
    #[default]
    Person,
    Bot,
    Ai,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a deck is a name, or an object with `text`")]
pub enum DeckPlan {
    Named(String),
    Listed { name: Option<String>, text: String },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    Choose {
        decision: u64,
        option: usize,
    },
    Declare {
        decision: u64,
        assignments: Vec<Assignment>,
    },
    PassTurn {
        on: Option<bool>,
    },
    Cancel,
    Undo,
    Hint,
    Concede,
    Settings(SettingsChange),
    Sideboard {
        main: Option<BTreeMap<String, u32>>,
        play_first: Option<bool>,
    },
    SwapAi {
        seat: Option<usize>,
        profile: Tweak,
    },
    MoveNow,
    Reveal {
        on: Option<bool>,
    },
    Pace {
        paused: Option<bool>,
        delay: Option<u64>,
    },
    Step,
    Seek {
        position: usize,
    },
    CarryOver,
    SaveCase {
        name: String,
    },
    /// Concedes the whole match.
    Leave,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    pub creature: String,
    pub target: String,
}

/// When a person or bot is asked.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Settings {
    pub stops: StopNames,
    pub full_control: bool,
    pub mana_abilities: bool,
    pub auto_order: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StopNames {
    pub own_turn: Vec<&'static str>,
    pub other_turn: Vec<&'static str>,
    pub own_spell: bool,
    pub other_spell: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SettingsChange {
    pub stops: StopsChange,
    pub full_control: Option<bool>,
    pub mana_abilities: Option<bool>,
    pub auto_order: Option<bool>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StopsChange {
    pub own_turn: Option<Vec<String>>,
    pub other_turn: Option<Vec<String>>,
    pub own_spell: Option<bool>,
    pub other_spell: Option<bool>,
}

impl Settings {
    pub(super) fn usual(kind: SeatKind) -> Settings {
        let stops = StopNames {
            own_turn: [Step::MAIN1, Step::BLOCKERS, Step::MAIN2].map(Step::name).into(),
            other_turn: [Step::ATTACKERS, Step::BLOCKERS, Step::END].map(Step::name).into(),
            own_spell: false,
            other_spell: true,
        };
        Settings { stops, full_control: false, mana_abilities: kind == SeatKind::Person, auto_order: false }
    }

    pub(super) fn changed(&self, change: &SettingsChange) -> Result<Settings, String> {
        let steps = |new: &Option<Vec<String>>, old: &Vec<&'static str>| -> Result<_, String> {
            let Some(new) = new else { return Ok(old.clone()) };
            let mut steps = new.iter().map(|name| step_named(name)).collect::<Result<Vec<_>, _>>()?;
            steps.sort_unstable();
            steps.dedup();
            Ok(steps.into_iter().map(Step::name).collect())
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
        })
    }

    pub(super) fn shortcuts(&self) -> Shortcuts {
        let bits = |names: &[&str]| {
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

pub(super) fn step_named(name: &str) -> Result<Step, String> {
    let hint = || hotcast_model::did_you_mean(name, Step::NAMED.iter().map(|(_, known)| known));
    Step::from_name(name).ok_or_else(|| format!("there is no step `{name}`{}", hint()))
}

/// Why a table did nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Invalid(String),
    /// The decision that was answered is no longer open.
    Stale,
    Closed,
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Refusal::Invalid(why) => why,
            Refusal::Stale => "that decision is no longer open",
            Refusal::Closed => "the table has closed",
        })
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
