//! Schedules that cannot be played.

use super::*;

#[track_caller]
fn assert_refused(config: ScheduleConfig, part: &str) {
    let (title, fix) = Tournament::new(config).unwrap_err().in_words();
    assert!(title.contains(part) && fix.is_some(), "{title}");
}

#[test]
fn seats_must_suit_the_format_and_the_roster() {
    let robin = |entrants, seats| config(Format::RoundRobin, entrants, seats);
    assert_refused(robin(2, 3), "3 seats, but the roster fills only 2");
    assert_refused(robin(9, 0), "1 to 8 seats, not 0");
    assert_refused(robin(9, 1), "with one seat");
    assert_refused(robin(9, 9), "1 to 8 seats, not 9");
    assert_refused(ScheduleConfig { seats: 2, ..plain(3, 1) }, "3 players for 2 seats");
    assert_refused(plain(9, 1), "9 players for 8 seats");
    assert_refused(playoff(1), "at least two entrants");
    assert_refused(gauntlet(0, 2, 2), "nobody to rank");
    assert_refused(gauntlet(4, 1, 3), "1 of the 2 it needs");
    assert_refused(config(Format::Swiss { rounds: 3 }, 9, 3), "Swiss seats two at a table, not 3");
}

#[test]
fn nothing_to_play_is_refused() {
    assert_refused(plain(2, 0), "games is 0");
    assert_refused(config(Format::Sample { tables: 0 }, 4, 2), "tables is 0");
    assert_refused(config(Format::Swiss { rounds: 0 }, 4, 2), "rounds is 0");
}

#[test]
fn absurd_sizes_are_refused_without_overflow() {
    assert_refused(config(Format::Knockout, 10_001, 2), "10001 entrants");
    assert_refused(config(Format::Swiss { rounds: 101 }, 4, 2), "100 rounds, not 101");
    for config in [plain(2, 1), config(Format::RoundRobin, 9, 3), playoff(4)] {
        assert_refused(ScheduleConfig { games: u64::MAX, ..config }, "would be more than");
    }
    for config in [
        config(Format::RoundRobin, 10_000, 2),
        config(Format::RoundRobin, 10_000, 8),
        config(Format::Sample { tables: u32::MAX }, 9_999, 8),
        gauntlet(5_000, 5_000, 8),
    ] {
        assert_refused(config, "tables, which is too many");
    }
}

#[test]
fn only_formats_of_one_round_can_be_sharded() {
    assert!(plain(2, 10).multi_round_format().is_none());
    assert!(config(Format::Sample { tables: 2 }, 4, 2).multi_round_format().is_none());
    assert!(playoff(4).multi_round_format().is_some());
}
