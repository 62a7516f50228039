//! From the addresses that a dying worker noted to functions and lines.

use addr2line::Loader;
use hotcast_loader::process::{Code, code_at, own_page};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

const MOST_LINES: usize = 24;
/// Functions with these in their names only carry a call across the ABI.
const PLUMBING: [&str; 4] =
    ["hotcast_plugin_api::glue", "hotcast_plugin_api::abi", "catch_unwind", "__rust_try"];

/// A broken plugin dies in the same place game after game, and reading symbols takes longer than a game.
static LAST: Mutex<(Places, Vec<String>)> = Mutex::new((Vec::new(), Vec::new()));

type Places = Vec<(PathBuf, usize)>;

/// A line for each function, innermost first, out to where the plugin's library was entered.
pub(crate) fn describe(frames: &[usize]) -> Vec<String> {
    if own_page().is_some() {
        // A worker has closed the libraries' files.
        return Vec::new();
    }
    // All but the first are return addresses, just past their calls.
    let addresses = frames.iter().enumerate().map(|(depth, address)| address - usize::from(depth > 0));
    let mut places: Vec<(usize, Code)> = addresses.filter_map(|at| Some((at, code_at(at)?))).collect();
    if let Some(first) = places.iter().position(|(_, code)| code.is_plugin) {
        places.truncate(first + places[first..].iter().take_while(|(_, code)| code.is_plugin).count());
    }
    let key = places.iter().map(|(address, code)| (code.loaded_as.clone(), *address)).collect();
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if last.0 != key {
        *last = (key, lines(places.iter().map(|(_, code)| code)));
    }
    last.1.clone()
}

fn lines<'a>(places: impl Iterator<Item = &'a Code>) -> Vec<String> {
    let mut symbols = HashMap::new();
    let all = places.flat_map(|code| {
        let loader = symbols.entry(&code.file).or_insert_with(|| Loader::new(&code.file).ok());
        let named = loader.as_ref().map(|loader| functions_at(loader, code.offset)).unwrap_or_default();
        if named.is_empty() { vec![format!("{}+{:#x}", code.owner, code.offset)] } else { named }
    });
    let all: Vec<String> = all.filter(|line| !PLUMBING.iter().any(|part| line.contains(part))).collect();
    let once = |run: &[String]| match run {
        [only] => only.clone(),
        _ => format!("{} ({} times)", run[0], run.len()),
    };
    all.chunk_by(|a, b| a == b).map(once).take(MOST_LINES).collect()
}

/// With debug information, each function that is inlined there, and its line.
fn functions_at(loader: &Loader, offset: u64) -> Vec<String> {
    let mut functions = Vec::new();
    if let Ok(mut frames) = loader.find_frames(offset) {
        while let Ok(Some(frame)) = frames.next() {
            let name = frame.function.as_ref().and_then(|function| function.demangle().ok());
            let line = frame.location.and_then(|at| Some(format!(" at {}:{}", at.file?, at.line?)));
            functions.extend(name.map(|name| format!("{name}{}", line.unwrap_or_default())));
        }
    }
    if functions.is_empty() {
        let symbol = loader.find_symbol(offset);
        functions.extend(symbol.map(|symbol| addr2line::demangle_auto(symbol.into(), None).into_owned()));
    }
    functions
}
