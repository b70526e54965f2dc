//! What the packs declare, for readers and for editors. All of it comes from the loaded rules.

mod annotation;
mod luals;
mod schema;
mod stand_in_sheets;
mod stand_ins;

use mlua::Value;
use serde::Serialize;

use crate::lua::convert::to_data;
use crate::model::Data;
use crate::model::Name;
use crate::play::Rules;
use crate::rules::{Book, Def, Slot, Spec, Timing, Type};
use annotation::{Block, blocks, kernel_blocks, split_type};

/// One field, key or parameter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// Its name.
    pub name: String,
    /// Its type, where that is declared.
    #[serde(rename = "type")]
    pub ty: String,
    /// Its default or its value, as Lua would write it.
    pub value: String,
    /// What it is for.
    pub doc: String,
    /// Of a field of a kind or an event: the pack that added it, if that is not the one that defined them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added_by: Option<String>,
}

/// All that is declared of one kind, event, value, function, card or the like.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Article {
    /// `kind`, `event`, `function` and so on, or the kind of a definition.
    pub what: String,
    /// Whether it is a definition: a card or a piece.
    pub is_definition: bool,
    /// Its id. A function's has its module or its kind in front.
    pub name: String,
    /// How it is written in a script.
    pub usage: String,
    /// The pack that defines it, or `kernel`.
    pub pack: String,
    /// Its file and line. The kernel's functions have none.
    pub place: Option<String>,
    /// What it is for.
    pub doc: String,
    /// Its fields, keys or parameters.
    pub entries: Vec<Entry>,
    /// Of a kind: the names of the fields that it has from the kinds above it.
    pub inherited: Vec<String>,
    /// Each change by a pack: the pack, `extend` or `override`, and the file and line.
    pub changes: Vec<[String; 3]>,
    /// The hooks and actions inside it, or those on it, each with its file and line.
    pub rules: Vec<[String; 2]>,
}

/// A value as Lua source.
fn code(data: &Data) -> String {
    let braces =
        |parts: Vec<String>| if parts.is_empty() { "{}".into() } else { format!("{{ {} }}", parts.join(", ")) };
    let pair = |(key, value): &(Data, Data)| match key.as_text().filter(|key| luals::is_identifier(key)) {
        Some(key) => format!("{key} = {}", code(value)),
        None => format!("[{}] = {}", code(key), code(value)),
    };
    match data {
        Data::Nil | Data::Entity(_) => "nil".into(),
        Data::Bool(flag) => flag.to_string(),
        Data::Int(n) => n.to_string(),
        Data::Float(n) => format!("{n:?}"),
        Data::Text(text) => format!("{text:?}"),
        Data::List(items) => braces(items.iter().map(code).collect()),
        Data::Map(pairs) => braces(pairs.iter().map(pair).collect()),
    }
}

fn shown(value: &Value) -> String {
    match (value, to_data(value)) {
        (Value::Nil, _) => String::new(),
        (_, Ok(data)) => code(&data),
        (Value::Function(_), _) => "a function".into(),
        _ => "a table with functions".into(),
    }
}

/// A tag's line as an entry: a name, a type, then words.
fn entry(line: &str) -> Entry {
    let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
    let (ty, doc) = split_type(rest);
    Entry { name: name.into(), ty: ty.into(), doc: doc.into(), ..Entry::default() }
}

fn function_article(block: &Block, name: &str, pack: &str, classes: &[Block]) -> Article {
    let returned = |line| entry(&format!("returns {line}"));
    let mut entries: Vec<Entry> =
        block.tagged("param").map(entry).chain(block.tagged("return").map(returned)).collect();
    // A table of settings is best shown by its keys.
    let is_taken = |class: &&Block| {
        let own = class.tagged("class").next().unwrap_or_default().split(':').next().unwrap_or_default();
        entries.iter().any(|entry| entry.ty == own || entry.ty.contains(&format!("body: {own})")))
    };
    let keys: Vec<Entry> = classes.iter().filter(is_taken).flat_map(|class| class.tagged("field").map(entry)).collect();
    let is_form = entries.iter().any(|entry| entry.ty.contains("body: "));
    entries = if is_form {
        keys
    } else {
        entries.into_iter().chain(keys.into_iter().map(|key| Entry { name: format!(".{}", key.name), ..key })).collect()
    };
    let parameters = if name.contains(':') {
        block.parameters.trim_start_matches("self").trim_start_matches(", ")
    } else {
        &block.parameters
    };
    let usage =
        if is_form { format!("{name} \"{}\" {{ ... }}", block.parameters) } else { format!("{name}({parameters})") };
    entries.retain(|entry| entry.name != "self");
    let what = if is_form { "form" } else { "function" }.into();
    Article { what, name: name.into(), usage, pack: pack.into(), doc: block.doc.clone(), entries, ..Article::default() }
}

impl Book {
    /// The fields that a kind adds to its parent's, by name.
    fn own_fields(&self, kind: &Name) -> Vec<(&Name, &Slot)> {
        let Some(own) = self.kinds.get(kind) else { return Vec::new() };
        let parent = own.lineage.get(1).and_then(|parent| self.kinds.get(parent));
        let is_new = |name: &Name| parent.is_none_or(|parent| !parent.slots.contains_key(name));
        let mut fields: Vec<_> = own.slots.iter().filter(|(name, _)| is_new(name)).collect();
        fields.sort_by_key(|(name, _)| *name);
        fields
    }

    /// The fields of a definition that differ from its kind's defaults, by name.
    fn printed<'a>(&self, def: &'a Def) -> Vec<(&'a Name, &'a Slot)> {
        let default = |name: &Name| self.kinds.get(&def.kind).and_then(|kind| kind.slots.get(name));
        let differs = |(name, slot): &(&Name, &Slot)| default(name).is_none_or(|default| default.lua != slot.lua);
        let mut fields: Vec<_> = def.slots.iter().filter(differs).collect();
        fields.sort_by_key(|(name, _)| *name);
        fields
    }

    fn hooks_on(&self, name: &Name, of_value: bool) -> Vec<[String; 2]> {
        let on = self
            .hooks
            .iter()
            .map(|hook| &hook.tag)
            .filter(|hook| hook.on == *name && of_value == (hook.timing == Timing::Modify));
        on.map(|hook| [format!("{} {}", hook.timing.word(), hook.key), hook.origin.to_string()]).collect()
    }

    fn article(&self, spec: &Spec) -> Article {
        let (id, text) = (&spec.id, |key| spec.text(key).ok().flatten());
        let inside = spec.items.iter().map(|item| [item.title(), item.origin.to_string()]);
        let changes =
            spec.history.iter().skip(1).map(|own| [own.pack.to_string(), own.mode.clone(), own.origin.to_string()]);
        let mut article = Article {
            what: spec.what.clone(),
            is_definition: spec.is_content,
            name: id.to_string(),
            usage: spec.title(),
            pack: spec.history.first().map_or(&spec.pack, |first| &first.pack).to_string(),
            place: Some(spec.history.first().map_or(&spec.origin, |first| &first.origin).to_string()),
            doc: text("doc").unwrap_or_default(),
            changes: changes.collect(),
            rules: inside.collect(),
            ..Article::default()
        };
        let (declared, definer) = (spec.merged("fields").unwrap_or_default(), Name::new(&article.pack));
        let adder = |field: &Name| {
            let (.., origin) = declared.iter().find(|(name, ..)| name == field)?;
            spec.history.iter().find(|change| change.origin.source == origin.source).map(|change| &change.pack)
        };
        let field = |name: &Name, ty: &Type, value: &Value, doc: String| Entry {
            name: name.to_string(),
            ty: ty.to_string(),
            value: shown(value),
            doc,
            added_by: adder(name).filter(|pack| **pack != definer).map(|pack| pack.to_string()),
        };
        match spec.what.as_str() {
            "kind" => {
                let own =
                    self.own_fields(id).into_iter().filter(|(_, slot)| *slot.ty != Type::Function || slot.lua.is_nil());
                article.entries =
                    own.map(|(name, slot)| field(name, &slot.ty, &slot.lua, self.field_doc(id, name))).collect();
                let parents = self.kinds.get(id).into_iter().flat_map(|kind| kind.lineage.iter().skip(1));
                let fields = parents.clone().flat_map(|parent| self.own_fields(parent));
                article.inherited =
                    fields.filter(|(_, slot)| *slot.ty != Type::Function).map(|(name, _)| name.to_string()).collect();
                article.usage = parents.fold(article.usage, |usage, parent| format!("{usage} < {parent}"));
            }
            "event" => {
                let fields = self.event_named(id).map_or(&[][..], |event| &event.fields[1..]).iter();
                article.entries = fields
                    .map(|own| field(&own.name, &own.ty, &own.default, own.doc.clone().unwrap_or_default()))
                    .collect();
                (article.usage, article.rules) = (format!("emit.{id} {{ ... }}"), self.hooks_on(id, false));
            }
            _ if spec.is_content => {
                let (def, names) = (self.def(id), &self.names);
                let printed = self.printed(def).into_iter().filter(|(name, _)| **name != names.text);
                article.entries = printed.map(|(name, slot)| field(name, &slot.ty, &slot.lua, String::new())).collect();
                article.doc = def.data(&names.text).as_text().unwrap_or_default().into();
            }
            what => {
                let keys = spec
                    .fields
                    .iter()
                    .filter(|(key, _)| *key != "doc")
                    .filter_map(|(key, layers)| Some((key, layers.last()?)));
                article.entries = keys
                    .map(|(key, (value, _))| Entry { name: key.clone(), value: shown(value), ..Entry::default() })
                    .collect();
                match what {
                    "value" => {
                        (article.usage, article.rules) =
                            (format!("value.{id}(subject, context)"), self.hooks_on(id, true))
                    }
                    "action" => article.rules = self.hooks_on(&Name::new(&format!("action:{id}")), false),
                    _ => {}
                }
            }
        }
        if spec.history.first().is_some_and(|first| first.origin.source.path().contains("scenarios/")) {
            article.doc = format!("Only in the scenario of its file. {}", article.doc).trim_end().into();
        }
        article
    }
}

/// A method of a kind that is written in Lua.
struct Method {
    kind: Name,
    name: Name,
    block: Block,
    pack: Name,
    place: String,
}

impl Rules {
    fn methods(&self) -> Vec<Method> {
        let (book, files) = (self.book(), &self.vm().host.files);
        let mut methods = Vec::new();
        for spec in book.specs.iter().filter(|spec| spec.what == "kind") {
            for (name, slot) in book.own_fields(&spec.id).into_iter().filter(|(_, slot)| *slot.ty == Type::Function) {
                let Some(origin) = slot.lua.as_function().and_then(|function| files.origin_of(function)) else {
                    continue;
                };
                let found = blocks(&origin.source).into_iter().find(|block| block.line == origin.line);
                let block = found.unwrap_or(Block { parameters: "self, ...".into(), ..Block::default() });
                let pack = files.iter().find(|file| file.source == origin.source).map_or(&spec.pack, |file| &file.pack);
                methods.push(Method {
                    kind: spec.id.clone(),
                    name: name.clone(),
                    block,
                    pack: pack.clone(),
                    place: origin.to_string(),
                });
            }
        }
        methods
    }

    /// An article on everything that the kernel and the loaded packs declare, and on each function that they export.
    pub fn articles(&self) -> Vec<Article> {
        let (book, kernel) = (self.book(), kernel_blocks());
        let functions = kernel.iter().filter(|block| !block.name.is_empty());
        let mut articles: Vec<Article> =
            functions.map(|block| function_article(block, &block.name, "kernel", &kernel)).collect();
        let is_plain = |spec: &Spec| spec.pack.as_str() == "kernel" && spec.is_content;
        articles.extend(book.specs.iter().filter(|spec| !is_plain(spec)).map(|spec| book.article(spec)));
        let owned = book.specs.iter().flat_map(|owner| &owner.items).filter(|item| item.what == "action");
        articles.extend(owned.map(|action| book.article(action)));
        for Method { kind, name, block, pack, place } in self.methods() {
            articles.push(Article {
                place: Some(place),
                ..function_article(&block, &format!("{kind}:{name}"), &pack, &[])
            });
        }
        for file in self.vm().host.files.iter() {
            let Some(module) = &file.module else { continue };
            let all = blocks(&file.source);
            for (block, name) in all
                .iter()
                .filter(|block| !block.is_local)
                .filter_map(|block| Some((block, block.name.split_once('.')?.1)))
            {
                let own = function_article(
                    block,
                    &format!("{}.{name}", module.rsplit('/').next().unwrap_or(module)),
                    &file.pack,
                    &all,
                );
                let usage = format!("require(\"{}/{module}\").{name}({})", file.pack, block.parameters);
                articles.push(Article { usage, place: Some(format!("{}:{}", file.source.path(), block.line)), ..own });
            }
        }
        articles
    }
}
