//! A card as a script.

use super::fields::write_type_line;
use hotcast_model::syntax::{Argument, KeywordDefinition, Node, Placeholder, Shape, Takes, Term};
use hotcast_model::{Ability, Card, Face, Layout, Types};
use hotcast_text::single_spaced;

/// The card's block, ending in a line feed. Compiling it gives the same card.
pub fn print_card(card: &Card) -> String {
    let escaped = |name| single_spaced(name).replace('#', "\\#");
    let mut lines =
        Vec::from_iter((card.layout != Layout::Normal).then(|| format!("layout {}", card.layout.name())));
    lines.extend(face_lines(&card.front, true));
    if let Some(back) = &card.back {
        lines.push(format!("face {}", escaped(&back.name)));
        lines.extend(face_lines(back, card.layout.has_two_costs()));
    }
    lines.extend(card.todo.iter().map(|text| format!("todo {}", single_spaced(text))));
    block(format!("card {}", escaped(card.name())), lines.into_iter())
}

fn face_lines(face: &Face, is_cast: bool) -> Vec<String> {
    let no_cost = (is_cast && !face.types.contains(Types::LAND)).then(|| "none".to_owned());
    let fields = [
        ("cost", face.cost.as_ref().map(|cost| compact(cost.to_string())).or(no_cost)),
        ("type", Some(write_type_line(face)).filter(|line| !line.is_empty())),
        ("color", face.color_indicator.map(|colors| colors.write().to_string())),
        ("size", face.size.map(|(power, toughness)| format!("{power}/{toughness}"))),
        ("loyalty", face.loyalty.map(|loyalty| loyalty.to_string())),
        ("defense", face.defense.map(|defense| defense.to_string())),
    ];
    let fields = fields.into_iter().filter_map(|(name, value)| Some(format!("{name} {}", value?)));
    let both_builtin =
        |a: &Ability, b: &Ability| matches!((a, b), (Ability::Builtin(_), Ability::Builtin(_)));
    let abilities = face.abilities.chunk_by(both_builtin);
    let abilities = abilities.map(|line| line.iter().map(Ability::to_string).collect::<Vec<_>>().join(", "));
    fields.chain(abilities).collect()
}

/// The definition's block, ending in a line feed.
pub fn print_keyword(keyword: &KeywordDefinition) -> String {
    let parameter = |Placeholder { name, declared }: &Placeholder| match declared {
        Some(takes) => {
            Argument { name: Some(name.clone()), value: Term::word(Takes::NAMED[*takes as usize].1) }
        }
        None => Argument { name: None, value: Term::word(name) },
    };
    let heading =
        Term::from(Shape::Word(keyword.name.clone(), keyword.parameters.iter().map(parameter).collect()));
    let settings = keyword.settings.iter().map(|(name, value)| match value {
        Some(value) => format!("{name} {value}"),
        None => name.to_string(),
    });
    block(
        format!("{} {heading}", keyword.kind.word()),
        settings.chain(keyword.body.iter().map(Term::to_string)),
    )
}

fn block(heading: String, lines: impl Iterator<Item = String>) -> String {
    // A line end inside someone's text must not start a line of script.
    lines.fold(heading, |text, line| text + "\n  " + &line.replace(['\n', '\r'], " ")) + "\n"
}

/// `1BB` for `{1}{B}{B}`, unless a symbol needs its braces.
fn compact(cost: String) -> String {
    if cost.contains('/') { cost } else { cost.replace(['{', '}'], "") }
}
