//! Validating a plugin from outside, so that its crash or hang is a finding like any other.

use hotcast_registry::build_plugin;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Starts each line that the child says, since the plugin may print too.
const MARK: &str = "@hotcast-check ";
/// The loader gives a library this long to hang in, and then reports it itself.
const LOADING_TIME: Duration = Duration::from_secs(30);

/// The result of one stage: `build`, `load`, `cards`, `suite` or `soak`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub stage: String,
    pub ok: bool,
    pub message: String,
}

/// What the child tells its parent.
#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Named(String),
    /// What it is about to do, which is to blame if it says nothing more.
    Doing {
        stage: String,
        what: String,
    },
    Found(Finding),
    Done,
}

impl Finding {
    pub(super) fn new(stage: &str, result: Result<String, String>) -> Finding {
        Finding { stage: stage.to_owned(), ok: result.is_ok(), message: result.unwrap_or_else(|why| why) }
    }
}

impl Message {
    pub(super) fn send(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n{MARK}{}", serde_json::to_string(self)?)?;
        out.flush()
    }
}

/// Builds the plugin at `path` if it has Rust source, then runs `child`, a program that calls
/// [`examine`](super::examine) on it. Returns the plugin's name and the findings.
pub fn validate(path: &Path, child: Command, patience: Duration) -> (String, Vec<Finding>) {
    let mut name = path.display().to_string();
    let mut findings = Vec::new();
    if path.join("Cargo.toml").is_file() {
        let built = build_plugin(path).map(|library| library.display().to_string());
        findings.push(Finding::new("build", built.map_err(super::examine::joined)));
    }
    if findings.iter().all(|finding| finding.ok) {
        let lost = follow(child, patience, &mut name, &mut findings).err();
        findings.extend(
            lost.map(|error| Finding::new("load", Err(format!("the check couldn't be run: {error}")))),
        );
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
    let (sender, messages) = mpsc::channel::<Message>();
    std::thread::spawn(move || {
        let lines = output.into_iter().flat_map(|output| output.split(b'\n')).map_while(Result::ok);
        let mut messages =
            lines.filter_map(|line| serde_json::from_slice(line.strip_prefix(MARK.as_bytes())?).ok());
        messages.try_for_each(|message| sender.send(message))
    });
    let (mut doing, mut limit) = (("load".to_owned(), "while loading".to_owned()), patience + LOADING_TIME);
    let silence = loop {
        match messages.recv_timeout(limit) {
            Ok(Message::Named(named)) => *name = named,
            Ok(Message::Doing { stage, what }) => (doing, limit) = ((stage, what), patience),
            Ok(Message::Found(finding)) => findings.push(finding),
            Ok(Message::Done) => break None,
            Err(silence) => break Some(silence),
        }
    };
    // A child that has already crashed keeps its own status.
    let _ = child.kill();
    let status = child.wait()?;
    let (stage, what) = doing;
    findings.extend(silence.map(|silence| {
        let fate = match silence {
            RecvTimeoutError::Timeout => format!("hung {what}, and was stopped after {limit:?}"),
            RecvTimeoutError::Disconnected => format!("crashed {what} ({status})"),
        };
        Finding::new(&stage, Err(format!("plugin `{name}` {fate}")))
    }));
    Ok(())
}
