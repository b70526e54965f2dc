//! A pack's spreadsheets: CSV files, read as far as the text of their cells.

use super::{Item, Toml};
use crate::fault::{Fault, Origin, Source, suggest};
use crate::model::board::column_name;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
const MOST_ROWS: usize = 20_000;
/// Is read after the file. If it ends up inside a cell, a quote was left open.
const LAST_LINE: &str = "\u{4}";

/// One file that `sheets` names in a `pack.toml`.
#[derive(Clone, Debug)]
pub(crate) struct Spreadsheet {
    /// Each row is a definition of this kind.
    pub kind: String,
    pub source: Source,
    /// Where the `pack.toml` names it.
    pub named_at: Origin,
}

/// The text of one cell, and where it is.
#[derive(Clone)]
pub(crate) struct Jotting {
    pub text: String,
    /// As a spreadsheet program counts them, from 1.
    pub row: usize,
    pub column: usize,
    pub origin: Origin,
}

/// A spreadsheet without its title, its empty rows and its remarks.
pub(crate) struct Grid {
    pub headings: Vec<Jotting>,
    /// The place among the headings of `id`.
    pub id_column: usize,
    pub rows: Vec<Vec<Jotting>>,
    /// Programs part the cells with semicolons where a comma is the decimal point.
    pub has_decimal_commas: bool,
}

impl Jotting {
    pub fn fault(&self, why: impl std::fmt::Display) -> Fault {
        let column = column_name(self.column as i32).to_uppercase();
        self.origin.fault(format!("row {}, column {column}: {why}", self.row))
    }

    /// A heading or an id that starts with `#` makes a remark of its column or its row.
    pub fn is_remark(&self) -> bool {
        self.text.starts_with('#')
    }
}

/// How two paths within a pack are compared.
pub(super) fn plain_path(path: &str) -> String {
    path.trim().replace('\\', "/").trim_start_matches("./").to_lowercase()
}

/// Each kind with the node of each of its files.
fn listed(manifest: &Toml) -> Result<Vec<(&str, &Toml)>, Fault> {
    let mut all = Vec::new();
    for (kind, node) in manifest.entries_of("sheets")? {
        let files = if let Item::List(files) = &node.item { &files[..] } else { std::slice::from_ref(node) };
        for file in files {
            if [".xlsx", ".xls", ".ods", ".numbers"]
                .iter()
                .any(|ending| plain_path(file.text().unwrap_or_default()).ends_with(ending))
            {
                return Err(file.fault("a sheet is a CSV file; save this one as \"CSV UTF-8\", and name that here"));
            }
            all.push((kind.as_str(), file));
        }
    }
    Ok(all)
}

fn records(source: &Source, separator: u8) -> Result<Vec<Vec<Jotting>>, Fault> {
    let text = format!("{}\n{LAST_LINE}", source.text());
    let mut reader = csv::ReaderBuilder::new();
    let mut reader = reader.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let (mut records, mut inner_breaks) = (Vec::<Vec<Jotting>>::new(), 0);
    for record in reader.records().take(MOST_ROWS + 2) {
        let record = record.map_err(|error| Fault::in_file(source.path(), error))?;
        // A record's position is the end of the one before, which may be followed by empty lines.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let line = line + text.as_bytes().iter().skip(byte).take_while(|&&byte| byte == b'\n').count();
        let (row, origin) = (line - inner_breaks, Origin::line(source, line));
        inner_breaks += record.as_slice().matches('\n').count();
        let jotting =
            |(column, text): (usize, &str)| Jotting { text: text.trim().into(), row, column, origin: origin.clone() };
        records.push(record.iter().enumerate().map(jotting).collect());
    }
    Ok(records)
}

fn id_column(record: &[Jotting]) -> Option<usize> {
    record.iter().position(|cell| cell.text.eq_ignore_ascii_case("id"))
}

impl Spreadsheet {
    /// The [plain paths](plain_path) of the files that a `pack.toml` names.
    pub(super) fn paths(manifest: &Toml) -> Result<Vec<String>, Fault> {
        listed(manifest)?.into_iter().map(|(_, file)| file.text().map(plain_path)).collect()
    }

    pub(super) fn all<'a>(
        manifest: &Toml,
        files: impl Iterator<Item = (&'a String, &'a Source)> + Clone,
    ) -> Result<Vec<Spreadsheet>, Fault> {
        let find = |(kind, file): (&str, &Toml)| {
            let wanted = file.text()?;
            let (_, source) =
                files.clone().find(|(path, _)| plain_path(path) == plain_path(wanted)).ok_or_else(|| {
                    file.fault(format!(
                        "the pack has no file `{wanted}`{}",
                        suggest(wanted, files.clone().map(|(path, _)| path))
                    ))
                })?;
            Ok(Spreadsheet { kind: kind.trim().to_lowercase(), source: source.clone(), named_at: file.origin.clone() })
        };
        listed(manifest)?.into_iter().map(find).collect()
    }

    /// The header is the first row that has the heading `id`. The separator is the one that gives it the most cells.
    pub fn grid(&self) -> Result<Grid, Fault> {
        let mut best: Option<Grid> = None;
        for separator in SEPARATORS {
            let mut records = records(&self.source, separator)?.into_iter();
            let Some((id_column, headings)) = records.find_map(|record| Some((id_column(&record)?, record))) else {
                continue;
            };
            if best.as_ref().is_none_or(|best| headings.len() > best.headings.len()) {
                best =
                    Some(Grid { headings, id_column, rows: records.collect(), has_decimal_commas: separator == b';' });
            }
        }
        let no_header =
            || Fault::at(&self.source, 1, "no row has the heading `id`; add a column that gives each row its id");
        let mut grid = best.ok_or_else(no_header)?;
        match grid.rows.pop().as_deref().unwrap_or(&grid.headings) {
            [only] if only.text == LAST_LINE => {}
            [.., last] if last.text.ends_with(LAST_LINE) => {
                return Err(last.fault("a quote opens here, and is never closed"));
            }
            _ => return Err(Fault::in_file(self.source.path(), format!("a sheet may have at most {MOST_ROWS} rows"))),
        }
        let is_header =
            |row: &[Jotting]| row.iter().zip(&grid.headings).all(|(cell, heading)| cell.text == heading.text);
        let is_remark = |row: &[Jotting]| row.get(grid.id_column).is_some_and(Jotting::is_remark);
        grid.rows.retain(|row| row.iter().any(|cell| !cell.text.is_empty()) && !is_header(row) && !is_remark(row));
        Ok(grid)
    }
}
