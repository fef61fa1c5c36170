//! How likely each seat is to win a small board, and the whole game.

use std::sync::LazyLock;

use crate::games::ultimate::{ALL_NINE, Boards, LINES, has_line};
use crate::rules::bits;

/// The chance of something that is sure to happen.
pub(super) const CERTAIN: i32 = 1 << 9;

/// Each set of nine bits, read as a number in base three.
static TERNARY: [u16; 512] = {
    let mut table = [0; 512];
    let mut set = 1;
    while set < 512 {
        table[set] = 3 * table[set >> 1] + (set & 1) as u16;
        set += 1;
    }
    table
};

/// By [`index`], the chance that the first set gets a line first, if coin tosses fill the board.
static CHANCES: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut table = vec![0; 3usize.pow(9)];
    // A move only raises a set, so falling order finds each position after all that follow it.
    for mine in (0..=ALL_NINE).rev() {
        for theirs in (0..=ALL_NINE).rev().filter(|theirs| mine & theirs == 0) {
            let empty = ALL_NINE ^ mine ^ theirs;
            let either = |spot: usize| {
                table[index(mine | 1 << spot, theirs)] + table[index(mine, theirs | 1 << spot)]
            };
            table[index(mine, theirs)] = if has_line(mine) {
                CERTAIN as u16
            } else if has_line(theirs) || empty == 0 {
                0
            } else {
                bits::ones(empty.into())
                    .map(either)
                    .sum::<u16>()
                    .div_ceil(2 * empty.count_ones() as u16)
            };
        }
    }
    table
});

#[inline]
fn index(mine: u16, theirs: u16) -> usize {
    usize::from(TERNARY[usize::from(mine & ALL_NINE)] + 2 * TERNARY[usize::from(theirs & ALL_NINE)])
}

/// The chance that the seat with `mine` wins a small board. It is 0 only if it cannot.
#[inline]
pub(super) fn of_small_board(mine: u16, theirs: u16) -> i32 {
    CHANCES[index(mine, theirs)].into()
}

/// The seat's chance of each small board.
#[inline]
pub(super) fn of_small_boards(boards: &Boards, seat: usize) -> [i32; 9] {
    std::array::from_fn(|small| {
        let (mine, theirs) = (boards.marks[seat][small], boards.marks[1 - seat][small]);
        // The table takes a blocked spot for an empty one.
        of_small_board(mine, theirs) * i32::from(has_line(mine | boards.empty_spots(small)))
    })
}

/// How many lines of small boards a seat can expect, with [`CERTAIN`] times 8 for one.
#[inline]
pub(super) fn of_lines(chances: &[i32; 9]) -> i32 {
    let of_line = |line: u16| bits::ones(line.into()).map(|small| chances[small]).product::<i32>();
    LINES.into_iter().map(of_line).sum::<i32>() / (CERTAIN * CERTAIN / 8)
}
