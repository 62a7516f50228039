//! The searches give the answers that are known to be right.

use super::{registry, with_random_position};
use hotcast_games::{Board, Solution, solve};
use hotcast_players::{Agent, Profile, SearchControl};
use hotcast_plugin_api::{Outcome, Playable, Player, Report};
use std::collections::HashSet;
use std::sync::Arc;

fn answer(board: &Board, profile: &Arc<Profile>) -> Solution {
    solve(board, &mut Agent::new(profile.clone()).unwrap(), &SearchControl::default()).unwrap()
}

/// With every mix of the refinements that must not change the value.
fn alphabeta_agrees_with_minimax(game: &str, evaluator: &str, depth: u32, moves: usize, positions: u64) {
    let registry = registry();
    let profile = |strategy: &str, more: &str| {
        let text = format!(
            "strategy = '{strategy}'\nevaluator = '{evaluator}'\n[settings]\ndepth = {depth}\ndeals = 1\n{more}"
        );
        registry.profile_from_text(strategy, &text).unwrap()
    };
    let minimax = profile("minimax", "");
    let variants = (0..8).map(|bits| {
        let [table, ordering, iterative] = [1, 2, 4].map(|bit| bits & bit != 0);
        let switches = format!("table = {table}\nordering = {ordering}\niterative = {iterative}\n");
        let exact = "quiescence = false\nextensions = false\nreductions = false\nsecondary = false\ntable_megabytes = 1";
        (profile("alphabeta", &(switches.clone() + exact)), switches, iterative)
    });
    let variants: Vec<_> = variants.collect();
    let (mut plain_nodes, mut nodes, mut values) = (0, [0; 8], HashSet::new());
    for seed in 0..positions {
        with_random_position(&registry, game, seed, moves, |board| {
            let plain = answer(board, &minimax).report;
            for ((profile, switches, iterative), nodes) in variants.iter().zip(&mut nodes) {
                let pruned = answer(board, profile).report;
                assert_eq!(pruned.score, plain.score, "seed {seed} with\n{switches}");
                let searches_again = *iterative || switches.contains("ordering = true");
                assert!(searches_again || pruned.nodes <= plain.nodes, "seed {seed} with\n{switches}");
                *nodes += pruned.nodes;
            }
            plain_nodes += plain.nodes;
            values.insert(plain.score);
        });
    }
    assert!(nodes.iter().all(|nodes| *nodes < plain_nodes), "{nodes:?} against {plain_nodes}");
    assert!(values.len() >= 3, "the positions are too alike to prove much: {values:?}");
}

#[test]
fn alphabeta_gives_minimaxs_value_in_tictactoe() {
    alphabeta_agrees_with_minimax("tictactoe", "", 6, 7, 20);
}

#[test]
fn alphabeta_gives_minimaxs_value_in_chess() {
    alphabeta_agrees_with_minimax("chess", "chess", 3, 160, 8);
}

#[test]
fn alphabeta_gives_minimaxs_value_in_magic() {
    alphabeta_agrees_with_minimax("magic", "weighted", 8, 30, 10);
}

/// Tries every move of the opponent, and returns how many different games ended.
fn never_loses(position: &mut Playable, agent: &mut Agent, seat: Player) -> usize {
    if let Some(outcome) = position.outcome() {
        assert!(outcome == Outcome::Draw || outcome == Outcome::Win(seat), "it lost: {}", position.text());
        return 1;
    }
    let moves = match position.to_move() == seat {
        true => vec![agent.search_position(&position.as_position(), &SearchControl::default()).unwrap()],
        false => position.moves().to_vec(),
    };
    let games = moves.into_iter().map(|mv| {
        position.play(mv).unwrap();
        let games = never_loses(position, agent, seat);
        position.undo();
        games
    });
    games.sum()
}

#[test]
fn alphabeta_never_loses_tictactoe_from_either_side() {
    let registry = registry();
    for (profile, seat) in [("alphabeta", 0), ("alphabeta", 1), ("tictactoe", 0), ("tictactoe", 1)] {
        let mut agent = Agent::new(registry.profile(profile).unwrap()).unwrap();
        let games =
            never_loses(&mut registry.start_game("tictactoe", None).unwrap(), &mut agent, Player(seat));
        assert!(games > 50, "{games}");
    }
}

/// Its moves are samples, so it gets a fixed seed and enough nodes to be sure of them.
#[test]
fn mcts_never_loses_tictactoe_as_the_first_player() {
    let registry = registry();
    let profile = registry.profile("mcts").unwrap().with_setting("tictactoe", "nodes", "10_000").unwrap();
    let mut start = registry.start_game("tictactoe", None).unwrap();
    assert!(never_loses(&mut start, &mut Agent::new(profile).unwrap(), Player(0)) > 50);
}

#[test]
fn every_search_finds_wins_and_blocks_losses_in_the_known_games() {
    let registry = registry();
    for name in ["minimax", "alphabeta", "mcts"] {
        for (game, position, best, plies) in [
            ("tictactoe", "xx./oo./...", "c3", Some(1)),
            ("tictactoe", "x../oo./..x", "c2", None),
            ("chess", "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1", "d1d8", Some(1)),
            ("chess", "4k3/8/8/3q4/8/2N5/P7/4K3 w - - 0 1", "c3d5", None),
            ("chess", "r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1", "d2d8", Some(3)),
        ] {
            // Averages of playouts don't prove a sacrifice.
            if name == "mcts" && plies > Some(1) {
                continue;
            }
            let mut profile = registry.profile(name).unwrap();
            if name != "minimax" {
                profile = profile.with_setting(game, "nodes", "20_000").unwrap();
            }
            let solution =
                answer(&Board::Other(registry.start_game(game, Some(position)).unwrap()), &profile);
            assert_eq!(solution.line[0], best, "{name} in {position}");
            if name != "mcts" {
                assert_eq!(Report::moves_to_end(solution.report.score), plies, "{name} in {position}");
            }
        }
    }
}
