//! A first reading of all scripts: the words that they use, and the functions that run while packs load.

use full_moon::ast::{self, Call, Expression, Field, FunctionArgs, Index, Prefix, Suffix};
use full_moon::tokenizer::{Token, TokenReference, TokenType};
use full_moon::visitors::Visitor;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::kit::syntax::word;
use crate::lua::scanner::tokens;

#[derive(Default)]
pub(super) struct Skim {
    /// Keys of tables, strings and names of functions: all that might be a field of something.
    words: FxHashSet<String>,
    /// How often each member is given a value that does not come from itself, and how often it is named at all.
    assigned: FxHashMap<String, usize>,
    mentioned: FxHashMap<String, usize>,
    /// Each call, by the names of the function that makes it and of the one that it calls. A file's own code is "".
    calls: FxHashSet<(String, String)>,
    /// The functions around the code that is being read. One that is a value in a table has no name.
    inside: Vec<Option<String>>,
}

impl Skim {
    /// All that might be a member of something. One that is set in one place and read in another counts.
    pub fn members(&self) -> impl Iterator<Item = &String> {
        let is_read = |(name, count): &(&String, &usize)| self.mentioned.get(*name) > Some(count);
        self.words.iter().chain(self.assigned.iter().filter(is_read).map(|(name, _)| name))
    }

    /// For a script that cannot be parsed, any word of which might be a member.
    pub fn take_every_word(&mut self, text: &str) {
        self.words.extend(tokens(text.as_bytes()).map(|(_, token)| String::from_utf8_lossy(token).into_owned()));
    }

    /// The names of the functions that files call, directly or not, as they load.
    pub fn run_at_load(&self) -> FxHashSet<&str> {
        let mut names = FxHashSet::from_iter([""]);
        while let Some((_, new)) = self.calls.iter().find(|(by, of)| names.contains(&**by) && !names.contains(&**of)) {
            names.insert(new);
        }
        names
    }
}

pub(super) fn declared_name(name: &ast::FunctionName) -> &str {
    name.method_name().or(name.names().iter().last()).map_or("", word)
}

pub(super) fn function_in(field: &Field) -> Option<&ast::FunctionBody> {
    let value = match field {
        Field::NameKey { value, .. } | Field::ExpressionKey { value, .. } => &**value,
        Field::NoKey(value) => value,
        _ => return None,
    };
    if let Expression::Function(function) = value { Some(function.body()) } else { None }
}

pub(super) fn arguments(suffix: &Suffix) -> Option<&FunctionArgs> {
    match suffix {
        Suffix::Call(Call::AnonymousCall(args)) => Some(args),
        Suffix::Call(Call::MethodCall(call)) => Some(call.args()),
        _ => None,
    }
}

/// The name after a dot or a colon.
pub(super) fn member(suffix: &Suffix) -> Option<&TokenReference> {
    match suffix {
        Suffix::Index(Index::Dot { name, .. }) => Some(name),
        Suffix::Call(Call::MethodCall(call)) => Some(call.name()),
        _ => None,
    }
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}

impl Visitor for Skim {
    fn visit_single_line_comment(&mut self, token: &Token) {
        self.words.extend(token.to_string().strip_prefix("---@field ").map(|rest| first_word(rest).into()));
    }

    fn visit_string_literal(&mut self, token: &Token) {
        if let TokenType::StringLiteral { literal, .. } = token.token_type() {
            self.words.insert(literal.to_string());
        }
    }

    fn visit_field(&mut self, field: &Field) {
        if let Field::NameKey { key, .. } = field {
            self.words.insert(word(key).into());
        }
        self.inside.extend(function_in(field).map(|_| None));
    }

    fn visit_field_end(&mut self, field: &Field) {
        function_in(field).map(|_| self.inside.pop());
    }

    fn visit_function_declaration(&mut self, function: &ast::FunctionDeclaration) {
        self.words.insert(declared_name(function.name()).into());
        self.inside.push(Some(declared_name(function.name()).into()));
    }

    fn visit_function_declaration_end(&mut self, _: &ast::FunctionDeclaration) {
        self.inside.pop();
    }

    fn visit_local_function(&mut self, function: &ast::LocalFunction) {
        self.inside.push(Some(word(function.name()).into()));
    }

    fn visit_local_function_end(&mut self, _: &ast::LocalFunction) {
        self.inside.pop();
    }

    fn visit_assignment(&mut self, assignment: &ast::Assignment) {
        for var in assignment.variables() {
            let ast::Var::Expression(var) = var else { continue };
            let Some(name) = var.suffixes().last().and_then(member).map(word) else { continue };
            if self.inside.is_empty() {
                self.words.insert(name.into());
            } else if !assignment.expressions().to_string().split('.').skip(1).any(|rest| first_word(rest) == name) {
                *self.assigned.entry(name.into()).or_default() += 1;
            }
        }
    }

    fn visit_suffix(&mut self, suffix: &Suffix) {
        member(suffix).into_iter().for_each(|name| *self.mentioned.entry(word(name).into()).or_default() += 1);
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        let own = if let Prefix::Name(name) = call.prefix() { Some(name) } else { None };
        let called = call.suffixes().filter_map(member).last().or(own).map(word);
        if let Some(called) = called.filter(|_| self.inside.iter().all(Option::is_some)) {
            self.calls.insert((self.inside.last().cloned().flatten().unwrap_or_default(), called.into()));
        }
    }
}
