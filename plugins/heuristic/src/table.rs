//! What the player sees at one decision.

use crate::recall::{Recall, Topic};
use crate::sketch::Unit;
use hotcast_plugin_api::Player;
use hotcast_plugin_api::RVec;
use hotcast_plugin_api::magic::{
    AbilityId, AbilityKind, AbilitySummary, Choice, Entity, FaceId, FaceSummary, MagicView, ManaView,
    ObjectView, PlayerView, Status, Step, TargetView, TurnView, Use, Zone,
};
use smallvec::SmallVec;
use std::cell::{Cell, OnceCell, RefCell};

/// A seat from this player's point of view.
pub type Side = usize;
pub const ME: Side = 0;
pub const THEM: Side = 1;

/// 1 for what is mine and -1 for what is theirs.
#[inline]
pub fn sign(side: Side) -> i32 {
    if side == ME { 1 } else { -1 }
}

pub type Entities = SmallVec<[Entity; 16]>;
pub type Targets = SmallVec<[TargetView; 2]>;
type Abilities = SmallVec<[AbilityId; 6]>;

/// The buffers that the view fills, kept between decisions so that none allocates.
#[derive(Default)]
pub struct Buffers {
    objects: RefCell<RVec<ObjectView>>,
    entities: RefCell<RVec<Entity>>,
    abilities: RefCell<RVec<AbilityId>>,
    uses: RefCell<RVec<Use>>,
    targets: RefCell<RVec<TargetView>>,
    hand: Cell<RVec<ObjectView>>,
    recall: Recall,
}

fn fetch<A: smallvec::Array<Item: Copy>>(
    buffer: &RefCell<RVec<A::Item>>,
    fill: impl FnOnce(&mut RVec<A::Item>),
) -> SmallVec<A> {
    let mut buffer = buffer.borrow_mut();
    buffer.clear();
    fill(&mut buffer);
    SmallVec::from_slice(&buffer)
}

pub struct Table<'a> {
    pub view: &'a dyn MagicView,
    pub turn: TurnView,
    pub seats: [Player; 2],
    /// Whose turn it is.
    pub active: Side,
    faces: &'a [FaceSummary],
    summaries: &'a [AbilitySummary],
    buffers: &'a Buffers,
    players: OnceCell<[PlayerView; 2]>,
    hand: OnceCell<RVec<ObjectView>>,
    mana: [OnceCell<ManaView>; 2],
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        if let Some(hand) = self.hand.take() {
            self.buffers.hand.set(hand);
        }
    }
}

impl<'a> Table<'a> {
    pub fn new(view: &'a dyn MagicView, me: Player, buffers: &'a Buffers) -> Table<'a> {
        let turn = view.turn();
        buffers.recall.begin_decision();
        Table {
            view,
            turn,
            seats: [me, Player((me.0 + 1) % turn.players.max(2))],
            active: if turn.active == me { ME } else { THEM },
            faces: view.faces().as_slice(),
            summaries: view.summaries().as_slice(),
            buffers,
            players: OnceCell::new(),
            hand: OnceCell::new(),
            mana: Default::default(),
        }
    }

    #[inline]
    pub fn side(&self, player: Player) -> Side {
        if player == self.seats[ME] { ME } else { THEM }
    }

    pub fn player(&self, side: Side) -> &PlayerView {
        &self.players.get_or_init(|| self.seats.map(|seat| self.view.player(seat)))[side]
    }

    pub fn mana(&self, side: Side) -> &ManaView {
        self.mana[side].get_or_init(|| self.view.mana(self.seats[side]))
    }

    /// Whether the active player has yet to declare attackers.
    pub fn before_attack(&self) -> bool {
        self.turn.step <= Step::BEGIN_COMBAT
    }

    #[inline]
    pub fn face(&self, face: FaceId) -> &'a FaceSummary {
        self.faces.get(face.0 as usize).unwrap_or(&self.faces[0])
    }

    /// The face that has this ability printed on it.
    pub fn face_with(&self, ability: AbilityId) -> Option<FaceId> {
        self.faces.iter().position(|face| face.abilities.contains(&ability)).map(|index| FaceId(index as u32))
    }

    #[inline]
    pub fn summary(&self, ability: AbilityId) -> Option<&'a AbilitySummary> {
        self.summaries.get(ability.0 as usize)
    }

    /// The side that an option plays, if it isn't the one that its card shows.
    pub fn side_played(&self, choice: &Choice) -> Option<FaceId> {
        let way = self.summary(choice.ability).filter(|it| it.kind == AbilityKind::ALTERNATIVE_COST)?;
        way.effects.first().map(|effect| effect.face)
    }

    /// The abilities printed on a face.
    pub fn printed(&self, face: FaceId) -> impl Iterator<Item = (AbilityId, &'a AbilitySummary)> + use<'a> {
        let summaries = self.summaries;
        self.face(face).abilities.iter().filter_map(move |&id| Some((id, summaries.get(id.0 as usize)?)))
    }

    /// The abilities that an object has now.
    #[inline]
    pub fn with_abilities<T>(&self, unit: &Unit, read: impl FnOnce(&[AbilityId]) -> T) -> T {
        let granted: Abilities;
        read(if unit.is(Status::ALTERED) {
            granted = fetch(&self.buffers.abilities, |out| self.view.abilities(unit.entity, out));
            &granted
        } else {
            &self.face(unit.face).abilities
        })
    }

    #[inline(never)]
    pub fn can_block(&self, blocker: Entity, attacker: Entity) -> bool {
        let ask = || self.view.can_block(blocker, attacker).into();
        self.buffers.recall.answer(Topic::CanBlock, blocker, attacker, ask) != 0
    }

    #[inline(never)]
    pub fn prevented(&self, source: Entity, to: Entity, combat: bool) -> i32 {
        let topic = if combat { Topic::CombatPrevention } else { Topic::OtherPrevention };
        self.buffers.recall.answer(topic, source, to, || self.view.prevented(source, to, combat))
    }

    /// Shows `read` a zone. It must not ask for another zone meanwhile.
    pub fn with_zone<T>(&self, side: Side, zone: Zone, read: impl FnOnce(&[ObjectView]) -> T) -> T {
        let mut objects = self.buffers.objects.borrow_mut();
        objects.clear();
        self.view.zone(self.seats[side], zone, &mut objects);
        read(&objects)
    }

    /// Shows `read` a side's permanents other than plain lands, and its number of lands.
    pub fn with_forces<T>(&self, side: Side, read: impl FnOnce(&[ObjectView], i32) -> T) -> T {
        let mut objects = self.buffers.objects.borrow_mut();
        objects.clear();
        let lands = self.view.forces(self.seats[side], &mut objects);
        read(&objects, lands as i32)
    }

    pub fn hand(&self) -> &[ObjectView] {
        self.hand.get_or_init(|| {
            let mut hand = self.buffers.hand.take();
            hand.clear();
            self.view.zone(self.seats[ME], Zone::HAND, &mut hand);
            hand
        })
    }

    pub fn stack(&self) -> SmallVec<[Use; 2]> {
        if self.turn.stack == 0 {
            return SmallVec::new();
        }
        fetch(&self.buffers.uses, |out| self.view.stack(out))
    }

    pub fn targets(&self, item: Entity) -> Targets {
        fetch(&self.buffers.targets, |out| self.view.targets(item, out))
    }

    pub fn reach(&self, usage: &Use, targets: &[TargetView], effect: usize) -> Entities {
        fetch(&self.buffers.entities, |out| self.view.reach(usage, targets.into(), effect as u32, out))
    }

    pub fn payers(&self, usage: &Use) -> Entities {
        fetch(&self.buffers.entities, |out| self.view.payers(usage, out))
    }
}
