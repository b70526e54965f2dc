//! Every invented value of a game, as a script that an owner of the box can correct.

use super::code;
use crate::lua::convert::to_data;
use crate::model::{Data, Name};
use crate::play::Rules;
use crate::rules::{Book, Def, Slot, Spec};

impl Book {
    /// The invented fields of a definition, if it is a stand-in.
    pub(super) fn guessed_fields<'a>(&self, def: &'a Def) -> Option<Vec<(&'a Name, &'a Slot)>> {
        let mark = &self.names.stand_in;
        match def.data(mark) {
            Data::Bool(true) => Some(self.printed(def).into_iter().filter(|(name, _)| *name != mark).collect()),
            Data::List(listed) if !listed.is_empty() => {
                let slot = |field: &Data| def.slots.iter().find(|(name, _)| Some(name.as_str()) == field.as_text());
                Some(listed.iter().filter_map(slot).collect())
            }
            _ => None,
        }
    }

    /// The lines inside the `extend` of a stand-in.
    fn guesses(&self, spec: &Spec) -> Option<Vec<String>> {
        if spec.what == "die" {
            let faces = self.dice.get(&spec.id).filter(|_| spec.is_stand_in())?.faces.clone();
            return Some(vec![format!("faces = {},", code(&Data::List(faces.into()))), "stand_in = true,".into()]);
        }
        let (def, names) = (self.find_def(&spec.id).filter(|_| spec.is_content)?, &self.names);
        let mark = def.data(&names.stand_in);
        let fields = self.guessed_fields(def)?;
        let line = |(name, slot): &(_, &Slot)| match to_data(&slot.lua) {
            Ok(data) => format!("{name} = {},", code(&data)),
            Err(_) => format!("-- `{name}` is code, in {}.", spec.origin.source.path()),
        };
        let has_code = !spec.items.is_empty() && *mark == Data::Bool(true);
        let hooks = has_code.then(|| format!("-- Its hooks and actions are in {}.", spec.origin.source.path()));
        Some(fields.iter().map(line).chain(hooks).chain([format!("stand_in = {},", code(mark))]).collect())
    }
}

impl Rules {
    /// For each kind that has stand-ins, and for `die`: Lua that sets each invented value to what it is now.
    pub fn stand_ins(&self) -> Vec<(String, String)> {
        let mut scripts = std::collections::BTreeMap::<String, String>::new();
        for (spec, lines) in self.book().specs.iter().filter_map(|spec| Some((spec, self.book().guesses(spec)?))) {
            let what = if super::luals::is_identifier(&spec.what) {
                format!(".{}", spec.what)
            } else {
                format!("[{:?}]", spec.what)
            };
            let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
            *scripts.entry(spec.what.clone()).or_default() += &format!("\nextend{what} \"{}\" {{\n{body}}}\n", spec.id);
        }
        scripts.into_iter().collect()
    }
}
