//! The built-ins under the arbiter.

use super::WordStrategy::{Adaptive, Random, Strategist};
use super::*;
use crate::arbiter::{Arbiter, Deal, Event};
use crate::games::Rounds;
use crate::games::words::WordList;
use crate::rules::Seat;

fn arbiter(seats: usize) -> Arbiter<Words> {
    Arbiter::new(Words::new(4, 4, seats).unwrap()).with_reasons(true)
}

fn found_by(strategy: WordStrategy, seed: u64) -> Vec<String> {
    let mut arbiter = arbiter(1);
    arbiter.play(Deal::new(seed), &mut [WordPlayer::new(strategy)], &mut ());
    arbiter.state().found(Seat::FIRST).map(|word| word.text.into()).collect()
}

#[test]
fn each_finds_its_share_with_reasons_in_a_game_that_verifies() {
    let mut arbiter = arbiter(3);
    let mut players = [Random, Strategist, Adaptive { level: 6 }].map(WordPlayer::new);
    for deal in (0..20).map(Deal::new) {
        let mut reasons = 0;
        let mut count_reasons = |event: Event<'_, WordMove>, _: &Rounds| {
            reasons += usize::from(matches!(event, Event::Moved { reason: Some(_), .. }));
        };
        let record = arbiter.play(deal, &mut players, &mut count_reasons).clone();
        assert_eq!(reasons, record.moves().count());
        let rounds = arbiter.state();
        let [few, all, some] = [0, 1, 2].map(|index| rounds.found(Seat::at(index)).len());
        assert!((3..=8).contains(&few));
        assert_eq!(rounds.score(Seat::at(1)), rounds.puzzle().total());
        assert_eq!(some, (all * 30).div_ceil(100));
        assert_eq!((record.outcome().winner(), record.drew), (Some(Seat::at(1)), 0b101));
        assert_eq!(arbiter.verify(deal, &record), Ok(()));
    }
}

#[test]
fn a_player_that_has_played_before_plays_as_a_new_one() {
    let mut arbiter = arbiter(3);
    let fresh = || [Random, Strategist, Adaptive { level: 3 }].map(WordPlayer::new);
    let mut used = fresh();
    arbiter.play(Deal::new(1), &mut used, &mut ());
    let again = arbiter.play(Deal::new(2), &mut used, &mut ()).clone();
    assert_eq!(&again, arbiter.play(Deal::new(2), &mut fresh(), &mut ()));
}

#[test]
fn each_level_finds_more_than_the_last() {
    for seed in 0..5 {
        let found: Vec<_> = (1..=10).map(|level| found_by(Adaptive { level }, seed)).collect();
        for pair in found.windows(2) {
            assert!(pair[1].len() > pair[0].len() && pair[1].starts_with(&pair[0]));
        }
        assert_eq!(found[9].len(), found_by(Strategist, seed).len());
    }
}

#[test]
fn a_low_level_finds_short_everyday_words() {
    let common = WordList::common();
    for word in (0..20).flat_map(|seed| found_by(Adaptive { level: 2 }, seed)) {
        assert!(word.len() <= 4 && common.is_word(&word), "{word}");
    }
}
