//! Work that comes from a class server, and so needs no unpacking.

use std::collections::BTreeMap;

use super::download::{StudentWork, UnpackedAttempt};
use super::naming::NameInfo;
use super::{Download, Platform, Submission, Submitter, Time};

/// One student's versions, which their teammates have too.
pub(crate) struct HostedWork {
    pub id: String,
    pub name: String,
    /// What classmates know them by.
    pub nickname: String,
    /// An extension.
    pub due: Option<Time>,
    /// The oldest first. There is at least one.
    pub attempts: Vec<HostedAttempt>,
}

pub(crate) struct HostedAttempt {
    pub title: String,
    /// Higher for a later one, and the same for all who share it.
    pub number: u64,
    pub time: Time,
    pub files: BTreeMap<String, String>,
}

impl Download {
    pub fn of_host(work: Vec<HostedWork>, due: Option<Time>) -> Download {
        let work = work.into_iter().map(student_work).collect();
        Download {
            platform: Platform::Host,
            warnings: Vec::new(),
            work,
            notes: Vec::new(),
            due,
            extensions: Default::default(),
        }
    }
}

fn student_work(HostedWork { id, name, nickname, due, attempts }: HostedWork) -> StudentWork {
    let owners = vec![Submitter { id, name }];
    let attempt = |HostedAttempt { title, number, time, files }| {
        let (id, members) = (format!("entry {number}"), owners.clone());
        let files = files.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
        UnpackedAttempt {
            source: title,
            info: NameInfo { id, members, time: Some(time), upload: number, ..NameInfo::default() },
            submission: Submission { files, has_code: true, ..Submission::default() },
        }
    };
    StudentWork {
        attempts: attempts.into_iter().map(attempt).collect(),
        owners,
        due,
        nickname: Some(nickname),
    }
}
