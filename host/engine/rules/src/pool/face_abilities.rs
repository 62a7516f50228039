//! The abilities that belong to a layout, and those that the rules give for one, as plain abilities.

use super::builder::{Link, PoolBuilder};
use super::{Bundle, Pool};
use crate::prelude::*;
use hotcast_model::syntax::{Context, Node, Operator, Term};
use hotcast_model::{
    Ability, Activated, Condition, Cost, Effect, Face, FaceAbility, FaceEffect, FaceFact, Filter, Happening,
    Linked, ManaCost, Modification, Modifications, Name, Reaction, Ref, Static, face_actions,
};

/// What the cards of a pool need of the rules for layouts.
#[derive(Clone, Default)]
pub(crate) struct Layouts {
    /// Some card has several sides, or may be face down in a way other than morph's.
    pub is_used: bool,
    /// Some card is a Saga or a battle, which waits for its abilities to leave the stack.
    pub has_stages: bool,
    /// Some card asks how many spells were cast last turn.
    pub counts_spells: bool,
    /// Some card has daybound.
    pub follows_day: bool,
    /// Each chapter ability with one of its numbers.
    pub chapters: Vec<(AbilityId, i32)>,
    /// Each special action that unlocks a door, with that door.
    pub doors: Vec<(AbilityId, FaceId)>,
    /// A face-down permanent with ward {2}.
    pub warded: Option<FaceId>,
}

impl Pool {
    /// The door that this special action unlocks, if it is one that does.
    pub fn door_unlocked_by(&self, ability: AbilityId) -> Option<FaceId> {
        self.layouts.doors.iter().find(|(known, _)| *known == ability).map(|(_, door)| *door)
    }
}

pub(super) fn word<const N: usize>(name: &str, arguments: [Term; N]) -> Term {
    Term::call(name, arguments)
}

/// A word of the script language, with the defaults of the arguments that aren't given.
pub(super) fn rules_word<T: Node, const N: usize>(name: &str, arguments: [Term; N]) -> T {
    let none = std::collections::BTreeMap::<String, hotcast_model::syntax::KeywordDefinition>::new();
    T::read(&word(name, arguments), &Context::new(&none)).expect("the rules' own words read")
}

/// The abilities, with each keyword replaced by what it stands for.
pub(super) fn plain(abilities: &[Ability]) -> Vec<&Ability> {
    let mut found = Vec::new();
    for ability in abilities {
        if let Ability::Keyword(usage) = ability {
            found.extend(plain(&usage.abilities));
        } else {
            found.push(ability);
        }
    }
    found
}

fn this_is(filter: impl Into<Filter>) -> Condition {
    Condition::Is { what: Ref::This, filter: filter.into() }
}

fn entering(effect: Effect) -> Ability {
    Ability::Replacement(Reaction::new(rules_word("enters", [Ref::This.write()]), effect))
}

fn enter_with(kind: &str, count: Term) -> Effect {
    rules_word("enter_with", [Term::word(kind), count])
}

/// The abilities, for as long as the condition holds. A static one is not granted but given the
/// condition, so that it can apply in the layers before abilities are.
fn as_long_as(condition: &Condition, abilities: &[Ability]) -> Vec<Ability> {
    let conditional = |ability: &Ability| {
        let mut ability = match ability {
            Ability::Static(own) => own.clone(),
            other => Static::new(Ref::This, Modifications(vec![Modification::Gains(other.clone().into())])),
        };
        let both = |own| Condition::All(vec![condition.clone(), own]);
        ability.condition = Some(ability.condition.map_or(condition.clone(), both));
        Ability::Static(ability)
    };
    abilities.iter().map(conditional).collect()
}

impl PoolBuilder<'_> {
    pub(super) fn named_intrinsic(&mut self, ability: &Ability, keyword: &str) -> Link<AbilityId> {
        self.name(&Name::new(keyword))?;
        let id = self.intrinsic(ability)?;
        self.pool.abilities[id.0 as usize].keywords = vec![Symbol::of(keyword)];
        Ok(id)
    }

    /// Links what the word stands for.
    pub(super) fn face_ability(
        &mut self,
        ability: &FaceAbility,
        keywords: &[Symbol],
    ) -> Link<Vec<AbilityId>> {
        let written = Ability::Faces(ability.clone());
        let (keyword, parts) = match ability {
            FaceAbility::Chapter { numbers, effect } => {
                let reached = |number| Happening::Does {
                    who: Filter::Is(Ref::This),
                    action: Name::new(&format!("{}{number}", face_actions::CHAPTER)),
                };
                let event = Happening::Either(numbers.iter().map(reached).collect());
                let id = self.ability(&Ability::Triggered(Reaction::new(event, effect.clone())), keywords)?;
                self.pool.abilities[id.0 as usize].written = written;
                self.pool.layouts.chapters.extend(numbers.iter().map(|number| (id, *number)));
                self.pool.layouts.has_stages = true;
                return Ok(vec![id]);
            }
            FaceAbility::ClassLevel { level, cost, abilities } => {
                let reached = |level| Filter::from(FaceFact::ReachedLevel { level });
                let just_below = Filter::all([reached(level.saturating_sub(1)), reached(*level).negated()]);
                let rise = FaceEffect::SetLevel { what: Ref::This, level: *level }.into();
                let condition = Some(this_is(just_below));
                let bar = Activated { condition, as_sorcery: true, ..Activated::new(cost.clone(), rise) };
                (
                    None,
                    [vec![Ability::Activated(bar)], as_long_as(&this_is(reached(*level)), abilities)]
                        .concat(),
                )
            }
            FaceAbility::ToSolve { condition } => {
                let unsolved = this_is(Filter::from(FaceFact::IsSolved).negated());
                let condition = Some(Condition::All(vec![condition.clone(), unsolved]));
                let event = rules_word("beginning", [Step::END.write(), Ref::You.write()]);
                let solve = Reaction::new(event, FaceEffect::Solve { what: Ref::This }.into());
                (None, vec![Ability::Triggered(Reaction { condition, ..solve })])
            }
            FaceAbility::Solved { abilities } => (None, as_long_as(&this_is(FaceFact::IsSolved), abilities)),
            FaceAbility::Disguise { cost } => {
                self.link_warded()?;
                (Some("disguise"), vec![Ability::Morph { cost: cost.clone() }])
            }
            FaceAbility::Megamorph { cost } => {
                (Some("megamorph"), vec![Ability::Morph { cost: cost.clone() }])
            }
            FaceAbility::Bestow { .. } => (Some("bestow"), Vec::new()),
            FaceAbility::ReadAhead => (Some("read_ahead"), Vec::new()),
            FaceAbility::Prototype { .. } => (Some("prototype"), Vec::new()),
            FaceAbility::Mutate { .. } => (Some("mutate"), Vec::new()),
            FaceAbility::Disturb { .. } => (Some("disturb"), Vec::new()),
            FaceAbility::MoreThanMeetsTheEye { .. } => (Some("more_than_meets_the_eye"), Vec::new()),
            FaceAbility::Fuse => (Some("fuse"), Vec::new()),
            FaceAbility::Aftermath => (Some("aftermath"), Vec::new()),
        };
        keyword.into_iter().try_for_each(|keyword| self.name(&Name::new(keyword)))?;
        let keywords: Vec<Symbol> = keywords.iter().copied().chain(keyword.map(Symbol::of)).collect();
        let mut ids = parts.iter().map(|part| self.ability(part, &keywords)).collect::<Link<Vec<_>>>()?;
        if ids.is_empty() {
            // It only carries the keyword's name: the card's sides do the rest.
            ids.push(self.intrinsic(&written)?);
            let def = &mut self.pool.abilities[ids[0].0 as usize];
            (def.has, def.intrinsic) = (Has::empty(), false);
        }
        if keyword != Some("megamorph") {
            ids.iter().for_each(|id| self.pool.abilities[id.0 as usize].keywords.clone_from(&keywords));
        }
        Ok(ids)
    }

    /// What the rules give a Saga or a battle.
    pub(super) fn stage_abilities(&mut self, face: &Face) -> Link<Vec<AbilityId>> {
        let is_a = |subtype| face.subtypes.iter().any(|name| name.symbol() == Symbol::of(subtype));
        let mut given = Vec::new();
        if is_a("Saga") {
            // Rules 714.3a and 714.3b.
            let abilities = plain(&face.abilities);
            let last = abilities.iter().filter_map(|ability| {
                let Ability::Faces(FaceAbility::Chapter { numbers, .. }) = ability else { return None };
                numbers.iter().max().copied()
            });
            given.push(entering(match abilities.contains(&&Ability::Faces(FaceAbility::ReadAhead)) {
                true => Effect::sequence([
                    rules_word("choose_number", [1.write(), last.max().unwrap_or(1).write()]),
                    enter_with("lore", Term::word("chosen_number")),
                ]),
                false => enter_with("lore", 1.write()),
            }));
        }
        if let Some(defense) = face.defense {
            // Rule 310.4b.
            self.pool.layouts.has_stages = true;
            given.push(entering(enter_with("defense", defense.write())));
        }
        if is_a("Siege") {
            // Rule 310.11b.
            let defense = hotcast_model::CounterKind::new("defense");
            let defeated =
                Filter::all([Filter::Is(Ref::This), Filter::WithCounter { kind: defense.clone() }.negated()]);
            let event = rules_word("loses_counters", [defeated.write(), defense.write()]);
            let is_turned = word("only", [Filter::Type(Types::BATTLE).negated().write()]);
            let terms = Term::join(
                Operator::And,
                [word("free", []), word("as", [word("transformed", [])]), is_turned],
            );
            let cast = rules_word("may", [word("cast", [Ref::It.write(), terms])]);
            let effect = Effect::sequence([rules_word("exile", [Ref::This.write()]), cast]);
            given.push(Ability::Triggered(Reaction::new(event, effect)));
        }
        given.iter().map(|ability| self.intrinsic(ability)).collect()
    }

    /// Rules 701.58a and 702.168a.
    fn link_warded(&mut self) -> Link<()> {
        self.pool.layouts.is_used = true;
        if self.pool.layouts.warded.is_none() {
            let other = || Term::word("the_other");
            let two = ManaCost { generic: 2, ..ManaCost::default() }.write();
            let ward = Ability::Triggered(Reaction::new(
                rules_word("targeted", [Ref::This.write(), Term::word("opponents")]),
                rules_word(
                    "unless_paid",
                    [two, word("counter", [other()]), word("controller_of", [other()])],
                ),
            ));
            self.name(&Name::new("ward"))?;
            let bundle =
                Bundle { abilities: vec![self.ability(&ward, &[Symbol::of("ward")])?], ..Bundle::default() };
            let written = Face { abilities: vec![ward], ..self.pool.face(FaceId::FACE_DOWN).written.clone() };
            self.pool.layouts.warded = Some(self.push_face(&written, bundle, AbilityId::NONE));
        }
        Ok(())
    }

    /// Links what any card needs once another can manifest it or merge with it.
    pub(super) fn link_for_every_face(&mut self) -> Link<()> {
        let (mut manifests, mut cloaks, mut merges) = (false, false, false);
        for ability in &mut self.pool.abilities {
            ability.written.walk(&mut |node| {
                if let Some(effect) = node.downcast_ref::<FaceEffect>() {
                    manifests |= matches!(effect, FaceEffect::Manifest { .. });
                    cloaks |= matches!(effect, FaceEffect::Cloak { .. });
                    merges |= matches!(effect, FaceEffect::MergeWith { .. });
                }
                self.pool.layouts.counts_spells |= node.is::<hotcast_model::FaceAmount>();
                true
            });
        }
        if self.pool.layouts.counts_spells {
            self.pool.index.history |= Channels::kind(EventKind::CAST);
        }
        self.pool.layouts.is_used |= manifests || merges;
        self.pool.layouts.follows_day = self.pool.names.contains_key(&Symbol::of("daybound"));
        if cloaks {
            self.link_warded()?;
        }
        for index in 0..self.pool.faces.len() {
            let face = &self.pool.faces[index];
            let is_due = (manifests || cloaks)
                && face.sides.turn_up.is_none()
                && face.traits.types.contains(Types::CREATURE);
            if let Some(cost) = face.written.cost.clone().filter(|_| is_due) {
                // Rule 701.40b.
                let id = self.named_intrinsic(&Ability::Morph { cost: Cost::mana(cost) }, "manifest")?;
                self.pool.faces[index].sides.turn_up = Some(id);
            }
            if merges && self.pool.faces[index].sides.as_part.is_none() {
                self.pool.faces[index].sides.as_part = Some(self.link_as_part(FaceId(index as u32)));
            }
        }
        Ok(())
    }

    /// Rule 702.140e.
    fn link_as_part(&mut self, id: FaceId) -> u32 {
        let (pool, face) = (&self.pool, self.pool.face(id));
        // A size that an ability defines is one of the characteristics that only the top card gives.
        let is_given = |def: &AbilityDef| !def.intrinsic && !def.has.contains(Has::DEFINED_SIZE);
        let abilities: Vec<_> =
            face.abilities.iter().copied().filter(|id| is_given(pool.ability(*id))).collect();
        let (keywords, has) =
            (face.traits.keywords, abilities.iter().map(|id| pool.ability(*id).has).collect());
        let gift = Linked { value: Box::new(Ability::Builtin(keywords)), id: pool.bundles.len() as u32 };
        self.pool.bundles.push(Bundle { keywords, abilities, has });
        self.changes(&Modifications(vec![Modification::Gains(gift)]))
    }
}
