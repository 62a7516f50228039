//! The forms of verbs. A verb is its plain form, with whatever follows it.

fn split(verb: &str) -> (&str, &str) {
    verb.split_at(verb.find(' ').unwrap_or(verb.len()))
}

const IRREGULAR: [(&str, &str); 4] =
    [("have", "has"), ("are", "is"), ("don't", "doesn't"), ("scry", "scries")];

pub(super) fn conjugated(subject: &str, verb: &str) -> String {
    if subject == "you" { format!("you {verb}") } else { format!("{subject} {}", third_person(verb)) }
}

pub(super) fn third_person(verb: &str) -> String {
    let (first, rest) = split(verb);
    match IRREGULAR.iter().find(|(plain, _)| *plain == first) {
        Some((_, third)) => format!("{third}{rest}"),
        None if ["can", "can't", "may", "must"].contains(&first) => verb.to_owned(),
        None if first.ends_with("ch") || first.ends_with("ss") => format!("{first}es{rest}"),
        None => format!("{first}s{rest}"),
    }
}

/// What follows "may" or "have it", from what follows "it". Verbs that are joined to the first change too.
pub(super) fn infinitive(predicate: &str) -> String {
    let (first, rest) = split(predicate);
    let first = match IRREGULAR.iter().find(|(_, third)| *third == first) {
        Some(("are", _)) => "be",
        Some((plain, _)) => plain,
        None => first.strip_suffix(if first.ends_with("ches") { "es" } else { "s" }).unwrap_or(first),
    };
    let joined = ["and gain", "and become", "and get", ", reveal", ", put", "and put", "then shuffle"];
    joined.iter().fold(format!("{first}{rest}"), |text, verb| text.replace(&format!("{verb}s"), verb))
}

pub(super) fn past(subject: &str, verb: &str) -> String {
    let (first, rest) = split(verb);
    let first = match first {
        "are" if subject == "you" => "were".to_owned(),
        "are" => "was".to_owned(),
        "cast" | "put" => first.to_owned(),
        "commit" => "committed".to_owned(),
        "deal" => "dealt".to_owned(),
        "draw" => "drew".to_owned(),
        "pay" => "paid".to_owned(),
        "lose" => "lost".to_owned(),
        "leave" => "left".to_owned(),
        "become" => "became".to_owned(),
        "begin" => "began".to_owned(),
        "get" => "got".to_owned(),
        "scry" => "scried".to_owned(),
        _ => format!("{}ed", first.trim_end_matches('e')),
    };
    format!("{subject} {first}{rest}")
}
