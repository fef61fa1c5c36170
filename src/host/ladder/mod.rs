//! Plays the entered versions against each other and the bosses, until their ratings are known.

mod field;
mod pairing;
mod standings;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use self::standings::{LadderEntry, Standings};

use self::field::{Entry, Field, LadderEntrant};
use self::pairing::Table;
use super::db::{LadderChanges, NewGame, SeatResult};
use super::judge::Job;
use super::v1::Frozen;
use super::{
    Database, DbError, Host, HostConfig, SettingKey, Version, Visibility, lock, random_bits,
};
use crate::arbiter::{Fixture, Record, Seating};
use crate::bots::Program;
use crate::executor::{Entrant, Executor};
use crate::rules::{Rng, Seat};
use crate::support::Problem;
use crate::tournament::{self, Pairing};

/// The least time between two fits. A fit is also followed by a pause of four times its length.
const FIT_PAUSE: Duration = Duration::from_millis(100);
/// No more is played while this many games wait to be stored, as they do when the disk is full.
const MAX_UNSAVED: usize = 1000;

pub(super) struct Ladder {
    state: Mutex<State>,
    /// Signals that there may be another table to play.
    changed: Condvar,
    standings: Mutex<Arc<Standings>>,
}

struct State {
    field: Field,
    unsaved: LadderChanges,
    /// Each counts the changes of one kind, and then those that the standings have followed: to who
    /// is entered, and to the games.
    entries: [u64; 2],
    games: [u64; 2],
    /// Of the database, when the entries were last read.
    data_version: i64,
}

impl Ladder {
    pub fn load(db: &Database, config: &HostConfig) -> Result<Ladder, DbError> {
        let games = db.counted_games()?;
        let placed: HashMap<_, _> = db.placed()?.into_iter().map(|it| (it.id, it)).collect();
        let seated = games.iter().flat_map(|(game, _)| &game.seats).map(|seat| seat.player);
        let (seated, bosses) =
            (HashSet::<i64>::from_iter(seated), config.bosses.iter().map(|it| it.id));
        let player = |id: i64| {
            let of_placed = |it: &Version| LadderEntrant {
                is_placed: true,
                rating: it.rating,
                cost: it.cost,
                ..Default::default()
            };
            (id, placed.get(&id).map(of_placed).unwrap_or_default())
        };
        let ids = seated.iter().filter(|&&id| id > 0).chain(placed.keys()).copied().chain(bosses);
        let mut field =
            Field::new(config.plan.rules().seats(), BTreeMap::from_iter(ids.map(player)));
        games.iter().for_each(|(game, start)| _ = field.add_game(&game.seats, *start));
        let retired = seated.into_iter().filter(|id| !field.players.contains_key(id)).collect();
        let unsaved = LadderChanges { retired, ..LadderChanges::default() };
        let state = State { field, unsaved, entries: [1, 0], games: [1, 0], data_version: 0 };
        Ok(Ladder { state: state.into(), changed: Condvar::new(), standings: Mutex::default() })
    }

    /// Says that other versions may be entered now.
    pub fn mark_stale(&self) {
        lock(&self.state).entries[0] += 1;
    }
}

impl Host {
    pub fn live_standings(&self) -> Arc<Standings> {
        lock(&self.ladder.standings).clone()
    }

    /// What students may see: the standings, and the id of the last game.
    pub fn public_standings(&self) -> Result<(Arc<Standings>, i64), DbError> {
        if self.db.visibility()? == Visibility::Open {
            return Ok((self.live_standings(), i64::MAX));
        }
        let Some(Frozen { last_game, players }) = self.db.setting(SettingKey::Frozen)? else {
            return Ok(Default::default());
        };
        // Since then, students may have been removed, or have joined teams.
        let owners = self.db.players(&Vec::from_iter(players.iter().map(|(id, ..)| *id)))?;
        let mut teams = HashSet::<i64>::from_iter(
            self.db.students()?.iter().filter(|it| !it.is_removed).map(|it| it.team),
        );
        let rows = players.into_iter().zip(owners).filter_map(|((id, rating, games), owner)| {
            (id < 0 || teams.remove(&owner?.team))
                .then(|| LadderEntry::new(id, Some(rating), games))
        });
        Ok((Standings::ranked(rows.collect()).into(), last_game))
    }

    pub fn set_visibility(&self, visibility: Visibility) -> Result<(), DbError> {
        if self.db.visibility()? == visibility {
            return Ok(());
        }
        let (standings, last_game) = (self.live_standings(), self.db.last_game()?);
        let players =
            standings.rows.iter().filter_map(|it| Some((it.player, it.rating?, it.games)));
        let frozen = Frozen { last_game, players: players.collect() };
        self.db.set_visibility(visibility, (visibility == Visibility::Frozen).then_some(frozen))
    }

    /// Whether no check and no game waits, and the standings have them all.
    pub fn is_settled(&self) -> bool {
        // In this order, since a check marks the ladder as stale before it leaves its queue.
        self.checks.count(|job| matches!(job, Job::Check { .. })) == 0 && {
            let State { field, entries, games, .. } = &*lock(&self.ladder.state);
            entries[0] == entries[1] && games[0] == games[1] && field.is_settled()
        }
    }

    /// One round of bookkeeping, and a pause.
    pub(super) fn keep_ladder(&self) -> Result<(), DbError> {
        let start = Instant::now();
        self.update_ladder()?;
        let changes = std::mem::take(&mut lock(&self.ladder.state).unsaved);
        if !(changes.games.is_empty() && changes.retired.is_empty() && changes.ratings.is_empty()) {
            let saved = self.db.save_ladder(&changes);
            if saved.is_err() {
                let unsaved = &mut lock(&self.ladder.state).unsaved;
                let later = std::mem::replace(unsaved, changes);
                unsaved.append(later);
            }
            self.ladder.changed.notify_all();
            saved?;
        }
        thread::sleep(FIT_PAUSE.max(4 * start.elapsed()).min(20 * FIT_PAUSE));
        Ok(())
    }

    /// Brings the field and the standings up to date.
    pub(super) fn update_ladder(&self) -> Result<(), DbError> {
        // `ttt invite` changes teams from another process.
        let data_version = self.db.data_version()?;
        if std::mem::replace(&mut lock(&self.ladder.state).data_version, data_version)
            != data_version
        {
            self.follow_roster()?;
        }
        let ([entries, followed], [games, fitted]) = {
            let state = lock(&self.ladder.state);
            (state.entries, state.games)
        };
        if entries != followed {
            self.follow_entries()?;
        } else if games == fitted {
            return Ok(());
        }
        let (players, results): (Vec<_>, Vec<_>) = {
            let field = &lock(&self.ladder.state).field;
            (
                field.players.keys().copied().collect(),
                field.games.iter().map(|it| it.0.clone()).collect(),
            )
        };
        let ratings = standings::fit(&players, &results);
        let state = &mut *lock(&self.ladder.state);
        let placed = |field: &Field| field.players.values().filter(|it| it.is_placed).count();
        let before = placed(&state.field);
        state.unsaved.ratings.extend(state.field.take_ratings(ratings));
        (state.entries[1], state.games[1]) = (entries, games);
        if placed(&state.field) > before {
            // Their predecessors must leave.
            state.entries[0] += 1;
        }
        *lock(&self.ladder.standings) = Standings::of(&state.field).into();
        self.ladder.changed.notify_all();
        Ok(())
    }

    fn follow_entries(&self) -> Result<(), DbError> {
        let entered = self.db.entered(None)?;
        if let Some(key) = self.marks_key() {
            let unmarked = entered.iter().filter(|version| version.marks_under(&key).is_none());
            unmarked.for_each(|version| self.marking.push(version.team, version.id));
        }
        let ids = Vec::from_iter(lock(&self.ladder.state).field.players.keys().copied());
        let teams =
            ids.iter().zip(self.db.players(&ids)?).filter_map(|(&id, it)| Some((id, it?.team)));
        let entries = Vec::from_iter(entered.iter().map(|it| Entry {
            id: it.id,
            team: it.team,
            cost: it.cost,
        }));
        let state = &mut *lock(&self.ladder.state);
        state.unsaved.retire(state.field.follow(&entries, &teams.collect()));
        Ok(())
    }

    /// Waits for a table, and plays it.
    pub(super) fn play_table(
        &self,
        executor: &Executor,
        is_for_quick: bool,
    ) -> Result<(), Problem> {
        let (mut state, mut rng) = (lock(&self.ladder.state), Rng::new(random_bits()));
        let table = loop {
            let (was_settled, has_room) =
                (state.field.is_settled(), state.unsaved.games.len() < MAX_UNSAVED);
            if let Some(table) =
                has_room.then(|| state.field.next_table(is_for_quick, &mut rng)).flatten()
            {
                break table;
            }
            // One that has run out of opponents may be placed now.
            state.games[0] += u64::from(!was_settled && state.field.is_settled());
            state = self.ladder.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        };
        drop(state);
        let played = self.play(executor, &table);

        let state = &mut *lock(&self.ladder.state);
        let (mut steps, mut new_games) = (vec![0; table.players.len()], 0);
        for (fixture, record) in played.iter().flatten() {
            let mut has_chance = false;
            for (seat, player) in Seat::all(Seat::MAX).zip(fixture.seating.entrants()) {
                steps[player] += record.steps[seat.index()];
                if let Some(player) = state.field.players.get_mut(&table.players[player]) {
                    player.has_drawn |= record.drew >> seat.index() & 1 == 1;
                    has_chance |= player.has_drawn;
                }
            }
            let game = self.new_game(&table, fixture, record, has_chance);
            if state.field.add_game(&game.seats, game.start) {
                state.unsaved.games.push(game);
                new_games += 1;
            }
        }
        steps.truncate(if played.is_ok() { usize::MAX } else { 0 });
        state.field.leave_table(&table, &steps, played.is_ok().then_some(new_games));
        state.games[0] += 1;
        played.map(drop)
    }

    /// No games if one of the versions has been erased.
    fn play(&self, executor: &Executor, table: &Table) -> Result<Vec<(Fixture, Record)>, Problem> {
        let mut entrants = Vec::new();
        for &id in &table.players {
            entrants.push(match (self.config.boss(id), self.db.source(id)?) {
                (Some(boss), _) => boss.clone(),
                (_, Some(source)) => {
                    Entrant::new("", Program::from_source(source, Default::default()))
                }
                (None, None) => return Ok(Vec::new()),
            });
        }
        let (plan, names) = (&self.config.plan, vec![""; entrants.len()]);
        let pairing = Pairing::new(random_bits(), Seating::new(0..names.len()), &names);
        let lineup = plan.lineup.with_entrants(entrants);
        let play = |number: u32| {
            let fixture = pairing.fixture(number.into(), plan.schedule.opening);
            Ok((fixture, executor.new_queue().play(&lineup, fixture)?))
        };
        (0..table.games()).map(play).collect()
    }

    fn new_game(
        &self,
        table: &Table,
        fixture: &Fixture,
        record: &Record,
        has_chance: bool,
    ) -> NewGame {
        let seat = |(seat, player): (Seat, usize)| SeatResult {
            player: table.players[player],
            place: record.outcome().places()[seat.index()],
            has_forfeited: record.forfeit_of(seat).is_some(),
        };
        let seats = Vec::from_iter(Seat::all(Seat::MAX).zip(fixture.seating.entrants()).map(seat));
        let board = self.config.plan.schedule.deals_boards.then_some(fixture.deal.board_seed);
        let seated = seats.iter().map(|seat| seat.player.cast_unsigned());
        let start = (!has_chance).then(|| tournament::start_fingerprint(seated, board, record));
        let record = record.with_prints_cut_to(Record::LEAST_PRINTED).into_owned();
        NewGame { seats, start, deal: fixture.deal, record, is_counted: true }
    }
}
