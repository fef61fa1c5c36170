//! Made-up games, for this folder's tests.

use super::{Format, Participant, ScheduleConfig, Standings, Tournament};
use crate::arbiter::{Fault, Fixture, Forfeit, Reason, Record, Seating};
use crate::rules::{Outcome, Rng, Seat};

pub fn fixture(entrants: &[usize]) -> Fixture {
    Fixture { seating: Seating::new(entrants.iter().copied()), ..Fixture::default() }
}

/// A game in which the seats scored so. `None` stands for a forfeit.
pub fn record(scores: &[Option<u64>]) -> Record {
    let failed = Seat::all(scores.len()).filter(|seat| scores[seat.index()].is_none());
    let forfeit = |seat| Forfeit { seat, after: 0, fault: Fault::new(Reason::Error, "it broke") };
    Record {
        outcome: Outcome::by_score(scores),
        forfeits: failed.map(forfeit).collect(),
        ..Record::default()
    }
}

/// A tournament of scripts that are named by their numbers.
pub fn config(format: Format, entrants: usize, seats: usize) -> ScheduleConfig {
    let entrant = |number: usize| Participant {
        name: number.to_string(),
        is_script: true,
        ..Participant::default()
    };
    ScheduleConfig {
        format: Some(format),
        seed: 7,
        entrants: (0..entrants).map(entrant).collect(),
        seats,
        games: 1,
        tiebreak_opening: 2,
        step_limit: 1000,
        ..ScheduleConfig::default()
    }
}

/// The fixed opponents come last.
pub fn gauntlet(challengers: usize, fixed: usize, seats: usize) -> ScheduleConfig {
    let mut config = config(Format::Gauntlet { against: Vec::new() }, challengers + fixed, seats);
    config.entrants[challengers..].iter_mut().for_each(|entrant| entrant.is_fixed = true);
    config
}

/// Plays a whole tournament, with `play` for the arbiter. It also gives the games of each round.
pub fn play_all(
    config: &ScheduleConfig,
    mut play: impl FnMut(&Fixture) -> Record,
) -> (Standings, Vec<Vec<Fixture>>) {
    let mut tournament = Tournament::new(config.clone()).unwrap();
    let mut rounds: Vec<Vec<Fixture>> = Vec::new();
    while let Some(round) = tournament.next_round() {
        let round: Vec<Fixture> = round.collect();
        round.iter().for_each(|fixture| tournament.add(fixture, &play(fixture)));
        rounds.push(round);
    }
    let (standings, count) = (tournament.standings(), tournament.game_count());
    assert!(standings.is_complete && (count.least..=count.most).contains(&standings.games));
    (standings, rounds)
}

/// A game that the entrant with the lowest number wins.
pub fn lowest_wins(fixture: &Fixture) -> Record {
    let score = |entrant: usize| Some((Seating::MAX_ENTRANTS - entrant) as u64);
    record(&fixture.seating.entrants().map(score).collect::<Vec<_>>())
}

/// A game of wins, draws and forfeits that depends on its deal alone.
pub fn by_chance(fixture: &Fixture) -> Record {
    let mut rng = Rng::new(fixture.deal.play_seed);
    let mut score = |_| Some(rng.below(3) as u64).filter(|_| rng.below(8) > 0);
    let scores: Vec<_> = fixture.seating.entrants().map(&mut score).collect();
    let steps = [(); Seat::MAX].map(|()| rng.below(3) as u64);
    Record { drew: rng.below(2) as u8, steps, peak_steps: steps, ..record(&scores) }
}

/// A game of two in which seat 1 expects `score`, and this share of all games is drawn.
pub fn by_odds(fixture: &Fixture, score: f64, draws: f64) -> Record {
    let luck = Rng::new(fixture.deal.play_seed).fraction();
    let first = u64::from(luck < score - draws / 2.0) + u64::from(luck < score + draws / 2.0);
    Record { drew: 1, ..record(&[Some(first), Some(1)]) }
}
