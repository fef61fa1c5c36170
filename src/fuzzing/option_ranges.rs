//! The values of `tune --option`.

use super::accepted;
use crate::config::OptionRange;
use crate::config::player_spec::PlayerSpec;
use crate::rules::OptionValue;
use crate::support::Origin;

/// There are several values and not too many, numbers rise, and each can be typed after a player.
pub fn check(bytes: &[u8]) -> bool {
    let origin = Origin::of_flag("--option", &String::from_utf8_lossy(bytes));
    let Some(OptionRange { name, values, is_numeric }) = accepted(OptionRange::parse(&origin))
    else {
        return false;
    };
    assert!((2..=101).contains(&values.len()), "{values:?}");
    let number = |value: &String| {
        let player = format!("bot:{name}={value}");
        let spec = PlayerSpec::parse(&player, &Origin::of_flag("", &player)).unwrap();
        match spec.option_values()[&name] {
            OptionValue::Integer(value) => value as f64,
            OptionValue::Number(value) => value,
            _ => f64::NAN,
        }
    };
    let numbers = Vec::from_iter(values.iter().map(number));
    assert!(!is_numeric || numbers.is_sorted_by(|a, b| a < b), "{values:?}");
    true
}
