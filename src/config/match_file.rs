//! Reads a match file.

use std::path::{Path, PathBuf};

use super::options::{self, GAME, GAMES, LIMITS, OPENING, PIECES, SEED};
use super::player_spec::PlayerSpec;
use super::{MatchSpec, bot_files, values};
use crate::support::{Inputs, Origin, Problem, files, ron, text};

const MAX_MEGABYTES: u64 = 1;

impl MatchSpec {
    /// Reads a match file. Paths are then looked up in its folder, and in the one above.
    pub fn read(path: &Path, inputs: &mut Inputs) -> Result<MatchSpec, Problem> {
        let path = files::portable(&path.to_string_lossy());
        let text =
            inputs.read_text(&path, MAX_MEGABYTES).map_err(|error| unreadable(&path, &error))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        inputs.folders.extend([folder.into(), folder_above(folder)]);
        let file = Origin::of_file(path.display().to_string(), text);
        if bot_files::is_lua(&path) {
            let bot = text::shell_word(&path.to_string_lossy());
            let fix = format!("to play it, run: ttt play {bot} random");
            return Err(
                Problem::new(format!("{} is a bot, not a match file", path.display())).help(fix)
            );
        }
        MatchSpec::from_fields(ron::document(&file, "Match")?, &file)
    }

    /// The match that these `fields` give, wherever in `file` they stand.
    pub fn from_fields(fields: ron::Fields, file: &Origin) -> Result<MatchSpec, Problem> {
        let limit_names = LIMITS.map(|limit| limit.name);
        let is_misplaced =
            |key: &Origin| limit_names.contains(&key.text()) || key.text() == "players";
        if let Some((key, _)) = fields.0.iter().find(|(key, _)| is_misplaced(key)) {
            let fix = match key.text() {
                "players" => "did you mean `roster`?".into(),
                limit => format!("it goes inside limits, as in limits: ({limit}: ...)"),
            };
            return Err(key.problem(format!("unknown field `{}`", key.text())).help(fix));
        }
        let known =
            [vec![&GAME], options::of_games(), vec![&PIECES, &GAMES, &OPENING, &SEED]].concat();
        let names = known.iter().map(|option| option.name);
        let fields = fields
            .only(&Vec::from_iter(["roster", "format", "limits"].into_iter().chain(names)))?;
        let limits = fields
            .get("limits")
            .map_or(Ok(ron::Fields(Vec::new())), |limits| {
                limits.fields("limits", "(steps: 1_000_000)")
            })?
            .only(&limit_names)?;
        let roster = fields.read("roster", |roster| {
            roster
                .list("roster", r#"["random", "blocker"]"#)?
                .iter()
                .map(PlayerSpec::from_ron)
                .collect()
        })?;
        let given = known.into_iter().map(|it| (it, &fields)).chain(LIMITS.map(|it| (it, &limits)));
        let settings = given.filter_map(|(option, fields)| {
            Some(values::read_ron(option, fields.get(option.name)?))
        });
        Ok(MatchSpec {
            settings: settings.collect::<Result<_, _>>()?,
            // With none, a problem with the roster is shown at the top of the file.
            roster: roster.or_else(|| {
                Some((Vec::new(), fields.0.first().map_or(file, |(key, _)| key).clone()))
            }),
            format: fields.read("format", super::format::read)?,
        })
    }
}

fn unreadable(path: &Path, error: &std::io::Error) -> Problem {
    let problem = Problem::new(format!(
        "cannot read the match file {}: {}",
        path.display(),
        files::reason(error)
    ));
    let near = (!path.exists()).then(|| files::near_miss(path)).flatten();
    let example = r#"a match file is a few lines of text: Match(roster: ["random", "blocker"])"#;
    problem.help(near.unwrap_or(example.into()))
}

fn folder_above(folder: &Path) -> PathBuf {
    match (folder.file_name(), folder.parent()) {
        (Some(_), Some(parent)) => parent.into(),
        _ => folder.join(".."),
    }
}
