//! The engine's view, behind a guard: a panic in a callback would otherwise end the process.

use super::Magic;
use hotcast_plugin_api::magic::*;
use hotcast_plugin_api::{Player, ROption, RSlice, RStr, RVec, Symbol};

macro_rules! forward {
    ($(fn $method:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $method(&self, $($argument: $type),*) $(-> $result)? {
            self.fault.guard(|| MagicView::$method(&self.view(), $($argument),*))
        }
    )*};
}

/// For results that borrow from the game, and so must outlive the passing view.
macro_rules! forward_borrowed {
    ($(fn $method:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $method(&self, $($argument: $type),*) -> $result {
            self.fault.guard(|| self.view().$method($($argument),*)).into()
        }
    )*};
}

impl MagicView for Magic<'_, '_> {
    forward! {
        fn viewer() -> ROption<Player>;
        fn turn() -> TurnView;
        fn player(player: Player) -> PlayerView;
        fn decision() -> ROption<Decision>;
        fn zone(player: Player, zone: Zone, out: &mut RVec<ObjectView>);
        fn forces(player: Player, out: &mut RVec<ObjectView>) -> u32;
        fn object(entity: Entity) -> ObjectView;
        fn has_subtype(entity: Entity, subtype: Symbol) -> bool;
        fn has_keyword(entity: Entity, keyword: Symbol) -> bool;
        fn counters(entity: Entity, kind: Symbol) -> i32;
        fn abilities(entity: Entity, out: &mut RVec<AbilityId>);
        fn stack(out: &mut RVec<Use>);
        fn targets(item: Entity, out: &mut RVec<TargetView>);
        fn can_attack(attacker: Entity, defender: Entity) -> bool;
        fn can_block(blocker: Entity, attacker: Entity) -> bool;
        fn prevented(source: Entity, to: Entity, combat: bool) -> i32;
        fn mana(player: Player) -> ManaView;
        fn reach(usage: &Use, targets: RSlice<'_, TargetView>, effect: u32, out: &mut RVec<Entity>);
        fn payers(usage: &Use, out: &mut RVec<Entity>);
        fn forecast(usage: &Use, targets: RSlice<'_, TargetView>, effect: u32, subject: Entity) -> Forecast;
    }

    forward_borrowed! {
        fn choices() -> RSlice<'_, Choice>;
        fn faces() -> RSlice<'_, FaceSummary>;
        fn summaries() -> RSlice<'_, AbilitySummary>;
        fn name(entity: Entity) -> RStr<'_>;
        fn symbol_name(symbol: Symbol) -> RStr<'_>;
    }
}
