//! The workshop in the browser: the host draws scenarios in their own packs, and tries them. Its page is in
//! `table/web/workshop/`.

mod easel;
mod rewrite;
mod saving;
mod shelf;
mod trial;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::header;
use axum::response::{Html, IntoResponse};
use axum::routing::get;
use axum::{Extension, Json, Router};
use rulekeeper_engine::{Game, Rules, Setup};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use shelf::{NewScenario, Shelf, Subject};
use trial::Trial;

use crate::catalog::Catalog;
use crate::print;
use crate::table::hall::{Hall, locked};
use crate::table::limits::Denial;
use crate::table::routes::{Answered, aside, body, in_lobby, web_file};

/// A request carries a whole scenario twice.
const BODY_BYTES: usize = 2 << 20;
/// For a report or a page to print, which has its own styles and pictures, and runs nothing.
const PAPER_POLICY: &str =
    "sandbox allow-modals; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";

struct Workshop {
    shelf: Shelf,
    /// The latest simulation.
    trial: Mutex<Option<Trial>>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum Task {
    List,
    NewPack {
        name: String,
        ruleset: String,
    },
    NewScenario(NewScenario),
    Open {
        subject: Subject,
    },
    /// Gives `text` with the values of `document`, if there is one, and all that the page shows of it. Nothing is written.
    Draft {
        subject: Subject,
        text: String,
        document: Option<Map<String, Value>>,
    },
    /// `version` is that of the file as it was opened or last saved.
    Save {
        subject: Subject,
        text: String,
        version: String,
        overwrites: bool,
    },
    Play {
        subject: Subject,
        manual_dice: bool,
    },
    Simulate {
        subject: Subject,
        games: u64,
        bot: String,
    },
    Progress,
    Stop,
}

/// `folder` is where new packs go, and where the author's are looked for besides those of the catalog.
pub fn routes(catalog: Catalog, folder: PathBuf) -> Router<Arc<Hall>> {
    Router::new()
        .route("/{secret}/workshop", get(page).post(task))
        .route("/{secret}/report", get(report))
        .route("/{secret}/print/{*subject}", get(printout))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(Extension(Arc::new(Workshop { shelf: Shelf { catalog, folder }, trial: Mutex::default() })))
}

impl Workshop {
    fn carry_out(&self, task: Task) -> Result<Value> {
        let shelf = &self.shelf;
        match task {
            Task::List => shelf.contents(),
            Task::NewPack { name, ruleset } => Ok(json!({ "pack": shelf.add_pack(&name, &ruleset)? })),
            Task::NewScenario(new) => Ok(json!({ "stem": shelf.add_scenario(&new)? })),
            Task::Open { subject } => saving::open(&shelf.find(&subject)?.file),
            Task::Draft { subject, text, document } => easel::draft(&shelf.find(&subject)?, &text, document.as_ref()),
            Task::Save { subject, text, version, overwrites } => {
                saving::save(&shelf.find(&subject)?.file, &text, &version, overwrites)
            }
            Task::Simulate { subject, games, bot } => {
                let found = shelf.find(&subject)?;
                *locked(&self.trial) = Some(Trial::start(found.catalog, found.scenario.id(), games, &bot)?);
                Ok(json!({}))
            }
            Task::Stop => {
                locked(&self.trial).iter().for_each(Trial::stop);
                Ok(json!({}))
            }
            Task::Progress | Task::Play { .. } => Ok(locked(&self.trial).as_ref().map_or(json!({}), Trial::progress)),
        }
    }
}

async fn play(hall: &Arc<Hall>, workshop: Arc<Workshop>, subject: Subject, manual_dice: bool) -> Result<Value> {
    let terms = hall.terms.clone();
    let opener = move || {
        let mut found = workshop.shelf.find(&subject)?;
        let (bundle, mut setup) = (found.catalog.bundle(found.scenario.id(), None)?, Setup::new(rand::random()));
        setup.manual_dice = manual_dice;
        let (game, report) = Game::start(&Rules::load(&bundle)?, &setup)?;
        Ok((terms.session(game, found.catalog)?, report.into()))
    };
    Ok(json!({ "link": hall.start(Box::new(opener)).await? }))
}

type Shared = State<Arc<Hall>>;
type Own = Extension<Arc<Workshop>>;

async fn page(State(hall): Shared, Path(secret): Path<String>) -> Answered {
    in_lobby(&hall, &secret).and_then(|()| web_file("workshop.html"))
}

async fn task(
    State(hall): Shared,
    Extension(workshop): Own,
    Path(secret): Path<String>,
    request: Request,
) -> Answered<Json<Value>> {
    in_lobby(&hall, &secret)?;
    let mut outcome = match body(request).await? {
        Task::Play { subject, manual_dice } => play(&hall, workshop, subject, manual_dice).await?,
        task => aside(move || workshop.carry_out(task)).await?,
    };
    outcome["ok"] = true.into();
    Ok(Json(outcome))
}

fn paper(page: String) -> Answered {
    Ok(([(header::CONTENT_SECURITY_POLICY, PAPER_POLICY)], Html(page)).into_response())
}

async fn report(State(hall): Shared, Extension(workshop): Own, Path(secret): Path<String>) -> Answered {
    in_lobby(&hall, &secret)?;
    paper(locked(&workshop.trial).as_ref().and_then(Trial::report).ok_or_else(Denial::unknown)?)
}

/// Takes a pack's name, or a scenario's id.
async fn printout(
    State(hall): Shared,
    Extension(workshop): Own,
    Path((secret, subject)): Path<(String, String)>,
) -> Answered {
    in_lobby(&hall, &secret)?;
    let printed = move || match subject.split_once('/') {
        Some((pack, stem)) => {
            let found = workshop.shelf.find(&Subject { pack: pack.into(), stem: stem.into() })?;
            print::scenario(found.catalog, found.scenario.id())
        }
        None => {
            let pack = workshop.shelf.pack(&subject)?;
            print::pack(workshop.shelf.catalog_for(&pack)?, pack.dir().unwrap_or(subject.as_ref()))
        }
    };
    paper(aside(printed).await?.page)
}
