//! Holds a grid under every mix of rules to a naive twin.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::arbiter::{Arbiter, Deal};
use crate::rules::{Cell, Game, Rng, Seat, Status};
use crate::testing::{board_after, random_variant};

/// A referee that follows the manual word for word.
struct Twin<'a> {
    grid: &'a Grid,
    pieces: BTreeMap<Cell, Seat>,
    /// In the order of their going.
    out: Vec<Seat>,
}

impl Twin<'_> {
    fn moves(&self) -> Vec<Cell> {
        let is_filled = |cell| self.pieces.contains_key(&cell) || self.grid.is_blocked(cell);
        let is_supported = |cell: Cell| {
            cell.row() + 1 == self.grid.height() || is_filled(Cell::at(cell.row() + 1, cell.col()))
        };
        Cell::all(self.grid.width(), self.grid.height())
            .filter(|&cell| {
                !is_filled(cell) && (!self.grid.variant().gravity || is_supported(cell))
            })
            .collect()
    }

    /// The runs that count, with a piece of `seat` on `cell`.
    fn runs(&self, cell: Cell, seat: Seat) -> Vec<BTreeSet<Cell>> {
        let (width, height) = (self.grid.width() as isize, self.grid.height() as isize);
        let run = |(down, right): (isize, isize)| {
            let mut cells = BTreeSet::from([cell]);
            for sign in [1, -1] {
                for step in 1.. {
                    let mut row = cell.row() as isize + sign * step * down;
                    let mut col = cell.col() as isize + sign * step * right;
                    if self.grid.variant().wrap {
                        (row, col) = (row.rem_euclid(height), col.rem_euclid(width));
                    }
                    let other = Cell::new(row as u8, col as u8);
                    if self.pieces.get(&other) != Some(&seat) || !cells.insert(other) {
                        break;
                    }
                }
            }
            cells
        };
        let counts = |cells: &BTreeSet<Cell>| match self.grid.variant().exact {
            true => cells.len() == self.grid.in_a_row(),
            false => cells.len() >= self.grid.in_a_row(),
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().map(run).filter(counts).collect()
    }

    /// Plays one random game on both referees.
    fn compare(&mut self, rng: &mut Rng) {
        let (grid, misere) = (self.grid, self.grid.variant().misere);
        let (mut board, mut seats) = (grid.empty_board(), Seat::all(grid.seats()).cycle());
        let winner = loop {
            let (moves, Some(mover)) = (self.moves(), seats.find(|it| !self.out.contains(it)))
            else {
                unreachable!()
            };
            if self.out.len() + 1 == grid.seats() {
                break Some(mover);
            }
            let Some(&cell) = rng.pick(&moves) else { break None };
            assert_eq!((board.turn(), grid.moves(&board)), (Some(mover), moves), "{grid:?}");
            for seat in Seat::all(grid.seats()).filter(|seat| !self.out.contains(seat)) {
                let has_run = !self.runs(cell, seat).is_empty();
                let tests = (grid.wins(&board, cell, seat), grid.loses(&board, cell, seat));
                assert_eq!(tests, (has_run && !misere, has_run && misere), "{grid:?}");
            }
            let runs = self.runs(cell, mover);
            grid.play(&mut board, &cell).unwrap();
            self.pieces.insert(cell, mover);
            let line = grid.winning_line(&board);
            let is_a_run = |run: &BTreeSet<_>| {
                run.len() == line.len() && line.iter().all(|it| run.contains(it))
            };
            assert!(runs.is_empty() && line.is_empty() || runs.iter().any(is_a_run), "{grid:?}");
            match runs.is_empty() {
                true => {}
                false if misere => self.out.push(mover),
                false => break Some(mover),
            }
        };
        let place = |seat| match self.out.iter().position(|&out| out == seat) {
            Some(earlier) => (grid.seats() - earlier) as u8,
            None => 1 + u8::from(winner.is_some_and(|winner| winner != seat)),
        };
        assert_eq!(places(grid, &board), Vec::from_iter(Seat::all(grid.seats()).map(place)));
    }
}

fn places(grid: &Grid, board: &Board) -> Vec<u8> {
    let Status::Over(outcome) = grid.status(&board.to_owned()) else { panic!("the game goes on") };
    outcome.places().into()
}

#[test]
fn grids_of_every_shape_and_rule_agree_with_a_naive_twin() {
    let mut rng = Rng::new(1);
    for round in 0..1500 {
        let sides: &[usize] = if round % 50 == 0 { &[9, 13, 63, 64] } else { &[1, 2, 3, 4, 5, 7] };
        let size = [(); 2].map(|()| *rng.pick(sides).unwrap());
        let seats = if round % 2 == 0 { 2 } else { 2 + rng.below(7) };
        let grid = random_variant(size, if size[0] > 7 { 3 } else { 6 }, seats, &mut rng);
        Twin { grid: &grid, pieces: BTreeMap::new(), out: Vec::new() }.compare(&mut rng);
    }
}

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

const MISERE: Variant = Variant {
    gravity: false,
    misere: true,
    exact: false,
    wrap: false,
    without_position: false,
    without_wins: false,
};

#[test]
fn a_seat_that_went_out_is_placed_above_one_that_forfeited() {
    let grid = Grid::new(5, 5, 2, 4).unwrap().with_variant(MISERE, &[]).unwrap();
    let mut board = board_after(&grid, &["a1", "c1", "e1", "a3", "a2"].into());
    grid.retire(&mut board, Seat::at(1));
    grid.play(&mut board, &"e2".parse().unwrap()).unwrap();
    assert_eq!(places(&grid, &board), [3, 4, 2, 1]);
}

#[test]
fn an_opening_puts_no_seat_out() {
    let grid = Grid::new(4, 4, 2, 3).unwrap().with_variant(MISERE, &[]).unwrap();
    let mut arbiter = Arbiter::new(grid);
    for seed in 0..50 {
        arbiter.begin(Deal::new(seed).with_opening(6));
        assert_eq!((arbiter.state().placed(), arbiter.state().seats_out()), (6, 0));
    }
}

#[test]
fn a_column_names_the_highest_legal_cell_and_refusals_say_why() {
    let gravity = Variant { gravity: true, ..Variant::default() };
    let grid = Grid::new(3, 4, 3, 2).unwrap().with_variant(gravity, &cells("b2")).unwrap();
    let mut board = grid.empty_board();
    let mut play = |text| {
        let cell =
            grid.read_move(&board, text).and_then(|it| grid.play(&mut board, &it).map(|()| it));
        cell.map_or_else(|illegal| illegal.to_string(), String::from)
    };
    assert_eq!(["B", "b", "b", "a"].map(&mut play), ["b1", "b4", "b3", "a4"]);
    assert_eq!(play("b"), "column b is full");
    assert_eq!(play("d"), "there is no column d: they run from a to c");
    assert_eq!(play("b2"), "b2 is blocked: nobody may play there");
    assert_eq!(play("a1"), "a1 has nothing under it: a piece there drops to a3");
    assert_eq!(play("a4"), "a4 is already taken");
}

#[test]
fn rules_that_make_no_sense_are_refused() {
    let (plain, grid) = (Variant::default(), Grid::new(3, 3, 3, 2).unwrap());
    let refusal = |blocked| grid.clone().with_variant(plain, &cells(blocked)).err();
    assert_eq!(refusal("a1 b2 c3"), Some(GridError::NoRun));
    assert_eq!(refusal("d1"), Some(GridError::OffBoard(Cell::new(0, 3))));
    assert_eq!(refusal("a1 b2"), None);

    let diagonals = (0..9).flat_map(|at| [0, 3, 6].map(|col| Cell::at(at, (at + col) % 9)));
    let diagonals: Vec<_> = diagonals.collect();
    let refusal = Ultimate::default().with_variant(plain, &diagonals).err();
    assert_eq!(refusal, Some(UltimateError::NoRun));
}

#[test]
fn a_line_of_boards_loses_misere_ultimate_and_so_do_more_boards() {
    let mut rng = Rng::new(1);
    let plain = Ultimate::new(Tiebreak::MostBoards);
    let misere = plain.with_variant(MISERE, &[]).unwrap();
    for _ in 0..200 {
        let (mut board, mut twin) = (plain.empty_board(), misere.empty_board());
        while let Some(cell) = plain.random_move(&board, &mut rng) {
            plain.play(&mut board, &cell).unwrap();
            misere.play(&mut twin, &cell).unwrap();
        }
        assert!(twin.is_over());
        assert_eq!(twin.winner(), board.winner().map(|seat| Seat::at(1 - seat.index())));
    }
}
