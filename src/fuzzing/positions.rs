//! Positions files, whose moves are held to what `--moves` makes of them.

use std::path::Path;

use super::accepted;
use crate::analysis::cases::PositionsFile;
use crate::analysis::read_moves;
use crate::arbiter::Deal;
use crate::games::{Grid, Rules, Ultimate};
use crate::support::{Origin, text};

pub(super) fn check(bytes: &[u8]) -> bool {
    let source = text::decode(bytes, text::Expect::Western).text;
    let grid = |side, seats| Rules::Grid(Grid::new(side, side, 3, seats).unwrap());
    let is_read = |rules: Rules| {
        let file = PositionsFile::parse(Path::new("positions.txt"), &source, &rules);
        let Some(file) = accepted(file) else { return false };
        for (case, origin) in &file.lines {
            let moves = Origin::of_flag("--moves", &case.moves.join(" "));
            let read = read_moves(&rules, Deal::new(0), &moves).unwrap();
            assert_eq!((&read.0, read.1), (&case.moves, case.seat));
            assert_eq!(origin.line_and_column().0, case.line);
            assert!(case.expected.iter().all(|cell| !case.moves.contains(&cell.to_string())));
        }
        true
    };
    [grid(3, 2), grid(12, 3), Rules::Ultimate(Ultimate::default())].map(is_read).contains(&true)
}
