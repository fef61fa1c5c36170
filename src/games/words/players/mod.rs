//! The built-in players of the word game.

mod strategy;

use self::strategy::WordStrategy;
use crate::arbiter::{Fault, Player, Turn};
use crate::bots::builtin::Builtin;
use crate::bots::{Hint, Playable};
use crate::games::{Rounds, WordMove, Words};
use crate::rules::{Game, Status};

/// Picks its words when it is first asked, plays them one by one, and stops.
pub(crate) struct WordPlayer {
    strategy: WordStrategy,
    /// The words still to play, once they are picked.
    plan: Option<std::vec::IntoIter<WordMove>>,
}

impl Playable for Words {
    type Builtin = WordPlayer;

    fn builtin(builtin: &Builtin) -> Option<WordPlayer> {
        Some(WordPlayer::new(match *builtin {
            Builtin::Random => WordStrategy::Random,
            Builtin::Strategist => WordStrategy::Strategist,
            Builtin::Adaptive { level } => WordStrategy::Adaptive { level },
            _ => return None,
        }))
    }

    /// Half of the best word left, so that there is still something to find.
    fn hint(&self, rounds: &Rounds) -> Option<Hint> {
        let Status::Turn(seat) = self.status(rounds) else { return None };
        let word = rounds.missing(seat).max_by_key(|word| word.score)?;
        let (cell, letters) = (word.path().next()?, word.path().len());
        let start: String =
            self.list().spelling().tiles(word.text).take(letters.div_ceil(2)).collect();
        let advice = format!("A word of {letters} letters starts with \"{start}\", at {cell}.");
        Some(Hint { cell, advice })
    }
}

impl WordPlayer {
    /// A player for one seat. It serves any number of games, one after another.
    fn new(strategy: WordStrategy) -> WordPlayer {
        WordPlayer { strategy, plan: None }
    }
}

impl Player<Words> for WordPlayer {
    fn load(&mut self, _turn: &mut Turn<'_, Words>) -> Result<(), Fault> {
        self.plan = None;
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<'_, Words>) -> Result<WordMove, Fault> {
        let (strategy, rounds, seat) = (self.strategy, turn.state, turn.seat);
        let plan =
            self.plan.get_or_insert_with(|| strategy.pick(rounds, seat, turn.rng).into_iter());
        for chosen in plan {
            if let Ok(Some(word)) = rounds.check_move(&chosen) {
                turn.explain(|| format!("{}, for {}", strategy.reason(), word.score));
                return Ok(chosen);
            }
        }
        let (found, all) = (rounds.found(seat).len(), rounds.puzzle().words().len());
        turn.explain(|| format!("stops at {found} of {all} words"));
        Ok(WordMove::STOP)
    }
}

#[cfg(test)]
mod tests;
