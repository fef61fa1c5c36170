//! One request that has been let through, and what it may reach.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::ClassServer;
use super::dispatch::unknown_link;
use crate::host::{DbError, Deadlines, Host, Student, Version, Visitor};
use crate::support::Problem;
use crate::web::error::ApiError;
use crate::web::server::missing;

pub(super) type Reply = Result<Response, ApiError>;

pub(super) struct Call {
    pub server: Arc<ClassServer>,
    pub visitor: Option<Visitor>,
    pub peer: IpAddr,
    /// The `{id}` of its path.
    pub id: String,
    pub body: Bytes,
    /// When it arrived.
    pub at: i64,
}

impl Call {
    pub fn host(&self) -> &Host {
        &self.server.host
    }

    pub fn is_teacher(&self) -> bool {
        matches!(self.visitor, Some(Visitor::Teacher))
    }

    pub fn student(&self) -> Result<&Student, ApiError> {
        if let Some(Visitor::Student(student)) = &self.visitor {
            Ok(student)
        } else {
            Err(unknown_link())
        }
    }

    /// Whether the visitor is in this team.
    pub fn is_in(&self, team: i64) -> bool {
        self.student().is_ok_and(|student| student.team == team)
    }

    pub fn number<N: std::str::FromStr>(&self) -> Result<N, ApiError> {
        self.id.parse().map_err(|_| missing())
    }

    /// The version in the path. Another team's is as good as none, but for the teacher.
    pub fn version(&self) -> Result<Version, ApiError> {
        let version = self.host().db.version(self.number()?)?;
        version.filter(|it| self.is_teacher() || self.is_in(it.team)).ok_or_else(missing)
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, ApiError> {
        serde_json::from_slice(&self.body).map_err(|error| {
            ApiError::new(StatusCode::BAD_REQUEST, format!("the request is malformed: {error}"))
                .help("reload the page, or update ttt")
        })
    }

    pub fn deadlines(&self) -> Result<Deadlines, DbError> {
        Deadlines::load(&self.host().db)
    }
}

pub(super) fn reply(value: impl Serialize) -> Reply {
    Ok(Json(value).into_response())
}

/// The teacher's page and the server's log have the details, which name the server's files.
impl From<DbError> for ApiError {
    fn from(error: DbError) -> ApiError {
        let problem = ApiError::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "the server cannot use its disk, so nothing was stored",
        );
        problem
            .help("keep your work, tell your teacher, and try again later")
            .caused_by(Problem::from(error))
    }
}
