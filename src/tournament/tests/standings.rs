//! What the standings say.

use super::*;
use crate::arbiter::{Fault, Fixture, Reason};

#[test]
fn the_crosstable_follows_the_rows() {
    let standings = play_all(&config(Format::RoundRobin, 3, 3), lowest_wins).0;
    let crosstable = standings.crosstable.unwrap();
    let cell = |ahead, points| Some(CrosstableCell { games: 6, ahead, behind: 6 - ahead, points });
    assert_eq!(crosstable.columns, [0, 1, 2]);
    assert_eq!(crosstable.cells[0], [None, cell(6, 6.0), cell(6, 6.0)]);
    assert_eq!(crosstable.cells[1], [cell(0, 0.0), None, cell(6, 0.0)]);
}

#[test]
fn a_row_names_the_commonest_forfeit_and_the_peak_of_the_budget() {
    let mut config = plain(1, 5);
    let fail = |game: &Fixture| {
        let mut record = record(&[None]);
        let line = [3, 9, 4, 9, 5][game.number as usize];
        let fault = Fault::new(Reason::Error, format!("game {}", game.number));
        record.forfeits[0].fault = fault.at(Some(("main.lua".into(), line)));
        record.peak_steps[0] = 50 * u64::from(line);
        record
    };
    let row = play_all(&config, fail).0.rows.remove(0);
    let ForfeitCause { count, fault } = row.commonest_forfeit.unwrap();
    assert_eq!((count, fault.line(), fault.message()), (2, Some(9), "game 1"));
    assert_eq!((row.score.forfeits, row.peak_share), (5, Some(0.45)));
    config.entrants[0].is_script = false;
    assert_eq!(play_all(&config, fail).0.rows[0].peak_share, None);
}

#[test]
fn repeats_earn_points_and_leave_the_ratings_alone() {
    let cycles = |cycles: u64, deals_boards, drew| {
        let config =
            ScheduleConfig { games: 2 * cycles, deals_boards, ..config(Format::RoundRobin, 4, 2) };
        play_all(&config, |game| Record { drew, ..lowest_wins(game) }).0
    };
    let ratings = |of: &Standings| of.rows.iter().map(|row| row.rating).collect::<Vec<_>>();
    let (once, often) = (cycles(1, false, 0), cycles(10, false, 0));
    assert_eq!((once.repeats, often.repeats, often.rows[0].score.points()), (0, 108, 60.0));
    assert_eq!(ratings(&once), ratings(&often));
    assert!(once.looks_deterministic && often.looks_deterministic);

    for varied in [cycles(10, true, 0), cycles(10, false, 1)] {
        assert_eq!((varied.repeats, varied.looks_deterministic), (0, false));
        assert!(varied.rows[0].rating.unwrap().low > once.rows[0].rating.unwrap().low + 100.0);
    }
}
