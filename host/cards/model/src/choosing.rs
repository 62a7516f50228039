//! The words for choosing a name, a type or another value that later text refers to.

use crate::syntax::{Special, vocabulary};
use crate::{Amount, Colors, Filter, Name, TypeList};

vocabulary! {
    /// A choice, which a permanent remembers if it is made as or when that permanent enters.
    pub enum ChoiceEffect("effect") {
        /// You choose the name of a card that fits, for `chosen_name` (rule 201.4).
        "choose_name" Name { filter: Filter = Filter::Card } says "choose {filter} name",
        /// You choose one of these card types or subtypes, for `chosen_type`.
        "choose_type" Type { among: TypeList },
        /// You choose one of these colours, for `chosen_color`.
        "choose_color_among" Color { colors: Colors },
        /// You choose one of these words, for `chose`.
        "choose_word" Word { words: Vec<Name> },
        /// You roll a die; `amount_done` is the result (rule 706).
        "roll" Roll { sides: Amount } says "roll a die with {sides:side}",
    }
}

impl Special for ChoiceEffect {}

vocabulary! {
    /// A test of what was chosen.
    pub enum ChoiceCondition("condition") {
        /// This word was picked by `choose_word`.
        "chose" Chose { word: Name } says "{word} was chosen",
    }
}

impl Special for ChoiceCondition {}
