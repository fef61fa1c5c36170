//! Plays games live in the terminal, for those who watch and those who join in.

use std::cmp::Ordering;
use std::io;
use std::time::Duration;

use super::keyboard::Keyboard;
use super::{Console, Seated, Viewer, human, round};
use crate::arbiter::{Fixture, Record};
use crate::config::Plan;
use crate::executor::{Executor, Session};
use crate::play::AdaptiveLevels;
use crate::rules::Outcome;
use crate::support::Problem;

/// Shows the games of a plan, one at a time.
pub(crate) struct GameView<'a> {
    plan: &'a Plan,
    console: Console,
    delay: Option<Duration>,
    explains: bool,
    game: Box<dyn Session>,
    levels: AdaptiveLevels,
    /// Of the latest game, if that was finished.
    outcome: Option<Outcome>,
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
            outcome: None,
            keyboard: None,
        }
    }

    /// Plays one game. `None` means that a person has quit it.
    pub fn play(&mut self, fixture: &Fixture, title: &str) -> Result<Option<&Record>, Problem> {
        let seated = Seated::of(self.plan, fixture.seating);
        let mut viewer = Viewer::new(self.console, seated);
        (viewer.delay, viewer.explains) = (self.delay, self.explains);
        let names: Vec<_> = seated.seats().map(|seat| seated.name(seat)).collect();
        viewer.say(&format!("\n{title}{}\n", names.join(" vs ")))?;

        self.levels.begin(self.outcome.take(), fixture.seating);
        self.game.replace_entrants(self.levels.entrants());
        let mut frames = Some(self.game.start(fixture)?);
        for rivalry in self.levels.after(None) {
            viewer.say(&format!(
                "{} plays at level {}.\n",
                seated.name(rivalry.seat),
                rivalry.level
            ))?;
        }
        while let Some(shown) = frames {
            shown.iter().try_for_each(|frame| viewer.show(frame))?;
            let Some(seat) = self.game.turn() else {
                viewer.finish(&self.game.scene(None), self.game.record())?;
                self.outcome = Some(self.game.record().outcome);
                self.show_records(&mut viewer)?;
                return Ok(Some(self.game.record()));
            };
            frames = if !seated.entrant(seat).is_person() {
                Some(self.game.advance()?)
            } else if self.plan.rules().spec().hides_moves {
                let keyboard = Keyboard::in_slot(&mut self.keyboard)?;
                round::play(
                    &mut viewer,
                    keyboard,
                    &mut *self.game,
                    seat,
                    self.plan.clock(),
                    seated.people() > 1,
                )?
            } else {
                human::ask(
                    &mut viewer,
                    Keyboard::in_slot(&mut self.keyboard)?,
                    &mut *self.game,
                    seat,
                )?
            };
        }
        viewer.say("The game is abandoned, and does not count.\n")?;
        Ok(None)
    }

    fn show_records(&mut self, viewer: &mut Viewer<'_>) -> io::Result<()> {
        self.levels.after(self.outcome).iter().try_for_each(|rivalry| {
            let change = match rivalry.next_level.cmp(&rivalry.level) {
                Ordering::Greater => "goes up to",
                Ordering::Equal => "stays at",
                Ordering::Less => "goes down to",
            };
            viewer.say(&format!(
                "Your record against {}: {} won, {} drawn, {} lost. It {change} level {}.\n",
                viewer.seated.entrant(rivalry.seat).title(),
                rivalry.wins,
                rivalry.draws,
                rivalry.losses,
                rivalry.next_level
            ))
        })
    }
}
