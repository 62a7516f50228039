//! What joins the safe traits to the [`abi`](crate::abi), with a guard on every call. The host uses
//! it for its own side; plugin authors reach it through [`Plugin`].

mod guard;
mod log;
mod parts;
mod players;
mod position;

pub use guard::{Fault, guard};
pub(crate) use log::connect;
pub(crate) use parts::{AmountCode, ConditionCode, EffectCode, HookCode, PartCode, StaticCode};
pub use players::SearchControl;
pub(crate) use players::{create_evaluator, create_strategy, start_game};
pub use position::with_position;

use crate::Plugin;
use crate::abi::RootRef;
use abi_stable::library::{CheckTypeLayout, LibHeader, RootModuleError, RootModuleResult};
use abi_stable::prefix_type::PrefixRefTrait;

/// What a plugin exports: abi_stable's header, which leads to its [`Root`](crate::abi::Root).
pub type Export = LibHeader;

/// The arguments of [`export_plugin!`](crate::export_plugin).
#[doc(hidden)]
pub trait Exported {
    const NAME: &'static str;
    const VERSION: &'static str;
    const REGISTER: fn(&mut Plugin);
}

#[doc(hidden)]
#[allow(unsafe_code)]
pub const fn export<P: Exported>() -> Export {
    extern "C" fn construct<P: Exported>() -> RootModuleResult {
        let root = guard(|| {
            let mut plugin = Plugin::default();
            P::REGISTER(&mut plugin);
            plugin.into_root(P::NAME, P::VERSION)
        });
        // SAFETY: the header erases the table's type, and the loader restores it after checking layouts.
        let erased = root.map(|root| unsafe { root.to_prefix_ref().cast() });
        erased
            .map_err(|panic| RootModuleError::Returned(abi_stable::std_types::RBoxError::from_fmt(&panic)))
            .into()
    }
    // SAFETY: `construct` returns a `RootRef`, which is the type that the header describes.
    unsafe { LibHeader::from_constructor::<RootRef>(construct::<P>, CheckTypeLayout::Yes) }
}

#[cfg(test)]
mod tests;
