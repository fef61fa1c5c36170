//! What spreadsheets do to a cell: they run it as a formula, and rewrite it as a number.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

/// Where a spreadsheet that expects another separator would start a new cell.
const BREAKS: [char; 4] = [';', '\t', '\n', '\r'];

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_formula(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !text.strip_prefix('-').is_some_and(|number| number.splitn(2, '.').all(is_digits))
}

/// Text with an apostrophe wherever a spreadsheet could see the start of a formula.
pub(crate) fn guarded(text: &str) -> String {
    let guard = |part: &str| format!("{}{part}", if is_formula(part) { "'" } else { "" });
    text.split_inclusive(BREAKS).map(guard).collect()
}

/// A cell as it was before it was [`guarded`].
pub(crate) fn unguarded(cell: &str) -> String {
    let parts = cell.split_inclusive(BREAKS);
    parts.map(|part| part.strip_prefix('\'').filter(|it| is_formula(it)).unwrap_or(part)).collect()
}

/// Finds ids again in a column that a spreadsheet has saved.
pub(crate) struct Ids<'a> {
    exact: HashMap<&'a str, usize>,
    /// By [`loose_key`]. `None` where two ids share one.
    loose: HashMap<String, Option<usize>>,
}

impl<'a> Ids<'a> {
    pub fn new(ids: &'a [impl AsRef<str>]) -> Ids<'a> {
        let mut loose = HashMap::new();
        for (at, id) in ids.iter().enumerate() {
            loose.entry(loose_key(id.as_ref())).and_modify(|it| *it = None).or_insert(Some(at));
        }
        Ids { exact: ids.iter().map(AsRef::as_ref).zip(0..).collect(), loose }
    }

    /// The position of each cell's id. A rewritten id counts only if no other spelling of it is in
    /// the column, since `017` and `17` may be two people.
    pub fn of_column(&self, cells: &[impl AsRef<str>]) -> Vec<Option<usize>> {
        let cells = || cells.iter().map(AsRef::as_ref);
        let mut spellings = HashMap::<_, HashSet<_>>::new();
        for cell in cells() {
            spellings.entry(loose_key(cell)).or_default().insert(cell);
        }
        let loosely = |cell: &str| {
            let loose_key = loose_key(cell);
            *self
                .loose
                .get(&loose_key)
                .filter(|_| !cell.is_empty() && spellings[&loose_key].len() == 1)?
        };
        cells().map(|cell| self.exact.get(cell).copied().or_else(|| loosely(cell))).collect()
    }
}

/// What is left of an id whatever a spreadsheet or a file system does to it.
fn loose_key(id: &str) -> String {
    let id = id.nfkc().collect::<String>().to_lowercase();
    let id = id.trim_start_matches(['\'', '#']);
    whole_number(id).as_deref().unwrap_or(id).trim_start_matches('0').into()
}

/// The digits of `101.0`, `1.01e+02` or `1,010`.
fn whole_number(text: &str) -> Option<String> {
    if let Some((mantissa, exponent)) = text.split_once("e+") {
        let (units, decimals) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let decimals = decimals.trim_end_matches('0');
        let zeros = usize::from(exponent.parse::<u8>().ok()?).checked_sub(decimals.len())?;
        return Some(format!("{units}{decimals}{}", "0".repeat(zeros))).filter(|it| is_digits(it));
    }
    let mut groups: Vec<_> = text.split(['.', ',', ' ', '\'', '’']).collect();
    // Three zeros are a group of thousands.
    let is_no_fraction = |last: &str| last.len() != 3 && last.bytes().all(|it| it == b'0');
    if matches!(groups[..], [_, .., last] if is_no_fraction(last)) {
        groups.pop();
    }
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
    Some(groups.concat()).filter(|digits| is_grouped && is_digits(digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_becomes_a_formula_and_the_guards_come_off_again() {
        let texts = ["=1+1", " @sum", "a;-b", "-1-2", "-1.2", "Zoë-2", "'t Hart", ""];
        let expected = ["'=1+1", "' @sum", "a;'-b", "'-1-2", "-1.2", "Zoë-2", "'t Hart", ""];
        assert_eq!(texts.map(guarded), expected);
        assert_eq!(expected.map(unguarded), texts);
    }

    #[test]
    fn a_rewritten_id_is_found() {
        let ids = Ids::new(&["101", "0012000", "Zoe\u{308}"]);
        for (id, cells) in [
            (Some(0), &["101.0", "101,00", "1.01E+02", "1,010E+2", "１０１", "'101", "0101"][..]),
            (Some(1), &["12000", "12,000", "12.000", "12\u{a0}000,00", "12’000", "1.2E+04"]),
            (Some(2), &["zoë"]),
            (None, &["101.5", "10.1", "1.01E+01", "1.0123E+02", "1E+999", "", "0", "."]),
        ] {
            for cell in cells {
                assert_eq!(ids.of_column(&[cell]), [id], "{cell}");
            }
        }
    }

    #[test]
    fn two_people_are_never_taken_for_one() {
        assert_eq!(Ids::new(&["17"]).of_column(&["017", "17", "17"]), [None, Some(0), Some(0)]);
        assert_eq!(Ids::new(&["017", "0017"]).of_column(&["17"]), [None]);
    }
}
