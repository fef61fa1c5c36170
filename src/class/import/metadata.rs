//! Reads Gradescope's `submission_metadata.yml`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use yaml_rust2::parser::{Event, Parser};

use super::Member;
use super::claims::{self, Claim};

pub(super) const FILE: &str = "submission_metadata.yml";

/// Where the parser is within one mapping or list.
enum Level {
    /// The key whose value is being read, if one is.
    Mapping(Option<String>),
    List,
}

/// Who handed in each submission, by the name of its folder. It goes by the parser's events, so
/// that a number keeps its leading zeros and no alias is ever expanded.
pub(super) fn submitters(text: &str) -> Result<BTreeMap<String, Claim>, String> {
    let (mut parser, mut levels) = (Parser::new_from_str(text), Vec::new());
    let mut submissions = BTreeMap::<String, Submission>::new();
    loop {
        let (event, _) = parser.next_token().map_err(|error| {
            format!("line {} is not YAML: {}", error.marker().line(), error.info())
        })?;
        let ends_value = match event {
            Event::StreamEnd => break,
            Event::MappingStart(..) => {
                if let Some((submission, "submitters", [Level::List])) =
                    place(&mut submissions, &levels)
                {
                    submission.people.push(BTreeMap::new());
                }
                levels.push(Level::Mapping(None));
                false
            }
            Event::SequenceStart(..) => {
                levels.push(Level::List);
                false
            }
            Event::Scalar(value, ..) => match levels.last_mut() {
                Some(Level::Mapping(key @ None)) => {
                    *key = Some(value.trim_start_matches(':').into());
                    false
                }
                _ => {
                    keep(place(&mut submissions, &levels), value);
                    true
                }
            },
            Event::MappingEnd | Event::SequenceEnd => levels.pop().is_some(),
            Event::Alias(_) => true,
            _ => false,
        };
        if let (true, Some(Level::Mapping(key))) = (ends_value, levels.last_mut()) {
            *key = None;
        }
    }
    drop_shared_sids(&mut submissions);
    let mut groups: Vec<_> =
        submissions.iter().map(|(folder, it)| (folder, it.claim(folder))).collect();
    groups.retain(|(_, claim)| !claim.members.is_empty());
    groups.sort_by_key(|(_, claim)| Reverse((claim.time.clone(), claim.upload)));
    // A student belongs to the group of their latest submission, and to no other.
    let mut owners = HashMap::<String, Claim>::new();
    for (_, claim) in &mut groups {
        let first = claim.members[0].id.clone();
        claim.members.retain(|member| !owners.contains_key(&member.id));
        if let Some(member) = claim.members.first() {
            claim.id = member.id.clone();
            let names: Vec<_> = claim.members.iter().map(|it| it.name.as_str()).collect();
            claim.name = names.join(", ");
            owners.extend(claim.members.iter().map(|it| (it.id.clone(), claim.clone())));
        } else {
            let Claim { id, name, members, .. } = owners[&first].clone();
            (claim.id, claim.name, claim.members) = (id, name, members);
        }
    }
    Ok(groups.into_iter().map(|(folder, claim)| (folder.clone(), claim)).collect())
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
    time: String,
    people: Vec<BTreeMap<String, String>>,
}

/// A submission, one of its fields, and the levels within that.
type Place<'a> = Option<(&'a mut Submission, &'a str, &'a [Level])>;

fn place<'a>(all: &'a mut BTreeMap<String, Submission>, levels: &'a [Level]) -> Place<'a> {
    match levels {
        [Level::Mapping(Some(folder)), Level::Mapping(Some(field)), rest @ ..] => {
            Some((all.entry(folder.clone()).or_default(), field, rest))
        }
        _ => None,
    }
}

fn keep(place: Place<'_>, value: String) {
    match place {
        Some((submission, "created_at", [])) => submission.time = claims::digits(&value),
        Some((submission, "submitters", [Level::List, Level::Mapping(Some(key))])) => {
            let person = submission.people.last_mut();
            if let Some(person) = person.filter(|_| !["", "~", "null"].contains(&value.trim())) {
                person.insert(key.clone(), value.trim().into());
            }
        }
        _ => {}
    }
}

impl Submission {
    /// With its members in order of their ids, but no id or name of its own yet.
    fn claim(&self, folder: &str) -> Claim {
        let member = |person: &BTreeMap<String, String>| {
            let id = person.get("sid").or(person.get("email")).map_or(folder, String::as_str);
            Member { id: id.into(), name: person.get("name").map_or(id, String::as_str).into() }
        };
        let mut members: Vec<_> = self.people.iter().map(member).collect();
        members.sort_by(|a, b| natord::compare(&a.id, &b.id));
        members.dedup_by(|a, b| a.id == b.id);
        Claim { members, time: self.time.clone(), ..claims::gradescope(folder).unwrap_or_default() }
    }
}
