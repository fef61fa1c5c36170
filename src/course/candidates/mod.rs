//! A bot that is to be graded, and whose it is.

mod search;

use std::path::{Path, PathBuf};

pub(crate) use search::candidates;

use super::deadlines::StudentPolicy;
use super::import::{self, Attempt, Group, LatePolicy, Platform, StudentRecord, Submission};
use super::kit;
use crate::analysis::typed_path;
use crate::bots::{Program, SourceFiles};
use crate::config::bot_files;
use crate::executor::Entrant;
use crate::support::Inputs;
use crate::support::text::Expect;

/// One student's bot. An unusable submission is a script that fails to load, and says why.
#[derive(Clone)]
pub(crate) struct Candidate {
    /// If it was imported, its name is the student's id.
    pub entrant: Entrant,
    pub is_late: bool,
    /// `None` unless it was imported.
    pub owner: Option<Owner>,
    /// How it differs from the newest upload. They name nobody, so its authors may read them.
    pub flags: Vec<String>,
    /// The one of those that says that it was edited, or chosen among several scripts.
    pub(super) choice_flag: Option<String>,
    /// By student. It is empty until [`super::set_terms`] has been called.
    pub(super) policies: Vec<StudentPolicy>,
    /// The attempts that those policies may put in its place.
    pub(super) other_attempts: Vec<Candidate>,
    /// What its author types to name it in a command.
    pub typed_at_home: String,
    /// The same on this computer.
    pub typed: String,
}

/// Whose work an imported bot is, as the download had it.
#[derive(Clone)]
pub(crate) struct Owner {
    /// `None` if the import did not record it.
    pub platform: Option<Platform>,
    /// Canvas and Moodle write a group's name where a student's would be.
    pub name: String,
    /// Each student who gets its mark, with all of their attempts.
    pub members: Vec<StudentRecord>,
    pub policy: LatePolicy,
    /// The class's folder.
    class: PathBuf,
}

impl Owner {
    pub fn class(&self) -> &Path {
        &self.class
    }

    /// Reads one of a member's attempts. The one that counts has the teacher's edits.
    pub fn load(&self, inputs: &mut Inputs, attempt: &Attempt) -> SourceFiles {
        let (first, title) = (&self.members[0], self.members[0].folder.clone());
        let is_counted = self.members.iter().any(|it| it.attempt().folder == attempt.folder);
        let folder = self.class.join(if is_counted { &first.folder } else { &attempt.folder });
        if bot_files::is_bot(&folder) {
            return SourceFiles { title, ..bot_files::read(inputs, &folder) };
        }
        let problem = if is_counted { Some(first.problem()) } else { attempt.problem.clone() };
        let refusal = problem.or_else(|| Some("its stored copy was deleted".into()));
        SourceFiles { title, refusal, ..SourceFiles::default() }
    }

    /// `bot` is the attempt that counts, as it was loaded.
    fn choice_flag(&self, bot: &SourceFiles) -> Option<String> {
        let (first, counted) = (&self.members[0], self.members[0].attempt());
        match counted.differs_from(bot, &self.class.join(&first.folder)) {
            true => Some("the teacher's copy was edited after the import".into()),
            false => counted.entry_choice.clone(),
        }
    }

    /// That flag, and one for each later attempt.
    fn flags(&self, choice_flag: Option<String>) -> Vec<String> {
        let mut flags = Vec::from_iter(choice_flag);
        let later = self.members.iter().flat_map(StudentRecord::later_attempts);
        for (attempt, why) in later.filter(|(attempt, _)| attempt.has_code) {
            // A source's name may hold a partner's id.
            let name = attempt.time.map_or("a newer attempt".into(), |_| attempt.title());
            let flag = format!("{name} {why}, and was not graded");
            flags.extend((!flags.contains(&flag)).then_some(flag));
        }
        flags
    }
}

impl Candidate {
    pub fn script(&self) -> Option<&SourceFiles> {
        self.entrant.source()
    }

    pub fn title(&self) -> String {
        super::title(&self.entrant.name, self.entrant.title())
    }

    /// Why the submission made no bot.
    pub fn problem(&self) -> Option<&str> {
        self.script()?.refusal.as_deref()
    }

    /// A student's archive or folder, unpacked as `import` would. Unused files are warned of.
    pub fn unpacked(inputs: &mut Inputs, path: &Path) -> Candidate {
        let (submission, name) = (Submission::read(path), import::stem(&bot_files::root(path)));
        inputs.protect(path);
        // For the warning about a file that is not Unicode.
        for (file, bytes) in &submission.files {
            inputs.decode(&path.join(file), bytes, Expect::Western);
        }
        let notes = submission.notes.iter();
        let warning = |file, why| format!("in {}, {file} is not used: {why}", path.display());
        inputs.warnings.extend(notes.map(|note| warning(&note.file, &note.message)));
        Candidate {
            typed: typed_path(path),
            ..Candidate::of(&name, submission.script(&name), None)
        }
    }

    /// A bot whose author reads its feedback, with the kit at hand.
    pub fn at_home(script: SourceFiles) -> Candidate {
        Candidate::of("bot", script, None)
    }

    /// With no `path`, it is typed as in the folder of the kit, or of a bot with several files.
    fn of(name: &str, script: SourceFiles, path: Option<&Path>) -> Candidate {
        let at_home = if script.files.len() > 1 { SourceFiles::ENTRY } else { kit::BOT };
        let typed = path.map_or(at_home.into(), typed_path);
        let entrant = Entrant::new(name, Program::from_source(script, Default::default()));
        Candidate::player(entrant, typed)
    }

    fn player(entrant: Entrant, typed: String) -> Candidate {
        Candidate {
            entrant,
            is_late: false,
            owner: None,
            flags: Vec::new(),
            choice_flag: None,
            policies: Vec::new(),
            other_attempts: Vec::new(),
            typed_at_home: typed.clone(),
            typed,
        }
    }

    /// Adds a member's attempt to `other_attempts` unless it is there, and returns its index. It is
    /// `None` for the work that this candidate is.
    pub(super) fn load_attempt(
        &mut self,
        inputs: &mut Inputs,
        member: &StudentRecord,
        index: usize,
    ) -> Option<usize> {
        let (owner, attempt) = (self.owner.as_ref()?, &member.attempts[index]);
        if attempt.is_same_work(member.attempt()) {
            return None;
        }
        let typed = typed_path(&owner.class.join(&attempt.folder));
        self.other_attempts.iter().position(|it| it.typed == typed).or_else(|| {
            let mut other = Candidate {
                choice_flag: attempt.entry_choice.clone(),
                owner: Some(owner.clone()),
                typed,
                ..Candidate::of(&self.entrant.name, owner.load(inputs, attempt), None)
            };
            other.entrant =
                Entrant { controller: other.entrant.controller, ..self.entrant.clone() };
            other.use_home_file_names();
            self.other_attempts.push(other);
            Some(self.other_attempts.len() - 1)
        })
    }

    /// The bot in the folder of an imported student or group.
    fn imported(inputs: &mut Inputs, class: &Path, group: &Group, policy: LatePolicy) -> Candidate {
        let (first, members) = (group.first(), group.members.clone());
        let owner = Owner {
            platform: first.platform,
            name: group.name(),
            members,
            policy,
            class: class.into(),
        };
        let script = owner.load(inputs, first.attempt());
        let choice_flag = owner.choice_flag(&script);
        Candidate {
            is_late: policy.of(first).is_late(first.attempt()),
            flags: owner.flags(choice_flag.clone()),
            choice_flag,
            owner: Some(owner),
            typed: typed_path(&class.join(&first.folder)),
            ..Candidate::of(&first.id, script, None)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_attempt_loads_and_only_the_counted_one_has_the_teacher_s_edit() {
        let folder = tempfile::tempdir().unwrap();
        let [download, class] = ["in", "class"].map(|name| folder.path().join(name));
        fs::create_dir(&download).unwrap();
        for (day, file) in [(1, "bot.lua"), (2, "bot.lua"), (3, "report.pdf")] {
            let name = format!("Bot_ada_attempt_2026-03-0{day}-12-00-00_{file}");
            fs::write(download.join(name), format!("return {day}")).unwrap();
        }
        let download = import::Download::read(&download, None, &class).unwrap();
        import::update(&class, download, None, None).unwrap();
        fs::write(class.join("ada/main.lua"), "edited").unwrap();

        let inputs = &mut Inputs::default();
        let found = candidates(inputs, &[class.display().to_string()]).unwrap();
        let owner = found[0].owner.as_ref().unwrap();
        let load = |attempt: &Attempt| {
            let source = owner.load(inputs, attempt).files.remove(SourceFiles::ENTRY);
            format!("{} {}", attempt.time.unwrap(), source.unwrap_or("no bot".into()))
        };
        let loaded: Vec<_> = owner.members[0].attempts.iter().map(load).collect();
        let expected = ["01 12:00:00 return 1", "02 12:00:00 edited", "03 12:00:00 no bot"];
        assert_eq!(loaded, expected.map(|rest| format!("2026-03-{rest}")));
        assert_eq!(found[0].flags, ["the teacher's copy was edited after the import"]);
    }
}
