//! The `ab` and `sp` lines: `abPump 1 R:+2/+0`, `spDamageTgtC:2:Drawback$YouGainLife/2:Description`.

use super::amounts::Amounts;
use super::context::{Context, Piece, Translated, after};
use super::drawback::{self, Subject};
use super::{notation, plain};
use hotcast_model::closest;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    /// With the filter of its target.
    Damage(&'static str),
    Pump {
        targeted: bool,
    },
    Draw {
        targeted: bool,
    },
    Destroy,
    Drain,
    RaiseDead,
}

/// Each follows `ab` or `sp`. A name comes before any that is a prefix of it.
const ACTIONS: [(&str, Action, &str); 14] = [
    ("DamageTgtCP", Action::Damage("any"), "amount"),
    ("DamageTgtC", Action::Damage("creature"), "amount"),
    ("DamageTgtP", Action::Damage("player or planeswalker"), "amount"),
    ("DamageTgtOpp", Action::Damage("opponent or planeswalker"), "amount"),
    ("DamageCP", Action::Damage("any"), "amount"),
    ("DamageC", Action::Damage("creature"), "amount"),
    ("DamageP", Action::Damage("player or planeswalker"), "amount"),
    ("PumpTgt", Action::Pump { targeted: true }, "bonus"),
    ("Pump", Action::Pump { targeted: false }, "bonus"),
    ("DrawCardsTgt", Action::Draw { targeted: true }, "amount"),
    ("DrawCards", Action::Draw { targeted: false }, "amount"),
    ("DestroyTgt", Action::Destroy, "types"),
    ("LoseLifeGainLife", Action::Drain, "amount"),
    ("RaiseDead", Action::RaiseDead, "count"),
];

pub fn forms() -> impl Iterator<Item = String> {
    let both = |(name, _, value)| [format!("sp{name}:<{value}>"), format!("ab{name} <cost>:<{value}>")];
    ACTIONS.into_iter().flat_map(both).chain(["PTPump <cost>:<bonus>".to_owned()])
}

/// `None` if this isn't such a line.
pub fn translate(line: &str, context: &Context, warnings: &mut Vec<String>) -> Option<Translated<Piece>> {
    let fields: Vec<&str> = line.split(':').map(str::trim).collect();
    let [head, value, extras @ ..] = &fields[..] else { return None };
    let older_pump = after("PT", head).or(after("K", head)).filter(|rest| after("Pump", rest).is_some());
    let activated = after("ab", head).or(older_pump);
    let rest = activated.or(after("sp", head))?;
    let (action, cost) = ACTIONS.iter().find_map(|(name, action, _)| Some((*action, after(name, rest)?)))?;
    if activated.is_none() {
        let has_x = context.face.cost.as_ref().is_some_and(|cost| cost.x > 0);
        let line = Line { action, value, extras, amounts: Amounts { context, has_x, main: None }, context };
        let fits = cost.is_empty() && action != Action::Pump { targeted: false };
        return fits.then(|| line.script().and_then(|script| context.parse(&script)).map(Piece::Spell));
    }
    if cost.starts_with(|c: char| c.is_ascii_digit()) {
        warnings.push(format!("a space is missing before the cost, which is read as `{cost}`"));
    } else if !cost.starts_with(' ') {
        return None;
    }
    Some(notation::activation_cost(cost).and_then(|cost| {
        let amounts = Amounts { context, has_x: cost.contains("{X}"), main: None };
        let script = Line { action, value, extras, amounts, context }.script()?;
        context.parse(&format!("{cost}: {script}")).map(Piece::Ability)
    }))
}

struct Line<'a> {
    action: Action,
    value: &'a str,
    /// Drawbacks, options and descriptions.
    extras: &'a [&'a str],
    amounts: Amounts<'a>,
    context: &'a Context<'a>,
}

impl Line<'_> {
    fn script(mut self) -> Translated<String> {
        let (main, subject) = self.main_effect()?;
        // X is worked out once, before the effect changes what it counts (rule 608.2h).
        let reads = |what: &str| self.amounts.read("X").is_ok_and(|amount| amount.contains(what));
        let changes_x = match self.action {
            Action::Draw { .. } => reads("in(hand)") || reads("in(library)"),
            Action::Damage(_) => reads("life("),
            _ => false,
        };
        let drawback_first = self.action == Action::Pump { targeted: false } && reads("(self)");
        if changes_x && self.value.eq_ignore_ascii_case("X") {
            self.amounts.main = Some("amount_done".to_owned());
        }
        let mut steps = vec![main];
        for extra in self.extras {
            match after("Drawback$", extra) {
                Some(text) => steps.push(drawback::script(text, subject, &self.amounts)?),
                None => self.check_description(extra)?,
            }
        }
        steps.rotate_left(usize::from(drawback_first));
        Ok(steps.join("; "))
    }

    /// A description is only for show, so a misspelt option mustn't pass for one.
    fn check_description(&self, text: &str) -> Translated<()> {
        let word = text.split(['$', ' ']).next().unwrap_or(text);
        match closest(word, ["Drawback", "NoRegen"]) {
            Some("NoRegen") if self.action != Action::Destroy => {
                Err("`NoRegen` goes with `DestroyTgt`".to_owned().into())
            }
            Some("NoRegen") if text.eq_ignore_ascii_case("NoRegen") => Ok(()),
            Some("NoRegen") => Err(format!("unknown option `{text}`; did you mean `NoRegen`?").into()),
            None if !text[word.len()..].starts_with('$') && after("Drawback", text).is_none() => Ok(()),
            _ => Err(format!("unknown option `{text}`; did you mean `Drawback$`?").into()),
        }
    }

    fn main_effect(&mut self) -> Translated<(String, Subject)> {
        let value = self.value;
        let mut amount =
            || self.amounts.read(value).inspect(|amount| self.amounts.main = Some(amount.clone()));
        Ok(match self.action {
            Action::Damage(filter) => {
                let subject = if filter == "creature" { Subject::Object } else { Subject::PlayerOrObject };
                (format!("damage(target({filter}), {})", amount()?), subject)
            }
            Action::Draw { targeted: true } => {
                (format!("draw(target(player), {})", amount()?), Subject::Player)
            }
            Action::Draw { targeted: false } => (format!("draw(you, {})", amount()?), Subject::Untargeted),
            Action::Drain => {
                (format!("lose_life(target(player), {0}); gain_life(you, {0})", amount()?), Subject::Player)
            }
            Action::Pump { targeted: true } => {
                (format!("give(target(creature), {})", self.bonus()?), Subject::Object)
            }
            Action::Pump { targeted: false } => {
                (format!("give(self, {})", self.bonus()?), Subject::Untargeted)
            }
            Action::Destroy => {
                let no_regeneration = self.extras.iter().any(|extra| extra.eq_ignore_ascii_case("NoRegen"));
                let filter = notation::filter(value)?;
                (format!("destroy(target({filter}), no_regeneration: {no_regeneration})"), Subject::Object)
            }
            Action::RaiseDead => (self.raise_dead()?, Subject::Object),
        })
    }

    /// `+1/+1`, `Flying` or `+X/-1/Flying & Haste`.
    fn bonus(&self) -> Translated<String> {
        let signed = |half: &str| {
            let half = half.trim();
            let sign = if half.starts_with('-') { '-' } else { '+' };
            Ok(format!("{sign}({})", self.amounts.read(half.strip_prefix(['+', '-']).unwrap_or(half))?))
        };
        let has_size = self.value.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c));
        let mut parts = self.value.split('/');
        let mut changes = Vec::new();
        if has_size || after("X/", self.value).is_some() {
            let halves = parts.by_ref().take(2).map(signed).collect::<Translated<Vec<_>>>()?;
            if halves.len() < 2 {
                return Err(format!("expected a bonus such as `+1/+0`, not `{}`", self.value).into());
            }
            changes.push(halves.join("/"));
        }
        for keyword in parts.flat_map(|part| part.split('&')) {
            changes.extend(plain::granted(keyword, self.context)?);
        }
        Ok(changes.join(" and "))
    }

    /// `1`, `2/Some` or `1/Goblin`.
    fn raise_dead(&self) -> Translated<String> {
        let mut parts = self.value.split('/').map(str::trim);
        let count = self.amounts.read(parts.next().unwrap_or(""))?;
        let (some, types): (Vec<&str>, Vec<&str>) = parts.partition(|part| part.eq_ignore_ascii_case("Some"));
        let filter =
            if types.is_empty() { "creature".to_owned() } else { notation::filter(&types.join(","))? };
        let up_to = !some.is_empty();
        Ok(format!("put(target(({filter}) card in(graveyard) yours, count: {count}, up_to: {up_to}), hand)"))
    }
}
