//! A decision as numbered choices.

use crate::output::{STRONG, paint, plain};
use hotcast_table::state::{Answer, Question};
use hotcast_table::{Refusal, State};
use hotcast_text::fold_name;

/// Past this many, options are listed side by side.
const LONGEST_COLUMN: usize = 40;

pub struct Menu<'a> {
    question: &'a Question,
    options: Vec<&'a Answer>,
    /// The answer is an amount, and so is typed as itself.
    is_amount: bool,
}

impl<'a> Menu<'a> {
    pub fn of(state: &State, question: &'a Question) -> Menu<'a> {
        let is_permanent = |option: &Answer| {
            state.players.iter().flat_map(|side| &side.battlefield).any(|card| card.id == option.object)
        };
        let mut options: Vec<&Answer> = Vec::new();
        for option in &question.options {
            // Copies of a card in a hand or library are alike, and permanents may not be.
            let is_card = option.object.is_some()
                && ["play_land", "cast", "cast_face_down"].contains(&&*option.kind)
                || (question.kind == "search" && !is_permanent(option));
            let is_grouped = question.kind == "order_triggers" && !state.settings.full_control;
            if !(is_card || is_grouped) || options.iter().all(|earlier| earlier.label != option.label) {
                options.push(option);
            }
        }
        Menu { question, options, is_amount: ["x", "number", "divide", "damage"].contains(&&*question.kind) }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![String::new(), paint(STRONG, plain(&self.question.prompt))];
        lines.extend(self.question.text.iter().map(|text| format!("  “{}”", plain(text))));
        let numbered = self
            .options
            .iter()
            .zip(1..)
            .map(|(option, number)| format!("{number:3}  {}", plain(&option.label)));
        let whole = match &*self.question.kind {
            "attack" => Some("  `all` attacks with everything left, and `none` with nothing more."),
            "block" => Some("  `none` blocks with nothing more."),
            _ => None,
        };
        let has_more = self.question.combat.as_ref().is_some_and(|combat| combat.creatures.len() > 1);
        lines.extend(whole.filter(|_| has_more && self.question.picked == 0).map(str::to_owned));
        match (self.is_amount, self.options.as_slice()) {
            (true, [first, .., last]) => {
                lines.push(format!("  Type a number from {} to {}.", first.label, last.label))
            }
            (true, [only]) => lines.push(format!("  Type {}.", only.label)),
            _ if self.options.len() > LONGEST_COLUMN && self.question.kind == "creature_type" => {
                let cells: Vec<String> = numbered.map(|cell| format!("{cell:20}")).collect();
                lines.extend(cells.chunks(5).map(|row| row.concat().trim_end().to_owned()));
            }
            _ => lines.extend(numbered),
        }
        lines
    }

    /// The index of the option that the line means.
    pub fn pick(&self, line: &str) -> Result<usize, Refusal> {
        let typed = fold_name(line);
        let matching = |fits: &dyn Fn(&str) -> bool| -> Vec<&Answer> {
            self.options.iter().copied().filter(|option| fits(&fold_name(&option.label))).collect()
        };
        let found = match line.parse::<usize>() {
            _ if self.is_amount => matching(&|label| label == typed),
            Ok(number) => {
                number.checked_sub(1).and_then(|index| self.options.get(index)).copied().into_iter().collect()
            }
            _ if line.is_empty() => {
                self.options.iter().copied().filter(|option| option.kind == "pass").collect()
            }
            _ if typed.is_empty() => Vec::new(),
            _ => Some(matching(&|label| label == typed))
                .filter(|exact| !exact.is_empty())
                .unwrap_or_else(|| matching(&|label| label.starts_with(&typed))),
        };
        match found.as_slice() {
            [only] => Ok(only.index),
            [] if self.is_amount => Err("That is not one of the numbers; `help` lists the commands.".into()),
            [] => {
                Err(format!("Type a number from 1 to {}; `help` lists the commands.", self.options.len())
                    .into())
            }
            _ => Err("That fits more than one choice; type its number.".into()),
        }
    }
}
