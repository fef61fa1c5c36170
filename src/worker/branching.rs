//! Walks every line against a script, which is rewound to a bookmark at each branch.

use std::sync::Arc;

use super::WorkerError;
use super::beacon::Beacon;
use super::process::Process;
use super::protocol::{Forced, Moment, Request};
use super::retries::Retries;
use super::walk::{Cost, Scope, Subject, Survey, walk};
use crate::arbiter::{Deal, Fault, Notes, Player, Record, Turn};
use crate::games::{Board, BoardGame, Rules};
use crate::lua::{Bookmark, Bot, ScriptPlayer, Scripted};
use crate::players::Terms;
use crate::rules::{Cell, Rng, Seat};

/// The most that the bookmarks of one line take, in bytes. Past it, turns are played again.
const BOOKMARK_ROOM: usize = 128 << 20;
/// Copying this many bytes takes about as long as a step.
const BYTES_PER_STEP: usize = 64;

/// The parent's side. If a worker dies, the next walks again.
pub(crate) fn walk_script(
    terms: &Terms,
    bot: &Arc<Bot>,
    scope: Scope,
) -> Result<Survey, WorkerError> {
    let mut retries = Retries::default();
    loop {
        let mut process = Process::start(terms)?;
        let request = Request::Walk { bot: bot.clone(), scope, forced: retries.forced.clone() };
        match process.ask(&request) {
            Ok(survey) => return Ok(survey),
            Err(error) => retries.note(process.bury(&error))?,
        }
    }
}

/// The worker's side.
pub(super) fn serve(
    terms: &Terms,
    bot: &Arc<Bot>,
    scope: Scope,
    forced: &[Forced],
    beacon: Beacon,
) -> Result<Survey, String> {
    let watch = Watch { beacon, forced, title: &bot.script.title, moment: Moment::default() };
    match &terms.rules {
        Rules::Grid(game) => Ok(walk(game, &mut Branching::new(game, terms, bot, watch)?, scope)),
        Rules::Ultimate(game) => {
            Ok(walk(game, &mut Branching::new(game, terms, bot, watch)?, scope))
        }
        Rules::Words(_) => Err("the word game has no lines to walk".into()),
    }
}

trait ScriptedBoard: BoardGame + Scripted<State = Box<Board>, Move = Cell> {}

impl<G: BoardGame + Scripted<State = Box<Board>, Move = Cell>> ScriptedBoard for G {}

/// Numbers the questions, so that the parent can tell which one a worker died of.
struct Watch<'a> {
    beacon: Beacon,
    forced: &'a [Forced],
    title: &'a str,
    moment: Moment,
}

struct Branching<'a, G: Scripted> {
    game: &'a G,
    watch: Watch<'a>,
    /// By seat.
    scripts: Vec<ScriptPlayer<G>>,
    seat: Seat,
    deal: Deal,
    loaded: Option<Bookmark>,
    /// For each of its turns in the line in hand: the moves before it, and the bot after it.
    turns: Vec<(usize, Option<Bookmark>)>,
}

impl<'a, G: ScriptedBoard> Branching<'a, G> {
    fn new(game: &'a G, terms: &Terms, bot: &Arc<Bot>, watch: Watch<'a>) -> Result<Self, String> {
        let script = |seat| {
            let mut script = ScriptPlayer::new(game, seat, &terms.pieces, terms.limits)?;
            script.seat(0, bot);
            Ok(script)
        };
        let scripts: std::io::Result<_> = Seat::all(game.seat_count()).map(script).collect();
        Ok(Branching {
            game,
            watch,
            scripts: scripts.map_err(|error| format!("no room for the bot: {error}"))?,
            seat: Seat::FIRST,
            deal: Deal::default(),
            loaded: None,
            turns: Vec::new(),
        })
    }

    /// Puts a question to the bot as it is now, in the position after `line`.
    fn put<T>(
        &mut self,
        line: &[Cell],
        cost: &mut Cost,
        question: impl FnOnce(&mut ScriptPlayer<G>, &mut Turn<'_, G>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let Watch { beacon, forced, title, moment } = &mut self.watch;
        moment.question = moment.question.wrapping_add(1);
        if let Some(forced) = forced.iter().find(|forced| forced.moment == *moment) {
            return Err(forced.fault(title));
        }
        let (mut board, mut notes) = (self.game.empty_board(), Notes::default());
        line.iter().for_each(|&cell| self.game.place(&mut board, cell));
        let turn = &mut Turn {
            game: self.game,
            state: &board,
            seat: self.seat,
            history: line,
            rng: &mut Rng::new(0),
            made: line.len(),
            deal: &self.deal,
            record: &Record::default(),
            wants_reason: false,
            notes: &mut notes,
        };
        let answer =
            beacon.during(*moment, || question(&mut self.scripts[self.seat.index()], turn));
        cost.steps = cost.steps.saturating_add(notes.steps);
        cost.has_chance |= notes.drew;
        answer
    }
}

impl<G: ScriptedBoard> Subject for Branching<'_, G> {
    const HAS_MEMORY: bool = true;

    fn sit(&mut self, seat: Seat, seed: u64, cost: &mut Cost) -> Result<(), Fault> {
        (self.seat, self.deal, self.loaded) = (seat, Deal::new(seed), None);
        self.turns.clear();
        self.put(&[], cost, |script, turn| script.load(turn))?;
        self.loaded = self.scripts[seat.index()].bookmark(usize::MAX);
        Ok(())
    }

    fn answers(&mut self, _: &Board, line: &[Cell], cost: &mut Cost) -> Result<Vec<Cell>, Fault> {
        self.turns.retain(|(made, _)| *made < line.len());
        let kept =
            self.loaded.iter().chain(self.turns.iter().filter_map(|(_, mark)| mark.as_ref()));
        let room = BOOKMARK_ROOM.saturating_sub(kept.clone().map(Bookmark::bytes).sum());
        if let Some(latest) = kept.last() {
            self.scripts[self.seat.index()].go_back(latest);
            cost.steps += (2 * latest.bytes() / BYTES_PER_STEP) as u64;
        }
        let marked = self.turns.iter().rposition(|(_, mark)| mark.is_some());
        for turn in marked.map_or(0, |turn| turn + 1)..self.turns.len() {
            self.put(&line[..self.turns[turn].0], cost, |script, turn| script.choose(turn))?;
        }
        let cell = self.put(line, cost, |script, turn| script.choose(turn))?;
        self.turns.push((line.len(), self.scripts[self.seat.index()].bookmark(room)));
        Ok(vec![cell])
    }
}
