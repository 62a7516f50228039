//! The format's way of writing costs, mana, sizes and types, as script text or as the model.

use super::context::{Translated, after};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Colors, Filter, ManaCost, ManaType, Name, Symbol, Types, closest, did_you_mean, subtypes,
};
use hotcast_script::{is_plain_word, type_named};

/// The most colourless mana that one number in `add` stands for.
const MAX_ADDED: usize = 99;

/// `3 W W`, with a hybrid as `WB` or `2/W`. Braces are accepted too.
pub fn mana_cost(text: &str) -> Translated<ManaCost> {
    if text.contains('{') || text.trim().is_empty() {
        return text.parse().map_err(|_| format!("expected a cost such as `2 W W`, not `{text}`").into());
    }
    let mut cost = ManaCost::default();
    for symbol in text.split_whitespace() {
        let pushed = match symbol.as_bytes() {
            [first, second] if first.is_ascii_alphabetic() && !first.eq_ignore_ascii_case(second) => {
                cost.push_symbol(&format!("{}/{}", *first as char, *second as char))
            }
            _ => cost.push_symbol(symbol),
        };
        pushed.map_err(|error| match symbol.parse::<ManaCost>() {
            Ok(meant) => {
                let spaced = meant.to_string().replace('{', "").replace('}', " ");
                format!("symbols need spaces between them; did you mean `{}`?", spaced.trim())
            }
            Err(_) => error.to_string(),
        })?;
    }
    Ok(cost)
}

pub fn card_cost(text: &str) -> Translated<Option<ManaCost>> {
    if text.eq_ignore_ascii_case("no cost") { Ok(None) } else { mana_cost(text).map(Some) }
}

/// `1 U T` or `1 U, tap`, as the head of a script line.
pub fn activation_cost(text: &str) -> Translated<String> {
    let is_tap = |word: &&str| ["t", "tap", "{t}"].iter().any(|tap| word.eq_ignore_ascii_case(tap));
    let (taps, mana): (Vec<&str>, Vec<&str>) =
        text.split([' ', ',']).filter(|word| !word.is_empty()).partition(is_tap);
    match (mana.is_empty(), taps.is_empty()) {
        (true, false) => Ok("{T}".to_owned()),
        (_, true) => Ok(mana_cost(&mana.join(" "))?.to_string()),
        _ => Ok(format!("{}, {{T}}", mana_cost(&mana.join(" "))?)),
    }
}

/// What `add 1G` adds. Here letters side by side are separate mana, and a number is colourless.
pub fn added_mana(text: &str) -> Translated<String> {
    let fault = || format!("expected mana such as `G`, `WU` or `1`, not `{text}`");
    let symbols: ManaCost = text.parse().map_err(|_| fault())?;
    if symbols.value() == 0 || symbols.generic as usize > MAX_ADDED || symbols.x > 0 {
        return Err(fault().into());
    }
    let colored = ManaCost { generic: 0, ..symbols.clone() };
    let colored = if colored.pips.is_empty() { String::new() } else { colored.to_string() };
    Ok(format!("{{{}}}", ManaType::Colorless.letter()).repeat(symbols.generic as usize) + &colored)
}

pub fn number(text: &str) -> Translated<i32> {
    let number = text.trim().parse().ok().filter(|number| *number >= 0);
    number.ok_or_else(|| format!("expected a number, not `{text}`").into())
}

/// `2/2`; a half with a `*` in it is 0.
pub fn size(text: &str) -> Option<(i32, i32)> {
    let half =
        |half: &str| if half.contains('*') && half.len() <= 4 { Some(0) } else { half.trim().parse().ok() };
    let (power, toughness) = text.split_once('/')?;
    half(power).zip(half(toughness))
}

/// The types and subtypes of `Legendary Creature Elf`, with a warning for each likely slip.
pub fn type_line(text: &str, warnings: &mut Vec<String>) -> Translated<(Types, Vec<Name>)> {
    let (mut types, mut names) = (Types::empty(), Vec::new());
    for word in text.split([' ', '—', '–']).filter(|word| !word.trim_matches('-').is_empty()) {
        match (type_named(word), subtypes::known_name(Symbol::of(word))) {
            (Some(named), _) => types |= named,
            (None, Some(listed)) => names.push(Name::new(listed)),
            (None, None) if !is_plain_word(word) => {
                return Err(
                    format!("`{word}` is not a type; types are words with spaces between them").into()
                );
            }
            (None, None) => {
                let slip = subtypes::probable_slip(word);
                if Types::SUPERTYPES.contains(types) || slip.as_deref().and_then(type_named).is_some() {
                    return Err(
                        format!("unknown type `{word}`{}", did_you_mean(word, Types::all().words())).into()
                    );
                }
                warnings.extend(
                    slip.map(|meant| format!("`{word}` is read as a new subtype; did you mean `{meant}`?")),
                );
                names.push(Name::new(word));
            }
        }
    }
    // Every planeswalker of that time is now legendary.
    types.set(Types::LEGENDARY, types.intersects(Types::LEGENDARY | Types::PLANESWALKER));
    Ok((types, names))
}

const FILTER_WORDS: [(&str, &str); 16] = [
    ("everything", "anything"),
    ("permanent", "permanent"),
    ("card", "card"),
    ("token", "token"),
    ("colorless", "colorless"),
    ("multicolor", "multicolored"),
    ("multicolored", "multicolored"),
    ("monocolor", "monocolored"),
    ("monocolored", "monocolored"),
    ("tapped", "tapped"),
    ("untapped", "untapped"),
    ("attacking", "attacking"),
    ("blocking", "blocking"),
    ("youctrl", "yours"),
    ("oppctrl", "opponents"),
    ("other", "other"),
];

fn known_filter(word: &str) -> Option<String> {
    let lower_case = word.to_lowercase();
    let subtype = || Some(Filter::Subtype(Name::new(subtypes::known_name(Symbol::of(word))?)).to_string());
    (FILTER_WORDS.iter().find(|(known, _)| *known == lower_case).map(|(_, script)| script.to_string()))
        .or_else(|| type_named(word).map(|types| types.write().to_string()))
        .or_else(|| Colors::from_word(&lower_case).map(|_| lower_case.clone()))
        .or_else(subtype)
}

/// One type, colour or subtype, perhaps plural or with `non`, as a script filter.
pub fn filter_word(word: &str) -> Translated<String> {
    let word = word.trim();
    let singular = |(plural, singular): (&str, &str)| Some(word.strip_suffix(plural)?.to_owned() + singular);
    let singulars =
        [("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y")].into_iter().filter_map(singular);
    if let Some(filter) = singulars.into_iter().find_map(|word| known_filter(&word)) {
        return Ok(filter);
    }
    if let Some(rest) = after("non", word).filter(|rest| after("non", rest).is_none()) {
        return Ok(format!("not({})", filter_word(rest.trim_start_matches('-'))?));
    }
    let new = word.strip_suffix('s').unwrap_or(word);
    let plain = Types::all().words().chain(Colors::all().words());
    let near = closest(new, plain.chain(FILTER_WORDS.map(|(known, _)| known.to_owned())));
    let is_name = new.starts_with(char::is_uppercase) && is_plain_word(new);
    match near.or_else(|| subtypes::probable_slip(new)).or_else(|| subtypes::probable_slip(word)) {
        Some(meant) => Err(format!("unknown type or colour `{word}`; did you mean `{meant}`?").into()),
        None if is_name => Ok(Filter::Subtype(Name::new(new)).to_string()),
        None => Err(format!("unknown type or colour `{word}`").into()),
    }
}

/// `Land,Creature.nonBlack+nonArtifact` as a script filter.
pub fn filter(text: &str) -> Translated<String> {
    let alternative = |text: &str| {
        let mut words = text.split(['.', '+']).map(filter_word).collect::<Translated<Vec<_>>>()?;
        words.rotate_left(1);
        Ok(words.join(" "))
    };
    Ok(text.split(',').map(alternative).collect::<Translated<Vec<_>>>()?.join(" or "))
}
