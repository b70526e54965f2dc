//! Kinds and their definitions, dice and options.

use std::rc::Rc;

use mlua::{Lua, Value};
use rustc_hash::FxHashMap;

use super::build::Builder;
use super::load::lua_fault;
use super::{Form, HookIx, PROPERTIES, Spec, Type};
use crate::fault::{Complaint, Fault, Origin, suggest};
use crate::lua::Pinned;
use crate::lua::convert::{entries, to_data, to_lua};
use crate::model::board::Shape;
use crate::model::{Data, Name, symbols};

/// How many kinds or definitions may build on each other in a row.
const MAX_ANCESTORS: usize = 16;
const MAX_FIELDS: usize = 200;

/// A field of a definition: its type, and its value until an entity stores another.
#[derive(Clone)]
pub(crate) struct Slot {
    pub ty: Rc<Type>,
    pub lua: Value,
    pub pinned: Pinned,
    /// `Nil` where the value is or holds a function.
    pub data: Data,
    /// Where a value was written that has yet to be checked against the type.
    written: Option<Origin>,
}

impl Slot {
    pub(super) fn new(lua: &Lua, ty: Rc<Type>, value: Value, written: Option<Origin>) -> Result<Slot, Fault> {
        let pinned = Pinned::new(lua, &value).map_err(lua_fault)?;
        Ok(Slot { ty, data: to_data(&value).unwrap_or_default(), lua: value, pinned, written })
    }
}

/// A field that not everybody knows.
#[derive(Clone)]
pub(crate) struct Secret {
    pub field: Name,
    /// What a bot supposes it to be, if the pack says.
    pub guesses: Rc<[Data]>,
}

#[derive(Clone, Default)]
pub(crate) struct Kind {
    /// Itself, then the kinds that it is a sort of.
    pub lineage: Vec<Name>,
    pub slots: FxHashMap<Name, Slot>,
    /// What its own fields are for.
    pub docs: FxHashMap<Name, String>,
    pub forms: FxHashMap<Name, Rc<Form>>,
    pub secrets: Vec<Secret>,
    unique: bool,
    anonymous: bool,
    automatic: bool,
}

/// A card, character or other piece as printed. Entities are its copies.
#[derive(Clone)]
pub(crate) struct Def {
    pub id: Name,
    pub kind: Name,
    /// Its id, the definitions that it is `like`, its kind and that kind's ancestors.
    pub lineage: Vec<Name>,
    pub origin: Origin,
    pub slots: FxHashMap<Name, Slot>,
    /// There is at most one, and it goes by the definition's id.
    pub unique: bool,
    /// Copies go by the definition's name, without a number.
    pub anonymous: bool,
    /// One is made when a game starts.
    pub automatic: bool,
    pub add_on: bool,
    pub scope: Option<Name>,
    pub hooks: Vec<HookIx>,
    pub actions: Vec<usize>,
    pub footprint: Option<Rc<Shape>>,
    pub secrets: Vec<Secret>,
    /// The version of the script interface that it is written for.
    pub interface: i64,
}

impl Def {
    pub fn is(&self, sort: &Name) -> bool {
        self.lineage.contains(sort)
    }

    pub fn data(&self, field: &Name) -> &Data {
        self.slots.get(field).map_or(&Data::Nil, |slot| &slot.data)
    }

    pub fn no_field(&self, field: &str) -> Complaint {
        let known = self.slots.keys().map(|name| name.as_str()).chain(PROPERTIES.iter().map(|(name, _)| *name));
        let cure = || format!("; declare it with `extend.kind \"{}\" {{ fields = {{ ... }} }}`", self.kind);
        let hint = Some(suggest(field, known)).filter(|hint| !hint.is_empty()).unwrap_or_else(cure);
        Complaint::lacks(field, format!("the kind `{}` has no field `{field}`{hint}", self.kind))
    }
}

pub(crate) struct Die {
    pub id: Name,
    pub faces: Vec<Data>,
}

/// A setting that is chosen when a game starts, and kept as a field of `game`.
pub(crate) struct GameOption {
    pub id: Name,
    pub field: Name,
    pub doc: String,
    /// If a profile carries it from one game to the next: its pack, under whose name it is written.
    pub kept: Option<Name>,
}

/// A field's declaration: its type alone, its default alone, or `{ type, default = ..., doc = ... }`.
pub(super) fn declared_field(declared: &Value, kinds: &[Name]) -> Result<(Type, Value), Complaint> {
    let parse = |text: &mlua::LuaString| Type::parse(&text.to_string_lossy(), kinds);
    let table = match declared {
        Value::String(text) => return Ok((parse(text)?, Value::Nil)),
        Value::Table(table) => table,
        default => return Ok((Type::of(default), default.clone())),
    };
    let is_setting = |key: &mlua::LuaString| ["default", "doc", "secret", "form"].iter().any(|known| key == known);
    let known = |key: &Value| key.as_integer() == Some(1) || key.as_string().is_some_and(is_setting);
    match table.raw_get(1) {
        Ok(Value::String(text)) if entries(table).is_ok_and(|all| all.iter().all(|(key, _)| known(key))) => {
            Ok((parse(&text)?, table.raw_get("default").unwrap_or_default()))
        }
        _ => Err("write a field as \"type\", or as { \"type\", default = ..., doc = \"...\" }".into()),
    }
}

/// The key `secret` of a field: `true`, or the values that it might have.
pub(super) fn declared_secret(field: &Name, declared: &Value) -> Result<Option<Secret>, Complaint> {
    let written = declared.as_table().and_then(|table| table.raw_get::<Value>("secret").ok()).unwrap_or_default();
    match to_data(&written) {
        Ok(Data::Nil | Data::Bool(false)) => Ok(None),
        Ok(Data::Bool(true)) => Ok(Some(Secret { field: field.clone(), guesses: Rc::default() })),
        Ok(Data::List(guesses)) => Ok(Some(Secret { field: field.clone(), guesses })),
        _ => Err("`secret` must be true, or a list of the values that the field might have".into()),
    }
}

fn declared_form(declared: &Value, kinds: &[Name]) -> Result<Option<Rc<Form>>, Complaint> {
    let written = declared.as_table().and_then(|table| table.raw_get::<Value>("form").ok()).unwrap_or_default();
    if written.is_nil() { Ok(None) } else { Ok(Some(Form::read(&to_data(&written)?, kinds)?.into())) }
}

pub(super) fn declared_doc(declared: &Value) -> Option<String> {
    declared.as_table()?.raw_get("doc").ok()
}

impl<'a> Builder<'a> {
    pub(super) fn kind(&mut self, spec: &'a Spec, depth: usize) -> Result<(), Fault> {
        if self.book.kinds.contains_key(&spec.id) {
            return Ok(());
        }
        let too_long = || {
            spec.fault_at(
                "is",
                format!("these kinds are sorts of each other in a circle, or over {MAX_ANCESTORS} in a row"),
            )
        };
        if depth > MAX_ANCESTORS {
            return Err(too_long());
        }
        let mut kind = match spec.text("is")?.or_else(|| (spec.id.as_str() != "entity").then(|| "entity".into())) {
            Some(parent) => {
                let parent = self.spec("kind", &parent).map_err(|why| spec.fault_at("is", why))?;
                self.kind(parent, depth + 1)?;
                self.book.kinds[&parent.id].clone()
            }
            None => Kind::default(),
        };
        if kind.lineage.len() > MAX_ANCESTORS {
            return Err(too_long());
        }
        kind.lineage.insert(0, spec.id.clone());
        kind.docs.clear();
        for (key, flag) in
            [("unique", &mut kind.unique), ("anonymous", &mut kind.anonymous), ("automatic", &mut kind.automatic)]
        {
            if spec.get(key).is_some() {
                *flag = spec.flag(key)?;
            }
        }
        for (name, declared, origin) in spec.merged("fields")?.into_iter().chain(spec.merged("methods")?) {
            let fault =
                |why: Complaint| origin.of_key(&name).fault(why.after(format!("{}: field `{name}`: ", spec.title())));
            if PROPERTIES.iter().any(|(taken, _)| *taken == name.as_str()) || name.as_str() == "like" {
                self.note(fault("the kernel keeps this name for itself".into()));
                continue;
            }
            if kind.slots.contains_key(&name) {
                self.note(fault("this is declared already; give it another value under `defaults`".into()));
                continue;
            }
            let read = self.keep(declared_field(&declared, &self.kind_names).map_err(fault));
            let (ty, default) = read.unwrap_or((Type::Any, Value::Nil));
            kind.secrets.extend(self.keep(declared_secret(&name, &declared).map_err(fault)).flatten());
            kind.docs.extend(declared_doc(&declared).map(|doc| (name.clone(), doc)));
            let form = self.keep(declared_form(&declared, &self.kind_names).map_err(fault)).flatten();
            kind.forms.extend(form.map(|form| (name.clone(), form)));
            let written = (!default.is_nil()).then(|| origin.clone());
            kind.slots.insert(name, Slot::new(self.lua, Rc::new(ty), default, written)?);
        }
        for (name, value, origin) in spec.merged("defaults")? {
            let Some(slot) = kind.slots.get(&name) else {
                let hint = suggest(&name, kind.slots.keys());
                let text = format!("{}: unknown field `{name}`{hint}", spec.title());
                self.note(origin.of_key(&name).fault(Complaint::lacks(&name, text)));
                continue;
            };
            kind.slots.insert(name, Slot::new(self.lua, slot.ty.clone(), value, Some(origin))?);
        }
        if kind.slots.len() > MAX_FIELDS {
            return Err(spec.fault(format!("a kind may have at most {MAX_FIELDS} fields and methods")));
        }
        self.book.kinds.insert(spec.id.clone(), kind);
        spec.finish()
    }

    /// A definition of a kind with no fields set.
    pub(super) fn blank_def(&self, id: &Name, kind: &Name, origin: Origin) -> Option<Def> {
        let Kind { lineage, slots, unique, anonymous, automatic, secrets, .. } = self.book.kinds.get(kind)?.clone();
        let lineage = std::iter::once(id.clone()).chain(lineage).collect();
        let (hooks, actions) = Default::default();
        Some(Def {
            id: id.clone(),
            kind: kind.clone(),
            lineage,
            origin,
            slots,
            unique,
            anonymous,
            automatic,
            add_on: false,
            scope: None,
            hooks,
            actions,
            footprint: None,
            secrets,
            interface: 1,
        })
    }

    pub(super) fn add_def(&mut self, def: Def) {
        self.book.has_secret_fields |= !def.secrets.is_empty();
        self.book.def_places.get_or_insert_with(&def.id, || self.book.defs.len());
        for sort in &def.lineage {
            let known = self.defs_by_sort.entry(sort.clone()).or_default();
            // A kind's own definition has the kind's name twice.
            known.extend(Some(self.book.defs.len()).filter(|own| known.last() != Some(own)));
        }
        self.book.defs.push(def);
    }

    pub(super) fn def(&mut self, spec: &'a Spec, depth: usize) -> Result<(), Fault> {
        if self.book.find_def(&spec.id).is_some() {
            return Ok(());
        }
        let no_kind = || {
            let text = format!("unknown kind `{}`{}", spec.what, suggest(&spec.what, &self.kind_names));
            spec.origin.fault(Complaint::lacks(&spec.what, text))
        };
        let mut def = self.blank_def(&spec.id, &Name::new(&spec.what), spec.origin.clone()).ok_or_else(no_kind)?;
        if self.book.kinds.contains_key(&spec.id) && spec.id != def.kind {
            return Err(spec.fault("a kind has this name already"));
        }
        if let Some(model) = spec.text("like")? {
            let model = self.spec(&spec.what, &model).map_err(|why| spec.fault_at("like", why))?;
            let too_long = || {
                let why =
                    format!("these definitions are like each other in a circle, or over {MAX_ANCESTORS} in a row");
                spec.fault_at("like", why)
            };
            if depth > MAX_ANCESTORS {
                return Err(too_long());
            }
            self.def(model, depth + 1)?;
            let model = self.book.def(&model.id);
            if model.lineage.len() > def.lineage.len() + MAX_ANCESTORS - 1 {
                return Err(too_long());
            }
            def.slots = model.slots.clone();
            def.lineage = std::iter::once(&spec.id).chain(&model.lineage).cloned().collect();
        }
        (def.add_on, def.scope, def.interface) = (spec.add_on, spec.scope.clone(), spec.interface);
        if spec.get("automatic").is_some() {
            def.automatic = spec.flag("automatic")?;
            def.unique = def.automatic;
        }
        for key in spec.other_keys() {
            match (def.slots.get_mut(&Name::new(key)), spec.fields[key].last()) {
                (Some(slot), Some((value, origin))) => {
                    *slot = Slot::new(self.lua, slot.ty.clone(), value.clone(), Some(origin.clone()))?
                }
                _ => self.note(spec.unknown_key(key, def.slots.keys())),
            }
        }
        self.add_def(def);
        Ok(())
    }

    /// Checks every definition's fields, now that all ids are known.
    pub(super) fn check_fields(&mut self) {
        let mut faults = Vec::new();
        for def in &self.book.defs {
            for Secret { field, guesses } in &def.secrets {
                let guesses = guesses.iter().filter_map(|guess| to_lua(self.lua, guess).ok());
                let wrong = guesses.filter_map(|guess| self.mismatch(field, &def.slots[field].ty, &guess, &|_| false));
                faults.extend(wrong.take(1).map(|why| def.origin.fault(why.after("each value under `secret` of "))));
            }
            for (name, slot) in &def.slots {
                match &slot.written {
                    Some(origin) => {
                        let wrong = self.mismatch(name, &slot.ty, &slot.lua, &|_| false);
                        faults.extend(wrong.map(|why| origin.of_key(name).fault(why)));
                    }
                    None if slot.lua.is_nil() && !slot.ty.is_optional() => {
                        let message =
                            format!("{} \"{}\": `{name}` is missing; add it, as {}", def.kind, def.id, slot.ty);
                        faults.push(def.origin.fault(message));
                    }
                    None => {}
                }
            }
        }
        faults.into_iter().for_each(|fault| self.note(fault));
    }

    pub(super) fn die(&mut self, spec: &Spec) -> Result<(), Fault> {
        let face = |value: &Value| symbols::face_of(&to_data(value).ok()?);
        let declared = spec.list("faces")?;
        let faces: Option<Vec<Data>> = declared.iter().map(face).collect();
        spec.finish().and(spec.no_items())?;
        let forms = "`faces` must list words, whole numbers, or tables of symbols such as { \"hit\", \"surge\" } and { hit = 2 }";
        let mut faces = faces.filter(|faces| !faces.is_empty()).ok_or_else(|| spec.fault_at("faces", forms))?;
        // Faces that show the same are one outcome, however they are written.
        let mut spellings = FxHashMap::default();
        for (face, _) in faces.iter_mut().zip(&declared).filter(|(_, declared)| declared.is_table()) {
            if let Some(shown) = face.as_text().map(|text| format!("{:?}", symbols::symbols(text))) {
                *face = spellings.entry(shown).or_insert_with(|| face.clone()).clone();
            }
        }
        self.book.dice.get_or_insert_with(&spec.id, || Die { id: spec.id.clone(), faces });
        Ok(())
    }

    pub(super) fn option(&mut self, spec: &Spec) -> Result<(), Fault> {
        let default = spec.get("default").cloned().unwrap_or(Value::Boolean(false));
        let ty = match spec.text("type")? {
            Some(text) => Type::parse(&text, &self.kind_names).map_err(|why| spec.fault_at("type", why))?,
            None => Type::of(&default),
        };
        let field = Name::new(&spec.id.replace('-', "_"));
        let slot = Slot::new(self.lua, Rc::new(ty), default, Some(spec.origin.clone()))?;
        if self
            .book
            .kinds
            .get_mut(&self.book.names.game)
            .is_some_and(|game| game.slots.insert(field.clone(), slot).is_some())
        {
            return Err(spec.fault("`game` has a field of this name already"));
        }
        let (doc, kept) = (spec.text("doc")?.unwrap_or_default(), spec.flag("kept")?.then(|| spec.pack.clone()));
        self.book.options.push(GameOption { id: spec.id.clone(), field, doc, kept });
        spec.finish().and(spec.no_items())
    }

    /// The field of `game` that a hook's or an action's `option` names.
    pub(super) fn option_of(&self, item: &Spec, owner: &Spec) -> Result<Option<Name>, Fault> {
        let holder = if owner.what == "rule" && item.get("option").is_none() { owner } else { item };
        let Some(id) = holder.text("option")? else { return Ok(None) };
        self.spec("option", &id).map_err(|why| holder.fault_at("option", why))?;
        Ok(Some(Name::new(&id.replace('-', "_"))))
    }
}
