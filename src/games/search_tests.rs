//! Every search against plain minimax, and the solver against the reference values.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value as Json;

use super::{Grid, Tiebreak, Ultimate};
use crate::rules::{Board, BoardGame, Cell, Game, Mechanics, Rng, Seat, Variant};
use crate::search::*;
use crate::testing::{board_after, grid_of, random_ultimate, random_variant, vector, vector_lines};

const PLENTY: u64 = 50_000_000;

fn solver<G: Searchable>(game: &G) -> Solver<G> {
    Solver::new(game, 16 << 20).unwrap()
}

fn names(cells: impl Iterator<Item = Cell>) -> Json {
    cells.map(|cell| cell.to_string()).collect()
}

/// Plain minimax's score of a move for `me`, whom all other seats oppose: 0 for a draw, else
/// 1000 less the moves to the end, negated for a loss.
fn plain_score<G: Searchable>(game: &G, board: &Board, cell: Cell, me: Seat) -> i32 {
    let mut board = board.to_owned();
    game.place(&mut board, cell);
    if board.is_out(me) {
        return -999;
    }
    let Some(mover) = board.turn() else {
        return board.winner().map_or(0, |winner| if winner == me { 999 } else { -999 });
    };
    let scores =
        sensible_moves(game, &board).into_iter().map(|cell| plain_score(game, &board, cell, me));
    let score = if mover == me { scores.max() } else { scores.min() }.unwrap();
    score - score.signum()
}

/// Every legal move in a duel. Among more seats, each wins if it can, and else does not go out or
/// let the next one win.
fn sensible_moves<G: Searchable>(game: &G, board: &Board) -> Vec<Cell> {
    let (moves, me, next) = (game.moves(board), board.mover(), board.next_mover());
    let passing =
        |test: &dyn Fn(Cell) -> bool| moves.iter().copied().filter(|&it| test(it)).collect();
    let is_safe = |cell| {
        let mut after = board.to_owned();
        game.place(&mut after, cell);
        !after.is_out(me) && !game.moves(&after).iter().any(|&it| game.wins(&after, it, next))
    };
    let blocks = |cell| game.wins(board, cell, next);
    let tests: [&dyn Fn(Cell) -> bool; 3] = [&|cell| game.wins(board, cell, me), &is_safe, &blocks];
    let mut choices = tests.into_iter().filter(|_| seats_left(board) > 2).map(passing);
    choices.find(|cells: &Vec<_>| !cells.is_empty()).unwrap_or_else(|| moves.clone())
}

fn plain_scores<G: Searchable>(game: &G, board: &Board) -> Vec<(Cell, i32)> {
    let score = |cell| (cell, plain_score(game, board, cell, board.mover()));
    sensible_moves(game, board).into_iter().map(score).collect()
}

fn value_of(score: i32) -> Option<Value> {
    let verdict = [GameValue::Loss, GameValue::Draw, GameValue::Win][(score.signum() + 1) as usize];
    Some(Value { verdict, distance: (score != 0).then(|| 1000 - score.unsigned_abs() as usize) })
}

/// A position of a random game with at most `cells` left to play, or its last one. Games are kept
/// going where they can be, and one seat forfeits after move `forfeit_after` if two are left.
fn endgame<G: Searchable>(
    game: &G,
    seed: u64,
    cells: usize,
    forfeit_after: usize,
) -> Option<Box<Board>> {
    let (mut rng, mut board) = (Rng::new(seed), game.empty_board());
    let playable = |board: &Board| match (game as &dyn std::any::Any).downcast_ref::<Ultimate>() {
        None => game.width() * game.height() - game.blocked().len() - board.placed(),
        Some(rules) => Cell::all(9, 9)
            .filter(|cell| rules.small_board(board, cell.row() / 3, cell.col() / 3).is_none())
            .filter(|&cell| game.owner(board, cell).is_none() && !game.is_blocked(cell))
            .count(),
    };
    while playable(&board) > cells {
        let mut moves = game.moves(&board);
        let (mover, may_go_out) = (board.mover(), seats_left(&board) > 2 && rng.below(4) == 0);
        moves.retain(|&cell| {
            !game.wins(&board, cell, mover) && (may_go_out || !game.loses(&board, cell, mover))
        });
        game.place(&mut board, *rng.pick(&moves)?);
        if board.placed() == forfeit_after && seats_left(&board) > 2 && !board.is_over() {
            game.retire(&mut board, Seat::at(rng.below(game.seats())));
        }
    }
    board.turn().map(|_| board)
}

fn agrees_with_plain_minimax<G: Searchable>(game: &G, board: &Board, seed: u64) {
    let scores = plain_scores(game, board);
    let top = scores.iter().map(|&(_, score)| score).max().unwrap();
    let score_of = |cell| scores.iter().find(|it| it.0 == cell).unwrap().1;

    // A table of one bucket overflows at once, which must cost nothing but time.
    for bytes in [0, 1 << 20] {
        let Ok(mut solver) = Solver::new(game, bytes) else { continue };
        let verdict = value_of(top).unwrap().verdict;
        let some: Vec<_> = game.moves(board).into_iter().step_by(2).collect();
        let kept = some.iter().copied().filter(|&cell| score_of(cell).signum() == top.signum());
        let found = Solver::new(game, bytes).unwrap().keeping(board, verdict, &some, PLENTY);
        assert_eq!(found, Ok(kept.collect()));

        let solution = solver.solve(board, PLENTY).unwrap();
        let values: Vec<_> = scores.iter().map(|&(cell, score)| (cell, value_of(score))).collect();
        assert_eq!(
            (solution.value, solution.moves, solution.ran_out),
            (value_of(top), values, false)
        );
    }

    let mut best = Vec::new();
    let finding = best_moves(game, board, MAX_DEPTH, PLENTY, &mut best);
    assert!(
        !best.is_empty() && best.iter().all(|&cell| score_of(cell) == top),
        "{best:?} {scores:?}"
    );
    let expected = match value_of(top).unwrap().distance {
        Some(moves) if top > 0 => Evaluation::Wins(moves),
        Some(moves) => Evaluation::Loses(moves),
        None => Evaluation::Draws,
    };
    assert!(
        finding == expected || (finding == Evaluation::Forced && best.len() == 1),
        "{finding:?}"
    );

    if board.rivals(board.mover()).count() == 1 {
        let (cell, finding) =
            Mcts::default().choose(game, board, &[], 200_000, &mut Rng::new(seed));
        assert_eq!(score_of(cell).signum(), top.signum(), "{finding:?}");
        match finding {
            Evaluation::Wins(moves) => assert!(1000 - moves as i32 <= score_of(cell)),
            Evaluation::Loses(_) => assert!(top < 0),
            Evaluation::Draws => assert_eq!(top, 0),
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 250,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn searches_agree_with_plain_minimax_on_grids(
        (width, height, in_a_row) in (1..=5usize, 2..=4usize, 1..=4usize),
        seats in prop::sample::select(&[2, 2, 2, 3, 4]),
        (seed, forfeit_after) in (any::<u64>(), 1..12usize),
    ) {
        let game = Grid::new(width, height, in_a_row.min(width.max(height)), seats).unwrap();
        let board = endgame(&game, seed, 8, forfeit_after).unwrap_or_else(|| game.empty_board());
        prop_assume!(game.moves(&board).len() <= 8);
        agrees_with_plain_minimax(&game, &board, seed);
    }

    #[test]
    fn searches_agree_with_plain_minimax_in_ultimate(seed: u64) {
        let game = random_ultimate(&mut Rng::new(seed));
        let board = endgame(&game, seed, 9, 0);
        prop_assume!(board.is_some());
        agrees_with_plain_minimax(&game, &board.unwrap(), seed);
    }
}

#[test]
fn searches_agree_with_plain_minimax_under_any_mix_of_rules() {
    let (mut rng, mut checked) = (Rng::new(1), 0);
    for seed in 0..900 {
        let size = [1 + rng.below(5), 1 + rng.below(5)];
        let game = random_variant(size, 4, *rng.pick(&[2, 2, 2, 3, 4]).unwrap(), &mut rng);
        let cells = if game.variant().gravity && game.blocked().is_empty() { 8 } else { 6 };
        if let Some(board) = endgame(&game, seed, cells, 1 + rng.below(30)) {
            agrees_with_plain_minimax(&game, &board, seed);
            checked += 1;
        }
    }
    assert!(checked > 600, "{checked}");
}

#[test]
fn searches_agree_with_plain_minimax_under_gravity_alone() {
    let (mut rng, mut checked) = (Rng::new(2), 0);
    for seed in 0..500 {
        let (width, height) = (2 + rng.below(6), 2 + rng.below(6));
        let blocked = Vec::from_iter(Cell::all(width, height).filter(|_| rng.below(16) < seed % 2));
        let gravity = Variant { gravity: true, ..Variant::default() };
        if let Ok(game) = Grid::of_variant([width, height, 3 + rng.below(4), 2], gravity, &blocked)
            && let Some(board) = endgame(&game, seed as u64, 8, 0)
        {
            agrees_with_plain_minimax(&game, &board, seed as u64);
            checked += 1;
        }
    }
    assert!(checked > 250, "{checked}");
}

#[test]
fn the_solver_agrees_with_the_published_results_of_connect_four() {
    let gravity = Variant { gravity: true, ..Variant::default() };
    for (width, expected) in [(4, GameValue::Draw), (5, GameValue::Draw), (6, GameValue::Loss)] {
        let game = Grid::of_variant([width, 4, 4, 2], gravity, &[]).unwrap();
        assert_eq!(solver(&game).verdict(&game.empty_board(), PLENTY), Ok(Some(expected)));
    }
}

#[test]
fn the_solver_and_minimax_agree_with_the_reference_positions() {
    fn check<G: Searchable>(game: &G, case: &Json, suffix: &str) {
        let board = board_after(game, &case["moves"]);
        let solution = solver(game).solve(&board, PLENTY).unwrap();
        assert_eq!(solution.value.unwrap().verdict as i8, case[format!("value{suffix}")], "{case}");
        assert_eq!(names(solution.best()), case[format!("best{suffix}")], "{case}");
        let mut best = Vec::new();
        best_moves(game, &board, MAX_DEPTH, PLENTY, &mut best);
        assert!(
            best.iter().all(|&cell| solution.moves.contains(&(cell, solution.value))),
            "{case}"
        );
    }
    let cases = vector_lines("positions.jsonl");
    assert_eq!(cases.len(), 300);
    for case in &cases {
        if let Some(grid) = grid_of(&case["game"]) {
            check(&grid, case, "");
        } else {
            check(&Ultimate::new(Tiebreak::Draw), case, "");
            check(&Ultimate::new(Tiebreak::MostBoards), case, "_most_boards");
        }
    }
}

#[test]
fn the_solver_agrees_with_the_solved_boards() {
    let mut solved = 0;
    for case in vector("solved.json")["boards"].as_array().unwrap() {
        let variant = Variant { misere: case["misere"] == true, ..Variant::default() };
        let game = grid_of(&case["game"]).unwrap().with_variant(variant, &[]).unwrap();
        if game.width() > 6 {
            continue;
        }
        let (mut solver, board) = (solver(&game), game.empty_board());
        let expected = if case["winner"] == 1 { GameValue::Win } else { GameValue::Draw };
        assert_eq!(solver.verdict(&board, PLENTY), Ok(Some(expected)), "{case}");
        if let Some(best) = case.get("best_first_moves") {
            assert_eq!(names(solver.solve(&board, PLENTY).unwrap().best()), *best);
        }
        solved += 1;
    }
    assert_eq!(solved, 10);
}

#[test]
fn a_spent_budget_keeps_what_was_settled() {
    let game = Grid::new(4, 4, 4, 2).unwrap();
    let board = board_after(&game, &["a1", "b1", "a2", "c4", "a3"].into());
    let whole = solver(&game).solve(&board, PLENTY).unwrap();
    let part = solver(&game).solve(&board, 12).unwrap();
    assert!(part.ran_out && part.nodes == 12 && !whole.ran_out);
    let nothing = solver(&game).solve(&game.empty_board(), 0).unwrap();
    assert_eq!((nothing.value, nothing.best().count(), nothing.ran_out), (None, 0, true));

    let game = Grid::new(15, 15, 5, 2).unwrap();
    let board = board_after(&game, &["g8", "a1", "h8", "o1", "i6", "a15", "i7", "o15"].into());
    let part = solver(&game).solve(&board, 300_000).unwrap();
    assert_eq!(part.value.map(|value| value.verdict), Some(GameValue::Win));
    assert!(part.ran_out && part.best().any(|cell| cell.to_string() == "i8"));
    assert!(part.moves.iter().any(|(_, value)| value.is_none()));
}

#[test]
fn one_solver_serves_a_whole_game() {
    let game = Grid::new(5, 4, 4, 2).unwrap();
    let (mut shared, mut board, mut rng) = (solver(&game), game.empty_board(), Rng::new(3));
    let first = shared.solve(&board, PLENTY).unwrap();
    assert!(shared.solve(&board, PLENTY).unwrap().nodes < first.nodes / 2);
    while let Some(cell) = game.random_move(&board, &mut rng) {
        let fresh = solver(&game).solve(&board, PLENTY).unwrap();
        assert_eq!(shared.solve(&board, PLENTY).unwrap().moves, fresh.moves);
        game.place(&mut board, cell);
    }
    assert_eq!(shared.verdict(&board, PLENTY), Err(Unsolvable::GameOver));
}

#[test]
fn the_solver_refuses_three_seats() {
    let refusal = Solver::new(&Grid::new(5, 5, 3, 3).unwrap(), 1 << 20).err();
    assert_eq!(refusal, Some(Unsolvable::Seats(3)));
}

#[test]
fn the_longest_lines_fit_the_stack() {
    let game = Grid::new(64, 64, 12, 2).unwrap();
    assert_eq!(solver(&game).verdict(&game.empty_board(), 400_000), Ok(None));
}

/// On this board the searches leave moves untried, which must not make a claim false.
#[test]
fn wins_and_losses_that_a_narrowed_search_claims_are_real() {
    let game = Grid::new(7, 6, 4, 2).unwrap();
    let (mut solver, mut claims) = (solver(&game), 0);
    for seed in 0..40 {
        let board = endgame(&game, seed, 34 + seed as usize % 4, 0).unwrap();
        let mut best = Vec::new();
        let thought = best_moves(&game, &board, MAX_DEPTH, 3000, &mut best);
        let sampled = Mcts::default().choose(&game, &board, &[], 2000, &mut Rng::new(seed));
        for (cell, finding) in [(best[0], thought), sampled] {
            let mut after = board.clone();
            game.place(&mut after, cell);
            let lost = match finding {
                Evaluation::Wins(2..) => &after,
                Evaluation::Loses(_) => &board,
                _ => continue,
            };
            assert_eq!(
                solver.verdict(lost, PLENTY),
                Ok(Some(GameValue::Loss)),
                "{seed}: {finding:?}"
            );
            claims += 1;
        }
    }
    assert!(claims > 30, "{claims}");
}
