use serde_json::Value;

use super::*;
use crate::rules::Rng;
use crate::testing::vector;
use crate::tournament::testing::{by_odds, config, fixture, gauntlet, play_all, record};
use crate::tournament::{Format, Participant, ScheduleConfig};

fn data(entrants: usize, seats: usize) -> RatingData {
    RatingData::new((0..entrants).collect(), seats)
}

fn ratings(data: &RatingData) -> Vec<Estimate> {
    let everyone: Vec<usize> = (0..data.sort_keys.len()).collect();
    data.ratings(&everyone, &[], &[], |_| false).by_entrant.into_iter().flatten().collect()
}

/// The players of a reference set, and its games.
fn read(set: &Value) -> (Vec<&str>, RatingData) {
    let list = |name| set[name].as_array().unwrap().iter();
    let players: Vec<&str> = list("players").map(|name| name.as_str().unwrap()).collect();
    let mut data = data(players.len(), 2);
    for result in list("results") {
        let pair = ["a", "b"].map(|side| players.iter().position(|&p| result[side] == p).unwrap());
        for (kind, score) in [("wins", 2), ("draws", 1), ("losses", 0)] {
            for _ in 0..result[kind].as_u64().unwrap() {
                data.add(&fixture(&pair), &record(&[Some(score), Some(1)]));
            }
        }
    }
    (players, data)
}

#[test]
fn without_the_prior_the_fit_matches_the_reference() {
    for set in vector("ratings.json")["sets"].as_array().unwrap() {
        let (players, data) = read(set);
        let model =
            Model { players: players.len(), links: data.links(), prior: 0.0, anchors: Vec::new() };
        let strengths = model.fit(&(0..players.len()).collect::<Vec<_>>(), players.len());
        for (at, player) in players.into_iter().enumerate() {
            for (key, ours) in [("elo", strengths[at].above_mean), ("stderr", strengths[at].error)]
            {
                let (ours, theirs) = (ours * ELO_PER_LOGIT, set[key][player].as_f64().unwrap());
                assert!((ours - theirs).abs() < 0.001, "{key} of {player}: {ours}, not {theirs}");
            }
        }
    }
}

#[test]
fn degenerate_sets_give_finite_figures_around_the_mean() {
    for set in vector("ratings.json")["degenerate"].as_array().unwrap() {
        let (players, data) = read(set);
        let ratings = ratings(&data);
        let mean = ratings.iter().map(|rating| rating.value).sum::<f64>() / players.len() as f64;
        assert!((mean - ZERO_POINT).abs() < 1e-6);
        for Estimate { value, low, high } in ratings {
            assert!(500.0 < low && low < value && value < high && high < 2500.0, "{}", set["name"]);
        }
    }
}

#[test]
fn a_chain_of_a_billion_wins_each_still_settles() {
    let link = |first| Link { first, second: first + 1, games: 1e9, points: 1e9 };
    let model =
        Model { players: 30, links: (0..29).map(link).collect(), prior: 0.19, anchors: Vec::new() };
    let strengths = model.fit(&(0..30).collect::<Vec<_>>(), 30);
    // At the top, the prior's pull equals the losses that were to be expected.
    let [first, second] = [0, 1].map(|at| strengths[at].above_mean);
    assert!((1e9 / (1.0 + (first - second).exp()) - 0.19 * first).abs() < 1e-3);
    assert!(strengths.iter().all(|strength| strength.error.is_finite()));
}

#[test]
fn a_table_of_three_weighs_one_game_and_two_forfeits_are_not_compared() {
    let mut data = data(3, 3);
    let links = |data: &RatingData| -> Vec<_> {
        data.links().iter().map(|l| (l.first, l.second, 3.0 * l.games, 3.0 * l.points)).collect()
    };
    data.add(&fixture(&[2, 1, 0]), &record(&[Some(0), None, None]));
    assert_eq!(links(&data), [(0, 2, 1.0, 0.0), (1, 2, 1.0, 0.0)]);
    data.add(&fixture(&[0, 1, 2]), &record(&[Some(1), Some(0), Some(0)]));
    assert_eq!(links(&data), [(0, 1, 1.0, 1.0), (0, 2, 2.0, 1.0), (1, 2, 2.0, 0.5)]);
}

#[test]
fn a_rating_takes_evidence_and_a_field() {
    let mut data = data(2, 2);
    data.add(&fixture(&[0, 1]), &record(&[None, None]));
    assert_eq!(data.ratings(&[0, 1], &[], &[], |_| false).by_entrant, [None, None]);
    data.add(&fixture(&[0, 1]), &record(&[Some(0), None]));
    assert_eq!(data.ratings(&[0], &[], &[], |_| false).by_entrant, [None, None]);
}

/// The share of intervals that hold the true rating, over tournaments whose entrants span 800 Elo.
fn coverage(config: ScheduleConfig, runs: u64) -> f64 {
    let (mut covered, mut rated) = (0, 0);
    for seed in 0..runs {
        let mut rng = Rng::new(seed);
        let truth: Vec<f64> = config.entrants.iter().map(|_| 800.0 * rng.fraction()).collect();
        let fixed = config.entrants.iter().filter(|entrant| entrant.is_fixed).count();
        let zero = if fixed > 0 { &truth[truth.len() - fixed..] } else { &truth };
        let shift = ZERO_POINT - zero.iter().sum::<f64>() / zero.len() as f64;
        let play = |game: &Fixture| {
            let [first, second] = [0, 1].map(|seat| truth[game.seating.entrant(Seat::at(seat))]);
            by_odds(game, 1.0 / (1.0 + 10f64.powf((second - first) / 400.0)), 0.0)
        };
        for row in play_all(&ScheduleConfig { seed, ..config.clone() }, play).0.rows {
            let rating = row.rating.unwrap();
            rated += 1;
            covered += u32::from((rating.low..rating.high).contains(&(truth[row.entrant] + shift)));
        }
    }
    f64::from(covered) / f64::from(rated)
}

#[test]
fn intervals_cover_the_true_rating_about_95_times_in_100() {
    for (config, runs) in [
        (ScheduleConfig { games: 10, ..config(Format::RoundRobin, 8, 2) }, 300),
        (config(Format::RoundRobin, 30, 2), 80),
        (config(Format::Sample { tables: 10 }, 60, 2), 40),
        (config(Format::Swiss { rounds: 7 }, 40, 2), 50),
        (ScheduleConfig { games: 20, ..gauntlet(10, 3, 2) }, 200),
    ] {
        let (format, covered) = (config.format.clone(), coverage(config, runs));
        assert!((0.92..0.97).contains(&covered), "{format:?}: {covered}");
    }
}

/// The lower number wins three games in four. `failing` forfeits every game.
fn ratings_with(config: &ScheduleConfig, failing: &str) -> Vec<(String, Option<[i64; 3]>)> {
    let name = |entrant: usize| config.entrants[entrant].name.clone();
    let play = |game: &Fixture| {
        let names: Vec<_> = game.seating.entrants().map(name).collect();
        let score = |seat: usize| {
            let wins = (names[seat] < names[1 - seat]) != game.number.is_multiple_of(4);
            (names[seat] != failing).then_some(u64::from(wins))
        };
        Record { drew: 1, ..record(&[score(0), score(1)]) }
    };
    let rounded =
        |it: Estimate| [it.value, it.low, it.high].map(|elo| (100.0 * elo).round() as i64);
    let rows = play_all(config, play).0.rows.into_iter();
    let mut ratings: Vec<_> =
        rows.map(|row| (name(row.entrant), row.rating.map(rounded))).collect();
    ratings.sort();
    ratings
}

fn with_another(config: &ScheduleConfig, name: &str) -> ScheduleConfig {
    let mut config = config.clone();
    config.entrants.insert(0, Participant { name: name.into(), ..Participant::default() });
    config
}

#[test]
fn a_bot_that_always_forfeits_is_not_rated_and_moves_no_rating() {
    for config in [gauntlet(3, 1, 2), gauntlet(3, 2, 2), config(Format::RoundRobin, 4, 2)] {
        let config = ScheduleConfig { games: 8, ..config };
        let mut expected = ratings_with(&config, "x");
        expected.push(("x".into(), None));
        assert_eq!(ratings_with(&with_another(&config, "x"), "x"), expected);
    }
}

#[test]
fn against_one_fixed_opponent_a_rating_follows_from_its_own_games() {
    let alone = ScheduleConfig { games: 8, ..gauntlet(1, 1, 2) };
    let ratings = ratings_with(&alone, "");
    assert_eq!(ratings_with(&with_another(&alone, "weak"), "")[0], ratings[0]);

    // With 6 wins of 8, the wins that were not to be expected equal the prior's pull.
    let [value, _, high] = ratings[0].1.unwrap().map(|it| it as f64 / 100.0);
    let (strength, prior) = ((value - 1500.0) / ELO_PER_LOGIT, (ELO_PER_LOGIT / 400.0).powi(2));
    let chance = 1.0 / (1.0 + (-strength).exp());
    assert!((6.0 - 8.0 * chance - prior * strength).abs() < 1e-3);
    let error = ELO_PER_LOGIT / (8.0 * chance * (1.0 - chance) + prior).sqrt();
    assert!((high - value - 1.96 * error).abs() < 0.1);
}
