//! An option to tune, as it is written: `depth=1..6`, `c=0.2..3.0` or `style=bold,shy`.

use crate::rules::OptionValue;
use crate::support::{Origin, Problem, text};

const MOST_VALUES: usize = 101;
/// A range that is not tried whole is cut into at most this many steps.
const MOST_STEPS: f64 = 50.0;
/// A range whose ends differ by this factor is cut into steps of equal ratio.
const WIDE: f64 = 100.0;
/// Past these sizes, steps could not be written exactly.
const LARGEST: f64 = 1e12;
const NARROWEST: f64 = 1e-9;
const EXAMPLES: &str = "write depth=1..6, c=0.2..3.0 or style=bold,shy";

/// An option's name, and the values to try.
#[derive(Debug)]
pub(crate) struct OptionRange {
    pub name: String,
    /// At least two, each as it would be typed. Numbers are in rising order.
    pub values: Vec<String>,
    pub is_numeric: bool,
}

fn number(text: &str) -> Option<f64> {
    match OptionValue::from_text(text) {
        OptionValue::Integer(value) => Some(value as f64),
        OptionValue::Number(value) => Some(value),
        _ => None,
    }
}

impl OptionRange {
    /// Reads the value of an `--option`.
    pub fn parse(origin: &Origin) -> Result<OptionRange, Problem> {
        let parts =
            origin.text().split_once('=').map(|(name, values)| (name.trim(), values.trim()));
        let Some((name, written)) =
            parts.filter(|(name, _)| !name.is_empty() && !name.contains(','))
        else {
            return Err(origin
                .problem("an option to tune needs a name and its values")
                .help(EXAMPLES));
        };
        let refuse =
            |part: &str, title: &str, fix: &str| Err(origin.part(part).problem(title).help(fix));
        let mut values = Vec::from_iter(written.split(',').map(str::trim));
        if let Some(value) = values.iter().skip(1).find(|it| it.contains('=')) {
            return refuse(value, "this looks like another option", "give each its own --option");
        }
        let is_range = |it: &&&str| it.split_once("..").is_some_and(|it| number(it.0).is_some());
        if let Some(range) = values.iter().find(is_range).filter(|_| values.len() > 1) {
            let fix = "give one range or a list, and write decimals with a point, as in c=0.5..1.5";
            return refuse(range, "a list cannot hold a range", fix);
        }
        if let Some((low, high)) = written.split_once("..").filter(|_| values.len() == 1) {
            let ends = [low, high].map(str::trim);
            let [Some(low), Some(high)] =
                ends.map(number).map(|it| it.filter(|_| !high.starts_with('.')))
            else {
                return refuse(
                    written,
                    "a range is two numbers with two dots between them",
                    EXAMPLES,
                );
            };
            let is_whole =
                ends.iter().all(|it| matches!(OptionValue::from_text(it), OptionValue::Integer(_)));
            if low >= high {
                return refuse(
                    written,
                    "a range goes from a lower number to a higher one",
                    EXAMPLES,
                );
            } else if low.abs().max(high.abs()) > LARGEST
                || high - low < NARROWEST * high.abs().max(1.0)
            {
                return refuse(
                    written,
                    "this range is too large or too narrow",
                    "scale the option in your script",
                );
            }
            return Ok(OptionRange {
                name: name.into(),
                values: steps(low, high, is_whole),
                is_numeric: true,
            });
        }
        if values.len() > MOST_VALUES {
            return refuse(
                written,
                &format!("an option takes at most {MOST_VALUES} values"),
                "give a range, or fewer",
            );
        } else if values.len() < 2 || values.contains(&"") {
            let fix =
                format!("{EXAMPLES}; to fix a value, write BOT:{}=VALUE", text::one_line(name, 40));
            return refuse(
                written,
                "an option to tune needs two values or more, and no empty one",
                &fix,
            );
        }
        let is_same = |a: &str, b: &str| a == b || number(a).is_some() && number(a) == number(b);
        if let Some(at) =
            (0..values.len()).find(|&at| values[..at].iter().any(|it| is_same(it, values[at])))
        {
            return refuse(values[at], "this value is given twice", "remove one of them");
        }
        let is_numeric = values.iter().all(|it| number(it).is_some());
        if is_numeric {
            values.sort_by(|a, b| number(a).unwrap_or(0.0).total_cmp(&number(b).unwrap_or(0.0)));
        }
        Ok(OptionRange {
            name: name.into(),
            values: values.into_iter().map(String::from).collect(),
            is_numeric,
        })
    }
}

/// The ends of a range, and round numbers between them.
fn steps(low: f64, high: f64, is_whole: bool) -> Vec<String> {
    // Going through text leaves 0.3, where multiplying would leave 0.30000000000000004.
    let rounded =
        |value: f64, digits: usize| format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    let between: Vec<f64> = if is_whole && high - low < MOST_VALUES as f64 {
        (low as i64..high as i64).map(|it| it as f64).collect()
    } else if low > 0.0 && high / low >= WIDE {
        let span = libm::log(high) - libm::log(low);
        (1..MOST_STEPS as u32)
            .map(|at| rounded(libm::exp(libm::log(low) + span * f64::from(at) / MOST_STEPS), 2))
            .collect()
    } else {
        let unit = libm::exp10(libm::log10((high - low) / MOST_STEPS).floor());
        let fits = |step: &f64| (high - low) / step <= MOST_STEPS + 1e-6;
        let step =
            [1.0, 2.0, 5.0].map(|it| it * unit).into_iter().find(fits).unwrap_or(10.0 * unit);
        let multiples = (low / step).floor() as i64..=(high / step).ceil() as i64;
        multiples.map(|it| rounded(it as f64 * step, 14)).collect()
    };
    let between = between.into_iter().map(|it| if is_whole { it.round() } else { it });
    let mut values = Vec::from_iter(
        [low].into_iter().chain(between.filter(|&it| low < it && it < high)).chain([high]),
    );
    values.dedup();
    values
        .iter()
        .map(|&it| if is_whole { (it as i64).to_string() } else { format!("{it:?}") })
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn values(text: &str) -> Vec<String> {
        OptionRange::parse(&Origin::of_flag("--option", text)).unwrap().values
    }

    #[test]
    fn a_range_is_cut_into_round_steps() {
        assert_eq!(values("depth = -1 .. 3"), ["-1", "0", "1", "2", "3"]);
        assert_eq!(values("n=100, 1_000,5"), ["5", "100", "1_000"]);
        assert_eq!(values("style=shy,bold"), ["shy", "bold"]);
        let tenths = Vec::from_iter((2..=30).map(|it| format!("{}.{}", it / 10, it % 10)));
        assert_eq!(values("c=0.2..3.0"), tenths);
        assert_eq!(values("n=0..1000")[..3], ["0", "20", "40"]);
        assert_eq!(values("n=10..100_000")[..4], ["10", "12", "14", "17"]);
    }

    proptest! {
        #![proptest_config(crate::testing::cases(500))]

        #[test]
        fn any_range_gives_rising_values(low in -999..999i64, width in 1..9999i64, power in -9..8i32) {
            let end = |it: i64| if power >= 0 { (it * 10i64.pow(power as u32)).to_string() } else { format!("{it}e{power}") };
            let text = format!("x={}..{}", end(low), end(low + width * 10));
            prop_assert!(crate::fuzzing::option_ranges::check(text.as_bytes()), "{}", text);
        }
    }
}
