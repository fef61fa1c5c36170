//! What must hold of each parser on any input. `fuzz/README.md` tells how to fuzz them, and
//! `cargo test` runs them on the inputs that are kept there.

mod adjustments;
mod class_server;
mod gradebooks;
pub(crate) mod lua_code;
pub(crate) mod option_ranges;
mod positions;
mod protocols;
mod scripts;
mod setup;
mod submissions;
mod word_lists;
mod worker_replies;

use crate::support::Problem;

/// Panics if the parser does wrong by this input, and tells whether it was accepted.
type Property = fn(&[u8]) -> bool;

/// By the name of each one's folder of inputs.
pub const PARSERS: &[(&str, Property)] = &[
    ("adjustments", adjustments::check),
    ("rosters", class_server::rosters),
    ("host_files", class_server::host_files),
    ("uploads", class_server::uploads),
    ("cells", setup::cells),
    ("scripts", scripts::check),
    ("players", setup::players),
    ("positions", positions::check),
    ("lua_code", lua_code::check),
    ("option_ranges", option_ranges::check),
    ("protocols", protocols::check),
    ("match_files", setup::match_files),
    ("word_lists", word_lists::check),
    ("submissions", submissions::check),
    ("gradebooks", gradebooks::check),
    ("worker_replies", worker_replies::check),
];

/// What was read, if it was. A refusal must be fit for a terminal: no control but its own colours.
fn accepted<T>(result: Result<T, Problem>) -> Option<T> {
    let is_colour = |rest: &str| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit() || "[;".contains(c)).starts_with('m')
    };
    let check = |problem: Problem| {
        let shown = problem.render();
        assert!(!shown.contains(|c: char| c.is_control() && !"\n\x1b".contains(c)), "{shown:?}");
        assert!(shown.split('\x1b').skip(1).all(is_colour), "{shown:?}");
    };
    result.map_err(check).ok()
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use crate::support::files;

    #[test]
    fn seeds_are_accepted_and_no_failure_comes_back() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz");
        for (name, property) in super::PARSERS {
            let [seeds, failures] =
                ["seeds", "failures"].map(|kind| files::entries(&root.join(kind).join(name)));
            assert!(!seeds.is_empty(), "{name} has no seeds");
            for path in seeds.iter().chain(&failures) {
                println!("{}", path.display());
                let is_accepted = property(&fs::read(path).unwrap());
                assert!(is_accepted || !seeds.contains(path), "the seed is refused");
            }
        }
    }
}
