//! The lines of a card that aren't abilities: cost, type, size, loyalty, defense and colour.

use hotcast_model::{Colors, Face, Layout, ManaError, Name, Symbol, Types, did_you_mean, subtypes};

/// The words that begin such a line.
pub const FIELDS: [&str; 6] = ["cost", "type", "size", "loyalty", "color", "todo"];
/// These are fields only before a value, so a keyword may still have such a name.
pub const LAYOUT_FIELDS: [&str; 4] = ["layout", "face", "defense", "text"];

pub(super) fn read_field(face: &mut Face, field: &str, value: &str) -> Result<(), String> {
    match field {
        _ if value.is_empty() => return Err(format!("`{field}` needs a value")),
        "cost" if value == "none" => face.cost = None,
        "cost" => face.cost = Some(value.parse().map_err(|error: ManaError| error.to_string())?),
        "type" => (face.types, face.subtypes) = read_type_line(value)?,
        "size" => face.size = Some(read_size(value).ok_or("expected a size such as `2/2` or `*/4`")?),
        "loyalty" => {
            let loyalty = value.parse().ok().filter(|loyalty| *loyalty >= 0);
            face.loyalty = Some(loyalty.ok_or("expected a loyalty such as `3`")?);
        }
        "defense" => {
            let defense = value.parse().ok().filter(|defense| *defense >= 0);
            face.defense = Some(defense.ok_or("expected a defense such as `4`")?);
        }
        _ => face.color_indicator = Some(read_colors(value)?),
    }
    Ok(())
}

pub(super) fn read_layout(text: &str) -> Result<Layout, String> {
    let names = Layout::NAMED.map(|(_, name)| name);
    Layout::from_name(text).ok_or_else(|| format!("unknown layout `{text}`{}", did_you_mean(text, names)))
}

fn read_size(text: &str) -> Option<(i32, i32)> {
    let half = |half: &str| if half.trim() == "*" { Some(0) } else { half.trim().parse().ok() };
    let (power, toughness) = text.split_once('/')?;
    half(power).zip(half(toughness))
}

fn read_colors(text: &str) -> Result<Colors, String> {
    let text = text.to_lowercase();
    let words = text.split([' ', '\t', ',']).filter(|word| !matches!(*word, "" | "and" | "colorless"));
    let unknown = |word| format!("unknown colour `{word}`{}", did_you_mean(word, Colors::all().words()));
    words.map(|word| Colors::from_word(word).ok_or_else(|| unknown(word))).collect()
}

/// The type or supertype that `word` is, in any letter case.
pub fn type_named(word: &str) -> Option<Types> {
    let word = word.to_lowercase();
    Types::from_word(if word == "tribal" { "kindred" } else { &word })
}

/// Reads `Legendary Creature - Elf Druid`. Listed subtypes need no dash, and one in double quotes
/// is taken as it stands.
pub fn read_type_line(text: &str) -> Result<(Types, Vec<Name>), String> {
    let text = text.replace(['—', '–'], " - ").replace('’', "'").replace("Time Lord", "Time_Lord");
    let (mut types, mut names, mut after_dash) = (Types::empty(), Vec::new(), false);
    for (index, part) in text.split('"').enumerate() {
        if index % 2 == 1 {
            names.push(Name::new(&part.replace("Time_Lord", "Time Lord")));
            continue;
        }
        for word in part.split_whitespace() {
            match (type_named(word), subtypes::known_name(Symbol::of(word))) {
                _ if word == "-" || word == "--" => after_dash = true,
                (Some(named), _) if !after_dash => types |= named,
                (Some(_), _) => return Err(format!("the type `{word}` goes before the dash")),
                (None, Some(listed)) => names.push(Name::new(listed)),
                (None, None) if after_dash => names.push(new_subtype(word)?),
                (None, None) => {
                    return Err(format!("unknown type `{word}`{}", did_you_mean(word, Types::all().words())));
                }
            }
        }
    }
    Ok((types, names))
}

fn new_subtype(word: &str) -> Result<Name, String> {
    match subtypes::probable_slip(word) {
        Some(meant) => Err(format!(
            "unknown subtype `{word}`; did you mean `{meant}`? Write \"{word}\" in quotes if it is a new one"
        )),
        None if is_plain_word(word) => Ok(Name::new(word)),
        None => Err(format!("`{word}` is not a subtype; subtypes are words with spaces between them")),
    }
}

pub fn is_plain_word(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || "-'".contains(c))
}

pub(super) fn write_type_line(face: &Face) -> String {
    let written = face.subtypes.iter().map(|name| {
        let reads_back = match subtypes::known_name(name.symbol()) {
            Some(listed) => listed == name.as_str(),
            None => new_subtype(name.as_str()).is_ok(),
        };
        if reads_back { name.clone() } else { Name::new(&format!("\"{name}\"")) }
    });
    Face { types: face.types, subtypes: written.collect(), ..Face::default() }.type_line()
}
