//! Cells, lists of moves, players and match files.

use std::collections::BTreeSet;

use clap::{Args, Command, FromArgMatches};

use super::accepted;
use crate::analysis::{flags, read_moves};
use crate::arbiter::Deal;
use crate::cli::flags::RuleFlags;
use crate::config::player_spec::PlayerSpec;
use crate::config::{MatchSpec, Plan};
use crate::games::{Grid, Rules, Ultimate, with_game};
use crate::rules::{Cell, Game, Rng};
use crate::support::{Inputs, Origin, ron, text};

pub(super) fn cells(bytes: &[u8]) -> bool {
    let typed = String::from_utf8_lossy(bytes);
    if let Ok(cell) = typed.parse::<Cell>() {
        let plain = typed.trim().to_lowercase();
        let (letters, digits) = plain.split_at(plain.find(char::is_numeric).unwrap());
        assert_eq!(cell.to_string(), format!("{letters}{}", digits.trim_start_matches('0')));
    }
    let grid = |width, height, seats| Rules::Grid(Grid::new(width, height, 3, seats).unwrap());
    let games = [grid(3, 3, 2), grid(64, 11, 3), Rules::Ultimate(Ultimate::default())];
    let is_read = |rules: &Rules| {
        let read =
            |typed: &str| read_moves(rules, Deal::new(0), &Origin::of_flag("--moves", typed));
        let Some((moves, seat)) = accepted(read(&typed)) else { return false };
        assert_eq!(seat.index(), moves.len() % rules.seats());
        assert_eq!(BTreeSet::from_iter(&moves).len(), moves.len());
        assert_eq!(read(&moves.join(" ")).unwrap(), (moves, seat));
        true
    };
    games.iter().map(is_read).collect::<Vec<_>>().contains(&true)
}

pub(super) fn players(bytes: &[u8]) -> bool {
    let parse = |typed: &str| PlayerSpec::parse(typed, &Origin::of_flag("", typed));
    let typed = String::from_utf8_lossy(bytes);
    let Some(spec) = accepted(parse(&typed)) else { return false };
    assert!(!spec.target.is_empty() && spec.target == spec.target.trim());
    assert_eq!(spec.origin.text(), spec.target);
    assert_eq!(spec.option_values().len(), spec.options.len());
    for option in &spec.options {
        let written = option.origin.text();
        assert!(written.starts_with(&option.name) && written.ends_with(&option.typed));
    }
    let name = spec.entrant_name("bot");
    assert!(!name.contains(char::is_control));
    if text::one_line(&typed, usize::MAX) == typed {
        assert_eq!(parse(&name).unwrap().option_values(), spec.option_values());
    }
    true
}

/// The roster is read but not looked up, so that no input leads to a file.
pub(super) fn match_files(bytes: &[u8]) -> bool {
    let plan = |source: String| {
        let file = Origin::of_file("match.ron".into(), source);
        MatchSpec::from_fields(ron::document(&file, "Match")?, &file, &mut Inputs::default())?
            .plan_for_tool(&[], &mut Inputs::default())
    };
    let source = text::decode(bytes, text::Expect::Western).text;
    if source.contains("word_list") {
        return false;
    }
    let Some(plain) = accepted(plan(source.clone())) else { return false };
    assert_eq!(plain.lineup.config.pieces.len(), plain.rules().seats());
    let commented = plan(format!("// \"a comment\" (\n{source}\n/* ] */")).unwrap();
    assert_flags_give_the_same_rules(&plain);
    let facts =
        |plan: Plan| (flags(&plan), plan.schedule.opening, plan.schedule.games, plan.clock());
    assert_eq!(facts(plain), facts(commented));
    true
}

/// The commands that ttt suggests rest on this.
fn assert_flags_give_the_same_rules(plan: &Plan) {
    let settings = plan.lineup.config.settings();
    let given = settings.iter().filter(|it| !it.is_default);
    let arguments = given.map(|it| format!("--{}={}", it.option.flag(), it.value.to_typed()));
    let inputs = &mut Inputs::default();
    let command = RuleFlags::augment_args(Command::new("")).no_binary_name(true);
    let flags = RuleFlags::from_arg_matches(&command.try_get_matches_from(arguments).unwrap());
    let again = flags.unwrap().spec(inputs).unwrap().plan_for_tool(&[], inputs).unwrap();
    let facts = |plan: &Plan| {
        let scene =
            with_game!(plan.rules(), game => game.scene(&game.start(&mut Rng::new(1)), None));
        (
            plan.rules().to_string(),
            plan.lineup.config.pieces.clone(),
            plan.lineup.config.limits,
            scene,
        )
    };
    assert_eq!(facts(&again), facts(plan));
}
