//! The files that commands write their results to.

use crate::{SaveError, check_writable};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// How much of an old file `is_stale` is shown.
const HEAD_BYTES: u64 = 4096;

/// Fails, before any work is done, unless a command may write its result to `path`.
///
/// A file that is there may be replaced if the user said `force`, if it is empty, or if its first bytes
/// show that it `is_stale`: an earlier report of the same command, which holds no work of the user's.
pub fn claim_output(path: &Path, force: bool, is_stale: impl FnOnce(&[u8]) -> bool) -> Result<(), SaveError> {
    check_writable(path).map_err(SaveError::writing(path))?;
    if force || !path.is_file() {
        return Ok(());
    }
    let mut head = Vec::new();
    File::open(path)
        .and_then(|old| old.take(HEAD_BYTES).read_to_end(&mut head))
        .map_err(SaveError::writing(path))?;
    if head.is_empty() || is_stale(&head) { Ok(()) } else { Err(SaveError::Occupied(path.to_owned())) }
}
