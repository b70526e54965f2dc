//! The `result` of each [`Answer`]. Programs rely on these keys.

use serde_json::{Value, json};

use crate::articles::Lookup;
use crate::draw;
use crate::markup::{FIXED_WIDTH, plain};
use crate::session::{Answer, PastInput, Waiting};

fn past_input(input: &PastInput) -> Value {
    json!({ "input": input.number, "line": input.line, "marks": input.marks, "undone": input.is_undone })
}

pub fn result(answer: &Answer) -> Value {
    match answer {
        Answer::Nothing
        | Answer::Quit
        | Answer::Undone { .. }
        | Answer::Saved(_)
        | Answer::Loaded(_)
        | Answer::Rewound { .. }
        | Answer::Recorded(_) => Value::Null,

        // The result of these is their text.
        Answer::Commands(_)
        | Answer::Help(_)
        | Answer::Scenario { .. }
        | Answer::Map(_)
        | Answer::MapWritten(_)
        | Answer::WillStop { .. }
        | Answer::Tracing(_)
        | Answer::Marked { .. } => plain(&draw::answer(answer, FIXED_WIDTH)).into(),

        Answer::BotPlayed(list)
        | Answer::Visible { squares: list, .. }
        | Answer::Adjacent(list)
        | Answer::Stops(list)
        | Answer::Differences(list)
        | Answer::Reloaded { changes: list }
        | Answer::Switched { keys: list, .. } => json!(list),

        Answer::Options(Waiting::Decision { decision, .. }) => json!(decision.options),
        Answer::Options(_) => Value::Null,
        Answer::Status(lines) => json!(lines),
        Answer::View(view) => json!(view),
        Answer::Sheet { sheet, .. } => json!(sheet),
        Answer::Log(lines) => lines.iter().map(|line| json!({ "number": line.number, "text": line.text })).collect(),
        Answer::Hint { id, .. } | Answer::Created { id } => json!(id),
        Answer::Sight { sight, .. } => json!({ "visible": sight.blocker.is_none() }),
        Answer::Route { route: Some(route), .. } => {
            json!({ "steps": route.squares.len(), "route": route.squares, "cost": route.cost })
        }
        Answer::Route { route: None, .. } => json!({ "steps": null, "route": [], "cost": null }),
        Answer::Evaluated { value, .. } | Answer::Edited(value) => value.clone(),
        Answer::Causes(roots) => json!(roots),
        Answer::Offered { .. } => json!({ "offered": true, "reason": null }),
        Answer::NotOffered { reason } => json!({ "offered": false, "reason": reason }),
        Answer::Odds(odds) => json!(odds),
        Answer::History { inputs, .. } => inputs.iter().map(past_input).collect(),
        Answer::Reseeded(seed) => json!(seed),
        Answer::Replayed { inputs, divergence } => json!({ "inputs": inputs, "differs": divergence }),
        Answer::Hooks(hooks) => json!(hooks),
        Answer::Articles(Lookup::Index(_)) => json!([]),
        Answer::Articles(Lookup::Found(articles)) => json!(articles),
        Answer::Effects(effects) => json!(effects),
        Answer::Piles(piles) => json!(piles),
        Answer::Phases(phases) => json!(phases),
    }
}
