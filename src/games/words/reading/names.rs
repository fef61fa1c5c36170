//! Finds proper names and abbreviations, by how a list uses capitals.

use super::language::Language;

/// A shorter plain list was probably typed or chosen by a person, who meant every entry.
const MIN_PLAIN_ENTRIES: usize = 1000;
/// In a plain list, a larger share of entries in capitals is a style, and not abbreviations.
const MAX_ABBREVIATION_PERCENT: usize = 5;

/// The test for a name or abbreviation among `entries`. `is_stated` is false for a guessed language.
pub(super) fn name_test(
    entries: &[&str],
    is_dictionary: bool,
    language: Language,
    is_stated: bool,
) -> impl Fn(&str) -> bool + use<> {
    let exceeds = |percent, test: &dyn Fn(&str) -> bool| {
        100 * entries.iter().filter(|entry| test(entry)).count() > percent * entries.len()
    };
    let is_all_capitals = |entry: &str| !entry.contains(char::is_lowercase);
    let keeps_all_capitals = !is_dictionary && exceeds(MAX_ABBREVIATION_PERCENT, &is_all_capitals);
    // A German noun starts with a capital.
    let ignored = usize::from(language == Language::German);
    let is_marked = move |entry: &str| {
        entry.chars().skip(ignored).any(is_capital)
            && !(keeps_all_capitals && is_all_capitals(entry))
    };
    // With more capitals than this, they are the list's style, or it is German after all.
    let max_percent = match (language, is_dictionary, is_stated) {
        (Language::German, ..) => 25,
        (_, true, true) => 90,
        (_, true, false) => 50,
        (_, false, _) => 33,
    };
    let has_names =
        (is_dictionary || entries.len() >= MIN_PLAIN_ENTRIES) && !exceeds(max_percent, &is_marked);
    move |entry| has_names && is_marked(entry)
}

/// Some signs, such as `ℝ`, count as upper case but have no lower case.
fn is_capital(c: char) -> bool {
    c.is_uppercase() && !c.to_lowercase().eq([c])
}
