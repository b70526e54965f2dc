//! Definitions for the Lua language server, so that completion and type errors reach inside a hook's event.

use std::collections::BTreeMap;

use super::annotation::{API, blocks, kernel_blocks};
use crate::fault::Source;
use crate::model::Name;
use crate::play::Rules;
use crate::rules::{Book, Event, Type};

const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then \
                        true until while";
/// Lua's own types, which a definition of the same name must not add to.
const TAKEN: &str = "any boolean file function integer nil number string table thread unknown userdata";
/// What scripts have of the parts of Lua's library that an editor is told to forget.
const LIBRARY: &str = include_str!("../../../lua/library.lua");
const HOOKS: [&str; 4] = ["before", "instead", "after", "forbid"];
const PROPERTIES: &str = "\
---@field id string
---@field def string Its definition's id.
---@field kind string
---@field at any Its holder, or `nil`.
---@field cell any The cell that it is on, or `nil`.
---@field tile any The tile that it is on, or `nil`.
---@field in_play boolean
---@field gone boolean It has been destroyed.
---@operator len: integer
---@operator concat: string
";

pub(super) fn is_identifier(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !KEYWORDS.split_whitespace().any(|keyword| keyword == word)
}

fn type_of(ty: &Type) -> String {
    match ty {
        // A field that takes any entity is read for the fields of whichever it holds.
        Type::Entity(kind) if kind.as_str() == "entity" => "any".into(),
        Type::Entity(kind) => format!("any.{kind}"),
        Type::Id(kind) => format!("id.{kind}"),
        Type::Literal(word) => format!("{word:?}"),
        Type::List(inner) => format!("({})[]", type_of(inner)),
        Type::Optional(inner) => format!("({})?", type_of(inner)),
        Type::Union(members) => members.iter().map(type_of).collect::<Vec<_>>().join("|"),
        plain => plain.to_string(),
    }
}

fn field(name: &str, is_optional: bool, ty: &str, doc: &str) -> String {
    let name = if is_identifier(name) { name.to_string() } else { format!("[{name:?}]") };
    let doc = doc.split_whitespace().collect::<Vec<_>>().join(" ");
    format!("---@field {name}{} {ty} {doc}", if is_optional { "?" } else { "" }).trim_end().to_string() + "\n"
}

fn comment(doc: &str) -> String {
    doc.lines().map(|line| format!("---{line}\n")).collect()
}

fn words(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    names.into_iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join("|")
}

/// The name that the classes of an event share. All phases have one set, and so have all actions.
fn family(event: &Event) -> String {
    match event.name.as_str() {
        name if name.starts_with("action:") => "of.action".into(),
        name if name.contains(' ') => "of.phase".into(),
        name => name.into(),
    }
}

impl Book {
    fn doc_of(&self, what: &str, id: &Name) -> String {
        let spec = self.specs.iter().find(|spec| spec.what == what && spec.id == *id);
        spec.and_then(|spec| spec.text("doc").ok()?).unwrap_or_default()
    }

    fn declared(&self, what: &'static str) -> impl Iterator<Item = &Name> {
        self.specs.iter().filter(move |spec| spec.what == what).map(|spec| &spec.id)
    }

    /// The class of a kind's entities, and that of the table which defines one.
    fn kind_classes(&self, kind: &Name, methods: &[(Name, String)]) -> String {
        let parent = self.kinds.get(kind).and_then(|own| own.lineage.get(1));
        let heading = |prefix: &str| {
            format!(
                "---@class {prefix}{kind}{}\n",
                parent.map_or(String::new(), |parent| format!(": {prefix}{parent}"))
            )
        };
        let (mut entity, mut body) = (comment(&self.doc_of("kind", kind)) + &heading(""), heading("define."));
        if parent.is_none() {
            entity += PROPERTIES;
            body += "---@field like? string\n---@field automatic? boolean\n---@field [integer] kernel.declaration\n";
        }
        for (name, slot) in self.own_fields(kind) {
            let (ty, doc) = (type_of(&slot.ty), self.field_doc(kind, name));
            entity.extend(methods.iter().all(|(method, _)| method != name).then(|| field(name, false, &ty, &doc)));
            body += &field(name, true, &ty, &doc);
        }
        let stubs: String = methods.iter().map(|(_, stub)| &**stub).collect();
        let ids = words(self.ids_of(kind).into_iter().filter(|id| *id != kind));
        let ids = if ids.is_empty() || parent.is_none() { "string".into() } else { format!("{ids}|string") };
        // The server cannot narrow a type by `is`, so a field is given every kind that it may hold.
        let sorts =
            self.declared("kind").filter(|own| self.kinds.get(*own).is_some_and(|own| own.lineage.contains(kind)));
        let aliases = format!(
            "---@alias id.{kind} {ids}\n---@alias any.{kind} {}",
            sorts.map(Name::as_str).collect::<Vec<_>>().join("|")
        );
        format!("do\n{entity}local class = {{}}\n{stubs}end\n\n{body}\n{aliases}\n\n")
    }

    /// The classes of an event's table: as hooks see it, as `emit` takes it, and of a hook on it.
    fn event_classes(&self, event: &Event) -> String {
        let name = family(event);
        let (mut seen, mut given) = (format!("---@class event.{name}\n"), format!("---@class emit.{name}\n"));
        let mut hook = format!("---@class hook.{name}: form.hook\n");
        for (key, returns) in [("run", ""), ("when", ": any, ..."), ("hint", ": (number|false)?")] {
            let constants = if key == "hint" { "number|false|" } else { "" };
            hook += &field(key, true, &format!("{constants}fun(self: any, e: event.{name}){returns}"), "");
        }
        for own in &event.fields {
            let (ty, doc) = (type_of(&own.ty), own.doc.as_deref().unwrap_or_default());
            seen += &field(&own.name, false, &ty, doc);
            given += &field(&own.name, !own.is_required, &ty, doc);
            let matcher = if matches!(own.ty.element(), Type::Entity(_)) { "\"self\"|\"holder\"|string" } else { &ty };
            // These are keys of every hook too.
            hook.extend((own.name != "cost" && own.name != "quiet").then(|| field(&own.name, true, matcher, doc)));
        }
        format!("{seen}\n{given}\n{hook}\n")
    }

    fn events_for_luals(&self) -> String {
        let mut families = BTreeMap::<String, Vec<&Event>>::new();
        self.events.iter().for_each(|event| families.entry(family(event)).or_default().push(event));
        let mut out = String::from("emit = {}\ncan = {}\n\n");
        let (mut overloads, mut currents) = (String::new(), String::new());
        for (name, events) in &families {
            out += &self.event_classes(events[0]);
            let heard =
                words(events.iter().map(|event| event.name.as_str()).chain((name == "of.action").then_some("action")));
            overloads += &format!("---@overload fun(event: {heard}): fun(hook: hook.{name}): kernel.declaration\n");
            if is_identifier(name) {
                let given = comment(&self.doc_of("event", &events[0].name)) + &format!("---@param e? emit.{name}\n");
                out += &format!("{given}---@return event.{name}\nfunction emit.{name}(e) end\n\n");
                out += &format!("{given}---@return boolean, string?\nfunction can.{name}(e) end\n\n");
                currents += &format!("---@overload fun(name: {heard}): event.{name}?\n");
            }
        }
        let all = words(self.events.iter().map(|event| event.name.as_str()).chain(["action"]));
        out += &format!("---@alias id.event {all}\n\n");
        let kernel = kernel_blocks();
        let doc = |name: &str| comment(kernel.iter().find(|block| block.name == name).map_or("", |block| &block.doc));
        for timing in HOOKS {
            out += &format!("{}---@param event id.event\n{overloads}function {timing}(event) end\n\n", doc(timing));
        }
        out + &format!("{}---@param name id.event\n{currents}function current(name) end\n\n", doc("current"))
    }

    fn values_for_luals(&self) -> String {
        let mut out =
            String::from("---@class values\n---@overload fun(id: string): fun(body: form.value)\nvalue = {}\n\n");
        for id in self.declared("value").filter(|id| is_identifier(id)) {
            out += &comment(&self.doc_of("value", id));
            out += &format!(
                "---@param subject? any\n---@param context? any\n---@return any\nfunction value.{id}(subject, context) end\n\n"
            );
        }
        out + &format!(
            "---@param value {}\n---@return fun(body: form.modify): kernel.declaration\nfunction modify(value) end\n\n",
            words(self.declared("value"))
        )
    }
}

impl Rules {
    /// A `---@meta` file with every global that the scripts of these packs have.
    pub fn lua_definitions(&self) -> String {
        let (book, kernel, methods) = (self.book(), kernel_blocks(), self.methods());
        let mut out = String::from("---@meta\n-- Written by `rulekeeper types`. Do not edit.\n\n");
        let shapes = API.split("\n\n").filter(|part| part.starts_with("---@class") || part.starts_with("---@alias"));
        out.extend(shapes.map(|shape| format!("{shape}\n\n")));
        out += &format!("{LIBRARY}\n");
        out += "---@type game\ngame = nil\nlist = {}\n\n";
        let is_written_below =
            |name: &str| HOOKS.contains(&name) || ["value", "modify", "current", "require"].contains(&name);
        for block in kernel.iter().filter(|block| !block.name.is_empty() && !block.name.contains(':')) {
            out.extend((!is_written_below(&block.name)).then(|| block.stub(&block.name) + "\n"));
        }
        out += &format!(
            "---@alias id.die {}|string\n\n",
            words(book.declared("die").map(Name::as_str).chain([""])).trim_end_matches("|\"\"")
        );
        for kind in book.declared("kind") {
            let native = kernel
                .iter()
                .filter_map(|block| Some((block, block.name.strip_prefix(kind.as_str())?.strip_prefix(':')?)));
            let native = native.map(|(block, name)| (Name::new(name), block.stub(&format!("class:{name}"))));
            let own = methods.iter().filter(|method| method.kind == *kind && is_identifier(&method.name));
            let own = own.map(|method| (method.name.clone(), method.block.stub(&format!("class.{}", method.name))));
            out += &book.kind_classes(kind, &native.chain(own).collect::<Vec<_>>());
        }
        let is_free = |id: &Name| {
            !book.kinds.contains_key(id)
                && !id.contains('/')
                && !TAKEN.split_whitespace().any(|taken| taken == id.as_str())
        };
        out.extend(
            book.defs
                .iter()
                .filter(|def| is_free(&def.id))
                .map(|def| format!("---@class {}: {}\n", def.id, def.lineage[1])),
        );
        out += &format!("\n{}{}", book.events_for_luals(), book.values_for_luals());

        let forms = blocks(&Source::new("", API))
            .into_iter()
            .filter(|block| block.parameters == "id" && block.tagged("return").any(|own| own.contains("body:")));
        let mut bodies: Vec<(String, String)> =
            forms.map(|form| (form.name.clone(), format!("form.{}", form.name))).collect();
        for kind in book.declared("kind").filter(|kind| is_identifier(kind)) {
            let declarator =
                format!("---@param id string\n---@return fun(body: define.{kind})\nfunction {kind}(id) end\n\n");
            out.extend((*kind != book.names.game).then(|| comment(&book.doc_of("kind", kind)) + &declarator));
            bodies.push((kind.to_string(), format!("define.{kind}")));
        }
        out += "---@class changes\n---@field hook fun(key: string): fun(body: { hint: function|number })\n";
        out.extend(
            bodies.iter().map(|(what, body)| field(what, false, &format!("fun(id: string): fun(body: {body})"), "")),
        );
        out + "\n---@type changes\nextend = nil\n---@type changes\noverride = nil\n---@type table<string, fun(id: string)>\nremove = nil\n"
    }
}
