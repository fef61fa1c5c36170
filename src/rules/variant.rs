//! The changes that can be made to a board game's rules, and their options.

use serde::{Deserialize, Serialize};

use super::{BoardGame, Cell, FormField, OptionKind, OptionSpec, SettingValue, Settings};
use crate::support::{Problem, text};

/// Changes to a board game's rules. The default has none, and they combine freely.
///
/// ```
/// use ttt::games::{BoardGame, Grid, Variant};
///
/// let mut variant = Variant::default();
/// variant.gravity = true;
/// let connect_four = Grid::new(7, 6, 4, 2)?.with_variant(variant, &[])?;
/// assert_eq!(connect_four.moves(&connect_four.empty_board()).len(), 7);
/// # Ok::<(), ttt::games::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variant {
    /// A cell is legal only in the bottom row, or above a piece or a blocked cell.
    pub gravity: bool,
    /// A seat that completes a run is out. The last seat left wins.
    pub misere: bool,
    /// A run that is longer than it must be does not count.
    pub exact: bool,
    /// Runs go on across the edges, and count no cell twice.
    pub wrap: bool,
    /// Scripts have no `game:position()`.
    pub without_position: bool,
    /// Scripts have no `wins` and no `loses`.
    pub without_wins: bool,
}

const fn switch(name: &'static str, label: &'static str, help: &'static str) -> OptionSpec {
    let field = FormField { label, placeholder: "", choices: &[("false", "No"), ("true", "Yes")] };
    OptionSpec { name, kind: OptionKind::Switch, help, field: Some(field), is_common: false }
}

pub(crate) const GRAVITY: OptionSpec = OptionSpec {
    is_common: true,
    ..switch("gravity", "Pieces drop", "Pieces drop down their column, as in Connect Four")
};
pub(crate) const MISERE: OptionSpec =
    switch("misere", "A run loses", "A seat that completes a run is out");
pub(crate) const EXACT: OptionSpec =
    switch("exact", "Exact runs", "A run that is too long does not count");
pub(crate) const WRAP: OptionSpec = switch("wrap", "Edges wrap", "Runs continue across the edges");

pub(crate) const BLOCKED: OptionSpec = OptionSpec {
    name: "blocked",
    kind: OptionKind::Cells,
    help: "Cells that nobody may play: c3,d4",
    field: Some(FormField::text("Blocked cells", "none")),
    is_common: false,
};

const POSITION: &str = "position";
const WINS: &str = "wins";

pub(crate) const WITHOUT: OptionSpec = OptionSpec {
    name: "without",
    kind: OptionKind::Names(&[POSITION, WINS]),
    help: "Methods that scripts must do without: position,wins",
    field: Some(FormField {
        label: "Scripts lack",
        placeholder: "",
        choices: &[
            ("", "Nothing"),
            (POSITION, "position"),
            (WINS, "wins, loses"),
            ("position,wins", "All three"),
        ],
    }),
    is_common: false,
};

impl Variant {
    /// The variant that `settings` give, and its blocked cells.
    pub(crate) fn read(settings: &Settings) -> (Variant, Vec<Cell>) {
        let is_on = |option| settings.switch(option).unwrap_or(false);
        let without = settings.names(&WITHOUT).unwrap_or_default();
        let variant = Variant {
            gravity: is_on(&GRAVITY),
            misere: is_on(&MISERE),
            exact: is_on(&EXACT),
            wrap: is_on(&WRAP),
            without_position: without.contains(&POSITION),
            without_wins: without.contains(&WINS),
        };
        (variant, settings.cells(&BLOCKED).unwrap_or_default())
    }

    /// The options of the changes to the play that are on.
    pub(crate) fn switches(self) -> impl Iterator<Item = &'static OptionSpec> {
        let all = [
            (self.gravity, &GRAVITY),
            (self.misere, &MISERE),
            (self.exact, &EXACT),
            (self.wrap, &WRAP),
        ];
        all.into_iter().filter_map(|(is_on, option)| is_on.then_some(option))
    }

    fn without(self) -> Vec<&'static str> {
        let all = [(self.without_position, POSITION), (self.without_wins, WINS)];
        all.into_iter().filter_map(|(is_withheld, name)| is_withheld.then_some(name)).collect()
    }

    /// The names of the Lua methods that are withheld.
    pub(crate) fn withheld(self) -> Vec<&'static str> {
        self.without().into_iter().chain(self.without_wins.then_some("loses")).collect()
    }
}

/// The settings that give a game's variant again. The plain game has none.
pub(crate) fn settings(game: &impl BoardGame) -> Settings {
    let (blocked, without) = (game.blocked(), game.variant().without());
    let lists = [
        (!blocked.is_empty()).then_some((&BLOCKED, SettingValue::Cells(blocked))),
        (!without.is_empty()).then_some((&WITHOUT, SettingValue::Names(without))),
    ];
    let switches = game.variant().switches().map(|option| (option, SettingValue::Switch(true)));
    let values = switches.chain(lists.into_iter().flatten());
    values.fold(Settings::default(), |all, (option, value)| all.with(option, value))
}

/// The changes to the play, each after a comma. A person's record stores these words.
pub(crate) fn title(game: &impl BoardGame) -> String {
    let cells: Vec<_> = game.blocked().iter().map(Cell::to_string).collect();
    let blocked = (!cells.is_empty()).then(|| format!("blocked {}", cells.join(" ")));
    let words = game.variant().switches().map(|option| option.name.into()).chain(blocked);
    words.flat_map(|word| [", ".into(), word]).collect()
}

/// The same, with what scripts must do without.
pub(crate) fn summary(game: &impl BoardGame) -> String {
    match game.variant().without() {
        none if none.is_empty() => title(game),
        names => format!("{}, without {}", title(game), text::listed(names, "and")),
    }
}

/// A sentence or two on each change to a game's rules, for a student.
pub(crate) fn explanation(game: &impl BoardGame) -> Vec<String> {
    let variant = game.variant();
    let blocked = format!(
        "Nobody may play {}. In `game.board` a blocked cell is -1.",
        text::listed(game.blocked().into_iter().map(String::from), "or")
    );
    let withheld = variant.withheld().into_iter().map(|name| format!("`{name}`"));
    let withheld = format!("Bots have no method {}: write your own.", text::listed(withheld, "or"));
    let sentences = [
        (
            variant.gravity,
            "Pieces drop: a cell is legal only in the bottom row, or above a piece or a blocked \
             cell. A move may name the column alone, as `\"d\"`, for its highest legal cell.",
        ),
        (
            variant.gravity && !variant.misere,
            "Playing under a cell on which the next seat would win counts as a missed block.",
        ),
        (
            variant.misere,
            "Whoever completes a line is out, and the last seat left wins. So a \"block\" is a \
             move that keeps you in when another would not, and a \"win\" is one that leaves your \
             last opponent no such move.",
        ),
        (variant.exact, "A run that is longer than `game.in_a_row` does not count."),
        (variant.wrap, "Runs continue across the edges of the board, and count no cell twice."),
        (!game.blocked().is_empty(), &blocked),
        (!variant.withheld().is_empty(), &withheld),
    ];
    sentences.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into()).collect()
}

/// The problem with a blocked cell that is off the board, whose bottom right cell is `last`.
pub(crate) fn off_board(settings: &Settings, cell: Cell, last: Cell) -> Problem {
    let index = settings.cells(&BLOCKED).and_then(|cells| cells.iter().position(|&it| it == cell));
    let origin = index.and_then(|index| settings.get(&BLOCKED)?.item_origins.get(index));
    let problem = Problem::new(format!("the blocked cell {cell} is off the board"));
    (origin.into_iter().fold(problem, Problem::at)).help(format!("block cells from a1 to {last}"))
}

/// The problem with blocked cells that leave nothing to play for.
pub(crate) fn no_run(settings: &Settings, run: &str) -> Problem {
    settings
        .problem(&BLOCKED, format!("the blocked cells leave no room for {run}"))
        .help("block fewer cells, so that a game can be won")
}

/// The problem with a game in which a seat has `most` turns, too few for a `run`. It is located at
/// the first of `causes` that was given.
pub(crate) fn too_few_pieces(
    settings: &Settings,
    causes: impl IntoIterator<Item = &'static OptionSpec>,
    most: usize,
    run: usize,
) -> Problem {
    let pieces = text::counted(most, "piece");
    let title = format!("no seat gets more than {pieces}, so nobody can make {run} in a row");
    let origin = causes.into_iter().find_map(|option| settings.origin(option));
    (origin.into_iter().fold(Problem::new(title), Problem::at))
        .help("ask for a larger size, fewer in a row or fewer seats")
}
