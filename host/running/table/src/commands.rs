//! What each command does.

use crate::ai::{AiError, Search, SeatedAi, new_agent};
use crate::case::save_case;
use crate::journal::event::Event;
use crate::live::LiveGame;
use crate::message::{Report, Request};
use crate::request::{Assignment, Command, MAX_DELAY, Refusal, Viewer};
use crate::seeds::random_seed;
use crate::state::{Allowed, Hint, Mode, Status};
use crate::tweak::Tweak;
use hotcast_rules::{Choice, ChoiceKind, DecisionKind, Move, Player};
use std::collections::BTreeMap;

const MOST_UNDOS: usize = 200;
/// Rule 100.2a. A deck that came smaller may stay so.
pub(super) const LEAST_DECK: u32 = 60;

type Done = Result<(), Refusal>;

fn require(holds: bool, otherwise: &str) -> Done {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn is_declaration(kind: DecisionKind) -> bool {
    kind == DecisionKind::ATTACK || kind == DecisionKind::BLOCK
}

impl<'scope, 'p: 'scope> LiveGame<'_, 'scope, '_, 'p> {
    pub fn allowed(&self, viewer: Viewer) -> Allowed {
        let is_playing = self.status == Status::Playing;
        let (is_seated, is_alone) = (viewer.seat().is_some(), self.series.is_alone(viewer));
        let is_asked = is_seated && self.asked == viewer.seat();
        let game = &self.round.game;
        let has_priority = game.decision().is_some_and(|decision| decision.kind == DecisionKind::PRIORITY);
        Allowed {
            cancel: is_asked && self.is_in_mid_action(),
            undo: is_playing && is_seated && is_alone && !self.history.is_empty(),
            hint: is_asked,
            concede: is_playing && is_seated,
            reveal: is_seated && is_alone,
            carry_over: is_playing
                && is_alone
                && (is_asked || !is_seated || self.series.fault.is_some())
                && has_priority,
        }
    }

    /// Whether the open decision is a later part of the action that the last bookmark comes before.
    fn is_in_mid_action(&self) -> bool {
        let (game, before) = (&self.round.game, self.history.back().map(|bookmark| &bookmark.game));
        let declaring = |game: &hotcast_rules::Game| {
            game.decision().filter(|it| is_declaration(it.kind)).map(|it| (it.kind, game.turn()))
        };
        before.is_some_and(|before| {
            game.is_casting() || (declaring(game).is_some() && declaring(game) == declaring(before))
        })
    }

    /// A command that is obeyed is answered by the next state.
    pub fn answer(&mut self, number: u64, request: Request) {
        let report = match request {
            Request::Record => Report::Record(number, self.record().into()),
            Request::Log(viewer) => Report::Log(number, self.round.log_for(viewer, usize::MAX)),
            Request::Command { viewer, mut command, is_local } => {
                if let Command::SwapAi { profile, .. } = &mut *command {
                    profile.is_local = is_local;
                }
                // The end of a game is published before `obey` returns.
                self.series.uplink.obeyed.push(number);
                let Err(refusal) = self.obey(viewer, *command) else { return self.pace.is_stale = true };
                self.series.uplink.obeyed.pop();
                Report::Refused(number, refusal)
            }
        };
        (self.series.uplink.report)(report);
    }

    fn obey(&mut self, viewer: Viewer, command: Command) -> Done {
        let (can, is_alone) = (self.allowed(viewer), self.series.is_alone(viewer));
        let seat = viewer.seat().ok_or(Refusal::from("only a player can do that"));
        let old_notice = self.series.notice(viewer).take();
        let fault = self.series.fault.take_if(|_| command.moves_on());
        let done = match command {
            Command::Choose { decision, option } => seat.and_then(|seat| {
                self.check_open(seat, decision)?;
                let (game, seat) = (&self.round.game, &self.series.seats[seat]);
                let choice = *game.choices().get(option).ok_or("there is no such option")?;
                self.act(&crate::alike::with_its_group(game, seat.entrant.kind, &seat.settings, choice));
                Ok(())
            }),
            Command::Name { decision, card } => seat
                .and_then(|seat| self.check_open(seat, decision))
                .and_then(|()| self.name_card(card.trim())),
            Command::Declare { decision, assignments } => seat
                .and_then(|seat| self.check_open(seat, decision))
                .and_then(|()| self.declare(viewer, &assignments)),
            Command::PassTurn { on } => seat.and_then(|seat| self.pass_turn(seat, on.unwrap_or(true))),
            Command::Cancel => require(can.cancel, "there is nothing to cancel").map(|()| self.go_back()),
            Command::Undo => require(is_alone, "a game against another player has no undo")
                .and(require(can.undo, "there is nothing to undo"))
                .and(seat)
                .map(|seat| if can.cancel { self.go_back() } else { self.undo(seat) }),
            Command::Hint => {
                require(can.hint, "there is no decision to give a hint for").and_then(|()| self.ask_hint())
            }
            Command::Concede => {
                require(can.concede, "there is no game to concede").map(|()| self.finish(viewer.seat()))
            }
            Command::Leave => {
                self.leave(viewer, can);
                Ok(())
            }
            Command::Settings(change) => seat.and_then(|seat| {
                self.series.seats[seat].settings = self.series.seats[seat].settings.changed(&change)?;
                if self.asked == Some(seat) {
                    self.withdraw_question();
                    self.pinned = true;
                }
                self.take_seats();
                Ok(())
            }),
            Command::Sideboard { main, play_first } => {
                seat.and_then(|seat| self.sideboard(seat, main, play_first))
            }
            Command::SwapAi { seat, profile } => self.swap(seat, profile),
            Command::MoveNow => {
                self.thinking.iter().for_each(Search::hurry);
                Ok(())
            }
            Command::Reveal { on } => {
                require(can.reveal, "only an AI opponent's cards can be revealed").and(seat).map(|seat| {
                    self.series.seats[seat].peeks = on.unwrap_or(true);
                    self.series.marks.extend(self.series.seats[seat].peeks.then(|| "revealed".to_owned()));
                })
            }
            Command::Pace { paused, delay } => require(delay <= Some(MAX_DELAY), "that delay is too long")
                .map(|()| {
                    self.series.paused = paused.unwrap_or(self.series.paused);
                    self.series.delay = delay.unwrap_or(self.series.delay);
                    (self.pace.hold_until, self.pace.is_stepping) = (None, false);
                }),
            Command::Step => require(self.series.paused, "only a paused game can be stepped").map(|()| {
                (self.pace.hold_until, self.pace.is_stepping) = (None, true);
            }),
            Command::Seek { .. } => Err("only a replay has positions to go to".into()),
            Command::CarryOver => require(
                can.carry_over,
                "edited cards can be taken up only while you have priority, in a game against an AI",
            )
            .and_then(|()| self.carry_over()),
            Command::Retry => require(fault.is_some(), "nothing has crashed"),
            Command::SaveCase { name } => {
                save_case(&self.series.house.registry, &self.round.game, viewer, &name, &self.series.rules)
                    .map(|notice| *self.series.notice(viewer) = Some(notice))
            }
        };
        done.inspect_err(|_| {
            *self.series.notice(viewer) = old_notice;
            self.series.fault = self.series.fault.take().or(fault);
        })
    }

    fn check_open(&self, seat: usize, decision: u64) -> Done {
        let is_open = self.asked == Some(seat) && self.series.seats[seat].questions == decision;
        if is_open { Ok(()) } else { Err(Refusal::Stale) }
    }

    fn remember(&mut self) {
        if !self.is_in_mid_action() {
            self.journal(Event::Mark);
            self.add_bookmark();
        }
    }

    pub fn add_bookmark(&mut self) {
        self.history.drain(..self.history.len().saturating_sub(MOST_UNDOS - 1));
        self.history.push_back(self.round.bookmark());
    }

    /// Takes a person's choices as one action.
    fn act(&mut self, choices: &[Choice]) {
        self.remember();
        choices.iter().for_each(|choice| self.choose(*choice));
    }

    /// Any known card will do, so the answer says nothing about which ones are in the game.
    fn name_card(&mut self, typed: &str) -> Done {
        let whole = self.series.house.registry.card(typed).map_err(Refusal::invalid)?.name();
        let faces = || whole.split(hotcast_model::Card::JOINT);
        let meant = faces().find(|face| hotcast_text::fold_name(face) == hotcast_text::fold_name(typed));
        let name = meant.or_else(|| faces().next()).unwrap_or(whole).to_owned();
        let game = &self.round.game;
        let choice =
            game.naming(hotcast_rules::Symbol::of(&name)).ok_or("no card name is being asked for")?;
        if !game.moves().contains(&choice.mv) {
            self.say(format!("the card named is {name}"));
        }
        self.act(&[choice]);
        Ok(())
    }

    fn go_back(&mut self) {
        let Some(bookmark) = self.history.pop_back() else { return };
        self.journal(Event::Back);
        self.round.go_back(bookmark);
        self.recorder.rewind(&self.round);
        self.kept.moves = self.round.actions.len();
        self.ask_afresh();
    }

    /// Starts again on the open decision, after the game has changed under everyone.
    pub fn ask_afresh(&mut self) {
        self.withdraw_question();
        (self.pinned, self.passing, self.pace.hold_until) = (true, [None; 2], None);
        self.odds.iter_mut().for_each(|odds| odds.forget_from(&self.round.game));
        // An AI may have made plans about the game as it was.
        self.series.seats.iter_mut().flat_map(|seat| &mut seat.ai).for_each(SeatedAi::forget);
        self.take_seats();
    }

    /// Goes back, and if a hidden card has moved or been shown since, deals the hidden ones again. That is
    /// spared a seat that chose the deal or has asked to see the other hand.
    fn undo(&mut self, seat: usize) {
        let player = Player(seat as u8);
        let hidden = self.round.hidden_from(player);
        self.go_back();
        self.series.marks.insert("undone".into());
        let is_blind = self.series.mode == Mode::Game
            && !self.series.marks.contains("seeded")
            && !self.series.seats[seat].peeks;
        if is_blind && hidden != self.round.hidden_from(player) {
            self.round.redeal(player, random_seed());
        }
    }

    fn pass_turn(&mut self, seat: usize, on: bool) -> Done {
        require(self.status == Status::Playing, "the game is over")?;
        self.passing[seat] = on.then_some(self.round.game.turn());
        let kind = self
            .round
            .game
            .decision()
            .filter(|_| on && self.asked == Some(seat))
            .map(|decision| decision.kind);
        let idle = |choice: &Choice| match kind {
            Some(DecisionKind::PRIORITY) => choice.kind == ChoiceKind::PASS,
            Some(DecisionKind::ATTACK) => choice.kind == ChoiceKind::NO,
            _ => false,
        };
        if let Some(choice) = self.round.game.choices().iter().copied().find(idle) {
            self.act(&[choice]);
        }
        Ok(())
    }

    /// Tries the whole declaration on a copy first.
    fn declare(&mut self, viewer: Viewer, assignments: &[Assignment]) -> Done {
        let (lens, mut trial) = (self.lens(viewer), self.round.game.clone());
        let kind = trial.decision().map(|decision| decision.kind).filter(|kind| is_declaration(*kind));
        let verb = kind.ok_or("this decision is not an attack or a block")?.name();
        let declared: Vec<Assignment> = trial.declared().map(|pair| lens.assignment(pair)).collect();
        let mut wanted = BTreeMap::new();
        for Assignment { creature, target } in assignments.iter().filter(|it| !declared.contains(it)) {
            let is_free = trial.undeclared().iter().any(|entity| lens.ids.of(*entity) == *creature);
            require(is_free, &format!("`{creature}` is not a creature that can {verb}"))?;
            require(wanted.insert(creature, target).is_none(), &format!("`{creature}` is listed twice"))?;
        }
        let mut choices = Vec::new();
        for creature in trial.undeclared().to_vec() {
            let (name, target) = (lens.name(creature), wanted.get(&lens.ids.of(creature)));
            require(
                trial.decision().is_some_and(|it| it.subject == creature),
                "the cost of that attack can't be paid",
            )?;
            let is_wanted = |choice: &Choice| match target {
                Some(target) => !choice.entity.is_none() && lens.ids.of(choice.entity) == **target,
                None => choice.kind == ChoiceKind::NO,
            };
            let choice = trial.choices().iter().copied().find(is_wanted).ok_or_else(|| match target {
                Some(_) => format!(
                    "{name} can't {verb} like that: a restriction, a requirement or a cost forbids it"
                ),
                None => format!(
                    "{name} has to {verb} too, because of a requirement or for the others' {verb} to be legal"
                ),
            })?;
            trial.apply(choice.mv).map_err(|illegal| illegal.to_string())?;
            choices.push(choice);
        }
        self.act(&choices);
        Ok(())
    }

    fn ask_hint(&mut self) -> Done {
        if self.hint.is_some() {
            return Ok(());
        }
        let profile =
            Tweak::named("default").resolve(&self.series.house.registry).map_err(Refusal::invalid)?;
        require(!profile.cheats(), "the default profile cheats, so it gives no hints")?;
        let (game, limit) = (&self.round.game, self.series.house.think_limit);
        let is_declaring = game.decision().is_some_and(|decision| is_declaration(decision.kind));
        // The seed must not be the table's: a hint would then change the games to come.
        let task = (new_agent(profile, 0)?, game, if is_declaring { game.undeclared().len() } else { 1 });
        self.hinting = Some(Search::start(self.scope, task, limit, self.series.search_reporter())?);
        self.hint = Some(Hint { thinking: true, ..Hint::default() });
        self.series.marks.insert("hinted".into());
        Ok(())
    }

    pub fn give_hint(&mut self, moves: Result<Vec<Move>, AiError>) {
        let (Some(seat), Some(decision)) = (self.asked, self.round.game.decision()) else { return };
        let (lens, mut trial) = (self.lens(Viewer::Seat(seat)), self.round.game.clone());
        let (mut hint, mut parts) = (Hint::default(), Vec::new());
        for mv in moves.iter().flatten() {
            let Some(index) = trial.moves().iter().position(|legal| legal == mv) else { break };
            let (choice, subject) =
                (trial.choices()[index], trial.decision().map(|it| it.subject).unwrap_or_default());
            hint.options.extend(hint.options.is_empty().then_some(index));
            if !is_declaration(decision.kind) {
                parts.push(lens.label(decision, &choice));
            } else if choice.kind == ChoiceKind::ENTITY {
                hint.assignments.push(lens.assignment((subject, choice.entity)));
                parts.push(format!(
                    "{} {}s {}",
                    lens.name(subject),
                    decision.kind.name(),
                    lens.name(choice.entity)
                ));
            }
            if trial.apply(*mv).is_err() {
                break;
            }
        }
        hint.text = match moves {
            Err(_) => "The default profile has no hint for this".to_owned(),
            Ok(_) if parts.is_empty() => format!("Don't {}", decision.kind.name()),
            Ok(_) => parts.join("; "),
        };
        (self.hint, self.pace.is_stale) = (Some(hint), true);
    }

    fn leave(&mut self, viewer: Viewer, can: Allowed) {
        let Some(seat) = viewer.seat() else { return };
        if can.concede {
            self.finish(Some(seat));
        }
        if self.status == Status::Sideboarding {
            (self.status, self.series.score.winner) = (Status::Over, Some(1 - seat));
        }
    }

    fn sideboard(
        &mut self,
        index: usize,
        main: Option<BTreeMap<String, u32>>,
        play_first: Option<bool>,
    ) -> Done {
        require(self.status == Status::Sideboarding && !self.ready[index], "it isn't time to sideboard")?;
        let chooses_first = self.chooses_first(index);
        let seat = &mut self.series.seats[index];
        if let Some(mut main) = main {
            let mut spare = seat.sideboard.clone();
            seat.entrant
                .cards
                .iter()
                .for_each(|(name, count)| *spare.entry(name.clone()).or_default() += count);
            main.retain(|_, count| *count > 0);
            for (name, count) in &main {
                let owned = spare.entry(name.clone()).or_default();
                *owned =
                    owned.checked_sub(*count).ok_or_else(|| format!("you have only {owned} of {name}"))?;
            }
            let least = seat.deck_size.min(LEAST_DECK);
            require(main.values().sum::<u32>() >= least, &format!("the deck needs at least {least} cards"))?;
            spare.retain(|_, count| *count > 0);
            (seat.entrant.cards, seat.sideboard) = (main, spare);
            seat.set_outside(&self.series.house.registry);
        }
        if chooses_first && play_first == Some(false) {
            self.next_first = 1 - index;
        }
        self.ready[index] = true;
        Ok(())
    }

    /// Rule 103.1: the loser chooses, or after a draw whoever went first.
    pub fn chooses_first(&self, seat: usize) -> bool {
        let winner = self.result.as_ref().and_then(|finish| finish.ending.winner);
        winner.map_or(self.replay.first, |winner| 1 - winner) == seat
    }

    fn swap(&mut self, seat: Option<usize>, tweak: Tweak) -> Done {
        let is_ai = |seat: &usize| self.series.seats.get(*seat).is_some_and(|seat| seat.ai.is_some());
        let seat = seat.or_else(|| (0..2).rfind(is_ai)).filter(is_ai).ok_or("there is no AI in that seat")?;
        let ai = SeatedAi::new(tweak, &self.series.house.registry)?;
        let text = format!("{} now plays as {}", self.round.names[seat], ai.profile.label());
        self.say(text);
        self.install(seat, ai);
        Ok(())
    }

    fn install(&mut self, seat: usize, ai: SeatedAi) {
        self.series.seats[seat].entrant.profile = Some(ai.profile.label());
        self.series.seats[seat].ai = Some(ai);
        if self.round.game.decision().is_some_and(|decision| decision.player.index() == seat) {
            self.withdraw_question();
        }
        self.take_seats();
        self.asked.into_iter().for_each(|seat| self.odds[seat].observe(&self.round.game, seat));
    }
}
