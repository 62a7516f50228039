//! A table that steps through the film of a saved game.

use crate::case::save_case;
use crate::error::TableError;
use crate::film::recorder::Recorder;
use crate::film::{Film, Frame, View};
use crate::follow::follow;
use crate::message::Message;
use crate::odds::Odds;
use crate::outbox::Outbox;
use crate::replay::Replay;
use crate::request::{Command, MAX_DELAY, Refusal, Settings, Viewer};
use crate::restore::observe;
use crate::round::Round;
use crate::state::{
    Allowed, CURVE_POINTS, Finish, LOG_LINES, Mode, Panel, Playhead, Score, State, Status, TurnStart, last_of,
};
use hotcast_registry::Registry;
use hotcast_workers::apart;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

pub(crate) struct Playback {
    registry: Arc<Registry>,
    replay: Replay,
    film: Film,
    /// Why a film that had to be made from the moves stops short.
    fault: Option<String>,
    changed_cards: Vec<String>,
    viewer: Viewer,
    is_revealed: bool,
    position: usize,
    settings: Settings,
    pace: (bool, u64),
    notice: Option<String>,
}

/// For a replay that has only its moves, as those of version 1 do.
fn film_of_moves(replay: &Replay, registry: &Arc<Registry>) -> Result<(Film, Option<String>), TableError> {
    let linked = replay.link(registry)?;
    let filmed = apart(|| {
        let (mut round, mut recorder) = (Round::new(&linked, replay), Recorder::new(replay));
        let mut odds: [Odds; 2] = Default::default();
        odds[replay.keeper().unwrap_or(0)].appoint(registry, None, &[]);
        odds[0].appoint(registry, None, &[]);
        let followed =
            follow(&mut round, replay, |round, input| observe(&mut recorder, &mut odds, round, input));
        (recorder.film(&round, &odds), followed.err().map(|misfit| misfit.to_string()))
    });
    filmed.map_err(|crash| TableError::Crashed(crash.into()))
}

impl Playback {
    pub fn new(registry: Arc<Registry>, replay: Replay, viewer: Viewer) -> Result<Playback, TableError> {
        let stored = replay.shown.as_deref().map(Film::unpack).transpose()?;
        let (film, fault) = match stored.filter(|film| film.views.iter().any(|it| it.seat == viewer.seat())) {
            Some(film) => (film, None),
            None => film_of_moves(&replay, &registry)?,
        };
        Ok(Playback {
            changed_cards: replay.changed_cards(&registry),
            settings: Settings::usual(replay.seats[viewer.seat().unwrap_or(0)].kind),
            is_revealed: viewer == Viewer::Watcher,
            position: 0,
            pace: (false, 0),
            notice: None,
            registry,
            replay,
            film,
            fault,
            viewer,
        })
    }

    pub fn run(mut self, inbox: &Receiver<Message>, outbox: &Outbox) {
        let mut revision = 0;
        let mut publish = |playback: &Playback| {
            let mut state = playback.state();
            outbox.number(playback.viewer, &mut state, &mut revision);
            outbox.publish(vec![(playback.viewer, state)]);
            outbox.wait(playback.viewer, 0, Duration::ZERO)
        };
        let _ = publish(&self);
        // Whoever sent a message may have gone.
        for message in inbox {
            match message {
                Message::Command { command, reply, .. } => {
                    let _ = reply.send(self.obey(command).and_then(|()| publish(&self)));
                }
                Message::Reload(registry) => {
                    (self.changed_cards, self.registry) = (self.replay.changed_cards(&registry), registry);
                    let _ = publish(&self);
                }
                Message::Record(reply) => drop(reply.send(self.replay.clone())),
                Message::Log(_, reply) => drop(reply.send(self.view().log[..self.frame().lines].to_vec())),
                Message::Heard(..) => {}
                Message::Close { .. } => return,
            }
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        self.notice = None;
        match command {
            Command::Seek { position } => self.position = position.min(self.length()),
            Command::Reveal { on } if self.viewer != Viewer::Watcher => {
                self.is_revealed = on.unwrap_or(true);
                self.replay.marks.extend(self.is_revealed.then(|| "revealed".to_owned()));
            }
            Command::Pace { delay, .. } if delay > Some(MAX_DELAY) => {
                return Err("that delay is too long".into());
            }
            Command::Pace { paused, delay } => {
                self.pace = (paused.unwrap_or(self.pace.0), delay.unwrap_or(self.pace.1));
            }
            Command::Settings(change) => self.settings = self.settings.changed(&change)?,
            Command::SaveCase { name } => {
                self.notice = Some(apart(|| self.save_case(&name)).map_err(Refusal::invalid)??)
            }
            Command::Leave | Command::MoveNow => {}
            _ => return Err("a replay can only be watched".into()),
        }
        Ok(())
    }

    /// A case needs the game itself, so the moves are played again.
    fn save_case(&self, name: &str) -> Result<String, Refusal> {
        let (linked, frame) = (self.replay.link(&self.registry).map_err(Refusal::invalid)?, self.frame());
        let (mut round, mut then) = (Round::new(&linked, &self.replay), None);
        let followed = follow(&mut round, &self.replay, |round, _| {
            if round.actions.len() == frame.moves {
                then = Some(round.game.clone());
            }
        });
        let game = then.or(followed.is_ok().then_some(round.game));
        let game = game.filter(|game| (game.turn(), game.step().name()) == (frame.turn, &frame.step));
        let game = game.ok_or("the game's moves no longer lead to this position")?;
        save_case(&self.registry, &game, self.viewer, name, &self.replay.rules)
    }

    fn view(&self) -> &View {
        let (views, seat) = (&self.film.views, self.viewer.seat().filter(|_| !self.is_revealed));
        views.iter().find(|view| view.seat == seat).unwrap_or(&views[0])
    }

    fn frame(&self) -> &Frame {
        &self.view().frames[self.position]
    }

    fn length(&self) -> usize {
        self.view().frames.len() - 1
    }

    fn playhead(&self) -> Playhead {
        let (view, frame) = (self.view(), self.frame());
        let starts =
            view.frames.iter().zip(0..).map(|(frame, position)| TurnStart { turn: frame.turn, position });
        let mut turns: Vec<TurnStart> = starts.collect();
        turns.dedup_by_key(|start| start.turn);
        // Where nobody chose anything, what happened.
        let news =
            || view.log[..frame.lines].last().filter(|_| self.position > 0).map(|line| line.text.clone());
        Playhead {
            position: self.position,
            length: self.length(),
            turns,
            action: frame.action.clone().or_else(news),
            fault: self.fault.clone(),
        }
    }

    fn state(&self) -> State {
        let (view, frame) = (self.view(), self.frame());
        let ending =
            self.replay.result.clone().filter(|_| self.position == self.length() && self.fault.is_none());
        State {
            revision: 0,
            seat: self.viewer.seat(),
            mode: Mode::Replay,
            status: if ending.is_some() { Status::Over } else { Status::Playing },
            marks: self.replay.marks.clone(),
            score: Score::default(),
            turn: frame.turn,
            step: frame.step.clone(),
            active: frame.active,
            waiting_for: None,
            players: self.film.sides(frame),
            stack: frame.stack.clone(),
            decision: None,
            can: Allowed { reveal: self.viewer != Viewer::Watcher, ..Allowed::default() },
            settings: self.settings.clone(),
            passing: false,
            paused: self.pace.0,
            delay: self.pace.1,
            log: last_of(&view.log[..frame.lines], LOG_LINES),
            hint: None,
            result: ending.map(|ending| Finish {
                ending,
                replay: None,
                partial: self.replay.partial.clone(),
            }),
            sideboarding: None,
            replay: Some(self.playhead()),
            ai: Panel {
                thinking: false,
                revealed: self.is_revealed,
                evaluator: view.evaluator.clone(),
                curve: last_of(&view.curve[..frame.points.min(view.curve.len())], CURVE_POINTS),
                terms: frame.terms.clone(),
                minds: Vec::new(),
            },
            changed_cards: self.changed_cards.clone(),
            notice: self.notice.clone(),
            fault: None,
        }
    }
}
