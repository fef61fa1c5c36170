//! What a game says about itself. Its flags, its fields and its form all follow from this.

use std::error::Error;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{FormField, Game, OptionKind, OptionSpec, Settings};
use crate::support::{Inputs, Problem};

/// The facts of a game that hold under all its options.
pub(crate) struct GameSpec {
    /// The value of `game` that chooses it.
    pub name: &'static str,
    /// Its name on a page.
    pub title: &'static str,
    /// A few words under its title on the start page.
    pub about: &'static str,
    /// Its name as the subject of a sentence.
    pub subject: &'static str,
    pub seats: RangeInclusive<usize>,
    pub options: &'static [&'static OptionSpec],
    /// What the start page adds to the fields that were filled in.
    pub form_defaults: fn(&Settings) -> Settings,
    /// A commented bot that passes `check` and leaves room to improve.
    pub starter: &'static str,
    /// Its rules for a course's handout, in Markdown.
    pub how_to_play: &'static str,
    /// The handout's rows on what its `game` has beside those of every board game, or else the
    /// whole of that section.
    pub own_api: &'static str,
    /// The example scripts that can play it.
    pub examples: &'static [&'static str],
    /// The players that stand for Easy, Medium, Hard and Expert.
    pub difficulties: [&'static str; 4],
    /// Whether a seat is shown by its piece.
    pub has_pieces: bool,
    /// Whether each seat plays all its moves in one turn, unseen by the others.
    pub hides_moves: bool,
    /// What one budget of steps is for: a "move" or a "round".
    pub budget_unit: &'static str,
    /// The option that fixes the board which would otherwise be dealt.
    pub fixed_board: Option<&'static OptionSpec>,
}

impl GameSpec {
    /// What most board games have in common.
    pub const BOARD: GameSpec = GameSpec {
        name: "",
        title: "",
        about: "",
        subject: "",
        seats: 2..=2,
        options: &[],
        form_defaults: |_| Settings::default(),
        starter: "",
        how_to_play: "",
        own_api: "",
        examples: &[
            "first_free",
            "random_pick",
            "centre",
            "win_or_block",
            "alpha_beta",
            "monte_carlo",
        ],
        difficulties: ["random", "strategist", "mcts:playouts=2000", "mcts"],
        has_pieces: true,
        hides_moves: false,
        budget_unit: "move",
        fixed_board: None,
    };
}

/// The option of every game whose board can have any size.
pub(crate) const SIZE: OptionSpec = OptionSpec {
    name: "size",
    kind: OptionKind::Size(1..=64),
    help: "The board's side, or its width and height: 5 or 7x6 [default: 3; words: 4]",
    field: Some(FormField::text("Size", "3, or 7x6")),
    is_common: true,
};

/// The option of every game in which a person plays against a clock.
pub(crate) const SECONDS: OptionSpec = OptionSpec {
    name: "seconds",
    kind: OptionKind::Number(1..=5999),
    help: "Words: a person's time for a round [default: 120]",
    field: Some(FormField::text("Seconds", "120")),
    is_common: false,
};

/// A file without which the same rules cannot be set up again.
pub(crate) struct GameFile {
    /// The option that names it.
    pub option: &'static OptionSpec,
    pub name: &'static str,
    pub purpose: &'static str,
    pub text: String,
}

/// A game that can be set up from settings, and can say what those were.
pub(crate) trait Describe: Game {
    const SPEC: &'static GameSpec;

    /// The form in which its rules go to a worker.
    type Setup: Serialize + DeserializeOwned;

    /// `settings` has no option of another game, and `seats` is in the game's range.
    fn build(settings: &Settings, seats: usize, inputs: &mut Inputs) -> Result<Self, Problem>;

    /// The values of its options, but for those that name files.
    fn settings(&self) -> Settings;

    fn to_setup(&self) -> Self::Setup;

    fn from_setup(setup: Self::Setup) -> Result<Self, Box<dyn Error>>;

    /// The rules in a few words, such as "3x3 grid, 3 in a row".
    fn summary(&self) -> String;

    /// The words under which a person's record counts it. They are stored, so they never change.
    fn record_title(&self) -> String {
        Self::SPEC.title.into()
    }

    /// The most budgets of steps that the moves of one game can take.
    fn most_turns(&self) -> usize;

    /// Whether games start from different positions, by their deal.
    fn deals_boards(&self) -> bool {
        false
    }

    /// Whether it is so small that a search with no pruning can play it perfectly.
    fn is_trivial(&self) -> bool {
        false
    }

    fn file(&self) -> Option<GameFile> {
        None
    }
}
