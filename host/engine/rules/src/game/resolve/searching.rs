//! What changes a search of a library, and what follows one (rule 701.23).

use super::{Frame, Role, Then};
use crate::game::eval::IT;
use crate::game::events::Batch;
use crate::prelude::*;
use hotcast_model::{Amount, Modification, Ref, SearchRule};

impl<'p> Game<'p> {
    fn search_rules(&self, player: Player) -> impl Iterator<Item = (&'p SearchRule, Scope)> {
        self.restrictions(self.object(Entity::player(player))).filter_map(|(change, scope)| {
            if let Modification::Searching(rule) = change { Some((rule, scope)) } else { None }
        })
    }

    /// Keeps the cards that the searcher can reach, and returns who picks among them.
    pub(super) fn limit_search(&self, searcher: Player, scope: &Scope, cards: &mut Entities) -> Player {
        let mut picker = searcher;
        for (rule, own_scope) in self.search_rules(searcher) {
            let reach = |card: &Object| match rule {
                SearchRule::CantSearch { own }
                    if *own && (card.owner, scope.controller) != (searcher, searcher) =>
                {
                    usize::MAX
                }
                SearchRule::CantSearch { .. } => 0,
                SearchRule::SearchesTop { count } => self.quantity(count, &own_scope) as usize,
                SearchRule::SearchedFor { .. } => usize::MAX,
            };
            cards.retain(|entity| {
                let card = self.object(*entity);
                let mut top = self.player(card.owner).library.iter().rev().take(reach(card));
                card.zone != Zone::LIBRARY || top.any(|slot| *slot == entity.slot)
            });
            let is_own = cards.iter().any(|card| self.object(*card).owner == searcher);
            if matches!(rule, SearchRule::SearchedFor { .. }) && is_own {
                picker = own_scope.controller;
            }
        }
        picker
    }

    /// Announces the searches of one's own library, and hands what was found to whoever controlled one.
    pub(super) fn finish_search(&mut self, slot: u32, by: &Ref, is_own: bool, scope: &Scope) -> Then {
        let (is_heard, mut tasks) = (self.observes(Channels::kind(EventKind::ACTION)), Vec::new());
        for (turn, searcher) in (1..).zip(self.players_in(by, scope)) {
            let found = scope.bindings.iter().filter(|bound| bound.slot == slot && bound.number == turn);
            let (mut has_searched, mut takeover) = (true, None);
            for (rule, own_scope) in self.search_rules(searcher) {
                match rule {
                    SearchRule::CantSearch { own } => has_searched &= *own && scope.controller != searcher,
                    SearchRule::SearchesTop { .. } => {}
                    SearchRule::SearchedFor { then } => takeover = Some((AbilityId(then.id), own_scope)),
                }
            }
            if let Some((ability, mut own_scope)) = takeover {
                let cards = found.map(|bound| bound.entity);
                own_scope.bind(IT, cards.filter(|card| self.object(*card).owner == searcher));
                tasks.push(Task::Run(Frame::new(ability, own_scope, Role::Plain)));
            }
            if is_heard && is_own && has_searched {
                let event = self.announcing(hotcast_model::SEARCH, Entity::player(searcher), scope.source);
                tasks.push(Task::Batch(Box::new(Batch::new(vec![event]))));
            }
        }
        if tasks.is_empty() { Then::Next } else { Then::Start(tasks) }
    }

    pub(crate) fn announcing(&self, action: &str, doer: Entity, source: Entity) -> Event {
        Event { detail: Symbol::of(action).0, source, ..self.event(EventKind::ACTION, doer) }
    }

    /// Moves the cards that were just put on top of libraries down to this place.
    pub(super) fn sink(&mut self, place: &Amount, scope: &Scope) {
        let above = (self.quantity(place, scope) as usize).saturating_sub(1);
        for card in scope.bound(IT) {
            let Some(owner) = self.live(card).filter(|it| it.zone == Zone::LIBRARY).map(|it| it.owner) else {
                continue;
            };
            let library = &mut self.player_mut(owner).library;
            library.retain(|slot| *slot != card.slot);
            library.insert(library.len().saturating_sub(above), card.slot);
        }
        self.touch(Reads::LIBRARY);
        self.conclude_events();
    }
}
