//! Keeps other sites away from the server, and the page away from other sites.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::web::error::ApiError;

const POLICY: &str = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

pub(super) async fn guard(request: Request, next: Next) -> Response {
    // A browser logs each error status in its console, so the page asks for errors without one.
    let wants_ok_status = request.headers().contains_key("ttt-error-status");
    let mut response = match rejection_reason(request.headers(), request.uri().path()) {
        Some(why) => ApiError::new(StatusCode::FORBIDDEN, why)
            .help("open the address that `ttt serve` printed")
            .into_response(),
        None => next.run(request).await,
    };
    if wants_ok_status && response.status().is_client_error() {
        *response.status_mut() = StatusCode::OK;
    }
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn rejection_reason(headers: &HeaderMap, path: &str) -> Option<&'static str> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text("host").unwrap_or_default();
    // Any port will do, since a tunnel may have changed it. Another name may be a site that has
    // pointed itself at this machine.
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_local = name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    if !is_local || port.parse::<u16>().is_err() {
        return Some("this server answers only to 127.0.0.1 and localhost");
    }
    let has_other_origin =
        text("origin").is_some_and(|it| it.strip_prefix("http://") != Some(host));
    let is_from_elsewhere =
        text("sec-fetch-site").is_some_and(|it| !matches!(it, "same-origin" | "none"));
    // A link on another site may lead to the page itself.
    (has_other_origin || is_from_elsewhere && path != "/")
        .then_some("this server answers only its own page")
}
