//! The one way in which format 1 is written. Checksums and hashes are taken of this text, so the spelling of a
//! number cannot be left to a library, whose next version may choose another.

use std::io;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use xxhash_rust::xxh3::xxh3_64;

struct Compact;

impl Formatter for Compact {
    fn write_f64<W: ?Sized + io::Write>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        writer.write_all(float(value).as_bytes())
    }
}

/// The fewest digits that give the number back, and of those the nearest, or the even one of two. From 0.00001 up to
/// 1e16 it is written out, with at least one decimal; otherwise it has an exponent with a sign.
fn float(value: f64) -> String {
    let shortest = format!("{value:e}");
    let decimals = shortest.split('e').next().unwrap_or_default().split('.').nth(1).map_or(0, str::len);
    // Of two that are equally near, Rust's shortest form takes the greater, and its rounding takes the even one.
    let rounded = format!("{value:.decimals$e}");
    let text = if rounded.parse() == Ok(value) { rounded } else { shortest };
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (sign, digits) = (if value.is_sign_negative() { "-" } else { "" }, mantissa.replace(['-', '.'], ""));
    match exponent.parse::<i32>().unwrap_or(0) {
        exponent @ -5..0 => format!("{sign}0.{}{digits}", "0".repeat((-1 - exponent) as usize)),
        exponent @ 0..16 => {
            let whole = exponent as usize + 1;
            let digits = format!("{digits:0<width$}", width = whole + 1);
            format!("{sign}{}.{}", &digits[..whole], &digits[whole..])
        }
        exponent => format!("{mantissa}e{exponent:+}"),
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    let mut bytes = Vec::with_capacity(1024);
    // Our types have no keys but strings, and a list in memory takes every write.
    let _ = value.serialize(&mut Serializer::with_formatter(&mut bytes, Compact));
    String::from_utf8(bytes).unwrap_or_default()
}

pub(crate) fn checksum(json: &str) -> u64 {
    xxh3_64(json.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::float;

    /// These are as release 1 wrote them.
    #[test]
    fn numbers_are_spelled_as_they_always_were() {
        let spellings = [
            "0.0",
            "-0.0",
            "1.0",
            "-1.5",
            "0.1",
            "0.30000000000000004",
            "100.0",
            "123456.789",
            "0.00001",
            "0.000012",
            "1e-6",
            "-1.25e-7",
            "1000000000000000.0",
            "9007199254740992.0",
            "1e+16",
            "1.2345e+20",
            "5e-324",
            "1.7976931348623157e+308",
            "2.9802322387695312e-8",
            "1125899906842624.2",
        ];
        for spelling in spellings {
            assert_eq!(float(spelling.parse().unwrap()), spelling);
        }
    }
}
