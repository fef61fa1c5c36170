//! Finds the bots that are to be graded, and whose they are.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::import::{self, LatePolicy, Ledger, Member, Platform, Student, Submission, is_archive};
use super::kit;
use crate::analysis::typed_path;
use crate::bots::{Program, SourceFiles};
use crate::config::player_spec::PlayerSpec;
use crate::config::{bot_files, class_folder, labels, lookup, roster};
use crate::executor::Entrant;
use crate::support::{Inputs, Origin, Problem, files, text};

/// One student's bot. An unusable submission is a script that fails to load, and says why.
pub(crate) struct Candidate {
    /// If it was imported, its name is the student's id.
    pub entrant: Entrant,
    pub is_late: bool,
    /// `None` unless it was imported.
    pub owner: Option<Owner>,
    /// What its author types to name it in a command.
    pub typed_at_home: String,
    /// The same on this computer.
    pub typed: String,
}

/// Whose work an imported bot is, as the download had it.
pub(crate) struct Owner {
    /// `None` if the import did not record it.
    pub platform: Option<Platform>,
    /// Canvas and Moodle write a group's name where a student's would be.
    pub name: String,
    /// Everyone who handed it in, be that one student, if the download lists them.
    pub members: Vec<Member>,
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
        let notes = submission.notes.iter();
        let warning = |file, why| format!("in {}, {file} is not used: {why}", path.display());
        inputs.warnings.extend(notes.map(|note| warning(&note.file, &note.message)));
        Candidate {
            typed: typed_path(path),
            ..Candidate::of(&name, submission.script(&name), None)
        }
    }

    /// With no `path`, it is typed as in the folder of the kit, or of a bot with several files.
    fn of(name: &str, script: SourceFiles, path: Option<&Path>) -> Candidate {
        let at_home = if script.files.len() > 1 { SourceFiles::ENTRY } else { kit::BOT };
        let typed = path.map_or(at_home.into(), typed_path);
        let entrant = Entrant::new(name, Program::from_source(script, Default::default()));
        Candidate::player(entrant, typed)
    }

    fn player(entrant: Entrant, typed: String) -> Candidate {
        Candidate { entrant, is_late: false, owner: None, typed_at_home: typed.clone(), typed }
    }

    /// What is in the folder of an imported student.
    fn imported(
        inputs: &mut Inputs,
        folder: &Path,
        student: &Student,
        policy: LatePolicy,
    ) -> Candidate {
        let script = if bot_files::is_bot(folder) {
            bot_files::read(inputs, folder)
        } else {
            SourceFiles {
                title: student.folder.clone(),
                refusal: Some(student.problem()),
                ..SourceFiles::default()
            }
        };
        let typed = typed_path(folder);
        let Student { platform, name, members, .. } = student.clone();
        let owner = Some(Owner { platform, name, members });
        Candidate {
            is_late: policy.is_late(student.attempt()),
            owner,
            typed,
            ..Candidate::of(&student.id, script, None)
        }
    }
}

/// The bots that `typed` stand for: scripts, folders, zips, classes, patterns or players' names.
pub(crate) fn candidates(inputs: &mut Inputs, typed: &[String]) -> Result<Vec<Candidate>, Problem> {
    let mut search =
        Search { inputs, classes: HashMap::new(), seen: HashSet::new(), found: Vec::new() };
    let paths: Vec<_> = typed.iter().map(|text| files::portable(text)).collect();
    for (text, path) in typed.iter().zip(&paths) {
        if path.exists() {
            search.add(&bot_files::typed_root(path, &paths), paths.len() > 1)?;
            continue;
        }
        let matches = lookup::path_or_matches(path);
        if matches.is_empty() {
            search.add_player(text)?;
        }
        for path in &matches {
            let is_one_of_many = matches.len() > 1 || paths.len() > 1;
            search.add(&bot_files::matched_root(path, &matches), is_one_of_many)?;
        }
    }
    if search.found.is_empty() {
        let fix = "give a .lua file, a bot's folder, a student's zip or an imported class";
        return Err(Problem::new("none of this is a bot").help(fix));
    }
    Ok(search.found)
}

/// What a folder that holds bots says of them, by the stems of its files and folders.
struct Class {
    students: HashMap<String, Student>,
    policy: LatePolicy,
    names: HashMap<String, labels::Names>,
}

impl Class {
    fn read(inputs: &mut Inputs, folder: &Path) -> Result<Class, Problem> {
        class_folder::check_finished(folder)?;
        let Ledger { policy, students } = Ledger::read(folder)?;
        let students = students.into_iter().map(|it| (it.folder.clone(), it)).collect();
        Ok(Class { students, policy, names: labels::read(inputs, folder) })
    }
}

struct Search<'a> {
    inputs: &'a mut Inputs,
    classes: HashMap<PathBuf, Class>,
    seen: HashSet<PathBuf>,
    found: Vec<Candidate>,
}

impl Search<'_> {
    fn add_player(&mut self, text: &str) -> Result<(), Problem> {
        let origin = Origin::of_flag("", text);
        if is_archive(Path::new(text)) {
            let near = files::near_miss(Path::new(text));
            return Err(origin
                .problem("there is no such file")
                .help(near.unwrap_or("check the path".into())));
        }
        for (entrant, _) in roster::resolve(self.inputs, &[PlayerSpec::parse(text, &origin)?])? {
            if entrant.is_person() {
                return Err(origin.problem("a person is no bot").help("give a .lua file"));
            }
            self.found.push(Candidate::player(entrant, text.into()));
        }
        Ok(())
    }

    /// Unlike a roster, it takes in zips and folders with no bot, so that nobody vanishes.
    fn add(&mut self, root: &Path, is_one_of_many: bool) -> Result<(), Problem> {
        let is_new = self.seen.insert(root.canonicalize().unwrap_or(root.into()));
        if !is_new || bot_files::is_definitions(root) || files::file_name(root) == labels::FILE {
            return Ok(());
        }
        let (stem, parent) = (bot_files::stem(root), root.parent().unwrap_or(Path::new("")));
        let class = match self.classes.entry(parent.into()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Class::read(self.inputs, parent)?),
        };
        class_folder::check_finished(root)?;
        let student = class.students.get(&stem).filter(|_| root.is_dir());
        let mut names = class.names.get(&stem).cloned().unwrap_or_default();
        let mut candidate = if let Some(student) = student {
            // The entrant's name is the id, which the folder's may only be close to.
            if names.label.as_ref() == Some(&stem) {
                names.label = Some(student.name.clone());
            }
            Candidate::imported(self.inputs, root, student, class.policy)
        } else if bot_files::is_class(root) || Ledger::is_in(root) {
            return self.add_class(root);
        } else if bot_files::is_bot(root) {
            if root.is_dir() && !is_one_of_many {
                self.inputs.warnings.extend(doubt_about(root));
            }
            Candidate::of(&stem, bot_files::read(self.inputs, root), Some(root))
        } else if !root.is_dir() && !is_archive(root) {
            return self.pass_over(root, is_one_of_many);
        } else if !is_one_of_many && let Some(platform) = import::platform_of(root) {
            let path = text::shell_word(&root.to_string_lossy());
            return Err(Problem::new(format!(
                "{path} is a whole class's download from {platform}"
            ))
            .help(format!("unpack it with: ttt import {path} -o class")));
        } else if root.is_dir() && !is_one_of_many {
            return self.add_class(root);
        } else {
            Candidate::unpacked(self.inputs, root)
        };
        (candidate.entrant.label, candidate.entrant.pseudonym) = (names.label, names.pseudonym);
        self.found.push(candidate);
        Ok(())
    }

    fn add_class(&mut self, folder: &Path) -> Result<(), Problem> {
        files::entries(folder).iter().try_for_each(|member| self.add(member, true))
    }

    /// A file that is no script. On its own it may still be the name of a player.
    fn pass_over(&mut self, path: &Path, is_one_of_many: bool) -> Result<(), Problem> {
        if !is_one_of_many {
            return self.add_player(&path.to_string_lossy());
        }
        if !kit::is_own_file(&files::file_name(path)) {
            let why = "it is not a .lua file, an archive or a folder";
            self.inputs.warnings.push(format!("{} is left out: {why}", path.display()));
        }
        Ok(())
    }
}

/// A warning for a bot's folder that may be a class, one of whom called a file `main.lua`.
fn doubt_about(folder: &Path) -> Option<String> {
    let spare = Submission::read(folder).spare_scripts.filter(|&spare| spare > 1)?;
    Some(format!(
        "{} has a main.lua, so it is one bot, with {spare} scripts that it does not use; if it is \
         a class, give \"{}\"",
        folder.display(),
        folder.join("*").display()
    ))
}
