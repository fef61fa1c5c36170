//! What comes with the binary: completions for shells, and licences.

mod support;

use std::fs;

use support::{Folder, assert_has, repository};

#[test]
fn each_shell_s_script_knows_the_commands_and_their_flags() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = folder.ttt(&format!("completions {shell}")).ok();
        assert_has(&script, &["simulate", "in-a-row"]);
        assert_eq!(folder.json(&format!("completions {shell}"))["script"], script);
    }
    folder.ttt("completions cmd").refused(&["cmd", "bash", "powershell"]);
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_and_flags() {
    let script = Folder::new().ttt("completions bash").ok();
    let complete = |before: &str, typed: &str| {
        let count = before.split(' ').count();
        let ask = format!(
            "{script}\nCOMP_WORDS=({before} {typed}) COMP_CWORD={count}\n\
             _ttt ttt {typed} \"${{COMP_WORDS[COMP_CWORD - 1]}}\"\necho \"${{COMPREPLY[@]}}\""
        );
        let folder = Folder::new();
        let file = folder.write("ask.sh", ask).path("ask.sh");
        let output = std::process::Command::new("bash").arg(file).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert_eq!(complete("ttt", "simu"), "simulate\n");
    assert_eq!(complete("ttt play centre", "--in-a"), "--in-a-row\n");
    assert_eq!(complete("ttt completions", "z"), "zsh\n");
}

#[test]
fn the_licences_cover_ttt_and_what_is_built_into_it() {
    let folder = Folder::new();
    let text = folder.ttt("licenses").ok();
    assert!(text.starts_with(&fs::read_to_string(repository("LICENSE")).unwrap()));
    assert_has(&text, &["Lua.org", "SQLite", "Kevin Atkinson", "Rich Felker", "mlua", "winsafe"]);
    assert_eq!(folder.ttt("licences").ok(), text);
    assert!(text.ends_with(folder.json("licenses")["third_party"].as_str().unwrap()));
}
