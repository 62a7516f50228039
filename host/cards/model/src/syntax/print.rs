//! Terms as script text, with only the brackets that reading it back needs.

use super::{Clause, Operator, Shape, Term};
use std::fmt::{Display, Formatter, Result};

const SIGNED: u8 = 9;
const PAIR: u8 = 8;
const ATOM: u8 = 10;

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.shape {
            Shape::Clause(clause) => clause.fmt(f),
            _ => print(self, 0, f),
        }
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.lead.as_deref().unwrap_or(""))?;
        if let Some(head) = &self.head {
            f.write_str(if self.lead.is_some() { " " } else { "" })?;
            print(head, 0, f)?;
        }
        for (name, value) in &self.options {
            write!(f, " {name} ")?;
            print(value, 1, f)?;
        }
        f.write_str(": ")?;
        print(&self.body, 0, f)
    }
}

/// Prints `term`, in brackets if it binds less tightly than `needed`.
fn print(term: &Term, needed: u8, f: &mut Formatter<'_>) -> Result {
    let binds = match &term.shape {
        Shape::Infix(operator, _) => operator.precedence(),
        Shape::Pair(..) => PAIR,
        Shape::Signed(..) => SIGNED,
        _ => ATOM,
    };
    if binds < needed {
        f.write_str("(")?;
        print(term, 0, f)?;
        return f.write_str(")");
    }
    match &term.shape {
        Shape::Word(word, arguments) => {
            f.write_str(word)?;
            for (index, argument) in arguments.iter().enumerate() {
                f.write_str(if index == 0 { "(" } else { ", " })?;
                if let Some(name) = &argument.name {
                    write!(f, "{name}: ")?;
                }
                print(&argument.value, 1, f)?;
            }
            f.write_str(if arguments.is_empty() { "" } else { ")" })
        }
        Shape::Number(number) => write!(f, "{number}"),
        Shape::Text(text) => write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
        Shape::Symbols(symbols) => f.write_str(symbols),
        Shape::Signed(sign, inner) => {
            f.write_str(if *sign == super::Sign::Plus { "+" } else { "-" })?;
            print(inner, ATOM, f)
        }
        Shape::Pair(first, second) => {
            print(first, SIGNED, f)?;
            f.write_str("/")?;
            print(second, SIGNED, f)
        }
        Shape::Infix(operator, operands) => print_infix(*operator, operands, f),
        Shape::Clause(clause) => write!(f, "[{clause}]"),
    }
}

fn print_infix(operator: Operator, operands: &[Term], f: &mut Formatter<'_>) -> Result {
    let groups_left = matches!(operator, Operator::Plus | Operator::Minus | Operator::Times);
    for (index, operand) in operands.iter().enumerate() {
        match operator {
            _ if index == 0 => {}
            Operator::Comma | Operator::Then | Operator::Beside => write!(f, "{} ", operator.text())?,
            _ => write!(f, " {} ", operator.text())?,
        }
        print(operand, operator.precedence() + u8::from(index > 0 || !groups_left), f)?;
    }
    Ok(())
}
