//! Uses of the keyword actions that scripts define (rule 701).

use crate::syntax::{
    Argument, Context, DefinitionKind, KeywordDefinition, Node, Read, Shape, Takes, Term, Visitor,
};
use crate::{Ability, Amount, Cost, CostPart, DefinedEffect, Effect, Filter, Linked, Name, Ref};

/// An action in an effect, with what it expanded to.
#[derive(Clone, Debug)]
pub struct ActionUse {
    pub name: Name,
    /// One for each parameter, and then one for each target that the action declares itself.
    pub arguments: Vec<Given>,
    /// Its English, with `{name}` for an argument.
    pub wordings: Vec<String>,
    pub body: Box<Effect>,
    /// In a cost: how many of the parts just before it are its own. It then has no body.
    pub paid_parts: usize,
}

#[derive(Clone, Debug)]
pub struct Given {
    pub parameter: String,
    /// What the body calls it.
    known_as: Name,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Amount(Amount),
    Objects(Ref),
    Subject(Ref),
    Subtype(Name),
    Filter(Filter),
    Cost(Cost),
    /// A target of the action's own: what is used for it, and how the action declares it.
    Target(Ref, Ref),
}

impl PartialEq for ActionUse {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.values().eq(other.values())
    }
}

impl Value {
    fn read(takes: Takes, term: &Term, context: &Context) -> Read<Value> {
        Ok(match takes {
            Takes::Below => return Err(term.error("only a keyword takes the abilities below it")),
            Takes::Amount => Value::Amount(Node::read(term, context)?),
            Takes::Object | Takes::Player => Value::Objects(Node::read(term, context)?),
            Takes::Subject => Value::Subject(Node::read(term, context)?),
            Takes::Filter => Value::Filter(Node::read(term, context)?),
            Takes::Cost => Value::Cost(Node::read(term, context)?),
            Takes::Subtype => match Filter::read(term, context)? {
                Filter::Subtype(name) => Value::Subtype(name),
                _ => return Err(term.error(format!("expected a subtype, not `{term}`"))),
            },
        })
    }

    pub fn write(&self) -> Term {
        match self {
            Value::Amount(amount) => amount.write(),
            Value::Objects(what) | Value::Subject(what) | Value::Target(what, _) => what.write(),
            Value::Subtype(name) => crate::token::write_subtype(name),
            Value::Filter(filter) => filter.write(),
            Value::Cost(cost) => cost.write(),
        }
    }
}

impl Given {
    /// The marks keep the name apart from those of the card, and of the actions around this one.
    fn new(parameter: &str, value: Value, context: &Context) -> Given {
        let known_as = Name::new(&format!("{parameter}{}", "_".repeat(context.depth() + 1)));
        Given { parameter: parameter.to_owned(), known_as, value }
    }

    /// What stands for it in the body. Anything that could change, or be chosen twice, is worked out first.
    fn stand_in(&self) -> Term {
        let name = self.known_as.clone();
        match &self.value {
            Value::Objects(_) | Value::Subject(_) | Value::Target(..) => Ref::The { name }.write(),
            Value::Amount(amount) if !is_constant(amount) => Amount::Value { name }.write(),
            Value::Amount(_) | Value::Subtype(_) | Value::Filter(_) | Value::Cost(_) => self.value.write(),
        }
    }
}

fn is_constant(amount: &Amount) -> bool {
    matches!(amount, Amount::Number(_) | Amount::X)
}

impl ActionUse {
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.arguments.iter().map(|given| &given.value)
    }

    /// What it does, in plain instructions. The names that they give mean nothing after them.
    pub fn meaning(&self) -> Effect {
        let (mut steps, mut subject) = (Vec::new(), None);
        for Given { known_as, value, .. } in &self.arguments {
            let name = known_as.clone();
            match value.clone() {
                Value::Objects(what) | Value::Target(what, _) => steps.push(Effect::Let { name, what }),
                Value::Amount(amount) if !is_constant(&amount) => {
                    steps.push(Effect::LetAmount { name, amount })
                }
                Value::Subject(what) => subject = Some((name, what)),
                Value::Amount(_) | Value::Subtype(_) | Value::Filter(_) | Value::Cost(_) => {}
            }
        }
        let announce = |who| Effect::Defined(DefinedEffect::Announce { action: self.name.clone(), who });
        let Some((name, what)) = subject else {
            return Effect::sequence(steps.into_iter().chain([(*self.body).clone(), announce(Ref::You)]));
        };
        let each = Effect::sequence([
            Effect::Let { name, what: Ref::Item },
            Effect::By { who: Ref::ControllerOf { of: Box::new(Ref::Item) }, effect: self.body.clone() },
            announce(Ref::Item),
        ]);
        // A subject that is a target is declared before the action's own.
        let all = Name::new(&format!("each {}", self.name));
        let first = Effect::Let { name: all.clone(), what };
        let last = Effect::ForEach { what: Ref::The { name: all }, effect: Box::new(each) };
        let place = self.values().take_while(|value| !matches!(value, Value::Subject(_)));
        let is_bound = |value: &&Value| match value {
            Value::Amount(amount) => !is_constant(amount),
            _ => matches!(value, Value::Objects(_)),
        };
        steps.insert(place.filter(is_bound).count(), first);
        Effect::sequence(steps.into_iter().chain([last]))
    }

    /// Expands `term` if it names an action.
    pub fn read(term: &Term, context: &Context) -> Option<Read<ActionUse>> {
        let definition = context.named_by(DefinitionKind::Action, term)?;
        if definition.body.is_empty() {
            return Some(Err(term.error(format!("`{}` is only a cost, as in `if_paid`", definition.name))));
        }
        Some(arguments(definition, term, context).and_then(|(mut arguments, mut rest)| {
            let stand_ins: Vec<Term> = arguments.iter().map(Given::stand_in).collect();
            let body = context.inside(definition, term, || {
                let step =
                    |line| Effect::read(&context.filled(line, definition, &stand_ins, term.at)?, context);
                definition.body.iter().map(step).collect::<Read<Vec<_>>>()
            });
            let mut body = Box::new(Effect::sequence(body?));
            for mut target in take_targets(&mut body, &arguments, term, context)? {
                let is_for_it = |given: &&Argument| given.name.as_ref() == Some(&target.parameter);
                if let (Some(place), Value::Target(used, _)) =
                    (rest.iter().position(is_for_it), &mut target.value)
                {
                    *used = Ref::read(&rest.remove(place).value, context)?;
                }
                arguments.push(target);
            }
            if !rest.is_empty() {
                return Err(misuse(definition, term));
            }
            Ok(ActionUse {
                name: Name::new(&definition.name),
                arguments,
                wordings: definition.wordings(),
                body,
                paid_parts: 0,
            })
        }))
    }

    /// Expands `term` if it names an action that `costs` something: those parts, and then one that announces it.
    pub fn read_as_cost(term: &Term, context: &Context) -> Option<Read<Vec<CostPart>>> {
        let definition = context.named_by(DefinitionKind::Action, term)?;
        let line = definition.setting("costs")?;
        Some(arguments(definition, term, context).and_then(|(arguments, rest)| {
            if !rest.is_empty() {
                return Err(misuse(definition, term));
            }
            let written: Vec<Term> = arguments.iter().map(|given| given.value.write()).collect();
            let read = || Cost::read(&context.filled(line, definition, &written, term.at)?, context);
            let Cost(mut parts) = context.inside(definition, term, read)?;
            let (name, wordings) = (Name::new(&definition.name), definition.wordings());
            let usage =
                ActionUse { name, arguments, wordings, body: Effect::none(), paid_parts: parts.len() };
            parts.push(CostPart::Doing { effect: Effect::Action(usage).into() });
            Ok(parts)
        }))
    }

    pub fn write(&self) -> Term {
        let argument = |Given { parameter, value, .. }: &Given| match value {
            Value::Target(used, declared) if used == declared => None,
            Value::Target(..) => Some(Argument { name: Some(parameter.clone()), value: value.write() }),
            _ => Some(Argument { name: None, value: value.write() }),
        };
        Shape::Word(self.name.to_string(), self.arguments.iter().filter_map(argument).collect()).into()
    }

    pub(crate) fn walk(&mut self, visitor: &mut Visitor) {
        self.name.walk(visitor);
        for given in &mut self.arguments {
            match &mut given.value {
                Value::Amount(amount) => amount.walk(visitor),
                Value::Objects(what) | Value::Subject(what) | Value::Target(what, _) => what.walk(visitor),
                Value::Subtype(name) => name.walk(visitor),
                Value::Filter(filter) => filter.walk(visitor),
                Value::Cost(cost) => cost.walk(visitor),
            }
        }
        self.body.walk(visitor);
    }
}

fn misuse(definition: &KeywordDefinition, term: &Term) -> crate::syntax::ReadError {
    term.error(format!("this action is written `{}`", definition.form()))
}

/// The value of each parameter, and the arguments that are left. An amount that is left out is 1.
fn arguments<'t>(
    definition: &KeywordDefinition,
    term: &'t Term,
    context: &Context,
) -> Read<(Vec<Given>, Vec<&'t Argument>)> {
    let mut rest: Vec<&Argument> =
        if let Shape::Word(_, arguments) = &term.shape { arguments.iter().collect() } else { Vec::new() };
    let mut values = Vec::new();
    for parameter in &definition.parameters {
        let named = rest.iter().position(|given| given.name.as_ref() == Some(&parameter.name));
        let value = match named.or_else(|| rest.iter().position(|given| given.name.is_none())) {
            Some(place) => Value::read(parameter.takes(), &rest.remove(place).value, context)?,
            None if parameter.takes() == Takes::Amount => Value::Amount(Amount::Number(1)),
            None => return Err(misuse(definition, term)),
        };
        values.push(Given::new(&parameter.name, value, context));
    }
    Ok((values, rest))
}

/// Makes arguments of the targets that the body declares, so that its `target1` is its own first target
/// whatever the card declares before it.
fn take_targets(body: &mut Effect, arguments: &[Given], term: &Term, context: &Context) -> Read<Vec<Given>> {
    let (mut targets, mut fault) = (Vec::<Given>::new(), None);
    body.walk(&mut |node| {
        if matches!(node.downcast_ref(), Some(Effect::Modal { .. })) {
            fault = Some("an action can't have `modes`, which are chosen before it is done");
        }
        if let Some(target @ Ref::Target { .. }) = node.downcast_mut() {
            let declared = with_amounts(target.clone(), arguments);
            if declared.any_node(|part: &Ref| matches!(part, Ref::The { .. } | Ref::Targeted(_))) {
                fault = Some("an action's target can't depend on another object; make it a parameter");
            }
            let name = format!("target{}", targets.len() + 1);
            let given = Given::new(&name, Value::Target(declared.clone(), declared), context);
            *target = Ref::The { name: given.known_as.clone() };
            targets.push(given);
        }
        !node.is::<Ability>() && !node.is::<Linked<Effect>>()
    });
    body.walk(&mut |node| {
        if let Some(reference) = node.downcast_mut::<Ref>()
            && let Ref::Targeted(index) = *reference
            && let Some(target) = targets.get(index as usize)
        {
            *reference = Ref::The { name: target.known_as.clone() };
        }
        !node.is::<Ability>()
    });
    fault.map_or(Ok(targets), |fault| Err(term.error(fault)))
}

/// A target is chosen before any amount is kept, so it must work its own out.
fn with_amounts(mut target: Ref, arguments: &[Given]) -> Ref {
    target.walk(&mut |node| {
        let Some(amount) = node.downcast_mut::<Amount>() else { return true };
        let is_it = |given: &&Given| *amount == Amount::Value { name: given.known_as.clone() };
        let Some(Value::Amount(given)) = arguments.iter().find(is_it).map(|given| &given.value) else {
            return true;
        };
        *amount = given.clone();
        false
    });
    target
}
