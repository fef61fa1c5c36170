//! Advice on `require`, and on the files that a bot would like to read.

use super::absent::{BIT_OPERATORS, NO_DEBUG};
use super::shown;
use crate::bots::SourceFiles;
use crate::bots::lua::tokens::is_name;

const NEEDS_FOLDER: &str = " For that, make the bot a folder, with this script as its main.lua.";
/// Libraries that are installed beside stock Lua or LuaJIT, and cannot be copied as Lua files.
const NATIVE: [&str; 8] = ["socket", "posix", "lfs", "ffi", "jit", "lpeg", "cjson", "curses"];

fn folder_note(script: &SourceFiles) -> &'static str {
    if script.is_folder { "" } else { NEEDS_FOLDER }
}

/// The name of a file without its folders and its ending, if a variable can have it.
fn stem(path: Option<&str>) -> Option<&str> {
    let stem = path?.rsplit(['/', '\\']).next()?.split('.').next()?;
    let is_plain = stem.len() <= 40 && stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    (is_plain && is_name(stem) && stem != "main").then_some(stem)
}

/// For a script that opens a file to read it.
pub(super) fn data_file(script: &SourceFiles, path: Option<&str>) -> String {
    let name = stem(path).unwrap_or("data");
    format!(
        "Bots cannot open files. Put the data in a Lua file that returns a table, {name}.lua in the bot's folder, and load it with require \"{name}\".{}",
        folder_note(script)
    )
}

/// For `dofile` and `loadfile`.
pub(super) fn lua_file(script: &SourceFiles, path: Option<&str>) -> String {
    let name = stem(path).unwrap_or("name");
    format!(
        "Bots cannot open files. Put {name}.lua in the bot's folder, and run it with require \"{name}\".{}",
        folder_note(script)
    )
}

/// A shorter message and the advice, if `error` is from a `require` that found nothing.
///
/// The text that is raised inside the VM costs steps and can be caught, so it is left as it is.
pub(in crate::bots::lua) fn missing_module(
    error: &str,
    script: &SourceFiles,
) -> Option<(String, String)> {
    let (name, _) = error.strip_prefix("require \"")?.split_once("\" found nothing: ")?;
    let path = name.replace("\\\\", "/");
    let bare = path.trim_end_matches(".lua");
    let (first, last) = (bare.split(['.', '/']).next()?, bare.rsplit(['.', '/']).next()?);
    let is_outside = path.contains("..") || path.starts_with(['/', '~']) || path.contains(":/");
    let elsewhere = script.files.keys().filter_map(|file| file.strip_suffix(".lua")).find(|file| {
        script.is_folder
            && *file != "main"
            && file.rsplit('/').next() == Some(last)
            && !file.contains('.')
    });
    let advice = match (bare, elsewhere) {
        _ if is_outside => {
            let module = elsewhere.map_or(last.into(), |file| file.replace('/', "."));
            let copy =
                if elsewhere.is_some() { "Write" } else { "Copy the file into it, and write" };
            format!(
                "A bot loads modules from its own folder alone. {copy} require \"{}\".{}",
                shown(&module),
                folder_note(script)
            )
        }
        (_, Some(file)) => {
            format!(
                "A module's name is its path from main.lua, with dots and no ending. Write require \"{}\".",
                shown(&file.replace('/', "."))
            )
        }
        ("bit" | "bit32", _) => BIT_OPERATORS.into(),
        ("debug", _) => NO_DEBUG.into(),
        _ if NATIVE.contains(&first) || first == "love" => format!(
            "Bots cannot load {first} or any other installed library, only Lua files in their own folder. Remove the code that uses it. os.clock() measures time, and math.random needs no seed."
        ),
        _ if name.contains('.') && ["json", "txt", "csv"].contains(&last) => {
            data_file(script, Some(bare))
        }
        _ if script.files.values().any(|source| source.contains("package.path")) => format!(
            "A bot loads modules from its own folder alone, whatever package.path says. Copy the file into it.{}",
            folder_note(script)
        ),
        _ if script.is_folder => format!(
            "If it is a file of yours, copy it into the bot's folder as {}.lua. If it is a library of a game engine, remove the code that uses it.",
            shown(&bare.replace('.', "/"))
        ),
        _ => "A bot of several files is a folder. Name the script that starts it main.lua, keep its modules beside that, and give ttt the folder.".into(),
    };
    Some((format!("require \"{name}\" found nothing"), advice))
}
