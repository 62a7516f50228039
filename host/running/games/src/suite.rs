//! Files of positions with known answers, in EPD.

use super::{Board, GameError, Perft, Start, solve};
use hotcast_loader::PluginError;
use hotcast_matches::workers::{Stop, in_order, is_stopped};
use hotcast_players::{Agent, MAGIC, Profile, SearchControl};
use hotcast_plugin_api::{Budget, Move};
use hotcast_registry::Registry;
use hotcast_text::Diagnostic;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

/// The operations that EPD defines, but for the numbered ones. The first on a line ends its position.
const OPCODES: [&str; 21] = [
    "acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "nic", "noop", "pm", "pv",
    "rc", "resign", "sm", "tcgs", "tcri", "tcsi",
];

pub struct Suite<'a> {
    registry: &'a Registry,
    game: &'a str,
    path: &'a Path,
    records: Vec<Record>,
}

/// One line: a position, and operations that are each an opcode with its operands.
struct Record {
    line: u32,
    position: String,
    operations: Vec<Vec<String>>,
}

/// What is wrong with one line.
#[derive(Debug, thiserror::Error)]
enum BadRecord {
    #[error("a quotation mark isn't closed")]
    OpenQuote,
    #[error("it has no `bm` or `am`")]
    NoAnswer,
    #[error("it has no count such as `;D1 20`")]
    NoCount,
    #[error("`{opcode}` needs one whole number")]
    BadCount { opcode: String },
    #[error("`{operation}`: {why}")]
    BadMove { operation: String, why: String },
    #[error(transparent)]
    Position(#[from] PluginError),
}

/// How one question of a suite was answered.
#[derive(serde::Serialize)]
pub struct SuiteResult {
    pub line: u32,
    pub name: String,
    pub ok: bool,
    pub expected: String,
    pub found: String,
    pub nodes: u64,
}

impl<'a> Suite<'a> {
    pub fn read(path: &'a Path, registry: &'a Registry, game: &'a str) -> Result<Suite<'a>, Diagnostic> {
        let fault = |line, message: String| Diagnostic::error(path, line, message);
        registry.require_game(game).map_err(|unknown| fault(0, unknown.to_string()))?;
        if game == MAGIC {
            return Err(fault(0, "Magic's suites are case files, which `hotcast test` runs".to_owned()));
        }
        let (text, mut records) = (hotcast_text::read_file(path)?, Vec::new());
        for (line, written) in (1..).zip(text.lines().map(str::trim)) {
            if !written.is_empty() && !written.starts_with(['#', '%']) {
                let record = Record::read(line, written).and_then(|record| {
                    registry.start_game(game, Some(&record.position))?;
                    Ok(record)
                });
                records.push(record.map_err(|why| fault(line, why.to_string()).quoting(written, 0))?);
            }
        }
        if records.is_empty() {
            return Err(fault(0, "there is no position in this file".to_owned()));
        }
        Ok(Suite { registry, game, path, records })
    }

    /// Checks each count up to `max_depth`, written like `D3 8902`.
    pub fn count(&self, max_depth: u32, threads: usize) -> Result<Vec<SuiteResult>, Diagnostic> {
        let questions = self.each(|record| record.counts())?;
        let asked: Vec<(&Record, (u32, u64))> = (self.records.iter().zip(questions))
            .flat_map(|(record, counts)| counts.into_iter().map(move |count| (record, count)))
            .filter(|(_, (depth, _))| *depth <= max_depth)
            .collect();
        if asked.is_empty() {
            return Err(Diagnostic::error(self.path, 0, format!("no count is of depth {max_depth} or less")));
        }
        let check = |index: usize| {
            let (record, (depth, expected)) = asked[index];
            let start = Start::new(self.registry, self.game, Some(&record.position));
            let counted = start.and_then(|start| Perft::count(&start, depth, 1));
            let nodes = counted.map_err(|why| self.fault(record, why))?.total.paths;
            let (name, ok) = (format!("{}, depth {depth}", record.name()), nodes == expected);
            Ok(SuiteResult {
                line: record.line,
                name,
                ok,
                expected: expected.to_string(),
                found: nodes.to_string(),
                nodes,
            })
        };
        in_order(asked.len(), threads, check).into_iter().collect()
    }

    /// Asks for a move in each position. It must be one of the `bm`, and none of the `am`.
    pub fn solve(
        &self,
        profile: &Arc<Profile>,
        budget: Budget,
        seed: u64,
        threads: usize,
        stop: Stop,
    ) -> Result<Vec<SuiteResult>, Diagnostic> {
        let answers = self.each(|record| match [self.moves(record, "bm")?, self.moves(record, "am")?] {
            [best, avoided] if best.is_empty() && avoided.is_empty() => Err(BadRecord::NoAnswer),
            answers => Ok(answers),
        })?;
        let ask = |record: &Record, [best, avoided]: &[Vec<Move>; 2]| {
            let start = || self.registry.start_game(self.game, Some(&record.position));
            let mut agent = Agent::new(profile.clone())?;
            agent.new_game(seed);
            let control = SearchControl { budget, stop, ..SearchControl::default() };
            let solution = solve(&Board::Other(start()?), &mut agent, &control)?;
            let found = start()?
                .play_written(&solution.line[0])
                .map_err(|error| GameError::Broke(error.to_string()))?;
            let answers = record.operations.iter().filter(|words| matches!(&*words[0], "bm" | "am"));
            Ok::<_, GameError>(SuiteResult {
                line: record.line,
                name: record.name(),
                ok: (best.is_empty() || best.contains(&solution.mv)) && !avoided.contains(&solution.mv),
                expected: answers.map(|words| words.join(" ")).collect::<Vec<_>>().join("; "),
                found: found.text.into_string(),
                nodes: solution.report.nodes,
            })
        };
        let verdict = |index: usize| {
            ask(&self.records[index], &answers[index]).map_err(|why| self.fault(&self.records[index], why))
        };
        // The flag cuts a search short, so an answer that saw it doesn't count.
        let unless_stopped =
            |index| (!is_stopped(stop)).then(|| verdict(index)).filter(|_| !is_stopped(stop));
        in_order(self.records.len(), threads, unless_stopped).into_iter().flatten().collect()
    }

    fn moves(&self, record: &Record, opcode: &str) -> Result<Vec<Move>, BadRecord> {
        let mut position = self.registry.start_game(self.game, Some(&record.position))?;
        let read = |text: &String| {
            let played = position.play_written(text.trim_end_matches(['!', '?', ',']));
            position.undo();
            played.map(|written| written.mv).map_err(|why| BadRecord::BadMove {
                operation: format!("{opcode} {text}"),
                why: why.to_string(),
            })
        };
        record.operands(opcode).map(read).collect()
    }

    /// Reads something of every record, so that a fault is found before any long work.
    fn each<T>(&self, read: impl Fn(&Record) -> Result<T, BadRecord>) -> Result<Vec<T>, Diagnostic> {
        self.records.iter().map(|record| read(record).map_err(|why| self.fault(record, why))).collect()
    }

    fn fault(&self, record: &Record, why: impl Display) -> Diagnostic {
        Diagnostic::error(self.path, record.line, why.to_string())
    }
}

impl Record {
    fn read(line: u32, written: &str) -> Result<Record, BadRecord> {
        let pieces: Vec<&str> = written.split('"').collect();
        if pieces.len().is_multiple_of(2) {
            return Err(BadRecord::OpenQuote);
        }
        let mut operations = vec![Vec::new()];
        for (index, piece) in pieces.into_iter().enumerate() {
            let is_quoted = index % 2 == 1;
            for (number, part) in piece.split(|c| c == ';' && !is_quoted).enumerate() {
                let mut words = if number == 0 { operations.pop().unwrap_or_default() } else { Vec::new() };
                words.extend(part.split(|c: char| c.is_whitespace() && !is_quoted).map(str::to_owned));
                words.retain(|word| !word.is_empty());
                operations.push(words);
            }
        }
        // A position may have a word such as `c6`, so a numbered opcode is known by its quoted operand.
        let first = &mut operations[0];
        let unquoted = written.split(['"', ';']).next().unwrap_or_default().split_whitespace().count();
        let before_quote = unquoted.saturating_sub((first.len() > unquoted).into());
        let is_opcode = |word: &String| OPCODES.contains(&word.as_str()) || count_depth(word).is_some();
        let end = first.iter().position(is_opcode).unwrap_or(first.len()).min(before_quote);
        let position = first.drain(..end).collect::<Vec<_>>().join(" ");
        operations.retain(|words| !words.is_empty());
        Ok(Record { line, position, operations })
    }

    fn operands(&self, opcode: &str) -> impl Iterator<Item = &String> {
        self.operations.iter().filter(move |words| words[0] == opcode).flat_map(|words| &words[1..])
    }

    fn name(&self) -> String {
        self.operands("id").next().unwrap_or(&self.position).clone()
    }

    /// Each depth with its number of paths.
    fn counts(&self) -> Result<Vec<(u32, u64)>, BadRecord> {
        let read = |words: &Vec<String>| {
            let depth = count_depth(&words[0])?;
            let count = words.get(1).and_then(|count| count.parse().ok()).filter(|_| words.len() == 2);
            Some(
                count
                    .map(|count| (depth, count))
                    .ok_or_else(|| BadRecord::BadCount { opcode: words[0].clone() }),
            )
        };
        let counts: Vec<_> = self.operations.iter().filter_map(read).collect::<Result<_, _>>()?;
        if counts.is_empty() { Err(BadRecord::NoCount) } else { Ok(counts) }
    }
}

fn count_depth(opcode: &str) -> Option<u32> {
    opcode.strip_prefix('D')?.parse().ok()
}
