//! Comparing the game with what a case expects.

use super::game::CaseGame;
use crate::case::{Check, Label, PLAYERS, Property, Quality, seat_name};
use crate::report::Mismatch;
use hotcast_model::syntax::{Shape, Term};
use hotcast_model::{Holder, ManaType, Types, Zone};
use hotcast_plugin_api::magic::{Entity, counters};
use hotcast_rules::Outcome;
use hotcast_script::parse_term;
use std::fmt::Display;

pub(super) fn compare<T: PartialEq + Display>(
    subject: impl Display,
    expected: T,
    found: T,
) -> Option<Mismatch> {
    (expected != found).then(|| Mismatch::new(format!("{subject} = {expected}"), found.to_string()))
}

impl CaseGame<'_> {
    pub fn mismatches(&self, check: &Check) -> Vec<Mismatch> {
        let key = |player, key: &str| format!("{}.{key}", seat_name(player));

        let mismatch = match *check {
            Check::Life(player, life) => compare(key(player, "life"), life, self.game.life(player)),
            Check::Poison(player, poison) => compare(
                key(player, "poison"),
                poison,
                self.game.counters(Entity::player(player), counters::POISON),
            ),
            Check::Counters(player, ref kind, count) => {
                let found = self.game.counters(Entity::player(player), kind.symbol());
                compare(key(player, &format!("counters.{kind}")), count, found)
            }
            Check::Designated(player, ref called, holds) => {
                let found = self.game.rank(Entity::player(player), called.name.symbol()) > 0;
                let subject = if called.holder == Holder::Game { "it" } else { seat_name(player) };
                let verb = if called.is_had { "has" } else { "is" };
                compare(format!("{subject} {verb} {}", called.phrase), holds, found)
            }
            Check::Rank(player, ref called, rank) => compare(
                key(player, &called.phrase),
                rank,
                self.game.rank(Entity::player(player), called.name.symbol()),
            ),
            Check::Mana(player, mana) => {
                compare(key(player, "mana"), symbols(mana), symbols(self.game.mana_pool(player)))
            }
            Check::Size(player, zone, size) => {
                let objects = self.zone(player, zone);
                let mismatch = compare(key(player, zone.name()), size, objects.len());
                mismatch.map(|mismatch| self.listing(mismatch, &objects))
            }
            Check::Count(player, zone, ref label, count) => {
                let objects = self.zone(player, zone);
                let own = objects.iter().filter(|entity| self.is_called(**entity, label)).count();
                let with_copies = objects.iter().filter(|entity| self.answers_to(**entity, label)).count();
                let expected = format!("{count} {label} in {}", key(player, zone.name()));
                (count != own && count != with_copies)
                    .then(|| self.listing(Mismatch::new(expected, own.to_string()), &objects))
            }
            Check::Top(player, ref labels) => {
                let library = self.zone(player, Zone::LIBRARY);
                let top = &library[..labels.len().min(library.len())];
                let fits = top.len() == labels.len()
                    && top.iter().zip(labels).all(|(card, label)| self.is_called(*card, label));
                let found = list(top.iter().map(|card| self.name(*card)));
                (!fits).then(|| Mismatch::new(format!("{} = {}", key(player, "top"), list(labels)), found))
            }
            Check::Stack(size) => {
                let stack: Vec<Entity> = self.game.stack().collect();
                compare("stack", size, stack.len()).map(|mismatch| self.listing(mismatch, &stack))
            }
            Check::Winner(winner) => {
                let found = match self.game.outcome() {
                    Some(Outcome::Win(player)) => seat_name(player),
                    Some(_) => "draw",
                    None => "none",
                };
                compare("winner", winner, found)
            }
            Check::Active(player) => compare("active", seat_name(player), seat_name(self.game.active())),
            Check::Permanent(ref label, ref properties) => match self.permanent(label) {
                Some(entity) => {
                    return properties
                        .iter()
                        .filter_map(|property| {
                            let mismatch = self.property(label, entity, property)?;
                            Some(Mismatch { layers: self.layers_behind(entity, property), ..mismatch })
                        })
                        .collect();
                }
                None => Some(Mismatch::new(format!("{label} on the battlefield"), self.whereabouts(label))),
            },
        };
        mismatch.into_iter().collect()
    }

    /// Adds what the objects are to a wrong count of them.
    fn listing(&self, mismatch: Mismatch, objects: &[Entity]) -> Mismatch {
        let mut counts: Vec<(String, usize)> = Vec::new();
        for name in objects.iter().map(|entity| self.name(*entity)) {
            match counts.iter_mut().find(|(earlier, _)| *earlier == name) {
                Some((_, count)) => *count += 1,
                None => counts.push((name, 1)),
            }
        }
        let names = list(counts.iter().map(|(name, count)| format!("{count} {name}")));
        Mismatch { found: format!("{}; it holds {names}", mismatch.found), ..mismatch }
    }

    fn whereabouts(&self, label: &Label) -> String {
        let zones = [Zone::GRAVEYARD, Zone::STACK, Zone::EXILE, Zone::HAND, Zone::LIBRARY];
        let mut places = zones.into_iter().flat_map(|zone| PLAYERS.map(|player| (player, zone)));
        let place = places.find(|(player, zone)| {
            self.zone(*player, *zone).iter().any(|entity| self.is_called(*entity, label))
        });
        place.map_or("it is nowhere".to_owned(), |(player, zone)| {
            format!("it is in {}.{}", seat_name(player), zone.name())
        })
    }

    fn property(&self, label: &Label, entity: Entity, property: &Property) -> Option<Mismatch> {
        let object = self.object(entity);
        let key = |key: &str| format!("{label}: {key}");
        match property {
            Property::Size(power, toughness) => {
                let size = format!("{}/{}", object.traits.power, object.traits.toughness);
                let found = if object.is(Types::CREATURE) { &size } else { "not a creature" };
                compare(key("pt"), format!("{power}/{toughness}").as_str(), found)
            }
            Property::Face(name) => compare(key("face"), name.as_str(), self.game.name(entity)),
            Property::Level(level) => compare(key("level"), *level, object.level()),
            Property::ManaValue(value) => {
                compare(key("mana_value"), *value, object.mana_value(self.game.pool()))
            }
            Property::Tapped(tapped) => compare(key("tapped"), *tapped, object.is_tapped()),
            Property::FaceDown(down) => compare(key("face_down"), *down, object.is_face_down()),
            Property::Damage(damage) => compare(key("damage"), *damage, object.damage),
            Property::Counters(kind, count) => {
                compare(key(&format!("{kind} counters")), *count, self.game.counters(entity, kind.symbol()))
            }
            Property::Controller(player) => {
                compare(key("controller"), seat_name(*player), seat_name(object.controller))
            }
            Property::AttachedTo(host) => {
                let found = Some(object.attached_to).filter(|found| !found.is_none());
                let fits =
                    host.as_ref().map_or(found.is_none(), |host| self.answers_to(object.attached_to, host));
                let expected = host.as_ref().map_or("nothing".to_owned(), Label::to_string);
                let found = found.map_or("nothing".to_owned(), |found| self.name(found));
                (!fits).then(|| Mismatch::new(format!("{} = {expected}", key("attached_to")), found))
            }
            Property::Quality(text, quality, wanted) => (self.has(entity, quality) != *wanted).then(|| {
                let is_ability = matches!(
                    quality,
                    Quality::Builtin(_) | Quality::Keyword(_) | Quality::KeywordWith(..) | Quality::Rule(_)
                );
                let [no, yes] = if is_ability { ["lacks", "has"] } else { ["is not", "is"] };
                let (expected, found) = if *wanted { (yes, no) } else { (no, yes) };
                Mismatch::new(format!("{label} {expected} {text}"), format!("it {found} {text}"))
            }),
        }
    }

    fn has(&self, entity: Entity, quality: &Quality) -> bool {
        let (pool, object) = (self.game.pool(), self.object(entity));
        let traits = object.traits;
        match quality {
            Quality::Builtin(keyword) => object.has_keyword(*keyword),
            Quality::Keyword(keyword) => object.has_scripted_keyword(pool, *keyword),
            Quality::KeywordWith(keyword, argument) => self.game.ability_texts(entity).iter().any(|text| {
                let Ok(Term { shape: Shape::Word(word, arguments), .. }) = parse_term(text) else {
                    return false;
                };
                let mut terms = arguments.iter().flat_map(|argument| argument.value.alternatives());
                word == *keyword && terms.any(|term| is_spoken(term, argument))
            }),
            Quality::Rule(rule) => traits.rules.contains(*rule),
            Quality::Types(types) => traits.types.contains(*types),
            Quality::Subtype(subtype) => object.has_subtype(pool, *subtype),
            Quality::Color(color) => traits.colors.contains(*color),
            Quality::Colorless => traits.colors.is_empty(),
            Quality::Multicolored => traits.colors.bits().count_ones() > 1,
            Quality::Token => self.is_token(entity),
        }
    }
}

/// Whether `words` say `term`, perhaps in the plural as in "protection from Elves".
fn is_spoken(term: &Term, words: &str) -> bool {
    let bare = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let (script, words) = (bare(&term.to_string()), bare(words));
    let plural_of_f = script.strip_suffix('f').map(|stem| format!("{stem}ves"));
    let is_everything = script == "anything" && words == "everything";
    words.strip_prefix(&script).is_some_and(|ending| ["", "s", "es"].contains(&ending))
        || plural_of_f == Some(words)
        || is_everything
}

fn symbols(pool: [i32; 6]) -> String {
    let symbols = ManaType::ALL
        .iter()
        .map(|mana| format!("{{{}}}", mana.letter()).repeat(pool[*mana as usize] as usize));
    format!("\"{}\"", symbols.collect::<String>())
}

pub(super) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", items.into_iter().map(|item| format!("\"{item}\"")).collect::<Vec<_>>().join(", "))
}
