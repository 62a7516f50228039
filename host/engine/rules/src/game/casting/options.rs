//! The ways in which one card could be played: each of its faces, under each permission, for each cost
//! (rules 601.2b and 601.3).

use super::{Draft, DraftKind};
use crate::pool::Play;
use crate::prelude::*;
use hotcast_model::{Ability, CastAbility, CastEffect, CastRule, CastTerm, Filter, Modification, Ref};

static FREE: [CastTerm; 1] = [CastTerm::Free];
static FREE_WITH_FLASH: [CastTerm; 2] = [CastTerm::Free, CastTerm::Flash];
static LANDS: [CastTerm; 1] = [CastTerm::Lands];

/// One way to play a card. A draft of anything but a spell has the default.
#[derive(Clone, Debug, Hash)]
pub(crate) struct CastOption {
    pub face: FaceId,
    /// What names the face in a choice.
    pub(super) face_id: AbilityId,
    pub(super) then_exile: bool,
    pub(super) price: Price,
    pub(super) permits: Vec<Permit>,
    /// The spell's abilities about being cast, with those that effects give it.
    pub(super) rules: Vec<AbilityId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Price {
    Printed,
    /// That of this `alternative_cost`.
    Alternative(AbilityId),
    /// What its terms say, with the card's ability that gives them, if it is one.
    ByTerms(AbilityId),
    /// By this morph ability.
    FaceDown(AbilityId),
    /// It is played as a land.
    Land,
}

/// Something that sets terms for a cast, with what their words refer to.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Permit {
    pub grounds: Grounds,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Grounds {
    /// The card is in its player's hand, or this side of it is cast from where it is.
    Hand,
    Ability(AbilityId),
    /// The rule at this place among those that apply to the player.
    Rule(usize),
    Instruction {
        ability: AbilityId,
        pc: usize,
    },
}

pub(crate) type Options = SmallVec<[CastOption; 2]>;

impl Default for CastOption {
    fn default() -> CastOption {
        CastOption::plain(FaceId::BLANK)
    }
}

impl CastOption {
    /// From the hand, for its mana cost, with nothing more to it.
    #[inline]
    pub(super) fn plain(face: FaceId) -> CastOption {
        let (permits, rules) = (Vec::new(), Vec::new());
        CastOption {
            face,
            face_id: AbilityId::NONE,
            then_exile: false,
            price: Price::Printed,
            permits,
            rules,
        }
    }

    pub(super) fn is_face_down(&self) -> bool {
        matches!(self.price, Price::FaceDown(_))
    }

    /// The kind and the ability of the choice that stands for it.
    pub(super) fn name(&self) -> (ChoiceKind, AbilityId) {
        match self.price {
            Price::Land => (ChoiceKind::PLAY_LAND, self.face_id),
            Price::FaceDown(id) => (ChoiceKind::CAST_FACE_DOWN, id),
            Price::Printed | Price::ByTerms(AbilityId::NONE) => (ChoiceKind::CAST, self.face_id),
            Price::Alternative(id) | Price::ByTerms(id) => (ChoiceKind::CAST, id),
        }
    }
}

/// Whether the term says only when the permission applies, and nothing of how the spell is cast.
fn is_only_a_limit(term: &CastTerm) -> bool {
    matches!(
        term,
        CastTerm::Spells
            | CastTerm::Lands
            | CastTerm::Only { .. }
            | CastTerm::OnlyIf { .. }
            | CastTerm::AfterTurn { .. }
    )
}

impl<'p> Game<'p> {
    pub(crate) fn rules_for(
        &self,
        player: Player,
    ) -> impl Iterator<Item = (usize, &'p CastRule, Scope)> + '_ {
        self.restrictions(self.at(player.0.into())).enumerate().filter_map(|(place, (change, scope))| {
            let Modification::Casting(rule) = change else { return None };
            Some((place, rule, scope))
        })
    }

    fn terms_of(&self, grounds: Grounds, player: Player) -> &'p [CastTerm] {
        match grounds {
            Grounds::Hand => &[],
            Grounds::Ability(id) => match self.pool.ability(id).passive() {
                Some(Ability::FreeWithFlash) => &FREE_WITH_FLASH,
                Some(
                    Ability::AlternativeCost { terms, .. }
                    | Ability::Casting(CastAbility::Castable { terms, .. }),
                ) => terms,
                _ => &[],
            },
            Grounds::Rule(wanted) => match self.rules_for(player).find(|(place, ..)| *place == wanted) {
                Some((_, CastRule::MayPlay { terms, .. } | CastRule::MayCastFor { terms, .. }, _)) => terms,
                _ => &[],
            },
            Grounds::Instruction { ability, pc } => match self.pool.ability(ability).cast_instruction(pc) {
                Some(CastEffect::Cast { terms, .. } | CastEffect::Play { terms, .. }) => terms,
                Some(CastEffect::CastFree { .. }) => &FREE,
                Some(CastEffect::PlayLand { .. }) => &LANDS,
                _ => &[],
            },
        }
    }

    /// Every term of the option, with what its words refer to.
    pub(super) fn terms<'a>(
        &'a self,
        option: &'a CastOption,
        player: Player,
    ) -> impl Iterator<Item = (&'p CastTerm, &'a Scope)> + 'a {
        let terms = move |permit: &'a Permit| {
            self.terms_of(permit.grounds, player).iter().map(move |term| (term, &permit.scope))
        };
        option.permits.iter().flat_map(terms)
    }

    pub(super) fn has_term(&self, draft: &Draft, wanted: &CastTerm) -> bool {
        self.terms(&draft.option, draft.player).any(|(term, _)| term == wanted)
    }

    /// The cards that effects let the player play, each with one permission.
    pub(super) fn permitted_cards(&self, player: Player) -> Vec<(Entity, Permit)> {
        let mut permitted = Vec::new();
        for (place, rule, scope) in self.rules_for(player) {
            let CastRule::MayPlay { cards, .. } = rule else { continue };
            let mut seeker = scope.clone();
            if *cards == Filter::Is(Ref::This) {
                seeker.source = self.follow(scope.source, &scope);
            }
            self.for_each_fitting(cards, &seeker, |entity, card| {
                let is_unseen = card.is_face_down() && !card.is_known_to(player);
                if !matches!(card.zone, Zone::BATTLEFIELD | Zone::STACK | Zone::NOWHERE) && !is_unseen {
                    permitted.push((entity, Permit { grounds: Grounds::Rule(place), scope: scope.clone() }));
                }
            });
        }
        permitted
    }

    /// Ends the effects that gave the option a permission which is good only once.
    pub(super) fn use_up_permissions(&mut self, player: Player, option: &CastOption) {
        let rules = self.at(player.0.into()).more().map_or(&[][..], |more| &more.restrictions);
        let spent = option.permits.iter().filter_map(|permit| {
            let Grounds::Rule(place) = permit.grounds else { return None };
            self.terms_of(permit.grounds, player).contains(&CastTerm::Once).then(|| rules[place].ongoing)
        });
        let spent: Vec<u32> = spent.collect();
        self.ongoing.retain(|effect| !spent.contains(&effect.timestamp));
        self.touch(Reads::EFFECTS);
    }

    /// Ends the permissions whose cards have all moved on, which would otherwise pile up.
    pub(crate) fn forget_spent_permissions(&mut self) {
        if !self.pool.index.casting.has_permits {
            return;
        }
        let is_spent = |change: &Modification, scope: &Scope| {
            matches!(change, Modification::Casting(CastRule::MayPlay { cards: Filter::Is(cards @ (Ref::It | Ref::Targeted(_))), .. })
                if self.find(cards, scope).iter().all(|card| self.live(*card).is_none()))
        };
        let spent = self.ongoing.iter().filter(|effect| {
            effect
                .changes(self.pool)
                .is_some_and(|id| self.pool.modifications(id).all(|change| is_spent(change, &effect.scope)))
        });
        let spent: Vec<u32> = spent.map(|effect| effect.timestamp).collect();
        self.ongoing.retain(|effect| !spent.contains(&effect.timestamp));
        self.touch(Reads::EFFECTS.only_if(!spent.is_empty()));
    }

    /// What the player could do with the card at priority, if its timing, targets and cost allowed.
    pub(super) fn options_at_priority(
        &self,
        player: Player,
        card: Entity,
        permitted: &[(Entity, Permit)],
    ) -> Options {
        let object = self.object(card);
        let is_own = object.owner == player;
        let from_hand = (is_own && object.zone == Zone::HAND)
            .then(|| Permit { grounds: Grounds::Hand, scope: Scope::default() });
        let granted =
            permitted.iter().filter(|(entity, _)| *entity == card).map(|(_, permit)| permit.clone());
        let permits: SmallVec<[Permit; 1]> = from_hand.into_iter().chain(granted).collect();
        // A face-down card has no abilities, except the one that it was foretold by (rule 702.143a).
        let memory = object.memory();
        let is_foretold = memory.cast.is_foretold && memory.number < self.turn.number as i32;
        let own_zone = (is_own && (!object.is_face_down() || is_foretold)).then_some(object.zone);
        self.options(player, card, &permits, own_zone)
    }

    /// `own_zone` is where the card's own permissions must say that it is, if they count.
    pub(crate) fn options(
        &self,
        player: Player,
        card: Entity,
        permits: &[Permit],
        own_zone: Option<Zone>,
    ) -> Options {
        let (object, mut options) = (self.object(card), Options::new());
        if self.rules_for(player).any(|(_, rule, _)| *rule == CastRule::CantPlayFrom { zone: object.zone }) {
            return options;
        }
        let own = |id| Permit { grounds: Grounds::Ability(id), scope: Scope::new(card, player) };
        let face = if object.is_face_down() { object.copied } else { object.traits.face };
        let sides = &self.pool.face(face).sides.plays[..];
        let only = [Play {
            face,
            ability: AbilityId::NONE,
            only_from: None,
            is_alternative: false,
            then_exile: false,
        }];
        let named = |permit: &Permit| {
            let names = self.terms_of(permit.grounds, player).iter();
            names
                .filter_map(|term| if let CastTerm::As { name } = term { Some(name.symbol()) } else { None })
                .find_map(|way| {
                    sides
                        .iter()
                        .map(|side| side.ability)
                        .find(|id| *id != AbilityId::NONE && self.pool.ability(*id).keywords.contains(&way))
                })
        };
        for &play in if sides.is_empty() { &only } else { sides } {
            let plain = CastOption {
                face_id: play.ability,
                then_exile: play.then_exile,
                rules: self.cast_rules_of(player, card, play.face),
                ..CastOption::plain(play.face)
            };
            let is_in_place = play.only_from.is_none_or(|zone| zone == object.zone);
            let by_itself = (play.only_from.is_some() && is_in_place && own_zone == Some(object.zone))
                .then(|| Permit { grounds: Grounds::Hand, scope: Scope::default() });
            let applies = |permit: &&Permit| named(permit).map_or(is_in_place, |side| side == play.ability);
            for permit in by_itself.iter().chain(permits.iter().filter(applies)) {
                self.add_prices(player, card, &play, &plain, permit, &mut options);
                if play.ability == AbilityId::NONE {
                    self.add_face_down(player, &plain, permit, &mut options);
                }
            }
            if !is_in_place || play.is_alternative {
                continue;
            }
            for &id in &plain.rules {
                match self.pool.ability(id).passive() {
                    Some(Ability::Casting(CastAbility::Castable { from, .. })) if Some(*from) == own_zone => {
                        self.add_prices(player, card, &play, &plain, &own(id), &mut options);
                    }
                    Some(Ability::AlternativeCost { from, .. })
                        if Some(*from) == own_zone && *from != Zone::HAND =>
                    {
                        let permits = vec![own(id)];
                        options.push(CastOption { price: Price::Alternative(id), permits, ..plain.clone() });
                    }
                    _ => {}
                }
            }
        }
        options.retain(|option| self.meets_terms(player, card, option));
        if options.len() > 1 {
            let mut kept = Options::new();
            for option in options {
                if !kept.iter().any(|earlier| self.are_alike(player, earlier, &option)) {
                    kept.push(option);
                }
            }
            return kept;
        }
        options
    }

    /// The options that one permission opens for one face. At most one alternative cost applies (rule 118.9a).
    fn add_prices(
        &self,
        player: Player,
        card: Entity,
        play: &Play,
        plain: &CastOption,
        permit: &Permit,
        options: &mut Options,
    ) {
        let (face, terms) = (self.pool.face(play.face), self.terms_of(permit.grounds, player));
        let mut add = |price, more: Option<Permit>| {
            let access = (permit.grounds != Grounds::Hand).then(|| permit.clone());
            options.push(CastOption {
                price,
                permits: access.into_iter().chain(more).collect(),
                ..plain.clone()
            });
        };
        if face.traits.types.contains(Types::LAND) {
            let is_for_lands = match permit.grounds {
                Grounds::Instruction { ability, pc } => matches!(
                    self.pool.ability(ability).cast_instruction(pc),
                    Some(CastEffect::Play { .. } | CastEffect::PlayLand { .. })
                ),
                _ => true,
            };
            if is_for_lands && !terms.iter().any(|term| matches!(term, CastTerm::Spells | CastTerm::Copy)) {
                add(Price::Land, None);
            }
            return;
        }
        if terms.contains(&CastTerm::Lands) {
            return;
        }
        if terms.iter().any(|term| matches!(term, CastTerm::Free | CastTerm::Instead { .. })) {
            if !play.is_alternative {
                add(Price::ByTerms(AbilityId::NONE), None);
            }
            return;
        }
        if play.is_alternative {
            let permits = (permit.grounds != Grounds::Hand).then(|| permit.clone()).into_iter().collect();
            let rules = [&plain.rules[..], &[play.ability]].concat();
            return options.push(CastOption {
                price: Price::Alternative(play.ability),
                permits,
                rules,
                ..plain.clone()
            });
        }
        if face.due.is_some() {
            add(Price::Printed, None);
        }
        for &id in &plain.rules {
            let own = || Some(Permit { grounds: Grounds::Ability(id), scope: Scope::new(card, player) });
            match self.pool.ability(id).passive() {
                Some(Ability::AlternativeCost { from: Zone::HAND, terms, .. }) => {
                    add(Price::Alternative(id), if terms.is_empty() { None } else { own() });
                }
                Some(Ability::FreeWithFlash) if permit.grounds == Grounds::Hand => {
                    add(Price::ByTerms(id), own())
                }
                _ => {}
            }
        }
        for (place, rule, scope) in self.rules_for(player) {
            if let CastRule::MayCastFor { spell, .. } = rule
                && self.object_fits(spell, card, &self.spell_of(player, card, play.face), &scope)
            {
                add(Price::ByTerms(AbilityId::NONE), Some(Permit { grounds: Grounds::Rule(place), scope }));
            }
        }
    }

    /// Any card with morph can be cast face down, a land too (rule 702.37c).
    fn add_face_down(&self, player: Player, plain: &CastOption, permit: &Permit, options: &mut Options) {
        let terms = self.terms_of(permit.grounds, player);
        if terms.iter().any(|term| {
            matches!(term, CastTerm::Free | CastTerm::Instead { .. } | CastTerm::Lands | CastTerm::Copy)
        }) {
            return;
        }
        for &id in plain.rules.iter().filter(|id| self.pool.ability(**id).has.contains(Has::MORPH)) {
            let permits = (permit.grounds != Grounds::Hand).then(|| permit.clone()).into_iter().collect();
            options.push(CastOption { price: Price::FaceDown(id), permits, ..CastOption::plain(plain.face) });
        }
    }

    fn meets_terms(&self, player: Player, card: Entity, option: &CastOption) -> bool {
        self.terms(option, player).all(|(term, scope)| match term {
            CastTerm::Only { spell } => self.object_fits(
                spell,
                card,
                &self.as_spell(&self.cast_draft(player, card, option.clone())),
                scope,
            ),
            CastTerm::OnlyIf { condition } => self.holds(condition, scope),
            CastTerm::AfterTurn { turn } => self.turn.number as i32 > self.amount(turn, scope),
            CastTerm::OnceEachTurn => !self.turn.used.contains(&(scope.source, AbilityId::NONE)),
            _ => true,
        })
    }

    /// Two permissions that lead to the same cast make one option.
    fn are_alike(&self, player: Player, first: &CastOption, second: &CastOption) -> bool {
        let telling =
            |option| self.terms(option, player).map(|(term, _)| term).filter(|term| !is_only_a_limit(term));
        (first.face, first.price) == (second.face, second.price) && telling(first).eq(telling(second))
    }

    /// The abilities about being cast that the card would have as a spell with this face.
    fn cast_rules_of(&self, player: Player, card: Entity, face: FaceId) -> Vec<AbilityId> {
        let (pool, object) = (self.pool, self.object(card));
        let mut rules: Vec<AbilityId> = if face == object.traits.face {
            object.grants(pool).map(|grant| grant.ability).collect()
        } else {
            let granted = object.grants(pool).filter(|grant| grant.since != 0).map(|grant| grant.ability);
            pool.face(face).abilities.iter().copied().chain(granted).collect()
        };
        rules.retain(|id| pool.ability(*id).passive().is_some());
        for (_, rule, scope) in self.rules_for(player) {
            if let CastRule::SpellsHave { spell, ability } = rule
                && self.object_fits(spell, card, &self.spell_of(player, card, face), &scope)
            {
                rules.extend(&pool.bundle(ability.id).abilities);
            }
        }

        rules
    }

    fn spell_of(&self, player: Player, card: Entity, face: FaceId) -> Object {
        self.as_spell(&self.cast_draft(player, card, CastOption::plain(face)))
    }

    /// The card as it will be on the stack, for the filters that test spells.
    pub(super) fn as_spell(&self, draft: &Draft) -> Object {
        let mut spell = self.object(draft.scope.source).clone();
        if spell.traits.face != draft.option.face {
            spell.status.remove(Status::FACE_DOWN);
            spell.copied = draft.option.face;
            spell.reset_traits(self.pool);
        }
        if draft.option.is_face_down() {
            spell.status.insert(Status::FACE_DOWN);
            spell.reset_traits(self.pool);
        }
        (spell.zone, spell.controller) = (Zone::STACK, draft.player);
        spell.remember(draft.scope.memory);
        spell
    }

    #[inline]
    pub(crate) fn cast_draft(&self, player: Player, card: Entity, option: CastOption) -> Draft {
        let mut scope = Scope::new(card, player);
        if self.pool.index.casting.keeps_records {
            scope.memory.cast = self.new_record(player, card, &option);
        }
        let face = self.pool.face(option.face);
        scope.memory.paid_alternative =
            matches!(option.price, Price::Alternative(id) if face.abilities.contains(&id));
        let ability = if option.is_face_down() { AbilityId::NONE } else { face.spell };
        Draft { option, ..Draft::new(DraftKind::Spell, player, ability, scope) }
    }

    /// The option that a choice at priority stands for.
    pub(super) fn option_chosen(&self, player: Player, choice: &Choice) -> Option<CastOption> {
        let card = self.object(choice.entity);
        if card.zone == Zone::HAND
            && !card.has(Has::CAST_RULES | Has::ACTS_ELSEWHERE)
            && !self.has_permits(player)
        {
            let price = if card.is(Types::LAND) { Price::Land } else { Price::Printed };
            return Some(CastOption { price, ..CastOption::plain(card.traits.face) });
        }
        let options = self.options_at_priority(player, choice.entity, &self.permitted_cards(player));
        options
            .into_iter()
            .filter(|option| option.name() == (choice.kind, choice.ability))
            .nth(choice.number as usize)
    }

    /// Whether effects may give the player ways to play cards that the cards don't have.
    #[inline]
    pub(super) fn has_permits(&self, player: Player) -> bool {
        self.pool.index.casting.has_permits && self.at(player.0.into()).is_restricted()
    }
}
