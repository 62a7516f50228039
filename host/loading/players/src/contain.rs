//! Keeping one game's panic from ending a whole run.

/// Runs `work`, turning a panic into its message. The caller must drop whatever `work` changed.
pub fn contain<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    hotcast_plugin_api::glue::guard(work).map_err(|panic| format!("the engine {panic}"))
}
