//! The calls with which the page plays.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::StatusCode;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde::Deserialize;

use super::on_thread;
use crate::games::words::list_file::{self, MAX_MEGABYTES};
use crate::web::error::ApiError;
use crate::web::play::{Action, GameRequest, ListView, Overview, PlayService, Update, View};

type Shared = State<Arc<PlayService>>;
type Body<T> = Result<Json<T>, JsonRejection>;
type Answer<T> = Result<Json<T>, ApiError>;

pub(super) fn routes(service: Arc<PlayService>) -> Router {
    let list_limit = DefaultBodyLimit::max((MAX_MEGABYTES << 20) as usize);
    Router::new()
        .route("/api/lobby", get(overview))
        .route("/api/games", post(open))
        .route("/api/games/{id}", get(view).post(act).delete(close))
        .route("/api/games/{id}/again", post(restart))
        .route("/api/word-list", put(take_list).layer(list_limit))
        .route("/api/word-list/again", post(reread_list))
        .with_state(service)
}

async fn overview(State(service): Shared) -> Answer<Overview> {
    on_thread(move || Ok(service.overview())).await.map(Json)
}

async fn open(State(service): Shared, request: Body<GameRequest>) -> Answer<View> {
    let request = read(request)?;
    on_thread(move || service.open(request, None)).await.map(Json)
}

async fn restart(State(service): Shared, Path(id): Path<String>) -> Answer<View> {
    on_thread(move || service.restart(&id)).await.map(Json)
}

async fn view(State(service): Shared, Path(id): Path<String>) -> Answer<View> {
    on_thread(move || service.view(&id)).await.map(Json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    /// The version of the view that the person acted on.
    version: u64,
    action: Action,
}

async fn act(
    State(service): Shared,
    Path(id): Path<String>,
    request: Body<Request>,
) -> Answer<Update> {
    let Request { version, action } = read(request)?;
    on_thread(move || service.act(&id, version, action)).await.map(Json)
}

async fn close(State(service): Shared, Path(id): Path<String>) -> Answer<bool> {
    on_thread(move || Ok(service.close(&id))).await.map(Json)
}

#[derive(Deserialize)]
struct Upload {
    name: String,
    /// The body starts with an `.aff` file of this length.
    aff_bytes: Option<usize>,
}

async fn take_list(
    State(service): Shared,
    upload: Result<Query<Upload>, QueryRejection>,
    bytes: Result<Bytes, BytesRejection>,
) -> Answer<ListView> {
    let Query(Upload { name, aff_bytes }) =
        upload.map_err(|it| malformed(it.status(), &it.body_text()))?;
    let bytes = bytes.map_err(|it| {
        malformed(it.status(), &it.body_text())
            .help(format!("a word list may have up to {MAX_MEGABYTES} MB"))
    })?;
    let take = move || {
        let (affixes, list) = bytes
            .split_at_checked(aff_bytes.unwrap_or(0))
            .ok_or_else(|| malformed(StatusCode::BAD_REQUEST, "aff_bytes is too large"))?;
        service.take_list(&name, list_file::Bytes { list, affixes: aff_bytes.map(|_| affixes) })
    };
    on_thread(take).await.map(Json)
}

async fn reread_list(State(service): Shared) -> Answer<ListView> {
    on_thread(move || service.reread_list()).await.map(Json)
}

fn read<T>(body: Body<T>) -> Result<T, ApiError> {
    body.map(|Json(value)| value).map_err(|it| malformed(it.status(), &it.body_text()))
}

fn malformed(status: StatusCode, details: &str) -> ApiError {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => ApiError::new(status, "the request is too large"),
        _ => ApiError::new(StatusCode::BAD_REQUEST, format!("the request is malformed: {details}")),
    }
}
