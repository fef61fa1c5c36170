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
pub(super) struct Find {
    /// Its number in the list.
    pub word: u32,
    pub score: u64,
    length: u8,
    path: [u8; MAX_LETTERS],
}

impl Find {
    /// The tiles of its best path, by their place in reading order.
    pub fn path(&self) -> &[u8] {
        &self.path[..self.length.into()]
    }
}

pub(super) struct Solution {
    /// Every word of up to `most_letters` letters, in the list's order.
    pub finds: Vec<Find>,
    /// [`MAX_LETTERS`], unless longer words have too many paths to score exactly.
    pub most_letters: usize,
    /// The work that it took.
    pub paths_followed: u64,
}

/// Solves a grid whose tiles are given in reading order, following at most twice [`MAX_PATHS`].
pub(super) fn solve(list: &WordList, width: usize, faces: &[Face]) -> Solution {
    let mut search = Search::new(list, width, faces);
    if let Some(finds) = search.run(MAX_LETTERS) {
        let paths_followed = MAX_PATHS - search.paths_left;
        return Solution { finds, most_letters: MAX_LETTERS, paths_followed };
    }
    // A search cut off midway would miss words and best paths at whim. Exact answers for words
    // up to some length are a rule that can be told to the players.
    search.paths_left = MAX_PATHS;
    let deeper = (MIN_LETTERS..MAX_LETTERS).map_while(|most| Some((search.run(most)?, most)));
    let (finds, most_letters) = deeper.last().unwrap_or_default();
    Solution { finds, most_letters, paths_followed: 2 * MAX_PATHS }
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
struct Walk {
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
    showing: [u64; 64],
    /// The tiles whose letters the list uses.
    usable: u64,
    most_letters: usize,
    paths_left: u64,
    path: [u8; MAX_LETTERS],
    finds: Vec<Find>,
    /// Each word's place in `finds`.
    places: HashMap<u32, u32, BuildHasherDefault<NumberHasher>>,
}

/// Fibonacci hashing of a word's number. The standard hasher took a tenth of a search's time.
#[derive(Default)]
struct NumberHasher(u64);

impl Hasher for NumberHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, number: u32) {
        self.0 = (self.0 ^ u64::from(number)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl<'a> Search<'a> {
    fn new(list: &'a WordList, width: usize, faces: &[Face]) -> Search<'a> {
        let (mut tiles, mut showing, mut usable) = ([Tile::default(); MAX_TILES], [0; 64], 0);
        let mut later_codes = Vec::new();
        for (at, face) in faces.iter().enumerate() {
            let Some((code, later)) = codes_of(list.codes(), face.letter) else { continue };
            if !later.is_empty() {
                later_codes.resize(faces.len(), Vec::new());
                later_codes[at] = later;
            }
            usable |= 1 << at;
            showing[usize::from(code)] |= 1 << at;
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
            showing,
            usable,
            most_letters: MAX_LETTERS,
            paths_left: MAX_PATHS,
            path: [0; MAX_LETTERS],
            finds: Vec::new(),
            places: HashMap::with_capacity_and_hasher(
                16 * faces.len(),
                BuildHasherDefault::default(),
            ),
        }
    }

    /// The words of up to `most_letters` letters, or `None` if the paths run out.
    fn run(&mut self, most_letters: usize) -> Option<Vec<Find>> {
        self.most_letters = most_letters;
        self.finds = Vec::with_capacity(self.places.capacity());
        self.places.clear();
        for at in members(self.usable) {
            if let Some(prefix) = self.trie.step(self.trie.root(), self.tiles[at].code) {
                match self.later_codes.is_empty() {
                    true => self.enter::<false>(at, prefix, Walk::default())?,
                    false => self.enter::<true>(at, prefix, Walk::default())?,
                }
            }
        }
        let mut order: Vec<(u32, u32)> = self.places.drain().collect();
        order.sort_unstable_by_key(|&(word, _)| word);
        Some(order.into_iter().map(|(_, place)| self.finds[place as usize]).collect())
    }

    /// Adds the tile `at` to `walk`, and goes on in every way. `prefix` ends with its first code.
    fn enter<const HAS_LATER_CODES: bool>(
        &mut self,
        at: usize,
        mut prefix: Prefix,
        mut walk: Walk,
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
            self.note(word, walk);
        }
        if usize::from(walk.length) == self.most_letters {
            return Some(());
        }
        for code in members(prefix.next_codes() & tile.codes_around) {
            let open = self.showing[code] & tile.neighbours & !walk.used;
            if open != 0
                && let Some(longer) = self.trie.step(prefix, code as u8)
            {
                for next in members(open) {
                    self.enter::<HAS_LATER_CODES>(next, longer, walk)?;
                }
            }
        }
        Some(())
    }

    fn note(&mut self, word: u32, walk: Walk) {
        let score = u64::from(walk.points) << walk.doublings;
        let find = Find { word, score, length: walk.length, path: self.path };
        let place = *self.places.entry(word).or_insert(self.finds.len() as u32);
        match self.finds.get_mut(place as usize) {
            Some(best) if best.score < score => *best = find,
            Some(_) => {}
            None => self.finds.push(find),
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
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
