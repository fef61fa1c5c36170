//! Reads and writes the value of an option, as RON and as it is typed after a flag or in a form.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use unicode_segmentation::UnicodeSegmentation;

use crate::rules::settings::Setting;
use crate::rules::{Cell, OptionKind, OptionSpec, Piece, Seat, SettingValue};
use crate::support::{Located, Origin, Problem, text};

/// Reads a field of a RON file.
pub(crate) fn read_ron(option: &'static OptionSpec, written: &Origin) -> Result<Setting, Problem> {
    let name = option.name;
    let strings = |example: &str| -> Result<Vec<Located<String>>, Problem> {
        let read = |item: Origin| Ok((item.string(&format!("each of the {name}"), example)?, item));
        written.list(name, example)?.into_iter().map(read).collect()
    };
    let value = match &option.kind {
        OptionKind::Switch | OptionKind::Number(_) | OptionKind::Decimal(_) => {
            return read_typed(option, name, written);
        }
        OptionKind::Names(choices) => {
            names(name, choices, strings(&format!("[{:?}]", choices[0]))?)?
        }
        OptionKind::Size(range) => {
            if written.text().starts_with(['"', '[', '(']) && written.pair().is_none() {
                return Err(written
                    .problem("a size is one number, or two in parentheses")
                    .help("write 5, or (7, 6) for 7 columns and 6 rows"));
            }
            size(name, range, written.pair().unwrap_or_else(|| [written.clone(), written.clone()]))?
        }
        OptionKind::Choice(choices) => {
            let word = written.string(name, &format!("{:?}", choices[0]))?;
            choice(name, choices, &word, written)?
        }
        OptionKind::File => file(written.path(name, "\"words.txt\"")?),
        OptionKind::Rows => rows(strings(r#"["ab", "cd"]"#)?),
        OptionKind::Cells => return cells(option, strings(r#"["a1"]"#)?, written),
        OptionKind::Pieces => pieces(strings(r#"["X", "O"]"#)?)?,
        OptionKind::LetterValues(range) => {
            letter_values(range, written.entries(name, r#"{"q": 8}"#)?)?
        }
    };
    Ok(given(option, value, written))
}

/// Reads the value of an option's flag.
pub(crate) fn read_flag(option: &'static OptionSpec, typed: &str) -> Result<Setting, Problem> {
    let flag = format!("--{}", option.flag());
    let origin = match option.kind {
        // After a space, the value would be taken for another argument.
        OptionKind::Switch => {
            let whole = Origin::of_flag("", &format!("{flag}={typed}"));
            whole.part(&whole.text()[flag.len() + 1..])
        }
        _ => Origin::of_flag(&flag, typed),
    };
    read_typed(option, &flag, &origin)
}

/// Reads plain text. A mistake is reported under `name`.
pub(super) fn read_typed(
    option: &'static OptionSpec,
    name: &str,
    typed: &Origin,
) -> Result<Setting, Problem> {
    let text = typed.text();
    let value = match &option.kind {
        OptionKind::Switch => SettingValue::Switch(text.parse().map_err(|_| {
            typed
                .problem(format!("{name} must be true or false"))
                .help("write it in lower case, with no quotes")
        })?),
        OptionKind::Names(choices) => names(option.name, choices, items(typed))?,
        OptionKind::Number(range) => SettingValue::Number(typed.whole_number(name, range.clone())?),
        OptionKind::Decimal(range) => decimal(name, range, typed)?,
        OptionKind::Size(range) => {
            let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
            size(name, range, [typed.part(width), typed.part(height)])
                .map_err(|problem| problem.help("write 5, or 7x6 for 7 columns and 6 rows"))?
        }
        OptionKind::Choice(choices) => choice(option.name, choices, text, typed)?,
        OptionKind::File => file(text.into()),
        OptionKind::Rows => rows(items(typed)),
        OptionKind::Cells => return cells(option, items(typed), typed),
        OptionKind::Pieces => pieces(piece_items(typed))?,
        OptionKind::LetterValues(range) => {
            let pair = |(_, item): Located<String>| match item.text().split_once('=') {
                Some((letter, value)) => Ok((letter.into(), item.part(value))),
                None => {
                    Err(item.problem("a letter needs a value").help("write it like this: q=8,z=10"))
                }
            };
            letter_values(range, items(typed).into_iter().map(pair).collect::<Result<_, _>>()?)?
        }
    };
    Ok(given(option, value, typed))
}

pub(super) fn given(option: &'static OptionSpec, value: SettingValue, origin: &Origin) -> Setting {
    Setting {
        option,
        value,
        origin: Some(origin.clone()),
        item_origins: Vec::new(),
        is_default: false,
    }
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

fn decimal(
    name: &str,
    range: &RangeInclusive<f64>,
    origin: &Origin,
) -> Result<SettingValue, Problem> {
    let number = origin.text().replace('_', "").parse().ok().filter(|it| range.contains(it));
    number.map(SettingValue::Decimal).ok_or_else(|| {
        let title = format!("{name} must be a number from {} to {}", range.start(), range.end());
        origin.problem(title).help("write one such as 30 or 0.5")
    })
}

fn size(
    name: &str,
    range: &RangeInclusive<u64>,
    sides: [Origin; 2],
) -> Result<SettingValue, Problem> {
    let [width, height] = sides.map(|side| side.whole_number(name, range.clone()));
    Ok(SettingValue::Size(width? as usize, height? as usize))
}

/// Letter case does not matter, nor whether a dash stands for `_`.
fn find(choices: &[&'static str], word: &str) -> Option<&'static str> {
    choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(&word.replace('-', "_")))
}

fn choice(
    name: &str,
    choices: &[&'static str],
    word: &str,
    origin: &Origin,
) -> Result<SettingValue, Problem> {
    find(choices, word).map(SettingValue::Choice).ok_or_else(|| {
        let title = format!("there is no {name} called `{}`", text::one_line(word, 40));
        let problem = origin.problem(title);
        match rules_of(word).filter(|_| name == "game") {
            Some(flags) => problem.help(format!("it is the game `grid`, with the rules {flags}")),
            None => problem.suggest(word, choices.iter().copied()),
        }
    })
}

/// The flags for a well-known game on a grid.
fn rules_of(game: &str) -> Option<&'static str> {
    match &game.to_lowercase().replace(['-', '_', ' '], "")[..] {
        "connect4" | "connectfour" => Some("--size 7x6 --in-a-row 4 --gravity"),
        "gomoku" => Some("--size 15 --in-a-row 5 --exact"),
        _ => None,
    }
}

fn names(
    name: &str,
    choices: &[&'static str],
    items: Vec<Located<String>>,
) -> Result<SettingValue, Problem> {
    let read = |(word, origin): Located<String>| {
        find(choices, &word).ok_or_else(|| {
            let title = format!("{name} does not take `{}`", text::one_line(&word, 40));
            origin.problem(title).suggest(&word, choices.iter().copied())
        })
    };
    items.into_iter().map(read).collect::<Result<_, _>>().map(SettingValue::Names)
}

/// The plan finds the way to it.
fn file(written: String) -> SettingValue {
    SettingValue::File(written.clone(), written.into())
}

fn rows(items: Vec<Located<String>>) -> SettingValue {
    SettingValue::Rows(items.into_iter().map(|(row, _)| row).collect())
}

fn cells(
    option: &'static OptionSpec,
    items: Vec<Located<String>>,
    list: &Origin,
) -> Result<Setting, Problem> {
    let cell =
        |(text, origin): &Located<String>| text.parse::<Cell>().map_err(|why| origin.problem(why));
    let value = SettingValue::Cells(items.iter().map(cell).collect::<Result<_, _>>()?);
    let item_origins = items.into_iter().map(|(_, origin)| origin).collect();
    Ok(Setting { item_origins, ..given(option, value, list) })
}

pub(super) fn pieces(items: Vec<Located<String>>) -> Result<SettingValue, Problem> {
    let mut pieces = Vec::new();
    for (text, origin) in items {
        let piece: Piece = text
            .parse()
            .map_err(|error| origin.problem(error).help("use a letter, a sign or an emoji"))?;
        if pieces.contains(&piece) {
            return Err(origin
                .problem(format!("two seats have the piece {piece}"))
                .help("give each seat a piece of its own"));
        }
        if pieces.len() == Seat::MAX {
            return Err(origin
                .problem(format!("a game has at most {}", text::counted(pieces.len(), "seat")))
                .help("give one piece for each seat"));
        }
        pieces.push(piece);
    }
    Ok(SettingValue::Pieces(pieces))
}

fn letter_values(
    range: &RangeInclusive<u64>,
    entries: Vec<(String, Origin)>,
) -> Result<SettingValue, Problem> {
    let read = |(letter, value): (String, Origin)| {
        Ok((letter, value.whole_number("a letter's value", range.clone())? as u32))
    };
    entries
        .into_iter()
        .map(read)
        .collect::<Result<BTreeMap<_, _>, _>>()
        .map(SettingValue::LetterValues)
}

impl SettingValue {
    /// As it is typed after its flag, in the working directory.
    pub fn to_typed(&self) -> String {
        fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
            Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(",")
        }
        match self {
            SettingValue::Switch(is_on) => is_on.to_string(),
            SettingValue::Names(names) => joined(names),
            SettingValue::Number(number) => number.to_string(),
            SettingValue::Decimal(number) => number.to_string(),
            SettingValue::Size(width, height) => format!("{width}x{height}"),
            SettingValue::Choice(choice) => (*choice).into(),
            SettingValue::File(_, path) => path.display().to_string(),
            SettingValue::Rows(rows) => joined(rows),
            SettingValue::Cells(cells) => joined(cells),
            SettingValue::Pieces(pieces) => joined(pieces),
            SettingValue::LetterValues(values) => {
                joined(values.iter().map(|(letter, value)| format!("{letter}={value}")))
            }
        }
    }

    /// As a field of a RON file has it.
    pub fn to_ron(&self) -> String {
        fn quoted(text: impl ToString) -> String {
            format!("\"{}\"", text.to_string().replace('\\', "\\\\").replace('"', "\\\""))
        }
        fn list(items: &[impl ToString + Clone]) -> String {
            format!("[{}]", Vec::from_iter(items.iter().cloned().map(quoted)).join(", "))
        }
        match self {
            SettingValue::Switch(is_on) => is_on.to_string(),
            SettingValue::Names(names) => list(names),
            SettingValue::Number(number) => text::grouped(*number).replace(',', "_"),
            SettingValue::Decimal(number) => number.to_string(),
            SettingValue::Size(width, height) if width == height => width.to_string(),
            SettingValue::Size(width, height) => format!("({width}, {height})"),
            SettingValue::Choice(choice) => quoted(choice),
            SettingValue::File(written, _) => quoted(written),
            SettingValue::Rows(rows) => list(rows),
            SettingValue::Cells(cells) => list(cells),
            SettingValue::Pieces(pieces) => list(pieces),
            SettingValue::LetterValues(values) => {
                let entry = |(letter, value)| format!("{}: {value}", quoted(letter));
                format!("{{{}}}", Vec::from_iter(values.iter().map(entry)).join(", "))
            }
        }
    }
}
