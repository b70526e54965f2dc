//! All that one page shows. It is made from the game as that page's viewer has it. `web/types.js` describes it.

use std::collections::BTreeSet;

use rulekeeper_engine::{Beat, Decision, Game, LogLine, PanelView, Result, Seat};
use serde_json::{Map, Value, json};

use super::dealer::{BotState, Dealer};
use super::links::Role;
use super::scene::scene;
use crate::markup::plain;

/// The page asks for earlier lines when they are wanted.
const LOG_LINES: usize = 120;
/// The last so many of a long run of events are shown.
const MOST_BEATS: usize = 400;

/// Names a position, as far as the viewer can tell it from others.
pub fn position(game: &Game) -> String {
    format!("{}-{}", game.input_count(), game.hash())
}

pub fn log(lines: &[LogLine]) -> Value {
    lines.iter().map(|line| json!({ "number": line.number, "text": plain(&line.text) })).collect()
}

pub fn cards(game: &Game, names: &[impl AsRef<str>]) -> Result<Map<String, Value>> {
    Ok(game.cards(names)?.into_iter().map(|(name, card)| (name, json!(card))).collect())
}

/// Without the options that are a secret of a seat that is not the viewer's.
fn own_decision(game: &Game) -> Option<Decision> {
    let mut decision = game.decision()?.clone();
    let mut are_own = (0..decision.options.len()).map(|option| !game.is_anothers(option));
    decision.options.retain(|_| are_own.next() == Some(true));
    decision.options.iter().any(|option| !option.anytime).then_some(decision)
}

/// What the page needs the cards of at once.
fn with_cards(game: &Game, decision: Option<&Decision>, panels: &[PanelView]) -> Vec<String> {
    let mut names = BTreeSet::new();
    if let Some(Decision { who, source, options, .. }) = decision {
        names.extend(source.iter().chain([who]).cloned());
        for option in options {
            // An answer that names no entity may end in a definition, such as a skill to learn.
            let last_word = option.id.rsplit_once(' ').filter(|_| option.refers.is_empty());
            names.extend(option.refers.iter().cloned().chain(last_word.map(|(_, word)| word.into())));
        }
    }
    // They stand in for the panels of a rule set that has none.
    if panels.iter().all(|panel| panel.id.is_none()) {
        names.extend(game.seats().into_iter().map(|seat| seat.id));
        names.extend(game.piles(false).into_iter().map(|pile| pile.id));
    }
    names.into_iter().collect()
}

/// The snapshot as it is sent, with what has happened since the last.
pub fn with_beats(snapshot: &Value, game: &Game, beats: &[Beat]) -> String {
    let beats = &beats[beats.len().saturating_sub(MOST_BEATS)..];
    let drawn = beats.iter().filter_map(|beat| if let Beat::Drawn { entity, .. } = beat { Some(entity) } else { None });
    // The snapshot tells of a card whose `facts` fail.
    let drawn = cards(game, &drawn.collect::<Vec<_>>()).unwrap_or_default();
    format!(r#"{{"beats":{},"drawn":{},"snapshot":{snapshot}}}"#, json!(beats), Value::from(drawn))
}

impl Dealer {
    fn for_the_host(&self, game: &Game) -> Value {
        let (bundle, setup, is_strict) = (game.rules().bundle(), game.setup(), game.viewer().is_strict());
        let breakpoints: Vec<String> = game.stops.breakpoints.iter().map(ToString::to_string).collect();
        json!({
            "lobby": self.hall.lobby,
            "origin": self.hall.shared_origin,
            "links": self.links.seats,
            "watch_link": self.links.watcher,
            "guests_may_undo": self.links.guests_may_undo,
            "may_edit": !is_strict,
            "seed": (!is_strict).then(|| setup.seed.to_string()),
            "again": {
                "scenario": bundle.scenario().id(),
                "party": setup.party,
                "options": setup.options,
                "packs": bundle.add_ons().map(|pack| pack.name()).collect::<Vec<_>>(),
                "manual_dice": setup.manual_dice,
            },
            "breakpoints": breakpoints,
            "watches": game.stops.watches,
            "notices": self.notices,
            "remarks": self.remarks,
            "reloads": self.reloads,
            "broken_edit": self.broken_edit,
        })
    }

    pub fn snapshot(&self, role: &Role, game: &Game) -> Value {
        let (decision, (title, brief), lines) = (own_decision(game), game.title(), game.log());
        let panels = game.panels();
        let named = with_cards(game, decision.as_ref(), panels.as_deref().unwrap_or_default());

        // A script that fails in one part leaves the others to play with.
        let mut faults = Vec::new();
        let mut or_fault = |part: Result<Value>| part.map_err(|error| faults.push(plain(&error.to_string()))).ok();
        let scene = or_fault(game.map().map(|map| scene(&map)));
        let panels = or_fault(panels.map(|panels| json!(panels)));
        let cards = or_fault(cards(game, &named).map(Value::from));

        let with_bot = |seat: &Seat| json!({ "id": seat.id, "name": seat.name, "side": seat.side, "is_viewer": seat.is_viewer, "is_bot": self.links.is_bot(&seat.id) });
        let actor = game.phases().into_iter().rev().find_map(|phase| phase.actor);
        json!({
            "at": position(game),
            "input": game.input_count(),
            "role": match role {
                Role::Host => "host",
                Role::Seat(_) => "seat",
                Role::Watcher => "watcher",
            },
            "title": title,
            "brief": brief,
            "seats": game.seats().iter().map(with_bot).collect::<Vec<_>>(),
            "scene": scene,
            "panels": panels.unwrap_or(json!([])),
            "piles": game.piles(false),
            "cards": cards.unwrap_or(json!({})),
            "pictures": self.pictures.keys().collect::<Vec<_>>(),
            "is_action": decision.as_ref().is_some_and(Decision::is_action),
            "decision": decision,
            "actor": actor.filter(|_| game.outcome().is_none()),
            "has_turns": game.rules().has_turns(),
            "stop": game.stop().map(|stop| if game.viewer().is_strict() { json!({}) } else { json!(stop) }),
            "outcome": game.outcome(),
            "log": log(&lines[lines.len().saturating_sub(LOG_LINES)..]),
            "can_undo": self.may_undo(role) && game.input_count() > 0,
            "can_redo": self.may_undo(role) && game.can_redo(),
            "are_bots_held": self.bots == BotState::Held,
            "faults": faults,
            "host": (*role == Role::Host).then(|| self.for_the_host(game)),
        })
    }
}
