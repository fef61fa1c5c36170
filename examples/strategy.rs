//! A strategy in Rust, refereed at Ultimate tic-tac-toe: `cargo run --release --example strategy`.

use ttt::arbiter::{Arbiter, Deal, Fault, Player, Reason, Turn};
use ttt::games::{BoardGame, Ultimate};
use ttt::rules::{Cell, Game, Seat};

/// Tries each move in this many random games, and takes the one that wins most.
struct Sampler {
    samples: usize,
}

impl<G: BoardGame + Clone> Player<G> for Sampler {
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<Cell, Fault> {
        let mut moves = turn.game.moves(turn.state);
        // Drawing from `turn.rng` alone makes a game repeat with its seed.
        turn.rng.shuffle(&mut moves);
        let mut best = None;
        for cell in moves {
            let mut wins = 0;
            for _ in 0..self.samples {
                let (mut board, mut next) = (turn.state.clone(), Some(cell));
                while let Some(chosen) = next {
                    turn.game.play(&mut board, &chosen)?;
                    next = turn.game.random_move(&board, turn.rng);
                }
                wins += usize::from(board.winner() == Some(turn.seat));
            }
            if best.is_none_or(|(_, most)| wins > most) {
                best = Some((cell, wins));
            }
        }
        let (cell, wins) = best.ok_or_else(|| Fault::new(Reason::Error, "there is no move"))?;
        turn.explain(|| format!("wins {wins} of {} random games", self.samples));
        Ok(cell)
    }
}

/// How many of `games` a sampler wins against one that takes no samples, and so plays at random.
fn wins_against_chance(games: u64) -> usize {
    let mut arbiter = Arbiter::new(Ultimate::default());
    let mut players = [Sampler { samples: 20 }, Sampler { samples: 0 }];
    let is_won = |&seed: &u64| {
        let record = arbiter.play(Deal::new(seed), &mut players, &mut ());
        record.outcome().winner() == Some(Seat::FIRST)
    };
    (0..games).filter(is_won).count()
}

fn main() {
    println!("The sampler wins {} of 100 games.", wins_against_chance(100));
}

#[test]
fn sampling_beats_chance() {
    assert!(wins_against_chance(10) >= 8);
}
