//! Plays games live in the terminal, for those who watch and those who join in.

use std::cmp::Ordering;
use std::time::Duration;

use super::keyboard::Keyboard;
use super::{Console, SeatLabels, Viewer, human, round};
use crate::arbiter::{Fixture, Record};
use crate::config::Plan;
use crate::executor::{Executor, Session};
use crate::play::{AdaptiveLevels, Clock, Tally, adaptive_level};
use crate::support::Problem;

/// Shows the games of a plan, one at a time.
pub(crate) struct GameView<'a> {
    plan: &'a Plan,
    console: Console,
    delay: Option<Duration>,
    explains: bool,
    game: Box<dyn Session>,
    levels: AdaptiveLevels,
    /// Opened when a person first has to move.
    keyboard: Option<Keyboard>,
}

impl<'a> GameView<'a> {
    pub fn new(
        plan: &'a Plan,
        executor: &Executor,
        console: Console,
        delay: Option<Duration>,
        explains: bool,
    ) -> GameView<'a> {
        GameView {
            plan,
            console,
            delay,
            explains,
            game: executor.session(&plan.lineup),
            levels: AdaptiveLevels::new(&plan.lineup.entrants),
            keyboard: None,
        }
    }

    /// Plays one game. `None` means that a person has quit it.
    pub fn play(&mut self, fixture: &Fixture, title: &str) -> Result<Option<&Record>, Problem> {
        let labels = SeatLabels::of(self.plan, fixture.seating);
        let mut viewer = Viewer::new(self.console, labels);
        (viewer.delay, viewer.explains) = (self.delay, self.explains);
        let names: Vec<_> = labels.seats().map(|seat| labels.name(seat)).collect();
        viewer.say(&format!("\n{title}{}\n", names.join(" vs ")))?;

        self.game.replace_entrants(self.levels.entrants.clone());
        let mut frames = Some(self.game.start(fixture)?);
        let level_of = |seat| adaptive_level(&self.levels.entrants[fixture.seating.entrant(seat)]);
        let adaptive: Vec<_> = (labels.seats().filter(|_| labels.people() > 0))
            .filter_map(|seat| Some((seat, level_of(seat)?)))
            .collect();
        for &(seat, level) in &adaptive {
            viewer.say(&format!("{} plays at level {level}.\n", labels.name(seat)))?;
        }
        while let Some(shown) = frames {
            shown.iter().try_for_each(|frame| viewer.show(frame))?;
            let Some(seat) = self.game.turn() else {
                viewer.finish(&self.game.scene(None), self.game.record())?;
                self.levels.count(fixture.seating, self.game.record().outcome);
                for (seat, level) in adaptive {
                    let tally = self.levels.tallies[fixture.seating.entrant(seat)];
                    viewer.say(&describe_tally(labels.entrant(seat).title(), level, tally))?;
                }
                return Ok(Some(self.game.record()));
            };
            if !labels.entrant(seat).is_person() {
                frames = Some(self.game.advance()?);
                continue;
            }
            let (keyboard, game) = (Keyboard::get_or_open(&mut self.keyboard)?, &mut *self.game);
            frames = if self.plan.rules().spec().hides_moves {
                round::play(&mut viewer, keyboard, game, seat, Clock::new(self.plan.clock()))?
            } else {
                human::ask(&mut viewer, keyboard, game, seat)?
            };
        }
        viewer.say("The game is abandoned, and does not count.\n")?;
        Ok(None)
    }
}

/// `played` is the level of the opponent in the game that has just ended.
fn describe_tally(opponent: &str, played: u8, tally: Tally) -> String {
    let (Tally { wins, draws, losses, .. }, level) = (tally, tally.level.unwrap_or(played));
    let change = match level.cmp(&played) {
        Ordering::Greater => "goes up to",
        Ordering::Equal => "stays at",
        Ordering::Less => "goes down to",
    };
    format!(
        "Your record against {opponent}: {wins} won, {draws} drawn, {losses} lost. \
         It {change} level {level}.\n"
    )
}
