//! The arbiter against scripted players, and against records that lie.

use super::*;
use crate::bots::builtin::Builtin;
use crate::games::Grid;
use crate::rules::{Cell, Illegal, Seat};
use crate::testing::vector;

/// Plays these cells in order, and fails to load if there are none.
struct Fixed(Vec<&'static str>);

impl Player<Grid> for Fixed {
    fn load(&mut self, _: &mut Turn<'_, Grid>) -> Result<(), Fault> {
        if self.0.is_empty() { Err(Fault::new(Reason::Steps, "no moves")) } else { Ok(()) }
    }

    fn choose(&mut self, _: &mut Turn<'_, Grid>) -> Result<Cell, Fault> {
        Ok(self.0.remove(0).parse().unwrap())
    }
}

fn arbiter(side: usize, seats: usize) -> Arbiter<Grid> {
    Arbiter::new(Grid::new(side, side, 3, seats).unwrap())
}

fn three_with_a_forfeit(observer: &mut impl Observer<Grid>) -> Record {
    let mut players = [vec!["a1", "a2", "c3"], vec!["b1", "a1"], vec!["d1", "d2", "d3"]].map(Fixed);
    arbiter(4, 3).play(Deal::new(1), &mut players, observer).clone()
}

#[test]
fn the_others_play_on_after_a_forfeit() {
    let mut seen = Vec::new();
    let record = three_with_a_forfeit(&mut |event: Event<'_, Cell>, _: &_| match event {
        Event::Moved { seat, chosen, .. } => seen.push(format!("{seat}{chosen}")),
        Event::Forfeited(forfeit) => {
            seen.push(format!("{} {}", forfeit.seat, forfeit.fault.message()))
        }
        _ => {}
    });
    assert_eq!(seen, ["1a1", "2b1", "3d1", "1a2", "2 a1 is already taken", "3d2", "1c3", "3d3"]);
    assert_eq!(record.outcome().places(), [2, 3, 1]);
    assert_eq!((record.forfeits[0].after, record.forfeits[0].fault.reason()), (4, Reason::Illegal));
}

#[test]
fn two_that_fail_to_load_both_forfeit() {
    let mut arbiter = arbiter(3, 2);
    let record = arbiter.play(Deal::new(1), &mut [Fixed(vec![]), Fixed(vec![])], &mut ()).clone();
    assert_eq!(record.outcome().places(), [2, 2]);
    assert!(record.forfeits.iter().all(|forfeit| forfeit.fault.reason() == Reason::Load));
    assert_eq!(arbiter.verify(Deal::new(1), &record), Ok(()));
}

#[test]
fn a_record_that_lies_is_caught() {
    let honest = three_with_a_forfeit(&mut ());
    let verdict = |tamper: fn(&mut Record)| {
        let mut record = honest.clone();
        tamper(&mut record);
        arbiter(4, 3).verify(Deal::new(1), &record)
    };
    assert_eq!(verdict(|_| {}), Ok(()));
    assert_eq!(verdict(|record| record.opening = 1), Err(Discrepancy::Opening));
    assert_eq!(
        verdict(|record| record.moves.push_str("b4 ")),
        Err(Discrepancy::Move(8, Illegal::GameOver))
    );
    assert_eq!(verdict(|record| record.moves.make_ascii_uppercase()), Err(Discrepancy::Spelling));
    assert_eq!(verdict(|record| record.moves.truncate(18)), Err(Discrepancy::Unfinished));
    assert_eq!(verdict(|record| record.outcome = Default::default()), Err(Discrepancy::Outcome));
    assert_eq!(
        verdict(|record| record.forfeits[0].seat = Seat::FIRST),
        Err(Discrepancy::Forfeit(Seat::FIRST))
    );
    assert_eq!(
        verdict(|record| record.forfeits[0].after = 99),
        Err(Discrepancy::Forfeit(Seat::at(1)))
    );
    let taken = Illegal::Taken(Cell::new(0, 0));
    assert_eq!(
        verdict(|record| record.moves.replace_range(3..5, "a1")),
        Err(Discrepancy::Move(2, taken))
    );
}

#[test]
fn an_opening_never_ends_the_game() {
    let mut arbiter = arbiter(3, 2);
    for (seed, wanted) in (0..200).zip([7, 8, 9, 50].into_iter().cycle()) {
        arbiter.begin(Deal::new(seed).with_opening(wanted));
        assert_eq!(arbiter.record().opening, wanted.min(8));
        assert!(arbiter.turn().is_some());
    }
}

#[test]
fn random_play_has_the_exact_odds() {
    const GAMES: u64 = 400_000;
    let (mut arbiter, mut counts) = (arbiter(3, 2), [0.0; 3]);
    let mut players = [Builtin::Random.player(), Builtin::Random.player()];
    for seed in 0..GAMES {
        let winner = arbiter.play(Deal::new(seed), &mut players, &mut ()).outcome().winner();
        counts[winner.map_or(0, Seat::number)] += 1.0;
    }
    let exact = vector("solved.json");
    for (name, count) in ["draw", "seat1", "seat2"].into_iter().zip(counts) {
        let (ways, all) = exact["random_3x3"][name].as_str().unwrap().split_once('/').unwrap();
        let chance = ways.parse::<f64>().unwrap() / all.parse::<f64>().unwrap();
        let deviation = (chance * (1.0 - chance) / GAMES as f64).sqrt();
        assert!((count / GAMES as f64 - chance).abs() < 4.0 * deviation, "{name}: {count}");
    }
}

#[test]
fn a_game_keeps_only_so_much_of_what_a_seat_prints() {
    let mut record = Record::default();
    for after in 0..100 {
        record.keep_print(Seat::FIRST, after, &"é".repeat(1001));
    }
    record.keep_print(Seat::at(1), 100, "kept");
    let [first, .., last, other] = record.prints() else { panic!("too few prints") };
    assert_eq!((first.after, last.after, other.text.as_str()), (0, 99, "kept"));
    assert!(super::prints::size(record.prints(), Seat::FIRST) <= Record::MAX_PRINTED);
}
