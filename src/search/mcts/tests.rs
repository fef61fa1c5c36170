//! When a tree is kept from one move to the next.

use super::*;
use crate::games::{Grid, Tiebreak, Ultimate};
use crate::rules::{BoardGame, Game, Seat};

const PLAYOUTS: u32 = 3000;

/// Has one search choose after `e5`, and again once `between` has changed the moves. It gives the
/// playouts behind the second choice, kept ones included.
fn playouts_after<G: Searchable>(
    game: &G,
    between: impl FnOnce(&mut Vec<Cell>),
    out: Option<Seat>,
) -> u32 {
    let (mut search, mut rng) = (Mcts::default(), Rng::new(1));
    let mut history = vec!["e5".parse().unwrap()];
    let (cell, _) = search.choose(game, &replay(game, &history), &history, PLAYOUTS, &mut rng);
    history.push(cell);
    between(&mut history);
    let mut board = replay(game, &history);
    out.inspect(|&seat| game.retire(&mut board, seat));
    let (cell, finding) = search.choose(game, &board, &history, PLAYOUTS, &mut rng);
    assert_eq!(game.check(&board, cell), Ok(()));
    let Evaluation::Sampled { playouts, .. } = finding else { panic!("{finding:?}") };
    playouts
}

fn replay<G: Searchable>(game: &G, history: &[Cell]) -> Box<Board> {
    let mut board = game.empty_board();
    history.iter().for_each(|cell| game.play(&mut board, cell).unwrap());
    board
}

fn reply<G: Searchable>(game: &G, history: &mut Vec<Cell>) {
    history.push(game.moves(&replay(game, history))[0]);
}

#[test]
fn the_tree_is_kept_only_along_the_moves_that_were_made() {
    let game = Ultimate::new(Tiebreak::Draw);
    assert!(playouts_after(&game, |history| reply(&game, history), None) > PLAYOUTS);
    assert_eq!(playouts_after(&game, |history| history.truncate(1), None), PLAYOUTS);
    let overrule = |history: &mut Vec<Cell>| {
        let chosen = history.pop();
        let moves = game.moves(&replay(&game, history));
        history.extend(moves.into_iter().find(|&cell| Some(cell) != chosen));
        reply(&game, history);
    };
    assert_eq!(playouts_after(&game, overrule, None), PLAYOUTS);
}

#[test]
fn a_forfeit_drops_the_tree() {
    let game = Grid::new(5, 5, 4, 3).unwrap();
    assert!(playouts_after(&game, |_| {}, None) > PLAYOUTS);
    assert_eq!(playouts_after(&game, |_| {}, Some(Seat::FIRST)), PLAYOUTS);
}
