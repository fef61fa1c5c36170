//! A mistake in what a user gave, with its location and its fix.

use std::fmt::Display;
use std::io;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Origin, files, text};

/// How much of a very long line is shown on either side of the mistake, in bytes.
const CONTEXT: usize = 100;

/// Why a command cannot go on.
#[derive(Debug)]
pub(crate) struct Problem {
    title: String,
    origin: Option<Origin>,
    help: Option<String>,
    is_closed_pipe: bool,
}

impl Problem {
    pub fn new(title: impl Display) -> Problem {
        Problem { title: title.to_string(), origin: None, help: None, is_closed_pipe: false }
    }

    pub fn unwritable(path: &Path, error: &io::Error) -> Problem {
        let problem =
            Problem::new(format!("cannot write {}: {}", path.display(), files::reason(error)));
        let problem =
            problem.help("choose a file in a folder that you may write to, on a disk with room");
        Problem { is_closed_pipe: error.kind() == io::ErrorKind::BrokenPipe, ..problem }
    }

    /// Whether the only trouble is that nobody reads the output any more.
    pub fn is_closed_pipe(&self) -> bool {
        self.is_closed_pipe
    }

    pub fn at(self, origin: &Origin) -> Problem {
        Problem { origin: Some(origin.clone()), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Problem {
        Problem { help: Some(help.into()), ..self }
    }

    /// Suggests the one of `known` that `typed` is a typo of, or else lists them.
    pub fn suggest<'a>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = &'a str> + Clone,
    ) -> Problem {
        match text::closest(typed, known.clone()) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None => self.help(format!("choose from {}", text::listed(known, "and"))),
        }
    }

    /// The title after its location, and the fix, for when no excerpt can be drawn.
    pub fn in_words(self) -> (String, Option<String>) {
        let location = self.origin.as_ref().and_then(|origin| {
            let (line, column) = origin.line_and_column();
            Some(format!("{}:{line}:{column}: ", origin.file()?))
        });
        (location.unwrap_or_default() + &self.title, self.help)
    }

    /// The problem as a terminal shows it, in colour.
    pub fn render(&self) -> String {
        let mut group =
            Group::with_title(Level::ERROR.primary_title(text::one_line(&self.title, 600)));
        if let Some(origin) = &self.origin {
            let (all, span) = (origin.whole_text(), origin.span());
            let line_start = all[..span.start].rfind('\n').map_or(0, |end| end + 1);
            let line_end =
                all[span.start..].find('\n').map_or(all.len(), |length| span.start + length);
            let (line, column) = origin.line_and_column();
            let start = all.ceil_char_boundary(line_start.max(span.start.saturating_sub(CONTEXT)));
            let end = all.floor_char_boundary(line_end.min(span.start + 2 * CONTEXT));
            let (before, marked) =
                (visible(&all[start..span.start]), visible(&all[span.start..span.end.min(end)]));
            let is_as_written = before == all[line_start..span.start];
            let mark = before.len()..before.len() + marked.len();
            let shown = before + &marked + &visible(&all[span.end.min(end)..end]);
            let snippet = Snippet::source(shown).line_start(line).fold(false);
            let file = origin.file().map(|file| text::one_line(file, 500));
            // A snippet counts the column in what it shows, which may be cut or escaped.
            let snippet = match file {
                Some(file) if !is_as_written => {
                    let location = annotate_snippets::Origin::path(file);
                    group = group.element(location.line(line).char_column(column));
                    snippet
                }
                file => snippet.path(file),
            };
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(mark)));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(text::one_line(help, 600)));
        }
        Renderer::styled().render(&[group])
    }
}

fn visible(source: &str) -> String {
    text::harmless(source).into_owned()
}

/// For errors of the console alone. Those of a file must name it.
impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Problem {
        Problem::unwritable(Path::new("the output"), &error)
    }
}
