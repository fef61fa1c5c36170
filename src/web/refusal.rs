//! Why a request is not carried out.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::rules::Illegal;
use crate::support::{Problem, text};

/// Why a request is not carried out. Nothing has changed.
#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    message: String,
    help: Option<String>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Refusal {
        Refusal { status, message: text::one_line(&message.to_string(), 1000), help: None }
    }

    /// For a request that is well formed, but cannot be done.
    pub fn impossible(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn help(self, help: impl Into<String>) -> Refusal {
        Refusal { help: Some(help.into()), ..self }
    }
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Refusal {
        Refusal::impossible(illegal)
    }
}

/// Keeps a problem's title, file position and fix. Its excerpt is drawn for a terminal.
impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Refusal {
        let (message, help) = problem.in_words();
        Refusal { help, ..Refusal::impossible(message) }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        #[derive(Serialize)]
        struct Body {
            error: String,
            help: Option<String>,
            /// The page has the response's own status replaced by 200.
            status: u16,
        }
        let body = Body { error: self.message, help: self.help, status: self.status.as_u16() };
        (self.status, Json(body)).into_response()
    }
}
