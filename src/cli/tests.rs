use clap::{CommandFactory, Parser};

use super::Arguments;

/// The commands that a help text shows under its heading of examples.
fn examples(command: &clap::Command) -> Vec<String> {
    let help = command.clone().render_long_help().to_string();
    let lines = help.lines().skip_while(|line| !["Example:", "Examples:", "Try:"].contains(line));
    lines.skip(1).take_while(|line| !line.is_empty()).map(|line| line.trim().into()).collect()
}

#[test]
fn the_arguments_are_consistent() {
    Arguments::command().debug_assert();
}

#[test]
fn every_command_s_help_has_an_example_of_it() {
    for command in Arguments::command().get_subcommands() {
        let name = command.get_name();
        let is_of_it = |example: &String| example.split(' ').take(2).eq(["ttt", name]);
        assert!(examples(command).iter().any(is_of_it), "`ttt {name} --help` has no example");
    }
}

#[test]
fn every_example_parses() {
    let ttt = Arguments::command();
    assert!(!examples(&ttt).is_empty());
    for example in ttt.get_subcommands().chain([&ttt]).flat_map(examples) {
        let words = shlex::split(&example).unwrap();
        assert_eq!(words[0], "ttt", "{example}");
        let unquoted = example.split('"').step_by(2).collect::<String>();
        assert!(!unquoted.contains('@'), "PowerShell needs quotes around the @ in: {example}");
        if let Err(error) = Arguments::try_parse_from(words) {
            panic!("{example}\n{error}");
        }
    }
}
