//! Cards in English, for players. The script stays the exact form; a construct that has no wording
//! here is shown as its script.
//!
//! ```
//! use hotcast_formats::script::{KeywordTable, parse_card};
//! let script = "card Zap\n  cost R\n  type Instant\n  spell: damage(target(creature), 2); draw(you, 1)\n";
//! let card = parse_card(script, &KeywordTable::new()).unwrap();
//! let text = hotcast_lab::english::rules_text(&card.front);
//! assert_eq!(text, ["Zap deals 2 damage to target creature. Draw a card."]);
//! ```

// The wildcard arms keep a new word of the script language from breaking the build.
#![allow(unreachable_patterns)]

mod abilities;
mod amounts;
mod changes;
mod effects;
mod events;
mod nouns;

pub(crate) use events::step_name;

use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Effect, Face, Linked, Ref};

/// A paragraph for each ability, with a run of plain keywords in one.
pub fn rules_text(face: &Face) -> Vec<String> {
    let both_plain = |a: &Ability, b: &Ability| is_plain_keyword(a) && is_plain_keyword(b);
    let paragraph = |run: &[Ability]| {
        let texts: Vec<String> =
            run.iter().map(|ability| Writer::new(ability, face).ability(ability)).collect();
        capitalised(&texts.join(", "))
    };
    face.abilities.chunk_by(both_plain).map(paragraph).collect()
}

/// One ability of an object with this face.
pub fn ability_text(ability: &Ability, face: &Face) -> String {
    capitalised(&Writer::new(ability, face).ability(ability))
}

/// The text of each mode of a modal ability.
pub fn mode_texts(ability: &Ability, face: &Face) -> Vec<String> {
    let (writer, mut texts) = (Writer::new(ability, face), Vec::new());
    visit_own(ability, |effect: &Effect| {
        if let Effect::Modal { modes, .. } = effect {
            texts.extend(modes.0.iter().map(|mode| writer.sentences(mode)));
        }
    });
    texts
}

/// Each target of an ability as its text has it, such as "up to two target creatures".
pub fn target_phrases(ability: &Ability, face: &Face) -> Vec<String> {
    let writer = Writer::new(ability, face);
    match ability {
        Ability::Enchant { what, .. } => vec![writer.object(&Ref::target(what.clone()))],
        _ => writer.targets.iter().map(|target| writer.object(target)).collect(),
    }
}

/// What the words of one ability refer to.
#[derive(Clone)]
struct Writer {
    /// The name of the object that has it.
    this: String,
    /// What that is attached to.
    attached: String,
    targets: Vec<Ref>,
    /// The two parties to its event.
    that: String,
    the_other: String,
    /// The cards that were last looked at.
    seen: &'static str,
}

impl Writer {
    fn new(ability: &Ability, face: &Face) -> Writer {
        let this = if face.name.is_empty() { "this permanent" } else { &face.name }.to_owned();
        let (that, the_other) = ("it".into(), "that creature".into());
        let mut writer = Writer {
            this,
            attached: "enchanted permanent".into(),
            targets: Vec::new(),
            that,
            the_other,
            seen: "those cards",
        };
        for own in &face.abilities {
            if let Ability::Enchant { what, .. } = own {
                writer.attached = format!("enchanted {}", writer.head(what));
            }
        }
        if face.subtypes.iter().any(|subtype| subtype.as_str() == "Equipment") {
            writer.attached = "equipped creature".into();
        }
        writer.of(ability)
    }

    /// A writer for an ability of the same object.
    fn of(&self, ability: &Ability) -> Writer {
        let mut targets = Vec::new();
        visit_own(ability, |what: &Ref| {
            targets.extend(matches!(what, Ref::Target { .. }).then(|| what.clone()))
        });
        Writer { targets, ..self.clone() }
    }

    /// An effect as whole sentences.
    fn sentences(&self, effect: &Effect) -> String {
        sentence(&self.effect(effect))
    }
}

/// Visits the nodes of an ability, but not those of abilities and effects that it sets up for later.
fn visit_own<T: 'static>(ability: &Ability, mut visit: impl FnMut(&T)) {
    ability.clone().walk_children(&mut |node| {
        node.downcast_ref().into_iter().for_each(&mut visit);
        !node.is::<Ability>() && !node.is::<Linked<Effect>>()
    });
}

fn is_plain_keyword(ability: &Ability) -> bool {
    match ability {
        Ability::Builtin(keyword) => *keyword != hotcast_model::Keywords::UNCOUNTERABLE,
        Ability::Keyword(usage) => usage.arguments.is_empty() && !abilities::is_spelt_out(usage),
        _ => matches!(ability, Ability::Protection { .. } | Ability::Landwalk { .. }),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

fn sentence(text: &str) -> String {
    capitalised(&stopped(text))
}

fn stopped(text: &str) -> String {
    if text.ends_with(['.', '”']) { text.to_owned() } else { format!("{text}.") }
}

/// A word of the script language, or some script, with spaces for underscores.
pub(crate) fn spaced(script: impl ToString) -> String {
    script.to_string().replace('_', " ").replace("cant ", "can't ").replace("doesnt ", "doesn't ")
}

/// `a`, `a and b`, `a, b, and c`.
pub(crate) fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match items.into_iter().collect::<Vec<_>>().as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [first, second] => format!("{first} {conjunction} {second}"),
        [rest @ .., last] => format!("{}, {conjunction} {last}", rest.join(", ")),
    }
}

fn with_article(noun: &str) -> String {
    match noun.strip_prefix("other ") {
        Some(rest) => format!("another {rest}"),
        None if noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {noun}"),
        None => format!("a {noun}"),
    }
}

fn when(applies: bool, text: &str) -> &str {
    if applies { text } else { "" }
}
