//! `hotcast play`

use super::serve::USUAL_THINK_LIMIT;
use crate::output::{Outcome, Report, Unusable, diagnostic_text, note};
use crate::session::{self, Session, profile_files, warn_of};
use crate::terminal::Terminal;
use crate::terminal::player::Player;
use crate::terminal::saved_game::{SavedGame, are_one_file};
use clap::{Args, ValueEnum};
use hotcast_loader::Sources;
use hotcast_plugin_api::Rng;
use hotcast_registry::{DeckFile, Registry, Watcher, own_files};
use hotcast_storage::SaveError;
use hotcast_table::state::Status;
use hotcast_table::{
    Command, DeckPlan, House, JOURNAL_EXTENSION, JOURNAL_FOLDER, JournalError, Replay, SeatKind, SeatPlan,
    SettingsChange, Table, TableError, TablePlan, Tweak, Viewer, random_seed,
};
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// How the names of this command's journals begin.
const JOURNAL_PREFIX: &str = "play-";

#[derive(Args)]
pub struct Play {
    /// Your deck, then the opponent's: files or bundled decks. One that is left out is picked at random
    #[arg(value_name = "DECK", num_args = 0..=2)]
    decks: Vec<PathBuf>,
    /// The opponent's profile: a file or a bundled one [default: default]
    #[arg(long, visible_alias = "p2", value_name = "PROFILE")]
    opponent: Option<String>,
    /// Deal the same cards as another time
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// 1, or 3 with sideboarding
    #[arg(long, value_name = "N", default_value_t = 1)]
    best_of: u32,
    /// Who starts; otherwise a coin decides
    #[arg(long, value_name = "WHO")]
    first: Option<Starter>,
    /// Your name in the log
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Put a plugin's hook in force for the whole game; can repeat
    #[arg(long, value_name = "HOOK")]
    rule: Vec<String>,
    /// Keep the game saved here, at each of your decisions
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file that is there
    #[arg(long, requires = "save")]
    force: bool,
    /// Go on with an unfinished game: the last one that you left, or a file, which then gets the new moves
    #[arg(long, value_name = "FILE", conflicts_with_all = ["decks", "seed", "best_of", "first", "name", "rule"])]
    resume: Option<Option<PathBuf>>,
    /// Tell the AI to move after this many milliseconds
    #[arg(long, value_name = "MS", default_value_t = USUAL_THINK_LIMIT, value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    think_limit: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Starter {
    Me,
    Opponent,
}

#[derive(Serialize)]
struct Played<'a> {
    finished: bool,
    winner: Option<&'a str>,
    wins: [u32; 2],
    turns: u32,
    marks: &'a BTreeSet<String>,
    partial: BTreeSet<String>,
    /// What to give `--resume`.
    resume: Option<String>,
}

impl Play {
    pub fn run(self, session: &Session) -> Outcome {
        let file = self.claim_file().map_err(Unusable::because)?;
        let registry =
            session::load(Sources { profiles: profile_files(&self.opponent), ..session.sources() })?;
        warn_of(registry.diagnostics());
        let house =
            House { registry: registry.clone(), think_limit: Duration::from_millis(self.think_limit) };
        let (table, journal) = self.open(house)?;
        let table = std::sync::Arc::new(table);
        let watched = std::sync::Arc::downgrade(&table);
        let live = Watcher::new(registry.clone(), &[]).spawn(move |reload| {
            warn_of(reload.registry.diagnostics());
            watched.upgrade().into_iter().for_each(|table| table.reload(reload.registry.clone()));
        });
        let latest = || live.registry();
        let mut player = Player::new(&table, Terminal::new(session.globals.json), &latest, file);
        let state = player.play().map_err(Unusable::because)?;
        let partial = table.record().map_err(Unusable::because)?.partial;
        let saved = player.update_file();
        let (finished, file) = (state.status == Status::Over, saved.as_ref().ok().cloned().flatten());
        file.iter().for_each(|path| player.terminal.say(format!("Saved the game in {}", path.display())));
        // A file holds a single game as well as the journal does.
        let is_in_file = file.as_ref().is_some_and(|file| file.is_file()) && state.score.best_of == 1;
        if finished || is_in_file {
            table.discard();
        } else {
            table.close();
        }
        let resume = journal.filter(|journal| journal.exists()).or(file).filter(|_| !finished);
        let resume = resume.map(|path| path.display().to_string());
        resume.iter().for_each(|path| player.terminal.say(format!("To go on: hotcast play --resume {path}")));
        saved.map_err(Unusable::because)?;
        let winner = state.score.winner.map(|seat| state.players[seat].name.as_str());
        let (wins, turns, marks) = (state.score.wins, state.turn, &state.marks);
        Ok(Report::success(Vec::new(), Played { finished, winner, wins, turns, marks, partial, resume }))
    }

    fn resumed_replay(&self) -> Option<&Path> {
        self.resume
            .as_ref()?
            .as_deref()
            .filter(|path| path.extension().is_none_or(|it| it != JOURNAL_EXTENSION))
    }

    /// The file that gets the moves: that of `--save`, or else the one resumed, if it can be written.
    fn claim_file(&self) -> Result<Option<SavedGame>, SaveError> {
        let resumed = self.resumed_replay();
        let Some(path) = &self.save else {
            let is_writable =
                |path: &&Path| path.metadata().is_ok_and(|it| it.is_file() && !it.permissions().readonly());
            return Ok(resumed.filter(is_writable).and_then(|path| SavedGame::claim(path, true).ok()));
        };
        SavedGame::claim(path, self.force || resumed.is_some_and(|resumed| are_one_file(resumed, path)))
            .map(Some)
    }

    /// The table, and its journal.
    fn open(&self, house: House) -> Result<(Table, Option<PathBuf>), Unusable> {
        let folder = house.registry.sources().own(JOURNAL_FOLDER);
        if let Some(given) = self.resume.as_ref().filter(|_| self.resumed_replay().is_none()) {
            let (table, journal) = match given {
                Some(path) => (Table::restore(house, path).map_err(Unusable::because)?, path.clone()),
                None => last_left(&house, folder.as_deref())?,
            };
            return self.take_seat(&table).map(|()| (table, Some(journal)));
        }
        let millis = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis());
        let name = format!("{JOURNAL_PREFIX}{millis}-{:04x}.{JOURNAL_EXTENSION}", random_seed() as u16);
        let journal = folder.map(|folder| folder.join(name));
        Ok((self.open_new(house, journal.as_deref())?, journal))
    }

    /// At a restored table, which keeps its opponent unless another is named.
    fn take_seat(&self, table: &Table) -> Result<(), Unusable> {
        let [viewer @ Viewer::Seat(_)] = *table.viewers() else {
            return Err("that is not a game of one person against an AI".to_owned().into());
        };
        if let Some(profile) = self.opponent.as_deref().map(Tweak::local) {
            table.send(viewer, Command::SwapAi { seat: None, profile }).map_err(Unusable::because)?;
        }
        Ok(())
    }

    fn open_new(&self, house: House, journal: Option<&Path>) -> Result<Table, Unusable> {
        let settings = SettingsChange { mana_abilities: Some(false), ..SettingsChange::default() };
        let mut seats = [
            SeatPlan { name: self.name.clone(), settings, ..SeatPlan::default() },
            SeatPlan {
                kind: SeatKind::Ai,
                profile: Some(Tweak::local(self.opponent.as_deref().unwrap_or("default"))),
                ..SeatPlan::default()
            },
        ];
        if let Some(path) = self.resumed_replay() {
            let mut replay = Replay::open(path)?;
            let person = replay.seats.iter().position(|seat| seat.kind != SeatKind::Ai).unwrap_or(0);
            seats.rotate_left(person);
            replay.marks.insert("resumed".into());
            let changed = replay.changed_cards(&house.registry);
            let table = Table::resume(house, &seats, replay, journal);
            let table = table.map_err(|why| format!("{}: {why}", path.display()));
            changed.iter().for_each(|name| note(diagnostic_text(&super::replay::changed(path, name))));
            return Ok(table?);
        }
        let mut rng = Rng::new(self.seed.unwrap_or_else(random_seed));
        for (index, seat) in seats.iter_mut().enumerate() {
            seat.deck = Some(deck(self.decks.get(index), &house.registry, &mut rng)?);
        }
        let plan = TablePlan {
            seats: Some(seats),
            best_of: Some(self.best_of),
            seed: self.seed,
            first: self.first.map(|starter| starter as usize),
            rules: self.rule.clone(),
            ..TablePlan::default()
        };
        Table::open(house, &plan, journal).map_err(Unusable::because)
    }
}

/// The game that was played last, of those that aren't being played now.
fn last_left(house: &House, folder: Option<&Path>) -> Result<(Table, PathBuf), Unusable> {
    let mut journals = folder.map(|folder| own_files::list(folder, JOURNAL_EXTENSION)).unwrap_or_default();
    journals.retain(|(name, _)| name.starts_with(JOURNAL_PREFIX));
    journals.sort_by_cached_key(|(_, path)| path.metadata().and_then(|metadata| metadata.modified()).ok());
    for (_, path) in journals.into_iter().rev() {
        match Table::restore(house.clone(), &path) {
            Ok(table) => return Ok((table, path)),
            Err(TableError::Journal(JournalError::InUse | JournalError::Empty(_))) => {}
            Err(TableError::Journal(why)) => return Err(why.to_string().into()),
            Err(why) => return Err(format!("{}: {why}", path.display()).into()),
        }
    }
    Err("there is no unfinished game to go on with".to_owned().into())
}

fn deck(path: Option<&PathBuf>, registry: &Registry, rng: &mut Rng) -> Result<DeckPlan, Unusable> {
    let Some(path) = path else {
        let named = registry.decks().map(|(name, _)| DeckPlan::Named(name.to_owned()));
        let playable: Vec<DeckPlan> = named.filter(|deck| deck.playable(registry).is_ok()).collect();
        return Ok(rng.pick(&playable).cloned().ok_or("there is no bundled deck to pick".to_owned())?);
    };
    if path.as_os_str() == "-" {
        return Err("your moves come from standard input, so a deck can't".to_owned().into());
    }
    let deck = DeckFile::open(path, registry)?.playable(registry)?;
    Ok(DeckPlan::Listed { text: deck.to_dck(), name: Some(deck.name) })
}
