//! Events that cannot be held.

use super::*;

fn refusal(event: Event) -> EventError {
    Contest::new(event).unwrap_err()
}

#[test]
fn seats_must_suit_the_format_and_the_roster() {
    use EventError::*;
    let robin = |entrants, seats| refusal(event(Format::RoundRobin, entrants, seats));
    assert_eq!(robin(2, 3), TooFewEntrants { entrants: 2, seats: 3 });
    assert_eq!([robin(9, 0), robin(9, 1), robin(9, 9)], [Seats(0), OneSeat, Seats(9)]);
    assert_eq!(refusal(Event { seats: 2, ..plain(3, 1) }), TooFewSeats { entrants: 3, seats: 2 });
    assert_eq!(refusal(plain(9, 1)), TooFewSeats { entrants: 9, seats: 8 });
    assert_eq!(refusal(playoff(1)), TooFewQualifiers);
    assert_eq!(refusal(gauntlet(0, 2, 2)), NoChallengers);
    assert_eq!(refusal(gauntlet(4, 1, 3)), TooFewOpponents { found: 1, needed: 2 });

    let error = refusal(event(Format::Swiss { rounds: 3 }, 9, 3));
    assert_eq!(error.to_string(), "Swiss seats two at a table, not 3");
    assert_eq!(error.fix(), "Give two pieces, or use RoundRobin or Sample.");
}

#[test]
fn nothing_to_play_is_refused() {
    assert_eq!(refusal(plain(2, 0)), EventError::Zero("games"));
    assert_eq!(refusal(event(Format::Sample { tables: 0 }, 4, 2)), EventError::Zero("tables"));
    assert_eq!(refusal(event(Format::Swiss { rounds: 0 }, 4, 2)), EventError::Zero("rounds"));
}

#[test]
fn absurd_sizes_are_refused_without_overflow() {
    use EventError::*;
    assert_eq!(refusal(event(Format::Knockout, 10_001, 2)), TooManyEntrants(10_001));
    assert_eq!(refusal(event(Format::Swiss { rounds: 101 }, 4, 2)), TooManyRounds(101));
    for event in [plain(2, 1), event(Format::RoundRobin, 9, 3), playoff(4)] {
        assert_eq!(refusal(Event { games: u64::MAX, ..event }), TooManyGames);
    }
    for event in [
        event(Format::RoundRobin, 10_000, 2),
        event(Format::RoundRobin, 10_000, 8),
        event(Format::Sample { tables: u32::MAX }, 9_999, 8),
        gauntlet(5_000, 5_000, 8),
    ] {
        assert!(matches!(refusal(event), TooManyTables { .. }));
    }
}

#[test]
fn only_formats_of_one_round_can_be_sharded() {
    let check = |event| Contest::new(event).unwrap().check_shardable();
    assert_eq!(check(plain(2, 10)), Ok(()));
    assert_eq!(check(event(Format::Sample { tables: 2 }, 4, 2)), Ok(()));
    assert_eq!(check(playoff(4)), Err(EventError::NotShardable("Playoff")));
}

#[test]
fn a_format_refuses_fields_that_it_does_not_have() {
    let read = serde_json::from_str::<Format>;
    assert_eq!(read(r#"{"Swiss": {"rounds": 7}}"#).unwrap(), Format::Swiss { rounds: 7 });
    assert!(read(r#"{"Swiss": {"rounds": 7, "tables": 1}}"#).is_err());
}
