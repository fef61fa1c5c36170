//! `ttt words`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::Lines;

use clap::Args;
use serde::Serialize;

use super::Outcome;
use crate::games::words::list_file::{self, ListFile};
use crate::games::words::reading::{Format, SkipReason};
use crate::games::words::{LetterStats, WordList};
use crate::support::output::{self, Access};
use crate::support::{Inputs, Origin, Problem, text};
use crate::terminal::{self, Console};

/// How many tiles the summary shows, and how many entries for each reason to skip one.
const TILES_SHOWN: usize = 100;
const ENTRIES_SHOWN: usize = 8;

/// Write out the built-in word list, or show what is read from your own
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ttt words -o my_words.txt\n  ttt words --word-list my_words.txt\n  ttt play human --game words --word-list my_words.txt"
)]
pub(super) struct Words {
    /// The list to read; says what was kept and skipped [default: the built-in English list]
    #[arg(long, value_name = "FILE")]
    word_list: Option<String>,
    /// The file to write, which must not exist yet [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct Json<'a> {
    count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    tiles: Vec<LetterStats>,
    #[serde(flatten)]
    file: Option<FileJson<'a>>,
}

#[derive(Serialize)]
struct FileJson<'a> {
    encoding: &'static str,
    format: Format,
    turkish: bool,
    skipped: Vec<SkippedJson<'a>>,
}

#[derive(Serialize)]
struct SkippedJson<'a> {
    reason: SkipReason,
    count: usize,
    entries: Vec<&'a str>,
}

impl Words {
    pub fn run(self, json: bool) -> Outcome {
        if let Some(path) = self.output.as_ref().filter(|path| path.is_file()) {
            return Err(Problem::new(format!("{} already exists", path.display()))
                .help("choose another name, or delete it first"));
        }
        let read = |path: &str| {
            list_file::find(&mut Inputs::default(), path, &Origin::of_flag("--word-list", path))
        };
        let file = self.word_list.as_deref().map(read).transpose()?;
        let list = file.as_ref().map_or_else(WordList::built_in, |file| file.reading.list.clone());
        let (console, path) = (Console::output(), self.output.as_deref());
        if let Some(path) = path {
            output::write(path, list.to_file().as_bytes(), Access::Usual)?;
        }
        let printed = match path {
            _ if json => console.json(&to_json(&list, file.as_ref(), path)),
            Some(path) => console.line(format_args!(
                "Wrote {} to {}.",
                text::counted(list.len(), "word"),
                path.display()
            )),
            None => console.print(list.to_file()),
        };
        // After the words, so that it stays in view, and even if they go to `head`.
        if let Some(file) = &file {
            terminal::note(summary(file));
            file.advice().for_each(|advice| terminal::warn(&advice));
        }
        printed?;
        Ok(ExitCode::SUCCESS)
    }
}

fn to_json<'a>(list: &'a WordList, file: Option<&'a ListFile>, path: Option<&Path>) -> Json<'a> {
    let group = |(reason, entries): (_, Lines<'a>)| {
        let entries = Vec::from_iter(entries);
        SkippedJson { reason, count: entries.len(), entries }
    };
    let file = file.map(|file| FileJson {
        encoding: file.encoding.name(),
        format: file.reading.format,
        turkish: list.is_turkish(),
        skipped: file.reading.skipped.groups().map(group).collect(),
    });
    Json {
        count: list.len(),
        words: path.is_none().then(|| list.text().lines().collect()),
        path: path.map(|path| path.display().to_string()),
        tiles: list.letter_stats(),
        file,
    }
}

fn summary(ListFile { name, reading, encoding, .. }: &ListFile) -> String {
    let format = match reading.format {
        Format::Words => "a list of words",
        Format::Meanings => "a list of words with meanings",
        Format::Hunspell => "a Hunspell dictionary, whose affixes are not applied",
    };
    let mut lines = vec![
        format!("Read {} in {}, as {format}.", text::one_line(name, 500), encoding.name()),
        format!("Kept {}.", text::counted(reading.list.len(), "word")),
    ];
    lines.extend(reading.skipped.describe(ENTRIES_SHOWN).map(|it| format!("Skipped {it}.")));
    if reading.list.is_turkish() {
        lines.push("Capitals are Turkish: I stands for ı, and İ for i.".into());
    }
    let mut tiles = reading.list.letter_stats();
    tiles.sort_by_key(|tile| std::cmp::Reverse(tile.count));
    let letters = tiles.iter().take(TILES_SHOWN).map(|tile| tile.letter.as_str());
    let letters: Vec<_> = letters.chain((tiles.len() > TILES_SHOWN).then_some("...")).collect();
    let count = text::counted(tiles.len(), "tile");
    lines.push(format!("{count}, most common first: {}", letters.join(" ")));
    lines.join("\n")
}
