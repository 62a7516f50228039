//! The readable log of a game: one that shows hidden cards too, and one for each seat that doesn't.

use crate::Outcome;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{Linked, ManaType, Modifications};

#[derive(Clone, Default)]
pub(crate) struct Log {
    pub lines: Vec<String>,
    /// If present, lines go here instead.
    for_seats: Option<Vec<SeatLine>>,
    /// Who the line that is being written is for.
    pub reader: Option<Reader>,
}

/// A player, or with none someone who sees everything.
#[derive(Clone, Copy)]
pub(crate) struct Reader(pub Option<Player>);

/// One line of the log as each seat may read it. A player or an ability stands in the text as its
/// mark, its number and [`SeatLine::END`], for the reader to put into words.
#[derive(Clone, Debug)]
pub struct SeatLine {
    pub turn: u32,
    pub step: Step,
    pub is_heading: bool,
    /// For each player, and last with nothing hidden.
    pub texts: [String; PLAYERS + 1],
}

impl SeatLine {
    pub const PLAYER: char = '\u{1}';
    pub const ABILITY: char = '\u{2}';
    pub const END: char = '\u{3}';
    /// The predicate for a set of [`Pool::modifications`](crate::Pool::modifications), after one object and after several.
    pub const CHANGES: [char; 2] = ['\u{4}', '\u{5}'];
}

impl Game<'_> {
    pub(crate) fn drain_seat_log(&mut self) -> Vec<SeatLine> {
        self.log.as_mut().and_then(|log| log.for_seats.as_mut()).map(std::mem::take).unwrap_or_default()
    }

    pub(crate) fn begin_seat_log(&mut self, keep: bool) {
        self.log = keep.then(|| Box::new(Log { for_seats: Some(Vec::new()), ..Log::default() }));
    }

    #[inline]
    pub(crate) fn note(&mut self, line: impl Fn(&Self) -> String) {
        if self.log.is_some() {
            self.write_line(&|game| Some(line(game)));
        }
    }

    #[cold]
    fn write_line(&mut self, line: &dyn Fn(&Self) -> Option<String>) {
        let Some(text) = line(self) else { return };
        let (turn, step, is_heading) = (self.turn.number, self.turn.step, text.starts_with("Turn "));
        let is_bare = is_heading || turn == 0 || self.outcome().is_some();
        if let Some(log) = self.log.as_mut().filter(|log| log.for_seats.is_none()) {
            return log.lines.push(if is_bare { text } else { format!("  {}: {text}", step.name()) });
        }
        let texts = std::array::from_fn(|seat| {
            let reader = Reader((seat < PLAYERS).then_some(Player(seat as u8)));
            self.log.iter_mut().for_each(|log| log.reader = Some(reader));
            line(self).unwrap_or_default()
        });
        if let Some(log) = &mut self.log {
            log.reader = None;
            log.for_seats.get_or_insert_default().push(SeatLine { turn, step, is_heading, texts });
        }
    }

    #[cold]
    pub(crate) fn note_event(&mut self, event: &Event) {
        // A seat sees its mana on the table.
        let is_for_seats = self.log.as_ref().is_some_and(|log| log.for_seats.is_some());
        if !is_for_seats || event.kind != EventKind::ADD_MANA {
            self.write_line(&|game| game.describe_event(event));
        }
    }

    pub(super) fn reader(&self) -> Option<Reader> {
        self.log.as_ref()?.reader
    }

    /// Whether the event shows its subject to the reader.
    fn discloses(&self, event: &Event) -> bool {
        let is_public = !matches!(event.to, Zone::HAND | Zone::LIBRARY | Zone::NOWHERE);
        let owner = self.object(event.subject).owner;
        let is_own = self.reader().is_some_and(|reader| reader.0 == Some(owner));
        let is_seen = event.flags.intersects(EventFlags::REVEALED)
            || (is_public && !event.flags.contains(EventFlags::FACE_DOWN))
            || (event.to == Zone::HAND && is_own);
        event.kind == EventKind::REVEAL || (event.kind == EventKind::MOVE && is_seen)
    }

    pub(crate) fn describe_changes(&self, affected: &[Entity], changes: &Linked<Modifications>) -> String {
        let (names, mark) = (self.labels(affected), SeatLine::CHANGES[usize::from(affected.len() > 1)]);
        match self.reader() {
            Some(_) => format!("{names} {mark}{}{}", changes.id, SeatLine::END),
            None => format!("{names}: {}", changes.write()),
        }
    }

    pub(crate) fn describe_turn(&self) -> String {
        if self.reader().is_some() {
            return format!("Turn {}: {}", self.turn.number, self.label(Entity::player(self.turn.active)));
        }
        let lives = (0..PLAYERS as u8)
            .map(Player)
            .map(|player| format!("p{} {} life", player.0 + 1, self.life(player)));
        format!(
            "Turn {}: p{} ({})",
            self.turn.number,
            self.turn.active.0 + 1,
            lives.collect::<Vec<_>>().join(", ")
        )
    }

    pub(crate) fn describe_outcome(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win(player) => format!("{} wins", self.label(Entity::player(player))),
            Outcome::Draw => "The game is a draw".to_owned(),
            Outcome::Unfinished => "The game went past a limit and is unfinished".to_owned(),
            Outcome::Error => format!("The game failed: {}", self.error().unwrap_or_default()),
        }
    }

    pub(crate) fn describe_stack_item(&self, entity: Entity) -> String {
        let Some(item) = self.stack_item(entity) else { return String::new() };
        let (object, scope) = (self.object(entity), &item.scope);
        let (player, source) = (self.label(Entity::player(scope.controller)), self.label(scope.source));
        let mut line = match object.status & Status::ABILITY {
            Status::ACTIVATED_ABILITY => {
                format!("{player} activates {source} ({})", self.ability_text(item.ability))
            }
            Status::TRIGGERED_ABILITY => format!("{source} triggers ({})", self.ability_text(item.ability)),
            _ => format!("{player} casts {source}"),
        };
        if scope.memory.x > 0 {
            line += &format!(" with X = {}", scope.memory.x);
        }
        if scope.memory.kicked > 0 && !object.is_ability() {
            line += ", kicked";
        }
        let targets: Entities = scope.targets().collect();
        if targets.is_empty() { line } else { format!("{line}, targeting {}", self.labels(&targets)) }
    }

    fn describe_event(&self, event: &Event) -> Option<String> {
        let subject =
            if self.discloses(event) { self.true_label(event.subject) } else { self.label(event.subject) };
        let source = self.label(event.source);
        let (player, amount) = (self.label(Entity::player(event.player)), event.amount);
        let counters = || match self.pool.name_of(Symbol(event.detail)).unwrap_or("unnamed") {
            kind if amount != 1 => format!("{amount} {kind} counters"),
            kind if kind.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {kind} counter"),
            kind => format!("a {kind} counter"),
        };
        let is_quiet =
            event.flags.intersects(EventFlags::COST | EventFlags::BY_DAMAGE) || event.source.is_none();
        Some(match event.kind {
            EventKind::MOVE => return self.describe_move(event, &subject, &player),
            EventKind::DAMAGE => format!("{source} deals {amount} damage to {subject}"),
            EventKind::GAIN_LIFE => format!("{player} gains {amount} life"),
            EventKind::LOSE_LIFE if event.flags.contains(EventFlags::COST) => {
                format!("{player} pays {amount} life")
            }
            EventKind::LOSE_LIFE if !event.flags.contains(EventFlags::BY_DAMAGE) => {
                format!("{player} loses {amount} life")
            }
            EventKind::DRAW if event.result.is_none() => format!("{player} has no card to draw"),
            EventKind::TAP if !is_quiet => format!("{subject} is tapped"),
            EventKind::UNTAP if !is_quiet => format!("{subject} is untapped"),
            EventKind::ADD_COUNTERS => {
                let entered = Entity { generation: event.subject.generation + 1, ..event.subject };
                let subject =
                    if event.flags.contains(EventFlags::ENTERING) { self.label(entered) } else { subject };
                format!("{subject} gets {}", counters())
            }
            EventKind::REMOVE_COUNTERS => format!("{subject} loses {}", counters()),
            EventKind::ATTACK => format!("{subject} attacks {source}"),
            EventKind::BLOCK => format!("{subject} blocks {source}"),
            EventKind::ADD_MANA => {
                let kind = ManaType::of_color(Colors::from_bits_truncate(event.detail as u8));
                format!("{subject} adds {amount} {{{}}}", kind.letter())
            }
            EventKind::EMPTY_MANA => format!("{player} loses {amount} unspent mana"),
            EventKind::TURN_FACE_UP => {
                format!("{} is turned face up", self.pool.face(self.object(event.subject).copied).name)
            }
            EventKind::ATTACH if event.subject.is_none() => format!("{source} becomes unattached"),
            EventKind::ATTACH => format!("{source} is attached to {subject}"),
            EventKind::SHUFFLE => format!("{player} shuffles"),
            EventKind::LOSE_GAME => format!("{player} loses the game"),
            EventKind::REVEAL => format!("{subject} is revealed"),
            EventKind::SCRY => format!("{player} scries {amount}"),
            _ => return None,
        })
    }

    fn describe_move(&self, event: &Event, subject: &str, player: &str) -> Option<String> {
        let flag = |flag| event.flags.contains(flag);
        let object = self.object(event.subject);
        let owner = self.label(Entity::player(object.owner));
        let zone = |zone: Zone| match zone {
            Zone::EXILE => "exile".to_owned(),
            Zone::HAND | Zone::LIBRARY | Zone::GRAVEYARD => format!("{owner}'s {}", zone.name()),
            _ => format!("the {}", zone.name()),
        };
        let place = if event.to == Zone::GRAVEYARD {
            String::new()
        } else {
            format!(" and goes to {}", zone(event.to))
        };
        let tapped = if flag(EventFlags::TAPPED) { " tapped" } else { "" };
        Some(match (event.from, event.to) {
            (_, Zone::STACK) => return None,
            _ if flag(EventFlags::PLAYED) => format!("{player} plays {subject}"),
            _ if flag(EventFlags::DISCARDED) => format!("{player} discards {subject}{place}"),
            _ if flag(EventFlags::SACRIFICED) => format!("{player} sacrifices {subject}{place}"),
            _ if flag(EventFlags::COUNTERED) => format!("{subject} is countered{place}"),
            _ if flag(EventFlags::DESTROYED) => format!("{subject} is destroyed{place}"),
            (Zone::STACK, Zone::GRAVEYARD) => return None,
            (Zone::LIBRARY, Zone::HAND) if event.source.is_none() => format!("{player} draws {subject}"),
            (_, Zone::BATTLEFIELD) if object.is_token() || event.player != object.owner => {
                format!("{subject} enters{tapped} under {player}'s control")
            }
            (Zone::STACK, Zone::BATTLEFIELD) => format!("{subject} enters{tapped}"),
            (from, Zone::BATTLEFIELD) => format!("{subject} enters{tapped} from {}", zone(from)),
            (_, Zone::EXILE) => format!("{subject} is exiled"),
            (Zone::BATTLEFIELD, Zone::GRAVEYARD) if object.is(Types::CREATURE) => format!("{subject} dies"),
            (Zone::BATTLEFIELD | Zone::STACK, to) => format!("{subject} goes to {}", zone(to)),
            (Zone::EXILE, to) => format!("{subject} goes from exile to {}", zone(to)),
            (from, to) => format!("{subject} goes from {} to their {}", zone(from), to.name()),
        })
    }
}
