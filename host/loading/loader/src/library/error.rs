//! Why a library wasn't loaded.

use hotcast_plugin_api::API_VERSION;
use std::io;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

/// Its text finishes the sentence "the plugin was not loaded:".
#[derive(Clone, Debug, thiserror::Error)]
pub enum LoadError {
    #[error("there is no such file or folder")]
    Missing,
    #[error("it couldn't be copied to the temporary folder: {0}")]
    NoCopy(Arc<io::Error>),
    #[error("it is truncated, or still being written")]
    Truncated,
    #[error("it is not a library that this system can load ({cause})")]
    NotALibrary { cause: String },
    #[error("it has no entry symbol, so it is not a Hotcast plugin; is `export_plugin!` missing?")]
    NoEntry,
    #[error("its ABI is incompatible: its header is not that of abi_stable 0.11")]
    ForeignHeader,
    #[error("it is a library for `{module}`, not a Hotcast plugin")]
    ForeignModule { module: String },
    #[error(
        "its ABI is incompatible: {why}. It was built against plugin API {version}; \
         rebuild it against this host's SDK ({API_VERSION})"
    )]
    Incompatible { why: String, version: String },
    #[error("its register function {panic}")]
    Register { panic: String },
    /// As the probe or abi_stable put it.
    #[error("{0}")]
    Reported(String),
    #[error("this program can't probe libraries, as it never calls `serve_probe`")]
    NoProber,
    #[error("its probe couldn't be started: {0}")]
    ProbeNotStarted(Arc<io::Error>),
    #[error("its probe was lost: {0}")]
    ProbeLost(Arc<io::Error>),
    #[error("it hung while loading, and was stopped after {0:?}")]
    Hung(Duration),
    #[error("it crashed while loading ({0}){hint}", hint = crash_hint(.0))]
    Crashed(ExitStatus),
}

fn crash_hint(status: &ExitStatus) -> &'static str {
    if status.to_string().contains("SIGBUS") { ", as a truncated library does" } else { "" }
}
