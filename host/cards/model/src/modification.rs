//! What continuous effects do, and for how long.

use crate::syntax::{Context, Node, Operator, Read, Shape, Special, Term, Visitor, vocabulary};
use crate::{
    Ability, Amount, Colors, Condition, Filter, KeywordName, Linked, Name, Native, Ref, Rules, Step, TypeList,
};

vocabulary! {
    /// One change that a continuous effect makes to an object or player.
    pub enum Modification("modification") {
        /// Becomes a copy of the object, `except` for these changes. With `keeps_ability`, it has the ability that
        /// made it a copy as well.
        "copy_of" CopyOf { what: Ref, except: Option<Linked<Modifications>> = None, keeps_ability: bool = false },
        /// Has this name instead of its own.
        "renamed" Renamed { name: Name } says "are named {name}",
        /// The player controls it.
        "controlled_by" ControlledBy { who: Ref },
        /// Has these types and subtypes as well as its own.
        "also" AddTypes { types: TypeList },
        /// Has these instead: card types replace its card types, and subtypes those of their kind.
        "becomes" SetTypes { types: TypeList },
        /// Doesn't have these types and subtypes, nor the subtypes that go with those card types.
        "loses_types" LosesTypes { types: TypeList },
        /// Has the chosen creature type or basic land type instead of its own, or with `also` as well.
        "becomes_chosen_type" ChosenType { also: bool = false },
        /// Has every creature type.
        "all_creature_types" AllCreatureTypes,
        /// Has no creature types.
        "no_creature_types" NoCreatureTypes,
        /// Has these colours instead of its own, or with `also` as well.
        "colors" SetColors { colors: Colors, also: bool = false },
        /// Has the chosen colour instead of its own, or with `also` as well.
        "becomes_chosen_color" ChosenColor { also: bool = false },
        /// Has the activated abilities of these objects.
        "activated_abilities_of" ActivatedAbilitiesOf { what: Ref } says "have all activated abilities of {what}",
        /// Loses the keyword.
        "loses" Loses { keyword: KeywordName },
        /// Loses all abilities.
        "loses_all_abilities" LosesAllAbilities,
        /// In a `give`: loses the ability that made this effect.
        "loses_this_ability" LosesThisAbility says "lose this ability",
        /// Has no mana cost, so that its mana value is 0.
        "no_mana_cost" NoManaCost says "have no mana cost",
        /// Has this base power.
        "base_power" BasePower { amount: Amount },
        /// Has this base toughness.
        "base_toughness" BaseToughness { amount: Amount },
        /// Its `power`, its `toughness` or both are doubled (rule 701.10b).
        "doubled" Doubled { power: bool = false, toughness: bool = false },
        /// Its power and toughness are switched.
        "switch_size" SwitchSize,
        /// Can't attack such a player or planeswalker.
        "cant_attack_at" CantAttackAt { defender: Filter },
        /// Can't block such attackers.
        "cant_block_any" CantBlockAny { attacker: Filter },
        /// Blocks each such attacker if it can.
        "must_block_any" MustBlockAny { attacker: Filter },
        /// Can't be blocked by such creatures.
        "cant_be_blocked_by" CantBeBlockedBy { blocker: Filter },
        /// Can't be the target of such spells, or of abilities of such sources.
        "cant_be_targeted_by" CantBeTargetedBy { source: Filter },
        /// Assigns combat damage equal to its toughness instead of its power.
        "toughness_damage" ToughnessDamage,
        /// For a player or a planeswalker: each creature that attacks them costs its controller this much generic mana.
        "attack_tax" AttackTax { amount: Amount },
        /// For a player: may look at the top card of their library at any time.
        "sees_top_card" SeesTopCard,
        /// A change worked out by a plugin, in the layer that it declares.
        "native" Native { name: Native },
    }
    families {
        Defined(crate::DefinedRule),
        Searching(crate::SearchRule),
        Faces(crate::FaceRule),
        Casting(crate::CastRule),
        Board(crate::BoardRule),
    }
    special {
        /// `+1/+1`
        Boost(power: Amount, toughness: Amount),
        /// `0/2`, without signs: base power and toughness.
        BaseSize(power: Amount, toughness: Amount),
        /// `cant_block`
        Rule(rule: Rules),
        /// `flying`, `[{T}: draw(you, 1)]`: gains the ability.
        Gains(ability: Linked<Ability>),
    }
}

impl Special for Modification {
    fn read_first(term: &Term, context: &Context) -> Option<Read<Self>> {
        Some(Ability::read_first(term, context)?.map(|ability| Modification::Gains(ability.into())))
    }

    fn read_special(term: &Term, context: &Context) -> Option<Read<Self>> {
        if let Shape::Pair(power, toughness) = &term.shape {
            let build = match [power, toughness].map(|half| matches!(half.shape, Shape::Signed(..))) {
                [true, true] => Modification::Boost,
                [false, false] => Modification::BaseSize,
                _ => {
                    return Some(Err(
                        term.error("give both signs for a bonus (`+1/+0`), or none for a base size")
                    ));
                }
            };
            let power = Amount::read(power, context);
            return Some(power.and_then(|power| Ok(build(power, Amount::read(toughness, context)?))));
        }
        let rule = term.as_word().and_then(Rules::from_word).map(|rule| Ok(Modification::Rule(rule)));
        rule.or_else(|| {
            Some(Ability::try_read(term, context)?.map(|ability| Modification::Gains(ability.into())))
        })
    }

    fn write_special(&self) -> Option<Term> {
        Some(match self {
            Modification::Boost(power, toughness) => {
                Term::pair(power.write_signed(), toughness.write_signed())
            }
            Modification::BaseSize(power, toughness) => Term::pair(power.write(), toughness.write()),
            Modification::Rule(rule) => rule.write(),
            Modification::Gains(ability) => ability.write(),
            _ => return None,
        })
    }

    fn special_words(context: &Context) -> Vec<String> {
        Rules::all().words().chain(Ability::known_words(context)).collect()
    }
}

/// The changes that one continuous effect makes: `+1/+1, flying` after a colon, and
/// `+1/+1 and flying` inside brackets.
#[derive(Clone, Debug, PartialEq)]
pub struct Modifications(pub Vec<Modification>);

impl Modifications {
    pub(crate) fn write_as_body(&self) -> Term {
        Term::join(Operator::Comma, self.0.iter().map(Node::write))
    }
}

impl Node for Modifications {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        Vec::read(term, context).map(Modifications)
    }

    fn write(&self) -> Term {
        self.0.write()
    }

    fn walk_children(&mut self, visitor: &mut Visitor) {
        self.0.walk(visitor);
    }
}

vocabulary! {
    /// How long an effect lasts.
    pub enum Duration("duration") {
        /// Until the cleanup step.
        "end_of_turn" EndOfTurn,
        /// Until the combat phase ends.
        "end_of_combat" EndOfCombat,
        /// Until your next turn begins.
        "your_next_turn" YourNextTurn,
        /// Until your next upkeep begins.
        "your_next_upkeep" YourNextUpkeep,
        /// Until your next end step begins.
        "your_next_end_step" YourNextEndStep,
        /// Until the cleanup step of your next turn.
        "end_of_your_next_turn" EndOfYourNextTurn,
        /// Until that step next begins, in a turn `of` one of these players.
        "next" Next { step: Step, of: Ref = Ref::EachPlayer },
        /// For the rest of the game.
        "forever" Forever,
        /// For the rest of the game, on whatever `each(...)` fits at any moment (rule 114).
        "emblem" Emblem,
        /// Given to a card that is about to be put onto the battlefield: from the moment that it enters, for as long
        /// as it stays (rule 611.2e).
        "after_entering" AfterEntering,
        /// Until the condition is first false (rule 611.2b).
        "no_longer" NoLonger { condition: Box<Condition> },
    }
}

impl Special for Duration {}
