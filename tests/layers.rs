//! Imports go one way, in the order of the table in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(
            Some(path.to_owned())
                .filter(|path| path.extension().is_some_and(|ending| ending == "rs")),
        ),
    }
}

/// The top-level modules that a file names, outside its tests.
fn imports(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths
        .filter_map(|path| {
            path.trim_start().split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()
        })
        .collect()
}

#[test]
fn a_folder_imports_only_from_those_above_it() {
    let page = include_str!("../docs/architecture.md").split("## Layers").nth(1).unwrap();
    let rows = page
        .split("\n## ")
        .next()
        .unwrap()
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.split(" | ").next());
    let layers: Vec<Vec<&str>> =
        rows.map(|row| row.split(", ").map(|name| name.trim_matches('`')).collect()).collect();
    let depth = |name: &str| layers.iter().position(|layer| layer.contains(&name));

    let (root, mut upward) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
    for file in sources(&root) {
        let within = file.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = within.iter().map(|part| part.to_str().unwrap()).collect();
        if ["lib", "main"].contains(&parts[0])
            || parts.iter().any(|part| part.ends_with("tests") || *part == "testing")
        {
            continue;
        }
        let own = depth(parts[0]).unwrap_or_else(|| panic!("{} is not in the table", parts[0]));
        let source = fs::read_to_string(&file).unwrap();
        let is_below =
            |name: &&str| *name != parts[0] && depth(name).is_some_and(|other| other >= own);
        upward.extend(
            imports(&source)
                .into_iter()
                .filter(is_below)
                .map(|name| format!("{} uses {name}", within.display())),
        );
    }
    assert_eq!(upward, [""; 0]);
}
