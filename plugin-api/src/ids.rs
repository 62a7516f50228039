//! Identifiers that every game shares.

use abi_stable::StableAbi;

/// A seat at the table, counted from 0.
#[repr(transparent)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(pub u8);

impl Player {
    /// The seat as an array index.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One option of a decision. It names its meaning, so it is the same move in every deal.
#[repr(transparent)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub u64);

/// An open id for a name that any set can invent: a subtype, a keyword, a kind of counter.
///
/// It is a hash of the name, so host and plugin agree on it with no handshake.
///
/// ```
/// use hotcast_plugin_api::Symbol;
/// assert_eq!(Symbol::of("First Strike"), Symbol::of("first_strike"));
/// assert_ne!(Symbol::of("Elf"), Symbol::of("Elk"));
/// ```
#[repr(transparent)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub u32);

impl Symbol {
    /// No name.
    pub const NONE: Symbol = Symbol(0);

    /// The id of `name`, ignoring ASCII case and reading a space as an underscore.
    pub const fn of(name: &str) -> Symbol {
        let bytes = name.as_bytes();
        let mut hash: u32 = 0x811c_9dc5;
        let mut index = 0;
        while index < bytes.len() {
            let byte = if bytes[index] == b' ' { b'_' } else { bytes[index].to_ascii_lowercase() };
            hash = (hash ^ byte as u32).wrapping_mul(0x0100_0193);
            index += 1;
        }
        Symbol(if hash == 0 { 1 } else { hash })
    }
}

/// Declares an integer id with named constants. Unlike an enum, it can gain values without
/// breaking a compiled plugin.
macro_rules! open_id {
    (
        $(#[$meta:meta])*
        $id:ident($int:ty) { $($(#[$doc:meta])* $constant:ident = $value:literal $name:literal,)* }
    ) => {
        $(#[$meta])*
        #[repr(transparent)]
        #[derive(abi_stable::StableAbi, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub $int);

        impl $id {
            $(#[doc = concat!("`", $name, "`.")] $(#[$doc])* pub const $constant: $id = $id($value);)*

            /// Every value that this version of the API knows, with its name.
            pub const NAMED: &'static [($id, &'static str)] = &[$(($id::$constant, $name)),*];

            /// The name in scripts and case files, or `"unknown"` for a value from a later API.
            pub fn name(self) -> &'static str {
                Self::NAMED.iter().find(|(id, _)| *id == self).map_or("unknown", |(_, name)| name)
            }

            /// The value called `name`.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::NAMED.iter().find(|(_, known)| *known == name).map(|(id, _)| *id)
            }
        }

        impl std::fmt::Debug for $id {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}

/// Declares a set of flags that can cross the ABI.
macro_rules! bit_set {
    ($(#[$meta:meta])* $set:ident($int:ty) { $($(#[doc = $doc:literal])* $flag:ident = $bit:literal,)* }) => {
        $(#[$meta])*
        #[repr(transparent)]
        #[derive(abi_stable::StableAbi, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $set($int);

        bitflags::bitflags! {
            impl $set: $int {
                $(#[doc = concat!("Bit ", $bit, ".")] $(#[doc = $doc])* const $flag = 1 << $bit;)*
            }
        }

        impl $set {
            /// The flag whose name in scripts is `word`: the constant's name in lower case.
            pub fn from_word(word: &str) -> Option<Self> {
                let lower_case = !word.bytes().any(|byte| byte.is_ascii_uppercase());
                Self::all().iter_names().find(|(name, _)| lower_case && name.eq_ignore_ascii_case(word)).map(|(_, flag)| flag)
            }

            /// The names in scripts of the flags that are set.
            pub fn words(self) -> impl Iterator<Item = String> {
                self.iter_names().map(|(name, _)| name.to_ascii_lowercase())
            }
        }

        impl std::fmt::Debug for $set {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_set().entries(self.words()).finish()
            }
        }
    };
}

pub(crate) use {bit_set, open_id};
