//! What each format plays.

use super::*;
use crate::arbiter::{Fixture, Seating};
use crate::rules::seed::mix;

fn count(config: ScheduleConfig) -> [u64; 2] {
    let count = Tournament::new(config).unwrap().game_count();
    [count.least, count.most]
}

/// How the one table of a knockout was settled, and how many games that took.
fn settle(
    config: &ScheduleConfig,
    play: impl FnMut(&Fixture) -> Record,
) -> (usize, DecidedBy, u64) {
    let standings = play_all(config, play).0;
    let BracketSlot::Table { table, decision: Some(decision) } = &standings.bracket[0][0] else {
        panic!("{:?}", standings.bracket)
    };
    assert_eq!(ranks(&standings), [(1, decision.winner), (2, 1 - decision.winner)]);
    (decision.winner, decision.by, table.games)
}

#[test]
fn games_are_counted_up_front() {
    assert_eq!(count(plain(3, 5)), [5, 5]);
    assert_eq!(count(config(Format::RoundRobin, 120, 2)), [14_280; 2]);
    assert_eq!(count(config(Format::RoundRobin, 120, 3)), [1_685_040; 2]);
    assert_eq!(count(ScheduleConfig { games: 7, ..config(Format::RoundRobin, 3, 3) }), [12; 2]);
    assert_eq!(count(config(Format::Sample { tables: 40 }, 120, 3)), [9_600; 2]);
    assert_eq!(count(config(Format::Swiss { rounds: 7 }, 121, 2)), [840; 2]);
    assert_eq!(count(config(Format::Knockout, 5, 2)), [8, 32]);
    assert_eq!(count(gauntlet(10, 3, 3)), [180; 2]);
}

#[test]
fn a_huge_round_starts_at_once_on_another_thread() {
    let mut tournament = Tournament::new(config(Format::RoundRobin, 1000, 4)).unwrap();
    assert_eq!(tournament.game_count().least, 165_668_499_000);
    let round = tournament.next_round().unwrap();
    let numbers = std::thread::spawn(|| round.take(5).map(|game| game.number).collect::<Vec<_>>());
    assert_eq!(numbers.join().unwrap(), [0, 1, 2, 3, 0]);
}

#[test]
fn a_plain_match_starts_in_roster_order_and_has_no_ratings() {
    let (standings, rounds) = play_all(&plain(3, 2), lowest_wins);
    let seatings: Vec<Seating> = rounds.concat().iter().map(|game| game.seating).collect();
    assert_eq!(seatings, [Seating::new([0, 1, 2]), Seating::new([1, 2, 0])]);
    assert!(standings.rows.iter().all(|row| row.rating.is_none()));
    assert_eq!(play_all(&plain(1, 3), lowest_wins).0.rows[0].score.wins, 3);
}

#[test]
fn a_bye_is_worth_a_won_table_and_is_no_game() {
    let config = ScheduleConfig { games: 4, ..config(Format::Swiss { rounds: 3 }, 3, 2) };
    let standings = play_all(&config, lowest_wins).0;
    let line = |row: &Row| (row.entrant, row.byes, row.score.games, row.score.points());
    let lines: Vec<_> = standings.rows.iter().map(line).collect();
    assert_eq!(lines, [(0, 1, 8, 12.0), (1, 1, 8, 8.0), (2, 1, 8, 4.0)]);
    for TableScore { entrants, points, .. } in standings.swiss_rounds.iter().flat_map(|r| &r.tables)
    {
        assert_eq!(*points, if entrants[0] < entrants[1] { [4.0, 0.0] } else { [0.0, 4.0] });
    }
}

#[test]
fn a_large_swiss_finds_the_best_without_a_rematch() {
    let (standings, rounds) = play_all(&config(Format::Swiss { rounds: 9 }, 301, 2), lowest_wins);
    assert!(rounds.concat().iter().all(|game| game.number < 2));
    assert_eq!(ranks(&standings)[0], (1, 0));
    assert!(standings.rows[1].score.points() < 18.0);
    assert_eq!(standings.crosstable, None);
}

#[test]
fn a_playoff_gives_the_byes_to_the_best_and_keeps_them_apart() {
    let standings = play_all(&playoff(6), lowest_wins).0;
    let entrants = |slot: &BracketSlot| match slot {
        BracketSlot::Bye(entrant) => vec![*entrant],
        BracketSlot::Table { table, .. } => table.entrants.to_vec(),
    };
    let round = |at: usize| standings.bracket[at].iter().map(entrants).collect::<Vec<_>>();
    assert_eq!(round(0), [vec![0], vec![3, 4], vec![1], vec![2, 5]]);
    assert_eq!(round(1), [[0, 3], [1, 2]]);
    assert_eq!(round(2), [[0, 1]]);
    assert_eq!(standings.rows.iter().map(|row| row.byes).collect::<Vec<_>>(), [1, 1, 0, 0, 0, 0]);
}

#[test]
fn the_round_reached_comes_before_points() {
    // The two without a bye draw eight games, and so outscore the champion.
    let standings = play_all(&playoff(3), |game| {
        let is_final = game.seating.entrants().any(|entrant| entrant == 0);
        if is_final { lowest_wins(game) } else { drawn(game) }
    });
    let points = |at: usize| standings.0.rows[at].score.points();
    assert_eq!([0, 1, 2].map(points), [2.0, 4.0, 4.0]);
    assert_eq!(ranks(&standings.0)[0], (1, 0));
    assert_eq!(standings.0.rows[2].rank, 3);
}

#[test]
fn a_tied_table_goes_to_openings_then_steps_then_chance() {
    let mut config = config(Format::Knockout, 2, 2);
    assert_eq!(settle(&config, lowest_wins), (0, DecidedBy::Points, 2));
    let late = |game: &Fixture| {
        assert_eq!(game.deal.opening, if game.number < 2 { 0 } else { 2 });
        if game.number == 4 { lowest_wins(game) } else { drawn(game) }
    };
    assert_eq!(settle(&config, late), (0, DecidedBy::ExtraCycles, 6));

    let [lucky, unlucky] = config.shuffled()[..] else { panic!() };
    let unlucky_is_frugal = |game: &Fixture| {
        let mut record = drawn(game);
        for (steps, entrant) in record.steps.iter_mut().zip(game.seating.entrants()) {
            *steps = if entrant == unlucky { 10 } else { 11 };
        }
        record
    };
    assert_eq!(settle(&config, unlucky_is_frugal), (unlucky, DecidedBy::FewerSteps, 8));
    assert_eq!(settle(&config, drawn), (lucky, DecidedBy::Random, 8));
    config.entrants[unlucky].is_script = false;
    assert_eq!(settle(&config, unlucky_is_frugal), (lucky, DecidedBy::Random, 8));
}

#[test]
fn a_gauntlet_ranks_and_rates_only_its_roster() {
    let (standings, rounds) = play_all(&gauntlet(3, 2, 2), lowest_wins);
    let fixed_at = |game: &Fixture| game.seating.entrants().filter(|&entrant| entrant > 2).count();
    assert!(rounds.concat().iter().all(|game| fixed_at(game) == 1));
    assert_eq!(standings.rows.iter().map(|row| row.rank).collect::<Vec<_>>(), [1, 1, 1]);
    assert!(standings.rows.iter().all(|row| row.rating.unwrap().value > 1700.0));
    assert_eq!((standings.anchors, standings.opponents.len()), (vec![3, 4], 2));
    let mut columns = standings.crosstable.unwrap().columns;
    columns.sort_unstable();
    assert_eq!(columns, [3, 4]);
}

#[test]
fn no_round_follows_one_with_games_missing() {
    let mut tournament = Tournament::new(config(Format::Knockout, 4, 2)).unwrap();
    let mut games = tournament.next_round().unwrap();
    games.by_ref().take(3).for_each(|game| tournament.add(&game, &lowest_wins(&game)));
    assert!(tournament.next_round().is_none());
    assert!(!tournament.standings().is_complete);
    games.for_each(|game| tournament.add(&game, &lowest_wins(&game)));
    assert_eq!(tournament.next_round().unwrap().count(), 2);
}

/// Stored runs are read by making their schedules again, so these must never change unnoticed.
#[test]
fn schedules_and_ratings_are_pinned() {
    let formats = [Format::Sample { tables: 5 }, Format::Swiss { rounds: 6 }, Format::Knockout];
    let fingerprints = formats.map(|format| {
        let (standings, rounds) = play_all(&config(format, 21, 2), by_chance);
        let games = rounds.concat().into_iter().map(|game| game.deal.play_seed);
        let ratings = standings.rows.iter().map(|row| row.rating.unwrap().low.to_bits());
        games.chain(ratings).fold(0, |hash, value| mix(hash ^ value))
    });
    assert_eq!(fingerprints, [1544793886127293269, 17639380125017478887, 3080377434091485880]);
}
