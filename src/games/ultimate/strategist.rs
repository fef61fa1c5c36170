//! The strategist's rules in Ultimate.

use super::{ALL_NINE, Boards, LINES, has_line, locate};
use crate::bots::builtin::{Heuristics, MoveReason, Strategy, keep_best, narrow};
use crate::games::Ultimate;
use crate::rules::{Board, BoardGame, Cell, Rng, Seat, bits};

/// The gain of a move that wins the game. It outweighs any other.
const DECISIVE: i32 = 1_000_000;
/// What it costs to let the opponent choose its board.
const FREE_CHOICE: i32 = 60;

impl Heuristics for Ultimate {
    type Strategist = Strategist;

    fn urgent_moves(&self, board: &Board, moves: &mut Vec<Cell>) -> Option<MoveReason> {
        if !self.variant().misere {
            return win_or_save_a_board(board, moves);
        }
        let count = moves.len();
        narrow(moves, |cell| !wins_board(board, cell, board.mover()));
        (moves.len() < count).then_some(MoveReason::AvoidBoard)
    }

    fn fill_at_random(&self, board: &mut Board, _: &mut Vec<Cell>, rng: &mut Rng) -> Option<Seat> {
        // Under the plain rules, the winner is the seat with a line.
        let winner =
            super::search::playout(&Ultimate::default(), Boards::of_mut(board), Seat::FIRST, rng);
        board.finish(winner);
        winner
    }
}

/// Wins or saves a small board, and weighs where it sends the opponent. Under misère rules it seeks
/// the opposite.
#[derive(Default)]
pub(crate) struct Strategist;

impl Strategy<Ultimate> for Strategist {
    fn shortlist(&mut self, game: &Ultimate, board: &Board, moves: &mut Vec<Cell>) -> MoveReason {
        game.moves_into(board, moves);
        shortlist(game, board, moves)
    }
}

fn wins_board(board: &Board, cell: Cell, seat: Seat) -> bool {
    let (small, spot) = locate(cell);
    has_line(Boards::of(board).marks[seat.index()][small] | 1 << spot)
}

/// Keeps the moves that win a small board, else those that stop the opponent from winning one.
fn win_or_save_a_board(board: &Board, moves: &mut Vec<Cell>) -> Option<MoveReason> {
    let me = board.mover();
    let mut keep_wins_of = |seat| narrow(moves, |cell| wins_board(board, cell, seat));
    if keep_wins_of(me) {
        Some(MoveReason::WinBoard)
    } else {
        board.rivals(me).any(keep_wins_of).then_some(MoveReason::SaveBoard)
    }
}

/// Narrows the legal `moves` to those that gain most, less what the opponent can gain in reply.
fn shortlist(game: &Ultimate, board: &Board, moves: &mut Vec<Cell>) -> MoveReason {
    let (me, boards) = (board.mover(), Boards::of(board));
    if narrow(moves, |cell| game.wins(board, cell, me)) {
        return MoveReason::Win;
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
    if game.variant().misere {
        return MoveReason::Send;
    }
    if narrow(moves, |cell| game.wins(board, cell, rival)) {
        return MoveReason::Block;
    }
    win_or_save_a_board(board, moves).unwrap_or(MoveReason::Send)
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
    if game.variant().misere && has_line(after.won[me]) {
        return -DECISIVE;
    }
    let stake = |side: usize| {
        let won = boards.won[side];
        2 + lines_through(small, won, boards.closed & !won, [1, 3, 9])
    };
    let (mine, theirs) = (boards.marks[me][small], boards.marks[1 - me][small]);
    let blocked = game.blocked_spots()[small];
    let progress = if has_line(mine | 1 << spot) {
        20 * (stake(me) + stake(1 - me))
    } else {
        stake(me) * lines_through(spot, mine, theirs | blocked, [1, 5, 0])
            + stake(1 - me) * lines_through(spot, theirs, mine | blocked, [0, 2, 12])
    };
    if game.variant().misere { -progress } else { progress }
}

/// Adds up the lines through `place` that are not blocked, each by how much of it is held.
fn lines_through(place: usize, held: u16, blocked: u16, worth: [i32; 3]) -> i32 {
    let open = LINES.into_iter().filter(|line| line >> place & 1 != 0 && line & blocked == 0);
    open.map(|line| worth[bits::count_of_nine(line & held & (ALL_NINE ^ 1 << place))]).sum()
}
