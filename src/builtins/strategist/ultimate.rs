//! The strategist's rules in Ultimate.

use crate::builtins::blocker::win_or_save_a_board;
use crate::builtins::motive::Motive;
use crate::builtins::shortlist::{keep_best, narrow};
use crate::games::ultimate::{ALL_NINE, Boards, LINES, has_line, locate};
use crate::games::{Board, BoardGame, Ultimate, bits};
use crate::rules::{Cell, Seat};

/// The gain of a move that wins the game. It outweighs any other.
const DECISIVE: i32 = 1_000_000;
/// What it costs to let the opponent choose its board.
const FREE_CHOICE: i32 = 60;

/// Narrows the legal `moves` to those that gain most, less what the opponent can gain in reply.
pub(super) fn shortlist(game: &Ultimate, board: &Board, moves: &mut Vec<Cell>) -> Motive {
    let (me, boards) = (board.mover(), Boards::of(board));
    if narrow(moves, |cell| game.wins(board, cell, me)) {
        return Motive::Win;
    }
    let rival = Seat::at(1 - me.index());
    keep_best(moves, |cell| {
        let ((small, spot), mut after) = (locate(cell), *boards);
        after.mark(me.index(), small, spot);
        let reply = match game.verdict(&after, me) {
            None => best_gain(game, &after, rival),
            Some(winner) => winner.map_or(0, |_| DECISIVE),
        };
        gain(game, boards, me, small, spot) - reply
    });
    if narrow(moves, |cell| game.wins(board, cell, rival)) {
        return Motive::Block;
    }
    win_or_save_a_board(board, moves).unwrap_or(Motive::Send)
}

/// The most that `seat` can gain where it must play.
fn best_gain(game: &Ultimate, boards: &Boards, seat: Seat) -> i32 {
    let gains = bits::ones(boards.active.into()).flat_map(|small| {
        let spots = bits::ones(boards.empty_spots(small).into());
        spots.map(move |spot| gain(game, boards, seat, small, spot))
    });
    gains.max().unwrap_or(0) + if bits::count_of_nine(boards.active) > 1 { FREE_CHOICE } else { 0 }
}

/// What a move does in its own small board, scaled by what that board means to each side.
fn gain(game: &Ultimate, boards: &Boards, seat: Seat, small: usize, spot: usize) -> i32 {
    let (me, mut after) = (seat.index(), *boards);
    if after.mark(me, small, spot) && game.verdict(&after, seat) == Some(Some(seat)) {
        return DECISIVE;
    }
    let stake = |side: usize| {
        let won = boards.won[side];
        2 + lines_through(small, won, boards.closed & !won, [1, 3, 9])
    };
    let (mine, theirs) = (boards.marks[me][small], boards.marks[1 - me][small]);
    if has_line(mine | 1 << spot) {
        20 * (stake(me) + stake(1 - me))
    } else {
        stake(me) * lines_through(spot, mine, theirs, [1, 5, 0])
            + stake(1 - me) * lines_through(spot, theirs, mine, [0, 2, 12])
    }
}

/// Adds up the lines through `place` that are not blocked, each by how much of it is held.
fn lines_through(place: usize, held: u16, blocked: u16, worth: [i32; 3]) -> i32 {
    let open = LINES.into_iter().filter(|line| line >> place & 1 != 0 && line & blocked == 0);
    open.map(|line| worth[bits::count_of_nine(line & held & (ALL_NINE ^ 1 << place))]).sum()
}
