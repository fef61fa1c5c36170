//! Random games of Ultimate, on its bitboards alone.

use crate::games::Ultimate;
use crate::games::ultimate::Boards;
use crate::rules::{Rng, Seat, bits};

/// Plays evenly random moves from an open position to the end, and gives the winner.
#[inline]
pub(crate) fn playout(
    game: &Ultimate,
    boards: &mut Boards,
    mover: Seat,
    rng: &mut Rng,
) -> Option<Seat> {
    let (mut room, mut seat) = (FreeSpots::of(boards), mover.index() & 1);
    let mut small = match bits::count_of_nine(boards.active) {
        1 => bits::nth_of_nine(boards.active, 0),
        _ => room.pick_board(rng.bits() as u32),
    };
    loop {
        let random = rng.bits();
        let nth = below(random as u32, room.spots[small].into());
        let spot = bits::nth_of_nine(boards.empty_spots(small), nth as usize);
        room.take(small, 1);
        if boards.mark_without_sending(seat, small, spot) {
            if let Some(winner) = game.verdict(boards, Seat::at(seat)) {
                return winner;
            }
            room.take(small, room.spots[small]);
        }
        small = if room.spots[spot] > 0 { spot } else { room.pick_board((random >> 32) as u32) };
        seat ^= 1;
    }
}

/// A number below a `bound` that is far too small for the bias to show.
#[inline]
fn below(random: u32, bound: u64) -> u64 {
    (u64::from(random) * bound) >> 32
}

/// How many spots can still be played in each small board, kept so that a free choice takes no
/// loop. Its unpredictable branches would cost more than all the rest of a playout.
struct FreeSpots {
    spots: [u8; 9],
    /// Byte `n` is the sum of `spots` after board `n`.
    after: u64,
}

impl FreeSpots {
    #[inline]
    fn of(boards: &Boards) -> FreeSpots {
        let spots = std::array::from_fn(|small| {
            let is_open = boards.closed >> small & 1 == 0;
            u8::from(is_open) * bits::count_of_nine(boards.empty_spots(small)) as u8
        });
        FreeSpots {
            spots,
            after: (0..9).map(|small| u64::from(spots[small]) * BEFORE[small]).sum(),
        }
    }

    #[inline]
    fn take(&mut self, small: usize, count: u8) {
        self.spots[small] -= count;
        self.after -= u64::from(count) * BEFORE[small];
    }

    /// An open board, each as likely as it has spots.
    #[inline]
    fn pick_board(&self, random: u32) -> usize {
        let from_end = below(random, (self.after & 255) + u64::from(self.spots[0]));
        bits::bytes_up_to(self.after, from_end).trailing_zeros() as usize / 8
    }
}

/// For each board, a 1 in the byte of every board before it.
const BEFORE: [u64; 9] = {
    let mut table = [0; 9];
    let mut small = 1;
    while small < 9 {
        table[small] = table[small - 1] << 8 | 1;
        small += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Tiebreak;
    use crate::rules::{BoardGame, Mechanics};

    #[test]
    fn playouts_end_as_often_each_way_as_random_games_do() {
        const GAMES: usize = 5000;
        let mut rng = Rng::new(1);
        for (tiebreak, opening) in
            [Tiebreak::Draw, Tiebreak::MostBoards].into_iter().cycle().zip([0, 20, 35, 40, 42, 44])
        {
            let game = Ultimate::new(tiebreak);
            let random_play = |board: &mut Box<_>, moves, rng: &mut Rng| {
                for _ in 0..moves {
                    let Some(cell) = game.random_move(board, rng) else { break };
                    game.place(board, cell);
                }
            };
            let (mut start, mut surplus) = (game.empty_board(), [0i32; 3]);
            random_play(&mut start, opening, &mut rng);
            for _ in 0..GAMES {
                let mut board = start.clone();
                random_play(&mut board, 81, &mut rng);
                surplus[board.winner().map_or(0, Seat::number)] -= 1;
                let winner = playout(
                    &game,
                    &mut Boards::of(&start).clone(),
                    start.turn().unwrap(),
                    &mut rng,
                );
                surplus[winner.map_or(0, Seat::number)] += 1;
            }
            // Four standard deviations of the difference.
            assert!(surplus.iter().all(|count| count.abs() < 200), "{opening}: {surplus:?}");
        }
    }
}
