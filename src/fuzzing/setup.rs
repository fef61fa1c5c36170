//! Cells, lists of moves, players and match files.

use std::collections::BTreeSet;

use clap::{Args, Command, FromArgMatches};

use super::accepted;
use crate::analysis::{flag_values, flags, read_moves};
use crate::arbiter::Deal;
use crate::games::{Grid, Rules, Ultimate, with_game};
use crate::rules::{Cell, Game, Rng};
use crate::setup::player_spec::PlayerSpec;
use crate::setup::{Context, Draft, Origin, Plan, RuleFlags, ron};
use crate::text;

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
        Draft::from_fields(ron::document(&file, "Match")?, &file, Context::default())?
            .plan_for_tool(&[])
    };
    let source = text::decode(bytes, text::Expect::Western).text;
    if source.contains("word_list") {
        return false;
    }
    let Some(plain) = accepted(plan(source.clone())) else { return false };
    assert_eq!(plain.terms.pieces.len(), plain.terms.rules.seats());
    let commented = plan(format!("// \"a comment\" (\n{source}\n/* ] */")).unwrap();
    assert_flags_give_the_same_terms(&plain);
    let facts = |plan: Plan| (flags(&plan), plan.opening, plan.games, plan.clock);
    assert_eq!(facts(plain), facts(commented));
    true
}

/// The commands that ttt suggests rest on this.
fn assert_flags_give_the_same_terms(plan: &Plan) {
    let arguments =
        flag_values(&plan.terms, None).into_iter().map(|(name, it)| format!("--{name}={it}"));
    let command = RuleFlags::augment_args(Command::new("")).no_binary_name(true);
    let flags = RuleFlags::from_arg_matches(&command.try_get_matches_from(arguments).unwrap());
    let again = flags.unwrap().draft().unwrap().plan_for_tool(&[]).unwrap();
    let facts = |plan: &Plan| {
        let scene =
            with_game!(&plan.terms.rules, game => game.scene(&game.start(&mut Rng::new(1)), None));
        (plan.terms.rules.to_string(), plan.terms.pieces.clone(), plan.terms.limits, scene)
    };
    assert_eq!(facts(&again), facts(plan));
}
