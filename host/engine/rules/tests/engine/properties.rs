//! What must hold at every decision of seeded random games between random decks.

use crate::support::*;
use hotcast_rules::*;
use std::collections::BTreeSet;

/// `HOTCAST_PROPERTY_GAMES` asks for a longer run.
fn games() -> u64 {
    std::env::var("HOTCAST_PROPERTY_GAMES").map_or(100, |games| games.parse().unwrap())
}

/// Every tenth game is played with no shortcuts, as a person would.
fn at_every_decision(check: impl Fn(&Game, &[Vec<FaceId>; 2], &mut Dice)) {
    for seed in 0..games() {
        let dice = &mut Dice(seed);
        let (pool, decks) = random_match(dice);
        let shortcuts =
            if seed % 10 == 9 { Shortcuts { avoid_loops: true, ..Shortcuts::NONE } } else { Shortcuts::FAST };
        let setup = Setup { seed, first: Player(seed as u8 % 2), shortcuts: [shortcuts; 2], log: true };
        let mut game = Game::new(&pool, [&decks[0], &decks[1]], setup);
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            while let Some(decision) = game.decision().copied() {
                check(&game, &decks, dice);
                // Keeping every hand but a few makes for fuller games.
                let keeps = decision.kind == DecisionKind::MULLIGAN && dice.below(4) > 0;
                game.apply(if keeps { game.moves()[0] } else { dice.pick(&game) }).unwrap();
            }
            assert!(matches!(game.outcome(), Some(Outcome::Win(_) | Outcome::Draw)), "{:?}", game.outcome());
        }));
        let log = game.log();
        assert!(
            played.is_ok(),
            "seed {seed}, when {}:\n{}",
            game.question(),
            log[log.len().saturating_sub(25)..].join("\n")
        );
    }
}

pub fn assert_conserved(game: &Game, decks: &[Vec<FaceId>; 2]) {
    let zones = [Zone::LIBRARY, Zone::HAND, Zone::BATTLEFIELD, Zone::GRAVEYARD, Zone::STACK, Zone::EXILE];
    let mut owned = [Vec::new(), Vec::new()];
    for (zone, player) in zones.into_iter().flat_map(|zone| [(zone, P1), (zone, P2)]) {
        for object in game.zone(player, zone).map(|entity| game.live(entity).unwrap()) {
            assert_eq!(object.zone, zone);
            let deck = &decks[object.owner.index()];
            owned[object.owner.index()].extend(object.other_cards().filter(|card| deck.contains(card)));
            if !object.is_token() && !object.is_ability() {
                owned[object.owner.index()].push(object.card);
            }
        }
    }
    for object in game.phased_out().map(|entity| game.object(entity)).filter(|object| !object.is_token()) {
        owned[object.owner.index()].push(object.card);
    }
    for (mut owned, mut deck) in owned.into_iter().zip(decks.clone()) {
        owned.sort();
        deck.sort();
        assert_eq!(owned, deck);
    }
}

#[test]
fn cards_are_conserved() {
    at_every_decision(|game, decks, _| assert_conserved(game, decks));
}

#[test]
fn every_decision_has_distinct_options_that_can_be_completed() {
    at_every_decision(|game, _, _| {
        assert!(!game.moves().is_empty());
        assert_eq!(game.moves().iter().collect::<BTreeSet<_>>().len(), game.moves().len());
        assert_eq!(game.dead_ends(), 0);
    });
}

#[test]
fn cached_state_equals_a_full_recompute() {
    at_every_decision(|game, _, _| assert!(game.cache_is_fresh()));
}

#[test]
fn a_clone_plays_on_exactly_as_the_original_does() {
    at_every_decision(|game, _, dice| {
        if dice.below(300) == 0 {
            let (mut original, mut clone) = (game.clone(), game.clone().clone());
            assert_eq!(Dice(7).play_out(&mut original), Dice(7).play_out(&mut clone));
            assert_eq!((original.hash(None), original.log()), (clone.hash(None), clone.log()));
        }
    });
}

#[test]
fn a_copy_into_an_older_game_plays_on_exactly_as_the_original_does() {
    for seed in 0..games() / 5 {
        let dice = &mut Dice(seed);
        let (pool, decks) = random_match(dice);
        let mut game = Game::new(&pool, [&decks[0], &decks[1]], Setup { seed, ..Setup::default() });
        let mut spare = game.clone();
        while game.outcome().is_none() {
            if dice.below(40) == 0 {
                let mut original = game.clone();
                spare.clone_from(&game);
                assert_eq!(Dice(7).play_out(&mut original), Dice(7).play_out(&mut spare));
                assert_eq!(original.hash(None), spare.hash(None));
            }
            game.apply(dice.pick(&game)).unwrap();
        }
    }
}

#[test]
fn copies_between_relatives_are_whole_whichever_has_moved_since() {
    let objects = |game: &Game| {
        let zones = [Zone::LIBRARY, Zone::HAND, Zone::BATTLEFIELD, Zone::GRAVEYARD, Zone::EXILE];
        let all = [P1, P2]
            .into_iter()
            .flat_map(|player| zones.into_iter().flat_map(move |zone| game.zone(player, zone)));
        all.map(|entity| format!("{:?}", game.object(entity))).collect::<Vec<_>>()
    };
    for seed in 0..games() / 20 {
        let dice = &mut Dice(seed);
        let (pool, [first, second]) = random_match(dice);
        // Large decks, so that some objects share the marks that a copy goes by.
        let game = Game::new(&pool, [&first.repeat(2), &second], Setup { seed, ..Setup::default() });
        let mut relatives = [game.clone(), game.clone(), game];
        for _ in 0..100 {
            let moving = &mut relatives[dice.below(3)];
            for _ in 0..dice.below(20) {
                if moving.outcome().is_none() {
                    moving.apply(dice.pick(moving)).unwrap();
                }
            }
            if let Ok([copy, original]) = relatives.get_disjoint_mut([dice.below(3), dice.below(3)]) {
                copy.clone_from(original);
                assert_eq!((objects(copy), copy.hash(None)), (objects(original), original.hash(None)));
            }
        }
    }
}

#[test]
fn a_game_that_pauses_asks_the_active_player_once_each_turn_whatever_their_stops() {
    let (pool, position) = table("", &[]);
    let stops = Stops { own_turn: 0, other_turn: 1 << Step::END.0, ..Stops::EVERYWHERE };
    let shortcuts = [Shortcuts { stops, ..Shortcuts::FAST }, Shortcuts { stops, ..Shortcuts::NONE }];
    let mut game = Game::from_position(&pool, &position, Setup { shortcuts, ..Setup::default() });
    game.pause_each_turn(true);
    let mut pauses = Vec::new();
    while game.turn() < 5 {
        if game.step() == Step::MAIN1 {
            assert_eq!(game.sample(P1, 0).decision(), game.decision());
            pauses.push((game.turn(), game.decision().unwrap().player));
        }
        assert!(take(&mut game, ChoiceKind::PASS));
    }
    assert_eq!(pauses, [(2, P2), (3, P1), (4, P2)]);
}

#[test]
fn a_sample_for_either_player_plays_on() {
    at_every_decision(|game, decks, dice| {
        // Priority is by far the commonest decision, and the others are the harder ones.
        if dice.below(if game.decision().unwrap().kind == DecisionKind::PRIORITY { 400 } else { 25 }) == 0 {
            let mut sample = game.sample(Player(dice.below(2) as u8), dice.0);
            assert_conserved(&sample, decks);
            assert!(sample.outcome().is_some() || sample.cache_is_fresh());
            assert!(matches!(dice.play_out(&mut sample), Outcome::Win(_) | Outcome::Draw));
        }
    });
}

#[test]
fn hidden_cards_change_neither_the_options_nor_the_hash_nor_a_sample() {
    at_every_decision(|game, _, dice| {
        let viewer = game.decision().unwrap().player;
        let other_deal = game.sample(viewer, dice.below(1 << 30) as u64);
        assert_eq!((game.decision(), game.choices()), (other_deal.decision(), other_deal.choices()));
        assert_eq!(game.hash(Some(viewer)), other_deal.hash(Some(viewer)));
        assert_eq!(game.sample(viewer, 5).hash(None), other_deal.sample(viewer, 5).hash(None));
    });
}

#[test]
fn a_sample_really_deals_hidden_cards_again() {
    let (pool, decks) = random_match(&mut Dice(1));
    let game = Game::new(&pool, [&decks[0], &decks[1]], Setup::default());
    let hand = |game: &Game, player| {
        game.zone(player, Zone::HAND).map(|card| game.object(card).card).collect::<Vec<_>>()
    };
    let samples: Vec<_> = (0..20).map(|seed| game.sample(P1, seed)).collect();
    assert!(samples.iter().all(|sample| hand(sample, P1) == hand(&game, P1)));
    assert_eq!(samples.iter().map(|sample| hand(sample, P2)).collect::<BTreeSet<_>>().len(), 20);
}

#[test]
fn keeping_a_log_doesnt_change_the_game() {
    for seed in 0..30 {
        let (pool, decks) = random_match(&mut Dice(seed));
        let ending = |log| {
            let mut game = Game::new(&pool, [&decks[0], &decks[1]], Setup { seed, log, ..Setup::default() });
            (Dice(seed).play_out(&mut game), game.hash(None))
        };
        assert_eq!(ending(true), ending(false));
    }
}
