//! `ttt completions`.

use std::process::ExitCode;

use clap::Args;
use clap_complete::Shell;
use serde::Serialize;

use super::Outcome;
use crate::terminal::Console;

/// Print a script that lets your shell complete ttt's commands and flags
#[derive(Args)]
#[command(after_help = "Examples:\n  ttt completions bash\n\n\
    To have Tab complete in every new window, add a line to the file that your shell starts with:\n  \
    ~/.bashrc                   eval \"$(ttt completions bash)\"\n  \
    ~/.zshrc                    autoload -U compinit && compinit; eval \"$(ttt completions zsh)\"\n  \
    ~/.config/fish/config.fish  ttt completions fish | source\n  \
    PowerShell's $PROFILE       ttt completions powershell | Out-String | Invoke-Expression")]
pub(super) struct Completions {
    /// The shell that you use
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(Serialize)]
struct Script<'a> {
    shell: String,
    script: &'a str,
}

impl Completions {
    pub fn run(self, mut ttt: clap::Command, json: bool) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut ttt, "ttt", &mut script);
        let (script, console) = (String::from_utf8_lossy(&script), Console::output());
        match json {
            true => console.json(&Script { shell: self.shell.to_string(), script: &script })?,
            false => console.print(script)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
