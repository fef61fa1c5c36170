//! A match as it was asked for, before its parts are checked against each other.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::origin::Located;
use super::player_spec::PlayerSpec;
use super::{Context, Origin, Problem};
use crate::games::{Grid, Tiebreak};
use crate::rules::{Cell, Piece};
use crate::text;
use crate::tournament::Format;

pub(super) const SIDE: RangeInclusive<u64> = 1..=Grid::MAX_SIDE as u64;
pub(super) const GAMES: RangeInclusive<u64> = 1..=1_000_000_000_000;
pub(super) const OPENING: RangeInclusive<u64> = 0..=4095;
pub(super) const SECONDS: RangeInclusive<u64> = 1..=5999;
pub(super) const GAME_KINDS: [(&str, GameKind); 3] =
    [("grid", GameKind::Grid), ("ultimate", GameKind::Ultimate), ("words", GameKind::Words)];
pub(super) const TIEBREAKS: [(&str, Tiebreak); 2] =
    [("draw", Tiebreak::Draw), ("most_boards", Tiebreak::MostBoards)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GameKind {
    Grid,
    Ultimate,
    Words,
}

/// The fields of a match file, then those of the flags over them. Each is valid by itself.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub context: Context,
    pub(super) game: Option<Located<GameKind>>,
    pub(super) size: Option<Located<(usize, usize)>>,
    pub(super) in_a_row: Option<Located<u64>>,
    pub(super) tiebreak: Option<Located<Tiebreak>>,
    pub(super) word_list: Option<Located<String>>,
    pub(super) letters: Option<Located<Vec<String>>>,
    pub(super) double_letter: Option<Located<Vec<Cell>>>,
    pub(super) double_word: Option<Located<Vec<Cell>>>,
    pub(super) letter_values: Option<Located<BTreeMap<String, u32>>>,
    pub(super) seconds: Option<Located<u64>>,
    pub(super) pieces: Option<Located<Vec<Piece>>>,
    pub(super) steps: Option<Located<u64>>,
    pub(super) memory_mb: Option<Located<u64>>,
    pub(super) cpu_seconds: Option<Located<f64>>,
    pub(super) opening: Option<Located<u64>>,
    pub(super) roster: Option<Located<Vec<PlayerSpec>>>,
    /// With a gauntlet's fixed opponents.
    pub(super) format: Option<Located<(Format, Vec<PlayerSpec>)>>,
    pub(super) games: Option<Located<u64>>,
    pub(super) seed: Option<Located<u64>>,
}

/// A field's value, without its origin.
pub(super) fn value<T: Clone>(field: &Option<Located<T>>) -> Option<T> {
    field.as_ref().map(|(value, _)| value.clone())
}

pub(super) fn origin<T>(field: &Option<Located<T>>) -> Option<&Origin> {
    field.as_ref().map(|(_, origin)| origin)
}

pub(super) fn read_size(
    name: &str,
    [width, height]: [Origin; 2],
) -> Result<(usize, usize), Problem> {
    Ok((width.whole_number(name, SIDE)? as usize, height.whole_number(name, SIDE)? as usize))
}

/// Reads `5` or `7x6`.
pub(super) fn read_typed_size(name: &str, size: &Origin) -> Result<(usize, usize), Problem> {
    let (width, height) =
        size.text().split_once(['x', 'X', '×']).unwrap_or((size.text(), size.text()));
    read_size(name, [size.part(width), size.part(height)])
        .map_err(|problem| problem.help("write 5, or 7x6 for 7 columns and 6 rows"))
}

pub(super) fn read_pieces(items: Vec<Located<String>>) -> Result<Vec<Piece>, Problem> {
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
        if pieces.len() == crate::rules::Seat::MAX {
            return Err(origin
                .problem(format!("a game has at most {}", text::counted(pieces.len(), "seat")))
                .help("give one piece for each seat"));
        }
        pieces.push(piece);
    }
    Ok(pieces)
}

pub(super) fn read_cells(items: Vec<Located<String>>) -> Result<Vec<Cell>, Problem> {
    items
        .iter()
        .map(|(text, origin)| text.parse().map_err(|illegal| origin.problem(illegal)))
        .collect()
}

pub(super) fn read_cpu_seconds(name: &str, origin: &Origin) -> Result<f64, Problem> {
    let range = crate::lua::Limits::CPU_SECONDS;
    origin
        .text()
        .replace('_', "")
        .parse()
        .ok()
        .filter(|seconds| range.contains(seconds))
        .ok_or_else(|| {
            origin
                .problem(format!(
                    "{name} must be a number from {} to {}",
                    range.start(),
                    range.end()
                ))
                .help("write one such as 30 or 0.5")
        })
}
