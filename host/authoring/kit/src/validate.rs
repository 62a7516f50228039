//! Validating a plugin from outside, so that its crash or hang is a finding like any other.

use crate::finding::{Finding, Flaw, Stage};
use crate::progress::Progress;
use hotcast_registry::build_plugin;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// The loader gives a library this long to hang in, and then reports it itself.
const LOADING_TIME: Duration = Duration::from_secs(30);

/// Builds the plugin at `path` if it has Rust source, then runs `child`, a program that calls
/// [`examine`](crate::examine) on it. Returns the plugin's name and the findings.
pub fn validate(path: &Path, child: Command, patience: Duration) -> (String, Vec<Finding>) {
    let mut name = path.display().to_string();
    let mut findings = Vec::new();
    if path.join("Cargo.toml").is_file() {
        let built = build_plugin(path).map(|library| library.display().to_string());
        findings.push(Finding::new(Stage::Build, built.map_err(Flaw::Files)));
    }
    if findings.iter().all(|finding| finding.ok) {
        let lost = follow(child, patience, &mut name, &mut findings).err();
        findings.extend(lost.map(|error| Finding::new(Stage::Load, Err(Flaw::NotRun(error)))));
    }
    (name, findings)
}

fn follow(
    mut command: Command,
    patience: Duration,
    name: &mut String,
    findings: &mut Vec<Finding>,
) -> io::Result<()> {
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
