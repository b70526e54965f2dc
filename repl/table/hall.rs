//! The open games, and finding the one that a link is for.

use std::collections::HashMap;
use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::Result;
use rulekeeper_engine::Interrupt;
use tokio::sync::{Semaphore, oneshot};

use super::dealer::{Dealer, Message};
use super::limits::{self, Denial};
use super::links::{self, Links, Role};
use super::opening::{Opener, Terms};
use crate::session::Resumed;
use crate::start::STACK_BYTES;

/// No data is left half changed under these locks, so one that is poisoned is still good.
pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What an open game's thread shares with the server's.
pub struct Table {
    pub links: Mutex<Links>,
    pub inbox: SyncSender<Message>,
    pub interrupt: Interrupt,
    /// Its thread is working out odds, which an input need not wait for.
    pub is_forecasting: Mutex<bool>,
    pub pages: Arc<Semaphore>,
    /// When it was last used. There is none if it must stay open, since it is not saved.
    pub used: Mutex<Option<Instant>>,
    /// Why it did not open.
    failure: Mutex<Option<String>>,
}

impl Table {
    /// Hands the game's thread a message, and waits for what it sends back.
    pub async fn ask<T>(&self, message: impl FnOnce(oneshot::Sender<T>) -> Message) -> Result<T, Denial> {
        let (reply, replied) = oneshot::channel();
        if let Err(TrySendError::Full(_)) = self.inbox.try_send(message(reply)) {
            return Err(Denial::busy(format!("{} requests are waiting for this game already", limits::QUEUE)));
        }
        let failure = || locked(&self.failure).clone().unwrap_or("this game has just been closed".into());
        replied.await.map_err(|_| Denial::busy(failure()))
    }

    pub fn drop_forecast(&self) {
        // The lock is held meanwhile, so that the thread cannot go on to something else and have that stopped.
        let is_forecasting = locked(&self.is_forecasting);
        if *is_forecasting {
            self.interrupt.set(true);
        }
    }

    pub fn is_watched(&self) -> bool {
        self.pages.available_permits() < limits::PAGES_OF_A_GAME
    }
}

pub struct Hall {
    pub terms: Terms,
    pub lobby: String,
    /// What the links for other machines start with.
    pub shared_origin: Option<String>,
    tables: Mutex<HashMap<String, Arc<Table>>>,
}

/// Takes a table off the list when its thread ends, however it does.
struct Listed(Arc<Hall>, Arc<Table>);

impl Drop for Listed {
    fn drop(&mut self) {
        locked(&self.0.tables).retain(|_, table| !Arc::ptr_eq(table, &self.1));
    }
}

/// Closes the saved game that has been out of sight for longest.
fn make_room(tables: &mut HashMap<String, Arc<Table>>) -> Result<(), Denial> {
    let unwatched = tables.iter().filter(|(_, table)| !table.is_watched());
    let oldest = unwatched.filter_map(|(id, table)| Some(((*locked(&table.used))?, id.clone()))).min();
    let closed = oldest.filter(|(_, id)| tables[id].inbox.try_send(Message::PutAway).is_ok());
    let full = || Denial::busy(format!("{} games are open, which is the most; close one", limits::GAMES));
    tables.remove(&closed.ok_or_else(full)?.1);
    Ok(())
}

impl Hall {
    pub fn new(terms: Terms, shared_origin: Option<String>) -> Hall {
        Links::all().filter(|links| links.save().is_none()).for_each(|links| links.remove());
        Hall { terms, lobby: links::lobby(), shared_origin, tables: Mutex::default() }
    }

    /// Starts a table's thread, which opens the game before it reads any message. Gives what came of that.
    fn seat(self: &Arc<Hall>, links: Links, opener: Opener) -> Result<(Arc<Table>, oneshot::Receiver<Result<()>>)> {
        let mut tables = locked(&self.tables);
        if tables.len() >= limits::GAMES {
            make_room(&mut tables)?;
        }
        let (id, (inbox, messages), (opened, outcome)) =
            (links.id.clone(), sync_channel(limits::QUEUE), oneshot::channel());
        let table = Arc::new(Table {
            links: Mutex::new(links),
            inbox,
            interrupt: Interrupt::default(),
            is_forecasting: Mutex::default(),
            pages: Arc::new(Semaphore::new(limits::PAGES_OF_A_GAME)),
            used: Mutex::default(),
            failure: Mutex::default(),
        });
        let (hall, own) = (self.clone(), table.clone());
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let listed = Listed(hall, own);
            match Dealer::open(listed.0.clone(), listed.1.clone(), opener) {
                Ok(dealer) => {
                    let _ = opened.send(Ok(()));
                    dealer.run(&messages);
                }
                Err(error) => {
                    *locked(&listed.1.failure) = Some(format!("{error:#}"));
                    let _ = opened.send(Err(error));
                }
            }
        })?;
        tables.insert(id, table.clone());
        Ok((table, outcome))
    }

    /// Opens a new table, and gives the host's link.
    pub async fn start(self: &Arc<Hall>, opener: Opener) -> Result<String> {
        let links = Links::new();
        self.seat(links.clone(), opener)?.1.await??;
        Ok(links.host)
    }

    /// Opens a save, at the table where it was last played if there was one.
    pub async fn resume(self: &Arc<Hall>, save: Resumed) -> Result<String> {
        let known = Links::all().find(|links| links.sitting == Some(save.sitting()));
        let links = known.unwrap_or_else(Links::new);
        if !locked(&self.tables).contains_key(&links.id) {
            self.seat(links.clone(), self.terms.reopening(save))?.1.await??;
        }
        Ok(links.host)
    }

    /// Whom a link is for, without opening its game.
    pub fn role_of(&self, link: &str) -> Result<Role, Denial> {
        let id = links::table_of(link).ok_or_else(Denial::unknown)?;
        let open = locked(&self.tables).get(id).map(|table| locked(&table.links).clone());
        open.or_else(|| Links::read(id)).and_then(|links| links.role_of(link)).ok_or_else(Denial::unknown)
    }

    /// The table of a link, which is opened from its save if need be.
    pub fn table(self: &Arc<Hall>, link: &str) -> Result<(Arc<Table>, Role), Denial> {
        let (role, id) = (self.role_of(link)?, links::table_of(link).unwrap_or_default());
        if let Some(table) = locked(&self.tables).get(id) {
            return Ok((table.clone(), role));
        }
        let links = Links::read(id).ok_or_else(Denial::unknown)?;
        let save = links.save().ok_or_else(Denial::unknown)?;
        Ok((self.seat(links, self.terms.reopening(save))?.0, role))
    }
}
