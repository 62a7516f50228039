//! The script forms of numbers, flags, containers and the ABI's named values.

use super::{Context, Node, Operator, Read, Shape, Sign, Term, Visitor};
use crate::{Colors, EventKind, Keywords, Rules, Step, Types, Zone, did_you_mean};

impl Node for bool {
    const IS_FLAG: bool = true;

    fn read(term: &Term, _: &Context) -> Read<Self> {
        term.as_word()
            .and_then(|word| word.parse().ok())
            .ok_or_else(|| term.error("expected `true` or `false`"))
    }

    fn write(&self) -> Term {
        Term::word(self.to_string())
    }
}

impl Node for i32 {
    fn read(term: &Term, _: &Context) -> Read<Self> {
        match &term.shape {
            Shape::Number(number) => Some(*number),
            Shape::Signed(sign, inner) => match inner.shape {
                Shape::Number(number) => Some(if *sign == Sign::Minus { -number } else { number }),
                _ => None,
            },
            _ => None,
        }
        .ok_or_else(|| term.error(format!("expected a number, not `{term}`")))
    }

    fn write(&self) -> Term {
        let size = Shape::Number(self.saturating_abs()).into();
        if *self < 0 { Term::signed(Sign::Minus, size) } else { size }
    }
}

impl Node for String {
    fn read(term: &Term, _: &Context) -> Read<Self> {
        match &term.shape {
            Shape::Text(text) => Ok(text.clone()),
            _ => Err(term.error(format!("expected text in double quotes, not `{term}`"))),
        }
    }

    fn write(&self) -> Term {
        Shape::Text(self.clone()).into()
    }
}

impl<T: Node> Node for Box<T> {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        T::read(term, context).map(Box::new)
    }

    fn write(&self) -> Term {
        T::write(self)
    }

    fn walk(&mut self, visitor: &mut Visitor) {
        T::walk(self, visitor);
    }
}

impl<T: Node> Node for Option<T> {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        T::read(term, context).map(Some)
    }

    fn write(&self) -> Term {
        self.as_ref().map_or_else(|| Term::word("none"), T::write)
    }

    fn walk(&mut self, visitor: &mut Visitor) {
        if let Some(inner) = self {
            inner.walk(visitor);
        }
    }
}

impl<T: Node> Node for Vec<T> {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        term.items().into_iter().map(|item| T::read(item, context)).collect()
    }

    fn write(&self) -> Term {
        Term::join(Operator::And, self.iter().map(T::write))
    }

    fn walk(&mut self, visitor: &mut Visitor) {
        self.iter_mut().for_each(|item| item.walk(visitor));
    }
}

macro_rules! named_ids {
    ($($id:ident $label:literal),*) => {$(
        impl Node for $id {
            fn read(term: &Term, _: &Context) -> Read<Self> {
                term.as_word().and_then($id::from_name).ok_or_else(|| {
                    let hint = did_you_mean(&term.to_string(), $id::NAMED.iter().map(|(_, name)| name));
                    term.error(format!("unknown {} `{term}`{hint}", $label))
                })
            }

            fn write(&self) -> Term {
                Term::word(self.name())
            }
        }
    )*};
}

named_ids!(Zone "zone", Step "step", EventKind "kind of event");

macro_rules! named_sets {
    ($($set:ident $label:literal $empty:literal),*) => {$(
        impl Node for $set {
            fn read(term: &Term, _: &Context) -> Read<Self> {
                if term.as_word() == Some($empty) {
                    return Ok($set::empty());
                }
                let flags = term.items().into_iter().map(|item| {
                    item.as_word().and_then($set::from_word).ok_or_else(|| {
                        let hint = did_you_mean(&item.to_string(), $set::all().words());
                        item.error(format!("unknown {} `{item}`{hint}", $label))
                    })
                });
                flags.collect()
            }

            fn write(&self) -> Term {
                if self.is_empty() { Term::word($empty) } else { Term::join(Operator::Beside, self.words().map(Term::word)) }
            }
        }
    )*};
}

named_sets!(Colors "colour" "colorless", Types "type" "none", Keywords "keyword" "none", Rules "rule" "none");
