//! The players inside a worker: a VM for each seat, and the built-ins.

use std::sync::Arc;

use super::beacon::Beacon;
use super::protocol::{Forced, Moment};
use crate::arbiter::{Fault, Player, Turn};
use crate::lua::{Bot, ScriptPlayer};
use crate::players::{Bench, Brain, Playable, Terms};
use crate::rules::Seat;
use crate::tournament::Seating;

/// Answers for every seat of one game after another, and publishes which script is running.
pub(super) struct Table<G: Playable> {
    pub forced: Vec<Forced>,
    bench: Bench<G>,
    /// By entrant.
    bots: Vec<Option<Arc<Bot>>>,
    /// By seat.
    scripts: Vec<ScriptPlayer<G>>,
    beacon: Beacon,
    moment: Moment,
}

impl<G: Playable> Table<G> {
    pub fn new(game: &G, terms: &Terms, beacon: Beacon) -> Result<Table<G>, String> {
        let scripts = Seat::all(game.seats())
            .map(|seat| ScriptPlayer::new(game, seat, &terms.pieces, terms.limits));
        let scripts = scripts.collect::<Result<_, _>>();
        let scripts = scripts
            .map_err(|error| format!("no room for {} MB a bot: {error}", terms.limits.memory_mb))?;
        Ok(Table {
            forced: Vec::new(),
            bench: Bench::new(),
            bots: Vec::new(),
            scripts,
            beacon,
            moment: Moment::default(),
        })
    }

    pub fn enter(&mut self, entrant: usize, brain: Brain) {
        self.bots.resize(self.bots.len().max(entrant + 1), None);
        match brain {
            Brain::Builtin(builtin) => self.bench.enter(entrant, &builtin),
            Brain::Script(bot) => self.bots[entrant] = Some(bot),
            Brain::Human => {}
        }
    }

    /// Seats the players for the game with this place in its batch.
    pub fn begin(&mut self, game: u32, seating: Seating) {
        (self.moment, self.bench.seating) = (Moment { game, question: 0 }, seating);
        for (script, entrant) in self.scripts.iter_mut().zip(seating.entrants()) {
            script.vacate();
            if let Some(bot) = &self.bots[entrant] {
                script.seat(entrant, bot);
            }
        }
    }

    #[inline(always)]
    fn put<T>(
        &mut self,
        seat: Seat,
        question: impl FnOnce(&mut dyn Player<G>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let Some(bot) = &self.bots[self.bench.seating.entrant(seat)] else {
            return question(&mut self.bench);
        };
        let moment = self.moment;
        self.moment.question += 1;
        match self.forced.iter().find(|forced| forced.moment == moment) {
            Some(forced) => Err(forced.fault(&bot.script.title)),
            None => self.beacon.during(moment, || question(&mut self.scripts[seat.index()])),
        }
    }
}

impl<G: Playable> Player<G> for Table<G> {
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        self.put(turn.seat, |player| player.load(turn))
    }

    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        self.put(turn.seat, |player| player.choose(turn))
    }
}
