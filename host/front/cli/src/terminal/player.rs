//! A person at a terminal: showing each decision, and turning what they type into commands.

use super::menu::Menu;
use super::saved_game::{SavedGame, are_one_file};
use super::{Terminal, board, log_line};
use crate::output::{STRONG, paint, plain};
use hotcast_registry::Registry;
use hotcast_storage::SaveError;
use hotcast_table::state::{Copies, Sideboarding, Status};
use hotcast_table::{Assignment, Command, Refusal, SettingsChange, State, Table, Tweak, Viewer, card_of};
use hotcast_text::fold_name;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const HELP: &str = "\
A number or the start of a label chooses; Enter passes priority.
  all, none      attack with everything; attack or block with nothing more
  end            pass until the end of the turn
  cancel, undo   take back the spell being cast; take back your last action
  hint           ask what the default AI would do
  board, yard    show the board; the graveyards and exile
  card NAME, log show a card; the log
  mana, full     offer mana abilities, to pay by hand; stop at every priority (both switch)
  ai [PROFILE]   give the opponent another profile, or list them
  reveal         show the opponent's hand and plan (switches)
  carry          go on from this position with the cards as their files are now
  retry          go on after a plugin has crashed
  save FILE      save the game, for `hotcast replay` or `play --resume`; `save! FILE` replaces a file
  case NAME      save the position as a case
  concede, quit";

pub struct Player<'a> {
    table: &'a Table,
    viewer: Viewer,
    pub terminal: Terminal,
    registry: &'a dyn Fn() -> Arc<Registry>,
    /// The file that is kept up to date, and those that the person has saved to since.
    kept: Option<SavedGame>,
    copies: Vec<SavedGame>,
}

/// What came of a line.
enum Step {
    Send(Command),
    Stay,
    Quit,
}

/// The first in lower case, and the rest.
fn words_of(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}

/// The commands that need no open decision.
fn at_any_time(word: &str, rest: &str) -> Option<Step> {
    Some(Step::Send(match (word, rest) {
        ("quit" | "q" | "exit", "") => return Some(Step::Quit),
        ("undo" | "u", "") => Command::Undo,
        ("concede", "") => Command::Concede,
        ("carry", "") => Command::CarryOver,
        ("retry", "") => Command::Retry,
        ("ai", name) if !name.is_empty() => Command::SwapAi { seat: None, profile: Tweak::local(name) },
        _ => return None,
    }))
}

impl<'a> Player<'a> {
    pub fn new(
        table: &'a Table,
        terminal: Terminal,
        registry: &'a dyn Fn() -> Arc<Registry>,
        kept: Option<SavedGame>,
    ) -> Player<'a> {
        Player { table, viewer: table.viewers()[0], terminal, registry, kept, copies: Vec::new() }
    }

    /// Plays until the match is over or the person leaves, and returns the last state.
    pub fn play(&mut self) -> Result<Arc<State>, Refusal> {
        let mut state = self.table.state(self.viewer, 0, Duration::MAX)?;
        let [first, second] = state.players.each_ref().map(|side| format!("{} ({})", side.name, side.deck));
        self.terminal.say(format!("{first} against {second}. Type `help` for the commands."));
        let mut shown = None;
        loop {
            self.terminal.show_news(&state);
            let is_hinting = state.hint.as_ref().is_some_and(|hint| hint.thinking);
            let step = match (&state.decision, &state.sideboarding) {
                _ if state.status == Status::Over => break,
                (None, _) if state.fault.is_some() => self.mend(&state),
                (Some(question), _) if !is_hinting => {
                    if shown.replace(question.id) != Some(question.id) {
                        self.update_file()
                            .err()
                            .into_iter()
                            .for_each(|why| self.terminal.say(why.to_string()));
                        self.ask(&state);
                    } else if let Some(hint) = &state.hint {
                        self.terminal.say(format!("Hint: {}", hint.text));
                    }
                    self.listen(&state)
                }
                (_, Some(sideboarding)) if !sideboarding.ready => self.sideboard(&state, sideboarding),
                _ => {
                    state = self.table.state(self.viewer, state.revision, Duration::MAX)?;
                    continue;
                }
            };
            let Step::Send(command) = step else { return Ok(state) };
            let begins_game = matches!(command, Command::Sideboard { .. });
            let receipt = receipt(&command);
            match self.table.send(self.viewer, command) {
                Ok(next) => {
                    receipt.into_iter().for_each(|text| self.terminal.say(text));
                    next.notice.iter().for_each(|notice| self.terminal.say(notice));
                    if begins_game {
                        self.terminal.begin_log();
                    }
                    state = next;
                }
                Err(Refusal::Closed) => return Err(Refusal::Closed),
                Err(refusal) => {
                    self.terminal.say(format!("No: {refusal}."));
                    state = self.table.state(self.viewer, 0, Duration::ZERO)?;
                }
            }
        }
        self.show_result(&state);
        Ok(state)
    }

    /// Asks what is to be done about a crash at a decision that isn't the person's.
    fn mend(&mut self, state: &State) -> Step {
        let text = state.fault.as_ref().map_or("", |fault| &fault.text);
        self.terminal.say(format!("The game is held still, and nothing is lost: {text}."));
        loop {
            self.terminal.say("Type `ai PROFILE` for another opponent; `retry` or `carry` once a plugin or a card is fixed; `undo`, `concede` or `quit`.");
            let Some(line) = self.terminal.read() else { return Step::Quit };
            match words_of(&line) {
                (word, "") if word == "ai" => _ = self.inform(state, "ai", ""),
                (word, rest) => match at_any_time(&word, rest) {
                    Some(step) => return step,
                    None => continue,
                },
            }
        }
    }

    fn show_result(&mut self, state: &State) {
        let Some(finish) = &state.result else { return };
        let [own, other] = [self.seat(state), 1 - self.seat(state)].map(|seat| state.score.wins[seat]);
        let score = if state.score.best_of > 1 {
            format!(" The match stands {own}–{other}.")
        } else {
            String::new()
        };
        self.terminal
            .show(&[String::new(), paint(STRONG, plain(&format!("{}.{score}", finish.ending.text)))]);
        hotcast_registry::partial_notice(&finish.partial).into_iter().for_each(|it| self.terminal.say(it));
        if let Some((folder, name)) = (self.registry)().sources().own("replays").zip(finish.replay.as_ref()) {
            let path = folder.join(name).with_extension(hotcast_table::REPLAY_EXTENSION);
            self.terminal.say(format!("The replay is {}", path.display()));
        }
    }

    fn seat(&self, state: &State) -> usize {
        state.seat.unwrap_or(0)
    }

    fn ask(&mut self, state: &State) {
        let Some(question) = &state.decision else { return };
        let is_first_fighter = question.combat.is_some() && question.picked == 0;
        if ["priority", "mulligan"].contains(&&*question.kind) || is_first_fighter {
            self.terminal.show(&board::board(state));
        }
        if !state.changed_cards.is_empty() && question.kind == "priority" {
            self.terminal.say(format!(
                "Edited since the game began: {}. `carry` takes them up.",
                state.changed_cards.join(", ")
            ));
        }
        self.terminal.show(&Menu::of(state, question).lines());
    }

    /// Reads until there is something to send, or the person has left.
    fn listen(&mut self, state: &State) -> Step {
        loop {
            let Some(line) = self.terminal.read() else {
                self.terminal.say("The input has ended, so the game is left unfinished.");
                return Step::Quit;
            };
            match self.understand(state, &line) {
                Ok(Step::Stay) => {}
                Ok(step) => return step,
                Err(why) => self.terminal.say(why.to_string()),
            }
        }
    }

    fn understand(&mut self, state: &State, line: &str) -> Result<Step, Refusal> {
        let Some(question) = &state.decision else { return Ok(Step::Stay) };
        let (word, rest) = words_of(line);
        if let Some(step) = at_any_time(&word, rest) {
            return Ok(step);
        }
        let (decision, settings, unchanged) = (question.id, &state.settings, SettingsChange::default());
        let command = match (word.as_str(), rest, &question.combat) {
            ("cancel", "", _) => Command::Cancel,
            ("hint" | "h", "", _) => Command::Hint,
            ("end", "", _) => Command::PassTurn { on: None },
            ("case", name, _) if !name.is_empty() => Command::SaveCase { name: name.to_owned() },
            ("mana", "", _) => Command::Settings(SettingsChange {
                mana_abilities: Some(!settings.mana_abilities),
                ..unchanged
            }),
            ("full", "", _) => {
                Command::Settings(SettingsChange { full_control: Some(!settings.full_control), ..unchanged })
            }
            ("none", "", Some(_)) => Command::Declare { decision, assignments: Vec::new() },
            ("all", "", Some(combat)) if question.kind == "attack" => {
                let assignments = combat.creatures.iter().filter_map(|creature| {
                    Some(Assignment {
                        creature: creature.id.clone(),
                        target: creature.targets.first()?.clone(),
                    })
                });
                Command::Declare { decision, assignments: assignments.collect() }
            }
            (word, ..) if self.inform(state, word, rest)? => return Ok(Step::Stay),
            _ if question.kind == "card_name"
                && line.parse::<usize>().is_err()
                && !line.eq_ignore_ascii_case("another card") =>
            {
                Command::Name { decision, card: line.to_owned() }
            }
            _ => Command::Choose { decision, option: Menu::of(state, question).pick(line)? },
        };
        Ok(Step::Send(command))
    }

    /// Does a command that leaves the decision as it is, and says whether the words were one.
    fn inform(&mut self, state: &State, word: &str, rest: &str) -> Result<bool, Refusal> {
        let registry = (self.registry)();
        let now = || self.table.state(self.viewer, 0, Duration::ZERO);
        match (word, rest) {
            ("help" | "?", "") => self.terminal.say(HELP),
            ("board" | "b", "") => {
                self.terminal.show(&board::board(&*now()?));
                state
                    .decision
                    .iter()
                    .for_each(|question| self.terminal.show(&Menu::of(state, question).lines()));
            }
            ("yard", "") => self.terminal.show(&board::graveyards(state)),
            ("log", "") => {
                let log = self.table.log(self.viewer)?;
                self.terminal.show(&log.iter().map(log_line).collect::<Vec<_>>());
            }
            ("ai", "") => self.terminal.say(registry.profile_names().collect::<Vec<_>>().join(", ")),
            ("reveal", "") => self.reveal(!now()?.ai.revealed)?,
            ("save" | "save!" | "card" | "case", "") => return Err(format!("`{word}` needs a name after it.").into()),
            ("save" | "save!", path) => self.save_as(Path::new(path), word == "save!").map_err(|why| match why {
                SaveError::Occupied(_) | SaveError::Changed(_) => {
                    format!("{path} holds something else. Choose another name, or replace it with `save! {path}`.")
                }
                why => why.to_string(),
            })?,
            ("card", name) => {
                let mut seen =
                    state.players.iter().flat_map(|side| side.battlefield.iter().chain(&side.hand));
                let in_game = seen.find(|card| fold_name(&card.name).starts_with(&fold_name(name))).cloned();
                let card = in_game.map_or_else(|| registry.card(name).map(card_of), Ok);
                self.terminal.show(&board::card(&card.map_err(|unknown| unknown.to_string())?));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn reveal(&mut self, on: bool) -> Result<(), Refusal> {
        let state = self.table.send(self.viewer, Command::Reveal { on: Some(on) })?;
        self.terminal.show(&board::board(&state));
        for thought in state.ai.minds.iter().filter_map(|mind| mind.thought.as_ref()) {
            self.terminal.say(format!("Its last choice: {}. {}", thought.choice, thought.plan).trim_end());
            thought.lines.iter().for_each(|line| {
                self.terminal.say(format!("  {:+6}  {}", line.score, line.moves.join(", ")))
            });
        }
        Ok(())
    }

    fn write(table: &Table, file: &mut SavedGame) -> Result<(), SaveError> {
        let closed = |refusal| SaveError::writing(file.path())(std::io::Error::other(refusal));
        let replay = table.record().map_err(closed)?;
        file.write(&replay)
    }

    /// Saves the game in the file that is kept up to date, if there is one, and returns its path.
    pub fn update_file(&mut self) -> Result<Option<PathBuf>, SaveError> {
        let Some(file) = &mut self.kept else { return Ok(None) };
        Player::write(self.table, file).map(|()| Some(file.path().to_owned()))
    }

    fn save_as(&mut self, path: &Path, force: bool) -> Result<(), SaveError> {
        match self.kept.iter_mut().chain(&mut self.copies).find(|file| are_one_file(file.path(), path)) {
            Some(file) => {
                if force {
                    *file = SavedGame::claim(path, true)?;
                }
                Player::write(self.table, file)?;
            }
            None => {
                let mut file = SavedGame::claim(path, force)?;
                Player::write(self.table, &mut file)?;
                self.copies.push(file);
            }
        }
        self.terminal.say(format!("Saved the game in {}", path.display()));
        Ok(())
    }

    fn sideboard(&mut self, state: &State, lists: &Sideboarding) -> Step {
        self.show_result(state);
        let counts = |list: &[Copies]| -> BTreeMap<String, u32> {
            list.iter().map(|it| (it.card.name.clone(), it.count)).collect()
        };
        let (mut main, mut spare, mut play_first) = (counts(&lists.main), counts(&lists.sideboard), true);
        loop {
            for (title, cards) in [("Deck", &main), ("Sideboard", &spare)] {
                let list: Vec<String> = cards.iter().map(|(name, count)| format!("{count} {name}")).collect();
                self.terminal.say(format!("{title} ({}): {}", cards.values().sum::<u32>(), list.join(" · ")));
            }
            let choice = if play_first {
                " You go first, unless you type `draw`."
            } else {
                " You go second, unless you type `play`."
            };
            let choice = if lists.chooses_first { choice } else { "" };
            self.terminal.say(format!(
                "`in NAME` and `out NAME` move a card, and Enter starts the next game.{choice}"
            ));
            let Some(line) = self.terminal.read().filter(|line| line != "quit") else { return Step::Quit };
            let (from, to, name) = match line.split_once(' ').unwrap_or((&line, "")) {
                ("", _) => {
                    return Step::Send(Command::Sideboard { main: Some(main), play_first: Some(play_first) });
                }
                ("in", name) => (&mut spare, &mut main, fold_name(name)),
                ("out", name) => (&mut main, &mut spare, fold_name(name)),
                (word, _) => {
                    play_first = (play_first || word == "play") && word != "draw";
                    continue;
                }
            };
            let Some(name) =
                from.keys().find(|known| !name.is_empty() && fold_name(known).starts_with(&name)).cloned()
            else {
                self.terminal.say("There is no such card to move.");
                continue;
            };
            from.entry(name.clone()).and_modify(|count| *count -= 1);
            from.retain(|_, count| *count > 0);
            *to.entry(name).or_default() += 1;
        }
    }
}

/// What to say of a command that leaves no line in the log.
fn receipt(command: &Command) -> Option<&'static str> {
    Some(match command {
        Command::Undo | Command::Cancel => "Taken back.",
        Command::Settings(change) => match (change.mana_abilities, change.full_control) {
            (Some(true), _) => "Mana abilities are offered, and mana in the pool is spent first.",
            (Some(false), _) => "Mana is paid automatically.",
            (_, Some(true)) => "The game stops at every priority.",
            _ => "The game stops only where you can act.",
        },
        _ => return None,
    })
}
