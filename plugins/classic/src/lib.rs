//! Native code for the cards of the 2010 pool that don't suit a script. Their scripts, which call
//! these parts by name, are in `cards/`.

mod choices;
mod damage;
mod destruction;
mod exchange;
mod mana_costs;
mod tribes;

use hotcast_plugin_api::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin
        .effect("destroy_one_of_two_piles", choices::TwoPiles)
        .effect("keep_one_of_each_basic_type", choices::KeepBasicTypes)
        .effect("exchange_control", exchange::ExchangeControl)
        .effect("trade_creatures_for_spirits", destruction::CreaturesToSpirits)
        .hook("exile_fours_while_names_repeat", damage::ExileFours)
        .hook("prevent_damage_and_its_controller_draws", damage::DamageToCards)
        .condition("has_x_in_cost", mana_costs::has_x_in_cost)
        .amount("white_chroma", mana_costs::white_chroma)
        .static_ability("plus_one_for_each_other_sliver", tribes::Strength(Symbol::of("Sliver")))
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cards", folder!("$CARGO_MANIFEST_DIR/cards"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "classic", register);

/// The players in turn order, the active one first (rule 101.4).
fn players(game: &MagicRef) -> impl Iterator<Item = Player> + use<> {
    let turn = game.turn();
    (0..turn.players).map(move |offset| Player((turn.active.0 + offset) % turn.players))
}

/// The permanents of these players that have all these types.
fn permanents(
    game: &MagicRef,
    controllers: impl IntoIterator<Item = Player>,
    types: Types,
) -> RVec<ObjectView> {
    let mut found = RVec::new();
    controllers.into_iter().for_each(|player| game.zone(player, Zone::BATTLEFIELD, &mut found));
    found.retain(|object| object.types.contains(types));
    found
}
