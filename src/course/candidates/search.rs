//! Finds the bots to grade from paths, patterns and players' names.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Candidate;
use crate::config::player_spec::PlayerSpec;
use crate::config::{bot_files, class_folder, labels, lookup, roster};
use crate::course::import::{self, Group, LatePolicy, Ledger, Submission, is_archive};
use crate::course::kit;
use crate::support::{Inputs, Origin, Problem, files, text};

/// The bots that `typed` stand for: scripts, folders, zips, classes, patterns or players' names.
pub(crate) fn candidates(inputs: &mut Inputs, typed: &[String]) -> Result<Vec<Candidate>, Problem> {
    let mut search =
        Finder { inputs, classes: HashMap::new(), seen: HashSet::new(), found: Vec::new() };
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
    groups: HashMap<String, Group>,
    policy: LatePolicy,
    names: HashMap<String, labels::Names>,
}

impl Class {
    fn read(inputs: &mut Inputs, folder: &Path) -> Result<Class, Problem> {
        class_folder::check_finished(folder)?;
        let Ledger { policy, groups, .. } = Ledger::read(folder)?;
        let groups = groups.into_iter().map(|it| (it.first().folder.clone(), it)).collect();
        Ok(Class { groups, policy, names: labels::read(inputs, folder) })
    }
}

struct Finder<'a> {
    inputs: &'a mut Inputs,
    classes: HashMap<PathBuf, Class>,
    seen: HashSet<PathBuf>,
    found: Vec<Candidate>,
}

impl Finder<'_> {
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
                return Err(origin.problem("a person cannot be graded").help("give a .lua file"));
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
        let group = class.groups.get(&stem).filter(|_| root.is_dir());
        let mut names = class.names.get(&stem).cloned().unwrap_or_default();
        let mut candidate = if let Some(group) = group {
            // The entrant's name is the id, which the folder's may only be close to.
            if names.label.as_ref() == Some(&stem) {
                names.label = Some(group.name());
            }
            Candidate::imported(self.inputs, parent, group, class.policy)
        } else if bot_files::is_class(root) || Ledger::is_in(root) {
            return self.add_class(root);
        } else if bot_files::is_bot(root) {
            if root.is_dir() && !is_one_of_many {
                self.inputs.warnings.extend(maybe_class_warning(root));
            }
            Candidate::of(&stem, bot_files::read(self.inputs, root), Some(root))
        } else if !root.is_dir() && !is_archive(root) {
            return self.skip(root, is_one_of_many);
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

    /// A file that is not a script. On its own it may still be the name of a player.
    fn skip(&mut self, path: &Path, is_one_of_many: bool) -> Result<(), Problem> {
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
fn maybe_class_warning(folder: &Path) -> Option<String> {
    let spare = Submission::read(folder).spare_scripts.filter(|&spare| spare > 1)?;
    Some(format!(
        "{} has a main.lua, so it is one bot, with {spare} scripts that it does not use; if it is \
         a class, give \"{}\"",
        folder.display(),
        folder.join("*").display()
    ))
}
