//! Bots, and whole games played by them with no log and no unwinding.

mod greedy;
mod stats;

use std::cell::RefCell;
use std::rc::Rc;

pub(crate) use stats::Stats;
pub use stats::{Spot, Usage};

use crate::error::{Error, Result};
use crate::random::Stream;
use crate::run::{Drive, Offer, Policy, Position, Question, Setup};
use crate::script::{Rules, Vm};
use crate::state::Outcome;

/// A way of choosing among options. Neither sees face-down cards or future rolls, and neither gives up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Any option, each as likely as the others.
    #[default]
    Random,
    /// The best option by the rule set's hints, and by a look ahead where there is none.
    Greedy,
}

/// A bot at work. Its choice depends only on the position and on how many decisions came before.
pub(crate) struct Player {
    bot: Bot,
    dice: Stream,
    pub decisions: u64,
    /// It stops once it has made this many.
    limit: u64,
    pub last: Option<usize>,
}

impl Player {
    pub fn new(bot: Bot, seed: u64, decisions: std::ops::Range<u64>) -> Rc<RefCell<Player>> {
        // The seed decides the future rolls, so the greedy bot's own draws must not follow from it.
        let dice = Stream::new(if bot == Bot::Random { seed } else { 0 }, "the bot");
        Rc::new(RefCell::new(Player { bot, dice, decisions: decisions.start, limit: decisions.end, last: None }))
    }
}

/// The places of the options that do not give the game up.
fn willing(vm: Vm, question: &Question) -> impl Iterator<Item = usize> + Clone {
    let concedes = move |offer: &Offer| matches!(offer, Offer::Move(taken) if vm.book.actions[taken.action].concedes);
    question.offers.iter().enumerate().filter(move |(_, offer)| !concedes(offer)).map(|(at, _)| at)
}

impl Policy for Rc<RefCell<Player>> {
    fn pick(&mut self, vm: Vm, question: &Question) -> mlua::Result<Option<usize>> {
        let player = &mut *self.borrow_mut();
        if player.decisions >= player.limit {
            return Ok(None);
        }
        player.dice.seek(player.decisions);
        player.decisions += 1;
        let chosen = match player.bot {
            Bot::Random => match willing(vm, question).count() {
                all if all == question.offers.len() => Some(player.dice.below(all)),
                some => willing(vm, question).nth(player.dice.below(some)),
            },
            Bot::Greedy => greedy::choose(vm, question, player.dice.below(usize::MAX) as u64)?,
        };
        player.last = chosen.or(Some(0));
        Ok(player.last)
    }

    fn looks_ahead(&self) -> bool {
        self.borrow().bot == Bot::Greedy
    }
}

/// Lets a player choose, and stops before the choice takes effect.
pub(crate) struct Adviser(pub Rc<RefCell<Player>>);

impl Policy for Adviser {
    fn pick(&mut self, vm: Vm, question: &Question) -> mlua::Result<Option<usize>> {
        self.0.pick(vm, question).map(|_| None)
    }
}

/// One game that a bot has played.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Playout {
    /// How it ended. There is none after an error, or at the limit of decisions.
    pub outcome: Option<Outcome>,
    /// The script error, or the stuck position, that ended it.
    pub error: Option<Error>,
    /// How many turns began.
    pub turns: u32,
    /// How many decisions were made.
    pub decisions: u64,
    /// Stands for its last state.
    pub digest: u64,
    /// In the order of [`Rules::measures`].
    pub measures: Vec<f64>,
}

impl Rules {
    /// Whether there is a game to play, and not just a board.
    pub fn has_turns(&self) -> bool {
        self.book().phases.contains_key(&self.book().names.game)
    }

    /// The ids of the measures that the rule set declares.
    pub fn measures(&self) -> Vec<&'static str> {
        self.book().measures.iter().map(|measure| measure.id.as_str()).collect()
    }

    /// Has a bot play a whole game, of at most `limit` decisions. It fails only if the set-up does not
    /// fit the rules. The game is also counted towards [`Rules::take_usage`] and [`Rules::take_spots`].
    pub fn play_out(&self, setup: &Setup, bot: Bot, limit: u64) -> Result<Playout> {
        let vm = self.vm();
        let seating = vm.seating(setup)?;
        let player = Player::new(bot, setup.seed, 0..limit);
        let drive = Drive {
            setup: Some((setup, &seating)),
            policy: Some(Box::new(player.clone())),
            counting: true,
            ..Drive::default()
        };
        let ended = vm.drive(&Position::default(), drive).map_err(Error::from).and_then(|reached| {
            let (state, measures) = (&reached.state, vm.final_measures(&reached.state)?);
            Ok(Playout {
                outcome: state.outcome.clone(),
                turns: state.turns,
                digest: crate::game::fingerprint(state),
                measures,
                ..Playout::default()
            })
        });
        vm.kernel.stats.borrow_mut().end_game();
        let playout = ended.unwrap_or_else(|error| Playout { error: Some(error), ..Playout::default() });
        Ok(Playout { decisions: player.borrow().decisions, ..playout })
    }
}
