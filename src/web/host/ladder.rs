//! The ladder as the class sees it, and the names on it.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::call::{Call, Reply, reply};
use crate::host::{LadderEntry, Visibility};
use crate::support::text;
use crate::web::error::ApiError;

const MAX_NAME: usize = 30;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LadderView {
    pub standings: Vec<LadderRow>,
    /// Whether no game waits.
    pub settled: bool,
    pub visibility: Visibility,
    /// The lowest boss whose rating the visitor has not passed.
    pub next_boss: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LadderRow {
    /// `None` for a boss, and until a first version's placement has ended.
    pub rank: Option<usize>,
    pub rank_low: Option<usize>,
    pub rank_high: Option<usize>,
    pub name: String,
    pub rating: Option<i64>,
    pub low: Option<i64>,
    pub high: Option<i64>,
    pub games: u32,
    pub boss: bool,
    pub me: bool,
    /// How many games of a new version's placement are played, and how many it has.
    pub placement: Option<[u32; 2]>,
    /// What names it as the opponent of a test game.
    pub player: i64,
}

pub(super) fn show(call: &Call) -> Reply {
    let host = call.host();
    // Before the standings, so that settled ones are never out of date.
    let (settled, visibility) = (host.is_settled(), host.db.visibility()?);
    let standings = match visibility {
        Visibility::Hidden if call.is_teacher() => host.live_standings(),
        _ => host.public_standings()?.0,
    };
    let players = host.db.players(&Vec::from_iter(standings.rows.iter().map(|it| it.player)))?;
    let rows = standings.rows.iter().zip(players).filter_map(|(entry, player)| match player {
        Some(player) => Some(row(entry, player.nickname, call.is_in(player.team))),
        None => Some(row(entry, host.config.boss(entry.player)?.title().into(), false)),
    });
    let mut standings = Vec::from_iter(rows);
    let unlisted = host.config.bosses.iter().filter(|_| standings.is_empty());
    let unlisted =
        Vec::from_iter(unlisted.map(|boss| {
            row(&LadderEntry::new(boss.id, None, 0), boss.entrant.title().into(), false)
        }));
    standings.extend(unlisted);
    let own = standings.iter().find(|row| row.me).and_then(|row| row.rating);
    let has_next = !call.is_teacher() && visibility != Visibility::Hidden;
    let above = standings.iter().filter(|row| row.boss && row.rating >= own && has_next);
    let next_boss =
        above.min_by_key(|row| row.rating.unwrap_or(i64::MAX)).map(|row| row.name.clone());
    reply(LadderView { standings, settled, visibility, next_boss })
}

fn row(entry: &LadderEntry, name: String, me: bool) -> LadderRow {
    LadderRow {
        rank: entry.rank,
        rank_low: entry.rank_range.map(|[best, _]| best),
        rank_high: entry.rank_range.map(|[_, worst]| worst),
        name,
        rating: entry.rating.map(|it| it.value),
        low: entry.rating.map(|it| it.low),
        high: entry.rating.map(|it| it.high),
        games: entry.games,
        boss: entry.player < 0,
        me,
        placement: entry.placement,
        player: entry.player,
    }
}

pub(super) fn rename(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Renaming {
        name: String,
    }
    let (Renaming { name }, host) = (call.json()?, call.host());
    let name = name.nfkc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
    if call.student()?.is_name_locked {
        return Err(ApiError::unprocessable("your teacher has reset this name")
            .help("ask them to allow a new one"));
    }
    if !is_plain(&name) {
        return Err(ApiError::unprocessable(format!(
            "a name has 1 to {MAX_NAME} visible characters"
        ))
        .help("choose a shorter or plainer one"));
    }
    let is_a_boss = host
        .config
        .bosses
        .iter()
        .any(|it| it.entrant.title().to_lowercase() == name.to_lowercase());
    if is_a_boss || !host.db.set_nickname(call.student()?.team, &name)? {
        return Err(
            ApiError::new(StatusCode::CONFLICT, "that name is taken").help("choose another")
        );
    }
    reply(name)
}

/// No character that hides, reorders text, or piles up over the lines around it.
fn is_plain(name: &str) -> bool {
    let is_invisible = |c| {
        matches!(
            c,
            '\u{ad}' | '\u{115f}' | '\u{1160}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}'
                ..='\u{206f}' | '\u{2800}' | '\u{feff}'
        )
    };
    (1..=MAX_NAME).contains(&name.graphemes(true).count())
        && unicode_width::UnicodeWidthStr::width(name) > 0
        && name.graphemes(true).all(|it| it.chars().count() <= 8)
        && !name.contains(is_invisible)
        && text::harmless(name) == name
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_is_any_short_visible_text() {
        for name in ["Zoë", "<b>&", "井字棋", "👩‍💻 bot"] {
            assert!(super::is_plain(name), "{name}");
        }
        let piled = format!("a{}", "\u{301}".repeat(20));
        for name in ["", "\u{200d}", "a\u{200b}", "a\u{202e}b", "a\x1b[2J", &"a".repeat(31), &piled]
        {
            assert!(!super::is_plain(name), "{name:?}");
        }
    }
}
