//! Other rules to set against some in a simulation.

use std::sync::Arc;

use crate::fault::{Error, Result, Source, suggest};
use crate::packs::{Bundle, INTERFACE, Pack};
use crate::play::Rules;

impl Rules {
    /// A bundle whose games part from these rules' games of the same seed as late as they can.
    ///
    /// Each of its shuffles puts the cards that these rules have in the order that they get here, and then slips each other
    /// card in at random. Every order is as likely as before, but a seed no longer gives the game that it gives in play.
    pub fn paired(&self, other: &Bundle) -> Bundle {
        Bundle { paired: Some(self.book().defs.iter().map(|def| def.id.to_string()).collect()), ..other.clone() }
    }

    /// The bundle of these rules with one field of one definition changed. The value is read as a spreadsheet's cell is.
    pub fn with_field(&self, definition: &str, field: &str, value: &str) -> Result<Bundle> {
        let defs = || self.book().defs.iter();
        let unknown =
            || format!("nothing is called `{definition}`{}", suggest(definition, defs().map(|def| def.id.as_str())));
        let def = defs().find(|def| def.id.as_str() == definition).ok_or_else(|| Error::Usage(unknown()))?;
        let requires: Vec<&str> = self.bundle().packs().map(Pack::name).collect();
        let manifest = format!(
            "name = 'swept-value'\ninterface = {INTERFACE}\nrequires = {requires:?}\nsheets = {{ {:?} = 'value.csv' }}",
            def.kind.as_str()
        );
        let cell = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
        let sheet = format!("id,{}\n{},{}\n", cell(field), cell(definition), cell(value));
        let files = [("pack.toml", manifest), ("value.csv", sheet)];
        let pack = Pack::from_files(files.map(|(path, text)| (path.into(), Source::new("--sweep", &text))))?;
        let mut bundle = self.bundle().clone();
        bundle.packs.push(Arc::new(pack));
        Ok(bundle)
    }
}
