//! Putting the results files of shards together.

use super::results_file::{Entry, Header, Reader, line_of, lock, unwritable};
use super::round::Round;
use super::{Goal, Shard, Standings};
use hotcast_storage::{claim_output, write_atomically};
use hotcast_text::Diagnostic;
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

const MOST_NAMED: usize = 10;

#[derive(Clone, Copy, Default)]
pub struct MergeOptions<'a> {
    /// Counts what there is, though shards are missing or haven't finished.
    pub partial: bool,
    /// Where to write all the rounds as the file of an unsharded run, which can be resumed.
    pub out: Option<&'a Path>,
    /// Lets `out` replace a file.
    pub force: bool,
}

/// The standings that one process would have reached. The first file stands for the run.
pub fn merge(first: &Path, others: &[PathBuf], options: MergeOptions) -> Result<Standings, Diagnostic> {
    let (header, goal) = read(first, drop)?;
    let mut shards = BTreeMap::from([(header.shard.number, first)]);
    for path in others {
        let (other, other_goal) = read(path, drop)?;
        let misfit = |why: String| {
            Diagnostic::error(path, 0, format!("it doesn't go with {}: {why}", first.display()))
        };
        if let Some(why) = other.run.difference(&header.run) {
            return Err(misfit(why));
        }
        if other.shard.count != header.shard.count {
            return Err(misfit(format!(
                "shards {} and {} come from different splits",
                other.shard, header.shard
            )));
        }
        if (other_goal.rounds(), other_goal.sprt) != (goal.rounds(), goal.sprt) {
            return Err(misfit("they were run with different `--games` or sequential tests".to_owned()));
        }
        if let Some(twin) = shards.insert(other.shard.number, path) {
            return Err(Diagnostic::error(
                path,
                0,
                format!("it and {} are both shard {}", twin.display(), other.shard),
            ));
        }
    }
    let count = header.shard.count;
    let missing: Vec<_> = (1..=count).filter(|number| !shards.contains_key(number)).collect();
    if !(missing.is_empty() || options.partial) {
        let named = missing.iter().take(MOST_NAMED).map(|&number| Shard { number, count }.to_string());
        let named: Vec<_> = named.chain((missing.len() > MOST_NAMED).then(|| "...".to_owned())).collect();
        return Err(incomplete(
            first,
            format!("the run's other shards aren't all here: {} missing", named.join(", ")),
        ));
    }

    let mut standings = Standings::new(header.run, goal, Shard::WHOLE);
    for path in shards.values() {
        read(path, |round| standings.add(round))?;
    }
    let gap = (0..standings.pairings.len()).filter_map(|pairing| standings.awaited(pairing)).min();
    if let Some(round) = gap.filter(|_| !options.partial) {
        let why = format!(
            "it hasn't finished: game {} is missing. The command that wrote it resumes",
            2 * round + 1
        );
        return Err(incomplete(shards[&(round % count + 1)], why));
    }
    standings.skip_gaps();
    options.out.map(|out| write(out, options.force, &standings, &shards)).transpose()?;
    Ok(standings)
}

fn incomplete(path: &Path, why: String) -> Diagnostic {
    Diagnostic::error(path, 0, format!("{why}; `--partial` counts what there is"))
}

fn read(path: &Path, take: impl FnMut(Round)) -> Result<(Header, Goal), Diagnostic> {
    let file =
        File::open(path).map_err(|error| Diagnostic::error(path, 0, format!("can't read it: {error}")))?;
    let mut reader = Reader::new(path, &file);
    let header = reader.header()?;
    let goal = reader.rounds(&header, take)?;
    Ok((header, goal.ok_or_else(|| Diagnostic::error(path, 0, "it ends before its first game"))?))
}

fn write(
    out: &Path,
    force: bool,
    standings: &Standings,
    shards: &BTreeMap<u64, &Path>,
) -> Result<(), Diagnostic> {
    claim_output(out, force, |_| false).map_err(|refusal| Diagnostic::error(out, 0, refusal.to_string()))?;
    let is_new = !out.exists();
    let _claim = lock(out)?;
    let written = write_atomically(out, |file| {
        file.write_all(&line_of(&Header::new(standings.identity.clone(), Shard::WHOLE))?)?;
        let mut written = file.write_all(&line_of(&<Entry>::Goal(standings.goal))?);
        for path in shards.values() {
            let copy = |round| {
                if written.is_ok() {
                    written = line_of(&Entry::Pair(round)).and_then(|line| file.write_all(&line));
                }
            };
            read(path, copy).map_err(|fault| std::io::Error::other(fault.to_string()))?;
        }
        written
    });
    if written.is_err() && is_new {
        // Only the empty file that held the lock is there, which would look like a result.
        let _ = std::fs::remove_file(out);
    }
    written.map_err(|error| unwritable(out, error))
}
