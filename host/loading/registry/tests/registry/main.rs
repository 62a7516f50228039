//! The registry, with real files and a plugin that is linked in. Tests with real libraries need the
//! program as their probe, so they are among the end-to-end tests.

mod cards;
mod faces;
mod names;
mod plugins;
mod profiles;
mod reload;
mod toy;

use hotcast_loader::{Bundle, Sources};
use hotcast_registry::Registry;
use std::path::{Path, PathBuf};

static BUNDLE: Bundle = Bundle {
    files: &[
        (
            "cards/base.cards",
            "keyword swift\n  haste\n\ncard Æther Ox\n  cost 1\n  type Creature - Ox\n  size 1/1\n"
                .as_bytes(),
        ),
        ("cards/decks/red-oxen.dck", b"60 Aether Ox\n"),
        ("profiles/plain.toml", b"strategy = \"greedy\"\nevaluator = \"height\"\n"),
    ],
    index: &[],
    plugins: &[&toy::PLUGIN],
};

/// A temporary folder, with `cards` and `plugins` in it as the sources.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        std::fs::create_dir(desk.path("cards")).unwrap();
        desk.plugin("empty", "");
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    }

    fn plugin(&self, name: &str, more: &str) {
        self.write(
            &format!("plugins/{name}/plugin.toml"),
            format!("name = \"{name}\"\nversion = \"1.2.0\"\n{more}"),
        );
    }

    fn sources(&self) -> Sources {
        Sources {
            cards: vec![self.path("cards")],
            plugins: vec![self.path("plugins")],
            ..Sources::new(BUNDLE)
        }
    }

    fn load(&self) -> Registry {
        Registry::load(self.sources())
    }

    /// Each diagnostic's first line, with paths relative to the desk.
    fn faults(&self, registry: &Registry) -> Vec<String> {
        let short = |fault: String| {
            fault.lines().next().unwrap().replace(&format!("{}/", self.0.path().display()), "")
        };
        registry.diagnostics().iter().map(ToString::to_string).map(short).collect()
    }
}

fn creature(name: &str, power: i32, ability: &str) -> String {
    format!("card {name}\n  cost 1\n  type Creature - Ox\n  size {power}/1\n  {ability}\n")
}

fn power(registry: &Registry, name: &str) -> i32 {
    registry.card(name).unwrap().card().front.size.unwrap().0
}

fn file_name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}
