//! Submitting, and looking at versions.

use std::io::{Cursor, Write};

use axum::http::header;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};

use super::call::{Call, Reply, reply};
use crate::bots::SourceFiles;
use crate::host::{self, Deadlines, Files, Findings, Rating, Student, Version, Visibility};
use crate::web::error::ApiError;
use crate::web::server::missing;

/// A bot as it is sent.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Draft {
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    pub files: Files,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Waiting,
    Passed,
    Failed,
    /// Under the present rules. It is checked if it is entered again.
    Unchecked,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct VersionView {
    pub id: i64,
    pub number: u32,
    pub time: String,
    /// Who sent it, in a team.
    pub author: Option<String>,
    pub verdict: Verdict,
    pub is_entered: bool,
    /// For the entered version, whether it was entered late.
    pub is_late: bool,
    /// Whether it was entered at the deadline, and a late one is now.
    pub was_entered_on_time: bool,
    /// Its practice marks, as "62 of 100".
    pub marks: Option<String>,
    pub is_being_marked: bool,
    pub rating: Option<Rating>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Versions {
    /// Oldest first.
    pub versions: Vec<VersionView>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct VersionReport {
    pub version: VersionView,
    pub findings: Option<Findings>,
    /// What goes with its practice marks.
    pub feedback: Option<String>,
    /// The number of the team's entered version.
    pub entered: Option<u32>,
    /// The id and the number of each other version of the team.
    pub others: Vec<(i64, u32)>,
}

/// Shows the versions of one team.
struct Viewer {
    members: Vec<Student>,
    /// Whose deadline holds. Without one, it is that of each version's sender.
    student: Option<Student>,
    entered: Option<Version>,
    /// The id of the version that was entered at the deadline.
    on_time: Option<i64>,
    deadlines: Deadlines,
    marks_key: Option<String>,
    shows_ratings: bool,
}

impl Viewer {
    fn new(call: &Call, team: i64, student: Option<&Student>) -> Result<Viewer, ApiError> {
        let (db, deadlines) = (&call.host().db, call.deadlines()?);
        let due = student.map_or(deadlines.class, |student| deadlines.of(student));
        let on_time = due.map(|due| db.entered_at(team, due)).transpose()?.flatten();
        Ok(Viewer {
            on_time: on_time.map(|version| version.id),
            members: db.members(team)?,
            student: student.cloned(),
            entered: db.entered(Some(team))?.pop(),
            deadlines,
            marks_key: call.host().marks_key(),
            shows_ratings: call.is_teacher() || db.visibility()? == Visibility::Open,
        })
    }

    fn view(&self, version: &Version) -> VersionView {
        let author = self.members.iter().find(|member| member.number == version.student);
        let is_entered = self.entered.as_ref().is_some_and(|it| it.id == version.id);
        let marks = self.marks_key.as_ref().map(|key| version.marks_under(key));
        let is_on_time = self.on_time == Some(version.id);
        let at = if is_entered && !is_on_time { version.entered_at } else { version.at };
        VersionView {
            was_entered_on_time: is_on_time && !is_entered,
            id: version.id,
            number: version.number,
            time: self.deadlines.show(version.at),
            author: author.filter(|_| self.members.len() > 1).map(|it| it.name.clone()),
            verdict: verdict(version),
            is_entered,
            is_late: self
                .student
                .as_ref()
                .or(author)
                .is_some_and(|it| self.deadlines.is_late(it, at)),
            marks: marks.flatten().map(String::from),
            is_being_marked: is_entered && marks == Some(None),
            rating: version.rating.filter(|_| self.shows_ratings),
        }
    }
}

pub(super) fn verdict(version: &Version) -> Verdict {
    match (version.has_passed, version.was_checked) {
        (Some(true), _) => Verdict::Passed,
        (Some(false), _) => Verdict::Failed,
        (None, true) => Verdict::Unchecked,
        (None, false) => Verdict::Waiting,
    }
}

pub(super) fn of_student(call: &Call, student: &Student) -> Result<Vec<VersionView>, ApiError> {
    let versions = call.host().db.versions(Some(student.team))?;
    let viewer = Viewer::new(call, student.team, Some(student))?;
    Ok(versions.iter().map(|version| viewer.view(version)).collect())
}

pub(super) fn list(call: &Call) -> Reply {
    reply(Versions { versions: of_student(call, call.student()?)? })
}

pub(super) fn submit(call: &Call) -> Reply {
    keep(call, &host::checked_source(call.json::<Draft>()?.files)?)
}

/// The path's id is the file's name.
pub(super) fn upload(call: &Call) -> Reply {
    keep(call, &host::read_upload(&call.id, call.body.to_vec())?)
}

fn keep(call: &Call, source: &SourceFiles) -> Reply {
    let id = call.host().submit(call.student()?, source, call.at)??;
    report_on(call, &call.host().db.version(id)?.ok_or_else(missing)?)
}

pub(super) fn report(call: &Call) -> Reply {
    report_on(call, &call.version()?)
}

fn report_on(call: &Call, version: &Version) -> Reply {
    let viewer = Viewer::new(call, version.team, call.student().ok())?;
    let (findings, feedback) = call.host().db.report(version.id)?.unzip();
    let view = viewer.view(version);
    let others =
        call.host().db.versions(Some(version.team))?.into_iter().filter(|it| it.id != version.id);
    reply(VersionReport {
        others: others.map(|it| (it.id, it.number)).collect(),
        findings: findings.filter(|_| version.has_passed.is_some()),
        feedback: feedback.flatten().filter(|_| view.marks.is_some()),
        entered: viewer.entered.map(|it| it.number),
        version: view,
    })
}

pub(super) fn enter(call: &Call) -> Reply {
    let version = call.version()?;
    if version.has_passed == Some(false) {
        return Err(ApiError::unprocessable(
            "this version fails its check, so it cannot be entered",
        )
        .help("open it in the editor, fix it, and submit it"));
    }
    call.host().enter_again(call.student()?, &version, call.at)??;
    report(call)
}

fn source(call: &Call) -> Result<(Version, Files), ApiError> {
    let version = call.version()?;
    let source = call.host().db.source(version.id)?.ok_or_else(missing)?;
    Ok((version, source.files))
}

pub(super) fn files(call: &Call) -> Reply {
    reply(Draft { files: source(call)?.1 })
}

/// One file as it is, and several as a zip.
pub(super) fn download(call: &Call) -> Reply {
    let (version, mut files) = source(call)?;
    let (ending, bytes) = match files.len() {
        1 => ("lua", files.pop_first().unwrap_or_default().1.into_bytes()),
        _ => ("zip", zipped(&files).map_err(ApiError::unprocessable)?),
    };
    let disposition = format!("attachment; filename=\"version-{}.{ending}\"", version.number);
    Ok(([(header::CONTENT_DISPOSITION, disposition)], bytes).into_response())
}

fn zipped(files: &Files) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(path, zip::write::SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
