//! The HTTP server of `ttt serve`. Its calls are the page's own, and are not offered to users.

mod games;
mod guard;
mod results;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router, middleware};

pub(super) use self::guard::Site;
use super::assets;
use super::error::ApiError;
use super::play::PlayService;
use super::report::ServedReport;
use crate::executor::WorkerError;
use crate::support::{Problem, files};

/// The port that is tried first, and how many after it.
const USUAL_PORT: u16 = 7333;
const SPARE_PORTS: u16 = 20;
/// Of any request but a word list.
pub(super) const MAX_REQUEST_BYTES: usize = 16 << 10;

/// A server that has its port, and is not answering yet.
pub(crate) struct Server {
    listener: TcpListener,
    pub address: String,
}

impl Server {
    /// With no `port`, it takes the first free one from the usual one on.
    pub fn bind(port: Option<u16>) -> Result<Server, Problem> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => bind(port).map_err(|error| unusable(port, &error))?,
            None => (USUAL_PORT..USUAL_PORT + SPARE_PORTS)
                .chain([0])
                .find_map(|port| bind(port).ok())
                .ok_or_else(|| Problem::new("cannot listen on any port of 127.0.0.1"))?,
        };
        let address = format!("http://{}/", listener.local_addr().map_err(failed)?);
        Ok(Server { listener, address })
    }

    /// Serves games until the process is ended.
    pub fn host(self, service: PlayService) -> Result<(), Problem> {
        self.run(assets::served_page("play/main.js"), games::routes(Arc::new(service)))
    }

    /// Serves a report until the process is ended.
    pub fn show(self, served: ServedReport) -> Result<(), Problem> {
        let calls = results::routes(Arc::new(served));
        self.run(assets::served_page("report/main.js"), calls)
    }

    fn run(self, page: String, calls: Router) -> Result<(), Problem> {
        let router = with_page(calls, page, Site::Local);
        block_on(async {
            self.listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await
        })
    }
}

/// Adds the page and its files to `calls`, and guards them all.
pub(super) fn with_page(calls: Router, page: String, site: Site) -> Router {
    calls
        .route("/", get(Html(page)))
        .route("/assets/{*name}", get(asset))
        .fallback(async || missing())
        .method_not_allowed_fallback(async || {
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "this address takes another method")
        })
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(site, guard::guard))
}

pub(super) fn block_on(serve: impl Future<Output = io::Result<()>>) -> Result<(), Problem> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.and_then(|runtime| runtime.block_on(serve)).map_err(failed)
}

async fn asset(Path(name): Path<String>) -> Result<Response, ApiError> {
    let (kind, text) = assets::find(&name).ok_or_else(missing)?;
    Ok(([(header::CONTENT_TYPE, kind)], text).into_response())
}

/// Runs slow work on a thread of its own, so that other requests are not blocked.
pub(super) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
) -> Result<Json<T>, ApiError> {
    let (sender, done) = tokio::sync::oneshot::channel();
    // Unlike `spawn_blocking`, this does not panic when the system has no thread to give.
    let started = std::thread::Builder::new().spawn(move || _ = sender.send(work().map(Json)));
    started.map_err(|error| Problem::from(WorkerError::from(error)))?;
    done.await.map_err(|error| ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, error))?
}

pub(super) fn missing() -> ApiError {
    ApiError::new(StatusCode::NOT_FOUND, "there is nothing at this address")
}

fn unusable(port: u16, error: &io::Error) -> Problem {
    let problem = Problem::new(match error.kind() {
        io::ErrorKind::AddrInUse => {
            format!("port {port} is in use, perhaps by another `ttt serve`")
        }
        _ => format!("cannot listen on port {port}: {}", files::reason(error)),
    });
    problem.help("choose another --port, or leave it out to get a free one")
}

fn failed(error: io::Error) -> Problem {
    Problem::new(format!("the server cannot run: {}", files::reason(&error)))
}
