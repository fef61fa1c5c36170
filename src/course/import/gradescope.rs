//! Reads Gradescope's `submission_metadata.yml`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, BufRead, BufReader, Read};

use yaml_rust2::parser::{Event, Parser};

use super::archive::Archive;
use super::attempts::PackedAttempt;
use super::naming::{self, NameInfo};
use super::{Note, Submitter, Time};
use crate::support::{Problem, text};

pub(super) const FILE: &str = "submission_metadata.yml";
/// The whole file, and what is left of it without the autograder's output.
const MAX_MEGABYTES: u64 = 4096;
const MAX_KEPT_MEGABYTES: usize = 64;

/// Gives each of `folders` the students who handed it in. `index` is that of the metadata.
pub(super) fn add_submitters(
    archive: &mut Archive,
    index: Option<usize>,
    folders: impl Iterator<Item = PackedAttempt>,
    notes: &mut Vec<Note>,
) -> Result<Vec<PackedAttempt>, Problem> {
    let submitters = index.map(|index| read(archive, index)).transpose();
    let submitters = submitters.map_err(|why| Problem::new(format!("in {FILE}, {why}")))?;
    let Some(submitters) = submitters.filter(|all| !all.is_empty()) else {
        return Err(Problem::new(format!("it has no {FILE} that says whose the submissions are"))
            .help(
                "import the whole export from Gradescope; to use the folders' names as ids, add \
             --platform folders",
            ));
    };
    let mut folders: BTreeMap<_, _> = folders.map(|it| (it.info.id.clone(), it)).collect();
    let unlisted = folders.iter().filter(|(name, _)| !submitters.contains_key(*name));
    let why = format!("{FILE} does not say whose it is, so it keeps this name");
    notes.extend(unlisted.map(|(_, folder)| Note::new(&folder.source, &why)));
    for (name, info) in submitters {
        folders
            .entry(name.clone())
            .or_insert(PackedAttempt { source: name, ..PackedAttempt::default() })
            .info = info;
    }
    Ok(folders.into_values().collect())
}

/// Who handed in each submission, by the name of its folder.
fn read(archive: &mut Archive, index: usize) -> Result<BTreeMap<String, NameInfo>, String> {
    let too_large = || format!("there is more than {} GB", MAX_MEGABYTES >> 10);
    if archive.entries[index].size > MAX_MEGABYTES << 20 {
        return Err(too_large());
    }
    let mut is_cut = false;
    let bytes = archive.stream(index, |file| {
        let mut file = file.take((MAX_MEGABYTES << 20) + 1);
        without_output(BufReader::new(&mut file)).inspect(|_| is_cut = file.limit() == 0)
    })?;
    if is_cut {
        return Err(too_large());
    } else if bytes.len() > MAX_KEPT_MEGABYTES << 20 {
        return Err(format!("there is more than {MAX_KEPT_MEGABYTES} MB beside the results"));
    }
    submitters(&text::decode(&bytes, text::Expect::Western).text)
}

/// Empties the lines of each submission's `results` and `history`. These are nearly all of the
/// file, and grow with whatever the bots print. It stops once too much is kept.
fn without_output(mut file: impl BufRead) -> io::Result<Vec<u8>> {
    let (mut kept, mut piece) = (Vec::new(), Vec::new());
    let (mut is_output, mut starts_line) = (false, true);
    while kept.len() <= MAX_KEPT_MEGABYTES << 20 {
        piece.clear();
        if file.by_ref().take(1 << 16).read_until(b'\n', &mut piece)? == 0 {
            break;
        }
        match &piece[..] {
            _ if !starts_line => {}
            [b'a'..=b'z', ..] => is_output = false,
            [b' ', b' ', b':', field @ ..] | [b' ', b' ', field @ ..]
                if field.first().is_some_and(u8::is_ascii_lowercase) =>
            {
                is_output = field.starts_with(b"results:") || field.starts_with(b"history:");
            }
            _ => {}
        }
        starts_line = piece.ends_with(b"\n");
        match (is_output, starts_line) {
            (false, _) => kept.extend(&piece),
            // The lines keep their numbers, for errors.
            (true, true) => kept.push(b'\n'),
            (true, false) => {}
        }
    }
    Ok(kept)
}

/// Where the parser is within one mapping or list.
enum Nesting {
    /// The key whose value is being read, if one is.
    Mapping(Option<String>),
    List,
}

/// Who handed in each submission, by the name of its folder. It goes by the parser's events, so
/// that a number keeps its leading zeros and no alias is ever expanded.
pub(super) fn submitters(text: &str) -> Result<BTreeMap<String, NameInfo>, String> {
    let (mut parser, mut levels) = (Parser::new_from_str(text), Vec::new());
    let mut submissions = BTreeMap::<String, Submission>::new();
    loop {
        let (event, _) = parser.next_token().map_err(|error| {
            format!("line {} is not YAML: {}", error.marker().line(), error.info())
        })?;
        let ends_value = match event {
            Event::StreamEnd => break,
            Event::MappingStart(..) => {
                if let Some((submission, "submitters", [Nesting::List])) =
                    locate(&mut submissions, &levels)
                {
                    submission.people.push(BTreeMap::new());
                }
                levels.push(Nesting::Mapping(None));
                false
            }
            Event::SequenceStart(..) => {
                levels.push(Nesting::List);
                false
            }
            Event::Scalar(value, ..) => match levels.last_mut() {
                Some(Nesting::Mapping(key @ None)) => {
                    *key = Some(value.trim_start_matches(':').into());
                    false
                }
                _ => {
                    keep(locate(&mut submissions, &levels), value);
                    true
                }
            },
            Event::MappingEnd | Event::SequenceEnd => levels.pop().is_some(),
            Event::Alias(_) => true,
            _ => false,
        };
        if let (true, Some(Nesting::Mapping(key))) = (ends_value, levels.last_mut()) {
            *key = None;
        }
    }
    drop_shared_sids(&mut submissions);
    submissions.retain(|_, submission| !submission.people.is_empty());
    Ok(submissions.iter().map(|(folder, it)| (folder.clone(), it.info(folder))).collect())
}

/// Students can type their own SID. One that several of them have would make them one student.
fn drop_shared_sids(submissions: &mut BTreeMap<String, Submission>) {
    let mut emails = HashMap::<_, HashSet<_>>::new();
    for person in submissions.values().flat_map(|submission| &submission.people) {
        let sid = person.get("sid").cloned();
        emails.entry(sid).or_default().extend(person.get("email").cloned());
    }
    for person in submissions.values_mut().flat_map(|submission| &mut submission.people) {
        if emails[&person.get("sid").cloned()].len() > 1 {
            person.remove("sid");
        }
    }
}

#[derive(Default)]
struct Submission {
    time: Option<Time>,
    people: Vec<BTreeMap<String, String>>,
}

/// A submission, one of its fields, and the levels within that.
type Location<'a> = Option<(&'a mut Submission, &'a str, &'a [Nesting])>;

fn locate<'a>(all: &'a mut BTreeMap<String, Submission>, levels: &'a [Nesting]) -> Location<'a> {
    match levels {
        [Nesting::Mapping(Some(folder)), Nesting::Mapping(Some(field)), rest @ ..] => {
            Some((all.entry(folder.clone()).or_default(), field, rest))
        }
        _ => None,
    }
}

fn keep(location: Location<'_>, value: String) {
    match location {
        Some((submission, "created_at", [])) => submission.time = Time::parse(&value),
        Some((submission, "submitters", [Nesting::List, Nesting::Mapping(Some(key))])) => {
            let person = submission.people.last_mut();
            if let Some(person) = person.filter(|_| !["", "~", "null"].contains(&value.trim())) {
                person.insert(key.clone(), value.trim().into());
            }
        }
        _ => {}
    }
}

impl Submission {
    /// With its members in order of their ids. Its own id is the name of its folder.
    fn info(&self, folder: &str) -> NameInfo {
        let member = |person: &BTreeMap<String, String>| {
            let id = person.get("sid").or(person.get("email")).map_or(folder, String::as_str);
            Submitter { id: id.into(), name: person.get("name").map_or(id, String::as_str).into() }
        };
        let mut members: Vec<_> = self.people.iter().map(member).collect();
        members.sort_by(|a, b| natord::compare(&a.id, &b.id));
        members.dedup_by(|a, b| a.id == b.id);
        let info = naming::gradescope(folder).unwrap_or_default();
        NameInfo { id: folder.into(), members, time: self.time, ..info }
    }
}
