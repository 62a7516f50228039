//! Trying a library in a child process first, where a crash or a hang costs nothing.

use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

/// The first argument of a probe. The token, the library and the entry symbols follow.
const FLAG: &str = "--probe-plugin-library";

static SERVES_PROBES: AtomicBool = AtomicBool::new(false);

/// Call this first in `main`. If the process was started as a probe, it answers and exits;
/// otherwise it notes that this program can be one.
pub fn serve_probe() {
    let mut arguments = std::env::args_os().skip(1);
    let (Some(true), Some(token), Some(library)) =
        (arguments.next().map(|first| first == FLAG), arguments.next(), arguments.next())
    else {
        return SERVES_PROBES.store(true, Ordering::Relaxed);
    };
    let symbols: Vec<String> = arguments.map(|symbol| symbol.to_string_lossy().into_owned()).collect();
    let fault = super::open(Path::new(&library), &symbols).err().unwrap_or_default();
    // The library may have left half a line of its own.
    let answered = writeln!(std::io::stdout(), "\n{}{}", token.display(), fault.replace('\n', " "));
    std::process::exit(answered.is_err().into())
}

/// How libraries are tried out.
#[derive(Clone, Debug)]
pub struct Prober {
    /// A program that calls [`serve_probe`]; by default this one, if it has. Without one, no
    /// library is loaded.
    pub program: Option<PathBuf>,
    /// How long a library may take to load.
    pub time_limit: Duration,
}

impl Default for Prober {
    fn default() -> Prober {
        // On Linux this link still works once a rebuild has replaced the program's file.
        let this_program = || {
            Some(PathBuf::from("/proc/self/exe"))
                .filter(|link| link.exists())
                .or(std::env::current_exe().ok())
        };
        let program = SERVES_PROBES.load(Ordering::Relaxed).then(this_program).flatten();
        Prober { program, time_limit: Duration::from_secs(5) }
    }
}

impl Prober {
    pub(super) fn probe(&self, library: &Path, symbols: &[String]) -> Result<(), String> {
        let program = self
            .program
            .as_ref()
            .ok_or("this program can't probe libraries, as it never calls `serve_probe`")?;
        // An exit status of 0 proves nothing: the library may have called `exit` itself.
        let token = format!("{:016x}", RandomState::new().hash_one(library));
        let mut command = Command::new(program);
        command.args([FLAG, &token]).arg(library).args(symbols);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|error| format!("its probe couldn't be started: {error}"))?;

        let (sender, receiver) = mpsc::channel();
        let output = child.stdout.take();
        std::thread::spawn(move || sender.send(output.and_then(|output| verdict(output, &token))));
        let verdict = receiver.recv_timeout(self.time_limit);
        // A child that has already crashed keeps its own status.
        let _ = child.kill();
        let status = child.wait();
        match verdict {
            Ok(Some(fault)) if fault.is_empty() => Ok(()),
            Ok(Some(fault)) => Err(fault),
            Ok(None) => Err(status.map_or_else(|error| format!("its probe was lost: {error}"), describe_end)),
            Err(_) => Err(format!("it hung while loading, and was stopped after {:?}", self.time_limit)),
        }
    }
}

/// What follows the token: nothing for success.
fn verdict(output: ChildStdout, token: &str) -> Option<String> {
    let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
    lines.find_map(|line| {
        Some(String::from_utf8_lossy(line.strip_prefix(token.as_bytes())?).trim().to_owned())
    })
}

fn describe_end(status: ExitStatus) -> String {
    let status = status.to_string();
    if status.contains("SIGBUS") {
        format!("it crashed while loading ({status}), as a truncated library does")
    } else {
        format!("it crashed while loading ({status})")
    }
}
