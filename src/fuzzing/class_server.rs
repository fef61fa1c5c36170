//! What a class server is given: its roster, its `host.ron`, and uploads.

use std::collections::HashSet;
use std::path::Path;

use super::accepted;
use crate::course::gradebook::parse_roster;
use crate::host::{self, HostConfig};
use crate::support::{Inputs, Origin};

pub(super) fn rosters(bytes: &[u8]) -> bool {
    let read = parse_roster(
        &mut Inputs::default(),
        Path::new("roster.csv"),
        bytes.into(),
        Default::default(),
    );
    let Some(students) = accepted(read) else { return false };
    assert_eq!(HashSet::<_>::from_iter(students.iter().map(|it| &it.id)).len(), students.len());
    let texts = students.iter().flat_map(|it| [&it.id, &it.name].into_iter().chain(&it.team));
    texts.for_each(|text| assert!(!text.is_empty() && !text.contains(char::is_control)));
    true
}

pub(super) fn host_files(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    // A path or a pattern could lead anywhere on this machine.
    if text.replace("Europe/", "").contains(['/', '\\', '*']) {
        return false;
    }
    let file = Origin::of_file("host.ron".into(), text.into());
    let Some(config) =
        accepted(HostConfig::parse(&file, Path::new("none"), &mut Inputs::default()))
    else {
        return false;
    };
    assert!(config.bosses.iter().all(|boss| boss.id < 0 && boss.entrant.is_reproducible()));
    true
}

pub(super) fn uploads(bytes: &[u8]) -> bool {
    let read = |name| accepted(host::read_upload(name, bytes.into()));
    let sources = Vec::from_iter(["bot.lua", "bot.zip"].into_iter().filter_map(read));
    for source in &sources {
        assert!(
            source.files.keys().all(|path| Path::new(path).is_relative() && !path.contains("../"))
        );
    }
    !sources.is_empty()
}
