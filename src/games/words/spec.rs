//! The word game's name and options.

use std::error::Error;

use super::setup::DEFAULT_SIZE;
use super::{WordList, Words, WordsError, WordsSetup, list_file};
use crate::rules::spec::{GameFile, SECONDS, SIZE};
use crate::rules::{
    Describe, FormField, Game, GameSpec, OptionKind, OptionSpec, SettingValue, Settings,
};
use crate::support::{Inputs, Problem, text};

const fn option(name: &'static str, kind: OptionKind, help: &'static str) -> OptionSpec {
    OptionSpec { name, kind, help, field: None, is_common: false }
}

const GRID_SIZE: OptionSpec =
    OptionSpec { kind: OptionKind::Size(2..=8), field: Some(FormField::text("Size", "4")), ..SIZE };
pub(crate) const WORD_LIST: OptionSpec = option(
    "word_list",
    OptionKind::File,
    "Words: a text file of words [default: the built-in English list]",
);
const LETTERS: OptionSpec =
    option("letters", OptionKind::Rows, "Words: the rows of a fixed grid: lsat,ddns,miif,ened");
const DOUBLE_LETTER: OptionSpec =
    option("double_letter", OptionKind::Cells, "Words: a fixed grid's double-letter tiles: d2,a4");
const DOUBLE_WORD: OptionSpec =
    option("double_word", OptionKind::Cells, "Words: a fixed grid's double-word tiles");
const LETTER_VALUES: OptionSpec = option(
    "letter_values",
    OptionKind::LetterValues(0..=1000),
    "Words: letters with values of their own: q=8,z=10",
);

impl Describe for Words {
    const SPEC: &'static GameSpec = &GameSpec {
        name: "words",
        title: "Words",
        about: "Beat the clock",
        subject: "a word game",
        seats: 1..=8,
        options: &[
            &GRID_SIZE,
            &WORD_LIST,
            &LETTERS,
            &DOUBLE_LETTER,
            &DOUBLE_WORD,
            &LETTER_VALUES,
            &SECONDS,
        ],
        form_defaults: |_| Settings::default(),
        starter: include_str!("starter.lua"),
        how_to_play: include_str!("how_to_play.md"),
        own_api: include_str!("own_api.md"),
        examples: &["word_guess", "word_search"],
        difficulties: ["random", "adaptive:level=3", "adaptive:level=6", "strategist"],
        has_pieces: false,
        hides_moves: true,
        budget_unit: "round",
        fixed_board: Some(&LETTERS),
    };

    type Setup = WordsSetup;

    fn build(settings: &Settings, seats: usize, inputs: &mut Inputs) -> Result<Words, Problem> {
        let setup = WordsSetup {
            size: settings.size(&SIZE),
            letters: settings.rows(&LETTERS),
            double_letter: settings.cells(&DOUBLE_LETTER).unwrap_or_default(),
            double_word: settings.cells(&DOUBLE_WORD).unwrap_or_default(),
            letter_values: settings.letter_values(&LETTER_VALUES).unwrap_or_default(),
            ..WordsSetup::new(seats, list_file::read(settings, inputs)?)
        };
        Words::from_setup(setup)
            .map_err(|error| settings.problem(option_with_error(&error, settings), &error))
    }

    fn settings(&self) -> Settings {
        use SettingValue::{Cells, LetterValues, Rows, Size};
        // Every field is named, so that a new option cannot be left out.
        let WordsSetup {
            seats: _,
            size: _,
            list: _,
            letters,
            double_letter,
            double_word,
            letter_values,
        } = self.setup().clone();
        let (width, height) = (self.width(), self.height());
        let rows: Vec<String> = letters.iter().flatten().map(|row| row.trim().into()).collect();
        let is_implied = letters.is_some() || (width, height) == DEFAULT_SIZE;
        Settings::default()
            .with_unless(is_implied, &SIZE, Size(width, height))
            .with_unless(rows.is_empty(), &LETTERS, Rows(rows))
            .with_unless(double_letter.is_empty(), &DOUBLE_LETTER, Cells(double_letter))
            .with_unless(double_word.is_empty(), &DOUBLE_WORD, Cells(double_word))
            .with_unless(letter_values.is_empty(), &LETTER_VALUES, LetterValues(letter_values))
    }

    fn to_setup(&self) -> WordsSetup {
        self.setup().clone()
    }

    fn from_setup(setup: WordsSetup) -> Result<Words, Box<dyn Error>> {
        Ok(Words::from_setup(setup)?)
    }

    fn summary(&self) -> String {
        let list = text::counted(self.list().len(), "word");
        format!("words on a {}x{} grid, from a list of {list}", self.width(), self.height())
    }

    fn most_turns(&self) -> usize {
        self.seats()
    }

    fn deals_boards(&self) -> bool {
        self.setup().letters.is_none()
    }

    fn file(&self) -> Option<GameFile> {
        (self.list().text() != WordList::built_in().text()).then(|| GameFile {
            option: &WORD_LIST,
            name: "words.txt",
            purpose: "the words",
            text: self.list().to_file(),
        })
    }
}

/// The option to point at.
fn option_with_error(error: &WordsError, settings: &Settings) -> &'static OptionSpec {
    let is_given = |option| settings.get(option).is_some();
    match error {
        WordsError::SizeDiffers(..) => &SIZE,
        WordsError::ValueKey(_) | WordsError::ValueTooHigh(_) | WordsError::TwoValues(_) => {
            &LETTER_VALUES
        }
        WordsError::BonusOffGrid { cell, .. } | WordsError::TwoBonuses(cell) => {
            let is_letter = settings.cells(&DOUBLE_LETTER).is_some_and(|it| it.contains(cell));
            if is_letter { &DOUBLE_LETTER } else { &DOUBLE_WORD }
        }
        WordsError::BonusWithoutLetters if is_given(&DOUBLE_LETTER) => &DOUBLE_LETTER,
        WordsError::BonusWithoutLetters => &DOUBLE_WORD,
        _ if is_given(&LETTERS) => &LETTERS,
        _ => &SIZE,
    }
}
