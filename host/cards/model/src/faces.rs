//! The words about cards with several faces or stages, and about face-down permanents.

use crate::syntax::{Special, vocabulary};
use crate::{Ability, Condition, Cost, CounterKind, Effect, ManaCost, Ref, Symbol};

/// The counters that a battle's defense is made of (rule 310.4c).
pub const DEFENSE: Symbol = Symbol::of("defense");
/// The counters that track a Saga's progress (rule 714.3).
pub const LORE: Symbol = Symbol::of("lore");

/// What the rules announce for `does(who, action)`, with no script to define it.
pub mod face_actions {
    /// A permanent has turned to its other face.
    pub const TRANSFORM: &str = "transform";
    /// The door that has the ability is unlocked.
    pub const UNLOCK_THIS_DOOR: &str = "unlock_this_door";
    /// A Room's last locked door is unlocked.
    pub const FULLY_UNLOCK: &str = "fully_unlock";
    /// A spell has merged with a creature.
    pub const MUTATE: &str = "mutate";
    /// A Case has become solved.
    pub const SOLVE: &str = "solve";
    /// These are followed by a number.
    pub const BECOME_LEVEL: &str = "become_level_";
    pub const CHAPTER: &str = "chapter_";
    pub const UNLOCK_DOOR: &str = "unlock_door_";

    pub fn contains(name: &str) -> bool {
        let is_numbered = |stem| name.strip_prefix(stem).is_some_and(|rest: &str| rest.parse::<u8>().is_ok());
        [TRANSFORM, UNLOCK_THIS_DOOR, FULLY_UNLOCK, MUTATE, SOLVE].contains(&name)
            || [BECOME_LEVEL, CHAPTER, UNLOCK_DOOR].into_iter().any(is_numbered)
    }
}

vocabulary! {
    /// An ability that belongs to a card's layout.
    pub enum FaceAbility("ability") {
        /// A Saga's chapter ability, for one chapter or several: `chapter(1 and 2, draw(you, 1))` (rule 714.2).
        "chapter" Chapter { numbers: Vec<i32>, effect: Effect },
        /// The Saga begins at a chapter of its controller's choice (rule 702.155).
        "read_ahead" ReadAhead says "read ahead",
        /// A Class's level bar: the cost of gaining that level, and the abilities that it has from then on (rule 716.2a).
        "class_level" ClassLevel { level: i32, cost: Cost, abilities: Vec<Ability> = Vec::new() },
        /// The Case becomes solved at your end step, if the condition holds (rule 719.3a).
        "to_solve" ToSolve { condition: Condition },
        /// Abilities that the Case has once it is solved.
        "solved" Solved { abilities: Vec<Ability> },
        /// May be cast with this cost, and so its colours, and this size (rule 718).
        "prototype" Prototype { cost: ManaCost, power: i32, toughness: i32 },
        /// May be cast for this cost to merge with a non-Human creature of the same owner (rule 702.140).
        "mutate" Mutate { cost: Cost },
        /// May be cast for this cost as an Aura with enchant creature, and is a creature again once unattached (rule 702.103).
        "bestow" Bestow { cost: Cost },
        /// Morph, with a +1/+1 counter if this cost is paid to turn it face up (rule 702.37b).
        "megamorph" Megamorph { cost: Cost },
        /// The back face may be cast from your graveyard for this cost (rule 702.146).
        "disturb" Disturb { cost: Cost },
        /// The back face may be cast for this cost (rule 702.162).
        "more_than_meets_the_eye" MoreThanMeetsTheEye { cost: Cost },
        /// Morph, with ward {2} while it is face down (rule 702.168).
        "disguise" Disguise { cost: Cost },
        /// Both halves may be cast from a hand as one spell (rule 702.102).
        "fuse" Fuse says "fuse",
        /// This half is cast only from a graveyard, and is then exiled (rule 702.127).
        "aftermath" Aftermath says "aftermath",
    }
}

impl Special for FaceAbility {}

vocabulary! {
    /// An instruction that changes which face or stage of a card applies.
    pub enum FaceEffect("effect") {
        /// Turns double-faced permanents to their other face (rule 701.27).
        "transform" Transform { what: Ref } says "transform {what}",
        /// Flips flip cards (rule 710).
        "flip" Flip { what: Ref } says "flip {what}",
        /// Puts double-faced cards onto the battlefield back face up, as `put` does. Any other card stays where it is.
        "put_transformed" PutTransformed {
            what: Ref,
            under: Ref = Ref::You,
            counter: Option<CounterKind> = None,
            tapped: bool = false,
            attacking: bool = false,
        } says "put {what} onto the battlefield{tapped? tapped and}{attacking? attacking and} transformed under {under:'s} control{counter? with a {counter} counter on it}",
        /// Puts a meld pair onto the battlefield from exile, as one permanent (rule 701.42).
        "meld" Meld { what: Ref, tapped: bool = false, attacking: bool = false }
            says "meld {what}{tapped?, tapped}{attacking? and attacking}",
        /// This spell merges with the creature, on top of it or under it as you choose (rule 730).
        "merge_with" MergeWith { what: Ref } says "put this spell over or under {what}",
        /// You put the cards onto the battlefield face down as 2/2 creatures. A creature card may be
        /// turned face up for its mana cost (rule 701.40).
        "manifest" Manifest { what: Ref } says "manifest {what}",
        /// The same, with ward {2} while they are face down (rule 701.58).
        "cloak" Cloak { what: Ref } says "cloak {what}",
        /// Turns permanents, or cards in exile, face up.
        "turn_face_up" TurnFaceUp { what: Ref } says "turn {what} face up",
        /// Turns permanents face down, as 2/2 creatures (rule 708.2a).
        "turn_face_down" TurnFaceDown { what: Ref } says "turn {what} face down",
        /// They become prepared, if they have a prepare spell (rule 722.3a).
        "prepare" Prepare { what: Ref } says "{what:become} prepared",
        /// They cease to be prepared.
        "unprepare" Unprepare { what: Ref } says "{what:become} unprepared",
        /// The Cases become solved.
        "solve" Solve { what: Ref } says "{what:become} solved",
        /// The Classes' level becomes this.
        "set_level" SetLevel { what: Ref, level: i32 } says "{what:become} level {level}",
        /// Unlocks the first or the second door of each Room (rule 709.5f).
        "unlock_door" UnlockDoor { what: Ref, door: i32 } says "unlock door {door} of {what}",
/// Locks the first or the second door of each Room (rule 709.5g).
        "lock_door" LockDoor { what: Ref, door: i32 } says "lock door {door} of {what}",
    }
}

impl Special for FaceEffect {}

vocabulary! {
    /// A test of an object's faces or stage.
    pub enum FaceFact("filter") {
        /// A double-faced permanent with its back face up (rule 701.27g).
        "transformed" Transformed says "that is transformed",
        /// Represented by a double-faced card.
        "double_faced" DoubleFaced says "that is double-faced",
        /// Has an Adventure, whichever side is in use (rule 715.2a).
        "has_adventure" HasAdventure says "that has an Adventure",
        /// The face that is up has exactly this mana cost.
        "has_cost" HasCost { cost: ManaCost } says "with mana cost {cost}",
        /// Prepared (rule 722.3a).
        "prepared" Prepared says "that is prepared",
        /// A solved Case.
        "is_solved" IsSolved says "that is solved",
        /// A Room whose first or second door is unlocked.
        "with_open_door" WithOpenDoor { door: i32 } says "with door {door} unlocked",
        /// Of this level or a higher one (rule 716.2).
        "reached_level" ReachedLevel { level: i32 } says "that is level {level} or greater",
    }
}

impl Special for FaceFact {}

vocabulary! {
    /// A restriction on changing faces.
    pub enum FaceRule("modification") {
        /// Can't be turned face up.
        "cant_turn_face_up" CantTurnFaceUp says "can't be turned face up",
        /// Can't transform.
        "cant_transform" CantTransform says "can't transform",
    }
}

impl Special for FaceRule {}

vocabulary! {
    /// A number that decides which face is up.
    pub enum FaceAmount("amount") {
        /// How many spells those players cast during the previous turn.
        "spells_last_turn" SpellsLastTurn { by: Ref } says "the number of spells that {by} cast last turn",
    }
}

impl Special for FaceAmount {}
