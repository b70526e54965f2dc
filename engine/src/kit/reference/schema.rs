//! A JSON Schema for the scenario files of a rule set.

use serde_json::{Map, Value, json};

use crate::model::Name;
use crate::play::Rules;
use crate::rules::{Book, Type};

fn list_of(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

fn table_of(properties: Map<String, Value>) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn entries(table: Value) -> Map<String, Value> {
    table.as_object().cloned().unwrap_or_default()
}

impl Book {
    fn ids(&self, kind: &str) -> Value {
        let mut ids: Vec<&str> = self.ids_of(&Name::new(kind)).into_iter().map(Name::as_str).collect();
        ids.sort_unstable();
        // A scenario's own script may define more.
        json!({ "type": "string", "examples": ids })
    }

    fn schema_of(&self, ty: &Type) -> Option<Value> {
        Some(match ty {
            Type::Any => json!({}),
            Type::Integer | Type::Number | Type::Text | Type::Boolean => json!({ "type": ty.to_string() }),
            Type::Table => json!({ "type": ["object", "array"] }),
            Type::Function => return None,
            Type::Literal(word) => json!({ "const": word }),
            Type::Entity(_) => json!({ "type": "string" }),
            Type::Id(kind) => self.ids(kind),
            Type::List(inner) => list_of(self.schema_of(inner)?),
            Type::Union(members) => {
                json!({ "anyOf": members.iter().filter_map(|own| self.schema_of(own)).collect::<Vec<_>>() })
            }
            Type::Optional(inner) => self.schema_of(inner)?,
        })
    }

    /// The fields of a kind that TOML can give, after some keys of the kernel's.
    fn properties(&self, kind: &Name, first: Value) -> Map<String, Value> {
        let mut fields: Vec<_> = self.kinds.get(kind).into_iter().flat_map(|own| &own.slots).collect();
        fields.sort_by_key(|(name, _)| *name);
        let described = |(name, slot): (&Name, &crate::rules::Slot)| {
            let (mut schema, doc) = (entries(self.schema_of(&slot.ty)?), self.field_doc(kind, name));
            schema.extend((!doc.is_empty()).then(|| ("description".into(), doc.into())));
            Some((name.to_string(), schema.into()))
        };
        entries(first).into_iter().chain(fields.into_iter().filter_map(described)).collect()
    }

    /// A part of the board. One that `is` a definition may have the fields of a further kind.
    fn part(&self, kind: &Name, mut first: Value) -> Value {
        first["is"] = self.ids(kind);
        json!({ "type": "object", "properties": self.properties(kind, first) })
    }
}

impl Rules {
    /// A JSON Schema for the scenarios and campaigns of these packs.
    pub fn scenario_schema(&self) -> Value {
        let (book, text) = (self.book(), || json!({ "type": "string" }));
        let names = &book.names;
        let edges = |kind| list_of(json!({ "anyOf": [text(), book.part(kind, json!({ "between": text() }))] }));
        let by_name = |each: Value| json!({ "type": "object", "additionalProperties": each });
        let place = json!({ "type": "object", "properties": { "at": text(), "id": text() }, "required": ["at"] });
        let cards = json!({ "anyOf": [list_of(text()), by_name(json!({ "type": "integer", "minimum": 0 }))] });
        let piles: Map<_, _> =
            book.ids_of(&names.pile).into_iter().map(|pile| (pile.to_string(), cards.clone())).collect();
        let game = book.properties(&names.game, json!({}));
        let options =
            book.options.iter().filter_map(|option| Some((option.id.to_string(), game.get(&*option.field)?.clone())));
        let board = json!({
            "style": { "enum": ["squares", "areas"] },
            "map": text(),
            "cells": by_name(text()),
            "walls": list_of(text()),
            "doors": edges(&names.door),
            "links": edges(&names.link),
            "borders": edges(&names.border),
            "corners": list_of(text()),
        });
        let kernels = json!({
            "ruleset": { "type": "string", "description": "The pack whose rules apply." },
            "replaces": { "type": "string", "description": "The id of a scenario that this one is played in place of." },
            "party": list_of(book.ruleset.seats.as_ref().map_or_else(text, |kind| book.ids(kind))),
            "options": { "type": "object", "properties": options.collect::<Map<_, _>>() },
            "board": table_of(entries(board)),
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
