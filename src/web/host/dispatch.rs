//! Lets a request through to its handler, if its link, its rate and its size allow.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::extract::{FromRequestParts, Path, Request};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::routing::{MethodFilter, on};
use axum::{Json, Router};
use jiff::Timestamp;

use super::ClassServer;
use super::call::{Call, Reply};
use super::connections::Peer;
use super::rates::Counted;
use super::routes::{Load, ROUTES, Role, Route};
use crate::host::{self, Visitor};
use crate::support::mutex::lock;
use crate::web::error::ApiError;
use crate::web::server::{MAX_REQUEST_BYTES, blocking};

/// Room for a bot of the largest size, in JSON.
const MAX_BOT_REQUEST_BYTES: usize = 2 * host::MAX_BYTES + MAX_REQUEST_BYTES;
const BODY_TIME: Duration = Duration::from_secs(60);
/// How many requests of one link may be under way.
const MAX_UNDER_WAY: usize = 8;

/// By student's number, or 0 for the teacher.
type UnderWay = Arc<Mutex<HashMap<i64, Arc<()>>>>;

pub(super) fn router(server: &Arc<ClassServer>) -> Router {
    let under_way = UnderWay::default();
    ROUTES.iter().fold(Router::new(), |router, route| {
        let (method, path) = route.0.split_once(' ').expect("a route has a method and a path");
        let method = method.parse::<Method>().ok().and_then(|it| MethodFilter::try_from(it).ok());
        let (server, under_way) = (server.clone(), under_way.clone());
        let handler = async move |request| {
            let mut answer = answer(server.clone(), under_way, route, request).await;
            if let Some(cause) = answer.as_mut().err().and_then(|error| error.cause.take()) {
                server.host.note_system_error(*cause);
            }
            answer
        };
        router.route(path, on(method.expect("a route has a usual method"), handler))
    })
}

async fn answer(
    server: Arc<ClassServer>,
    under_way: UnderWay,
    route: &'static Route,
    request: Request,
) -> Reply {
    let (&(_, who, load, handler), arrival) = (route, Timestamp::now());
    let (mut parts, body) = request.into_parts();
    let peer = parts.extensions.get::<Peer>().expect("every connection has a peer").0;
    let (secret, host) = (secret_of(&parts.headers, &server.cookie_name()), server.host.clone());
    let visitor = match secret {
        Some(secret) => blocking(move || Ok(host.db.visitor(&secret)?)).await?.0,
        None => None,
    };

    let number =
        visitor.as_ref().map(|it| if let Visitor::Student(it) = it { it.number } else { 0 });
    match number {
        Some(number) => server.rates.spend(Counted::Calls(number))?,
        // Signing in counts only if it fails, so that strangers cannot lock a class out.
        None if who == Role::Anyone => {}
        None => server.rates.spend(Counted::WrongLinks(peer))?,
    }
    // Tabs share a cookie, so one that was opened by somebody else may still be there.
    let of_page = parts.headers.get("ttt-visitor").filter(|_| who != Role::Anyone);
    if of_page.zip(visitor.as_ref()).is_some_and(|(key, visitor)| *key != server.key_of(visitor)) {
        return Err(ApiError::new(
            StatusCode::CONFLICT,
            "somebody else has signed in with this browser",
        )
        .help("open your own link again; your draft is kept"));
    }
    admit(who, visitor.as_ref())?;
    let ticket = number.map(|number| lock(&under_way).entry(number).or_default().clone());
    if ticket.as_ref().is_some_and(|it| Arc::strong_count(it) > MAX_UNDER_WAY + 1) {
        return Err(ApiError::new(
            StatusCode::TOO_MANY_REQUESTS,
            "too many of your requests are under way",
        )
        .help("wait for those to end"));
    }
    match (load, number) {
        (Load::Submission, Some(number)) => server.rates.spend(Counted::Submissions(number))?,
        (Load::Test, Some(number)) => server.rates.spend(Counted::Tests(number))?,
        _ => {}
    }

    let reading = Instant::now();
    let body = read_body(&parts.headers, body, load).await?;
    // The time that its bytes took counts, and no time that it waited for the server.
    let at = (arrival + reading.elapsed()).as_second();
    let id = Path::<String>::from_request_parts(&mut parts, &()).await.map(|it| it.0);
    let call = Call { server, visitor, peer, id: id.unwrap_or_default(), body, at };
    let Json(response) = blocking(move || (handler(&call), ticket).0).await?;
    Ok(response)
}

fn admit(who: Role, visitor: Option<&Visitor>) -> Result<(), ApiError> {
    let (why, fix) = match (who, visitor) {
        (Role::Anyone, _)
        | (Role::Member, Some(_))
        | (Role::Student, Some(Visitor::Student(_)))
        | (Role::Teacher, Some(Visitor::Teacher)) => return Ok(()),
        (_, None) => return Err(unknown_link()),
        (Role::Student, _) => {
            ("this needs a student's link", "add yourself as a student, and use that link")
        }
        _ => ("this is for the teacher alone", "go back to your own pages"),
    };
    Err(ApiError::new(StatusCode::FORBIDDEN, why).help(fix))
}

pub(super) fn unknown_link() -> ApiError {
    ApiError::new(
        StatusCode::UNAUTHORIZED,
        "this needs your personal link, and the server knows no such link",
    )
    .help("use the whole of the latest link that you were given, or ask your teacher for a new one")
}

/// From `ttt submit`'s header, or else from the browser's cookie.
fn secret_of(headers: &HeaderMap, cookie_name: &str) -> Option<String> {
    let values = |name| headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    let bearer = values(header::AUTHORIZATION).find_map(|value| value.strip_prefix("Bearer "));
    let mut cookies = values(header::COOKIE).flat_map(|value| value.split(';'));
    let cookie = || cookies.find_map(|it| it.trim().strip_prefix(cookie_name)?.strip_prefix('='));
    bearer.or_else(cookie).map(String::from)
}

async fn read_body(headers: &HeaderMap, body: Body, load: Load) -> Result<Bytes, ApiError> {
    let (most, fix) = match load {
        Load::Small => (MAX_REQUEST_BYTES, "send less text"),
        _ => (MAX_BOT_REQUEST_BYTES, "a bot here has at most 1 MB, and a zip of one 2 MB"),
    };
    let too_large =
        || ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "the request is too large").help(fix);
    let length =
        headers.get(header::CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse::<usize>().ok());
    if length.is_some_and(|length| length > most) {
        return Err(too_large());
    }
    match tokio::time::timeout(BODY_TIME, axum::body::to_bytes(body, most)).await {
        Ok(read) => read.map_err(|_| too_large()),
        Err(_) => Err(ApiError::new(
            StatusCode::REQUEST_TIMEOUT,
            "the request took over a minute to arrive",
        )
        .help("try again on a better connection")),
    }
}
