//! A piece of what a user wrote, which knows where it stands.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::{Problem, text};

/// A stretch of a file or of the command line.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    source: Arc<Source>,
    span: Range<usize>,
}

#[derive(Debug)]
struct Source {
    /// `None` for the command line.
    file: Option<String>,
    text: String,
}

/// A value, and where it was written.
pub(crate) type Located<T> = (T, Origin);

impl Origin {
    pub fn of_file(name: String, text: String) -> Origin {
        Origin { span: 0..text.len(), source: Arc::new(Source { file: Some(name), text }) }
    }

    /// The value of a flag, or with an empty `flag` an argument.
    pub fn of_flag(flag: &str, value: &str) -> Origin {
        let text = if flag.is_empty() { value.to_owned() } else { format!("{flag} {value}") };
        Origin {
            span: text.len() - value.len()..text.len(),
            source: Arc::new(Source { file: None, text }),
        }
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    /// The origin of `part`, if that is a slice of the same source; else this one.
    pub fn part(&self, part: &str) -> Origin {
        let start = part.as_ptr().addr().wrapping_sub(self.source.text.as_ptr().addr());
        let span = start..start.saturating_add(part.len());
        let span =
            if self.source.text.get(span.clone()).is_some() { span } else { self.span.clone() };
        Origin { source: self.source.clone(), span }
    }

    pub fn problem(&self, title: impl std::fmt::Display) -> Problem {
        Problem::new(title).at(self)
    }

    pub(crate) fn file(&self) -> Option<&str> {
        self.source.file.as_deref()
    }

    pub(crate) fn whole_text(&self) -> &str {
        &self.source.text
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Where it starts, counted from 1 and in characters.
    pub(crate) fn line_and_column(&self) -> (usize, usize) {
        let mut lines = self.source.text[..self.span.start].split('\n');
        (lines.clone().count(), lines.next_back().map_or(0, |line| line.chars().count()) + 1)
    }

    /// Reads a whole number such as `5`, `500_000` or `1e9`.
    pub fn whole_number(&self, name: &str, range: RangeInclusive<u64>) -> Result<u64, Problem> {
        let digits = self.text().trim().replace('_', "");
        let is_exact = |number: &f64| number.fract() == 0.0 && (0.0..=9e15).contains(number);
        let number = digits
            .parse()
            .ok()
            .or_else(|| digits.parse().ok().filter(is_exact).map(|number: f64| number as u64));
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = (text::grouped(*range.start()), text::grouped(*range.end()));
            let problem =
                self.problem(format!("{name} must be a whole number from {least} to {most}"));
            match number {
                None if digits.trim_matches('"').parse::<u64>().is_ok() => {
                    problem.help("leave out the quotes")
                }
                None if digits.replace(',', "").parse::<u64>().is_ok() => {
                    problem.help("leave out the commas")
                }
                _ => problem.help(format!(
                    "write one in that range, such as {}",
                    number.unwrap_or(3).clamp(*range.start(), *range.end())
                )),
            }
        })
    }
}
