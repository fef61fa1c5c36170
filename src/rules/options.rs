//! The options that a player is given, such as `depth=3`.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A player's options, by name. Their order as typed has no effect on a game.
pub(crate) type Options = BTreeMap<String, OptionValue>;

/// The value of one option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum OptionValue {
    Boolean(bool),
    Integer(i64),
    Number(f64),
    Text(String),
}

impl OptionValue {
    /// Numbers and booleans are typed; the rest is text.
    pub fn from_text(text: &str) -> OptionValue {
        let digits = if text.starts_with('_') { String::new() } else { text.replace('_', "") };
        let number = digits.parse().ok().filter(|number: &f64| number.is_finite());
        (text.parse().ok().map(OptionValue::Boolean))
            .or_else(|| digits.parse().ok().map(OptionValue::Integer))
            .or_else(|| number.map(OptionValue::Number))
            .unwrap_or_else(|| OptionValue::Text(text.into()))
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OptionValue::Boolean(value) => value.fmt(f),
            OptionValue::Integer(value) => value.fmt(f),
            OptionValue::Number(value) => write!(f, "{value:?}"),
            OptionValue::Text(value) => value.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::OptionValue;
    use super::OptionValue::*;

    #[test]
    fn numbers_and_booleans_are_typed() {
        let typed =
            ["true", "-3", "2_000", "1.5", "bold", "nan", "inf", "_1"].map(OptionValue::from_text);
        let text = |text: &str| Text(text.into());
        assert_eq!(
            typed,
            [
                Boolean(true),
                Integer(-3),
                Integer(2000),
                Number(1.5),
                text("bold"),
                text("nan"),
                text("inf"),
                text("_1")
            ]
        );
    }
}
