//! The front end in a browser: `serve`. The page in `web/` draws snapshots of a game, and sends back orders.

mod dealer;
mod gate;
pub mod hall;
pub mod limits;
mod links;
mod lobby;
mod opening;
mod orders;
pub mod routes;
pub mod scene;
mod snapshot;
mod sources;

use std::sync::Arc;

use anyhow::Result;
use axum::Router;
pub use gate::Address;
use gate::Gate;
use hall::Hall;
use opening::Opener;
pub use opening::Terms;

use crate::console;
use crate::session::Resumed;
use crate::start::STACK_BYTES;

/// What the printed address leads to.
pub enum First {
    Lobby,
    New(Opener),
    Saved(Resumed),
}

/// Serves until the process is stopped. `more` has the addresses that are not the table's own.
pub fn serve(address: Address, terms: Terms, first: First, opens_browser: bool, more: Router<Arc<Hall>>) -> Result<()> {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().max_blocking_threads(2).thread_stack_size(STACK_BYTES);
    runtime.build()?.block_on(async {
        let gate = Gate::open(&address).await?;
        let hall = Arc::new(Hall::new(terms, gate.shared_origin()));
        let secret = match first {
            First::Lobby => hall.lobby.clone(),
            First::New(opener) => hall.start(opener).await?,
            First::Saved(save) => hall.resume(save).await?,
        };
        let url = format!("{}/{secret}/", gate.own_origin());
        console::send(format!("{url}\n"))?;
        console::complain("The table is open at that address, which is yours alone. Ctrl-C closes it.");
        if opens_browser {
            // Where there is no browser, the address has been printed.
            let _ = open::that_detached(&url);
        }
        gate.admit(routes::all(hall, more)).await
    })
}
