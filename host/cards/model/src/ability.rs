//! One line of a card.

use crate::syntax::{Clause, Context, Node, Operator, Read, Shape, Special, Term, Visitor, vocabulary};
use crate::{
    Amount, CastTerm, Condition, Cost, Effect, Filter, Happening, Keywords, Linked, Modifications, Name,
    Native, Ref, Zone, did_you_mean,
};

vocabulary! {
    /// An ability. Besides these words there are keywords, and the five kinds of line with a colon.
    pub enum Ability("ability") {
        /// An Aura's enchant ability: what it targets and can be attached to.
        "enchant" Enchant { what: Filter },
        /// Protection from sources that fit.
        "protection" Protection { from: Filter },
        /// Can't be blocked while the defending player controls such a land.
        "landwalk" Landwalk { land: Filter },
        /// Defines a printed `*`, in every zone.
        "defined_size" DefinedSize { power: Option<Amount> = None, toughness: Option<Amount> = None },
        /// May be cast face down for {3}, and turned face up for this cost.
        "morph" Morph { cost: Cost },
        /// An optional additional cost, which with `multi` may be paid any number of times.
        "kicker" Kicker { cost: Cost, multi: bool = false },
        /// An optional additional cost. If it was paid, the spell goes to its owner's hand as it resolves
        /// (rule 702.27).
        "buyback_cost" Buyback { cost: Cost },
        /// May be cast from a hand as though it had flash, without paying its mana cost.
        "free_with_flash" FreeWithFlash,
        /// Must be paid as well to cast this spell.
        "additional_cost" AdditionalCost { cost: Cost },
        /// May be paid instead of the mana cost. With `then_exile`, the spell is exiled when it
        /// leaves the stack.
        "alternative_cost" AlternativeCost {
            cost: Cost,
            condition: Option<Condition> = None,
            from: Zone = Zone::HAND,
            then_exile: bool = false,
            terms: Vec<CastTerm> = Vec::new(),
        },
        /// This spell costs this much less generic mana.
        "costs_less" CostsLess { amount: Amount },
        /// Each such permanent of yours can be tapped, or each such card in your graveyard exiled, to pay
        /// for {1} of this spell, or with `colored` for one mana of its colour.
        "pay_with" PayWith { what: Filter, colored: bool = false },
        /// This spell can be cast only while the condition holds.
        "cast_only_if" CastOnlyIf { condition: Condition },
        /// Only mana from such sources can be spent on this spell.
        "spend_only" SpendOnly { from: Filter },
        /// A plugin's rules hook, in force while this is on the battlefield.
        "hook" Hook { name: Native },
    }
    families {
        Faces(crate::FaceAbility),
        Casting(crate::CastAbility),
        Board(crate::BoardAbility),
    }
    special {
        /// `flying`
        Builtin(keyword: Keywords),
        /// `bushido(1)`
        Keyword(usage: KeywordUse),
        /// `spell: effects`
        Spell(effect: Effect),
        /// `cost: effects`
        Activated(ability: Activated),
        /// `when event: effects`
        Triggered(ability: Reaction),
        /// `replace event: effects`
        Replacement(ability: Reaction),
        /// `static what: modifications`
        Static(ability: Static),
    }
}

/// A script-defined keyword on a card, with what it expanded to.
#[derive(Clone, Debug, PartialEq)]
pub struct KeywordUse {
    pub name: Name,
    pub arguments: Vec<Term>,
    /// Its English, if its script has a `says` line.
    pub wording: Option<String>,
    /// The keyword that it is a variant of, and counts as.
    pub kind_of: Option<Name>,
    pub abilities: Vec<Ability>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Activated {
    pub cost: Cost,
    /// `from hand`
    pub zone: Zone,
    /// `if condition`
    pub condition: Option<Condition>,
    /// `only as_sorcery`
    pub as_sorcery: bool,
    /// `only once_each_turn`
    pub once_each_turn: bool,
    /// `only once`, for as long as it is the same object.
    pub once: bool,
    /// `only as_instant`: a mana ability that can't be used in the middle of a payment.
    pub as_instant: bool,
    /// `only as(exhaust)`: the kind of ability that it is, which other cards look for as they do for a keyword.
    pub kind: Option<Name>,
    pub effect: Effect,
}

/// A triggered ability or a replacement effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Reaction {
    pub event: Happening,
    /// `from graveyard`. An ability about its own card moving or being cast needn't say.
    pub zone: Zone,
    /// `if condition`: for a trigger, checked again on resolution (rule 603.4).
    pub condition: Option<Condition>,
    /// `only once_each_turn`
    pub once_each_turn: bool,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Static {
    pub affects: Ref,
    /// `from graveyard`
    pub zone: Zone,
    /// `if condition`
    pub condition: Option<Condition>,
    pub changes: Linked<Modifications>,
}

impl Activated {
    pub fn new(cost: Cost, effect: Effect) -> Activated {
        Activated {
            cost,
            zone: Zone::BATTLEFIELD,
            condition: None,
            as_sorcery: false,
            once_each_turn: false,
            once: false,
            as_instant: false,
            kind: None,
            effect,
        }
    }

    fn walk(&mut self, visitor: &mut Visitor) {
        self.kind.walk(visitor);
        self.cost.walk(visitor);
        self.condition.walk(visitor);
        self.effect.walk(visitor);
    }
}

impl Reaction {
    pub fn new(event: Happening, effect: Effect) -> Reaction {
        Reaction { event, zone: Zone::BATTLEFIELD, condition: None, once_each_turn: false, effect }
    }

    fn walk(&mut self, visitor: &mut Visitor) {
        self.event.walk(visitor);
        self.condition.walk(visitor);
        self.effect.walk(visitor);
    }
}

impl Static {
    pub fn new(affects: Ref, changes: Modifications) -> Static {
        Static { affects, zone: Zone::BATTLEFIELD, condition: None, changes: changes.into() }
    }

    fn walk(&mut self, visitor: &mut Visitor) {
        self.affects.walk(visitor);
        self.condition.walk(visitor);
        self.changes.walk(visitor);
    }
}

impl KeywordUse {
    fn walk(&mut self, visitor: &mut Visitor) {
        self.name.walk(visitor);
        self.kind_of.walk(visitor);
        self.abilities.walk(visitor);
    }
}

/// What may stand between a clause's head and its colon.
struct Options {
    zone: Zone,
    condition: Option<Condition>,
    as_sorcery: bool,
    once_each_turn: bool,
    once: bool,
    as_instant: bool,
    kind: Option<Name>,
}

impl Options {
    const NONE: Options = Options {
        zone: Zone::BATTLEFIELD,
        condition: None,
        as_sorcery: false,
        once_each_turn: false,
        once: false,
        as_instant: false,
        kind: None,
    };

    fn read(clause: &Clause, limits: &[&str], context: &Context) -> Read<Options> {
        let mut options = Options::NONE;
        for (index, (name, value)) in clause.options.iter().enumerate() {
            if clause.options[..index].iter().any(|(earlier, _)| earlier == name) {
                return Err(value.error(format!("`{name}` is given twice")));
            }
            match name.as_str() {
                "from" => options.zone = Zone::read(value, context)?,
                "if" => options.condition = Some(Condition::read(value, context)?),
                _ => {
                    for limit in value.items() {
                        if let Shape::Word(word, arguments) = &limit.shape
                            && let [kind] = &arguments[..]
                            && word == "as"
                            && clause.lead.is_none()
                        {
                            options.kind = Some(Name::read(&kind.value, context)?);
                            continue;
                        }
                        match limit.as_word().filter(|word| limits.contains(word)) {
                            Some("as_sorcery") => options.as_sorcery = true,
                            Some("as_instant") => options.as_instant = true,
                            Some("once") => options.once = true,
                            Some(_) => options.once_each_turn = true,
                            None => {
                                let hint = did_you_mean(&limit.to_string(), limits);
                                return Err(limit.error(format!("`only {limit}` doesn't apply here{hint}")));
                            }
                        }
                    }
                }
            }
        }
        Ok(options)
    }

    fn clause(self, lead: Option<&str>, head: Option<Term>, body: Term) -> Term {
        let limits = [
            (self.as_sorcery, "as_sorcery"),
            (self.as_instant, "as_instant"),
            (self.once_each_turn, "once_each_turn"),
            (self.once, "once"),
        ];
        let limits = limits.iter().filter(|(on, _)| *on).map(|(_, word)| Term::word(*word));
        let limits: Vec<Term> =
            limits.chain(self.kind.map(|kind| Term::call("as", [kind.write()]))).collect();
        let options = [
            (self.zone != Zone::BATTLEFIELD).then(|| ("from", self.zone.write())),
            self.condition.map(|condition| ("if", condition.write())),
            (!limits.is_empty()).then(|| ("only", Term::join(Operator::And, limits))),
        ];
        let options = options.into_iter().flatten().map(|(name, value)| (name.to_owned(), value)).collect();
        Shape::Clause(Box::new(Clause { lead: lead.map(str::to_owned), head, options, body })).into()
    }
}

fn read_clause(term: &Term, clause: &Clause, context: &Context) -> Read<Ability> {
    let lead = clause.lead.as_deref();
    if lead == Some("spell") {
        return match (&clause.head, clause.options.is_empty()) {
            (None, true) => Effect::read(&clause.body, context).map(Ability::Spell),
            _ => Err(term.error("nothing goes between `spell` and its colon")),
        };
    }
    let head = clause.head.as_ref().ok_or_else(|| term.error("something is missing before the colon"))?;
    let limits: &[&str] = match lead {
        None => &["as_sorcery", "as_instant", "once_each_turn", "once"],
        Some("when") => &["once_each_turn"],
        _ => &[],
    };
    let Options { zone, condition, as_sorcery, once_each_turn, once, as_instant, kind } =
        Options::read(clause, limits, context)?;
    Ok(match lead {
        None => {
            let cost = Cost::read(head, context).map_err(|mut error| {
                // A misspelt `when` or `static` makes the line look like an activated ability.
                let first = head.items()[0].to_string();
                if let Some(meant) = crate::closest(&first, Clause::LEADS) {
                    error.message = format!("unknown word `{first}`; did you mean `{meant}`?");
                }
                error
            })?;
            let effect = Effect::read(&clause.body, context)?;
            Ability::Activated(Activated {
                cost,
                zone,
                condition,
                as_sorcery,
                once_each_turn,
                once,
                as_instant,
                kind,
                effect,
            })
        }
        Some("static") => {
            let (affects, changes) = (Ref::read(head, context)?, Node::read(&clause.body, context)?);
            Ability::Static(Static { affects, zone, condition, changes })
        }
        Some(lead) => {
            let (event, effect) = (Happening::read(head, context)?, Effect::read(&clause.body, context)?);
            let reaction = Reaction { event, zone, condition, once_each_turn, effect };
            if lead == "when" { Ability::Triggered(reaction) } else { Ability::Replacement(reaction) }
        }
    })
}

impl Special for Ability {
    fn read_first(term: &Term, context: &Context) -> Option<Read<Self>> {
        Some(context.expand_in_place_of_word(term)?.map(Ability::Keyword))
    }

    fn read_special(term: &Term, context: &Context) -> Option<Read<Self>> {
        if let Shape::Clause(clause) = &term.shape {
            return Some(read_clause(term, clause, context));
        }
        let builtin =
            term.as_word().and_then(Keywords::from_word).map(|keyword| Ok(Ability::Builtin(keyword)));
        builtin.or_else(|| Some(context.expand(term)?.map(Ability::Keyword)))
    }

    fn write_special(&self) -> Option<Term> {
        let reaction = |lead, Reaction { event, zone, condition, once_each_turn, effect }: Reaction| {
            Options { zone, condition, once_each_turn, ..Options::NONE }.clause(
                lead,
                Some(event.write()),
                effect.write(),
            )
        };
        Some(match self.clone() {
            Ability::Builtin(keyword) => keyword.write(),
            Ability::Keyword(usage) => Term::call(usage.name.as_str(), usage.arguments),
            Ability::Spell(effect) => Options::NONE.clause(Some("spell"), None, effect.write()),
            Ability::Activated(Activated {
                cost,
                zone,
                condition,
                as_sorcery,
                once_each_turn,
                once,
                as_instant,
                kind,
                effect,
            }) => {
                let options = Options { zone, condition, as_sorcery, once_each_turn, once, as_instant, kind };
                options.clause(None, Some(cost.write_as_head()), effect.write())
            }
            Ability::Triggered(ability) => reaction(Some("when"), ability),
            Ability::Replacement(ability) => reaction(Some("replace"), ability),
            Ability::Static(Static { affects, zone, condition, changes }) => {
                let options = Options { zone, condition, ..Options::NONE };
                options.clause(Some("static"), Some(affects.write()), changes.value.write_as_body())
            }
            _ => return None,
        })
    }

    fn special_words(context: &Context) -> Vec<String> {
        Keywords::all().words().chain(context.keywords().keyword_names()).collect()
    }
}
