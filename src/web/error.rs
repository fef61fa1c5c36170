//! The error responses of the server.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::rules::Illegal;
use crate::support::{Problem, text};

/// Why a request failed. Nothing has changed.
#[derive(Debug)]
pub(super) struct ApiError {
    status: StatusCode,
    message: String,
    help: Option<String>,
    /// For whoever runs the server, and not for who asked.
    pub cause: Option<Box<Problem>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ErrorBody {
    error: String,
    help: Option<String>,
    /// Repeated here, since the page asks for errors with the HTTP status 200.
    status: u16,
}

impl ApiError {
    pub fn new(status: StatusCode, message: impl Display) -> ApiError {
        ApiError {
            status,
            message: text::one_line(&message.to_string(), 1000),
            help: None,
            cause: None,
        }
    }

    /// For a request that is well formed, but cannot be done.
    pub fn unprocessable(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn help(self, help: impl Into<String>) -> ApiError {
        ApiError { help: Some(help.into()), ..self }
    }

    pub fn caused_by(self, cause: Problem) -> ApiError {
        ApiError { cause: Some(cause.into()), ..self }
    }
}

impl From<Illegal> for ApiError {
    fn from(illegal: Illegal) -> ApiError {
        ApiError::unprocessable(illegal)
    }
}

/// Keeps a problem's title, file position and fix. Its excerpt is drawn for a terminal.
impl From<Problem> for ApiError {
    fn from(problem: Problem) -> ApiError {
        let (message, help) = problem.in_words();
        ApiError { help, ..ApiError::unprocessable(message) }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let body = ErrorBody { error: self.message, help: self.help, status: self.status.as_u16() };
        (self.status, Json(body)).into_response()
    }
}
