//! How much the table takes on, and how it refuses. `docs/table.md` states these figures.

use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

pub const GAMES: usize = 64;
pub const CONNECTIONS: usize = 512;
pub const PAGES_OF_A_GAME: usize = 16;
/// Orders that wait for one game.
pub const QUEUE: usize = 64;
pub const BODY_BYTES: usize = 128 << 10;
/// For a request's head, and again for its body.
pub const PATIENCE: Duration = Duration::from_secs(20);
/// A saved game that no page shows is closed after this long. Its links open it again.
pub const IDLE: Duration = Duration::from_secs(30 * 60);

/// Why a request has not reached a game.
#[derive(Clone, Debug)]
pub struct Denial(pub StatusCode, pub String);

impl Denial {
    pub fn unknown() -> Denial {
        Denial(StatusCode::NOT_FOUND, "nothing is at this address; ask the host for the link again".into())
    }

    pub fn busy(why: impl Into<String>) -> Denial {
        Denial(StatusCode::SERVICE_UNAVAILABLE, why.into())
    }
}

impl From<anyhow::Error> for Denial {
    fn from(error: anyhow::Error) -> Denial {
        error.downcast().unwrap_or_else(|error| Denial(StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")))
    }
}

impl std::fmt::Display for Denial {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.1)
    }
}

impl std::error::Error for Denial {}

impl IntoResponse for Denial {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "ok": false, "error": self.1 }))).into_response()
    }
}
