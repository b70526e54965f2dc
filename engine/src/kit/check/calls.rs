//! Judging the names in a script against what the packs declare.

use full_moon::ast::{Expression, Field, FunctionArgs, FunctionBody, Suffix, TableConstructor};
use full_moon::tokenizer::TokenReference;
use mlua::{ObjectLike, Table, Value};
use rustc_hash::FxHashSet;

use super::skim::{arguments, function_in, member};
use crate::fault::{Complaint, Fault, Origin, Source, nearest, suggest, suggest_or_list};
use crate::kit::syntax::word;
use crate::lua::Raw;
use crate::lua::convert::entries;
use crate::model::Name;
use crate::rules::{Def, Draft, Event, PROPERTIES, Type};

/// Functions and methods that take a declared name: what sort of name, and as which argument.
const NAMED: [(&str, usize, &[&str]); 9] = [
    ("sort", 0, &["all", "definitions", ":is", ":has", ":contents", ":all"]),
    ("sort", 1, &["visible", "occupants", "edges"]),
    ("definition", 0, &["create", "definition", "apply", "fits", "lay_tile", "tile_exits"]),
    ("die", 0, &["roll", "faces"]),
    ("phase", 0, &["during", "end_phase", "abort_phase", "switch_phase", "queue", "set_queue"]),
    ("step", 0, &["later"]),
    ("measure", 0, &["tally"]),
    ("event", 0, &["current"]),
    ("entity", 0, &["find"]),
];
/// Members of what Lua and the kernel hand out.
const BUILT_IN: &str = "n north east south west byte find format gmatch gsub len lower match rep reverse sub upper";

/// What a parameter is known to hold.
#[derive(Clone, Copy)]
pub(super) enum Holds<'a> {
    Event(&'a Event),
    Copy(&'a Def),
}

pub(super) struct Judge<'a> {
    pub draft: &'a Draft,
    pub source: &'a Source,
    pub words: &'a FxHashSet<String>,
    pub faults: Vec<Fault>,
    /// Each word that is at fault, with its line.
    pub blamed: FxHashSet<(usize, String)>,
}

fn argument(args: &FunctionArgs, at: usize) -> Option<&Expression> {
    if let FunctionArgs::Parentheses { arguments, .. } = args { arguments.iter().nth(at) } else { None }
}

fn string(suffix: &Suffix, at: usize) -> Option<&TokenReference> {
    match (arguments(suffix)?, argument(arguments(suffix)?, at)) {
        (FunctionArgs::String(text), _) if at == 0 => Some(text),
        (_, Some(Expression::String(text))) => Some(text),
        _ => None,
    }
}

fn table(suffix: &Suffix) -> Option<&TableConstructor> {
    match (arguments(suffix)?, argument(arguments(suffix)?, 0)) {
        (FunctionArgs::TableConstructor(table), _) => Some(table),
        (_, Some(Expression::TableConstructor(table))) => Some(table),
        _ => None,
    }
}

fn functions(table: &TableConstructor) -> impl Iterator<Item = (&str, &FunctionBody)> {
    table.fields().iter().filter_map(|field| match field {
        Field::NameKey { key, .. } => Some((word(key), function_in(field)?)),
        _ => None,
    })
}

impl<'a> Judge<'a> {
    /// Every word that is a member of something, somewhere.
    pub fn vocabulary<'w>(draft: &Draft, written: impl Iterator<Item = &'w String>) -> FxHashSet<String> {
        let book = &draft.book;
        let fields = book.kinds.values().flat_map(|kind| kind.slots.keys());
        let fields = fields.chain(book.events.iter().flat_map(|event| &event.fields).map(|field| &field.name));
        let files = book.plans.iter().filter_map(|plan| plan.source.as_ref());
        let keys = files.flat_map(|file| file.text().split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-'));
        let own = PROPERTIES.iter().map(|(name, _)| *name).chain(BUILT_IN.split(' ')).chain(fields.map(Name::as_str));
        own.map(str::to_string).chain(keys.map(str::to_string)).chain(written.cloned()).collect()
    }

    /// Notes a fault at a word, unless the same word is at fault on its line already.
    pub fn fault(&mut self, at: &TokenReference, complaint: impl Into<Complaint>) {
        let (start, end) = (at.token().start_position(), at.token().end_position());
        if self.blamed.insert((start.line(), word(at).into())) {
            self.faults.push(Origin::bytes(self.source, start.line(), start.bytes()..end.bytes()).fault(complaint));
        }
    }

    fn def(&self, id: &str) -> Option<&'a Def> {
        self.draft.book.def_named(id).ok()
    }

    fn event(&self, name: &str) -> Result<&'a Event, Complaint> {
        self.draft.book.event_named(name)
    }

    /// What the parameters hold of the functions in a declaration, and in the hooks inside it.
    pub fn parameters<'s>(
        &self,
        global: &str,
        suffixes: &[&'s Suffix],
    ) -> Vec<(&'s FunctionBody, Vec<Option<Holds<'a>>>)> {
        let (what, suffixes) = match suffixes.first().and_then(|first| member(first)) {
            Some(what) if ["extend", "override"].contains(&global) => (word(what), &suffixes[1..]),
            _ => (global, suffixes),
        };
        let [id, body] = suffixes else { return Vec::new() };
        let Some((id, body)) = string(id, 0).map(word).zip(table(body)) else { return Vec::new() };
        let event = self.event(id).ok().map(Holds::Event);
        let own = match what {
            "event" => vec![event],
            "before" | "instead" | "after" | "forbid" => vec![None, event],
            _ => Vec::new(),
        };
        let mut found: Vec<_> = functions(body).map(|(_, function)| (function, own.clone())).collect();
        let owner = if what == "rule" { self.def("game") } else { self.def(id).filter(|def| *def.kind == *what) };
        for field in body.fields() {
            if let Field::NoKey(Expression::FunctionCall(call)) = field
                && let full_moon::ast::Prefix::Name(name) = call.prefix()
                && ["before", "instead", "after", "forbid", "modify"].contains(&word(name))
            {
                for (function, holds) in self.parameters(word(name), &call.suffixes().collect::<Vec<_>>()) {
                    found.push((function, vec![owner.map(Holds::Copy), holds.get(1).copied().flatten()]));
                }
            }
        }
        found
    }

    /// Judges the first member of a local. Returns how many suffixes that settles.
    pub fn local(&mut self, holds: Option<Holds>, suffixes: &[&Suffix]) -> usize {
        let Some((holds, name)) = holds.zip(suffixes.first().and_then(|first| member(first))) else { return 0 };
        let field = word(name);
        let wrong = match holds {
            Holds::Event(event) => no_field(event, field),
            Holds::Copy(def) => {
                let known = def.slots.keys().map(|name| name.as_str()).chain(PROPERTIES.iter().map(|(name, _)| *name));
                known.clone().all(|known| known != field).then(|| def.no_field(field))
            }
        };
        wrong.map_or(0, |why| {
            self.fault(name, why);
            1
        })
    }

    /// Judges a global, and what follows it as far as that is known. Returns how many suffixes that settles.
    pub fn global(&mut self, name: &TokenReference, suffixes: &[&Suffix]) -> usize {
        let (book, global) = (&self.draft.book, word(name));
        let globals = self.draft.half.raw_get::<Table>("globals");
        let found = globals.and_then(|globals| globals.raw_get::<Value>(global)).unwrap_or_default();
        if found.is_nil() && book.specs.iter().all(|spec| spec.what != "kind" || *spec.id != *global) {
            self.draft.host.budget.refuel();
            let (why, has_cure): (String, bool) =
                self.draft.half.call_function("unknown_global", global).unwrap_or_default();
            let cure = match self.def(&global.replace('_', "-")) {
                Some(def) => format!("unknown global `{global}`; in a script, write `find \"{}\"`", def.id),
                None if has_cure => why,
                None => format!("{why}; declare it with `local`, or as a parameter"),
            };
            self.fault(name, Complaint::lacks(global, cure));
            return suffixes.len();
        }
        let Some(first) = suffixes.first() else { return 0 };
        self.named(global, first);
        let Some(inner) = member(first) else { return 0 };
        let wrong = match (global, word(inner)) {
            ("game", _) => return self.local(Some(Holds::Copy(book.def(&book.names.game))), suffixes),
            ("emit" | "can", event) => match self.event(event) {
                Ok(event) => {
                    suffixes.get(1).and_then(|args| table(args)).into_iter().for_each(|e| self.raised(inner, event, e));
                    None
                }
                Err(why) => Some(why),
            },
            ("value", value) => self.undeclared("value", value),
            ("extend" | "override" | "remove", _) => None,
            (_, function) => {
                let members = found.as_table().and_then(|library| entries(library).ok()).unwrap_or_default();
                let known: Vec<String> = members.iter().filter_map(|(key, _)| key.to_string().ok()).collect();
                let hint =
                    if function == "random" { ": use `roll` or `random`".into() } else { suggest(function, &known) };
                (!known.is_empty() && !known.iter().any(|own| own == function))
                    .then(|| format!("`{global}` has no `{function}`{hint}").into())
            }
        };
        wrong.into_iter().for_each(|why| self.fault(inner, why));
        1
    }

    /// Judges a member of something whose kind is not known: it is wrong if nothing at all has it.
    pub fn member(&mut self, suffix: &Suffix) {
        let Some(name) = member(suffix) else { return };
        if arguments(suffix).is_some() {
            self.named(&format!(":{}", word(name)), suffix);
        }
        if !self.words.contains(word(name)) {
            let declared = self.draft.book.kinds.values().flat_map(|kind| kind.slots.keys());
            let hints = [
                suggest(word(name), declared),
                suggest(word(name), self.words.iter().filter(|w| !w.contains([' ', '-']))),
            ];
            if let Some(hint) = hints.iter().find(|hint| !hint.is_empty()) {
                let text = format!("nothing has a field or function `{}`{hint}", word(name));
                self.fault(name, Complaint::lacks(word(name), text));
            }
        }
    }

    fn undeclared(&self, what: &str, id: &str) -> Option<Complaint> {
        let is_wanted = |own: &str| own == what || (what, own) == ("step", "phase");
        let known = || self.draft.book.specs.iter().filter(|spec| is_wanted(&spec.what)).map(|spec| &spec.id);
        known().all(|known| known != id).then(|| Complaint::unknown(what, id, known()))
    }

    /// Judges the string that a function is given, if it takes a declared name.
    fn named(&mut self, function: &str, call: &Suffix) {
        let Some((what, at, _)) = NAMED.iter().find(|(.., takers)| takers.contains(&function)) else { return };
        let (Some(text), book) = (string(call, *at), &self.draft.book) else { return };
        let id = word(text);
        let wrong = match *what {
            "sort" => book.words.named(id).is_none_or(|name| !book.is_sort(name)).then(|| book.no_sort(id)),
            "definition" => book.def_named(id).err(),
            // Squares, copies and pieces with ids of their own exist only in play.
            "entity" => {
                let is_written = |source: &Source| source.text().split(['"', '\'']).filter(|text| *text == id).count();
                let files = self.draft.host.files.iter().map(|file| &file.source);
                let uses: usize =
                    files.chain(book.plans.iter().filter_map(|plan| plan.source.as_ref())).map(is_written).sum();
                let is_stray = uses == 1 && id.len() > 3 && !id.contains(|c: char| c.is_ascii_digit());
                let has_a_neighbour = || nearest(id, book.defs.iter().map(|def| &def.id)).is_some();
                book.def_named(id).err().filter(|_| is_stray && has_a_neighbour())
            }
            what => self.undeclared(what, id),
        };
        wrong.into_iter().for_each(|why| self.fault(text, why));
    }

    /// Judges the table that an event is raised with.
    fn raised(&mut self, at: &TokenReference, event: &Event, table: &TableConstructor) {
        let (mut given, before) = (Vec::new(), self.faults.len());
        for field in table.fields() {
            let Field::NameKey { key, value, .. } = field else { return };
            given.push(word(key));
            let ty = event.fields.iter().find(|own| *own.name == *word(key)).map(|own| &own.ty);
            let wrong = ty.and_then(|ty| self.mismatch(ty, value)).map(|why| why.after(format!("`{}` ", word(key))));
            no_field(event, word(key)).or(wrong).into_iter().for_each(|why| self.fault(key, why));
        }
        let missing = event.fields.iter().find(|own| own.is_required && !given.contains(&own.name.as_str()));
        if let Some(field) = missing.filter(|_| self.faults.len() == before) {
            self.fault(at, format!("the event `{}` needs `{}`; add it, as {}", event.name, field.name, field.ty));
        }
    }

    fn mismatch(&self, ty: &Type, written: &Expression) -> Option<Complaint> {
        let (lua, book) = (&self.draft.host.lua, &self.draft.book);
        let value = match written {
            Expression::String(text) => Value::String(lua.create_string(word(text)).ok()?),
            Expression::Number(number) => {
                let text = number.token().to_string();
                text.parse().map(Value::Integer).or(text.parse().map(Value::Number)).ok()?
            }
            _ => return None,
        };
        let names = |ty: &Type, value: Raw| match (ty, book.words.at(value)) {
            (Type::Id(kind), Some(id)) => book.is_id_of(&id.name, kind),
            _ => false,
        };
        self.draft.host.look_at(&value, |value| ty.mismatch(book, value, &names, &|_| None)).ok()?
    }
}

fn no_field(event: &Event, field: &str) -> Option<Complaint> {
    let known = || event.fields.iter().map(|field| field.name.as_str());
    let hint = || suggest_or_list(field, known(), "it has");
    let text = || format!("the event `{}` has no field `{field}`{}", event.name, hint());
    known().all(|known| known != field).then(|| Complaint::lacks(field, text()))
}
