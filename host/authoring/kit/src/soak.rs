//! A few random games with everything that a plugin provides.

use crate::finding::{Flaw, Stage};
use crate::progress::Reporter;
use hotcast_loader::files::Role;
use hotcast_loader::{Plugin, SourceFile};
use hotcast_matches::sim::{Duel, Matchup, game_seed};
use hotcast_model::subtypes::{BASIC_LAND_TYPES, known_name};
use hotcast_model::{Colors, ManaType};
use hotcast_players::{Agent, Profile, contain};
use hotcast_plugin_api::Rng;
use hotcast_registry::{CardEntry, DeckFile, Registry};
use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

const GAMES_PER_TRIAL: u64 = 20;
/// A slow AI gets fewer games, and its last is broken off.
const TIME_PER_TRIAL: Duration = Duration::from_secs(3);
/// The parent hears this often that a long game is still moving.
const HEARTBEAT: Duration = Duration::from_millis(200);
/// A made-up deck has four copies of this many cards, and as many basic lands as it needs.
const CARDS_PER_DECK: usize = 9;
const LANDS_PER_DECK: usize = 24;
/// For games other than Magic, which needn't end.
const MAX_MOVES: usize = 2_000;

type Names = Vec<String>;
type Failure = Box<dyn Error>;

/// Some games that differ from random play between bundled decks in one way.
struct Trial {
    about: String,
    deck: Option<Names>,
    rules: Names,
    profile: Option<Arc<Profile>>,
}

pub(super) fn soak(registry: &Registry, plugin: &Plugin, reporter: &mut Reporter) -> Result<String, Flaw> {
    reporter.doing(Stage::Soak, "while its players were started".to_owned());
    let (trials, untried) = trials(registry, plugin);
    let stock = stock_decks(registry);
    let (mut games, mut faults) = (0, Vec::new());
    for (index, trial) in trials.iter().enumerate() {
        let [first, second] =
            [0, 1].map(|seat| stock.get((index + seat) % stock.len().max(1)).or(trial.deck.as_ref()));
        let decks = [trial.deck.as_ref().or(first), second]
            .map(|deck| deck.into_iter().flatten().map(String::as_str).collect::<Vec<_>>());
        let played = contain(|| trial.play(registry, [&decks[0], &decks[1]], reporter));
        match played.unwrap_or_else(|panic| Err(panic.into())) {
            Ok(played) => games += played,
            Err(why) => faults.push(format!("with {}: {why}", trial.about)),
        }
    }
    for game in plugin.games() {
        match play_other_game(registry, game, reporter) {
            Ok(()) => games += GAMES_PER_TRIAL,
            Err(why) => faults.push(format!("in the game `{game}`: {why}")),
        }
    }
    let untried = if untried.is_empty() {
        String::new()
    } else {
        format!("; not played, for want of a profile: {}", untried.join(", "))
    };
    if faults.is_empty() && games == 0 && plugin.cases().next().is_none() {
        Err(Flaw::Untried)
    } else if faults.is_empty() {
        Ok(format!("{games} games with no error{untried}"))
    } else {
        Err(Flaw::Games(faults))
    }
}

/// With the strategies that can't be tried, since they don't start without settings.
fn trials<'p>(registry: &Registry, plugin: &'p Plugin) -> (Vec<Trial>, Vec<&'p str>) {
    let plain = |about: String| Trial { about, deck: None, rules: Vec::new(), profile: None };
    let mut cards: Vec<&CardEntry> =
        registry.cards_of(plugin.name()).filter(|card| card.is_playable()).collect();
    cards.sort_by_key(|card| card.card().front.colors());
    let mut trials = Vec::new();
    for some in cards.chunks(CARDS_PER_DECK) {
        let names: Vec<&str> = some.iter().map(|card| card.name()).collect();
        trials.push(Trial { deck: Some(deck_of(some)), ..plain(names.join("; ")) });
    }
    for file in plugin.contents.with_role(Role::Deck) {
        let deck = names_in(file, registry).map(Some);
        trials.extend(deck.map(|deck| Trial { deck, ..plain(format!("the deck `{}`", file.stem())) }));
    }
    let on_cards: Names = cards.iter().flat_map(|card| card.native_parts()).collect();
    for (hook, _) in
        plugin.parts().filter(|(name, kind)| *kind == "hook" && !on_cards.iter().any(|used| used == name))
    {
        trials.push(Trial { rules: vec![hook.to_owned()], ..plain(format!("the rule `{hook}`")) });
    }

    let profiles = registry.profile_names().filter_map(|name| registry.profile(name).ok());
    let uses_it = |profile: &Arc<Profile>| {
        plugin.contents.with_role(Role::Profile).any(|file| file.stem() == profile.label())
            || plugin.strategies().any(|name| name == profile.strategy_name())
            || plugin.evaluators().any(|name| Some(name) == profile.evaluator_name())
    };
    let mut profiles: Vec<Arc<Profile>> = profiles.filter(uses_it).collect();
    let mut untried = Vec::new();
    for strategy in plugin.strategies() {
        if !profiles.iter().any(|profile| profile.strategy_name() == strategy) {
            let text = format!("strategy = {}", toml::Value::from(strategy));
            registry
                .profile_from_text(strategy, &text)
                .map_or_else(|_| untried.push(strategy), |bare| profiles.push(bare));
        }
    }
    untried.extend(
        plugin
            .evaluators()
            .filter(|name| !profiles.iter().any(|profile| profile.evaluator_name() == Some(name))),
    );
    for profile in profiles {
        trials.push(Trial {
            profile: Some(profile.clone()),
            ..plain(format!("the profile `{}`", profile.label()))
        });
    }
    (trials, untried)
}

fn deck_of(cards: &[&CardEntry]) -> Names {
    let colors: Colors =
        cards.iter().filter_map(|card| Some(card.card().front.cost.as_ref()?.colors())).collect();
    let lands = ManaType::ALL
        .iter()
        .zip(BASIC_LAND_TYPES)
        .filter(|(mana, _)| colors.is_empty() || colors.contains(mana.color()));
    let lands = lands.filter_map(|(_, land)| known_name(land)).cycle().take(LANDS_PER_DECK);
    cards
        .iter()
        .map(|card| card.name())
        .cycle()
        .take(4 * CARDS_PER_DECK)
        .chain(lands)
        .map(str::to_owned)
        .collect()
}

fn stock_decks(registry: &Registry) -> Vec<Names> {
    registry.decks().filter_map(|(_, file)| names_in(file, registry)).collect()
}

/// The main deck, if it can be played.
fn names_in(file: &SourceFile, registry: &Registry) -> Option<Names> {
    let deck = DeckFile::of(file).ok()?.playable(registry).ok()?;
    Some(
        deck.main
            .into_iter()
            .flat_map(|entry| std::iter::repeat_n(entry.name, entry.count as usize))
            .collect(),
    )
}

impl Trial {
    /// How many games it started.
    fn play(
        &self,
        registry: &Registry,
        decks: [&[&str]; 2],
        reporter: &mut Reporter,
    ) -> Result<u64, Failure> {
        let matchup = Matchup::of_names(registry, decks, &self.rules)?;
        let random = registry.profile("random")?;
        let mut agents = [Agent::new(self.profile.clone().unwrap_or(random.clone()))?, Agent::new(random)?];
        let started = Instant::now();
        for game in 0..GAMES_PER_TRIAL {
            let seed = game_seed(0, game);
            let mut beat = || {
                reporter.doing(Stage::Soak, format!("in a random game with {} (seed {seed})", self.about));
                Instant::now()
            };
            let mut last_beat = beat();
            let mut duel = Duel::new(&matchup, &mut agents, seed, false);
            while duel.step() {
                if started.elapsed() > TIME_PER_TRIAL {
                    return Ok(game + 1);
                } else if last_beat.elapsed() > HEARTBEAT {
                    last_beat = beat();
                }
            }
            if let Some(error) = duel.finish().error {
                return Err(format!("{error} (seed {seed})").into());
            }
        }
        Ok(GAMES_PER_TRIAL)
    }
}

fn play_other_game(registry: &Registry, name: &str, reporter: &mut Reporter) -> Result<(), Failure> {
    for seed in 0..GAMES_PER_TRIAL {
        reporter.doing(Stage::Soak, format!("in a random game of `{name}` (seed {seed})"));
        let (mut position, mut rng) = (registry.start_game(name, None)?, Rng::new(seed));
        for _ in 0..MAX_MOVES {
            let Some(&mv) = rng.pick(position.moves()) else { break };
            position.advance(mv)?;
        }
        match (position.fault(), position.outcome()) {
            (Some(fault), _) => return Err(format!("{fault} (seed {seed})").into()),
            (None, None) if position.moves().is_empty() => {
                return Err(format!("it has no moves and no result (seed {seed})").into());
            }
            _ => {}
        }
    }
    Ok(())
}
