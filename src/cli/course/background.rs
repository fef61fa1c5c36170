//! The flags with which `similar` and `grade` are told what a class is compared against.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::bots::Program;
use crate::config::bot_files;
use crate::course::kit::pack::given_scripts;
use crate::course::similarity::Background;
use crate::course::{self, Candidate};
use crate::support::{Inputs, Origin, Problem};

#[derive(Args)]
pub(super) struct BackgroundFlags {
    /// Code that the class was given, and that is no sign of copying; the kit's scripts and ttt's
    /// own are always left out
    #[arg(long, value_name = "FILE")]
    starter: Vec<String>,
    /// A class of an earlier year, in which to look for copies too
    #[arg(long, value_name = "DIR")]
    past: Vec<String>,
}

impl BackgroundFlags {
    /// `course_file` is the rubric or the rules file, beside which a kit may be.
    pub fn read(
        &self,
        inputs: &mut Inputs,
        class: &[Candidate],
        course_file: Option<&Path>,
    ) -> Result<Background, Problem> {
        let (mut past, mut starters) = (Vec::new(), Vec::new());
        for path in &self.past {
            past.extend(scripts(inputs, "--past", std::slice::from_ref(path))?);
        }
        let mut places: HashSet<_> = class.iter().map(|bot| place(Path::new(&bot.typed))).collect();
        past.retain(|bot| places.insert(place(Path::new(&bot.typed))));
        for path in &self.starter {
            for starter in scripts(inputs, "--starter", std::slice::from_ref(path))? {
                if let Some(why) = starter.problem() {
                    let problem = Origin::of_flag("--starter", path)
                        .problem(format!("the starter cannot be read: {why}"));
                    return Err(problem.help("give the .lua file or the folder that the class got"));
                }
                places.insert(place(Path::new(&starter.typed)));
                starters.extend(starter.entrant.program().cloned());
            }
        }
        // A lone bot is graded in a student's own kit, where `my_bot.lua` is their work.
        let kit = course_file.and_then(Path::parent).filter(|_| class.len() + past.len() > 1);
        for path in kit.into_iter().flat_map(given_scripts) {
            if places.insert(place(&path)) {
                starters
                    .push(Program::from_source(bot_files::read(inputs, &path), Default::default()));
            }
        }
        Ok(Background { past, starters })
    }
}

/// The bots at `paths`, which were typed after `flag`.
pub(super) fn scripts(
    inputs: &mut Inputs,
    flag: &str,
    paths: &[String],
) -> Result<Vec<Candidate>, Problem> {
    let bots = course::candidates(inputs, paths)?;
    match bots.iter().find(|bot| bot.script().is_none()) {
        Some(bot) => Err(Origin::of_flag(flag, &bot.typed)
            .problem(format!("{} has no code to compare", bot.entrant.name))
            .help("give .lua files, or a folder of them")),
        None => Ok(bots),
    }
}

/// Tells a bot that was given twice.
fn place(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
