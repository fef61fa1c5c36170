//! Reads a match file.

use std::path::{Path, PathBuf};

use super::draft::{self, GAME_KINDS, GAMES, OPENING, SECONDS, SIDE, TIEBREAKS};
use super::origin::Located;
use super::player_spec::PlayerSpec;
use super::{Context, Draft, Origin, Problem, bot_files, files, ron};
use crate::lua::Limits;
use crate::text;

const FIELDS: &[&str] = &[
    "roster",
    "game",
    "size",
    "in_a_row",
    "tiebreak",
    "pieces",
    "format",
    "games",
    "opening",
    "seed",
    "limits",
    "word_list",
    "letters",
    "double_letter",
    "double_word",
    "letter_values",
    "seconds",
];
const LIMITS: &[&str] = &["steps", "memory_mb", "cpu_seconds"];
const MAX_MEGABYTES: u64 = 1;

impl Draft {
    pub fn from_file(path: &Path) -> Result<Draft, Problem> {
        let path = files::portable(&path.to_string_lossy());
        let mut context = Context::default();
        let text =
            context.read_text(&path, MAX_MEGABYTES).map_err(|error| unreadable(&path, &error))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        context.folders = vec![folder.into(), folder_above(folder)];
        let file = Origin::of_file(path.display().to_string(), text);
        if bot_files::is_lua(&path) {
            let bot = text::shell_word(&path.to_string_lossy());
            let fix = format!("to play it, run: ttt play {bot} random");
            return Err(
                Problem::new(format!("{} is a bot, not a match file", path.display())).help(fix)
            );
        }
        Draft::from_fields(ron::document(&file, "Match")?, &file, context)
    }

    /// The draft that a match's `fields` give, wherever in `file` they stand.
    pub fn from_fields(
        fields: ron::Fields,
        file: &Origin,
        context: Context,
    ) -> Result<Draft, Problem> {
        if let Some((key, _)) =
            fields.0.iter().find(|(key, _)| LIMITS.contains(&key.text()) || key.text() == "players")
        {
            let fix = match key.text() {
                "players" => "did you mean `roster`?".into(),
                limit => format!("it goes inside limits, as in limits: ({limit}: ...)"),
            };
            return Err(key.problem(format!("unknown field `{}`", key.text())).help(fix));
        }
        let fields = fields.only(FIELDS)?;
        let limits = fields
            .get("limits")
            .map_or(Ok(ron::Fields(Vec::new())), |limits| {
                limits.fields("limits", "(steps: 1_000_000)")
            })?
            .only(LIMITS)?;
        let roster = fields.read("roster", |roster| {
            roster
                .list("roster", r#"["random", "blocker"]"#)?
                .iter()
                .map(PlayerSpec::from_ron)
                .collect()
        })?;
        Ok(Draft {
            context,
            game: fields.read("game", |game| {
                game.choice("game", &game.string("game", "\"grid\"")?, &GAME_KINDS)
            })?,
            size: fields.read("size", read_size)?,
            in_a_row: fields.read("in_a_row", |run| run.whole_number("in_a_row", SIDE))?,
            tiebreak: fields.read("tiebreak", |rule| {
                rule.choice("tiebreak", &rule.string("tiebreak", "\"draw\"")?, &TIEBREAKS)
            })?,
            word_list: fields.read("word_list", |list| list.path("word_list", "\"words.txt\""))?,
            letters: fields.read("letters", |rows| {
                Ok(strings(rows, "letters", r#"["ab", "cd"]"#)?
                    .into_iter()
                    .map(|(row, _)| row)
                    .collect())
            })?,
            double_letter: fields.read("double_letter", |cells| {
                draft::read_cells(strings(cells, "double_letter", r#"["a1"]"#)?)
            })?,
            double_word: fields.read("double_word", |cells| {
                draft::read_cells(strings(cells, "double_word", r#"["a1"]"#)?)
            })?,
            letter_values: fields.read("letter_values", |values| {
                let read = |(letter, value): (String, Origin)| {
                    Ok((letter, value.whole_number("a letter's value", 0..=1000)? as u32))
                };
                values.entries("letter_values", r#"{"q": 8}"#)?.into_iter().map(read).collect()
            })?,
            seconds: fields.read("seconds", |seconds| seconds.whole_number("seconds", SECONDS))?,
            pieces: fields.read("pieces", |pieces| {
                draft::read_pieces(strings(pieces, "pieces", r#"["X", "O"]"#)?)
            })?,
            steps: limits.read("steps", |steps| steps.whole_number("steps", Limits::STEPS))?,
            memory_mb: limits
                .read("memory_mb", |memory| memory.whole_number("memory_mb", Limits::MEMORY_MB))?,
            cpu_seconds: limits
                .read("cpu_seconds", |seconds| draft::read_cpu_seconds("cpu_seconds", seconds))?,
            opening: fields.read("opening", |opening| opening.whole_number("opening", OPENING))?,
            // With none, a problem with the roster is shown at the top of the file.
            roster: roster.or_else(|| {
                Some((Vec::new(), fields.0.first().map_or(file, |(key, _)| key).clone()))
            }),
            format: fields.read("format", super::format::read)?,
            games: fields.read("games", |games| games.whole_number("games", GAMES))?,
            seed: fields.read("seed", |seed| seed.whole_number("seed", 0..=u64::MAX))?,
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

fn read_size(size: &Origin) -> Result<(usize, usize), Problem> {
    if size.text().starts_with(['"', '[', '(']) && size.pair().is_none() {
        return Err(size
            .problem("a size is one number, or two in parentheses")
            .help("write 5, or (7, 6) for 7 columns and 6 rows"));
    }
    draft::read_size("size", size.pair().unwrap_or_else(|| [size.clone(), size.clone()]))
}

fn strings(list: &Origin, name: &str, example: &str) -> Result<Vec<Located<String>>, Problem> {
    let read = |item: Origin| Ok((item.string(&format!("each of the {name}"), example)?, item));
    list.list(name, example)?.into_iter().map(read).collect()
}
