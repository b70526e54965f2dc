//! The socket, and what every request must pass before it is routed.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use super::limits::{self, Denial};

/// Links hold the port, so it is the same each time if it can be.
const USUAL_PORTS: std::ops::Range<u16> = 7853..7873;
/// The page runs only the program's own scripts, and reaches nothing but this server.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct Address {
    pub host: String,
    pub port: Option<u16>,
}

pub struct Gate {
    listener: TcpListener,
    bound: SocketAddr,
    /// The host as the user gave it, which may be a name.
    named: String,
    /// The addresses that it listens on.
    own: Vec<IpAddr>,
}

async fn listen(Address { host, port }: &Address) -> std::io::Result<TcpListener> {
    let host = host.trim_matches(['[', ']']);
    for usual in USUAL_PORTS.filter(|_| port.is_none()) {
        match TcpListener::bind((host, usual)).await {
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            outcome => return outcome,
        }
    }
    TcpListener::bind((host, port.unwrap_or(0))).await
}

/// Refuses what another site has sent, or has had sent here by pointing its own name at this machine.
fn check(names: &[String], request: &Request) -> Result<(), Denial> {
    let text = |name| request.headers().get(name).map(|value: &HeaderValue| value.to_str().unwrap_or("?"));
    let host = text("host").unwrap_or_default();
    let is_known = |host: Authority| names.contains(&host.host().trim_matches(['[', ']']).to_lowercase());
    if host.contains('@') || !host.parse().is_ok_and(is_known) {
        let why = "this server does not go by that name; use its address, or give the name to `--host`";
        return Err(Denial(StatusCode::FORBIDDEN, why.into()));
    }
    let is_followed_link = text("sec-fetch-dest") == Some("document");
    let is_foreign = text("origin").is_some_and(|origin| origin != format!("http://{host}"))
        || (matches!(text("sec-fetch-site"), Some("cross-site" | "same-site")) && !is_followed_link);
    if is_foreign {
        return Err(Denial(StatusCode::FORBIDDEN, "requests from another site are refused".into()));
    }
    Ok(())
}

async fn guard(State(names): State<Arc<[String]>>, request: Request, next: Next) -> Response {
    let mut response = match check(&names, &request) {
        Ok(()) => next.run(request).await,
        Err(denial) => denial.into_response(),
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn converse(stream: TcpStream, router: Router, keeps_alive: bool) {
    // A connection that fails concerns only whoever made it.
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    let patience = if keeps_alive { limits::PATIENCE } else { Duration::from_secs(1) };
    http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(64 << 10).keep_alive(keeps_alive);
    let _ = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).await;
}

impl Gate {
    pub async fn open(address: &Address) -> Result<Gate> {
        let port = address.port.map_or(String::new(), |port| format!(" at port {port}"));
        let listener = listen(address).await.with_context(|| format!("cannot listen on {}{port}", address.host))?;
        let bound = listener.local_addr()?;
        let mut own = vec![bound.ip()];
        if bound.ip().is_unspecified() {
            own = if_addrs::get_if_addrs()?.iter().map(|interface| interface.ip()).collect();
        }
        Ok(Gate { listener, bound, named: address.host.trim_matches(['[', ']']).to_lowercase(), own })
    }

    fn origin(&self, is_wanted: impl Fn(&IpAddr) -> bool) -> Option<String> {
        if self.named.parse::<IpAddr>().is_err() && is_wanted(&self.bound.ip()) {
            return Some(format!("http://{}:{}", self.named, self.bound.port()));
        }
        let ip = self.own.iter().filter(|ip| ip.is_ipv4() == self.bound.is_ipv4()).find(|ip| is_wanted(ip))?;
        Some(format!("http://{}", SocketAddr::new(*ip, self.bound.port())))
    }

    /// Where the host's own browser finds it.
    pub fn own_origin(&self) -> String {
        let origin = self.origin(IpAddr::is_loopback).or_else(|| self.shared_origin());
        origin.unwrap_or_else(|| format!("http://{}", self.bound))
    }

    /// Where other machines find it, if they can.
    pub fn shared_origin(&self) -> Option<String> {
        self.origin(|ip| !ip.is_loopback())
    }

    /// Answers connections for good.
    pub async fn admit(self, router: Router) -> Result<()> {
        let names: Arc<[String]> =
            self.own.iter().map(IpAddr::to_string).chain(["localhost".into(), self.named]).collect();
        let router = router.layer(from_fn_with_state(names, guard));
        let full = || async { Denial::busy(format!("this server has {} connections, its most", limits::CONNECTIONS)) };
        let refusing = Router::new().fallback(full);
        let (places, refusals) = (Arc::new(Semaphore::new(limits::CONNECTIONS)), Arc::new(Semaphore::new(32)));
        loop {
            let Ok((stream, _)) = self.listener.accept().await else {
                // The system may be out of files for a moment.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let (place, router, keeps_alive) = match places.clone().try_acquire_owned() {
                Ok(place) => (place, router.clone(), true),
                Err(_) => (refusals.clone().acquire_owned().await?, refusing.clone(), false),
            };
            tokio::spawn(async move {
                converse(stream, router, keeps_alive).await;
                drop(place);
            });
        }
    }
}
