//! The macros that turn a crate into a plugin.

/// Exports a plugin: its name, and the `fn(&mut Plugin)` that lists what it provides.
///
/// ```
/// use hotcast_plugin_api::prelude::*;
///
/// fn register(plugin: &mut Plugin) {
///     plugin.amount("seven", |_, _| 7);
/// }
///
/// export_plugin!("lucky", register);
/// ```
///
/// Two such exports can't be linked into one program. A plugin that is also built into the host
/// says `export_plugin!(linkable "name", register)`: its symbol is then named after its crate, which
/// must be `hotcast-<name>`, and its table is the public static `PLUGIN`.
#[macro_export]
macro_rules! export_plugin {
    (linkable $name:literal, $register:expr) => {
        $crate::export_plugin!(@as concat!(env!("CARGO_CRATE_NAME"), "_root"), $name, $register);
    };
    ($name:literal, $register:expr) => {
        // abi_stable's `ROOT_MODULE_LOADER_NAME`; an attribute can't name a constant.
        $crate::export_plugin!(@as "_1as_0lib_1header_0root_bmodule_bloader", $name, $register);
    };
    (@as $symbol:expr, $name:literal, $register:expr) => {
        /// The entry point of this plugin.
        #[unsafe(export_name = $symbol)]
        pub static PLUGIN: $crate::glue::Export = {
            struct ThisPlugin;
            impl $crate::glue::Exported for ThisPlugin {
                const NAME: &'static str = $name;
                const VERSION: &'static str = env!("CARGO_PKG_VERSION");
                const REGISTER: fn(&mut $crate::Plugin) = $register;
            }
            $crate::glue::export::<ThisPlugin>()
        };
    };
}

/// The files of a folder, compiled in, for [`Plugin::folder`](crate::Plugin::folder). Cargo notices
/// a new file only if a build script prints `cargo::rerun-if-changed=` with that folder.
///
/// ```
/// use hotcast_plugin_api::prelude::*;
///
/// fn register(plugin: &mut Plugin) {
/// #   plugin.folder("abi", folder!("$CARGO_MANIFEST_DIR/src/abi"));
/// #   /*
///     plugin.folder("cards", folder!("$CARGO_MANIFEST_DIR/cards"));
/// #   */
/// }
/// ```
#[macro_export]
macro_rules! folder {
    ($path:tt) => {{
        use $crate::include_dir;
        static FOLDER: include_dir::Dir<'static> = include_dir::include_dir!($path);
        &FOLDER
    }};
}
