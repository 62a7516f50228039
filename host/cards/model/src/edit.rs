//! The words of replacement effects.

use crate::syntax::{Special, vocabulary};
use crate::{Amount, CounterKind, Linked, ManaCost, Modifications, Ref, Zone};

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
