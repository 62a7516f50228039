//! Reading the position that a case starts from.

use super::designations;
use super::limits::{ANY_AMOUNT, ANY_COUNT, MAX_CARDS};
use super::names::Names;
use super::value::{Read, TomlTable, Value};
use crate::case::{Label, PLAYERS, Placed, Side, Tag, seat_name};
use hotcast_model::{Name, Zone};
use hotcast_plugin_api::Player;

const DEFAULT_LIFE: i32 = 20;
/// What a library holds unless it is listed. The case format names this card.
const DEFAULT_LIBRARY: (usize, &str) = (20, "Wastes");

pub(super) const ZONE_KEYS: [&str; 6] = ["battlefield", "hand", "graveyard", "exile", "library", "sideboard"];

pub(super) fn zone_of_key(key: &str) -> Option<Zone> {
    if key == "sideboard" { Some(Zone::OUTSIDE) } else { Zone::from_name(key) }
}

struct Reader<'r, 'n, 't> {
    names: &'r mut Names<'n>,
    cards: Vec<Placed>,
    /// Read last, since they may name a card that is listed later.
    attachments: Vec<(usize, Value<'t>)>,
}

pub(super) fn read(case: &TomlTable, names: &mut Names) -> Read<([Side; 2], Vec<Placed>)> {
    let mut reader = Reader { names, cards: Vec::new(), attachments: Vec::new() };
    let mut sides = PLAYERS.map(|_| Side { life: DEFAULT_LIFE, ..Side::default() });
    sides[0]
        .designations
        .extend(case.read("day", |day| designations::of_day(day, reader.names))?.into_iter().flatten());
    for player in PLAYERS {
        let table = case.read(seat_name(player), Value::table)?;
        if let Some(table) = &table {
            reader.side(table, player, &mut sides[player.index()])?;
        }
        if table.is_none_or(|table| table.get("library").is_none()) {
            let (count, name) = DEFAULT_LIBRARY;
            reader.cards.extend(std::iter::repeat_n(plain(name.to_owned(), player, Zone::LIBRARY), count));
        }
    }
    for (index, host) in std::mem::take(&mut reader.attachments) {
        reader.cards[index].attached_to = Some(reader.host(index, host)?);
    }
    Ok((sides, reader.cards))
}

pub(super) fn read_counters(value: Value) -> Read<Vec<(Name, i32)>> {
    value.table()?.values().map(|count| Ok((Name::new(count.key), count.number(ANY_COUNT)?))).collect()
}

fn plain(name: String, owner: Player, zone: Zone) -> Placed {
    Placed {
        name,
        face: None,
        level: 1,
        owner,
        zone,
        tapped: false,
        sick: false,
        damage: 0,
        counters: Vec::new(),
        attached_to: None,
        companion: false,
    }
}

fn tag_at(index: usize) -> Tag {
    (index + 1) as Tag
}

impl<'t> Reader<'_, '_, 't> {
    fn side(&mut self, table: &TomlTable<'t>, player: Player, side: &mut Side) -> Read<()> {
        table.allow(
            &[&["life", "poison", "companion", "counters", "is", "speed"], &ZONE_KEYS[..]].concat(),
            "a player's position",
        )?;
        for value in table.values() {
            match zone_of_key(value.key) {
                None if value.key == "companion" => {
                    self.item(value, player, Zone::OUTSIDE)?;
                    self.cards.last_mut().into_iter().for_each(|card| card.companion = true);
                }
                Some(zone) => value.list()?.try_for_each(|item| self.item(item, player, zone))?,
                None if value.key == "counters" => side.counters = read_counters(value)?,
                None if matches!(value.key, "is" | "speed") => {
                    side.designations.extend(designations::of_player(value, self.names)?)
                }
                None if value.key == "life" => side.life = value.number(ANY_AMOUNT)?,
                None => side.poison = value.number(ANY_COUNT)?,
            }
        }
        Ok(())
    }

    fn item(&mut self, item: Value<'t>, owner: Player, zone: Zone) -> Read<()> {
        let details = item.raw().is_table().then(|| item.table()).transpose()?;
        let named = match &details {
            Some(table) => {
                let keys = ["card", "as", "tapped", "sick", "damage", "counters", "attached_to", "level"];
                table.allow(&keys, "a card of the position")?;
                table.require("card", "a card of the position")?
            }
            None => item,
        };
        let (count, name) = self.names.counted(named)?;
        let mut card = plain(self.names.card(name, named)?, owner, zone);
        card.face = self.names.face(name);
        let places = self.cards.len()..self.cards.len() + count;
        if places.end > MAX_CARDS {
            return Err(item.mistake(format!("a position can have at most {MAX_CARDS} cards")));
        }
        if let Some(table) = details {
            card.tapped = table.flag("tapped")?;
            card.sick = table.flag("sick")?;
            card.damage = table.read("damage", |value| value.number(ANY_COUNT))?.unwrap_or(0);
            card.counters = table.read("counters", read_counters)?.unwrap_or_default();
            card.level = table.read("level", |value| value.number(ANY_COUNT))?.unwrap_or(1);
            let host = table.get("attached_to");
            if zone != Zone::BATTLEFIELD && (card.tapped || card.sick || card.damage > 0 || host.is_some()) {
                return Err(item.mistake("only a permanent can be tapped, sick, damaged or attached"));
            }
            self.attachments.extend(places.clone().filter_map(|index| Some((index, host?))));
            table.read("as", |alias| self.alias(alias, count))?;
        }
        self.cards.extend(std::iter::repeat_n(card, count));
        Ok(())
    }

    /// Gives the next card its alias.
    fn alias(&mut self, value: Value, count: usize) -> Read<()> {
        let alias = value.text()?;
        if count != 1 {
            return Err(value.mistake("an alias names one card, so it can't go with a count"));
        }
        if self.names.alias(alias).is_some() || PLAYERS.map(seat_name).contains(&alias) {
            return Err(value.mistake(format!("the name `{alias}` is already taken")));
        }
        self.names.aliases.push((alias.to_owned(), tag_at(self.cards.len())));
        Ok(())
    }

    fn host(&mut self, attached: usize, value: Value) -> Read<Tag> {
        let label = self.names.label(value)?;
        let fits = |(index, card): (usize, &Placed)| {
            let named = match &label {
                Label::Alias(_, tag) => *tag == tag_at(index),
                Label::Card(name) | Label::Face { card: name, .. } => *name == card.name,
                _ => false,
            };
            named && index != attached && card.zone == Zone::BATTLEFIELD
        };
        let index = self.cards.iter().enumerate().position(fits);
        index
            .map(tag_at)
            .ok_or_else(|| value.mistake(format!("there is no permanent `{label}` to attach to")))
    }
}
