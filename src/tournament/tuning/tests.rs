//! Seeded simulations, in which each setting's true score is known.

use super::*;

const fn numbers(values: usize) -> Axis {
    Axis { values, is_ordered: true }
}

const fn names(values: usize) -> Axis {
    Axis { values, is_ordered: false }
}

type Truth = fn(&[usize]) -> f64;

/// A fifth of the games are drawn.
fn simulate(truth: Truth, setting: &[usize], pairs: u64, rng: &mut Rng) -> Results {
    let (mut results, score) = (Results::default(), truth(setting));
    let mut game = || match rng.fraction() - score {
        ..-0.1 => 1.0,
        ..0.1 => 0.5,
        _ => 0.0,
    };
    (0..pairs).for_each(|_| results.add((game() + game()) / 2.0));
    results
}

fn tuned(axes: &[Axis], truth: Truth, pairs: u64, seed: u64) -> Tuning {
    let (mut games, mut played) = (Rng::new(!seed), 0);
    let play = |round: &[(Setting, u64)]| {
        played += round.iter().map(|it| it.1).sum::<u64>();
        Ok::<_, ()>(
            round.iter().map(|(it, pairs)| simulate(truth, it, *pairs, &mut games)).collect(),
        )
    };
    let tuning = tune(axes, pairs, &mut Rng::new(seed), play).unwrap();
    assert!(tuning.pairs == played && played <= pairs, "{played} of {pairs}");
    tuning
}

/// The setting with the highest mean, when all get the same games.
fn by_even_grid(axes: &[Axis], truth: Truth, pairs: u64, seed: u64) -> Setting {
    let mut all = vec![Vec::new()];
    for axis in axes {
        let longer = |start: &Setting| {
            Vec::from_iter((0..axis.values).map(|it| [&start[..], &[it]].concat()))
        };
        all = all.iter().flat_map(longer).collect();
    }
    let (each, rng) = (pairs.div_ceil(all.len() as u64), &mut Rng::new(seed));
    rng.shuffle(&mut all);
    highest(all.into_iter(), |it| simulate(truth, it, each, rng).mean()).swap_remove(0)
}

fn away(value: usize, best: usize) -> f64 {
    value.abs_diff(best) as f64
}

/// How often each comes within 0.01 of the best score, the grid with twice the games.
fn successes(axes: &[Axis], truth: Truth, best: &[usize], pairs: u64, runs: u64) -> [usize; 2] {
    let is_best = |found: &Setting| truth(found) > truth(best) - 0.01;
    let own = (0..runs).map(|seed| tuned(axes, truth, pairs, seed).best).filter(is_best).count();
    let grid =
        (0..runs).map(|seed| by_even_grid(axes, truth, 2 * pairs, seed)).filter(is_best).count();
    println!("{axes:?}, {pairs} pairs: {own} and {grid} of {runs}");
    [own, grid]
}

#[test]
fn it_finds_the_best_as_often_as_a_grid_with_twice_the_games() {
    let cases: [(&[Axis], Truth, &[usize], u64); 4] = [
        (&[numbers(12)], |it| 0.7 - 0.05 * away(it[0], 7), &[7], 1000),
        (&[numbers(29)], |it| 0.3 + 0.4 * libm::exp(-(away(it[0], 9) / 8.0).powi(2)), &[9], 1000),
        (&[numbers(20)], |it| if it[0] == 13 { 0.7 } else { 0.5 }, &[13], 2000),
        (
            &[numbers(6), names(3)],
            |it| 0.6 - 0.06 * away(it[0], 2 + it[1]) + 0.07 * it[1] as f64,
            &[4, 2],
            1000,
        ),
    ];
    for (axes, truth, best, pairs) in cases {
        let [own, grid] = successes(axes, truth, best, pairs, RUNS);
        assert!(own >= grid && own as u64 >= RUNS * 4 / 5);
    }
}

const RUNS: u64 = 60;

#[test]
fn it_searches_more_settings_than_it_has_games() {
    let axes = [numbers(6), numbers(29), names(2), numbers(10)];
    let truth: Truth =
        |it| 0.8 - 0.05 * away(it[0], 4) - 0.0008 * away(it[1], 11).powi(2) - 0.25 * it[2] as f64;
    for seed in 0..3 {
        let Tuning { best, effects, .. } = tuned(&axes, truth, 3000, seed);
        assert!(truth(&best) > 0.78, "{best:?}");
        assert_eq!(
            Vec::from_iter(effects.iter().map(|it| it.matters)),
            [true, true, true, false],
            "{seed}"
        );
    }
}

#[test]
fn when_no_option_matters_it_says_so_19_times_in_20() {
    let cases: [(&[Axis], Truth, u64); 4] = [
        (&[numbers(6)], |_| 0.5, 300),
        (&[numbers(3), names(2)], |_| 0.88, 300),
        (&[names(2), names(2), names(2)], |_| 0.3, 60),
        (&[numbers(20)], |_| 0.5, 18),
    ];
    for (axes, truth, pairs) in cases {
        let is_alarm =
            |seed: &u64| tuned(axes, truth, pairs, *seed).effects.iter().any(|it| it.matters);
        let alarms = (0..400).filter(is_alarm).count();
        println!("{axes:?}: {alarms} false alarms in 400");
        assert!(alarms <= 20);
    }
}

#[test]
fn any_budget_is_kept_and_a_score_that_never_varies_is_no_effect() {
    for pairs in 16..40 {
        let tuning = tuned(&[numbers(101), names(2), numbers(3)], |_| 2.0, pairs, pairs);
        assert!(tuning.effects.iter().all(|it| !it.matters && it.values[0].0.value == 1.0));
    }
}

/// In how many of `runs` each option is found to matter.
fn findings(axes: &[Axis], truth: Truth, pairs: u64, runs: u64) -> Vec<u64> {
    let mut counts = vec![0; axes.len()];
    for seed in 0..runs {
        let effects = tuned(axes, truth, pairs, seed).effects;
        counts.iter_mut().zip(effects).for_each(|(count, it)| *count += u64::from(it.matters));
    }
    println!("{axes:?}, {pairs} pairs: {counts:?} of {runs}");
    counts
}

#[test]
fn a_large_effect_is_found_in_few_games_and_put_down_to_its_own_option() {
    let truth: Truth = |it| [0.37, 0.76][it[0]];
    let found = findings(&[numbers(2); 2], truth, 210, 200);
    assert!(found[0] >= 190 && found[1] <= 10);
    assert_eq!(findings(&[numbers(2); 8], truth, 1750, 2), [2, 0, 0, 0, 0, 0, 0, 0]);
    assert!(findings(&[numbers(2)], |it| [-1.0, 0.59][it[0]], 44, 100)[0] >= 95);
}

#[test]
fn an_effect_is_called_small_only_once_the_games_rule_out_a_large_one() {
    let is_small =
        |truth: Truth, pairs, seed| tuned(&[names(2)], truth, pairs, seed).effects[0].is_small();
    for seed in 0..20 {
        assert!(!is_small(|_| 0.5, 40, seed));
        assert!(!is_small(|it| [0.44, 0.56][it[0]], 400, seed));
    }
    assert!((0..20).filter(|&seed| is_small(|_| 0.5, 2000, seed)).count() >= 18);
}

#[test]
fn a_value_with_few_games_has_a_wide_range_however_alike_the_others_are() {
    let tuning = tuned(&[numbers(100)], |_| 0.5, 440, 1);
    let rare = Vec::from_iter(tuning.effects[0].values.iter().filter(|(_, pairs)| *pairs <= 1));
    assert!(!rare.is_empty() && rare.iter().all(|(it, _)| it.high - it.low > 0.4));
}
