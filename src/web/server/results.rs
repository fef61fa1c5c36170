//! The calls with which the page shows a report.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;

use super::{blocking, missing};
use crate::web::error::ApiError;
use crate::web::report::Archive;

pub(super) fn routes(archive: Arc<Archive>) -> Router {
    Router::new()
        .route("/api/report", get(summary))
        .route("/api/report/games/{address}", get(replay))
        .with_state(archive)
}

async fn summary(State(archive): State<Arc<Archive>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], archive.summary.clone())
}

async fn replay(
    State(archive): State<Arc<Archive>>,
    Path(address): Path<String>,
) -> Result<impl IntoResponse, ApiError> {
    blocking(move || Ok(archive.replay(&address).ok_or_else(missing)??)).await
}
