//! The word list from which the page's games are dealt.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::games::words::list_file::{self, Bytes, ListFile};
use crate::support::{Inputs, Problem, files, text};

/// A word list, and where it came from.
#[derive(Clone, Default)]
pub(super) struct WordSource {
    /// `None` is the built-in list.
    pub file: Option<Arc<ListFile>>,
    place: Place,
}

#[derive(Clone, Default)]
enum Place {
    /// The flags or the match file.
    #[default]
    Launch,
    /// The page sent it. A browser does not tell a file's folder, and may not read the file again
    /// once it is edited.
    Browser {
        /// The hash of the working directory's file of that name, if that had the same bytes. It
        /// may be the chosen file or only a copy.
        namesake: Option<[u8; 32]>,
    },
    /// The working directory's file, which was edited when the page could no longer read its own.
    Folder(PathBuf),
}

/// What the page is told of the list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::web) struct ListView {
    name: Option<String>,
    words: Option<usize>,
    is_in_browser: bool,
    max_megabytes: u64,
}

impl WordSource {
    pub fn of_launch(inputs: &Inputs) -> WordSource {
        WordSource { file: list_file::loaded(inputs), place: Place::Launch }
    }

    /// A `.dic` that comes alone gets the `.aff` of its namesake in the working directory.
    pub fn of_upload(name: &str, bytes: Bytes<'_>) -> Result<WordSource, Problem> {
        let name = text::one_line(&files::file_name(Path::new(name)), 200);
        let own = read(Path::new(&name)).filter(|(list, affixes)| {
            list == bytes.list && bytes.affixes.is_none_or(|sent| Some(sent) == affixes.as_deref())
        });
        let affixes = own.as_ref().map_or(bytes.affixes, |(_, affixes)| affixes.as_deref());
        Ok(WordSource {
            file: Some(list_file::parse(&name, Bytes { affixes, ..bytes })?.into()),
            place: Place::Browser { namesake: own.as_ref().map(hash) },
        })
    }

    /// Reads the list again. One that only the browser can read stays as it is.
    pub fn reread(
        self,
        launch: impl FnOnce() -> Result<Inputs, Problem>,
    ) -> Result<WordSource, Problem> {
        let path = PathBuf::from(self.file.as_ref().map_or("", |file| &file.name));
        let is_edited = |before| read(&path).is_some_and(|now| hash(&now) != before);
        match self.place {
            Place::Launch => Ok(WordSource::of_launch(&launch()?)),
            Place::Folder(path) => WordSource::of_file(path),
            Place::Browser { namesake: Some(before) } if is_edited(before) => {
                WordSource::of_file(path)
            }
            Place::Browser { .. } => Ok(self),
        }
    }

    fn of_file(path: PathBuf) -> Result<WordSource, Problem> {
        let (list, affixes) = list_file::read_bytes(&mut Inputs::default(), &path)?;
        let bytes = Bytes { list: &list, affixes: affixes.as_deref() };
        let file = list_file::parse(&files::file_name(&path), bytes)?;
        Ok(WordSource { file: Some(file.into()), place: Place::Folder(path) })
    }

    pub fn describe(&self) -> ListView {
        let file = self.file.as_deref();
        ListView {
            name: file.map(|file| files::file_name(Path::new(&file.name))),
            words: file.map(|file| file.reading.list.len()),
            is_in_browser: matches!(self.place, Place::Browser { .. }),
            max_megabytes: list_file::MAX_MEGABYTES,
        }
    }
}

/// The bytes of a list and of its `.aff` file, if there is such a list.
fn read(path: &Path) -> Option<(Vec<u8>, Option<Vec<u8>>)> {
    path.is_file().then(|| list_file::read_bytes(&mut Inputs::default(), path).ok())?
}

fn hash((list, affixes): &(Vec<u8>, Option<Vec<u8>>)) -> [u8; 32] {
    Sha256::new()
        .chain_update(list)
        .chain_update(affixes.as_deref().unwrap_or_default())
        .finalize()
        .into()
}
