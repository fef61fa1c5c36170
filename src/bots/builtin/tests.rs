//! The built-ins in set positions, and against each other.

use super::shortlist::Strategy;
use super::*;
use crate::arbiter::{Arbiter, Deal, Event, Fault, Reason};
use crate::games::{Grid, Tiebreak, Ultimate, Variant};
use crate::rules::{Board, BoardGame, Game, Mechanics, Rng, Seat};
use crate::search::{GameValue, Solver};

const MINIMAX: Builtin = Builtin::Minimax { depth: None, nodes: Some(5_000) };
const MCTS: Builtin = Builtin::Mcts { playouts: Some(2_000) };

fn grid(side: usize, in_a_row: usize, seats: usize) -> Grid {
    Grid::new(side, side, in_a_row, seats).unwrap()
}

fn after(game: &impl Heuristics, moves: &str) -> Box<Board> {
    let mut board = game.empty_board();
    for name in moves.split_whitespace() {
        game.play(&mut board, &name.parse().unwrap()).unwrap();
    }
    board
}

/// What a strategy would say of each move on its shortlist.
fn reasons<G>(mut strategy: impl Strategy<G>, game: &G, board: &Board) -> Vec<String> {
    let mut moves = Vec::new();
    let reason = strategy.shortlist(game, board, &mut moves);
    moves.into_iter().map(|cell| format!("{cell}: {}", reason.describe())).collect()
}

/// The share of the points that `one` takes from `other`, with the seats swapped each game.
fn score<G: Heuristics>(game: &G, one: &Builtin, other: &Builtin, games: u64) -> f64 {
    let (mut arbiter, mut players) = (Arbiter::new(game.clone()), [one.player(), other.player()]);
    let points = (0..games).map(|number| {
        let record = arbiter.play(Deal::new(number), &mut players, &mut ());
        assert_eq!(record.forfeits(), []);
        players.swap(0, 1);
        record.outcome().points(Seat::at(number as usize % 2))
    });
    points.sum::<f64>() / games as f64
}

#[test]
fn the_blocker_wins_before_it_blocks() {
    let game = grid(3, 3, 2);
    assert_eq!(reasons(Blocker, &game, &after(&game, "a1 a2 b1 b2")), ["c1: wins the game"]);
    assert_eq!(reasons(Blocker, &game, &after(&game, "b1 a1 b2")), ["b3: blocks a win"]);
    assert_eq!(reasons(Blocker, &game, &after(&game, "b1")).len(), 8);
}

#[test]
fn the_blocker_wins_and_saves_small_boards() {
    let game = Ultimate::new(Tiebreak::Draw);
    let said = |moves| reasons(Blocker, &game, &after(&game, moves));
    assert_eq!(said("b1 d1 c1 g1"), ["a1: wins a small board"]);
    assert_eq!(said("b1 d1 c1 h1 d2 a5 a4"), ["a1: saves a small board"]);
    assert!(score(&game, &Builtin::Blocker, &Builtin::Random, 200) > 0.7);
}

#[test]
fn the_soonest_threat_of_a_seat_still_in_is_blocked() {
    let game = grid(5, 3, 3);
    let mut board = after(&game, "e1 a3 a5 e4 b3 b5");
    assert_eq!(reasons(Blocker, &game, &board), ["c3: blocks a win"]);
    game.retire(&mut board, Seat::at(1));
    assert_eq!(reasons(Blocker, &game, &board), ["c5: blocks a win"]);
    assert_eq!(
        reasons(<Grid as Heuristics>::Strategist::default(), &game, &board),
        ["c5: blocks a win"]
    );
}

#[test]
fn the_strategist_and_minimax_never_lose_at_3x3() {
    fn endings(builtin: &Builtin, game: &Grid, board: &Board, seat: Seat) -> usize {
        let Some(mover) = board.turn() else {
            assert!(board.winner().is_none_or(|winner| winner == seat));
            return 1;
        };
        let moves =
            if mover == seat { builtin } else { &Builtin::Random }.choices(game, board).unwrap();
        assert!(!moves.is_empty());
        let follow = |cell| {
            let mut next = board.to_owned();
            game.place(&mut next, cell);
            endings(builtin, game, &next, seat)
        };
        moves.into_iter().map(follow).sum()
    }
    let game = grid(3, 3, 2);
    for seat in Seat::all(2) {
        for builtin in [Builtin::Strategist, Builtin::Minimax { depth: None, nodes: None }] {
            assert!(endings(&builtin, &game, &game.empty_board(), seat) > 50);
        }
    }
}

#[test]
fn minimax_keeps_the_second_seat_s_win_at_connect_four_on_6x4() {
    let gravity = Variant { gravity: true, ..Default::default() };
    let game = Grid::of_variant([6, 4, 4, 2], gravity, &[]).unwrap();
    let minimax = Builtin::Minimax { depth: None, nodes: None };
    let choices = minimax.choices(&game, &after(&game, "b4")).unwrap();
    let wins = |cell: &Cell| ["b3", "d4"].contains(&cell.to_string().as_str());
    assert!(!choices.is_empty() && choices.iter().all(wins), "{choices:?}");
}

#[test]
fn minimax_finds_a_win_that_is_too_far_off_for_its_look_ahead() {
    let gravity = Variant { gravity: true, ..Variant::default() };
    let game = Grid::of_variant([6, 5, 4, 2], gravity, &[]).unwrap();
    let minimax = Builtin::Minimax { depth: None, nodes: None };
    let choices = minimax.choices(&game, &after(&game, "d5 e5")).unwrap();
    let wins = |cell: &Cell| ["d4", "e4"].contains(&cell.to_string().as_str());
    assert!(!choices.is_empty() && choices.iter().all(wins), "{choices:?}");
}

#[test]
fn minimax_keeps_the_value_throughout_random_games_of_small_variants() {
    let (minimax, mut rng) = (Builtin::Minimax { depth: None, nodes: None }, Rng::new(1));
    for (numbers, gravity, misere) in [
        ([4, 4, 4, 2], true, false),
        ([5, 4, 4, 2], true, false),
        ([4, 4, 3, 2], true, true),
        ([3, 3, 3, 2], false, true),
    ] {
        let variant = Variant { gravity, misere, ..Variant::default() };
        let game = Grid::of_variant(numbers, variant, &[]).unwrap();
        let (mut solver, mut board) = (Solver::new(&game, 16 << 20).unwrap(), game.empty_board());
        while let Some(cell) = game.random_move(&board, &mut rng) {
            let best = solver.best_moves(&board, u64::MAX).unwrap().unwrap();
            let choices = minimax.choices(&game, &board).unwrap();
            assert!(choices.iter().all(|it| best.contains(it)), "{game:?}: {choices:?}");
            game.place(&mut board, cell);
        }
    }
}

#[test]
fn the_strategist_makes_and_stops_an_open_four() {
    let game = grid(15, 5, 2);
    let said =
        |moves| reasons(<Grid as Heuristics>::Strategist::default(), &game, &after(&game, moves));
    assert_eq!(said("g8 a1 h8 o1 i8"), ["f8: stops a fork", "j8: stops a fork"]);
    assert_eq!(said("g8 a1 h8 o1 i8 a15"), ["f8: makes a fork", "j8: makes a fork"]);
}

#[test]
fn the_strategist_beats_the_blocker() {
    let (one, other) = (Builtin::Strategist, Builtin::Blocker);
    assert!(score(&grid(15, 5, 2), &one, &other, 20) > 0.9);
    assert!(score(&Ultimate::new(Tiebreak::Draw), &one, &other, 100) > 0.9);
}

#[test]
fn the_searches_beat_the_strategist() {
    let ultimate = Ultimate::new(Tiebreak::Draw);
    assert!(score(&grid(15, 5, 2), &MINIMAX, &Builtin::Strategist, 10) >= 0.8);
    assert!(score(&ultimate, &MINIMAX, &Builtin::Strategist, 6) >= 0.8);
    assert!(score(&ultimate, &MCTS, &Builtin::Strategist, 6) > 0.5);
}

#[test]
fn mcts_beats_the_strategist_where_seats_run_out_of_good_moves() {
    for (numbers, misere, playouts) in
        [([7, 6, 4, 2], true, 300), ([7, 6, 3, 2], true, 300), ([10, 8, 5, 2], false, 1000)]
    {
        let mcts = Builtin::Mcts { playouts: Some(playouts) };
        let variant = Variant { gravity: true, misere, ..Variant::default() };
        let game = Grid::of_variant(numbers, variant, &[]).unwrap();
        assert!(score(&game, &mcts, &Builtin::Strategist, 10) >= 0.6, "{numbers:?}");
    }
}

/// Every built-in, with its budget at its least and at a little more.
fn frugal_builtins() -> impl Iterator<Item = Builtin> {
    CATALOG.iter().flat_map(|listing| {
        [1, 6].map(|value| (listing.make)(&vec![Some(value); listing.settings.len()]))
    })
}

#[test]
fn every_builtin_plays_one_of_its_choices_on_odd_boards_and_after_forfeits() {
    fn check<G: Heuristics>(game: G, builtin: &Builtin) {
        let mut arbiter = Arbiter::new(game.clone());
        let mut players: Vec<_> = (0..game.seats()).map(|_| builtin.player()).collect();
        arbiter.begin(Deal::new(1));
        while let Some(seat) = arbiter.turn() {
            if game.seats() > 2 && arbiter.history().len() == 2 && seat == Seat::at(2) {
                arbiter.forfeit(seat, Fault::new(Reason::Error, "gives up"), &mut ());
                continue;
            }
            let choices = builtin.choices(&game, arbiter.state());
            arbiter.ask(seat, &mut players[seat.index()], &mut ());
            assert!(!arbiter.state().is_out(seat), "{builtin:?}");
            assert!(
                choices.ok().is_none_or(|cells| cells.contains(&arbiter.state().last().unwrap()))
            );
        }
        assert!(builtin.choices(&game, arbiter.state()).ok().is_none_or(|cells| cells.is_empty()));
    }
    let shapes = [
        (1, 1, 1, 2),
        (1, 7, 2, 3),
        (6, 2, 4, 2),
        (5, 5, 3, 3),
        (4, 4, 2, 8),
        (7, 7, 4, 4),
        (64, 1, 64, 2),
    ];
    for builtin in frugal_builtins().chain([MINIMAX, MCTS]) {
        for (width, height, in_a_row, seats) in shapes {
            check(Grid::new(width, height, in_a_row, seats).unwrap(), &builtin);
        }
        check(Ultimate::new(Tiebreak::MostBoards), &builtin);
    }
    assert_eq!(MCTS.choices(&grid(3, 3, 2), &grid(3, 3, 2).empty_board()), Err(Unlistable));
}

#[test]
fn a_game_owes_nothing_to_earlier_ones_and_varies_with_the_seed() {
    for builtin in [Builtin::Strategist, MINIMAX, MCTS, Builtin::Adaptive { level: 6 }] {
        let mut arbiter = Arbiter::new(grid(4, 4, 2));
        let mut veterans = [builtin.player(), builtin.player()];
        let mut games: Vec<_> = (0..4)
            .map(|seed| {
                let record = arbiter.play(Deal::new(seed), &mut veterans, &mut ()).clone();
                let mut fresh = [builtin.player(), builtin.player()];
                assert_eq!(*arbiter.play(Deal::new(seed), &mut fresh, &mut ()), record);
                record.moves
            })
            .collect();
        games.dedup();
        assert!(games.len() > 1, "{builtin:?}");
    }
}

/// The move that a built-in makes after `moves`, its reason, and whether it drew a number.
fn answer<G: Heuristics>(builtin: &Builtin, game: &G, moves: &str) -> (String, String, bool) {
    let mut arbiter = Arbiter::new(game.clone()).with_reasons(true);
    arbiter.begin(Deal::new(1));
    for name in moves.split_whitespace() {
        let seat = arbiter.turn().unwrap();
        arbiter.submit(seat, name.parse().unwrap(), &mut ()).unwrap();
    }
    let (seat, mut said) = (arbiter.turn().unwrap(), Default::default());
    arbiter.ask(seat, &mut builtin.player(), &mut |event: Event<'_, Cell>, _: &_| {
        if let Event::Moved { chosen, reason, .. } = event {
            said = (chosen.to_string(), reason.unwrap().to_string());
        }
    });
    (said.0, said.1, arbiter.call_player(seat, &mut (), |turn| turn.rng.has_drawn()))
}

#[test]
fn the_searches_give_their_reasons() {
    let game = grid(3, 3, 2);
    for builtin in [MINIMAX, MCTS] {
        assert_eq!(
            answer(&builtin, &game, "a1 a2 b1 b2"),
            ("c1".into(), "wins the game".into(), false)
        );
        assert_eq!(
            answer(&builtin, &game, "b1 a1 b2"),
            ("b3".into(), "blocks a win".into(), false)
        );
        assert_eq!(answer(&builtin, &game, "b2 b1").1, "wins in 3");
        assert_eq!(answer(&builtin, &game, "b2 b1 a1 c3 a3").1, "loses in 1 against best play");
        assert_eq!(answer(&builtin, &game, "a1 b2 c3").1, "draws against best play");
    }
    let ultimate = Ultimate::new(Tiebreak::Draw);
    let shallow = Builtin::Minimax { depth: Some(2), nodes: None };
    assert_eq!(answer(&shallow, &ultimate, "e5").1, "looks best 2 moves ahead");
    assert!(answer(&MCTS, &ultimate, "e5").1.ends_with("% of 2,000 playouts"));
    let few = Builtin::Mcts { playouts: Some(7) };
    assert_eq!(answer(&few, &ultimate, "e5").1, "guesses, after only 7 playouts");
}

#[test]
fn the_only_move_takes_no_random_number() {
    for builtin in frugal_builtins() {
        let (cell, _, drew) = answer(&builtin, &grid(3, 3, 2), "a1 b1 c1 b2 a2 a3 b3 c2");
        assert_eq!((cell.as_str(), drew), ("c3", false), "{builtin:?}");
    }
}

#[test]
fn higher_levels_are_stronger() {
    for (low, high) in [(1, 3), (3, 5), (5, 7)] {
        let [low, high] = [low, high].map(|level| Builtin::Adaptive { level });
        assert!(score(&Ultimate::new(Tiebreak::Draw), &high, &low, 30) > 0.65, "{high:?}");
        assert!(score(&grid(3, 3, 2), &high, &low, 300) > 0.55, "{high:?}");
    }
    assert!(score(&grid(3, 3, 2), &Builtin::Adaptive { level: 1 }, &Builtin::Blocker, 300) < 0.3);
}

#[test]
fn the_level_follows_the_human() {
    let next =
        |level| [GameValue::Loss, GameValue::Draw, GameValue::Win].map(|it| next_level(level, it));
    assert_eq!([1, 5, 10].map(next), [[1, 1, 2], [4, 5, 6], [9, 10, 10]]);
}

#[test]
fn a_hint_is_a_best_move_while_the_game_is_open() {
    let game = grid(3, 3, 2);
    let hinted =
        |moves| hint(&game, &after(&game, moves)).map(|(cell, why)| format!("{cell}: {why}"));
    assert_eq!(hinted("a1").as_deref(), Some("b2: it draws against best play"));
    assert_eq!(hinted("a1 a2 b1 b2").as_deref(), Some("c1: it wins the game"));
    assert_eq!(hinted("a1 b1 b2 c3 a2").as_deref().map(|it| &it[4..20]), Some("every move loses"));
    let wide = grid(9, 3, 2);
    let (cell, why) = hint(&wide, &after(&wide, "a1 i9 a2")).unwrap();
    assert!(cell.to_string() == "a3" && !why.contains("a3"), "{cell}: {why}");
    assert_eq!(hinted("a1 a2 b1 b2 c1"), None);
}
