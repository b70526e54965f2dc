//! The addresses. Each starts with a secret: the lobby's, or a link to a table.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequest, Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;

use super::dealer::Message;
use super::hall::Hall;
use super::limits::{self, Denial};
use super::links::{Role, is_same};
use super::lobby::{self, Wish};
use super::orders::Order;
use crate::catalog::checkout;
use crate::chart::{icons, pictures};
use crate::session::saves;

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/repl/table/web");

type Shared = State<Arc<Hall>>;
pub type Answered<T = Response> = Result<T, Denial>;

pub fn all(hall: Arc<Hall>, more: Router<Arc<Hall>>) -> Router {
    Router::new()
        .route("/{secret}", get(without_slash))
        .route("/{secret}/", get(page))
        .route("/{secret}/web/{*file}", get(part_of_page))
        .route("/{secret}/icons", get(all_icons))
        .route("/{secret}/contents", get(contents))
        .route("/{secret}/choices", post(choices))
        .route("/{secret}/start", post(start))
        .route("/{secret}/resume", post(resume))
        .route("/{secret}/events", get(events))
        .route("/{secret}/order", post(order))
        .route("/{secret}/stop", post(stop))
        .route("/{secret}/pictures/{word}", get(picture))
        .merge(more)
        .fallback(|| async { Denial::unknown() })
        .method_not_allowed_fallback(|| async { Denial::unknown() })
        .layer(DefaultBodyLimit::max(limits::BODY_BYTES))
        .with_state(hall)
}

pub fn in_lobby(hall: &Hall, secret: &str) -> Answered<()> {
    if is_same(&hall.lobby, secret) { Ok(()) } else { Err(Denial::unknown()) }
}

fn anywhere(hall: &Hall, secret: &str) -> Answered<()> {
    in_lobby(hall, secret).or_else(|_| hall.role_of(secret).map(drop))
}

pub async fn body<T: DeserializeOwned>(request: Request) -> Answered<T> {
    match tokio::time::timeout(limits::PATIENCE, Json::<T>::from_request(request, &())).await {
        Ok(Ok(Json(body))) => Ok(body),
        Ok(Err(why)) if why.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(Denial(
            why.status(),
            format!("a request may be at most {} KB long, or 2 MB in the workshop", limits::BODY_BYTES >> 10),
        )),
        Ok(Err(why)) => Err(Denial(why.status(), why.body_text())),
        Err(_) => Err(Denial(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive".into())),
    }
}

/// Keeps slow work off the thread that answers everybody.
pub async fn aside<T: Send + 'static>(work: impl FnOnce() -> anyhow::Result<T> + Send + 'static) -> Answered<T> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(anyhow::Error::from)??)
}

/// In a checkout it is read from disk, so edits need no rebuild.
pub fn web_file(name: &str) -> Answered {
    let embedded = WEB.get_file(name).ok_or_else(Denial::unknown)?;
    let edited = checkout().and_then(|root| std::fs::read(root.join("repl/table/web").join(embedded.path())).ok());
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let bytes = edited.unwrap_or_else(|| embedded.contents().into());
    Ok(([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], bytes).into_response())
}

async fn without_slash(State(hall): Shared, Path(secret): Path<String>) -> Answered<Redirect> {
    anywhere(&hall, &secret).map(|()| Redirect::temporary(&format!("/{secret}/")))
}

async fn page(State(hall): Shared, Path(secret): Path<String>) -> Answered {
    anywhere(&hall, &secret)?;
    web_file(if in_lobby(&hall, &secret).is_ok() { "lobby.html" } else { "table.html" })
}

async fn part_of_page(State(hall): Shared, Path((secret, file)): Path<(String, String)>) -> Answered {
    anywhere(&hall, &secret).and_then(|()| web_file(&file))
}

async fn all_icons(State(hall): Shared, Path(secret): Path<String>) -> Answered<Json<Value>> {
    anywhere(&hall, &secret).map(|()| Json(icons::all()))
}

async fn contents(State(hall): Shared, Path(secret): Path<String>) -> Answered<Json<Value>> {
    in_lobby(&hall, &secret)?;
    aside(move || lobby::contents(&hall.terms)).await.map(Json)
}

async fn choices(State(hall): Shared, Path(secret): Path<String>, request: Request) -> Answered<Json<Value>> {
    in_lobby(&hall, &secret)?;
    let wish: Wish = body(request).await?;
    aside(move || wish.choices(&hall.terms)).await.map(Json)
}

async fn start(State(hall): Shared, Path(secret): Path<String>, request: Request) -> Answered<Json<Value>> {
    in_lobby(&hall, &secret)?;
    let wish: Wish = body(request).await?;
    Ok(Json(json!({ "link": hall.start(wish.opener(hall.terms.clone())).await? })))
}

#[derive(Deserialize)]
struct Saved {
    sitting: String,
}

async fn resume(State(hall): Shared, Path(secret): Path<String>, request: Request) -> Answered<Json<Value>> {
    in_lobby(&hall, &secret)?;
    let Saved { sitting } = body(request).await?;
    let save = saves().map(|(_, save)| save).find(|save| save.sitting() == sitting);
    let save = save.ok_or_else(|| Denial(StatusCode::NOT_FOUND, "that saved game is no longer there".into()))?;
    Ok(Json(json!({ "link": hall.resume(save).await? })))
}

async fn events(State(hall): Shared, Path(link): Path<String>) -> Answered {
    let (table, role) = hall.table(&link)?;
    let full = |_| Denial::busy(format!("{} pages show this game, which is the most", limits::PAGES_OF_A_GAME));
    let place = table.pages.clone().try_acquire_owned().map_err(full)?;
    let snapshots = WatchStream::new(table.ask(|reply| Message::Watch(role, reply)).await?);
    let events = snapshots.map(move |snapshot| {
        // The place is given back when the stream is dropped.
        let _ = &place;
        Ok::<_, Infallible>(Event::default().data(snapshot))
    });
    Ok(Sse::new(events).keep_alive(KeepAlive::default()).into_response())
}

async fn order(State(hall): Shared, Path(link): Path<String>, request: Request) -> Answered<Json<Value>> {
    hall.role_of(&link)?;
    let order = body(request).await?;
    let (table, role) = hall.table(&link)?;
    if matches!(order, Order::Answer { .. }) {
        table.drop_forecast();
    }
    table.ask(|reply| Message::Order(role, order, reply)).await.map(Json)
}

/// Stops what the game's thread is doing, as Ctrl-C does at the prompt.
async fn stop(State(hall): Shared, Path(link): Path<String>) -> Answered<Json<Value>> {
    let (table, role) = hall.table(&link)?;
    if role != Role::Host {
        return Err(Denial(StatusCode::FORBIDDEN, "only the host can do that".into()));
    }
    table.interrupt.set(true);
    Ok(Json(json!({ "ok": true })))
}

async fn picture(State(hall): Shared, Path((link, word)): Path<(String, String)>) -> Answered {
    let file = hall.table(&link)?.0.ask(|reply| Message::Picture(word, reply)).await?;
    let file = file.filter(|file| pictures::is_picture(file)).ok_or_else(Denial::unknown)?;
    let headers = [
        (header::CONTENT_TYPE, mime_guess::from_path(&file).first_or_octet_stream().to_string()),
        // An SVG that is opened by itself is a page, and must run nothing.
        (header::CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'; style-src 'unsafe-inline'".into()),
        (header::CACHE_CONTROL, "private, max-age=60".into()),
    ];
    Ok((headers, aside(move || Ok(std::fs::read(file)?)).await?).into_response())
}
