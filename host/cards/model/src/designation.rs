//! Designations that scripts define, emblems, and the words about them.

use crate::syntax::{
    Context, DefinitionKind, KeywordDefinition, Node, Operator, Read, Special, Term, Visitor, vocabulary,
};
use crate::{Ability, Amount, Linked, Name, Ref, Token, did_you_mean};
use std::sync::Arc;

vocabulary! {
    /// An instruction about what scripts define.
    pub enum DefinedEffect("effect") {
        /// Each gets the designation, or if it has it with a lower `rank`, this rank.
        "designate" Designate { who: Ref, designation: Designation, rank: Amount = Amount::Number(1) },
        /// Each loses the designation.
        "undesignate" Undesignate { who: Ref, designation: DesignationName },
        /// You get your choice of those that your designation of their group `leads_to`, or if there is none, of these.
        "advance" Advance { start: Designations },
        /// The players each get an emblem with these abilities (rule 114).
        "emblem" Emblem { emblem: Emblem, who: Ref = Ref::You },
        /// You create a token, such as a Role, that enters attached to the permanent.
        "create_attached" CreateAttached { token: Linked<Token>, to: Ref },
        /// They become unattached, and stay on the battlefield.
        "unattach" Unattach { what: Ref } says "unattach {what}",
        /// In a replacement for entering: the permanent keeps this as its `chosen_number`.
        "note_number" NoteNumber { amount: Amount } says "note {amount}",
        /// Lets `does(who, action)` trigger. An `action` announces itself.
        "announce" Announce { action: Name, who: Ref = Ref::You } says "",
    }
}

impl Special for DefinedEffect {}

vocabulary! {
    /// A test of designations.
    pub enum DefinedFact("filter") {
        /// Has the designation. While the game has one, everything does.
        "designated" Designated { designation: DesignationName },
        /// Is in a `bond` of this name: any, or one that one of these is in, itself included.
        "bonded" Bonded { name: Name, with: Option<Ref> = None } says "that is {name}{with? with {with}}",
    }
}

impl Special for DefinedFact {}

vocabulary! {
    /// A number about designations.
    pub enum DefinedAmount("amount") {
        /// The rank with which they have the designation, such as a player's speed; 0 without it.
        "rank" Rank { designation: DesignationName, of: Ref },
    }
}

impl Special for DefinedAmount {}

vocabulary! {
    /// A standing rule about designations.
    pub enum DefinedRule("modification") {
        /// For a player: gets the designation, to keep, any time that they lack it and all others of its group.
        "earns" Earns { designation: Designation },
        /// Those that get this from one instruction belong together, as a card and the creature that it haunts do.
        "bond" Bond { name: Name } says "are {name}",
    }
}

impl Special for DefinedRule {}

/// What can have a designation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Player,
    Permanent,
    Game,
}

/// When a designation ends by itself. "You" are the player who gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tenure {
    #[default]
    Forever,
    EndOfTurn,
    YourNextTurn,
    WhileYours,
}

fn one_of<T: Copy>(term: Option<&Term>, named: &[(T, &str)]) -> Read<T> {
    let Some(term) = term else { return Ok(named[0].0) };
    let found = named.iter().find(|(_, word)| term.as_word() == Some(word));
    found.map(|(value, _)| *value).ok_or_else(|| {
        let words: Vec<&str> = named.iter().map(|(_, word)| *word).collect();
        term.error(format!("expected one of `{}`, not `{term}`", words.join("`, `")))
    })
}

impl Holder {
    /// From the value of an `on` line, if there is one.
    pub fn read(term: Option<&Term>) -> Read<Holder> {
        one_of(term, &[(Holder::Permanent, "permanent"), (Holder::Player, "player"), (Holder::Game, "game")])
    }
}

impl Tenure {
    /// From the value of a `lasts` line, if there is one.
    pub fn read(term: Option<&Term>) -> Read<Tenure> {
        use Tenure::*;
        let until =
            [(EndOfTurn, "end_of_turn"), (YourNextTurn, "your_next_turn"), (WhileYours, "while_yours")];
        one_of(term, &[&[(Forever, "forever")], &until[..]].concat())
    }
}

/// A designation to look for, with its English.
#[derive(Clone, Debug, PartialEq)]
pub struct DesignationName {
    pub name: Name,
    pub holder: Holder,
    /// "the monarch", "monstrous"
    pub phrase: String,
    /// One is said to have it, not to be it.
    pub is_had: bool,
}

impl DesignationName {
    pub fn of(definition: &KeywordDefinition) -> Read<DesignationName> {
        let phrase = definition.texts("is").chain(definition.texts("has")).next();
        Ok(DesignationName {
            name: Name::new(&definition.name),
            holder: Holder::read(definition.setting("on"))?,
            phrase: phrase.map_or_else(|| definition.name.replace('_', " "), str::to_owned),
            is_had: definition.is_set("has"),
        })
    }

    /// What `does` calls the gaining of it.
    pub fn event(&self) -> Name {
        Name::new(&format!("become_{}", self.name))
    }

    /// What `does` calls it when it takes the place of another of its group.
    pub fn event_after(&self, earlier: &DesignationName) -> Name {
        Name::new(&format!("become_{}_after_{}", self.name, earlier.name))
    }
}

fn look_up<'a>(term: &Term, context: &Context<'a>) -> Read<&'a KeywordDefinition> {
    let kind = DefinitionKind::Designation;
    term.as_word().and_then(|_| context.named_by(kind, term)).ok_or_else(|| {
        let hint = did_you_mean(&term.to_string(), context.keywords().names_of(kind));
        term.error(format!("unknown designation `{term}`{hint}"))
    })
}

impl Node for DesignationName {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        DesignationName::of(look_up(term, context)?)
    }

    fn write(&self) -> Term {
        self.name.write()
    }
}

/// A designation to give. A walk doesn't go into its rules, which are no part of the card's text.
#[derive(Clone, Debug)]
pub struct Designation {
    pub called: DesignationName,
    /// `None` where it is named inside its own rules.
    pub rules: Option<Arc<DesignationRules>>,
    /// The engine's number for it, on its own copy.
    pub id: u32,
}

#[derive(Debug, Default)]
pub struct DesignationRules {
    /// Whoever had it loses it.
    pub is_unique: bool,
    /// What a player gave it to before loses it.
    pub is_one_each: bool,
    pub tenure: Tenure,
    /// Whoever gets it loses the others of the group.
    pub group: Option<Name>,
    pub leads_to: Vec<Designation>,
    pub abilities: Vec<Ability>,
}

impl PartialEq for Designation {
    fn eq(&self, other: &Self) -> bool {
        self.called == other.called
    }
}

impl DesignationRules {
    fn read(definition: &KeywordDefinition, term: &Term, context: &Context) -> Read<DesignationRules> {
        let line = |line| context.filled(line, definition, &[], term.at);
        let next = definition.setting("leads_to").map(|next| Designations::read(&line(next)?, context));
        let abilities = definition.body.iter().map(|ability| Ability::read(&line(ability)?, context));
        Ok(DesignationRules {
            is_unique: definition.is_set("unique"),
            is_one_each: definition.is_set("one_each"),
            tenure: Tenure::read(definition.setting("lasts"))?,
            group: definition.setting("group").map(|group| Name::read(group, context)).transpose()?,
            leads_to: next.transpose()?.map_or(Vec::new(), |next| next.0),
            abilities: abilities.collect::<Read<_>>()?,
        })
    }
}

impl Node for Designation {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        let definition = look_up(term, context)?;
        let mut designation =
            Designation { called: DesignationName::of(definition)?, rules: None, id: u32::MAX };
        let known = context.designations.borrow().iter().find(|known| **known == designation).cloned();
        if known.is_some() || context.is_inside(definition) {
            return Ok(known.unwrap_or(designation));
        }
        let rules = context.inside(definition, term, || DesignationRules::read(definition, term, context))?;
        designation.rules = Some(Arc::new(rules));
        context.designations.borrow_mut().push(designation.clone());
        Ok(designation)
    }

    fn write(&self) -> Term {
        self.called.write()
    }
}

/// `forge or lost_well`
#[derive(Clone, Debug, PartialEq)]
pub struct Designations(pub Vec<Designation>);

impl Node for Designations {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        term.alternatives().iter().map(|one| Node::read(one, context)).collect::<Read<_>>().map(Designations)
    }

    fn write(&self) -> Term {
        Term::join(Operator::Or, self.0.iter().map(Node::write))
    }

    fn walk_children(&mut self, visitor: &mut Visitor) {
        self.0.walk(visitor);
    }
}

/// `[static each(creature yours): +1/+1] and [when ...: ...]`
#[derive(Clone, Debug)]
pub struct Emblem {
    pub abilities: Vec<Ability>,
    /// The engine's number for it, on its own copy.
    pub id: u32,
}

impl From<Vec<Ability>> for Emblem {
    fn from(abilities: Vec<Ability>) -> Emblem {
        Emblem { abilities, id: u32::MAX }
    }
}

impl PartialEq for Emblem {
    fn eq(&self, other: &Self) -> bool {
        self.abilities == other.abilities
    }
}

impl Node for Emblem {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        Vec::read(term, context).map(Emblem::from)
    }

    fn write(&self) -> Term {
        self.abilities.write()
    }

    fn walk_children(&mut self, visitor: &mut Visitor) {
        self.abilities.walk(visitor);
    }
}
