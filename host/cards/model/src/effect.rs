//! What spells and abilities do.

use crate::syntax::{Context, Node, Operator, Read, Shape, Special, Term, Visitor, vocabulary};
use crate::{
    Amount, Condition, Cost, CounterKind, Duration, Filter, Happening, Linked, ManaOutput, Modifications,
    Name, Native, Ref, Token, Zone,
};

vocabulary! {
    /// An instruction. After an action, `it` is what was moved, created or acted on, `amount_done` is
    /// how much, and `did` is whether anything happened.
    pub enum Effect("effect") {
        /// Does nothing.
        "nothing" Nothing,
        /// Only declares targets or makes a choice, which becomes `it`.
        "pick" Pick { what: Ref },
        /// The player may have the effect happen.
        "may" May { effect: Box<Effect>, who: Ref = Ref::You, otherwise: Box<Effect> = Effect::none() },
        /// One effect or the other.
        "if" If { condition: Condition, then: Box<Effect>, otherwise: Box<Effect> = Effect::none() },
        /// The effect happens unless the player pays the cost, `times` over.
        "unless_paid" UnlessPaid { cost: Cost, effect: Box<Effect>, by: Ref = Ref::You, times: Amount = Amount::Number(1) },
        /// The player may pay the cost, and if they do the effect happens.
        "if_paid" IfPaid { cost: Cost, effect: Box<Effect>, by: Ref = Ref::You, otherwise: Box<Effect> = Effect::none() },
        /// Does the effect for each of these in turn, as `item`.
        "for_each" ForEach { what: Ref, effect: Box<Effect> },
        /// Each of these players in turn does the effect, in which `you` means that player.
        "by" By { who: Ref, effect: Box<Effect> },
        /// Gives players or objects a name, so that later instructions can call them `the(name)`.
        "let" Let { name: Name, what: Ref } says "",
        /// Works out an amount now, which later instructions can call `value(name)`.
        "let_amount" LetAmount { name: Name, amount: Amount } says "",
        /// Does the effect this many times.
        "repeat" Repeat { times: Amount, effect: Box<Effect> },
        /// Modes joined by `or`, chosen on casting: `count` of them, or as many as `at_most`.
        "modes" Modal { modes: Modes, count: i32 = 1, at_most: Option<i32> = None },
        /// Deals damage.
        "damage" Damage { to: Ref, amount: Amount, from: Ref = Ref::This, unpreventable: bool = false },
        /// Each deals damage equal to its power to the other.
        "fight" Fight { first: Ref, second: Ref },
        /// Destroys permanents.
        "destroy" Destroy { what: Ref, no_regeneration: bool = false },
        /// Their controllers sacrifice them. With `by`, only those players do; for `self` that is you unless it is given.
        "sacrifice" Sacrifice { what: Ref, by: Option<Ref> = None },
        /// Exiles objects.
        "exile" Exile { what: Ref },
        /// Exiles permanents, or cards from hands and graveyards, until this one leaves the battlefield, unless it has left already (rule 610.3).
        "exile_while_here" ExileWhileHere { what: Ref },
        /// Moves objects to a zone. On the battlefield they are `under` your control unless it says
        /// otherwise, and enter with one `counter` if it is given. In a library they go on top in
        /// an order that their owner picks, unless `bottom`, `shuffled` or `random`.
        "put" Put {
            what: Ref,
            to: Zone,
            under: Ref = Ref::You,
            counter: Option<CounterKind> = None,
            tapped: bool = false,
            attacking: bool = false,
            bottom: bool = false,
            shuffled: bool = false,
            random: bool = false,
            revealed: bool = false,
        },
        /// Counters spells or abilities; a spell goes `to` that zone.
        "counter" Counter { what: Ref, to: Zone = Zone::GRAVEYARD },
        /// The players draw cards.
        "draw" Draw { who: Ref, count: Amount },
        /// The players discard cards of their choice.
        "discard" Discard { who: Ref, count: Amount, random: bool = false },
        /// These cards are discarded.
        "discard_cards" DiscardCards { what: Ref },
        /// The players mill cards.
        "mill" Mill { who: Ref, count: Amount },
        /// You scry.
        "scry" Scry { count: Amount },
        /// You look at the top cards of your library, and put any of them into your graveyard.
        "surveil" Surveil { count: Amount },
        /// The player searches their library, moves what they find, and shuffles.
        "search" Search {
            filter: Filter,
            to: Zone,
            count: Amount = Amount::Number(1),
            who: Ref = Ref::You,
            up_to: bool = false,
            tapped: bool = false,
            revealed: bool = false,
        },
        /// The players shuffle their libraries.
        "shuffle" Shuffle { who: Ref },
        /// The player looks at cards, which become `seen`.
        "look" Look { at: Ref, who: Ref = Ref::You },
        /// Everyone sees the cards, which become `seen`.
        "reveal" Reveal { what: Ref },
        /// Reveals, or with `exile` exiles, the top cards of a library until one fits. All of them
        /// become `seen`, and the one that fits `it`. It can wait for a `count` of them, or until their total mana
        /// value is `worth` this much.
        "reveal_until" RevealUntil {
            filter: Filter,
            of: Ref = Ref::You,
            exile: bool = false,
            count: Amount = Amount::Number(1),
            worth: Option<Amount> = None,
        },
        /// The players gain life.
        "gain_life" GainLife { who: Ref, amount: Amount },
        /// The players lose life.
        "lose_life" LoseLife { who: Ref, amount: Amount },
        /// The players gain or lose life to reach this total.
        "set_life" SetLife { who: Ref, amount: Amount },
        /// Taps permanents.
        "tap" Tap { what: Ref },
        /// Untaps permanents.
        "untap" Untap { what: Ref },
        /// They don't untap during their controller's next untap step, or the next one `of` that player.
        "skip_untap" SkipUntap { what: Ref, of: Option<Ref> = None },
        /// Puts counters on permanents or players.
        "add_counters" AddCounters { on: Ref, kind: CounterKind, count: Amount },
        /// Removes counters.
        "remove_counters" RemoveCounters { from: Ref, kind: CounterKind, count: Amount },
        /// You choose any permanents and players, and each gets another counter of each kind that it has.
        "proliferate" Proliferate,
        /// Creates tokens.
        "create" Create {
            token: Linked<Token>,
            count: Amount = Amount::Number(1),
            who: Ref = Ref::You,
            tapped: bool = false,
            attacking: bool = false,
        },
        /// You create tokens that are copies of each of these.
        "create_copy" CreateCopy { of: Ref, count: Amount = Amount::Number(1), except: Option<Linked<Modifications>> = None },
        /// Copies spells and abilities; with `new_targets`, you may choose new targets for the copies.
        "copy_spell" CopySpell { what: Ref, new_targets: bool = false },
        /// You give a spell or ability that has a single target another legal one, if there is any.
        "change_target" ChangeTarget { of: Ref },
        /// You create a token with these `changes` as part of what it is, and `value` as their `x`.
        "create_with" CreateWith { token: Linked<Token>, changes: Linked<Modifications>, value: Amount },
        /// Exiles cards face down, where nobody may look at them (rule 406.3).
        "exile_face_down" ExileFaceDown { what: Ref },
        /// Each gets as many more counters of each kind as it has.
        "double_counters" DoubleCounters { on: Ref },
        /// This permanent keeps the player or object, as `remembered`. As the first instruction of an ability,
        /// it keeps a target from the moment that it is chosen.
        "remember" Remember { what: Ref },
        /// Short for `choose_name(nonland)`.
        "choose_nonland_name" ChooseNonlandName,
        /// A continuous effect on these, with its amounts fixed now (rule 611.2c).
        "give" Give { to: Ref, changes: Linked<Modifications>, until: Duration = Duration::EndOfTurn },
        /// Gives each a regeneration shield for this turn.
        "regenerate" Regenerate { what: Ref },
        /// Removes creatures from combat.
        "remove_from_combat" RemoveFromCombat { what: Ref },
        /// Attaches an Aura or Equipment.
        "attach" Attach { what: Ref, to: Ref },
        /// Adds mana, `times` over. With `only_for`, it can be spent only to cast such spells.
        "add_mana" AddMana {
            mana: ManaOutput,
            times: Amount = Amount::Number(1),
            who: Ref = Ref::You,
            only_for: Option<Linked<Filter>> = None,
        },
        /// You choose a colour, which is remembered if this is done as the permanent enters.
        "choose_color" ChooseColor,
        /// You choose a creature type, which is remembered if this is done as the permanent enters.
        "choose_creature_type" ChooseCreatureType,
        /// You choose a number, which is remembered if this is done as the permanent enters.
        "choose_number" ChooseNumber { low: Amount, high: Amount },
        /// You flip a coin; `did` is whether you won.
        "flip_coin" FlipCoin,
        /// A delayed trigger, which remembers `it` and the targets. It triggers once, or with
        /// `repeating` every time, while it lasts.
        "later" Later { event: Happening, effect: Linked<Effect>, until: Duration = Duration::Forever, repeating: bool = false },
        /// "When you do": a trigger that goes on the stack next, with targets of its own (rule 603.12).
        "trigger" Trigger { effect: Linked<Effect> },
        /// A replacement effect for a while. With `points`, it ends once `prevent` has used them up.
        "shield" Shield {
            event: Happening,
            instead: Linked<Effect>,
            points: Option<Amount> = None,
            until: Duration = Duration::EndOfTurn,
            once: bool = false,
        },
        /// An effect carried out by a plugin.
        "native" Native { name: Native },
    }
    families {
        Defined(crate::DefinedEffect),
        Altering(crate::Alteration),
        Choosing(crate::ChoiceEffect),
        Compound(crate::Compound),
        Casting(crate::CastEffect),
        Faces(crate::FaceEffect),
        Replacing(crate::Edit),
        Turn(crate::TurnEffect),
    }
    special {
        /// `investigate`: an action that a script defines.
        Action(usage: crate::ActionUse),
        /// `a; b`
        Sequence(steps: Vec<Effect>),
    }
}

impl Effect {
    pub fn none() -> Box<Effect> {
        Box::new(Effect::Nothing)
    }

    /// The steps in order, flattened, and without a wrapper if there is only one.
    pub fn sequence(steps: impl IntoIterator<Item = Effect>) -> Effect {
        let mut flat = Vec::new();
        for step in steps {
            match step {
                Effect::Sequence(inner) => flat.extend(inner),
                Effect::Nothing => {}
                step => flat.push(step),
            }
        }
        if flat.len() > 1 { Effect::Sequence(flat) } else { flat.pop().unwrap_or(Effect::Nothing) }
    }

    /// Moves objects to a zone in the plain way.
    pub fn put(what: Ref, to: Zone) -> Effect {
        Effect::Put {
            what,
            to,
            under: Ref::You,
            counter: None,
            tapped: false,
            attacking: false,
            bottom: false,
            shuffled: false,
            random: false,
            revealed: false,
        }
    }
}

impl Special for Effect {
    fn read_special(term: &Term, context: &Context) -> Option<Read<Self>> {
        let Shape::Infix(Operator::Then, steps) = &term.shape else {
            return Some(crate::ActionUse::read(term, context)?.map(Effect::Action));
        };
        Some(
            steps
                .iter()
                .map(|step| Effect::read(step, context))
                .collect::<Read<Vec<_>>>()
                .map(Effect::sequence),
        )
    }

    fn write_special(&self) -> Option<Term> {
        match self {
            Effect::Sequence(steps) => Some(Term::join(Operator::Then, steps.iter().map(Node::write))),
            Effect::Action(usage) => Some(usage.write()),
            _ => None,
        }
    }

    fn special_words(context: &Context) -> Vec<String> {
        context.keywords().names_of(crate::syntax::DefinitionKind::Action)
    }
}

/// The modes of a modal spell or ability: `a or (b; c)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Modes(pub Vec<Effect>);

impl Node for Modes {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        term.alternatives().iter().map(|mode| Effect::read(mode, context)).collect::<Read<_>>().map(Modes)
    }

    fn write(&self) -> Term {
        Term::join(Operator::Or, self.0.iter().map(Node::write))
    }

    fn walk_children(&mut self, visitor: &mut Visitor) {
        self.0.walk(visitor);
    }
}
