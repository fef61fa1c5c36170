//! The sequential test of two players.

use super::*;
use crate::arbiter::{Fixture, Seating};
use crate::rules::Seat;

fn compare(
    seed: u64,
    most: u64,
    opening: u32,
    play: impl Fn(&Fixture) -> Record,
) -> (StopReason, Findings) {
    let table = Pairing::new(seed, Seating::new([0, 1]), &["a", "b"]);
    let mut comparison = Comparison::new(most, false);
    let mut games = (0..).map(|number| table.fixture(number, opening));
    let verdict = games.find_map(|game| comparison.add(&game, &play(&game))).unwrap();
    let findings = comparison.findings();
    let late = games.next().unwrap();
    assert_eq!(
        (comparison.add(&late, &play(&late)), comparison.findings()),
        (Some(verdict), findings)
    );
    assert!(
        findings.score.low <= findings.score.value && findings.score.value <= findings.score.high
    );
    (verdict, findings)
}

fn zero_starts(game: &Fixture) -> bool {
    game.seating.entrant(Seat::FIRST) == 0
}

/// Games in which entrant 0 expects `score`.
fn scoring(score: f64, draws: f64) -> impl Fn(&Fixture) -> Record {
    move |game| by_odds(game, if zero_starts(game) { score } else { 1.0 - score }, draws)
}

#[test]
fn equal_players_seldom_get_a_winner() {
    for (first_seat, draws) in [(0.5, 0.0), (0.5, 0.6), (0.75, 0.1)] {
        let verdict = |seed| compare(seed, 1000, 0, |game| by_odds(game, first_seat, draws)).0;
        let wrong =
            (0..300).filter(|&seed| matches!(verdict(seed), StopReason::Stronger(_))).count();
        assert!(wrong <= 15, "{wrong} of 300 with {draws} drawn");
    }
}

#[test]
fn clear_cases_take_few_games() {
    let (verdict, findings) = compare(1, 1000, 0, scoring(0.0, 0.0));
    assert_eq!((verdict, findings.games), (StopReason::Stronger(1), 16));
    assert!(findings.elo.high < 0.0 && findings.elo.low == f64::NEG_INFINITY);

    let runs: Vec<_> = (0..100).map(|seed| compare(seed, 1000, 0, scoring(0.75, 0.2))).collect();
    assert!(runs.iter().all(|(verdict, _)| *verdict == StopReason::Stronger(0)));
    assert!(runs.iter().map(|(_, findings)| findings.games).sum::<u64>() < 100 * 50);
}

#[test]
fn the_interval_covers_the_true_lead() {
    let lead = 400.0 * (0.6f64 / 0.4).log10();
    let elo = |seed| compare(seed, 400, 0, scoring(0.6, 0.1)).1.elo;
    let covered = (0..200).map(elo).filter(|elo| (elo.low..elo.high).contains(&lead)).count();
    assert!(covered >= 190, "{covered}");
}

#[test]
fn two_that_always_draw_are_tied() {
    let (verdict, findings) = compare(1, u64::MAX, 0, scoring(0.5, 1.0));
    assert_eq!((verdict, findings.score.value, findings.elo.value), (StopReason::Tied, 0.5, 0.0));
    assert!(findings.games < 120 && findings.elo.high < 35.0, "{findings:?}");
}

#[test]
fn repeats_are_no_evidence_and_end_the_test() {
    let (verdict, findings) = compare(1, u64::MAX, 0, lowest_wins);
    assert_eq!((verdict, findings.games, findings.repeats), (StopReason::NothingNew, 4, 2));

    let three_openings = |game: &Fixture| {
        let moves = format!("a{} ", 1 + game.deal.opening_seed % 3);
        Record { moves, opening: 1, ..lowest_wins(game) }
    };
    let (verdict, findings) = compare(1, u64::MAX, 1, three_openings);
    assert_eq!((verdict, findings.games - findings.repeats), (StopReason::NothingNew, 6));
}

#[test]
fn moving_first_is_no_strength_when_only_one_seating_has_chance() {
    let first_wins =
        |game: &Fixture| Record { drew: zero_starts(game).into(), ..record(&[Some(1), Some(0)]) };
    let (verdict, findings) = compare(1, 201, 0, first_wins);
    assert_eq!((verdict, findings.games, findings.score.value), (StopReason::Tied, 104, 0.5));
}

#[test]
fn forfeits_end_the_test() {
    // Moving first, entrant 1 fails before its opponent has drawn a number.
    let one_fails = |game: &Fixture| {
        if zero_starts(game) {
            Record { drew: 1, ..record(&[Some(0), None]) }
        } else {
            record(&[None, Some(0)])
        }
    };
    let (verdict, findings) = compare(1, u64::MAX, 0, one_fails);
    assert_eq!((verdict, findings.score.value), (StopReason::Stronger(0), 1.0));
    let (verdict, findings) = compare(1, u64::MAX, 2, |_| record(&[None, None]));
    assert_eq!(
        (verdict, findings.score.low, findings.score.high),
        (StopReason::NothingNew, 0.0, 1.0)
    );
}
