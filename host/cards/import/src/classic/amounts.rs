//! Amounts: a number, `Count$TypeYouCtrl.Elf/Plus.1`, or the name of an `SVar` that holds either.

use super::context::{Context, Translated, after};
use super::notation;
use hotcast_model::did_you_mean;
use hotcast_model::syntax::Node;

/// The counts that are one word.
const FIXED: [(&str, &str); 11] = [
    ("Domain", "basic_land_types(land yours)"),
    ("YourLifeTotal", "life(you)"),
    ("OppLifeTotal", "life(opponent)"),
    ("CardPower", "power(self)"),
    ("CardToughness", "toughness(self)"),
    ("CardManaCost", "mana_value(self)"),
    ("MaxCMCYouCtrl", "greatest(mana_value, permanent yours)"),
    ("MaxCMCOppCtrl", "greatest(mana_value, permanent opponents)"),
    ("SumCMCYouCtrl", "mana_value(each(permanent yours))"),
    ("SumCMCOppCtrl", "mana_value(each(permanent opponents))"),
    ("xPaid", "x"),
];

/// The counts that choose between two numbers, as in `Hellbent.5.3`.
const CONDITIONS: [(&str, &str); 2] =
    [("Hellbent", "not(exists(card in(hand) yours))"), ("Threshold", "count(card in(graveyard) yours) >= 7")];

/// Any other count is a run of these, as in `NumTypeWhiteOppCtrlTapped`: one place and any qualities.
const PLACES: [(&str, &str); 11] = [
    ("YouCtrl", "yours"),
    ("OppCtrl", "opponents"),
    ("OnBattlefield", ""),
    ("InYourYard", "in(graveyard) yours"),
    ("InOppYard", "in(graveyard) opponents"),
    ("InAllYards", "in(graveyard)"),
    ("InYourHand", "in(hand) yours"),
    ("InOppHand", "in(hand) opponents"),
    ("InAllHands", "in(hand)"),
    ("InYourLibrary", "in(library) yours"),
    ("InOppLibrary", "in(library) opponents"),
];
const QUALITIES: [(&str, &str); 14] = [
    ("Num", ""),
    ("Cards", ""),
    ("Type", ""),
    ("Named", ""),
    ("White", "white"),
    ("Blue", "blue"),
    ("Black", "black"),
    ("Red", "red"),
    ("Green", "green"),
    ("Colorless", "colorless"),
    ("Multicolor", "multicolored"),
    ("Monocolor", "monocolored"),
    ("Tapped", "tapped"),
    ("Untapped", "untapped"),
];

/// What may follow an amount; `a` is the amount and `n` the number after the dot.
const OPERATIONS: [(&str, &str); 8] = [
    ("Plus", "<n> + <a>"),
    ("Minus", "max(<a> - <n>, 0)"),
    ("NMinus", "max(<n> - <a>, 0)"),
    ("Times", "<n> * <a>"),
    ("Twice", "2 * <a>"),
    ("HalfUp", "half(<a>, up)"),
    ("HalfDown", "half(<a>)"),
    ("Negative", "-<a>"),
];

fn find(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).map(|(_, script)| *script)
}

pub struct Amounts<'a> {
    pub context: &'a Context<'a>,
    /// Whether the cost has an X.
    pub has_x: bool,
    /// The amount of the main effect, which a drawback calls X.
    pub main: Option<String>,
}

impl Amounts<'_> {
    /// The amount in script.
    pub fn read(&self, text: &str) -> Translated<String> {
        let text = text.trim();
        let variable = self.context.variables.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        match variable {
            Some((_, value)) => self.literal(value),
            None if text.eq_ignore_ascii_case("X") && self.has_x => Ok("x".to_owned()),
            None if text.is_empty() => Err("an amount is missing".to_owned().into()),
            None if text.len() <= 2 && text.chars().all(char::is_alphabetic) => {
                Err(format!("`{text}` needs a line such as `SVar:{text}:Count$TypeYouCtrl.Elf`").into())
            }
            None => self.literal(text),
        }
    }

    /// Here an operation follows a dot, as in `X.HalfUp`.
    pub fn read_in_drawback(&self, text: &str) -> Translated<String> {
        if after("Count$", text).is_some() {
            return self.read(text);
        }
        let (base, operation) = text.split_once(['.', '/']).unwrap_or((text, ""));
        let amount = match (base.trim(), &self.main) {
            ("X" | "x", Some(main)) if main == "amount_done" => Ok(main.clone()),
            ("X" | "x", Some(main)) => self.read(base).or_else(|_| Ok(main.clone())),
            _ => self.read(base),
        };
        operated(amount?, operation)
    }

    /// A number or a count, which is what an `SVar` holds.
    pub fn literal(&self, text: &str) -> Translated<String> {
        let Some(count) = after("Count$", text.trim()) else {
            let hint = text.split_once('$').map(|(word, _)| did_you_mean(word, ["Count$"]));
            return notation::number(text)
                .map(|n| n.to_string())
                .map_err(|fault| format!("{fault}{}", hint.unwrap_or_default()).into());
        };
        let (count, operation) = count.split_once('/').unwrap_or((count, ""));
        let (name, argument) = count.split_once('.').unwrap_or((count, ""));
        let amount = match (find(&FIXED, name), find(&CONDITIONS, name)) {
            (Some(script), _) if argument.is_empty() => script.to_owned(),
            (Some(_), _) => {
                return Err(format!("nothing follows `{name}` but an operation such as `/Twice`").into());
            }
            (_, Some(condition)) => {
                let (then, otherwise) =
                    argument.split_once('.').ok_or(format!("this is written `{name}.5.3`"))?;
                format!("if({condition}, {}, {})", notation::number(then)?, notation::number(otherwise)?)
            }
            _ => self.count(name.trim(), argument.trim())?,
        };
        operated(amount, operation)
    }

    fn count(&self, name: &str, argument: &str) -> Translated<String> {
        let (mut rest, mut words, mut place, mut kind) = (name, Vec::new(), None, None);
        while !rest.is_empty() {
            let next =
                |&(word, script): &(&'static str, &'static str)| Some((word, script, after(word, rest)?));
            let found = PLACES.iter().filter(|_| place.is_none()).chain(&QUALITIES).find_map(next);
            let (word, script, after_word) = found.ok_or_else(|| unknown_count(name))?;
            match word {
                "Type" | "Named" => kind = Some(word),
                _ if find(&PLACES, word).is_some() => place = Some(script),
                _ => words.push(script),
            }
            rest = after_word;
        }
        let place = place.ok_or_else(|| unknown_count(name))?;
        let any = if place.starts_with("in(") { "card" } else { "permanent" };
        let what = match (kind, argument) {
            (None, "") => any.to_owned(),
            (Some(_), "") => {
                return Err(format!("`{name}` needs a dot and what to count, as in `{name}.Elf`").into());
            }
            (Some("Named"), _) => format!("named({})", self.card_name(argument).write()),
            _ => format!("({})", notation::filter(argument)?),
        };
        Ok(format!("count({} {what} {place})", words.join(" ")))
    }

    /// A record may write its own name without the spaces.
    fn card_name(&self, written: &str) -> String {
        let own = &self.context.face.name;
        let is_own =
            own.replace(' ', "").eq_ignore_ascii_case(&written.replace(' ', "")) || written == "CARDNAME";
        if is_own { own.clone() } else { written.to_owned() }
    }
}

fn unknown_count(name: &str) -> String {
    let counts = PLACES.iter().flat_map(|(place, _)| {
        ["Type", "NumType", "Named", "Cards", "NumCards"].map(|kind| format!("{kind}{place}"))
    });
    let known = FIXED.iter().chain(&CONDITIONS).map(|(name, _)| name.to_string()).chain(counts);
    format!("unknown count `{name}`{}", did_you_mean(name, known))
}

fn operated(amount: String, operation: &str) -> Translated<String> {
    if operation.is_empty() {
        return Ok(amount);
    }
    let (name, number) = operation.split_once('.').unwrap_or((operation, ""));
    let unknown =
        || format!("unknown operation `{name}`{}", did_you_mean(name, OPERATIONS.map(|(name, _)| name)));
    let script = find(&OPERATIONS, name).ok_or_else(unknown)?;
    let script = match script.contains("<n>") {
        true => script.replace("<n>", &notation::number(number)?.to_string()),
        false if number.is_empty() => script.to_owned(),
        false => return Err(format!("`{name}` takes no number").into()),
    };
    Ok(script.replace("<a>", &format!("({amount})")))
}
