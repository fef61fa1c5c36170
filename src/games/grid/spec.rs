//! A grid's name and options.

use std::error::Error;

use super::{Grid, GridError};
use crate::games::Variant;
use crate::rules::spec::SIZE;
use crate::rules::variant::{self, BLOCKED, EXACT, GRAVITY, MISERE, WITHOUT, WRAP};
use crate::rules::{
    BoardGame, Cell, Describe, FormField, Game, GameSpec, OptionKind, OptionSpec, SettingValue,
    Settings,
};
use crate::support::{Inputs, Problem};

const DEFAULT_SIZE: (usize, usize) = (3, 3);
/// The longest run that an empty field of the form asks for. A longer one is hardly ever made.
const LONGEST_USUAL_RUN: usize = 5;

const IN_A_ROW: OptionSpec = OptionSpec {
    name: "in_a_row",
    kind: OptionKind::Number(1..=Grid::MAX_SIDE as u64),
    help: "The length of a winning run [default: the shorter side]",
    field: Some(FormField::text("In a row", "5, or what fits")),
    is_common: true,
};

impl Describe for Grid {
    const SPEC: &'static GameSpec = &GameSpec {
        name: "grid",
        title: "Grid",
        about: "Tic-tac-toe on any board",
        subject: "a grid",
        seats: 2..=8,
        options: &[&SIZE, &IN_A_ROW, &GRAVITY, &MISERE, &EXACT, &WRAP, &BLOCKED, &WITHOUT],
        form_defaults: |given| {
            let (width, height) = given.size(&SIZE).unwrap_or(DEFAULT_SIZE);
            let run = LONGEST_USUAL_RUN.min(width).min(height);
            Settings::default().with(&IN_A_ROW, SettingValue::Number(run as u64))
        },
        starter: include_str!("starter.lua"),
        how_to_play: include_str!("how_to_play.md"),
        own_api: "| `game.in_a_row` | How many pieces make a line |",
        difficulties: ["adaptive:level=1", "blocker", "adaptive:level=7", "minimax"],
        ..GameSpec::BOARD
    };

    /// The arguments of [`Grid::of_variant`].
    type Setup = ([usize; 4], Variant, Vec<Cell>);

    fn build(settings: &Settings, seats: usize, _: &mut Inputs) -> Result<Grid, Problem> {
        let (width, height) = settings.size(&SIZE).unwrap_or(DEFAULT_SIZE);
        let run = settings.number(&IN_A_ROW).map_or(width.min(height), |run| run as usize);
        let (variant, blocked) = Variant::read(settings);
        // Files of plain grids that nobody can win have always been accepted.
        let is_plain = variant.switches().next().is_none() && blocked.is_empty();
        let pieces = |cells: usize| if is_plain { usize::MAX } else { cells.div_ceil(seats) };
        let longest = Grid::longest_run(width, height, variant).min(pieces(width * height));
        let grid =
            Grid::of_variant([width, height, run, seats], variant, &blocked).map_err(|error| {
                match error {
                    GridError::Run => settings
                        .problem(
                            &IN_A_ROW,
                            format!("{run} in a row does not fit on a {width}x{height} board"),
                        )
                        .help(format!("ask for {longest} or fewer, or a larger size")),
                    GridError::OffBoard(cell) => {
                        variant::off_board(settings, cell, Cell::at(height - 1, width - 1))
                    }
                    GridError::NoRun => variant::no_run(settings, &format!("{run} in a row")),
                    other => Problem::new(other),
                }
            })?;
        match pieces(grid.capacity()) {
            most if most < run => {
                let causes = [&IN_A_ROW, &SIZE, &BLOCKED].into_iter().chain(variant.switches());
                Err(variant::too_few_pieces(settings, causes, most, run))
            }
            _ if variant.misere && run == 1 => {
                let cause = if settings.get(&IN_A_ROW).is_some() { &IN_A_ROW } else { &SIZE };
                Err(settings
                    .problem(cause, "with 1 in a row and misere, every move puts its seat out")
                    .help("ask for 2 or more in a row"))
            }
            _ => Ok(grid),
        }
    }

    fn settings(&self) -> Settings {
        let (width, height, run) = (self.width(), self.height(), self.in_a_row());
        let plain = Settings::default()
            .with_unless((width, height) == DEFAULT_SIZE, &SIZE, SettingValue::Size(width, height))
            .with_unless(run == width.min(height), &IN_A_ROW, SettingValue::Number(run as u64));
        variant::settings(self).over(plain)
    }

    fn to_setup(&self) -> Self::Setup {
        (
            [self.width(), self.height(), self.in_a_row(), self.seats()],
            self.variant(),
            self.blocked(),
        )
    }

    fn from_setup((numbers, variant, blocked): Self::Setup) -> Result<Grid, Box<dyn Error>> {
        Ok(Grid::of_variant(numbers, variant, &blocked)?)
    }

    fn summary(&self) -> String {
        let (width, height, run) = (self.width(), self.height(), self.in_a_row());
        format!("{width}x{height} grid, {run} in a row{}", variant::summary(self))
    }

    fn record_title(&self) -> String {
        let (width, height, run) = (self.width(), self.height(), self.in_a_row());
        format!("{width}x{height}, {run} in a row{}", variant::title(self))
    }

    fn most_turns(&self) -> usize {
        self.capacity()
    }

    fn is_trivial(&self) -> bool {
        self.to_setup() == ([3, 3, 3, 2], Variant::default(), Vec::new())
    }
}
