//! The flags that stand for a match file's fields. They are made from the options' descriptions.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

use crate::config::options::{self, GAME, LIMITS, PIECES, SEED};
use crate::config::{MatchSpec, Overrides, RULES_FILE, is_rules_file, values};
use crate::rules::{OptionKind, OptionSpec};
use crate::support::{Inputs, Origin, Problem, Trust, text};
use crate::terminal;

/// The flags of a command whose players may be external programs.
#[derive(Args, Clone, Copy)]
pub(crate) struct ProgramFlags {
    /// Run the external programs that a file names. They run with your permissions, and no sandbox
    #[arg(long, help_heading = "External programs")]
    allow_programs: bool,
    /// Copy each line to and from an external program to standard error
    #[arg(long, help_heading = "External programs")]
    dialogue: bool,
}

impl ProgramFlags {
    /// Inputs under which a program that is typed on the command line runs.
    pub fn inputs(self) -> Inputs {
        // A shell's `*` may have put that file's name among the arguments.
        let is_file =
            self.allow_programs && Path::new("--allow-programs").symlink_metadata().is_ok();
        if is_file {
            terminal::warn("--allow-programs is ignored, since a file here has that name");
        }
        let trust = if self.allow_programs && !is_file { Trust::Files } else { Trust::CommandLine };
        Inputs::trusting(trust, self.dialogue)
    }
}

/// The flags that set the rules, the limits and the seed.
// Values are taken as text, so that a mistake is shown as one in a match file is.
#[derive(Debug, Default)]
pub(crate) struct RuleFlags {
    rules_file: Option<PathBuf>,
    no_rules: bool,
    given: Vec<(&'static OptionSpec, String)>,
}

/// Those that `-h` lists come first.
fn flagged_options() -> Vec<&'static OptionSpec> {
    let (common, rare) = options::of_games().into_iter().partition(|option| option.is_common);
    [vec![&GAME], common, vec![&PIECES, &SEED], LIMITS.into(), rare].concat()
}

fn argument(option: &'static OptionSpec) -> Arg {
    let value_name = match option.kind {
        OptionKind::Number(_) | OptionKind::Decimal(_) => "N",
        OptionKind::Switch => "true|false",
        OptionKind::Names(_) => "NAMES",
        OptionKind::Size(_) => "SIZE",
        OptionKind::Choice(_) => "NAME",
        OptionKind::File => "FILE",
        OptionKind::Rows => "ROWS",
        OptionKind::Cells => "CELLS",
        OptionKind::Pieces => "PIECES",
        OptionKind::LetterValues(_) => "VALUES",
    };
    let help = match option.kind {
        OptionKind::Choice(names) if option.name == GAME.name => {
            format!("{} [default: {}]", text::listed(names, "or"), names[0])
        }
        _ => option.help.into(),
    };
    let argument = Arg::new(option.name)
        .long(option.flag())
        .value_name(value_name)
        .help(help)
        .hide_short_help(!option.is_common);
    match option.kind {
        // `=false` overrides a file.
        OptionKind::Switch => {
            argument.num_args(0..=1).require_equals(true).default_missing_value("true")
        }
        _ => argument,
    }
}

/// Refuses `--gravity false`, which would turn gravity on and take `false` for a player or a file.
pub(super) fn refuse_spaced_switch(arguments: &[OsString]) -> Result<(), Problem> {
    let words = arguments.iter().map(|it| it.to_str().unwrap_or("")).take_while(|&it| it != "--");
    let is_switch = |flag: &str| {
        let mut switches =
            flagged_options().into_iter().filter(|it| matches!(it.kind, OptionKind::Switch));
        switches.any(|it| flag.strip_prefix("--") == Some(&it.flag()))
    };
    for (flag, typed) in words.clone().zip(words.skip(1)) {
        if let Ok(value) = typed.to_lowercase().parse::<bool>()
            && is_switch(flag)
        {
            return Err(Origin::of_flag(flag, typed)
                .problem(format!("{flag} takes no value after a space"))
                .help(format!("write {flag}={value}")));
        }
    }
    Ok(())
}

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        let rules_file =
            Arg::new("match").long("match").value_name("FILE").value_parser(value_parser!(PathBuf));
        let no_rules = Arg::new("no_rules").long("no-rules").action(ArgAction::SetTrue);
        command
            .next_help_heading("Rules")
            .allow_negative_numbers(true)
            .arg(rules_file.help("Take the rules, limits and opening from this match file"))
            .arg(no_rules.help(format!("Ignore the {RULES_FILE} of the working directory")))
            .args(flagged_options().into_iter().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        RuleFlags::augment_args(command)
    }
}

impl FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<RuleFlags, clap::Error> {
        let given = |option: &'static OptionSpec| {
            Some((option, matches.get_one::<String>(option.name)?.clone()))
        };
        let given = flagged_options().into_iter().filter_map(given).collect();
        Ok(RuleFlags {
            rules_file: matches.get_one("match").cloned(),
            no_rules: matches.get_flag("no_rules"),
            given,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        RuleFlags::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl RuleFlags {
    pub fn is_empty(&self) -> bool {
        self.rules_file.is_none() && !self.no_rules && self.given.is_empty()
    }

    /// What these flags say, with those that the command has of its own for further options.
    pub fn overrides(
        &self,
        further: &[(&'static OptionSpec, &Option<String>)],
    ) -> Result<Overrides, Problem> {
        let further = further.iter().filter_map(|(option, text)| Some((*option, text.as_ref()?)));
        let read = |(option, text): (&'static OptionSpec, &String)| {
            values::read_flag(option, text).map_err(|problem| match text.parse::<u64>() {
                Ok(count) if option.name == GAME.name => {
                    problem.help(format!("to play that many games, write --games {count}"))
                }
                _ => problem,
            })
        };
        let given = self.given.iter().map(|(option, text)| (*option, text)).chain(further);
        Ok(Overrides {
            rules_file: self.rules_file.clone(),
            folder_rules: Some(PathBuf::from(RULES_FILE))
                .filter(|it| !self.no_rules && it.exists() && is_rules_file(it)),
            settings: given.map(read).collect::<Result<_, _>>()?,
        })
    }

    /// The match of a command that has no match file and no further options.
    pub fn spec(&self, inputs: &mut Inputs) -> Result<MatchSpec, Problem> {
        self.overrides(&[])?.spec(inputs)
    }
}
