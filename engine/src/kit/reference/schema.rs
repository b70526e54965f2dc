//! A JSON Schema for the scenario files of a rule set.
//!
//! The workshop makes its forms from it, and for that it has two keywords of its own. `x-names` is the kind of the
//! part or the piece that a string names, and `x-common` marks the fields that every entity has.

use serde_json::{Map, Value, json};

use crate::model::{Data, Name, State};
use crate::play::Rules;
use crate::rules::{Book, Form, Slot, Type};

fn list_of(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

fn table_of(properties: Map<String, Value>) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn by_name(each: Value) -> Value {
    json!({ "type": "object", "additionalProperties": each })
}

fn text() -> Value {
    json!({ "type": "string" })
}

fn entries(table: Value) -> Map<String, Value> {
    table.as_object().cloned().unwrap_or_default()
}

fn described(mut schema: Value, doc: &str) -> Value {
    if !doc.is_empty() {
        schema["description"] = doc.into();
    }
    schema
}

impl Book {
    fn ids(&self, kind: &str) -> Value {
        let mut ids: Vec<&str> = self.ids_of(&Name::new(kind)).into_iter().map(Name::as_str).collect();
        ids.sort_unstable();
        // A scenario's own script may define more.
        json!({ "type": "string", "examples": ids })
    }

    /// Which of the board's parts a kind is a sort of, or else the kind itself.
    fn family<'a>(&'a self, kind: &'a Name) -> &'a str {
        let is_part = |own: &&Name| ["cell", "tile", "edge", "corner"].contains(&own.as_str());
        self.kinds.get(kind).and_then(|own| own.lineage.iter().find(is_part)).unwrap_or(kind)
    }

    fn schema_of(&self, ty: &Type) -> Option<Value> {
        Some(match ty {
            Type::Any => json!({}),
            Type::Integer | Type::Number | Type::Text | Type::Boolean => json!({ "type": ty.to_string() }),
            Type::Table => json!({ "type": ["object", "array"] }),
            Type::Function => return None,
            Type::Literal(word) => json!({ "const": word }),
            Type::Entity(kind) => json!({ "type": "string", "x-names": self.family(kind) }),
            Type::Id(kind) => self.ids(kind),
            Type::List(inner) => list_of(self.schema_of(inner)?),
            Type::Union(members) => {
                json!({ "anyOf": members.iter().filter_map(|own| self.schema_of(own)).collect::<Vec<_>>() })
            }
            Type::Optional(inner) => self.schema_of(inner)?,
        })
    }

    fn schema_of_form(&self, form: &Form) -> Option<Value> {
        Some(match form {
            Form::Value(ty) => self.schema_of(ty)?,
            Form::Fields(fields) => {
                let field = |(name, form, doc): &(String, Form, String)| {
                    Some((name.clone(), described(self.schema_of_form(form)?, doc)))
                };
                table_of(fields.iter().filter_map(field).collect())
            }
            Form::List(each) => list_of(self.schema_of_form(each)?),
            Form::OneOrMore(each) => {
                let one = self.schema_of_form(each)?;
                json!({ "anyOf": [one.clone(), list_of(one)] })
            }
            Form::Rows(labels, each) => {
                let each = self.schema_of_form(each)?;
                let titles: Vec<Value> = labels.iter().map(|label| json!({ "title": label })).collect();
                let rows = json!({ "items": titles, "minItems": labels.len(), "maxItems": labels.len() });
                json!({ "type": "array", "items": each, "allOf": [rows] })
            }
        })
    }

    fn property(&self, kind: &Name, name: &Name, slot: &Slot) -> Option<Value> {
        let form = self.kinds.get(kind).and_then(|own| own.forms.get(name));
        let schema = form.map_or_else(|| self.schema_of(&slot.ty), |form| self.schema_of_form(form))?;
        let mut schema = described(schema, &self.field_doc(kind, name));
        if matches!(slot.data, Data::Bool(_) | Data::Int(_) | Data::Float(_) | Data::Text(_)) {
            schema["default"] = State::default().json(&slot.data);
        }
        if self.defs[0].slots.contains_key(name) {
            schema["x-common"] = true.into();
        }
        Some(schema)
    }

    /// The fields of a kind that TOML can give, after some keys of the kernel's.
    fn properties(&self, kind: &Name, first: Value) -> Map<String, Value> {
        let mut fields: Vec<_> = self.kinds.get(kind).into_iter().flat_map(|own| &own.slots).collect();
        fields.sort_by_key(|(name, _)| *name);
        let field = |(name, slot): (&Name, &Slot)| Some((name.to_string(), self.property(kind, name, slot)?));
        entries(first).into_iter().chain(fields.into_iter().filter_map(field)).collect()
    }

    /// What a scenario can say of a piece of some kind.
    pub(in crate::kit) fn schema_of_piece(&self, kind: &Name) -> Value {
        let id = described(text(), "A name of its own, for other keys and for scripts to use.");
        json!({ "type": "object", "properties": self.properties(kind, json!({ "id": id })) })
    }

    /// A part of the board. One that `is` a definition may have the fields of a further kind.
    fn part(&self, kind: &Name, mut first: Value) -> Value {
        first["is"] = described(self.ids(kind), "The definition that it is a copy of.");
        json!({ "type": "object", "properties": self.properties(kind, first) })
    }

    fn board(&self) -> Value {
        let names = &self.names;
        let edges = |kind| list_of(json!({ "anyOf": [text(), self.part(kind, json!({ "between": text() }))] }));
        let squares = || by_name(json!({ "anyOf": [text(), list_of(text())] }));
        let stock = json!({ "is": self.ids(&names.tile), "at": text(), "turns": { "type": "integer" } });
        table_of(entries(json!({
            "style": { "enum": ["squares", "hexes", "areas"] },
            "tops": { "enum": ["flat", "pointed"], "description": "Of hexes." },
            "sight": { "enum": ["centres", "corners"], "description": "Where lines of sight start and end." },
            "diagonals": { "enum": ["clear", "round", "none"], "description": "Which diagonal steps squares allow." },
            "map": text(),
            "cells": squares(),
            "zones": squares(),
            "stock": by_name(table_of(entries(stock))),
            "walls": list_of(text()),
            "doors": edges(&names.door),
            "links": edges(&names.link),
            "borders": edges(&names.border),
            "corners": list_of(text()),
        })))
    }
}

impl Rules {
    /// A JSON Schema for the scenarios and campaigns of these packs.
    pub fn scenario_schema(&self) -> Value {
        let book = self.book();
        let names = &book.names;
        let place = json!({ "type": "object", "properties": { "at": text(), "id": text() }, "required": ["at"] });
        let cards = json!({ "anyOf": [list_of(text()), by_name(json!({ "type": "integer", "minimum": 0 }))] });
        let piles: Map<_, _> =
            book.ids_of(&names.pile).into_iter().map(|pile| (pile.to_string(), cards.clone())).collect();
        let game = book.properties(&names.game, json!({}));
        let options =
            book.options.iter().filter_map(|option| Some((option.id.to_string(), game.get(&*option.field)?.clone())));
        let party = list_of(book.ruleset.seats.as_ref().map_or_else(text, |kind| book.ids(kind)));
        let kernels = json!({
            "ruleset": described(text(), "The pack whose rules apply."),
            "replaces": described(text(), "The id of a scenario that this one is played in place of."),
            "party": described(party, "Who plays, if not the rule set's usual party."),
            "options": { "type": "object", "properties": options.collect::<Map<_, _>>() },
            "board": book.board(),
            "tiles": by_name(book.part(&names.tile, json!({}))),
            "cells": by_name(book.part(&names.cell, json!({}))),
            "pieces": by_name(list_of(json!({ "anyOf": [text(), place] }))),
            "piles": { "type": "object", "properties": piles, "additionalProperties": cards },
        });
        let properties = book.properties(&names.scenario, book.properties(&names.campaign, kernels).into());
        let head = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "required": ["name", "ruleset"] });
        entries(head).into_iter().chain(entries(table_of(properties))).collect()
    }
}
