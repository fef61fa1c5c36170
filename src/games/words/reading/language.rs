//! The languages whose capitals need rules of their own.

/// How a list's language uses capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    /// With Azerbaijani and Crimean Tatar: `I` is the capital of `ı`.
    Turkish,
    /// With Luxembourgish and their dialects: every noun has a capital.
    German,
    Other,
}

/// In a Turkish list, over half of the entries with any `i` have a Turkish letter.
const TURKISH_PERCENT: usize = 20;
/// In a German list, about a fifth of the entries with a capital have `ß` or a German ending.
const GERMAN_PERCENT: usize = 3;
/// Counted as further entries without such a sign, so that one name cannot decide a short list.
const PRIOR_ENTRIES: usize = 3;
const GERMAN_ENDINGS: [&str; 6] = ["ung", "ungen", "heit", "keit", "schaft", "chen"];

impl Language {
    /// The language with a code such as `tr` or `de_CH`.
    pub fn of_code(code: &str) -> Language {
        match &*super::before(code, &['_', '-']).to_lowercase() {
            "tr" | "az" | "crh" | "gag" | "tt" => Language::Turkish,
            "de" | "lb" | "gsw" | "nds" | "bar" => Language::German,
            _ => Language::Other,
        }
    }

    /// The language of a dictionary called `de_AT` or `tr-TR`. A name such as `az` may mean anything.
    pub fn of_file_name(name: &str) -> Option<Language> {
        let region = name.split(['_', '-']).nth(1)?;
        let is_region = region.len() == 2 && region.bytes().all(|it| it.is_ascii_uppercase());
        Some(Language::of_code(name)).filter(|&language| is_region && language != Language::Other)
    }

    /// The language that a comment such as `# language: tr` names, in a file's first lines.
    pub fn stated_in(text: &str) -> Option<Language> {
        text.lines().take(10).find_map(|line| {
            let (name, code) = line.trim().strip_prefix('#')?.split_once(':')?;
            let code = code.trim();
            // Not `# Language: Turkish`, which is for people.
            let is_code = (2..=3).contains(&super::before(code, &['_', '-']).len());
            (is_code && name.trim().eq_ignore_ascii_case("language"))
                .then(|| Language::of_code(code))
        })
    }

    pub fn guess(entries: &[&str]) -> Language {
        let count =
            |test: &dyn Fn(&str) -> bool| entries.iter().filter(|entry| test(entry)).count();
        let is_common = |sign: &dyn Fn(&str) -> bool, among: &dyn Fn(&str) -> bool, percent| {
            let signs = count(sign);
            let all = || PRIOR_ENTRIES + count(&|entry| sign(entry) || among(entry));
            signs > 0 && 100 * signs >= percent * all()
        };
        let is_turkish = |entry: &str| {
            !entry.is_ascii()
                && (entry.contains(['ı', 'İ', 'ğ', 'Ğ']) || entry.contains("I\u{307}"))
        };
        let has_capital = |entry: &str| entry.starts_with(char::is_uppercase);
        let is_german_noun = |entry: &str| {
            has_capital(entry)
                && (entry.contains('ß') || GERMAN_ENDINGS.iter().any(|end| entry.ends_with(end)))
        };
        if is_common(&is_turkish, &|entry| entry.contains(['i', 'I']), TURKISH_PERCENT) {
            Language::Turkish
        } else if is_common(&is_german_noun, &has_capital, GERMAN_PERCENT) {
            Language::German
        } else {
            Language::Other
        }
    }
}
