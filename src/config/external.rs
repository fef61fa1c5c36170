//! Reads an external program's options, and decides whether it may run. Nothing else grants that.

use super::command::FoundCommand;
use super::player_spec::{GivenOption, PlayerSpec};
use crate::bots::Program;
use crate::bots::external::{Description, ExternalBot, Launch, Protocol};
use crate::executor::Entrant;
use crate::support::{Inputs, Problem, Trust, text};

pub(super) const COMMAND: &str = "command";
/// Each option, and what `ttt players` says of it.
pub(crate) const OPTIONS: [(&str, &str); 4] = [
    (COMMAND, "the program and its arguments"),
    ("ms", "its time for a move (default 1,000 for gomocup, 100 for codingame)"),
    ("margin", "how many ms late an answer may be (default 100)"),
    ("name", "what it is called in the results"),
];
const DEFAULT_MARGIN_MS: u64 = 100;
const MAX_MS: u64 = 86_400_000;

/// The external program that `spec` names, if its target is a protocol.
pub(crate) fn resolve(inputs: &mut Inputs, spec: &PlayerSpec) -> Result<Option<Entrant>, Problem> {
    let Some(protocol) = Protocol::named(&spec.target) else { return Ok(None) };
    let names = OPTIONS.map(|(name, _)| name);
    if let Some(unknown) = spec.options.iter().find(|it| !names.contains(&it.name.as_str())) {
        let title =
            format!("{} has no option `{}`", spec.target, text::one_line(&unknown.name, 40));
        return Err(unknown.origin.problem(title).suggest(&unknown.name, names));
    }
    if let Some((_, origin)) = &spec.limits {
        return Err(origin
            .problem("an external program has no limits, as it runs outside the sandbox")
            .help("leave limits out; its option ms is its time for a move"));
    }
    let [command, ms, margin, name] =
        names.map(|name| spec.options.iter().find(|it| it.name == name));
    let written = command.ok_or_else(|| {
        let fix = format!("write it like this: \"{}:command=python3 bot.py\"", spec.target);
        spec.origin.problem(format!("{} needs a command", spec.target)).help(fix)
    })?;
    let command = words(written)?;
    check_trust(inputs.trust, written)?;
    let number = |option: Option<&GivenOption>, least, default| {
        option.map_or(Ok(default), |it| it.whole_number(least..=MAX_MS))
    };
    let (ms, margin_ms) =
        (number(ms, 1, protocol.default_ms())?, number(margin, 0, DEFAULT_MARGIN_MS)?);
    let found = FoundCommand::find(inputs, &command, &written.origin)?;
    found.own_files.iter().for_each(|path| inputs.protect(path));
    let description = Description { protocol, command, ms, margin_ms, digest: found.digest() };
    let FoundCommand { executable, folder, .. } = found;
    let launch = Launch { executable, folder, shows_dialogue: inputs.shows_dialogue };
    let name = match name.filter(|_| spec.name.is_none()) {
        Some(name) => super::player_spec::checked_name(name.typed.clone(), &name.origin)?,
        None => spec.entrant_name(&spec.target),
    };
    let bot = ExternalBot::new(description, Some(launch));
    Ok(Some(Entrant::new(name, Program::External(bot.into()))))
}

fn check_trust(trust: Trust, command: &GivenOption) -> Result<(), Problem> {
    let (title, fix) = match (trust, command.origin.file()) {
        // It may stand for a file's name that is not Unicode, put there by a shell's `*`.
        (_, None) if command.origin.whole_text().contains(char::REPLACEMENT_CHARACTER) => {
            ("this is not valid text", "rename the file, or retype the command")
        }
        (Trust::Files, _) | (Trust::CommandLine, None) => return Ok(()),
        (Trust::CommandLine, Some(_)) => (
            "this file names a program, which would run with your permissions and no sandbox",
            "if you trust the file and the program, give --allow-programs",
        ),
        (Trust::Nothing, _) => (
            "no external program can play here",
            "name a built-in or a script; ttt play and ttt run take external programs",
        ),
    };
    Err(command.origin.problem(title).help(fix))
}

/// A list is taken as it is. Text is split as a shell would split it, but nothing is expanded.
fn words(command: &GivenOption) -> Result<Vec<String>, Problem> {
    let words = match &command.list {
        Some(list) => Some(list.clone()),
        None if cfg!(windows) => shlex::split(&command.typed.replace('\\', r"\\")),
        None => shlex::split(&command.typed),
    };
    let is_whole = |words: &Vec<String>| !words.is_empty() && !words.concat().contains('\0');
    words.filter(is_whole).ok_or_else(|| {
        (command.origin.problem("this is not a whole command"))
            .help("name a program, and close every quote; a comma ends the option")
    })
}
