//! Reads whose file it is from the name that a platform gave it.

use jiff::civil::DateTime;

use super::{Time, names};
use crate::support::spreadsheet::is_digits;

/// What a name at the top of a download says.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct NameInfo {
    pub id: String,
    pub name: String,
    /// Everyone who handed it in, if the download lists them.
    pub members: Vec<Submitter>,
    pub is_late: bool,
    /// When it was handed in, if that is known.
    pub time: Option<Time>,
    /// That time as D2L writes it, which may be in a language that cannot be read.
    pub stamp: String,
    /// Of two uploads of one file, the later has the higher number.
    pub upload: u64,
    /// The file's own name. Empty for a folder that the platform made.
    pub file: String,
}

/// One of the students who handed in a submission.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Submitter {
    pub id: String,
    /// The id, if the download has no other.
    pub name: String,
}

/// `Full Name_id_assignsubmission_file[_][bot.lua]`. The default group has no id there, and 0 in
/// Moodle's database.
pub(super) fn moodle(name: &str) -> Option<NameInfo> {
    let (student, rest) = name.split_once("_assignsubmission_")?;
    let (name, id) =
        student.rsplit_once('_').filter(|(_, id)| is_digits(id)).unwrap_or((student, "0"));
    let file = rest.split_once('_').map_or("", |(_, file)| file);
    let name = if name == "Participant" { id } else { name };
    Some(NameInfo { id: id.into(), name: name.into(), file: file.into(), ..NameInfo::default() })
}

/// `Assignment_user_attempt_YYYY-MM-DD-hh-mm-ss[_bot.lua]`, where `attempt` may be translated.
/// The id is still `Assignment_user`, since either may hold a `_`. A receipt has no `file`.
pub(super) fn blackboard(name: &str) -> Option<NameInfo> {
    name.match_indices('_').find_map(|(at, _)| {
        let (stamp, rest) = name[at + 1..].split_at_checked("2026-03-01-17-00-00".len())?;
        let (id, _attempt) = name[..at].rsplit_once('_').filter(|(id, _)| id.contains('_'))?;
        let file = rest.strip_prefix('_').or((rest == ".txt").then_some(""))?;
        let time = Some(Time::local(DateTime::strptime("%Y-%m-%d-%H-%M-%S", stamp).ok()?));
        Some(NameInfo { id: id.into(), time, file: file.into(), ..NameInfo::default() })
    })
}

/// `submission_id`. The student is in the metadata.
pub(super) fn gradescope(name: &str) -> Option<NameInfo> {
    let upload = name.strip_prefix("submission_").filter(|id| is_digits(id))?.parse().ok()?;
    Some(NameInfo { id: name.into(), name: name.into(), upload, ..NameInfo::default() })
}

/// A folder or a file that is named for its student. Other files, such as a README, are nobody's.
pub(super) fn plain(name: &str, is_folder: bool) -> Option<NameInfo> {
    const UNUSABLE: [&str; 7] = [".7z", ".rar", ".doc", ".docx", ".rtf", ".odt", ".py"];
    let (id, file) = if is_folder {
        (name, "")
    } else {
        let other = || UNUSABLE.iter().find_map(|ending| names::without(name, ending));
        let stem = names::lua_stem(name).or(names::archive_stem(name)).or_else(other);
        (stem.filter(|stem| !stem.ends_with(".d"))?, name)
    };
    Some(NameInfo { id: id.into(), name: id.into(), file: file.into(), ..NameInfo::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(info: Option<NameInfo>) -> String {
        info.map_or("nobody".into(), |NameInfo { id, name, is_late, file, .. }| {
            format!("{id}|{name}|{is_late}|{file}")
        })
    }

    #[test]
    fn moodle_names_come_as_folders_or_flattened() {
        for (name, expected) in [
            ("Zoë Ng_17_assignsubmission_file", "17|Zoë Ng|false|"),
            ("Zoë Ng_17_assignsubmission_file_", "17|Zoë Ng|false|"),
            ("Zoë_2_17_assignsubmission_file_my_bot.lua", "17|Zoë_2|false|my_bot.lua"),
            ("Participant_17_assignsubmission_onlinetext_", "17|17|false|"),
            ("Default group_assignsubmission_file", "0|Default group|false|"),
        ] {
            assert_eq!(described(moodle(name)), expected);
        }
    }

    #[test]
    fn blackboard_names_may_be_translated() {
        let info = blackboard("Bot 1_z_ng_poging_2026-03-01-09-05-00_my_bot.lua").unwrap();
        assert_eq!(info.time.unwrap().to_string(), "2026-03-01 09:05:00");
        assert_eq!(described(Some(info)), "Bot 1_z_ng||false|my_bot.lua");
        assert_eq!(described(blackboard("A_zng_attempt_2026-03-01-09-05-00.txt")), "A_zng||false|");
    }
}
