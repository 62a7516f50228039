//! Running a plan's cases in a worker, so that a plugin that crashes fails one case.

use crate::report::{CaseResult, Failure, Mismatch, Verdict};
use crate::suite::Plan;
use hotcast_workers::{Crash, each_apart, note_progress, note_trail};
use std::ops::Range;

/// A job is a run of cases, since a file is read once for each. `runs` are in order, and so are the results.
pub(crate) fn run(plan: &Plan, mut runs: Vec<Range<usize>>) -> Vec<CaseResult> {
    let mut results = Vec::new();
    runs.retain(|run| !run.is_empty());
    while !runs.is_empty() {
        let outcomes = each_apart(runs.len(), 1, None, |job| {
            let mut own = Vec::new();
            let mut starting = |index: usize| {
                note_progress();
                note_trail(&index.to_string());
            };
            plan.run(runs[job].clone(), &mut starting, &mut |result| own.push(result));
            own
        });
        for (run, outcome) in std::mem::take(&mut runs).into_iter().zip(outcomes) {
            match outcome {
                Ok(own) => results.extend(run.zip(own)),
                Err(crash) => {
                    let noted = crash.trail.last().and_then(|index| index.parse().ok());
                    let culprit = noted.filter(|index| run.contains(index)).unwrap_or(run.start);
                    results.push((culprit, plan.cases()[culprit].result(crashed(crash))));
                    let others = [run.start..culprit, culprit + 1..run.end];
                    runs.extend(others.into_iter().filter(|run| !run.is_empty()));
                }
            }
        }
    }
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn crashed(crash: Crash) -> Verdict {
    let mismatches = vec![Mismatch::new("the case to run", crash.to_string())];
    Verdict::Failed(Failure { mismatches, backtrace: Some(crash.backtrace), ..Failure::default() })
}
