//! What classmates may be told that each entrant is called.
//!
//! An imported student's name is their id, so it is never shown. Every number here follows from
//! the order in which entrants joined the results file, so it stays the same in later runs.

use std::collections::{HashMap, HashSet};
use std::ops::Index;

use super::{History, PastEntrant};

/// A name for each entrant of a run, by position in the roster. No two are the same.
#[derive(Clone, Debug)]
pub(crate) struct PublicNames(Vec<String>);

impl PublicNames {
    /// Each entrant's label, or what stands in for it.
    pub fn of(history: &History) -> PublicNames {
        // By title: everyone who has ever had it, each with a number from 1.
        let mut holders = HashMap::<Option<String>, HashMap<&str, usize>>::new();
        for member in history.shuffled("public") {
            let namesakes = holders.entry(title(member)).or_default();
            let number = namesakes.len() + 1;
            namesakes.entry(&member.name).or_insert(number);
        }
        let mut counts = HashMap::<Option<String>, usize>::new();
        for member in history.current() {
            *counts.entry(title(member)).or_default() += 1;
        }

        let wanted = |member: &PastEntrant| {
            let title = title(member);
            let (number, count) = (holders[&title][member.name.as_str()], counts[&title]);
            match title {
                None => format!("Student {number}"),
                Some(title) if count == 1 || title == member.name => title,
                Some(title) => format!("{title} ({number})"),
            }
        };
        PublicNames::unique(history.current().iter().map(wanted))
    }

    /// A label may itself look like another's with its suffix. The later one then gets a mark.
    pub fn unique(names: impl Iterator<Item = String>) -> PublicNames {
        let mut taken = HashSet::new();
        let unique = |mut name: String| {
            while !taken.insert(name.clone()) {
                name.push('*');
            }
            name
        };
        PublicNames(names.map(unique).collect())
    }

    /// In roster order.
    pub fn all(&self) -> &[String] {
        &self.0
    }
}

impl Index<usize> for PublicNames {
    type Output = str;

    fn index(&self, entrant: usize) -> &str {
        &self.0[entrant]
    }
}

/// The name to show, with no suffix, or `None` for a student who has nothing but an id.
fn title(PastEntrant { name, label, pseudonym, .. }: &PastEntrant) -> Option<String> {
    // A name may go on with options, as in `17:depth=2`.
    let id = name.split_once(':').map_or(&**name, |(id, _)| id);
    let Some(label) = label else {
        return pseudonym.clone().or_else(|| (!looks_personal(id)).then(|| without_paths(name)));
    };
    let shared = label.strip_suffix(&format!(" ({name})"));
    let label = shared.unwrap_or(label);
    let safe = (!has_id(label, id) && !looks_personal(label)).then(|| label.to_owned());
    if shared.is_some() { pseudonym.clone().or(safe) } else { safe.or(pseudonym.clone()) }
}

/// Whether `id` is a whole word of the label. Letter case counts, so that `ada` can be `Ada Lee`.
/// One character counts only at the start, so that group 1 can be `Team 1`.
fn has_id(label: &str, id: &str) -> bool {
    label.match_indices(id).any(|(start, _)| {
        (start == 0 || id.len() > 1)
            && !label[..start].ends_with(char::is_alphanumeric)
            && !label[start + id.len()..].starts_with(char::is_alphanumeric)
    })
}

/// Whether the text has an email address, or enough digits in a row to be a student number.
fn looks_personal(text: &str) -> bool {
    const ID_DIGITS: usize = 5;
    let is_address = |word: &str| {
        word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
    };
    text.split_whitespace().any(is_address)
        || text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() >= ID_DIGITS)
}

/// Leaves out the folders of a script's path, and of any path among its options.
fn without_paths(name: &str) -> String {
    let last_part = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned();
    if let Some(script) = name.strip_suffix(".lua").filter(|script| !script.contains('=')) {
        return last_part(script);
    }
    let option = |option: &str| match option.split_once('=') {
        Some((key, value)) => format!("{key}={}", last_part(value)),
        None => option.into(),
    };
    name.split(',').map(option).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::history::PastRoster;

    /// Each run is a list of `name|label|pseudonym`.
    fn names(runs: &[&[&str]]) -> Vec<String> {
        let member = |line: &&str| {
            let mut parts = line.split('|').map(String::from);
            let (name, label, pseudonym) = (parts.next().unwrap(), parts.next(), parts.next());
            PastEntrant { name, label, pseudonym, is_fixed: false }
        };
        let roster = |(number, lines): (usize, &&[&str])| PastRoster {
            secret: format!("secret {number}"),
            members: lines.iter().map(member).collect(),
        };
        PublicNames::of(&History(runs.iter().enumerate().map(roster).collect())).0
    }

    #[test]
    fn no_id_or_path_is_shown() {
        let roster = [
            ("s1|Ada", "Ada"),
            ("s1-2|Ada-2", "Ada-2"),
            ("s2|s2|Heron", "Heron"),
            ("s3:depth=2|s3", "Student 1"),
            ("s4:depth=2-2|s4-2|Wren", "Wren"),
            ("mcts:playouts=20", "mcts:playouts=20"),
            ("boss:book=staff/x/book.txt,depth=2", "boss:book=book.txt,depth=2"),
            ("staff/gold.lua", "gold"),
            ("AC/DC", "AC/DC"),
            ("s5|Sam (s5)|Sam (2)", "Sam (2)"),
            ("s6|Cy|Lark", "Cy"),
            ("11|Participant 11|Kite", "Kite"),
            ("5550103|s5550103@example.edu|Rook", "Rook"),
            ("s7|Di <di@example.edu>|Swan", "Swan"),
            ("s8|Ed Lee, S5550104|Tern", "Tern"),
            ("flee|Fay (flee) Lee|Crow", "Crow"),
            ("gus|Gus Argus", "Gus Argus"),
            ("1|Team 1", "Team 1"),
            ("s9|HAL 9000 @ home", "HAL 9000 @ home"),
            ("mcts:playouts=100000", "mcts:playouts=100000"),
        ];
        assert_eq!(names(&[&roster.map(|it| it.0)]), roster.map(|it| it.1));
        for unlabelled in ["s5550103", "ada@example.edu:depth=2"] {
            assert_eq!(names(&[&[unlabelled]]), ["Student 1"]);
        }
    }

    #[test]
    fn numbers_stay_whoever_joins_or_leaves() {
        let first = ["s1|Ada (s1)", "s2|Ada (s2)", "s3|s3", "s4|s4", "s5|Bo"];
        let before = names(&[&first]);
        let mut sorted = before.clone();
        sorted.sort();
        assert_eq!(sorted, ["Ada (1)", "Ada (2)", "Bo", "Student 1", "Student 2"]);

        let second = ["s0|s0", "s2|Ada (s2)", "s4|s4", "s5|Ada (s5)"];
        assert_eq!(names(&[&first, &second]), ["Student 3", &before[1], &before[3], "Ada (3)"]);
        assert_eq!(names(&[&first, &second, &["s2|Ada"]]), ["Ada"]);
    }

    #[test]
    fn no_two_names_are_the_same() {
        let roster = ["random", "s1|random (s1)", "s2|Student 1", "s3|s3"];
        let shown = names(&[&roster]);
        assert_eq!(shown[0], "random");
        assert_eq!(shown.iter().collect::<HashSet<_>>().len(), roster.len());
    }
}
