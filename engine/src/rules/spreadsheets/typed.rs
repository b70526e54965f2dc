//! Reading the text of a spreadsheet's cell as a value of its field's type.

use crate::fault::{Source, suggest, suggest_or_list};
use crate::model::Data;
use crate::packs::Toml;
use crate::rules::Type;
use crate::rules::spec::slug;

/// With the words that spreadsheets in some other languages write.
const YES: [&str; 11] = ["true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro"];
const NO: [&str; 8] = ["false", "no", "n", "0", "falsch", "faux", "falso", "onwaar"];
/// What a formula leaves when it fails.
const FAILURES: [&str; 8] = ["#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!"];

/// Whether a spreadsheet would take some text for a formula, unless an apostrophe is put before it.
pub(crate) fn needs_apostrophe(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

pub(crate) struct Typing<'a> {
    /// Of every definition and die.
    pub ids: &'a [String],
    pub has_decimal_commas: bool,
}

/// The word among some that a text means, whatever its letter case and spacing.
fn word_meant<'a>(text: &str, words: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let plain = slug(text);
    words.clone().find(|word| *word == text).or_else(|| words.into_iter().find(|word| slug(word) == plain))
}

fn flag(text: &str) -> Result<Data, String> {
    match text.to_lowercase().as_str() {
        word if YES.contains(&word) => Ok(Data::Bool(true)),
        word if NO.contains(&word) => Ok(Data::Bool(false)),
        _ => Err(format!("must be TRUE or FALSE, not `{text}`")),
    }
}

/// A table or a list, as TOML writes one. A table's braces may be left out.
fn table(text: &str) -> Result<Data, String> {
    let text = if text.starts_with(['{', '[']) { text.into() } else { format!("{{ {text} }}") };
    let parsed = Toml::parse(&Source::new("", &format!("value = {text}")));
    let value = parsed.and_then(|root| root.only_keys(&["value"]).and(root.need("value").map(Toml::data)));
    value.map_err(|fault| format!("must be a table, such as {{ damage = 2, tags = [\"fire\"] }}: {}", fault.message))
}

impl Typing<'_> {
    /// An error completes a sentence that starts with the field's name.
    pub fn read(&self, ty: &Type, text: &str) -> Result<Data, String> {
        if FAILURES.contains(&text) {
            return Err(format!("holds {text}, which a formula has left"));
        }
        let text = text.strip_prefix('\'').filter(|rest| needs_apostrophe(rest)).unwrap_or(text);
        self.value(ty, text)
    }

    fn value(&self, ty: &Type, text: &str) -> Result<Data, String> {
        match ty {
            Type::Optional(inner) => self.value(inner, text),
            Type::Text => Ok(Data::text(text)),
            Type::Boolean => flag(text),
            Type::Integer | Type::Number => self.number(ty, text),
            Type::Table => table(text),
            Type::List(inner) => self.list(inner, text),
            Type::Literal(_) | Type::Union(_) => self.one_of(ty, text),
            Type::Id(kind) => word_meant(text, self.ids.iter().map(String::as_str))
                .map(Data::text)
                .ok_or_else(|| format!("must be the id of a {kind}, not `{text}`{}", suggest(&slug(text), self.ids))),
            Type::Any if text.starts_with(['{', '[']) => table(text),
            Type::Any if ["true", "false"].contains(&&*text.to_lowercase()) => flag(text),
            Type::Any if text.chars().all(|c| "0123456789+-.,".contains(c)) && text.ends_with(char::is_numeric) => {
                self.number(&Type::Number, text)
            }
            Type::Any => Ok(Data::text(text)),
            Type::Function => Err("is code, which a sheet cannot hold; give it with `extend` in a script".into()),
            Type::Entity(_) => Err("names something in a game under way, which a sheet cannot".into()),
        }
    }

    fn number(&self, ty: &Type, text: &str) -> Result<Data, String> {
        let plain = text.replace('−', "-").replace(['\u{a0}', '\u{202f}'], "");
        if let Ok(whole) = plain.parse() {
            return Ok(Data::Int(whole));
        }
        if let Some((before, after)) = plain.trim_start_matches(['-', '+']).split_once(['.', ',']) {
            let is_grouped = before.parse::<u16>().is_ok_and(|n| (1..1000).contains(&n)) && after.len() == 3;
            let is_plain_point = plain.contains('.') && *ty == Type::Number && !self.has_decimal_commas;
            if is_grouped && after.parse::<u16>().is_ok() && !is_plain_point {
                return Err(format!(
                    "is `{text}`, which may mean {before}{after} or {before}.{after}; write {before}{after}, or another number of decimals"
                ));
            }
        }
        match plain.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite()) {
            Some(number) if number.fract() == 0.0 && number.abs() < 1e15 => Ok(Data::Int(number as i64)),
            Some(number) if *ty == Type::Number => Ok(Data::Float(number)),
            _ if *ty == Type::Number => Err(format!("must be a number, not `{text}`")),
            _ => Err(format!("must be a whole number, not `{text}`")),
        }
    }

    /// The narrowest reading wins: a listed word, then a number and the like, and plain text last.
    fn one_of(&self, ty: &Type, text: &str) -> Result<Data, String> {
        let words = ty.literals();
        if let Some(word) = word_meant(text, words.iter().copied()) {
            return Ok(Data::text(word));
        }
        let mut others: Vec<&Type> = if let Type::Union(members) = ty { members.iter().collect() } else { Vec::new() };
        others.retain(|member| !matches!(member, Type::Literal(_)));
        others.sort_by_key(|member| match member {
            Type::Integer | Type::Number => 0,
            Type::List(_) => 2,
            Type::Text => 3,
            _ => 1,
        });
        let hint = || {
            if others.is_empty() {
                suggest_or_list(text, words.iter().copied(), "it can be")
            } else {
                format!("; it is {ty}")
            }
        };
        others
            .iter()
            .find_map(|member| self.value(member, text).ok())
            .ok_or_else(|| format!("cannot be `{text}`{}", hint()))
    }

    /// Items are parted by the first of line breaks, `;`, `|` and `,` that the text has. Words and numbers may also be
    /// parted by spaces.
    fn list(&self, inner: &Type, text: &str) -> Result<Data, String> {
        if text.starts_with('[') || text == "{}" {
            return table(text);
        }
        if *inner == Type::Table {
            return table(&if text.starts_with('{') { format!("[{text}]") } else { format!("[{{ {text} }}]") });
        }
        let separator = ['\n', ';', '|', ','].into_iter().find(|&sign| text.contains(sign)).unwrap_or('\n');
        if *inner == Type::Number && self.has_decimal_commas && separator == ',' && !text.contains(", ") {
            return Err(format!(
                "is `{text}`, whose comma may part two numbers or be a decimal point; end each number with `;`"
            ));
        }
        let mut items = Vec::new();
        for part in text.split(separator).map(str::trim).filter(|part| !part.is_empty()) {
            match self.value(inner, part) {
                Ok(item) => items.push(item),
                Err(why) => {
                    let words = part.split_whitespace().map(|word| self.value(inner, word));
                    items.extend(words.collect::<Result<Vec<_>, _>>().map_err(|_| format!("has an item that {why}"))?);
                }
            }
        }
        Ok(Data::List(items.into()))
    }
}
