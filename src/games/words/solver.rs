//! Finds every word on a grid, each by its best path.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::codes::Codes;
use super::trie::{Prefix, Trie};
use super::{MAX_LETTERS, MIN_LETTERS, WordList};
use crate::rules::Letter;
use crate::rules::scene::{Bonus, Face};

/// How many paths one search may follow. English needs some thousands on the largest
/// grid, but a list such as "aa", "aaa", ... has more paths than could ever be followed.
pub(super) const MAX_PATHS: u64 = 2_000_000;

/// A set of tiles is one machine word.
const MAX_TILES: usize = 64;

/// A word on the grid.
#[derive(Clone, Copy)]
pub(super) struct FoundWord {
    /// Its index in the list.
    pub word: u32,
    pub score: u64,
    length: u8,
    path: [u8; MAX_LETTERS],
}

impl FoundWord {
    /// The tiles of its best path, as indices in reading order.
    pub fn path(&self) -> &[u8] {
        &self.path[..self.length.into()]
    }
}

pub(super) struct Solution {
    /// Every word of up to `most_letters` letters, in the list's order.
    pub found: Vec<FoundWord>,
    /// [`MAX_LETTERS`], unless longer words have too many paths to score exactly.
    pub max_letters: usize,
    /// The work that it took.
    pub paths_followed: u64,
}

/// Solves a grid whose tiles are given in reading order, following at most twice [`MAX_PATHS`].
pub(super) fn solve(list: &WordList, width: usize, faces: &[Face]) -> Solution {
    let mut search = Search::new(list, width, faces);
    if let Some(found) = search.run(MAX_LETTERS) {
        let paths_followed = MAX_PATHS - search.paths_left;
        return Solution { found, max_letters: MAX_LETTERS, paths_followed };
    }
    // A search cut off midway would miss words and best paths arbitrarily. Exact answers
    // up to some word length can be stated to the players as a rule.
    search.paths_left = MAX_PATHS;
    let deeper = (MIN_LETTERS..MAX_LETTERS).map_while(|most| Some((search.run(most)?, most)));
    let (found, max_letters) = deeper.last().unwrap_or_default();
    Solution { found, max_letters, paths_followed: 2 * MAX_PATHS }
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// The first code of its letter.
    code: u8,
    doubles_word: bool,
    points: u32,
    /// The tiles around it whose letters the list uses.
    neighbours: u64,
    /// A bit for the first code of each of their letters.
    codes_around: u64,
}

/// The path so far.
#[derive(Clone, Copy, Default)]
struct PartialPath {
    used: u64,
    points: u32,
    length: u8,
    doublings: u8,
}

struct Search<'a> {
    trie: &'a Trie,
    tiles: [Tile; MAX_TILES],
    /// By tile: its codes after the first. Empty if no tile has any.
    later_codes: Vec<Vec<u8>>,
    /// By code: the tiles whose letters start with it.
    tiles_by_code: [u64; 64],
    /// The tiles whose letters the list uses.
    usable: u64,
    max_letters: usize,
    paths_left: u64,
    path: [u8; MAX_LETTERS],
    found: Vec<FoundWord>,
    /// Each word's index in `found`.
    indices: HashMap<u32, u32, BuildHasherDefault<IndexHasher>>,
}

/// Fibonacci hashing of a word's index. The standard hasher took a tenth of a search's time.
#[derive(Default)]
struct IndexHasher(u64);

impl Hasher for IndexHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, index: u32) {
        self.0 = (self.0 ^ u64::from(index)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl<'a> Search<'a> {
    fn new(list: &'a WordList, width: usize, faces: &[Face]) -> Search<'a> {
        let (mut tiles, mut tiles_by_code, mut usable) = ([Tile::default(); MAX_TILES], [0; 64], 0);
        let mut later_codes = Vec::new();
        for (at, face) in faces.iter().enumerate() {
            let Some((code, later)) = codes_of(list.codes(), face.letter) else { continue };
            if !later.is_empty() {
                later_codes.resize(faces.len(), Vec::new());
                later_codes[at] = later;
            }
            usable |= 1 << at;
            tiles_by_code[usize::from(code)] |= 1 << at;
            tiles[at].code = code;
            tiles[at].points = face.value << u32::from(face.bonus == Some(Bonus::DoubleLetter));
            tiles[at].doubles_word = face.bonus == Some(Bonus::DoubleWord);
            for other in neighbours(at, width, faces.len() / width) {
                tiles[other].neighbours |= 1 << at;
                tiles[other].codes_around |= 1 << code;
            }
        }
        Search {
            trie: list.trie(),
            tiles,
            later_codes,
            tiles_by_code,
            usable,
            max_letters: MAX_LETTERS,
            paths_left: MAX_PATHS,
            path: [0; MAX_LETTERS],
            found: Vec::new(),
            indices: HashMap::with_capacity_and_hasher(
                16 * faces.len(),
                BuildHasherDefault::default(),
            ),
        }
    }

    /// The words of up to `most_letters` letters, or `None` if the paths run out.
    fn run(&mut self, max_letters: usize) -> Option<Vec<FoundWord>> {
        self.max_letters = max_letters;
        self.found = Vec::with_capacity(self.indices.capacity());
        self.indices.clear();
        for at in set_bits(self.usable) {
            if let Some(prefix) = self.trie.step(self.trie.root(), self.tiles[at].code) {
                match self.later_codes.is_empty() {
                    true => self.enter::<false>(at, prefix, PartialPath::default())?,
                    false => self.enter::<true>(at, prefix, PartialPath::default())?,
                }
            }
        }
        let mut order: Vec<(u32, u32)> = self.indices.drain().collect();
        order.sort_unstable_by_key(|&(word, _)| word);
        Some(order.into_iter().map(|(_, index)| self.found[index as usize]).collect())
    }

    /// Adds the tile `at` to `walk`, and tries every continuation. `prefix` ends with its first code.
    fn enter<const HAS_LATER_CODES: bool>(
        &mut self,
        at: usize,
        mut prefix: Prefix,
        mut walk: PartialPath,
    ) -> Option<()> {
        if HAS_LATER_CODES {
            let whole = self.trie.follow(prefix, self.later_codes[at].iter().copied());
            let Some(whole) = whole else { return Some(()) };
            prefix = whole;
        }
        self.paths_left = self.paths_left.checked_sub(1)?;
        let tile = self.tiles[at];
        self.path[usize::from(walk.length)] = at as u8;
        walk.used |= 1 << at;
        walk.points += tile.points;
        walk.length += 1;
        walk.doublings += u8::from(tile.doubles_word);
        if let Some(word) = prefix.word() {
            self.record(word, walk);
        }
        if usize::from(walk.length) == self.max_letters {
            return Some(());
        }
        for code in set_bits(prefix.next_codes() & tile.codes_around) {
            let open = self.tiles_by_code[code] & tile.neighbours & !walk.used;
            if open != 0
                && let Some(longer) = self.trie.step(prefix, code as u8)
            {
                for next in set_bits(open) {
                    self.enter::<HAS_LATER_CODES>(next, longer, walk)?;
                }
            }
        }
        Some(())
    }

    fn record(&mut self, word: u32, walk: PartialPath) {
        let score = u64::from(walk.points) << walk.doublings;
        let new = FoundWord { word, score, length: walk.length, path: self.path };
        let index = *self.indices.entry(word).or_insert(self.found.len() as u32);
        match self.found.get_mut(index as usize) {
            Some(best) if best.score < score => *best = new,
            Some(_) => {}
            None => self.found.push(new),
        }
    }
}

/// A letter's first code and its later ones, if the list uses all its characters.
fn codes_of(codes: &Codes, letter: Letter) -> Option<(u8, Vec<u8>)> {
    if let Some(code) = letter.ascii().and_then(|c| codes.of_ascii(c as u8)) {
        return Some((code, Vec::new()));
    }
    let by_char: Option<Vec<_>> = letter.as_str().chars().map(|c| codes.of(c)).collect();
    let mut all = by_char?.into_iter().flatten();
    Some((all.next()?, all.collect()))
}

/// The tiles around the tile `at`.
pub(super) fn neighbours(at: usize, width: usize, height: usize) -> impl Iterator<Item = usize> {
    let around = |middle: usize, end: usize| middle.saturating_sub(1)..end.min(middle + 2);
    let cols = around(at % width, width);
    let block = around(at / width, height)
        .flat_map(move |row| cols.clone().map(move |col| row * width + col));
    block.filter(move |&other| other != at)
}

/// The positions of the bits that are set, lowest first.
#[inline]
fn set_bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
