//! The instructions that act on the game: the model's effects without those that linking takes apart.

use hotcast_model::{
    Alteration, Amount, CastEffect, ChoiceEffect, CounterKind, DefinedEffect, Duration, Edit, Effect,
    FaceEffect, Filter, Linked, ManaOutput, Modifications, Native, Ref, Token, TurnEffect, Zone,
};

/// Declares each action with the fields of the effect that it comes from, which the compiler checks.
/// A field after `;` has gone into the delayed ability that the action names.
macro_rules! actions {
    ($($action:ident $({ $($field:ident: $kind:ty),* $(; $linked:ident)? })?,)* ; $($family:ident($words:ty),)*) => {
        /// What [`Op::Act`](super::Op::Act) carries out. It has no control flow, targets or choices in it.
        #[derive(Clone)]
        pub(crate) enum Act {
            $($action $({ $($field: $kind),* })?,)*
            $($family($words),)*
        }

        impl Act {
            /// `None` for an effect that is made of others.
            pub fn of(effect: Effect) -> Option<Act> {
                match effect {
                    $(Effect::$action $({ $($field,)* $($linked: _)? })? => Some(Act::$action $({ $($field),* })?),)*
                    $(Effect::$family(word) => Some(Act::$family(word)),)*
                    Effect::Nothing
                    | Effect::Sequence(_)
                    | Effect::Action(_)
                    | Effect::Compound(_)
                    | Effect::May { .. }
                    | Effect::If { .. }
                    | Effect::UnlessPaid { .. }
                    | Effect::IfPaid { .. }
                    | Effect::ForEach { .. }
                    | Effect::By { .. }
                    | Effect::Let { .. }
                    | Effect::LetAmount { .. }
                    | Effect::Repeat { .. }
                    | Effect::Modal { .. }
                    | Effect::Discard { .. }
                    | Effect::Mill { .. }
                    | Effect::Scry { .. }
                    | Effect::Surveil { .. }
                    | Effect::ExileWhileHere { .. }
                    | Effect::Search { .. } => None,
                }
            }
        }
    };
}

actions! {
    Pick { what: Ref },
    Damage { to: Ref, amount: Amount, from: Ref, unpreventable: bool },
    Fight { first: Ref, second: Ref },
    Destroy { what: Ref, no_regeneration: bool },
    Sacrifice { what: Ref, by: Option<Ref> },
    Exile { what: Ref },
    Put { what: Ref, to: Zone, under: Ref, counter: Option<CounterKind>, tapped: bool, attacking: bool, bottom: bool, shuffled: bool, random: bool, revealed: bool },
    Counter { what: Ref, to: Zone },
    Draw { who: Ref, count: Amount },
    DiscardCards { what: Ref },
    Shuffle { who: Ref },
    Look { at: Ref, who: Ref },
    Reveal { what: Ref },
    RevealUntil { filter: Filter, of: Ref, exile: bool, count: Amount, worth: Option<Amount> },
    GainLife { who: Ref, amount: Amount },
    LoseLife { who: Ref, amount: Amount },
    SetLife { who: Ref, amount: Amount },
    Tap { what: Ref },
    Untap { what: Ref },
    SkipUntap { what: Ref, of: Option<Ref> },
    AddCounters { on: Ref, kind: CounterKind, count: Amount },
    RemoveCounters { from: Ref, kind: CounterKind, count: Amount },
    Proliferate,
    Create { token: Linked<Token>, count: Amount, who: Ref, tapped: bool, attacking: bool },
    CreateCopy { of: Ref, count: Amount, except: Option<Linked<Modifications>> },
    CopySpell { what: Ref, new_targets: bool },
    ChangeTarget { of: Ref },
    CreateWith { token: Linked<Token>, changes: Linked<Modifications>, value: Amount },
    ExileFaceDown { what: Ref },
    DoubleCounters { on: Ref },
    Remember { what: Ref },
    ChooseNonlandName,
    Give { to: Ref, changes: Linked<Modifications>, until: Duration },
    Regenerate { what: Ref },
    RemoveFromCombat { what: Ref },
    Attach { what: Ref, to: Ref },
    AddMana { mana: ManaOutput, times: Amount, who: Ref, only_for: Option<Linked<Filter>> },
    ChooseColor,
    ChooseCreatureType,
    ChooseNumber { low: Amount, high: Amount },
    FlipCoin,
    Later { effect: Linked<Effect>, until: Duration, repeating: bool; event },
    Trigger { effect: Linked<Effect> },
    Shield { instead: Linked<Effect>, points: Option<Amount>, until: Duration, once: bool; event },
    Native { name: Native },
    ;
    Defined(DefinedEffect),
    Altering(Alteration),
    Choosing(ChoiceEffect),
    Casting(CastEffect),
    Faces(FaceEffect),
    Replacing(Edit),
    Turn(TurnEffect),
}
