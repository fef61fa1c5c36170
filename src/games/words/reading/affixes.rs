//! Reads from a Hunspell `.aff` file which stems are words. Affixes are not applied.

use std::collections::{BTreeSet, HashMap};

use encoding_rs::{Encoding, WINDOWS_1252};
use glob::Pattern;

use super::SkipReason;
use super::language::Language;
use crate::support::text::{self, Expect};

/// Bounds on the work for each stem. Real files have a few short rules that leave a stem as it is.
const MAX_RULES_PER_STEM: usize = 256;
const MAX_CONDITION_BYTES: usize = 256;
const MAX_STEM_BYTES: usize = 128;

/// One character, two characters or a number, as `FLAG` says.
type Flag = u64;

#[derive(Clone, Copy, Default)]
enum FlagStyle {
    #[default]
    Char,
    Long,
    Number,
}

/// The parts of an `.aff` file that apply to stems.
#[derive(Default)]
pub(crate) struct Affixes {
    pub(super) language: Option<Language>,
    style: FlagStyle,
    /// `AF`: the sets of flags that entries name by number, from 1.
    aliases: Vec<Vec<Flag>>,
    pub(super) ignored: BTreeSet<char>,
    forbidden: Option<Flag>,
    /// `WARN`, if `FORBIDWARN` is there.
    forbidden_rare: Option<Flag>,
    needs_affix: Option<Flag>,
    only_in_compound: Option<Flag>,
    circumfix: Option<Flag>,
    /// The affixes that add nothing. With one, a stem that needs an affix is a word after all, as
    /// most French stems are.
    empty_affixes: HashMap<Flag, Vec<EmptyAffix>>,
}

/// A rule that adds back what it strips, as the patterns that a stem must match: the stripped
/// text, and the rule's condition.
type EmptyAffix = [Pattern; 2];

/// What a set of flags allows.
pub(super) enum Usage<'a> {
    Word,
    Forbidden,
    /// Part of a word, unless one of these affixes fits.
    Part(Vec<&'a EmptyAffix>),
}

impl Affixes {
    /// Lines that it does not understand are ignored, as Hunspell ignores them.
    pub fn parse(text: &str) -> Affixes {
        // Flags may be used above the line that gives their style.
        let style = match setting(text, "FLAG") {
            Some("long") => FlagStyle::Long,
            Some("num") => FlagStyle::Number,
            _ => FlagStyle::Char,
        };
        let mut affixes = Affixes { style, ..Affixes::default() };
        let has = |name| directives(text, name).next().is_some();
        affixes.language = setting(text, "LANG")
            .map(Language::of_code)
            .or_else(|| has("CHECKSHARPS").then_some(Language::German));
        affixes.ignored = setting(text, "IGNORE").unwrap_or_default().chars().collect();

        let style = affixes.style;
        let flag = |name| style.read(setting(text, name)?).first().copied();
        affixes.forbidden = flag("FORBIDDENWORD");
        affixes.forbidden_rare = flag("WARN").filter(|_| has("FORBIDWARN"));
        affixes.needs_affix = flag("NEEDAFFIX").or_else(|| flag("PSEUDOROOT"));
        affixes.only_in_compound = flag("ONLYINCOMPOUND");
        affixes.circumfix = flag("CIRCUMFIX");

        // The first line gives their number.
        let aliases = directives(text, "AF").skip(1);
        affixes.aliases = aliases.map(|mut it| style.read(it.next().unwrap_or_default())).collect();
        let mut makes_word = HashMap::new();
        for (name, is_prefix) in [("PFX", true), ("SFX", false)] {
            for mut fields in directives(text, name) {
                let [flag, stripped, added, condition] =
                    std::array::from_fn(|_| fields.next().unwrap_or_default());
                let (added, flags) = added.split_once('/').unwrap_or((added, ""));
                if stripped == added
                    && condition.len() <= MAX_CONDITION_BYTES
                    && *makes_word.entry(flags).or_insert_with(|| affixes.makes_word(flags))
                    && let Some(&flag) = style.read(flag).first()
                    && let Some(affix) = empty_affix(is_prefix, stripped, condition)
                {
                    affixes.empty_affixes.entry(flag).or_default().push(affix);
                }
            }
        }
        affixes
    }

    /// The encoding that `SET` declares for both files. The error is an unknown name.
    pub fn encoding(bytes: &[u8]) -> Result<Option<&'static Encoding>, String> {
        let text = text::decode(bytes, Expect::Declared(WINDOWS_1252)).text;
        let Some(name) = setting(&text, "SET") else { return Ok(None) };
        // Hunspell's names differ from the web's.
        let label = name.to_lowercase().replace("microsoft-", "").replace("iso8859", "iso-8859");
        let label = if label.starts_with("tis620") { "tis-620" } else { &label };
        let encoding = Encoding::for_label(label.as_bytes()).filter(|it| it.is_ascii_compatible());
        encoding.map(Some).ok_or_else(|| text::one_line(name, 40))
    }

    /// What the flags after a stem's slash allow.
    pub(super) fn usage(&self, field: &str) -> Usage<'_> {
        let flags = self.flags(field);
        let has = |flag: Option<Flag>| flag.is_some_and(|flag| flags.contains(&flag));
        if has(self.forbidden) || has(self.forbidden_rare) {
            Usage::Forbidden
        } else if has(self.only_in_compound) {
            Usage::Part(Vec::new())
        } else if has(self.needs_affix) {
            let affixes = flags.iter().filter_map(|flag| self.empty_affixes.get(flag)).flatten();
            Usage::Part(affixes.take(MAX_RULES_PER_STEM).collect())
        } else {
            Usage::Word
        }
    }

    /// Whether an affix with these flags of its own makes a whole word.
    fn makes_word(&self, field: &str) -> bool {
        let limits = [self.forbidden, self.needs_affix, self.only_in_compound, self.circumfix];
        !self.flags(field).into_iter().any(|flag| limits.contains(&Some(flag)))
    }

    fn flags(&self, field: &str) -> Vec<Flag> {
        if self.aliases.is_empty() {
            return self.style.read(field);
        }
        let number = field.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        number.and_then(|number| self.aliases.get(number)).cloned().unwrap_or_default()
    }
}

impl FlagStyle {
    fn read(self, field: &str) -> Vec<Flag> {
        let chars = || field.chars().map(Flag::from);
        match self {
            // Some files have flags that are not valid in their encoding, and so look alike.
            FlagStyle::Char => {
                chars().filter(|&c| c != Flag::from(char::REPLACEMENT_CHARACTER)).collect()
            }
            FlagStyle::Long => {
                chars().zip(chars().skip(1)).step_by(2).map(|(a, b)| a << 32 | b).collect()
            }
            FlagStyle::Number => field.split(',').filter_map(|it| it.parse().ok()).collect(),
        }
    }
}

impl Usage<'_> {
    /// Why `stem` is not a word, if it is not.
    pub fn skip_reason(&self, stem: &str) -> Option<SkipReason> {
        let fits = |affix: &&EmptyAffix| affix.iter().all(|pattern| pattern.matches(stem));
        match self {
            Usage::Word => None,
            Usage::Forbidden => Some(SkipReason::Forbidden),
            Usage::Part(affixes) if stem.len() <= MAX_STEM_BYTES && affixes.iter().any(fits) => {
                None
            }
            Usage::Part(_) => Some(SkipReason::WordPart),
        }
    }
}

/// `condition` is written as in `[^aeiou]y`, where a dot stands for any character.
fn empty_affix(is_prefix: bool, stripped: &str, condition: &str) -> Option<EmptyAffix> {
    let anchored = |it| Pattern::new(&if is_prefix { format!("{it}*") } else { format!("*{it}") });
    let stripped = Pattern::escape(if stripped == "0" { "" } else { stripped });
    // No stem with these characters is a word, and in a pattern they would be wildcards or ranges.
    let condition = condition.replace(['*', '?', '-', '!'], "0");
    let condition = condition.replace("[^", "[!").replace('.', "?");
    Some([anchored(stripped).ok()?, anchored(condition).ok()?])
}

/// The fields after the name, of each line that starts with `name`.
fn directives<'a>(
    text: &'a str,
    name: &'a str,
) -> impl Iterator<Item = impl Iterator<Item = &'a str>> {
    text.lines().filter_map(move |line| {
        let rest = line.trim_ascii_start().strip_prefix(name)?;
        (rest.is_empty() || rest.starts_with([' ', '\t'])).then(|| rest.split_ascii_whitespace())
    })
}

fn setting<'a>(text: &'a str, name: &'a str) -> Option<&'a str> {
    directives(text, name).next()?.next()
}
