//! What is read of a bot's source to advise its author.

use std::sync::Arc;

use crate::arbiter::{Arbiter, Deal};
use crate::bots::lua::{LuaBot, LuaRuntime};
use crate::bots::{Limits, Program, SourceFiles};
use crate::games::Grid;
use crate::rules::{Piece, Seat};

const LIMITS: Limits = Limits { steps: 100_000, memory_mb: 2, cpu_seconds: None };

/// Any script gets a forfeit and warnings that are short, safe to show and on its own lines. It is
/// accepted if there is some advice.
pub(super) fn check(bytes: &[u8]) -> bool {
    let source = String::from_utf8_lossy(bytes);
    let script = SourceFiles::single("bot.lua", source.clone());
    let bot = Arc::new(LuaBot::new(script, Default::default(), Default::default()));
    let game = Grid::new(3, 3, 3, 2).unwrap();
    let mut players = Vec::from_iter(Seat::all(2).map(|seat| {
        let mut player = LuaRuntime::new(&game, seat, &Piece::defaults(2), LIMITS).unwrap();
        player.assign(&bot, LIMITS.steps);
        player
    }));
    let record = Arbiter::new(game).play(Deal::new(1), &mut players, &mut ()).clone();
    let warnings = Program::Lua(bot).lint(true).warnings;
    let lines = 1..=1 + source.matches('\n').count() as u32;
    assert!(warnings.iter().filter_map(|it| it.line()).all(|line| lines.contains(&line)));
    let faults = Vec::from_iter(record.forfeits.iter().map(|it| &it.fault).chain(&warnings));
    for text in faults.iter().map(ToString::to_string) {
        assert!(text.chars().count() < 1200 && !text.contains(char::is_control), "{text:?}");
    }
    faults.iter().any(|it| it.advice().is_some())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crate::rules::Rng;
    use crate::support::files;

    #[test]
    fn scripts_with_words_dropped_or_repeated_get_safe_advice() {
        let mut rng = Rng::new(1);
        let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds/scripts");
        for path in files::entries(&seeds) {
            let source = std::fs::read_to_string(path).unwrap();
            let words = Vec::from_iter(source.split_inclusive([' ', '\n', '(', '.', ':']));
            for _ in 0..100 {
                let mut mutant = words.clone();
                let (start, length) = (rng.below(words.len()), rng.below(4));
                let other = rng.pick(&words).copied().filter(|_| rng.below(2) == 0);
                mutant.splice(start..words.len().min(start + length), other);
                super::check(mutant.concat().as_bytes());
            }
        }
    }
}
