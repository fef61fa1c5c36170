//! What `ttt.exe` does in a window that Explorer opened for it, which closes as soon as it ends.

use std::io::{self, IsTerminal};

use winsafe::{HPROCESSLIST, co};

use crate::terminal;

const ADVICE: &str = r#"ttt is a program for the command line, so a double-click does not start it.

  1. Right-click an empty part of the folder that holds ttt.exe, and choose "Open in Terminal".
     On Windows 10, hold Shift as you right-click, and choose "Open PowerShell window here".

  2. Type one of these, and press Enter:

       .\ttt serve                  play in your browser
       .\ttt new my_bot             start a bot of your own
       .\ttt play my_bot blocker    see how it does
       .\ttt --help                 list every command

Press Enter to close this window."#;

/// Whether `ttt` was double-clicked, or had a file dropped on it.
pub(super) fn has_happened() -> bool {
    io::stdin().is_terminal()
        && parent_program().is_some_and(|name| name.eq_ignore_ascii_case("explorer.exe"))
}

/// Says what to do instead, and keeps the window open until that has been read.
pub(super) fn advise() {
    terminal::note(ADVICE);
    _ = io::stdin().read_line(&mut String::new());
}

fn parent_program() -> Option<String> {
    let mut list = HPROCESSLIST::CreateToolhelp32Snapshot(co::TH32CS::SNAPPROCESS, None).ok()?;
    let processes: Vec<_> = list
        .iter_processes()
        .map_while(Result::ok)
        .map(|it| (it.th32ProcessID, it.th32ParentProcessID, it.szExeFile()))
        .collect();
    let find = |wanted| processes.iter().find(|(id, ..)| *id == wanted);
    let (_, parent, _) = find(std::process::id())?;
    find(*parent).map(|(.., program)| program.clone())
}
