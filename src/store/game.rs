//! A game as one row of the file.

use rusqlite::{Connection, Row, params};

use super::error::StoreError;
use super::json;
use crate::arbiter::{Deal, Fixture, Record};
use crate::rules::Seat;

/// A stored game.
#[derive(Clone, Debug)]
pub(crate) struct StoredGame {
    /// In its run's schedule, from 0.
    pub index: u64,
    pub fixture: Fixture,
    pub record: Record,
}

impl StoredGame {
    /// The seat of an entrant who is at its table.
    pub fn seat_of(&self, entrant: usize) -> Option<Seat> {
        self.fixture.seating.entrants().position(|seated| seated == entrant).map(Seat::at)
    }
}

/// Whether no seat forfeited by the watchdog, a crash or the clock, which may not happen again.
pub(crate) fn is_reproducible(record: &Record) -> bool {
    record.forfeits.iter().all(|forfeit| forfeit.fault.reason().is_reproducible())
}

/// The columns of a game that its checksum covers.
pub(super) struct Columns<'a> {
    pub players: &'a str,
    /// Its number, its opening and its three seeds.
    numbers: [i64; 5],
    account: &'a str,
}

impl<'a> Columns<'a> {
    /// What a query must select first.
    pub const NAMES: &'static str =
        "players, number, opening, play_seed, opening_seed, board_seed, account, checksum";

    /// Adds a game, and gives its id.
    pub fn insert(
        sql: &Connection,
        players: &str,
        Fixture { number, deal, seating }: &Fixture,
        record: &Record,
        is_reusable: bool,
    ) -> Result<i64, StoreError> {
        let account = &json::record(record, seating.seats());
        let numbers =
            [*number, deal.opening.into(), deal.play_seed, deal.opening_seed, deal.board_seed]
                .map(u64::cast_signed);
        let (checksum, [a, b, c, d, e]) =
            (Columns { players, numbers, account }.checksum(), numbers);
        sql.prepare_cached("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
            .execute(params![players, a, b, c, d, e, account, checksum, is_reusable])?;
        Ok(sql.last_insert_rowid())
    }

    /// A row as it stands, whatever its checksum says.
    pub fn unchecked(row: &'a Row) -> Result<Columns<'a>, StoreError> {
        let text = |column: usize| {
            row.get_ref(column)?.as_str().map_err(|_| StoreError::Damage("a game is not text"))
        };
        let numbers = [row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?, row.get(5)?];
        Ok(Columns { players: text(0)?, numbers, account: text(6)? })
    }

    pub fn checked(row: &'a Row) -> Result<Columns<'a>, StoreError> {
        let columns = Columns::unchecked(row)?;
        (columns.checksum() == row.get::<_, u32>(7)?)
            .then_some(columns)
            .ok_or(StoreError::Damage("a game is not as it was stored"))
    }

    fn checksum(&self) -> u32 {
        let mut crc = flate2::Crc::new();
        crc.update(self.players.as_bytes());
        crc.update(self.numbers.map(i64::to_le_bytes).as_flattened());
        crc.update(self.account.as_bytes());
        crc.sum()
    }

    /// Its number at its table, and its deal.
    pub fn deal(&self) -> (u64, Deal) {
        let [number, opening, play_seed, opening_seed, board_seed] =
            self.numbers.map(i64::cast_unsigned);
        (number, Deal { play_seed, opening_seed, board_seed, opening: opening as u32 })
    }

    pub fn record(&self, seats: usize) -> Result<Record, StoreError> {
        json::parse_record(self.account, seats)
    }
}
