//! `Drawback$DamageYou/2`: a second effect, for better or worse, on an `ab` or `sp` line.

use super::amounts::Amounts;
use super::context::{Translated, after};
use super::notation;
use hotcast_model::did_you_mean;

/// What the line's main effect targets.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Untargeted,
    Player,
    Object,
    PlayerOrObject,
}

/// A name is a verb and whom it affects, in either order.
const VERBS: [&str; 9] =
    ["Damage", "GainLife", "LoseLife", "Discard", "Draw", "Mill", "HandToLibrary", "Tap", "Untap"];
const WHOM: [&str; 7] = ["You", "Opp", "Tgt", "TgtP", "TgtCtrlr", "TgtC", "Self"];

fn names() -> impl Iterator<Item = (String, &'static str, &'static str)> {
    let pairs = VERBS.into_iter().flat_map(|verb| WHOM.map(|whom| (verb, whom)));
    pairs.flat_map(|(verb, whom)| {
        [format!("{verb}{whom}"), format!("{whom}{verb}")].map(|name| (name, verb, whom))
    })
}

pub fn script(text: &str, subject: Subject, amounts: &Amounts) -> Translated<String> {
    let (name, rest) = text.split_once('/').map_or((text, ""), |(name, rest)| (name.trim(), rest.trim()));
    let (_, verb, whom) = names().find(|(known, ..)| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("unknown drawback `{name}`{}", did_you_mean(name, names().map(|(name, ..)| name)))
    })?;
    let is_for_object =
        matches!(verb, "Tap" | "Untap") || (verb == "Damage" && matches!(whom, "TgtC" | "Self"));
    let who = match (is_for_object, whom, subject) {
        (true, "Self", _) | (true, "Tgt" | "TgtC", Subject::Untargeted) => "self",
        (true, "Tgt" | "TgtC", Subject::Object | Subject::PlayerOrObject) => "target1",
        (true, ..) | (false, "TgtC" | "Self", _) => {
            return Err(format!("`{name}` has nothing to act on here").into());
        }
        (false, "You", _) | (false, "Tgt" | "TgtP" | "TgtCtrlr", Subject::Untargeted) => "you",
        (false, "Opp", _) => "opponent",
        (false, _, Subject::Player) => "target1",
        // The target player, or the controller of the target permanent.
        (false, ..) => "controller_of(target1)",
    };
    if matches!(verb, "Tap" | "Untap") {
        return Ok(format!("{}({who})", verb.to_lowercase()));
    }
    let has_option = matches!(verb, "Discard" | "HandToLibrary");
    let (amount, option) = rest.split_once('/').filter(|_| has_option).unwrap_or((rest, ""));
    let amount = amounts.read_in_drawback(amount)?;
    Ok(match verb {
        "Discard" => discard(who, &amount, option.trim())?,
        "HandToLibrary" => hand_to_library(who, &amount, option.trim())?,
        "GainLife" => format!("gain_life({who}, {amount})"),
        "LoseLife" => format!("lose_life({who}, {amount})"),
        _ => format!("{}({who}, {amount})", verb.to_lowercase()),
    })
}

fn unknown_option(option: &str, known: &[&str]) -> String {
    format!("unknown option `{option}`{}", did_you_mean(option.split('.').next().unwrap_or(option), known))
}

fn discard(who: &str, count: &str, option: &str) -> Translated<String> {
    let plain = format!("discard({who}, {count})");
    match after("UnlessDiscardType.", option) {
        Some(types) => {
            Ok(format!("unless_paid(discard(({}) card), {plain}, by: {who})", notation::filter(types)?))
        }
        None if option.is_empty() => Ok(plain),
        None if option.eq_ignore_ascii_case("AtRandom") => Ok(format!("discard({who}, {count}, random)")),
        None => Err(unknown_option(option, &["AtRandom", "UnlessDiscardType"]).into()),
    }
}

fn hand_to_library(who: &str, count: &str, option: &str) -> Translated<String> {
    let whose = if who == "you" { "yours" } else { "theirs" };
    let cards = format!("choose(card in(hand) {whose}, count: {count}, by: {who})");
    match option.to_lowercase().as_str() {
        "top" | "" => Ok(format!("put({cards}, library)")),
        "bottom" => Ok(format!("put({cards}, library, bottom)")),
        "toporbottom" => Ok(format!(
            "pick({cards}); may(put(it, library), who: {who}, otherwise: put(it, library, bottom))"
        )),
        _ => Err(unknown_option(option, &["Top", "Bottom", "TopOrBottom"]).into()),
    }
}
