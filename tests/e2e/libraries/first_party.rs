//! First-party plugins are libraries where there are any, and built in otherwise.

use super::*;

fn path_of<'a>(listing: &'a Value, name: &str) -> &'a Value {
    let mut named = listing["plugins"].as_array().unwrap().iter().filter(|plugin| plugin["name"] == name);
    let plugin = named.next().unwrap();
    assert!(named.next().is_none(), "{listing}");
    &plugin["path"]
}

/// The program in a folder of its own, with its data folder beside that.
struct Installed(tempfile::TempDir);

impl Installed {
    fn new() -> Installed {
        let installed = Installed(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        // A link, since a copy can't be run while another test's child still has it open.
        fs::hard_link(PROGRAM, installed.place("bin/hotcast")).unwrap();
        installed
    }

    fn place(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    fn json(&self, arguments: &str) -> Value {
        let mut command = std::process::Command::new(self.place("bin/hotcast"));
        command
            .args(arguments.split(' '))
            .arg("--json")
            .current_dir(&self.0)
            .env("HOTCAST_DATA", self.place("data"));
        crate::support::Run::of(&mut command).exits(0).json()
    }
}

#[test]
fn loaded_and_built_in_plugins_play_the_same_games() {
    let sandbox = Sandbox::new();
    assert_eq!(
        path_of(&run(&sandbox, "plugin list").0, "classic"),
        built("hotcast_classic").to_str().unwrap()
    );
    assert!(path_of(&run(&sandbox, "plugin list --builtin").0, "classic").is_null());

    let natives = [
        "Do or Die",
        "Scalpelexis",
        "Swans of Bryn Argoll",
        "Global Ruin",
        "Political Trickery",
        "Springjack Shepherd",
        "Dark Ritual",
    ];
    let deck = natives.map(|name| format!("4 {name}\n")).concat() + "12 Tundra\n12 Scrubland\n";
    let alone = Installed::new();
    fs::write(alone.place("deck.txt"), &deck).unwrap();
    sandbox.write("deck.txt", deck);
    let sim = "sim deck.txt real-selesnya --games 20 --p1 random --rule mana-burn";
    let (loaded, errors) = run(&sandbox, sim);
    assert_eq!((&loaded["errors"], errors.as_str()), (&0.into(), ""), "{loaded}");
    assert_eq!(alone.json(sim)["digest"], loaded["digest"]);
}

#[test]
fn a_first_party_library_or_folder_replaces_its_built_in_without_a_clash() {
    let sandbox = Sandbox::new();
    fs::copy(built("hotcast_classic"), sandbox.path("renamed.so")).unwrap();
    let (listing, errors) = run(&sandbox, "plugin list --builtin --plugins renamed.so");
    assert_eq!((path_of(&listing, "classic").as_str(), errors.as_str()), (Some("renamed.so"), ""));

    let registry = Registry::load(sources(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("plugins")]));
    assert_eq!(messages(&registry), [""; 0]);
    assert!(registry.card("Scalpelexis").unwrap().source().path.is_file());
}

#[test]
fn a_broken_library_beside_the_program_gives_way_to_the_built_in() {
    let installed = Installed::new();
    fs::write(installed.place(&format!("bin/{}", library_name("hotcast_random"))), "junk").unwrap();
    let listing = installed.json("plugin list");
    assert!(path_of(&listing, "random").is_null());
    let warning = listing["diagnostics"][0]["message"].as_str().unwrap();
    assert!(
        warning.starts_with("plugin `random` was not loaded")
            && warning.ends_with("The built-in one is used instead"),
        "{warning}"
    );
}

#[test]
fn plugins_are_found_where_they_are_installed_but_never_in_the_current_folder() {
    let installed = Installed::new();
    let has_rogue = || {
        installed.json("plugin list")["plugins"]
            .as_array()
            .unwrap()
            .iter()
            .any(|plugin| plugin["name"] == "rogue")
    };
    for (folder, is_found) in [
        (".", false),
        ("plugins", false),
        ("bin/plugins", true),
        ("lib/hotcast/plugins", cfg!(unix)),
        ("data/plugins", true),
    ] {
        let library = installed.place(&format!("{folder}/{}", library_name("rogue")));
        fs::write(&library, rogue(1)).unwrap();
        assert_eq!(has_rogue(), is_found, "{folder}");
        fs::remove_file(library).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn a_program_in_bin_finds_its_libraries_in_lib() {
    let installed = Installed::new();
    let library = installed.place(&format!("lib/hotcast/{}", library_name("hotcast_random")));
    fs::copy(built("hotcast_random"), &library).unwrap();
    assert_eq!(
        path_of(&installed.json("plugin list"), "random"),
        library.canonicalize().unwrap().to_str().unwrap()
    );
    assert!(path_of(&installed.json("plugin list --builtin"), "random").is_null());
}
