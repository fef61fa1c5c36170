//! Seeded damage to valid input, for the tests that no parser panics.

use crate::rules::Rng;

/// What parsers treat specially, and what they slice wrongly.
const PIECES: [&str; 30] = [
    "_",
    "-",
    "/",
    "\\",
    "..",
    ".",
    "(",
    ")",
    "[",
    "]",
    "[[",
    "\"",
    "'",
    ",",
    ";",
    ":",
    "\t",
    "\n",
    "\r",
    " ",
    "\0",
    "0",
    "99999999999999999999",
    "é",
    "王",
    "İ",
    "\u{feff}",
    "LATE",
    ".lua",
    "*a",
];

/// `count` copies of `samples`, each with a few changes.
pub fn mutants(samples: &[impl AsRef<[u8]>], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = Rng::new(8);
    (0..count).map(move |number| {
        let mut bytes = samples[number % samples.len()].as_ref().to_vec();
        for _ in 0..=rng.below(3) {
            let start = rng.below(bytes.len() + 1);
            let end = bytes.len().min(start + rng.below(6));
            match rng.below(9) {
                0 => bytes.truncate(start),
                1 => _ = bytes.drain(start..end),
                2 => _ = bytes.splice(start..start, bytes[start..end].to_vec()),
                3 | 4 => bytes[start..end].iter_mut().take(1).for_each(|it| *it = rng.bits() as u8),
                _ => _ = bytes.splice(start..end, PIECES[rng.below(PIECES.len())].bytes()),
            }
        }
        bytes
    })
}

pub fn text_mutants(samples: &[&str], count: usize) -> impl Iterator<Item = String> {
    mutants(samples, count).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}
