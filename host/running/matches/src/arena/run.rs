//! Sharing a contest's rounds out among threads.

use super::journal::{Header, Journal, refusal};
use super::round::{Referee, Round};
use super::{Contest, Entrant, Goal, Shard, Sprt, Standings};
use hotcast_players::STACK_BYTES;
use hotcast_text::Diagnostic;
use std::path::Path;
use std::sync::atomic::AtomicBool;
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
    /// Set from any thread to have the standings so far, now.
    pub stop: Option<&'a AtomicBool>,
    /// Called at the start and after each round, on any thread. Other threads wait for it.
    pub progress: Option<&'a (dyn Fn(&Standings) + Sync)>,
}

impl Options<'_> {
    /// So many games for each pairing, on every core.
    pub fn games(games: u64) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Options { games, sprt: None, threads, shard: Shard::WHOLE, out: None, stop: None, progress: None }
    }
}

/// What the threads share.
struct Desk {
    standings: Standings,
    journal: Option<Journal>,
    /// The round and pairing to consider next.
    cursor: (u64, usize),
    failure: Option<Diagnostic>,
}

impl Contest<'_> {
    /// Fails only if the options are out of range or the results file can't be used.
    pub fn play(&self, options: &Options) -> Result<Standings, Diagnostic> {
        let goal = Goal { games: options.games, sprt: options.sprt };
        goal.check().map_err(|why| Diagnostic::error(Path::new("arena"), 0, why))?;
        let mut standings = Standings::new(self.identity.clone(), goal, options.shard);
        let journal = options.out.map(|path| self.resume(path, &mut standings)).transpose()?;
        options.progress.inspect(|progress| progress(&standings));

        let desk =
            Mutex::new(Desk { standings, journal, cursor: (options.shard.first_round(), 0), failure: None });
        let lock = || desk.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || {
            let mut referee = Referee::new(self, options.stop);
            let claim = || lock().claim();
            while let Some(round) =
                claim().and_then(|(pairing, sides, round)| referee.play(pairing, sides, round))
            {
                let mut desk = lock();
                desk.record(round);
                options.progress.inspect(|progress| progress(&desk.standings));
            }
        };
        std::thread::scope(|scope| {
            // If the system has no more threads to give, the ones that it gave play the games.
            let spawn =
                |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
            if (0..options.threads).map_while(spawn).count() == 0 {
                work();
            }
        });
        let Desk { standings, journal, failure, .. } =
            desk.into_inner().unwrap_or_else(PoisonError::into_inner);
        failure.map_or_else(|| journal.map_or(Ok(()), |mut journal| journal.sync()), Err).map(|()| standings)
    }

    fn resume(&self, path: &Path, standings: &mut Standings) -> Result<Journal, Diagnostic> {
        let (header, goal) = (Header::new(self.identity.clone(), standings.shard), standings.goal);
        let mut first = None;
        let mut journal = Journal::open(path, &header, |round| {
            first.get_or_insert_with(|| round.clone());
            standings.add(round);
        })?;
        if first.is_some_and(|stored| !standings.is_complete() && self.has_changed_since(&stored, standings))
        {
            return Err(refusal(
                path,
                "its first games now go differently, so a plugin or the engine has changed",
            ));
        }
        journal.aim_at(goal).map(|()| journal)
    }

    /// No hash covers the players' code, but its games show a change. That needs players who repeat
    /// themselves, which those that think by the clock or race their threads don't.
    fn has_changed_since(&self, stored: &Round, standings: &Standings) -> bool {
        let sides = standings.pairings[stored.pairing].sides;
        let digests = |round: &Round| round.games.each_ref().map(|game| game.digest);
        let replay =
            || Referee::new(self, None).play(stored.pairing, sides, stored.round).as_ref().map(digests);
        if self.plan.players.iter().any(Entrant::thinks_by_the_clock) {
            return false;
        }
        let now = replay();
        now != Some(digests(stored)) && now == replay()
    }
}

impl Desk {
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
        if let (Some(journal), None) = (&mut self.journal, &self.failure) {
            self.failure = journal.append(&round).err();
        }
        self.standings.add(round);
    }
}
