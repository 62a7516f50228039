use crate::Desk;
use hotcast_loader::Sources;
use hotcast_players::{Agent, SearchControl};
use hotcast_plugin_api::{Move, Value};
use hotcast_registry::Registry;

const GREEDY: &str = "strategy = \"greedy\"\nevaluator = \"height\"\n";

fn choice(registry: &Registry, agent: &mut Agent, rung: &str) -> Result<Move, String> {
    let game = registry.start_game("ladder", Some(rung)).unwrap();
    agent.search_position(&game.as_position(), &SearchControl::default()).map_err(|error| error.to_string())
}

#[test]
fn settings_and_evaluators_reach_the_strategy() {
    let registry = Desk::new().load();
    let mut agent = Agent::new(registry.profile("plain").unwrap()).unwrap();
    assert_eq!(choice(&registry, &mut agent, "0"), Ok(Move(2)));
    agent.swap(registry.profile("plain+depth").unwrap()).unwrap();
    assert_eq!((choice(&registry, &mut agent, "0"), agent.profile().name()), (Ok(Move(1)), "plain+depth"));

    let text = format!("{GREEDY}cheat = true\n[evaluator_settings.weights]\nrung = -3");
    agent.swap(registry.profile_from_text("low", &text).unwrap()).unwrap();
    assert_eq!(choice(&registry, &mut agent, "0"), Ok(Move(1)));
    assert_eq!(agent.profile().label(), "low (cheats)");
    assert_eq!(agent.profile().settings()[0].value, Value::Integer(1));
}

#[test]
fn a_fault_is_reported_at_its_line() {
    let registry = Desk::new().load();
    for (more, line, message) in [
        (
            "[settings]\ndept = 2",
            4,
            "plugin `toy`, strategy `greedy`: unknown setting `dept`; did you mean `depth`?",
        ),
        (
            "[settings]\ndepth = -1",
            4,
            "plugin `toy`, strategy `greedy`: the setting `depth` must be a whole number from 0 to 255",
        ),
        ("[seat]\nmerge_alik = true", 4, "unknown key `merge_alik`; did you mean `merge_alike`?"),
        ("[seat.stops]\n\nown_turn = [\"upkep\"]", 5, "unknown step `upkep`; did you mean `upkeep`?"),
        ("version = 2\nnovelty = 1", 3, "this file is in format 2, and this program reads up to 1"),
    ] {
        let fault = registry.profile_from_text("p", &format!("{GREEDY}{more}")).unwrap_err();
        assert_eq!((fault.line, fault.message.as_str()), (line, message));
    }
    assert_eq!(registry.profile("plane").unwrap_err().message, "unknown profile `plane` (known: plain)");
}

#[test]
fn a_profile_reads_alike_however_it_was_saved() {
    let desk = Desk::new();
    let text = format!("\u{feff}{GREEDY}[seat]\t\nstops.own_turn = [\"main1\"]  ").replace('\n', "\r\n");
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let profile = desk.load().profile(desk.write("p.toml", bytes).to_str().unwrap()).unwrap();
        assert_eq!(profile.shortcuts().stops.own_turn, 1 << 3);
    }
}

#[test]
fn a_panic_in_a_game_is_an_error_and_the_agent_plays_on() {
    let registry = Desk::new().load();
    let mut agent = Agent::new(registry.profile("plain").unwrap()).unwrap();
    let error = choice(&registry, &mut agent, &u64::MAX.to_string()).unwrap_err();
    assert!(error.ends_with("the game `ladder` panicked: fell off the top"), "{error}");
    assert_eq!(choice(&registry, &mut agent, "0"), Ok(Move(2)));
}

#[test]
fn an_agent_follows_its_profile_but_not_into_a_broken_save() {
    let desk = Desk::new();
    let path = desk.write("p.toml", GREEDY);
    let mut registry = Registry::load(Sources { profiles: vec![path.clone()], ..desk.sources() });
    let mut agent = Agent::new(registry.profile(path.to_str().unwrap()).unwrap()).unwrap();
    for (text, swaps, faults, chosen) in [
        (GREEDY.to_owned(), false, 0, Move(2)),
        (GREEDY.replace("height", "depth"), true, 0, Move(1)),
        ("strategy = ".to_owned(), false, 1, Move(1)),
        ("strategy = \"gredy\"".to_owned(), false, 1, Move(1)),
        (GREEDY.to_owned(), true, 0, Move(2)),
    ] {
        desk.write("p.toml", &text);
        registry = registry.reload();
        assert_eq!((agent.follow(&registry), registry.diagnostics().len()), (Ok(swaps), faults), "{text}");
        assert_eq!(choice(&registry, &mut agent, "0"), Ok(chosen));
    }
}
