//! The report for programs.

use serde_json::{Map, Value, json};

use super::summary::Summary;
use super::{Arm, Results};

pub fn arm(arm: &Arm, summary: &Summary) -> Value {
    let measures =
        arm.measures.iter().zip(&summary.measures).map(|(id, mean)| (id.to_string(), json!(mean.estimate())));
    let usage = summary
        .usage
        .iter()
        .map(|used| json!({ "sort": used.sort, "key": used.key, "times": used.times, "games": used.games, "offered": used.offered }));
    let mut report = json!({
        "games": summary.games,
        "outcomes": summary.outcomes,
        "errors": summary.errors,
        "turns": summary.turns,
        "decisions": summary.decisions,
        "digest": format!("{:016x}", summary.digest),
        "win_rate": summary.win_rate(),
        "length": summary.length.estimate(),
        "defeats": summary.defeats,
        "measures": measures.collect::<Map<_, _>>(),
        "usage": usage.collect::<Vec<_>>(),
        "never_taken": summary.never_taken().map(|used| used.key).collect::<Vec<_>>(),
        "faults": summary.faults,
    });
    for (key, wins) in [("wins", &summary.wins), ("wins_by_side", &summary.wins_by_side)] {
        if !wins.is_empty() {
            report[key] = json!(wins);
        }
    }
    report
}

pub fn report(results: &Results) -> Value {
    let (first, summary) = &results.arms[0];
    let mut report = arm(first, summary);
    report["seconds"] = results.seconds.into();
    report["seed"] = first.setup.seed.into();
    report["interrupted"] = results.interrupted.into();
    if let Some(is_precise) = results.is_precise {
        report["precise"] = is_precise.into();
    }
    if let Some(sweep) = &results.sweep {
        report["sweep"] = sweep.json(results);
    }
    if let (Some(paired), Some((second, summary))) = (results.paired(), results.arms.get(1)) {
        let others: Map<_, _> =
            paired.others().into_iter().map(|(id, change)| (id.to_string(), json!(change))).collect();
        report["comparison"] = json!({
            "win_rate": paired.win_rate(),
            "distinguishable": paired.win_rate().excludes_zero(),
            "verdict": results.verdict(paired),
            "others": others,
            "variant": arm(second, summary),
        });
    }
    report
}
