//! Adding rounds up in order, whatever order they arrive in.

use super::round::{Ending, Round};
use super::{ContestError, Format, Identity, Pentanomial, Shard, Sprt, SprtVerdict, Thinking};
use crate::sim::MAX_INCIDENTS;
use crate::{Blame, CurtailedGames};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// When a pairing has played enough.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// For each pairing. An odd number is rounded up.
    pub games: u64,
    /// Stops a pairing sooner, once it has a verdict.
    pub sprt: Option<Sprt>,
}

impl Goal {
    pub const MOST_GAMES: u64 = 1 << 40;

    pub fn check(&self) -> Result<(), ContestError> {
        if self.games > Goal::MOST_GAMES {
            return Err(ContestError::Games { most: Goal::MOST_GAMES });
        }
        self.sprt.map_or(Ok(()), |sprt| sprt.check())
    }

    pub(super) fn rounds(&self) -> u64 {
        self.games.div_ceil(2)
    }
}

/// The results of a contest, or of one shard of it, so far.
#[derive(Clone, Debug)]
pub struct Standings {
    pub identity: Identity,
    pub goal: Goal,
    pub shard: Shard,
    pub pairings: Vec<Pairing>,
    /// By player.
    pub thinking: Vec<Thinking>,
    /// The sum of the games' digests.
    pub digest: u64,
    pub curtailed: CurtailedGames,
    /// The first few errors and unfinished games, errors first.
    pub incidents: Vec<SeatedIncident>,
}

/// Side `a`'s results against side `b`.
#[derive(Clone, Debug, Default)]
pub struct Pairing {
    /// Players in an arena, and decks in a gauntlet.
    pub sides: [usize; 2],
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub unfinished: u64,
    pub errors: u64,
    /// The pairs of which both games were won or drawn.
    pub pairs: Pentanomial,
    pub verdict: SprtVerdict,
    turns: u64,
    /// Rounds that wait for an earlier one.
    waiting: BTreeMap<u64, Round>,
}

/// A game that ended as an error or unfinished, with what `sim --replay` needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SeatedIncident {
    /// From 1, within its pairing.
    pub game: u64,
    pub seed: u64,
    /// By seat.
    pub decks: [String; 2],
    pub profiles: [String; 2],
    /// `None` for an unfinished game.
    pub error: Option<String>,
    #[serde(flatten)]
    pub blame: Blame,
    /// What plays it again, for a caller that knows to fill in.
    pub command: Option<String>,
    /// The places in the plan of each seat's deck and player.
    #[serde(skip)]
    pub places: [(usize, usize); 2],
    #[serde(skip)]
    pairing: usize,
}

impl Pairing {
    pub(super) fn between(sides: [usize; 2]) -> Pairing {
        Pairing { sides, ..Pairing::default() }
    }

    /// The games that its score counts: a pair is left out whole if either game has no result.
    pub fn scored_games(&self) -> u64 {
        2 * self.pairs.count()
    }

    /// Both players' turns in a game that was won or drawn.
    pub fn mean_turns(&self) -> f64 {
        self.turns as f64 / (self.wins + self.draws + self.losses).max(1) as f64
    }
}

impl Standings {
    pub(super) fn new(identity: Identity, goal: Goal, shard: Shard) -> Standings {
        let pairings = identity.pairings().into_iter().map(Pairing::between).collect();
        let thinking = vec![Thinking::default(); identity.players.len()];
        Standings {
            identity,
            goal,
            shard,
            pairings,
            thinking,
            digest: 0,
            curtailed: CurtailedGames::default(),
            incidents: Vec::new(),
        }
    }

    /// The games that have been counted.
    pub fn games(&self) -> u64 {
        self.pairings.iter().map(|pairing| pairing.games).sum()
    }

    /// The games that there will be, unless a sequential test ends sooner.
    pub fn planned_games(&self) -> u64 {
        let all = 2 * self.shard.share_of(self.goal.rounds());
        let planned =
            |pairing: &Pairing| if pairing.verdict == SprtVerdict::Undecided { all } else { pairing.games };
        self.pairings.iter().map(planned).fold(0, u64::saturating_add)
    }

    pub fn is_complete(&self) -> bool {
        self.games() == self.planned_games()
    }

    /// The sequential test in force. A shard has none, since the test reads every round in order.
    pub fn sprt(&self) -> Option<Sprt> {
        self.goal.sprt.filter(|_| self.shard == Shard::WHOLE)
    }

    /// The names of a pairing's sides.
    pub fn names(&self, pairing: &Pairing) -> [&str; 2] {
        let Identity { format, players, decks, .. } = &self.identity;
        let named = if *format == Format::Gauntlet { decks } else { players };
        pairing.sides.map(|side| named[side].name.as_str())
    }

    /// All pairings as one.
    pub fn total(&self) -> Pairing {
        Standings::sum(&self.pairings)
    }

    /// A gauntlet deck's result against the other decks. Its mirror counts only if there is no other.
    pub fn field(&self) -> Pairing {
        let decks = &self.identity.decks;
        let is_other = |pairing: &&Pairing| !decks[pairing.sides[1]].is_same(&decks[0]);
        let others: Vec<_> = self.pairings.iter().filter(is_other).collect();
        if others.is_empty() { self.total() } else { Standings::sum(others) }
    }

    fn sum<'a>(pairings: impl IntoIterator<Item = &'a Pairing>) -> Pairing {
        let mut total = Pairing::default();
        for pairing in pairings {
            total.games += pairing.games;
            total.wins += pairing.wins;
            total.draws += pairing.draws;
            total.losses += pairing.losses;
            total.unfinished += pairing.unfinished;
            total.errors += pairing.errors;
            total.turns += pairing.turns;
            total.pairs.0.iter_mut().zip(pairing.pairs.0).for_each(|(sum, count)| *sum += count);
        }
        total
    }

    /// The round that a pairing counts next, unless it has played enough.
    pub(super) fn awaited(&self, pairing: usize) -> Option<u64> {
        let pairing = &self.pairings[pairing];
        let round = self.shard.first_round() + pairing.games / 2 * self.shard.count;
        (pairing.verdict == SprtVerdict::Undecided && round < self.goal.rounds()).then_some(round)
    }

    /// Whether a round of this shard is still to be played.
    pub(super) fn wants(&self, pairing: usize, round: u64) -> bool {
        self.awaited(pairing).is_some_and(|next| (next..self.goal.rounds()).contains(&round))
            && !self.pairings[pairing].waiting.contains_key(&round)
    }

    /// Takes a round of this shard. One that it has already, or that is past the goal, changes nothing.
    pub(super) fn add(&mut self, round: Round) {
        let place = round.pairing;
        if self.wants(place, round.round) {
            self.pairings[place].waiting.insert(round.round, round);
        }
        while let Some(next) = self.awaited(place).and_then(|next| self.pairings[place].waiting.remove(&next))
        {
            self.count(next);
            if let Some(sprt) = self.sprt() {
                self.pairings[place].verdict = sprt.verdict(&self.pairings[place].pairs);
            }
        }
    }

    /// Counts the rounds that come after a gap. Nothing may be added afterwards.
    pub(super) fn skip_gaps(&mut self) {
        let open = self.pairings.iter_mut().filter(|pairing| pairing.verdict == SprtVerdict::Undecided);
        let waiting: Vec<_> =
            open.flat_map(|pairing| std::mem::take(&mut pairing.waiting).into_values()).collect();
        waiting.into_iter().for_each(|round| self.count(round));
    }

    fn count(&mut self, round: Round) {
        let pairing = &mut self.pairings[round.pairing];
        let deal = self.identity.deal(pairing.sides, round.round);
        deal.players.iter().zip(round.thinking).for_each(|(player, spent)| self.thinking[*player].add(spent));
        let mut half_points = Some(0);
        for (game, played) in round.games.into_iter().enumerate() {
            let (counter, earned) = match played.result {
                Ending::Win => (&mut pairing.wins, Some(2)),
                Ending::Draw => (&mut pairing.draws, Some(1)),
                Ending::Loss => (&mut pairing.losses, Some(0)),
                Ending::Unfinished => (&mut pairing.unfinished, None),
                Ending::Error(_) => (&mut pairing.errors, None),
            };
            *counter += 1;
            pairing.games += 1;
            self.curtailed.count(played.curtailed);
            self.digest = self.digest.wrapping_add(played.digest);
            half_points = half_points.zip(earned).map(|(sum, earned)| sum + earned);
            if earned.is_some() {
                pairing.turns += u64::from(played.turns);
                continue;
            }
            let places = [0, 1].map(|seat| (deal.decks[seat], deal.players[seat ^ deal.seat(game)]));
            self.incidents.push(SeatedIncident {
                game: 2 * round.round + game as u64 + 1,
                seed: deal.seeds[game],
                decks: deal.decks.map(|deck| self.identity.decks[deck].name.clone()),
                profiles: places.map(|(_, player)| self.identity.players[player].name.clone()),
                blame: played.blame,
                command: None,
                places,
                error: if let Ending::Error(error) = played.result { Some(error) } else { None },
                pairing: round.pairing,
            });
            self.incidents
                .sort_by_key(|incident| (incident.error.is_none(), incident.game, incident.pairing));
            self.incidents.truncate(MAX_INCIDENTS);
        }
        if let Some(half_points) = half_points {
            pairing.pairs.0[half_points] += 1;
        }
    }
}
