//! Adds students, and makes their links.

use std::collections::{BTreeMap, HashMap};

use super::db::{Changes, link_hash};
use super::{Database, DbError, Student};
use crate::course::gradebook::RosterRow;
use crate::support::spreadsheet::Ids;
use crate::support::{Problem, text};

/// What stands between the server's address and a link's secret. A browser sends nothing after a
/// `#`, so no secret reaches a log or a `Referer`.
pub(crate) const LINK_PATH: &str = "#/link/";
const MAX_STUDENTS: usize = 2000;

/// The students whom one command concerned, and the secrets that it made.
pub(crate) struct Invitation {
    /// Those of the roster, and those whose links were renewed.
    pub students: Vec<(Student, Option<String>)>,
    pub teacher: Option<String>,
    /// The whole class.
    pub class: Vec<Student>,
    pub warnings: Vec<String>,
}

impl Invitation {
    /// Each team's name and its members' names.
    pub fn teams(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut teams = BTreeMap::<_, Vec<_>>::new();
        for student in self.class.iter().filter(|student| !student.is_removed) {
            if let Some(team) = student.team_name.as_deref() {
                teams.entry(team).or_default().push(&*student.name);
            }
        }
        teams
    }

    /// Those of `secrets` that are in working links, each after its student's number.
    pub fn owners_of<'a>(
        &self,
        secrets: impl Iterator<Item = &'a str>,
    ) -> impl Iterator<Item = (i64, &'a str)> {
        let owners: HashMap<_, _> =
            self.class.iter().filter_map(|it| Some((it.link_hash.as_ref()?, it.number))).collect();
        secrets.filter_map(move |secret| Some((*owners.get(&link_hash(secret))?, secret)))
    }
}

/// Adds those of `roster` who are new, and updates the others' names and teams. The students with
/// the ids in `renewed` get new links. Nothing changes unless `keep` has kept the links.
pub(crate) fn invite(
    db: &Database,
    roster: &[RosterRow],
    renewed: &[String],
    renews_teacher: bool,
    keep: impl FnOnce(&Invitation) -> Result<(), Problem>,
) -> Result<Result<Invitation, Problem>, DbError> {
    db.change_students(|changes| {
        let (mut secrets, mut warnings) = (Vec::new(), Vec::new());
        let known = changes.students()?;
        let ids = Vec::from_iter(known.iter().map(|student| student.id.as_str()));
        let found = Ids::new(&ids).of_column(&Vec::from_iter(roster.iter().map(|row| &row.id)));
        if known.len() + found.iter().filter(|it| it.is_none()).count() > MAX_STUDENTS {
            let title =
                format!("a server holds at most {}", text::counted(MAX_STUDENTS, "student"));
            return Ok(Err(
                Problem::new(title).help("serve each part of the class from a folder of its own")
            ));
        }
        for (row, found) in roster.iter().zip(found) {
            let student = found.map(|at| &known[at]);
            secrets.push(take_row(changes, row, student)?);
            if let Some(Student { id, .. }) =
                student.filter(|it| it.is_removed && !renewed.contains(&it.id))
            {
                warnings.push(format!(
                    "{id} was removed, and stays so; --renew {} brings them back",
                    text::shell_word(id)
                ));
            }
        }
        let class = changes.students()?;
        for id in renewed {
            let Some(student) = class.iter().find(|student| student.id == *id) else {
                let title = format!("no student has the id {}", text::one_line(id, 100));
                return Ok(Err(Problem::new(title)
                    .help("give an id of the roster; the teacher's page lists them")));
            };
            secrets.retain(|(number, _)| *number != student.number);
            secrets.push((student.number, Some(changes.renew_link(student.number)?)));
        }
        let (teacher, class) = (changes.teacher_link(renews_teacher)?, changes.students()?);
        let by_number: HashMap<_, _> = class.iter().map(|it| (it.number, it)).collect();
        let students =
            secrets.into_iter().map(|(number, it)| (by_number[&number].clone(), it)).collect();
        let invitation = Invitation { students, teacher, class, warnings };
        Ok(keep(&invitation).map(|()| invitation))
    })
}

/// Gives the student's number, and the secret of a new one.
fn take_row(
    changes: &mut Changes<'_>,
    row: &RosterRow,
    known: Option<&Student>,
) -> rusqlite::Result<(i64, Option<String>)> {
    let number = known.map_or_else(|| changes.add(&row.id, &row.name), |it| Ok(it.number))?;
    if known.is_some_and(|it| it.name != row.name && row.name != row.id) {
        changes.rename(number, &row.name)?;
    }
    // A team that was changed on the teacher's page stays, until the roster changes too.
    if row.team.is_some() && row.team != known.and_then(|it| it.roster_team.clone()) {
        changes.set_roster_team(number, row.team.as_deref())?;
    }
    Ok((number, known.is_none().then(|| changes.renew_link(number)).transpose()?))
}
