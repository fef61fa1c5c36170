//! The executor as a server uses it: with no command line, and with several queues at once.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use super::*;
use crate::arbiter::{Deal, Seating};
use crate::bots::builtin::Builtin;
use crate::bots::{Limits, Program};
use crate::games::{Grid, Rules};
use crate::rules::{Piece, Seat};

fn lineup(players: [Builtin; 2]) -> Lineup {
    let rules = Rules::Grid(Grid::new(3, 3, 3, 2).unwrap());
    let config = GameConfig {
        rules,
        pieces: Piece::defaults(2),
        limits: Limits::default(),
        book: Arc::default(),
    };
    Lineup::of_programs(&Arc::new(config), players.map(Program::from))
}

fn fixture(number: u64) -> Fixture {
    Fixture { seating: Seating::new([0, 1]), number, deal: Deal::new(number) }
}

#[test]
fn games_come_back_in_order_whatever_the_jobs() {
    let lineup = lineup([Builtin::Minimax { depth: None, nodes: None }, Builtin::Random]);
    let games = |jobs| {
        let mut games = Vec::new();
        let keep = |fixture: &Fixture, record: &Record| {
            games.push((fixture.number, record.clone()));
            Ok::<_, WorkerError>(())
        };
        Executor::new(Some(jobs)).run(&lineup, (0..60).map(fixture), keep).unwrap();
        games
    };
    let alone = games(1);
    assert!(alone.iter().zip(0..).all(|((number, _), index)| *number == index));
    assert!(alone.iter().all(|(_, record)| record.outcome.places()[Seat::FIRST.index()] == 1));
    assert_eq!(games(5), alone);
    assert_eq!(Executor::new(None).play(&lineup, fixture(7)).unwrap(), alone[7].1);
}

#[test]
fn a_short_queue_ends_beside_an_endless_one_which_can_then_be_cancelled() {
    let (first, lineup) = (Executor::new(Some(1)), lineup([Builtin::Random, Builtin::Blocker]));
    let (second, is_done, (started, has_started)) =
        (first.new_queue(), AtomicBool::new(false), mpsc::channel());
    std::thread::scope(|scope| {
        let endless = scope.spawn(|| {
            first.run(&lineup, (0..).map(fixture), |fixture, _| {
                (fixture.number == 5000).then(|| started.send(()));
                if is_done.load(Relaxed) {
                    Err(crate::support::Problem::new("enough"))
                } else {
                    Ok(())
                }
            })
        });
        has_started.recv().unwrap();
        let mut count = 0;
        let note = |_: &Fixture, _: &Record| {
            count += 1;
            Ok::<_, WorkerError>(())
        };
        second.run(&lineup, (0..5000).map(fixture), note).unwrap();
        is_done.store(true, Relaxed);
        assert_eq!(count, 5000);
        assert!(endless.join().unwrap().is_err());
    });
    assert!(first.play(&lineup, fixture(0)).is_ok());
}
