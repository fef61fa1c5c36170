//! Plays random games of Ultimate with the `board-game` crate, and prints each seat's share of wins.

use std::error::Error;

use board_game::board::{Board, Outcome};
use board_game::games::sttt::STTTBoard;
use rand::SeedableRng;
use rand::rngs::SmallRng;

fn main() -> Result<(), Box<dyn Error>> {
    let games: u32 = std::env::args().nth(1).ok_or("say how many games to play")?.parse()?;
    let (mut rng, mut wins) = (SmallRng::seed_from_u64(1), [0u32; 2]);
    for _ in 0..games {
        let mut board = STTTBoard::default();
        while board.play_random_available_move(&mut rng).is_ok() {}
        if let Some(Outcome::WonBy(player)) = board.outcome() {
            wins[usize::from(player.index())] += 1;
        }
    }
    println!("{:?}", wins.map(|count| f64::from(count) / f64::from(games)));
    Ok(())
}
