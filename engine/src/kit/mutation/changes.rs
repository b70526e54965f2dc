//! The changes that can be made to a script: to a boundary, a condition, a number, a statement or a matcher.

use std::ops::Range;

use full_moon::ast::{self, Ast, Call, Expression, Field, FunctionArgs, LastStmt, Prefix, Stmt, Suffix, UnOp};
use full_moon::visitors::Visitor;

use super::bytes_of;
use crate::kit::syntax::word;

/// Each operator or constant, and what it becomes.
const SWAPS: [(&str, &str); 12] = [
    ("<", "<="),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    ("==", "~="),
    ("~=", "=="),
    ("and", "or"),
    ("or", "and"),
    ("+", "-"),
    ("-", "+"),
    ("true", "false"),
    ("false", "true"),
];
const HOOKS: [&str; 5] = ["before", "instead", "after", "forbid", "modify"];
/// The keys of a hook that do not narrow where it applies.
const NOT_MATCHERS: [&str; 14] = [
    "name", "doc", "reason", "quiet", "stand_in", "priority", "may", "hint", "run", "set", "add", "multiply", "min",
    "max",
];
const LONGEST_QUOTE: usize = 60;

#[derive(Clone, Debug)]
pub struct Change {
    pub bytes: Range<usize>,
    /// What takes their place.
    pub text: String,
    pub words: String,
    /// Where the statement around it starts.
    pub statement: usize,
    /// The id of the outermost declaration around it.
    pub subject: Option<String>,
}

struct Finder<'a> {
    text: &'a str,
    found: Vec<Change>,
    /// Where each statement starts that is being read, the innermost last.
    statements: Vec<usize>,
    /// How many functions are being read.
    depth: usize,
    subject: Option<String>,
}

pub fn of(ast: &Ast, text: &str) -> Vec<Change> {
    let mut finder = Finder { text, found: Vec::new(), statements: Vec::new(), depth: 0, subject: None };
    finder.visit_ast(ast);
    finder.found
}

fn arguments(call: &ast::FunctionCall) -> impl Iterator<Item = &FunctionArgs> {
    call.suffixes().filter_map(|suffix| match suffix {
        Suffix::Call(Call::AnonymousCall(arguments)) => Some(&**arguments),
        _ => None,
    })
}

impl Finder<'_> {
    /// The start of some code, on one line.
    fn quote(&self, bytes: Range<usize>) -> String {
        let whole = self.text[bytes].split_whitespace().collect::<Vec<_>>().join(" ");
        let start: String = whole.chars().take(LONGEST_QUOTE).collect();
        format!("`{start}{}`", if start == whole { "" } else { "…" })
    }

    fn add(&mut self, bytes: Range<usize>, text: &str, words: String) {
        let statement = self.statements.last().copied().unwrap_or(0);
        self.found.push(Change { bytes, text: text.into(), words, statement, subject: self.subject.clone() });
    }

    fn replace(&mut self, bytes: Range<usize>, new: &str, within: Range<usize>) {
        let place = if within == bytes { String::new() } else { format!(" in {}", self.quote(within)) };
        self.add(bytes.clone(), new, format!("{} becomes `{new}`{place}", self.quote(bytes)));
    }

    fn swap(&mut self, bytes: Range<usize>, within: Range<usize>) {
        if let Some((_, new)) = SWAPS.iter().find(|(old, _)| *old == &self.text[bytes.clone()]) {
            self.replace(bytes, new, within);
        }
    }

    fn drop(&mut self, bytes: Range<usize>, left: &str) {
        self.add(bytes.clone(), left, format!("{} is dropped", self.quote(bytes)));
    }

    /// The line of a constant, which says more than the constant does; or of a long line, the part that ends with it.
    fn line_around(&self, bytes: &Range<usize>) -> Range<usize> {
        let start = self.text[..bytes.start].rfind('\n').map_or(0, |end| end + 1);
        let end = self.text[start..].find('\n').map_or(self.text.len(), |length| start + length);
        if self.text[start..end].trim().len() <= LONGEST_QUOTE {
            return start..end;
        }
        self.text[start..bytes.start].rfind([',', '{']).map_or(start, |at| start + at + 1)..bytes.end
    }

    /// A condition with no operator of its own to change is turned round.
    fn negate(&mut self, condition: &Expression) {
        if matches!(condition, Expression::Var(_) | Expression::FunctionCall(_)) {
            let bytes = bytes_of(condition);
            self.add(bytes.start..bytes.start, "not", format!("{} is negated", self.quote(bytes)));
        }
    }

    fn drop_matchers(&mut self, hook: &ast::TableConstructor) {
        for pair in hook.fields().pairs() {
            if matches!(pair.value(), Field::NameKey { key, .. } if !NOT_MATCHERS.contains(&word(key))) {
                let bytes = bytes_of(pair.value());
                let end = pair.punctuation().map_or(bytes.end, |comma| bytes_of(comma).end);
                self.add(bytes.start..end, "", format!("{} is dropped", self.quote(bytes)));
            }
        }
    }
}

impl Visitor for Finder<'_> {
    fn visit_function_body(&mut self, _: &ast::FunctionBody) {
        self.depth += 1;
    }

    fn visit_function_body_end(&mut self, _: &ast::FunctionBody) {
        self.depth -= 1;
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        if self.statements.is_empty() {
            let Stmt::FunctionCall(call) = statement else {
                self.subject = None;
                return self.statements.push(bytes_of(statement).start);
            };
            self.subject = arguments(call).find_map(|arguments| match arguments {
                FunctionArgs::String(id) => Some(word(id).to_string()),
                _ => None,
            });
        }
        let bytes = bytes_of(statement);
        self.statements.push(bytes.start);
        if self.depth > 0 && matches!(statement, Stmt::FunctionCall(_) | Stmt::Assignment(_)) {
            self.drop(bytes, ";");
        }
    }

    fn visit_stmt_end(&mut self, _: &Stmt) {
        self.statements.pop();
    }

    fn visit_last_stmt(&mut self, statement: &LastStmt) {
        let bytes = bytes_of(statement);
        self.statements.push(bytes.start);
        if matches!(statement, LastStmt::Return(given) if given.returns().is_empty()) {
            self.drop(bytes, "");
        }
    }

    fn visit_last_stmt_end(&mut self, _: &LastStmt) {
        self.statements.pop();
    }

    fn visit_if(&mut self, branch: &ast::If) {
        self.negate(branch.condition());
    }

    fn visit_else_if(&mut self, branch: &ast::ElseIf) {
        self.negate(branch.condition());
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        if matches!(call.prefix(), Prefix::Name(name) if HOOKS.contains(&word(name)))
            && let Some(FunctionArgs::TableConstructor(hook)) = arguments(call).last()
        {
            self.drop_matchers(hook);
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        match expression {
            Expression::BinaryOperator { binop, .. } => self.swap(bytes_of(binop.token()), bytes_of(expression)),
            Expression::UnaryOperator { unop: UnOp::Not(not), .. } => {
                self.add(bytes_of(not), "", format!("`not` is dropped from {}", self.quote(bytes_of(expression))));
            }
            Expression::Symbol(token) => self.swap(bytes_of(token), self.line_around(&bytes_of(token))),
            Expression::Number(token) => {
                let bytes = bytes_of(token);
                if let Ok(number) = self.text[bytes.clone()].parse::<f64>() {
                    self.replace(bytes.clone(), &(number + 1.0).to_string(), self.line_around(&bytes));
                }
            }
            _ => {}
        }
    }
}
