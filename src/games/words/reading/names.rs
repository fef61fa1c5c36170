//! Tells proper names and abbreviations from words, by how a list uses capitals.

use super::Format;
use super::language::Language;
use crate::games::words::WordList;

/// A plain list with fewer entries was probably typed by hand, with some capitals by accident.
const SHORT_LIST: usize = 1000;

/// Which entries of one list are names or abbreviations.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Names {
    /// Capitals are the list's style.
    None,
    /// Those with a capital after the first letter, since nouns start with one.
    InnerCapital,
    /// Those with a capital, unless they are English words.
    StrayCapital,
    /// Those with a capital.
    AnyCapital,
}

impl Names {
    /// `is_stated` tells that the language is no guess.
    pub fn of(entries: &[&str], format: Format, language: Language, is_stated: bool) -> Names {
        let is_dictionary = format == Format::Hunspell;
        let (names, most_percent) = match language {
            Language::German if is_dictionary || entries.len() >= SHORT_LIST => {
                (Names::InnerCapital, 25)
            }
            Language::German => return Names::None,
            _ if is_dictionary && is_stated => (Names::AnyCapital, 90),
            // With more capitals than this, it may be German after all.
            _ if is_dictionary || entries.len() >= SHORT_LIST => (Names::AnyCapital, 50),
            _ => (Names::StrayCapital, 25),
        };
        let marked = entries.iter().filter(|entry| names.has_capital(entry)).count();
        if marked > 0 && 100 * marked <= most_percent * entries.len() { names } else { Names::None }
    }

    pub fn includes(self, entry: &str) -> bool {
        self.has_capital(entry)
            && !(self == Names::StrayCapital && WordList::built_in().is_word(entry))
    }

    fn has_capital(self, entry: &str) -> bool {
        match self {
            Names::None => false,
            Names::InnerCapital => entry.chars().skip(1).any(is_capital),
            Names::StrayCapital | Names::AnyCapital => entry.contains(is_capital),
        }
    }
}

/// Some signs, such as `ℝ`, count as upper case but have no small letter.
fn is_capital(c: char) -> bool {
    c.is_uppercase() && !c.to_lowercase().eq([c])
}
