//! Splits a stream of bytes into lines.

use std::collections::VecDeque;

/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 4096;

/// Lines that end in LF, CR or both. They come out trimmed, and blank ones are left out.
#[derive(Default)]
pub(crate) struct Lines {
    unfinished: Vec<u8>,
    finished: VecDeque<String>,
}

impl Lines {
    pub fn add(&mut self, bytes: &[u8]) {
        let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        for part in bytes.split_inclusive(is_end) {
            let room = MAX_LINE_BYTES - self.unfinished.len();
            self.unfinished.extend(&part[..part.len().min(room)]);
            if part.last().is_some_and(is_end) {
                let line = String::from_utf8_lossy(&self.unfinished);
                let line = line.trim_start_matches('\u{feff}').trim();
                self.finished.extend((!line.is_empty()).then(|| line.into()));
                self.unfinished.clear();
            }
        }
    }

    pub fn pop(&mut self) -> Option<String> {
        self.finished.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::cases(200))]

        #[test]
        fn the_size_of_each_read_changes_no_line(text in "[aé \r\n]{0,40}", size in 1..8usize) {
            let mut lines = Lines::default();
            format!("{text}\n").as_bytes().chunks(size).for_each(|bytes| lines.add(bytes));
            let naive = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
            prop_assert_eq!(Vec::from_iter(lines.finished), Vec::from_iter(naive));
        }
    }

    #[test]
    fn a_long_line_is_cut_and_the_next_is_whole() {
        let mut lines = Lines::default();
        (0..100).for_each(|_| lines.add(&[b'x'; 1000]));
        lines.add(b"\n7,7\n");
        assert_eq!(lines.finished, ["x".repeat(MAX_LINE_BYTES), "7,7".into()]);
    }
}
