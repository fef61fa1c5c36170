//! Turns a script's failure into a fault that names its file and line and says what to do.

use super::code::Code;
use super::hints::{Failure, FailureContext};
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

/// Adds what the source shows to the located fault of an answer that was no legal move.
pub(super) fn explain_answer(fault: Fault, script: &SourceFiles, is_nil: bool) -> Fault {
    let line = fault.location().and_then(|(file, line)| script.line(file, line));
    let about_nil = line.filter(|_| is_nil).and_then(hints::nil_move).map(String::from);
    let code = Code::read(entry_source(script), true);
    let in_entry = fault.location().filter(|(file, _)| is_nil && *file == SourceFiles::ENTRY);
    let advice =
        hints::wrong_parameters(&code, in_entry.map_or(0..0, |(_, line)| code.on_line(line)), None);
    advice.or(about_nil).into_iter().fold(fault, Fault::advise)
}

fn entry_source(script: &SourceFiles) -> &str {
    script.files.get(SourceFiles::ENTRY).map_or("", String::as_str)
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
    circumstances: &FailureContext<'_>,
) -> Fault {
    let fault = match stop {
        Stop::Error(error) => return explain_error(error, script, location, circumstances),
        Stop::OutOfSteps => Fault::new(Reason::Steps, format!("it ran out of its {}", text::counted(limits.steps, "step")))
            .advise(match circumstances.is_loading {
                true => hints::endless_load(script, circumstances),
                false => "Look for a loop that never ends, or search less: game:steps_left() tells what remains.".into(),
            }),
        Stop::OutOfMemory => Fault::new(Reason::Memory, format!("it needed more than its {} MB of memory", limits.memory_mb))
            .advise("If the bot needs that much, raise the limit with --memory-mb, or with memory_mb in a match file's limits. If not, or if a competition sets the limit, keep less: look for a table, a string or a recursion that keeps growing."),
    };
    locate(fault, script, location)
}

fn explain_error(
    mut error: &str,
    script: &SourceFiles,
    mut location: Option<Location>,
    circumstances: &FailureContext<'_>,
) -> Fault {
    // An error that came through a coroutine has several places, the innermost last.
    while let Some((found, rest)) = split_location(error, script) {
        (location, error) = (Some(found), rest);
    }
    let (file, line) = location.as_ref().map_or(("", 0), |(file, line)| (file, *line));
    let source = script.files.get(file).map_or("", String::as_str);
    let code = &Code::read(source, file == SourceFiles::ENTRY);
    let failure = Failure { error, script, circumstances, code, file, line };
    let absent = hints::absent_feature(&failure);
    let absent = absent.map(|(name, advice)| (format!("{name} does not exist here"), advice));
    let fault = match absent.or_else(|| hints::missing_module(error, script)) {
        Some((message, advice)) => {
            Fault::new(Reason::Error, text::one_line(&message, MAX_MESSAGE)).advise(advice)
        }
        None => {
            let named = error.replace(
                &format!("{}:", SourceFiles::ENTRY),
                &format!("{}:", script.name_of(SourceFiles::ENTRY)),
            );
            let fault = Fault::new(Reason::Error, text::one_line(&named, MAX_MESSAGE));
            hints::advice(&failure).into_iter().fold(fault, Fault::advise)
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
pub(super) fn no_move(script: &SourceFiles, game: &str, found: Kind) -> Fault {
    let (line, advice) = hints::missing_move(entry_source(script), game);
    let message = match found {
        Kind::Nil => "it defines no function called move".into(),
        other => format!("move is {}, not a function", answer::describe(other)),
    };
    Fault::new(Reason::Load, message)
        .advise(advice)
        .at(line.map(|line| (SourceFiles::ENTRY.into(), line)))
}
