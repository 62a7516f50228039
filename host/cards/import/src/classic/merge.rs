//! Putting together two accounts of one card, such as its keyword lines and its text line, so that
//! nothing is dropped and nothing is done twice.

use hotcast_model::syntax::{Node, Shape, Term};
use hotcast_model::{Ability, Effect, Modification, Ref, Static};

/// The abilities so far, and where a second account described one of them differently.
#[derive(Default)]
pub struct Merged {
    pub abilities: Vec<Ability>,
    /// What the second account said, and what was kept instead.
    pub conflicts: Vec<(String, String)>,
}

/// What `other` says that `abilities` doesn't, or says differently, in script.
pub fn differences(abilities: &[Ability], other: &[Ability]) -> Vec<String> {
    let mut merged = Merged { abilities: abilities.to_vec(), conflicts: Vec::new() };
    merged.add(other.to_vec());
    let is_new = |ability: &&Ability| !abilities.iter().any(|known| alike(known, *ability));
    let added = merged.abilities.iter().filter(is_new).map(Ability::to_string);
    added.chain(merged.conflicts.iter().map(|(said, _)| said.clone())).collect()
}

/// Phrases of script that mean the same in a game of two players, or did in 2010.
const SAME: [(&str, &str); 5] = [
    ("player or planeswalker", "player"),
    ("opponent or planeswalker", "opponent"),
    ("not(creature with(", "not(with("),
    ("controlled_by(defending_player)", "opponents"),
    ("legendary land", "legendary"),
];

/// Whether the two differ at most in word order, in shorthand, and in words that add nothing.
fn alike<T: Node + Clone>(first: &T, second: &T) -> bool {
    words(first.clone()) == words(second.clone())
}

fn words(mut node: impl Node) -> Vec<String> {
    node.walk(&mut |node| {
        if let Some(ability) = node.downcast_mut::<Ability>()
            && let Ability::Keyword(keyword) = ability
            && let [meaning] = &keyword.abilities[..]
        {
            *ability = meaning.clone();
        }
        true
    });
    let text = SAME.iter().fold(node.write().to_string(), |text, (from, to)| text.replace(from, to));
    let words =
        text.split([' ', '(', ')', ',', '{']).filter(|word| !matches!(*word, "" | "card" | "permanent"));
    let mut words: Vec<String> = words.map(str::to_owned).collect();
    words.sort();
    words
}

fn head(term: &Term) -> &str {
    match &term.shape {
        Shape::Word(word, _) => word,
        _ => "",
    }
}

/// The verb and the kind of thing that it acts on: `damage` and `target`, or `draw` and `you`.
fn gist(effect: &Effect) -> (String, String) {
    let term = effect.write();
    let object = match &term.shape {
        Shape::Word(_, arguments) => arguments.first().map_or("", |argument| head(&argument.value)),
        _ => "",
    };
    (head(&term).to_owned(), object.to_owned())
}

pub fn steps(effect: &Effect) -> &[Effect] {
    match effect {
        Effect::Sequence(steps) => steps,
        Effect::Nothing => &[],
        _ => std::slice::from_ref(effect),
    }
}

/// `first` and then `second`, whose `target1` still means its own first target.
pub fn then(mut first: Effect, mut second: Effect) -> Effect {
    let mut declared = 0;
    first.walk(&mut |node| {
        declared += i32::from(matches!(node.downcast_ref(), Some(Ref::Target { .. })));
        !node.is::<Ability>()
    });
    second.walk(&mut |node| {
        if let Some(Ref::Targeted(index)) = node.downcast_mut() {
            *index += declared;
        }
        !node.is::<Ability>()
    });
    Effect::sequence([first, second])
}

/// Whether the two are accounts of the same ability, though perhaps not the same account.
fn correspond(first: &Ability, second: &Ability) -> bool {
    let begin_alike =
        |first: &Effect, second: &Effect| steps(first).first().map(gist) == steps(second).first().map(gist);
    match (first, second) {
        (Ability::Spell(_), Ability::Spell(_)) => true,
        (Ability::Activated(a), Ability::Activated(b)) => {
            begin_alike(&a.effect, &b.effect) && alike(&a.cost, &b.cost)
        }
        (Ability::Triggered(a), Ability::Triggered(b)) => {
            begin_alike(&a.effect, &b.effect) && a.event == b.event
        }
        (Ability::Static(a), Ability::Static(b)) => (&a.affects, &a.condition) == (&b.affects, &b.condition),
        (Ability::Keyword(a), Ability::Keyword(b)) => a.name == b.name,
        (Ability::Enchant { .. }, Ability::Enchant { .. })
        | (Ability::Morph { .. }, Ability::Morph { .. }) => true,
        _ => false,
    }
}

impl Merged {
    /// Adds a second account. Where both describe one thing, the first account's version stays.
    pub fn add(&mut self, mut other: Vec<Ability>) {
        let mut unpaired: Vec<usize> = (0..self.abilities.len()).collect();
        other.retain(|ability| {
            let same = unpaired.iter().position(|index| alike(&self.abilities[*index], ability));
            same.map(|place| unpaired.remove(place)).is_none()
        });
        let mut added = Vec::new();
        for ability in other {
            let Some(place) = unpaired.iter().position(|index| correspond(&self.abilities[*index], &ability))
            else {
                added.push(ability);
                continue;
            };
            let index =
                if matches!(ability, Ability::Static(_)) { unpaired[place] } else { unpaired.remove(place) };
            let conflicts = &mut self.conflicts;
            match (&mut self.abilities[index], ability) {
                (Ability::Spell(kept), Ability::Spell(said)) => *kept = combined(kept, &said, conflicts),
                (Ability::Activated(kept), Ability::Activated(mut said)) => {
                    said.effect = combined(&kept.effect, &said.effect, conflicts);
                    *kept = said;
                }
                (Ability::Triggered(kept), Ability::Triggered(mut said)) => {
                    said.effect = combined(&kept.effect, &said.effect, conflicts);
                    *kept = said;
                }
                (Ability::Static(kept), Ability::Static(said)) => add_changes(kept, said, conflicts),
                (kept, said) => conflicts.push((said.to_string(), kept.to_string())),
            }
        }
        // Activated abilities are numbered, and the text line stands above the keyword lines.
        let (activated, rest): (Vec<_>, Vec<_>) =
            added.into_iter().partition(|ability| matches!(ability, Ability::Activated(_)));
        self.abilities.splice(..0, activated);
        self.abilities.extend(rest);
    }
}

fn combined(kept: &Effect, said: &Effect, conflicts: &mut Vec<(String, String)>) -> Effect {
    let mut unpaired: Vec<&Effect> = steps(kept).iter().collect();
    let mut result = Vec::new();
    for step in steps(said) {
        let same = unpaired.iter().position(|known| alike(*known, step));
        let paired = same.or_else(|| unpaired.iter().position(|known| gist(known) == gist(step)));
        let chosen = paired.map_or(step, |place| unpaired.remove(place));
        if same.is_none() && paired.is_some() {
            conflicts.push((step.to_string(), chosen.to_string()));
        }
        result.push(chosen.clone());
    }
    if result.iter().all(|step| steps(kept).contains(step))
        && result.len() + unpaired.len() == steps(kept).len()
    {
        return kept.clone();
    }
    let declares_target = |step: &&Effect| step.any_node(|node: &Ref| matches!(node, Ref::Target { .. }));
    let (has_targets, result) = (unpaired.iter().any(declares_target), Effect::sequence(result));
    let rest = Effect::sequence(unpaired.into_iter().cloned());
    if has_targets { then(rest, result) } else { Effect::sequence([result, rest]) }
}

fn add_changes(kept: &mut Static, said: Static, conflicts: &mut Vec<(String, String)>) {
    let changes = &mut kept.changes.value.0;
    for change in said.changes.value.0 {
        let is_boost = |change: &Modification| matches!(change, Modification::Boost(..));
        match changes.iter().find(|known| alike(*known, &change) || (is_boost(known) && is_boost(&change))) {
            Some(known) if alike(known, &change) => {}
            Some(known) => conflicts.push((change.to_string(), known.to_string())),
            None => changes.push(change),
        }
    }
}
