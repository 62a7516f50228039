//! Linking a card with several sides. Each state that it can be in is a face of its own in the pool.

use super::builder::{Link, LinkError, PoolBuilder};
use super::face_abilities::{plain, rules_word, word};
use super::{Bundle, Pool};
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Activated, Card, Condition, Cost, Effect, Face, FaceAbility, FaceEffect, FaceFact, Filter,
    Layout, ManaCost, Modifications, Name, Ref, Static, face_actions,
};

/// Which state of its card a face is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// The only face, or the front, left or main one.
    #[default]
    Front,
    Back,
    /// Both halves of a split card, as it is everywhere but on the stack (rule 709.4).
    Whole,
    Fused,
    /// A Room with neither door unlocked.
    Locked,
    Prototype,
    /// A creature spell cast for its mutate cost.
    Mutating,
    /// The Aura that a card cast for its bestow cost is.
    Bestowed,
}

/// How a face relates to the others of its card. For most cards it is all empty.
#[derive(Clone, Default)]
pub struct Sides {
    pub layout: Layout,
    pub role: Role,
    all: Vec<(Role, FaceId)>,
    /// The sides that a card with this face can be played as, if there is more to it than that face.
    pub plays: Vec<Play>,
    /// Rule 709.4a.
    pub(super) second_name: Symbol,
    /// Turning it up for its mana cost, if some card manifests.
    pub(crate) turn_up: Option<AbilityId>,
    /// The changes that give its abilities to a permanent that it is part of, if some card mutates.
    pub(crate) as_part: Option<u32>,
}

/// One side that a card can be cast or played as.
#[derive(Clone, Copy)]
pub struct Play {
    pub face: FaceId,
    /// What names the option, as an alternative cost does. None for the card's own face.
    pub ability: AbilityId,
    /// It is its own permission, from this zone and no other.
    pub only_from: Option<Zone>,
    /// Its cost is that of `ability`, and no other alternative cost goes with it.
    pub is_alternative: bool,
    pub then_exile: bool,
}

impl Sides {
    pub fn get(&self, role: Role) -> Option<FaceId> {
        self.all.iter().find(|(known, _)| *known == role).map(|(_, face)| *face)
    }

    /// Every face of the card, this one too, if it has several.
    pub fn faces(&self) -> impl Iterator<Item = FaceId> {
        self.all.iter().map(|(_, face)| *face)
    }
}

impl Pool {
    /// The card that has this face, as it is in a hand.
    pub fn card_of(&self, face: FaceId) -> FaceId {
        let sides = &self.face(face).sides;
        sides.get(Role::Whole).or(sides.get(Role::Front)).unwrap_or(face)
    }

    /// The side of the card that an option with this ability plays.
    pub fn face_played(&self, card: FaceId, ability: AbilityId) -> Option<FaceId> {
        self.face(card).sides.plays.iter().find(|play| play.ability == ability).map(|play| play.face)
    }
}

fn face_words(face: &Face) -> Vec<FaceAbility> {
    let words = plain(&face.abilities).into_iter();
    words.filter_map(|it| if let Ability::Faces(word) = it { Some(word.clone()) } else { None }).collect()
}

/// Rule 709.4.
fn combined(left: &Face, right: &Face) -> Face {
    let costs = || [left, right].into_iter().filter_map(|half| half.cost.clone());
    let add = |sum: ManaCost, cost: ManaCost| ManaCost {
        x: sum.x + cost.x,
        generic: sum.generic + cost.generic,
        pips: [sum.pips, cost.pips].concat(),
    };
    let more_subtypes = right.subtypes.iter().filter(|subtype| !left.subtypes.contains(subtype));
    Face {
        name: [&*left.name, &*right.name].join(Card::JOINT),
        cost: costs().reduce(add),
        types: left.types | right.types,
        subtypes: left.subtypes.iter().chain(more_subtypes).cloned().collect(),
        color_indicator: Some(left.colors() | right.colors()),
        abilities: [&left.abilities[..], &right.abilities].concat(),
        ..Face::default()
    }
}

/// A door whose triggers about "this door" say which it is.
fn numbered_door(face: &Face, door: i32) -> Face {
    let mut face = face.clone();
    face.abilities.walk(&mut |node| {
        if let Some(name) =
            node.downcast_mut::<Name>().filter(|it| it.as_str() == face_actions::UNLOCK_THIS_DOOR)
        {
            *name = Name::new(&format!("{}{door}", face_actions::UNLOCK_DOOR));
        }
        true
    });
    face
}

fn spell_of(face: &Face) -> Effect {
    let steps = plain(&face.abilities).into_iter();
    Effect::sequence(
        steps.filter_map(|it| if let Ability::Spell(step) = it { Some(step.clone()) } else { None }),
    )
}

impl PoolBuilder<'_> {
    /// Links every side of the card, and returns the one that it has in a hand.
    pub(super) fn card(&mut self, card: &Card) -> Link<FaceId> {
        let (layout, words) = (card.layout, face_words(&card.front));
        let front = match layout {
            Layout::Room => self.face(&numbered_door(&card.front, 1))?,
            _ => self.face(&card.front)?,
        };
        let (mut all, mut plays) = (vec![(Role::Front, front)], Vec::new());
        match (&card.back, layout) {
            (None, Layout::Normal | Layout::Meld) => {}
            (Some(_), Layout::Normal) | (None, _) => {
                return Err(LinkError(format!("its faces don't fit the {} layout", layout.name())));
            }
            (Some(written), _) => {
                let back = self.back(card, written, front)?;
                all.push((Role::Back, back));
                match layout {
                    Layout::Split | Layout::Room => {
                        self.halves(layout, [front, back], &mut all, &mut plays)?
                    }
                    Layout::Modal | Layout::Adventure | Layout::Omen => {
                        self.add_ending(layout, back)?;
                        plays.push(self.play(back, layout.name())?)
                    }
                    Layout::Prepare => self.permit_prepare_spell(front)?,
                    Layout::Transform => self.transformed_plays(&words, [front, back], &mut plays)?,
                    Layout::Normal | Layout::Flip | Layout::Meld => {}
                }
            }
        }
        self.variants(&words, front, &mut all, &mut plays)?;
        if layout == Layout::Normal && plays.is_empty() {
            return Ok(front);
        }
        self.pool.layouts.is_used = true;
        for &(role, face) in &all {
            let sides = &mut self.pool.faces[face.0 as usize].sides;
            (sides.layout, sides.role, sides.all) = (layout, role, all.clone());
        }
        let id = self.pool.card_of(front);
        if !plays.is_empty() {
            if id == front {
                plays.insert(0, Play::of(front, AbilityId::NONE));
            }
            // Only what it says of the card's abilities matters: that casting must look closer.
            let sign = self.intrinsic(&Ability::Faces(FaceAbility::Fuse))?;
            self.pool.abilities[sign.0 as usize].has = Has::CAST_RULES | Has::ACTS_ELSEWHERE;
            let elsewhere = plays.iter().any(|play| play.only_from == Some(Zone::GRAVEYARD));
            self.pool.abilities[sign.0 as usize].zone = if elsewhere { Zone::GRAVEYARD } else { Zone::HAND };
            self.add_to_face(id, sign);
            self.pool.faces[id.0 as usize].sides.plays = plays;
        }
        Ok(id)
    }

    fn back(&mut self, card: &Card, written: &Face, front: FaceId) -> Link<FaceId> {
        let back = match card.layout {
            Layout::Room => self.face(&numbered_door(written, 2))?,
            // Rule 710.1c.
            Layout::Flip => {
                let (cost, color_indicator) = (card.front.cost.clone(), card.front.color_indicator);
                self.face(&Face { cost, color_indicator, ..written.clone() })?
            }
            _ => self.face(written)?,
        };
        if matches!(card.layout, Layout::Transform | Layout::Meld) {
            // Rules 712.8e and 712.8g.
            self.pool.faces[back.0 as usize].mana_value = self.pool.face(front).mana_value;
        }
        Ok(back)
    }

    /// A face with the abilities of others.
    fn compose(&mut self, written: &Face, parts: &[FaceId], spell: AbilityId) -> FaceId {
        let mut bundle = Bundle::default();
        for part in parts.iter().map(|part| self.pool.face(*part)) {
            bundle.keywords |= part.traits.keywords;
            bundle.abilities.extend(&part.abilities);
        }
        self.push_face(written, bundle, spell)
    }

    pub(super) fn add_to_face(&mut self, id: FaceId, ability: AbilityId) {
        let Pool { faces, abilities, .. } = &mut self.pool;
        let face = &mut faces[id.0 as usize];
        face.abilities.push(ability);
        face.traits.summarise(&face.subtypes, face.abilities.iter().map(|id| &abilities[id.0 as usize]));
    }

    /// The side for its own mana cost.
    fn play(&mut self, face: FaceId, way: &str) -> Link<Play> {
        let cost = self.pool.face(face).written.cost.clone().unwrap_or_default();
        self.play_for(face, way, Cost::mana(cost))
    }

    fn play_for(&mut self, face: FaceId, way: &str, paid: Cost) -> Link<Play> {
        let free = Cost::mana(ManaCost::default()).write();
        let mut written = rules_word("alternative_cost", [free]);
        if let Ability::AlternativeCost { cost, from, .. } = &mut written {
            (*cost, *from) = (paid, Zone::NOWHERE);
        }
        let ability = self.named_intrinsic(&written, way)?;
        // No object has it, so it says nothing of what works where.
        self.pool.abilities[ability.0 as usize].has = Has::empty();
        Ok(Play::of(face, ability))
    }

    fn halves(
        &mut self,
        layout: Layout,
        halves: [FaceId; 2],
        all: &mut Vec<(Role, FaceId)>,
        plays: &mut Vec<Play>,
    ) -> Link<()> {
        let [left, right] = halves.map(|half| self.pool.face(half).written.clone());
        let written = combined(&left, &right);
        let whole = self.compose(&written, &halves, AbilityId::NONE);
        all.push((Role::Whole, whole));
        let mut both = vec![whole];
        for (half, face) in halves.into_iter().zip([&left, &right]) {
            plays.push(if face_words(face).contains(&FaceAbility::Aftermath) {
                Play { only_from: Some(Zone::GRAVEYARD), then_exile: true, ..self.play(half, "aftermath")? }
            } else {
                self.play(half, layout.name())?
            });
        }
        if face_words(&written).contains(&FaceAbility::Fuse) {
            let spell = self.fused_spell(&left, &right)?;
            let fused = self.compose(&written, &halves, spell);
            all.push((Role::Fused, fused));
            both.push(fused);
            plays.push(Play { only_from: Some(Zone::HAND), ..self.play(fused, "fuse")? });
        }
        for face in both {
            let face = &mut self.pool.faces[face.0 as usize];
            (face.name_id, face.sides.second_name) = (Symbol::of(&left.name), Symbol::of(&right.name));
        }
        self.pool.faces[whole.0 as usize].due = None;
        self.pool.faces[whole.0 as usize].least_mana = 0;
        if layout == Layout::Room {
            let bare = Face { types: written.types, subtypes: written.subtypes, ..Face::default() };
            let locked = self.compose(&bare, &[], AbilityId::NONE);
            all.push((Role::Locked, locked));
            for (door, cost, other) in [(1, left.cost, halves[1]), (2, right.cost, halves[0])] {
                let Some(cost) = cost else { continue };
                // Rule 709.5e.
                let unlock = FaceEffect::UnlockDoor { what: Ref::This, door }.into();
                let effect = Effect::sequence([rules_word("special_action", []), unlock]);
                let ability = Activated { as_sorcery: true, ..Activated::new(Cost::mana(cost), effect) };
                let ability = self.named_intrinsic(&Ability::Activated(ability), "unlock")?;
                [locked, other].into_iter().for_each(|face| self.add_to_face(face, ability));
                self.pool.layouts.doors.push((ability, halves[door as usize - 1]));
            }
        }
        Ok(())
    }

    /// The left half's instructions and then the right's, whose targets are numbered on from those (rule 702.102d).
    fn fused_spell(&mut self, left: &Face, right: &Face) -> Link<AbilityId> {
        let (mut first, mut second, mut declared) = (spell_of(left), spell_of(right), 0);
        first.walk(&mut |node| {
            declared += i32::from(matches!(node.downcast_ref(), Some(Ref::Target { .. })));
            !node.is::<Ability>()
        });
        second.walk(&mut |node| {
            if let Some(Ref::Targeted(index)) = node.downcast_mut() {
                *index += declared;
            }
            !node.is::<Ability>()
        });
        self.ability(&Ability::Spell(Effect::sequence([first, second])), &[])
    }

    fn transformed_plays(
        &mut self,
        words: &[FaceAbility],
        [front, back]: [FaceId; 2],
        plays: &mut Vec<Play>,
    ) -> Link<()> {
        for word in words {
            if let FaceAbility::MoreThanMeetsTheEye { cost } = word {
                let play = self.play_for(back, "more_than_meets_the_eye", cost.clone())?;
                plays.push(Play { is_alternative: true, ..play });
            }
            if let FaceAbility::Disturb { cost } = word {
                let play = self.play_for(back, "disturb", cost.clone())?;
                plays.push(Play { only_from: Some(Zone::GRAVEYARD), is_alternative: true, ..play });
            }
        }
        if self.pool.face(front).traits.types.contains(Types::BATTLE) {
            plays.push(Play { only_from: Some(Zone::NOWHERE), ..self.play(back, "transformed")? });
        }
        Ok(())
    }

    /// The other forms that the front face's own keywords give it.
    fn variants(
        &mut self,
        words: &[FaceAbility],
        front: FaceId,
        all: &mut Vec<(Role, FaceId)>,
        plays: &mut Vec<Play>,
    ) -> Link<()> {
        for ability in words {
            let (written, spell) = (self.pool.face(front).written.clone(), self.pool.face(front).spell);
            if let FaceAbility::Prototype { cost, power, toughness } = ability {
                let (cost, size) = (Some(cost.clone()), Some((*power, *toughness)));
                let face =
                    self.compose(&Face { cost, size, color_indicator: None, ..written }, &[front], spell);
                all.push((Role::Prototype, face));
                plays.push(self.play(face, "prototype")?);
            } else if let FaceAbility::Bestow { cost } = ability {
                let face = self.bestowed(written, front)?;
                all.push((Role::Bestowed, face));
                plays.push(Play { is_alternative: true, ..self.play_for(face, "bestow", cost.clone())? });
            } else if let FaceAbility::Mutate { cost } = ability {
                let own = rules_word("owned_by", [word("owner_of", [Ref::This.write()])]);
                let non_human = Filter::Subtype(Name::new("Human")).negated();
                let what = Ref::target(Filter::all([non_human, Filter::Type(Types::CREATURE), own]));
                let spell = self.ability(&Ability::Spell(FaceEffect::MergeWith { what }.into()), &[])?;
                let face = self.compose(&written, &[front], spell);
                all.push((Role::Mutating, face));
                plays.push(Play { is_alternative: true, ..self.play_for(face, "mutate", cost.clone())? });
            }
        }
        Ok(())
    }

    /// Where an Adventure or an Omen goes as it resolves (rules 715.3d and 720.3d).
    fn add_ending(&mut self, layout: Layout, face: FaceId) -> Link<()> {
        let this = || Ref::This.write();
        let steps: Vec<Effect> = match layout {
            Layout::Adventure => {
                let as_itself = word("only", [Filter::Subtype(Name::new("Adventure")).negated().write()]);
                let exiled = Filter::all([Filter::Is(Ref::It), Filter::In { zone: Zone::EXILE }]).write();
                let until = word("no_longer", [word("exists", [exiled.clone()])]);
                let permit =
                    rules_word("give", [Ref::You.write(), word("may_play", [exiled, as_itself]), until]);
                vec![rules_word("exile", [this()]), permit]
            }
            Layout::Omen => vec![rules_word("put", [this(), Zone::LIBRARY.write(), word("shuffled", [])])],
            _ => return Ok(()),
        };
        let ending = self.intrinsic(&rules_word("after_resolving", [Effect::sequence(steps).write()]))?;
        self.add_to_face(face, ending);
        Ok(())
    }

    /// Rule 702.103b.
    fn bestowed(&mut self, creature: Face, front: FaceId) -> Link<FaceId> {
        let host = Filter::Type(Types::CREATURE);
        let types = creature.types - Types::CREATURE;
        let aura = Face { types, subtypes: vec![Name::new("Aura")], size: None, ..creature };
        let spell =
            self.ability(&Ability::Spell(rules_word("pick", [Ref::target(host.clone()).write()])), &[])?;
        let face = self.compose(&aura, &[front], spell);
        let enchant = self.intrinsic(&Ability::Enchant { what: host })?;
        self.add_to_face(face, enchant);
        Ok(face)
    }

    /// Rule 722.3c.
    fn permit_prepare_spell(&mut self, front: FaceId) -> Link<()> {
        let copy = Filter::all([Filter::Is(Ref::Exiled), Filter::Token, Filter::In { zone: Zone::EXILE }]);
        let permission = Modifications(vec![rules_word("may_play", [copy.write()])]);
        let condition = Some(Condition::Is { what: Ref::This, filter: FaceFact::Prepared.into() });
        let ability =
            self.intrinsic(&Ability::Static(Static { condition, ..Static::new(Ref::You, permission) }))?;
        self.add_to_face(front, ability);
        Ok(())
    }
}

impl Play {
    fn of(face: FaceId, ability: AbilityId) -> Play {
        Play { face, ability, only_from: None, is_alternative: false, then_exile: false }
    }
}
