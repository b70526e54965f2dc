//! Secret choices that several players make at once.
//!
//! Each commits in any order, as an input of its own. The answers are only on the tape until the last is in.

use mlua::Value;

use super::question::{answer, list_answers};
use super::{Asking, Offer, Question, Vm, edit};
use crate::model::{EntityId, Stream};

/// What one player may choose. A function lists it for that player.
fn offers_of(vm: &Vm, asking: &Asking, player: EntityId, options: &Value) -> mlua::Result<Vec<Offer>> {
    let listed = match options {
        Value::Function(list) => vm.pure(|| list.call(player))?,
        fixed => fixed.clone(),
    };
    let mut offers = list_answers(vm, asking.can.as_ref(), Some(player), listed)?;
    offers.extend(asking.none.iter().map(|label| Offer::plain(Value::Nil, "pass", label)));
    for offer in &mut offers {
        if let Offer::Answer { by, .. } = offer {
            *by = Some(player);
        }
    }
    Ok(offers)
}

fn value_of(offer: Option<&Offer>) -> Value {
    if let Some(Offer::Answer { value, .. }) = offer { value.clone() } else { Value::Nil }
}

/// Each player's answer. One who has no option gives `nil`.
pub(super) fn choose(
    vm: &Vm,
    players: &[EntityId],
    asking: Asking,
    options: &Value,
) -> mlua::Result<Vec<(EntityId, Value)>> {
    vm.impure("ask a question")?;
    let (mut question, mut answers) = (Question { asking, offers: Vec::new() }, Vec::<(EntityId, Value)>::new());
    loop {
        question.offers.clear();
        let mut waiting = Vec::new();
        for &player in players.iter().filter(|player| answers.iter().all(|(done, _)| done != *player)) {
            let own =
                if waiting.contains(&player) { Vec::new() } else { offers_of(vm, &question.asking, player, options)? };
            waiting.extend((!own.is_empty()).then_some(player));
            question.offers.extend(own);
        }
        question.asking.who = match waiting[..] {
            [] => return Ok(answers),
            [last] => Some(last),
            _ => None,
        };
        if edit::replay(vm, None)? {
            continue;
        }
        vm.run.borrow_mut().last_deal = None;
        let chosen = question.offers.get(answer(vm, &question)?);
        // A bot that looks ahead from here must not learn what the others have chosen.
        let deal = vm.run.borrow_mut().last_deal.take();
        if let Some(deal) = deal {
            let mut stream = Stream::new(deal.seed, "commitments");
            answers.sort_by_key(|(player, _)| *player);
            for (player, value) in answers.iter_mut().filter(|(player, _)| !deal.eyes.contains(player)) {
                let own = offers_of(vm, &question.asking, *player, options)?;
                *value = value_of(own.get(stream.below(own.len())));
            }
        }
        answers.push((chosen.and_then(Offer::committer).unwrap_or(waiting[0]), value_of(chosen)));
    }
}
