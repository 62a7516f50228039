//! Sharing a contest's games out among workers.

use super::results_file::{Header, ResultsFile};
use super::round::{Fixture, Played, Referee, Round};
use super::{Contest, Entrant, Goal, Shard, Sprt, Standings, Thinking};
use crate::workers::{self, Stop};
use hotcast_text::Diagnostic;
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// How much of a contest to play, and how.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// For each pairing. An odd number is rounded up.
    pub games: u64,
    /// Stops a pairing sooner, once it has a verdict.
    pub sprt: Option<Sprt>,
    pub threads: usize,
    pub shard: Shard,
    /// A file that takes each round as it ends. The rounds that it already has aren't played again.
    pub out: Option<&'a Path>,
    /// Lets `out` replace a file that isn't this run's.
    pub force: bool,
    /// Set from any thread to have the standings so far, now.
    pub stop: Stop<'a>,
    /// Called at the start and after each round, on any thread. Other threads wait for it.
    pub progress: Option<&'a (dyn Fn(&Standings) + Sync)>,
}

impl Options<'_> {
    /// So many games for each pairing, on every core.
    pub fn games(games: u64) -> Self {
        let threads = workers::one_for_each_core();
        Options {
            games,
            sprt: None,
            threads,
            shard: Shard::WHOLE,
            out: None,
            force: false,
            stop: None,
            progress: None,
        }
    }
}

/// What the threads share.
struct Schedule {
    standings: Standings,
    results_file: Option<ResultsFile>,
    /// The round and pairing to consider next.
    cursor: (u64, usize),
    /// The second game of the round that was last begun.
    second: Option<Fixture>,
    /// The games whose round waits for its other one.
    halves: HashMap<(usize, u64), (Played, [Thinking; 2])>,
    failure: Option<Diagnostic>,
}

impl Contest<'_> {
    /// Fails only if the options are out of range or the results file can't be used.
    pub fn play(&self, options: &Options) -> Result<Standings, Diagnostic> {
        let goal = Goal { games: options.games, sprt: options.sprt };
        goal.check().map_err(|why| Diagnostic::error(Path::new("arena"), 0, why.to_string()))?;
        let mut standings = Standings::new(self.identity.clone(), goal, options.shard);
        let results_file =
            options.out.map(|path| self.resume(path, options.force, &mut standings)).transpose()?;
        options.progress.inspect(|progress| progress(&standings));

        let games = standings.planned_games() - standings.games();
        let schedule = Mutex::new(Schedule {
            standings,
            results_file,
            cursor: (options.shard.first_round(), 0),
            second: None,
            halves: HashMap::new(),
            failure: None,
        });
        let lock = || schedule.lock().unwrap_or_else(PoisonError::into_inner);
        let begin = || {
            let mut referee = Referee::new(self, options.stop);
            move |fixture: &Fixture| referee.play(*fixture)
        };
        let threads = games.min(options.threads as u64) as usize;
        workers::share_out(
            threads,
            options.stop,
            || lock().next_game(),
            begin,
            |fixture, outcome| {
                let mut schedule = lock();
                if let Some(round) = schedule.pair_up(fixture, self.score(fixture, outcome)) {
                    schedule.record(round);
                    options.progress.inspect(|progress| progress(&schedule.standings));
                }
            },
        );
        let Schedule { standings, results_file, failure, .. } =
            schedule.into_inner().unwrap_or_else(PoisonError::into_inner);
        failure
            .map_or_else(|| results_file.map_or(Ok(()), |mut results_file| results_file.sync()), Err)
            .map(|()| standings)
    }

    fn resume(&self, path: &Path, force: bool, standings: &mut Standings) -> Result<ResultsFile, Diagnostic> {
        let (header, goal) = (Header::new(self.identity.clone(), standings.shard), standings.goal);
        let mut first = None;
        let mut results_file = ResultsFile::open(path, &header, force, |round| {
            first.get_or_insert_with(|| round.clone());
            standings.add(round);
        })?;
        if first.is_some_and(|stored| !standings.is_complete() && self.has_changed_since(&stored, standings))
        {
            return Err(Diagnostic::error(
                path,
                0,
                "its first games now go differently, so a plugin or the engine has changed; \
                 give another file, or delete it",
            ));
        }
        results_file.aim_at(goal).map(|()| results_file)
    }

    /// No hash covers the players' code, but its games show a change. That needs players who repeat
    /// themselves, which those that think by the clock or race their threads don't.
    fn has_changed_since(&self, stored: &Round, standings: &Standings) -> bool {
        let sides = standings.pairings[stored.pairing].sides;
        let digest = |game| {
            let fixture = Fixture { pairing: stored.pairing, sides, round: stored.round, game };
            self.score(fixture, workers::apart(|| Referee::new(self, None).play(fixture))).0.digest
        };
        let replay = || [0, 1].map(digest);
        if self.plan.players.iter().any(Entrant::thinks_by_the_clock) {
            return false;
        }
        let now = replay();
        now != stored.games.each_ref().map(|game| game.digest) && now == replay()
    }
}

impl Schedule {
    fn next_game(&mut self) -> Option<Fixture> {
        self.second.take().or_else(|| {
            let (pairing, sides, round) = self.claim()?;
            self.second = Some(Fixture { pairing, sides, round, game: 1 });
            Some(Fixture { pairing, sides, round, game: 0 })
        })
    }

    /// The game's round, if the other game of it is in.
    fn pair_up(
        &mut self,
        fixture: Fixture,
        (played, mut thinking): (Played, [Thinking; 2]),
    ) -> Option<Round> {
        let Fixture { pairing, round, game, .. } = fixture;
        let Some((other, more)) = self.halves.remove(&(pairing, round)) else {
            self.halves.insert((pairing, round), (played, thinking));
            return None;
        };
        thinking.iter_mut().zip(more).for_each(|(spent, more)| spent.add(more));
        let games = if game == 0 { [played, other] } else { [other, played] };
        Some(Round { pairing, round, games, thinking })
    }

    /// A pairing, its sides, and a round of it that nobody has played or started.
    fn claim(&mut self) -> Option<(usize, [usize; 2], u64)> {
        let standings = &self.standings;
        while self.failure.is_none() && self.cursor.0 < standings.goal.rounds() {
            let (round, pairing) = self.cursor;
            if pairing == standings.pairings.len() {
                let earliest = (0..pairing).filter_map(|pairing| standings.awaited(pairing)).min()?;
                self.cursor = (earliest.max(round + standings.shard.count), 0);
                continue;
            }
            self.cursor.1 += 1;
            if standings.wants(pairing, round) {
                return Some((pairing, standings.pairings[pairing].sides, round));
            }
        }
        None
    }

    fn record(&mut self, round: Round) {
        // After a failed write the file may end in half a line, which must stay its last.
        if let (Some(results_file), None) = (&mut self.results_file, &self.failure) {
            self.failure = results_file.append(&round).err();
        }
        self.standings.add(round);
    }
}
