//! A library's `tracing` events, sent on to the host's subscriber under the plugin's name.

use abi_stable::sabi_trait::TD_Opaque;
use hotcast_plugin_api::RStr;
use hotcast_plugin_api::abi::{HostBox, RawHost, RawHost_TO};
use hotcast_plugin_api::glue::guard;
use tracing::Level;

pub(super) fn host_for(plugin: &'static str) -> HostBox {
    RawHost_TO::from_value(Log { plugin }, TD_Opaque)
}

struct Log {
    plugin: &'static str,
}

/// `tracing` needs a constant level at each call site.
macro_rules! at_level {
    ($level:expr, $macro:ident $(, $($rest:tt)*)?) => {
        match $level {
            1 => tracing::$macro!(target: "plugin", Level::ERROR $(, $($rest)*)?),
            2 => tracing::$macro!(target: "plugin", Level::WARN $(, $($rest)*)?),
            3 => tracing::$macro!(target: "plugin", Level::INFO $(, $($rest)*)?),
            4 => tracing::$macro!(target: "plugin", Level::DEBUG $(, $($rest)*)?),
            _ => tracing::$macro!(target: "plugin", Level::TRACE $(, $($rest)*)?),
        }
    };
}

impl RawHost for Log {
    fn log_enabled(&self, level: u8) -> bool {
        guard(|| at_level!(level, enabled)).unwrap_or(false)
    }

    fn log(&self, level: u8, message: RStr<'_>) {
        // Standard error may be a pipe that nobody is reading just now.
        let _resting = super::process::resting();
        // A subscriber that panics leaves nowhere to report it.
        let _ = guard(|| at_level!(level, event, plugin = %self.plugin, "{message}"));
    }
}
