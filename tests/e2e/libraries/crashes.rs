//! A plugin that brings its worker down costs one game or case, and a worker that is killed costs none.
#![cfg(target_os = "linux")]

use super::mishaps::{MISHAPS, PLACES, Trap, children_of, signal};
use super::*;
use crate::support::{Lines, Run, each, size_case};
use std::io::Read;
use std::process::{Command, Stdio};

impl Trap {
    fn run(&self, arguments: &str) -> Run {
        let arguments = format!("{arguments} --json {}", Trap::FLAGS.join(" "));
        self.sandbox.run(&arguments.split_whitespace().collect::<Vec<_>>())
    }

    fn rule_flag(&self) -> String {
        self.rules.iter().map(|rule| format!("--rule {rule}")).collect()
    }

    fn sim(&self) -> Value {
        self.run(&format!("sim deck.txt deck.txt -n 4 --p1 p.toml --p2 random {}", self.rule_flag()))
            .exits(1)
            .json()
    }

    fn arena(&self) -> Value {
        self.run(&format!("arena p.toml random --decks deck.txt -n 4 {}", self.rule_flag())).exits(1).json()
    }

    #[track_caller]
    fn is_blamed_in(&self, incidents: &Value, cause: &str) {
        assert_eq!(each(incidents, "plugin"), ["rogue"; 2], "{incidents}");
        for error in each(incidents, "error") {
            assert!(error.starts_with(&self.label) && error.contains(cause), "{error}");
        }
        for incident in incidents.as_array().unwrap() {
            assert!(incident["backtrace"].to_string().contains("rogue+0x"), "{incident}");
        }
    }
}

fn seeds(result: &Value) -> Vec<&Value> {
    result["incidents"].as_array().unwrap().iter().map(|incident| &incident["seed"]).collect()
}

/// A panic is caught where it happens, so it shows which games should be lost and how the others should end.
#[test]
fn sim_and_arena_lose_only_the_games_in_which_a_plugin_fails() {
    for place in PLACES {
        let control = Trap::new(place, "panic");
        let (sim, arena) = (control.sim(), control.arena());
        assert_eq!((&sim["errors"], &arena["pairs"][0]["errors"]), (&2.into(), &2.into()), "{place}");
        for (mishap, cause) in MISHAPS {
            let trap = Trap::new(place, mishap);
            let result = trap.sim();
            for field in ["games", "wins", "draws", "errors", "mean_turns"] {
                assert_eq!(result[field], sim[field], "{field} with {mishap} in a {place}");
            }
            assert_eq!(seeds(&result), seeds(&sim));
            trap.is_blamed_in(&result["incidents"], cause);

            let result = trap.arena();
            assert_eq!(
                (&result["pairs"], seeds(&result)),
                (&arena["pairs"], seeds(&arena)),
                "{mishap} in a {place}"
            );
            trap.is_blamed_in(&result["incidents"], cause);
        }
    }
}

#[test]
fn a_suite_loses_only_the_case_in_which_a_plugin_fails() {
    for place in PLACES {
        for (mishap, cause) in MISHAPS {
            let trap = Trap::new(place, mishap);
            let case = format!(
                "[[case]]\nname = 'trapped'\nrules = {:?}\np1.hand = ['Trap']\np2.library = ['Trap']\n\
                 steps = [{{ ai = 'both', profile = 'p.toml', to = 'end', turn = 2 }}, {{ expect = {{ p1.life = 20 }} }}]\n",
                trap.rules
            );
            let [before, after] =
                [("Grizzly Bears", "2/2"), ("Hill Giant", "3/3")].map(|(card, size)| size_case(card, size));
            trap.sandbox.write("cases.toml", before + &case + &after);
            let result = trap.run("test cases.toml --junit out.xml").exits(1).json();
            assert_eq!((&result["passed"], &result["failed"]), (&2.into(), &1.into()), "{result}");
            let details = result["cases"][1]["details"].as_str().unwrap();
            assert!(
                [&trap.label, cause, "in rogue+0x"].iter().all(|text| details.contains(text)),
                "{details}"
            );
            assert!(trap.sandbox.read("out.xml").contains(cause));
            if (place, mishap) == ("card", "abort") {
                let shown = trap.sandbox.run(&[&["test", "cases.toml"], &Trap::FLAGS[..]].concat());
                shown.says(&["hotcast test cases.toml --filter=trapped --cards=a.cards --plugins=rogue.so"]);
            }
        }
    }
}

#[test]
fn a_plugin_that_blocks_or_exits_or_crashes_on_its_own_thread_is_named_too() {
    for (mishap, cause) in [("block", "after blocking"), ("exit", "ended its process"), ("thread", "SIGSEGV")]
    {
        let trap = Trap::new("strategy", mishap);
        let result = trap.sim();
        assert_eq!((&result["games"], each(&result["incidents"], "plugin")), (&4.into(), vec!["rogue"; 2]));
        assert!(each(&result["incidents"], "error")[0].contains(cause), "{result}");
    }
}

#[test]
fn a_strategy_that_loops_around_its_evaluator_is_the_one_that_is_blamed() {
    let trap = Trap::new("strategy", "ponder");
    let run = trap.run("sim deck.txt deck.txt -n 2 --p1 p.toml+unlucky").exits(1);
    trap.is_blamed_in(&run.json()["incidents"], "it hung");
    assert!(run.stderr.contains(&format!("{}: it hung", trap.label)), "{run:?}");
}

#[test]
fn the_command_that_is_given_for_a_crash_shows_the_game_up_to_it() {
    let trap = Trap::new("hook", "segfault");
    let soak = Trap::new("card", "abort");
    let soaked = soak.run("soak decks deck.txt -n 4 --profile random").exits(1).json();
    assert_eq!((&soaked["games"], &soaked["errors"]), (&4.into(), &2.into()));
    for (trap, result) in [(&trap, trap.sim()), (&trap, trap.arena()), (&soak, soaked)] {
        let incident = &result["incidents"][0];
        let command = incident["command"].as_str().unwrap().strip_prefix("hotcast ").unwrap();
        let seed = format!("Game 1, seed {}", incident["seed"]);
        let again = trap.sandbox.run(&command.split(' ').collect::<Vec<_>>());
        again.exits(1).says(&[
            &seed,
            " takes a mulligan",
            incident["error"].as_str().unwrap(),
            "    in rogue+0x",
        ]);
    }
}

#[test]
fn a_soak_of_cards_goes_on_past_one_that_crashes() {
    let trap = Trap::new("card", "overflow");
    let result = trap.run("soak cards Trap Forest").exits(1).json();
    assert_eq!((&result["cards"], each(&result["errors"], "card")), (&2.into(), vec!["Trap"]), "{result}");
    assert!(each(&result["errors"], "error")[0].starts_with(&trap.label), "{result}");
}

#[test]
fn a_strategy_that_crashes_as_it_starts_is_refused_by_name() {
    let trap = Trap::new("strategy", "");
    for (mishap, cause) in MISHAPS {
        let run = trap.run(&format!("sim deck.txt deck.txt --p1 p.toml@at_start={mishap}"));
        run.exits(2).says(&[&trap.label, cause, "as it was being started"]);
    }
}

#[test]
fn workers_that_are_killed_at_random_change_no_result() {
    let sandbox = Sandbox::new();
    for line in [
        "sim elves goblin-burn -n 300 --threads 3",
        "arena heuristic random --decks elves mill -n 200 --threads 3",
        "soak decks elves mill -n 200 --threads 3",
    ] {
        let mut command =
            sandbox.command(&line.split(' ').chain(["--json", "--builtin"]).collect::<Vec<_>>());
        let mut parent = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut rng, mut kills) = (hotcast_plugin_api::Rng::new(1), 0);
        while kills < 30 && parent.try_wait().unwrap().is_none() {
            if let Some(worker) = rng.pick(&children_of(parent.id())) {
                kills += usize::from(signal(*worker, ["KILL", "TERM"][kills % 2]));
            }
            std::thread::sleep(Duration::from_millis(rng.below(20) as u64));
        }
        let output = parent.wait_with_output().unwrap();
        let disturbed: Value = serde_json::from_slice(&output.stdout).unwrap();
        let (calm, _) = run(&sandbox, &format!("{line} --builtin --in-process"));
        assert!(output.status.success() && kills > 0 && calm["digest"].is_string(), "{line}: {kills} kills");
        assert_eq!(disturbed["digest"], calm["digest"], "{line}");
    }
}

#[test]
fn a_new_worker_plays_what_its_parent_loaded_though_the_files_have_gone() {
    let trap = Trap::new("card", "");
    let line = "sim deck.txt deck.txt -n 60 --p1 p.toml --log --json --cards a.cards --plugins rogue.so";
    let calm = trap.sandbox.run(&line.split(' ').collect::<Vec<_>>()).exits(0).json();
    let mut command = trap.sandbox.command(&line.split(' ').collect::<Vec<_>>());
    let mut parent = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The match can't end while its log goes unread.
    let mut log = parent.stderr.take().unwrap();
    log.read_exact(&mut [0]).unwrap();
    ["a.cards", "p.toml", "rogue.so", "deck.txt"]
        .into_iter()
        .for_each(|file| _ = trap.sandbox.write(file, "?"));
    assert!(signal(children_of(parent.id())[0], "KILL"));
    std::io::copy(&mut log, &mut std::io::sink()).unwrap();
    let disturbed: Value = serde_json::from_slice(&parent.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((&disturbed["digest"], &disturbed["errors"]), (&calm["digest"], &0.into()));
}

#[test]
fn a_worker_in_an_endless_loop_ends_with_its_parent_however_that_ends() {
    for ending in ["KILL", "INT"] {
        let trap = Trap::new("strategy", "loop");
        let line = "sim deck.txt deck.txt --p1 p.toml --threads 2 --cards a.cards --plugins rogue.so --hang-limit 900 -v";
        let mut command: Command = trap.sandbox.command(&line.split(' ').collect::<Vec<_>>());
        let mut parent = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let log = Lines::of(parent.stderr.take().unwrap());
        log.until(|line| line.contains("Ctrl-C now gives"));
        while children_of(parent.id()).len() < 2 {
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(signal(parent.id(), ending));
        // Workers share this pipe, so it ends only once they have.
        let output = parent.wait_with_output().unwrap();
        assert_eq!(output.status.code(), (ending == "INT").then_some(130));
    }
}
