//! Reads whose file it is from the name that a platform gave it.

use super::{Member, names};
use crate::setup::spreadsheet::is_digits;

/// What a name at the top of a download says.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Claim {
    pub id: String,
    pub name: String,
    /// Everyone who handed it in, if the download lists them.
    pub members: Vec<Member>,
    pub is_late: bool,
    /// When it was handed in, as the digits of `YYYYMMDDhhmmss`. Empty if that is not known.
    pub time: String,
    /// Of two uploads of one file, the later has the higher number.
    pub upload: u64,
    /// The file's own name. Empty for a folder that the platform made.
    pub file: String,
}

/// `Full Name_id_assignsubmission_file[_][bot.lua]`.
pub(super) fn moodle(name: &str) -> Option<Claim> {
    let (student, rest) = name.split_once("_assignsubmission_")?;
    let (name, id) = student.rsplit_once('_').filter(|(_, id)| is_digits(id))?;
    let file = rest.split_once('_').map_or("", |(_, file)| file);
    let name = if name == "Participant" { format!("{name} {id}") } else { name.into() };
    Some(Claim { id: id.into(), name, file: file.into(), ..Claim::default() })
}

/// `Assignment_user_attempt_YYYY-MM-DD-hh-mm-ss[_bot.lua]`, where `attempt` may be translated.
/// The id is still `Assignment_user`, since either may hold a `_`. A receipt has no `file`.
pub(super) fn blackboard(name: &str) -> Option<Claim> {
    const SHAPE: &str = "0000-00-00-00-00-00";
    name.match_indices('_').find_map(|(at, _)| {
        let (stamp, rest) = name[at + 1..].split_at_checked(SHAPE.len())?;
        let fits = |(c, shape): (char, char)| c == shape || shape == '0' && c.is_ascii_digit();
        let (id, _attempt) = name[..at].rsplit_once('_').filter(|(id, _)| id.contains('_'))?;
        let file = rest.strip_prefix('_').or((rest == ".txt").then_some(""))?;
        stamp.chars().zip(SHAPE.chars()).all(fits).then(|| Claim {
            id: id.into(),
            time: digits(stamp),
            file: file.into(),
            ..Claim::default()
        })
    })
}

/// `submission_id`. The student is in the metadata.
pub(super) fn gradescope(name: &str) -> Option<Claim> {
    let upload = name.strip_prefix("submission_").filter(|id| is_digits(id))?.parse().ok()?;
    Some(Claim { id: name.into(), name: name.into(), upload, ..Claim::default() })
}

/// A folder or a file that is named for its student. Other files, such as a README, are nobody's.
pub(super) fn plain(name: &str, is_folder: bool) -> Option<Claim> {
    const WORK: [&str; 10] =
        [".zip", ".7z", ".rar", ".tar.gz", ".tgz", ".doc", ".docx", ".rtf", ".odt", ".py"];
    let (id, file) = if is_folder {
        (name, "")
    } else {
        let other = || WORK.iter().find_map(|ending| names::without(name, ending));
        (names::lua_stem(name).or_else(other).filter(|stem| !stem.ends_with(".d"))?, name)
    };
    Some(Claim { id: id.into(), name: id.into(), file: file.into(), ..Claim::default() })
}

/// A time in the form of [`Claim::time`].
pub(super) fn digits(time: &str) -> String {
    time.chars().filter(char::is_ascii_digit).take(14).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(claim: Option<Claim>) -> String {
        claim.map_or("nobody".into(), |Claim { id, name, is_late, file, .. }| {
            format!("{id}|{name}|{is_late}|{file}")
        })
    }

    #[test]
    fn moodle_names_come_as_folders_or_flattened() {
        for (name, expected) in [
            ("Zoë Ng_17_assignsubmission_file", "17|Zoë Ng|false|"),
            ("Zoë Ng_17_assignsubmission_file_", "17|Zoë Ng|false|"),
            ("Zoë_2_17_assignsubmission_file_my_bot.lua", "17|Zoë_2|false|my_bot.lua"),
            ("Participant_17_assignsubmission_onlinetext_", "17|Participant 17|false|"),
        ] {
            assert_eq!(told(moodle(name)), expected);
        }
    }

    #[test]
    fn blackboard_names_may_be_translated() {
        let claim = blackboard("Bot 1_z_ng_poging_2026-03-01-09-05-00_my_bot.lua").unwrap();
        assert_eq!(claim.time, "20260301090500");
        assert_eq!(told(Some(claim)), "Bot 1_z_ng||false|my_bot.lua");
        assert_eq!(told(blackboard("A_zng_attempt_2026-03-01-09-05-00.txt")), "A_zng||false|");
    }
}
