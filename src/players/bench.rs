//! The built-in players of a roster, ready for one game after another.

use std::time::{Duration, Instant};

use crate::arbiter::{Fault, Player, Reason, Turn};
use crate::builtins::{Builtin, Random, WordPlayer};
use crate::games::Words;
use crate::lua::Scripted;
use crate::search::Searchable;
use crate::tournament::Seating;

/// A game that both scripts and built-ins can play.
pub(crate) trait Playable: Scripted {
    /// `None` if that built-in does not play this game.
    fn builtin(builtin: &Builtin) -> Option<Box<dyn Player<Self> + Send>>;

    /// What `random` answers, if that is so quick that calling it through a box would show.
    #[inline]
    fn answer_of_random(_turn: &mut Turn<'_, Self>) -> Option<Result<Self::Move, Fault>> {
        None
    }
}

impl<G: Searchable + Scripted> Playable for G {
    fn builtin(builtin: &Builtin) -> Option<Box<dyn Player<G> + Send>> {
        Some(builtin.player())
    }

    #[inline(always)]
    fn answer_of_random(turn: &mut Turn<'_, G>) -> Option<Result<G::Move, Fault>> {
        Some(Random.choose(turn))
    }
}

impl Playable for Words {
    fn builtin(builtin: &Builtin) -> Option<Box<dyn Player<Words> + Send>> {
        Some(Box::new(WordPlayer::of(builtin)?))
    }
}

/// Answers for whichever built-ins `seating` puts at the table.
pub(crate) struct Bench<G> {
    pub seating: Seating,
    /// By entrant.
    players: Vec<Option<Box<dyn Player<G> + Send>>>,
    is_random: Vec<bool>,
}

impl<G: Playable> Bench<G> {
    pub fn new() -> Bench<G> {
        Bench { seating: Seating::default(), players: Vec::new(), is_random: Vec::new() }
    }

    pub fn enter(&mut self, entrant: usize, builtin: &Builtin) {
        self.players.resize_with(self.players.len().max(entrant + 1), || None);
        self.players[entrant] = G::builtin(builtin);
        self.is_random.resize(self.players.len(), false);
        self.is_random[entrant] = *builtin == Builtin::Random;
    }

    #[inline]
    fn player(&mut self, turn: &Turn<'_, G>) -> Result<&mut Box<dyn Player<G> + Send>, Fault> {
        let player = self.players.get_mut(self.seating.entrant(turn.seat)).and_then(Option::as_mut);
        player.ok_or_else(|| Fault::new(Reason::Load, "it cannot play this game unattended"))
    }
}

impl<G: Playable> Player<G> for Bench<G> {
    #[inline]
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        self.player(turn)?.load(turn)
    }

    #[inline(always)]
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        if self.is_random.get(self.seating.entrant(turn.seat)) == Some(&true)
            && let Some(answer) = G::answer_of_random(turn)
        {
            return answer;
        }
        self.player(turn)?.choose(turn)
    }
}

/// Calls `play` for 0, 1, 2... up to `most`, and tells how many calls it made. Past `least` it
/// stops after a short while, so that slow games are shared out and progress shows. `play`
/// returns whether there is room for more.
#[inline]
pub(crate) fn play_for_a_while(
    least: usize,
    most: usize,
    mut play: impl FnMut(usize) -> bool,
) -> usize {
    const WHILE: Duration = Duration::from_millis(50);
    let start = Instant::now();
    for played in 1..=most {
        let has_room = play(played - 1);
        // Reading the clock takes a tenth as long as the quickest game.
        let is_due = played <= 16 || played % 16 == 0;
        if played >= least && (!has_room || is_due && start.elapsed() > WHILE) {
            return played;
        }
    }
    most
}
