//! The one table that a plugin exports.

use super::{EvaluatorEntry, GameEntry, Part, StrategyEntry};
use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{RBox, RSlice, RStr, RString};
use abi_stable::{StableAbi, sabi_trait};

/// Everything that a plugin provides. It never changes once the library is loaded.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = RootRef, prefix_fields = RootPrefix)))]
#[sabi(missing_field(option))]
pub struct Root {
    /// The plugin's name.
    pub name: RStr<'static>,
    /// The plugin's own version.
    pub version: RStr<'static>,
    /// Called once on a loaded library, before anything else, and never on a built-in plugin.
    pub connect: extern "C" fn(HostBox),
    /// The files of its folder that it carries: card scripts, decks, profiles, cases and manifest.
    pub files: RSlice<'static, File>,
    /// Native card parts and rules hooks.
    pub parts: RSlice<'static, Part>,
    /// Strategies.
    pub strategies: RSlice<'static, StrategyEntry>,
    /// Evaluators.
    #[sabi(last_prefix_field)]
    pub evaluators: RSlice<'static, EvaluatorEntry>,
    /// Games other than Magic.
    pub games: RSlice<'static, GameEntry>,
}

impl RootModule for RootRef {
    abi_stable::declare_root_module_statics! {RootRef}
    const BASE_NAME: &'static str = "hotcast_plugin";
    const NAME: &'static str = "hotcast_plugin";
    const VERSION_STRINGS: VersionStrings = abi_stable::package_version_strings!();
}

/// A file that is compiled into a plugin.
#[repr(C)]
#[derive(StableAbi, Debug)]
pub struct File {
    /// Its place in the plugin's folder, with `/` between names.
    pub path: RString,
    /// What it holds.
    pub bytes: RSlice<'static, u8>,
}

/// What the host does for a loaded library. Any thread may call it at any time.
#[sabi_trait]
pub trait RawHost: Send + Sync {
    /// Whether anyone listens at this level, from 1 for errors to 5 for traces.
    fn log_enabled(&self, level: u8) -> bool;

    /// Writes to the host's log, under the plugin's name.
    #[sabi(last_prefix_field)]
    fn log(&self, level: u8, message: RStr<'_>);
}

/// An owned [`RawHost`].
pub type HostBox = RawHost_TO<'static, RBox<()>>;
