//! The order of hooks: bare priorities, and the named stages that stand for them.

use mlua::Value;

use super::Spec;
use super::build::Builder;
use crate::fault::Fault;

/// How many stages may lean on each other in a row.
const MOST_DEPTH: u32 = 30;
/// The stage of a hook that names none.
const USUAL: &str = "usual";

/// Higher runs first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Priority {
    pub number: i64,
    /// Puts a stage just before or after another, and between no two numbers.
    nudge: i64,
}

impl Builder<'_> {
    /// The priority of a stage, and how many others it leans on in a row. `askers` lean on it.
    fn stage_priority(&self, stage: &Spec, askers: u32) -> Result<(Priority, u32), Fault> {
        let (number, before, after) = (stage.integer("priority")?, stage.text("before")?, stage.text("after")?);
        let (key, other, direction) = match (number, before, after) {
            (Some(number), None, None) => return Ok((Priority { number, nudge: 0 }, 0)),
            (None, Some(other), None) => ("before", other, 1),
            (None, None, Some(other)) => ("after", other, -1),
            _ => return Err(stage.fault("give one of `before`, `after` and `priority`, as in `before = \"usual\"`")),
        };
        if askers >= MOST_DEPTH {
            return Err(
                stage.fault_at(key, format!("these stages lean on each other in a circle, or {MOST_DEPTH} deep"))
            );
        }
        let (anchor, depth) = match other.as_str() {
            USUAL => (Priority::default(), 0),
            _ => self
                .stage_priority(self.spec("hook_stage", &other).map_err(|why| stage.fault_at(key, why))?, askers + 1)?,
        };
        Ok((Priority { nudge: anchor.nudge + (direction << (MOST_DEPTH - depth)), ..anchor }, depth + 1))
    }

    pub(super) fn stage(&mut self, spec: &Spec) -> Result<(), Fault> {
        self.stage_priority(spec, 0)?;
        spec.finish().and(spec.no_items())
    }

    /// A hook's `priority`, and the name of its stage if it has one.
    pub(super) fn priority(&self, hook: &Spec) -> Result<(Priority, Option<String>), Fault> {
        let Some(Value::String(name)) = hook.get("priority") else {
            return Ok((Priority { number: hook.integer("priority")?.unwrap_or(0), nudge: 0 }, None));
        };
        let name = name.to_string_lossy();
        if name == USUAL {
            return Ok((Priority::default(), None));
        }
        let stage = self.spec("hook_stage", &name).map_err(|why| hook.fault_at("priority", why))?;
        // A faulty stage has been reported.
        Ok((self.stage_priority(stage, 0).unwrap_or_default().0, Some(name)))
    }
}
