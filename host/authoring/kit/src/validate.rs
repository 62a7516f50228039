//! Validating a plugin from outside, so that its crash or hang is a finding like any other.

use crate::finding::{Finding, Flaw, Stage};
use crate::progress::Progress;
use hotcast_cases::{Junit, Tested};
use hotcast_registry::build_plugin;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// The loader gives a library this long to hang in, and then reports it itself.
const LOADING_TIME: Duration = Duration::from_secs(30);

pub struct Validation {
    /// The plugin's name, or its path if it didn't load.
    pub name: String,
    pub findings: Vec<Finding>,
    /// What came of each suite that ran to its end.
    pub suites: Vec<Tested>,
}

/// Builds the plugin at `path` if it has Rust source, then runs `child`, a program that calls
/// [`examine`](crate::examine) on it. Its suite must cover the `least` percentage of it.
pub fn validate(path: &Path, child: Command, patience: Duration, least: Option<f64>) -> Validation {
    let mut validation =
        Validation { name: path.display().to_string(), findings: Vec::new(), suites: Vec::new() };
    if path.join("Cargo.toml").is_file() {
        let built = build_plugin(path).map(|library| library.display().to_string());
        validation.findings.push(Finding::new(Stage::Build, built.map_err(Flaw::Files)));
    }
    if validation.is_ok() {
        let lost = follow(child, patience, &mut validation).err();
        validation.findings.extend(lost.map(|error| Finding::new(Stage::Load, Err(Flaw::NotRun(error)))));
    }
    for coverage in validation.suites.iter().flat_map(|suite| &suite.coverage).filter(|_| least.is_some()) {
        let gaps: String = coverage.gaps.iter().map(|gap| format!("\nnot exercised: {gap}")).collect();
        let verdict = match coverage.shortfall(least) {
            Some(shortfall) => Err(Flaw::Uncovered(shortfall + &gaps)),
            None => Ok(coverage.to_string()),
        };
        validation.findings.push(Finding::new(Stage::Coverage, verdict));
    }
    validation
}

impl Validation {
    pub fn is_ok(&self) -> bool {
        self.findings.iter().all(|finding| finding.ok)
    }

    /// A test for each stage and each case, and the coverage.
    pub fn junit(&self) -> Junit {
        let mut junit = Junit::default();
        let check =
            |finding: &Finding| (finding.stage.to_string(), (!finding.ok).then(|| finding.message.clone()));
        junit.add_checks(&format!("plugin {}", self.name), self.findings.iter().map(check));
        for suite in &self.suites {
            junit.add_cases(&suite.results);
            suite.coverage.iter().for_each(|coverage| junit.add_coverage(coverage, None));
        }
        junit
    }
}

fn follow(mut command: Command, patience: Duration, validation: &mut Validation) -> io::Result<()> {
    let Validation { name, findings, suites } = validation;
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
    let output = child.stdout.take().map(BufReader::new);
    let (sender, messages) = mpsc::channel::<Progress>();
    std::thread::spawn(move || {
        let lines = output.into_iter().flat_map(|output| output.split(b'\n')).map_while(Result::ok);
        let mut messages = lines.filter_map(|line| Progress::read(&line));
        messages.try_for_each(|message| sender.send(message))
    });
    let (mut doing, mut limit) = ((Stage::Load, "while loading".to_owned()), patience + LOADING_TIME);
    let silence = loop {
        match messages.recv_timeout(limit) {
            Ok(Progress::Named(named)) => *name = named,
            Ok(Progress::Doing { stage, what }) => (doing, limit) = ((stage, what), patience),
            Ok(Progress::Found(finding)) => findings.push(finding),
            Ok(Progress::Tested(tested)) => suites.push(*tested),
            Ok(Progress::Done) => break None,
            Err(silence) => break Some(silence),
        }
    };
    // A child that has already crashed keeps its own status.
    let _ = child.kill();
    let status = child.wait()?;
    let ((stage, doing), plugin) = (doing, name.clone());
    findings.extend(silence.map(|silence| {
        let flaw = match silence {
            RecvTimeoutError::Timeout => Flaw::Hung { plugin, doing, limit },
            RecvTimeoutError::Disconnected => Flaw::Crashed { plugin, doing, status },
        };
        Finding::new(stage, Err(flaw))
    }));
    Ok(())
}
