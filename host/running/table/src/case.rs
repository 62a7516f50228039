//! A position as a case file.

use crate::position::{Placed, PositionPlan};
use crate::request::{Refusal, Viewer};
use crate::seeds::random_seed;
use hotcast_registry::{Registry, own_files};
use hotcast_rules::{Entity, Game, Held, Player, Role, Zone};
use std::fmt::Write;

/// Saves the position as a new case, with what the viewer can't see dealt again, and says where.
pub(crate) fn save_case(
    registry: &Registry,
    game: &Game,
    viewer: Viewer,
    name: &str,
    rules: &[String],
) -> Result<String, Refusal> {
    let path = own_files::fresh_path(registry, "cases", name, "toml").map_err(Refusal::invalid)?;
    let game =
        viewer.seat().map_or_else(|| game.clone(), |seat| game.sample(Player(seat as u8), random_seed()));
    hotcast_storage::save(&path, case_text(&game, name, rules).as_bytes(), None).map_err(Refusal::invalid)?;
    Ok(format!("Saved the position as {}", path.display()))
}

/// A case that sets the game's position up, and expects its life totals and hands. The active player
/// is its p1, since a case starts in p1's turn.
fn case_text(game: &Game, name: &str, rules: &[String]) -> String {
    let mut position = PositionPlan::of(game);
    let mut left_out: Vec<String> =
        game.stack().map(|item| format!("{} on the stack", game.label(item))).collect();
    for seat in 0..2 {
        let permanents = std::mem::take(&mut position.players[seat].battlefield);
        for card in permanents {
            match (card.token, card.face_down, &card.copy_of) {
                (true, ..) => left_out.push(format!("the token {}", card.card)),
                (_, true, _) => left_out.push("a face-down permanent".to_owned()),
                (.., Some(original)) => left_out.push(format!("{}, a copy of {original}", card.card)),
                _ if card.solved
                    || card.prepared
                    || card.side.as_ref().is_some_and(|side| side != "front" && side != "back") =>
                {
                    left_out.push(format!("{} as it now is", card.card))
                }
                _ => {
                    // A case names the face that is up.
                    let first = card.card.split(hotcast_model::Card::JOINT).next();
                    let sides = game
                        .pool()
                        .faces()
                        .iter()
                        .find(|face| Some(&*face.name) == first)
                        .map(|face| &face.sides);
                    let role = if card.side.as_deref() == Some("back") { Role::Back } else { Role::Front };
                    let up = card.side.as_ref().and(sides).and_then(|sides| sides.get(role));
                    let card =
                        Placed { card: up.map_or(card.card, |up| game.pool().face(up).name.clone()), ..card };
                    let controller = card.controller.unwrap_or(seat);
                    position.players[controller].battlefield.push(Placed { controller: None, ..card });
                }
            }
        }
    }
    let of_cards = position.cards().flat_map(|card| card.designations.keys().map(move |it| (it, &card.card)));
    left_out.extend(of_cards.map(|(designation, card)| format!("that {card} is {designation}")));
    let is_unsaid = |it: &Held| it.designation.is_none() || (it.rank > 1 && it.key != "speed");
    let held = [0, 1].into_iter().flat_map(|seat| game.held_by(Entity::player(Player(seat))));
    left_out.extend(held.filter(is_unsaid).map(|it| match it.designation {
        Some(called) => format!("the rank of {}", called.phrase),
        None => "an emblem".to_owned(),
    }));
    let tags: Vec<u16> = position.cards().map(|card| card.tag).collect();

    let mut text = format!("version = 1\n\n# Saved in turn {}, {}.\n", game.turn(), game.step().name());
    for missing in left_out {
        let _ = writeln!(text, "# Left out, since a case can't start with it: {missing}");
    }
    let _ = writeln!(text, "[[case]]\nname = {}", toml::Value::from(name));
    if !rules.is_empty() {
        let _ = writeln!(text, "rules = {}", toml::Value::from(rules.to_vec()));
    }
    for held in game.held_by(Entity::NONE).filter(|it| matches!(it.key, "day" | "night")) {
        let _ = writeln!(text, "day = \"{}\"", held.key);
    }
    let mut expectations = Vec::new();
    for (player, seat) in [("p1", position.active), ("p2", 1 - position.active)] {
        let holdings = &position.players[seat];
        let _ = writeln!(text, "{player}.life = {}", holdings.life);
        if holdings.poison > 0 {
            let _ = writeln!(text, "{player}.poison = {}", holdings.poison);
        }
        if !holdings.counters.is_empty() {
            let _ = writeln!(text, "{player}.counters = {}", toml::Value::from(holdings.counters.clone()));
        }
        let held = game.held_by(Entity::player(Player(seat as u8))).filter(|it| it.designation.is_some());
        let (speed, others): (Vec<Held>, Vec<Held>) = held.partition(|it| it.key == "speed");
        if let Some(speed) = speed.first() {
            let _ = writeln!(text, "{player}.speed = {}", speed.rank);
        }
        if !others.is_empty() {
            let names: Vec<&str> = others.iter().map(|it| it.key).collect();
            let _ = writeln!(text, "{player}.is = {}", toml::Value::from(names));
        }
        for (zone, cards) in
            holdings.zones().filter(|(zone, cards)| *zone == Zone::LIBRARY || !cards.is_empty())
        {
            let items =
                cards.chunk_by(PartialEq::eq).map(|run| format!("  {},\n", item(&run[0], run.len(), &tags)));
            let _ = writeln!(text, "{player}.{} = [\n{}]", zone.name(), items.collect::<String>());
        }
        expectations.push(format!(
            "{player}.life = {}, {player}.hand = {}",
            holdings.life,
            holdings.hand.len()
        ));
    }
    let _ = writeln!(
        text,
        "steps = [\n  {{ expect = {{ {} }} }},\n  # Add the steps to test, and what to expect after them.\n]",
        expectations.join(", ")
    );
    text
}

fn item(card: &Placed, count: usize, tags: &[u16]) -> toml::Value {
    let needs_count = count > 1 || card.card.starts_with(|first: char| first.is_ascii_digit());
    let name = if needs_count { format!("{count} {}", card.card) } else { card.card.clone() };
    let alias = |tag: u16| toml::Value::from(format!("host{tag}"));
    let details = [
        ("as", (card.tag != 0).then(|| alias(card.tag))),
        ("tapped", card.tapped.then_some(true.into())),
        ("sick", card.sick.then_some(true.into())),
        ("damage", (card.damage > 0).then_some(card.damage.into())),
        ("level", card.level.map(Into::into)),
        ("counters", (!card.counters.is_empty()).then(|| card.counters.clone().into())),
        ("attached_to", card.attached_to.filter(|tag| tags.contains(tag)).map(alias)),
    ];
    let mut table: toml::Table =
        details.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
    if table.is_empty() {
        return name.into();
    }
    table.insert("card".into(), name.into());
    table.into()
}
