//! The parts of a script that decide nothing in a game: its words, its looks, its hints and its statistics.

use std::ops::Range;

use full_moon::ast::{self, Ast, Block, Expression, Field, Index, Prefix, Stmt, Suffix};
use full_moon::visitors::Visitor;

use super::bytes_of;
use crate::kit::syntax::word;

/// The kernel's functions and declarations whose arguments are no rules.
const CALLS: [&str; 10] = ["say", "tell", "text", "print", "error", "assert", "tally", "measure", "panel", "check"];
/// The kernel's keys whose values are no rules.
const KEYS: [&str; 23] = [
    "name",
    "text",
    "doc",
    "reason",
    "label",
    "prompt",
    "caption",
    "title",
    "none",
    "symbol",
    "icon",
    "ink",
    "disc",
    "tint",
    "facts",
    "describe",
    "status",
    "form",
    "quiet",
    "stand_in",
    "hint",
    "score",
    "look_ahead",
];

#[derive(Default)]
struct Finder(Vec<Range<usize>>);

pub fn of(ast: &Ast) -> Vec<Range<usize>> {
    let mut finder = Finder::default();
    finder.visit_ast(ast);
    finder.0
}

/// `say(...)`, `panel "x" { ... }` or `extend.panel "x" { ... }`.
fn is_wording(call: &ast::FunctionCall) -> bool {
    let Prefix::Name(first) = call.prefix() else { return false };
    match (word(first), call.suffixes().next()) {
        ("extend" | "replace", Some(Suffix::Index(Index::Dot { name, .. }))) => CALLS.contains(&word(name)),
        (name, Some(Suffix::Call(ast::Call::AnonymousCall(_)))) => CALLS.contains(&name),
        _ => false,
    }
}

/// Whether a statement does nothing but speak.
fn only_speaks(statement: &Stmt) -> bool {
    let all_speak = |block: &Block| block.last_stmt().is_none() && block.stmts().all(only_speaks);
    match statement {
        Stmt::FunctionCall(call) => is_wording(call),
        Stmt::If(branches) => {
            let others = branches.else_if().into_iter().flatten().map(ast::ElseIf::block).chain(branches.else_block());
            // A condition that calls something may do more than choose the words.
            all_speak(branches.block()) && others.into_iter().all(all_speak) && !emits(branches.condition())
        }
        Stmt::GenericFor(each) => all_speak(each.block()),
        _ => false,
    }
}

fn emits(condition: &Expression) -> bool {
    full_moon::node::Node::tokens(condition).any(|token| matches!(word(token), "emit" | "roll" | "choose"))
}

impl Visitor for Finder {
    fn visit_stmt(&mut self, statement: &Stmt) {
        self.0.extend(only_speaks(statement).then(|| bytes_of(statement)));
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        self.0.extend(is_wording(call).then(|| bytes_of(call)));
    }

    fn visit_field(&mut self, field: &Field) {
        if matches!(field, Field::NameKey { key, .. } if KEYS.contains(&word(key))) {
            self.0.push(bytes_of(field));
        }
    }

    /// In `return ok, "a reason for {}", who`, all but the first value.
    fn visit_return(&mut self, given: &ast::Return) {
        if let Some(reason @ Expression::String(_)) = given.returns().iter().nth(1) {
            self.0.push(bytes_of(reason).start..bytes_of(given).end);
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        // `one and "it" or "them"` chooses between words only if one of them is a phrase.
        if let Expression::BinaryOperator { binop: ast::BinOp::Or(_), rhs, .. } = expression
            && matches!(&**rhs, Expression::String(text) if word(text).contains(' ') || word(text).is_empty())
        {
            self.0.push(bytes_of(expression));
        }
    }
}
