//! Adds a download's attempts to the students of the ledger.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::{Attempt, ClassWriter, LatePolicy, Ledger, StudentRecord};
use crate::config::labels;
use crate::course::import::download::StudentWork;
use crate::course::import::{Download, Note, Platform, Submitter, names};
use crate::support::{Problem, text};

/// Refuses a download in which a known id is another person's, as in the next Moodle assignment.
pub(super) fn check_ids(root: &Path, ledger: &Ledger, download: &Download) -> Result<(), Problem> {
    let present = ledger.students().filter(|it| root.join(&it.folder).exists());
    let known: HashMap<_, _> = present.map(|student| (&student.id, student)).collect();
    for owner in download.work.iter().flat_map(|work| &work.owners) {
        if let Some(old) = known.get(&owner.id).filter(|it| is_other(it, owner, download.platform))
        {
            let (id, class) = (text::one_line(&owner.id, 60), root.display());
            return Err(Problem::new(format!(
                "the id {id} is {} in {class}, but {} in this download",
                old.name, owner.name
            ))
            .help(format!(
                "import each assignment into a folder of its own; if only the name has changed, \
                 move {} out of {class} and import again",
                root.join(&old.folder).display()
            )));
        }
    }
    Ok(())
}

/// Whether two names share no word, on a platform whose ids hold for one assignment or site.
fn is_other(known: &StudentRecord, new: &Submitter, platform: Platform) -> bool {
    let words = |name: &str| -> HashSet<_> {
        name.split([' ', ',', '_', '-'])
            .filter(|it| !it.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    [Platform::Moodle, Platform::D2l].contains(&platform)
        && known.platform.is_none_or(|known| known == platform)
        && known.name != known.id
        && new.name != new.id
        && known.name != format!("Participant {}", known.id)
        && words(&known.name).is_disjoint(&words(&new.name))
}

/// The students of a class while a download is added.
pub(super) struct Merge<'a> {
    writer: &'a ClassWriter,
    students: Vec<StudentRecord>,
    platform: Platform,
    /// The policy of the earlier imports.
    policy: LatePolicy,
    /// Whether this very download was imported before.
    is_repeat: bool,
    /// Indices into `students`.
    by_id: HashMap<String, usize>,
    /// The folder names in use, in lower case.
    taken: HashSet<String>,
    notes: Vec<Note>,
}

impl Merge<'_> {
    /// Stores the download's attempts. Returns all students, and notes on changed groups. A student
    /// who was removed from a group may be left with no attempt.
    pub fn run(
        writer: &ClassWriter,
        ledger: &Ledger,
        download: Download,
    ) -> Result<(Vec<StudentRecord>, Vec<Note>), Problem> {
        let mut students: Vec<_> = ledger.students().cloned().collect();
        // Attempts whose stored copies were deleted are forgotten.
        for student in &mut students {
            let counted = student.attempt().folder.clone();
            student.attempts.retain(|it| it.folder == counted || writer.path(&it.folder).is_dir());
        }
        let folders = students.iter().map(|student| student.folder.to_lowercase());
        let mut merge = Merge {
            writer,
            platform: download.platform,
            policy: ledger.policy,
            is_repeat: ledger.downloads.contains(&download.digest()),
            by_id: students.iter().map(|student| student.id.clone()).zip(0..).collect(),
            taken: folders.chain([labels::FILE.into()]).collect(),
            students,
            notes: Vec::new(),
        };
        merge.follow_changed_ids(&download.work);
        download.work.into_iter().try_for_each(|work| merge.add(work))?;
        merge.drop_left_attempts();
        Ok((merge.students, merge.notes))
    }

    /// Finds the students whom the download has under a new id.
    fn follow_changed_ids(&mut self, work: &[StudentWork]) {
        let owners = || work.iter().flat_map(|work| &work.owners);
        if self.platform == Platform::Github {
            // Format 1 took a whole repository's name for the id.
            for StudentWork { owners, attempts, .. } in work {
                let repository = attempts.last().and_then(|it| it.source.rsplit('/').next());
                if let Some(index) = repository.and_then(|name| self.by_id.remove(name)) {
                    self.by_id.entry(owners[0].id.clone()).or_insert(index);
                }
            }
        } else if self.platform == Platform::Canvas {
            // A group has the id of one member, and which one can change between downloads.
            let mut ids = HashMap::<&str, (Vec<&String>, Vec<&String>)>::new();
            let is_canvas = |it: &&StudentRecord| it.platform.is_none_or(|it| it == self.platform);
            for student in self.students.iter().filter(is_canvas) {
                ids.entry(&student.name).or_default().0.push(&student.id);
            }
            let known = ids.len();
            owners().for_each(|owner| ids.entry(&owner.name).or_default().1.push(&owner.id));
            ids.retain(|_, (old, new)| !old.is_empty() && !new.is_empty());
            // In the download of another section, the same name is another student.
            if ids.len() * 2 <= known {
                return;
            }
            let downloaded: HashSet<_> = owners().map(|owner| &owner.id).collect();
            for owner in owners() {
                if let Some((old, new)) = ids.get(owner.name.as_str())
                    && let ([old], [_]) = (&old[..], &new[..])
                    && !downloaded.contains(old)
                    && !self.by_id.contains_key(&owner.id)
                {
                    let index = self.by_id[*old];
                    self.by_id.insert(owner.id.clone(), index);
                    let folder = self.writer.path(&self.students[index].folder);
                    let Submitter { id, name } = owner;
                    let message =
                        format!("{name} has the ids {old} and {id}, and is taken for one group");
                    self.notes.push(Note::at(&folder, message));
                }
            }
        }
    }

    fn index_of(&mut self, owner: &Submitter) -> usize {
        *self.by_id.entry(owner.id.clone()).or_insert_with(|| {
            let folder = names::unique(&names::portable(&owner.id), |name| self.taken.insert(name));
            self.students.push(StudentRecord { folder, ..StudentRecord::default() });
            self.students.len() - 1
        })
    }

    fn add(&mut self, work: StudentWork) -> Result<(), Problem> {
        let first = self.index_of(&work.owners[0]);
        let store = |unpacked| Attempt::store(self.writer, &self.students[first].folder, unpacked);
        let attempts: Vec<_> = work.attempts.into_iter().map(store).collect::<Result<_, _>>()?;
        // Work that came by mail, and is imported from a folder, is the teacher's own choice.
        let is_mailed = self.platform == Platform::Folders;
        for owner in work.owners {
            let index = self.index_of(&owner);
            let student = &mut self.students[index];
            if is_other(student, &owner, self.platform) {
                student.attempts.clear();
            }
            if self.platform == Platform::Host {
                // The server has them all, and its teams and deadlines may have changed.
                student.attempts.retain(|attempt| !attempt.is_dated());
                (student.due, student.nickname) = (work.due, work.nickname.clone());
            }
            let mut is_newest = false;
            for attempt in attempts.iter().cloned() {
                let is_old = self.is_repeat && !is_mailed && !attempt.is_dated();
                match student.attempts.iter_mut().find(|it| is_old && it.is_same_work(&attempt)) {
                    Some(known) => *known = attempt,
                    None => {
                        let index = attempt.add_to(&mut student.attempts, self.policy);
                        is_newest = index + 1 == student.attempts.len();
                    }
                }
            }
            let is_named_better = is_mailed && student.id == owner.id;
            if !is_named_better && (is_newest || student.platform.is_none()) {
                (student.id, student.name) = (owner.id, owner.name);
                student.platform = Some(self.platform);
            }
        }
        Ok(())
    }

    /// Takes a shared attempt from those whom the download no longer lists for it. One who left by
    /// handing in newer work keeps it, since that work may be late.
    fn drop_left_attempts(&mut self) {
        let attempts = self.students.iter().flat_map(|student| &student.attempts);
        let listed: HashSet<_> =
            attempts.filter(|it| it.is_downloaded).filter_map(Attempt::shared_key).collect();
        for student in &mut self.students {
            let title = student.title();
            let newer = student.attempts.iter().rposition(|it| it.is_downloaded);
            let is_left = |it: &mut Attempt| it.shared_key().is_some_and(|it| listed.contains(&it));
            for left in student.attempts.extract_if(newer.map_or(0, |index| index + 1).., is_left) {
                let message = format!("{title} is no longer one of its submitters");
                self.notes.push(Note::new(left.source, message));
            }
        }
    }
}
