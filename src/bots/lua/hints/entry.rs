//! Advice for a script that offers no `move`.

use crate::support::text;

/// The line of a function that was probably meant to be `move`, and the advice.
pub(in crate::bots::lua) fn missing_move(source: &str) -> Option<(u32, String)> {
    let definitions = (1..).zip(source.lines()).filter_map(|(number, line)| {
        let (is_local, line) = line
            .trim()
            .strip_prefix("local ")
            .map_or((false, line.trim()), |rest| (true, rest.trim()));
        let name = match line.strip_prefix("function ") {
            Some(rest) => rest.split('(').next()?,
            None => {
                line.split_once('=').filter(|(_, value)| value.trim().starts_with("function"))?.0
            }
        };
        Some((number, is_local, name.trim()))
    });
    let similarity = |name: &str| match name.to_lowercase() {
        name if name == "move" || name.ends_with(".move") || name.ends_with(":move") => 3,
        name if name.contains("move") || text::closest(&name, ["move"]).is_some() => 2,
        name => u8::from(["play", "main", "turn", "bot"].contains(&name.as_str())),
    };
    let (line, is_local, name) = definitions
        .filter(|(.., name)| similarity(name) > 0)
        .max_by_key(|(.., name)| similarity(name))?;
    let name = text::one_line(name, 60);
    let advice = match name.rsplit_once(['.', ':']) {
        Some((table, "move")) => format!("End the script with: return {table}"),
        _ if name == "move" && is_local => "This one is local, so the host cannot see it. Remove the word local.".into(),
        _ if name == "move" => "This one is inside another function or a block that did not run. Move it to the top level.".into(),
        _ => format!("There is one called {name}. Rename it to move, in lower case."),
    };
    Some((line, advice))
}
