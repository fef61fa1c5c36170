//! Finds beginners' traps by reading a bot, so also on lines that no trial game reaches.
//!
//! It warns only of what is nearly always a mistake. What stops a bot from loading is left to Lua.

mod shared_cells;
mod uses;
mod withheld;

use std::collections::{BTreeSet, HashSet};

use self::uses::Use;
use super::code::{Code, Role};
use super::definitions::{game_fields, is_game_method};
use super::hints::{self, LIBRARY};
use super::tokens::{Token, is_string, tokens};
use super::{LuaBot, diagnosis};
use crate::arbiter::{Fault, Reason};
use crate::bots::{Program, SourceFiles};
use crate::support::text;

/// The advice for a bot that changes a cell.
const SHARED_CELLS: &str =
    "Cells are shared. Make a new one: { row = cell.row + 1, col = cell.col }";
/// The most names that are looked into, and so the most warnings.
const MAX_SUSPECTS: usize = 50;
/// What portable code looks for in other versions of Lua, in more ways than reading can follow.
const ELSEWHERE: [&str; 4] = ["arg", "bit", "bit32", "jit"];

/// What reading a program has found.
#[derive(Default)]
pub(crate) struct Lint {
    /// By file and line. Each reads like a fault, with its location and advice.
    pub warnings: Vec<Fault>,
    /// Plays as the program does, and forfeits when it sees a mistake that reading could not find.
    /// [`Program::audit_warning`] makes a warning of that.
    pub auditor: Option<Program>,
}

impl Program {
    /// `has_cells` tells whether the game's board holds seats, and its moves are cells.
    pub fn lint(&self, has_cells: bool) -> Lint {
        match self {
            Program::Builtin(_) | Program::External(_) => Lint::default(),
            Program::Lua(bot) => lint(bot, has_cells),
        }
    }
}

impl SourceFiles {
    /// Whether the source could be reading the option with this name.
    pub fn reads_option(&self, name: &str) -> bool {
        let files = Vec::from_iter(self.files.values().map(|source| tokens(source)));
        unread_option(name, &Vec::from_iter(files.iter().map(Vec::as_slice))).is_none()
    }
}

fn lint<'a>(bot: &'a LuaBot, has_cells: bool) -> Lint {
    let read = |(file, source): (&'a String, &'a String)| {
        (file, Code::read(source, file == SourceFiles::ENTRY))
    };
    let files: Vec<_> = bot.script.files.iter().map(read).collect();
    let uses: Vec<_> = files.iter().map(|(_, code)| uses::uses(code)).collect();
    let facts = Facts::of(uses.iter().flatten().map(|&(what, _)| what).collect());
    let required = required_names(files.iter().map(|(_, code)| code));
    let may_be_loaded = |file: &str| {
        let module = file.trim_end_matches(".lua").trim_end_matches("/init").rsplit('/').next();
        let name = module.unwrap_or_default().to_lowercase();
        file == SourceFiles::ENTRY || required.as_ref().is_none_or(|names| names.contains(&name))
    };
    let placed = files
        .iter()
        .zip(&uses)
        .filter(|((file, _), _)| may_be_loaded(file))
        .flat_map(|(file, uses)| uses.iter().map(move |&(what, at)| (what, file, at)));
    let mut reported = HashSet::new();
    let suspects = placed
        .filter(|(what, ..)| *what != Use::ComparesBoardWithText || has_cells)
        .filter(|&(what, ..)| facts.is_suspect(what) && reported.insert(what));
    let warnings = suspects.take(MAX_SUSPECTS).filter_map(|(what, (file, code), at)| {
        Some(facts.explain(what, code, at)?.at(Some((file.to_string(), code.line(at)))))
    });
    let main = files.iter().find(|(file, _)| *file == SourceFiles::ENTRY);
    let warnings = main.and_then(|(_, code)| unfilled_parameter(code)).into_iter().chain(warnings);
    let tokens = Vec::from_iter(files.iter().map(|(_, code)| &code.tokens[..]));
    let unread = bot.options.keys().filter_map(|option| unread_option(option, &tokens));
    let warnings = warnings.chain(unread).map(|fault| diagnosis::locate(fault, &bot.script, None));
    let changes_a_cell = facts.uses.iter().any(|it| matches!(it, Use::ChangesCell(_)));
    let auditor = (has_cells && !changes_a_cell).then(|| shared_cells::auditor(bot));
    Lint { warnings: warnings.collect(), auditor }
}

/// Each part of the names that are given to `require`, in lower case. `None` if one is computed.
fn required_names<'a>(files: impl Iterator<Item = &'a Code<'a>>) -> Option<HashSet<String>> {
    let mut names = HashSet::new();
    for code in files {
        for at in code.named("require") {
            let is_bracketed = code.text(at + 1) == "(" && code.text(at + 3) == ")";
            let name =
                Some(code.text(at + 1 + usize::from(is_bracketed))).filter(|it| is_string(it))?;
            names.extend(name.split(['"', '\'', '[', ']', '.', '/', '\\']).map(str::to_lowercase));
        }
    }
    Some(names)
}

fn warning(message: String, advice: impl Into<String>) -> Fault {
    Fault::new(Reason::Error, text::one_line(&message, 200)).advise(advice)
}

fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let others = names.into_iter().filter(|name| *name != typed && name.len() <= 64).take(5000);
    text::closest(typed, others).map(|meant| format!("Did you mean {meant}?"))
}

/// What all of a bot's files do.
struct Facts<'a> {
    uses: HashSet<Use<'a>>,
    /// The variables that are given a value somewhere, the library's included.
    variables: BTreeSet<&'a str>,
}

impl<'a> Facts<'a> {
    fn of(mut uses: HashSet<Use<'a>>) -> Facts<'a> {
        uses.extend(LIBRARY.split(' ').map(Use::SetsGlobal));
        let variable = |what: &Use<'a>| match *what {
            Use::Declares(name) | Use::SetsGlobal(name) => Some(name),
            _ => None,
        };
        Facts { variables: uses.iter().filter_map(variable).collect(), uses }
    }

    fn is_suspect(&self, what: Use<'a>) -> bool {
        let has = |what| self.uses.contains(&what);
        // Through these, any global may be read or set unseen.
        let is_plain = || !["_G", "_ENV"].map(Use::ReadsGlobal).into_iter().any(has);
        match what {
            Use::ReadsGlobal(name) | Use::TestsGlobal(name) => {
                let is_optional = ELSEWHERE.contains(&name)
                    || hints::is_from_elsewhere(name) && has(Use::AllowsNil(name));
                !has(Use::SetsGlobal(name)) && !is_optional && is_plain()
            }
            Use::SetsGlobal(name) => {
                let is_read = has(Use::ReadsGlobal(name)) || has(Use::TestsGlobal(name));
                !is_read && name != "move" && name.len() > 3 && is_plain()
            }
            Use::ReadsGameField(name) => {
                game_fields().all(|it| it != name) && !has(Use::SetsField(name))
            }
            Use::CallsWithDot(name) => is_game_method(name) && !has(Use::SetsField(name)),
            Use::ChangesCell(_) | Use::ComparesBoardWithText | Use::SplitsCell | Use::LacksUndo => {
                true
            }
            Use::Declares(_) | Use::SetsField(_) | Use::AllowsNil(_) => false,
        }
    }

    fn explain(&self, what: Use<'a>, code: &Code<'a>, at: usize) -> Option<Fault> {
        let variables = || self.variables.iter().copied();
        let globals = || variables().filter(|name| self.uses.contains(&Use::SetsGlobal(name)));
        Some(match what {
            Use::ReadsGlobal(name) | Use::TestsGlobal(name) => {
                let has_local = code.named(name).any(|it| code.role(it) == Role::Declaration);
                let message = match has_local {
                    true => format!("{name} is nil here: the local of that name is out of scope"),
                    false => format!("{name} is read here, but nothing gives it a value"),
                };
                // A switch such as DEBUG may be left unset on purpose.
                if what == Use::TestsGlobal(name) && !has_local {
                    hints::misspelled_variable(code, at, globals())?;
                }
                warning(message, hints::unset_variable(code, at, globals()))
            }
            Use::SetsGlobal(name) => {
                // An unused global is harmless, unless it is one typo away from a variable in use.
                if code.before(at) == "function" {
                    return None;
                }
                let read = variables().filter(|it| self.uses.contains(&Use::ReadsGlobal(it)));
                let is_meant = |other: &&str| {
                    other.len().max(name.len()) <= 64
                        && ![name, other]
                            .iter()
                            .any(|it| it.ends_with(|c: char| c.is_ascii_digit()))
                        && strsim::osa_distance(&other.to_lowercase(), &name.to_lowercase()) <= 1
                };
                let advice =
                    did_you_mean(name, code.locals_at(at).chain(read).take(5000).filter(is_meant))?;
                warning(format!("{name} is set here, and never read"), advice)
            }
            Use::ReadsGameField(name) => warning(
                format!("game has no field called {name}"),
                did_you_mean(name, game_fields()).unwrap_or_else(|| {
                    "ttt.d.lua, which `ttt new` writes, lists those that it has.".into()
                }),
            ),
            Use::CallsWithDot(name) => warning(
                format!("{name} is a method"),
                format!("Write game:{name}(), with a colon."),
            ),
            Use::ChangesCell(field) => warning(
                format!(
                    "this changes the {field} of a cell, which stays wrong for the rest of the game"
                ),
                SHARED_CELLS,
            ),
            Use::ComparesBoardWithText => warning(
                "game.board holds numbers, so it never equals text".into(),
                "A cell is 0 if it is empty, game.me if it is yours, and else another seat's number.",
            ),
            Use::SplitsCell => warning(
                "wins takes a move and a seat, so this column is read as a seat".into(),
                "Put the row and the column in braces: game:wins({ row, col })",
            ),
            Use::LacksUndo => warning("this move is never taken back".into(), hints::UNDO),
            Use::Declares(_) | Use::SetsField(_) | Use::AllowsNil(_) => return None,
        })
    }
}

fn unfilled_parameter(code: &Code<'_>) -> Option<Fault> {
    let (at, advice) = hints::unfilled_parameter(code)?;
    let message = format!("the parameter {} is never given a value", code.text(at));
    Some(warning(message, advice).at(Some((SourceFiles::ENTRY.into(), code.line(at)))))
}

fn unread_option(option: &str, files: &[&[Token<'_>]]) -> Option<Fault> {
    let pairs =
        || files.iter().flat_map(|tokens| tokens.windows(2)).map(|it| [it[0].text, it[1].text]);
    let is_named = |[before, text]: [&str; 2]| {
        text.trim_matches(['"', '\'']) == option && (before == "." || text != option)
    };
    // A script that goes through its options reads them all.
    let is_looped = files.iter().flat_map(|tokens| tokens.windows(6)).any(|run| {
        let is_options = |token: &Token<'_>| matches!(token.text, "options" | "opts" | "...");
        run[0].text == "pairs" && run.iter().any(is_options)
    });
    if is_looped || pairs().any(is_named) {
        return None;
    }
    let fields = pairs().filter(|[before, _]| *before == ".").map(|[_, field]| field);
    let advice = did_you_mean(option, fields).unwrap_or_else(|| {
        format!("Read it as game.options.{}, or leave it out.", text::one_line(option, 60))
    });
    Some(warning(format!("the option {option} is never read"), advice))
}

#[cfg(test)]
mod tests;
