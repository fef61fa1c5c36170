//! The player that a test puts in every other seat.

use std::path::Path;

use crate::analysis::typed_path;
use crate::bots::SourceFiles;
use crate::bots::builtin::CATALOG;
use crate::config::player_spec::PlayerSpec;
use crate::config::{EXAMPLES, bot_files, check_support, external, roster};
use crate::executor::Entrant;
use crate::games::Rules;
use crate::support::{Inputs, Origin, Problem, text};

/// The player that a test puts in every other seat.
pub(crate) struct Opponent {
    pub entrant: Entrant,
    /// What names it in a command.
    pub typed: String,
}

impl Opponent {
    /// A script's file or folder, with no path. Else its name.
    pub fn title(&self) -> String {
        text::one_line(self.entrant.source().map_or(&self.entrant.name, |it| &it.title), 100)
    }

    /// A bare name is never looked up on disk, where a student's own file could have it.
    pub(super) fn read(
        origin: &Origin,
        rules: &Rules,
        inputs: &mut Inputs,
    ) -> Result<Opponent, Problem> {
        let spec = PlayerSpec::from_ron(origin)?;
        let target = spec.target.as_str();
        let is_path = target.contains(['/', '\\']) || bot_files::is_lua(Path::new(target));
        let path = is_path.then(|| typed_path(&inputs.locate(target, origin)));
        let unnamed = PlayerSpec { name: None, ..spec.clone() };
        let typed = unnamed.entrant_name(path.as_deref().unwrap_or(target));
        let builtins = CATALOG.iter().map(|listing| listing.name);
        if let Some((name, source)) = EXAMPLES.iter().find(|(name, _)| *name == target) {
            let source = SourceFiles::single(format!("{name}.lua"), *source);
            let program = spec.program(source);
            return Ok(Opponent { entrant: Entrant::new(spec.entrant_name(name), program), typed });
        }
        if let Some(entrant) = external::resolve(inputs, &spec)? {
            return Ok(Opponent { entrant, typed });
        }
        if !is_path && !builtins.clone().any(|name| name == target) {
            let bundled = builtins.chain(EXAMPLES.iter().map(|(name, _)| *name));
            let fix = match text::closest(target, bundled) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => {
                    "for a script of your own, give its path, such as \"players/rival.lua\"".into()
                }
            };
            let title = format!("ttt has no opponent called `{}`", text::one_line(target, 100));
            return Err(spec.origin.problem(title).help(fix));
        }
        let mut found = roster::resolve(inputs, std::slice::from_ref(&spec))?;
        let Some((entrant, _)) = found.pop().filter(|_| found.is_empty()) else {
            return Err(origin.problem("a test has one opponent").help("write a Score for each"));
        };
        check_support(rules, &entrant, origin)?;
        Ok(Opponent { entrant, typed })
    }
}
