//! Reads a match file.

use std::path::{Path, PathBuf};

use super::options::{self, GAME, GAMES, LIMITS, OPENING, OPENINGS, PIECES, RESEED, SEED};
use super::player_spec::PlayerSpec;
use super::{MatchSpec, bot_files, values};
use crate::rules::OptionSpec;
use crate::support::{Inputs, Origin, Problem, files, ron, text};

const MAX_MEGABYTES: u64 = 1;
/// The fields that are no options, and that a rules file lacks.
const MATCH_FIELDS: [&str; 4] = ["roster", "references", "format", "rules"];

/// The file in the working directory from which commands take their rules.
pub(crate) const RULES_FILE: &str = "ttt.ron";

/// Whether it has that name, and is not plainly a match file or a rubric.
pub(crate) fn is_rules_file(path: &Path) -> bool {
    let is_of_kind = |name, field| {
        let file = read_file(path, "rules file", &mut Inputs::default());
        file.and_then(|file| ron::document(&file, name)).is_ok_and(|it| it.get(field).is_some())
    };
    path.ends_with(RULES_FILE) && !is_of_kind("Match", "roster") && !is_of_kind("Rubric", "tests")
}

impl MatchSpec {
    /// Reads a match file, or a rules file. Paths are then looked up in its folder, and in the one
    /// above.
    pub fn read(path: &Path, inputs: &mut Inputs) -> Result<MatchSpec, Problem> {
        let path = files::portable(&path.to_string_lossy());
        if is_rules_file(&path) {
            return MatchSpec::read_rules(&path, inputs);
        }
        let file = read_file(&path, "match file", inputs)?;
        if bot_files::is_lua(&path) {
            let bot = text::shell_word(&path.to_string_lossy());
            let fix = format!("to play it, run: ttt play {bot} random");
            return Err(
                Problem::new(format!("{} is a bot, not a match file", path.display())).help(fix)
            );
        }
        MatchSpec::from_fields(ron::document(&file, "Match")?, &file, inputs)
    }

    /// Reads a file that has rules, limits and an opening, and no players.
    pub fn read_rules(path: &Path, inputs: &mut Inputs) -> Result<MatchSpec, Problem> {
        let file = read_file(path, "rules file", inputs)?;
        let fields = ron::document(&file, "Rules")?;
        let is_of_a_match = |key: &&Origin| {
            MATCH_FIELDS.contains(&key.text())
                || [GAMES.name, SEED.name, RESEED.name].contains(&key.text())
        };
        if let Some(key) = fields.0.iter().map(|(key, _)| key).find(is_of_a_match) {
            return Err(key
                .problem(format!("a rules file has no field `{}`", key.text()))
                .help("it goes in the match file or rubric that names these rules"));
        }
        inputs.rules_file = Some(path.into());
        Ok(MatchSpec { roster: None, ..MatchSpec::from_fields(fields, &file, inputs)? })
    }

    /// Whether a match file may have a field of this name.
    pub fn has_field(name: &str) -> bool {
        field_names().contains(&name)
    }

    /// The match that these `fields` give, wherever in `file` they stand, over any `rules` that
    /// they name.
    pub fn from_fields(
        fields: ron::Fields,
        file: &Origin,
        inputs: &mut Inputs,
    ) -> Result<MatchSpec, Problem> {
        let limit_names = LIMITS.map(|limit| limit.name);
        let is_misplaced = |key: &Origin| {
            limit_names.contains(&key.text())
                || matches!(key.text(), "players" | "width" | "height")
        };
        if let Some((key, _)) = fields.0.iter().find(|(key, _)| is_misplaced(key)) {
            let fix = match key.text() {
                "players" => "did you mean `roster`?".into(),
                "width" | "height" => {
                    "give the width and the height together, as in size: (7, 6)".into()
                }
                limit => format!("it goes inside limits, as in limits: ({limit}: ...)"),
            };
            return Err(key.problem(format!("unknown field `{}`", key.text())).help(fix));
        }
        let fields = fields.only(&field_names())?;
        let limits = fields
            .get("limits")
            .map_or(Ok(ron::Fields(Vec::new())), |limits| {
                limits.fields("limits", "(steps: 1_000_000)")
            })?
            .only(&limit_names)?;
        let players = |name: &str| {
            fields.read(name, |list| {
                list.list(name, r#"["random", "blocker"]"#)?
                    .iter()
                    .map(PlayerSpec::from_ron)
                    .collect()
            })
        };
        let (roster, references) = (players("roster")?, players("references")?);
        let given = known_options()
            .into_iter()
            .map(|it| (it, &fields))
            .chain(LIMITS.map(|it| (it, &limits)));
        let settings = given.filter_map(|(option, fields)| {
            Some(values::read_ron(option, fields.get(option.name)?))
        });
        let rules = fields.read("rules", |origin| {
            let path = inputs.locate(&origin.path("rules", "\"ttt.ron\"")?, origin);
            // A mistake within that file has a place of its own.
            let is_missing = !path.is_file();
            MatchSpec::read_rules(&path, inputs)
                .map_err(|it| if is_missing { it.at(origin) } else { it })
        })?;
        let rules = rules.map(|(rules, _)| rules).unwrap_or_default();
        Ok(MatchSpec {
            settings: rules.with(settings.collect::<Result<_, _>>()?).settings,
            references,
            // With none, a problem with the roster is shown at the top of the file.
            roster: roster.or_else(|| {
                Some((Vec::new(), fields.0.first().map_or(file, |(key, _)| key).clone()))
            }),
            format: fields.read("format", super::format::read)?,
        })
    }
}

fn known_options() -> Vec<&'static OptionSpec> {
    let rest = vec![&PIECES, &GAMES, &OPENING, &OPENINGS, &SEED, &RESEED];
    [vec![&GAME], options::of_games(), rest].concat()
}

fn field_names() -> Vec<&'static str> {
    let options = known_options().into_iter().map(|option| option.name);
    MATCH_FIELDS.into_iter().chain(["limits"]).chain(options).collect()
}

/// `kind` is what the file is called in a message.
fn read_file(path: &Path, kind: &str, inputs: &mut Inputs) -> Result<Origin, Problem> {
    let text = inputs.read_text(path, MAX_MEGABYTES).map_err(|error| {
        let title = format!("cannot read the {kind} {}: {}", path.display(), files::reason(&error));
        let near = (!path.exists()).then(|| files::near_miss(path)).flatten();
        let example = match kind {
            "match file" => r#"Match(roster: ["random", "blocker"])"#,
            _ => "Rules(size: 5, in_a_row: 4)",
        };
        Problem::new(title)
            .help(near.unwrap_or(format!("a {kind} is a few lines of text: {example}")))
    })?;
    let folder = path.parent().unwrap_or(Path::new(""));
    inputs.folders.extend([folder.into(), folder_above(folder)]);
    Ok(Origin::of_file(path.display().to_string(), text))
}

fn folder_above(folder: &Path) -> PathBuf {
    match (folder.file_name(), folder.parent()) {
        (Some(_), Some(parent)) => parent.into(),
        _ => folder.join(".."),
    }
}
