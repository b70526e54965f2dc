//! Reading scripts for mistakes in code that has not run: this follows scopes, and `calls` judges names.

use full_moon::ast::{self, Expression, Field, FunctionArgs, Parameter, Prefix, Stmt, Suffix, Var};
use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;
use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{Holds, Judge};
use super::skim::{Skim, arguments, declared_name, function_in, member};
use crate::fault::Fault;
use crate::kit::syntax::{with_syntax, word};
use crate::rules::Draft;

const ADVICE: &str = "Lua keeps no state, so store this in a field of `game` or of an entity";

struct Local<'a> {
    name: String,
    holds: Option<Holds<'a>>,
    /// It is made while the pack loads, and so outlives every rule.
    lasts: bool,
}

struct Lint<'a> {
    judge: Judge<'a>,
    run_at_load: &'a FxHashSet<&'a str>,
    scopes: Vec<Vec<Local<'a>>>,
    /// For each function around the code, whether it runs in play.
    in_play: Vec<bool>,
    /// By where their bodies start: the functions that run in play, and what their parameters hold.
    rules: FxHashSet<usize>,
    parameters: FxHashMap<usize, Vec<Option<Holds<'a>>>>,
}

fn start(body: &ast::FunctionBody) -> usize {
    body.parameters_parentheses().start_position().map_or(0, |position| position.bytes())
}

/// The faults in the scripts of some packs, and in those of the scenarios. One that cannot be read gets a note.
pub(super) fn lint(draft: &Draft, packs: &[&str], notes: &mut Vec<Fault>) -> Vec<Fault> {
    let mut skim = Skim::default();
    for file in draft.host.files.iter() {
        if with_syntax(&draft.host.lua, &file.source, |ast| skim.visit_ast(ast)).is_err() {
            skim.take_every_word(file.source.text());
        }
    }
    let (run_at_load, mut faults) = (skim.run_at_load(), Vec::new());
    let words = Judge::vocabulary(draft, skim.members());
    let is_subject = |file: &&crate::lua::File| file.module.is_none() || packs.contains(&file.pack.as_str());
    for file in draft.host.files.iter().skip(1).filter(is_subject) {
        let judge =
            Judge { draft, source: &file.source, words: &words, faults: Vec::new(), blamed: FxHashSet::default() };
        let (scopes, in_play, rules, parameters) = Default::default();
        let mut lint = Lint { judge, run_at_load: &run_at_load, scopes, in_play, rules, parameters };
        notes.extend(with_syntax(&draft.host.lua, &file.source, |ast| lint.visit_ast(ast)).err());
        faults.extend(lint.judge.faults);
    }
    faults
}

impl<'a> Lint<'a> {
    fn is_in_play(&self) -> bool {
        self.in_play.last() == Some(&true)
    }

    fn declare(&mut self, name: &str, holds: Option<Holds<'a>>) {
        let local = Local { name: name.into(), holds, lasts: !self.is_in_play() };
        self.scopes.last_mut().into_iter().zip([local]).for_each(|(scope, local)| scope.push(local));
    }

    fn local(&self, name: &TokenReference) -> Option<&Local<'a>> {
        self.scopes.iter().flatten().rfind(|local| local.name == word(name))
    }

    fn named_function(&mut self, name: &str, body: &ast::FunctionBody) {
        self.rules.extend((!self.run_at_load.contains(name)).then(|| start(body)));
    }

    fn chain(&mut self, prefix: &Prefix, suffixes: &[&Suffix]) {
        let judged = match prefix {
            Prefix::Name(name) => match self.local(name) {
                Some(local) => self.judge.local(local.holds, suffixes),
                None => {
                    for (body, holds) in self.judge.parameters(word(name), suffixes) {
                        self.parameters.entry(start(body)).or_insert(holds);
                    }
                    self.judge.global(name, suffixes)
                }
            },
            _ => 0,
        };
        suffixes.iter().skip(judged).for_each(|suffix| self.judge.member(suffix));
    }

    fn write(&mut self, name: &TokenReference, is_whole: bool) {
        let fault = match self.local(name) {
            Some(local) if local.lasts && self.is_in_play() => {
                format!("a rule changes `{}`, which was made while the pack loaded; {ADVICE}", local.name)
            }
            None if is_whole => {
                format!("cannot set the global `{}`; use a `local`, or a field of an entity", word(name))
            }
            _ => return,
        };
        self.judge.fault(name, fault);
    }
}

impl Visitor for Lint<'_> {
    fn visit_block(&mut self, _: &ast::Block) {
        self.scopes.push(Vec::new());
    }

    fn visit_block_end(&mut self, _: &ast::Block) {
        self.scopes.pop();
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        let names: Vec<&TokenReference> = match statement {
            Stmt::NumericFor(lap) => vec![lap.index_variable()],
            Stmt::GenericFor(lap) => lap.names().iter().collect(),
            // The condition after `until` sees the locals of the block.
            Stmt::Repeat(lap) => {
                let locals = lap
                    .block()
                    .stmts()
                    .filter_map(|own| if let Stmt::LocalAssignment(own) = own { Some(own) } else { None });
                locals.flat_map(|local| local.names()).collect()
            }
            _ => return,
        };
        self.scopes.push(Vec::new());
        names.into_iter().for_each(|name| self.declare(word(name), None));
    }

    fn visit_stmt_end(&mut self, statement: &Stmt) {
        match statement {
            Stmt::NumericFor(_) | Stmt::GenericFor(_) | Stmt::Repeat(_) => drop(self.scopes.pop()),
            Stmt::LocalAssignment(local) => local.names().iter().for_each(|name| self.declare(word(name), None)),
            _ => {}
        }
    }

    fn visit_local_function(&mut self, function: &ast::LocalFunction) {
        self.declare(word(function.name()), None);
        self.named_function(word(function.name()), function.body());
    }

    fn visit_function_declaration(&mut self, function: &ast::FunctionDeclaration) {
        let name = function.name();
        name.names()
            .iter()
            .take(1)
            .for_each(|first| self.write(first, name.names().len() == 1 && name.method_name().is_none()));
        self.named_function(declared_name(name), function.body());
        self.scopes.push(Vec::new());
        name.method_name().into_iter().for_each(|_| self.declare("self", None));
        self.scopes.last_mut().into_iter().flatten().for_each(|local| local.lasts = false);
    }

    fn visit_function_declaration_end(&mut self, _: &ast::FunctionDeclaration) {
        self.scopes.pop();
    }

    fn visit_field(&mut self, field: &Field) {
        self.rules.extend(function_in(field).map(start));
    }

    fn visit_function_body(&mut self, body: &ast::FunctionBody) {
        self.in_play.push(self.is_in_play() || self.rules.contains(&start(body)));
        self.scopes.push(Vec::new());
        let holds = self.parameters.remove(&start(body)).unwrap_or_default();
        for (at, parameter) in body.parameters().iter().enumerate() {
            if let Parameter::Name(name) = parameter {
                self.declare(word(name), holds.get(at).copied().flatten());
            }
        }
    }

    fn visit_function_body_end(&mut self, _: &ast::FunctionBody) {
        self.in_play.pop();
        self.scopes.pop();
    }

    fn visit_assignment(&mut self, assignment: &ast::Assignment) {
        for var in assignment.variables() {
            match var {
                Var::Name(name) => self.write(name, true),
                Var::Expression(var) => match var.prefix() {
                    Prefix::Name(name) if var.suffixes().all(|suffix| arguments(suffix).is_none()) => {
                        self.write(name, false)
                    }
                    _ => {}
                },
                _ => {}
            }
        }
    }

    fn visit_var(&mut self, var: &Var) {
        match var {
            Var::Name(name) => self.chain(&Prefix::Name(name.clone()), &[]),
            Var::Expression(var) => self.chain(var.prefix(), &var.suffixes().collect::<Vec<_>>()),
            _ => {}
        }
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        let suffixes: Vec<&Suffix> = call.suffixes().collect();
        self.chain(call.prefix(), &suffixes);
        let (Prefix::Name(library), [function, args]) = (call.prefix(), &suffixes[..]) else { return };
        let changes = member(function).is_some_and(|name| ["insert", "remove", "sort"].contains(&word(name)));
        if let Some(FunctionArgs::Parentheses { arguments, .. }) =
            arguments(args).filter(|_| changes && word(library) == "table")
            && let Some(Expression::Var(Var::Name(name))) = arguments.iter().next()
        {
            self.write(name, false);
        }
    }
}
