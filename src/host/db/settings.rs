//! What holds for the whole course, and the log of the teacher's actions.

use rusqlite::{Connection, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::{Database, DbError, execute, from_json, query, to_json};
use crate::host::v1::Frozen;
use crate::host::{HostConfig, Visibility, now};
use crate::store;

/// How many of the latest actions are shown.
const SHOWN_ACTIONS: u32 = 500;

#[derive(Clone, Copy)]
pub(crate) enum SettingKey {
    /// The address that links start with.
    Url,
    /// The hash of the teacher's link.
    TeacherLink,
    Due,
    /// The deadline in `host.ron` at the latest start. Only a change there replaces [`SettingKey::Due`].
    ConfiguredDue,
    TimeZone,
    /// The rules and limits, and the opening, so that an import can check a version.
    Rules,
    RulesKey,
    Visibility,
    Frozen,
}

impl SettingKey {
    fn name(self) -> &'static str {
        match self {
            SettingKey::Url => "url",
            SettingKey::TeacherLink => "teacher_link",
            SettingKey::Due => "due",
            SettingKey::ConfiguredDue => "configured_due",
            SettingKey::TimeZone => "time_zone",
            SettingKey::Rules => "rules",
            SettingKey::RulesKey => "rules_key",
            SettingKey::Visibility => "visibility",
            SettingKey::Frozen => "frozen",
        }
    }
}

pub(crate) struct LoggedAction {
    pub at: i64,
    pub action: String,
    /// The name and id of the student whom it concerned, unless they have been erased.
    pub student: Option<String>,
}

pub(super) fn get<T: DeserializeOwned>(
    sql: &Connection,
    name: SettingKey,
) -> rusqlite::Result<Option<T>> {
    let text = "SELECT value FROM settings WHERE name = ?";
    Ok(query(sql, text, [name.name()], |row| from_json::<Option<T>>(row, 0))?.pop().flatten())
}

pub(super) fn set(
    sql: &Connection,
    name: SettingKey,
    value: &impl Serialize,
) -> rusqlite::Result<()> {
    execute(sql, "REPLACE INTO settings VALUES (?, ?)", [name.name(), &to_json(value)]).map(drop)
}

pub(super) fn log(sql: &Connection, action: &str, student: Option<i64>) -> rusqlite::Result<()> {
    execute(sql, "INSERT INTO log VALUES (NULL, ?, ?, ?)", params![now(), action, student])
        .map(drop)
}

impl Database {
    pub fn setting<T: DeserializeOwned>(&self, name: SettingKey) -> Result<Option<T>, DbError> {
        self.read(|sql| get(sql, name))
    }

    /// Takes over what `host.ron` says, and gives the key of its rules. Other rules than the last
    /// start a new ladder.
    pub(in crate::host) fn start_serving(
        &self,
        config: &HostConfig,
        url: &str,
    ) -> Result<String, DbError> {
        let rules = (store::json::config(&config.plan.lineup.config), config.plan.schedule.opening);
        let hash = Sha256::digest(to_json(&(store::ENGINE_VERSION, &rules)));
        let key = format!("{hash:x}")[..16].to_owned();
        let is_current = self.read(|sql| {
            Ok(get(sql, SettingKey::RulesKey)?.as_ref() == Some(&key)
                && get::<String>(sql, SettingKey::Url)?.as_deref() == Some(url)
                && get(sql, SettingKey::ConfiguredDue)? == config.due
                && get::<String>(sql, SettingKey::TimeZone)?.as_deref()
                    == config.time_zone.iana_name())
        })?;
        // So that the server can start on a full disk.
        if is_current {
            return Ok(key);
        }
        self.write(|sql| {
            let before = get::<String>(sql, SettingKey::RulesKey)?;
            if before.as_ref().is_some_and(|before| *before != key) {
                sql.execute_batch(
                    "DELETE FROM seats; DELETE FROM games;
                     UPDATE versions SET rating = NULL, is_placed = 0",
                )?;
                set(sql, SettingKey::Frozen, &())?;
                if get(sql, SettingKey::Visibility)? == Some(Visibility::Frozen) {
                    set(sql, SettingKey::Visibility, &Visibility::Hidden)?;
                }
                log(sql, "The rules or the engine changed, which started a new ladder", None)?;
            }
            if get(sql, SettingKey::ConfiguredDue)? != config.due {
                set(sql, SettingKey::Due, &config.due)?;
                set(sql, SettingKey::ConfiguredDue, &config.due)?;
                log(sql, "Took the deadline from host.ron", None)?;
            }
            set(sql, SettingKey::Rules, &rules)?;
            set(sql, SettingKey::RulesKey, &key)?;
            set(sql, SettingKey::TimeZone, &config.time_zone.iana_name())?;
            set(sql, SettingKey::Url, &url)
        })?;
        Ok(key)
    }

    /// `due` has the deadline, and how it is shown.
    pub fn set_due(&self, due: Option<(i64, String)>) -> Result<(), DbError> {
        let (due, shown) = due.unzip();
        let action =
            shown.map_or("Removed the deadline".into(), |it| format!("Set the deadline to {it}"));
        self.write(|sql| set(sql, SettingKey::Due, &due).and_then(|()| log(sql, &action, None)))
    }

    pub fn visibility(&self) -> Result<Visibility, DbError> {
        Ok(self.setting(SettingKey::Visibility)?.unwrap_or_default())
    }

    pub(in crate::host) fn set_visibility(
        &self,
        visibility: Visibility,
        frozen: Option<Frozen>,
    ) -> Result<(), DbError> {
        let action = match visibility {
            Visibility::Open => "Opened the ladder",
            Visibility::Frozen => "Froze the ladder",
            Visibility::Hidden => "Hid the ladder",
        };
        self.write(|sql| {
            set(sql, SettingKey::Visibility, &visibility)?;
            set(sql, SettingKey::Frozen, &frozen)?;
            log(sql, action, None)
        })
    }

    /// The latest first.
    pub fn actions(&self) -> Result<Vec<LoggedAction>, DbError> {
        let text = "SELECT at, action, name || ' (' || s.id || ')' FROM log
                    LEFT JOIN students s ON s.number = student ORDER BY log.id DESC LIMIT ?";
        self.read(|sql| {
            query(sql, text, [SHOWN_ACTIONS], |row| {
                Ok(LoggedAction { at: row.get(0)?, action: row.get(1)?, student: row.get(2)? })
            })
        })
    }
}
