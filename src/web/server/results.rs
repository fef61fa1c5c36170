//! The calls with which the page shows a report.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;

use super::{blocking, missing};
use crate::web::error::ApiError;
use crate::web::report::ServedReport;

pub(super) fn routes(served: Arc<ServedReport>) -> Router {
    Router::new()
        .route("/api/report", get(summary))
        .route("/api/report/games/{address}", get(replay))
        .with_state(served)
}

async fn summary(State(served): State<Arc<ServedReport>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], served.summary.clone())
}

async fn replay(
    State(served): State<Arc<ServedReport>>,
    Path(address): Path<String>,
) -> Result<impl IntoResponse, ApiError> {
    blocking(move || Ok(served.replay(&address).ok_or_else(missing)??)).await
}
