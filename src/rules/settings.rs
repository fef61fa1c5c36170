//! Options and their values, whether those come from a file, from flags or from a form.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::Serialize;

use super::{Cell, Piece};
use crate::support::{Origin, Problem};

/// An option of a match: a field of its file, and with dashes a flag.
#[derive(Debug)]
pub(crate) struct OptionSpec {
    pub name: &'static str,
    pub kind: OptionKind,
    /// One line for `--help`, with the default.
    pub help: &'static str,
    /// Its field on the start page, if it is offered there.
    pub field: Option<FormField>,
    /// Whether `-h` lists it too.
    pub is_common: bool,
}

/// An option's field on the start page. What is typed or chosen is read as its flag's value is.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FormField {
    pub label: &'static str,
    /// What an empty text box means.
    pub placeholder: &'static str,
    /// The value and the title of each item of a drop-down list, the default first. A text box has none.
    pub choices: &'static [(&'static str, &'static str)],
}

impl FormField {
    pub const fn text(label: &'static str, placeholder: &'static str) -> FormField {
        FormField { label, placeholder, choices: &[] }
    }
}

/// The values that an option takes.
#[derive(Debug)]
pub(crate) enum OptionKind {
    /// On or off. Its flag needs no value.
    Switch,
    Number(RangeInclusive<u64>),
    Decimal(RangeInclusive<f64>),
    /// A width and a height, each in this range.
    Size(RangeInclusive<u64>),
    Choice(&'static [&'static str]),
    /// Any of these.
    Names(&'static [&'static str]),
    File,
    /// The rows of a board.
    Rows,
    Cells,
    Pieces,
    /// A number in this range for each of some letters.
    LetterValues(RangeInclusive<u64>),
}

/// A value of the [`OptionKind`] with the same name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SettingValue {
    Switch(bool),
    Number(u64),
    Decimal(f64),
    Size(usize, usize),
    Choice(&'static str),
    Names(Vec<&'static str>),
    /// As it was written, and the way to it from the working directory.
    File(String, PathBuf),
    Rows(Vec<String>),
    Cells(Vec<Cell>),
    Pieces(Vec<Piece>),
    LetterValues(BTreeMap<String, u32>),
}

/// The value of one option.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub option: &'static OptionSpec,
    pub value: SettingValue,
    /// Where a user wrote it, if one did.
    pub origin: Option<Origin>,
    /// The same for each cell of a list, since only the game can tell which is off its board.
    pub item_origins: Vec<Origin>,
    /// Whether leaving it out is known to mean the same.
    pub is_default: bool,
}

/// At most one value for each option, in the order in which they were set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings(Vec<Setting>);

impl OptionSpec {
    /// Its flag, without the leading dashes.
    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }
}

macro_rules! getters {
    ($($name:ident -> $type:ty: $pattern:pat => $value:expr;)+) => {$(
        pub fn $name(&self, option: &OptionSpec) -> Option<$type> {
            let $pattern = &self.get(option)?.value else { return None };
            Some($value)
        }
    )+};
}

impl Settings {
    /// With this value in place of any that the option had.
    #[must_use]
    pub fn with(self, option: &'static OptionSpec, value: SettingValue) -> Settings {
        self.with_unless(false, option, value)
    }

    /// The same, but a command need not spell the value out if it `is_default`.
    #[must_use]
    pub fn with_unless(
        self,
        is_default: bool,
        option: &'static OptionSpec,
        value: SettingValue,
    ) -> Settings {
        let setting = Setting { option, value, origin: None, item_origins: Vec::new(), is_default };
        Settings::from_iter([setting]).over(self)
    }

    /// These settings, and those of `base` for the other options.
    #[must_use]
    pub fn over(self, base: Settings) -> Settings {
        let kept = base.filter(|option| self.get(option).is_none());
        Settings(kept.0.into_iter().chain(self.0).collect())
    }

    #[must_use]
    pub fn filter(&self, keep: impl Fn(&OptionSpec) -> bool) -> Settings {
        self.iter().filter(|setting| keep(setting.option)).cloned().collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Setting> {
        self.0.iter()
    }

    pub fn get(&self, option: &OptionSpec) -> Option<&Setting> {
        self.iter().find(|setting| setting.option.name == option.name)
    }

    pub fn origin(&self, option: &OptionSpec) -> Option<&Origin> {
        self.get(option)?.origin.as_ref()
    }

    /// A problem at the place where the option was given, if it was.
    pub fn problem(&self, option: &OptionSpec, title: impl Display) -> Problem {
        self.origin(option).into_iter().fold(Problem::new(title), Problem::at)
    }

    getters! {
        switch -> bool: SettingValue::Switch(is_on) => *is_on;
        names -> Vec<&'static str>: SettingValue::Names(names) => names.clone();
        number -> u64: SettingValue::Number(number) => *number;
        decimal -> f64: SettingValue::Decimal(number) => *number;
        size -> (usize, usize): SettingValue::Size(width, height) => (*width, *height);
        choice -> &'static str: SettingValue::Choice(choice) => choice;
        file -> String: SettingValue::File(written, _) => written.clone();
        rows -> Vec<String>: SettingValue::Rows(rows) => rows.clone();
        cells -> Vec<Cell>: SettingValue::Cells(cells) => cells.clone();
        pieces -> Vec<Piece>: SettingValue::Pieces(pieces) => pieces.clone();
        letter_values -> BTreeMap<String, u32>: SettingValue::LetterValues(values) => values.clone();
    }
}

impl FromIterator<Setting> for Settings {
    fn from_iter<I: IntoIterator<Item = Setting>>(settings: I) -> Settings {
        Settings(settings.into_iter().collect())
    }
}
