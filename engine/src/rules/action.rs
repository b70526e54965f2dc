//! Actions, and the phases in which they are taken.

use mlua::{Function, Value};

use super::build::Builder;
use super::load::lua_fault;
use super::{Amount, EventSort, Limit, Spec, Type, is_command};
use crate::fault::{Complaint, Fault, Origin};
use crate::lua::Callee;
use crate::model::{Data, Name};
use crate::packs::INTERFACE;

/// One word after an action's id.
pub(crate) struct Argument {
    pub ty: Type,
    /// Lists the candidates. Without it they are everything of the type that is in play.
    pub from: Option<Callee>,
    /// Says why something is not among them. It is asked only when someone types that thing.
    pub why_not: Option<Callee>,
}

pub(crate) struct Action {
    pub id: Name,
    pub key: Name,
    pub origin: Origin,
    pub label: Option<Amount>,
    pub args: Vec<Argument>,
    pub when: Option<Callee>,
    pub can: Option<Callee>,
    pub run: Callee,
    pub hint: Option<Callee>,
    pub cost: Amount,
    pub limit: Option<Limit>,
    pub phase: Option<Name>,
    /// The definition or kind that it is written in.
    pub owner: Option<Name>,
    /// Also offered beside the answers to any question.
    pub anytime: bool,
    /// Offered once for all who may act, with no name in front.
    pub shared: bool,
    pub concedes: bool,
    /// Only its actor knows that it was taken.
    pub secret: bool,
    /// Offered, whatever `when` says, if nothing else is.
    pub fallback: bool,
    pub option: Option<Name>,
    pub scope: Option<Name>,
    pub event: usize,
}

pub(crate) struct Phase {
    pub id: Name,
    pub origin: Origin,
    pub each: Option<Callee>,
    pub when: Option<Callee>,
    pub run: Option<Callee>,
    pub repeats: bool,
    pub actions: bool,
    /// Lists who may act, where that is not the phase's actor alone.
    pub team: Option<Callee>,
    /// The actor's field that actions are paid from.
    pub points: Option<Name>,
    pub done: Option<Callee>,
    pub prompt: Option<Function>,
    pub parts: Vec<Name>,
    pub start_event: usize,
    pub end_event: usize,
}

impl Builder<'_> {
    fn entity_type(optional: bool) -> Type {
        let entity = Type::Entity(Name::new("entity"));
        if optional { Type::Optional(Box::new(entity)) } else { entity }
    }

    pub(super) fn phase(&mut self, spec: &Spec) -> Result<(), Fault> {
        let actor = self.event_field("actor", Self::entity_type(true), Value::Nil)?;
        let phase = Phase {
            id: spec.id.clone(),
            origin: spec.origin.clone(),
            start_event: self.add_event(
                &format!("start of {}", spec.id),
                EventSort::Phase,
                &spec.origin,
                vec![actor.clone()],
            )?,
            end_event: self.add_event(&format!("end of {}", spec.id), EventSort::Phase, &spec.origin, vec![actor])?,
            each: spec.callee(self.lua, "each")?,
            when: spec.callee(self.lua, "when")?,
            run: spec.callee(self.lua, "run")?,
            repeats: spec.flag("repeats")?,
            actions: spec.flag("actions")?,
            team: spec.callee(self.lua, "team")?,
            points: spec.text("points")?.map(|field| Name::new(&field)),
            done: spec.callee(self.lua, "done")?,
            prompt: spec.function("prompt")?,
            parts: spec.names("parts")?,
        };
        for (at, part) in phase.parts.iter().enumerate() {
            self.spec("phase", part).map_err(|why| spec.fault_at("parts", why))?;
            if phase.parts[..at].contains(part) {
                return Err(spec.fault_at("parts", format!("`{part}` is listed twice")));
            }
        }
        if let Some(field) =
            phase.points.as_ref().filter(|field| !self.book.kinds.values().any(|kind| kind.slots.contains_key(*field)))
        {
            return Err(spec.fault_at("points", Complaint::lacks(field, format!("nothing has a field `{field}`"))));
        }
        self.book.phases.get_or_insert_with(&spec.id, || phase);
        spec.finish().and(spec.no_items())
    }

    pub(super) fn actions(&mut self) {
        let common = self.specs.iter().filter(|spec| spec.what == "action").map(|spec| (spec, spec));
        for (owner, item) in common.chain(self.items().into_iter().filter(|(_, item)| item.what == "action")) {
            self.attempt(|builder| builder.action(owner, item));
        }
    }

    fn callee(&self, function: Option<Function>) -> Result<Option<Callee>, Fault> {
        function.map(|function| Callee::new(self.lua, function)).transpose().map_err(lua_fault)
    }

    fn argument(&self, spec: &Spec, declared: &Value) -> Result<Argument, Fault> {
        let wrong = |why: Complaint| spec.fault_at("args", why);
        let parts = declared
            .as_table()
            .and_then(|pick| Some((pick.raw_get::<String>("type").ok()?, pick.raw_get("from").ok()?)));
        let (ty, from) = parts.ok_or_else(|| wrong("write each of `args` as pick(\"kind\", candidates)".into()))?;
        let argument = Argument {
            ty: Type::parse(&ty, &self.kind_names).map_err(wrong)?,
            from: self.callee(from)?,
            why_not: self.callee(declared.as_table().and_then(|pick| pick.raw_get("why_not").ok()))?,
        };
        if argument.from.is_none() && !matches!(argument.ty.element(), Type::Entity(_)) {
            return Err(wrong(format!("pick(\"{ty}\") needs a function that lists the candidates").into()));
        }
        Ok(argument)
    }

    fn action(&mut self, owner: &Spec, spec: &Spec) -> Result<(), Fault> {
        if is_command(&spec.id, spec.interface) {
            return Err(spec.fault("this word is a command at the prompt; choose another id"));
        }
        if is_command(&spec.id, INTERFACE) {
            self.book.clashes.push(spec.fault(format!(
                "this word is a command at the prompt now. This pack is older, so its action stands, and the command \
                 is typed as `/{}`; choose another id before you write `interface = {INTERFACE}`",
                spec.id
            )));
        }
        if let Some(twin) = self.book.actions.iter().find(|action| action.id == spec.id) {
            return Err(spec.fault(format!("this id is already defined at {}", twin.origin)));
        }
        let fields = vec![
            self.event_field("actor", Self::entity_type(false), Value::Nil)?,
            self.event_field("action", Type::Text, Value::Nil)?,
            self.event_field("source", Self::entity_type(false), Value::Nil)?,
            self.event_field("target", Type::Any, Value::Nil)?,
            self.event_field("args", Type::Table, Value::Nil)?,
            self.event_field("cost", Type::Integer, Value::Nil)?,
        ];
        let event = self.add_event(&format!("action:{}", spec.id), EventSort::Action, &spec.origin, fields)?;
        let owned = !matches!(owner.what.as_str(), "action" | "rule");
        let phase = spec.text("phase")?.map(|id| self.spec("phase", &id).map_err(|why| spec.fault_at("phase", why)));
        let anytime = spec.flag("anytime")?;
        let run = spec.callee(self.lua, "run")?;
        let action = Action {
            id: spec.id.clone(),
            key: Name::new(&format!(
                "{}/{}/{}",
                spec.pack,
                if owner.what == "action" { "action" } else { &owner.id },
                spec.id
            )),
            origin: spec.origin.clone(),
            label: Amount::read(self.lua, spec, "label")?,
            args: spec.list("args")?.iter().map(|arg| self.argument(spec, arg)).collect::<Result<_, _>>()?,
            when: spec.callee(self.lua, "when")?,
            can: spec.callee(self.lua, "can")?,
            hint: spec.hint(self.lua)?,
            cost: Amount::read(self.lua, spec, "cost")?.unwrap_or(Amount::Fixed(Data::Int(i64::from(!anytime)))),
            limit: self.limit(spec)?,
            phase: phase.transpose()?.map(|phase| phase.id.clone()),
            owner: owned.then(|| owner.id.clone()),
            anytime,
            shared: spec.flag("shared")?,
            secret: spec.flag("secret")?,
            concedes: spec.flag("concedes")?,
            fallback: spec.flag("fallback")?,
            option: self.option_of(spec, owner)?,
            scope: spec.scope.clone(),
            event,
            run: spec.finish().and(spec.no_items()).and(run.ok_or_else(|| spec.fault("`run` is missing")))?,
        };
        let resolver = self.half.raw_get::<Function>("action_resolver");
        let resolve =
            resolver.and_then(|make| make.call((&action.run.function, action.args.len()))).map_err(lua_fault)?;
        self.book.events[event].resolve = self.callee(Some(resolve))?;
        let ix = self.book.actions.len();
        self.book.has_anytime_actions |= anytime;
        self.book.has_owned_actions |= owned;
        self.book.actions.push(action);
        if owned {
            self.defs_under(owner).into_iter().for_each(|def| self.book.defs[def].actions.push(ix));
        } else {
            self.book.common_actions.push(ix);
        }
        Ok(())
    }
}
