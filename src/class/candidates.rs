//! Finds the bots that are to be graded, and whose they are.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::import::{Ledger, Submission, is_zip};
use crate::lua::{Bot, Script};
use crate::players::{Brain, Entrant};
use crate::setup::player_spec::PlayerSpec;
use crate::setup::{Context, Origin, Problem, bot_files, files, labels, roster};

/// One student's bot. An unusable submission is a script that fails to load, and says why.
pub(crate) struct Candidate {
    /// If it was imported, its name is the student's id.
    pub entrant: Entrant,
    pub is_late: bool,
    /// What its author types to name it in a command.
    pub typed: String,
}

impl Candidate {
    pub fn script(&self) -> Option<&Script> {
        self.entrant.bot().map(|bot| &*bot.script)
    }

    pub fn title(&self) -> String {
        super::title(&self.entrant.name, self.entrant.title())
    }

    /// Why the submission made no bot.
    pub fn problem(&self) -> Option<&str> {
        self.script()?.refusal.as_deref()
    }

    /// A student's zip or folder, unpacked as `import` would. Unused files are warned of.
    pub fn unpacked(context: &mut Context, path: &Path) -> Candidate {
        let (submission, name) = (Submission::read(path), bot_files::stem(&bot_files::root(path)));
        context.protect(path);
        let notes = submission.notes.iter();
        let warning = |file, why| format!("in {}, {file} is not used: {why}", path.display());
        context.warnings.extend(notes.map(|note| warning(&note.file, &note.message)));
        let entrant = entrant(name.clone(), None, submission.script(&name));
        Candidate { entrant, is_late: false, typed: super::kit::BOT.into() }
    }
}

fn entrant(name: String, label: Option<String>, script: Script) -> Entrant {
    let bot = Bot { script: Arc::new(script), options: Default::default() };
    Entrant { name, label, brain: Brain::Script(Arc::new(bot)) }
}

/// The bots that `typed` stand for: scripts, folders, zips, classes, patterns or players' names.
pub(crate) fn candidates(
    context: &mut Context,
    typed: &[String],
) -> Result<Vec<Candidate>, Problem> {
    let mut search =
        Search { context, classes: HashMap::new(), seen: HashSet::new(), found: Vec::new() };
    for text in typed {
        let path = files::portable(text);
        let matches = expand(&path);
        if matches.is_empty() {
            search.add_player(text)?;
        }
        let is_one_of_many = matches.len() > 1 || typed.len() > 1;
        matches.iter().try_for_each(|path| search.add(path, is_one_of_many))?;
    }
    if search.found.is_empty() {
        let fix = "give a .lua file, a bot's folder, a student's zip or an imported class";
        return Err(Problem::new("there is no bot to grade").help(fix));
    }
    Ok(search.found)
}

/// The zips that a path or a pattern such as `work/*.zip` stands for.
pub(crate) fn zips(path: &Path) -> Vec<PathBuf> {
    let paths = is_zip(path).then(|| expand(path));
    paths.into_iter().flatten().filter(|path| path.is_file()).collect()
}

/// Unlike a roster's pattern, this takes in zips and folders with no bot, so that nobody vanishes.
fn expand(pattern: &Path) -> Vec<PathBuf> {
    if pattern.exists() {
        return vec![pattern.into()];
    }
    let matches = glob::glob(&pattern.to_string_lossy().replace('[', "[[]"));
    let mut paths: Vec<_> = matches.into_iter().flatten().flatten().collect();
    paths.retain(|path| !files::is_clutter(path));
    files::sort_naturally(&mut paths);
    paths
}

struct Search<'a> {
    context: &'a mut Context,
    /// What each folder that holds bots says of them.
    classes: HashMap<PathBuf, (Ledger, HashMap<String, String>)>,
    seen: HashSet<PathBuf>,
    found: Vec<Candidate>,
}

impl Search<'_> {
    fn add_player(&mut self, text: &str) -> Result<(), Problem> {
        let origin = Origin::of_flag("", text);
        if is_zip(Path::new(text)) {
            let near = files::near_miss(Path::new(text));
            return Err(origin
                .problem("there is no such file")
                .help(near.unwrap_or("check the path".into())));
        }
        for (entrant, _) in roster::resolve(self.context, &[PlayerSpec::parse(text, &origin)?])? {
            if entrant.is_human() {
                return Err(origin.problem("only bots are graded").help("give a .lua file"));
            }
            self.found.push(Candidate { entrant, is_late: false, typed: text.into() });
        }
        Ok(())
    }

    fn add(&mut self, path: &Path, is_one_of_many: bool) -> Result<(), Problem> {
        let root = bot_files::root(path);
        if !self.seen.insert(root.canonicalize().unwrap_or(root.clone())) {
            return Ok(());
        }
        let is_bot = bot_files::is_bot(&root);
        if bot_files::is_definitions(&root) || files::file_name(&root) == labels::FILE {
            return Ok(());
        }
        let (stem, parent) = (bot_files::stem(&root), root.parent().unwrap_or(Path::new("")));
        let (ledger, labels) = match self.classes.entry(parent.into()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert((Ledger::read(parent)?, labels::read(self.context, parent)))
            }
        };
        let student = ledger.students.iter().find(|it| it.folder == stem && root.is_dir());
        // A folder with no main.lua is a class, unless it stands among other students' work.
        let is_class = root.is_dir() && !is_bot && student.is_none();
        if is_class
            && (!is_one_of_many || Ledger::is_in(&root) || root.join(labels::FILE).is_file())
        {
            return files::entries(&root).iter().try_for_each(|path| self.add(path, true));
        }
        let mut candidate = match student {
            _ if is_bot => {
                let entrant = entrant(stem.clone(), None, bot_files::read(self.context, &root));
                Candidate { entrant, is_late: false, typed: path.display().to_string() }
            }
            Some(student) => {
                let why = student.problem.clone().unwrap_or("its folder has no main.lua".into());
                let script =
                    Script { title: stem.clone(), refusal: Some(why), ..Script::default() };
                Candidate {
                    entrant: entrant(stem.clone(), None, script),
                    is_late: false,
                    typed: String::new(),
                }
            }
            None if root.is_dir() || is_zip(&root) => Candidate::unpacked(self.context, &root),
            None if is_one_of_many => {
                let warning =
                    format!("{} is left out: it is no .lua file, zip or folder", path.display());
                self.context.warnings.push(warning);
                return Ok(());
            }
            None => return self.add_player(&path.to_string_lossy()),
        };
        candidate.entrant.label = labels.get(&stem).or(student.map(|it| &it.name)).cloned();
        if let Some(student) = student {
            candidate.entrant.name = student.id.clone();
            (candidate.is_late, candidate.typed) = (student.late, super::kit::BOT.into());
        }
        self.found.push(candidate);
        Ok(())
    }
}
