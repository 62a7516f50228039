//! The board and cards as lines of text.

use crate::output::{STRONG, counted, paint, plain};
use hotcast_table::State;
use hotcast_table::state::{Card, Designation, Side};

const WIDTH: usize = 100;

/// The other player at the top, as across a table.
pub fn board(state: &State) -> Vec<String> {
    let near = state.seat.unwrap_or(0);
    let mut lines = vec![String::new()];
    for side in [&state.players[1 - near], &state.players[near]] {
        lines.push(heading(side));
        let named = |it: &Designation| match &it.text[..] {
            [_, ..] if it.name == "Emblem" => format!("Emblem ({})", it.text.join(" ")),
            _ => it.name.clone(),
        };
        lines.extend(row("Status", side.designations.iter().map(named)));
        let is = |card: &Card, kind: &str| card.types.iter().any(|own| own == kind);
        let (creatures, rest): (Vec<&Card>, Vec<&Card>) =
            side.battlefield.iter().partition(|card| is(card, "creature"));
        let (lands, others): (Vec<&Card>, Vec<&Card>) = rest.into_iter().partition(|card| is(card, "land"));
        for (title, cards) in [("Lands", lands), ("Others", others), ("Creatures", creatures)] {
            lines.extend(row(title, cards.into_iter().map(|card| permanent(card, state))));
        }
        lines.extend(row(
            "Hand",
            side.hand.iter().map(|card| format!("{} {}", card.name, card.cost).trim_end().to_owned()),
        ));
        lines.extend(row("In library", side.library.iter().map(name)));
    }
    for (item, title) in state.stack.iter().rev().zip(["Stack"].into_iter().chain(std::iter::repeat(""))) {
        let targets: Vec<&str> = item.targets.iter().map(|target| target.label.as_str()).collect();
        let aim = if targets.is_empty() { String::new() } else { format!(" → {}", targets.join(", ")) };
        let who = &state.players[item.controller].name;
        lines.push(plain(
            format!("{title:13}{} ({who}){aim}: {}", name(&item.card), item.text)
                .trim_end_matches([':', ' ']),
        ));
    }
    lines
}

pub fn graveyards(state: &State) -> Vec<String> {
    let of = |side: &Side| {
        let zones =
            [row("Graveyard", side.graveyard.iter().map(name)), row("Exile", side.exile.iter().map(name))];
        std::iter::once(heading(side)).chain(zones.into_iter().flatten()).collect::<Vec<_>>()
    };
    state.players.iter().flat_map(of).collect()
}

/// A whole card.
pub fn card(card: &Card) -> Vec<String> {
    let size = card.printed_size.clone().or(card.loyalty.map(|loyalty| format!("Loyalty {loyalty}")));
    let size = size.or(card.defense.map(|defense| format!("Defense {defense}")));
    let body =
        [&card.type_line].into_iter().chain(&card.text).chain(&size).map(|line| format!("  {}", plain(line)));
    let heading = paint(STRONG, plain(&format!("{} {}", card.name, card.cost)));
    std::iter::once(heading).chain(body).chain(card.other_faces.iter().flat_map(self::card)).collect()
}

fn heading(side: &Side) -> String {
    let facts = [
        Some(format!("{} life", side.life)),
        (side.poison > 0).then(|| format!("{} poison", side.poison)),
        Some(format!("{} in hand", counted(side.hand_size, "card"))),
        Some(format!("{} in library", side.library_size)),
        Some(format!("{} in graveyard", side.graveyard.len())),
        (!side.mana.is_empty()).then(|| format!("mana {}", side.mana)),
    ];
    let profile = side.profile.as_ref().map(|profile| format!(" ({profile})")).unwrap_or_default();
    let counters = side.counters.iter().map(|(kind, count)| plain(&format!("{count} {kind}")));
    let facts: Vec<String> = facts.into_iter().flatten().chain(counters).collect();
    format!("{}{}: {}", paint(STRONG, plain(&side.name)), plain(&profile), facts.join(", "))
}

fn name(card: &Card) -> String {
    match &card.hidden_face {
        Some(face) => format!("face-down {}", face.name),
        None if card.face_down => "a face-down card".to_owned(),
        None if card.token => format!("{} token", card.name),
        None => card.name.clone(),
    }
}

fn permanent(card: &Card, state: &State) -> String {
    let named = |id: &String| {
        let player = state.players.iter().find(|side| side.id == *id).map(|side| side.name.clone());
        let mut permanents = state.players.iter().flat_map(|side| &side.battlefield);
        player.or(permanents.find(|other| other.id.as_ref() == Some(id)).map(name)).unwrap_or_default()
    };
    let facts = [
        card.loyalty.map(|loyalty| format!("loyalty {loyalty}")),
        card.defense.map(|defense| format!("defense {defense}")),
        card.chapters.map(|last| format!("last chapter {last}")),
        card.level.map(|level| format!("level {level}")),
        card.solved.then(|| "solved".to_owned()),
        card.prepared.then(|| "prepared".to_owned()),
        (card.tapped && card.attacking.is_none()).then(|| "tapped".to_owned()),
        card.sick.then(|| "summoning sick".to_owned()),
        (card.damage > 0).then(|| format!("{} damage", card.damage)),
        card.attached_to.as_ref().map(|id| format!("on {}", named(id))),
        card.attacking.as_ref().map(|id| format!("attacking {}", named(id))),
        card.blocking.as_ref().map(|id| format!("blocking {}", named(id))),
    ];
    let counters = card.counters.iter().map(|(kind, count)| counted(count, &format!("{kind} counter")));
    let facts: Vec<String> = card
        .keywords
        .iter()
        .chain(&card.designations)
        .cloned()
        .chain(counters)
        .chain(facts.into_iter().flatten())
        .collect();
    let size = card.power.zip(card.toughness).map(|(power, toughness)| format!(" {power}/{toughness}"));
    let facts = if facts.is_empty() { String::new() } else { format!(" ({})", facts.join(", ")) };
    format!("{}{}{facts}", name(card), size.unwrap_or_default())
}

/// Like items are counted, and a long row is wrapped.
fn row(title: &str, items: impl Iterator<Item = String>) -> Vec<String> {
    let mut counts: Vec<(String, usize)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|(known, _)| *known == item) {
            Some((_, count)) => *count += 1,
            None => counts.push((item, 1)),
        }
    }
    let mut lines: Vec<String> = Vec::new();
    for (item, count) in counts {
        let item = plain(&if count > 1 { format!("{count} × {item}") } else { item });
        match lines.last_mut() {
            Some(line) if line.chars().count() + item.chars().count() < WIDTH => line.extend([" · ", &item]),
            Some(_) => lines.push(format!("{:13}{item}", "")),
            None => lines.push(format!("  {title:11}{item}")),
        }
    }
    lines
}
