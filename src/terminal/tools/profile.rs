//! A profile: its costliest functions, and the source with each line's steps.

use crate::analysis::profile::{AnnotatedLine, Profile};
use crate::bots::SourceFiles;
use crate::support::text::{counted, grouped, one_line};
use crate::terminal::style::{DIM, NOTABLE};
use crate::terminal::{BOLD, paint, plain_table};

const MOST_FUNCTIONS: usize = 15;
/// A line is shown if it is this near to one that took steps.
const CONTEXT: usize = 2;
/// A line with this share of the steps stands out.
const HOT: f64 = 0.05;

/// The functions, then each file in which steps were taken.
pub(crate) fn describe_profile(profile: &Profile, source: &SourceFiles) -> String {
    if profile.functions.is_empty() {
        return String::new();
    }
    let rows = profile.functions.iter().take(MOST_FUNCTIONS).map(|function| {
        vec![
            function.name.clone(),
            format!("{}:{}", one_line(&function.file, 100), function.line),
            grouped(function.steps),
            profile.percent(function.steps),
            profile.percent(function.total_steps),
        ]
    });
    let heading = ["Function", "Location", "Own steps", "Share", "With its calls"];
    let mut text = plain_table(&heading, rows, |column| column < 2);
    if let more @ 1.. = profile.functions.len().saturating_sub(MOST_FUNCTIONS) {
        text += &format!("and {}, which --json lists\n", counted(more, "cheaper function"));
    }
    for (name, lines) in profile.annotate(source) {
        text += &format!("\n{}\n{}", paint(BOLD, one_line(&name, 100)), listing(profile, &lines));
    }
    text
}

fn listing(profile: &Profile, lines: &[AnnotatedLine]) -> String {
    let (width, digits) = (grouped(profile.lines[0].steps).len(), lines.len().to_string().len());
    let (mut listing, mut is_in_gap) = (String::new(), false);
    for (at, AnnotatedLine { number, text, steps }) in lines.iter().enumerate() {
        let near = &lines[at.saturating_sub(CONTEXT)..lines.len().min(at + CONTEXT + 1)];
        let is_shown = near.iter().any(|line| line.steps > 0);
        let (count, share) = match *steps {
            0 => Default::default(),
            steps => (grouped(steps), profile.percent(steps)),
        };
        let row = match is_shown {
            true => format!("{count:>width$} {share:>6}  {number:>digits$} | {text}"),
            false => format!("{:>1$}", "...", width + digits + 11),
        };
        if is_shown || !is_in_gap {
            listing += &match profile.share(*steps) {
                HOT.. => paint(NOTABLE, row.trim_end()),
                0.0 => paint(DIM, row.trim_end()),
                _ => row.trim_end().into(),
            };
            listing.push('\n');
        }
        is_in_gap = !is_shown;
    }
    listing
}
