//! Measuring text, and setting it in columns and paragraphs.

use unicode_width::UnicodeWidthStr;

use super::plain;

/// How many columns text takes.
pub fn columns(text: &str) -> usize {
    plain(text).width()
}

/// Text filled out with spaces to a width.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(columns(text))))
}

/// Rows in aligned columns.
pub fn table(rows: &[Vec<String>]) -> String {
    let width =
        |at: usize| rows.iter().filter(|row| row.len() > at + 1).map(|row| columns(&row[at])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<String> = row.iter().zip(&widths).map(|(cell, &width)| pad(cell, width)).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// Items after a lead, broken into lines that hang from the end of the lead.
pub fn wrap<S: AsRef<str>>(lead: &str, items: impl IntoIterator<Item = S>, gap: &str, width: usize) -> String {
    let (mut out, indent) = (lead.to_string(), columns(lead));
    let mut used = indent;
    for item in items {
        let size = columns(item.as_ref());
        if used > indent && used + gap.len() + size >= width {
            out += &format!("{}\n{}", gap.trim_end(), " ".repeat(indent));
            used = indent;
        } else if used > indent {
            out += gap;
            used += gap.len();
        }
        out += item.as_ref();
        used += size;
    }
    out + "\n"
}

/// Lines in which tabs part the columns, as in a rule set's status.
pub fn tabbed(lines: &[String]) -> String {
    table(&lines.iter().map(|line| line.split('\t').map(str::to_string).collect()).collect::<Vec<_>>())
}
