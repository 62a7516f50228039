//! Start-up, and the time from saving a script to its result, through the program itself.

use criterion::{Criterion, criterion_group, criterion_main};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

const CASE: &str = r#"
[[case]]
name = "The ox is as it was saved"
p1.battlefield = ["Bench Ox"]
steps = [{ attack = ["Bench Ox"] }, { until = "main2" }, { expect = { p2.life = 19 } }]
"#;

fn program(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hotcast"));
    command.args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

fn start_up(criterion: &mut Criterion) {
    for (name, flag) in [("libraries", ""), ("built in", " --builtin")] {
        let mut one_game = program(&format!("sim real-black real-selesnya --games 1{flag}"));
        criterion.bench_function(&format!("start to first game/{name}"), |bencher| {
            bencher.iter(|| assert!(one_game.output().unwrap().status.success()));
        });
    }
}

/// The bundled cards, and nine copies of the 2010 pool under other names, as a user's own.
fn ten_times_the_cards(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let pool = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/cards/pool")).unwrap();
    for (index, file) in pool.enumerate() {
        let script = fs::read_to_string(file.unwrap().path()).unwrap();
        for copy in 1..10 {
            let renamed = script.replace("\ncard ", &format!("\ncard Copy {copy} of "));
            fs::write(folder.path().join(format!("{index}-{copy}.cards")), renamed).unwrap();
        }
    }
    let mut one_game = program("sim real-black real-selesnya --games 1 --cards .");
    one_game.current_dir(&folder);
    criterion.bench_function("start to first game/ten times the cards", |bencher| {
        bencher.iter(|| assert!(one_game.output().unwrap().status.success()));
    });
}

fn save_to_result(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let save = |power: u32| {
        let script = format!("card Bench Ox\n  cost G\n  type Creature - Ox\n  size {power}/1\n");
        fs::write(folder.path().join("ox.cards"), script).unwrap();
    };
    fs::write(folder.path().join("ox.toml"), CASE).unwrap();
    let mut power = 1;
    save(power);
    let mut child =
        program("test ox.toml --cards ox.cards --watch --json").current_dir(&folder).spawn().unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut passed = || {
        serde_json::from_str::<serde_json::Value>(&results.next().unwrap().unwrap()).unwrap()["passed"] == 1
    };
    assert!(passed());
    criterion.bench_function("save to result", |bencher| {
        bencher.iter(|| {
            power = 3 - power;
            save(power);
            assert_eq!(passed(), power == 1);
        });
    });
    child.kill().unwrap();
    child.wait().unwrap();
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = start_up, ten_times_the_cards, save_to_result
}
criterion_main!(benches);
