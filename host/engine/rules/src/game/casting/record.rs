//! What cards can ask about mana, and about how something was cast.

use super::options::{CastOption, Price};
use crate::game::mana::kinds_in;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{CastAmount, CastCondition, CastEffect, CastFact, CastTerm, ManaType, Pip, Ref};

/// How a spell was cast, which the permanent that it becomes remembers too (rule 400.7d). It is kept only
/// in a match where some card asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CastRecord {
    /// `NOWHERE` if it wasn't cast.
    pub from: Zone,
    /// The ways and optional costs that some card asks about, by their places in the pool's list, each with
    /// how many times it was paid.
    words: [(u8, u8); 3],
    /// How much of each [`ManaType`].
    pub(super) spent: [u8; 6],
    /// How much came from each kind of source in the pool's list.
    sources: [u8; crate::pool::MOST_SOURCES],
    pub(super) helpers: u8,
    pub(super) symbols_paid_with_life: u8,
    pub(crate) enters_attacking: bool,
    /// On a card in exile, whose `number` is then the turn.
    pub(crate) is_foretold: bool,
    /// On a permanent, a bit for each of its abilities that can be activated only once, if it has been.
    pub(super) exhausted: u8,
    /// On a permanent, a bit for each [`ManaType`] that its `note_mana_spent` last saw.
    pub(crate) noted: u8,
}

impl CastRecord {
    /// The most times that an optional cost with a name can be paid.
    pub(super) const MOST_TIMES: i32 = u8::MAX as i32;

    /// A copy has the choices of the original, but it wasn't cast and no mana was spent on it (rule 707.10).
    pub fn of_copy(self) -> CastRecord {
        CastRecord { words: self.words, ..CastRecord::default() }
    }

    fn mana_spent(&self) -> i32 {
        self.spent.iter().map(|count| i32::from(*count)).sum()
    }
}

impl Game<'_> {
    pub(super) fn new_record(&self, player: Player, card: Entity, option: &CastOption) -> CastRecord {
        let mut record = CastRecord { from: self.object(card).zone, ..CastRecord::default() };
        self.ways_of(player, option).for_each(|way| self.note_word(&mut record, way, 1));
        record
    }

    /// Done as the cost is paid, since the ability on the stack doesn't keep its payment.
    pub(super) fn note_mana_spent(&mut self, source: Entity, ability: AbilityId, spent: [usize; 6]) {
        if self
            .pool
            .ability(ability)
            .written
            .any_node(|effect: &CastEffect| *effect == CastEffect::NoteManaSpent)
        {
            let noted = spent.iter().rev().fold(0, |kinds, count| kinds << 1 | u8::from(*count > 0));
            self.edit(source.slot, |source| source.more_mut().memory.cast.noted = noted);
        }
    }

    /// Notes where the mana comes from, while its sources are still there.
    pub(super) fn note_sources(&self, draft: &mut super::Draft, plan: &crate::game::mana::Plan) {
        for (place, kind) in self.pool.index.casting.sources.iter().enumerate() {
            let fits = |source: &Entity| self.object_fits(kind, *source, self.object(*source), &draft.scope);
            let count = plan.sources().filter(fits).count();
            draft.scope.memory.cast.sources[place] = count.min(u8::MAX.into()) as u8;
        }
    }

    /// The keywords and names by which it is cast.
    pub(super) fn ways_of<'a>(
        &'a self,
        player: Player,
        option: &'a CastOption,
    ) -> impl Iterator<Item = Symbol> + 'a {
        let keywords = match option.price {
            Price::Alternative(id) | Price::FaceDown(id) => &self.pool.ability(id).keywords[..],
            Price::Printed | Price::ByTerms(_) | Price::Land => &[],
        };
        let is_side = option.face_id != AbilityId::NONE && option.price != Price::Alternative(option.face_id);
        let side = if is_side { &self.pool.ability(option.face_id).keywords[..] } else { &[] };
        let named = self.terms(option, player).filter_map(|(term, _)| {
            if let CastTerm::As { name } = term { Some(name.symbol()) } else { None }
        });
        keywords.iter().copied().chain(named).chain(side.iter().copied())
    }

    fn place_of_word(&self, word: Symbol) -> Option<u8> {
        self.pool.index.casting.words.iter().position(|known| *known == word).map(|place| place as u8)
    }

    pub(super) fn note_word(&self, record: &mut CastRecord, word: Symbol, times: i32) {
        let Some(place) = self.place_of_word(word).filter(|_| times > 0) else { return };
        match record.words.iter_mut().find(|(known, paid)| *known == place || *paid == 0) {
            Some(entry) => *entry = (place, entry.1.saturating_add(times.min(CastRecord::MOST_TIMES) as u8)),
            None => self.fail("a spell is cast with more than three named costs".into()),
        }
    }

    pub(crate) fn times_paid(&self, record: &CastRecord, word: Symbol) -> i32 {
        let place = self.place_of_word(word);
        record.words.iter().find(|(known, _)| Some(*known) == place).map_or(0, |(_, times)| (*times).into())
    }

    pub(crate) fn cast_amount(&self, amount: &CastAmount, scope: &Scope) -> i32 {
        let total = |of, count: fn(&Object) -> i32| {
            self.find(of, scope)
                .into_iter()
                .map(|spell| count(self.object(spell)))
                .fold(0, i32::saturating_add)
        };
        match amount {
            CastAmount::XOf { of } => total(of, |spell| spell.memory().x),
            CastAmount::TimesKicked => scope.memory.kicked,
            CastAmount::Kicks { of } => total(of, |spell| spell.memory().kicked),
            CastAmount::TimesPaid { name } => self.times_paid(&scope.memory.cast, name.symbol()),
            CastAmount::ManaSpent { of } => total(of, |spell| spell.memory().cast.mana_spent()),
            CastAmount::ColorsSpent { of } => total(of, |spell| {
                spell.memory().cast.spent[..5].iter().filter(|count| **count > 0).count() as i32
            }),
            CastAmount::HelpersUsed { of } => total(of, |spell| spell.memory().cast.helpers.into()),
            CastAmount::ManaFrom { source, of } => {
                let place = self.pool.index.casting.sources.iter().position(|known| *known == **source);
                let count = |record: CastRecord| place.map_or(0, |place| i32::from(record.sources[place]));
                match of {
                    Ref::This => count(scope.memory.cast),
                    of => self
                        .find(of, scope)
                        .into_iter()
                        .map(|spell| count(self.object(spell).memory().cast))
                        .sum(),
                }
            }
            CastAmount::SymbolsPaidWithLife => scope.memory.cast.symbols_paid_with_life.into(),
            CastAmount::NumberPaid => scope.memory.x,
            CastAmount::TargetCount => scope.targets().count() as i32,
            CastAmount::SpellsThisGame { by } => {
                self.players_in(by, scope).map(|player| self.player(player).spells_cast).sum()
            }
            CastAmount::TurnNumber => self.turn.number as i32,
            CastAmount::UnspentMana { colors } => self.unspent(scope.controller, |mana| mana.is(*colors)),
        }
    }

    pub(crate) fn is_cast_fact(&self, fact: &CastFact, object: &Object) -> bool {
        let record = || object.memory().cast;
        match fact {
            CastFact::WasKicked => object.memory().kicked > 0,
            CastFact::WasCast => record().from != Zone::NOWHERE,
            CastFact::CastFrom { zone } => record().from == *zone,
            CastFact::CastWith { name } => self.times_paid(&record(), name.symbol()) > 0,
            CastFact::Spent { mana } => {
                let needed = |kind| mana.pips.iter().filter(|pip| **pip == Pip::Plain(kind)).count();
                ManaType::ALL
                    .into_iter()
                    .all(|kind| usize::from(record().spent[kind as usize]) >= needed(kind))
                    && record().mana_spent() as u32 >= mana.value()
            }
            CastFact::CouldProduce { mana } => self.could_produce(object) & kinds_in(mana) != 0,
            CastFact::IsCompanion => object.zone == Zone::OUTSIDE && object.known == PlayerSet::ALL,
            CastFact::RepeatsSymbol => {
                self.pool.face(object.traits.face).written.cost.as_ref().is_some_and(|cost| {
                    cost.x > 1
                        || cost.pips.iter().enumerate().any(|(place, pip)| cost.pips[..place].contains(pip))
                })
            }
            CastFact::SymbolsOnly
            | CastFact::AbilityOf { .. }
            | CastFact::OtherCosts
            | CastFact::CostOf { .. }
            | CastFact::Lasts(_)
            | CastFact::Rider(_) => false,
        }
    }

    pub(crate) fn is_cast_condition(&self, condition: &CastCondition, scope: &Scope) -> bool {
        match condition {
            CastCondition::CastWith { name } => self.times_paid(&scope.memory.cast, name.symbol()) > 0,
            CastCondition::Targets { filter } => {
                scope.targets().any(|target| self.was_found_by(filter, target, scope))
            }
            CastCondition::WasDiscarded => self.history.iter().any(|event| {
                event.kind == EventKind::MOVE
                    && event.flags.contains(EventFlags::DISCARDED)
                    && event.result == scope.source
            }),
            CastCondition::FirstDrawn => {
                let owner = self.object(scope.source).owner;
                let mut draws = self
                    .history
                    .iter()
                    .filter(|event| event.kind == EventKind::DRAW && event.player == owner);
                draws.next().is_some_and(|first| first.result.slot == scope.source.slot)
            }
        }
    }
}
