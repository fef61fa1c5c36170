//! The ladder's games.

use rusqlite::{Connection, params};

use super::{Database, DbError, damaged, execute, from_json, query, to_json};
use crate::arbiter::{Deal, Record};
use crate::host::Rating;
use crate::store;

/// Of the games whose players have left the ladder, this many of the latest stay to be watched.
const KEPT_OLD_GAMES: u32 = 20_000;

/// How one seat fared in a game.
#[derive(Clone, Copy)]
pub(crate) struct SeatResult {
    /// A version's id, or a boss's.
    pub player: i64,
    pub place: u8,
    pub has_forfeited: bool,
}

pub(in crate::host) struct NewGame {
    pub seats: Vec<SeatResult>,
    /// A fingerprint of its seating and opening, if nobody drew a random number.
    pub start: Option<u64>,
    pub deal: Deal,
    pub record: Record,
    pub is_counted: bool,
}

/// What has happened on the ladder since it was last stored.
#[derive(Default)]
pub(in crate::host) struct LadderChanges {
    pub games: Vec<NewGame>,
    /// The players who have left it, before the rest happened.
    pub retired: Vec<i64>,
    /// The versions whose placement is over, with their ratings.
    pub ratings: Vec<(i64, Rating)>,
}

impl LadderChanges {
    pub fn retire(&mut self, players: Vec<i64>) {
        for game in &mut self.games {
            game.is_counted &= game.seats.iter().all(|seat| !players.contains(&seat.player));
        }
        self.ratings.retain(|(version, _)| !players.contains(version));
        self.retired.extend(players);
    }

    pub fn append(&mut self, later: LadderChanges) {
        self.retire(later.retired);
        self.games.extend(later.games);
        self.ratings.extend(later.ratings);
    }
}

pub(crate) struct PlayedGame {
    pub id: i64,
    pub seats: Vec<SeatResult>,
}

/// A version, as classmates may know it.
pub(crate) struct Player {
    pub team: i64,
    pub nickname: String,
}

fn select(
    sql: &Connection,
    ids: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<Vec<PlayedGame>> {
    let text = format!(
        "SELECT game, player, place, has_forfeited FROM seats WHERE game IN ({ids}) ORDER BY game, seat"
    );
    let rows = query(sql, &text, values, |row| {
        let seat =
            SeatResult { player: row.get(1)?, place: row.get(2)?, has_forfeited: row.get(3)? };
        Ok((row.get::<_, i64>(0)?, seat))
    })?;
    let game = |rows: &[(i64, SeatResult)]| PlayedGame {
        id: rows[0].0,
        seats: rows.iter().map(|it| it.1).collect(),
    };
    Ok(rows.chunk_by(|a, b| a.0 == b.0).map(game).collect())
}

impl Database {
    /// The games that the ratings rest on, each with its start.
    pub(in crate::host) fn counted_games(&self) -> Result<Vec<(PlayedGame, Option<u64>)>, DbError> {
        self.read(|sql| {
            let starts = query(
                sql,
                "SELECT start FROM games WHERE is_counted = 1 ORDER BY id",
                [],
                |row| Ok(row.get::<_, Option<i64>>(0)?.map(i64::cast_unsigned)),
            )?;
            let games = select(sql, "SELECT id FROM games WHERE is_counted = 1", [])?;
            Ok(games.into_iter().zip(starts).collect())
        })
    }

    /// At most `most` of a version's games up to `last_game`: forfeits, then losses, and the latest first.
    pub fn games_of(
        &self,
        version: i64,
        last_game: i64,
        most: u32,
    ) -> Result<Vec<PlayedGame>, DbError> {
        let ids = "SELECT game FROM seats WHERE player = ? AND game <= ?
                   ORDER BY has_forfeited DESC, place DESC, game DESC LIMIT ?";
        self.read(|sql| select(sql, ids, params![version, last_game, most]))
    }

    pub fn game(&self, id: i64) -> Result<Option<(PlayedGame, Deal, Record)>, DbError> {
        self.read(|sql| {
            let Some(game) = select(sql, "?", [id])?.pop() else { return Ok(None) };
            let (deal, record) =
                sql.query_row("SELECT deal, record FROM games WHERE id = ?", [id], |row| {
                    let (play_seed, opening_seed, board_seed, opening) = from_json(row, 0)?;
                    let record =
                        store::json::read_record(&row.get::<_, String>(1)?, game.seats.len());
                    let record = record.map_err(|why| damaged(1, why))?;
                    Ok((Deal { play_seed, opening_seed, board_seed, opening }, record))
                })?;
            Ok(Some((game, deal, record)))
        })
    }

    pub(in crate::host) fn last_game(&self) -> Result<i64, DbError> {
        self.read(|sql| {
            sql.query_row("SELECT coalesce(max(id), 0) FROM games", [], |row| row.get(0))
        })
    }

    /// Who each of these versions is. `None` for one that has been erased.
    pub fn players(&self, versions: &[i64]) -> Result<Vec<Option<Player>>, DbError> {
        let text =
            "SELECT s.team, first.nickname FROM versions v JOIN students s ON s.number = student
                    JOIN students first ON first.number = s.team WHERE v.id = ?";
        let player = |sql: &Connection, id: i64| {
            Ok(query(sql, text, [id], |row| {
                Ok(Player { team: row.get(0)?, nickname: row.get(1)? })
            })?
            .pop())
        };
        self.read(|sql| versions.iter().map(|&id| player(sql, id)).collect())
    }

    pub(in crate::host) fn save_ladder(&self, changes: &LadderChanges) -> Result<(), DbError> {
        self.write_unsynced(|sql| {
            for player in &changes.retired {
                let text = "UPDATE games SET is_counted = 0
                            WHERE is_counted = 1 AND id IN (SELECT game FROM seats WHERE player = ?)";
                execute(sql, text, [player])?;
                execute(sql, "UPDATE versions SET is_placed = 0 WHERE id = ?", [player])?;
            }
            changes.games.iter().try_for_each(|game| add_game(sql, game))?;
            for (version, rating) in &changes.ratings {
                let text = "UPDATE versions SET rating = ?, is_placed = 1 WHERE id = ?";
                execute(sql, text, params![to_json(rating), version])?;
            }
            if !changes.retired.is_empty() {
                let text = "DELETE FROM games WHERE id IN (
                              SELECT id FROM games WHERE is_counted = 0 ORDER BY id DESC LIMIT -1 OFFSET ?)";
                execute(sql, text, [KEPT_OLD_GAMES])?;
            }
            Ok(())
        })
    }
}

/// A game of a student who was erased while it was played is dropped.
fn add_game(
    sql: &Connection,
    NewGame { seats, start, deal, record, is_counted }: &NewGame,
) -> rusqlite::Result<()> {
    for seat in seats.iter().filter(|seat| seat.player > 0) {
        if !sql.prepare_cached("SELECT 1 FROM versions WHERE id = ?")?.exists([seat.player])? {
            return Ok(());
        }
    }
    let deal = to_json(&(deal.play_seed, deal.opening_seed, deal.board_seed, deal.opening));
    let (start, record) = (start.map(u64::cast_signed), store::json::record(record, seats.len()));
    execute(
        sql,
        "INSERT INTO games (is_counted, start, deal, record) VALUES (?, ?, ?, ?)",
        params![is_counted, start, deal, record],
    )?;
    let id = sql.last_insert_rowid();
    for (number, seat) in (1..).zip(seats) {
        let values = params![id, number, seat.player, seat.place, seat.has_forfeited];
        execute(sql, "INSERT INTO seats VALUES (?, ?, ?, ?, ?)", values)?;
    }
    Ok(())
}
