//! Keeps other sites away from the server, and the page away from other sites.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::web::error::ApiError;
use crate::web::host::{host_of, ip_of};

const POLICY: &str = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

/// The names by which a server may be reached. Any other may be a site that has pointed itself at
/// this machine.
#[derive(Clone)]
pub(in crate::web) enum Site {
    /// 127.0.0.1 and localhost.
    Local,
    /// Those, any other numeric address, and the host and port of its links.
    Class { authority: Arc<str> },
}

pub(super) async fn guard(State(site): State<Site>, request: Request, next: Next) -> Response {
    // A browser logs each error status in its console, so the page asks for errors without one.
    let wants_ok_status = request.headers().contains_key("ttt-error-status");
    let mut response = match rejection_reason(&site, request.headers(), request.uri().path()) {
        Some(why) => ApiError::new(StatusCode::FORBIDDEN, why)
            .help(match site {
                Site::Local => "open the address that `ttt serve` printed",
                Site::Class { .. } => {
                    "open your personal link; behind a proxy, ttt host needs --url"
                }
            })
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
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn rejection_reason(site: &Site, headers: &HeaderMap, path: &str) -> Option<&'static str> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text("host").unwrap_or_default().to_ascii_lowercase();
    // Any port will do, since a tunnel may have changed it.
    let name = host_of(&host);
    let is_local = name == "127.0.0.1" || name == "localhost";
    let has_other_origin = match site {
        Site::Local if !is_local => {
            return Some("this server answers only to 127.0.0.1 and localhost");
        }
        Site::Local => text("origin").is_some_and(|it| it.strip_prefix("http://") != Some(&host)),
        Site::Class { authority }
            if !is_local && ip_of(name).is_none() && name != host_of(authority) =>
        {
            return Some("this server does not answer to that name");
        }
        // A proxy may have put its own name for this server in the `Host` header.
        Site::Class { authority } => text("origin").is_some_and(|origin| {
            origin.split_once("://").is_none_or(|(_, it)| it != host && it != &**authority)
        }),
    };
    let is_from_elsewhere =
        text("sec-fetch-site").is_some_and(|it| !matches!(it, "same-origin" | "none"));
    // A link on another site may lead to the page itself.
    (has_other_origin || is_from_elsewhere && path != "/")
        .then_some("this server answers only its own page")
}
