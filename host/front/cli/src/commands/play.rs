//! `hotcast play`

use super::serve::USUAL_THINK_LIMIT;
use crate::output::{Outcome, Report, Unusable, diagnostic_text, note};
use crate::session::{self, Session, profile_files, warn_of};
use crate::terminal::Terminal;
use crate::terminal::player::Player;
use clap::{Args, ValueEnum};
use hotcast_loader::Sources;
use hotcast_plugin_api::Rng;
use hotcast_registry::{DeckFile, Registry, Watcher};
use hotcast_storage::check_writable;
use hotcast_table::{
    DeckPlan, House, Replay, SeatKind, SeatPlan, SettingsChange, Table, TablePlan, Tweak, random_seed,
};
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args)]
pub struct Play {
    /// Your deck, then the opponent's: files or bundled decks. One that is left out is picked at random
    #[arg(value_name = "DECK", num_args = 0..=2)]
    decks: Vec<PathBuf>,
    /// The opponent's profile: a file or a bundled one
    #[arg(long, visible_alias = "p2", value_name = "PROFILE", default_value = "default")]
    opponent: String,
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
    /// Go on with a game that was saved unfinished
    #[arg(long, value_name = "FILE", conflicts_with_all = ["decks", "seed", "best_of", "first", "name", "rule"])]
    resume: Option<PathBuf>,
    /// Tell the AI to move after this many milliseconds
    #[arg(long, value_name = "MS", default_value_t = USUAL_THINK_LIMIT, value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    think_limit: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Starter {
    Me,
    Opponent,
}

impl Play {
    pub fn run(self, session: &Session) -> Outcome {
        if let Some(path) = &self.save {
            check_writable(path).map_err(|error| format!("can't write {}: {error}", path.display()))?;
        }
        let registry =
            session::load(Sources { profiles: profile_files([&self.opponent]), ..session.sources() })?;
        warn_of(registry.diagnostics());
        let house =
            House { registry: registry.clone(), think_limit: Duration::from_millis(self.think_limit) };
        let table = std::sync::Arc::new(self.open(house)?);
        let watched = std::sync::Arc::downgrade(&table);
        let live = Watcher::new(registry.clone(), &[]).spawn(move |reload| {
            warn_of(reload.registry.diagnostics());
            watched.upgrade().into_iter().for_each(|table| table.reload(reload.registry.clone()));
        });
        let latest = || live.registry();
        let mut player = Player::new(&table, Terminal::new(session.globals.json), &latest);
        let state = player.play(self.save.as_deref()).map_err(|refusal| refusal.to_string())?;
        self.save.iter().try_for_each(|path| player.save(path))?;
        let winner = state.score.winner.map(|seat| &state.players[seat].name);
        let json = json!({
            "finished": state.status == hotcast_table::state::Status::Over,
            "winner": winner,
            "wins": state.score.wins,
            "turns": state.turn,
            "marks": state.marks,
        });
        Ok(Report::success(Vec::new(), json))
    }

    fn open(&self, house: House) -> Result<Table, Unusable> {
        let settings = SettingsChange { mana_abilities: Some(false), ..SettingsChange::default() };
        let mut seats = [
            SeatPlan { name: self.name.clone(), settings, ..SeatPlan::default() },
            SeatPlan {
                kind: SeatKind::Ai,
                profile: Some(Tweak::local(&self.opponent)),
                ..SeatPlan::default()
            },
        ];
        if let Some(path) = &self.resume {
            let mut replay = Replay::open(path)?;
            let person = replay.seats.iter().position(|seat| seat.kind != SeatKind::Ai).unwrap_or(0);
            seats.rotate_left(person);
            replay.marks.insert("resumed".into());
            let unusable = |why: String| format!("{}: {why}", path.display());
            replay.require_cards(&house.registry).map_err(unusable)?;
            for name in replay.changed_cards(&house.registry) {
                note(diagnostic_text(&super::replay::changed(path, &name)));
            }
            return Ok(Table::resume(house, &seats, replay).map_err(unusable)?);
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
        Ok(Table::open(house, &plan)?)
    }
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
