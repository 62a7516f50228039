//! Building a plugin folder's Rust source.

use hotcast_loader::files::{canonical, has_extension, is_library};
use hotcast_text::Diagnostic;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Runs `cargo build --release` in a plugin's folder, and gives the library or the compiler's errors.
pub fn build_plugin(folder: &Path) -> Result<PathBuf, Vec<Diagnostic>> {
    build(folder, true)
}

/// Whether a change to `path` calls for building `folder`.
pub(super) fn is_source(folder: &Path, path: &Path) -> bool {
    let is_rust = |inner: &Path| inner == "Cargo.toml" || has_extension(inner, &["rs"]);
    path.strip_prefix(folder).is_ok_and(is_rust) && folder.join("Cargo.toml").exists()
}

/// Whether a library is not from cargo's debug profile. A rebuild keeps to the same one.
pub(super) fn is_optimised(library: &Path) -> bool {
    !library.parent().is_some_and(|folder| folder.ends_with("debug") || folder.ends_with("debug/deps"))
}

pub(super) fn build(folder: &Path, optimised: bool) -> Result<PathBuf, Vec<Diagnostic>> {
    let manifest = folder.join("Cargo.toml");
    let failure =
        |why: &str| vec![Diagnostic::error(&manifest, 0, format!("the plugin didn't build: {why}"))];
    tracing::info!("building {}", folder.display());
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--lib", "--quiet", "--message-format=json"])
        .args(optimised.then_some("--release"))
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .map_err(|error| failure(&format!("cargo couldn't be run: {error}")))?;
    let messages: Vec<Value> = output
        .stdout
        .split(|byte| *byte == b'\n')
        .filter_map(|line| serde_json::from_slice(line).ok())
        .collect();
    if !output.status.success() {
        let errors: Vec<Diagnostic> = messages.iter().filter_map(compiler_error).collect();
        let complaint = hotcast_text::single_spaced(&String::from_utf8_lossy(&output.stderr));
        return Err(if errors.is_empty() { failure(&complaint) } else { errors });
    }
    let is_own = |message: &&Value| {
        message["manifest_path"].as_str().is_some_and(|path| canonical(path.as_ref()) == canonical(&manifest))
    };
    let files =
        messages.iter().filter(is_own).filter_map(|message| message["filenames"].as_array()).flatten();
    let library = files.filter_map(Value::as_str).map(PathBuf::from).find(|file| is_library(file));
    library.ok_or_else(|| failure("it makes no library; its `[lib]` needs `crate-type = [\"cdylib\"]`"))
}

fn compiler_error(report: &Value) -> Option<Diagnostic> {
    let message = Some(&report["message"]).filter(|message| message["level"] == "error")?;
    let span = message["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
    // The file is relative to the root of the workspace, which is the crate's folder or one above it.
    let file = Path::new(span["file_name"].as_str()?);
    let mut places = Path::new(report["manifest_path"].as_str()?).ancestors().map(|above| above.join(file));
    let path = places.find(|path| path.is_file()).unwrap_or_else(|| file.to_owned());
    let text: Vec<&str> =
        [&message["message"], &span["label"]].into_iter().filter_map(Value::as_str).collect();
    let number = |key: &str| span[key].as_u64().unwrap_or(0) as u32;
    let fault = Diagnostic::error(&path, number("line_start"), text.join(": "));
    Some(fault.quoting(span["text"][0]["text"].as_str().unwrap_or(""), number("column_start")))
}
