//! One game, with its log and the record of its actions.

use crate::linked::{CarryOnError, Linked};
use crate::replay::{Action, Input, Replay};
use crate::request::Viewer;
use crate::state::LogLine;
use crate::wording::Wording;
use hotcast_model::Modifications;
use hotcast_registry::Registry;
use hotcast_rules::{
    AbilityId, Choice, Entity, FaceId, Game, Player, SeatLine, Setup, Shortcuts, Step, Stops, Zone,
};
use hotcast_wording::{capitalised, change_text, spaced};
use std::sync::Arc;

/// The engine stops at every priority of every seat, and the table passes for them. So where a game
/// stops says nothing of who holds what.
pub(super) fn unhurried(shortcuts: Shortcuts) -> Shortcuts {
    Shortcuts { skip_forced: false, stops: Stops::EVERYWHERE, ..shortcuts }
}

pub(super) struct Round<'p> {
    pub game: Game<'p>,
    pub linked: &'p Linked,
    pub wording: Wording<'p>,
    pub names: [String; 2],
    /// Every move, also the passes that a replay leaves out.
    pub actions: Vec<Action>,
    pub log: Vec<Line>,
}

pub(super) struct Line {
    pub turn: u32,
    pub step: Step,
    pub kind: &'static str,
    /// For each seat, and last for a watcher.
    pub texts: [String; 3],
}

/// A point that a round can go back to.
#[derive(Clone)]
pub(super) struct Bookmark<'p> {
    pub game: Game<'p>,
    linked: &'p Linked,
    actions: usize,
    lines: usize,
}

impl<'p> Round<'p> {
    /// The replay's game before its first action.
    pub fn new(linked: &'p Linked, replay: &Replay) -> Round<'p> {
        let first = Player(replay.first as u8);
        let setup = Setup { seed: replay.seed(), first, shortcuts: [Shortcuts::NONE; 2], log: false };
        let (mut game, lost) = match &replay.position {
            Some(position) => position.set_up(&linked.pool, &linked.faces, setup),
            None => {
                let faces = |cards: &std::collections::BTreeMap<String, u32>| {
                    let copies = |(name, count): (&String, &u32)| {
                        std::iter::repeat_n(linked.faces[name], *count as usize)
                    };
                    cards.iter().flat_map(copies).collect::<Vec<_>>()
                };
                let decks = replay.seats.each_ref().map(|seat| faces(&seat.cards));
                let outside = replay.seats.each_ref().map(|seat| faces(&seat.outside));
                (
                    Game::with_sideboards(
                        &linked.pool,
                        [&decks[0], &decks[1]],
                        [&outside[0], &outside[1]],
                        setup,
                    ),
                    Vec::new(),
                )
            }
        };
        game.keep_seat_log(true);
        let names = replay.seats.each_ref().map(|seat| seat.name.clone());
        let mut round = Round {
            game,
            linked,
            wording: Wording::new(linked),
            names,
            actions: Vec::new(),
            log: Vec::new(),
        };
        let active = round.names[round.game.active().index()].clone();
        match round.game.turn() {
            0 => round.announce("table", format!("{active} goes first")),
            turn => round.announce("turn", format!("Turn {turn}: {active}")),
        }
        lost.iter()
            .for_each(|name| round.announce("table", format!("No card makes {name}, so it is left out")));
        round
    }

    pub fn take(&mut self, input: &Input) -> Result<(), CarryOnError> {
        match input {
            Input::Choice(choice) => self.choose(*choice),
            Input::Shortcuts(player, shortcuts) => self.set_shortcuts(*player, *shortcuts),
            Input::Redeal(player, seed) => self.redeal(*player, *seed),
            Input::CarryOn(script) => self.carry_on(script, &self.linked.registry)?,
        }
        Ok(())
    }

    /// Goes on from the same position with the cards of `script` in place of their namesakes.
    pub fn carry_on(&mut self, script: &str, registry: &Arc<Registry>) -> Result<(), CarryOnError> {
        let (edition, action) =
            (self.linked.edited(script, registry)?, Action::of_carry_on(&self.game, script));
        self.game.revise(&edition.linked.pool, &edition.edits)?;
        (self.linked, self.wording) = (&edition.linked, Wording::new(&edition.linked));
        self.actions.push(action);
        for (_, face) in &edition.edits {
            self.announce("table", format!("{} now plays as edited", self.linked.pool.face(*face).name));
        }
        self.copy_log();
        Ok(())
    }

    /// Takes one of the game's choices.
    pub fn choose(&mut self, choice: Choice) {
        hotcast_workers::note_progress();
        self.actions.push(Action::of(&self.game, &choice));
        self.game.apply(choice.mv).expect("it is one of the choices");
        self.copy_log();
    }

    pub fn set_shortcuts(&mut self, player: Player, shortcuts: Shortcuts) {
        let shortcuts = unhurried(shortcuts);
        if self.game.shortcuts(player) != shortcuts && self.game.decision().is_some() {
            self.actions.push(Action::of_shortcuts(&self.game, player, shortcuts));
            self.game.set_shortcuts(player, shortcuts);
            self.copy_log();
        }
    }

    /// Deals again what the player doesn't know.
    pub fn redeal(&mut self, player: Player, seed: u64) {
        self.actions.push(Action::of_redeal(&self.game, player, seed));
        self.game.redeal(player, seed);
        self.game.keep_seat_log(true);
    }

    /// The cards that the player doesn't know, and where they are.
    pub fn hidden_from(&self, player: Player) -> Vec<(Entity, FaceId)> {
        let game = &self.game;
        let zones = [Zone::HAND, Zone::LIBRARY, Zone::BATTLEFIELD, Zone::EXILE];
        let cards =
            zones.into_iter().flat_map(|zone| game.zone(Player(0), zone).chain(game.zone(Player(1), zone)));
        let hidden = cards.chain(game.stack()).filter(|entity| !game.object(*entity).is_known_to(player));
        hidden.map(|entity| (entity, game.object(entity).card)).collect()
    }

    /// A move of a line that an AI weighed, in the players' words. A pass is left out.
    pub fn move_in_words(&self, text: &str) -> Option<String> {
        // What follows in brackets is an ability's script.
        let words =
            text.split(" (").next().filter(|text| *text != "pass")?.split(' ').map(|word| match word {
                "p1" => &self.names[0],
                "p2" => &self.names[1],
                _ => word,
            });
        Some(capitalised(&words.collect::<Vec<_>>().join(" ")))
    }

    /// Adds a line that everyone may read.
    pub fn announce(&mut self, kind: &'static str, text: String) {
        let texts = std::array::from_fn(|_| text.clone());
        self.log.push(Line { turn: self.game.turn(), step: self.game.step(), kind, texts });
    }

    /// The end of the log as the viewer reads it.
    pub fn log_for(&self, viewer: Viewer, most_lines: usize) -> Vec<LogLine> {
        let lines = self.log.iter().enumerate().skip(self.log.len().saturating_sub(most_lines));
        let lines = lines.map(|(n, line)| LogLine {
            n,
            turn: line.turn,
            step: line.step.name().into(),
            kind: line.kind.into(),
            text: line.texts[viewer.index()].clone(),
        });
        lines.collect()
    }

    fn copy_log(&mut self) {
        for SeatLine { turn, step, is_heading, texts } in self.game.take_seat_log() {
            let texts = texts.map(|text| self.in_words(&text));
            self.log.push(Line { turn, step, kind: if is_heading { "turn" } else { "event" }, texts });
        }
    }

    fn in_words(&self, line: &str) -> String {
        let part = |part: &str| {
            let number = |digits: &str| digits.parse().unwrap_or(u32::MAX);
            if let Some((before, seat)) = part.split_once(SeatLine::PLAYER) {
                spaced(before) + self.names.get(number(seat) as usize).map_or("", String::as_str)
            } else if let Some((before, ability)) = part.split_once(SeatLine::ABILITY) {
                spaced(before) + self.wording.brief(AbilityId(number(ability))).trim_end_matches('.')
            } else if let Some((before, id)) = part.split_once(SeatLine::CHANGES) {
                let changes = Modifications(self.game.pool().modifications(number(id)).cloned().collect());
                spaced(before) + &change_text(&changes, part.contains(SeatLine::CHANGES[1]))
            } else {
                spaced(part)
            }
        };
        let text: String = line.split(SeatLine::END).map(part).collect();
        if line.starts_with(SeatLine::PLAYER) { text } else { capitalised(&text) }
    }

    pub fn bookmark(&self) -> Bookmark<'p> {
        Bookmark {
            game: self.game.clone(),
            linked: self.linked,
            actions: self.actions.len(),
            lines: self.log.len(),
        }
    }

    pub fn go_back(&mut self, bookmark: Bookmark<'p>) {
        if !std::ptr::eq(self.linked, bookmark.linked) {
            (self.linked, self.wording) = (bookmark.linked, Wording::new(bookmark.linked));
        }
        self.game = bookmark.game;
        self.actions.truncate(bookmark.actions);
        self.log.truncate(bookmark.lines);
    }
}
