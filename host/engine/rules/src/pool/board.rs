//! What a match's continuous effects need linked, and what the engine may assume that they never do.

use super::builder::{Link, PoolBuilder};
use super::{Pool, Role};
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, BoardAbility, BoardRef, BoardRule, CounterKind, Edit, Effect, Filter, Happening, Layout,
    Modification, Modifications, Name, QueryAmount, Reaction, Ref, Static,
};
use std::collections::BTreeMap;

/// Rule 122.1c.
pub(crate) const SHIELD: Symbol = Symbol::of("shield");

#[derive(Clone, Default)]
pub(crate) struct BoardIndex {
    /// Some rule may forbid or change an event before replacements see it.
    pub amends_events: bool,
    pub bars_counters: bool,
    pub limits_casts: bool,
    pub has_phasing: bool,
    pub has_banding: bool,
    pub limits_untaps: bool,
    pub shows_objects: bool,
    /// The abilities that speak of their `granter`.
    pub name_granters: Vec<AbilityId>,
    pub asks_base_power: bool,
    pub has_opening_actions: bool,
    pub has_mulligan_actions: bool,
    /// The kinds of counter that give a keyword (rule 122.1b).
    pub keyword_counters: Vec<(Symbol, Keywords)>,
    /// The prevention that a shield counter gives.
    pub shield: Option<AbilityId>,
    /// For each face and each name that an effect gives, a face that differs only in having that name.
    namesakes: BTreeMap<(FaceId, Symbol), FaceId>,
    /// The face that each of those was made from.
    originals: BTreeMap<FaceId, FaceId>,
}

impl BoardIndex {
    #[inline]
    pub fn has_ability_counters(&self) -> bool {
        self.shield.is_some() || !self.keyword_counters.is_empty()
    }
}

impl Pool {
    pub(crate) fn renamed(&self, face: FaceId, name: Symbol) -> FaceId {
        let board = &self.index.board;
        let original = board.originals.get(&face).copied().unwrap_or(face);
        board.namesakes.get(&(original, name)).copied().unwrap_or(face)
    }
}

impl PoolBuilder<'_> {
    /// One static ability for each zone. The first stands for them all in the card's text.
    pub(super) fn in_every_zone(
        &mut self,
        written: &Ability,
        changes: &Modifications,
        except: Option<Zone>,
    ) -> Link<Vec<AbilityId>> {
        let zones = [
            Zone::HAND,
            Zone::LIBRARY,
            Zone::GRAVEYARD,
            Zone::EXILE,
            Zone::STACK,
            Zone::OUTSIDE,
            Zone::BATTLEFIELD,
        ];
        let mut ids = Vec::new();
        for zone in zones.into_iter().filter(|zone| Some(*zone) != except) {
            let id = self
                .ability(&Ability::Static(Static { zone, ..Static::new(Ref::This, changes.clone()) }), &[])?;
            let def = &mut self.pool.abilities[id.0 as usize];
            (def.written, def.intrinsic) = (written.clone(), !ids.is_empty());
            ids.push(id);
        }
        Ok(ids)
    }

    /// Runs once every card is linked.
    pub(super) fn link_board(&mut self) -> Link<()> {
        let pool = &mut self.pool;
        let (index, mut names) = (&mut pool.index, Vec::new());
        for (_, change) in pool.changes.iter().flat_map(|changes| &changes.list) {
            if let Modification::Renamed { name } = change {
                names.push(name.clone());
            }
            let Modification::Board(rule) = change else { continue };
            let board = &mut index.board;
            board.bars_counters |= matches!(rule, BoardRule::CantGetCounters { .. });
            board.amends_events |= board.bars_counters
                || matches!(
                    rule,
                    BoardRule::CantEnter { .. }
                        | BoardRule::CantUntap
                        | BoardRule::DrawLimit { .. }
                        | BoardRule::CantBeSacrificed
                        | BoardRule::CantLoseLife
                        | BoardRule::LifeFloor { .. }
                );
            board.has_phasing |= *rule == BoardRule::Phases;
            board.has_banding |= *rule == BoardRule::Bands;
            board.limits_untaps |= matches!(rule, BoardRule::UntapLimit { .. });
            board.shows_objects |= matches!(rule, BoardRule::Sees { .. });
            if let BoardRule::DrawLimit { .. } = rule {
                index.history |= Channels::kind(EventKind::DRAW);
            } else if let BoardRule::CastLimit { .. } = rule {
                board.limits_casts = true;
                index.history |= Channels::kind(EventKind::CAST);
            }
        }
        let board = &mut index.board;
        board.name_granters.clear();
        for (id, ability) in (0..).map(AbilityId).zip(&mut pool.abilities) {
            ability.written.walk(&mut |node| {
                board.name_granters.extend((node.downcast_ref() == Some(&BoardRef::Granter)).then_some(id));
                board.asks_base_power |= matches!(node.downcast_ref(), Some(QueryAmount::BasePower { .. }));
                true
            });
            let Some(Ability::Board(word)) = ability.passive() else { continue };
            board.has_opening_actions |= matches!(word, BoardAbility::OpeningHand { .. });
            board.has_mulligan_actions |= matches!(word, BoardAbility::BeforeMulligan { .. });
        }
        let given = CounterKind::KEYWORDS.iter().zip(CounterKind::KEYWORDS.words());
        board.keyword_counters = given
            .map(|(keyword, word)| (Symbol::of(&word), keyword))
            .filter(|(kind, _)| pool.names.contains_key(kind))
            .collect();
        if pool.names.contains_key(&SHIELD) && board.shield.is_none() {
            board.amends_events = true;
            self.pool.index.board.shield = Some(self.intrinsic(&shield_prevention())?);
        }
        names.iter().for_each(|name| self.link_namesakes(name));
        Ok(())
    }

    fn link_namesakes(&mut self, name: &Name) {
        let (faces, board) = (&mut self.pool.faces, &mut self.pool.index.board);
        for id in (0..faces.len() as u32).map(FaceId) {
            let (face, key) = (&faces[id.0 as usize], (id, name.symbol()));
            let is_linked = board.originals.contains_key(&id) || board.namesakes.contains_key(&key);
            if is_linked || !face.traits.types.intersects(Types::PERMANENT) {
                continue;
            }
            let (mut namesake, own) = (face.clone(), FaceId(faces.len() as u32));
            // Rule 202.3b.
            if face.sides.role == Role::Back && matches!(face.sides.layout, Layout::Transform | Layout::Meld)
            {
                namesake.mana_value = 0;
            }
            (namesake.name, namesake.written.name) = (name.to_string(), name.to_string());
            (namesake.name_id, namesake.traits.face, namesake.sides) =
                (name.symbol(), own, Default::default());
            faces.push(namesake);
            board.namesakes.insert(key, own);
            board.originals.insert(own, id);
        }
    }
}

/// One counter prevents all that is dealt at once.
fn shield_prevention() -> Ability {
    let damage =
        Happening::DealtDamage { what: Filter::Is(Ref::This), by: None, combat: false, noncombat: false };
    let spend = Effect::RemoveCounters {
        from: Ref::This,
        kind: CounterKind::new("shield"),
        count: Amount::Number(1),
    };
    let steps = [Edit::Prevent { amount: None }.into(), Edit::AfterwardsOnce.into(), spend];
    Ability::Replacement(Reaction::new(damage, Effect::sequence(steps)))
}
