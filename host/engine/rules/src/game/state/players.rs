//! Something for each player, and sets of players.

use hotcast_plugin_api::Player;
use std::ops::{BitAnd, BitOr, BitOrAssign, Deref, DerefMut, Index, IndexMut};

pub const PLAYERS: usize = 2;

#[derive(Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PerPlayer<T>(pub [T; PLAYERS]);

impl<T> PerPlayer<T> {
    pub fn from_fn(mut make: impl FnMut(Player) -> T) -> Self {
        PerPlayer(std::array::from_fn(|seat| make(Player(seat as u8))))
    }
}

impl<T: Clone> Clone for PerPlayer<T> {
    fn clone(&self) -> Self {
        PerPlayer(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<T> Index<Player> for PerPlayer<T> {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        // The remainder spares a check of bounds.
        &self.0[player.index() % PLAYERS]
    }
}

impl<T> IndexMut<Player> for PerPlayer<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player.index() % PLAYERS]
    }
}

impl<T> Deref for PerPlayer<T> {
    type Target = [T; PLAYERS];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for PerPlayer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PlayerSet(u8);

const _: () = assert!(PLAYERS < u8::BITS as usize);

impl PlayerSet {
    pub const NONE: PlayerSet = PlayerSet(0);
    pub const ALL: PlayerSet = PlayerSet((1 << PLAYERS) - 1);

    #[inline]
    pub fn only(player: Player) -> PlayerSet {
        PlayerSet(1 << player.0)
    }

    #[inline]
    pub fn without(self, player: Player) -> PlayerSet {
        PlayerSet(self.0 & !(1 << player.0))
    }

    #[inline]
    pub fn contains(self, player: Player) -> bool {
        self.0 >> player.0 & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// In the order of their seats.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Player> {
        (0..PLAYERS as u8).map(Player).filter(move |player| self.contains(*player))
    }
}

impl BitAnd for PlayerSet {
    type Output = PlayerSet;

    #[inline]
    fn bitand(self, other: PlayerSet) -> PlayerSet {
        PlayerSet(self.0 & other.0)
    }
}

impl BitOr for PlayerSet {
    type Output = PlayerSet;

    #[inline]
    fn bitor(self, other: PlayerSet) -> PlayerSet {
        PlayerSet(self.0 | other.0)
    }
}

impl BitOrAssign for PlayerSet {
    #[inline]
    fn bitor_assign(&mut self, other: PlayerSet) {
        self.0 |= other.0;
    }
}

impl FromIterator<Player> for PlayerSet {
    fn from_iter<I: IntoIterator<Item = Player>>(players: I) -> PlayerSet {
        players.into_iter().map(PlayerSet::only).fold(PlayerSet::NONE, BitOr::bitor)
    }
}
