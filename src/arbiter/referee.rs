//! The arbiter itself.

use std::sync::Arc;

use super::player::BySeat;
use super::{Deal, Event, Fault, Forfeit, Notes, Observer, Player, Reason, Record, Turn};
use crate::rules::{Game, Illegal, Rng, Seat, Status};

/// How often an opening that ends the game is drawn again.
const OPENING_TRIES: usize = 1000;
/// How many refused moves end a round, since a player in Rust has no budget to do it.
const MAX_REFUSALS: u32 = 1_000_000;

/// Owns the position, and checks every move of every player before it is made. A player that
/// fails forfeits: its pieces stay, its seat is skipped and the others play on.
///
/// ```
/// use ttt::arbiter::{Arbiter, Deal, Fault, Player, Turn};
/// use ttt::games::{BoardGame, Grid};
/// use ttt::rules::{Cell, Seat};
///
/// /// Takes a win, else the first free cell.
/// struct Greedy;
///
/// impl Player<Grid> for Greedy {
///     fn choose(&mut self, turn: &mut Turn<'_, Grid>) -> Result<Cell, Fault> {
///         let moves = turn.game.moves(turn.state);
///         let win = moves.iter().find(|&&cell| turn.game.wins(turn.state, cell, turn.seat));
///         Ok(*win.unwrap_or(&moves[0]))
///     }
/// }
///
/// let mut arbiter = Arbiter::new(Grid::new(3, 3, 3, 2)?);
/// let record = arbiter.play(Deal::new(7), &mut [Greedy, Greedy], &mut ());
/// assert_eq!(record.outcome().winner(), Some(Seat::FIRST));
/// assert_eq!(record.moves().last(), Some("a3"));
/// # Ok::<(), ttt::games::GridError>(())
/// ```
#[derive(Clone)]
pub struct Arbiter<G: Game> {
    game: G,
    deal: Deal,
    state: G::State,
    history: Vec<G::Move>,
    rngs: Vec<Rng>,
    record: Record,
    book: Arc<[String]>,
    wants_reasons: bool,
    notes: Notes,
    round: Round,
}

/// The round under way, in a game that is played in rounds.
#[derive(Clone, Copy, Default)]
struct Round {
    seat: Option<Seat>,
    /// How many moves came before it.
    start: usize,
    refusals: u32,
}

impl<G: Game> Arbiter<G> {
    /// An arbiter for any number of games under these rules.
    pub fn new(game: G) -> Arbiter<G> {
        Arbiter {
            state: game.start(&mut Rng::new(0)),
            rngs: vec![Rng::new(0); game.seats()],
            game,
            deal: Deal::default(),
            history: Vec::new(),
            record: Record::default(),
            book: Arc::default(),
            wants_reasons: false,
            notes: Notes::default(),
            round: Round::default(),
        }
    }

    /// Whether players are asked for their reasons, which observers then get with each move.
    #[must_use]
    pub fn with_reasons(self, wants_reasons: bool) -> Arbiter<G> {
        Arbiter { wants_reasons, ..self }
    }

    /// With the openings that deals may name, each a line of legal moves.
    #[must_use]
    pub(crate) fn with_book(self, book: &Arc<[String]>) -> Arbiter<G> {
        Arbiter { book: book.clone(), ..self }
    }

    /// Plays a whole game. `players` are in seat order.
    ///
    /// # Panics
    ///
    /// If there is not exactly one player for each seat.
    pub fn play<P: Player<G>>(
        &mut self,
        deal: Deal,
        players: &mut [P],
        observer: &mut impl Observer<G>,
    ) -> &Record {
        assert_eq!(players.len(), self.game.seats(), "each seat needs one player");
        self.referee(deal, &mut BySeat(players), observer);
        &self.record
    }

    /// Plays a whole game in which `players` answers for every seat.
    #[inline]
    pub(crate) fn referee(
        &mut self,
        deal: Deal,
        players: &mut impl Player<G>,
        observer: &mut impl Observer<G>,
    ) {
        self.begin(deal);
        self.load(players, observer);
        while let Some(seat) = self.turn() {
            self.ask(seat, players, observer);
        }
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The position of the latest game.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    pub(crate) fn history(&self) -> &[G::Move] {
        &self.history
    }

    /// The game so far. Its outcome has no places until the game is over.
    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    /// Hands over the record, and takes `spare`'s allocations for the next game.
    #[inline]
    pub(crate) fn swap_record(&mut self, spare: &mut Record) {
        std::mem::swap(&mut self.record, spare);
    }

    /// The seat to move, noting the outcome if there is none.
    #[inline(always)]
    pub(crate) fn turn(&mut self) -> Option<Seat> {
        match self.game.status(&self.state) {
            Status::Turn(seat) => Some(seat),
            Status::Over(outcome) => {
                self.record.outcome = outcome;
                for (index, rng) in self.rngs.iter().enumerate() {
                    self.record.drew |= u8::from(rng.has_drawn()) << index;
                }
                None
            }
        }
    }

    /// Sets up a new game and plays its opening.
    #[inline(always)]
    pub(crate) fn begin(&mut self, deal: Deal) {
        self.deal = deal;
        for (seat, rng) in Seat::all(Seat::MAX).zip(&mut self.rngs) {
            *rng = Rng::new(deal.seat_seed(seat));
        }
        self.clear_board();
        if deal.opening > 0 {
            self.play_opening();
        }
    }

    #[inline]
    fn clear_board(&mut self) {
        self.game.restart(&mut self.state, &mut Rng::new(self.deal.board_seed));
        self.history.clear();
        self.round = Round::default();
        self.record.clear();
    }

    /// If every try ends the game, the longest one stands, less the move that ended it.
    fn play_opening(&mut self) {
        if self.deal.opening == Deal::FROM_BOOK {
            let book = self.book.clone();
            let line = self.deal.opening_seed.checked_rem(book.len() as u64);
            return self
                .open_with(line.map_or("", |line| &book[line as usize]).split_ascii_whitespace());
        }
        let mut rng = Rng::new(self.deal.opening_seed);
        let (wanted, mut longest) = (self.deal.opening as usize, Vec::new());
        for _ in 0..OPENING_TRIES {
            let (mut state, mut moves) = (self.state.clone(), Vec::new());
            while moves.len() < wanted
                && let Some(chosen) = self.game.opening_move(&state, &mut rng)
                && self.game.play(&mut state, &chosen).is_ok()
                && matches!(self.game.status(&state), Status::Turn(_))
            {
                moves.push(chosen);
            }
            if moves.len() > longest.len() {
                longest = moves;
            }
            if longest.len() == wanted {
                break;
            }
        }
        for chosen in longest {
            self.record.opening += u32::from(self.apply(chosen).is_ok());
        }
    }

    /// Makes these moves the opening, as far as they are legal.
    fn open_with<'a>(&mut self, moves: impl Iterator<Item = &'a str>) {
        for text in moves {
            let played = self.game.parse_move(text).and_then(|chosen| self.apply(chosen));
            self.record.opening += u32::from(played.is_ok());
        }
    }

    /// Begins the game of `record` again. With no book at hand, an opening from one is taken as
    /// the record has it.
    pub(super) fn begin_again(&mut self, deal: Deal, record: &Record) {
        self.begin(deal);
        if deal.opening == Deal::FROM_BOOK && self.book.is_empty() {
            self.open_with(record.moves().take(record.opening as usize));
        }
    }

    /// Has every seat load, even if the forfeits of earlier ones have decided the game.
    #[inline]
    pub(crate) fn load(&mut self, players: &mut impl Player<G>, observer: &mut impl Observer<G>) {
        observer.notice(Event::Started { opening: &self.history }, &self.state);
        for seat in Seat::all(self.game.seats()) {
            if let Err(fault) = self.call_player(seat, observer, |turn| players.load(turn)) {
                self.forfeit(seat, fault.while_loading(), observer);
            }
        }
    }

    /// Asks the seat to move for its move, and makes it or forfeits the seat.
    #[inline(always)]
    pub(crate) fn ask(
        &mut self,
        seat: Seat,
        player: &mut impl Player<G>,
        observer: &mut impl Observer<G>,
    ) {
        let answer = self.call_player(seat, observer, |turn| player.choose(turn));
        self.apply_answer(seat, answer, observer);
    }

    /// Makes the move that the seat to move answered, or forfeits the seat.
    #[inline(always)]
    pub(crate) fn apply_answer(
        &mut self,
        seat: Seat,
        answer: Result<G::Move, Fault>,
        observer: &mut impl Observer<G>,
    ) {
        // A closure would not be inlined, which slows the quickest games by a tenth.
        let played = match answer {
            Ok(chosen) => self.submit(seat, chosen, observer).map_err(Fault::from),
            Err(fault) => Err(fault),
        };
        if let Err(fault) = played {
            self.handle_fault(seat, fault, observer);
        }
    }

    /// A failure forfeits, except in a game of rounds: there a refused move costs nothing,
    /// and a spent budget ends the round.
    #[cold]
    fn handle_fault(&mut self, seat: Seat, fault: Fault, observer: &mut impl Observer<G>) {
        match self.game.stop() {
            Some(_) if fault.is_refusal() && self.round.refusals < MAX_REFUSALS => {
                self.round.refusals += 1
            }
            Some(stop) if fault.is_refusal() || fault.reason() == Reason::Steps => {
                self.notes.reason = Some(fault.message().into());
                _ = self.submit(seat, stop, observer);
            }
            _ => self.forfeit(seat, fault, observer),
        }
    }

    /// Notes that `seat` is playing, and tells how many moves are hidden from it.
    #[inline]
    fn hidden_from(&mut self, seat: Seat) -> usize {
        if self.game.stop().is_none() {
            return 0;
        }
        if self.round.seat != Some(seat) {
            self.round = Round { seat: Some(seat), start: self.history.len(), refusals: 0 };
        }
        self.round.start
    }

    /// Calls a player, and records its steps and prints. No move is made.
    #[inline(always)]
    pub(crate) fn call_player<T>(
        &mut self,
        seat: Seat,
        observer: &mut impl Observer<G>,
        question: impl FnOnce(&mut Turn<'_, G>) -> T,
    ) -> T {
        let (index, hidden) = (seat.index(), self.hidden_from(seat));
        (self.notes.steps, self.notes.drew, self.notes.reason) = (0, false, None);
        let answer = question(&mut Turn {
            game: &self.game,
            state: &self.state,
            seat,
            history: &self.history[hidden..],
            made: self.history.len(),
            rng: &mut self.rngs[index],
            deal: &self.deal,
            record: &self.record,
            wants_reason: self.wants_reasons,
            notes: &mut self.notes,
        });
        let (notes, record) = (&mut self.notes, &mut self.record);
        if notes.steps > 0 {
            record.steps[index] = record.steps[index].saturating_add(notes.steps);
            record.peak_steps[index] = record.peak_steps[index].max(notes.steps);
            record.drew |= u8::from(notes.drew) << index;
        }
        if !notes.printed.is_empty() {
            record.keep_print(seat, self.history.len(), &notes.printed);
            observer.notice(Event::Printed { seat, text: &notes.printed }, &self.state);
            notes.printed.clear();
        }
        answer
    }

    /// Checks and makes a move of the seat to move. A refused move changes nothing.
    #[inline(always)]
    pub(crate) fn submit(
        &mut self,
        seat: Seat,
        chosen: G::Move,
        observer: &mut impl Observer<G>,
    ) -> Result<(), Illegal> {
        self.hidden_from(seat);
        self.apply(chosen)?;
        let steps = std::mem::take(&mut self.notes.steps);
        let reason = self.notes.reason.take();
        if let Some(chosen) = self.history.last() {
            observer.notice(
                Event::Moved { seat, chosen, steps, reason: reason.as_deref() },
                &self.state,
            );
        }
        Ok(())
    }

    #[inline(always)]
    fn apply(&mut self, chosen: G::Move) -> Result<(), Illegal> {
        self.game.play(&mut self.state, &chosen)?;
        self.game.write_move(&chosen, &mut self.record.moves);
        self.history.push(chosen);
        Ok(())
    }

    #[cold]
    pub(crate) fn forfeit(&mut self, seat: Seat, fault: Fault, observer: &mut impl Observer<G>) {
        self.game.retire(&mut self.state, seat);
        let forfeit = Forfeit { seat, after: self.history.len(), fault };
        observer.notice(Event::Forfeited(&forfeit), &self.state);
        self.record.forfeits.push(forfeit);
    }
}
