//! The words of replacement effects.

use crate::syntax::{Special, vocabulary};
use crate::{Amount, CounterKind, Linked, ManaCost, Modifications, Ref, Token, Zone};

vocabulary! {
    /// An instruction with which a replacement changes its event.
    pub enum Edit("effect") {
        /// In a replacement: the event doesn't happen.
        "skip" Skip,
        /// In a replacement: prevents the damage, or this much of it.
        "prevent" Prevent { amount: Option<Amount> = None },
        /// In a replacement: changes the amount of the event.
        "set_amount" SetAmount { amount: Amount },
        /// In a replacement: the damage is dealt to this instead, as far as the `points` of a shield go.
        "redirect" Redirect { to: Ref },
        /// In a replacement: the object goes to this zone instead.
        "divert" Divert { to: Zone, bottom: bool = false, shuffled: bool = false, revealed: bool = false },
        /// In a replacement: the object is exiled instead, with counters on it.
        "exile_with" ExileWith { kind: CounterKind, count: Amount = Amount::Number(1) },
        /// In a replacement: it enters tapped.
        "enter_tapped" EnterTapped,
        /// In a replacement: it enters untapped.
        "enter_untapped" EnterUntapped says "it enters untapped",
        /// In a replacement: it enters with counters.
        "enter_with" EnterWith { kind: CounterKind, count: Amount },
        /// In a replacement: it enters as a copy. What it copies becomes `it`.
        "enter_as_copy" EnterAsCopy { of: Ref, except: Option<Linked<Modifications>> = None },
        /// In a replacement: it enters under this player's control.
        "enter_under" EnterUnder { who: Ref } says "it enters under the control of {who}",
        /// In a replacement: it enters with these changes as part of what it is, so that a copy has them too (rule 707.2).
        "enter_as" EnterAs { changes: Linked<Modifications> } says "it {changes}",
        /// In a replacement: these tokens are created as well, in the same way. A fixed number of them is added once
        /// for all that a player creates at the same time.
        "create_too" CreateToo { token: Linked<Token>, count: Amount = Amount::Number(1) },
        /// In a replacement: the tokens are created as copies of this permanent instead.
        "create_as_copies" CreateAsCopies { of: Ref } says "create that many tokens that are copies of {of} instead",
        /// In a replacement for `triggers`: the ability triggers an additional time (rule 603.2d).
        "one_more_time" OneMoreTime says "that ability triggers an additional time",
        /// In a replacement for `makes_extra_mana`: it produces just this one mana.
        "produce" Produce { mana: ManaCost } says "it produces {mana} instead of any other type and amount",
        /// In a replacement: what follows is done just after the event (rule 615.5).
        "afterwards" Afterwards,
        /// Like `afterwards`, but only once for events that happen at the same time.
        "afterwards_once" AfterwardsOnce,
    }
}

impl Special for Edit {}
