//! Shows a bot's failure to its author.

use super::style::{BAD, BOLD, DIM, paint};
use crate::arbiter::Fault;
use crate::executor::Entrant;
use crate::support::text;

/// The message, the line of the script, and what to do, as indented lines.
pub(crate) fn describe_fault(fault: &Fault, entrant: &Entrant) -> String {
    let mut lines = format!("  {}\n", paint(BAD, text::one_line(fault.message(), 600)));
    if let Some((line, source)) = entrant.source().and_then(|source| source.quote(fault)) {
        lines += &format!("  {} {source}\n", paint(DIM, format_args!("{line:>4} |")));
    }
    if let Some(advice) = fault.advice() {
        lines += &format!("  {}: {}\n", paint(BOLD, "help"), text::one_line(advice, 600));
    }
    lines
}
