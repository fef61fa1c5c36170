//! Reads the names that Canvas gives to files.
//!
//! A group's name may end in a number and a file's name may start with one, so
//! `team_1_103_9002_bot.lua` has two readings. The download's other names decide between them.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use super::naming::NameInfo;
use crate::support::spreadsheet::is_digits;

/// With nothing to compare it to, a number below this is part of a group's name, and not an id.
const GROUP_NUMBERS: u64 = 100;
/// How many more numbers a group's name may end in.
const MAX_GROUP_NUMBERS: usize = 3;

/// `lastfirst_[LATE_]userid_fileid_bot.lua`, or `[LATE_]anon_id_fileid_bot.lua`, with the id as
/// part number `at`.
fn claim_at(parts: &[&str], at: usize) -> Option<NameInfo> {
    let (before, id) = (&parts[..at], *parts.get(at)?);
    let is_anonymous = matches!(before, ["anon"] | ["LATE", "anon"]);
    let (upload, file) = match parts[at + 1..] {
        _ if !is_digits(id) && !is_anonymous => return None,
        [page @ ("text.html" | "link.html")] => (0, page.into()),
        [upload, _, ..] if is_digits(upload) => (upload.parse().ok()?, parts[at + 2..].join("_")),
        _ => return None,
    };
    let (name, is_late) = match before {
        _ if is_anonymous => (id.into(), before.len() == 2),
        [name @ .., marker] if marker.eq_ignore_ascii_case("late") && !name.is_empty() => {
            (name.join("_"), true)
        }
        name => (name.join("_"), false),
    };
    Some(NameInfo { id: id.into(), name, is_late, upload, file, ..NameInfo::default() })
}

/// The first reading that fits, then each one in which the previous id ends a group's name. No
/// other counts: a student chooses the rest of the name, and could claim any id.
fn readings(name: &str) -> VecDeque<NameInfo> {
    let parts: Vec<&str> = name.split('_').collect();
    let mut all = (1..parts.len()).filter_map(|at| Some((at, claim_at(&parts, at)?))).peekable();
    let fallback = all.peek().map(|(_, info)| info.clone());
    // Canvas writes no file number that is small, or has a zero in front.
    let is_likely = |(at, info): &(usize, NameInfo)| {
        !is_digits(parts[at + 1]) || info.upload >= GROUP_NUMBERS && !parts[at + 1].starts_with('0')
    };
    let Some((start, first)) = all.find(is_likely) else { return fallback.into_iter().collect() };
    let most = if first.is_late || parts[..start] == ["anon"] { 0 } else { MAX_GROUP_NUMBERS };
    let next = all.zip(start + 1..).take_while(|(it, at)| it.0 == *at && is_likely(it));
    [first].into_iter().chain(next.take(most).map(|((_, info), _)| info)).collect()
}

/// What each of a download's names says.
pub(super) fn parse_names<'a>(names: impl Iterator<Item = &'a str>) -> HashMap<&'a str, NameInfo> {
    let mut all: HashMap<_, _> = names.map(|name| (name, readings(name))).collect();
    all.retain(|_, readings| !readings.is_empty());
    while all.values().any(|readings| readings.len() > 1) {
        let mut evidence = Evidence::default();
        all.values().for_each(|readings| evidence.add(&readings[0], readings.len() == 1));
        for readings in all.values_mut().filter(|readings| readings.len() > 1) {
            if evidence.favours(&readings[0], &readings[1]) {
                readings.pop_front();
            } else {
                readings.truncate(1);
            }
        }
    }
    all.into_iter().filter_map(|(name, mut readings)| Some((name, readings.pop_front()?))).collect()
}

#[derive(Default)]
struct Evidence {
    /// By first readings: the names that each id has, and the file numbers of each name and id.
    names: HashMap<String, HashSet<String>>,
    uploads: HashMap<(String, String), Vec<u64>>,
    /// From the names that have one reading.
    sure_owners: HashSet<(String, String)>,
    sure_ids: BTreeSet<u64>,
    sure_uploads: BTreeSet<u64>,
}

fn owner(info: &NameInfo) -> (String, String) {
    (info.name.clone(), info.id.clone())
}

impl Evidence {
    fn add(&mut self, info: &NameInfo, is_sure: bool) {
        self.names.entry(info.id.clone()).or_default().insert(info.name.clone());
        self.uploads.entry(owner(info)).or_default().push(info.upload);
        if is_sure {
            self.sure_owners.insert(owner(info));
            self.sure_ids.extend(info.id.parse::<u64>());
            self.sure_uploads.extend(Some(info.upload).filter(|&upload| upload > 0));
        }
    }

    fn favours(&self, student: &NameInfo, group: &NameInfo) -> bool {
        if self.sure_owners.contains(&owner(student)) {
            return false;
        }
        // Each file has a number of its own, while a group has one id.
        if let [first, second, ..] = self.uploads[&owner(student)][..] {
            return first == second;
        }
        if student.id.starts_with('0') || self.names[&student.id].len() > 1 {
            return true;
        }
        let id = |info: &NameInfo| info.id.parse().unwrap_or(u64::MAX);
        if self.sure_ids.is_empty() {
            return id(student) < GROUP_NUMBERS;
        }
        // One assignment's files have numbers that are close together, and so have its users.
        let distance = |info: &NameInfo| {
            ratio_to_nearest(&self.sure_ids, id(info))
                * ratio_to_nearest(&self.sure_uploads, info.upload)
        };
        distance(group) < distance(student)
    }
}

/// At least 1, which is also the answer if there is nothing to compare.
fn ratio_to_nearest(known: &BTreeSet<u64>, number: u64) -> f64 {
    let neighbours = [known.range(..=number).next_back(), known.range(number..).next()];
    let ratio = |&other: &u64| other.max(number) as f64 / other.min(number).max(1) as f64;
    let nearest = neighbours.into_iter().flatten().map(ratio).reduce(f64::min);
    nearest.filter(|_| number > 0).unwrap_or(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_the_user_and_not_the_file_number() {
        for (name, expected) in [
            ("ngzoë_17_900_my_2_bot-1.lua", "17|ngzoë|false|my_2_bot-1.lua"),
            ("de_vries_LATE_17_900_bot.lua", "17|de_vries|true|bot.lua"),
            ("team_4_LATE_17_900_bot.lua", "17|team_4|true|bot.lua"),
            ("team_4_17_900_bot.lua", "17|team_4|false|bot.lua"),
            ("team_4_17_text.html", "17|team_4|false|text.html"),
            ("late_17_900_bot.lua", "17|late|false|bot.lua"),
            ("LATE_anon_aB3xZ_900_bot.lua", "aB3xZ|aB3xZ|true|bot.lua"),
            ("ng_17_900_LATE_18_999_bot.lua", "17|ng|false|LATE_18_999_bot.lua"),
            ("ng_17_900_01_bot.lua", "17|ng|false|01_bot.lua"),
            ("ng_17_text.html", "17|ng|false|text.html"),
        ] {
            let NameInfo { id, name, is_late, file, .. } = &parse_names([name].into_iter())[name];
            assert_eq!(format!("{id}|{name}|{is_late}|{file}"), expected);
        }
        assert!(parse_names(["ng_17_bot.lua"].into_iter()).is_empty());
    }

    #[test]
    fn a_group_s_number_is_told_from_a_number_in_a_file_s_name() {
        for (names, expected) in [
            ("red_1_101_9001_a.lua blue_1_103_9002_a.lua", "101 103"),
            ("red_2026_101_9001_a.lua blue_2026_103_9002_a.lua", "101 103"),
            ("red_101_9001_a.lua team_1_103_9002_a.lua", "101 103"),
            ("red_5101_99001_a.lua team_2026_5103_99002_a.lua", "5101 5103"),
            ("team_500_103_9002_a.lua team_500_103_9003_b.lua", "103 103"),
            ("t_1_1_101_9001_a.lua t_1_2_103_9002_a.lua t_2_3_105_9003_a.lua", "101 103 105"),
            ("lab_1_2_101_9001_a.lua lab_2_2_LATE_103_9002_a.lua", "101 103"),
            ("ng_7701429_99001_a.lua team_2_3_7701430_99002_a.lua", "7701429 7701430"),
            ("ng_7701429_99001_a.lua t_2_2026_7701430_99002_a.lua", "7701429 7701430"),
            ("ng_5101_99001_5102_99003_a.lua lee_5102_99002_a.lua", "5101 5102"),
            ("ng_101_9001_a.lua lee_103_9002_2026_bot.lua", "101 103"),
            ("ng_17_9001_a.lua lee_18_9002_7700101_bot.lua kim_19_9003_2_bot.lua", "17 18 19"),
            ("ng_101_9001_7700101_a.lua lee_103_9002_7700102_a.lua", "101 103"),
            ("ng_17_900_1_a.lua ng_17_901_2_b.lua", "17 17"),
            ("ng_17_900_18_999_a.lua lee_18_901_a.lua", "17 18"),
        ] {
            let infos = parse_names(names.split(' '));
            let ids: Vec<_> = names.split(' ').map(|name| infos[name].id.as_str()).collect();
            assert_eq!(ids.join(" "), expected, "{names}");
        }
    }
}
