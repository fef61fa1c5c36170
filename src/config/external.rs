//! Reads an external program's options, and decides whether it may run. Nothing else grants that.

use std::path::Path;

use super::command::FoundCommand;
use super::player_spec::{GivenOption, PlayerSpec};
use crate::bots::Program;
use crate::bots::external::{Description, ExternalBot, Launch, Protocol};
use crate::executor::Entrant;
use crate::support::{Inputs, Problem, Trust, text};

pub(super) const COMMAND: &str = "command";
/// Only Gomocup has this option.
const INFO: &str = "info";
/// Each option, and what `ttt players` says of it.
pub(crate) const OPTIONS: [(&str, &str); 5] = [
    (COMMAND, "the program and its arguments"),
    ("ms", "its time for a move (default 1,000 for gomocup, 100 for codingame)"),
    ("margin", "how many ms late an answer may be (default 100)"),
    ("name", "what it is called in the results"),
    (INFO, "more INFO lines, as in max_node=1000 max_depth=6"),
];
const COMMA_ADVICE: &str =
    "a comma ends the command, even in quotes; in a match file, give the command as a list";
const DEFAULT_MARGIN_MS: u64 = 100;
const MAX_MS: u64 = 86_400_000;

/// The external program that `spec` names, if its target is a protocol.
pub(crate) fn resolve(inputs: &mut Inputs, spec: &PlayerSpec) -> Result<Option<Entrant>, Problem> {
    let Some(protocol) = Protocol::named(&spec.target) else { return Ok(None) };
    let names = OPTIONS.map(|(name, _)| name);
    let is_known = |name: &str| names.contains(&name) && has_option(protocol, name);
    if let Some(unknown) = spec.options.iter().find(|it| !is_known(&it.name)) {
        let title =
            format!("{} has no option `{}`", spec.target, text::one_line(&unknown.name, 40));
        let problem = unknown.origin.problem(title);
        let is_cut = |it: &GivenOption| it.name == COMMAND && words(it).is_err();
        return Err(match spec.options.iter().any(is_cut) {
            true => problem.help(COMMA_ADVICE),
            false => problem.suggest(&unknown.name, names.into_iter().filter(|it| is_known(it))),
        });
    }
    if let Some((_, origin)) = &spec.limits {
        return Err(origin
            .problem("an external program has no limits, as it runs outside the sandbox")
            .help("leave limits out; its option ms is its time for a move"));
    }
    let [command, ms, margin, name, info] =
        names.map(|name| spec.options.iter().find(|it| it.name == name));
    let written = command.ok_or_else(|| {
        let fix = format!("write it like this: \"{}:command=python3 bot.py\"", spec.target);
        spec.origin.problem(format!("{} needs a command", spec.target)).help(fix)
    })?;
    let command = words(written)?;
    check_trust(inputs.trust, written)?;
    let number = |option: Option<&GivenOption>, least, default| {
        let number = option.map_or(Ok(default), |it| it.whole_number(least..=MAX_MS));
        number.map_err(|problem| problem.help("give it in milliseconds, such as 200"))
    };
    let (ms, margin_ms) =
        (number(ms, 1, protocol.default_ms())?, number(margin, 0, DEFAULT_MARGIN_MS)?);
    let info = info.map_or(Ok(Vec::new()), read_info)?;
    let found = FoundCommand::find(inputs, &command, &written.origin)?;
    found.own_files.iter().for_each(|path| inputs.protect(path));
    let description =
        Description { protocol, command, ms, margin_ms, info, digest: found.digest() };
    let FoundCommand { executable, folder, .. } = found;
    let launch = Launch { executable, folder, shows_dialogue: inputs.shows_dialogue };
    let name = match name.filter(|_| spec.name.is_none()) {
        Some(name) => super::player_spec::checked_name(name.typed.clone(), &name.origin)?,
        None => spec.entrant_name(&spec.target),
    };
    let bot = ExternalBot::new(description, Some(launch));
    Ok(Some(Entrant::new(name, Program::External(bot.into()))))
}

pub(crate) fn has_option(protocol: Protocol, name: &str) -> bool {
    name != INFO || protocol == Protocol::Gomocup
}

/// Advice for a file that was named as a player and looks like a program, not a Lua script.
pub(super) fn advice_for(path: &Path) -> Option<String> {
    let interpreter = match path.extension().and_then(|it| it.to_str()) {
        _ if !path.is_file() => return None,
        Some("py") => "python3 ",
        Some("js") => "node ",
        Some("jar") => "java -jar ",
        // On some drives every file is executable.
        None | Some("exe" | "sh") if which::which(Path::new(".").join(path)).is_ok() => "",
        _ => return None,
    };
    let command = text::one_line(
        &Path::new(".").join(path.strip_prefix(".").unwrap_or(path)).to_string_lossy(),
        200,
    );
    Some(format!(
        "a program needs its protocol: \"gomocup:command={interpreter}{command}\", or the same \
         with codingame"
    ))
}

fn read_info(option: &GivenOption) -> Result<Vec<(String, String)>, Problem> {
    let pair = |word: &str| {
        let (key, value) = word.split_once('=')?;
        let is_plain = !key.is_empty() && !value.is_empty() && !word.contains(char::is_control);
        is_plain.then(|| (key.into(), value.into()))
    };
    option.typed.split_whitespace().map(pair).collect::<Option<_>>().ok_or_else(|| {
        (option.origin.problem("info is a list of keys and values"))
            .help("write it like this: info=max_node=1000 max_depth=6")
    })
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
