//! Cards in English, for players. The script stays the exact form; a construct that has no wording
//! here is shown as its script.
//!
//! ```
//! use hotcast_script::{KeywordTable, parse_card};
//! let script = "card Zap\n  cost R\n  type Instant\n  spell: damage(target(creature), 2); draw(you, 1)\n";
//! let card = parse_card(script, &KeywordTable::new()).unwrap();
//! let text = hotcast_wording::rules_text(&card.front);
//! assert_eq!(text, ["Zap deals 2 damage to target creature. Draw a card."]);
//! ```
//!
//! It depends only on the card model.

// The wildcard arms keep a new word of the script language from breaking the build.
#![allow(unreachable_patterns)]

mod abilities;
mod amounts;
mod board;
mod casting;
mod changes;
mod compound;
mod conditions;
mod control;
mod defined;
mod effects;
mod events;
mod faces;
mod history;
mod nouns;
mod prevention;
mod queries;
mod references;
mod saying;
mod tallies;
mod verbs;

pub use events::step_name;
pub use faces::{card_text, roman};

pub use casting::{payment_text, terms_text};

use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Cost, CostPart, Effect, Face, Filter, Linked, Modification, Modifications, Ref, Types,
};
use std::cell::Cell;
use std::rc::Rc;

/// Some parts are worded more than once, so deep nesting could take for ever. An ability that needs more
/// steps than this is shown as its script.
const MOST_STEPS: u32 = 3000;

/// A paragraph for each ability, with a run of plain keywords in one.
pub fn rules_text(face: &Face) -> Vec<String> {
    let both_plain = |a: &Ability, b: &Ability| is_plain_keyword(a) && is_plain_keyword(b);
    let writer = Writer::of_face(face);
    let paragraph = |run: &[Ability]| {
        let texts: Vec<String> = run.iter().map(|ability| writer.whole(ability)).collect();
        capitalised(&texts.join(", "))
    };
    spelt_out(&face.abilities).chunk_by(both_plain).map(paragraph).collect()
}

/// The abilities, with each keyword that is only shorthand replaced by what it stands for.
fn spelt_out(abilities: &[Ability]) -> Vec<Ability> {
    let parts = |ability: &Ability| match ability {
        Ability::Keyword(usage) if abilities::is_spelt_out(usage) => spelt_out(&usage.abilities),
        _ => vec![ability.clone()],
    };
    abilities.iter().flat_map(parts).collect()
}

/// One ability of an object with this face.
pub fn ability_text(ability: &Ability, face: &Face) -> String {
    capitalised(&Writer::of_face(face).whole(ability))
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

/// What one of an ability's options or payments offers: "draw a card", "pay {2}". `names` stand in for
/// references whose objects are known by now.
pub fn offer_text(
    ability: &Ability,
    face: &Face,
    offer: &Effect,
    names: Vec<(Ref, String)>,
) -> Option<String> {
    let writer = Writer { names, ..Writer::new(ability, face) };
    match offer {
        Effect::May { effect, who, .. } => writer.offer(who, effect),
        Effect::UnlessPaid { cost, times, .. } => Some(writer.payment(cost) + &writer.repeats(times)),
        Effect::IfPaid { cost, .. } => Some(writer.payment(cost)),
        _ => None,
    }
}

/// What an effect has done to one object or to several, without them: "gets +1/+1 and gains flying".
pub fn change_text(changes: &Modifications, is_plural: bool) -> String {
    let writer = Writer::of_face(&Face::default());
    match changes.0.as_slice() {
        // Its "you" would be taken for the reader.
        [Modification::ControlledBy { .. }] => format!("change{} control", when(!is_plural, "s")),
        _ => writer.predicates(changes, "gain", is_plural),
    }
}

/// What the words of one ability refer to.
#[derive(Clone)]
struct Writer {
    /// The name of the object that has it.
    this: String,
    is_creature: bool,
    /// What that is attached to.
    attached: String,
    targets: Vec<Ref>,
    /// The objects that are known by name, in a game.
    names: Vec<(Ref, String)>,
    /// The two parties to its event.
    that: String,
    the_other: String,
    /// What it has kept with `remember`, and what its cost was paid with.
    remembered: &'static str,
    paid: String,
    /// The cards that were last looked at.
    seen: &'static str,
    /// They are known to be yours.
    has_seen_own: bool,
    /// `it` stands for several objects, and they are known to be yours.
    it_is_many: bool,
    it_is_yours: bool,
    /// What `did` asks is whether a flip was won.
    has_flipped: bool,
    /// The object being named is about to leave its zone, and so is "from" it.
    is_leaving: bool,
    steps_taken: Rc<Cell<u32>>,
}

impl Writer {
    fn new(ability: &Ability, face: &Face) -> Writer {
        Writer::of_face(face).of(ability)
    }

    fn of_face(face: &Face) -> Writer {
        let this = if face.name.is_empty() { "this permanent" } else { &face.name }.to_owned();
        let (that, the_other) = ("it".into(), "that creature".into());
        let has_player = face.abilities.any_node(|what: &Ref| *what == Ref::Opponent)
            || face.abilities.any_node(|filter: &Filter| *filter == Filter::Player);
        let mut writer = Writer {
            this,
            is_creature: face.name.is_empty() || face.types.contains(Types::CREATURE),
            attached: "enchanted permanent".into(),
            targets: Vec::new(),
            names: Vec::new(),
            that,
            the_other,
            remembered: if has_player { "the chosen player" } else { "the chosen permanent" },
            paid: "the card used to pay".into(),
            seen: "those cards",
            has_seen_own: false,
            it_is_many: false,
            it_is_yours: false,
            has_flipped: false,
            is_leaving: false,
            steps_taken: Rc::default(),
        };
        for own in &spelt_out(&face.abilities) {
            match own {
                Ability::Enchant { what, .. } => writer.attached = format!("enchanted {}", writer.head(what)),
                // The lines of a spell share their targets.
                Ability::Spell(_) => writer.targets.extend(targets_of(own)),
                Ability::AdditionalCost { cost } => writer.note_payment(cost),
                _ => {}
            }
        }
        if face.subtypes.iter().any(|subtype| subtype.as_str() == "Equipment") {
            writer.attached = "equipped creature".into();
        }
        writer.targets.truncate(Ref::MAX_TARGETS as usize);
        writer
    }

    /// The text of an ability of the same object.
    fn whole(&self, ability: &Ability) -> String {
        let writer = Writer { steps_taken: Rc::default(), ..self.of(ability) };
        let text = writer.ability(ability).replace("_strike counter", " strike counter");
        Some(text).filter(|_| !writer.is_spent()).unwrap_or_else(|| spaced(ability))
    }

    /// Counts a step, and says whether there have been too many.
    fn is_spent(&self) -> bool {
        self.steps_taken.replace(self.steps_taken.get().saturating_add(1)) > MOST_STEPS
    }

    /// A writer for an ability of the same object.
    fn of(&self, ability: &Ability) -> Writer {
        let own = targets_of(ability);
        let is_shared = own.is_empty() && matches!(ability, Ability::Spell(_));
        let mut writer =
            Writer { targets: if is_shared { self.targets.clone() } else { own }, ..self.clone() };
        if let Ability::Activated(activated) = ability {
            writer.note_payment(&activated.cost);
        }
        writer
    }

    fn note_payment(&mut self, cost: &Cost) {
        for part in &cost.0 {
            self.paid = match part {
                CostPart::Sacrifice { what, .. } => format!("the sacrificed {}", self.head(what)),
                CostPart::Tap { what, .. } => format!("the tapped {}", self.head(what)),
                CostPart::Unattach { .. } => "that Equipment".into(),
                CostPart::Discard { .. } => "the discarded card".into(),
                CostPart::Exile { .. } => "the exiled card".into(),
                _ => continue,
            };
        }
    }

    /// An effect as whole sentences.
    fn sentences(&self, effect: &Effect) -> String {
        sentence(&self.effect(effect))
    }
}

fn targets_of(ability: &Ability) -> Vec<Ref> {
    let mut targets = Vec::new();
    visit_own(ability, |what: &Ref| targets.extend(matches!(what, Ref::Target { .. }).then(|| what.clone())));
    targets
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
        _ => matches!(
            ability,
            Ability::Protection { .. }
                | Ability::Landwalk { .. }
                | Ability::Board(hotcast_model::BoardAbility::HexproofFrom { .. })
        ),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

fn sentence(text: &str) -> String {
    capitalised(&stopped(text))
}

fn stopped(text: &str) -> String {
    if text.ends_with('.') || text.ends_with(".”") { text.to_owned() } else { format!("{text}.") }
}

/// A word of the script language, or some script, with spaces for underscores.
pub fn spaced(script: impl ToString) -> String {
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
    let has_vowel = noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u', '8'])
        || ["11/", "18/", "X/"].iter().any(|size| noun.starts_with(size));
    match noun.strip_prefix("other ") {
        Some(rest) => format!("another {rest}"),
        None if has_vowel && !noun.starts_with("Uni") => format!("an {noun}"),
        None => format!("a {noun}"),
    }
}

fn when(applies: bool, text: &str) -> &str {
    if applies { text } else { "" }
}
