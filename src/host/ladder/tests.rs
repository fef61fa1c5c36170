//! The ladder on players of known strength, with no Lua and no file.

use std::collections::HashMap;

use super::field::{Entry, Field, LadderEntrant};
use super::standings::{self, Standings};
use crate::host::db::SeatResult;
use crate::rules::Rng;

const BOSS: i64 = -1;

fn field(seats: usize) -> Field {
    Field::new(seats, [(BOSS, LadderEntrant::default())].into())
}

/// Version `id` is of team `id % 100`.
fn enter(field: &mut Field, ids: &[i64]) -> Vec<i64> {
    let entries = Vec::from_iter(ids.iter().map(|&id| Entry { id, team: id % 100, cost: 0 }));
    let teams: HashMap<_, _> = field.players.keys().map(|&id| (id, id % 100)).collect();
    field.follow(&entries, &teams)
}

fn refit(field: &mut Field) {
    let games = Vec::from_iter(field.games.iter().map(|game| game.0.clone()));
    field.take_ratings(standings::fit(&Vec::from_iter(field.players.keys().copied()), &games));
}

/// Each point of an id's last two digits is worth 40 Elo. Without `chance`, all games are draws
/// that nobody could have varied. Gives the tables played.
fn settle(field: &mut Field, has_chance: bool) -> usize {
    let (mut rng, mut tables) = (Rng::new(1), 0);
    while !field.is_settled() {
        for _ in 0..20 {
            let Some(table) = field.next_table(false, &mut rng) else { break };
            let mut new_games = 0;
            for turn in 0..table.games() as usize {
                let mut ids = table.players.clone();
                ids.rotate_left(turn % field.seats);
                let mut score =
                    |id: &i64| (id % 100) as f64 * 40.0 / 173.7 - (-rng.fraction().ln()).ln();
                let scores =
                    Vec::from_iter(ids.iter().map(|id| if has_chance { score(id) } else { 0.0 }));
                let seat = |(&player, own): (&i64, &f64)| {
                    let place = 1 + scores.iter().filter(|other| *other > own).count() as u8;
                    SeatResult { player, place, has_forfeited: false }
                };
                let start = ids.iter().fold(0, |hash: u64, id| hash << 8 | (id + 1) as u64);
                let seats = Vec::from_iter(ids.iter().zip(&scores).map(seat));
                new_games += usize::from(field.add_game(&seats, (!has_chance).then_some(start)));
            }
            field.leave_table(&table, &[], Some(new_games));
            tables += 1;
        }
        refit(field);
    }
    tables
}

fn ranked(field: &Field) -> Vec<i64> {
    Standings::of(field).rows.iter().filter(|it| it.rank.is_some()).map(|it| it.player).collect()
}

#[test]
fn it_settles_in_the_order_of_strength_at_any_table() {
    for seats in [2, 3, 8] {
        let mut field = field(seats);
        enter(&mut field, &[1, 5, 9, 13]);
        settle(&mut field, true);
        assert_eq!(ranked(&field), [13, 9, 5, 1], "{seats}");
        assert_eq!(field.players[&BOSS].rating.unwrap().value, 1500);
        assert_eq!(settle(&mut field, true), 0);
    }
}

#[test]
fn a_predecessor_stands_until_the_placement_ends_and_then_its_games_go() {
    let mut field = field(2);
    enter(&mut field, &[1, 9]);
    settle(&mut field, true);
    assert!(enter(&mut field, &[101, 9]).is_empty());
    // One that is replaced before its placement ends never has a rank.
    assert_eq!(enter(&mut field, &[201, 9]), [101]);
    assert_eq!(ranked(&field), [9, 1]);
    assert!(Standings::of(&field).rows.iter().any(|it| it.player == 1 && it.is_placing()));
    settle(&mut field, true);
    assert_eq!(enter(&mut field, &[201, 9]), [1]);
    assert_eq!(ranked(&field), [9, 201]);
    let of_9 = field.games.iter().filter(|(seats, _)| seats.iter().any(|it| it.player == 9));
    assert_eq!(of_9.count(), field.players[&9].games as usize);
    assert!(field.games.iter().all(|(seats, _)| seats.iter().all(|it| it.player != 1)));
}

#[test]
fn repeats_count_for_nothing_and_the_ladder_still_ends() {
    let mut field = field(2);
    enter(&mut field, &[1, 2, 3]);
    settle(&mut field, false);
    assert_eq!((field.games.len(), ranked(&field).len()), (12, 3));
}

#[test]
fn a_team_of_slow_bots_holds_one_thread_however_often_it_changes_its_version() {
    let (mut field, mut rng) = (field(2), Rng::new(1));
    let slow = |id| Entry { id, team: id % 100, cost: u64::MAX };
    field.follow(&[slow(1)], &HashMap::new());
    assert!(field.next_table(true, &mut rng).is_none());
    let table = field.next_table(false, &mut rng).unwrap();
    field.follow(&[slow(101)], &HashMap::new());
    assert!(field.next_table(false, &mut rng).is_none());
    field.leave_table(&table, &[1 << 40, 0], Some(0));
    field.follow(&[slow(201), slow(202)], &HashMap::new());
    assert_eq!(field.next_table(false, &mut rng).unwrap().players[0], 202);
}
