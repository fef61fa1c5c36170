//! Reads the `names.csv` that gives bots the labels by which they are shown.

mod sheet;

use std::collections::HashMap;
use std::path::Path;

use encoding_rs::Encoding;
pub(crate) use sheet::{Column, Sheet, normalize};

use super::{bot_files, class_folder};
use crate::support::{Inputs, files, text};

pub(crate) const FILE: &str = "names.csv";
const MAX_MEGABYTES: u64 = 4;
/// How many rows a warning names.
const MAX_NAMED: usize = 5;

/// What a bot is shown as.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub label: Option<String>,
    /// For classmates, where there is no label but the id.
    pub pseudonym: Option<String>,
}

/// The names in a folder's `names.csv`, by the stems of its files and folders. A label changes
/// no game, so what cannot be used is only warned of.
pub(crate) fn read(inputs: &mut Inputs, folder: &Path) -> HashMap<String, Names> {
    let path = folder.join(FILE);
    let (mut all, warnings) = match path.is_file().then(|| open(inputs, &path)) {
        None => Default::default(),
        Some(Ok((sheet, ..))) => assign(&sheet, folder),
        Some(Err(why)) => (HashMap::new(), vec![format!("is not used: {why}")]),
    };
    for warning in warnings {
        inputs.warn(format!("{} {warning}", path.display()));
    }
    // A name with no label would be published. One that is its own label is known for an id.
    if class_folder::is_imported(folder) {
        for student in files::entries(folder).iter().filter(|path| path.is_dir()) {
            let id = bot_files::stem(student);
            all.entry(id.clone()).or_default().label.get_or_insert(id);
        }
    }
    all
}

/// A `names.csv`, its bytes and their encoding, or why it cannot be used.
pub(crate) fn open(
    inputs: &mut Inputs,
    path: &Path,
) -> Result<(Sheet, Vec<u8>, &'static Encoding), String> {
    let bytes = inputs.read(path, MAX_MEGABYTES).map_err(|error| files::reason(&error))?;
    let decoded = inputs.decode(path, &bytes, text::Expect::AnyLanguage);
    let sheet = Sheet::parse(&decoded.text).ok_or("it has no columns called name and label")?;
    Ok((sheet, bytes, decoded.encoding))
}

/// What the rows of a folder's `names.csv` may name.
pub(crate) fn stems_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    files::entries(folder).into_iter().map(|path| bot_files::stem(&path))
}

/// Gives the rows to what is in `folder`, and says which of them were of no use.
fn assign(sheet: &Sheet, folder: &Path) -> (HashMap<String, Names>, Vec<String>) {
    let (mut all, mut unmatched, mut repeats) =
        (HashMap::<_, Names>::new(), Vec::new(), Vec::new());
    for (row, stem) in sheet.stems_of_rows(stems_in(folder)) {
        let Some(stem) = stem else {
            unmatched.extend(sheet.get(row, Column::Label).map(|_| row));
            continue;
        };
        let (label, names) = (sheet.label(row, &stem), all.entry(stem).or_default());
        if label.is_some_and(|label| *names.label.get_or_insert(label.clone()) != label) {
            repeats.push(row);
        }
        names.pseudonym = names.pseudonym.take().or_else(|| sheet.get(row, Column::Pseudonym));
    }
    let warnings = [
        some_of(sheet, &unmatched).map(|rows| format!("names no bot of its folder in {rows}")),
        some_of(sheet, &repeats)
            .map(|rows| format!("gives a second label, which is not used, in {rows}")),
    ];
    (all, warnings.into_iter().flatten().collect())
}

fn some_of(sheet: &Sheet, rows: &[usize]) -> Option<String> {
    let shown = |&row: &usize| {
        let [name, label] =
            [Column::Name, Column::Label].map(|it| sheet.get(row, it).unwrap_or_default());
        format!("`{},{label}`", text::one_line(&name, 60))
    };
    let more = rows.len().checked_sub(MAX_NAMED + 1).map(|it| text::counted(it + 1, "more row"));
    let named = rows.iter().take(MAX_NAMED).map(shown).chain(more);
    (!rows.is_empty()).then(|| text::listed(named, "and"))
}
