//! Finds the scripts that a name, a path or a pattern stands for.

use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::player_spec::PlayerSpec;
use super::{HUMAN, bot_files, external};
use crate::bots::SourceFiles;
use crate::bots::builtin::CATALOG;
use crate::bots::external::Protocol;
use crate::support::{Inputs, Problem, files, text};

/// The name and source of each example script that the binary carries.
pub(crate) const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// Where a script comes from.
pub(crate) enum Found {
    /// The `.lua` file or the folder that is the whole bot.
    Root(PathBuf),
    Example(&'static str, &'static str),
}

/// The script with this bare name in a `players` folder.
pub(crate) fn in_players_folder(bases: &[PathBuf], name: &str) -> Option<PathBuf> {
    let candidates = bases.iter().flat_map(|base| {
        [format!("{name}.lua"), name.into()].map(|file| base.join("players").join(file))
    });
    candidates.into_iter().find(|path| bot_files::is_bot(path))
}

/// The bots in the working directory's `players` folder, by bare name.
pub(crate) fn local_scripts() -> Vec<(String, PathBuf)> {
    scripts_in(Path::new("players"))
}

fn scripts_in(folder: &Path) -> Vec<(String, PathBuf)> {
    let bots = files::entries(folder)
        .into_iter()
        .filter(|path| bot_files::is_bot(path) && !bot_files::is_definitions(path));
    bots.map(|path| (bot_files::stem(&path), path)).collect()
}

/// What a player that is not a built-in stands for: one script, or for a pattern several.
/// `typed` has all the players that were named with it.
pub(crate) fn find(
    inputs: &mut Inputs,
    spec: &PlayerSpec,
    typed: &[PathBuf],
) -> Result<Vec<Found>, Problem> {
    let (target, bases) = (spec.target.as_str(), inputs.places(spec.origin.file().is_some()));
    let path = files::portable(target);
    let is_bare = !target.contains(['/', '\\', '*', '?']) && !bot_files::is_lua(&path);
    let at = |path: &Path| {
        bases
            .iter()
            .map(|base| base.join(path))
            .find(|path| path.is_file() || bot_files::is_bot(path))
    };
    let whole = |path: PathBuf| Found::Root(bot_files::typed_root(&path, typed));
    let found = if is_bare {
        let beside = || {
            at(&path)
                .filter(|path| bot_files::is_bot(path))
                .or_else(|| at(Path::new(&format!("{target}.lua"))))
        };
        let example = || {
            EXAMPLES
                .iter()
                .find(|(name, _)| *name == target)
                .map(|(name, source)| Found::Example(name, source))
        };
        in_players_folder(&bases, target).or_else(beside).map(whole).or_else(example)
    } else {
        at(&path).filter(|path| bot_files::is_bot(path)).map(whole)
    };
    match found {
        Some(found) => Ok(vec![found]),
        None if target.contains(['*', '?', '[']) => expand(inputs, spec, &bases, &path),
        None => Err(missing(spec, &bases, &path, is_bare)),
    }
}

/// What a pattern matches from the folder `base`, in natural order. Hidden files are left out.
pub(crate) fn matching(base: &Path, pattern: &Path) -> Vec<PathBuf> {
    let names_folders =
        pattern.to_string_lossy().ends_with(std::path::is_separator) || pattern.ends_with("**");
    let matches = |bracket: &str| {
        let mut paths = vec![base.to_owned()];
        // A last `**` stands for every folder below, but not for the one that it starts from.
        let below = pattern.ends_with("**").then_some(Component::Normal("*".as_ref()));
        for part in pattern.components().filter(|part| *part != Component::CurDir).chain(below) {
            paths = paths.iter().flat_map(|folder| matching_part(folder, part, bracket)).collect();
        }
        paths.retain(|path| !files::is_clutter(path) && (!names_folders || path.is_dir()));
        files::sort_naturally(&mut paths);
        paths.dedup();
        Some(paths).filter(|paths| !paths.is_empty())
    };
    // Brackets are more often part of a folder's name than a choice of letters.
    ["[[]", "["].into_iter().find_map(matches).unwrap_or_default()
}

/// What one part of a pattern matches in `folder`, with `bracket` in place of each `[`. The `glob`
/// crate's own search would panic on a name that is not UTF-8, or leave it out.
fn matching_part(folder: &Path, part: Component<'_>, bracket: &str) -> Vec<PathBuf> {
    let text = files::decode_name(part.as_os_str());
    if !matches!(part, Component::Normal(_)) || !text.contains(['*', '?', '[']) {
        let path = folder.join(part);
        return Vec::from_iter(path.symlink_metadata().is_ok().then_some(path));
    }
    if text == "**" {
        let walk = WalkDir::new(Path::new(".").join(folder)).follow_links(true).min_depth(1);
        let is_searched = |it: &walkdir::DirEntry| it.file_type().is_dir() && !it.is_hidden();
        let inner = walk.into_iter().filter_entry(is_searched).flatten();
        let inner = inner.map(|it| folder.join(it.relative_path()));
        return [folder.to_owned()].into_iter().chain(inner).collect();
    }
    let Ok(pattern) = glob::Pattern::new(&text.replace('[', bracket)) else { return Vec::new() };
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let mut paths = files::entries(folder);
    paths.retain(|path| pattern.matches_with(&files::file_name(path), options));
    paths
}

/// The path if it exists, or else what it matches as a pattern that the shell has left alone.
pub(crate) fn path_or_matches(path: &Path) -> Vec<PathBuf> {
    if path.exists() { vec![path.into()] } else { matching(Path::new(""), path) }
}

fn expand(
    inputs: &mut Inputs,
    spec: &PlayerSpec,
    bases: &[PathBuf],
    pattern: &Path,
) -> Result<Vec<Found>, Problem> {
    for base in bases {
        let mut paths = matching(base, pattern);
        paths.retain(|path| !bot_files::is_definitions(path));
        let (bots, others): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| bot_files::is_bot(path));
        if !bots.is_empty() {
            inputs.warnings.extend(others.iter().filter_map(|path| left_out(path)));
            let found = |path: &PathBuf| Found::Root(bot_files::matched_root(path, &bots));
            return Ok(bots.iter().map(found).collect());
        }
    }
    let title = format!(
        "`{}` matches no script and no folder with a main.lua",
        text::one_line(&spec.target, 200)
    );
    Err(spec.origin.problem(title).help(looked_in(bases)))
}

/// A warning for something that a pattern matched, and that was probably meant to be a bot.
fn left_out(path: &Path) -> Option<String> {
    let why = match files::file_name(path).to_lowercase() {
        _ if bot_files::is_class(path) => "with a names.csv in it, it is a class",
        _ if path.is_dir() => "it has no main.lua",
        name if bot_files::ARCHIVE_ENDINGS.iter().any(|ending| name.ends_with(ending)) => {
            "an archive must be unpacked first, as ttt import does"
        }
        name if name.contains(".lua.") => "its name does not end in .lua",
        _ => return None,
    };
    Some(format!("{} is left out: {why}", path.display()))
}

fn looked_in(bases: &[PathBuf]) -> String {
    let name = |base: &PathBuf| {
        if base.as_os_str().is_empty() {
            "the working directory".into()
        } else if base == Path::new("..") {
            "the folder above it".into()
        } else {
            base.display().to_string()
        }
    };
    let mut names: Vec<String> = bases.iter().map(name).collect();
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    format!("check the path, which is looked up in {}", text::listed(names, "and"))
}

fn missing(spec: &PlayerSpec, bases: &[PathBuf], path: &Path, is_bare: bool) -> Problem {
    let shown = text::one_line(&spec.target, 200);
    let full = || bases.iter().map(|base| base.join(path));
    if let Some(fix) = full().find_map(|path| external::advice_for(&path)) {
        return spec.origin.problem(format!("{shown} is not a .lua file")).help(fix);
    }
    if spec.target.split_once(':').is_some_and(|(name, _)| Protocol::named(name).is_some()) {
        return (spec.origin.problem(format!("`{shown}` is the name of a file, so it is not run")))
            .help("if you meant the command, rename that file");
    }
    if let Some(existing) = full()
        .find(|path| path.exists())
        .filter(|path| !is_bare || path.is_dir() || path.extension().is_some())
    {
        let each = format!("enter each bot in it with \"{}/*\"", shown.trim_end_matches('/'));
        return match existing.is_dir() {
            true if bot_files::is_class(&existing) => {
                spec.origin.problem(format!("the folder {shown} is a class, not a bot")).help(each)
            }
            true => {
                let fix = format!("name its first script main.lua, or {each}");
                let near = files::saved_as_text(&existing.join(SourceFiles::ENTRY));
                spec.origin
                    .problem(format!("the folder {shown} has no main.lua"))
                    .help(near.unwrap_or(fix))
            }
            false => spec
                .origin
                .problem(format!("{shown} is not a .lua file"))
                .help("rename it so that it ends in .lua"),
        };
    }
    if !is_bare {
        let in_players =
            bases.iter().map(|base| base.join("players").join(path)).find(|path| path.is_file());
        let near = full()
            .find_map(|path| files::near_miss(&path))
            .or(in_players.map(|path| format!("did you mean `{}`?", path.display())));
        return spec
            .origin
            .problem(format!("there is no script {shown}"))
            .help(near.unwrap_or_else(|| looked_in(bases)));
    }
    let problem = spec.origin.problem(format!("there is no player called `{shown}`"));
    let folders = || bases.iter().flat_map(|base| [base.join("players"), base.clone()]);
    let as_text_file =
        folders().find_map(|folder| files::saved_as_text(&folder.join(format!("{shown}.lua"))));
    let scripts: Vec<_> = folders().flat_map(|folder| scripts_in(&folder)).collect();
    let bundled = CATALOG
        .iter()
        .map(|listing| listing.name)
        .chain([HUMAN])
        .chain(EXAMPLES.iter().map(|(name, _)| *name));
    let meant =
        text::closest(&spec.target, bundled.chain(scripts.iter().map(|(name, _)| name.as_str())));
    let fix =
        as_text_file.or(spec.misplaced()).or(meant.map(|meant| format!("did you mean `{meant}`?")));
    problem.help(fix.unwrap_or_else(|| {
        "`ttt players` lists them; for a script of your own, give its path".into()
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_what_the_glob_crate_finds() {
        let root = tempfile::tempdir().unwrap();
        for file in
            ["a.lua", "B.LUA", ".h.lua", "x/a.lua", "x/y/b.lua", "x/.git/c.lua", "z/main.lua"]
        {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        let options = glob::MatchOptions {
            require_literal_leading_dot: true,
            case_sensitive: false,
            ..Default::default()
        };
        let patterns = "* */ ?.lua [ab].lua */*.lua */main.lua **/*.lua x/** ** x/../z/* no/* a**";
        for pattern in patterns.split(' ') {
            let whole =
                format!("{}/{pattern}", glob::Pattern::escape(root.path().to_str().unwrap()));
            let mut expected: Vec<_> =
                glob::glob_with(&whole, options).into_iter().flatten().flatten().collect();
            files::sort_naturally(&mut expected);
            assert_eq!(matching(root.path(), Path::new(pattern)), expected, "{pattern}");
        }
    }
}
