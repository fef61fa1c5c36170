//! Rated tournaments among entrants whose strengths are known.

use std::collections::HashMap;

use crate::arbiter::{Fixture, Record};
use crate::rules::{Rng, Seat};
use crate::tournament::testing::{by_odds, config, lowest_wins, play_all, record};
use crate::tournament::{Format, ScheduleConfig, Standings};

fn rated(margin: u32, entrants: usize, seats: usize) -> ScheduleConfig {
    config(Format::Rated { margin, max_games: None, max_steps: None }, entrants, seats)
}

fn among(truth: &[f64], draws: f64) -> impl Fn(&Fixture) -> Record {
    move |game| {
        let [first, second] = [0, 1].map(|seat| truth[game.seating.entrant(Seat::at(seat))]);
        let score = 1.0 / (1.0 + 10f64.powf((second - first) / 400.0));
        by_odds(game, score, draws * 4.0 * score * (1.0 - score))
    }
}

fn widest(standings: &Standings) -> f64 {
    let ratings = standings.rows.iter().filter_map(|row| row.rating);
    ratings.map(|it| it.high - it.value).fold(0.0, f64::max)
}

#[test]
fn ranges_of_ratings_and_ranks_cover_the_truth_though_the_stopping_is_adaptive() {
    for (entrants, margin, runs) in [(2, 60, 1000), (10, 50, 200), (40, 40, 40)] {
        let (mut ratings, mut ranks) = (0, 0);
        for seed in 0..runs {
            let mut rng = Rng::new(seed);
            let truth = Vec::from_iter((0..entrants).map(|_| 400.0 * rng.fraction()));
            let shift = 1500.0 - truth.iter().sum::<f64>() / entrants as f64;
            let config = ScheduleConfig { seed, ..rated(margin, entrants, 2) };
            let standings = play_all(&config, among(&truth, 0.0)).0;
            assert!(standings.is_settled == Some(true) && widest(&standings) <= margin.into());
            for row in standings.rows {
                let (own, rating) = (truth[row.entrant], row.rating.unwrap());
                let (rank, [best, worst]) =
                    (truth.iter().filter(|&&it| it >= own).count(), row.rank_range.unwrap());
                ratings += u32::from((rating.low..rating.high).contains(&(own + shift)));
                ranks += u32::from((best..=worst).contains(&rank));
            }
        }
        let shares = [ratings, ranks].map(|it| f64::from(it) / (runs * entrants as u64) as f64);
        assert!((0.93..0.975).contains(&shares[0]) && shares[1] >= 0.95, "{entrants}: {shares:?}");
    }
}

#[test]
fn two_seeds_move_a_class_s_ranks_by_three_places_or_less() {
    let truth = Vec::from_iter((0..120).map(|entrant| f64::from(entrant) * 400.0 / 119.0));
    let [one, other] = [1, 2].map(|seed| {
        let standings =
            play_all(&ScheduleConfig { seed, ..rated(15, 120, 2) }, among(&truth, 0.1)).0;
        assert!(standings.games < 200_000, "{}", standings.games);
        HashMap::<_, _>::from_iter(standings.rows.iter().map(|row| (row.entrant, row.rank)))
    });
    let mut moves = Vec::from_iter((0..120).map(|entrant| one[&entrant].abs_diff(other[&entrant])));
    moves.sort_unstable();
    assert!(moves[60] <= 3, "{moves:?}");
}

#[test]
fn a_pair_that_is_far_from_the_field_keeps_meeting_it_and_settles() {
    for (seed, gap) in (0..10).zip([-420.0, 420.0].into_iter().cycle()) {
        let truth = [gap, gap, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        let config = ScheduleConfig { seed, ..rated(30, truth.len(), 2) };
        let (standings, rounds) = play_all(&config, among(&truth, 0.0));
        let of_the_pair = |game: &Fixture| game.seating.entrants().filter(|&it| it < 2).count();
        let [across, within] = [1, 2]
            .map(|count| rounds.concat().iter().filter(|it| of_the_pair(it) == count).count());
        assert_eq!(standings.is_settled, Some(true), "seed {seed}");
        assert!(across > within, "seed {seed}: {across} against the field, {within} within");
    }
}

#[test]
fn all_tables_of_a_lap_share_its_opening_and_no_game_is_played_twice() {
    let config = ScheduleConfig { opening: 2, ..rated(100, 7, 2) };
    let games = play_all(&config, among(&[0.0; 7], 0.0)).1.concat();
    let mut openings = HashMap::new();
    for game in &games {
        assert_eq!(
            *openings.entry(game.number / 2).or_insert(game.deal.opening_seed),
            game.deal.opening_seed
        );
    }
    let ids = std::collections::HashSet::<_>::from_iter(games.iter().map(Fixture::id));
    assert!(openings.len() > 10 && ids.len() == games.len());
}

#[test]
fn deterministic_fields_and_one_sided_ones_end_unsettled() {
    let (standings, _) = play_all(&rated(15, 12, 2), lowest_wins);
    assert_eq!(standings.games - standings.repeats, 12 * 11);
    let by_chance = |game: &Fixture| Record { drew: 1, ..lowest_wins(game) };
    let varied = ScheduleConfig { opening: 2, ..rated(15, 6, 2) };
    let others = [
        play_all(&varied, lowest_wins),
        play_all(&rated(15, 6, 3), lowest_wins),
        play_all(&rated(80, 3, 2), by_chance),
    ];
    for standings in others.into_iter().map(|it| it.0).chain([standings]) {
        assert_eq!(standings.is_settled, Some(false));
        assert!(standings.games < 5000 && standings.rows.is_sorted_by_key(|row| row.entrant));
    }
}

#[test]
fn budgets_of_games_and_of_steps_are_kept() {
    let play = |game: &Fixture| Record { steps: [50; 8], ..among(&[0.0; 10], 0.0)(game) };
    for (max_games, max_steps) in [(Some(505), None), (None, Some(50_500))] {
        let standings =
            play_all(&config(Format::Rated { margin: 5, max_games, max_steps }, 10, 2), play).0;
        assert_eq!((standings.games, standings.is_settled), (500, Some(false)));
    }
}

#[test]
fn the_first_reference_has_1000_and_widens_no_range() {
    let truth = [300.0, 320.0, 340.0, 360.0, -300.0, 500.0];
    let mut config = rated(20, 6, 2);
    config.entrants[4..].iter_mut().for_each(|it| (it.is_fixed, it.is_reference) = (true, true));
    let standings = play_all(&config, among(&truth, 0.0)).0;
    assert!(standings.rows.len() == 4 && widest(&standings) <= 20.0);
    let [first, second] = [0, 1].map(|at| standings.references[at].rating.unwrap().value);
    assert!(first == 1000.0 && (1700.0..1900.0).contains(&second), "{second}");
}

#[test]
fn tables_of_three_settle_and_a_bot_that_always_forfeits_comes_last() {
    let play = |game: &Fixture| {
        let mut rng = Rng::new(game.deal.play_seed);
        let score = |entrant: usize| (entrant > 0).then(|| (rng.below(20) + 2 * entrant) as u64);
        Record { drew: 1, ..record(&Vec::from_iter(game.seating.entrants().map(score))) }
    };
    let standings = play_all(&rated(25, 6, 3), play).0;
    assert_eq!(standings.is_settled, Some(true));
    assert_eq!(Vec::from_iter(standings.rows.iter().map(|row| row.entrant)), [5, 4, 3, 2, 1, 0]);
    assert!(standings.rows[5].score.games < 300 && standings.rows[5].rating.is_none());
}
