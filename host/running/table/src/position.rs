//! A position with its cards by name, so that it can be set up again with other versions of them.

use crate::fields::{UnknownStep, is_default, step_named};
use hotcast_decks::MAX_DECK_CARDS;
use hotcast_model::{Colors, Symbol};
use hotcast_plugin_api::magic::{MagicView, counters};
use hotcast_rules::{
    Entity, FaceId, Game, Held, Placement, Player, Pool, Remains, Role, Setup, Step, Zone, limits,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use ts_rs::TS;

const MOST_RANKS: i64 = 10_000;
const ZONES: [Zone; 5] = [Zone::BATTLEFIELD, Zone::HAND, Zone::GRAVEYARD, Zone::EXILE, Zone::LIBRARY];
/// The steps that begin with nothing that a position would have to remember.
const STARTS: [Step; 4] = [Step::UNTAP, Step::DRAW, Step::MAIN1, Step::MAIN2];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct PositionPlan {
    #[ts(as = "Option<_>", optional)]
    pub turn: u32,
    #[ts(as = "Option<_>", optional)]
    pub active: usize,
    #[ts(as = "Option<_>", optional)]
    pub step: String,
    #[ts(as = "Option<_>", optional)]
    pub lands_played: u16,
    #[ts(as = "Option<_>", optional)]
    pub players: [Holdings; 2],
}

/// A player's cards go by owner, and a library from the top.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Holdings {
    #[ts(as = "Option<_>", optional)]
    pub life: i32,
    #[ts(as = "Option<_>", optional)]
    pub poison: u16,
    /// The player's other counters.
    #[serde(skip_serializing_if = "is_default")]
    #[ts(as = "Option<_>", optional)]
    pub counters: BTreeMap<String, i32>,
    /// Designations by name with their ranks, and emblems by script with their number. The first player has the game's.
    #[serde(skip_serializing_if = "is_default")]
    #[ts(as = "Option<_>", optional)]
    pub designations: BTreeMap<String, i32>,
    #[ts(as = "Option<_>", optional)]
    pub battlefield: Vec<Placed>,
    #[ts(as = "Option<_>", optional)]
    pub hand: Vec<Placed>,
    #[ts(as = "Option<_>", optional)]
    pub graveyard: Vec<Placed>,
    #[ts(as = "Option<_>", optional)]
    pub exile: Vec<Placed>,
    #[ts(as = "Option<_>", optional)]
    pub library: Vec<Placed>,
}

const SIDES: [(Role, &str); 6] = [
    (Role::Front, "front"),
    (Role::Back, "back"),
    (Role::Whole, "both"),
    (Role::Locked, "locked"),
    (Role::Prototype, "prototype"),
    (Role::Bestowed, "bestowed"),
];

macro_rules! placed {
    ($($(#[$doc:meta])* $field:ident: $kind:ty),* $(,)?) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
        #[serde(remote = "Self", deny_unknown_fields)]
        pub struct Placed {
            pub card: String,
            $($(#[$doc])* #[serde(default, skip_serializing_if = "is_default")] pub $field: $kind,)*
        }
    };
}

placed! {
    count: Option<u16>,
    token: bool,
    /// Tells tokens of one name apart.
    size: Option<(i32, i32)>,
    copy_of: Option<String>,
    /// Which side of the card is up, unless it is the usual one.
    side: Option<String>,
    level: Option<i32>,
    solved: bool,
    prepared: bool,
    face_down: bool,
    manifested: bool,
    warded: bool,
    controller: Option<usize>,
    tapped: bool,
    sick: bool,
    damage: u32,
    counters: BTreeMap<String, i32>,
    designations: BTreeMap<String, i32>,
    /// A number other than 0 that `attached_to` can name.
    tag: u16,
    attached_to: Option<u16>,
    chosen_color: Option<String>,
    chosen_type: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum PositionError {
    #[error(transparent)]
    Step(#[from] UnknownStep),
    #[error("the position can't be set up: {0}")]
    Impossible(String),
}

impl Serialize for Placed {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self == Placed::named(&self.card) {
            true => serializer.serialize_str(&self.card),
            false => Placed::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Placed {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Placed, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(name) => Ok(Placed::named(&name)),
            other => Placed::deserialize(other).map_err(serde::de::Error::custom),
        }
    }
}

impl Default for PositionPlan {
    fn default() -> PositionPlan {
        PositionPlan {
            turn: 1,
            active: 0,
            step: Step::MAIN1.name().into(),
            lands_played: 0,
            players: Default::default(),
        }
    }
}

impl Default for Holdings {
    fn default() -> Holdings {
        let [battlefield, hand, graveyard, exile, library] = Default::default();
        Holdings {
            life: hotcast_rules::Side::default().life,
            poison: 0,
            counters: BTreeMap::new(),
            designations: BTreeMap::new(),
            battlefield,
            hand,
            graveyard,
            exile,
            library,
        }
    }
}

impl Holdings {
    pub(super) fn zones(&self) -> impl Iterator<Item = (Zone, &Vec<Placed>)> {
        ZONES.into_iter().zip([&self.battlefield, &self.hand, &self.graveyard, &self.exile, &self.library])
    }
}

impl Placed {
    pub(super) fn named(card: &str) -> Placed {
        Placed { card: card.to_owned(), ..Placed::default() }
    }

    pub(super) fn copies(&self) -> usize {
        self.count.unwrap_or(1).into()
    }

    fn of(game: &Game, entity: Entity, tags: &HashMap<Entity, u16>) -> Placed {
        let (pool, object, remains) = (game.pool(), game.object(entity), game.remains(entity));
        let (face, is_permanent) = (pool.face(object.card), object.zone == Zone::BATTLEFIELD);
        let counter = |(kind, count): &(Symbol, i32)| Some((counter_name(pool, *kind)?.to_owned(), *count));
        Placed {
            card: face.name.clone(),
            count: None,
            token: remains.token,
            size: face.written.size.filter(|_| remains.token),
            side: SIDES
                .iter()
                .find(|(role, _)| {
                    remains.copied != object.card && face.sides.get(*role) == Some(remains.copied)
                })
                .map(|(_, name)| (*name).to_owned()),
            level: Some(object.level()).filter(|level| *level > 1),
            solved: remains.solved,
            prepared: remains.prepared,
            manifested: remains.manifested,
            warded: remains.warded,
            copy_of: (pool.card_of(remains.copied) != pool.card_of(object.card))
                .then(|| pool.face(remains.copied).name.clone()),
            face_down: remains.face_down,
            controller: (remains.controller != object.owner).then_some(remains.controller.index()),
            tapped: object.is_tapped(),
            sick: is_permanent && object.is_summoning_sick(),
            damage: object.damage.max(0) as u32,
            counters: object.all_counters().iter().filter_map(counter).collect(),
            designations: ranks(game.held_by(entity)),
            tag: tags.get(&entity).copied().unwrap_or(0),
            attached_to: tags.get(&object.attached_to).copied(),
            chosen_color: remains.chosen_color.words().next(),
            chosen_type: pool.name_of(remains.chosen_type).map(str::to_owned),
        }
    }
}

fn ranks<'p>(held: impl Iterator<Item = Held<'p>>) -> BTreeMap<String, i32> {
    let mut ranks = BTreeMap::new();
    held.for_each(|it| *ranks.entry(it.key.to_owned()).or_default() += it.rank);
    ranks
}

fn by_symbol(numbers: &BTreeMap<String, i32>) -> Vec<(Symbol, i32)> {
    numbers.iter().map(|(name, number)| (Symbol::of(name), *number)).collect()
}

/// All but poison.
pub(super) fn player_counters(game: &Game, player: Player) -> BTreeMap<String, i32> {
    let own = game
        .object(Entity::player(player))
        .all_counters()
        .iter()
        .filter(|(kind, _)| *kind != counters::POISON);
    own.filter_map(|(kind, count)| Some((counter_name(game.pool(), *kind)?.to_owned(), *count))).collect()
}

pub(super) fn counter_name(pool: &Pool, kind: Symbol) -> Option<&str> {
    let of_the_rules = ["+1/+1", "-1/-1", "loyalty", "stun", "finality", "energy", "experience", "rad"];
    pool.name_of(kind).or(of_the_rules.into_iter().find(|name| Symbol::of(name) == kind))
}

impl PositionPlan {
    /// Everything outside the stack, at the nearest step that a game can start from.
    pub(super) fn of(game: &Game) -> PositionPlan {
        let everyone = |zone| (0..2).flat_map(move |seat| game.zone(Player(seat), zone));
        let hosts = everyone(Zone::BATTLEFIELD).map(|entity| game.object(entity).attached_to);
        let hosts = hosts.filter(|host| !host.is_none() && host.as_player().is_none());
        let tags: HashMap<Entity, u16> = hosts.zip(1..=u16::MAX).collect();
        let holdings = |seat: usize| {
            let player = Player(seat as u8);
            let [battlefield, hand, graveyard, exile, library] = ZONES.map(|zone| {
                let owned = everyone(zone).filter(|entity| game.object(*entity).owner == player);
                // The copy of a prepare spell comes with its permanent.
                let owned = owned.filter(|entity| zone != Zone::EXILE || !game.object(*entity).is_token());
                owned.map(|entity| Placed::of(game, entity, &tags)).collect()
            });
            let poison =
                game.counters(Entity::player(player), counters::POISON).try_into().unwrap_or(u16::MAX);
            let (entity, of_game) =
                (Entity::player(player), game.held_by(Entity::NONE).filter(|_| seat == 0));
            let (counters, designations) =
                (player_counters(game, player), ranks(game.held_by(entity).chain(of_game)));
            Holdings {
                life: game.life(player),
                poison,
                counters,
                designations,
                battlefield,
                hand,
                graveyard,
                exile,
                library,
            }
        };
        let step = match game.step() {
            Step::UNTAP | Step::UPKEEP if game.turn() > 1 => Step::DRAW,
            step if step < Step::ATTACKERS => Step::MAIN1,
            Step::ATTACKERS if game.attackers().next().is_none() => Step::MAIN1,
            _ => Step::MAIN2,
        };
        PositionPlan {
            turn: game.turn().max(1),
            active: game.active().index(),
            step: step.name().to_owned(),
            lands_played: game.view(None).player(game.active()).lands_played as u16,
            players: [0, 1].map(holdings),
        }
    }

    pub(super) fn cards(&self) -> impl Iterator<Item = &Placed> {
        self.players.iter().flat_map(|holdings| holdings.zones().flat_map(|(_, cards)| cards))
    }

    pub(super) fn check(&self) -> Result<(), PositionError> {
        let out_of_place = |(zone, cards): (Zone, &Vec<Placed>)| {
            let is_odd = |card: &Placed| {
                let bare = Placed { count: card.count, ..Placed::named(&card.card) };
                *card
                    != Placed {
                        face_down: card.face_down && zone == Zone::EXILE,
                        counters: card.counters.clone(),
                        ..bare
                    }
            };
            zone != Zone::BATTLEFIELD && cards.iter().any(is_odd)
        };
        let held = self.players.iter().map(|it| &it.designations);
        let held: Vec<_> = held.chain(self.cards().map(|it| &it.designations)).collect();
        let (held, counters) = (held.iter().copied(), self.players.iter().map(|it| &it.counters));
        let numbers = held.clone().chain(counters);
        let fault = if !STARTS.contains(&step_named(&self.step)?) {
            format!("it must start at one of {}", STARTS.map(Step::name).join(", "))
        } else if self.active > 1 || self.cards().any(|card| card.controller > Some(1)) {
            "a seat is 0 or 1".to_owned()
        } else if !(1..=limits::TURNS).contains(&self.turn) {
            format!("its turn must be from 1 to {}", limits::TURNS)
        } else if self.cards().map(Placed::copies).sum::<usize>() > 2 * MAX_DECK_CARDS as usize {
            format!("it has more than {} cards", 2 * MAX_DECK_CARDS)
        } else if self.cards().any(|card| card.counters.values().any(|count| *count < 0)) {
            "a number of counters can't be negative".to_owned()
        } else if self
            .cards()
            .flat_map(|card| &card.side)
            .any(|side| SIDES.iter().all(|(_, name)| name != side))
        {
            format!("a side is one of {}", SIDES.map(|(_, name)| name).join(", "))
        } else if numbers.flat_map(BTreeMap::values).any(|number| *number < 0) {
            "a rank or a number of counters can't be negative".to_owned()
        } else if held.clone().flat_map(BTreeMap::values).map(|rank| i64::from(*rank)).sum::<i64>()
            > MOST_RANKS
        {
            format!("its designations and emblems add up to more than {MOST_RANKS}")
        } else if self.players.iter().flat_map(Holdings::zones).any(out_of_place) {
            "only a permanent can be tapped, attached, a token or the like".to_owned()
        } else {
            return Ok(());
        };
        Err(PositionError::Impossible(fault))
    }

    /// The game, and the names of the tokens and designations that were left out because no card makes them.
    pub(super) fn set_up<'p>(
        &self,
        pool: &'p Pool,
        faces: &HashMap<String, FaceId>,
        setup: Setup,
    ) -> (Game<'p>, Vec<String>) {
        let by_name = |name: &str, size: Option<(i32, i32)>| {
            let named = || {
                (0..).map(FaceId).zip(pool.faces()).filter(|(_, face)| !name.is_empty() && face.name == name)
            };
            named().find(|(_, face)| face.written.size == size).or(named().next()).map(|(id, _)| id)
        };
        let (mut remains, mut lost) = (Vec::new(), Vec::new());
        let players = [0, 1].map(|seat| {
            let (holdings, mut cards) = (&self.players[seat], Vec::new());
            for (zone, placed) in
                holdings.zones().flat_map(|(zone, all)| all.iter().map(move |one| (zone, one)))
            {
                let face = if placed.token {
                    by_name(&placed.card, placed.size)
                } else {
                    faces.get(&placed.card).copied()
                };
                let Some(face) = face else {
                    lost.push(format!("the token {}", placed.card));
                    continue;
                };
                let &Placed { tag, tapped, sick, attached_to, token, face_down, .. } = placed;
                let counters = by_symbol(&placed.counters);
                let damage = placed.damage.try_into().unwrap_or(i32::MAX);
                let role = SIDES.iter().find(|(_, name)| placed.side.as_deref() == Some(name));
                let face = role.and_then(|(role, _)| pool.face(face).sides.get(*role)).unwrap_or(face);
                let placement = Placement {
                    face,
                    level: placed.level.unwrap_or(1),
                    zone,
                    tag,
                    tapped,
                    sick,
                    damage,
                    counters,
                    attached_to,
                    designations: by_symbol(&placed.designations),
                    ..Placement::default()
                };
                let rest = Remains {
                    solved: placed.solved,
                    prepared: placed.prepared,
                    manifested: placed.manifested,
                    warded: placed.warded,
                    token,
                    face_down,
                    controller: Player(placed.controller.unwrap_or(seat) as u8),
                    copied: placed.copy_of.as_deref().and_then(|name| by_name(name, None)).unwrap_or(face),
                    chosen_color: placed
                        .chosen_color
                        .as_deref()
                        .and_then(Colors::from_word)
                        .unwrap_or_default(),
                    chosen_type: placed.chosen_type.as_deref().map_or(Symbol::NONE, Symbol::of),
                };
                cards.extend(std::iter::repeat_n(placement, placed.copies()));
                remains.extend(std::iter::repeat_n(rest, placed.copies()));
            }
            hotcast_rules::Side {
                life: holdings.life,
                poison: holdings.poison.into(),
                counters: by_symbol(&holdings.counters),
                designations: by_symbol(&holdings.designations),
                cards,
            }
        });
        let held =
            self.players.iter().map(|it| &it.designations).chain(self.cards().map(|it| &it.designations));
        lost.extend(
            held.flat_map(BTreeMap::keys).filter(|key| pool.marker_named(Symbol::of(key)).is_none()).cloned(),
        );
        let position =
            hotcast_rules::Position { players, start: Step::from_name(&self.step).unwrap_or(Step::MAIN1) };
        let setup = Setup { first: Player(self.active as u8), ..setup };
        (Game::resume(pool, &position, &remains, (self.turn, self.lands_played.into()), setup), lost)
    }
}
