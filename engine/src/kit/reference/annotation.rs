//! Reading the LuaLS comments above functions and classes.

use crate::fault::Source;

/// A run of `---` lines, and the function that follows it, if one does.
#[derive(Clone, Default)]
pub(super) struct Block {
    /// The lines that are not tags, as one paragraph.
    pub doc: String,
    /// Each tag without its `@`, and the rest of its line.
    pub tags: Vec<(String, String)>,
    /// As written: `list.map`, `entity:is` or `hurt`.
    pub name: String,
    pub parameters: String,
    pub is_local: bool,
    /// Of the function.
    pub line: usize,
}

/// The name and the parameters of a function that starts on a line.
fn header(line: &str) -> Option<(&str, &str)> {
    let (before, rest) = line.split_once("function")?;
    let (name, rest) = rest.split_once('(')?;
    let name = match before.trim_end_matches("cached(").trim().strip_suffix('=') {
        Some(assigned) => assigned.trim().rsplit([' ', '{']).next()?,
        None => Some(name.trim()).filter(|_| ["", "local"].contains(&before.trim()))?,
    };
    Some((name, rest.split(')').next()?))
}

pub(super) fn blocks(source: &Source) -> Vec<Block> {
    let (mut blocks, mut block) = (Vec::new(), Block::default());
    for (text, line) in source.text().lines().map(str::trim).chain([""]).zip(1..) {
        if let Some(tag) = text.strip_prefix("---@") {
            let (tag, rest) = tag.split_once(' ').unwrap_or((tag, ""));
            block.tags.push((tag.into(), rest.into()));
        } else if let Some(words) = text.strip_prefix("---") {
            block.doc = format!("{} {}", block.doc, words.trim()).trim().into();
        } else {
            let (name, parameters) = header(text).unwrap_or_default();
            let (name, parameters, is_local) = (name.into(), parameters.into(), text.starts_with("local "));
            let done = Block { name, parameters, is_local, line, ..std::mem::take(&mut block) };
            blocks.extend((!done.name.is_empty() || !done.tags.is_empty()).then_some(done));
        }
    }
    blocks
}

/// Parts a type from the words after it.
pub(super) fn split_type(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (at, letter) in text.char_indices() {
        match letter {
            '(' | '{' | '<' => depth += 1,
            ')' | '}' | '>' => depth -= 1,
            ' ' if depth <= 0 && !text[..at].ends_with([':', ',', '|']) => return (&text[..at], text[at..].trim()),
            _ => {}
        }
    }
    (text, "")
}

impl Block {
    pub fn tagged<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a str> {
        self.tags.iter().filter(move |(own, _)| own == tag).map(|(_, rest)| rest.as_str())
    }

    /// The kernel's own Lua knows entities only as userdata.
    pub fn with_entities(mut self) -> Block {
        for (tag, rest) in &mut self.tags {
            *rest = rest.replace("userdata", if tag == "return" { "any" } else { "entity" });
        }
        self
    }

    /// The comments again, above an empty function of some name.
    pub fn stub(&self, name: &str) -> String {
        let doc = (!self.doc.is_empty()).then(|| format!("---{}\n", self.doc));
        let tags = self.tags.iter().map(|(tag, rest)| format!("---@{tag} {rest}\n"));
        let unsaid = self.tags.is_empty().then(|| "---@return any\n".to_string());
        // Of a method with no annotated parameters little is known: others may take its place, with more parameters.
        let more = (self.tagged("param").count() == 0 && name.starts_with("class") && !self.parameters.contains("..."))
            .then_some("...");
        let parameters: Vec<&str> =
            Some(&*self.parameters).filter(|own| !own.is_empty()).into_iter().chain(more).collect();
        doc.into_iter().chain(tags).chain(unsaid).collect::<String>()
            + &format!("function {name}({}) end\n", parameters.join(", "))
    }
}

/// What Rust gives to scripts, and the shapes of declarations.
pub(super) const API: &str = include_str!("../../../lua/api.lua");

/// The blocks of `lua/api.lua`, then the globals that the kernel writes in Lua.
pub(super) fn kernel_blocks() -> Vec<Block> {
    let in_lua = crate::rules::PARTS.iter().flat_map(|part| blocks(&Source::new("", part))).filter_map(|mut block| {
        block.name =
            block.name.strip_prefix("globals.").or(block.name.starts_with("list.").then_some(&block.name))?.into();
        Some(block.with_entities())
    });
    blocks(&Source::new("", API)).into_iter().chain(in_lua).collect()
}
