//! Reads RON one level at a time, so that every value keeps its place in the file.
//!
//! Serde's derived readers would lose those places, and their messages speak of Rust's types.

use std::fmt;

use ron::error::{Error, SpannedError};
use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use super::{Located, Origin, Problem, ron_hints, text};

/// The fields of a struct, in the order written.
pub(crate) struct Fields(pub Vec<(Origin, Origin)>);

impl Fields {
    /// A field that is absent and one that is `None` are the same.
    pub fn get(&self, name: &str) -> Option<&Origin> {
        self.0
            .iter()
            .find(|(key, value)| key.text() == name && value.text() != "None")
            .map(|(_, value)| value)
    }

    pub fn read<T>(
        &self,
        name: &str,
        reader: impl FnOnce(&Origin) -> Result<T, Problem>,
    ) -> Result<Option<Located<T>>, Problem> {
        self.get(name).map(|value| Ok((reader(value)?, value.clone()))).transpose()
    }

    /// Refuses any field but these.
    pub fn only(self, known: &[&str]) -> Result<Fields, Problem> {
        match self.0.iter().find(|(key, _)| !known.contains(&key.text())) {
            Some((key, _)) => {
                let problem =
                    key.problem(format!("unknown field `{}`", text::one_line(key.text(), 40)));
                Err(problem.suggest(key.text(), known.iter().copied()))
            }
            None => Ok(self),
        }
    }
}

/// The fields of a whole file, which may have `name` before its parentheses.
pub(crate) fn document(file: &Origin, name: &str) -> Result<Fields, Problem> {
    let body = ron_hints::check(file, name)?;
    match body.name() {
        "" => body.fields(name, ""),
        written if written == name => body.fields(name, ""),
        written => {
            Err(body.part(written).problem(format!("this is not a `{name}`")).help(match written {
                "Match" => "a match is for ttt run; give a rubric here".into(),
                "Rules" => {
                    "rules go in ttt.ron; other files name it with rules: \"ttt.ron\"".into()
                }
                "Rubric" => "a rubric is for ttt grade; give a match file here".into(),
                _ => format!("start the file with `{name}(`"),
            }))
        }
    }
}

impl Origin {
    /// The word that a value starts with, such as `Swiss` in `Swiss(rounds: 7)`.
    pub(crate) fn name(&self) -> &str {
        let text = self.text();
        &text[..text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())]
    }

    /// The value, less any `Some(...)` around it.
    fn inner(&self, raw: &RawValue) -> Origin {
        let text = raw.trim().get_ron();
        let wrapped = text
            .starts_with("Some")
            .then(|| ron::from_str::<Option<&RawValue>>(text).ok())
            .flatten();
        wrapped.flatten().map_or_else(|| self.part(text), |raw| self.inner(raw))
    }

    fn mismatch(&self, name: &str, kind: &str, example: &str) -> Problem {
        self.problem(format!("{name} must be {kind}"))
            .help(format!("write it like this: {example}"))
    }

    /// Reads `(a: 1, b: 2)`, with or without a name in front.
    pub(crate) fn fields(&self, name: &str, example: &str) -> Result<Fields, Problem> {
        let body = self.text()[self.name().len()..].trim_start();
        if !body.starts_with(['(', '/']) {
            return Err(self.mismatch(name, "fields in parentheses", example));
        }
        let Pairs(pairs) =
            ron::from_str(body).map_err(|error| self.part(body).syntax_problem(&error))?;
        let mut seen = std::collections::HashSet::new();
        if let Some((key, _)) = pairs.iter().find(|(key, _)| !seen.insert(*key)) {
            return Err(self
                .part(key)
                .problem(format!("`{}` is given twice", text::one_line(key, 40)))
                .help("remove one of them"));
        }
        Ok(Fields(
            pairs.into_iter().map(|(key, value)| (self.part(key), self.inner(value))).collect(),
        ))
    }

    /// Reads `{"a": 1}`, or the same as a struct.
    pub(crate) fn entries(
        &self,
        name: &str,
        example: &str,
    ) -> Result<Vec<(String, Origin)>, Problem> {
        if !self.text().starts_with('{') {
            return Ok(self
                .fields(name, example)?
                .0
                .into_iter()
                .map(|(key, value)| (key.text().into(), value))
                .collect());
        }
        let map: Result<std::collections::BTreeMap<&RawValue, &RawValue>, _> =
            ron::from_str(self.text());
        let entry = |(key, value)| {
            let key = self.inner(key);
            Ok((
                ron::from_str::<char>(key.text())
                    .map(String::from)
                    .or_else(|_| key.string("a key", example))?,
                self.inner(value),
            ))
        };
        map.map_err(|error| self.syntax_problem(&error))?.into_iter().map(entry).collect()
    }

    pub(crate) fn list(&self, name: &str, example: &str) -> Result<Vec<Origin>, Problem> {
        let items = ron::from_str::<Vec<&RawValue>>(self.text());
        let items = items.map_err(|_| self.mismatch(name, "a list in square brackets", example))?;
        Ok(items.into_iter().map(|item| self.inner(item)).collect())
    }

    pub(crate) fn pair(&self) -> Option<[Origin; 2]> {
        Some(ron::from_str::<[&RawValue; 2]>(self.text()).ok()?.map(|item| self.inner(item)))
    }

    pub(crate) fn string(&self, name: &str, example: &str) -> Result<String, Problem> {
        ron::from_str(self.text()).map_err(|_| {
            let bare = self.text().trim_matches('\'');
            let is_word = bare.len() < 40 && !bare.contains(['(', '[', '{']);
            self.mismatch(
                name,
                "text in double quotes",
                &if is_word { format!("\"{bare}\"") } else { example.into() },
            )
        })
    }

    /// A string in which `\r` or `\t` is surely a Windows path's separator and a letter.
    pub(crate) fn path(&self, name: &str, example: &str) -> Result<String, Problem> {
        let path = self.string(name, example)?;
        if path.contains(char::is_control) {
            return Err(self
                .problem(
                    "a backslash in quotes starts an escape, so this is not the path that it seems",
                )
                .help(ron_hints::BACKSLASH));
        }
        Ok(path)
    }

    fn syntax_problem(&self, error: &SpannedError) -> Problem {
        let (text, end) = (self.text(), error.span.end);
        let line_start: usize = text.split_inclusive('\n').take(end.line - 1).map(str::len).sum();
        let rest = &text[line_start..];
        let rest = &rest[rest.char_indices().nth(end.col - 1).map_or(rest.len(), |(at, _)| at)..];
        let before = text[..text.len() - rest.len()].trim_end();
        let here = self.part(&rest[..rest.ceil_char_boundary(1)]);
        let follows_digit = before.ends_with(|c: char| c.is_ascii_digit());
        let (title, help) = match &error.code {
            Error::InvalidEscape(_) => (
                "a backslash in quotes starts an escape, and this is not a valid one",
                ron_hints::BACKSLASH,
            ),
            _ if follows_digit && rest.starts_with(['x', 'X', '×']) => (
                "a size is one number, or two in parentheses",
                "write 5, or (7, 6) for 7 columns and 6 rows",
            ),
            Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_)
                if before.ends_with(|c: char| c == ',' || c.is_ascii_digit())
                    && rest.starts_with(|c: char| c.is_ascii_digit() || c == ',') =>
            {
                ("a field's name should be here", "a number holds no commas: write 5_000_000")
            }
            Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => (
                "a field's name should be here",
                "write fields as name: value, with no quotes around the name, and _ for a space or a dash",
            ),
            Error::ExpectedMapColon => (
                "a colon should follow the field's name",
                "write fields as name: value, with _ for a space or a dash",
            ),
            Error::ExpectedComma | Error::ExpectedStructLikeEnd | Error::ExpectedArrayEnd => (
                "a comma is missing before this",
                "put a comma after each item, and double quotes around text",
            ),
            Error::TrailingCharacters => {
                ("this comes after the closing parenthesis", "move it inside, or remove it")
            }
            _ => (
                "this cannot be read as a value",
                "a value is a number, \"text in double quotes\", a [list] or (fields)",
            ),
        };
        here.problem(title).help(help)
    }
}

struct Pairs<'a>(Vec<(&'a str, &'a RawValue)>);

impl<'a> Deserialize<'a> for Pairs<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Pairs<'a>, D::Error> {
        deserializer.deserialize_struct("", &[], Pairs(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Pairs<'a> {
    type Value = Pairs<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("fields")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Pairs<'a>, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}
