//! A position of the word game: the grid, and what each seat has found on it.

use std::fmt;
use std::sync::Arc;

use super::{GridWord, Puzzle, WordMove};
use crate::games::Variant;
use crate::rules::scene::{Scene, ScoredWord, Scoresheet, Tile};
use crate::rules::{Cell, Illegal, Outcome, Seat, Status};

/// A position of [`Words`](super::Words). Clones share the grid and the words found so far.
#[derive(Clone)]
pub struct Rounds {
    puzzle: Arc<Puzzle>,
    /// By seat.
    rounds: Vec<Arc<Round>>,
}

#[derive(Clone, Default)]
struct Round {
    /// The indices of the words found, in order.
    found: Vec<u32>,
    /// By word index.
    is_found: Vec<bool>,
    score: u64,
    is_over: bool,
    forfeited: bool,
}

impl Rounds {
    pub(super) fn new(puzzle: Arc<Puzzle>, seats: usize) -> Rounds {
        let words = puzzle.words().len();
        let round = Round { is_found: vec![false; words], is_over: words == 0, ..Round::default() };
        Rounds { puzzle, rounds: std::iter::repeat_n(Arc::new(round), seats).collect() }
    }

    /// The letter on `cell`, in lower case, if that is on the grid. For a tile of several
    /// characters, such as a conjunct, it is the first; [`Game::scene`](crate::rules::Game::scene)
    /// has the whole tile.
    ///
    /// ```
    /// use ttt::games::Words;
    /// use ttt::rules::{Game, Rng};
    ///
    /// let rounds = Words::new(4, 4, 1)?.start(&mut Rng::new(7));
    /// assert!(rounds.letter("d4".parse()?).is_some_and(char::is_lowercase));
    /// assert_eq!(rounds.letter("e1".parse()?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn letter(&self, cell: Cell) -> Option<char> {
        self.puzzle.face(cell).and_then(|face| face.letter.as_str().chars().next())
    }

    /// The grid and all its words.
    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The words that `seat` has scored, in order.
    pub(crate) fn found(&self, seat: Seat) -> impl ExactSizeIterator<Item = GridWord<'_>> {
        let indices = self.round(seat).map_or(&[][..], |round| &round.found);
        indices.iter().map(|&index| self.puzzle.word(index as usize))
    }

    /// The words that `seat` has yet to find, in alphabetical order.
    pub(crate) fn missing(&self, seat: Seat) -> impl Iterator<Item = GridWord<'_>> {
        let round = self.round(seat);
        self.puzzle
            .words()
            .filter(move |word| round.is_some_and(|round| !round.is_found[word.index]))
    }

    /// What the words of `seat` score together, even if it then forfeited.
    pub fn score(&self, seat: Seat) -> u64 {
        self.round(seat).map_or(0, |round| round.score)
    }

    /// What playing a word would give the seat to move; `None` for stopping. Nothing is played.
    pub(crate) fn check_move(&self, chosen: &WordMove) -> Result<Option<GridWord<'_>>, Illegal> {
        let seat = self.turn().ok_or(Illegal::GameOver)?;
        let Some(text) = chosen.word() else { return Ok(None) };
        let word = self.puzzle.look_up(text)?;
        if self.rounds[seat.index()].is_found[word.index] {
            return Err(Illegal::AlreadyFound(text.into()));
        }
        Ok(Some(word))
    }

    pub(super) fn play(&mut self, chosen: &WordMove) -> Result<(), Illegal> {
        let seat = self.turn().ok_or(Illegal::GameOver)?;
        let scored = self.check_move(chosen)?.map(|word| (word.index, word.score));
        let round = Arc::make_mut(&mut self.rounds[seat.index()]);
        if let Some((index, score)) = scored {
            round.found.push(index as u32);
            round.is_found[index] = true;
            round.score = round.score.saturating_add(score);
        }
        round.is_over = scored.is_none() || round.found.len() == round.is_found.len();
        Ok(())
    }

    pub(super) fn retire(&mut self, seat: Seat) {
        if let Some(round) = self.rounds.get_mut(seat.index()).map(Arc::make_mut) {
            (round.is_over, round.forfeited) = (true, true);
        }
    }

    pub(super) fn status(&self) -> Status {
        self.turn().map_or_else(|| Status::Over(self.outcome()), Status::Turn)
    }

    pub(super) fn scene(&self, viewer: Option<Seat>) -> Scene {
        let is_over = self.turn().is_none();
        let seats = Seat::all(self.rounds.len());
        let shown = |seat| {
            (is_over || viewer == Some(seat))
                .then(|| self.found(seat).map(ScoredWord::from).collect())
        };
        let tile = |&face| Tile { playable: !is_over, face: Some(face), ..Tile::default() };
        Scene {
            variant: Variant::default(),
            width: self.puzzle.width(),
            height: self.puzzle.height(),
            tiles: self.puzzle.faces().iter().map(tile).collect(),
            groups: Vec::new(),
            last: None,
            line: Vec::new(),
            words: Some(Scoresheet {
                scores: seats.clone().map(|seat| self.score(seat)).collect(),
                found: seats.map(shown).collect(),
                all: is_over.then(|| self.puzzle.words().map(ScoredWord::from).collect()),
            }),
        }
    }

    fn round(&self, seat: Seat) -> Option<&Round> {
        self.rounds.get(seat.index()).map(Arc::as_ref)
    }

    fn turn(&self) -> Option<Seat> {
        self.rounds.iter().position(|round| !round.is_over).map(Seat::at)
    }

    fn outcome(&self) -> Outcome {
        let scores = self.rounds.iter().map(|round| (!round.forfeited).then_some(round.score));
        Outcome::by_score(&scores.collect::<Vec<_>>())
    }
}

/// Shows no words, since every player receives the position.
impl fmt::Debug for Rounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: String = self.puzzle.faces().iter().map(|face| face.letter.as_str()).collect();
        let mut fields = f.debug_struct("Rounds");
        fields.field("letters", &letters).field("turn", &self.turn()).finish_non_exhaustive()
    }
}
