//! What the teacher sees of the class, and does to it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::call::{Call, Reply, reply};
use super::versions::{self, Verdict, VersionView};
use crate::course::gradebook::RosterRow;
use crate::host::{self, Backlog, Deadlines, Student, Version, Visibility};
use crate::support::Problem;
use crate::web::error::ApiError;
use crate::web::server::missing;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ClassView {
    students: Vec<StudentRow>,
    backlog: Backlog,
    /// What has lately gone wrong with the machine.
    system_error: Option<String>,
    due: Option<String>,
    visibility: Visibility,
    /// The latest first: a time, and what was done.
    log: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StudentRow {
    student: StudentView,
    versions: usize,
    /// Of their team's newest version.
    verdict: Option<Verdict>,
    submitted: Option<String>,
    /// These are of the entered version.
    entered: Option<u32>,
    is_late: bool,
    marks: Option<String>,
    rank: Option<usize>,
    rating: Option<i64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StudentView {
    number: i64,
    id: String,
    name: String,
    nickname: String,
    team: Option<String>,
    extension: Option<String>,
    is_removed: bool,
    has_signed_in: bool,
    is_name_locked: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StudentPage {
    student: StudentView,
    versions: Vec<VersionView>,
}

/// An empty deadline is none.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum ClassAction {
    Add { id: String, name: String },
    SetDue(String),
    SetVisibility(Visibility),
}

/// An empty team or extension is none.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum StudentAction {
    RenewLink,
    ResetName,
    UnlockName,
    RenewAllowance,
    SetTeam(String),
    SetExtension(String),
    Remove,
    Erase,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Done {
    /// A new link, which can be shown only this once.
    link: Option<String>,
}

impl StudentView {
    fn new(student: Student, deadlines: &Deadlines) -> StudentView {
        let Student {
            number, id, name, nickname, team_name, due, is_removed, has_signed_in, ..
        } = student;
        let extension = due.map(|due| deadlines.show(due));
        StudentView {
            is_name_locked: student.is_name_locked,
            number,
            id,
            name,
            nickname,
            team: team_name,
            extension,
            is_removed,
            has_signed_in,
        }
    }
}

pub(super) fn class(call: &Call) -> Reply {
    let (host, deadlines) = (call.host(), call.deadlines()?);
    let (all, standings, marks_key) =
        (host.db.versions(None)?, host.live_standings(), host.marks_key());
    let mut of_teams = HashMap::<i64, Vec<&Version>>::new();
    all.iter().for_each(|version| of_teams.entry(version.team).or_default().push(version));
    let entered: HashMap<_, _> =
        host.db.entered(None)?.into_iter().map(|it| (it.team, it)).collect();
    let rows: HashMap<_, _> = standings.rows.iter().map(|entry| (entry.player, entry)).collect();
    let row = |student: Student| {
        let versions = of_teams.get(&student.team).map_or(&[][..], Vec::as_slice);
        let (entered, entry) =
            (entered.get(&student.team), versions.iter().find_map(|it| rows.get(&it.id)));
        StudentRow {
            versions: versions.len(),
            verdict: versions.last().map(|it| versions::verdict(it)),
            submitted: versions.last().map(|it| deadlines.show(it.at)),
            entered: entered.map(|it| it.number),
            is_late: entered.is_some_and(|it| deadlines.is_late(&student, it.entered_at)),
            marks: entered.and_then(|it| it.marks_under(marks_key.as_ref()?)).map(String::from),
            rank: entry.and_then(|entry| entry.rank),
            rating: entry.and_then(|entry| Some(entry.rating?.value)),
            student: StudentView::new(student, &deadlines),
        }
    };
    let log = host.db.actions()?.into_iter().map(|it| {
        let who = it.student.map(|student| format!(" {student}")).unwrap_or_default();
        (deadlines.show(it.at), it.action + &who)
    });
    reply(ClassView {
        students: host.db.students()?.into_iter().map(row).collect(),
        backlog: host.backlog(),
        system_error: host.system_error(),
        due: deadlines.class.map(|due| deadlines.show(due)),
        visibility: host.db.visibility()?,
        log: log.collect(),
    })
}

fn read_due(call: &Call, typed: &str) -> Result<Option<(i64, String)>, ApiError> {
    let deadlines = call.deadlines()?;
    let due = (!typed.trim().is_empty()).then(|| deadlines.read(typed)).transpose()?;
    Ok(due.map(|due| (due, deadlines.show(due))))
}

fn done(call: &Call, secret: Option<String>) -> Reply {
    reply(Done { link: secret.map(|secret| call.server.address.link(&secret)) })
}

pub(super) fn change_class(call: &Call) -> Reply {
    let host = call.host();
    match call.json()? {
        ClassAction::SetDue(typed) => host.db.set_due(read_due(call, &typed)?)?,
        ClassAction::SetVisibility(visibility) => host.set_visibility(visibility)?,
        ClassAction::Add { id, name } => {
            let row = RosterRow::new(&id, &name, "").map_err(ApiError::unprocessable)?;
            let is_new = |it: &host::Invitation| match it.students[..] {
                [(_, Some(_))] => Ok(()),
                _ => Err(Problem::new("a student has that id already")
                    .help("give them a new link from their page")),
            };
            let mut invitation = host::invite(&host.db, &[row], &[], false, is_new)??;
            return done(call, invitation.students.pop().and_then(|(_, secret)| secret));
        }
    }
    done(call, None)
}

fn find(call: &Call) -> Result<Student, ApiError> {
    call.host().db.student(call.number()?)?.ok_or_else(missing)
}

pub(super) fn student(call: &Call) -> Reply {
    let student = find(call)?;
    let versions = versions::of_student(call, &student)?;
    reply(StudentPage { student: StudentView::new(student, &call.deadlines()?), versions })
}

pub(super) fn change_student(call: &Call) -> Reply {
    let (host, student, mut secret) = (call.host(), find(call)?, None);
    match call.json()? {
        StudentAction::RenewLink => {
            secret = Some(host.db.change_student(|it| it.renew_link(student.number))?)
        }
        StudentAction::ResetName => host.db.change_student(|it| it.reset_nickname(&student))?,
        StudentAction::RenewAllowance => {
            host.db.change_student(|it| it.renew_allowance(student.number))?
        }
        StudentAction::UnlockName => host.db.change_student(|it| it.unlock_nickname(&student))?,
        StudentAction::SetTeam(team) => {
            let team =
                RosterRow::new(&student.id, "", &team).map_err(ApiError::unprocessable)?.team;
            host.db.change_student(|it| it.set_team(student.number, team.as_deref()))?;
        }
        StudentAction::SetExtension(typed) => {
            let due = read_due(call, &typed)?;
            if let Some((due, _)) = due
                && call.deadlines()?.class.is_none_or(|class| due <= class)
            {
                return Err(ApiError::unprocessable(
                    "an extension must be later than the class's deadline",
                )
                .help("set that deadline first, or choose a later time"));
            }
            host.db.change_student(|it| it.set_extension(student.number, due))?;
        }
        StudentAction::Remove => host.db.change_student(|it| it.remove(student.number))?,
        StudentAction::Erase => host.erase(&student)?,
    }
    host.follow_roster()?;
    done(call, secret)
}
