//! The words for choosing a name, a type or another value that later text refers to.

use crate::syntax::{Special, vocabulary};
use crate::{Amount, Colors, Filter, Name, TypeList};

/// What each coin that is called announces, for `does(who, win_flip)`.
pub const WIN_FLIP: &str = "win_flip";
pub const LOSE_FLIP: &str = "lose_flip";
/// What each die announces, with its result as `that_much`.
pub const ROLL: &str = "roll_die";

/// The name of the amount in which `vote` counts the votes for a word.
pub fn votes_for(word: &Name) -> Name {
    Name::new(&format!("number_of_{word}_votes"))
}

vocabulary! {
    /// A choice, which a permanent remembers if it is made as or when that permanent enters.
    pub enum ChoiceEffect("effect") {
        /// You choose the name of a card that fits, for `chosen_name` (rule 201.4).
        "choose_name" Name { filter: Filter = Filter::Card } says "choose {filter} name",
        /// You choose one of these card types or subtypes, for `chosen_type`.
        "choose_type" Type { among: TypeList },
        /// You choose one of these colours, for `chosen_color`.
        "choose_color_among" Color { colors: Colors },
        /// You choose one colour or more, for `chosen_color`.
        "choose_colors" Colors says "choose one or more colors",
        /// You choose one of these words, for `chose`.
        "choose_word" Word { words: Vec<Name> },
        /// You roll dice; `amount_done` is the total of the results, and `chosen_number` the highest of several (rule 706).
        "roll" Roll { sides: Amount, count: Amount = Amount::Number(1) },
        /// You flip coins, or keep flipping `until_lost`; `amount_done` is how many you won. Coins that are `uncalled`
        /// aren't won or lost, and it is how many came up heads (rule 705.2).
        "flip_coins" Flip { count: Amount = Amount::Number(1), until_lost: bool = false, uncalled: bool = false },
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
