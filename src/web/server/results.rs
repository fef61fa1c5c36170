//! The calls with which the page shows a report.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};

use super::{aside, missing};
use crate::web::film::Film;
use crate::web::refusal::Refusal;
use crate::web::report::Archive;

pub(super) fn routes(archive: Arc<Archive>) -> Router {
    Router::new()
        .route("/api/report", get(summary))
        .route("/api/report/games/{number}", get(film))
        .with_state(archive)
}

async fn summary(State(archive): State<Arc<Archive>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], archive.summary.clone())
}

async fn film(
    State(archive): State<Arc<Archive>>,
    Path(number): Path<String>,
) -> Result<Json<Film>, Refusal> {
    let number = number.parse().map_err(|_| missing())?;
    aside(move || Ok(archive.film(number).ok_or_else(missing)??)).await.map(Json)
}
