//! A match with people in it, for the terminal and the browser alike.
//!
//! A [`Table`] plays its game in a worker, which is replaced if a plugin brings it down. Clients send it
//! [`Command`]s and read the [`State`] that it publishes for each viewer. AIs think on further threads,
//! so a table always answers. Whatever it shows is first in its journal, from which any process can
//! [restore](Table::restore) it. A [`Replay`] holds a game's moves, its cards and what was shown.
//!
//! It may depend on the cards, the engine and loading, and on nothing that knows of a terminal or a network.
//!
//! Each module imports only from its own row and those above:
//!
//! | | Modules |
//! |---|---|
//! | documents | `fields`, `seeds`, `position`, `tweak`, `request`, `state`, `scripts`, `linked`, `replay`, `journal` |
//! | one game | `wording`, `round`, `ids`, `show`, `follow`, `odds`, `film`, `case` |
//! | the seats | `ai`, `error`, `message`, `outbox`, `uplink`, `series`, `test_deal`, `seating` |
//! | playing | `alike`, `live`, `stops`, `commands`, `carry_on`, `fault`, `publish`, `keeping`, `restore`, `worker`, `playback` |
//! | the thread | `keeper`, `handle` |

mod ai;
mod alike;
mod carry_on;
mod case;
mod commands;
mod error;
mod fault;
mod fields;
mod film;
mod follow;
mod handle;
mod ids;
mod journal;
mod keeper;
mod keeping;
mod linked;
mod live;
mod message;
mod odds;
mod outbox;
mod playback;
mod position;
mod publish;
mod replay;
mod request;
mod restore;
mod round;
mod scripts;
mod seating;
mod seeds;
mod series;
mod show;
pub mod state;
mod stops;
mod test_deal;
mod tweak;
mod uplink;
mod wording;
mod worker;

pub use error::{DeckError, TableError};
pub use handle::Table;
pub use journal::file::{JOURNAL_EXTENSION, JOURNAL_FOLDER, JournalError, create_private};
pub use position::PositionPlan;
pub use replay::{REPLAY_EXTENSION, Replay};
pub use request::{
    Assignment, Command, DeckPlan, MAX_DELAY, Refusal, SeatKind, SeatPlan, Settings, SettingsChange,
    TablePlan, Viewer,
};
pub use seeds::random_seed;
pub use series::House;
pub use state::{Ending, State};
pub use tweak::{ProfileInfo, Tweak, TweakError};
pub use wording::{card_of, whole_card};
