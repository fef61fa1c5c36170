//! The calls with which the page plays.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::StatusCode;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde::Deserialize;

use super::aside;
use crate::games::words::list_file::{self, MAX_MEGABYTES};
use crate::web::play::{Action, ListView, Lobby, Order, Overview, Update, View};
use crate::web::refusal::Refusal;

type Shared = State<Arc<Lobby>>;
type Body<T> = Result<Json<T>, JsonRejection>;
type Answer<T> = Result<Json<T>, Refusal>;

pub(super) fn routes(lobby: Arc<Lobby>) -> Router {
    let list_limit = DefaultBodyLimit::max((MAX_MEGABYTES << 20) as usize);
    Router::new()
        .route("/api/lobby", get(describe))
        .route("/api/games", post(open))
        .route("/api/games/{id}", get(look).post(act).delete(close))
        .route("/api/games/{id}/again", post(again))
        .route("/api/word-list", put(take_list).layer(list_limit))
        .route("/api/word-list/again", post(reread_list))
        .with_state(lobby)
}

async fn describe(State(lobby): Shared) -> Answer<Overview> {
    aside(move || Ok(lobby.describe())).await.map(Json)
}

async fn open(State(lobby): Shared, order: Body<Order>) -> Answer<View> {
    let order = read(order)?;
    aside(move || lobby.open(order, None)).await.map(Json)
}

async fn again(State(lobby): Shared, Path(id): Path<String>) -> Answer<View> {
    aside(move || lobby.open_again(&id)).await.map(Json)
}

async fn look(State(lobby): Shared, Path(id): Path<String>) -> Answer<View> {
    aside(move || lobby.look(&id)).await.map(Json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    /// That of the view which the person acted on.
    version: u64,
    action: Action,
}

async fn act(
    State(lobby): Shared,
    Path(id): Path<String>,
    request: Body<Request>,
) -> Answer<Update> {
    let Request { version, action } = read(request)?;
    aside(move || lobby.act(&id, version, action)).await.map(Json)
}

async fn close(State(lobby): Shared, Path(id): Path<String>) -> Answer<bool> {
    aside(move || Ok(lobby.close(&id))).await.map(Json)
}

#[derive(Deserialize)]
struct Upload {
    name: String,
    /// The body starts with an `.aff` file of this length.
    aff_bytes: Option<usize>,
}

async fn take_list(
    State(lobby): Shared,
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
        lobby.take_list(&name, list_file::Bytes { list, affixes: aff_bytes.map(|_| affixes) })
    };
    aside(take).await.map(Json)
}

async fn reread_list(State(lobby): Shared) -> Answer<ListView> {
    aside(move || lobby.reread_list()).await.map(Json)
}

fn read<T>(body: Body<T>) -> Result<T, Refusal> {
    body.map(|Json(value)| value).map_err(|it| malformed(it.status(), &it.body_text()))
}

fn malformed(status: StatusCode, details: &str) -> Refusal {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => Refusal::new(status, "the request is too large"),
        _ => Refusal::new(StatusCode::BAD_REQUEST, format!("the request is malformed: {details}")),
    }
}
