//! A word list that is a table with a header row.

use super::{Skipped, has_letter};

/// The header may follow a title or notes.
const MAX_LINES_ABOVE_HEADER: usize = 10;
const DELIMITERS: [u8; 5] = *b"\t,;| ";

const WORD_COLUMNS: [&str; 7] = ["word", "words", "term", "lemma", "wort", "mot", "palabra"];
/// A header has one of these too, which tells it from a line of words such as `word, game`.
const OTHER_COLUMNS: &str = "#,id,no,rank,count,frequency,freq,length,score,level,category,type,pos,\
    part of speech,meaning,meanings,definition,definitions,translation,example,notes,english,\
    bedeutung,übersetzung,définition,traduction,significado,traducción";

/// The cells of the column of words, one to a line, if `text` is a table with a header.
pub(super) fn word_column(text: &str, skipped: &mut Skipped) -> Option<String> {
    let lines: Vec<_> = text.split_inclusive('\n').take(MAX_LINES_ABOVE_HEADER + 1).collect();
    let (header, delimiter, column) = (0..lines.len()).find_map(|row| {
        DELIMITERS.into_iter().find_map(|it| Some((row, it, column_index(&lines[..=row], it)?)))
    })?;
    let rows = &text[lines[..=header].iter().map(|line| line.len()).sum()..];
    if !has_letter(rows) {
        return None;
    }
    let titles = lines[..header].iter().filter(|line| !line.starts_with('#'));
    titles.for_each(|title| skipped.add_meaning(title));

    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
    // A quote that is never closed would take the rest of the file for one cell.
    reader.quoting(rows.matches('"').count().is_multiple_of(2));
    let mut words = String::new();
    for row in reader.from_reader(rows.as_bytes()).into_records().flatten() {
        let mut cells = Vec::from_iter(row.iter().filter(|it| delimiter != b' ' || !it.is_empty()));
        if !has_letter(row.as_slice()) || row.as_slice().starts_with('#') {
            continue;
        } else if column < cells.len() {
            words.extend([cells.remove(column), "\n"]);
        }
        cells.retain(|cell| has_letter(cell));
        skipped.add_meaning(&cells.join(" "));
    }
    Some(words)
}

/// The index of the column of words, if the last of `lines` is a header.
fn column_index(lines: &[&str], delimiter: u8) -> Option<usize> {
    let (header, above) = lines.split_last()?;
    let cells = |line: &str| -> Vec<String> {
        let cells = line.split(char::from(delimiter)).map(|it| it.trim().trim_matches('"'));
        cells.filter(|it| delimiter != b' ' || !it.is_empty()).map(str::to_lowercase).collect()
    };
    let width = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count();
    let names = cells(header.get(..header.len().min(1000))?);
    let column = names.iter().position(|name| WORD_COLUMNS.contains(&name.as_str()))?;
    let known = 1 + names.iter().filter(|it| OTHER_COLUMNS.split(',').any(|n| n == *it)).count();
    // With spaces, `Word frequency list` is a title.
    let needed = if delimiter == b' ' { width(&names) } else { width(&names).div_ceil(2) };
    let is_first_row = above.iter().all(|line| width(&cells(line)) != width(&names));
    (known >= needed.max(2) && (is_first_row || known == width(&names) && delimiter != b' '))
        .then_some(column)
}
