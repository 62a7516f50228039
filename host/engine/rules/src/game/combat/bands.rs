//! Attacking in bands (rule 702.22).

use crate::game::flow::Offer;
use crate::prelude::*;
use hotcast_model::BoardRule;

impl Game<'_> {
    #[inline]
    pub(super) fn has_banding(&self, creature: Entity) -> bool {
        self.pool.index.board.has_banding && self.has_board_rule(creature, &BoardRule::Bands)
    }

    fn band_leader(&self, creature: Entity) -> Option<Entity> {
        self.combat.bands.iter().find(|(member, _)| *member == creature).map(|(_, leader)| *leader)
    }

    /// The attacker, and then the others of its band.
    pub(super) fn band_of(&self, attacker: Entity) -> impl Iterator<Item = Entity> {
        let own = self.band_leader(attacker);
        let others = self
            .combat
            .bands
            .iter()
            .filter(move |(member, leader)| Some(*leader) == own && *member != attacker);
        std::iter::once(attacker).chain(others.map(|(member, _)| *member))
    }

    /// Asks who joins each declared attacker with banding, and says whether it has asked (rules 702.22c and 702.22d).
    pub(super) fn form_bands(&mut self, mut answer: Option<Choice>) -> bool {
        let declared: Vec<(Entity, Entity)> = self.declared().collect();
        while let Some(&(leader, defender)) = declared.get(self.combat.declaration.banded) {
            let is_done = answer.take().is_some_and(|choice| {
                if choice.kind == ChoiceKind::ENTITY {
                    let first = self.band_leader(leader).is_none().then_some(leader);
                    self.combat
                        .bands
                        .extend(first.into_iter().chain([choice.entity]).map(|member| (member, leader)));
                }
                choice.kind != ChoiceKind::ENTITY
            });
            let leads = !is_done
                && self.has_banding(leader)
                && self.band_leader(leader).is_none_or(|it| it == leader);
            let has_room = self.band_of(leader).all(|member| self.has_banding(member));
            let may_join = |(other, attacked): &&(Entity, Entity)| {
                let is_free = *other != leader && self.band_leader(*other).is_none();
                leads && is_free && *attacked == defender && (has_room || self.has_banding(*other))
            };
            let options: Entities = declared.iter().filter(may_join).map(|(other, _)| *other).collect();
            if options.is_empty() {
                self.combat.declaration.banded += 1;
                continue;
            }
            let mut choices = self.blank_choices();
            let (kind, player, max) = (DecisionKind::OBJECT, self.turn.active, declared.len() as i32 - 1);
            let picked = self.band_of(leader).count() as i32 - 1;
            options.into_iter().for_each(|other| choices.entity(other));
            choices.plain(ChoiceKind::DONE);
            self.push(Task::Declare);
            self.ask(Decision { kind, player, source: leader, picked, max, ..Decision::default() }, choices);
            return true;
        }
        false
    }

    /// What blocks one member of a band blocks them all (rule 702.22h).
    pub(super) fn extend_blocks_to_bands(&self, blocks: &mut Vec<Event>) {
        for index in 0..blocks.len() {
            let block = blocks[index];
            for source in self.band_of(block.source) {
                if !blocks.iter().any(|other| (other.subject, other.source) == (block.subject, source)) {
                    blocks.push(Event { source, ..block });
                }
            }
        }
    }

    /// Who divides the creature's combat damage among those that it is fighting (rules 702.22j and 702.22k).
    pub(super) fn divider(&self, creature: Entity, mut foes: impl Iterator<Item = Entity>) -> Player {
        self.object(foes.find(|foe| self.has_banding(*foe)).unwrap_or(creature)).controller
    }
}
