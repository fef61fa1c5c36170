//! Turns a script's failure into a fault that names its file and line and says what to do.

use super::{answer, hints};
use crate::arbiter::{Fault, Reason};
use crate::bots::{Limits, SourceFiles};
use crate::sandbox::vm::{Kind, Location, Stop};
use crate::support::text;

/// The most that a fault quotes of an error, in characters.
const MAX_MESSAGE: usize = 300;

/// The number of the entry script among the bot's files, if it is fit to load.
pub(super) fn find_entry(script: &SourceFiles) -> Result<usize, Fault> {
    let refused = |why: &str| locate(Fault::new(Reason::Load, why), script, None);
    if let Some(why) = &script.refusal {
        return Err(refused(why));
    }
    script
        .files
        .keys()
        .position(|file| file == SourceFiles::ENTRY)
        .ok_or_else(|| refused("there is no main.lua"))
}

/// Puts the file's real name and the line in front of a fault's message.
pub(super) fn locate(fault: Fault, script: &SourceFiles, location: Option<Location>) -> Fault {
    let location = location
        .filter(|(file, _)| script.files.contains_key(file))
        .or(fault.location().map(|(file, line)| (file.into(), line)));
    let name = match &location {
        Some((file, line)) => format!("{}:{line}", script.name_of(file)),
        None => script.title.clone(),
    };
    let message = format!("{}: {}", text::one_line(&name, MAX_MESSAGE), fault.message());
    fault.reworded(message).at(location)
}

/// Adds what its line shows to the located fault of an answer that was nil.
pub(super) fn explain_nil(fault: Fault, script: &SourceFiles) -> Fault {
    let line = fault.location().and_then(|(file, line)| script.line(file, line));
    line.and_then(hints::nil_move).into_iter().fold(fault, Fault::advise)
}

impl SourceFiles {
    /// The line at which `fault` lies, fit to be shown, after its number.
    pub fn quote(&self, fault: &Fault) -> Option<(u32, String)> {
        let (file, number) = fault.location()?;
        Some((number, text::one_line(self.line(file, number)?.replace('\t', " ").trim(), 160)))
    }
}

pub(super) fn explain(
    stop: &Stop,
    script: &SourceFiles,
    location: Option<Location>,
    limits: &Limits,
    withheld: &[&str],
) -> Fault {
    let fault = match stop {
        Stop::Error(error) => return explain_error(error, script, location, withheld),
        Stop::OutOfSteps => Fault::new(Reason::Steps, format!("it ran out of its {}", text::counted(limits.steps, "step")))
            .advise("Look for a loop that never ends, or search less: game:steps_left() tells what remains."),
        Stop::OutOfMemory => Fault::new(Reason::Memory, format!("it needed more than its {} MB of memory", limits.memory_mb))
            .advise("Look for a table, a string or a recursion that grows without end, or keep less."),
    };
    locate(fault, script, location)
}

fn explain_error(
    mut error: &str,
    script: &SourceFiles,
    mut location: Option<Location>,
    withheld: &[&str],
) -> Fault {
    // An error that came through a coroutine has several places, the innermost last.
    while let Some((found, rest)) = split_location(error, script) {
        (location, error) = (Some(found), rest);
    }
    let source =
        location.as_ref().and_then(|(file, _)| script.files.get(file)).map_or("", String::as_str);
    let line =
        location.as_ref().and_then(|(file, line)| script.line(file, *line)).unwrap_or_default();
    let fault = match hints::absent_feature(error, source, withheld) {
        Some((name, advice)) => {
            Fault::new(Reason::Error, format!("{name} does not exist here")).advise(advice)
        }
        None => {
            let named = error.replace(
                &format!("{}:", SourceFiles::ENTRY),
                &format!("{}:", script.name_of(SourceFiles::ENTRY)),
            );
            let fault = Fault::new(Reason::Error, text::one_line(&named, MAX_MESSAGE));
            hints::advice(error, line, source).into_iter().fold(fault, Fault::advise)
        }
    };
    locate(fault, script, location)
}

/// Takes "main.lua:7: " off the front of an error. Lua cuts a long name down to "...its end".
fn split_location<'a>(error: &'a str, script: &SourceFiles) -> Option<(Location, &'a str)> {
    let (name, rest) = error.split_once(".lua:")?;
    let (line, rest) = rest.split_once(": ")?;
    let is_it = |file: &&String| {
        let file = file.strip_suffix(".lua").unwrap_or(file);
        file == name || name.strip_prefix("...").is_some_and(|end| file.ends_with(end))
    };
    Some(((script.files.keys().find(is_it)?.clone(), line.parse().ok()?), rest))
}

/// The script ran and offers no `move`. `found` is what the global of that name holds.
pub(super) fn no_move(script: &SourceFiles, found: Kind) -> Fault {
    let source = script.files.get(SourceFiles::ENTRY).map_or("", String::as_str);
    let (line, advice) = hints::missing_move(source).unzip();
    let message = match found {
        Kind::Nil => "it defines no function called move".into(),
        other => format!("move is {}, not a function", answer::describe(other)),
    };
    let advice = advice.unwrap_or_else(|| {
        "A bot needs one, such as: function move(game) return game.moves[1] end".into()
    });
    Fault::new(Reason::Load, message)
        .advise(advice)
        .at(line.map(|line| (SourceFiles::ENTRY.into(), line)))
}
