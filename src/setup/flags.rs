//! The flags that stand for a match file's fields.

use std::path::PathBuf;

use clap::Args;
use unicode_segmentation::UnicodeSegmentation;

use super::draft::{self, GAME_KINDS, GAMES, OPENING, SECONDS, SIDE, TIEBREAKS};
use super::origin::Located;
use super::{Draft, Origin, Problem};
use crate::lua::Limits;

/// The flags that set the rules, the limits and the seed.
// Values are taken as text, so that a mistake is shown as one in a match file is.
#[derive(Args, Debug, Default)]
#[command(next_help_heading = "Rules", allow_negative_numbers = true)]
pub(crate) struct RuleFlags {
    /// Take the rules, limits and opening from this match file
    #[arg(long = "match", value_name = "FILE")]
    match_file: Option<PathBuf>,
    /// grid, ultimate or words [default: grid]
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// The board's side, or its width and height: 5 or 7x6 [default: 3; words: 4]
    #[arg(long)]
    size: Option<String>,
    /// How long a run wins [default: the shorter side]
    #[arg(long, value_name = "N")]
    in_a_row: Option<String>,
    /// What decides Ultimate when there is no line: draw or most_boards [default: draw]
    #[arg(long, value_name = "RULE")]
    tiebreak: Option<String>,
    /// One piece for each seat: "X,O,@"
    #[arg(long)]
    pieces: Option<String>,
    /// The same seed gives the same games [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// A script's budget for each move [default: 500_000_000]
    #[arg(long, value_name = "N")]
    steps: Option<String>,
    /// A script's memory, in MB [default: 64]
    #[arg(long, value_name = "N")]
    memory_mb: Option<String>,
    /// The watchdog's time for each move [default: far more than the steps can take]
    #[arg(long, value_name = "N", hide_short_help = true)]
    cpu_seconds: Option<String>,
    /// Words: a text file of words [default: the built-in English list]
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    word_list: Option<String>,
    /// Words: the rows of a fixed grid: lsat,ddns,miif,ened
    #[arg(long, value_name = "ROWS", hide_short_help = true)]
    letters: Option<String>,
    /// Words: a fixed grid's double-letter tiles: d2,a4
    #[arg(long, value_name = "CELLS", hide_short_help = true)]
    double_letter: Option<String>,
    /// Words: a fixed grid's double-word tiles
    #[arg(long, value_name = "CELLS", hide_short_help = true)]
    double_word: Option<String>,
    /// Words: letters with values of their own: q=8,z=10
    #[arg(long, value_name = "VALUES", hide_short_help = true)]
    letter_values: Option<String>,
    /// Words: a person's time for a round [default: 120]
    #[arg(long, value_name = "N", hide_short_help = true)]
    seconds: Option<String>,
}

/// The flags of commands that play a series of games.
#[derive(Args, Debug, Default)]
#[command(next_help_heading = "Match")]
pub(crate) struct MatchFlags {
    /// How many games to play, going through the seat orders
    #[arg(long, value_name = "N")]
    games: Option<String>,
    /// Random moves made before the players take over [default: 0]
    #[arg(long, value_name = "N")]
    opening: Option<String>,
}

/// Sets a field from its flag, if that was given.
fn set<T>(
    field: &mut Option<Located<T>>,
    flag: &str,
    given: &Option<String>,
    read: impl FnOnce(&Origin) -> Result<T, Problem>,
) -> Result<(), Problem> {
    if let Some(origin) = given.as_ref().map(|text| Origin::of_flag(flag, text)) {
        *field = Some((read(&origin)?, origin));
    }
    Ok(())
}

fn set_number(
    field: &mut Option<Located<u64>>,
    flag: &str,
    given: &Option<String>,
    range: std::ops::RangeInclusive<u64>,
) -> Result<(), Problem> {
    set(field, flag, given, |number| number.whole_number(flag, range))
}

/// PowerShell turns `a,b` into `a b`, so spaces part items too.
fn items(list: &Origin) -> Vec<Located<String>> {
    list.text()
        .split([',', ' '])
        .filter(|item| !item.is_empty())
        .map(|item| (item.into(), list.part(item)))
        .collect()
}

/// The same, but a comma can be a piece too, as the last one is in `X,,`.
fn piece_items(list: &Origin) -> Vec<Located<String>> {
    let marks: Vec<_> = list.text().graphemes(true).collect();
    if marks.len().is_multiple_of(2) || marks.iter().skip(1).step_by(2).any(|mark| *mark != ",") {
        return items(list);
    }
    marks.into_iter().step_by(2).map(|mark| (mark.into(), list.part(mark))).collect()
}

fn letter_value(item: &Origin) -> Result<(String, u32), Problem> {
    let (letter, value) = item.text().split_once('=').ok_or_else(|| {
        item.problem("a letter needs a value").help("write it like this: q=8,z=10")
    })?;
    Ok((letter.into(), item.part(value).whole_number("a letter's value", 0..=1000)? as u32))
}

impl RuleFlags {
    /// Whether any flag says what is to be played, beyond a limit, a seed or a word list.
    pub fn name_a_game(&self) -> bool {
        let rules = [&self.game, &self.size, &self.in_a_row, &self.pieces];
        self.match_file.is_some() || rules.iter().any(|flag| flag.is_some())
    }

    /// The draft of a command that has no match file of its own.
    pub fn draft(&self) -> Result<Draft, Problem> {
        let draft =
            self.match_file.as_deref().map_or_else(|| Ok(Draft::default()), Draft::from_file)?;
        self.over(Draft { games: None, seed: None, ..draft })
    }

    /// The draft of a command that runs `file`.
    pub fn draft_over(&self, file: &std::path::Path) -> Result<Draft, Problem> {
        let own = Draft::from_file(file)?;
        match self.match_file.as_deref().map(Draft::from_file).transpose()? {
            Some(rules) => {
                let context = own.context.joined(rules.context);
                self.over(Draft {
                    context,
                    roster: own.roster,
                    format: own.format,
                    games: own.games,
                    seed: own.seed,
                    ..rules
                })
            }
            None => self.over(own),
        }
    }

    fn over(&self, mut draft: Draft) -> Result<Draft, Problem> {
        let kind_before = draft.kind();
        set(&mut draft.game, "--game", &self.game, |game| {
            let count = game.text().parse::<u64>().ok();
            let fix = count.map(|count| format!("to play that many games, write --games {count}"));
            game.choice("game", game.text(), &GAME_KINDS)
                .map_err(|problem| fix.into_iter().fold(problem, Problem::help))
        })?;
        if draft.kind() != kind_before {
            // The file's options were for another game.
            (draft.size, draft.in_a_row, draft.tiebreak, draft.seconds) = Default::default();
            (draft.word_list, draft.letters, draft.letter_values) = Default::default();
            (draft.double_letter, draft.double_word) = Default::default();
        }
        set(&mut draft.size, "--size", &self.size, |size| draft::read_typed_size("--size", size))?;
        set_number(&mut draft.in_a_row, "--in-a-row", &self.in_a_row, SIDE)?;
        set(&mut draft.tiebreak, "--tiebreak", &self.tiebreak, |rule| {
            rule.choice("tiebreak", rule.text(), &TIEBREAKS)
        })?;
        set(&mut draft.pieces, "--pieces", &self.pieces, |pieces| {
            draft::read_pieces(piece_items(pieces))
        })?;
        set_number(&mut draft.seed, "--seed", &self.seed, 0..=u64::MAX)?;
        set_number(&mut draft.steps, "--steps", &self.steps, Limits::STEPS)?;
        set_number(&mut draft.memory_mb, "--memory-mb", &self.memory_mb, Limits::MEMORY_MB)?;
        set(&mut draft.cpu_seconds, "--cpu-seconds", &self.cpu_seconds, |seconds| {
            draft::read_cpu_seconds("--cpu-seconds", seconds)
        })?;
        set(&mut draft.word_list, "--word-list", &self.word_list, |path| Ok(path.text().into()))?;
        set(&mut draft.letters, "--letters", &self.letters, |rows| {
            Ok(items(rows).into_iter().map(|(row, _)| row).collect())
        })?;
        set(&mut draft.double_letter, "--double-letter", &self.double_letter, |cells| {
            draft::read_cells(items(cells))
        })?;
        set(&mut draft.double_word, "--double-word", &self.double_word, |cells| {
            draft::read_cells(items(cells))
        })?;
        set(&mut draft.letter_values, "--letter-values", &self.letter_values, |values| {
            items(values).iter().map(|(_, item)| letter_value(item)).collect()
        })?;
        set_number(&mut draft.seconds, "--seconds", &self.seconds, SECONDS)?;
        Ok(draft)
    }
}

impl MatchFlags {
    pub fn over(&self, mut draft: Draft) -> Result<Draft, Problem> {
        set_number(&mut draft.games, "--games", &self.games, GAMES)?;
        draft.with_opening(&self.opening)
    }
}

impl Draft {
    /// With the value of `--opening`, if that was given.
    pub fn with_opening(mut self, given: &Option<String>) -> Result<Draft, Problem> {
        set_number(&mut self.opening, "--opening", given, OPENING).map(|()| self)
    }

    /// For a tool that starts from the empty board, whatever the match file says.
    pub fn without_opening(self) -> Draft {
        Draft { opening: None, ..self }
    }

    pub fn has_opening(&self) -> bool {
        self.opening.is_some()
    }
}
