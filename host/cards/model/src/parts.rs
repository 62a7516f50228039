//! The parts of a compound filter, compiled: where it looks, and what masks can test.

use crate::syntax::{Node, Visitor};
use crate::{Colors, Filter, Ref, Types, Zone};
use std::ops::Deref;

/// A bit for each zone; the bit of "nowhere" stands for the players.
pub type Zones = u8;

const PLAYERS: Zones = 1 << Zone::NOWHERE.0;
const BATTLEFIELD: Zones = 1 << Zone::BATTLEFIELD.0;
const EVERYWHERE: Zones = Zones::MAX;

/// What an object must be to fit, as far as a few bits can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Masks {
    pub types: Types,
    pub colors: Colors,
    pub yours: bool,
    pub opponents: bool,
}

impl Masks {
    /// Adds a test, if it is one that masks can do.
    #[inline]
    fn take(&mut self, test: &Filter) -> bool {
        match test {
            Filter::Type(types) => self.types |= *types,
            Filter::Color(color) => self.colors |= *color,
            Filter::Yours => self.yours = true,
            Filter::Opponents => self.opponents = true,
            _ => return false,
        }
        true
    }
}

/// Filters joined as one. They change only in a walk, as when they are linked, which compiles them again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts {
    list: Box<[Filter]>,
    masks: Masks,
    /// The run of parts outside which the masks test everything.
    rest: (u32, u32),
    /// The first part that names particular objects.
    anchor: Option<u32>,
    /// Where they look if all must fit, and if any may.
    zones_of_all: Option<Zones>,
    zones_of_any: Option<Zones>,
}

impl From<Vec<Filter>> for Parts {
    fn from(list: Vec<Filter>) -> Parts {
        let (mut masks, mut rest) = (Masks::default(), None);
        for (index, _) in (0..).zip(&list).filter(|(_, part)| !masks.take(part)) {
            rest.get_or_insert((index, index)).1 = index + 1;
        }
        let zones_of_all = list.iter().filter_map(Filter::stated_zones).reduce(|all, zones| all & zones);
        Parts {
            masks,
            rest: rest.unwrap_or_default(),
            anchor: (0..).zip(&list).find_map(|(index, part)| part.anchor().map(|_| index)),
            zones_of_all,
            zones_of_any: zones_of_all.map(|_| list.iter().fold(0, |all, part| all | part.zones())),
            list: list.into(),
        }
    }
}

impl FromIterator<Filter> for Parts {
    fn from_iter<I: IntoIterator<Item = Filter>>(parts: I) -> Parts {
        Vec::from_iter(parts).into()
    }
}

impl Deref for Parts {
    type Target = [Filter];

    #[inline]
    fn deref(&self) -> &[Filter] {
        &self.list
    }
}

impl IntoIterator for Parts {
    type Item = Filter;
    type IntoIter = std::vec::IntoIter<Filter>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_vec().into_iter()
    }
}

impl<'a> IntoIterator for &'a Parts {
    type Item = &'a Filter;
    type IntoIter = std::slice::Iter<'a, Filter>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

impl Parts {
    #[inline]
    pub fn as_slice(&self) -> &[Filter] {
        &self.list
    }

    /// Changes the list, and compiles it again.
    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<Filter>)) {
        let mut list = std::mem::take(&mut self.list).into_vec();
        change(&mut list);
        *self = list.into();
    }

    pub(crate) fn walk(&mut self, visitor: &mut Visitor) {
        self.edit(|list| list.walk(visitor));
    }
}

impl Filter {
    /// Where it looks: on the battlefield unless it says otherwise.
    #[inline]
    pub fn zones(&self) -> Zones {
        self.stated_zones().unwrap_or(BATTLEFIELD)
    }

    #[inline]
    pub fn stated_zones(&self) -> Option<Zones> {
        use Ref::*;
        match self {
            Filter::All(parts) => parts.zones_of_all,
            Filter::Either(parts) => parts.zones_of_any,
            Filter::AnyTarget => Some(BATTLEFIELD | PLAYERS),
            Filter::Player
            | Filter::Is(You | Opponent | EachPlayer | ActivePlayer | DefendingPlayer | ThatPlayer) => {
                Some(PLAYERS)
            }
            Filter::Is(Each { filter }) => filter.stated_zones(),
            Filter::Is(_) => Some(EVERYWHERE),
            Filter::Spell | Filter::ActivatedAbility | Filter::TriggeredAbility => Some(1 << Zone::STACK.0),
            Filter::In { zone } => Some(1 << zone.0),
            _ => None,
        }
    }

    /// The reference that everything which fits must be among, if there is one.
    #[inline]
    pub fn anchor(&self) -> Option<&Ref> {
        match self {
            Filter::Is(reference) => Some(reference),
            Filter::All(parts) => parts[parts.anchor? as usize].anchor(),
            _ => None,
        }
    }

    /// What masks can test of it, and the parts that must fit besides.
    #[inline]
    pub fn split(&self) -> (Masks, &[Filter]) {
        if let Filter::All(parts) = self {
            return (parts.masks, &parts[parts.rest.0 as usize..parts.rest.1 as usize]);
        }
        let mut masks = Masks::default();
        let rest = if masks.take(self) { &[] } else { std::slice::from_ref(self) };
        (masks, rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_that_changes_a_part_compiles_the_filter_again() {
        let mut filter = Filter::all([Filter::Type(Types::CREATURE), Filter::Tapped, Filter::Yours]);
        assert_eq!((filter.zones(), filter.split().1), (BATTLEFIELD, &[Filter::Tapped][..]));
        filter.walk(&mut |node| {
            if let Some(part @ Filter::Tapped) = node.downcast_mut() {
                *part = Filter::Is(Ref::This);
            }
            true
        });
        assert_eq!((filter.zones(), filter.anchor()), (EVERYWHERE, Some(&Ref::This)));
    }
}
