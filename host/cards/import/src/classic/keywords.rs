//! One keyword line to what it adds to the card.

use super::context::{Context, Piece, Translated, after};
use super::forms::SPECIAL_FORMS;
use super::{effects, notation, plain};

/// Translates a keyword line. One in no known form may still be rules text.
pub fn translate(line: &str, context: &Context, warnings: &mut Vec<String>) -> Translated<Vec<Piece>> {
    if let Some(piece) = effects::translate(line, context, warnings) {
        return piece.map(|piece| vec![piece]);
    }
    if let Some(fields) = after("VanillaEquipment:", line) {
        return equipment(fields, context);
    }
    plain::translate(line, context)
}

fn equipment(fields: &str, context: &Context) -> Translated<Vec<Piece>> {
    let fields: Vec<&str> = fields.split(':').map(str::trim).collect();
    let [power, toughness, cost, keywords @ ..] = &fields[..] else {
        return Err(format!("this keyword is written `{}`", SPECIAL_FORMS[SPECIAL_FORMS.len() - 1]).into());
    };
    let bonus = |text: &str| text.parse::<i32>().map_err(|_| format!("expected a number, not `{text}`"));
    let size = (bonus(power)?, bonus(toughness)?);
    let mut changes = Vec::from_iter((size != (0, 0)).then(|| format!("{:+}/{:+}", size.0, size.1)));
    for keyword in
        keywords.iter().filter(|keyword| !keyword.is_empty() && !keyword.eq_ignore_ascii_case("none"))
    {
        changes.extend(plain::granted(keyword, context)?);
    }
    let bonuses = (!changes.is_empty()).then(|| format!("static attached: {}", changes.join(", ")));
    let scripts = bonuses.into_iter().chain([format!("equip({})", notation::mana_cost(cost)?)]);
    scripts.map(|script| context.parse(&script).map(Piece::Ability)).collect()
}
