//! Setting the rogue fixture up to bring a worker down, and finding workers.
#![cfg(target_os = "linux")]

use super::rogue;
use crate::support::Sandbox;
use std::fs;
use std::process::{Command, Stdio};

/// Each with what is said of it.
pub const MISHAPS: [(&str, &str); 5] = [
    ("segfault", "it crashed with a segmentation fault"),
    ("abort", "it aborted"),
    ("overflow", "it overflowed its stack"),
    ("loop", "it hung"),
    ("allocate", "it ran out of memory"),
];
pub const PLACES: [&str; 4] = ["card", "hook", "evaluator", "strategy"];

/// A folder with the card `Trap`, `deck.txt` and the profile `p.toml`, of which one has a mishap, or else `rules` has.
pub struct Trap {
    pub sandbox: Sandbox,
    pub rules: Vec<String>,
    /// Of the code that has it.
    pub label: String,
}

impl Trap {
    pub const FLAGS: [&str; 5] =
        ["--builtin", "--cards=a.cards", "--plugins=rogue.so", "--hang-limit=0.3", "--memory-limit=64"];

    pub fn new(place: &str, mishap: &str) -> Trap {
        let (sandbox, part) = (Sandbox::new(), format!("{place}_{mishap}"));
        let (mut amount, mut profile, mut rules) = ("rogue_number", String::new(), Vec::new());
        let code = match place {
            "card" => {
                amount = if mishap.is_empty() { amount } else { &part };
                format!("native part `{part}`")
            }
            "hook" => {
                rules.push(part.clone());
                format!("native part `{part}`")
            }
            "evaluator" => {
                profile = format!("evaluator = 'unlucky'\nevaluator_settings.misjudges = '{mishap}'");
                "evaluator `unlucky`".to_owned()
            }
            _ => {
                profile = format!("settings.mishap = '{mishap}'");
                "strategy `unlucky`".to_owned()
            }
        };
        let card = format!(
            "card Trap\n  cost 0\n  type Sorcery\n  spell: lose_life(opponent, native(\"{amount}\"))\n"
        );
        let profile = format!("strategy = 'unlucky'\n{profile}");
        sandbox.write("rogue.so", rogue(1)).write("a.cards", card).write("deck.txt", "40 Trap\n");
        sandbox.write("p.toml", &profile).write(".data/profiles/unlucky.toml", &profile);
        Trap { sandbox, rules, label: format!("plugin `rogue`, {code}") }
    }
}

/// Replaces the library with a build that has no mishaps.
pub fn mend(sandbox: &Sandbox) {
    sandbox.save("rogue.so", rogue(2));
}

pub fn children_of(parent: u32) -> Vec<u32> {
    let is_child = |id: &u32| {
        let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
        status.contains(&format!("\nPPid:\t{parent}\n"))
    };
    let ids =
        fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    ids.filter(is_child).collect()
}

/// Says whether the process was still there.
pub fn signal(process: u32, name: &str) -> bool {
    let script = format!("kill -{name} {process}");
    Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().unwrap().success()
}
