//! The format's own keywords, each with its script.

use super::context::{Context, Piece, Translated};
use super::notation;
use super::template::{self, Blanks};
use hotcast_model::{Ability, Colors, Keywords};

/// Each form with its script. A blank has the same name in both, and `<value>` and `<below>` are
/// the cost's mana value and one less.
#[rustfmt::skip]
pub const FORMS: &[(&str, &str)] = &[
    ("Bushido:<n>", "bushido(<n>)"),
    ("Cascade", "cascade"),
    ("Comes into play tapped", "enters_tapped"),
    ("Cumulative upkeep:<cost>", "cumulative_upkeep(<cost>)"),
    ("Cycling:<cost>", "cycling(<cost>)"),
    ("Devour:<n>", "devour(<n>)"),
    ("Echo:<cost>", "echo(<cost>)"),
    ("Enchant creature", "enchant(creature)"),
    ("Enchant land", "enchant(land)"),
    ("Enchant land you control", "enchant(land yours)"),
    ("Exalted", "exalted"),
    ("Flanking", "flanking"),
    ("Forestwalk", "forestwalk"),
    ("Islandwalk", "islandwalk"),
    ("Legendary landwalk", "landwalk(legendary)"),
    ("Modular:<n>", "modular(<n>)"),
    ("Morph:<cost>", "morph(<cost>)"),
    ("Mountainwalk", "mountainwalk"),
    ("Nonbasic landwalk", "landwalk(nonbasic)"),
    ("Persist", "persist"),
    ("Plainswalk", "plainswalk"),
    ("Protection from <type>", "protection(<type>)"),
    ("RegenerateMe:<activation>", "<activation>: regenerate(self)"),
    ("SearchMerc:<cost>", "<cost>, {T}: search(Mercenary permanent mana_value <= <value>, battlefield)"),
    ("SearchRebel:<cost>", "<cost>, {T}: search(Rebel permanent mana_value <= <below>, battlefield)"),
    ("Soulshift:<n>", "soulshift(<n>)"),
    ("Swampwalk", "swampwalk"),
    ("Transmute:<cost>", "transmute(<cost>)"),
    ("TypeCycling:Basic:<cost>", "typecycling(basic land, <cost>)"),
    ("TypeCycling:<type>:<cost>", "typecycling(<type>, <cost>)"),
    ("Unblockable", "static self: unblockable"),
    ("Untap:<activation>", "<activation>: untap(self)"),
    ("Upkeep:<cost>", "when beginning(upkeep, of: you): unless_paid(<cost>, sacrifice(self))"),
    ("Vanishing:<n>", "vanishing(<n>)"),
    ("<activation>, Sacrifice ~: Draw a card", "<activation>, sacrifice(self): draw(you, 1)"),
    ("<activation>: add <mana> to your mana pool for each <type> you control",
        "<activation>: add_mana(<mana>, times: count(<type> yours))"),
    ("<activation>: add <mana> to your mana pool for each <type> on the battlefield",
        "<activation>: add_mana(<mana>, times: count(<type>))"),
    ("<activation>: add <mana> to your mana pool", "<activation>: add_mana(<mana>)"),
    ("<activation>: add <mana>", "<activation>: add_mana(<mana>)"),
    ("At the beginning of your upkeep, sacrifice ~ unless you pay:<cost>",
        "when beginning(upkeep, of: you): unless_paid(<cost>, sacrifice(self))"),
    ("At the beginning of your upkeep, destroy ~ unless you pay:<cost>",
        "when beginning(upkeep, of: you): unless_paid(<cost>, destroy(self))"),
    ("At the beginning of your upkeep, ~ deals <n> damage to you unless you pay:<cost>",
        "when beginning(upkeep, of: you): unless_paid(<cost>, damage(you, <n>))"),
    ("Each permanent with a divinity counter on it is indestructible",
        "static each(permanent with_counter(divinity)): indestructible"),
    ("Remove three spore counters from ~: Put a 1/1 green Saproling creature token into play",
        "remove_counters(spore, 3): create(1/1 green Saproling creature)"),
    ("~ attacks each turn if able", "static self: must_attack"),
    ("~ can block as though it had flying", "reach"),
    ("~ can block creatures with shadow as though they didn't have shadow", "static self: blocks_shadow"),
    ("~ can block only creatures with flying", "static self: cant_block_any(not(with(flying)))"),
    ("~ can't attack", "static self: cant_attack"),
    ("~ can't attack or block", "static self: cant_attack, cant_block"),
    ("~ can't attack unless defending player controls an Island",
        "static self if not(exists(Island opponents)): cant_attack"),
    ("~ can't be blocked except by creatures with flying", "static self: cant_be_blocked_by(not(with(flying)))"),
    ("~ can't be countered", "uncounterable"),
    ("~ can't be countered by spells or abilities", "uncounterable"),
    ("~ can't be the target of Aura spells", "static self: cant_be_targeted_by(Aura spell)"),
    ("~ can't be the target of spells or abilities your opponents control", "hexproof"),
    ("~ can't block", "static self: cant_block"),
    ("~ doesn't untap during your untap step", "static self: doesnt_untap"),
    ("When ~ comes into play, draw a card", "when enters(self): draw(you, 1)"),
    ("When ~ is put into a graveyard from anywhere, reveal ~ and shuffle it into its owner's library instead",
        "replace moves(self, to: graveyard): divert(library, shuffled, revealed)"),
    ("When ~ is put into a graveyard from the battlefield, return ~ to its owner's hand",
        "when dies(self): put(self, hand)"),
    ("When you control no Islands, sacrifice ~", "when state(not(exists(Island yours))): sacrifice(self)"),
    ("Whenever a creature dealt damage by ~ this turn is put into a graveyard, put a +1/+1 counter on ~",
        "when dies(creature damaged_by(self)): add_counters(self, +1/+1, 1)"),
    ("Whenever ~ deals damage to a player, that player gets a poison counter",
        "when deals_damage(self, to: player): add_counters(that_player, poison, 1)"),
];

/// The forms that aren't one ability, for suggestions; [`special`] reads them.
pub const SPECIAL_FORMS: [&str; 7] = [
    "Draw a card",
    "Scry:<n>",
    "Landfall",
    "Loyalty:<n>",
    "~ is <color>",
    "SVar:<name>:<amount>",
    "VanillaEquipment:<power>:<toughness>:<cost>:<keyword>:<keyword>:<keyword>",
];

/// `None` if the line is in none of the format's own forms.
pub fn known_form(line: &str, context: &Context) -> Option<Translated<Piece>> {
    let builtin = Keywords::from_word(&line.trim_end_matches('.').to_lowercase().replace(' ', "_"));
    if let Some(keyword) = builtin {
        return Some(Ok(Piece::Ability(Ability::Builtin(keyword))));
    }
    let line = line.replace(" cannot ", " can't ");
    let fit = |form| template::fit(form, &line, &context.face.name);
    let scripted = FORMS.iter().find_map(|(form, script)| Some(filled(script, &fit(form)?)));
    match scripted {
        Some(script) => Some(script.and_then(|script| context.parse(&script)).map(Piece::Ability)),
        None => SPECIAL_FORMS.iter().find_map(|form| special(form, &fit(form)?, context)),
    }
}

fn special(form: &str, blanks: &Blanks, context: &Context) -> Option<Translated<Piece>> {
    let rider = |script| filled(script, blanks).and_then(|script| context.parse(&script)).map(Piece::Rider);
    Some(match form {
        "Draw a card" => rider("draw(you, 1)"),
        "Scry:<n>" => rider("scry(<n>)"),
        "Landfall" => Ok(Piece::Landfall),
        "Loyalty:<n>" => notation::number(blanks[0].1).map(Piece::Loyalty),
        "~ is <color>" => context.parse::<Colors>(&blanks[0].1.to_lowercase()).map(Piece::Color),
        _ => return None,
    })
}

fn filled(script: &str, blanks: &Blanks) -> Translated<String> {
    let mut script = script.to_owned();
    for &(kind, text) in blanks {
        let value = match kind {
            "n" => notation::number(text)?.to_string(),
            "type" => notation::filter_word(text)?,
            "mana" => notation::added_mana(text)?,
            "activation" => notation::activation_cost(text)?,
            _ => {
                let cost = notation::mana_cost(text)?;
                let value = i64::from(cost.value());
                script = script
                    .replace("<value>", &value.to_string())
                    .replace("<below>", &(value - 1).to_string());
                cost.to_string()
            }
        };
        script = script.replace(&format!("<{kind}>"), &value);
    }
    Ok(script)
}
