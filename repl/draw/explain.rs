//! Explanations: trees of causes, odds, and where a replay differs.

use rulekeeper_engine::{Advice, Cause, CauseKind, Divergence, Odds};

use crate::markup::Ink;

fn cause(node: &Cause, lead: &str, indent: &str, out: &mut String) {
    let text = match node.kind {
        CauseKind::Said => Ink::Green.paint(format!("\"{}\"", node.text)),
        CauseKind::Skipped => Ink::Grey.paint(format!("not fired: {}", node.text)),
        CauseKind::Hook => Ink::Magenta.paint(&node.text),
        CauseKind::Die => Ink::Cyan.paint(format!("die {}", node.text)),
        CauseKind::Change => Ink::Yellow.paint(&node.text),
        CauseKind::Input => Ink::Bold.paint(&node.text),
        _ => node.text.clone(),
    };
    let effects = (!node.effects.is_empty()).then(|| format!(" => {}", node.effects.join(", ")));
    let place = node.place.as_ref().map(|place| Ink::Grey.paint(format!("  {place}")));
    let pointer = node.asked.then(|| Ink::Bold.paint("  <--"));
    out.extend(
        [Ink::Grey.paint(lead), text].into_iter().chain(effects).chain(place).chain(pointer).chain(["\n".into()]),
    );
    for (at, child) in node.children.iter().enumerate() {
        let (branch, stem) = if at + 1 == node.children.len() { ("└ ", "  ") } else { ("├ ", "│ ") };
        cause(child, &format!("{indent}{branch}"), &format!("{indent}{stem}"), out);
    }
}

/// Trees of causes.
pub fn causes(roots: &[Cause]) -> String {
    let mut out = String::new();
    roots.iter().for_each(|root| cause(root, "", "", &mut out));
    out
}

pub fn odds(odds: &Odds) -> String {
    let percent = 100.0 * odds.chance;
    let figure = match odds.fraction.filter(|(_, bottom)| (2..1_000_000).contains(bottom)) {
        _ if !odds.exact => format!("{percent:.1}% ± {:.1} (95%), sampled {} times", 100.0 * odds.error, odds.trials),
        Some((top, bottom)) => format!("{top}/{bottom} = {percent:.2}%, exact over {} ways", odds.trials),
        None => format!("{percent:.2}%, exact over {} way{}", odds.trials, if odds.trials == 1 { "" } else { "s" }),
    };
    if odds.answers.is_empty() {
        return format!("{figure}. No question came up.");
    }
    let answers: String = odds.answers.iter().map(|answer| format!("\n  {answer}")).collect();
    format!("{figure}. What was optional was declined, and other questions got their first option:{answers}")
}

pub fn replay(inputs: usize, divergence: Option<&Divergence>) -> String {
    let Some(Divergence { input, line, how, .. }) = divergence else {
        return format!("The start and all {inputs} inputs come out the same.");
    };
    let how: String = how.iter().map(|line| format!("\n  {line}")).collect();
    format!("The replay differs at input {input} ({line}). As played -> by the present rules:{how}")
}

/// Each option with its worth and what would follow it. One that stands alone needs no table.
pub fn advice(advice: &[Advice]) -> String {
    let row = |own: &Advice| {
        let line =
            if own.line.is_empty() { String::new() } else { Ink::Grey.paint(format!("then {}", own.line.join(", "))) };
        vec![format!("  {:+7.2}", own.worth), own.id.clone(), line]
    };
    match advice {
        [only] if only.line.is_empty() => String::new(),
        _ => crate::markup::table(&advice.iter().map(row).collect::<Vec<_>>()),
    }
}
