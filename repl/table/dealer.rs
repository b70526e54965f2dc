//! One game's thread. It takes orders one at a time, has the bots play, and sends each page its snapshot.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use rulekeeper_engine::{Game, Result, Viewer};
use serde_json::Value;
use tokio::sync::{oneshot, watch};

use super::hall::{Hall, Table, locked};
use super::limits;
use super::links::{Links, Role};
use super::opening::Opener;
use super::orders::Order;
use super::snapshot::{position, with_beats};
use crate::chart::chores::Tabletop;
use crate::chart::pictures::{self, Pictures};
use crate::session::{Alarm, Autosave, Edits, Reply, Session};

/// A bot waits this long for each thing that the pages have to show, so that people can follow.
const BOTS_PAUSE: Duration = Duration::from_millis(220);
const MOST_PAUSES: usize = 16;

pub enum Message {
    Order(Role, Order, oneshot::Sender<Value>),
    Watch(Role, oneshot::Sender<watch::Receiver<String>>),
    Picture(String, oneshot::Sender<Option<PathBuf>>),
    FilesTouched,
    PutAway,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BotState {
    Ready,
    /// They have been asked at this position, and have nothing to do.
    Idle,
    /// After an undo or a fault, they wait for a person.
    Held,
}

impl BotState {
    /// An input of theirs would lose what can be redone.
    pub fn at(game: &Game) -> BotState {
        if game.can_redo() { BotState::Held } else { BotState::Ready }
    }
}

/// The pages of one role.
struct Audience {
    pages: watch::Sender<String>,
    /// What they were last sent, without its beats.
    snapshot: Value,
    /// The game as it was then.
    game: Game,
    /// With real components: the table as they had it at their last decision.
    tabletop: Tabletop,
}

impl Audience {
    fn new(game: &Game) -> Audience {
        // A page that opens in the middle of a game is beside a table that has been set.
        let is_set = game.setup().manual_dice && game.input_count() > 0;
        let tabletop = if is_set { Tabletop::of(game).unwrap_or_default() } else { Tabletop::default() };
        Audience { pages: watch::Sender::default(), snapshot: Value::Null, game: game.clone(), tabletop }
    }

    /// What they are to do with real components, now that the game has come to this.
    fn chores(&mut self, game: &Game) -> Value {
        if !game.setup().manual_dice {
            return Value::Null;
        }
        // A map that fails is told of in the snapshot.
        if self.snapshot["decision"].is_object() && position(&self.game) != position(game) {
            self.tabletop = Tabletop::of(&self.game).unwrap_or_default();
        }
        serde_json::json!(Tabletop::of(game).unwrap_or_default().chores_since(&self.tabletop, game))
    }
}

pub struct Dealer {
    /// Its viewer is the host's.
    pub session: Session,
    pub links: Links,
    pub hall: Arc<Hall>,
    pub pictures: Pictures,
    /// What the host is yet to dismiss.
    pub notices: Vec<String>,
    /// What was said of the rules as the game began, such as that some are stand-ins.
    pub remarks: Vec<String>,
    pub reloads: u32,
    /// Why the files on disk are not the rules in play.
    pub broken_edit: Option<String>,
    pub bots: BotState,
    pub is_closing: bool,
    /// The game began here, so it is worth no save until it has an input.
    is_new: bool,
    table: Arc<Table>,
    audiences: BTreeMap<Role, Audience>,
    bots_due: Option<Instant>,
    edits: Edits,
    alarm: Alarm,
    _lock: Option<File>,
}

impl Dealer {
    pub fn open(hall: Arc<Hall>, table: Arc<Table>, opener: Opener) -> anyhow::Result<Dealer> {
        let mut links = locked(&table.links).clone();
        let was_kept = links.sitting.is_some();
        let lock = (was_kept && hall.terms.saves).then(|| links.lock()).transpose()?;
        let (mut session, mut opening) = opener()?;
        let is_new = session.autosave.is_none() && !was_kept;
        (session.forgiving, session.plays_others) = (true, false);
        session.game.obey(&table.interrupt);
        if hall.terms.saves {
            session.autosave.get_or_insert_default();
        }
        if links.bots.is_none() {
            // At a table that others can reach, a rival's seat waits for whoever is to play it.
            let has_bots = session.game.viewer().is_strict() || hall.shared_origin.is_none();
            let others = session.game.seats().into_iter().filter(|seat| has_bots && !seat.is_viewer);
            links.vacant = others.map(|seat| seat.id).collect();
            links.bots = Some(links.vacant.clone());
        }
        let remarks =
            if is_new && session.game.input_count() == 0 { std::mem::take(&mut opening.notices) } else { Vec::new() };
        let inbox = table.inbox.clone();
        let mut dealer = Dealer {
            pictures: pictures::of(session.game.rules().bundle()),
            notices: Vec::new(),
            remarks,
            reloads: 0,
            broken_edit: None,
            bots: BotState::at(&session.game),
            is_closing: false,
            is_new,
            audiences: BTreeMap::new(),
            bots_due: None,
            edits: Edits::new(&session),
            alarm: Alarm::new(move || _ = inbox.send(Message::FilesTouched)),
            _lock: lock.or_else(|| hall.terms.saves.then(|| links.lock().ok())?),
            session,
            links,
            hall,
            table,
        };
        dealer.take_in(Ok(opening));
        dealer.keep_links();
        Ok(dealer)
    }

    pub fn run(mut self, messages: &Receiver<Message>) {
        while !self.is_closing {
            let wait = self.bots_due.map_or(limits::IDLE, |due| due.saturating_duration_since(Instant::now()));
            let message = messages.recv_timeout(wait);
            self.table.interrupt.set(false);
            match message {
                Ok(message) => self.handle(message),
                Err(RecvTimeoutError::Timeout) if self.bots_due.is_some() => {}
                Err(_) => self.is_closing = !self.table.is_watched() && locked(&self.table.used).is_some(),
            }
            if self.bots_due.take_if(|due| *due <= Instant::now()).is_some() {
                self.table.interrupt.set(false);
                self.let_a_bot_play();
            }
        }
    }

    /// A reply that cannot be sent was for a page that has gone.
    fn handle(&mut self, message: Message) {
        match message {
            Message::Order(role, order, reply) => {
                let may_change = order.may_change();
                *locked(&self.table.is_forecasting) = matches!(order, Order::Forecast { .. });
                let outcome = self.obey(&role, order);
                *locked(&self.table.is_forecasting) = false;
                if may_change {
                    self.publish();
                }
                let _ = reply.send(outcome);
            }
            Message::Watch(role, reply) => {
                if let Role::Seat(seat) = &role
                    && self.links.vacant.contains(seat)
                {
                    self.links.set_bot(seat, false);
                }
                self.audiences.retain(|_, audience| !audience.pages.is_closed());
                let game = self.game_of(&role);
                let snapshots = self.audiences.entry(role).or_insert_with(|| Audience::new(&game)).pages.subscribe();
                self.publish();
                let _ = reply.send(snapshots);
            }
            Message::Picture(word, reply) => _ = reply.send(self.pictures.get(&word).cloned()),
            Message::FilesTouched => self.take_up_edits(),
            Message::PutAway => self.is_closing = true,
        }
    }

    /// Saves what the table has done by itself, and tells the host what there is to tell.
    fn take_in(&mut self, outcome: Result<Reply>) {
        match outcome {
            Ok(reply) => self.notices.extend(self.session.settle(reply).notices),
            Err(error) => self.notices.push(format!("The bots have stopped: {error}")),
        }
        self.notices.dedup();
    }

    fn take_up_edits(&mut self) {
        self.alarm.renew();
        self.pictures = pictures::of(self.session.game.rules().bundle());
        match self.edits.take_up(&mut self.session) {
            Some(Ok(reply)) => {
                self.broken_edit = None;
                self.bots = BotState::at(&self.session.game);
                self.reloads += 1;
                self.take_in(Ok(reply));
            }
            Some(Err(error)) => self.broken_edit = Some(error.to_string()),
            None if self.edits.are_loaded(&self.session) => self.broken_edit = None,
            None => {}
        }
        self.publish();
    }

    /// The game as the people at the table have it, all together.
    pub fn among_people(&self) -> Result<Game> {
        let seats = self.links.seats.keys().filter(|seat| !self.links.is_bot(seat));
        let game = &self.session.game;
        let present = game.seats();
        game.seen_by(Viewer::Seats(seats.filter(|seat| present.iter().any(|own| own.id == **seat)).cloned().collect()))
    }

    /// Goes on with a game that another viewer has changed.
    pub fn adopt(&mut self, mut game: Game) -> Result<()> {
        game.set_viewer(self.session.game.viewer().clone())?;
        self.session.game = game;
        Ok(())
    }

    fn let_a_bot_play(&mut self) {
        let played = self.among_people().and_then(|mut game| {
            let report = game.play_another(&self.session.lineup)?;
            self.adopt(game).map(|()| report)
        });
        self.bots = BotState::Idle;
        if let Some(outcome) = played.transpose() {
            self.bots = if outcome.is_ok() { BotState::Ready } else { BotState::Held };
            self.take_in(outcome.map(Reply::from));
            self.publish();
        }
    }

    /// Ends the sitting. Its save and its links stay, unless nothing was played.
    pub fn close(&mut self) {
        self.is_closing = true;
        if self.is_new && self.session.game.journal().next().is_none() {
            self.session.autosave.take().into_iter().for_each(Autosave::discard);
            self.links.remove();
        }
    }

    fn keep_links(&mut self) {
        self.session.game.seats().iter().for_each(|seat| self.links.add_seat(&seat.id));
        let sitting = self.session.autosave.as_ref().and_then(Autosave::sitting);
        *locked(&self.table.used) = sitting.is_some().then(Instant::now);
        self.links.sitting = sitting.clone().or(self.links.sitting.take());
        let before = std::mem::replace(&mut *locked(&self.table.links), self.links.clone());
        if sitting.is_some()
            && before != self.links
            && let Err(why) = self.links.write()
        {
            self.notices.push(format!("This game's links will not outlast the server: {why}"));
        }
    }

    /// Sends a snapshot to each page for which anything has changed.
    fn publish(&mut self) {
        if self.is_closing {
            let closed = serde_json::json!({ "closed": true }).to_string();
            return self.audiences.values().for_each(|audience| _ = audience.pages.send_replace(closed.clone()));
        }
        // A stop that was asked for is spent.
        self.table.interrupt.set(false);
        self.session.game.obey(&self.table.interrupt);
        self.keep_links();
        if let Err(why) = self.alarm.follow(self.session.game.rules().bundle()) {
            self.notices.push(format!("Edits need `reload`, since watching for them has failed: {why}"));
        }
        let mut audiences = std::mem::take(&mut self.audiences);
        audiences.retain(|_, audience| !audience.pages.is_closed());
        let mut pauses = 1;
        for (role, audience) in &mut audiences {
            let game = self.game_of(role);
            let mut snapshot = self.snapshot(role, &game);
            snapshot["chores"] = audience.chores(&game);
            if snapshot != audience.snapshot {
                let beats = game.beats_since(&audience.game);
                pauses = pauses.max(beats.len().min(MOST_PAUSES));
                audience.pages.send_replace(with_beats(&snapshot, &game, &beats));
                audience.snapshot = snapshot;
            }
            audience.game = game;
        }
        let has_bots = self.links.bots.as_ref().is_some_and(|bots| !bots.is_empty());
        let may_play = has_bots && self.bots == BotState::Ready && !audiences.is_empty();
        self.bots_due = may_play.then(|| self.bots_due.unwrap_or(Instant::now() + BOTS_PAUSE * pauses as u32));
        self.audiences = audiences;
    }

    /// The game as a role may know it. One whose seat has left the game watches.
    pub fn game_of(&self, role: &Role) -> Game {
        let mut game = self.session.game.clone();
        if *role != Role::Host {
            // Nobody's name can be wrong in an empty list.
            let _ = game.set_viewer(Viewer::Seats(Vec::new()));
        }
        match role {
            Role::Seat(seat) => game.seen_by(Viewer::Seats(vec![seat.clone()])).unwrap_or(game),
            _ => game,
        }
    }
}
