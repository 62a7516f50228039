//! Follows each tutorial as a reader would, and compares what happens with what it says.
//!
//! A block marked `file=PATH` is saved there. In a `console` block, each `$ hotcast` line is run, and
//! the lines under it must be in its output, with `...` standing for anything.

use crate::support::{Sandbox, checkout};

fn follow(page: &str) {
    let (sandbox, text) = (Sandbox::new(), std::fs::read_to_string(checkout(page)).unwrap());
    let mut commands = 0;
    for block in text.split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if let Some((_, path)) = info.split_once("file=") {
            sandbox.write(path, body);
            continue;
        }
        assert_eq!(info, "console", "{page} has a block that no test follows");
        for step in body.split("$ hotcast ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap();
            let output = run(&sandbox, command, shown.contains("FAILED"));
            for piece in shown.lines().flat_map(|line| line.split("...")) {
                assert!(output.contains(piece.trim()), "`{command}` didn't print `{piece}`:\n{output}");
            }
            commands += 1;
        }
    }
    assert!(commands > 0);
}

fn run(sandbox: &Sandbox, command: &str, fails: bool) -> String {
    // Every other piece is in quotes, and so is one argument.
    let pieces = command.split('"').zip([false, true].into_iter().cycle());
    let arguments: Vec<&str> = pieces
        .flat_map(|(piece, quoted)| if quoted { vec![piece] } else { piece.split_whitespace().collect() })
        .collect();
    if arguments.contains(&"--watch") {
        return sandbox
            .start(&arguments)
            .stdout
            .until(|line| line.starts_with("ok:") || line.starts_with("FAILED:"));
    }
    let run = sandbox.run(&arguments).exits(fails.into());
    run.stdout + &run.stderr
}

#[test]
fn test_decks() {
    follow("docs/decks.md");
}

#[test]
fn write_cards() {
    follow("docs/cards.md");
}

#[test]
fn write_plugins() {
    follow("docs/plugins.md");
}

#[test]
fn build_an_ai() {
    follow("docs/ai.md");
}
