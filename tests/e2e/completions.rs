//! `completions`.

use crate::support::Sandbox;

#[test]
fn every_shells_script_knows_the_commands_and_the_global_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Sandbox::new().run(&["completions", shell]).exits(0).says(&["gauntlet", "sprt", "builtin"]);
    }
    Sandbox::new().run(&["completions", "csh"]).exits(2).says(&["bash"]);
}
