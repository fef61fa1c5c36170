//! Signing in, and what every member of a course sees of it.

use axum::http::header;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::ClassServer;
use super::call::{Call, Reply, reply};
use super::dispatch::unknown_link;
use super::document::{self, Node};
use super::rates::Counted;
use crate::host::{self, Student, Visitor};
use crate::support::text;
use crate::web::error::ApiError;

/// A term, in seconds.
const COOKIE_LIFE: u32 = 200 * 24 * 3600;
const API: &str = include_str!("../../../docs/lua-api.md");

/// The course, and who is looking at it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ClassOverview {
    title: String,
    rules: String,
    seats: usize,
    /// Tells the visitor from others who use the browser.
    key: String,
    /// `None` for the teacher.
    me: Option<Me>,
    /// The visitor's own deadline.
    due: Option<String>,
    is_past_due: bool,
    max_bytes: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Me {
    name: String,
    nickname: String,
    teammates: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Course {
    assignment: Vec<Node>,
    api: Vec<Node>,
    starter: String,
}

impl ClassServer {
    /// Cookies know no ports, so each server on a machine needs a name of its own.
    pub(super) fn cookie_name(&self) -> String {
        let hash = format!("{:x}", Sha256::digest(self.address.authority()));
        format!("ttt-{}", &hash[..8])
    }

    pub(super) fn key_of(&self, visitor: &Visitor) -> String {
        let Visitor::Student(Student { number, id, .. }) = visitor else { return "teacher".into() };
        format!("{:x}", Sha256::digest(format!("{number} {id}")))[..16].into()
    }

    fn set_cookie(&self, secret: &str, seconds: u32) -> Reply {
        let (name, secure) =
            (self.cookie_name(), if self.address.is_secure { "; Secure" } else { "" });
        let cookie = format!(
            "{name}={secret}; Max-Age={seconds}; Path=/api; HttpOnly; SameSite=Strict{secure}"
        );
        Ok(([(header::SET_COOKIE, cookie)], axum::Json(true)).into_response())
    }
}

pub(super) fn sign_in(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct SignIn {
        secret: String,
    }
    let (SignIn { secret }, db) = (call.json()?, &call.host().db);
    match db.visitor(&secret)? {
        None => {
            return call
                .server
                .rates
                .spend(Counted::WrongLinks(call.peer))
                .and(Err(unknown_link()));
        }
        // A full disk must not keep anyone from their work.
        Some(Visitor::Student(student)) if !student.has_signed_in => _ = db.note_sign_in(&student),
        Some(_) => {}
    }
    call.server.set_cookie(&secret, COOKIE_LIFE)
}

pub(super) fn sign_out(call: &Call) -> Reply {
    call.server.set_cookie("", 0)
}

pub(super) fn overview(call: &Call) -> Reply {
    let (config, deadlines, student) =
        (&call.host().config, call.deadlines()?, call.student().ok());
    let due = student.map_or(deadlines.class, |student| deadlines.of(student));
    reply(ClassOverview {
        title: config.title.clone(),
        rules: config.plan.rules().to_string(),
        seats: config.plan.rules().seats(),
        key: call.visitor.as_ref().map(|it| call.server.key_of(it)).unwrap_or_default(),
        me: student.map(|student| me(call, student)).transpose()?,
        due: due.map(|due| deadlines.show(due)),
        is_past_due: due.is_some_and(|due| call.at > due),
        max_bytes: host::MAX_BYTES,
    })
}

fn me(call: &Call, student: &Student) -> Result<Me, ApiError> {
    let members = call.host().db.members(student.team)?.into_iter();
    let teammates = members.filter(|it| it.number != student.number && !it.is_removed);
    Ok(Me {
        name: student.name.clone(),
        nickname: student.nickname.clone(),
        teammates: teammates.map(|it| it.name).collect(),
    })
}

pub(super) fn documents(call: &Call) -> Reply {
    let config = &call.host().config;
    let (rules, limits) = (config.plan.rules(), config.plan.lineup.config.limits);
    let usual = format!(
        "# The assignment\n\nWrite a Lua bot for this game: {rules}, with {}. It has {} a {} and {} MB.",
        text::counted(rules.seats(), "seat"),
        text::counted(limits.steps, "step"),
        rules.spec().budget_unit,
        limits.memory_mb
    );
    reply(Course {
        assignment: document::parse(config.handout.as_ref().unwrap_or(&usual)),
        api: document::parse(API),
        starter: config.starter.clone(),
    })
}
