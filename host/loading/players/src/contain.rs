//! Keeping one game's panic or deep search from ending a whole run.

/// As much as a main thread has, so that a search can go as deep in a match as anywhere else.
pub const STACK_BYTES: usize = 8 << 20;

/// Runs `work`, turning a panic into its message. The caller must drop whatever `work` changed.
pub fn contain<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    hotcast_plugin_api::glue::guard(work).map_err(|panic| format!("the engine {panic}"))
}
