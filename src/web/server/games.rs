//! The calls with which the page plays.

use std::fmt::Display;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde::Deserialize;

use super::blocking;
use crate::games::words::list_file::{self, MAX_MEGABYTES};
use crate::web::error::ApiError;
use crate::web::play::{ActionRequest, GameRequest, ListView, PlayService, Update, View};

type Service = State<Arc<PlayService>>;
type Id = Path<String>;
type Body<T> = Result<Json<T>, JsonRejection>;
type Reply<T> = Result<Json<T>, ApiError>;

pub(super) fn routes(service: Arc<PlayService>) -> Router {
    let overview = |State(it): Service| blocking(move || Ok(it.overview()));
    let view = |State(it): Service, Path(id): Id| blocking(move || Ok(it.game(&id)?.view()));
    let close = |State(it): Service, Path(id): Id| blocking(move || Ok(it.close(&id)));
    let restart = |State(it): Service, Path(id): Id| {
        blocking(move || it.open(it.game(&id)?.request.clone(), Some(&id)))
    };
    let reread_list = |State(it): Service| blocking(move || it.reread_list());
    let list_limit = DefaultBodyLimit::max((MAX_MEGABYTES << 20) as usize);
    Router::new()
        .route("/api/overview", get(overview))
        .route("/api/games", post(open))
        .route("/api/games/{id}", get(view).post(act).delete(close))
        .route("/api/games/{id}/again", post(restart))
        .route("/api/word-list", put(take_list).layer(list_limit))
        .route("/api/word-list/again", post(reread_list))
        .with_state(service)
}

async fn open(State(service): Service, body: Body<GameRequest>) -> Reply<View> {
    let Json(request) = body.map_err(malformed)?;
    blocking(move || service.open(request, None)).await
}

async fn act(State(service): Service, Path(id): Id, body: Body<ActionRequest>) -> Reply<Update> {
    let Json(ActionRequest { version, action }) = body.map_err(malformed)?;
    blocking(move || service.game(&id)?.act(version, action)).await
}

#[derive(Deserialize)]
struct Upload {
    name: String,
    /// The body starts with an `.aff` file of this length.
    aff_bytes: Option<usize>,
}

async fn take_list(
    State(service): Service,
    upload: Result<Query<Upload>, QueryRejection>,
    bytes: Result<Bytes, BytesRejection>,
) -> Reply<ListView> {
    let Query(Upload { name, aff_bytes }) = upload.map_err(malformed)?;
    let limit = format!("a word list may have up to {MAX_MEGABYTES} MB");
    let bytes = bytes.map_err(|rejection| malformed(rejection).help(limit))?;
    let take = move || {
        let (affixes, list) = bytes
            .split_at_checked(aff_bytes.unwrap_or(0))
            .ok_or_else(|| ApiError::new(StatusCode::BAD_REQUEST, "aff_bytes is too large"))?;
        service.take_list(&name, list_file::Bytes { list, affixes: aff_bytes.map(|_| affixes) })
    };
    blocking(take).await
}

fn malformed(rejection: impl IntoResponse + Display) -> ApiError {
    let message = format!("the request is malformed: {rejection}");
    match rejection.into_response().status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => ApiError::new(status, "the request is too large"),
        _ => ApiError::new(StatusCode::BAD_REQUEST, message),
    }
}
