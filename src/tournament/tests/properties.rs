//! What holds for every format.

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;

use super::*;
use crate::arbiter::{Fixture, Seating};
use crate::rules::Rng;

/// Any tournament whose roster has no order, with some built-ins and some bots that do not load.
fn any_event() -> impl Strategy<Value = ScheduleConfig> {
    let format = prop_oneof![
        (2..=4usize, 0..5usize).prop_map(|(n, more)| config(Format::RoundRobin, n + more, n)),
        (2..=5usize, 0..8usize, 1..14u32).prop_map(|(n, more, tables)| config(
            Format::Sample { tables },
            n + more,
            n
        )),
        (2..14usize, 1..9u32).prop_map(|(n, rounds)| config(Format::Swiss { rounds }, n, 2)),
        (2..20usize).prop_map(|entrants| config(Format::Knockout, entrants, 2)),
        (1..6usize, 0..3usize, 1..3usize).prop_map(|(n, more, met)| gauntlet(
            n,
            met + more,
            met + 1
        )),
    ];
    (format, 1..8u64, any::<u64>()).prop_map(|(mut config, games, seed)| {
        let mut rng = Rng::new(seed);
        for entrant in &mut config.entrants {
            entrant.is_script = rng.below(4) > 0;
            entrant.fails_to_load = !entrant.is_fixed && rng.below(8) == 0;
        }
        ScheduleConfig { games, seed, ..config }
    })
}

/// The games with each entrant given as the number that is its name.
fn by_name(config: &ScheduleConfig, rounds: &[Vec<Fixture>]) -> Vec<Fixture> {
    let name = |entrant: usize| config.entrants[entrant].name.parse().unwrap();
    let rename = |game: Fixture| Fixture {
        seating: Seating::new(game.seating.entrants().map(name)),
        ..game
    };
    rounds.concat().into_iter().map(rename).collect()
}

proptest! {
    #![proptest_config(crate::testing::cases(200))]

    #[test]
    fn seats_are_balanced(config in any_event()) {
        let (standings, _) = play_all(&config, by_chance);
        for row in &standings.rows {
            let share = row.score.games / config.seats as u64;
            prop_assert!(row.by_seat.iter().all(|in_seat| in_seat.games == share));
            prop_assert_eq!(row.score.games, row.score.wins + row.score.draws + row.score.losses);
        }
    }

    #[test]
    fn roster_order_changes_nothing(config in any_event(), shuffle: u64) {
        let mut shuffled = config.clone();
        Rng::new(shuffle).shuffle(&mut shuffled.entrants);
        let [one, other] = [&config, &shuffled].map(|config| {
            let (mut standings, rounds) = play_all(config, by_chance);
            for row in &mut standings.rows {
                row.entrant = standings.names[row.entrant].parse().unwrap();
            }
            let cells = standings.crosstable.unwrap().cells;
            (by_name(config, &rounds), standings.rows, cells, standings.repeats)
        });
        prop_assert_eq!(one, other);
    }

    #[test]
    fn numbers_count_on_at_each_table(config in any_event()) {
        let mut played: HashMap<Vec<usize>, u64> = HashMap::new();
        for game in play_all(&config, by_chance).1.concat() {
            let mut group: Vec<usize> = game.seating.entrants().collect();
            group.sort_unstable();
            prop_assert!(group.len() == config.seats && group.is_sorted_by(|one, next| one < next));
            let count = played.entry(group).or_default();
            prop_assert_eq!(game.number, *count);
            *count += 1;
        }
    }

    #[test]
    fn in_one_round_everyone_meets_the_same_boards(config in any_event()) {
        let is_one_round = config.multi_round_format().is_none();
        let (standings, rounds) = play_all(&config, by_chance);
        let mut boards = vec![BTreeMap::<u64, u32>::new(); config.entrants.len()];
        for game in rounds.concat() {
            for entrant in game.seating.entrants() {
                *boards[entrant].entry(game.deal.board_seed).or_default() += 1;
            }
        }
        let paired = standings.rows.iter().filter(|row| config.is_paired(row.entrant));
        let met: Vec<_> = paired.map(|row| &boards[row.entrant]).collect();
        prop_assert!(!is_one_round || rounds.len() <= 1 && met.is_sorted_by(|a, b| a == b));
    }

    #[test]
    fn a_bot_that_fails_to_load_plays_only_in_a_round_robin(config in any_event()) {
        let rows = play_all(&config, by_chance).0.rows;
        let loading = rows.iter().filter(|row| !row.fails_to_load).count();
        for row in rows.iter().filter(|row| row.fails_to_load) {
            if config.format == Some(Format::RoundRobin) {
                prop_assert!(row.score.games > 0);
            } else {
                prop_assert_eq!((row.rank, row.score, row.rating), (loading + 1, Score::default(), None));
            }
        }
    }

    #[test]
    fn a_round_robin_keeps_its_games_when_an_entrant_leaves(
        seats in 2..=4usize,
        leaver in 0..6usize,
        seed: u64,
    ) {
        let whole = ScheduleConfig { seed, games: 7, opening: 2, ..config(Format::RoundRobin, 6, seats) };
        let mut rest = whole.clone();
        rest.entrants.remove(leaver);
        let [mut before, after] = [whole, rest].map(|config| by_name(&config, &play_all(&config, by_chance).1));
        before.retain(|game| game.seating.entrants().all(|entrant| entrant != leaver));
        prop_assert_eq!(before, after);
    }

    #[test]
    fn swiss_gives_the_bye_and_avoids_rematches_as_the_rules_say(
        entrants in 2..10usize,
        seed: u64,
    ) {
        let config = ScheduleConfig { seed, ..config(Format::Swiss { rounds: 9 }, entrants, 2) };
        let mut tournament = Tournament::new(config).unwrap();
        let mut before = tournament.standings();
        while let Some(round) = tournament.next_round() {
            round.for_each(|game| tournament.add(&game, &by_chance(&game)));
            let after = tournament.standings();
            let round = after.swiss_rounds.last().unwrap();
            let fewest = before.rows.iter().map(|row| row.byes).min();
            let lowest = before.rows.iter().rfind(|row| Some(row.byes) == fewest).unwrap();
            prop_assert_eq!(round.bye, Some(lowest.entrant).filter(|_| entrants % 2 == 1));

            let waiting: Vec<usize> =
                (0..entrants).filter(|&at| Some(before.rows[at].entrant) != round.bye).collect();
            let has_rematch = round.tables.iter().any(|table| table.first_number > 0);
            prop_assert_eq!(has_rematch, !can_pair_strangers(&waiting, &before.crosstable.unwrap()));
            before = after;
        }
    }
}

fn can_pair_strangers(rows: &[usize], met: &Crosstable) -> bool {
    let Some((&first, others)) = rows.split_first() else { return true };
    others.iter().filter(|&&mate| met.cells[first][mate].is_none()).any(|mate| {
        let rest: Vec<usize> = others.iter().copied().filter(|other| other != mate).collect();
        can_pair_strangers(&rest, met)
    })
}
