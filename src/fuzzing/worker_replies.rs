//! What the parent reads from a worker.
//!
//! The first byte of the input picks a game and a kind of reply. Each further line changes an
//! honest reply: two bytes say where, one how many bytes go, and the rest is put in their place.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::accepted;
use crate::analysis::blunder::examine;
use crate::arbiter::{Arbiter, Deal, Fault, Notes, Player, Reason, Record, Turn};
use crate::bots::walk::{Coverage, LostLine};
use crate::executor::worker::protocol::{self, Answer};
use crate::games::{Grid, Ultimate, Words};
use crate::rules::{Game, Rng, Seat};

pub(super) fn check(bytes: &[u8]) -> bool {
    let Some((choice, edits)) = bytes.split_first() else { return false };
    let grid = |side, seats| Grid::new(side, side, 3, seats).unwrap();
    let words = || Words::new(2, 2, 2).unwrap();
    match choice % 8 {
        0 => records(grid(3, 2), edits),
        1 => records(grid(4, 3), edits),
        2 => records(Ultimate::default(), edits),
        3 => records(words(), edits),
        4 => answer(grid(3, 2), "b2", edits),
        5 => answer(words(), ".", edits),
        6 => lost_line(grid(3, 2), "a1 a2 b1 b2 c1", edits),
        _ => lost_line(grid(4, 3), "a1 a2 a3 b1 b2 b3 c1", edits),
    }
}

fn corrupted<T: Serialize + DeserializeOwned>(honest: &T, edits: &[u8]) -> Option<T> {
    let mut message = Vec::new();
    protocol::send(&mut message, honest).unwrap();
    let mut body = message.split_off(size_of::<u32>());
    for edit in edits.split(|&byte| byte == b'\n') {
        if let [low, high, gone, new @ ..] = edit {
            let start = usize::from(u16::from_le_bytes([*low, *high])) % (body.len() + 1);
            body.splice(start..body.len().min(start + usize::from(gone % 32)), new.to_vec());
        }
    }
    let message = [&(body.len() as u32).to_le_bytes(), &body[..]].concat();
    protocol::receive(&mut &message[..]).ok()
}

/// Prints once and plays at random. In the third seat it fails at its second move.
struct LegalPlayer;

impl<G: Game> Player<G> for LegalPlayer {
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        (turn.notes.steps, turn.notes.printed) = (10, "hello\n".into());
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        let chosen = turn.game.opening_move(turn.state, turn.rng).or(turn.game.stop());
        chosen.filter(|_| turn.seat.number() < 3 || turn.made < 3).ok_or_else(|| {
            Fault::new(Reason::Error, "no").advise("Fix it.").at(Some(("main.lua".into(), 2)))
        })
    }
}

/// A record that is taken must be one that the arbiter could have made, since the log, the
/// standings and the viewers all take it on trust.
fn records<G: Game>(game: G, edits: &[u8]) -> bool {
    let (seats, deal) = (game.seats(), Deal::new(1).with_opening(2));
    let mut arbiter = Arbiter::new(game);
    let mut players: Vec<_> = Seat::all(seats).map(|_| LegalPlayer).collect();
    let honest = arbiter.play(deal, &mut players, &mut ()).clone();
    let Some([record]) =
        corrupted(&vec![honest], edits).and_then(|it| <[Record; 1]>::try_from(it).ok())
    else {
        return false;
    };
    if arbiter.verify(deal, &record).is_err() {
        return false;
    }
    let replayed = arbiter.record();
    assert_eq!(
        (&record.moves, record.opening, record.outcome, &record.forfeits),
        (&replayed.moves, replayed.opening, replayed.outcome, &replayed.forfeits)
    );
    assert_eq!(record.outcome.places().len(), seats);
    assert!(record.prints.iter().all(|print| print.seat.index() < seats));
    true
}

/// Whatever a script's worker answers, the game that follows is a legal one.
fn answer<G: Game>(game: G, honest: &str, edits: &[u8]) -> bool {
    struct FixedAnswer(Answer);
    impl<G: Game> Player<G> for FixedAnswer {
        fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
            turn.notes.clone_from(&self.0.notes);
            let text = std::mem::replace(&mut self.0.text, Err(Fault::new(Reason::Error, "no")));
            Ok(turn.game.parse_move(&text?)?)
        }
    }
    let notes = Notes { steps: 10, printed: "hello\n".into(), ..Notes::default() };
    let Some(answer) = corrupted(&Answer { text: Ok(honest.into()), notes }, edits) else {
        return false;
    };
    let mut players: [Box<dyn Player<G>>; 2] =
        [Box::new(FixedAnswer(answer)), Box::new(LegalPlayer)];
    let mut arbiter = Arbiter::new(game);
    let record = arbiter.play(Deal::new(1), &mut players, &mut ()).clone();
    assert_eq!(arbiter.verify(Deal::new(1), &record), Ok(()));
    true
}

/// A loss that `prove` shows is one: its seat has been beaten, or has failed in an open game.
fn lost_line(game: Grid, moves: &str, edits: &[u8]) -> bool {
    let moves = moves.split(' ').flat_map(str::parse).collect();
    let line = LostLine { seat: Seat::at(1), seed: 1, moves, forfeit: None };
    let coverage = corrupted(&Coverage { loss: Some(line), ..Coverage::default() }, edits);
    let Some(loss) = coverage.and_then(|coverage| accepted(examine(&game, coverage.loss?))) else {
        return false;
    };
    let (mut board, line) = (game.start(&mut Rng::new(0)), &loss.line);
    line.moves.iter().for_each(|cell| game.play(&mut board, cell).unwrap());
    assert!(line.seat.index() < game.seats() && loss.turn <= line.moves.len());
    assert_eq!(line.forfeit.is_some(), !board.is_over());
    assert!(!board.is_over() || board.winner().is_some_and(|winner| winner != line.seat));
    true
}
