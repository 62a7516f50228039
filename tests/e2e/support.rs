//! Running `hotcast` in a folder of its own.

use serde_json::Value;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_hotcast");

/// Only a test that is failing waits this long. It covers a cold build of the SDK on a busy machine.
const PATIENCE: Duration = Duration::from_secs(600);

/// The absolute path of a file of this checkout.
pub fn checkout(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub fn library_name(crate_name: &str) -> String {
    format!("{DLL_PREFIX}{crate_name}{DLL_SUFFIX}")
}

/// The library that cargo built of a crate.
pub fn built(crate_name: &str) -> PathBuf {
    Path::new(PROGRAM).with_file_name("deps").join(library_name(crate_name))
}

/// An empty folder outside the checkout, with no user data.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Sandbox {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    /// Replaces the `default` profile, which gives hints, with one that is quick and always plays alike.
    pub fn quick_default(&self) -> &Sandbox {
        let profile = "strategy = \"alphabeta\"\nevaluator = \"weighted\"\nguide = \"heuristic\"\nsettings = { nodes = 200 }\n";
        self.write(".data/profiles/default.toml", profile)
    }

    /// Takes the time limit off the `default` profile, so that a slow build plays as a fast one does.
    pub fn untimed_default(&self) -> &Sandbox {
        let bundled = include_str!("../../profiles/default.toml");
        let lines: Vec<_> = bundled.lines().filter(|line| !line.starts_with("millis")).collect();
        self.write(".data/profiles/default.toml", lines.join("\n"))
    }

    /// Saves as careful editors do: into a hidden file, which then replaces the real one.
    pub fn save(&self, path: &str, contents: impl AsRef<[u8]>) {
        let draft = self.path(path).with_file_name(".draft.swp");
        fs::write(&draft, contents).unwrap();
        fs::rename(draft, self.path(path)).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Replaces text that must be there.
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no `{old}`");
        self.save(path, text.replace(old, new));
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("HOTCAST_DATA", self.path(".data")).env_remove("RUST_LOG").env_remove("CLICOLOR_FORCE");
        // Plugins are built offline and unoptimised, and share what they depend on.
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins"));
        command.env("CARGO_NET_OFFLINE", "true").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let run = Run::of(&mut self.command(arguments));
        if let ["plugin", "new", folder, ..] = arguments {
            self.backdate(&format!("{folder}/sdk"));
        }
        run
    }

    /// Gives a copy of the SDK the age of the program that it came from, so that cargo doesn't
    /// compile it again for every test.
    fn backdate(&self, folder: &str) {
        let built = fs::metadata(PROGRAM).unwrap().modified().unwrap();
        for entry in walkdir::WalkDir::new(self.path(folder)).into_iter().flatten() {
            File::open(entry.path()).unwrap().set_modified(built).unwrap();
        }
    }

    /// The document that a successful run with `--json` prints.
    pub fn json(&self, arguments: &[&str]) -> Value {
        self.run(&[arguments, &["--json"]].concat()).exits(0).json()
    }

    pub fn start(&self, arguments: &[&str]) -> Running {
        let mut child =
            self.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (stdout, stderr) =
            (Lines::of(child.stdout.take().unwrap()), Lines::of(child.stderr.take().unwrap()));
        Running { child, stdout, stderr }
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, Some(status), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that each text is somewhere in the output.
    #[track_caller]
    pub fn says(self, texts: &[&str]) -> Run {
        let output = format!("{}{}", self.stdout, self.stderr);
        for text in texts {
            assert!(output.contains(text), "no `{text}` in:\n{output}");
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error} in:\n{}{}", self.stdout, self.stderr))
    }
}

/// A command that goes on until it is dropped.
pub struct Running {
    child: Child,
    pub stdout: Lines,
    pub stderr: Lines,
}

impl Running {
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The next run of a `--watch --json` command that is as `wanted`. Others are passed over, since
    /// one save may be seen in several steps.
    #[track_caller]
    pub fn until(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let parse = |line: &str| serde_json::from_str(line).unwrap();
        parse(self.stdout.until(|line| wanted(&parse(line))).lines().last().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }
}

pub struct Lines(Receiver<String>);

impl Lines {
    pub fn of(stream: impl Read + Send + 'static) -> Lines {
        let (sender, lines) = mpsc::sync_channel(1024);
        std::thread::spawn(move || {
            BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Lines(lines)
    }

    /// Passes over all that is left.
    pub fn drain(&self) {
        while self.0.recv_timeout(PATIENCE).is_ok() {}
    }

    /// Everything up to and including the next line that is `wanted`.
    #[track_caller]
    pub fn until(&self, wanted: impl Fn(&str) -> bool) -> String {
        let (deadline, mut seen) = (Instant::now() + PATIENCE, String::new());
        while let Some(Ok(line)) =
            deadline.checked_duration_since(Instant::now()).map(|left| self.0.recv_timeout(left))
        {
            seen += &format!("{line}\n");
            if wanted(&line) {
                return seen;
            }
        }
        panic!("the line never came, after:\n{seen}");
    }
}

/// The text under `key` in each object of a JSON array.
pub fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().into_iter().flatten().map(|item| item[key].as_str().unwrap()).collect()
}

/// The script of a vanilla creature that costs nothing.
pub fn golem(name: &str, size: &str) -> String {
    format!("card {name}\n  cost 0\n  type Artifact Creature - Golem\n  size {size}\n")
}

/// A case that passes if the card has this size.
pub fn size_case(name: &str, size: &str) -> String {
    format!(
        "[[case]]\nname = \"{name} is {size}\"\np1.battlefield = [\"{name}\"]\n\
         steps = [{{ expect = {{ card = \"{name}\", pt = \"{size}\" }} }}]\n"
    )
}
