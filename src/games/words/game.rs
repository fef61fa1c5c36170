//! The rules of the word game, as the arbiter sees them.

use std::fmt;
use std::sync::Arc;

use super::dealing::Dealer;
use super::{Puzzle, Rounds, WordList, WordMove, WordsError, WordsSetup};
use crate::rules::scene::Scene;
use crate::rules::{Game, Illegal, Rng, Sealed, Seat, Status};

/// A word search for 1 to 8 seats, who each play a round on the same grid of letters.
///
/// A word is a path of two or more neighbouring tiles, none used twice, that is in the word list.
/// It scores once, by its best path: the letters' values, each doubled on a double-letter tile,
/// then doubled for each double-word tile. A round ends when its seat stops or has found every
/// word, and the highest total wins.
///
/// ```
/// use ttt::games::{WordMove, Words};
/// use ttt::rules::{Game, Illegal, Rng, Status};
///
/// let game = Words::new(4, 4, 2)?;
/// let mut rounds = game.start(&mut Rng::new(7));
/// let refusal = game.play(&mut rounds, &WordMove::new("xyzzy"));
/// assert_eq!(refusal, Err(Illegal::NotInList("xyzzy".into())));
///
/// game.play(&mut rounds, &WordMove::STOP)?;
/// game.play(&mut rounds, &WordMove::new("word"))?;
/// game.play(&mut rounds, &WordMove::STOP)?;
/// let Status::Over(outcome) = game.status(&rounds) else { unreachable!() };
/// assert_eq!(outcome.places(), [2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Words(Arc<Rules>);

struct Rules {
    setup: WordsSetup,
    dealer: Dealer,
    /// The grid of every game, if the setup fixes one.
    fixed: Option<Arc<Puzzle>>,
}

impl Words {
    /// The rules for dealt grids of `width` columns and `height` rows, with the built-in English
    /// word list.
    ///
    /// # Errors
    ///
    /// A side is not from 2 to 8, or the seats are not from 1 to 8.
    pub fn new(width: usize, height: usize, seats: usize) -> Result<Words, WordsError> {
        let size = Some((width, height));
        Words::from_setup(WordsSetup { size, ..WordsSetup::new(seats, WordList::built_in()) })
    }

    pub(crate) fn from_setup(setup: WordsSetup) -> Result<Words, WordsError> {
        let (dealer, fixed) = setup.check()?;
        Ok(Words(Arc::new(Rules { setup, dealer, fixed: fixed.map(Arc::new) })))
    }

    pub(crate) fn setup(&self) -> &WordsSetup {
        &self.0.setup
    }

    pub(crate) fn list(&self) -> &WordList {
        &self.0.setup.list
    }

    /// How many columns the grid has.
    pub fn width(&self) -> usize {
        self.0.dealer.width
    }

    /// How many rows the grid has.
    pub fn height(&self) -> usize {
        self.0.dealer.height
    }

    /// Whether the word list holds this word, in any letter case.
    pub fn is_word(&self, text: &str) -> bool {
        self.list().is_word(text)
    }

    /// Whether any word of the list starts with this text or is this text, in any letter case.
    pub fn is_prefix(&self, text: &str) -> bool {
        self.list().is_prefix(text)
    }
}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Words").field(self.setup()).finish()
    }
}

impl Sealed for Words {}

impl Game for Words {
    type State = Rounds;
    type Move = WordMove;

    fn seats(&self) -> usize {
        self.0.setup.seats
    }

    fn start(&self, deal: &mut Rng) -> Rounds {
        let puzzle = self.0.fixed.clone().unwrap_or_else(|| Arc::new(self.0.dealer.deal(deal)));
        Rounds::new(puzzle, self.seats())
    }

    fn status(&self, rounds: &Rounds) -> Status {
        rounds.status()
    }

    fn play(&self, rounds: &mut Rounds, chosen: &WordMove) -> Result<(), Illegal> {
        rounds.play(chosen)
    }

    fn retire(&self, rounds: &mut Rounds, seat: Seat) {
        rounds.retire(seat);
    }

    fn parse_move(&self, text: &str) -> Result<WordMove, Illegal> {
        Ok(self.list().read_move(text))
    }

    fn write_move(&self, chosen: &WordMove, out: &mut String) {
        out.extend([chosen.as_str(), " "]);
    }

    fn opening_move(&self, _rounds: &Rounds, _rng: &mut Rng) -> Option<WordMove> {
        None
    }

    fn stop(&self) -> Option<WordMove> {
        Some(WordMove::STOP)
    }

    fn scene(&self, rounds: &Rounds, viewer: Option<Seat>) -> Scene {
        rounds.scene(viewer)
    }
}
