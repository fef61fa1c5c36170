//! The commands that the tools suggest.

use crate::games::{BoardGame, Rules, Tiebreak};
use crate::lua::Limits;
use crate::players::Terms;
use crate::rules::Piece;
use crate::text;

/// A player's turn in some game, with all that it takes to put the player there again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spot {
    /// Those before the turn. The word game has none.
    pub moves: Vec<String>,
    pub seed: u64,
    pub opening: u32,
}

/// The command that asks `player`, as it is typed, for its move there.
pub(crate) fn ask_command(terms: &Terms, player: &str, spot: &Spot) -> String {
    let mut command = format!("ttt ask {}", text::shell_word(player));
    if !spot.moves.is_empty() {
        command += &format!(" --moves \"{}\"", spot.moves.join(" "));
    }
    if spot.opening > 0 {
        command += &format!(" --opening {}", spot.opening);
    }
    format!("{command}{} --seed {}", flags(terms), spot.seed)
}

/// The flags for the rules and limits that are not the default ones, each after a space. Of the
/// word game's rules only the size is given.
pub(crate) fn flags(terms: &Terms) -> String {
    let size = |sides @ (width, height), usual| {
        (sides != (usual, usual)).then(|| format!("--size {width}x{height}"))
    };
    let rules = match &terms.rules {
        Rules::Grid(grid) => [
            size((grid.width(), grid.height()), 3),
            (grid.in_a_row() != grid.width().min(grid.height()))
                .then(|| format!("--in-a-row {}", grid.in_a_row())),
        ],
        Rules::Ultimate(ultimate) => [
            Some("--game ultimate".into()),
            (ultimate.tiebreak() != Tiebreak::Draw)
                .then(|| format!("--tiebreak {}", ultimate.tiebreak().name())),
        ],
        Rules::Words(words) => {
            [Some("--game words".into()), size((words.width(), words.height()), 4)]
        }
    };
    let (limits, usual) = (terms.limits, Limits::default());
    let pieces: Vec<_> = terms.pieces.iter().map(Piece::as_str).collect();
    let others = [
        (terms.pieces != Piece::defaults(2))
            .then(|| format!("--pieces {}", text::shell_word(&pieces.join(",")))),
        (limits.steps != usual.steps).then(|| format!("--steps {}", limits.steps)),
        (limits.memory_mb != usual.memory_mb).then(|| format!("--memory-mb {}", limits.memory_mb)),
        limits.cpu_seconds.map(|seconds| format!("--cpu-seconds {seconds}")),
    ];
    rules.into_iter().chain(others).flatten().map(|flag| format!(" {flag}")).collect()
}
