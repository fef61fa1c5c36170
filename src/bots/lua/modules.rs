//! `require`, which sees the bot's own files and nothing else.

use super::host::{SetUp, Stack, held};
use crate::bots::SourceFiles;
use crate::rules::Game;
use crate::sandbox::vm::{Interrupted, Reply, Value};
use crate::support::text;

/// No file system has a longer name.
const MAX_NAME: usize = 255;

pub(super) fn install<G: Game>(set_up: &SetUp<'_, G>) {
    let (package, preload) = (set_up.table(0, 0), set_up.table(0, 0));
    let (globals, loaded) = (set_up.globals(), set_up.loaded());
    // Scripts often extend the path. They may, and it changes nothing.
    package.set("path", "?.lua;?/init.lua");
    package.set("loaded", &loaded);
    package.set("preload", &preload);
    globals.set("package", &package);
    for name in ["io", "os", "package"] {
        loaded.set(name, Value::Field(&globals, name));
    }
    set_up.hold(held::LOADED, &loaded);
    set_up.hold(held::PRELOAD, &preload);
    set_up.define(&globals, "require", require::<G>);
}

/// Compiles the bot's file with this number, and pushes it as a function.
pub(super) fn push_chunk<G: Game>(
    stack: &mut Stack<'_, G>,
    number: usize,
) -> Result<(), Interrupted> {
    let script = stack.host().script.clone();
    let (name, source) = script.files.iter().nth(number).expect("the bot has this file");
    // A shebang goes, and its line break stays.
    let source =
        if source.starts_with('#') { source.trim_start_matches(|c| c != '\n') } else { source };
    stack.compile(&format!("@{name}"), source)
}

fn require<G: Game>(stack: &mut Stack<'_, G>) -> Reply {
    const NAME: i32 = 1;
    const LOADED: i32 = 2;
    let push_from = |stack: &mut Stack<'_, G>, table| {
        stack.push_copy(NAME);
        stack.look_up(table).map(|()| stack.is_true(-1))
    };
    stack.text_argument(NAME)?;
    stack.pop(stack.count() - 1);
    stack.push_held(held::LOADED);
    stack.push_held(held::PRELOAD);
    if push_from(stack, LOADED)? {
        return Ok(1);
    }
    if !push_from(stack, LOADED + 1)? {
        let (host, name) = stack.host_and_bytes(NAME);
        let steps = 100 + (host.script.files.len() * (4 + name.len().min(MAX_NAME) / 4)) as u64;
        stack.charge(steps)?;
        let (host, name) = stack.host_and_bytes(NAME);
        let number =
            find(&host.script, &String::from_utf8_lossy(&name[..name.len().min(MAX_NAME)]))?;
        push_chunk(stack, number)?;
    }
    stack.push_copy(NAME);
    stack.call(1)?;
    if stack.is_nil(-1) && !push_from(stack, LOADED)? {
        stack.push_boolean(true);
    }
    stack.push_copy(NAME);
    stack.push_copy(-2);
    stack.set_pair(LOADED)?;
    Ok(1)
}

/// The number of the file that holds a module. Letter case only breaks a tie, as a bot that was
/// written on Windows or macOS may rely on.
fn find(script: &SourceFiles, name: &str) -> Result<usize, String> {
    let path = name.trim_start_matches("./").replace(['.', '\\'], "/");
    let candidates = [format!("{path}.lua"), format!("{path}/init.lua")];
    let search = |is_same: fn(&str, &str) -> bool| {
        candidates
            .iter()
            .find_map(|wanted| script.files.keys().position(|file| is_same(file, wanted)))
    };
    let found = search(|file, wanted| file == wanted).or_else(|| search(str::eq_ignore_ascii_case));
    found.filter(|_| script.is_folder).ok_or_else(|| {
        let why = if name == "debug" {
            "debug does not exist here".into()
        } else if !script.is_folder {
            "a bot of one file has no modules. Put it in a folder as main.lua, with its modules beside it".into()
        } else if let Some(bare) = name.strip_suffix(".lua") {
            format!("leave out the ending, as in require {:?}", text::one_line(bare, 60))
        } else {
            format!("the bot's folder has no {}", text::one_line(&candidates[0], 60))
        };
        format!("require {:?} found nothing: {why}", text::one_line(name, 60))
    })
}
