//! Events that cannot be held.

use super::*;

fn refusal(config: ScheduleConfig) -> EventError {
    Tournament::new(config).unwrap_err()
}

#[test]
fn seats_must_suit_the_format_and_the_roster() {
    use EventError::*;
    let robin = |entrants, seats| refusal(config(Format::RoundRobin, entrants, seats));
    assert_eq!(robin(2, 3), TooFewEntrants { entrants: 2, seats: 3 });
    assert_eq!([robin(9, 0), robin(9, 1), robin(9, 9)], [Seats(0), OneSeat, Seats(9)]);
    assert_eq!(
        refusal(ScheduleConfig { seats: 2, ..plain(3, 1) }),
        TooFewSeats { entrants: 3, seats: 2 }
    );
    assert_eq!(refusal(plain(9, 1)), TooFewSeats { entrants: 9, seats: 8 });
    assert_eq!(refusal(playoff(1)), TooFewQualifiers);
    assert_eq!(refusal(gauntlet(0, 2, 2)), NoChallengers);
    assert_eq!(refusal(gauntlet(4, 1, 3)), TooFewOpponents { found: 1, needed: 2 });

    let error = refusal(config(Format::Swiss { rounds: 3 }, 9, 3));
    assert_eq!(error.to_string(), "Swiss seats two at a table, not 3");
    assert_eq!(error.fix(), "Give two pieces, or use RoundRobin or Sample.");
}

#[test]
fn nothing_to_play_is_refused() {
    assert_eq!(refusal(plain(2, 0)), EventError::Zero("games"));
    assert_eq!(refusal(config(Format::Sample { tables: 0 }, 4, 2)), EventError::Zero("tables"));
    assert_eq!(refusal(config(Format::Swiss { rounds: 0 }, 4, 2)), EventError::Zero("rounds"));
}

#[test]
fn absurd_sizes_are_refused_without_overflow() {
    use EventError::*;
    assert_eq!(refusal(config(Format::Knockout, 10_001, 2)), TooManyEntrants(10_001));
    assert_eq!(refusal(config(Format::Swiss { rounds: 101 }, 4, 2)), TooManyRounds(101));
    for config in [plain(2, 1), config(Format::RoundRobin, 9, 3), playoff(4)] {
        assert_eq!(refusal(ScheduleConfig { games: u64::MAX, ..config }), TooManyGames);
    }
    for config in [
        config(Format::RoundRobin, 10_000, 2),
        config(Format::RoundRobin, 10_000, 8),
        config(Format::Sample { tables: u32::MAX }, 9_999, 8),
        gauntlet(5_000, 5_000, 8),
    ] {
        assert!(matches!(refusal(config), TooManyTables { .. }));
    }
}

#[test]
fn only_formats_of_one_round_can_be_sharded() {
    let check = |config| Tournament::new(config).unwrap().check_shardable();
    assert_eq!(check(plain(2, 10)), Ok(()));
    assert_eq!(check(config(Format::Sample { tables: 2 }, 4, 2)), Ok(()));
    assert_eq!(check(playoff(4)), Err(EventError::NotShardable("Playoff")));
}
